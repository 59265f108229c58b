//! Agents in the air, and those who walk and fly.

use glam::{Quat, Vec3};
use wayfare::AgentState::{Arrived, Idle, Moving, Stranded, Unreachable};
use wayfare::{
    AgentId, AgentSettings, Bounds, Drive, Event, Formation, Link, Mode, Motion, Mover, Moves, Obstacle,
    Order, Profile, Search, Shape, World,
};

use crate::common::{guard, level_of, world_of};
use crate::{Stage, TICK};

type Block = ([f32; 3], [f32; 3]);

/// A wall along x = 0 with a window of 3 by 3 m.
const WALL: [Block; 4] = [
    ([-0.5, 0.0, -10.0], [0.5, 12.0, 4.0]),
    ([-0.5, 0.0, 7.0], [0.5, 12.0, 10.0]),
    ([-0.5, 0.0, 4.0], [0.5, 5.0, 7.0]),
    ([-0.5, 8.0, 4.0], [0.5, 12.0, 7.0]),
];
const FLOOR: Block = ([-20.0, -1.0, -10.0], [20.0, 0.0, 10.0]);
const WEST: [f32; 3] = [-14.0, 2.0, -5.0];
const EAST: [f32; 3] = [14.0, 3.0, -5.0];

fn drone() -> Profile {
    Profile::flier(0.25).with_speed(6.0).with_acceleration(12.0)
}

fn gargoyle() -> Profile {
    guard().with_moves(Moves::WalkAndFly).with_fly_weight(6.0).with_fly_speed(5.0)
}

impl Stage {
    /// 40 by 10 by 20 m round the origin.
    fn hall(blocks: &[Block], profile: Profile) -> Self {
        let mut level = level_of(blocks.iter().map(|&(min, max)| Shape::cuboid(min, max)));
        level.set_bounds(Bounds::new([-20.0, -1.0, -10.0], [20.0, 10.0, 10.0])).unwrap();
        let mut world = world_of(&level);
        Self { guard: world.add_profile(profile).unwrap(), world, log: Vec::new() }
    }

    fn window() -> Self {
        Self::hall(&[&WALL[..], &[FLOOR]].concat(), drone())
    }

    fn flier(&mut self, at: [f32; 3], settings: AgentSettings, order: Order) -> AgentId {
        let profile = self.guard;
        let agent = self.crowd().add_agent(profile, at, &settings).unwrap();
        self.world.order(agent, order).unwrap();
        agent
    }

    fn flight(&mut self, from: [f32; 3], to: [f32; 3]) -> AgentId {
        self.flier(from, AgentSettings::new(), Order::go_to(to))
    }

    fn place(&self, agent: AgentId) -> Vec3 {
        self.world.agent(agent).unwrap().position().into()
    }

    fn closest_aloft(&self, agents: &[AgentId]) -> f32 {
        let pairs = (0..agents.len()).flat_map(|own| (0..own).map(move |other| (own, other)));
        pairs
            .map(|(own, other)| self.place(agents[own]).distance(self.place(agents[other])))
            .min_by(f32::total_cmp)
            .unwrap()
    }

    #[track_caller]
    fn assert_at(&self, agent: AgentId, at: [f32; 3]) {
        assert!(
            self.state(agent) == Arrived && self.place(agent).distance(at.into()) < 0.15,
            "{:?}",
            self.world.agent(agent)
        );
    }

    /// Runs on, and gives a letter for each take-off, landing and start of a link.
    fn story(&mut self, seconds: f32) -> String {
        let mut story = String::new();
        self.watch(seconds, |stage| {
            story.extend(stage.world.events().iter().filter_map(|event| match event {
                Event::TookOff { .. } => Some('T'),
                Event::Landed { .. } => Some('L'),
                Event::LinkStarted { .. } => Some('-'),
                _ => None,
            }));
        });
        story
    }
}

