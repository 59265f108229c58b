//! The gallery, and opening, reloading and saving files.

use eframe::egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;

use crate::user::{User, YARD, played, press_of};

const FLOOR: &str = "v 0 0 0\nv 0 0 20\nv 30 0 20\nv 30 0 0\nf 1 2 3 4\n";

fn add_an_agent(user: &mut User) {
    user.press("Crowd");
    user.press("Add one");
    user.click([5.0, 0.0, 5.0]);
    assert_eq!(user.run().agent_count(), 1);
}

#[test]
fn every_sample_of_the_gallery_plays_at_once() {
    let mut user = User::at_gallery();
    for title in ["Plaza", "Starlings", "Parkour", "Garrison", "Door", "Corridor", "Ring", "Sandbox"] {
        user.press(title);
        user.wait_until(|user| user.run().tick() > 2);
        assert_eq!(user.run().warnings(), [], "{title}");
        user.press("Pause");
        for tab in ["Bake", "Paths", "Build", "Crowd", "Flocks", "View", "Scene"] {
            user.press(tab);
        }
        assert!(!user.sees("unsaved"), "looking has edited {title}");
        user.press("Gallery");
    }
}

#[test]
fn a_bad_file_shows_its_error_and_leaves_the_scene_alone() {
    let mut user = User::with_scene(YARD);
    let bad = [
        ("typo.toml", "[level]\nfiel = 'x.obj'", "typo.toml, line 2"),
        ("lost.toml", "level.file = 'nowhere.obj'", "nowhere.obj"),
        ("torn.obj", "v 0 0 0\nf 1 2 3", "torn.obj, line 2"),
        ("fake.nav", "not a bake", "fake.nav"),
        ("empty.glb", "", "empty.glb"),
    ];
    for (name, text, error) in bad {
        let file = user.write(name, text);
        user.drop_file(&file);
        user.must_see(error);
        assert_eq!(user.text(), YARD);
    }
    user.press("Dismiss");
    assert!(!user.sees("empty.glb"));
    user.play(2);
}

#[test]
fn the_dialog_opens_a_file_beside_the_scene() {
    let mut user = User::with_scene(YARD);
    user.write("floor.obj", FLOOR);
    user.press("Open…");
    user.wait_until(|user| user.sees("floor.obj"));
    user.window.get_by_label_contains("floor.obj").click();
    user.settle();
    user.key(Modifiers::NONE, Key::Enter);
    assert!(user.text().contains("floor.obj"));
}

#[test]
fn a_scene_is_reloaded_when_its_file_changes_unless_that_is_broken() {
    let mut user = User::with_scene(YARD);
    user.write("scene.toml", format!("{YARD}[[agent]]\nat = [2, 0, 2]\n"));
    user.wait_until(|user| user.studio().simulation().is_some_and(|run| run.agent_count() == 1));

    user.write("scene.toml", "[level");
    user.wait_until(|user| user.sees("scene.toml, line 1"));
    assert_eq!(user.run().agent_count(), 1);
}

#[test]
fn a_level_that_changes_is_baked_again_and_edits_stay() {
    let mut user = User::at_gallery();
    let file = user.write("floor.obj", FLOOR);
    user.drop_file(&file);
    add_an_agent(&mut user);
    user.write("floor.obj", format!("{FLOOR}v 40 0 0\nf 4 3 5\n"));
    user.wait_until(|user| user.run().world().level().triangles().len() == 3);
    assert_eq!(user.run().agent_count(), 1);
}

#[test]
fn it_asks_before_it_drops_unsaved_work() {
    let mut user = User::with_scene(YARD);
    add_an_agent(&mut user);
    let (edited, other) = (user.text(), user.write("floor.obj", FLOOR));

    user.drop_file(&other);
    user.press("Cancel");
    user.write("scene.toml", format!("{YARD}# Changed elsewhere.\n"));
    user.wait_until(|user| user.sees("Another program has changed"));
    user.settle();
    user.press("Keep my edits");
    assert_eq!(user.text(), edited);

    user.drop_file(&other);
    user.press("Save them");
    assert_eq!(std::fs::read_to_string(user.path("scene.toml")).unwrap(), edited);
    assert!(user.text().contains("floor.obj"));

    add_an_agent(&mut user);
    user.press("Gallery");
    user.press("Door");
    user.press("Discard them");
    assert_eq!(user.run().agent_count(), 40);
}

