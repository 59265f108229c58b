//! A scene's agents: reading them, and putting them into a world.

use wayfare::{AgentSettings, AgentState, AvoidanceId};
use wayfare_formats::{Result, Scene, read_scene};

use crate::run::Run;
use crate::{Folder, assert_refused};

/// The agents start on line 2.
fn read(folder: &Folder, agents: &str) -> Result<Scene> {
    folder.file("floor.obj", "v 0 0 0\nv 0 0 20\nv 30 0 20\nv 30 0 0\nf 1 2 3 4\n");
    read_scene(folder.file("scene.toml", format!("level.file = 'floor.obj'\n{agents}")))
}

#[test]
fn every_setting_reaches_the_agent() {
    let text = "[[agent]]\nat = [5, 0, 5]\nradius = 0.2\nheight = 1.5\nspeed = 2\nacceleration = 3
        turn_rate = 90\nneighbour_range = 4\nshort_cut_range = 5\nseparation_weight = 6\npriority = 255
        groups = 0b110\navoided_groups = 1\navoidance = 'careful'\nanticipates_turns = false\navoids = false
        separates = false\ntakes_short_cuts = false\nreplans = false";
    let expected = AgentSettings::new()
        .with_radius(0.2)
        .with_height(1.5)
        .with_speed(2.0)
        .with_acceleration(3.0)
        .with_turn_rate(90.0)
        .with_neighbour_range(4.0)
        .with_short_cut_range(5.0)
        .with_separation_weight(6.0)
        .with_priority(255)
        .with_groups(6)
        .with_avoided_groups(1)
        .with_avoidance(AvoidanceId::CAREFUL)
        .with_anticipates_turns(false)
        .with_avoids(false)
        .with_separates(false)
        .with_takes_short_cuts(false)
        .with_replans(false);
    assert_eq!(Run::new(text, 0).agent(0).settings(), expected);
}

#[test]
fn every_order_is_carried_out() {
    let text = "agent = [
        { at = [2, 0, 4], follow = 1, within = 2 },
        { at = [4, 0, 2], goal = [28, 0, 2], within = 5 },
        { at = [2, 0, 7], goal = [33, 0, 7], partial = true },
        { at = [2, 0, 10], waypoints = [[8, 0, 10], [8, 0, 12]] },
        { at = [15, 0, 12], waypoints = [[20, 0, 12], [15, 0, 12]], repeat = true },
        { at = [2, 0, 15], velocity = [1, 0, 0] },
        { at = [2, 0, 18], hold = true },
        { at = [8, 0, 18], hold = false },
    ]";
    let run = Run::new(text, 15);
    let [x, _, z] = run.agent(1).position();
    assert!(run.distance(0, [x, z]) < 3.0 && (3.0..5.1).contains(&run.distance(1, [28.0, 2.0])));
    assert!(run.distance(2, [30.0, 7.0]) < 1.0 && run.distance(3, [8.0, 12.0]) < 0.3);
    assert!(run.distance(5, [17.0, 15.0]) < 0.5);
    let states = [4, 6, 7].map(|number| run.agent(number).state());
    assert_eq!(states, [AgentState::Moving, AgentState::Arrived, AgentState::Idle]);
}

#[test]
fn a_count_is_a_block_that_can_end_in_a_formation() {
    let text = "[[agent]]\nat = [2, 0, 18]
        [[agent]]\nat = [5, 0, 10]\ncount = 6\ngoal = [20, 0, 10]\nformation = 'ring'\nspacing = 3";
    let run = Run::new(text, 20);
    let starts: Vec<_> = Run::new(text, 0).0.positions()[1..].iter().map(|at| [at[0], at[2]]).collect();
    assert_eq!(starts, [9.625, 10.375].map(|z| [4.25, 5.0, 5.75].map(|x| [x, z])).concat());
    for number in 1..7 {
        assert_eq!(run.agent(number).settings().user_data, number as u64);
        assert!((run.distance(number, [20.0, 10.0]) - 3.0).abs() < 0.3);
    }
}

