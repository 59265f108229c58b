//! Checking a scene.

use serde_json::Value;

use crate::{Folder, YARD, assert_fails, text};

/// Three floors in a row with gaps between them, and a plank beside them that only a small body fits on.
const ISLANDS: &str = "level.shape = [{ min = [0, -1, 0], max = [10, 0, 10] }, { min = [20, -1, 0], max = [30, 0, 10] }, \
    { min = [40, -1, 0], max = [50, 0, 10] }, { min = [0, -1, 20], max = [10, 0, 21.2] }]\n";
const PLACES: &str = "place = { gate = [2, 0, 2], well = [8, 0, 8], isle = [25, 0, 5] }\n";

/// The report, whose verdict must be the exit status too.
#[track_caller]
fn check(folder: &Folder, scene: &str) -> Value {
    folder.write("a.toml", scene);
    let output = folder.run("check a.toml --json");
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", text(&output.stderr)));
    assert_eq!(output.status.code(), Some(i32::from(report["passed"] == false)));
    assert_eq!(report["passed"], kinds(&report, "errors").is_empty());
    report
}

fn kinds<'a>(report: &'a Value, list: &str) -> Vec<&'a str> {
    report[list].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_error(report: &Value, kind: &str, words: &str) {
    assert_eq!(kinds(report, "errors"), [kind], "{report}");
    assert!(report["errors"][0]["message"].as_str().unwrap().contains(words), "{report}");
}

#[test]
fn places_must_reach_each_other_both_ways() {
    let (folder, link) = (Folder::new(), "link = { from = [9, 0, 5], to = [21, 0, 5]");
    assert_error(
        &check(&folder, &format!("{ISLANDS}{PLACES}")),
        "unreachable",
        "from \"gate\" to \"isle\", nor back",
    );
    let one_way = check(&folder, &format!("{ISLANDS}{PLACES}{link} }}"));
    assert_error(&one_way, "unreachable", "from \"isle\" to \"gate\", though");
    assert!(kinds(&one_way, "warnings").contains(&"dead_end"));
    assert_eq!(check(&folder, &format!("{ISLANDS}{PLACES}{link}, two_way = true }}"))["passed"], true);
    let bridge = "change = { time = 0, add_shape = { name = 'a', min = [9, -1, 3], max = [21, 0, 7] } }";
    assert_eq!(check(&folder, &format!("{ISLANDS}{PLACES}{bridge}"))["passed"], true);
}

#[test]
fn a_place_counts_for_the_profiles_that_it_is_meant_for() {
    let folder = Folder::new();
    let scene = |sky: &str| {
        format!("level.file = 'yard.obj'\nprofile = {{ cat = {{}}, crow.moves = 'fly' }}\nplace = {{ gate = [2, 0, 2], sky = {sky} }}\n")
            .replace("level.file", "level.bounds = { min = [0, -1, 0], max = [20, 12, 10] }\nlevel.file")
    };
    assert_eq!(check(&folder, &scene("{ at = [5, 9, 5], profiles = 'crow' }"))["passed"], true);
    assert_error(
        &check(&folder, &scene("[5, 9, 5]")),
        "place_outside",
        "for \"cat\", place \"sky\" at 5,9,5",
    );
}

#[test]
fn many_places_take_few_searches_and_give_few_findings() {
    let folder = Folder::new();
    let places = |west: u32| {
        (0..100).map(move |at| format!("p{west}_{at} = [{}, 0, {}]\n", west + 1 + at % 8, 1 + at / 13))
    };
    let report = check(&folder, &format!("{ISLANDS}[place]\n{}", String::from_iter(places(0))));
    assert!(report["passed"] == true && report["searches"] == 198, "{report}");
    let report = check(
        &folder,
        &format!("{ISLANDS}[place]\n{}", String::from_iter(places(20).take(5).chain(places(0)))),
    );
    assert_error(&report, "unreachable", "\"p20_0\" is cut off with 4 more places");
}

#[test]
fn agents_must_start_on_the_mesh() {
    let folder = Folder::new();
    for agent in ["agent = { at = [15, 0, 5] }", "change = { time = 3, add_agent = { at = [15, 0, 5] } }"] {
        assert_error(&check(&folder, &format!("{ISLANDS}{agent}")), "agent_not_placed", "line 2: agent 0");
    }
    assert_error(
        &check(&folder, &format!("{ISLANDS}flock = {{ at = [500, 0, 5], count = 3 }}")),
        "cannot_play",
        "line 2",
    );
    assert_eq!(
        kinds(&check(&folder, &format!("{ISLANDS}agent = {{ at = [90, 0, 5], count = 25 }}")), "errors")
            .len(),
        25
    );
    let output = folder.run("check a.toml");
    assert!(
        text(&output.stdout).contains("and 15 more")
            && text(&output.stdout).contains("25 agents and 0 links: 25 errors")
    );
}

#[test]
fn a_link_fails_if_it_attaches_for_nobody_who_may_take_it() {
    let folder = Folder::new();
    let scene = |end: &str| {
        let profiles = "profile = { cat = {}, ogre = { radius = 1, tags = 'strong' } }";
        format!("{ISLANDS}{profiles}\nlink = {{ name = 'rope', two_way = true, from = [5, 0, 8], {end} }}")
    };
    assert_error(
        &check(&folder, &scene("to = [15, 0, 40]")),
        "unattached",
        "\"rope\" has no ground at its end",
    );
    let narrow = check(&folder, &scene("to = [5, 0, 20.6]"));
    assert!(narrow["passed"] == true && kinds(&narrow, "warnings") == ["unattached"], "{narrow}");
    assert_error(&check(&folder, &scene("to = [5, 0, 20.6], tags = 'strong'")), "unattached", "rope");
}