#[test]
fn a_flier_takes_the_window_within_its_speed_acceleration_and_turn_rate() {
    for turn_rate in [720.0, 90.0] {
        let mut stage = Stage::window();
        let agent = stage.flier(WEST, AgentSettings::new().with_turn_rate(turn_rate), Order::go_to(EAST));
        let (mut before, mut metres) = (Vec3::ZERO, 0.0);
        stage.watch(16.0, |stage| {
            let (velocity, at) =
                (Vec3::from(stage.world.agent(agent).unwrap().velocity()), stage.place(agent));
            assert!(
                velocity.length() < 6.01 && velocity.distance(before) < 12.1 * TICK,
                "{before} and {velocity} at {at}"
            );
            let degrees = velocity.angle_between(before).to_degrees();
            assert!(velocity.length() < 2.0 || degrees < 1.05 * turn_rate * TICK, "{degrees} at {at}");
            assert!(at.x.abs() > 0.75 || ((at.y - 6.5).abs() <= 1.25 && (at.z - 5.5).abs() <= 1.25));
            (before, metres) = (velocity, metres + velocity.length() * TICK);
        });
        stage.assert_at(agent, EAST);
        let shortest = stage.world.path(stage.guard, WEST, EAST).unwrap().length();
        assert!(
            metres < 1.15 * shortest && stage.states(agent) == [Moving, Arrived],
            "{metres} for {shortest}"
        );
    }
}

#[test]
fn a_flier_pitches_into_a_climb_and_banks_into_a_turn() {
    let mut stage = Stage::hall(&[FLOOR], drone());
    let agent = stage.flier(
        [0.0, 1.0, -9.0],
        AgentSettings::new().with_turn_rate(90.0),
        Order::move_at([0.0, 2.0, 4.0]),
    );
    let axes = |stage: &Stage| {
        [Vec3::Z, Vec3::Y].map(|axis| Quat::from_array(stage.world.agent(agent).unwrap().rotation()) * axis)
    };
    stage.run(2.0);
    let view = stage.world.agent(agent).unwrap();
    assert!((view.pitch() - 26.6).abs() < 0.5 && view.bank().abs() < 0.5 && view.mode() == Mode::Fly);
    assert!(axes(&stage)[0].distance(Vec3::new(0.0, 2.0, 4.0).normalize()) < 0.01);
    // One who faces +Z has -X to its right.
    stage.world.order(agent, Order::move_at([-5.0, 0.0, 0.0])).unwrap();
    stage.run(0.8);
    let ([nose, back], view) = (axes(&stage), stage.world.agent(agent).unwrap());
    assert!(view.bank() > 20.0 && back.dot(nose.cross(Vec3::Y)) > 0.3, "{}, {back}", view.bank());
    assert!(nose.with_y(0.0).normalize().distance(view.heading().into()) < 1e-3);
}

#[test]
fn fliers_cross_through_one_point_and_gather_round_it() {
    let (mut stage, mut random) = (Stage::hall(&[FLOOR], drone()), wayfare_testing::Random::new(1));
    let middle = Vec3::Y * 5.0;
    let ways: Vec<_> = (0..60_u8)
        .map(|index| {
            Vec3::from(random.point([-1.0; 3], [1.0; 3])).normalize()
                * Vec3::new(9.0, 4.0, 9.0)
                * (0.6 + f32::from(index) / 150.0)
        })
        .collect();
    let agents: Vec<_> =
        ways.iter().map(|&way| stage.flight((middle + way).into(), (middle - way).into())).collect();
    stage.run(0.3);
    stage.watch(12.0, |stage| assert!(stage.closest_aloft(&agents) > 0.42));
    assert!(agents.iter().all(|&agent| stage.state(agent) == Arrived));
    stage.crowd().order_all(Order::go_to(middle), &Formation::gathering()).unwrap();
    stage.run(20.0);
    let is_at_rest = |&agent: &AgentId| {
        stage.state(agent) == Arrived
            && stage.place(agent).distance(middle) < 3.5
            && Vec3::from(stage.world.agent(agent).unwrap().velocity()).length() < 0.05
    };
    assert!(agents.iter().all(is_at_rest) && stage.closest_aloft(&agents) > 0.47);
}

