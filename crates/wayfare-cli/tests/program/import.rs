//! Ready-made navmeshes, and the options that say which ground to ignore.

use crate::{Folder, number, text};

#[test]
fn faces_are_taken_as_they_are_and_repairs_are_warnings() {
    let folder = Folder::new();
    assert_eq!(folder.json("info yard.obj --as-navmesh")["polygons"], 1);
    let baked = folder.json("bake yard.obj --as-navmesh -o yard.nav");
    assert!(baked["warnings"][0].as_str().unwrap().contains("upright"));
    assert_eq!(number(&folder.json("path yard.nav --from 0,0,0 --to 20,0,0")["length"]), 20.0);
}

#[test]
fn seeds_and_islands_hide_polygons_and_errors_name_their_options() {
    let folder = Folder::new();
    folder
        .write("isles.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\nv -20 0 0\nv -20 0 2\nv -18 0 0\nf 4 5 6\n");
    for (options, size) in [("--min-island 3", 40.5), ("--seeds -20,0,1", 2.0)] {
        let info = folder.json(&format!("info isles.obj --as-navmesh {options}"));
        let ground = &info["profiles"][0]["ground"];
        assert_eq!((number(&ground["square_metres"]), number(&ground["ignored_polygons"])), (size, 1.0));
    }
    for (option, value) in [("--min-island", "99"), ("--seeds", "99,0,0"), ("--closed-solids", "maybe")] {
        let output = folder.run(&format!("bake isles.obj -o isles.nav {option} {value}"));
        assert!(!output.status.success() && text(&output.stderr).contains(option), "{option}");
    }
}

#[test]
fn a_detour_file_is_recognised_under_the_name_of_a_baked_one() {
    let folder = Folder::new();
    folder.write("theirs.nav", b"TESM\x01\0\0\0");
    assert!(text(&folder.run("info theirs.nav").stderr).contains("Detour file is cut short"));
}