#[test]
fn traps_and_dead_ends_only_warn() {
    let links = "link = [{ from = [9, 0, 5], to = [21, 0, 5] }, { from = [29, 0, 5], to = [41, 0, 5] }]";
    let report = check(&Folder::new(), &format!("{ISLANDS}{links}"));
    assert!(report["passed"] == true && kinds(&report, "warnings") == ["trap", "dead_end"], "{report}");
}

#[test]
fn the_baked_file_is_judged_by_its_content() {
    let (folder, scene) = (Folder::new(), "level = { file = 'yard.obj', baked = 'a.nav' }\n");
    assert_error(&check(&folder, scene), "baked_missing", "run `wayfare bake a.toml -o a.nav`");
    for option in ["", "--no-geometry"] {
        folder.write("a.toml", scene);
        folder.json(&format!("bake a.toml {option} -o a.nav"));
        folder.write("yard.obj", format!("# Newer, but the same.\n{YARD}"));
        assert_eq!(check(&folder, &format!("{scene}agent.at = [2, 0, 2]"))["passed"], true, "{option}");
        for (edit, cause) in [
            ("profile.default.radius = 0.4", "\"default\" has changed"),
            ("profile.cat = {}", "\"cat\" is not in it"),
            ("link = { from = [2, 0, 2], to = [4, 0, 2] }", "links have changed"),
            ("area = { name = 'mud', box = { min = [0, -1, 0], max = [4, 1, 4] } }", "areas"),
        ] {
            assert_error(&check(&folder, &format!("{scene}{edit}")), "baked_out_of_date", cause);
        }
        folder.write("yard.obj", YARD.replace("10 3 7", "10 4 7"));
        assert_error(&check(&folder, scene), "baked_out_of_date", "the level");
        folder.write("yard.obj", YARD);
    }
    folder.write("a.nav", &folder.read("a.nav")[..200]);
    assert_error(&check(&folder, scene), "baked_unreadable", "wayfare bake");
}

#[test]
fn a_gltf_buffer_is_a_source_too() {
    let (folder, scene) = (Folder::new(), "level = { file = 'a.gltf', baked = 'a.nav' }");
    let write_buffer = |side: f32| {
        folder.write("a.bin", [0.0, 0.0, 0.0, 0.0, 0.0, side, side, 0.0, 0.0].map(f32::to_le_bytes).concat());
    };
    let document = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]}"#;
    folder.write("a.gltf", document);
    folder.write("a.toml", scene);
    write_buffer(10.0);
    folder.json("bake a.toml -o a.nav");
    assert_eq!(check(&folder, scene)["passed"], true);
    write_buffer(12.0);
    assert_error(&check(&folder, scene), "baked_out_of_date", "geometry has changed");
}

#[test]
fn what_is_no_scene_gets_no_report() {
    let folder = Folder::new();
    folder.write("a.toml", "level.file = 'gone.obj'");
    assert_fails(&folder, "check yard.obj", 2, "needs a scene");
    assert_fails(&folder, "check a.toml", 1, "gone.obj");
}

#[test]
fn every_sample_passes() {
    let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples")).unwrap();
    for scene in samples
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "toml"))
    {
        let output = Folder::new().command("check").arg(&scene).output().unwrap();
        assert!(output.status.success(), "{scene:?}: {}", text(&output.stdout));
    }
}

#[test]
fn what_only_snaps_to_the_mesh_from_afar_is_off_it() {
    let folder = Folder::new();
    let block = "change = { time = 0, block = { name = 'a', min = [4, 0, 4], max = [6, 2, 6] } }";
    assert_error(
        &check(&folder, &format!("{ISLANDS}agent = {{ at = [5, 3, 5] }}")),
        "agent_off_mesh",
        "at 5,0,5",
    );
    assert_error(
        &check(&folder, &format!("{ISLANDS}place.well = [5, 0, 5]\n{block}")),
        "place_outside",
        "off the mesh",
    );
    let at_the_edge =
        "agent = [{ at = [0, 0.5, 5] }, { near = [1, 0, 1], count = 30 }]\nplace.edge = [0, 1, 5]";
    assert_eq!(check(&folder, &format!("{ISLANDS}{at_the_edge}"))["passed"], true);
}

#[test]
fn later_changes_and_goals_are_checked_too() {
    let folder = Folder::new();
    let with = |rest: &str| check(&folder, &format!("{ISLANDS}{rest}"));
    assert_error(
        &with("change = { time = 1, add_link = { from = [99, 0, 0], to = [5, 0, 5] } }"),
        "unattached",
        "no ground",
    );
    assert_error(
        &with("profile.crow.moves = 'fly'\nlink = { from = [9, 0, 5], to = [21, 0, 5] }"),
        "unattached",
        "walks",
    );
    let flock = "change = { time = 1, add_flock = { at = [900, 0, 0], leader = 'none', count = 3 } }";
    assert_error(&with(flock), "cannot_play", "room");
    let lost = with(
        "agent = { at = [5, 0, 5], goal = [25, 0, 5] }\nchange = { time = 1, teleport = { agents = 0, to = [900, 0, 0] } }",
    );
    assert_eq!(kinds(&lost, "warnings"), ["change", "goal_unreachable"]);
}
