//! Rewinding a simulation, and editing its scene while it plays.

use crate::assert_refused;
use crate::run::{Run, changes, on_floor};

const START: &str = "agent = { at = [5, 0, 10], count = 9, goal = [25, 0, 10] }
    flock = { leader = 0, count = 5 }
    [[change]]\ntime = 0.5\nblock = { name = 'crate', min = [14, -1, 8], max = [16, 2, 12] }\n";

#[test]
fn a_clone_plays_on_to_the_same_end() {
    let run = Run::new(START, 1);
    let rewound = Run(run.0.clone());
    let run = run.until(11);
    assert_eq!(
        (run.0.is_finished(), run.0.tick(), rewound.0.is_finished(), rewound.0.tick()),
        (true, 330, false, 30)
    );
    assert_ne!(rewound.0.hash(), run.0.hash());
    assert_eq!(rewound.until(11).0.hash(), run.0.hash());
}

#[test]
fn a_scene_that_is_edited_as_it_plays_gives_the_same_when_it_is_played_again() {
    let mut text = format!("{START}{}", changes(&[(0.0, "add_agent.at = [2, 0, 2]")]));
    let mut run = Run::new(START, 0).0;
    assert!(run.adopt(&on_floor(&text).unwrap()).unwrap() && run.agent_count() == 10);
    for actions in [
        [
            "add_agent = { at = [9, 0, 3], count = 4, tags = 'key' }",
            "order = { agents = [9, 12], goal = [20, 0, 3] }",
        ],
        [
            "move_prop = { name = 'crate', by = [1, 0, 0] }",
            "set_flock = { name = 0, count = 9, settings = 'herd' }",
        ],
        [
            "add_zone = { name = 'spill', area = 'oil', min = [9, -1, 0], max = [12, 1, 9] }",
            "remove_agent = 3",
        ],
    ] {
        (0..17).for_each(|_| run.step().unwrap());
        for action in actions {
            text = format!("# Every line moves down.\n{text}{}", changes(&[(run.next_seconds(), action)]));
            assert!(run.adopt(&on_floor(&text).unwrap()).unwrap(), "{action}");
            // A paused editor shows the change at once.
            run.apply_changes(run.next_seconds()).unwrap();
        }
    }
    assert_eq!(Run(run).until(5).0.hash(), Run::new(&text, 5).0.hash());
}

#[test]
fn an_edit_to_the_past_is_not_adopted() {
    let mut run = Run::new(START, 1).0;
    for text in [
        START.replace("count = 9", "count = 8"),
        START.replace("0.5", "2"),
        format!("sim.seed = 1\n{START}"),
        format!("level.min_island = 1\n{START}"),
        format!("profile.cat = {{}}\n{START}"),
        format!("{START}{}", changes(&[(1.0, "unblock = 'crate'")])),
    ] {
        assert!(!run.adopt(&on_floor(&text).unwrap()).unwrap(), "{text}");
    }
    assert!(
        run.adopt(&on_floor(&format!("sim.seconds = 1\nplace.a = [1, 0, 1]\n{START}")).unwrap()).unwrap()
    );
    assert!(run.is_finished());
}

#[test]
fn a_change_that_fails_leaves_no_trace_and_can_be_edited_away() {
    let text = |count| {
        format!("{START}{}", changes(&[(1.01, &format!("add_flock = {{ leader = 1, count = {count} }}"))]))
    };
    let mut run = Run::new(&text(9000), 1);
    assert_refused(run.0.step(), &["scene.toml, line 7", "there is room for"]);
    assert!(run.0.adopt(&on_floor(&text(3)).unwrap()).unwrap());
    assert_eq!(run.until(2).0.hash(), Run::new(&text(3), 2).0.hash());
}
