//! Paths, searches and rays.

use egui_kittest::kittest::Queryable;

use crate::user::{User, YARD};

fn with_ends(scene: &str) -> User {
    let mut user = User::with_scene(scene);
    user.press("Paths");
    user.click([5.0, 0.0, 5.0]);
    user.click([25.0, 0.0, 5.0]);
    user
}

fn timed_searches(user: &User) -> usize {
    user.window.query_all_by_label_contains(" ms").count()
}

#[test]
fn two_clicks_give_a_path_by_each_search() {
    let mut user = with_ends(YARD);
    user.must_see("Complete");
    assert_eq!(timed_searches(&user), 2);
    // Round the wall's end, which is 9 m aside.
    user.must_see("28.");

    user.drag([25.0, 0.0, 5.0], [5.0, 0.0, 15.0]);
    user.must_see("10.00 m");
    user.click([15.0, 1.0, 5.0]);
    user.must_see("Nothing connects");
    assert_eq!(user.text(), YARD);
}

#[test]
fn a_flier_has_more_searches_and_their_settings() {
    let mut user = with_ends(&YARD.replace("radius = 0.3", "moves = 'fly'\nradius = 0.5"));
    assert_eq!(timed_searches(&user), 5);
    user.press("astar");
    user.press("Copy this row");
    user.slide("Heuristic scale", [0.5, 0.8]);
    user.must_see("astar *");
    assert_eq!(timed_searches(&user), 6);
}

#[test]
fn a_search_can_be_watched() {
    let mut user = with_ends(YARD);
    user.press("One node");
    user.must_see("Nodes so far: 1");
    user.press("Watch");
    user.wait_until(|user| user.sees("Ended within"));
}

#[test]
fn a_ray_stops_at_a_wall() {
    let mut user = with_ends(YARD);
    user.press("Cast a ray");
    user.must_see("Blocked after 8.");
    user.click([10.0, 0.0, 5.0]);
    user.must_see("Clear for all 5.00 m");
}
