//! A scene's changes to its level, and its `[sim]`.

use wayfare::{BakeOptions, Schedule, UpAxis, World};
use wayfare_formats::{Result, Scene, SimSettings, Simulation, read_scene};

use crate::{Folder, assert_refused, mesh_of, size_of};

/// A floor from 0 to 20 along both horizontal axes, with Y up and with Z up.
const FLOORS: [&str; 2] = [
    "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n",
    "v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\nf 1 2 3 4\n",
];

/// A closed box from -2 to 2.
const CUBE: &str = "v -2 -2 -2\nv 2 -2 -2\nv -2 2 -2\nv 2 2 -2\nv -2 -2 2\nv 2 -2 2\nv -2 2 2\nv 2 2 2\n\
                    f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n";

const CRATE: &str = "block = { name = 'crate', min = [4, -1, 4], max = [6, 2, 6] }";

/// Change number n starts on line 3n, and happens at n seconds.
fn one_a_second(actions: &[&str]) -> String {
    (1..).zip(actions).map(|(time, action)| format!("[[change]]\ntime = {time}\n{action}\n")).collect()
}

fn scene(folder: &Folder, up: &str, rest: &str) -> Result<Scene> {
    folder.file("floor.obj", FLOORS[usize::from(up == "z")]);
    folder.file("cube.obj", CUBE);
    read_scene(folder.file("scene.toml", format!("level.file = 'floor.obj'\nlevel.up = '{up}'\n{rest}")))
}

fn start(up: &str, rest: &str) -> Simulation {
    let folder = Folder::new();
    let scene = scene(&folder, up, rest).unwrap();
    Simulation::new(&scene, scene.to_world(&BakeOptions::new()).unwrap().0).unwrap()
}

fn after(up: &str, actions: &[&str]) -> World {
    let mut run = start(up, &one_a_second(actions));
    run.apply_changes(f64::INFINITY).unwrap();
    run.into_world()
}

/// The points are in the level's two horizontal axes, at height 0.
#[track_caller]
fn assert_ground(world: &World, open: &[[f32; 2]], blocked: &[[f32; 2]]) {
    let is_open = |&[x, other]: &[f32; 2]| {
        let point = [x, 0.0, if world.level().up_axis() == UpAxis::Z { -other } else { other }];
        let nearest = world.nearest_point(world.profiles().next().unwrap(), point).unwrap();
        nearest.is_some_and(|nearest| (0..3).all(|axis| (nearest[axis] - point[axis]).abs() < 0.15))
    };
    open.iter().for_each(|point| assert!(is_open(point), "{point:?} should be open"));
    blocked.iter().for_each(|point| assert!(!is_open(point), "{point:?} should be blocked"));
}

#[test]
fn every_shape_blocks_where_the_levels_own_axes_say() {
    for (up, shape) in [
        ("y", "min = [3, -1, 13], max = [7, 2, 17]"),
        ("z", "min = [3, 13, -1], max = [7, 17, 2]"),
        ("y", "box = { min = [3, -1, 13], max = [7, 2, 17] }"),
        ("y", "cylinder = { base = [5, -1, 15], radius = 2, height = 3 }"),
        ("z", "cylinder = { base = [5, 15, -1], radius = 2, height = 3 }"),
        ("y", "prism = { outline = [[3, 13], [7, 13], [5, 18]], bottom = -1, top = 2 }"),
        ("z", "prism = { outline = [[3, 13], [7, 13], [5, 18]], bottom = -1, top = 2 }"),
        ("y", "file = 'cube.obj', position = [5, 0, 15]"),
        ("z", "file = 'cube.obj', position = [5, 15, 0], scale = 0.5"),
        ("y", "min = [-1, -1, -1], max = [1, 1, 1], track = { from = [5, 0, 9], to = [5, 0, 19] }"),
        ("z", "min = [-1, -1, -1], max = [1, 1, 1], track = { from = [5, 9, 0], to = [5, 19, 0] }"),
    ] {
        let world = after(up, &[&format!("block = {{ name = 'it', {shape} }}")]);
        assert_ground(&world, &[[5.0, 5.0], [9.0, 15.0]], &[[5.0, 15.0]]);
    }
}

#[test]
fn turns_are_counter_clockwise_from_above_about_the_middle() {
    let (rising, falling) = ([[14.0, 14.0], [6.0, 6.0]], [[14.0, 6.0], [6.0, 14.0]]);
    let beam = "block = { name = 'beam', min = [2, -1, 9.5], max = [18, 2, 10.5]";
    assert_ground(&after("y", &[&format!("{beam}, degrees = 45 }}")]), &rising, &falling);
    assert_ground(
        &after("y", &[&format!("{beam} }}"), "move_prop = { name = 'beam', degrees = 45 }"]),
        &rising,
        &falling,
    );
    let beam = "block = { name = 'beam', min = [2, 9.5, -1], max = [18, 10.5, 2], degrees = 45 }";
    assert_ground(&after("z", &[beam]), &falling, &rising);
    let cube = "block = { name = 'cube', file = 'cube.obj', position = [10, 0, 10], degrees = 45 }";
    assert_ground(&after("y", &[cube]), &[[12.0, 12.0]], &[[12.8, 10.0]]);
}

