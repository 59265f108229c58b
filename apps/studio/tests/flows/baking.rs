//! Editing profiles, and baking.

use egui_kittest::kittest::Queryable;

use crate::user::{User, YARD, press_of};

fn radius(user: &mut User) -> f32 {
    let world = user.run().world();
    world.profile(world.profiles().next().unwrap()).unwrap().radius
}

#[test]
fn an_edited_profile_is_baked_and_keeps_its_comments() {
    let mut user = User::with_scene(YARD);
    user.slide("Radius", [0.5, 0.7]);
    assert!(radius(&mut user) > 0.5);
    assert!(user.text().starts_with("# A yard.") && user.text().contains(" # Slim."));

    user.press("Add a flier");
    ["Built", "voxels of 0.3 m", "Octree depth", "Memory of air"]
        .into_iter()
        .for_each(|text| user.must_see(text));
}

#[test]
fn a_bake_can_be_put_off_stopped_and_cleared() {
    let mut user = User::with_scene(YARD);
    user.tick("Bake after each edit");
    user.slide("Radius", [0.5, 0.7]);
    user.must_see("Out of date");
    user.press("Bake now");
    user.must_see("Built");
    let baked = radius(&mut user);

    user.press("Clear");
    user.must_see("Not built");
    assert!(user.studio().simulation().is_none());

    // Both come in one frame, so the bake cannot end between them.
    let [bake, stop] = ["Bake now", "Stop"].map(|label| user.window.get_by_label(label));
    let presses = [bake, stop].map(|button| press_of(&button));
    user.window.input_mut().events.extend(presses);
    user.settle();
    user.must_see("Not built");

    user.press("Play");
    assert_eq!(radius(&mut user), baked);
}

#[test]
fn a_bake_that_fails_says_why() {
    let user = User::with_scene(&format!(
        "{YARD}[profile.gnat]\nmoves = 'fly'\nradius = 0.001\n[level]\nmemory_limit = 1\n"
    ));
    user.must_see("The bake failed");
    user.must_see("Not built");
}

#[test]
fn an_edit_that_the_scene_refuses_is_not_made() {
    let mut user =
        User::with_scene(&format!("{YARD}[profile.cat]\n[[agent]]\nprofile = 'guard'\nat = [2, 0, 2]\n"));
    user.press("Bake");
    let before = user.text();
    user.press("Remove this profile");
    user.must_see("That edit was not made");
    assert_eq!(user.text(), before);
}

#[test]
fn every_layer_can_be_switched_on() {
    let mut user = User::with_scene(&format!("{YARD}[profile.crow]\nmoves = 'fly'\nradius = 1\n"));
    user.press("View");
    for layer in wayfare::Layer::ALL {
        let name = layer.name().replace('_', " ");
        let label = name[..1].to_uppercase() + &name[1..];
        user.tick(&label);
        user.tick(&label);
    }
    user.tick("Only within a box");
    user.tick("Slice of the air");
    assert_eq!(user.text().matches("[[change]]").count(), 0);
}

#[test]
fn the_toolbar_counts_and_lists_the_warnings_of_the_bake_and_the_run() {
    assert!(!User::with_scene(YARD).sees("warning"));
    let link = format!("{YARD}[[link]]\nname = 'loose'\nfrom = [2, 0, 2]\nto = [90, 0, 90]\n");
    assert!(User::with_scene(&link).first_spot_of("1 warning").is_some());

    let mut user = User::with_scene(&format!("{link}[[agent]]\nat = [80, 0, 80]\n"));
    user.press("View");
    let unplaced = user.run().warnings()[0].to_string();
    assert!(!user.sees("loose") && !user.sees(&unplaced));
    user.press("2 warnings");
    user.must_see("loose");
    user.must_see(&unplaced);
}
