//! OBJ files.

use wayfare_formats::LevelSource;

use crate::{FLOOR, FLOOR_OBJ, Folder, assert_refused, read, triangles, upward_area, utf16};

#[test]
fn every_way_of_saving_gives_the_same_triangle() {
    let saved: Vec<Vec<u8>> = vec![
        format!("\u{feff}{}", FLOOR_OBJ.replace('\n', "\r\n")).into(),
        FLOOR_OBJ.replace('\n', "\r").into(),
        FLOOR_OBJ.replace(' ', "\t").into(),
        utf16(&format!("\u{feff}{FLOOR_OBJ}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{FLOOR_OBJ}"), u16::to_be_bytes),
        utf16(FLOOR_OBJ, u16::to_le_bytes),
        format!("mtllib gone.mtl\nusemtl stone\ns off\n{FLOOR_OBJ}l 1 2\np 1\nf 1 2\n").into(),
        format!("# from C:\\maps\\\no maps\\\n{FLOOR_OBJ}").into(),
        "v 0 0 0\nv 0 0 2\nv 1 0 0\nf -3 -2 -1\nv 9 9 9".into(),
        "v 0 0 0\nv 0 0 2\nv 1 0 0\nvt 0 0\nvn 0 1 0\nf 1/1 2//1 3/1/1".into(),
        "v 0 0 0 1 0.5 0\nv 0 0 2e0 1.0\nv +1. 0 0,0\nf 1 2 3".into(),
        "v 0 0 0 # origin\n  v 0 \\\n0 2\nv 1 0 0#end\nf 1 2\\\r\n 3 # 4".into(),
        "Yard, second try\nV 0 0 0\nv\\\n0 0 2\nv 1 0 0\nFo 1\\\n2\\\n3".into(),
        "f 1 2 3\nv 0 0 0\nv 0 0 2\nv 1 0 0".into(),
    ];
    for bytes in saved {
        assert_eq!(triangles(read("floor.OBJ", &bytes)), [FLOOR], "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_concave_face_keeps_its_area_and_winding_from_any_corner() {
    let outline = [(0, 0), (0, 20), (30, 20), (30, 0), (16, 0), (16, 14), (14, 14), (14, 0)];
    let vertices: String = outline.map(|(x, z)| format!("v {} {} {z}\n", x + 20_000, x % 7)).concat();
    for first in 0..8 {
        for (step, side) in [(1, 1.0), (7, -1.0)] {
            let corners: String = (0..8).map(|at| format!(" {}", 1 + (first + at * step) % 8)).collect();
            let cut = triangles(read("yard.obj", format!("{vertices}f{corners}")));
            let areas: Vec<_> = cut.into_iter().map(|triangle| upward_area(triangle) * side).collect();
            assert!(areas.len() <= 6 && areas.iter().all(|&area| area > 0.0), "{areas:?}");
            assert_eq!(areas.iter().sum::<f32>(), 572.0);
        }
    }
}

#[test]
fn a_bent_quad_folds_from_its_first_corner() {
    let [a, b, c, d] = [[0.0, 0.0, 0.0], [0.0, 1.0, 4.0], [4.0, 0.0, 4.0], [4.0, 1.0, 0.0]];
    let level = read("bent.obj", "v 0 0 0\nv 0 1 4\nv 4 0 4\nv 4 1 0\nf 1 2 3 4");
    assert_eq!(triangles(level), [[a, b, c], [a, c, d]]);
}

#[test]
fn a_title_is_no_statement() {
    let titled = read("wild.obj", format!("Call of the wild\n{FLOOR_OBJ}"));
    assert_eq!(triangles(titled), triangles(read("wild.obj", FLOOR_OBJ)));
}

#[test]
fn errors_name_the_line() {
    for (last_line, cause) in [
        ("v nan 0 0", "not a finite number"),
        ("v 1e99 0 0", "not a finite number"),
        ("v 1 2", "three numbers"),
        ("f 1 2 9999", "9999"),
        ("f 1 2 -4", "-4"),
        ("f 0 1 2", "counts from 1"),
        ("f 1 2 x", "\"x\""),
        ("surf 0 1 0 1 1 2 3", "polygons"),
        ("bzp 1 2 3", "polygons"),
        ("call tower.obj", "part of a scene"),
        ("call my tower.obj", "part of a scene"),
        ("call tower", "part of a scene"),
        ("v;1;2;3", "parted by spaces"),
        (&format!("f{}", " 1 \\\n".repeat(16_385)), "limit is 16384"),
    ] {
        let text = format!("{FLOOR_OBJ}{last_line}\n").replace('\n', "\r\n");
        assert_refused(read("bad.obj", text), &["bad.obj, line 5", cause]);
    }
    assert_refused(read("bad.obj", b"\x89PNG\0\0\0\rIHDR"), &["not text"]);
}

#[test]
fn objects_and_groups_are_excluded_by_name() {
    let folder = Folder::new();
    let face =
        |height: u8| format!("v 0 {height} 0\nv 0 {height} 2\nv 1 {height} 0\nf -3 -2 -1\n").into_bytes();
    let names: [&[u8]; 4] = [b"o H\xf6hle # Latin-1\n", b"g moss props\n", b"o Wall #2\n", b"o sky\n"];
    let parts: Vec<_> =
        names.iter().zip(0..).flat_map(|(name, height)| [name.to_vec(), face(height)]).collect();
    let source = LevelSource::new(folder.file("cave.obj", parts.concat()));
    let without = |patterns: &[&str]| source.clone().with_exclude(patterns.iter().copied()).read();
    let heights =
        |patterns| triangles(without(patterns)).iter().map(|corners| corners[0][1]).collect::<Vec<_>>();

    assert_eq!(heights(&["Höhle"]), [2.0, 3.0]);
    assert_eq!(heights(&["props"]), [0.0, 2.0, 3.0]);
    assert_eq!(heights(&["moss props", "Wall #2", "s*"]), [0.0]);
    assert_refused(without(&["skye"]), &["\"skye\"", "\"sky\"", "Höhle"]);
    assert_refused(without(&["*"]), &["no triangles", "exclude"]);
}
