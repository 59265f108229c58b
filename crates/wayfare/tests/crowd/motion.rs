use wayfare::AgentState::{Arrived, Blocked, Nearest, Waiting};
use wayfare::{AgentId, AgentSettings, Mover, Shape, Workers};
use wayfare_testing::Random;

use crate::{Stage, TICK, apart, nearest, point};

/// Two groups that trade places, with their goals.
fn exchange(stage: &mut Stage, each_way: u16, from: f32) -> Vec<(AgentId, [f32; 2])> {
    let mut trips = Vec::new();
    for (side, index) in
        [-1.0, 1.0].into_iter().flat_map(|side| (0..each_way).map(move |index| (side, index)))
    {
        let (x, z) = (side * (from + f32::from(index / 4)), f32::from(index % 4) - 1.5);
        let goal = [-x * 1.3, z * 1.6];
        trips.push((stage.walker([x, z], goal), goal));
    }
    trips
}

#[track_caller]
fn all_arrive_untouched(stage: &mut Stage, trips: &[(AgentId, [f32; 2])], seconds: f32) {
    let agents: Vec<_> = trips.iter().map(|(agent, _)| *agent).collect();
    stage.watch(seconds, |stage| assert!(stage.closest(&agents) > 0.42, "{} m", stage.closest(&agents)));
    trips.iter().for_each(|&(agent, goal)| stage.assert_arrived(agent, goal));
}

#[test]
fn two_streams_take_turns_at_a_door() {
    let mut stage = Stage::with_walls(&[([-0.3, -20.0], [0.3, -0.7]), ([-0.3, 0.7], [0.3, 20.0])]);
    let trips = exchange(&mut stage, 20, 8.0);
    all_arrive_untouched(&mut stage, &trips, 70.0);
}

#[test]
fn throngs_make_way_for_those_who_come_out_of_a_narrow_door() {
    let mut stage = Stage::with_walls(&[([-0.3, -20.0], [0.3, -0.6]), ([-0.3, 0.6], [0.3, 20.0])]);
    let trips = exchange(&mut stage, 48, 6.0);
    stage.run(110.0);
    let is_through = |&(agent, goal): &(AgentId, [f32; 2])| stage.at(agent)[0] * goal[0] > 0.0;
    assert_eq!(trips.iter().filter(|trip| is_through(trip)).count(), 96);
}

#[test]
fn two_streams_take_turns_in_a_passage_of_one_lane() {
    let mut stage = Stage::with_walls(&[([-4.0, -20.0], [4.0, -0.55]), ([-4.0, 0.55], [4.0, 20.0])]);
    let trips = exchange(&mut stage, 8, 9.0);
    all_arrive_untouched(&mut stage, &trips, 70.0);
}

#[test]
fn opposite_streams_keep_to_their_own_sides() {
    let mut stage = Stage::with_walls(&[([-12.0, -20.0], [12.0, -3.0]), ([-12.0, 3.0], [12.0, 20.0])]);
    let trips = exchange(&mut stage, 40, 9.0);
    stage.run(4.5);
    let (east, west) = trips.split_at(40);
    let on_side = |trips: &[(AgentId, _)], side: f32| {
        trips.iter().filter(|(agent, _)| stage.at(*agent)[1] * side > 0.0).count()
    };
    assert!(
        on_side(east, 1.0) >= 30 && on_side(west, -1.0) >= 30,
        "{} and {}",
        on_side(east, 1.0),
        on_side(west, -1.0)
    );
    all_arrive_untouched(&mut stage, &trips, 30.0);
}

#[test]
fn nobody_feels_an_agent_on_another_storey() {
    let floors = [0.0, 3.0].map(|y| Shape::cuboid([-10.0, y - 0.2, -5.0], [10.0, y, 5.0]));
    let mut stage = Stage::of(floors);
    let (below, above) =
        (stage.walker([-5.0, 0.0], [5.0, 0.0]), stage.world.add_agent(stage.guard, [0.0, 3.0, 0.0]).unwrap());
    assert!(stage.trail(below, 5.0).iter().all(|at| at[1] == 0.0));
    assert_eq!(stage.at(above), [0.0, 0.0]);
}

#[test]
fn agents_steer_round_a_mover_and_get_out_of_its_way() {
    let mut stage = Stage::field();
    let (walker, idler) = (stage.walker([-10.0, 0.1], [10.0, 0.1]), stage.add([-12.0, 0.3]));
    let car = stage
        .crowd()
        .add_mover(Mover::cuboid([8.0, 0.0, -1.0], [12.0, 1.5, 1.0]).with_velocity([-3.0, 0.0, 0.0]))
        .unwrap();
    stage.watch(10.0, |stage| {
        let [x, _, z] = stage.crowd().mover(car).unwrap().position();
        for at in [walker, idler].map(|agent| stage.at(agent)) {
            assert!((at[0] - x).abs() > 2.1 || (at[1] - z).abs() > 1.1, "{at:?} is under the car at {x}");
        }
    });
    stage.assert_arrived(walker, [10.0, 0.1]);
}

