//! Debug drawing: each layer by itself, its options, and paths and searches.

mod common;

use common::{guard, level_of, world_of};
use wayfare::{
    Area, Bounds, Color, Coloring, DrawOptions, Drawing, ErrorKind, Jump, Layer, Link, Mover, Obstacle, Path,
    PathLog, PathOptions, PathStyle, Profile, ProfileId, Search, Searcher, Shape, Trails, Transform, World,
    Zone,
};

/// A yard with a wall, a table, a steep ramp and something of every kind.
fn yard() -> (World, [ProfileId; 2]) {
    let ramp = Shape::cuboid([-1.0, -0.1, -1.0], [1.0, 0.1, 1.0]);
    let mut world = world_of(&level_of([
        Shape::cuboid([0.0, -1.0, 0.0], [20.0, 0.0, 12.0]),
        Shape::cuboid([9.0, 0.0, 0.0], [11.0, 2.0, 8.0]),
        Shape::cuboid([2.0, 1.0, 8.0], [5.0, 1.1, 11.0]),
        ramp.transformed(Transform::IDENTITY.rotated([1.0, 0.0, 0.0], 60.0).moved([16.0, 4.0, 9.0])),
    ]));
    let walker = world.add_profile(guard().with_jump(Jump::new(1.0, 3.0, 2.0))).unwrap();
    let flier = world.add_profile(Profile::flier(0.5)).unwrap();
    world.add_obstacle(Obstacle::cuboid([14.0, 0.0, 4.0], [17.0, 1.0, 7.0])).unwrap();
    world.add_zone(Zone::cuboid([1.0, -1.0, 1.0], [3.0, 1.0, 3.0]), Area::new(1).unwrap()).unwrap();
    world.add_link(Link::new([8.0, 0.0, 2.0], [10.0, 2.0, 2.0]).with_name("ladder")).unwrap();
    world.apply_changes();
    world.main_crowd_mut().add_mover(Mover::cylinder([6.0, 0.0, 10.0], 0.5, 2.0)).unwrap();
    for z in [4.0, 5.0] {
        let agent = world.add_agent(walker, [5.0, 0.0, z]).unwrap();
        world.go_to(agent, [18.0, 0.0, 2.0]).unwrap();
    }
    let (leader, flock) = (world.add_agent(flier, [5.0, 4.0, 5.0]).unwrap(), world.add_flock(flier).unwrap());
    world.lead_flock(flock, leader).unwrap();
    world.flock_mut(flock).unwrap().add_members(5).unwrap();
    (0..10).for_each(|_| world.step(0.03).unwrap());
    (world, [walker, flier])
}

fn draw(world: &World, options: DrawOptions) -> Drawing {
    Drawing::of(world, &options).unwrap()
}

fn points(drawing: &Drawing) -> Vec<[f32; 3]> {
    let corners = drawing.solids.iter().chain(&drawing.overlays).flat_map(|triangle| triangle.corners);
    let ends = drawing.lines.iter().chain(&drawing.highlights).flat_map(|line| line.ends);
    corners.chain(ends).chain(drawing.labels.iter().map(|label| label.position)).collect()
}

#[test]
fn each_layer_draws_something_of_its_own_and_follows_a_shifted_origin() {
    let (world, _) = yard();
    let mut shifted = world.clone();
    shifted.shift_origin([64.0, 8.0, -32.0]).unwrap();
    let mut drawings = vec![draw(&world, DrawOptions::only([]))];
    assert_eq!(drawings[0], Drawing::new());
    for &layer in Layer::ALL {
        let [drawing, moved] = [&world, &shifted].map(|world| draw(world, DrawOptions::only([layer])));
        assert!(!drawings.contains(&drawing), "{layer:?}");
        assert_eq!(points(&drawing).len(), points(&moved).len(), "{layer:?}");
        for (own, moved) in points(&drawing).into_iter().zip(points(&moved)) {
            assert!(
                (0..3).all(|axis| (own[axis] - moved[axis] - [64.0, 8.0, -32.0][axis]).abs() < 1e-3),
                "{layer:?}"
            );
        }
        drawings.push(drawing);
    }
}

