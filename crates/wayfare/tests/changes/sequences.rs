//! Whatever changes lead to a world, it is the same as a fresh bake.

use wayfare::{
    Area, Bounds, Cleanup, Filter, Flags, Level, Mark, Obstacle, Path, PathOptions, ProfileId, PropId,
    Search, Searcher, Shape, Transform, World, Zone,
};
use wayfare_testing::Random;
use wayfare_testing::levels::{terrain, town};
use wayfare_testing::pieces::{floor, ramp, turn};

use crate::{TICK, air_counts, polygons, settle, world_on};

const SEEDS: u64 = 3;
const SWIM: Flags = Flags::from_bits(1);

#[derive(Clone)]
enum Thing {
    Obstacle(Obstacle),
    Zone(Zone, Mark),
    Geometry(Shape),
}

impl Thing {
    /// Round its own origin.
    fn random(random: &mut Random) -> Self {
        let size = random.point([0.3, 0.5, 0.3], [7.0, 4.0, 7.0]);
        let mark = Mark::new(Area::new(1 + random.below(3) as u8).unwrap());
        let notched = [
            [0.0, 0.0],
            [size[0], 0.0],
            [size[0], 0.3],
            [0.3, 0.3],
            [0.3, size[2] + 1.0],
            [0.0, size[2] + 1.0],
        ];
        match random.below(10) {
            0 | 1 => Self::Obstacle(Obstacle::cuboid([0.0, -0.5, 0.0], size)),
            2 => Self::Obstacle(Obstacle::cylinder([0.0; 3], size[0] / 2.0, size[1])),
            3 => Self::Obstacle(Obstacle::prism(notched.map(|[x, z]| [x * 2.0, z]), -1.0, size[1])),
            4 => Self::Obstacle(Obstacle::mesh(Shape::sphere([0.0; 3], size[1]))),
            5 => Self::Obstacle(
                Obstacle::cuboid([0.0; 3], size)
                    .transformed(Transform::IDENTITY.rotated([1.0, 0.0, 0.4], 35.0)),
            ),
            6 => Self::Zone(Zone::cuboid([0.0, -2.0, 0.0], size), mark),
            7 => Self::Zone(Zone::cylinder([0.0, -1.0, 0.0], size[0], size[1]), mark.with_flags(SWIM)),
            8 => Self::Geometry(Shape::cuboid([0.0, -1.0, 0.0], size)),
            _ => Self::Geometry(ramp(12.0, size[1], 3.0)),
        }
    }

    fn add_to(&self, world: &mut World, place: Transform) -> PropId {
        let id = match self.clone() {
            Self::Obstacle(obstacle) => world.add_obstacle(obstacle),
            Self::Zone(zone, mark) => world.add_zone(zone, mark),
            Self::Geometry(shape) => world.add_shape(shape),
        };
        world.move_prop(id.clone().unwrap(), place).unwrap();
        id.unwrap()
    }
}

/// A town, which has landmarks, or hills. The bounds keep added geometry from moving the air's.
fn level(seed: u64) -> (Level, f32) {
    let (mut level, side) = if seed % 3 == 2 { (terrain(seed, 60), 60.0) } else { (town(seed, 3), 84.0) };
    level.set_bounds(Bounds::new([-8.0, -20.0, -8.0], [side + 8.0, 24.0, side + 8.0])).unwrap();
    level.set_cleanup(Cleanup::new().with_min_island(if seed % 3 == 1 { 4.0 } else { 0.0 })).unwrap();
    (level, side)
}

/// Makes random changes, with steps, waits and saving among them. Returns what is left, in its order.
fn shuffle(
    world: &mut World,
    profile: ProfileId,
    random: &mut Random,
    side: f32,
) -> Vec<(PropId, Thing, Transform)> {
    let mut things = Vec::<(PropId, Thing, Transform)>::new();
    let ground = world.router(profile).unwrap().ground().unwrap().sampler().unwrap();
    for _ in 0..90 {
        let anywhere = random.point([-6.0, 0.0, -6.0], [side + 2.0, 6.0, side + 2.0]);
        let standing = ground.sample(&mut wayfare::Random::new(random.bits())).point;
        let spot = random.pick(&[anywhere, standing, standing, standing.map(f32::round)]);
        let degrees = [0.0, random.between(0.0, 360.0)];
        let place = turn(random.pick(&degrees)).moved(spot);
        let chosen = (!things.is_empty()).then(|| random.below(things.len()));
        match (random.below(12), chosen) {
            (0 | 1, Some(index)) => {
                things[index].2 = place;
                world.move_prop(things[index].0, place).unwrap();
            }
            (2 | 3, Some(index)) => world.remove_prop(things.remove(index).0).unwrap(),
            (4, _) => world.apply_changes(),
            (5 | 6, _) => (0..=random.below(3)).for_each(|_| world.step(TICK).unwrap()),
            (7, _) if random.below(4) == 0 => {
                let workers = world.workers().clone();
                *world = World::from_bytes(&world.to_bytes()).unwrap();
                world.set_workers(workers);
            }
            _ => {
                let thing = Thing::random(random);
                things.push((thing.add_to(world, place), thing, place));
            }
        }
    }
    things
}

