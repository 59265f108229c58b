//! Pausing, batches, many goals, caps, partial paths, anchors, and a profile's defaults.

use wayfare::{
    Anchor, ErrorKind, Filter, Level, Mode, Moves, Path, PathOptions, Profile, Search, SearchTuning,
    Searcher, Shape, Status, Workers, World,
};

use crate::areas::{MARKS, wary};
use crate::grid::{Grid, all_voxels, center, distance, point_flier, router_of};
use crate::{CLASSICS, SEARCHES, stepwise, using};

/// Every other map has zones.
fn map(seed: u64) -> (Grid, Filter) {
    if seed % 4 < 2 {
        (Grid::new(seed), Filter::new())
    } else {
        (Grid::new(seed).with_zones(seed, &MARKS), wary())
    }
}

#[test]
fn a_paused_search_and_a_batch_give_the_same_paths() {
    let mut pauses = [0; 5];
    for seed in 0..4 {
        let (grid, filter) = map(seed);
        let (router, voxels) = (grid.router(), grid.random_voxels(seed, 12, &filter));
        let trips: Vec<_> = voxels.chunks(2).map(|pair| [center(pair[0]), center(pair[1])]).collect();
        for (search, pauses) in SEARCHES.into_iter().zip(&mut pauses) {
            let options = using(search).with_filter(filter.clone()).with_partial(true);
            let batch = router.paths(&trips, &options, &Workers::new(3)).unwrap();
            let bare = router.paths(&trips, &options.clone().with_points(false), &Workers::new(1)).unwrap();
            for (index, &[from, to]) in trips.iter().enumerate() {
                let (path, count) = stepwise(&router, from, to, &options);
                let figures = |path: &Path| (path.status(), path.length(), path.cost());
                assert_eq!(path, batch[index]);
                assert!(figures(&bare[index]) == figures(&path) && bare[index].points().is_empty());
                *pauses += count;
            }
        }
    }
    assert!(pauses.iter().all(|&count| count > 100), "{pauses:?}");
}

#[test]
fn the_nearest_of_many_goals_is_about_as_cheap_as_any() {
    let (mut searcher, mut path) = (Searcher::new(), Path::new());
    for seed in 0..12 {
        let (grid, filter) = map(seed);
        let router = grid.router();
        let points: Vec<_> = grid.random_voxels(seed, 6, &filter).into_iter().map(center).collect();
        let (from, goals) = (points[0], &points[1..]);
        for search in SEARCHES {
            let options = using(search).with_filter(filter.clone());
            let singles = goals.iter().map(|&goal| router.path(from, goal, &options).unwrap());
            let best = singles.filter(Path::is_complete).map(|path| path.cost()).min_by(f32::total_cmp);
            searcher.find_nearest(&router, from, goals.iter().copied(), &options, &mut path).unwrap();
            assert_eq!(path.is_complete(), best.is_some());
            assert_eq!(path.points().last(), path.goal_index().map(|goal| &goals[goal]));
            assert!(
                best.is_none_or(|best| path.cost() <= 1.1 * best),
                "seed {seed}, {search:?}: {best:?}, {path:?}"
            );
            grid.check(&path, &filter, &format!("seed {seed}, {search:?}"));
        }
    }
}

#[test]
fn a_cap_on_cost_admits_what_is_under_it_and_nothing_over_it() {
    for seed in [0, 2, 4, 6] {
        let (grid, filter) = map(seed);
        let router = grid.router();
        for pair in grid.random_voxels(seed, 16, &filter).chunks(2) {
            for search in SEARCHES {
                let options = using(search).with_filter(filter.clone());
                let within = |cap| {
                    router
                        .path(center(pair[0]), center(pair[1]), &options.clone().with_max_cost(cap))
                        .unwrap()
                };
                let (free, case) = (within(1e9), format!("seed {seed}, {search:?}, {pair:?}"));
                if free.is_complete() {
                    assert_eq!(within(free.cost() * 1.001).status(), Status::Complete, "{case}");
                    assert!(within(free.cost() * 0.98).cost() <= free.cost() * 0.98, "{case}");
                    assert_eq!(within(free.cost() * 0.3).status(), Status::TooCostly, "{case}");
                }
            }
        }
    }
}

