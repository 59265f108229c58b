//! Playing a scene on a world, tick by tick. It reads no clock, so a scene always gives the same run.

mod adopt;
mod agents;
mod bodies;
mod crowds;
mod flocks;
mod physics;
mod stage;
mod timeline;

use std::sync::Arc;

use wayfare::{AgentId, CrowdId, FlockId, MoverId, PropId, World};

use crate::change::Action;
use crate::cue::Cue;
use crate::error::{Error, Result};
use crate::scene::Scene;
pub use bodies::{Body, bodies};
use stage::Stage;
use timeline::Timeline;

/// A scene that is being played, as `wayfare sim` plays it.
///
/// A clone costs what one of its [`World`] does, and plays on by itself. Keep some to go back in time.
///
/// ```
/// use wayfare_formats::{Simulation, parse_scene};
///
/// let text = "level.shape = { min = [0, -1, 0], max = [30, 0, 4] }
///     agent = { at = [2, 0, 2], goal = [28, 0, 2] }";
/// let scene = parse_scene(text, "lane.toml")?;
/// let (world, _warnings) = scene.to_world(&wayfare::BakeOptions::new())?;
///
/// let mut simulation = Simulation::new(&scene, world)?;
/// while !simulation.is_finished() {
///     simulation.step()?;
/// }
/// assert!(simulation.positions()[0][0] > 27.9);
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    scene: Arc<Scene>,
    world: World,
    timeline: Timeline,
    stage: Arc<Stage>,
    tick: u32,
    /// Whether the world has areas, flags or tags that the scene does not name, numbered after the scene's.
    has_other_names: bool,
}

impl Simulation {
    /// Tick 0: puts a scene's crowds, agents, movers and flocks into a world that was baked from it, and
    /// applies the changes at time 0.
    pub fn new(scene: &Scene, world: World) -> Result<Self> {
        let mut simulation = Self::before_changes(scene, world)?;
        simulation.apply_changes(0.0).map(|()| simulation)
    }

    /// The same with no change applied yet, not even those at time 0.
    pub fn before_changes(scene: &Scene, mut world: World) -> Result<Self> {
        let (timeline, mut stage) = (Timeline::read(scene)?, Stage::new(&world));
        world.set_schedule(scene.sim.schedule)?;
        world.set_parallel_crowds(scene.sim.parallel_crowds);
        for (line, cue) in &scene.setup {
            stage.play(cue, *line, scene, &mut world)?;
        }
        let has_other_names = *world.level().names() != scene.level.names()?;
        Ok(Self {
            scene: scene.clone().into(),
            world,
            timeline,
            stage: stage.into(),
            tick: 0,
            has_other_names,
        })
    }

    /// Moves on by a tick: applies the changes that are due by its time, and then steps the world. It may go
    /// on past the scene's end. After an error the change that has failed is still due.
    pub fn step(&mut self) -> Result<()> {
        self.apply_changes(self.next_seconds())?;
        self.step_world()
    }

    /// The first half of a step: applies the changes up to and including a time, each until queries see it.
    /// With a time beyond [`next_seconds`](Self::next_seconds) they come early, and the run is another one.
    pub fn apply_changes(&mut self, seconds: f64) -> Result<()> {
        while self.apply_next_change(seconds)? {}
        Ok(())
    }

    /// The same for only one change. Tells whether any was due.
    pub fn apply_next_change(&mut self, seconds: f64) -> Result<bool> {
        let Some(change) = self.timeline.due(seconds) else { return Ok(false) };
        if let Action::Cast(cues) = &change.action {
            for cue in cues.iter() {
                // Only a flock can fail half-way, when its members turn out to have no room.
                let before = matches!(cue, Cue::AddFlock(_) | Cue::SetFlock(..)).then(|| self.clone());
                let played =
                    Arc::make_mut(&mut self.stage).play(cue, change.line, &self.scene, &mut self.world);
                if let Err(error) = played {
                    before.into_iter().for_each(|before| *self = before);
                    return Err(error);
                }
            }
        }
        self.timeline.hand_next_to(&mut self.world)?;
        self.world.apply_changes();
        Ok(true)
    }