#[test]
fn it_asks_before_the_window_closes() {
    let mut user = User::with_scene(YARD);
    let closes = |user: &User| {
        user.window.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close)
    };
    add_an_agent(&mut user);
    user.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    user.settle();
    assert!(!closes(&user));
    user.press("Discard them");
    assert!(closes(&user));
}

#[test]
fn a_scene_that_is_saved_elsewhere_still_finds_its_level() {
    let mut user = User::at_gallery();
    let (level, saved) = (user.write("floor.obj", FLOOR), user.path("scenes/mine.toml"));
    user.drop_file(&level);
    add_an_agent(&mut user);
    assert!(!user.studio().save_as(&level.join("under a file.toml")));
    user.settle();
    user.must_see("The scene was not saved");

    std::fs::create_dir(user.path("scenes")).unwrap();
    assert!(user.studio().save_as(&saved));
    assert!(std::fs::read_to_string(&saved).unwrap().contains("\"../floor.obj\""));
    assert_eq!(played(&saved).agent_count(), 1);
}

#[test]
fn a_saved_sample_takes_its_level_along_and_replaces_no_other() {
    let mut user = User::at_gallery();
    let (other, saved) = (user.write("door.obj", FLOOR), user.path("mine.toml"));
    user.press("Door");
    assert!(user.studio().save_as(&saved));
    let triangles = user.run().world().level().triangles().len();
    drop(user.window);
    assert_eq!(wayfare_formats::read_level(&saved).unwrap().triangles().len(), triangles);
    assert_eq!(std::fs::read_to_string(other).unwrap(), FLOOR);
}

#[test]
fn a_baked_file_can_be_played_in() {
    let mut user = User::with_scene(YARD);
    let bytes = user.run().world().to_bytes();
    let file = user.write("yard.nav", bytes);
    user.drop_file(&file);
    user.must_see("A baked file keeps its profiles");
    add_an_agent(&mut user);
    user.right_click([9.0, 0.0, 5.0]);
    user.press("Build");
    user.press("Link");
    user.click([12.0, 0.0, 5.0]);
    user.click([18.0, 0.0, 5.0]);
    assert_eq!(user.run().world().links().count(), 1);
    user.play(30);
    assert!(user.run().positions()[0][0] > 6.0);
}

#[test]
fn data_is_out_of_date_until_its_changed_level_is_baked() {
    let mut user = User::at_gallery();
    let file = user.write("floor.obj", FLOOR);
    user.drop_file(&file);
    assert!(user.text().contains("[profile.default]"));
    user.must_see("in 1 component");
    user.write("floor.obj", "v 0 0 0\nf 1 2 3");
    user.wait_until(|user| user.sees("The bake failed"));
    user.must_see("Out of date");
    user.write("floor.obj", FLOOR);
    user.wait_until(|user| user.sees("Built"));
}

#[test]
fn it_asks_about_edits_that_are_made_while_a_file_opens() {
    let mut user = User::with_scene(YARD);
    // Both come in one frame, so the opening cannot end between them.
    let dropped =
        eframe::egui::DroppedFile { path: Some(user.write("floor.obj", FLOOR)), ..Default::default() };
    let press = press_of(&user.window.get_by_label("Add a walker"));
    user.window.input_mut().dropped_files.push(dropped);
    user.window.input_mut().events.push(press);
    user.settle();
    user.press("Save them");
    assert!(std::fs::read_to_string(user.path("scene.toml")).unwrap().contains("walker"));
    assert!(user.text().contains("floor.obj"));
}

#[test]
fn it_asks_before_it_overwrites_a_change_that_could_not_be_loaded() {
    let mut user = User::with_scene(YARD);
    let file = user.write("scene.toml", "[level");
    user.wait_until(|user| user.sees("scene.toml, line 1"));
    for (answer, text) in [("Cancel", "[level"), ("Overwrite", YARD)] {
        user.key(Modifiers::COMMAND, Key::S);
        user.press(answer);
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
    user.key(Modifiers::COMMAND, Key::S);
    assert!(!user.sees("Overwrite"));
}
