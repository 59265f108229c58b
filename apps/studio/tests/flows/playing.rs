//! Time: stepping, rewinding, undoing, and saving a run that plays the same elsewhere.

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable;

use crate::user::{User, YARD};

fn with_walkers(changes: &str) -> User {
    let mut user = User::with_scene(&format!(
        "{YARD}[[agent]]\ncount = 9\nat = [4, 0, 4]\ngoal = [26, 0, 4]\n{changes}"
    ));
    user.press("Select all");
    user
}

#[test]
fn going_back_gives_the_very_same_states() {
    let mut user = with_walkers("");
    let start = user.run().hash();
    user.play(40);
    let (tick, hash) = (user.run().tick(), user.run().hash());
    user.press("Step");
    assert!(user.run().tick() == tick + 1 && user.run().hash() != hash);
    user.press("Back");
    assert_eq!((user.run().tick(), user.run().hash()), (tick, hash));
    user.press("Rewind");
    assert_eq!((user.run().tick(), user.run().hash()), (0, start));
}

#[test]
fn undo_and_redo_reach_into_the_past() {
    let mut user = with_walkers("");
    let text = user.text();
    user.press("End");
    let plain = user.run().hash();

    user.press("Rewind");
    user.play(10);
    user.slide("Speed", [0.5, 0.1]);
    user.press("End");
    let slowed = user.run().hash();
    assert_ne!(slowed, plain);

    user.press("Undo");
    assert_eq!((user.text(), user.run().hash()), (text, plain), "a drag is one step of the history");
    assert!(!user.sees("unsaved"));
    user.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.run().hash(), slowed);
}

#[test]
fn a_run_with_edits_of_every_kind_is_saved_with_its_hash() {
    let mut user = with_walkers("");
    user.press("Play");
    user.slide("Speed", [0.2, 0.4]);
    user.right_click([8.0, 0.0, 17.0]);
    for (tool, at) in [("Box", [7.0, 0.0, 12.0]), ("Area", [10.0, 0.0, 17.0]), ("Link", [12.0, 0.0, 8.0])] {
        user.press("Build");
        user.press(tool);
        user.click(at);
    }
    user.click([19.0, 0.0, 8.0]);
    user.drag([7.0, 1.75, 12.0], [5.0, 1.75, 15.0]);
    user.press("Flocks");
    user.press("Add a flock");
    user.click([24.0, 0.0, 12.0]);
    user.click([20.0, 0.0, 4.0]);
    user.press("Pause");
    user.play(30);

    let reached = user.run().tick();
    assert!(reached > 120, "it has not gone on past the scene's end");
    user.must_save_the_same_run();
    assert!(user.run().tick() >= reached);
}

#[test]
fn later_changes_stay_unless_they_no_longer_fit() {
    let changes =
        "[[change]]\ntime = 0\nadd_obstacle = { name = 'crate', min = [20, 0, 10], max = [22, 2, 12] }
        [[change]]\ntime = 3\nmove_prop = { name = 'crate', by = [1, 0, 0] }\n";
    let mut user = with_walkers(changes);
    user.play(3);
    user.press("Hold position");
    assert!(user.text().contains("by = [1, 0, 0]"));

    ["Build", "crate", "Remove"].into_iter().for_each(|label| user.press(label));
    user.must_see("no longer fit");
    assert!(!user.text().contains("by = [1, 0, 0]"));
    user.must_save_the_same_run();
}

#[test]
fn the_text_can_be_typed_in_and_a_mistake_is_shown() {
    let mut user = User::with_scene(YARD);
    user.press("Scene");
    for typed in ["[[agent]]\nat = [2, 0, 2]\n", "goall = 3\n"] {
        user.window.get_by_role(Role::MultilineTextInput).focus();
        user.settle();
        user.key(Modifiers::COMMAND, Key::End);
        user.window.get_by_role(Role::MultilineTextInput).type_text(typed);
        user.settle();
        user.press("Apply");
        assert_eq!(user.run().agent_count(), 1);
    }
    user.must_see("line 17");
    assert!(!user.text().contains("goall"));
}

#[test]
fn the_cameras_orbit_and_fly() {
    let mut user = User::with_scene(YARD);
    let (middle, corner) = ([15.0, 0.0, 10.0], [0.0, 0.0, 0.0]);
    let mut turn = |camera| {
        user.press(camera);
        let before = [middle, corner].map(|point| user.spot(point));
        user.drag_spots([pos2(100.0, 200.0), pos2(160.0, 200.0)]);
        [user.spot(middle).distance(before[0]), user.spot(corner).distance(before[1])]
    };
    let ([orbit_middle, orbit_corner], [fly_middle, _]) = (turn("Orbit"), turn("Fly"));
    assert!(orbit_middle < orbit_corner && 4.0 * orbit_middle < fly_middle);
}
