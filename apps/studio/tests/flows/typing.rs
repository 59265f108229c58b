//! Typing a scene's text.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::user::{User, YARD};

/// Replaces the whole text, and does not apply it.
fn type_text(user: &mut User, text: &str) {
    user.press("Scene");
    user.window.get_by_role(Role::MultilineTextInput).focus();
    user.settle();
    user.key(Modifiers::COMMAND, Key::A);
    user.window.event(Event::Paste(text.to_owned()));
    user.settle();
}

fn saved(user: &User) -> String {
    std::fs::read_to_string(user.path("scene.toml")).unwrap()
}

fn place_a_box(user: &mut User) {
    user.press("Build");
    user.press("Box");
    user.click([5.0, 0.0, 5.0]);
    assert!(user.text().contains("[[change]]"));
}

#[test]
fn typed_text_is_unsaved_work_and_saving_applies_it() {
    let (mut user, typed) = (User::with_scene(YARD), format!("{YARD}# Typed.\n"));
    type_text(&mut user, &typed);
    user.must_see("(unsaved)");
    let other = user.write("other.toml", YARD);
    user.drop_file(&other);
    user.press("Cancel");
    user.key(Modifiers::COMMAND, Key::S);
    assert_eq!(saved(&user), typed);
    assert!(!user.sees("(unsaved)"));

    type_text(&mut user, "[level");
    user.key(Modifiers::COMMAND, Key::S);
    ["The scene was not saved", "line 1", "(unsaved)"].into_iter().for_each(|text| user.must_see(text));
    assert_eq!(saved(&user), typed);
}

#[test]
fn leaving_the_tab_applies_the_text() {
    let mut user = User::with_scene(YARD);
    type_text(&mut user, &format!("{YARD}# Typed.\n"));
    place_a_box(&mut user);
    assert!(user.text().contains("# Typed."));
}

#[test]
fn typed_text_undoes_later_edits_only_when_told_to() {
    let (mut user, typed) = (User::with_scene(YARD), format!("{YARD}# Typed.\n"));
    type_text(&mut user, "[level");
    user.press("Bake");
    user.must_see("The typed text is kept, but not applied");
    user.press("Dismiss");
    place_a_box(&mut user);
    type_text(&mut user, &typed);
    user.must_see("Applying this text undoes those edits");
    user.press("Save");
    user.must_see("The scene was not saved");
    assert!(user.text().contains("[[change]]") && saved(&user) == YARD);
    user.press("Apply anyway");
    assert_eq!(user.text(), typed);
}

#[test]
fn a_reload_asks_before_it_drops_typed_text() {
    let (mut user, outside) = (User::with_scene(YARD), format!("{YARD}# Changed elsewhere.\n"));
    type_text(&mut user, &format!("{YARD}# Typed.\n"));
    user.write("scene.toml", &outside);
    user.wait_until(|user| user.sees("Another program has changed"));
    user.settle();
    user.press("Reload");
    assert_eq!(user.text(), outside);
    assert!(!user.sees("Not applied yet"));
}