#[test]
fn only_layers_that_move_change_in_a_step_and_a_snapshot_is_drawn_on_another_thread() {
    let (mut world, _) = yard();
    let (snapshot, all) = (world.clone(), DrawOptions::only(Layer::ALL.iter().copied()));
    let [still, moving] = [false, true].map(|moves| all.keeping(|layer| layer.is_dynamic() == moves));
    let before = std::thread::spawn(move || [still, moving].map(|options| draw(&snapshot, options)));
    world.step(0.5).unwrap();
    let before = before.join().unwrap();
    assert!(before[0] == draw(&world, still) && before[1] != draw(&world, moving));
}

#[test]
fn floors_tell_why_a_spot_is_not_walkable() {
    let floors = draw(&yard().0, DrawOptions::only([Layer::Floors])).overlays;
    let color_at = |[x, y, z]: [f32; 3]| -> Color {
        let holds = |corners: &[[f32; 3]; 3]| {
            let spans = |axis: usize, at: f32, slack: f32| {
                corners.iter().any(|corner| corner[axis] <= at + slack)
                    && corners.iter().any(|corner| corner[axis] >= at - slack)
            };
            spans(0, x, 0.0) && spans(1, y, 0.4) && spans(2, z, 0.0)
        };
        floors.iter().find(|floor| holds(&floor.corners)).unwrap().color
    };
    let (open, on_the_table) = (color_at([6.0, 0.0, 5.0]), color_at([3.5, 1.1, 9.5]));
    let [by_the_wall, at_the_ledge] = [[8.9, 0.0, 5.0], [0.1, 0.0, 5.0]].map(color_at);
    assert_eq!((open, by_the_wall), (on_the_table, at_the_ledge));
    let [under_the_table, under_the_obstacle, on_the_ramp] =
        [[3.5, 0.0, 9.5], [15.5, 0.0, 5.5], [16.0, 4.2, 9.0]].map(color_at);
    let mut reasons = vec![open, by_the_wall, under_the_table, under_the_obstacle, on_the_ramp];
    reasons.sort_unstable();
    reasons.dedup();
    assert_eq!(reasons.len(), 5);
}

#[test]
fn open_cubes_are_open_and_blocked_ones_blocked() {
    let (world, [_, flier]) = yard();
    let air = world.router(flier).unwrap().air().unwrap();
    for (layer, is_blocked) in
        [(Layer::AirNodes, false), (Layer::AirVoxels, false), (Layer::BlockedVoxels, true)]
    {
        let drawing = draw(&world, DrawOptions::only([layer]).with_wire(1.0).with_margin(0.5));
        // The wall's hollow inside is drawn as blocked, and the queries agree.
        assert!(
            points(&drawing).into_iter().all(|point| air.is_blocked(point).unwrap() == is_blocked),
            "{layer:?}"
        );
    }
}

