//! What both bakes promise: equal bytes, progress, cancelling, warnings, errors and shared data.

mod common;

use common::{guard, try_bake, world_of};
use wayfare::{
    BakeOptions, Bounds, ErrorKind, Level, Moves, Profile, Progress, Shape, Transform, UpAxis, WarningKind,
    Workers,
};
use wayfare_testing::levels::{debris, terrain, town};
use wayfare_testing::pieces::{floor, house, level_of, placed, spiral, wall};

fn walker_and_flier() -> [Profile; 2] {
    [guard(), Profile::flier(0.4)]
}

fn transformed(level: &Level, transform: Transform) -> Level {
    let mut result = Level::new();
    result.add_level(level, transform).unwrap();
    result
}

fn bytes(level: &Level, threads: usize) -> Vec<u8> {
    let mut world = world_of(level);
    world.set_workers(Workers::new(threads));
    for profile in walker_and_flier() {
        world.add_profile(profile).unwrap();
    }
    world.drop_geometry();
    world.to_bytes()
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    for level in [town(1, 2), terrain(1, 100)] {
        let alone = bytes(&level, 1);
        assert!([2, 3, 16].into_iter().all(|threads| bytes(&level, threads) == alone));
    }
}

#[test]
fn any_order_of_triangles_gives_the_same_bytes() {
    for level in [town(2, 2), terrain(2, 50)] {
        let forward: Vec<_> = level.triangles().collect();
        let backward = forward.iter().rev().copied().collect();
        // As one shape each, since closed solids are found within a shape.
        let [forward, backward] = [forward, backward].map(|triangles| {
            let indices =
                (0..triangles.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
            bytes(&level_of([Shape::triangles(triangles.concat(), indices)]), 1)
        });
        assert!(forward == backward);
    }
}

#[test]
fn progress_counts_up_to_its_total_over_several_bakes() {
    let (mut world, options) = (world_of(&town(1, 1)), BakeOptions::new());
    for profile in walker_and_flier() {
        let before = options.progress.total();
        world.add_profile_with(profile, &options).unwrap();
        assert!(options.progress.total() > before + 1);
        assert_eq!(options.progress.done(), options.progress.total());
    }
}

#[test]
fn a_cancelled_bake_does_no_work_and_leaves_the_world_as_it_was() {
    let (mut world, progress) = (world_of(&town(1, 1)), Progress::new());
    let (before, options) = (world.to_bytes(), BakeOptions::new().with_progress(progress.clone()));
    progress.cancel();
    for profile in walker_and_flier() {
        assert_eq!(world.add_profile_with(profile, &options).unwrap_err().kind(), ErrorKind::Cancelled);
    }
    assert!(progress.done() == 0 && world.to_bytes() == before);
}

#[test]
fn another_thread_stops_a_bake_under_way() {
    // Tens of thousands of tiles: far more than can be baked before another thread gets its turn.
    let (mut world, options) = (world_of(&level_of([floor([0.0; 2], [2500.0; 2], 0.0)])), BakeOptions::new());
    let result = std::thread::scope(|scope| {
        let bake = scope.spawn(|| world.add_profile_with(guard(), &options));
        while options.progress.done() == 0 && !bake.is_finished() {
            std::thread::yield_now();
        }
        options.progress.cancel();
        bake.join().unwrap()
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(options.progress.done() < options.progress.total());
}

fn warnings(level: &Level, profile: Profile) -> Vec<WarningKind> {
    let (_, report) = world_of(level).add_profile_with(profile, &BakeOptions::new()).unwrap();
    report.warnings.iter().map(wayfare::Warning::kind).collect()
}

#[test]
fn ordinary_levels_get_no_warning() {
    let slab = || Shape::cuboid([-4.0, -1.0, -4.0], [20.0, 0.0, 20.0]);
    let corridor = [
        floor([0.0; 2], [80.0, 3.0], 0.0),
        wall([0.0; 2], [80.0, 0.0], 0.0, 3.0),
        wall([80.0, 3.0], [0.0, 3.0], 0.0, 3.0),
    ];
    for (name, level) in [
        ("town", town(3, 2)),
        ("terrain", terrain(3, 60)),
        ("debris", debris(3, 32)),
        ("slab", level_of([slab()])),
        ("tower", level_of(house(12).into_iter().chain([slab()]))),
        ("spiral", level_of(spiral(1.5, 4.0, 3.0, 8))),
        ("corridor", level_of(corridor)),
        ("long road", level_of([floor([0.0; 2], [3000.0, 4.0], 0.0)])),
    ] {
        for profile in walker_and_flier() {
            assert_eq!(warnings(&level, profile), [], "{name}");
        }
    }
}

#[test]
fn a_level_on_its_side_gets_a_warning() {
    let saved_with_z_up = Transform::IDENTITY.rotated([1.0, 0.0, 0.0], 90.0);
    for level in [town(1, 2), terrain(1, 100)] {
        let level = transformed(&level, saved_with_z_up);
        assert_eq!(warnings(&level, guard()), [WarningKind::UpAxis]);
        assert_eq!(warnings(&transformed(&level, UpAxis::Z.transform()), guard()), []);
    }
}

#[test]
fn a_level_in_the_wrong_unit_gets_a_warning() {
    let in_centimetres = level_of(placed(house(1), Transform::IDENTITY.scaled([100.0; 3])));
    assert_eq!(warnings(&in_centimetres, guard().with_cell_size(4.0)), [WarningKind::Scale]);
    let tiny = transformed(&town(1, 1), Transform::IDENTITY.scaled([0.01; 3]));
    assert_eq!(warnings(&tiny, Profile::flier(0.2)), [WarningKind::Scale]);
}

#[test]
fn faces_wound_backwards_get_a_warning_or_explain_the_error() {
    let backwards =
        |level: Level| level_of(level.triangles().map(|corners| Shape::triangles(corners, [[0, 2, 1]])));
    let mut level = backwards(level_of([floor([0.0; 2], [30.0; 2], 0.0)]));
    let error = try_bake(&level, guard()).unwrap_err();
    assert!(error.kind() == ErrorKind::NowhereToGo && error.to_string().contains("winding"), "{error}");
    level.add_shape(Shape::cuboid([5.0, 0.0, 5.0], [9.0, 1.0, 9.0])).unwrap();
    assert_eq!(warnings(&level, guard()), [WarningKind::Winding]);
}

#[test]
fn a_stray_triangle_gets_a_warning_that_bounds_mend() {
    let mut level = town(1, 1);
    level.add_shape(floor([5e4; 2], [5e4 + 1.0; 2], 0.0)).unwrap();
    for profile in walker_and_flier() {
        assert_eq!(warnings(&level, profile), [WarningKind::StrayGeometry]);
    }
    level.set_bounds(Bounds::new([-1.0; 3], [30.0; 3])).unwrap();
    assert_eq!(warnings(&level, guard()), []);
}

#[test]
fn a_bake_too_large_is_refused_before_any_tile_is_baked() {
    let plain = |side: f32| level_of([floor([-side; 2], [side; 2], 0.0)]);
    for (level, limit) in
        [(plain(1e5), None), (plain(1e12), None), (plain(1e37), None), (plain(500.0), Some(100_000))]
    {
        for profile in walker_and_flier() {
            let mut options = BakeOptions::new();
            options.memory_limit = limit.unwrap_or(options.memory_limit);
            let error = world_of(&level).add_profile_with(profile, &options).unwrap_err();
            assert!(error.kind() == ErrorKind::TooLarge && error.settings().contains(&"bounds"), "{error:?}");
            assert_eq!(options.progress.done(), 0);
        }
    }
}

#[test]
fn an_empty_level_has_nowhere_to_go() {
    for profile in walker_and_flier() {
        assert_eq!(try_bake(&Level::new(), profile).unwrap_err().kind(), ErrorKind::NowhereToGo);
    }
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let level = level_of([floor([0.0; 2], [9.0; 2], 0.0)]);
    for (profile, setting) in [
        (Profile::walker(-0.3, 1.8), "radius"),
        (Profile::walker(0.0, 1.8), "radius"),
        (Profile::flier(f32::NAN), "radius"),
        (Profile::walker(0.3, 0.0), "height"),
        (guard().with_step_height(2.0), "step_height"),
        (guard().with_max_slope(90.0), "max_slope"),
        (guard().with_cell_size(0.001), "cell_size"),
        (guard().with_cell_height(0.0), "cell_height"),
        (Profile::flier(9.0).with_voxel_size(0.01), "voxel_size"),
        (guard().with_speed(f32::INFINITY), "speed"),
        (guard().with_fly_weight(0.0), "fly_weight"),
    ] {
        let error = try_bake(&level, profile).unwrap_err();
        assert_eq!((error.kind(), error.settings()), (ErrorKind::InvalidValue, &[setting][..]));
    }
}

#[test]
fn equal_bodies_are_baked_and_saved_once() {
    let (mut world, options) = (world_of(&town(1, 1)), BakeOptions::new());
    let mut work_and_bytes = |profile| {
        let before = (options.progress.total(), world.to_bytes().len());
        world.add_profile_with(profile, &options).unwrap();
        (options.progress.total() - before.0, world.to_bytes().len() - before.1)
    };
    for body in
        [guard(), Profile::flier(0.4), guard().with_moves(Moves::WalkAndFly), guard().with_max_slope(30.0)]
    {
        let (first, second) = (work_and_bytes(body.clone()), work_and_bytes(body.with_speed(9.0)));
        assert!(first.0 > 0 && first.1 > 1000 && second.0 == 0 && second.1 < 200, "{first:?}, {second:?}");
    }
}

#[test]
fn a_name_is_taken_once_and_an_id_holds_only_in_its_world() {
    let level = level_of([floor([0.0; 2], [9.0; 2], 0.0)]);
    let (mut world, mut other) = (world_of(&level), world_of(&level));
    let id = world.add_profile(guard().with_name("guard")).unwrap();
    assert_eq!(world.add_profile(guard().with_name("guard")).unwrap_err().kind(), ErrorKind::InvalidValue);
    other.add_profile(Profile::flier(0.4)).unwrap();
    assert_eq!(other.router(id).unwrap_err().kind(), ErrorKind::StaleId);
}
