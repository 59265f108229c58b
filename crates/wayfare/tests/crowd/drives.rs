use wayfare::AgentState::Stranded;
use wayfare::{AgentSettings, Drive, Motion, Obstacle};

use crate::{Stage, TICK, apart, point};

#[test]
fn each_drive_gets_its_own_motion() {
    let mut stage = Stage::field();
    stage.crowd().set_drive(Drive::Callback);
    let own = [Some(Drive::Pose), Some(Drive::Body), None, Some(Drive::Manual)];
    for (number, drive) in (0_u8..).zip(own) {
        let mut settings = AgentSettings::new().with_user_data(number.into());
        settings.drive = drive;
        stage.walker_with([0.0, 4.0 * f32::from(number)], [20.0, 4.0 * f32::from(number)], settings);
    }
    stage.run(1.0);
    let mut seen = Vec::new();
    stage.crowd().apply(|agent, motion| {
        seen.push(agent.settings().user_data);
        assert!(
            match (agent.settings().user_data, motion) {
                (0, Motion::Pose { position, rotation, .. }) =>
                    position[0] > 2.0 && (rotation[1] - 0.5_f32.sqrt()).abs() < 0.01,
                (1, Motion::Body { velocity, heading: view, .. }) =>
                    agent.position()[0] == 0.0 && velocity[0] > 3.0 && view[0] > 0.99,
                (2, Motion::Callback { position, velocity, .. }) => position[0] > 2.0 && velocity[0] > 3.0,
                _ => false,
            },
            "{motion:?}"
        );
    });
    assert_eq!(seen, [0, 1, 2]);
}

#[test]
fn a_body_that_slips_and_drifts_is_still_steered_to_its_goal() {
    let mut stage = Stage::rooms();
    let (agent, mut body) = (
        stage.walker_with([-8.0, -6.0], [8.0, -6.0], AgentSettings::new().with_drive(Drive::Body)),
        [-8.0, -6.0],
    );
    stage.watch(15.0, |stage| {
        let [x, _, z] = stage.world.agent(agent).unwrap().body_velocity();
        body = [body[0] + (0.7 * x + 0.1 * z) * TICK, body[1] + 0.7 * z * TICK];
        stage.crowd().report_position(agent, point(body)).unwrap();
    });
    stage.assert_arrived(agent, [8.0, -6.0]);
    assert!(apart(body, [8.0, -6.0]) < 0.1);
}

#[test]
fn a_body_that_physics_throws_clear_of_a_new_obstacle_is_on_the_ground_again() {
    let mut stage = Stage::field();
    let agent = stage.add_with([0.5, 0.0], AgentSettings::new().with_drive(Drive::Body));
    stage.world.add_obstacle(Obstacle::cuboid([-1.0, 0.0, -3.0], [1.0, 2.0, 3.0])).unwrap();
    stage.run(0.5);
    assert_eq!(stage.state(agent), Stranded);
    stage.crowd().report_position(agent, point([-2.0, 0.0])).unwrap();
    assert!(stage.state(agent) != Stranded && stage.at(agent) == [-2.0, 0.0]);
}
