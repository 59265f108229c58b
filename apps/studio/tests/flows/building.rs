//! Obstacles, areas and links.

use eframe::egui::{Key, Modifiers};
use wayfare::Link;

use crate::user::{User, YARD, distance};

fn is_blocked(user: &mut User, point: [f32; 3]) -> bool {
    let world = user.run().world();
    let nearest = world.nearest_point(world.profiles().next().unwrap(), point).unwrap();
    nearest.is_none_or(|nearest| distance(nearest, point) > 0.3)
}

fn link(user: &mut User) -> Link {
    let world = user.run().world();
    world.link(world.links().next().unwrap()).unwrap()
}

fn place(user: &mut User, tool: &str, at: [f32; 3]) {
    user.press("Build");
    user.press(tool);
    user.click(at);
}

#[test]
fn an_obstacle_is_placed_dragged_and_removed() {
    let mut user = User::with_scene(YARD);
    place(&mut user, "Box", [5.0, 0.0, 5.0]);
    assert!(is_blocked(&mut user, [5.0, 0.0, 5.0]));

    user.drag([5.0, 1.75, 5.0], [8.0, 1.75, 12.0]);
    assert!(is_blocked(&mut user, [8.0, 0.0, 12.0]) && !is_blocked(&mut user, [5.0, 0.0, 5.0]));
    user.slide("Width", [0.5, 0.75]);
    assert!(is_blocked(&mut user, [10.5, 0.0, 12.0]));
    assert_eq!(user.text().matches("[[change]]").count(), 1);

    user.key(Modifiers::NONE, Key::Delete);
    assert_eq!(user.text(), YARD);
}

#[test]
fn a_drag_in_a_paused_run_is_one_change() {
    let mut user = User::with_scene(YARD);
    place(&mut user, "Cylinder", [5.0, 0.0, 5.0]);
    user.play(10);
    user.drag([5.0, 1.75, 5.0], [8.0, 1.75, 12.0]);
    assert_eq!(user.text().matches("move_prop").count(), 1);
    user.press("Step");
    assert!(is_blocked(&mut user, [8.0, 0.0, 12.0]));
    user.press("Rewind");
    assert!(is_blocked(&mut user, [5.0, 0.0, 5.0]));
}

#[test]
fn an_area_is_placed_and_dragged_with_z_up() {
    let mut user = User::with_scene("[level]\nup = 'z'\nshape = { min = [0, -20, -1], max = [30, 0, 0] }\n");
    place(&mut user, "Area", [5.0, 0.0, 5.0]);
    user.drag([5.0, 0.75, 5.0], [20.0, 0.75, 10.0]);
    assert!(
        user.text().contains("area = \"mud\", min = [18, -12, -0.25], max = [22, -8, 0.75]"),
        "{}",
        user.text()
    );
    assert!(user.run().world().level().names().area("mud").is_some());
}

#[test]
fn a_link_is_placed_moved_and_bent() {
    let mut user = User::with_scene(YARD);
    place(&mut user, "Link", [10.0, 0.0, 5.0]);
    user.click([22.0, 0.0, 5.0]);
    user.drag([22.0, 0.0, 5.0], [22.0, 0.0, 9.0]);
    assert!(distance(link(&mut user).to.points[0], [22.0, 0.0, 9.0]) < 0.05);

    user.drag([16.0, 0.0, 7.0], [16.0, 4.0, 7.0]);
    let curve = link(&mut user).curve;
    assert!(curve.len() == 3 && curve[1][1] > 1.5, "{curve:?}");
    assert!(user.text().contains("[[link]]") && !user.text().contains("[[change]]"));

    user.right_click(curve[1]);
    assert!(link(&mut user).curve.is_empty());
}

#[test]
fn a_link_without_a_name_can_be_edited_in_a_run() {
    let mut user = User::with_scene(&format!(
        "link = {{ from = [10, 0, 5], to = {{ at = [22, 0, 5] }}, arc = 2 }}\n{YARD}"
    ));
    user.play(5);
    user.drag([22.0, 0.0, 5.0], [22.0, 0.0, 9.0]);
    user.press("Step");
    assert!(distance(link(&mut user).to.points[0], [22.0, 0.0, 9.0]) < 0.05);
    user.must_save_the_same_run();
}