#[test]
fn moves_add_up() {
    let world = after(
        "z",
        &[
            "block = { name = 'beam', min = [1, 4.5, -1], max = [9, 5.5, 2] }",
            "move_prop = { name = 'beam', by = [10, 0, 0], degrees = 45 }",
            "move_prop = { name = 'beam', by = [0, 10, 0], degrees = 45 }",
        ],
    );
    assert_ground(&world, &[[5.0, 5.0], [15.0, 5.0], [12.0, 15.0]], &[[15.0, 12.0], [15.0, 18.0]]);
}

#[test]
fn what_is_built_is_walked_on_until_it_is_removed() {
    for shape in
        ["min = [19, -1, 8], max = [24, 0, 12], degrees = 5", "file = 'cube.obj', position = [21.5, -2, 10]"]
    {
        let build = format!("add_shape = {{ name = 'pier', {shape} }}");
        let world = after("y", &[&build]);
        let path = world.path(world.profiles().next().unwrap(), [2.0, 0.0, 10.0], [23.0, 0.0, 10.0]).unwrap();
        assert!(path.is_complete() && path.length() > 20.9, "{shape}");
        assert_ground(&after("y", &[&build, "remove_prop = 'pier'"]), &[], &[[23.0, 10.0]]);
    }
}

#[test]
fn a_mark_brings_its_names_to_the_level_and_to_profiles() {
    let changes = one_a_second(&[
        "add_zone = { name = 'spill', area = 'oil', flags = 'slick', min = [8, -1, 8], max = [12, 1, 12], degrees = 30 }",
        "remove_prop = 'spill'",
    ]);
    let rest = "[[area]]\nname = 'mud'\nbox = { min = [1, -1, 1], max = [3, 1, 3] }\n\
                [profile.cat]\nexclude_flags = 'slick'\ncosts = { oil = 2 }\nacceleration = 3";
    let mut run = start("y", &format!("{changes}{rest}"));
    let world = run.world();
    assert_eq!(
        world.level().names().areas().map(|(name, _)| name).collect::<Vec<_>>(),
        ["ground", "mud", "oil"]
    );
    let cat = world.profile_named("cat").unwrap();
    assert_eq!(world.router(cat).unwrap().profile().acceleration, 3.0);
    for (time, size) in [(0.0, 0.0), (1.0, 16.0), (2.0, 0.0)] {
        run.apply_changes(time).unwrap();
        let world = run.world();
        assert!((size_of(world, "oil") - size).abs() < 0.2);
        let length = world.path(cat, [2.0, 0.0, 10.0], [18.0, 0.0, 10.0]).unwrap().length();
        assert_eq!(length > 16.1, size > 0.0);
    }
}

#[test]
fn changes_apply_by_time_and_then_by_their_order_whatever_the_rounding() {
    let changes = [(2.0, CRATE), (0.1 * 3.0, CRATE), (0.3, "unblock = 'crate'")];
    let text = changes.map(|(time, action)| format!("[[change]]\ntime = {time}\n{action}\n")).concat();
    let mut run = start("y", &text);
    let (bare, rewound) = (mesh_of(run.world()).stats().polygons, run.clone());
    assert!(!run.apply_next_change(0.299).unwrap() && run.apply_next_change(0.3).unwrap());
    assert_ground(run.world(), &[], &[[5.0, 5.0]]);
    run.apply_changes(0.3).unwrap();
    assert_eq!(
        (mesh_of(run.world()).stats().polygons, run.change_times().collect::<Vec<_>>()),
        (bare, vec![2.0])
    );
    run.apply_changes(2.0).unwrap();
    assert_eq!(run.props().collect::<Vec<_>>(), [("crate", run.world().props().next().unwrap())]);
    assert_eq!((run.change_times().len(), rewound.change_times().len()), (0, 3));
}

