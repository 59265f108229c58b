//! The ground honours the body: its radius, height, step and slope.

mod common;

use common::oracle::{self, distance_to_outline};
use common::{bake, connects, guard, mesh_stats, points_along};
use glam::{DVec2, Vec3Swizzles};
use wayfare::{Drawing, Level, Profile, Router, Shape, Transform};
use wayfare_testing::Random;
use wayfare_testing::pieces::{floor, level_of, placed, ramp, stairs, turn, wall};

/// A turned platform with nothing round it, and turned pillars on it.
struct Yard {
    level: Level,
    ledge: [DVec2; 4],
    pillars: Vec<[DVec2; 4]>,
}

impl Yard {
    fn new(random: &mut Random) -> Self {
        let mut shapes = Vec::new();
        let mut add = |[x, _, z]: [f32; 3], bottom: f32, top: f32, place: Transform| {
            shapes.push(Shape::cuboid([-x, bottom, -z], [x, top, z]).transformed(place));
            [[-x, -z], [x, -z], [x, z], [-x, z]].map(|[x, z]| oracle::precise(place.apply([x, 0.0, z])).xz())
        };
        let ledge = add([11.0, 0.0, 9.0], -1.0, 0.0, turn(random.between(0.0, 360.0)));
        let pillar = |_| {
            let place =
                turn(random.between(0.0, 360.0)).moved(random.point([-8.0, 0.0, -8.0], [8.0, 0.0, 8.0]));
            add(random.point([0.02; 3], [1.5; 3]), 0.0, 5.0, place)
        };
        let pillars = (0..10).map(pillar).collect();
        Self { level: level_of(shapes), ledge, pillars }
    }

    fn to_ledge(&self, point: [f32; 3]) -> f64 {
        -distance_to_outline(point, &self.ledge)
    }

    /// Negative in a pillar.
    fn to_wall(&self, point: [f32; 3]) -> f64 {
        oracle::least(self.pillars.iter().map(|pillar| distance_to_outline(point, pillar)))
    }
}

/// Radii of a whole number of cells and not, with the default cell first.
fn bodies() -> [Profile; 4] {
    let walker = |radius| Profile::walker(radius, 1.8);
    [guard(), walker(0.6), walker(0.4).with_cell_size(0.15), walker(0.5).with_cell_size(0.1)]
}

/// Points all along the edges of the polygons at the foot of a yard.
fn edge_points(router: &Router) -> Vec<[f32; 3]> {
    let mut drawing = Drawing::new();
    drawing.add_mesh(router.mesh().unwrap(), &wayfare::DrawOptions::new()).unwrap();
    let low = drawing.lines.iter().filter(|line| line.ends[0][1] < 1.0);
    low.flat_map(|line| points_along(&line.ends, 0.04)).collect()
}

#[test]
fn the_ground_keeps_the_radius_from_walls_and_ledges_to_within_half_a_cell() {
    for body in bodies() {
        for seed in 0..8 {
            let yard = Yard::new(&mut Random::new(seed));
            let router = bake(&yard.level, body.clone());
            let points = edge_points(&router);
            assert!(points.len() > 1000);
            // Whether there is ground within a pillar is no matter of the radius.
            let outside = || points.iter().copied().filter(|&point| yard.to_wall(point) > -0.01);
            let from_walls = oracle::least(outside().map(|point| yard.to_wall(point)));
            let from_ledges = oracle::least(outside().map(|point| yard.to_ledge(point)));
            let needed = f64::from(body.radius - mesh_stats(&router).cell_size / 2.0);
            assert!(from_walls >= needed, "{from_walls} m from a wall, seed {seed}, {body:?}");
            assert!(from_ledges >= needed, "{from_ledges} m from a ledge, seed {seed}, {body:?}");
        }
    }
}

#[test]
fn all_ground_with_three_cells_to_spare_is_kept() {
    for body in bodies() {
        for seed in 0..8 {
            let mut random = Random::new(seed);
            let yard = Yard::new(&mut random);
            let router = bake(&yard.level, body.clone());
            let cell = mesh_stats(&router).cell_size;
            let needed = f64::from(body.radius + 3.0 * cell);
            let points = (0..3000).map(|_| random.point([-14.0, 0.0, -14.0], [14.0, 0.0, 14.0]));
            for point in points.filter(|&point| yard.to_wall(point) > needed && yard.to_ledge(point) > needed)
            {
                let found = router.nearest_point(point).unwrap();
                let is_kept = found.is_some_and(|found| oracle::distance(found, point) < 1e-3);
                assert!(is_kept, "{point:?}, seed {seed}, {body:?}");
            }
        }
    }
}

