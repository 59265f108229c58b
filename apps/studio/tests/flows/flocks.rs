//! Flocks.

use eframe::egui::{PointerButton, vec2};
use wayfare::{Flock, FlockSettings};

use crate::user::{User, YARD};

fn flock(user: &mut User) -> &Flock {
    let run = user.run();
    run.world().flock(run.flock_id(0).unwrap()).unwrap()
}

fn with_birds() -> User {
    let mut user = User::with_scene(&YARD.replace("radius = 0.3", "moves = 'fly'\nradius = 0.25"));
    user.press("Flocks");
    user.press("Add a flock");
    user.click([6.0, 0.0, 10.0]);
    user
}

#[test]
fn a_flock_blends_from_one_preset_to_another() {
    let mut user = with_birds();
    assert_eq!(flock(&mut user).members().len(), 40);
    assert_eq!(flock(&mut user).settings(), &FlockSettings::birds());
    user.click([25.0, 0.0, 10.0]);
    user.play(5);
    user.press("fish");
    (0..5).for_each(|_| user.press("Step"));
    let spacing = flock(&mut user).settings_in_force().spacing;
    assert!(FlockSettings::fish().spacing < spacing && spacing < FlockSettings::birds().spacing, "{spacing}");

    user.must_save_the_same_run();
    assert_eq!(flock(&mut user).settings_in_force().spacing, FlockSettings::fish().spacing);
}

#[test]
fn its_settings_and_its_queue_are_edited() {
    let mut user = with_birds();
    user.slide("Members", [0.2, 0.3]);
    user.slide("Cohesion radius", [0.2, 0.5]);
    user.tick("Swap places");
    user.press("Stepped");
    let middle = user.first_spot_of("Queue curve").unwrap();
    user.click_spot(middle, PointerButton::Primary);
    let added = flock(&mut user).settings().queue.keys()[2];
    user.drag_spots([middle, middle + vec2(30.0, -20.0)]);

    let settings = flock(&mut user).settings().clone();
    let members = flock(&mut user).members().len();
    assert!(
        members < 40
            && settings.cohesion_radius.is_some()
            && settings.swaps.is_some()
            && settings.queue.is_stepped()
    );
    let keys = settings.queue.keys();
    assert!(keys.len() == 4 && keys[2].0 > added.0 && keys[2].1 > added.1, "{keys:?}");
}
