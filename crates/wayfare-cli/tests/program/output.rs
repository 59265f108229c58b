//! What the commands print and write when all goes well.

use serde_json::json;

use crate::{Folder, YARD, number, points, text};

#[test]
fn bake_and_info_describe_what_was_made() {
    let folder = Folder::new();
    let level = folder.json("info yard.obj");
    assert_eq!(
        json!([level["triangles"], level["min"], level["max"]]),
        json!([4, [0.0, 0.0, 0.0], [20.0, 3.0, 10.0]])
    );

    let baked = folder.json("bake yard.obj -o yard.nav");
    assert!(number(&baked["read_ms"]) >= 0.0 && number(&baked["bake_ms"]) >= 0.0);
    assert_eq!(json!([baked["bytes"], baked["warnings"]]), json!([folder.read("yard.nav").len(), []]));
    assert!(number(&folder.json("info yard.nav")["polygons"]) >= 3.0);
}

#[test]
fn the_number_of_threads_does_not_change_the_file() {
    let folder = Folder::new();
    folder.json("bake yard.obj --moves walk,fly --threads 1 -o one.nav");
    folder.json("bake yard.obj --moves walk,fly --threads 3 -o three.nav");
    assert!(folder.read("one.nav") == folder.read("three.nav"));
}

#[test]
fn a_path_has_figures_that_agree_with_its_points() {
    let answer = Folder::new().json("path yard.obj --from 2,0,2 --to 18,0,2 --speed 2");
    let points = points(&answer, "walk");
    assert_eq!([points[0], points[points.len() - 1]], [[2.0, 0.0, 2.0], [18.0, 0.0, 2.0]]);
    assert!(points.iter().any(|point| point[2] > 7.0), "it goes round the wall");
    let step =
        |pair: &[[f64; 3]]| (0..3).map(|axis| (pair[1][axis] - pair[0][axis]).powi(2)).sum::<f64>().sqrt();
    let length: f64 = points.windows(2).map(step).sum();
    for (key, expected) in [("length", length), ("seconds", length / 2.0), ("cost", length / 2.0)] {
        assert!((number(&answer[key]) - expected).abs() < 1e-3, "{key} in {answer}");
    }
    assert!(number(&answer["micros"]) >= 0.0);
}

#[test]
fn a_batch_gets_a_line_for_each_query_in_order_even_without_a_path() {
    let folder = Folder::new();
    folder.write("yard.obj", format!("{YARD}v 30 0 0\nv 30 0 9\nv 39 0 0\nf 9 10 11\n"));
    folder.write(
        "trips.csv",
        "from_x,from_y,from_z,to_x,to_y,to_z\n2,0,2,18,0,2\n2,0,2,32,0,2\n-50,0,2,2,0,2\n",
    );
    let answers = folder.json_lines("path yard.obj --batch trips.csv --threads 3");
    let statuses: Vec<_> = answers.iter().map(|answer| &answer["status"]).collect();
    assert_eq!(statuses, ["complete", "unreachable", "start_outside"]);
    assert_eq!(answers[1]["legs"], json!([]));
}

#[test]
fn warnings_go_to_standard_error_and_name_their_option() {
    let folder = Folder::new();
    let output = folder.run("path yard.obj --moves fly --scale 0.01 --from 0,1,0 --to 1,1,1");
    assert!(output.status.success() && text(&output.stdout).starts_with("complete"));
    assert!(text(&output.stderr).starts_with("warning:") && text(&output.stderr).contains("--scale"));
}

#[test]
fn a_file_with_z_up_keeps_its_axes_through_a_bake() {
    let folder = Folder::new();
    folder.write("deck.obj", "v 0 0 5\nv 20 0 5\nv 20 10 5\nv 0 10 5\nf 1 2 3 4\n");
    folder.json("bake deck.obj --up z -o deck.nav");
    for input in ["deck.obj --up z", "deck.nav"] {
        let answer = folder.json(&format!("path {input} --from 2,3,5.5 --to 18,7,5"));
        assert_eq!(points(&answer, "walk"), [[2.0, 3.0, 5.0], [18.0, 7.0, 5.0]]);
        let info = folder.json(&format!("info {input}"));
        assert_eq!(json!([info["up"], info["max"]]), json!(["z", [20.0, 10.0, 5.0]]));
    }
}

#[test]
fn render_writes_a_png_of_the_size_asked_for() {
    let folder = Folder::new();
    let rendered = folder.json("render yard.obj --from 2,0,2 --to 18,0,2 --size 120x80 -o yard.png");
    let picture = folder.read("yard.png");
    assert!(picture.starts_with(b"\x89PNG") && picture[16..24] == [0, 0, 0, 120, 0, 0, 0, 80]);
    assert_eq!(
        json!([rendered["bytes"], rendered["paths"][0]["status"]]),
        json!([picture.len(), "complete"])
    );
}

#[test]
fn a_scenes_partial_paths_can_be_turned_off() {
    let folder = Folder::new();
    folder.write(
        "apart.toml",
        "[[level.shape]]\nmin = [0, -1, 0]\nmax = [9, 0, 9]\n[[level.shape]]\nmin = [20, -1, 0]\nmax = [29, 0, 9]\n\
         [profile.guard]\npartial = true\n",
    );
    for (option, status) in [("", "partial"), ("--partial", "partial"), ("--partial=false", "unreachable")] {
        assert_eq!(
            folder.json(&format!("path apart.toml --from 2,0,2 --to 25,0,2 {option}"))["status"],
            status
        );
    }
}