#[test]
fn errors_name_the_line_and_the_fix() {
    let refused = |rest: &str, naming| assert_refused(scene(&Folder::new(), "y", rest), naming);
    let mark = "add_zone = { name = 'crate', area = 'mud', min = [0, 0, 0], max = [1, 1, 1] }";
    for (actions, naming) in [
        (&[""][..], &["line 3", "exactly one of add_obstacle, add_zone"][..]),
        (&["remove_prop = 'a'\nunblock = 'a'"], &["line 6", "repeat [[change]]"]),
        (&["blok = 1"], &["line 5", "mean \"block\""]),
        (&["block = 'crate'"], &["line 5", "a table"]),
        (&["remove_prop = ''"], &["line 5", "empty"]),
        (&["unblock = 'crate'"], &["line 3", "no \"crate\" at 1 s", "add it first"]),
        (&[CRATE, "remove_prop = 'crat'"], &["line 6", "mean \"crate\""]),
        (&[CRATE, CRATE], &["line 6", "line 3 is still there", "another name"]),
        (&["move_prop = { name = 'crate', degrees = 1 }", CRATE], &["line 3", "line 6 adds it at 2 s"]),
        (&[CRATE, "unblock = 'crate'", "remove_prop = 'crate'"], &["line 9", "line 6 has removed it"]),
        (&[mark, "unblock = 'crate'"], &["line 6", "use remove"]),
        (&[CRATE, "move_prop = { name = 'crate' }"], &["line 8", "\"by\""]),
        (&["block = { min = [0, 0, 0], max = [1, 1, 1] }"], &["line 5", "\"name\""]),
        (&["block = { name = 'a' }"], &["line 5", "exactly one shape"]),
        (&["block = { name = 'a', min = [0, 0, 0], file = 'a.obj' }"], &["line 5", "exactly one shape"]),
        (&["block = { name = 'a', min = [0, 0, 0] }"], &["line 5", "\"max\""]),
        (&["block = { name = 'a', min = [2, 0, 0], max = [1, 1, 1] }"], &["line 5", "\"a\"", "least corner"]),
        (&["block = { name = 'a', min = [0, 0, 0], max = [1e9, 1, 1] }"], &["line 5", "limit"]),
        (&["block = { name = 'a', min = [0, 0, 0], max = [1, 1, 1], scale = 2 }"], &["only to a file"]),
        (&["block = { name = 'a', prism = { outline = [], bottom = 0, top = 1 } }"], &["three corners"]),
        (&["block = { name = 'a', file = 'a.obj', track = { from = [0, 0, 0] } }"], &["\"to\""]),
        (&["add_zone = { name = 'a', min = [0, 0, 0], max = [1, 1, 1] }"], &["line 5", "\"area\""]),
        (&["add_shape = { name = 'a', prism = {} }"], &["line 5", "not a key of add_shape"]),
    ] {
        refused(&one_a_second(actions), naming);
    }
    for (rest, naming) in [
        ("[[change]]\nremove_prop = 'a'", &["line 3", "\"time\""][..]),
        ("[[change]]\ntime = -1", &["line 4", "0 or more"]),
        ("[[change]]\ntime = nan", &["line 4", "finite"]),
        ("[[change]]\ntime = inf", &["line 4", "finite"]),
        ("[sim]\nseconds = -1", &["line 4", "0 or above"]),
        ("[sim]\nrate = 60\nseconds = 1e30", &["line 5", "10000000 ticks"]),
        ("[sim]\nrate = 0", &["line 4", "1 to 1000"]),
        ("[sim]\nseed = -1", &["line 4", "whole number"]),
        ("[sim]\ndelay = 4294967297", &["line 4", "at most 1000"]),
        ("[sim]\nseed = 1\nbudget = 0", &["line 5", "budget is 0"]),
        ("[sim]\nsecond = 1", &["line 4", "mean \"seconds\""]),
        ("[profile.a]\nacceleration = 0", &["line 4", "acceleration is 0"]),
    ] {
        refused(rest, naming);
    }
    let thin =
        one_a_second(&["block = { name = 'a', cylinder = { base = [0, 0, 0], radius = 0, height = 1 } }"]);
    assert!(
        scene(&Folder::new(), "y", &thin).unwrap_err().settings().is_empty(),
        "no character has this radius"
    );
}

#[test]
fn what_only_files_and_sums_show_is_refused_before_any_change_applies() {
    let folder = Folder::new();
    folder.file("cubes.3dmap", "voxel 2 2 2\n0 0 0\n");
    let build = "add_shape = { name = 'a', file = 'cube.obj' }";
    for (level, actions, naming) in [
        ("", &["block = { name = 'a', file = 'lost.obj' }"][..], &["lost.obj: \"a\": cannot read"][..]),
        ("", &["block = { name = 'a', file = 'cubes.3dmap' }"], &["scene.toml, line 3", "voxels"]),
        (
            "",
            &[CRATE, "move_prop = { name = 'crate', by = [2e7, 0, 0] }"],
            &["scene.toml, line 6", "\"crate\""],
        ),
        ("level.as_navmesh = true\n", &[build], &["scene.toml, line 4", "ready-made"]),
    ] {
        let scene = scene(&folder, "y", &format!("{level}{}", one_a_second(actions))).unwrap();
        assert_refused(scene.check_changes(), naming);
    }
}

#[test]
fn a_run_ends_at_the_first_tick_that_reaches_its_seconds() {
    let sim = |keys: &str| scene(&Folder::new(), "y", &format!("[sim]\n{keys}")).unwrap().sim;
    assert_eq!(sim(""), SimSettings::default());
    for (seconds, ticks) in [(0.0, 0), (0.01, 1), (0.1 * 3.0, 9), (0.31, 10), (300_000.1, 9_000_003)] {
        assert_eq!(sim(&format!("seconds = {seconds}")).ticks(), ticks);
    }
    let all =
        sim("seconds = 2\nrate = 62.5\nseed = 9007199254740993\nlockstep = false\ndelay = 5\nbudget = 0.01");
    assert_eq!((all.ticks(), all.seed), (125, (1 << 53) + 1));
    assert_eq!(all.schedule, Schedule::new().with_lockstep(false).with_delay(5).with_budget(0.01));
}
