//! Running and drawing scenes with agents.

use serde_json::{Value, json};

use crate::{Folder, assert_fails, number, text};

fn last_positions(folder: &Folder) -> Vec<[f64; 3]> {
    let line: Value = serde_json::from_str(text(&folder.read("run.jsonl")).lines().last().unwrap()).unwrap();
    serde_json::from_value(line["positions"].clone()).unwrap()
}

#[test]
fn everybody_arrives_in_the_samples() {
    let folder = Folder::new();
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples");
    for (name, count) in [("door", 40), ("corridor", 24), ("ring", 32)] {
        for file in ["obj", "toml"].map(|extension| format!("{name}.{extension}")) {
            folder.write(&file, std::fs::read(samples.join(&file)).unwrap());
        }
        let output = folder.run(&format!("sim {name}.toml --json"));
        assert_eq!(text(&output.stderr), "", "{name}");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&report["agents"], &report["arrived"]), (&json!(count), &json!(count)), "{name}");
    }
}

#[test]
fn agents_follow_an_up_axis_from_the_command_line() {
    let folder = Folder::new();
    folder.write("flat.obj", "v 0 0 0\nv 20 0 0\nv 20 10 0\nv 0 10 0\nf 1 2 3 4\n");
    let agents = "[{ at = [2, 8, 0], goal = [9, 7, 0] }, { at = [15, 1, 0], velocity = [0, 0.5, 0] }]";
    folder.write("flat.toml", format!("level.file = 'flat.obj'\nagent = {agents}"));
    folder.json("sim flat.toml --up z --record run.jsonl");
    for (position, expected) in last_positions(&folder).into_iter().zip([[9.0, 7.0, 0.0], [15.0, 6.0, 0.0]]) {
        assert!((0..3).all(|axis| (position[axis] - expected[axis]).abs() < 0.3), "{position:?}");
    }
}

#[test]
fn agents_that_cannot_be_placed_stay_and_get_a_few_warnings() {
    let folder = Folder::new();
    let agents = "[{ at = [50, 7, 50], count = 25, goal = [2, 0, 2] }, { at = [2, 0, 2], goal = [5, 0, 5] }]";
    folder.write("lost.toml", format!("level.file = 'yard.obj'\nagent = {agents}"));
    let output = folder.run("sim lost.toml --record run.jsonl");
    let warnings: Vec<_> = text(&output.stderr).lines().collect();
    assert!(text(&output.stdout).contains("Agents: 26, of which 1 arrived"));
    assert!(warnings[0].contains("lost.toml, line 2: agent 0 stays"), "{warnings:?}");
    assert_eq!(warnings[10..], ["warning: 15 more of the 26 agents cannot be placed either"]);
    assert_eq!(last_positions(&folder)[12], [50.0, 7.0, 50.0]);
    assert_eq!(folder.json("render lost.toml --trails --size 64x64 -o a.png")["agents"], 26);
}

#[test]
fn a_picture_shows_starts_and_trails_up_to_a_time() {
    let folder = Folder::new();
    folder.write("empty.toml", "level.file = 'yard.obj'");
    let agent = "agent = { at = [2, 0, 2], goal = [18, 0, 2] }";
    folder.write("walk.toml", format!("level.file = 'yard.obj'\nsim.seconds = 4\n{agent}"));
    let picture = |arguments: &str| {
        let report = folder.json(&format!("render {arguments} --size 200x120 -o a.png"));
        (folder.read("a.png"), [&report["agents"], &report["ticks"]].map(number))
    };
    let [empty, start, early, whole] =
        ["empty.toml", "walk.toml", "walk.toml --trails --time 1", "walk.toml --trails"].map(picture);
    assert_eq!([empty.1, start.1, early.1, whole.1], [[0.0, 0.0], [1.0, 0.0], [1.0, 30.0], [1.0, 120.0]]);
    assert!(empty.0 != start.0 && start.0 != early.0 && early.0 != whole.0);
    assert!(whole == picture("walk.toml --trails --top --time 4 --threads 1"));
    assert!(whole != picture("walk.toml --trails --elevation 40"));
    assert!(
        text(&folder.run("render empty.toml --trails --size 64x64 -o a.png").stderr).contains("no agents")
    );
    assert_fails(&folder, "render yard.obj --trails -o a.png", 2, "--trails needs a scene");
    assert_fails(&folder, "render walk.toml --trails --time inf -o a.png", 2, "lower --time");
}

#[test]
fn the_flock_of_the_sample_follows_its_leader_into_the_tower_and_out() {
    let folder = Folder::new();
    folder.write("keep.obj", include_str!("../../../../samples/keep.obj"));
    folder.write("flock.toml", include_str!("../../../../samples/flock.toml"));
    let report = folder.json("sim flock.toml --record run.jsonl --every 900");
    assert_eq!([&report["agents"], &report["arrived"], &report["members"]], [1, 1, 80]);
    let positions = last_positions(&folder);
    let is_near = |at: &[f64; 3]| (0..3).all(|axis| (at[axis] - positions[0][axis]).abs() < 9.0);
    assert!(positions.len() == 81 && positions.iter().all(is_near), "{positions:?}");
}

#[test]
fn the_program_plays_a_scene_as_the_library_does() {
    let folder = Folder::new();
    let text = "level.shape = { min = [0, -1, 0], max = [20, 0, 20] }\nsim.seconds = 1
        agent = { at = [2, 0, 2], goal = [18, 0, 2] }\nflock = { at = [9, 0, 9], count = 3 }
        change = { time = 0.5, add_agent = { at = [5, 0, 5], follow = 0 } }";
    folder.write("late.toml", text);
    let scene = wayfare_formats::parse_scene(text, "late.toml").unwrap();
    let (world, _) = scene.to_world(&wayfare::BakeOptions::new()).unwrap();
    let mut simulation = wayfare_formats::Simulation::new(&scene, world).unwrap();
    (0..30).for_each(|_| simulation.step().unwrap());
    assert_eq!(folder.json("sim late.toml")["hash"], format!("{:016x}", simulation.hash()));
    let picture = folder.json("render late.toml --time 1 --size 64x64 -o a.png");
    assert_eq!([&picture["agents"], &picture["members"]], [2, 3]);
    for option in ["--cell", "--cell-size"] {
        let baked = folder.json(&format!("bake late.toml {option} 0.25 -o a.nav"));
        assert_eq!(baked["profiles"][0]["ground"]["cell_size"], 0.25);
    }
}