#[test]
fn fliers_take_turns_in_a_pipe_and_an_idler_leaves_it() {
    let pipe = [
        ([-4.0, -1.0, -10.0], [4.0, 12.0, -0.55]),
        ([-4.0, -1.0, 0.55], [4.0, 12.0, 10.0]),
        ([-4.0, -1.0, -1.0], [4.0, 4.45, 1.0]),
        ([-4.0, 5.55, -1.0], [4.0, 12.0, 1.0]),
    ];
    let mut stage = Stage::hall(&pipe, drone().with_voxel_size(0.125));
    let idler = stage.flier([0.0, 5.0, 0.0], AgentSettings::new(), Order::stop());
    let trips: Vec<_> = (0..8_u8)
        .map(|index| [if index % 2 == 0 { -10.0 } else { 10.0 }, 5.0, f32::from(index) - 4.0])
        .map(|[x, y, z]| (stage.flight([x, y, z], [-x, y, z]), [-x, y, z]))
        .collect();
    stage.run(40.0);
    trips.into_iter().for_each(|(agent, goal)| stage.assert_at(agent, goal));
    assert_eq!(stage.state(idler), Idle);
}

#[test]
fn a_formation_is_laid_in_free_air_with_its_heights() {
    let mut stage = Stage::window();
    let agents: Vec<_> = (0..9_u8)
        .map(|index| stage.flier([-15.0, 3.0, f32::from(index) - 4.0], AgentSettings::new(), Order::stop()))
        .collect();
    let steps = Formation::places([[0.0, 0.0, 0.0], [0.0, 2.0, -2.0]]);
    stage
        .crowd()
        .order_group(&agents[..2], Order::go_to([-8.0, 5.0, 0.0]).with_facing([1.0, 0.0, 0.0]), &steps)
        .unwrap();
    stage
        .crowd()
        .order_group(&agents[2..], Order::go_to([2.0, 3.0, 0.0]), &Formation::ring().with_spacing(3.0))
        .unwrap();
    stage.run(20.0);
    let heights = crate::common::sorted(agents[..2].iter().map(|&agent| stage.place(agent).y.round()));
    assert!(heights == [5.0, 7.0] && agents.iter().all(|&agent| stage.state(agent) == Arrived));
    assert!(
        agents[2..].iter().all(|&agent| stage.place(agent).x > 0.5) && stage.closest_aloft(&agents) > 0.49
    );
}

#[test]
fn a_flier_chases_through_the_window_and_keeps_its_route_within_its_tether() {
    let mut stage = Stage::window();
    let runner =
        stage.flier(WEST, AgentSettings::new().with_speed(3.0), Order::waypoints([EAST, [14.0, 8.0, 6.0]]));
    let chaser = stage.flier([-18.0, 8.0, 5.0], AgentSettings::new(), Order::follow(runner).with_tether(1.0));
    stage.run(25.0);
    assert!(stage.state(chaser) == Arrived && stage.place(chaser).distance(stage.place(runner)) < 1.7);

    let mut end_for = |z: f32| {
        stage.world.order(chaser, Order::follow_point([-14.0, 2.0, z]).with_tether(3.0)).unwrap();
        stage.run(0.2);
        stage.world.agent(chaser).unwrap().corners().last().unwrap()[2]
    };
    assert_eq!([-8.0, -5.5, -4.5].map(&mut end_for), [-8.0, -8.0, -4.5]);
}

#[test]
fn each_flier_has_its_own_search() {
    let mut stage = Stage::window();
    let agents = [Search::Fast, Search::AStar]
        .map(|search| stage.flier(WEST, AgentSettings::new().with_search(search), Order::go_to(EAST)));
    stage.run(1.0);
    let [few, many] = agents.map(|agent| stage.world.agent(agent).unwrap().corners().len());
    assert!(few <= 4 && many > 6, "{few} and {many}");
    stage.run(20.0);
    assert!(agents.iter().all(|&agent| stage.state(agent) == Arrived));
    let mut walkers = Stage::field();
    let (profile, settings) = (walkers.guard, AgentSettings::new().with_search(Search::Theta));
    assert!(
        walkers
            .crowd()
            .add_agent(profile, [0.0; 3], &settings)
            .unwrap_err()
            .to_string()
            .contains("only walks")
    );
}

