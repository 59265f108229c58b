//! Pausing, batches, many goals, caps, partial paths, reach, and changes to filters and marks.

use wayfare::{
    ErrorKind, Filter, Flags, Level, Mark, Path, PathOptions, Profile, ProfileId, Search, Searcher, Shape,
    Status, Workers, World, Zone,
};

use crate::levels::{area, priced_filter, random_filter, random_points};
use crate::oracle::{Plan, flat, flat_length, least};
use crate::{SMALL, STOREYS, flat_cost};

#[test]
fn a_paused_search_and_a_batch_give_the_same_paths() {
    let mut pauses = 0;
    for seed in 0..6 {
        let (router, filter) = (STOREYS.bake(seed), priced_filter(seed));
        let trips: Vec<_> = random_points(&router, &filter, seed, 24)
            .chunks(2)
            .map(|pair| [pair[0].point, pair[1].point])
            .collect();
        let options = PathOptions::new().with_filter(filter).with_partial(true);
        let batch = router.paths(&trips, &options, &Workers::new(3)).unwrap();
        let figures = router.paths(&trips, &options.clone().with_points(false), &Workers::new(1)).unwrap();
        let (mut searcher, mut path) = (Searcher::new(), Path::new());
        for (index, &[from, to]) in trips.iter().enumerate() {
            searcher.start(&router, from, [to], &options).unwrap();
            while !searcher.resume(1 + index, &mut path).unwrap() {
                pauses += 1;
            }
            assert_eq!(path, batch[index]);
            assert_eq!(path, router.path(from, to, &options).unwrap());
            let alone = &figures[index];
            assert_eq!(
                (alone.status(), alone.length(), alone.cost()),
                (path.status(), path.length(), path.cost())
            );
            assert!(alone.points().is_empty() && alone.legs().next().is_none());
        }
        assert_eq!(searcher.resume(1, &mut path).unwrap_err().kind(), ErrorKind::InvalidValue);
    }
    assert!(pauses > 1000);
}

#[test]
fn the_nearest_of_many_goals_is_the_one_that_single_searches_find() {
    for seed in 0..12 {
        let (router, filter) =
            (SMALL.bake(seed), if seed < 6 { random_filter(seed) } else { priced_filter(seed) });
        let points: Vec<_> =
            random_points(&router, &filter, seed, 60).iter().map(|found| found.point).collect();
        let options = PathOptions::new().with_search(Search::Shortest).with_filter(filter);
        let (mut searcher, mut path) = (Searcher::new(), Path::new());
        for (from, goals) in
            [(points[0], &points[1..4]), (points[4], &points[5..15]), (points[15], &points[16..])]
        {
            let cost_to = |&goal: &[f32; 3]| {
                Some(router.path(from, goal, &options).unwrap())
                    .filter(Path::is_complete)
                    .map_or(f64::INFINITY, |path| path.cost().into())
            };
            let best = least(goals.iter().map(cost_to));
            searcher.find_nearest(&router, from, goals.iter().copied(), &options, &mut path).unwrap();
            assert_eq!(path.is_complete(), best.is_finite());
            if let Some(goal) = path.goal_index() {
                assert_eq!(path.points().last(), Some(&goals[goal]));
                assert!(
                    (f64::from(path.cost()) / best - 1.0).abs() < if seed < 6 { 1e-4 } else { 0.01 },
                    "seed {seed}: {} and {best}",
                    path.cost()
                );
            }
        }
    }
}

#[test]
fn a_cap_on_cost_refuses_exactly_what_is_over_it() {
    for seed in 0..8 {
        let (router, filter) =
            (SMALL.bake(seed), if seed < 4 { random_filter(seed) } else { priced_filter(seed) });
        let options = PathOptions::new().with_search(Search::Shortest).with_filter(filter.clone());
        for pair in random_points(&router, &filter, seed, 20).chunks(2) {
            let within = |cap: f32| {
                router.path(pair[0].point, pair[1].point, &options.clone().with_max_cost(cap)).unwrap()
            };
            let free = within(1e9);
            if free.is_complete() {
                assert_eq!(within(free.cost() * 1.001).status(), Status::Complete, "seed {seed}, {pair:?}");
                let refused = within(free.cost() * 0.98);
                assert_eq!((refused.status(), refused.points().len()), (Status::TooCostly, 0));
            }
        }
    }
}

