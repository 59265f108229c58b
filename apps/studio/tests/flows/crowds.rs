//! The crowd builder.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use wayfare::{Agent, AgentState, AvoidanceId};

use crate::user::{User, YARD, distance};

fn agent(user: &mut User, number: usize) -> Agent<'_> {
    let run = user.run();
    run.world().agent(run.agent_id(number).unwrap()).unwrap()
}

fn with_grid() -> User {
    let mut user = User::with_scene(YARD);
    user.press("Crowd");
    user.press("Add a grid");
    user.click([5.0, 0.0, 5.0]);
    user
}

#[test]
fn a_grid_of_agents_is_sent_off_in_formation() {
    let mut user = with_grid();
    user.must_see("16 of 16 agents selected");
    user.choose("Formation", "ring");
    user.right_click([7.0, 0.0, 12.0]);
    assert!(user.text().contains("formation = \"ring\"") && !user.text().contains("[[change]]"));

    user.press("Play");
    user.wait_until(|user| user.run().world().agents().all(|agent| agent.state() == AgentState::Arrived));
    assert!(
        user.run().positions().iter().all(|&place| (2.0..4.5).contains(&distance(place, [7.0, 0.0, 12.0])))
    );
}

#[test]
fn agents_are_selected_by_click_and_by_box() {
    let mut user = User::with_scene(&format!(
        "agent = [{{ at = [3, 0, 3] }}, {{ at = [8, 0, 3] }}, {{ at = [25, 0, 15] }}]\n{YARD}"
    ));
    user.click([25.0, 0.9, 15.0]);
    user.must_see("1 of 3 agents selected");
    user.press("Follow");
    user.right_click([3.0, 0.9, 3.0]);
    assert!(user.text().contains("follow = 0"));

    let [one, other] = [[3.0, 0.9, 3.0], [8.0, 0.9, 3.0]].map(|point| user.spot(point));
    let around = eframe::egui::Rect::from_two_pos(one, other).expand(30.0);
    user.press("Box select");
    user.drag_spots([around.min, around.max]);
    user.must_see("2 of 3 agents selected");
    user.key(Modifiers::NONE, Key::Delete);
    user.must_see("0 of 1 agent selected");
    assert!(user.run().agent_id(2).is_some(), "the last one has lost its number");
}

#[test]
fn settings_crowds_avoidances_and_filters_are_tried_live() {
    let mut user = with_grid();
    user.press("Waypoints");
    user.right_click([8.0, 0.0, 17.0]);
    user.right_click([25.0, 0.0, 17.0]);
    user.play(10);
    user.slide("Speed", [0.3, 0.6]);
    user.tick("Separates");
    user.choose("Avoidance", "cheap");
    assert_eq!(user.text().matches("set_agent").count(), 1);

    ["Crowds", "Parallel", "New crowd", "Avoidance presets", "Filters", "New filter"]
        .into_iter()
        .for_each(|label| user.press(label));
    user.slide("Fear", [0.3, 0.6]);
    user.slide("ground", [0.5, 0.7]);
    user.choose("Filter", "filter_1");
    user.click([25.0, 0.0, 5.0]);
    user.press("Step");

    let settings = agent(&mut user, 15).settings();
    assert!(settings.speed.unwrap() > 6.0 && !settings.separates && settings.filter.is_some());
    assert_eq!(settings.avoidance, AvoidanceId::CHEAP);
    let world = user.run().world();
    assert!(world.main_crowd().avoidance(AvoidanceId::GOOD).unwrap().fear > 5.0);
    assert_eq!(
        Vec::from_iter(world.crowds().map(|crowd| world.crowd(crowd).unwrap().agents().count())),
        [16, 16]
    );
    user.must_save_the_same_run();
}

#[test]
fn every_switch_and_slider_of_an_agent_gives_a_scene() {
    let mut user = with_grid();
    user.press("More settings");
    user.press("Orders");
    user.play(1);
    let sliders = [
        "Speed",
        "Acceleration",
        "Turn rate",
        "Radius",
        "Height",
        "Separation",
        "Priority",
        "Neighbour range",
        "Short cut range",
        "Link range",
        "Landing distance",
        "Flying speed",
        "Cost of flying",
        "Heuristic scale",
    ];
    let switches = [
        "Active",
        "Avoids others",
        "Separates",
        "Anticipates turns",
        "Takes short cuts",
        "Replans",
        "Unit cost",
    ];
    for label in sliders.into_iter().chain(switches) {
        let before = user.text();
        if switches.contains(&label) {
            user.tick(label)
        } else {
            user.slide(label, [0.1, 0.26])
        }
        assert_ne!(user.text(), before, "{label}");
    }
    while let Some(reset) = user.first_spot_of("⟲") {
        let before = user.text();
        user.click_spot(reset, eframe::egui::PointerButton::Primary);
        assert_ne!(user.text(), before);
    }
}

/// Types into the first number field that is level with a label or under it.
fn type_number(user: &mut User, label: &str, text: &str) {
    let row = user.window.get_by_role_and_label(Role::Label, label).rect();
    let mut fields = user.window.get_all_by_role(Role::SpinButton);
    fields
        .find(|field| field.rect().bottom() > row.center().y && field.rect().left() > row.left())
        .unwrap()
        .focus();
    drop(fields);
    user.settle();
    user.key(Modifiers::COMMAND, Key::A);
    user.window.event(Event::Text(text.to_owned()));
    user.key(Modifiers::NONE, Key::Enter);
}

#[test]
fn orders_have_a_facing_and_every_group_can_be_set() {
    let mut user = with_grid();
    type_number(&mut user, "Facing", "-1");
    user.right_click([7.0, 0.0, 12.0]);
    assert!(user.text().contains("goal = ") && user.text().contains("facing = [-1, 0, 0]"));
    user.press("Stand down");
    assert!(!user.text().contains("facing"));
    user.press("Hold position");
    assert!(user.text().contains("facing = [-1, 0, 0]"));

    user.press("More settings");
    type_number(&mut user, "In groups", "80000001");
    assert!(user.text().contains("groups = 2147483649"));
}
