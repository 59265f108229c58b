//! Zones in the air: what they cost, and what they keep out.

use wayfare::{Area, Filter, Flags, Mark, Status, Zone};

use crate::common::maps::voxels;
use crate::grid::{Grid, center, point_flier, router_of};
use crate::{SEARCHES, open_space, using};

const SMOKE: Area = Area::new(1).unwrap();
const UPDRAFT: Area = Area::new(2).unwrap();
const GUARDED: Flags = Flags::from_bits(1);
pub(crate) const MARKS: [Mark; 3] =
    [Mark::new(SMOKE), Mark::new(UPDRAFT), Mark::new(Area::GROUND).with_flags(GUARDED)];

pub(crate) fn wary() -> Filter {
    Filter::new().with_cost(SMOKE, 4.0).with_cost(UPDRAFT, 0.4).with_exclude_flags(GUARDED)
}

#[test]
fn paths_among_zones_are_allowed_truly_priced_and_cheap() {
    let (mut ratios, mut count) = ([0.0; 5], 0.0);
    for seed in 0..16 {
        let grid = Grid::new(seed).with_zones(seed, &MARKS);
        let filter = if seed % 4 == 0 { Filter::new().with_exclude_flags(GUARDED) } else { wary() };
        let (router, voxels) = (grid.router(), grid.random_voxels(seed, 12, &filter));
        let costs = grid.costs_from(voxels[0], &filter);
        for &goal in &voxels[1..] {
            let found = SEARCHES.map(|search| {
                let (case, options) =
                    (format!("seed {seed}, {search:?}"), using(search).with_filter(filter.clone()));
                let path = router.path(center(voxels[0]), center(goal), &options).unwrap();
                let expected = if costs(goal).is_finite() { Status::Complete } else { Status::Unreachable };
                assert_eq!(path.status(), expected, "{case}");
                grid.check(&path, &filter, &case);
                f64::from(path.cost()) / costs(goal)
            });
            assert!(found[1] <= found[0] && found[1] < 1.1, "seed {seed}, {goal:?}: {found:?}");
            ratios = std::array::from_fn(|place| ratios[place] + found[place]);
            count += f64::from(u8::from(costs(goal).is_finite()));
        }
    }
    let means = ratios.map(|sum| sum / count);
    assert!((0..5).all(|place| means[place] < [1.0, 1.0, 1.3, 1.0, 1.0][place]), "{means:?}");
}

#[test]
fn a_dear_zone_is_avoided_and_a_cheap_one_sought() {
    let mut level = open_space([64.0, 16.0, 32.0]);
    level.add_zone(Zone::cuboid([24.25, 0.0, 0.0], [39.75, 16.0, 11.75]), SMOKE).unwrap();
    level.add_zone(Zone::cuboid([0.0, 0.0, 20.25], [64.0, 16.0, 23.75]), UPDRAFT).unwrap();
    let router = router_of(&level, point_flier());
    for search in SEARCHES {
        let areas = |filter: Filter| {
            let path =
                router.path([4.5, 8.5, 6.5], [60.5, 8.5, 6.5], &using(search).with_filter(filter)).unwrap();
            path.stretches().map(|stretch| stretch.mark.area).collect::<Vec<_>>()
        };
        let plain = Area::GROUND;
        assert_eq!(areas(Filter::new()), [plain, SMOKE, plain], "{search:?}");
        assert_eq!(areas(Filter::new().with_cost(SMOKE, 5.0)), [plain], "{search:?}");
        assert_eq!(areas(Filter::new().with_cost(UPDRAFT, 0.1)), [plain, UPDRAFT, plain], "{search:?}");
    }
}

#[test]
fn an_excluded_zone_over_the_only_way_makes_the_goal_unreachable() {
    let mut level = open_space([40.0, 12.0, 12.0]);
    level.add_voxels(1.0, voxels([20, 0, 0], [21, 12, 12]).filter(|&voxel| voxel != [20, 9, 9])).unwrap();
    level.add_zone(Zone::cuboid([19.25, 8.25, 8.25], [21.75, 10.75, 10.75]), MARKS[2]).unwrap();
    let (router, from, to) = (router_of(&level, point_flier()), [3.5; 3], [36.5, 3.5, 3.5]);
    for search in SEARCHES {
        let through = router.path(from, to, &using(search)).unwrap();
        assert!(through.is_complete() && through.stretches().any(|stretch| stretch.mark == MARKS[2]));
        let options = using(search).with_filter(wary());
        assert_eq!(router.path(from, to, &options).unwrap().status(), Status::Unreachable);
        let partial = router.path(from, to, &options.with_partial(true)).unwrap();
        assert!(partial.status() == Status::Partial && partial.points().iter().all(|point| point[0] < 20.0));
    }
}