#[test]
fn a_partial_path_ends_at_the_nearest_point_that_can_be_reached() {
    let mut partial = 0;
    for seed in 0..12 {
        let (router, filter) = (SMALL.bake(seed), Filter::new().with_exclude_flags(Flags::from_bits(3)));
        let (mesh, start) = (router.mesh().unwrap(), random_points(&router, &filter, seed, 1)[0]);
        let costs = Plan::new(mesh, &filter).costs_from(start.polygon, flat(start.point), 50.0);
        let options = PathOptions::new().with_filter(filter).with_extents([0.0, 1.0, 0.0]);
        let goals = random_points(&router, &Filter::new(), seed + 100, 20)
            .into_iter()
            .map(|found| found.point)
            .chain([[-70.0, 0.0, 9.0]]);
        for goal in goals.filter(|&goal| !router.path(start.point, goal, &options).unwrap().is_complete()) {
            let path = router.path(start.point, goal, &options.clone().with_partial(true)).unwrap();
            assert_eq!(path.status(), Status::Partial);
            let edges = mesh
                .polygons()
                .filter(|polygon| costs.to_polygon(polygon.id()).is_finite())
                .flat_map(|polygon| polygon.edges());
            let nearest = least(edges.map(|edge| {
                let (along, offset) = (flat(edge.to) - flat(edge.from), flat(goal) - flat(edge.from));
                offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
            }));
            assert!(
                (flat_length(&[*path.points().last().unwrap(), goal]) - nearest).abs() < 1e-3,
                "seed {seed}, {goal:?}"
            );
            partial += 1;
        }
    }
    assert!(partial > 30);
}

#[test]
fn what_is_within_reach_is_what_a_fine_graph_finds() {
    for seed in 0..8 {
        let (router, filter) =
            (STOREYS.bake(seed), if seed < 4 { random_filter(seed) } else { priced_filter(seed) });
        let (mesh, start, mut found) =
            (router.mesh().unwrap(), random_points(&router, &filter, seed, 1)[0], Vec::new());
        let costs = Plan::new(mesh, &filter).costs_from(start.polygon, flat(start.point), 0.1);
        Searcher::new()
            .find_reachable(
                &router,
                start.point,
                7.0,
                &PathOptions::new().with_filter(filter).with_speed(2.0),
                &mut found,
            )
            .unwrap();
        assert_eq!((found[0].polygon, found[0].cost), (start.polygon, 0.0));
        assert!(found.is_sorted_by(|a, b| a.cost <= b.cost) && found.iter().all(|reach| reach.cost <= 7.0));
        for polygon in mesh.polygons() {
            let (best, slack) = (costs.to_polygon(polygon.id()) / 2.0, if seed < 4 { 0.05 } else { 0.25 });
            match found.iter().find(|reach| reach.polygon == polygon.id()) {
                Some(reach) => {
                    assert!((f64::from(reach.cost) - best).abs() < slack, "seed {seed}: {reach:?} and {best}")
                }
                None => assert!(best > 7.0 - slack, "seed {seed}: {best} is missing"),
            }
        }
    }
}

const DOOR: Flags = Flags::from_bits(1);

/// A field with a band of area 1 across all of it, from x = 20 to 30.
fn banded_field() -> (World, ProfileId) {
    let mut level = Level::new();
    level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 0.0, 60.0])).unwrap();
    level
        .add_zone(Zone::cuboid([20.0, -1.0, -1.0], [30.0, 1.0, 61.0]), Mark::new(area(1)).with_flags(DOOR))
        .unwrap();
    let mut world = World::new(level);
    let walker = world.add_profile(Profile::walker(0.3, 1.8).with_speed(2.0)).unwrap();
    (world, walker)
}

