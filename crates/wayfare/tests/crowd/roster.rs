use wayfare::{AgentSettings, AgentState, Area, ErrorKind, Order, Profile, ProfileId, Zone};

use crate::{Stage, point};

#[test]
fn many_are_added_on_one_side_of_a_wall_and_clear_of_those_who_are_there() {
    let mut stage = Stage::with_walls(&[([-0.3, -20.0], [0.3, 20.0])]);
    let (guard, settings) = (stage.guard, AgentSettings::new());
    let ogre = stage.world.add_profile(Profile::walker(1.5, 2.5)).unwrap();
    let crow = stage.world.add_profile(Profile::flier(0.3)).unwrap();
    for (profile, height, count) in
        [(ogre, 0.0, 3), (guard, 0.0, 80), (guard, 0.0, 80), (crow, 4.0, 30), (crow, 4.0, 30)]
    {
        assert_eq!(
            stage.crowd().add_agents_near(profile, [-3.0, height, 0.0], count, &settings).unwrap().len(),
            count
        );
    }
    let agents: Vec<_> = stage.world.agents().collect();
    for (number, own) in agents.iter().enumerate() {
        assert!(own.position()[0] < 0.0 || own.profile() == crow);
        for other in &agents[..number] {
            let squares: f32 =
                (0..3).map(|axis| own.position()[axis] - other.position()[axis]).map(|gap| gap * gap).sum();
            assert!(squares.sqrt() >= own.radius() + other.radius() - 1e-3, "{own:?} {other:?}");
        }
    }
}

#[test]
fn too_many_for_the_room_are_refused_and_none_is_added() {
    let mut stage = Stage::field();
    let guard = stage.guard;
    for (count, kind) in [(10_000, ErrorKind::NowhereToGo), (usize::MAX, ErrorKind::TooLarge)] {
        assert_eq!(
            stage.crowd().add_agents_near(guard, [0.0; 3], count, &AgentSettings::new()).unwrap_err().kind(),
            kind
        );
    }
    assert_eq!(stage.world.agents().count(), 0);
}

#[test]
fn walkers_and_fliers_turn_to_their_facing_once_they_have_arrived() {
    let mut stage = Stage::field();
    let crow = stage.world.add_profile(Profile::flier(0.3)).unwrap();
    for (profile, height) in [(stage.guard, 0.0), (crow, 3.0)] {
        let agent = stage.world.add_agent(profile, [-5.0, height, 0.0]).unwrap();
        let order = Order::go_to([0.0, height, 0.0]);
        assert!(stage.world.order(agent, order.clone().with_facing([0.0, 1.0, 0.0])).is_err());
        stage.world.order(agent, order.with_facing([0.0, 0.0, -2.0])).unwrap();
        stage.run(5.0);
        assert_eq!(stage.state(agent), AgentState::Arrived);
        assert!(stage.world.agent(agent).unwrap().heading()[2] < -0.99);
    }
}

#[test]
fn an_agent_tells_the_ground_under_it() {
    let (mut stage, mud) = (Stage::field(), Area::new(3).unwrap());
    stage.world.add_zone(Zone::cuboid([0.0, -1.0, -20.0], [30.0, 1.0, 20.0]), mud).unwrap();
    stage.world.apply_changes();
    let agent = stage.walker([-3.0, 0.0], [3.0, 0.0]);
    let area = |stage: &Stage| stage.world.agent(agent).unwrap().ground_mark().unwrap().area;
    assert_eq!(area(&stage), Area::GROUND);
    stage.run(4.0);
    assert_eq!(area(&stage), mud);
}

#[test]
fn the_hash_follows_agents_and_members_and_ids_survive_as_numbers() {
    let mut stage = Stage::field();
    let (agent, flock) = (stage.add([0.0; 2]), stage.world.add_flock(stage.guard).unwrap());
    let mut hashes = vec![stage.world.hash()];
    let member = stage.world.flock_mut(flock).unwrap().add_members_near(point([9.0; 2]), 4).unwrap()[3];
    hashes.push(stage.world.hash());
    stage.crowd().teleport_agent(agent, point([1.0; 2])).unwrap();
    assert!(hashes[0] != hashes[1] && !hashes.contains(&stage.world.hash()));

    let loaded = wayfare::World::from_state(&stage.world.save_state()).unwrap();
    assert_eq!(loaded.hash(), stage.world.hash());
    let flock = loaded.flock(wayfare::FlockId::from_bits(flock.to_bits())).unwrap();
    assert_eq!(flock.member(wayfare::FlockMemberId::from_bits(member.to_bits())).unwrap().place(), 3);
    assert_eq!(loaded.profile(ProfileId::from_bits(stage.guard.to_bits())).unwrap().radius, 0.3);
}

#[test]
fn a_changed_profile_reaches_its_agents_and_a_changed_body_is_refused() {
    let mut stage = Stage::field();
    let (usual, own) = (stage.walker([-25.0, 0.0], [25.0, 0.0]), stage.walker([-25.0, 5.0], [25.0, 5.0]));
    stage.world.edit_settings(own, |settings| settings.with_speed(2.0)).unwrap();
    stage.run(1.0);
    let profile = stage.world.profile(stage.guard).unwrap().clone();
    assert!(stage.world.set_profile(stage.guard, profile.clone().with_step_height(0.1)).is_err());
    stage.world.set_profile(stage.guard, profile.with_speed(1.0)).unwrap();
    stage.run(1.0);
    for (agent, speed) in [(usual, 1.0), (own, 2.0)] {
        let agent = stage.world.agent(agent).unwrap();
        assert!((agent.velocity()[0] - speed).abs() < 0.01 && agent.state().is_under_way());
    }
}

#[test]
fn no_id_is_zero() {
    let mut stage = Stage::field();
    stage.add([0.0; 2]);
    let mesh = stage.world.router(stage.guard).unwrap().mesh().unwrap();
    let polygon = mesh.polygons().next().unwrap().id();
    assert_eq!(wayfare::PolygonId::from_bits(polygon.to_bits()), polygon);
    assert!(mesh.polygon(wayfare::PolygonId::from_bits(0)).is_err());
    assert!(stage.world.agent(wayfare::AgentId::from_bits(0)).is_err());
    assert!(stage.world.crowd(wayfare::CrowdId::from_bits(0)).is_err());
}
