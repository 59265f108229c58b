//! What each setting of the classic searches does.

use wayfare::{ErrorKind, Filter, Search, SearchTuning};

use crate::areas::{MARKS, wary};
use crate::common::maps::voxels;
use crate::grid::{Grid, center, point_flier, router_of};
use crate::{CLASSICS, open_space, stepwise, using};

const PLAIN: SearchTuning = SearchTuning::new();

#[test]
fn a_greater_scale_expands_fewer_nodes_for_longer_paths() {
    let (grid, filter) = (Grid::new(0), Filter::new());
    let (router, voxels) = (grid.router(), grid.random_voxels(0, 40, &filter));
    for search in CLASSICS {
        let [even, plain, hasty] = [0.0, 1.0, 3.0].map(|scale| {
            let options = using(search).with_tuning(PLAIN.with_heuristic_scale(scale));
            let found =
                voxels.chunks(2).map(|pair| stepwise(&router, center(pair[0]), center(pair[1]), &options));
            found.fold((0.0, 0), |(length, nodes), (path, pauses)| (length + path.length(), nodes + pauses))
        });
        assert!(even.1 > 2 * plain.1 && plain.1 > hasty.1, "{search:?}: {even:?}, {plain:?}, {hasty:?}");
        assert!(
            hasty.0 > plain.0 && (even.0 / plain.0 - 1.0).abs() < 0.02,
            "{search:?}: {even:?}, {plain:?}, {hasty:?}"
        );
    }
}

#[test]
fn unit_cost_and_size_compensation_prefer_open_space_to_a_narrow_tunnel() {
    // A block with a tunnel of one voxel, and large open nodes beside it. The tunnel is the shorter way.
    let mut level = open_space([96.0, 16.0, 32.0]);
    level.add_voxels(1.0, voxels([16, 0, 0], [80, 16, 16]).filter(|&[_, y, z]| [y, z] != [8, 8])).unwrap();
    let router = router_of(&level, point_flier());
    for search in CLASSICS {
        let find = |tuning: SearchTuning| {
            // Without the pull of the goal, costs alone decide.
            let options = using(search).with_tuning(tuning.with_heuristic_scale(0.0));
            router.path([8.0, 8.0, 3.0], [88.0, 8.0, 3.0], &options).unwrap()
        };
        let plain = find(PLAIN);
        assert!(plain.is_complete() && plain.points().iter().all(|point| point[2] < 16.0), "{search:?}");
        for tuning in [PLAIN.with_unit_cost(true), PLAIN.with_size_compensation(true)] {
            let path = find(tuning);
            assert!(path.points().iter().any(|point| point[2] > 16.0), "{search:?}, {tuning:?}");
            assert!(path.cost() == path.length() && path.cost() > plain.cost());
        }
    }
}

#[test]
fn tuned_paths_are_clear_and_report_their_true_cost() {
    let (unit, filter) = (PLAIN.with_unit_cost(true), wary());
    let tunings = [
        unit,
        unit.with_size_compensation(true),
        PLAIN.with_size_compensation(true),
        PLAIN.with_heuristic_scale(f32::MAX),
    ];
    for seed in 0..6 {
        let grid = Grid::new(seed).with_zones(seed, &MARKS);
        let router = grid.router();
        for pair in grid.random_voxels(seed, 10, &filter).chunks(2) {
            let find = |search, tuning| {
                let options = using(search).with_filter(filter.clone()).with_tuning(tuning);
                router.path(center(pair[0]), center(pair[1]), &options).unwrap()
            };
            let fast = find(Search::Fast, PLAIN);
            for tuning in tunings {
                assert_eq!(find(Search::Fast, tuning), fast);
                for search in CLASSICS {
                    let path = find(search, tuning);
                    assert_eq!(path.status(), fast.status());
                    grid.check(&path, &filter, &format!("seed {seed}, {search:?}, {tuning:?}"));
                }
            }
        }
    }
}

#[test]
fn a_scale_that_is_negative_or_not_finite_is_refused() {
    let router = router_of(&open_space([8.0; 3]), point_flier());
    for tuning in [-1.0, f32::NAN, f32::INFINITY].map(|scale| PLAIN.with_heuristic_scale(scale)) {
        let of_query =
            router.path([2.0; 3], [6.0; 3], &using(Search::AStar).with_tuning(tuning)).unwrap_err();
        assert_eq!(
            (of_query.kind(), of_query.settings()),
            (ErrorKind::InvalidValue, &["heuristic_scale"][..])
        );
        assert_eq!(point_flier().with_tuning(tuning).check(), Err(of_query));
    }
}