#[test]
fn a_path_bends_at_a_border_as_light_does() {
    let (mut world, walker) = banded_field();
    // Sines of 0.8 outside and 0.6 inside, for costs of 3 and 4.
    let filter = Filter::new().with_cost(area(0), 3.0).with_cost(area(1), 4.0);
    world.set_filter(walker, filter.clone()).unwrap();
    for search in [Search::Fast, Search::Shortest] {
        let path = world
            .router(walker)
            .unwrap()
            .path([8.0, 0.0, 5.0], [42.0, 0.0, 44.5], &PathOptions::new().with_search(search))
            .unwrap();
        assert_eq!(path.stretches().map(|stretch| stretch.mark.area.number()).collect::<Vec<_>>(), [0, 1, 0]);
        assert_eq!((path.points().len(), path.legs().count()), (4, 1));
        assert!(
            (flat_cost(&path, &filter) - 170.0).abs() < 0.02 && (path.cost() - 85.0).abs() < 0.01,
            "{path:?}"
        );
        assert!((path.seconds() - path.length() / 2.0).abs() < 1e-4);
    }
}

#[test]
fn a_road_that_costs_less_than_one_is_worth_a_detour() {
    let (world, walker) = banded_field();
    let options = PathOptions::new().with_filter(Filter::new().with_cost(area(1), 0.28));
    let path = world.router(walker).unwrap().path([8.0, 0.0, 3.0], [8.0, 0.0, 57.0], &options).unwrap();
    // It joins the road's edge at the critical angle: 12.5 m there, 47 m along, 12.5 m back.
    assert!((path.cost() * 2.0 - (25.0 + 47.0 * 0.28)).abs() < 0.02, "{path:?}");
}

#[test]
fn marks_change_at_run_time_and_snapshots_keep_the_old_ones() {
    let (mut world, walker) = banded_field();
    let twin = world
        .add_profile(Profile::walker(0.3, 1.8).with_filter(Filter::new().with_exclude_flags(DOOR)))
        .unwrap();
    let status = |world: &World| world.path(twin, [5.0, 0.0, 5.0], [45.0, 0.0, 5.0]).unwrap().status();
    let before = world.clone();
    let crossed: Vec<_> =
        world.path(walker, [5.0, 0.0, 30.0], [45.0, 0.0, 30.0]).unwrap().polygons().collect();
    world.edit_mesh(walker, |mesh| mesh.set_marks(crossed.iter().copied(), area(2))).unwrap();
    assert_eq!((status(&before), status(&world)), (Status::Unreachable, Status::Complete));
    assert_eq!(status(&World::from_bytes(&world.to_bytes()).unwrap()), Status::Complete);

    let stranger = random_points(&SMALL.bake(1), &Filter::new(), 1, 1)[0].polygon;
    let refused = world
        .edit_mesh(walker, |mesh| mesh.set_marks([crossed[0], stranger], Mark::default().with_flags(DOOR)));
    assert_eq!((refused.unwrap_err().kind(), status(&world)), (ErrorKind::StaleId, Status::Complete));
}

#[test]
fn bad_queries_are_refused_by_name() {
    let (world, walker) = banded_field();
    let (router, here) = (world.router(walker).unwrap(), [5.0, 0.0, 5.0]);
    let message =
        |to: [f32; 3], options: PathOptions| router.path(here, to, &options).unwrap_err().to_string();
    assert!(message([f32::NAN, 0.0, 0.0], PathOptions::new()).contains("goal"));
    assert!(message(here, PathOptions::new().with_max_cost(-1.0)).contains("max_cost"));
    for cost in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(
            message(here, PathOptions::new().with_filter(Filter::new().with_cost(area(5), cost)))
                .contains("area 5")
        );
    }
    let nowhere =
        Searcher::new().find_nearest(router, here, [[0.0; 3]; 0], &PathOptions::new(), &mut Path::new());
    assert!(nowhere.unwrap_err().to_string().contains("empty"));
    let nothing = PathOptions::new().with_filter(Filter::new().with_include_flags(Flags::NONE));
    assert_eq!(router.path(here, here, &nothing).unwrap().status(), Status::StartOutside);
    assert_eq!(
        router.path(here, [3e38, 0.0, -3e38], &PathOptions::new().with_partial(true)).unwrap().status(),
        Status::Partial
    );
}