fn assert_same_paths(changed: &World, fresh: &World, [walker, flier]: [ProfileId; 2], seed: u64, side: f32) {
    let mut random = Random::new(seed);
    let ground = fresh.router(walker).unwrap().ground().unwrap().sampler().unwrap();
    let (mut complete, mut searcher, mut blind) = (0, Searcher::new(), Path::new());
    for trip in 0..120 {
        let filter = if trip % 3 == 0 { Filter::new().with_exclude_flags(SWIM) } else { Filter::new() };
        let options = PathOptions::new().with_search(Search::Shortest).with_filter(filter);
        let [from, to] = [(); 2].map(|()| ground.sample(&mut wayfare::Random::new(random.bits())).point);
        let [walk, expected] =
            [changed, fresh].map(|world| world.router(walker).unwrap().path(from, to, &options).unwrap());
        // With this many goals a search uses no landmarks.
        searcher.find_nearest(changed.router(walker).unwrap(), from, [to; 20], &options, &mut blind).unwrap();
        for other in [&expected, &blind] {
            assert_eq!(walk.status(), other.status(), "seed {seed}, from {from:?} to {to:?}");
            assert!(
                (flat_length(&walk) - flat_length(other)).abs() < 3e-3,
                "seed {seed}: {walk:?} and {other:?}"
            );
        }
        complete += usize::from(walk.is_complete());
        if trip % 4 == 0 {
            let [from, to] = [(); 2].map(|()| random.point([0.0, 0.0, 0.0], [side, 8.0, side]));
            let options = options.with_search(Search::Fast);
            let [flight, expected] =
                [changed, fresh].map(|world| world.router(flier).unwrap().path(from, to, &options).unwrap());
            assert_eq!(flight, expected, "seed {seed}");
        }
    }
    assert!(complete > 20, "seed {seed}: only {complete} paths are complete");
}

fn flat_length(path: &Path) -> f32 {
    path.points()
        .windows(2)
        .map(|pair| glam::Vec2::new(pair[0][0] - pair[1][0], pair[0][2] - pair[1][2]).length())
        .sum()
}

#[test]
fn any_sequence_of_changes_ends_in_the_tiles_and_paths_of_a_fresh_bake() {
    for seed in 0..SEEDS {
        let ((mut level, side), mut random) = (level(seed), Random::new(seed));
        let (mut changed, profiles @ [walker, flier]) = world_on(&level, 1 + seed as usize % 2);
        let things = shuffle(&mut changed, walker, &mut random, side);
        settle(&mut changed);

        for (_, thing, place) in &things {
            if let Thing::Geometry(shape) = thing {
                level.add_shape(shape.clone().transformed(*place)).unwrap();
            }
        }
        let (mut fresh, _) = world_on(&level, 1);
        for (_, thing, place) in things.iter().filter(|(_, thing, _)| !matches!(thing, Thing::Geometry(_))) {
            thing.add_to(&mut fresh, *place);
        }
        fresh.apply_changes();

        let [ground, expected] = [&changed, &fresh].map(|world| polygons(world.router(walker).unwrap()));
        let first_difference = ground.iter().zip(&expected).find(|(one, other)| one != other);
        assert_eq!((ground.len(), first_difference), (expected.len(), None), "seed {seed}");
        let [air, expected] = [&changed, &fresh].map(|world| air_counts(world.router(flier).unwrap()));
        assert_eq!(air, expected, "seed {seed}");
        assert_same_paths(&changed, &fresh, profiles, seed, side);
    }
}

#[test]
fn taking_every_prop_away_leaves_the_world_as_it_was() {
    let (level, side) = level(0);
    let (mut world, [walker, flier]) = world_on(&level, 1);
    let before = world.clone();
    shuffle(&mut world, walker, &mut Random::new(9), side);
    world.apply_changes();
    assert_ne!(polygons(world.router(walker).unwrap()), polygons(before.router(walker).unwrap()));
    world.props().collect::<Vec<_>>().into_iter().for_each(|prop| world.remove_prop(prop).unwrap());
    world.apply_changes();
    assert_eq!(polygons(world.router(walker).unwrap()), polygons(before.router(walker).unwrap()));
    assert_eq!(air_counts(world.router(flier).unwrap()), air_counts(before.router(flier).unwrap()));
}

/// A winding way among posts, which has landmarks, and whose turns a bridge can cut short.
fn switchbacks() -> Level {
    let mut shapes = Vec::new();
    for lane in 0..6_u8 {
        let (z, x) = (f32::from(lane) * 20.0, if lane % 2 == 0 { 110.0 } else { 0.0 });
        shapes.extend([
            floor([0.0, z], [120.0, z + 12.0], 0.0),
            floor([x, z + 12.0], [x + 10.0, z + 20.0], 0.0),
        ]);
        let post = |step: u8| {
            Shape::cuboid([0.0; 3], [0.5, 2.5, 0.5]).transformed(turn(30.0).moved([
                f32::from(step) * 3.0,
                0.0,
                z + f32::from(2 + step % 3 * 3),
            ]))
        };
        shapes.extend((1..39).map(post));
    }
    crate::level_of(shapes)
}

