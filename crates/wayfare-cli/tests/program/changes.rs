//! Queries at a time in a scene, and running one.

use serde_json::{Value, json};

use crate::{Folder, assert_fails, number, text};

/// The gap beside the wall is shut from 0.3 to 2 seconds.
const GATE: &str = "level.file = 'yard.obj'\n\
    [[change]]\ntime = 0.30000000000000004\nblock = { name = 'gate', min = [9, -1, 6], max = [11, 3, 11] }\n\
    [[change]]\ntime = 2\nunblock = 'gate'\n";

fn gate(sim: &str) -> Folder {
    let folder = Folder::new();
    folder.write("gate.toml", format!("{GATE}[sim]\n{sim}"));
    folder
}

#[test]
fn queries_see_the_changes_up_to_their_time() {
    let folder = gate("");
    for (time, is_open) in [("", true), ("--time 0.29", true), ("--time 0.3", false), ("--time 2", true)] {
        let trip = format!("gate.toml --from 2,0,8.5 --to 18,0,8.5 {time}");
        let (path, ray) = if is_open { ("complete", "clear") } else { ("unreachable", "hit") };
        assert_eq!(folder.json(&format!("path {trip}"))["status"], path, "{time}");
        assert_eq!(folder.json(&format!("raycast {trip}"))["status"], ray, "{time}");
        assert_eq!(folder.json(&format!("render {trip} --size 64x64 -o a.png"))["paths"][0]["status"], path);
    }
    let flight = folder.json("raycast gate.toml --moves fly --from 2,1,8.5 --to 18,1,8.5 --time 1");
    assert_eq!(flight["status"], "hit");
}

#[test]
fn changes_follow_an_up_axis_from_the_command_line() {
    let folder = Folder::new();
    folder.write("flat.obj", "v 0 0 0\nv 20 0 0\nv 20 10 0\nv 0 10 0\nf 1 2 3 4\n");
    let wall = "block = { name = 'wall', min = [9, -1, -1], max = [11, 11, 2] }";
    folder.write("flat.toml", format!("level.file = 'flat.obj'\n[[change]]\ntime = 0\n{wall}"));
    assert_eq!(
        folder.json("path flat.toml --up z --from 2,5,0 --to 18,5,0 --time 0")["status"],
        "unreachable"
    );
}

#[test]
fn a_run_reports_its_times_and_records_the_first_every_nth_and_the_last_tick() {
    let folder = gate("seconds = 2.5\nrate = 10");
    let report = folder.json("sim gate.toml --record run.jsonl --every 10");
    assert_eq!(
        ["ticks", "agents", "arrived", "changes"].map(|key| number(&report[key])),
        [25.0, 0.0, 0.0, 2.0]
    );
    for times in [&report["step_ms"], &report["change_ms"]] {
        let [mean, p99, max] = ["mean", "p99", "max"].map(|key| number(&times[key]));
        assert!(0.0 < mean && mean <= max && p99 <= max, "{report}");
    }
    assert_eq!(report["hash"], folder.json("sim gate.toml --threads 1")["hash"]);
    let recording = folder.read("run.jsonl");
    let lines: Vec<Value> =
        text(&recording).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines, [0, 10, 20, 25].map(|tick| json!({ "tick": tick, "positions": [], "events": [] })));
    assert!(text(&folder.run("sim gate.toml").stdout).starts_with("Ticks: 25; "));
}

#[test]
fn a_change_falls_in_the_first_tick_at_its_time_and_later_ones_are_warned_of() {
    for (seconds, ticks, changes) in [(0.0, 0, 0), (0.26, 8, 0), (0.3, 9, 1), (2.0, 60, 2)] {
        let output = gate(&format!("seconds = {seconds}")).run("sim gate.toml --json");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&report["ticks"], &report["changes"]), (&json!(ticks), &json!(changes)));
        assert_eq!(number(&report["change_ms"]["max"]) > 0.0, changes > 0);
        assert_eq!(text(&output.stderr).contains("set seconds in [sim] to 2 or more"), changes < 2);
    }
}

#[test]
fn a_run_that_fails_keeps_the_old_recording() {
    let folder = gate("");
    // Only data can tell that this is too large, so the run has begun by then.
    let huge = "add_shape = { name = 'plain', min = [-90000, -1, -90000], max = [90000, 0, 90000] }";
    folder.write("huge.toml", format!("{GATE}[[change]]\ntime = 1\n{huge}"));
    folder.write("old.jsonl", "old");
    let files = || folder.0.path().read_dir().unwrap().count();
    let before = files();
    for (arguments, code, cause) in [
        ("sim huge.toml --record old.jsonl", 1, "huge.toml, line 8: \"plain\""),
        ("sim gate.toml --record nowhere/run.jsonl", 1, "nowhere"),
        ("sim gate.toml --record gate.toml", 2, ".jsonl"),
        ("sim gate.toml --record old.jsonl --every 0", 2, "--every"),
        ("sim gate.toml --acceleration 0", 2, "--acceleration"),
        ("sim yard.obj", 2, "needs a scene"),
        ("path yard.obj --from 1,0,1 --to 2,0,2 --time 1", 2, "--time needs a scene"),
        ("path gate.toml --from 1,0,1 --to 2,0,2 --time -1", 2, "--time"),
        ("path gate.toml --from 1,0,1 --to 2,0,2 --time nan", 2, "--time"),
    ] {
        assert_fails(&folder, arguments, code, cause);
    }
    assert_eq!((folder.read("old.jsonl"), files()), (b"old".to_vec(), before));
}

#[test]
fn info_counts_the_props_of_a_saved_world() {
    let folder = gate("");
    let scene = wayfare_formats::read_scene(folder.0.path().join("gate.toml")).unwrap();
    let (mut world, _) = scene.to_world(&wayfare::BakeOptions::new()).unwrap();
    scene.apply_level_changes(&mut world, 1.0).unwrap();
    folder.write("saved.nav", world.to_bytes());
    assert_eq!(folder.json("info saved.nav")["props"], 1);
    assert!(text(&folder.run("info saved.nav").stdout).contains("Props: 1"));
    assert_eq!(folder.json("bake gate.toml -o gate.nav")["props"], 0);
}