#[test]
fn those_who_cannot_be_placed_keep_their_numbers() {
    let text = "agent = [
        { at = [90, 0, 2], count = 2, goal = [5, 0, 5], formation = 'line' },
        { at = [2, 0, 2], radius = 2 },
        { at = [2, 0, 2], follow = 0 },
    ]";
    let run = Run::new(text, 1);
    assert_refused(run.warning(1), &["scene.toml, line 3: agent 1 stays", "no ground"]);
    assert_refused(run.warning(2), &["line 4: agent 2 stays", "radius", "larger profile"]);
    assert_eq!(run.agent(3).state(), AgentState::Idle);
}

#[test]
fn a_bad_key_is_refused_with_its_line() {
    let folder = Folder::new();
    for (other, bad, cause) in [
        ("", "gaol = [1, 0, 1]", "did you mean \"goal\""),
        ("", "profile = 'cat'", "no profile called \"cat\""),
        ("", "goal = [1, nan, 1]", "finite"),
        ("goal = [1, 0, 1]", "hold = true", "goal and hold are both orders"),
        ("count = 3", "follow = 3", "from 0 to 2"),
        ("count = 3", "follow = 2", "itself"),
        ("", "follow = -1", "whole number"),
        ("", "waypoints = []", "at least one"),
        ("goal = [1, 0, 1]", "repeat = true", "only goes with waypoints"),
        ("hold = true", "within = 1", "only goes with goal or follow or waypoints"),
        ("goal = [1, 0, 1]", "within = -1", "from 0 to"),
        ("count = 3", "formation = 'ring'", "only goes with goal"),
        ("goal = [1, 0, 1]", "formation = 'ring'", "only goes with count"),
        ("", "formation = 'star'", "one of ring, line"),
        ("", "spacing = 2", "only goes with formation"),
        ("", "spacing = 0", "from 0.001"),
        ("", "count = 0", "from 1 to 100000"),
        ("", "count = 100001", "from 1 to 100000"),
        ("", "speed = -1", "speed is -1"),
        ("", "priority = 256", "from 0 to 255"),
        ("", "groups = 0x1_0000_0000", "to 4294967295"),
        ("", "separation_weight = 11", "from 0 to 10"),
        ("", "avoidance = 'best'", "no avoidance called \"best\""),
        ("", "avoids = 1", "true or false"),
    ] {
        assert_refused(
            read(&folder, &format!("[[agent]]\nat = [1, 0, 1]\n{other}\n{bad}")),
            &["line 5:", cause],
        );
    }
    assert_refused(read(&folder, "[[agent]]\ncount = 2"), &["line 2:", "no \"at\""]);
    let horde = "[[agent]]\nat = [1, 0, 1]\ncount = 100000\n".repeat(11);
    assert_refused(read(&folder, &horde), &["line 32:", "at most 1000000"]);
}

/// Counting the lines for each table would take minutes.
#[test]
fn fifty_thousand_tables_are_read_to_the_end() {
    let many = "[[agent]]\nat = [1.5, 0, 1.5]\nfollow = 50000\n".repeat(50_000);
    let text = format!("{many}[[agent]]\nat = [1, 0, 1]\nfollow = 50001");
    assert_refused(read(&Folder::new(), &text), &["line 150004:", "from 0 to 50000"]);
}

#[test]
fn agents_near_a_wall_start_in_free_space_and_turn_to_their_facing() {
    let folder = Folder::new();
    let scene =
        read(&folder, "[[agent]]\nnear = [0.5, 0, 0.5]\ncount = 30\nhold = true\nfacing = [-1, 0, 0]")
            .unwrap();
    let (world, _) = scene.to_world(&wayfare::BakeOptions::new()).unwrap();
    let mut simulation = wayfare_formats::Simulation::new(&scene, world).unwrap();
    let starts = simulation.positions();
    (0..30).for_each(|_| simulation.step().unwrap());
    assert!(simulation.warnings().is_empty() && starts.len() == 30);
    for (number, agent) in simulation.world().agents().enumerate() {
        assert!((agent.position()[0] - starts[number][0]).abs() < 0.1 && agent.heading()[0] < -0.99);
        assert_eq!(agent.user_data(), number as u64);
    }
    assert_refused(read(&folder, "[[agent]]\nat = [1, 0, 1]\nnear = [1, 0, 1]"), &["line 4", "remove one"]);
    let missing = read_scene("no such scene.toml").unwrap_err();
    assert_eq!(missing.kind(), wayfare::ErrorKind::Unreadable);
}
