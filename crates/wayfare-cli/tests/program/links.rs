//! Links and jumps in every command.

use serde_json::{Value, json};

use crate::{Folder, assert_fails, number, text};

/// Two floors with a gap of 2 m between them.
const GAP: &str = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n\
                   v 12 0 0\nv 12 0 10\nv 22 0 10\nv 22 0 0\nf 5 6 7 8\n";
const ACROSS: &str = "--from 2,0,5 --to 20,0,5";
const PLANK: &str =
    "[[link]]\nname = 'plank'\nfrom = [9, 0, 5]\nto = [13, 0, 5]\nseconds = 2\nanimation = 'balance'";

/// It has `gap.obj`, and `gap.toml` with these lines.
fn folder_with(scene: &str) -> Folder {
    let folder = Folder::new();
    folder.write("gap.obj", GAP);
    folder.write("gap.toml", format!("level.file = 'gap.obj'\n{scene}"));
    folder
}

fn fields<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

#[test]
fn a_path_names_its_link_from_a_scene_a_navmesh_and_a_baked_file() {
    let folder = folder_with(PLANK);
    folder.json("bake gap.toml --no-geometry -o gap.nav");
    for input in ["gap.toml", "gap.toml --as-navmesh", "gap.nav"] {
        let answer = folder.json(&format!("path {input} {ACROSS}"));
        assert_eq!(fields(&answer["legs"], "mode"), ["walk", "link", "walk"], "{input}");
        let (walk, link) = (&answer["legs"][0], &answer["legs"][1]);
        assert_eq!([&link["name"], &link["animation"]], ["plank", "balance"]);
        assert!(walk.get("name").is_none());
        assert!((number(&answer["seconds"]) - 6.0).abs() < 0.01, "{answer}");
    }
    let output = folder.run(&format!("path gap.toml --as-navmesh {ACROSS}"));
    assert!(text(&output.stdout).contains("\n  link \"plank\" (balance) 9,0,5 13,0,5\n"));
}

#[test]
fn options_give_a_profile_jumps_and_tags() {
    let folder =
        folder_with(&format!("{PLANK}\ntags = 'nimble'\n[profile.cat]\ntags = 'nimble'\n[profile.cow]"));
    folder.json("bake gap.toml -o gap.nav");
    let status = |arguments: &str| folder.json(&format!("path {arguments} {ACROSS}"))["status"].clone();
    for input in ["gap.toml", "gap.nav"] {
        let statuses = ["", "--tags=", "--profile cow", "--profile cow --tags nimble"]
            .map(|options| status(&format!("{input} {options}")));
        assert_eq!(statuses, ["complete", "unreachable", "unreachable", "complete"], "{input}");
    }
    assert_eq!(status("gap.obj --jump 1,1,1"), "unreachable");
    assert_eq!(folder.json(&format!("path gap.obj --jump 1,1,3 {ACROSS}"))["legs"][1]["animation"], "jump");
    assert!(text(&folder.run("bake gap.toml --tags nimbel -o a.nav").stderr).contains("\"nimbel\""));
    assert_fails(&folder, &format!("path gap.nav --tags nimbel {ACROSS}"), 2, "give any of \"nimble\"");
    assert_fails(&folder, &format!("path gap.nav --jump 1,1,3 {ACROSS}"), 2, "already baked");
    assert_fails(&folder, &format!("path gap.obj --jump -1,1,3 {ACROSS}"), 2, "(see --jump)");
}

#[test]
fn merged_shares_have_the_links_and_jumps_of_a_whole_bake() {
    let lost = "[[link]]\nname = 'lost'\nfrom = [1, 0, 1]\nto = [90, 0, 1]";
    let rest = "[link_group.bridge]\nweight = 2\n[profile.cat]\njump = { up = 1, down = 1, across = 3 }";
    let folder = folder_with(&format!("{PLANK}\ngroup = 'bridge'\n{lost}\n{rest}"));
    let whole = folder.json("bake gap.toml -o whole.nav");
    for part in 1..=2 {
        let share = folder.json(&format!("bake gap.toml --part {part}/2 -o {part}.nav"));
        assert_eq!(share["warnings"], json!([]));
    }
    let merged = folder.json("merge 2.nav 1.nav -o merged.nav");
    assert_eq!(whole["warnings"].as_array().unwrap().len(), 1);
    assert_eq!(merged["warnings"], whole["warnings"]);
    assert!(folder.read("merged.nav") == folder.read("whole.nav"));
}

