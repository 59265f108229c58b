//! A warm searcher allocates nothing, and nor does a warm step.

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use common::{bake, guard, world_of};
use wayfare::{Moves, Order, Path, PathOptions, Profile, Search, SearchTuning, Searcher};
use wayfare_testing::Random;
use wayfare_testing::levels::town;

thread_local! {
    /// For each thread, so that the test runner's own work does not count.
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: Every call goes to the system's allocator unchanged, so that keeps the contract. The
// counter has a constant start and no destructor, so reaching it neither allocates nor panics.
// The provided `realloc` and `alloc_zeroed` call `alloc`, and are counted there.
#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get().wrapping_add(1));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_searcher_allocates_nothing() {
    let (level, mut random) = (town(1, 2), Random::new(1));
    let trips = [(); 60].map(|()| [(); 2].map(|()| random.point([-3.0, 0.0, -3.0], [56.0, 0.5, 56.0])));
    let hasty = SearchTuning::new().with_heuristic_scale(3.0).with_size_compensation(true);
    let classics = [Search::AStar, Search::Theta, Search::LazyTheta]
        .map(|search| Profile::flier(0.4).with_voxel_size(0.8).with_search(search).with_tuning(hasty));
    for profile in
        [guard(), Profile::flier(0.4), guard().with_moves(Moves::WalkAndFly)].into_iter().chain(classics)
    {
        let router = bake(&level, profile);
        let (mut searcher, mut path, mut bends) = (Searcher::new(), Path::new(), 0);
        let allocations = [(); 4].map(|()| {
            let before = ALLOCATIONS.get();
            for [from, to] in trips {
                searcher.find(&router, from, to, &PathOptions::new(), &mut path).unwrap();
                bends += path.points().len().saturating_sub(2);
            }
            ALLOCATIONS.get() - before
        });
        // One who walks and flies has two paths that trade places, and each must grow.
        assert!(allocations[0] > 0 && allocations[2..] == [0, 0], "{allocations:?}, {:?}", router.profile());
        assert!(bends > 100);
    }
}

#[test]
fn a_warm_step_allocates_nothing() {
    let (mut world, mut random) = (world_of(&town(1, 2)), Random::new(1));
    let guard = world.add_profile(guard()).unwrap();
    // From corner to corner, so that all keep planning, meeting and passing each other.
    let corners = [[1.0, 0.0, 1.0], [55.0, 0.0, 1.0], [55.0, 0.0, 55.0], [1.0, 0.0, 55.0]];
    let mut agents = Vec::new();
    for index in 0..120 {
        let agent = world.add_agent(guard, [random.between(0.0, 50.0), 0.0, 1.0]).unwrap();
        let ends = [corners[index % 4], corners[(index + 2) % 4]];
        world.order(agent, Order::waypoints(ends).with_repeat(true)).unwrap();
        agents.push(agent);
    }
    let mut metres = 0.0;
    let allocations = [150.0, 30.0].map(|seconds| {
        let before = ALLOCATIONS.get();
        for _ in 0..(seconds * 30.0) as usize {
            world.step(1.0 / 30.0).unwrap();
            metres += world.agent(agents[0]).unwrap().velocity()[0].abs() / 30.0;
        }
        ALLOCATIONS.get() - before
    });
    assert!(allocations[0] > 0 && allocations[1] == 0 && metres > 200.0, "{allocations:?} in {metres} m");
}

#[test]
fn nor_does_one_with_fliers_and_a_flock() {
    let mut world = world_of(&town(1, 2));
    let crow = world.add_profile(Profile::flier(0.4)).unwrap();
    let (corners, flock) = ([[1.0, 2.0, 1.0], [55.0, 3.0, 55.0]], world.add_flock(crow).unwrap());
    for index in 0..20 {
        let agent = world.add_agent(crow, [1.0 + index as f32, 2.0, 1.0]).unwrap();
        world
            .order(agent, Order::waypoints([corners[index % 2], corners[1 - index % 2]]).with_repeat(true))
            .unwrap();
        world.lead_flock(flock, agent).unwrap();
    }
    world.flock_mut(flock).unwrap().set_settings(&wayfare::FlockSettings::herd()).unwrap();
    world.flock_mut(flock).unwrap().add_members(50).unwrap();
    let allocations = [300, 30].map(|seconds| {
        let before = ALLOCATIONS.get();
        (0..seconds * 30).for_each(|_| world.step(1.0 / 30.0).unwrap());
        ALLOCATIONS.get() - before
    });
    assert!(allocations[0] > 0 && allocations[1] == 0, "{allocations:?}");
}