#[test]
fn a_partial_path_ends_at_the_nearest_point_that_can_be_reached() {
    let mut partial = 0;
    for seed in [1, 3, 5, 7] {
        let (grid, filter) = map(seed);
        let (router, voxels) = (grid.router(), grid.random_voxels(seed, 20, &filter));
        let costs = grid.costs_from(voxels[0], &filter);
        for goal in voxels.iter().filter(|&&goal| costs(goal).is_infinite()).map(|&goal| center(goal)) {
            let nearest = all_voxels().filter(|&voxel| costs(voxel).is_finite()).map(|voxel| {
                distance(
                    goal,
                    [0, 1, 2].map(|axis| goal[axis].clamp(voxel[axis] as f32, voxel[axis] as f32 + 1.0)),
                )
            });
            let nearest = nearest.min_by(f64::total_cmp).unwrap();
            for search in SEARCHES {
                let options = using(search).with_filter(filter.clone()).with_partial(true);
                let path = router.path(center(voxels[0]), goal, &options).unwrap();
                assert_eq!(path.status(), Status::Partial);
                assert!(
                    (distance(goal, *path.points().last().unwrap()) - nearest).abs() < 0.02,
                    "seed {seed}"
                );
                grid.check(&path, &filter, &format!("seed {seed}, {search:?}"));
            }
            partial += 1;
        }
    }
    assert!(partial > 10);
}

fn yard() -> Level {
    let mut level = Level::new();
    level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [20.0, 0.0, 12.0])).unwrap();
    level.add_shape(Shape::cuboid([9.0, 0.0, 0.0], [11.0, 4.0, 8.0])).unwrap();
    level
}

#[test]
fn the_anchor_moves_the_ends_and_every_point() {
    let bird = Profile::flier(0.5);
    let routers = [bird.clone(), bird.with_anchor(Anchor::Feet)].map(|profile| router_of(&yard(), profile));
    let lower = |[x, y, z]: [f32; 3]| [x, y - 0.5, z];
    let (from, to) = ([2.0, 1.25, 2.0], [18.0, 1.25, 2.0]);
    for search in SEARCHES {
        let centers = routers[0].path(from, to, &using(search)).unwrap();
        let feet = routers[0].path(lower(from), lower(to), &using(search).with_anchor(Anchor::Feet)).unwrap();
        assert!(
            centers.points().len() > 2
                && centers.points().iter().map(|&at| lower(at)).eq(feet.points().to_vec())
        );
        assert_eq!(routers[1].path(lower(from), lower(to), &using(search)).unwrap(), feet);
        assert_eq!(routers[1].path(from, to, &using(search).with_anchor(Anchor::Center)).unwrap(), centers);
    }
}

#[test]
fn a_profile_holds_the_defaults_saves_them_and_yields_to_a_query() {
    let tuning =
        SearchTuning::new().with_heuristic_scale(2.0).with_unit_cost(true).with_size_compensation(true);
    let grid = Grid::new(0);
    let trips: Vec<_> = grid
        .random_voxels(0, 16, &Filter::new())
        .chunks(2)
        .map(|pair| [center(pair[0]), center(pair[1])])
        .collect();
    for search in CLASSICS {
        let (mut world, profile) =
            (World::new(grid.level.clone()), point_flier().with_search(search).with_tuning(tuning));
        let ids = [point_flier(), profile.clone()].map(|profile| world.add_profile(profile).unwrap());
        let world = World::from_bytes(&world.to_bytes()).unwrap();
        let [plain, tuned] = ids.map(|id| world.router(id).unwrap());
        let paths =
            |router: &wayfare::Router, options| router.paths(&trips, &options, &Workers::new(1)).unwrap();
        assert_eq!(tuned.profile(), &profile);
        assert_eq!(paths(tuned, PathOptions::new()), paths(plain, using(search).with_tuning(tuning)));
        assert_ne!(paths(tuned, PathOptions::new()), paths(plain, using(search)));
        assert_eq!(
            paths(tuned, PathOptions::new().with_tuning(SearchTuning::new())),
            paths(plain, using(search))
        );
        assert_eq!(paths(tuned, using(Search::Fast)), paths(plain, PathOptions::new()));
    }
}

#[test]
fn a_classic_search_is_for_those_who_fly() {
    let (guard, from, to) = (Profile::walker(0.5, 1.8), [2.0, 0.0, 2.0], [18.0, 0.0, 2.0]);
    let walker = router_of(&yard(), guard.clone());
    let gargoyle = router_of(&yard(), guard.clone().with_moves(Moves::WalkAndFly).with_fly_weight(5.0));
    for search in CLASSICS {
        let errors = [
            walker.path(from, to, &using(search)).unwrap_err(),
            guard.clone().with_search(search).check().unwrap_err(),
        ];
        assert!(
            errors
                .iter()
                .all(|error| error.kind() == ErrorKind::InvalidValue && error.settings()[0] == "search")
        );
        assert_eq!(
            gargoyle.path(from, to, &using(search)).unwrap(),
            walker.path(from, to, &using(Search::Fast)).unwrap()
        );
        let flight = gargoyle.path(from, [18.0, 3.0, 2.0], &using(search)).unwrap();
        assert!(flight.is_complete() && flight.legs().any(|leg| leg.mode == Mode::Fly));
    }
}
