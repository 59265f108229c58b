//! Rays on the ground and in the air, and smoothed paths.

use serde_json::json;

use crate::{Folder, number, points, text};

#[test]
fn a_ray_stops_at_the_wall() {
    let (folder, ray) = (Folder::new(), "raycast yard.obj --from 2,1.5,3 --to 18,1.5,3");
    let [walk, flight, sphere] =
        ["", "--moves fly", "--moves fly --sphere 0.5"].map(|more| folder.json(&format!("{ray} {more}")));
    for (answer, mode) in [(&walk, "walk"), (&flight, "fly"), (&sphere, "fly")] {
        assert_eq!([&answer["status"], &answer["mode"]], ["hit", mode]);
        assert_eq!(answer["normal"], json!([-1.0, 0.0, 0.0]));
    }
    assert!((number(&flight["distance"]) - number(&sphere["distance"]) - 0.5).abs() < 1e-4);
    assert!(text(&folder.run(ray).stdout).starts_with("hit: 7."));
    assert_eq!(folder.json("raycast yard.obj --from 2,0,9 --to 18,0,9")["status"], "clear");
    assert_eq!(folder.json("raycast yard.obj --from -50,0,9 --to 18,0,9")["status"], "start_outside");
    for more in [
        "--sphere 1",
        "--mode fly",
        "--moves fly --sphere -1",
        "--moves fly --mode walk",
        "--mode walk --sphere 1",
    ] {
        assert_eq!(folder.run(&format!("{ray} {more}")).status.code(), Some(2));
    }
}

#[test]
fn one_who_walks_and_flies_casts_from_where_it_is() {
    let folder = Folder::new();
    assert!(folder.run("bake yard.obj --moves walk,fly -o griffin.nav").status.success());
    for (ray, mode, status) in [
        ("--from 2,0,9 --to 18,0,9", "walk", "clear"),
        ("--from 2,1,3 --to 18,1,3", "fly", "hit"),
        ("--from 10,1.5,3 --to 10,2.5,3", "fly", "hit"),
        ("--from 2,1,9 --to 18,1,9 --mode walk", "walk", "clear"),
        ("--from 2,0,9 --to 18,0,9 --mode fly", "fly", "hit"),
    ] {
        let answer = folder.json(&format!("raycast griffin.nav {ray}"));
        assert_eq!([&answer["mode"], &answer["status"]], [mode, status], "{ray}");
    }
}

#[test]
fn a_ray_is_in_the_files_own_axes() {
    let folder = Folder::new();
    folder.write("flat.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n");
    let answer = folder.json("raycast flat.obj --up z --moves fly --from 4,5,2 --to 4,5,-2");
    assert_eq!([0, 1, 2].map(|axis| number(&answer["normal"][axis])), [0.0, 0.0, 1.0]);
    assert_eq!([0, 1].map(|axis| number(&answer["point"][axis])), [4.0, 5.0]);
}

#[test]
fn a_smoothed_path_has_its_spacing() {
    let points = points(&Folder::new().json("path yard.obj --from 2,0,3 --to 18,0,3 --smooth 0.5"), "walk");
    assert!(points.windows(2).all(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][2] - pair[0][2]) < 0.501));
}
