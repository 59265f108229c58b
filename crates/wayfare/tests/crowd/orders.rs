use wayfare::AgentState::{Arrived, Idle, Moving, Nearest, Unreachable};
use wayfare::{AgentSettings, Order};

use crate::{Stage, TICK, apart, nearest, point};

#[test]
fn an_agent_goes_round_walls_and_says_when_it_is_there() {
    let mut stage = Stage::rooms();
    let agent = stage.walker([-10.0, -10.0], [10.0, -10.0]);
    stage.step(TICK);
    let view = stage.world.agent(agent).unwrap();
    let path = stage.world.path(stage.guard, view.position(), point([10.0, -10.0])).unwrap();
    assert!((view.distance_left() - path.length()).abs() < 0.1);
    assert_eq!(view.corners().last(), view.goal());
    stage.run(path.seconds() + 1.5);
    stage.assert_arrived(agent, [10.0, -10.0]);
    assert_eq!(stage.states(agent), [Moving, Arrived]);
}

#[test]
fn a_range_counts_along_the_way_and_not_through_a_wall() {
    let mut stage = Stage::rooms();
    let agent = stage.add([-1.0, -10.0]);
    stage.world.order(agent, Order::go_to(point([1.0, -10.0])).within(4.0)).unwrap();
    stage.run(10.0);
    assert_eq!(stage.state(agent), Arrived);
    assert!(stage.at(agent)[0] > 0.3 && (apart(stage.at(agent), [1.0, -10.0]) - 4.0).abs() < 0.2);
}

#[test]
fn a_goal_that_is_cut_off_gives_no_route_or_the_nearest_place() {
    let mut stage = Stage::with_walls(&[([-0.3, -20.0], [0.3, 20.0])]);
    let (waits, tries) = (stage.walker([-10.0, 0.0], [5.0, 0.0]), stage.add([-10.0, 5.0]));
    stage.world.order(tries, Order::go_to(point([5.0, 5.0])).with_partial(true)).unwrap();
    stage.run(5.0);
    assert_eq!((stage.state(waits), stage.at(waits)), (Unreachable, [-10.0, 0.0]));
    assert!(stage.state(tries) == Nearest && apart(stage.at(tries), [-0.6, 5.0]) < 0.3);
}

#[test]
fn every_waypoint_is_passed_however_slow_the_agent_and_long_the_frame() {
    let points = [[3.0, 0.0], [3.0, 3.0], [0.0, 3.0], [-3.0, -3.0]];
    for (speed, seconds) in [(3.5, TICK), (0.8, 0.2)] {
        let mut stage = Stage::field();
        let agent = stage.add_with([0.0, 0.0], AgentSettings::new().with_speed(speed));
        stage.world.order(agent, Order::waypoints(points.map(point))).unwrap();
        let mut trail = Vec::new();
        for _ in 0..200 {
            stage.step(seconds);
            trail.push(stage.at(agent));
        }
        assert!(points.iter().all(|&waypoint| nearest(&trail, waypoint) < 0.7), "at {speed} m/s");
        stage.assert_arrived(agent, points[3]);
    }
}

#[test]
fn an_interrupted_patrol_goes_on_where_it_was() {
    let mut stage = Stage::field();
    let agent = stage.add([0.0, 0.0]);
    stage
        .world
        .order(agent, Order::waypoints([[5.0, 0.0], [5.0, 9.0], [0.0, 0.0]].map(point)).with_repeat(true))
        .unwrap();
    stage.run(2.5);
    let rest = stage.world.agent(agent).unwrap().order();
    stage.world.go_to(agent, point([-9.0, 0.0])).unwrap();
    stage.run(3.0);
    stage.world.order(agent, rest).unwrap();
    assert_eq!(stage.world.agent(agent).unwrap().goal(), Some(point([5.0, 9.0])));
    assert!(nearest(&stage.trail(agent, 12.0), [5.0, 0.0]) < 0.7 && stage.state(agent) == Moving);
}

#[test]
fn a_given_path_is_followed_though_another_is_shorter() {
    let mut stage = Stage::rooms();
    let agent = stage.add([-5.0, 0.0]);
    let path = stage.world.path(stage.guard, point([-5.0, 12.0]), point([5.0, 12.0])).unwrap();
    stage.world.order(agent, Order::along(&path)).unwrap();
    assert!(stage.trail(agent, 9.0).iter().all(|at| at[0] < -0.3 || at[1] > 11.5));
    stage.assert_arrived(agent, [5.0, 12.0]);
}

#[test]
fn a_velocity_is_kept_up_to_the_top_speed_and_slides_along_walls() {
    let mut stage = Stage::with_walls(&[([-0.3, -20.0], [0.3, 20.0])]);
    let (free, walled) = (stage.add([5.0, 0.0]), stage.add([-2.0, -10.0]));
    stage.world.order(free, Order::move_at([99.0, 0.0, 0.0])).unwrap();
    stage.world.order(walled, Order::move_at([1.0, 0.0, 1.0])).unwrap();
    stage.run(4.0);
    let view = stage.world.agent(free).unwrap();
    assert!((view.velocity()[0] - view.speed()).abs() < 0.01 && view.heading()[0] > 0.99);
    assert!(stage.at(walled)[0] < -0.5 && stage.at(walled)[1] > -6.5);
}