#[test]
fn a_bridge_is_a_short_cut_at_once_and_after_the_landmarks_are_made_again() {
    let (mut world, [walker, _]) = world_on(&switchbacks(), 1);
    assert!(world.router(walker).unwrap().mesh().unwrap().stats().polygons > 700);
    let length = |world: &World, from, to| {
        let options = PathOptions::new().with_search(Search::Shortest);
        let (mut searcher, mut guided, mut blind) = (Searcher::new(), Path::new(), Path::new());
        searcher.find(world.router(walker).unwrap(), from, to, &options, &mut guided).unwrap();
        searcher.find_nearest(world.router(walker).unwrap(), from, [to; 20], &options, &mut blind).unwrap();
        assert!((guided.length() - blind.length()).abs() < 3e-3, "{guided:?} and {blind:?}");
        guided.length()
    };
    let nodes = |world: &World| {
        let (mut searcher, mut path) = (Searcher::new(), Path::new());
        searcher
            .start(
                world.router(walker).unwrap(),
                [60.0, 0.0, 41.0],
                [[60.0, 0.0, 101.0]],
                &PathOptions::new(),
            )
            .unwrap();
        (1..).find(|_| searcher.resume(1, &mut path).unwrap()).unwrap()
    };
    assert!(length(&world, [5.0, 0.0, 1.0], [5.0, 0.0, 21.0]) > 200.0);
    world.add_shape(floor([20.0, 12.0], [24.0, 20.0], 0.0)).unwrap();
    world.apply_changes();
    let (mut random, mut counts) = (Random::new(1), Vec::new());
    for _ in ["at once", "later"] {
        assert!(length(&world, [5.0, 0.0, 1.0], [5.0, 0.0, 21.0]) < 50.0);
        for _ in 0..150 {
            let [from, to] = [(); 2].map(|()| random.point([0.0; 3], [120.0, 0.0, 112.0]));
            length(&world, from, to);
        }
        counts.push(nodes(&world));
        (0..200).for_each(|_| world.step(TICK).unwrap());
    }
    assert!(counts[1] < counts[0], "the search is no quicker: {counts:?} nodes");
}

#[test]
fn marks_that_were_set_at_run_time_survive_rebuilds_and_saving() {
    let (mut world, [walker, _]) = world_on(&crate::hall(), 1);
    let locked = Mark::default().with_flags(SWIM);
    let mark_at = |world: &World, point: [f32; 3]| {
        let router = world.router(walker).unwrap();
        let found = router.ground().unwrap().nearest_point(point).unwrap().unwrap();
        (router.mesh().unwrap().polygon(found.polygon).unwrap().mark(), found.polygon)
    };
    let (spot, roof) = ([14.0, 0.0, 5.0], [14.0, 5.0, 5.0]);
    // The edit is made while a rebuild of the same tile is under way.
    let barrel = world.add_obstacle(Obstacle::cylinder([12.0, 0.0, 3.0], 0.5, 1.0)).unwrap();
    world.step(TICK).unwrap();
    let polygon = mark_at(&world, spot).1;
    world.edit_mesh(walker, |mesh| mesh.set_marks([polygon], locked)).unwrap();
    assert_eq!(mark_at(&world, spot), (locked, polygon));
    settle(&mut world);
    assert_eq!(mark_at(&world, spot).0, locked);

    world.remove_prop(barrel).unwrap();
    world.add_shape(Shape::cuboid([16.0, 0.0, 6.0], [17.0, 1.0, 7.0])).unwrap();
    let loaded = World::from_bytes(&world.to_bytes()).unwrap();
    world.apply_changes();
    for world in [&world, &loaded] {
        assert_eq!([spot, roof].map(|point| mark_at(world, point).0), [locked, Mark::default()]);
    }
}

#[test]
fn marking_all_that_is_left_of_a_polygon_marks_what_an_obstacle_hides_too() {
    let (mut world, [walker, _]) = world_on(&crate::hall(), 1);
    let mark_all = |world: &mut World, mark: Mark| {
        let all: Vec<_> =
            world.router(walker).unwrap().mesh().unwrap().polygons().map(|polygon| polygon.id()).collect();
        world.edit_mesh(walker, |mesh| mesh.set_marks(all.iter().copied(), mark)).unwrap();
        assert!(all.iter().all(|&id| world.router(walker).unwrap().mesh().unwrap().polygon(id).is_ok()));
    };
    for (mark, spot) in
        [(Mark::default().with_flags(SWIM), [14.0, 0.0, 5.0]), (Mark::default(), [15.0, 0.0, 4.0])]
    {
        let barrel = world.add_obstacle(Obstacle::cylinder(spot, 0.5, 1.0)).unwrap();
        world.apply_changes();
        mark_all(&mut world, mark);
        world.remove_prop(barrel).unwrap();
        world.apply_changes();
        assert!(
            world.router(walker).unwrap().mesh().unwrap().polygons().all(|polygon| polygon.mark() == mark)
        );
    }
}
