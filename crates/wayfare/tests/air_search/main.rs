//! Every search in the air, against brute force on a dense grid.

mod areas;
#[path = "../common/mod.rs"]
mod common;
mod grid;
mod options;
mod tuning;

use grid::{Grid, center, point_flier, router_of};
use wayfare::{Bounds, Filter, Level, Path, PathOptions, Router, Search, Searcher, Status};
use wayfare_testing::{Random, maze};

const SEARCHES: [Search; 5] =
    [Search::Fast, Search::Shortest, Search::AStar, Search::Theta, Search::LazyTheta];
const CLASSICS: [Search; 3] = [Search::AStar, Search::Theta, Search::LazyTheta];

fn using(search: Search) -> PathOptions {
    PathOptions::new().with_search(search)
}

/// Searches one node at a time, and counts the pauses.
fn stepwise(router: &Router, from: [f32; 3], to: [f32; 3], options: &PathOptions) -> (Path, usize) {
    let (mut searcher, mut path, mut pauses) = (Searcher::new(), Path::new(), 0);
    searcher.start(router, from, [to], options).unwrap();
    while !searcher.resume(1, &mut path).unwrap() {
        pauses += 1;
    }
    (path, pauses)
}

fn open_space(max: [f32; 3]) -> Level {
    let mut level = Level::new();
    level.add_voxels(1.0, [[0; 3]]).unwrap();
    level.set_bounds(Bounds::new([0.0; 3], max)).unwrap();
    level
}

#[test]
fn paths_are_clear_and_short_and_exist_where_a_flood_gets() {
    let (filter, mut totals, mut by_grid, mut unreachable) = (Filter::new(), [0.0; 5], 0.0, 0);
    for seed in 0..16 {
        let grid = Grid::new(seed);
        let (router, voxels) = (grid.router(), grid.random_voxels(seed, 16, &filter));
        let costs = grid.costs_from(voxels[0], &filter);
        for &goal in &voxels[1..] {
            let (ends, best) = ([center(voxels[0]), center(goal)], costs(goal));
            let lengths = SEARCHES.map(|search| {
                let case = format!("seed {seed}, {search:?}, {ends:?}");
                let path = router.path(ends[0], ends[1], &using(search)).unwrap();
                let expected = if best.is_finite() { Status::Complete } else { Status::Unreachable };
                assert_eq!(path.status(), expected, "{case}");
                assert!(
                    path.points().first().zip(path.points().last()).is_none_or(|(&a, &b)| [a, b] == ends)
                );
                grid.check(&path, &filter, &case);
                f64::from(path.length())
            });
            let [fast, shortest, ..] = lengths;
            assert!(shortest <= fast + 1e-4 && shortest <= 1.03 * best, "seed {seed}: {lengths:?}, {best}");
            totals = std::array::from_fn(|place| totals[place] + lengths[place]);
            if best.is_finite() { by_grid += best } else { unreachable += 1 }
        }
    }
    let [fast, shortest, astar, theta, lazy] = totals;
    assert!(unreachable > 20 && shortest < fast && fast < by_grid, "{totals:?}, {by_grid}, {unreachable}");
    assert!(theta < 0.95 * astar && lazy < 0.95 * astar && theta < 1.1 * shortest, "{totals:?}");
}

#[test]
fn ends_anywhere_in_a_voxel_get_clear_paths() {
    let filter = Filter::new();
    for seed in 0..8 {
        let (grid, mut random) = (Grid::new(2 * seed), Random::new(seed));
        let router = grid.router();
        for pair in grid.random_voxels(seed, 24, &filter).chunks(2) {
            let [from, to] = [pair[0], pair[1]]
                .map(|voxel| voxel.map(|at| at as f32 + random.pick(&[0.0, 0.01, 0.3, 0.99])));
            for search in SEARCHES {
                let path = router.path(from, to, &using(search)).unwrap();
                assert_eq!(path.status(), router.path(from, to, &PathOptions::new()).unwrap().status());
                grid.check(&path, &filter, &format!("seed {seed}, {search:?}"));
            }
        }
    }
}

#[test]
fn a_line_of_sight_does_not_cut_a_star_short() {
    // Large open nodes, some of which the bounds cut to thin boxes.
    let router = router_of(&open_space([4100.0, 70.0, 2050.0]), point_flier());
    let (from, to) = ([3.5, 2.5, 1.5], [4099.0, 69.0, 2049.0]);
    let [astar, theta, lazy] = CLASSICS.map(|search| router.path(from, to, &using(search)).unwrap());
    assert!(theta.points() == [from, to] && lazy == theta);
    assert!(astar.is_complete() && astar.points().len() > 4 && astar.length() > theta.length());
    for search in CLASSICS {
        assert_eq!(router.path(to, to, &using(search)).unwrap().points(), [to, to]);
    }
}

#[test]
fn every_search_gets_through_a_maze() {
    let (router, [from, to]) = (router_of(&maze::build(1, 3), point_flier()), maze::corners(3));
    let paths = SEARCHES.map(|search| router.path(from, to, &using(search)).unwrap());
    assert!(paths.iter().all(|path| path.is_complete() && path.points().len() > 2));
    assert!(paths.iter().all(|path| path.length() >= 0.99 * paths[1].length()));
}