/// Whether a body gets from `from` to `to`. That must not depend on how the level lies on the grid.
#[track_caller]
fn passes(shapes: &[Shape], body: &Profile, from: [f32; 3], to: [f32; 3]) -> bool {
    let mut random = Random::new(1);
    let askew = [(); 7].map(|()| turn(random.between(0.0, 360.0)).moved(random.point([-9.0; 3], [9.0; 3])));
    let verdict = |place: Transform| {
        let router = bake(&level_of(placed(shapes.to_vec(), place)), body.clone());
        let verdict = connects(&router, place.apply(from), place.apply(to));
        assert_eq!(connects(&router, place.apply(to), place.apply(from)), verdict, "the way back");
        verdict
    };
    let aligned = verdict(Transform::IDENTITY);
    assert_eq!(askew.map(verdict), [aligned; 7], "askew and along the grid");
    aligned
}

fn passes_in_a_corridor(obstacles: impl IntoIterator<Item = Shape>) -> bool {
    let shapes: Vec<_> = obstacles.into_iter().chain([floor([-5.0, -3.0], [5.0, 3.0], 0.0)]).collect();
    passes(&shapes, &guard(), [-3.0, 0.0, 0.0], [3.0, 0.0, 0.0])
}

#[test]
fn a_door_must_be_wider_than_the_body() {
    let door =
        |width: f32| [-1.0, 1.0].map(|side| wall([0.0, side * width / 2.0], [0.0, side * 4.0], 0.0, 3.0));
    assert!(passes_in_a_corridor(door(1.2)));
    assert!(!passes_in_a_corridor(door(0.55)));
}

#[test]
fn a_lintel_must_be_as_high_as_the_body() {
    let lintel = |height| [Shape::cuboid([-0.5, height, -4.0], [0.5, 5.0, 4.0])];
    assert!(passes_in_a_corridor(lintel(1.8)));
    assert!(!passes_in_a_corridor(lintel(1.78)));
}

#[test]
fn a_step_must_be_within_the_limit() {
    let climbs = |height: f32, limit: f32| {
        let shapes =
            [floor([-5.0, -3.0], [0.0, 3.0], 0.0), Shape::cuboid([0.0, 0.0, -3.0], [5.0, height, 3.0])];
        passes(&shapes, &guard().with_step_height(limit), [-3.0, 0.0, 0.0], [3.0, height, 0.0])
    };
    for limit in [0.1, 0.45, 0.9] {
        assert!(climbs(limit, limit) && !climbs(limit + 0.02, limit), "{limit}");
    }
}

fn climbs(mut flight: Vec<Shape>, run: f32, rise: f32, body: &Profile) -> bool {
    flight.extend([floor([-4.0, 0.0], [0.0, 3.0], 0.0), floor([run, 0.0], [run + 4.0, 3.0], rise)]);
    passes(&flight, body, [-2.0, 0.0, 1.5], [run + 2.0, rise, 1.5])
}

#[test]
fn a_slope_must_be_within_the_limit() {
    for limit in [10.0, 30.0, 45.0, 60.0] {
        let climbs = |degrees: f32| {
            let [run, rise, _] = Transform::IDENTITY.rotated([0.0, 0.0, 1.0], degrees).apply([6.0, 0.0, 0.0]);
            climbs(vec![ramp(run, rise, 3.0)], run, rise, &guard().with_max_slope(limit))
        };
        assert!(climbs(limit - 0.5) && !climbs(limit + 0.5), "{limit}");
    }
}

#[test]
fn stairs_are_climbed_by_their_risers_whatever_the_slope_limit() {
    let body = guard().with_max_slope(10.0);
    assert!(climbs(stairs(16, 4.5, 3.0, 3.0), 4.5, 3.0, &body));
    assert!(!climbs(stairs(6, 4.5, 3.0, 3.0), 4.5, 3.0, &body));
}
