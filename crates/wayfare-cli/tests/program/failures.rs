//! Exit codes, messages, and what a failure leaves behind.

use std::process::Stdio;

use crate::{Folder, assert_fails, text};

#[test]
fn bad_usage_exits_with_two() {
    let folder = Folder::new();
    folder.json("bake yard.obj -o yard.nav");
    for (arguments, cause) in [
        ("wander yard.obj", "wander"),
        ("bake yard.obj", "--output"),
        ("bake yard.obj -o yard.obj", ".nav"),
        ("bake yard.obj -o out.nav --radius -1", "--radius"),
        ("bake yard.obj -o out.nav --moves swim", "swim"),
        ("bake yard.obj -o out.nav --threads 0", "--threads"),
        ("bake yard.obj -o out.nav --profile nobody", "nobody"),
        ("path yard.obj --from 1,0,1", "--to"),
        ("path yard.obj --from 1,0 --to 2,0,2", "--from"),
        ("path yard.obj --from nan,0,1 --to 2,0,2", "--from"),
        ("path yard.nav --from 1,0,1 --to 2,0,2 --radius 1", "already baked"),
    ] {
        assert_fails(&folder, arguments, 2, cause);
    }
}

#[test]
fn bad_data_exits_with_one_and_keeps_the_old_output() {
    let folder = Folder::new();
    folder.json("bake yard.obj -o yard.nav");
    folder.write("cut.nav", &folder.read("yard.nav")[..200]);
    folder.write("empty.obj", "");
    folder.write("nan.obj", "v nan 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    folder.write("index.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 77\n");
    folder.write("typo.toml", "[level]\nfile = \"yard.obj\"\n[profile.guard]\nradios = 0.3\n");
    folder.write("old.nav", "old");
    folder.write("old.png", "old");
    let files = || folder.0.path().read_dir().unwrap().count();
    let before = files();
    for (input, cause) in [
        ("missing.obj", "missing.obj"),
        ("cut.nav", "damaged"),
        ("empty.obj", "empty.obj"),
        ("nan.obj", "finite"),
        ("index.obj", "77"),
        ("typo.toml", "radius"),
        ("yard.obj --radius 8", "nowhere to walk"),
        ("yard.obj --scale 100000", "--bounds"),
    ] {
        assert_fails(&folder, &format!("bake {input} -o old.nav"), 1, cause);
        assert_fails(&folder, &format!("render {input} -o old.png"), 1, cause);
    }
    assert_fails(&folder, "bake yard.obj -o nowhere/out.nav", 1, "nowhere");
    assert!(folder.read("old.nav") == b"old" && folder.read("old.png") == b"old");
    assert_eq!(files(), before);
}

#[test]
fn a_reader_that_has_left_is_no_error() {
    let folder = Folder::new();
    // More than any buffer holds, so that writing fails part of the way through.
    folder.write(
        "trips.csv",
        format!("from_x,from_y,from_z,to_x,to_y,to_z\n{}", "2,0,2,18,0,2\n".repeat(3000)),
    );
    for arguments in
        ["info yard.obj", "path yard.obj --batch trips.csv", "path yard.obj --batch trips.csv --json"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn a_query_option_out_of_range_is_bad_usage_and_is_named() {
    let folder = Folder::new();
    for (option, cause) in [
        ("--smooth 0.00001", "(see --smooth)"),
        ("--cost ground=1e10", "(see --cost)"),
        ("--search astar", "(see --search, --moves)"),
    ] {
        assert_fails(&folder, &format!("path yard.obj --from 2,0,3 --to 18,0,3 {option}"), 2, cause);
    }
}

#[test]
fn a_baked_file_is_not_saved_again_without_what_was_asked_for() {
    let folder = Folder::new();
    assert!(folder.run("bake yard.obj -o yard.nav").status.success());
    for option in ["--speed 2", "--fly-speed 2", "--fly-weight 2", "--acceleration 2", "--tags key"] {
        assert_fails(&folder, &format!("bake yard.nav {option} -o again.nav"), 2, "already baked");
    }
}