#[test]
fn a_goal_under_a_mover_is_taken_once_that_leaves() {
    let mut stage = Stage::field();
    let agent = stage.walker([-5.0, 0.0], [0.0, 0.0]);
    let cart = stage.crowd().add_mover(Mover::cylinder([0.0; 3], 0.6, 1.0)).unwrap();
    stage.run(10.0);
    assert_eq!(stage.state(agent), Nearest);
    stage.crowd().remove_mover(cart).unwrap();
    stage.run(2.0);
    stage.assert_arrived(agent, [0.0, 0.0]);
}

#[test]
fn one_who_gets_nowhere_tries_another_way_and_says_if_there_is_none() {
    let bar = |stage: &mut Stage, z: f32| {
        [-0.5, 0.0, 0.5].map(|aside| {
            stage.add_with([0.0, z + aside], AgentSettings::new().with_priority(AgentSettings::UNPUSHABLE))
        })
    };
    let mut stage = Stage::rooms();
    bar(&mut stage, 0.0);
    let agent = stage.walker([-5.0, 0.0], [5.0, 0.0]);
    assert!(nearest(&stage.trail(agent, 40.0), [0.0, 14.0]) < 1.0);
    assert!(stage.states(agent).contains(&Waiting) && stage.state(agent) == Arrived);

    let mut stage = Stage::with_walls(&[([-0.3, -20.0], [0.3, -1.0]), ([-0.3, 1.0], [0.3, 20.0])]);
    let (guards, agent) = (bar(&mut stage, 0.0), stage.walker([-5.0, 0.0], [5.0, 0.0]));
    stage.run(30.0);
    assert!(stage.states(agent).contains(&Blocked), "{:?}", stage.states(agent));
    guards.into_iter().for_each(|guard| stage.world.remove_agent(guard).unwrap());
    stage.run(8.0);
    stage.assert_arrived(agent, [5.0, 0.0]);
}

#[test]
fn a_long_frame_carries_nobody_through_a_wall_and_no_time_changes_nothing() {
    let mut stage = Stage::with_walls(&[([-0.05, -20.0], [0.05, 20.0])]);
    let agents = stage.group(30, [-7.0, 0.0]);
    agents
        .iter()
        .for_each(|&agent| stage.world.order(agent, wayfare::Order::move_at([3.0, 0.0, 0.0])).unwrap());
    for seconds in [0.5, 5.0, 1e4, 1e30] {
        stage.step(seconds);
        assert!(agents.iter().all(|&agent| stage.at(agent)[0] < -0.3), "after {seconds} s");
    }
    let before = stage.world.save_state();
    stage.step(0.0);
    assert!(stage.world.events().is_empty() && stage.world.save_state() == before);
}

#[test]
fn crowds_ignore_each_other_and_give_the_same_on_any_threads() {
    let ends = [(1, false), (3, false), (3, true)].map(|(threads, in_parallel)| {
        let (mut stage, mut random, mut agents) = (Stage::rooms(), Random::new(1), Vec::new());
        stage.world.set_workers(Workers::new(threads));
        stage.world.set_parallel_crowds(in_parallel);
        for count in [1600, 50, 50] {
            let id = stage.world.add_crowd().unwrap();
            for _ in 0..count {
                let [from, to] = [(); 2].map(|()| random.point([-29.0, 0.0, -19.0], [29.0, 0.0, 19.0]));
                let agent = stage
                    .world
                    .crowd_mut(id)
                    .unwrap()
                    .add_agent(stage.guard, from, &AgentSettings::new())
                    .unwrap();
                stage.world.go_to(agent, to).unwrap();
                agents.push(agent);
            }
        }
        let lone = stage.walker([5.0, -5.0], [9.0, -5.0]);
        (0..60).for_each(|_| stage.step(TICK));
        assert!(stage.at(lone)[1] == -5.0 && apart(stage.at(lone), [9.0, -5.0]) < 0.2);
        (agents.iter().map(|&agent| point(stage.at(agent))).collect::<Vec<_>>(), stage.log)
    });
    assert!(ends[0] == ends[1] && ends[0] == ends[2]);
}

#[test]
fn four_dense_groups_cross_an_open_square_without_locking() {
    let mut stage = Stage::field();
    let (guard, mut agents) = (stage.guard, Vec::new());
    for [x, z] in [[-13.0, 0.0], [13.0, 0.0], [0.0, -13.0], [0.0, 13.0]] {
        let group =
            stage.crowd().add_agents_near(guard, [x, 0.0, z], 80, &wayfare::AgentSettings::new()).unwrap();
        stage
            .world
            .order_group(&group, wayfare::Order::go_to([-x, 0.0, -z]), &wayfare::Formation::grid())
            .unwrap();
        agents.extend(group);
    }
    // Alone, each would take 8 s.
    stage.run(16.0);
    let through =
        agents.iter().filter(|&&agent| stage.world.agent(agent).unwrap().distance_left() < 6.0).count();
    assert!(through > 300, "{through} of 320");
}
