//! Baking a level in regions, and merging them.

use serde_json::json;

use crate::{Folder, assert_fails, text};

/// With Z up, 30 by 60 metres.
const FIELD: &str = "v 0 0 0\nv 30 0 0\nv 30 60 0\nv 0 60 0\nf 1 2 3 4\n";

#[track_caller]
fn assert_merge_is_whole(folder: &Folder, input: &str, shares: &[&str]) {
    folder.json(&format!("bake {input} -o whole.nav"));
    let mut names = String::new();
    for (number, share) in shares.iter().enumerate() {
        let baked = folder.json(&format!("bake {input} {share} -o {number}.nav"));
        assert_eq!(
            (&baked["partial"], &baked["warnings"]),
            (&json!(shares.len() > 1), &json!([])),
            "{share}"
        );
        names = format!("{number}.nav {names}");
    }
    let merged = folder.json(&format!("merge {names} -o merged.nav"));
    assert_eq!((&merged["partial"], &merged["warnings"]), (&json!(false), &json!([])));
    assert!(folder.read("merged.nav") == folder.read("whole.nav"), "{input} {shares:?}");
}

#[test]
fn merged_regions_are_the_bytes_of_one_bake() {
    let folder = Folder::with_sample();
    for input in ["keep.toml", "keep.toml --no-geometry"] {
        assert_merge_is_whole(&folder, input, &["--part 1/3", "--part 2/3", "--part 3/3"]);
        let overlapping = ["--region -inf,-inf,22,inf", "--region 17,-5,45,13", "--region 22,13,inf,inf"];
        assert_merge_is_whole(&folder, input, &overlapping);
    }
}

#[test]
fn any_kind_of_level_merges_whole() {
    let folder = Folder::new();
    folder.write("field.obj", FIELD);
    folder.write("cubes.3dmap", "voxel 80 8 40\n3 3 3\n70 2 30\n");
    for input in ["field.obj --up z --moves walk,fly", "field.obj --up z --as-navmesh", "cubes.3dmap"] {
        assert_merge_is_whole(&folder, input, &["--part 1/2", "--part 2/2"]);
    }
    assert_merge_is_whole(&folder, "yard.obj", &["--part 1/1"]);
    // Most of these are narrower than a tile, and hold nothing.
    assert_merge_is_whole(
        &folder,
        "yard.obj",
        &["--part 1/5", "--part 2/5", "--part 3/5", "--part 4/5", "--part 5/5"],
    );
}

#[test]
fn a_gap_is_named_in_the_files_own_axes_and_can_be_filled() {
    let folder = Folder::new();
    folder.write("field.obj", FIELD);
    let bake = |rest: &str| folder.json(&format!("bake field.obj --up z --moves walk,fly {rest}"));
    bake("--region 0,0,30,20.125 -o south.nav");
    bake("--region 0,40,30,60 -o north.nav");
    let gap = "-inf,20.125,inf,40";
    let merged = folder.run("merge south.nav north.nav -o field.nav");
    assert!(merged.status.success() && text(&merged.stderr).contains(&format!("--region {gap}")));
    assert_eq!(folder.json("info field.nav")["missing"], json!([gap]));
    assert!(text(&folder.run("info field.nav").stdout).contains("Only part of the world"));
    let status = |to: &str| folder.json(&format!("path field.nav --from 5,2,0 --to {to}"))["status"].clone();
    assert_eq!(["25,12,0", "5,30,0", "5,55,0"].map(status), ["complete", "not_loaded", "not_loaded"]);

    bake(&format!("--region {gap} -o middle.nav"));
    folder.json("merge field.nav middle.nav -o field.nav");
    bake("-o whole.nav");
    assert!(folder.read("field.nav") == folder.read("whole.nav"));
    assert!(bake("--region 0,-60,30,-40 -o beyond.nav")["warnings"][0].as_str().unwrap().contains("outside"));
}

#[test]
fn files_that_do_not_fit_are_named() {
    let folder = Folder::new();
    folder.json("bake yard.obj --part 1/2 -o first.nav");
    folder.json("bake yard.obj --part 2/2 -o second.nav");
    folder.write("old.nav", "old");
    for other in ["--radius 0.4", "--no-geometry", "--scale 2", "--min-island 1", "--moves fly"] {
        folder.json(&format!("bake yard.obj --part 2/2 {other} -o odd.nav"));
        assert_fails(
            &folder,
            "merge first.nav second.nav odd.nav -o old.nav",
            1,
            "odd.nav does not fit first.nav",
        );
    }
    folder.json("bake yard.obj --no-geometry -o bare.nav");
    let mut bytes = folder.read("bare.nav");
    *bytes.last_mut().unwrap() ^= 1;
    folder.write("flipped.nav", bytes);
    for (arguments, code, cause) in [
        ("merge bare.nav flipped.nav -o old.nav", 1, "flipped.nav: "),
        ("merge first.nav lost.nav -o old.nav", 1, "lost.nav"),
        ("merge first.nav yard.obj -o old.nav", 1, "yard.obj"),
        ("merge -o old.nav", 2, "PART.nav"),
        ("merge first.nav -o yard.obj", 2, ".nav"),
        ("bake first.nav --part 1/2 -o old.nav", 2, "already baked"),
        ("bake yard.obj --part 0/2 -o old.nav", 2, "--part"),
        ("bake yard.obj --part 3/2 -o old.nav", 2, "--part"),
        ("bake yard.obj --part 1/2 --region 0,0,1,1 -o old.nav", 2, "cannot be used with"),
        ("bake yard.obj --region 5,0,1,1 -o old.nav", 2, "least corner"),
        ("bake yard.obj --region 0,0,nan,1 -o old.nav", 2, "4 numbers"),
    ] {
        assert_fails(&folder, arguments, code, cause);
    }
    assert_eq!(folder.read("old.nav"), b"old");
}
