use wayfare::AgentState::{Arrived, Moving, Nearest, Stranded, Unreachable};
use wayfare::{Bounds, Obstacle, Order};

use crate::{Stage, apart, door_at, nearest, point};

#[test]
fn a_walker_goes_round_a_shut_door_waits_while_all_are_shut_and_goes_on() {
    let mut stage = Stage::rooms();
    let agent = stage.walker([-15.0, 0.0], [5.0, 0.0]);
    stage.run(1.0);
    stage.world.add_obstacle(door_at(0.0)).unwrap();
    stage.run(1.0);
    let far = stage.world.add_obstacle(door_at(14.0)).unwrap();
    stage.run(2.0);
    stage.world.remove_prop(far).unwrap();
    assert!(nearest(&stage.trail(agent, 12.0), [0.0, 14.0]) < 1.0);
    assert_eq!(stage.states(agent), [Moving, Unreachable, Moving, Arrived]);
}

#[test]
fn an_agent_under_a_new_obstacle_steps_out_on_its_own_side_of_a_wall() {
    let mut stage = Stage::rooms();
    let agent = stage.add([-0.8, -10.0]);
    stage.world.add_obstacle(Obstacle::cuboid([-4.0, 0.0, -13.0], [-0.3, 2.0, -7.0])).unwrap();
    let trail = stage.trail(agent, 4.0);
    assert!(trail.windows(2).all(|pair| apart(pair[0], pair[1]) < 0.16 && pair[1][0] < -0.3));
    assert!(
        stage.states(agent)[0] == Stranded
            && stage.state(agent) != Stranded
            && apart(stage.at(agent), [-0.8, -10.0]) > 3.0
    );
}

#[test]
fn one_who_was_inactive_while_a_way_opened_takes_it() {
    let mut stage = Stage::rooms();
    let doors = [0.0, 14.0].map(|z| stage.world.add_obstacle(door_at(z)).unwrap());
    stage.world.apply_changes();
    let agent = stage.add([-5.0, 0.0]);
    stage.world.order(agent, Order::go_to(point([5.0, 0.0])).with_partial(true)).unwrap();
    stage.run(4.0);
    assert_eq!(stage.state(agent), Nearest);
    stage.crowd().set_active(agent, false).unwrap();
    stage.world.remove_prop(doors[0]).unwrap();
    stage.run(1.0);
    stage.crowd().set_active(agent, true).unwrap();
    stage.run(4.0);
    stage.assert_arrived(agent, [5.0, 0.0]);
}

#[test]
fn an_agent_whose_region_is_unloaded_waits_there_and_a_shift_of_origin_moves_all() {
    let mut stage = Stage::field();
    let (lost, walker) = (stage.walker([25.0, 0.0], [25.0, 15.0]), stage.walker([-25.0, 0.0], [-15.0, 0.0]));
    stage.world.unload_region(Bounds::new([5.0, 0.0, -99.0], [99.0, 1.0, 99.0])).unwrap();
    stage.run(1.0);
    stage.world.shift_origin([-20.0, 0.0, 0.0]).unwrap();
    stage.run(4.0);
    stage.assert_arrived(walker, [5.0, 0.0]);
    assert!(stage.state(lost) == Stranded && apart(stage.at(lost), [45.0, 0.0]) < 1.0);
}