    /// The second half of a step: steps the world, and counts the tick.
    pub fn step_world(&mut self) -> Result<()> {
        let seconds = self.scene.sim.time_of(1) as f32;
        self.world.step(seconds)?;
        if self.stage.needs_physics {
            physics::move_bodies(&mut self.world, seconds)?;
        }
        self.tick = self.tick.saturating_add(1);
        Ok(())
    }

    /// The scene that it plays.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The world as it is now, with the events of the last step. Its points are in the engine's axes.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Ends the run, and gives its world for a game to go on with.
    pub fn into_world(self) -> World {
        self.world
    }

    /// How many steps it has made.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The time of this tick.
    pub fn seconds(&self) -> f64 {
        self.scene.sim.time_of(self.tick)
    }

    /// The time of the next tick, and so the one to give a change that is to happen now.
    pub fn next_seconds(&self) -> f64 {
        self.scene.sim.time_of(self.tick.saturating_add(1))
    }

    /// Whether it has run for the scene's seconds.
    pub fn is_finished(&self) -> bool {
        self.tick >= self.scene.sim.ticks()
    }

    /// The times of the changes that have yet to be applied, in order.
    pub fn change_times(&self) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator {
        self.timeline.times()
    }

    /// What could not be done to an agent so far, in order, such as placing it. The run goes on regardless.
    pub fn warnings(&self) -> &[Error] {
        &self.stage.warnings
    }

    /// How many numbers agents have been given so far, which is the number of the next.
    pub fn agent_count(&self) -> usize {
        self.stage.agents.len()
    }

    /// The agent with a number, unless it could not be placed or has been removed.
    pub fn agent_id(&self, number: usize) -> Option<AgentId> {
        self.stage.agents.get(number)?.id
    }

    /// The number of an agent. It is also its [`user_data`](wayfare::AgentSettings::user_data).
    pub fn agent_number(&self, agent: AgentId) -> Option<usize> {
        let number = self.world.agent(agent).ok()?.user_data() as usize;
        (self.agent_id(number) == Some(agent)).then_some(number)
    }

    /// The flock with a number, unless it has been removed. They are numbered from 0 as they are added.
    pub fn flock_id(&self, number: usize) -> Option<FlockId> {
        Some(self.stage.flocks.get(number)?.as_ref()?.id)
    }

    /// The flocks that are there now, with their names, in the order of their numbers.
    pub fn flocks(&self) -> impl Iterator<Item = (&str, FlockId)> {
        self.stage.flocks.iter().flatten().map(|flock| (flock.name.as_str(), flock.id))
    }

    /// The crowds with their names, the main one first.
    pub fn crowds(&self) -> impl Iterator<Item = (&str, CrowdId)> {
        self.stage.crowds.iter().map(|crowd| (crowd.name.as_str(), crowd.id))
    }

    /// The movers that are there now, with their names and their crowds.
    pub fn movers(&self) -> impl Iterator<Item = (&str, CrowdId, MoverId)> {
        self.stage.movers.iter().flatten().map(|mover| (mover.name.as_str(), mover.crowd, mover.id))
    }

    /// The props that are there now, in the order of their names.
    pub fn props(&self) -> impl Iterator<Item = (&str, PropId)> {
        self.timeline.props()
    }

    /// In the level's own axes: the agents by their numbers, and then each flock's members as they were added.
    /// An agent that is not in the world is where it was put or removed.
    pub fn positions(&self) -> Vec<[f32; 3]> {
        let up = self.world.level().up_axis();
        bodies(self).map(|body| up.from_engine(body.position)).collect()
    }

    /// Its [world's hash](World::hash), which `wayfare sim` prints as 16 hexadecimal digits.
    pub fn hash(&self) -> u64 {
        self.world.hash()
    }
}