#[test]
fn a_follower_keeps_up_closes_in_on_order_and_is_idle_once_its_target_is_gone() {
    let mut stage = Stage::rooms();
    let (leader, follower) = (stage.walker([-5.0, -8.0], [20.0, -8.0]), stage.add([-9.0, -8.0]));
    stage.world.order(follower, Order::follow(leader).within(6.0)).unwrap();
    stage.run(13.0);
    assert!(
        (apart(stage.at(leader), stage.at(follower)) - 6.0).abs() < 1.0 && stage.state(follower) == Arrived
    );
    stage.world.order(follower, Order::follow(leader)).unwrap();
    stage.run(4.0);
    assert!(apart(stage.at(leader), stage.at(follower)) < 1.0);
    stage.world.remove_agent(leader).unwrap();
    stage.run(0.1);
    assert_eq!(stage.state(follower), Idle);
}

#[test]
fn a_moving_goal_may_be_given_in_every_frame_and_is_reached_once_it_stops() {
    for order in [Order::follow_point, Order::go_to] as [fn([f32; 3]) -> Order; 2] {
        let mut stage = Stage::field();
        let (agent, mut goal) = (stage.add([-20.0, 0.0]), [-10.0, 0.0]);
        stage.watch(4.0, |stage| {
            goal[0] += 2.0 * TICK;
            stage.world.order(agent, order(point(goal))).unwrap();
        });
        assert!(stage.at(agent)[0] > -8.0, "it runs at its top speed");
        stage.run(4.0);
        assert_eq!(stage.states(agent), [Moving, Arrived]);
        assert!(apart(stage.at(agent), goal) < 0.3);
    }
}

#[test]
fn an_order_that_is_done_is_reported_again() {
    let mut stage = Stage::field();
    let agent = stage.walker([0.0, 0.0], [2.0, 0.0]);
    stage.run(3.0);
    stage.world.go_to(agent, point([2.0, 0.0])).unwrap();
    stage.run(1.0);
    assert_eq!(stage.states(agent), [Moving, Arrived, Arrived]);
}

#[test]
fn one_who_holds_returns_when_pushed_and_an_idle_one_does_not() {
    for (order, returns) in [(Order::hold(), true), (Order::stop(), false)] {
        let mut stage = Stage::field();
        let sentry = stage.add([0.0, 0.0]);
        let brute = AgentSettings::new().with_priority(AgentSettings::UNPUSHABLE).with_avoids(false);
        stage.walker_with([-5.0, 0.05], [5.0, 0.05], brute);
        stage.world.order(sentry, order).unwrap();
        assert!(stage.trail(sentry, 8.0).iter().any(|&at| apart(at, [0.0, 0.0]) > 0.4));
        assert_eq!(apart(stage.at(sentry), [0.0, 0.0]) < 0.1, returns);
    }
}

#[test]
fn a_teleported_agent_goes_on_from_there_and_an_inactive_one_waits_unnoticed() {
    let mut stage = Stage::field();
    let (agent, ghost) = (stage.walker([-20.0, 9.0], [5.0, 0.0]), stage.walker([0.0, 0.0], [0.0, 5.0]));
    stage.crowd().set_active(ghost, false).unwrap();
    stage.crowd().teleport_agent(agent, [-5.0, 0.5, 0.0]).unwrap();
    assert!(nearest(&stage.trail(agent, 4.0), [0.0, 0.0]) < 0.15);
    stage.assert_arrived(agent, [5.0, 0.0]);
    assert_eq!(stage.at(ghost), [0.0, 0.0]);
    stage.crowd().set_active(ghost, true).unwrap();
    stage.run(3.0);
    stage.assert_arrived(ghost, [0.0, 5.0]);
}

#[test]
fn many_orders_are_planned_over_several_steps_in_turn() {
    let mut stage = Stage::rooms();
    let agents = stage.group(100, [-25.0, -15.0]);
    stage.crowd().set_planning_budget(200).unwrap();
    agents.iter().for_each(|&agent| stage.world.go_to(agent, point([20.0, -15.0])).unwrap());
    stage.step(TICK);
    let planned = agents.iter().take_while(|&&agent| stage.state(agent) == Moving).count();
    assert!((1..10).contains(&planned), "{planned}");
    stage.run(3.0);
    assert!(agents.iter().all(|&agent| stage.states(agent).contains(&Moving)));
}

#[test]
fn a_budget_of_none_is_the_default_again() {
    let mut stage = Stage::rooms();
    let agents = stage.group(20, [-25.0, -15.0]);
    stage.crowd().set_planning_budget(1).unwrap();
    assert_eq!(stage.crowd().planning_budget(), Some(1));
    stage.crowd().set_planning_budget(None).unwrap();
    assert_eq!(stage.crowd().planning_budget(), None);
    agents.iter().for_each(|&agent| stage.world.go_to(agent, point([20.0, -15.0])).unwrap());
    stage.step(TICK);
    assert!(agents.iter().all(|&agent| stage.state(agent) == Moving));
}