#[test]
fn a_flier_waits_at_a_shut_window_and_leaves_a_new_obstacle() {
    let mut stage = Stage::window();
    let agent = stage.flight(WEST, EAST);
    stage.run(0.5);
    let shutter = stage.world.add_obstacle(Obstacle::cuboid([-1.0, 4.0, 3.0], [1.0, 9.0, 8.0])).unwrap();
    stage.run(3.0);
    assert_eq!(stage.state(agent), Unreachable);
    let at = stage.place(agent);
    stage.world.add_obstacle(Obstacle::cuboid(at - 1.5, at + 1.5)).unwrap();
    stage.run(3.0);
    assert!(stage.states(agent).contains(&Stranded) && (stage.place(agent) - at).abs().max_element() > 1.7);
    stage.world.remove_prop(shutter).unwrap();
    stage.run(14.0);
    stage.assert_at(agent, EAST);
    assert!(stage.world.add_agent(stage.guard, [0.0, 50.0, 0.0]).unwrap_err().to_string().contains("no air"));
}

#[test]
fn a_long_step_carries_no_flier_through_a_wall() {
    let mut stage = Stage::window();
    let agent = stage.flier(
        WEST,
        AgentSettings::new().with_speed(300.0).with_acceleration(1e4),
        Order::move_at([300.0, 0.0, 0.0]),
    );
    (0..5).for_each(|_| stage.step(30.0));
    assert!(stage.place(agent).x < -0.7);
}

#[test]
fn a_flier_keeps_clear_of_walkers_and_movers() {
    let mut stage = Stage::hall(&[FLOOR], drone());
    let walker = stage.world.add_profile(guard()).unwrap();
    let walker = stage.world.add_agent(walker, [-5.0, 0.0, 0.0]).unwrap();
    stage.crowd().add_mover(Mover::cuboid([4.0, 0.0, -2.0], [6.0, 3.0, 2.0])).unwrap();
    let agent = stage.flight([-15.0, 1.0, 0.0], [15.0, 1.0, 0.0]);
    stage.watch(12.0, |stage| {
        let at = stage.place(agent);
        assert!(at.y > 1.9 || at.with_y(0.0).distance(stage.place(walker)) > 0.5, "{at}");
        assert!((at.x - 5.0).abs() > 1.15 || at.y > 3.15 || at.z.abs() > 2.15, "{at}");
    });
    stage.assert_at(agent, [15.0, 1.0, 0.0]);
}

#[test]
fn a_physics_body_flies_by_the_velocity_that_it_is_given() {
    for (profile, from, to) in [(drone(), WEST, EAST), (gargoyle(), [-14.0, 0.0, -5.0], [14.0, 0.0, -5.0])] {
        let mut stage = Stage::hall(&[&WALL[..], &[FLOOR]].concat(), profile);
        let (agent, mut body) = (
            stage.flier(from, AgentSettings::new().with_drive(Drive::Body), Order::go_to(to)),
            Vec3::from(from),
        );
        stage.watch(30.0, |stage| {
            stage.crowd().apply(|_, motion| {
                let Motion::Body { velocity, .. } = motion else { panic!("{motion:?}") };
                body += Vec3::from(velocity) * (0.9 * TICK);
            });
            stage.crowd().report_position(agent, body).unwrap();
        });
        stage.assert_at(agent, to);
        assert!(body.distance(to.into()) < 0.5, "{body}");
    }
}

/// Three floors, with a gap of 2 m at x = -10 that a link spans, and one of 6 m at x = 5.
fn cliffs() -> Stage {
    let mut stage = Stage::hall(
        &[[-20.0, -11.0], [-9.0, 2.0], [8.0, 20.0]]
            .map(|[west, east]| ([west, -1.0, -10.0], [east, 0.0, 10.0])),
        gargoyle(),
    );
    stage.world.add_link(Link::new([-11.5, 0.0, 0.0], [-8.5, 0.0, 0.0]).with_two_way(true)).unwrap();
    stage
}

#[test]
fn one_order_walks_takes_a_link_takes_off_and_lands() {
    let mut stage = cliffs();
    let agent = stage.flight([-18.0, 0.0, 0.0], [18.0, 0.0, 0.0]);
    assert_eq!(stage.story(20.0), "-TL");
    stage.assert_at(agent, [18.0, 0.0, 0.0]);
    for (goal, story, mode) in [
        ([-18.0, 0.0, 0.0], "TL-", Mode::Walk),
        ([-18.0, 6.0, 5.0], "T", Mode::Fly),
        ([-15.0, 0.0, -8.0], "L", Mode::Walk),
    ] {
        stage.world.go_to(agent, goal).unwrap();
        assert_eq!((stage.story(20.0), stage.world.agent(agent).unwrap().mode()), (story.into(), mode));
        stage.assert_at(agent, goal);
    }
    stage.crowd().set_settings(agent, &AgentSettings::new().with_fly_weight(0.5)).unwrap();
    stage.world.go_to(agent, [18.0, 0.0, 0.0]).unwrap();
    assert_eq!(stage.story(20.0), "TL");
    stage.assert_at(agent, [18.0, 0.0, 0.0]);
}

