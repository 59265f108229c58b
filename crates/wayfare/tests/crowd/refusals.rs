use wayfare::ErrorKind::{InvalidValue, NowhereToGo, StaleId};
use wayfare::{AgentSettings, Avoidance, AvoidanceId, ErrorKind, Filter, Formation, Mover, Order};

use crate::Stage;

#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: wayfare::Result<T>, kind: ErrorKind, word: &str) {
    let error = outcome.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(word), "{:?}: {error}", error.kind());
}

#[test]
fn bad_input_is_named_and_the_others_go_on() {
    let mut stage = Stage::field();
    let (agent, gone, guard) = (stage.walker([0.0, 0.0], [5.0, 0.0]), stage.add([9.0, 9.0]), stage.guard);
    stage.world.remove_agent(gone).unwrap();
    let heir = stage.add([9.0, 9.0]);
    refused(stage.world.add_agent(guard, [0.0, 50.0, 0.0]), NowhereToGo, "extents");
    refused(stage.world.go_to(agent, [f32::NAN; 3]), InvalidValue, "the goal");
    refused(stage.world.go_to(gone, [0.0; 3]), StaleId, "agent id");
    refused(stage.world.step(-1.0), InvalidValue, "time step");
    refused(stage.world.step(f32::NAN), InvalidValue, "time step");
    let crowd = stage.crowd();
    refused(crowd.order(agent, Order::follow(agent)), InvalidValue, "itself");
    refused(crowd.order(agent, Order::waypoints([[0.0; 3]; 0])), InvalidValue, "empty");
    refused(crowd.order(agent, Order::go_to([0.0; 3]).within(-1.0)), InvalidValue, "range");
    refused(crowd.order_group(&[agent, gone], Order::stop(), &Formation::gathering()), StaleId, "agent id");
    refused(
        crowd.order_group(&[agent, heir], Order::go_to([0.0; 3]), &Formation::places([[0.0; 3]])),
        InvalidValue,
        "places",
    );
    refused(crowd.set_settings(agent, &AgentSettings::new().with_speed(-1.0)), InvalidValue, "speed");
    refused(crowd.add_avoidance(Avoidance::good().with_effort(0)), InvalidValue, "effort");
    refused(crowd.add_mover(Mover::cylinder([0.0; 3], -1.0, 1.0)), InvalidValue, "size");
    refused(crowd.teleport_agent(agent, [999.0; 3]), NowhereToGo, "no ground");
    stage.run(3.0);
    stage.assert_arrived(agent, [5.0, 0.0]);
}

#[test]
fn a_crowd_refuses_the_ids_of_another_and_its_worlds_jobs() {
    let mut stage = Stage::field();
    let (guard, router, second) =
        (stage.guard, stage.world.router(stage.guard).unwrap().clone(), stage.world.add_crowd().unwrap());
    let mut ids = [wayfare::CrowdId::MAIN, second].map(|id| {
        let crowd = stage.world.crowd_mut(id).unwrap();
        let mover = crowd.add_mover(Mover::cylinder([0.0; 3], 1.0, 1.0)).unwrap();
        (crowd.add_filter(Filter::new()).unwrap(), crowd.add_avoidance(Avoidance::cheap()).unwrap(), mover)
    });
    for id in [second, wayfare::CrowdId::MAIN] {
        let (crowd, (filter, avoidance, mover)) = (stage.world.crowd_mut(id).unwrap(), ids[0]);
        refused(crowd.filter(filter), StaleId, "filter id");
        refused(crowd.avoidance(avoidance), StaleId, "avoidance id");
        refused(crowd.remove_mover(mover), StaleId, "mover id");
        assert!(crowd.remove_mover(ids[1].2).is_ok() && crowd.avoidance(AvoidanceId::CAREFUL).is_ok());
        refused(crowd.step(0.1), InvalidValue, "step that world");
        refused(crowd.add_profile(router.clone()), InvalidValue, "world");
        refused(crowd.set_router(guard, router.clone()), InvalidValue, "world");
        ids.reverse();
    }
}
