//! The sample castle shows what its scene file says that it shows.

use crate::{Folder, number, points};

fn keep() -> Folder {
    let folder = Folder::with_sample();
    assert_eq!(folder.json("bake keep.toml -o keep.nav")["warnings"], serde_json::json!([]));
    folder
}

const WALK: &str = "path keep.nav --profile guard --from 8,0,28 --to 7.5,8,4 --hug-ground";

#[test]
fn the_guard_climbs_storey_by_storey() {
    let points = points(&keep().json(WALK), "walk");
    let first_on = |floor: f64| points.iter().position(|point| (point[1] - floor).abs() < 0.1).unwrap();
    assert!([0.0, 2.0, 4.0, 8.0].map(first_on).is_sorted());
    assert!((points[points.len() - 1][1] - 8.0).abs() < 0.1);
    for pair in points.windows(2) {
        let [east, up, south] = [0, 1, 2].map(|axis| pair[1][axis] - pair[0][axis]);
        assert!(up.abs() <= east.hypot(south) + 0.45, "more than a slope and a step: {pair:?}");
    }
}

#[test]
fn the_crow_takes_the_window_and_is_far_quicker() {
    let folder = keep();
    let flight = folder.json("path keep.nav --profile crow --from 8,1,28 --to 7.5,9,4");
    assert!(2.0 * number(&flight["length"]) < number(&folder.json(WALK)["length"]));

    let points = points(&flight, "fly");
    for face_of_wall in [12.0, 11.3] {
        let pair = points.windows(2).find(|pair| pair[1][2] <= face_of_wall).unwrap();
        let share = (face_of_wall - pair[0][2]) / (pair[1][2] - pair[0][2]);
        let [x, y] = [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share);
        assert!((6.6..8.4).contains(&x) && (9.2..11.1).contains(&y), "{points:?}");
    }
}

#[test]
fn the_portcullis_shuts_the_guard_out_for_a_while() {
    let folder = Folder::with_sample();
    let status = |time: u32| {
        folder.json(&format!("path keep.toml --from 8,0,28 --to 7.5,8,4 --time {time}"))["status"].clone()
    };
    assert_eq!([1, 2, 8].map(status), ["complete", "unreachable", "complete"]);
    assert_eq!(folder.json("sim keep.toml")["changes"], 4);
}

#[test]
fn a_griffin_takes_the_long_walk_and_the_short_hop_in_either_direction() {
    let (folder, ends) = (keep(), ["16.94,0,8.86", "9.76,0,24.68"]);
    assert!(folder.run("bake keep.obj --moves walk,fly -o griffin.nav").status.success());
    for [from, to] in [ends, [ends[1], ends[0]]] {
        let answer = folder
            .json(&format!("path griffin.nav --fly-weight 5 --search shortest --from {from} --to {to}"));
        // The way over the wall is shorter, but costs 16.2.
        assert!(number(&answer["length"]) > 35.0 && number(&answer["cost"]) < 14.0, "{answer}");
    }
}