#[test]
fn a_group_that_walks_and_flies_arrives_and_is_restored_bit_for_bit() {
    let mut stage = cliffs();
    let agents = stage.group(20, [-6.0, -2.0]);
    stage.crowd().order_all(Order::go_to([15.0, 0.0, 0.0]), &Formation::grid()).unwrap();
    let mut restored = stage.world.clone();
    for step in 0..750 {
        stage.step(TICK);
        restored.step(TICK).unwrap();
        assert_eq!(restored.events(), stage.world.events());
        if step % 9 == 0 {
            restored = World::from_state(&restored.save_state()).unwrap();
        }
    }
    assert!(restored.save_state() == stage.world.save_state());
    assert!(agents.iter().all(|&agent| stage.state(agent) == Arrived && stage.place(agent).y.abs() < 0.1));
}

#[test]
fn a_flier_gets_through_a_slit_from_anywhere() {
    let wall = [WALL[0], WALL[1], WALL[2], ([-0.5, 5.9, 4.0], [0.5, 12.0, 7.0]), FLOOR];
    let (start, mut random) = (Stage::hall(&wall, drone()), wayfare_testing::Random::new(1));
    for turn_rate in [720.0, 60.0].repeat(25) {
        let mut stage = Stage { world: start.world.clone(), guard: start.guard, log: Vec::new() };
        let agent = stage.flier(
            random.point([-8.0, 1.0, -8.0], [-1.5, 9.0, 9.0]),
            AgentSettings::new().with_turn_rate(turn_rate),
            Order::go_to(EAST),
        );
        stage.run(25.0);
        stage.assert_at(agent, EAST);
    }
}

#[test]
fn those_who_need_not_reach_the_very_goal_land_short_of_it() {
    let mut stage = Stage::hall(&[FLOOR], gargoyle().with_fly_weight(1.0));
    let mut agents = stage.group(25, [-18.0, -2.0]);
    stage.crowd().order_all(Order::go_to([12.0, 0.0, 0.0]), &Formation::gathering()).unwrap();
    agents.push(stage.flier(
        [-18.0, 0.0, 8.0],
        AgentSettings::new(),
        Order::go_to([0.0, 0.0, 8.0]).within(2.0),
    ));
    agents.push(stage.flier(
        [-18.0, 8.0, -8.0],
        AgentSettings::new(),
        Order::go_to([-5.0, 0.0, -8.0]).within(2.0),
    ));
    assert_eq!(stage.story(25.0).len(), 2 * agents.len() - 1);
    assert!(agents.iter().all(
        |&agent| stage.state(agent) == Arrived && stage.world.agent(agent).unwrap().mode() == Mode::Walk
    ));
}

#[test]
fn nobody_hops_on_the_spot_beside_walls() {
    let mut stage = Stage { world: world_of(&wayfare_testing::levels::town(1, 1)), ..Stage::field() };
    stage.guard = stage.world.add_profile(gargoyle().with_fly_weight(2.0)).unwrap();
    let (router, mut random) = (stage.world.router(stage.guard).unwrap().clone(), wayfare::Random::new(1));
    let (sampler, alone) =
        (router.ground().unwrap().sampler().unwrap(), AgentSettings::new().with_avoided_groups(0));
    let agents = [(); 100]
        .map(|()| [(); 2].map(|()| sampler.sample(&mut random).point))
        .map(|[from, to]| stage.flier(from, alone, Order::go_to(to)));
    let mut take_offs = std::collections::BTreeMap::new();
    stage.watch(30.0, |stage| {
        for event in stage.world.events() {
            if let Event::TookOff { agent, .. } = event {
                *take_offs.entry(*agent).or_insert(0) += 1;
            }
        }
    });
    assert!(take_offs.len() > 10 && take_offs.values().all(|&count| count <= 5), "{take_offs:?}");
    assert!(agents.iter().all(|&agent| matches!(stage.state(agent), Arrived | Unreachable)));
}
