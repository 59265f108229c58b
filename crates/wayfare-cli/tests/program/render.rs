//! Pictures and animations.

use std::collections::BTreeSet;

use wayfare::Layer;

use crate::{Folder, assert_fails, text};

const WALK: &str =
    "level.file = 'yard.obj'\nsim.seconds = 2\nagent = { at = [2, 0, 2], goal = [18, 0, 2] }\n";

#[track_caller]
fn picture(folder: &Folder, arguments: &str) -> Vec<u8> {
    folder.json(&format!("render {arguments} --size 160x100 -o a.png"));
    folder.read("a.png")
}

/// Each frame's delay and its number of pixels.
fn frames(bytes: &[u8]) -> Vec<(u16, usize)> {
    let mut decoder = gif::Decoder::new(bytes).unwrap();
    std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| (frame.delay, frame.buffer.len())))
        .collect()
}

#[test]
fn layers_are_shown_hidden_or_chosen() {
    let folder = Folder::new();
    let draw = |options: &str| picture(&folder, &format!("yard.obj {options}"));
    assert!(draw("") == draw("--only level,polygons --show edges"));
    assert!(draw("--hide polygons --hide edges") == draw("--only level,edges --hide edges"));
    assert!(draw("") != draw("--hide edges") && draw("") != draw("--show bounds"));
    assert!(
        text(&folder.run("render yard.obj --show air_nodes --size 9x9 -o a.png").stderr).contains("can fly")
    );
}

#[test]
fn help_and_a_wrong_name_list_every_layer() {
    let folder = Folder::new();
    for command in ["render", "export"] {
        let (help, wrong) = (
            folder.run(&format!("{command} --help")),
            folder.run(&format!("{command} yard.obj --hide roofs -o a")),
        );
        assert_eq!(wrong.status.code(), Some(2));
        for layer in Layer::ALL {
            assert!(
                text(&wrong.stderr).contains(layer.name())
                    && text(&help.stdout).contains(layer.description())
            );
        }
    }
}

#[test]
fn a_flier_shows_its_air_and_each_option_changes_that() {
    let folder = Folder::new();
    let options = [
        "",
        "--only level",
        "--slice 0.8",
        "--clip 8,0,5,12,2,9",
        "--margin 0.5",
        "--wire 1",
        "--air-coloring component",
        "--cut-height 1",
        "--only air_connections",
        "--only air_connections --simple-connections false",
        "--only air_centers",
        "--only air_centers --center-radius 0.4",
        "--from 2,1,2 --to 18,1,2",
        "--from 2,1,2 --to 18,1,2 --visited --search astar",
    ];
    let pictures =
        options.map(|options| picture(&folder, &format!("yard.obj --moves fly --radius 0.5 {options}")));
    assert_eq!(BTreeSet::from(pictures).len(), options.len());
}

#[test]
fn boxes_and_heights_are_in_the_files_axes() {
    let folder = Folder::new();
    folder.write("y.obj", "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n");
    folder.write("z.obj", "v 0 0 0\nv 0 -10 0\nv 20 -10 0\nv 20 0 0\nf 1 2 3 4\n");
    let air = "--moves fly --radius 0.5 --slice 1 --cut 1";
    let y_up = picture(&folder, &format!("y.obj {air} --clip 2,0,3,9,2,6 --focus 0,0,1,12,2,8"));
    assert!(
        y_up == picture(&folder, &format!("z.obj --up z {air} --clip 2,-6,0,9,-3,2 --focus 0,-8,0,12,-1,2"))
    );
}

#[test]
fn a_named_profile_leaves_the_agents_of_others_in_the_picture() {
    let folder = Folder::new();
    folder.write("walk.toml", format!("{WALK}[profile.cat]\n[profile.cow]\nradius = 0.6"));
    let output = folder.run("render walk.toml --profile cow --size 9x9 -o a.png");
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    assert!(picture(&folder, "walk.toml --profile cow") != picture(&folder, "walk.toml"));
    assert_fails(&folder, "render walk.toml --profile dog -o a.png", 2, "\"cat\", \"cow\"");
}

#[test]
fn a_gif_has_the_frames_that_were_asked_for() {
    let folder = Folder::new();
    folder.write("walk.toml", WALK);
    for (options, count, hundredths, ticks) in [
        ("", 30, 200, 58),
        ("--speed-up 2 --frame-rate 5", 5, 100, 48),
        ("--time 1 --seconds 3 --frame-rate 1 --trails", 3, 300, 90),
    ] {
        let report = folder.json(&format!("render walk.toml {options} --size 160x100 -o a.gif"));
        let frames = frames(&folder.read("a.gif"));
        assert_eq!([&report["frames"], &report["ticks"]], [count, ticks], "{options}");
        assert_eq!((frames.len(), frames.iter().map(|frame| frame.0).sum::<u16>()), (count, hundredths));
        assert!(frames[0].1 == 160 * 100 && (2..160 * 100 / 4).contains(&frames[count - 1].1), "{frames:?}");
    }
}

#[test]
fn a_gif_shows_a_change_when_it_comes() {
    let folder = Folder::new();
    folder.write("a.toml", "level.file = 'yard.obj'\nchange = { time = 2, block = { name = 'a', min = [3, 0, 3], max = [6, 2, 6] } }");
    folder.json("render a.toml --seconds 4 --frame-rate 1 --size 160x100 -o a.gif");
    assert!(frames(&folder.read("a.gif")).iter().map(|frame| frame.1 > 1).eq([true, false, true, false]));
}

#[test]
fn bad_options_are_refused_and_keep_the_old_file() {
    let folder = Folder::new();
    folder.write("walk.toml", WALK);
    ["old.gif", "old.png"].into_iter().for_each(|name| folder.write(name, "old"));
    for (arguments, cause) in [
        ("walk.toml -o old.jpg", ".png or .gif"),
        ("yard.obj -o old.gif", "needs a scene"),
        ("walk.toml --seconds 1 -o old.png", ".gif"),
        ("walk.toml --frame-rate 60 -o old.gif", "--frame-rate"),
        ("walk.toml --speed-up 0 -o old.gif", "--speed-up"),
        ("walk.toml --speed-up 0.001 -o old.gif", "3000"),
        ("walk.toml --time 2 -o old.gif", "nothing to show"),
        ("walk.toml --seconds 1e30 --speed-up 1e30 -o old.gif", "ticks"),
        ("missing.obj --size 0x9 -o old.png", "--size"),
        ("yard.obj --wire 2 -o old.png", "--wire"),
        ("yard.obj --slice nan -o old.png", "--slice"),
        ("yard.obj --visited -o old.png", "--from"),
    ] {
        assert_fails(&folder, &format!("render {arguments}"), 2, cause);
    }
    assert!(folder.read("old.gif") == b"old" && folder.read("old.png") == b"old");
}