#[test]
fn options_shape_and_limit_the_air() {
    let (world, _) = yard();
    let cubes = DrawOptions::only([Layer::AirNodes, Layer::AirVoxels]);
    let (all, sliced) = (draw(&world, cubes), draw(&world, cubes.with_slice(1.2)));
    assert!(!sliced.lines.is_empty() && points(&sliced).iter().all(|point| (point[1] - 1.2).abs() <= 0.26));
    let boxed = draw(&world, cubes.with_clip(Bounds::new([8.0, 0.0, 7.0], [10.0, 2.0, 9.0])));
    assert!(!boxed.lines.is_empty() && boxed.lines.len() < all.lines.len() / 10);
    for (wire, triangles) in [(0.5, 12 * 12), (1.0, 12)] {
        assert_eq!(draw(&world, cubes.with_wire(wire)).solids.len(), all.lines.len() / 12 * triangles);
    }
    let colors = |coloring| {
        let lines = draw(&world, cubes.with_air_coloring(coloring)).lines;
        lines.iter().map(|line| line.color).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert!(colors(Coloring::Component) == 1 && colors(Coloring::Area) == 2 && colors(Coloring::Depth) > 2);
    let connections = DrawOptions::only([Layer::AirConnections]);
    assert!(
        10 * draw(&world, connections).lines.len()
            < draw(&world, connections.with_simple_connections(false)).lines.len()
    );
}

#[test]
fn bad_options_are_refused_by_name() {
    let (world, usual) = (yard().0, DrawOptions::new());
    for (options, setting) in [
        (usual.with_margin(1.5), "margin"),
        (usual.with_wire(f32::NAN), "wire"),
        (usual.with_center_radius(-1.0), "center_radius"),
        (usual.with_slice(f32::INFINITY), "slice"),
        (usual.with_clip(Bounds::new([1.0; 3], [0.0; 3])), "clip"),
        (usual.with_clip(Bounds::new([0.0; 3], [1.0, f32::NAN, 1.0])), "clip"),
    ] {
        let error = Drawing::of(&world, &options).unwrap_err();
        assert_eq!((error.kind(), error.settings()), (ErrorKind::InvalidValue, &[setting][..]));
    }
}

#[test]
fn a_log_shows_a_path_once_or_until_it_is_cleared() {
    let (mut world, [walker, _]) = yard();
    let (log, red) = (PathLog::new(PathStyle::new()), [255, 0, 0, 255]);
    let frame = |log: &PathLog| {
        let mut drawing = Drawing::new();
        drawing.add_path_log(log);
        drawing.highlights
    };
    world.set_path_log(Some(log.clone()));
    world.add_obstacle(Obstacle::cylinder([18.0, 0.0, 10.0], 0.5, 1.0)).unwrap();
    world.apply_changes();
    let path = world.path(walker, [5.0, 0.0, 1.0], [7.0, 0.0, 6.0]).unwrap();
    let asked = frame(&log);
    assert!(!asked.is_empty() && frame(&log).is_empty());

    log.add(&path, PathStyle::new().with_kept(true).with_color(red).with_offset([0.0, 2.0, 0.0]));
    for kept in [frame(&log), frame(&log)] {
        assert_eq!((kept[0].color, kept[0].ends[0][1]), (red, asked[0].ends[0][1] + 2.0));
    }
    log.clear();
    world.set_path_log(None);
    world.path(walker, [5.0, 0.0, 1.0], [7.0, 0.0, 6.0]).unwrap();
    assert!(frame(&log).is_empty());
}

#[test]
fn a_traced_search_finds_the_same_path_and_shows_more_nodes_as_it_goes() {
    let (world, [walker, flier]) = yard();
    let (from, to) = ([5.0, 0.7, 1.0], [13.0, 0.7, 1.0]);
    for (profile, search) in [(walker, Search::Fast), (flier, Search::Fast), (flier, Search::AStar)] {
        let (router, options) = (world.router(profile).unwrap(), PathOptions::new().with_search(search));
        let (mut searcher, mut path, mut sizes) = (Searcher::new(), Path::new(), Vec::new());
        searcher.set_tracing(true);
        searcher.start(router, from, [to], &options).unwrap();
        while !searcher.resume(1, &mut path).unwrap() {
            let mut drawing = Drawing::new();
            drawing.add_search(&searcher);
            sizes.push(drawing.highlights.len());
        }
        assert!(sizes.is_sorted() && sizes.first() < sizes.last(), "{search:?}");
        assert_eq!(path, router.path(from, to, &options).unwrap());
    }
}

#[test]
fn trails_follow_those_who_come_and_go() {
    let ((mut world, [walker, _]), mut trails) = (yard(), Trails::new());
    assert_eq!(trails.bounds(), None);
    trails.record(&world);
    let late = world.add_agent(walker, [19.0, 0.0, 11.0]).unwrap();
    trails.record(&world);
    world.remove_agent(late).unwrap();
    world.add_agent(walker, [1.0, 0.0, 1.0]).unwrap();
    trails.record(&world);
    let mut drawing = Drawing::new();
    drawing.add_trails(&trails);
    assert_eq!(trails.bounds().unwrap().max[0], 19.0);
    assert!(drawing.highlights.iter().all(|line| line.ends[0] == line.ends[1]), "nobody has moved");
}

#[test]
fn routers_and_volumes_are_drawn_without_their_world_as_they_are_in_it() {
    let (world, [walker, flier]) = yard();
    let ground = DrawOptions::only([Layer::Polygons, Layer::Edges, Layer::Links, Layer::Jumps]);
    let air = DrawOptions::only([Layer::AirNodes]);
    for (profile, options) in [(walker, ground), (flier, air)] {
        let mut alone = Drawing::new();
        alone.add_router(world.router(profile).unwrap(), &options).unwrap();
        assert!(!alone.lines.is_empty() && alone == draw(&world, options));
    }
    let mut alone = Drawing::new();
    alone.add_volume(world.router(flier).unwrap().volume().unwrap(), &air).unwrap();
    assert!(alone == draw(&world, air));
}
