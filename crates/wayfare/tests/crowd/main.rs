//! Agents: their orders, their settings, how they get past each other, and saving them.

mod changes;
#[path = "../common/mod.rs"]
mod common;
mod drives;
mod flight;
mod formations;
mod links;
mod motion;
mod orders;
mod refusals;
mod roster;
mod saving;
mod settings;

use common::{guard, level_of, world_of};
use wayfare::{AgentId, AgentSettings, AgentState, Crowd, Event, Obstacle, ProfileId, Shape, World};

const TICK: f32 = 1.0 / 30.0;

/// A world with guards in it.
struct Stage {
    world: World,
    guard: ProfileId,
    /// Every state that an agent has entered.
    log: Vec<(AgentId, AgentState)>,
}

impl Stage {
    /// A floor of 60 by 40 m round the origin, with walls that are 3 m high between corners.
    fn with_walls(walls: &[([f32; 2], [f32; 2])]) -> Self {
        let walls =
            walls.iter().map(|(min, max)| Shape::cuboid([min[0], 0.0, min[1]], [max[0], 3.0, max[1]]));
        Self::of(walls.chain([Shape::cuboid([-30.0, -1.0, -20.0], [30.0, 0.0, 20.0])]))
    }

    fn of(shapes: impl IntoIterator<Item = Shape>) -> Self {
        let mut world = world_of(&level_of(shapes));
        let guard = world.add_profile(guard()).unwrap();
        Self { world, guard, log: Vec::new() }
    }

    fn field() -> Self {
        Self::with_walls(&[])
    }

    /// A wall along x = 0, with doors of 2 m at z = 0 and z = 14.
    fn rooms() -> Self {
        Self::with_walls(&[
            ([-0.3, -20.0], [0.3, -1.0]),
            ([-0.3, 1.0], [0.3, 13.0]),
            ([-0.3, 15.0], [0.3, 20.0]),
        ])
    }

    fn crowd(&mut self) -> &mut Crowd {
        self.world.main_crowd_mut()
    }

    fn add(&mut self, at: [f32; 2]) -> AgentId {
        self.add_with(at, AgentSettings::new())
    }

    fn add_with(&mut self, at: [f32; 2], settings: AgentSettings) -> AgentId {
        let guard = self.guard;
        self.crowd().add_agent(guard, point(at), &settings).unwrap()
    }

    fn walker(&mut self, from: [f32; 2], to: [f32; 2]) -> AgentId {
        self.walker_with(from, to, AgentSettings::new())
    }

    fn walker_with(&mut self, from: [f32; 2], to: [f32; 2], settings: AgentSettings) -> AgentId {
        let agent = self.add_with(from, settings);
        self.world.go_to(agent, point(to)).unwrap();
        agent
    }

    /// Rows of five, a metre apart.
    fn group(&mut self, count: u16, [x, z]: [f32; 2]) -> Vec<AgentId> {
        (0..count).map(|index| self.add([x + f32::from(index / 5), z + f32::from(index % 5)])).collect()
    }

    fn step(&mut self, seconds: f32) {
        self.world.step(seconds).unwrap();
        for event in self.world.events() {
            if let Event::StateChanged { agent, state, .. } = *event {
                self.log.push((agent, state));
            }
        }
    }

    fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    fn watch(&mut self, seconds: f32, mut after_step: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / TICK).round() as usize {
            self.step(TICK);
            after_step(self);
        }
    }

    fn trail(&mut self, agent: AgentId, seconds: f32) -> Vec<[f32; 2]> {
        let mut trail = Vec::new();
        self.watch(seconds, |stage| trail.push(stage.at(agent)));
        trail
    }

    fn at(&self, agent: AgentId) -> [f32; 2] {
        let [x, _, z] = self.world.agent(agent).unwrap().position();
        [x, z]
    }

    fn state(&self, agent: AgentId) -> AgentState {
        self.world.agent(agent).unwrap().state()
    }

    fn states(&self, agent: AgentId) -> Vec<AgentState> {
        self.log.iter().filter(|(other, _)| *other == agent).map(|(_, state)| *state).collect()
    }

    /// The least distance between any two.
    fn closest(&self, agents: &[AgentId]) -> f32 {
        let places: Vec<_> = agents.iter().map(|&agent| self.at(agent)).collect();
        let pairs = (0..places.len()).flat_map(|own| (0..own).map(move |other| (own, other)));
        pairs.map(|(own, other)| apart(places[own], places[other])).min_by(f32::total_cmp).unwrap()
    }

    #[track_caller]
    fn assert_arrived(&self, agent: AgentId, at: [f32; 2]) {
        assert!(
            self.state(agent) == AgentState::Arrived && apart(self.at(agent), at) < 0.1,
            "{:?}",
            self.world.agent(agent)
        );
    }
}

fn door_at(z: f32) -> Obstacle {
    Obstacle::cuboid([-0.5, 0.0, z - 1.5], [0.5, 3.0, z + 1.5])
}

fn point([x, z]: [f32; 2]) -> [f32; 3] {
    [x, 0.0, z]
}

fn apart(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

fn nearest(trail: &[[f32; 2]], to: [f32; 2]) -> f32 {
    trail.iter().map(|&at| apart(at, to)).min_by(f32::total_cmp).unwrap()
}