#[test]
fn an_end_with_no_ground_gives_one_warning_in_the_levels_axes() {
    let folder = Folder::new();
    folder.write("flat.obj", "v 0 0 0\nv 20 0 0\nv 20 10 0\nv 0 10 0\nf 1 2 3 4\n");
    let scene =
        "level = { file = 'flat.obj', up = 'z' }\nsim.seconds = 0\nprofile = { a = {}, b.radius = 0.5 }";
    folder.write("flat.toml", format!("{scene}\nlink = {{ from = [1, 2, 0], to = [3, 40, 5] }}"));
    let commands = ["bake -o a.nav", "path --from 1,1,0 --to 2,2,0", "sim", "render --size 64x64 -o a.png"];
    for (command, option) in commands.into_iter().flat_map(|it| [(it, ""), (it, "--as-navmesh")]) {
        let output = folder.run(&format!("{command} flat.toml {option}"));
        let expected = "warning: the link from [1, 2, 0] to [3, 40, 5] has no ground at its end, [3, 40, 5], \
                        and cannot be taken; move that, or widen its extents\n";
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), expected), "{command} {option}");
    }
}

#[test]
fn info_counts_links_and_lists_their_problems() {
    let lost = "[[link]]\nname = 'lost'\nfrom = [90, 0, 1]\nto = [1, 0, 1]";
    let profiles = "[profile.cow]\n[profile.cat]\njump = { up = 1, down = 1, across = 3 }";
    let folder = folder_with(&format!("{PLANK}\n{lost}\n{profiles}"));
    assert_eq!(folder.json("info gap.toml")["links"], 2);
    folder.json("bake gap.toml -o gap.nav");
    let info = folder.json("info gap.nav");
    let [cow, cat] = [0, 1].map(|profile| &info["profiles"][profile]["ground"]);
    assert_eq!([&info["links"], &cow["links"], &cow["jumps"], &cat["links"]], [2, 1, 0, 1]);
    assert!(number(&cat["jumps"]) >= 2.0);
    assert_eq!(fields(&cow["link_problems"], "kind"), ["unattached", "dead_end"]);
    assert_eq!(fields(&cow["link_problems"], "name"), ["lost", "plank"]);
    assert_eq!(fields(&cat["link_problems"], "kind"), ["unattached"]);
    assert!(
        text(&folder.run("info gap.nav").stdout).contains("\"lost\" has no ground at its start, [90, 0, 1]")
    );
}

#[test]
fn text_sums_up_many_jumps_with_no_way_back() {
    let folder = Folder::new();
    let step = |step: i32| {
        let (x, y, far) = (4 * step, -2 * step, 4 * step + 3);
        format!("v {x} {y} 0\nv {x} {y} 3\nv {far} {y} 3\nv {far} {y} 0\nf -4 -3 -2 -1\n")
    };
    folder.write("falls.obj", (0..9).map(step).collect::<String>());
    let baked = folder.json("bake falls.obj --jump 0.5,3,2 -o falls.nav");
    let mut kinds = fields(&baked["profiles"][0]["ground"]["link_problems"], "kind");
    kinds.sort_unstable();
    assert_eq!(kinds, [&["dead_end"][..], &["trap"; 7]].concat());
    assert!(text(&folder.run("info falls.nav").stdout).contains("and 3 more jumps with no way back"));
}

#[test]
fn a_picture_shows_links_whatever_their_tags() {
    let folder =
        folder_with(&format!("{PLANK}\ntags = 'nimble'\n[profile.cat]\ntags = 'nimble'\n[profile.cow]"));
    let [cat, bare, cow] = ["", "--hide links", "--profile cow"].map(|options| {
        folder.json(&format!("render gap.toml {options} --size 200x120 -o a.png"));
        folder.read("a.png")
    });
    assert!(cat != bare && cat == cow);
}

#[test]
fn the_runner_and_the_chaser_of_the_sample_take_every_link_and_end_together() {
    let folder = Folder::new();
    folder.write("parkour.obj", include_str!("../../../../samples/parkour.obj"));
    folder.write("parkour.toml", include_str!("../../../../samples/parkour.toml"));
    let output = folder.run("sim parkour.toml --record run.jsonl --every 10000");
    assert_eq!(text(&output.stderr), "");
    let last: Value = serde_json::from_str(text(&folder.read("run.jsonl")).lines().last().unwrap()).unwrap();
    for agent in 0..2 {
        let [started, finished] = ["link_started", "link_finished"].map(|kind| {
            let events = last["events"].as_array().unwrap().iter();
            let own = events.filter(|event| event["agent"] == agent && event["kind"] == kind);
            own.map(|event| ["name", "animation"].map(|key| event[key].as_str().unwrap())).collect::<Vec<_>>()
        });
        assert_eq!(started, finished);
        let (jumps, placed): (Vec<_>, Vec<_>) = started.into_iter().partition(|[name, _]| name.is_empty());
        assert_eq!(placed, [["ladder", "ladder"], ["zip line", "hang"], ["teleporter", "vanish"]]);
        assert_eq!(jumps.len(), 4, "agent {agent}: {jumps:?}");
    }
    let [runner, chaser]: [[f64; 3]; 2] = serde_json::from_value(last["positions"].clone()).unwrap();
    let gap = |a: [f64; 3], b: [f64; 3]| (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2]);
    assert!(gap(runner, [2.0, 9.0, 21.0]) < 0.5 && gap(runner, chaser) < 1.5, "{runner:?} {chaser:?}");
}
