//! Agents over time: their orders, their routes, and how they get past each other.
//!
//! Every phase of a step reads only what the phase before it wrote, and each agent writes only its own
//! result. So the outcome is the same on any number of threads.

mod changes;
mod drive;
mod flying;
mod links;
mod movers;
mod orders;
mod pace;
mod plan;
mod precedence;
mod progress;
mod record;
mod restore;
mod roster;
mod settings;
mod shared;
mod step;
mod terrain;
mod view;
mod walking;

pub use drive::{Drive, Motion};
pub(crate) use flying::wings::Wings;
pub(crate) use links::itinerary::{Itinerary, Trace, Transit};
pub use movers::Mover;
pub use orders::formation::Formation;
pub(crate) use orders::order::Aim;
pub use orders::order::Order;
pub(crate) use record::{Footing, Need, Post, Presence, Record, Route, Temper};
pub(crate) use restore::expect;
pub use settings::AgentSettings;
pub(crate) use settings::Build;
pub(crate) use step::{check_seconds, parts_of};
pub use view::Agent;

use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result};
use crate::event::{AgentState, Event};
use crate::geometry::Origin;
use crate::handle::{AgentId, Arena, InCrowd, stale};
use crate::route::Router;
use crate::steer::Avoidance;
use crate::work::Workers;

/// Agents who avoid each other. A [`World`](crate::World) has one from the start, and one also works alone:
///
/// ```
/// use wayfare::{AgentSettings, AgentState, BakeOptions, Crowd, Level, NavMesh, Order, Profile, Router, Shape};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let guard = Profile::walker(0.3, 1.8);
/// let (mesh, _report) = NavMesh::bake(&level, &guard, &BakeOptions::new())?;
///
/// let mut crowd = Crowd::new();
/// let guard = crowd.add_profile(Router::new(guard)?.with_mesh(mesh)?)?;
/// let sentry = crowd.add_agent(guard, [2.0, 0.0, 2.0], &AgentSettings::new())?;
/// crowd.order(sentry, Order::go_to([22.0, 0.0, 9.0]))?;
/// while crowd.agent(sentry)?.state() != AgentState::Arrived {
///     crowd.step(1.0 / 60.0)?;
/// }
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    /// Its place among its world's crowds, which its agents' ids carry.
    pub(crate) number: u8,
    pub(crate) is_in_world: bool,
    /// For each profile, in the level's frame.
    pub(crate) routers: Vec<Router>,
    pub(crate) origin: Origin,
    pub(crate) records: Vec<Record>,
    pub(crate) free_slots: Vec<u32>,
    pub(crate) filters: Vec<Filter>,
    pub(crate) avoidances: Vec<Avoidance>,
    pub(crate) movers: Arena<Mover>,
    pub(crate) drive: Drive,
    pub(crate) planning: plan::Planning,
    /// The tickets that have been given out.
    pub(crate) tickets: u32,
    /// Whether anybody's goal has changed since gatherings were worked out.
    pub(crate) has_new_goals: bool,
    /// Whether any agent may have had to do with a link. If not, a step looks at none.
    pub(crate) has_itineraries: bool,
    /// Likewise whether any may be able to fly.
    pub(crate) has_wings: bool,
    pub(crate) last_seconds: f32,
    /// The parts of steps so far, by which agents take turns at what they do now and then.
    pub(crate) count: u32,
    pub(crate) workers: Option<Workers>,
    events: Vec<Event>,
    scratch: step::Scratch,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            number: 0,
            is_in_world: false,
            routers: Vec::new(),
            origin: Origin::default(),
            records: Vec::new(),
            free_slots: Vec::new(),
            filters: Vec::new(),
            avoidances: vec![Avoidance::cheap(), Avoidance::quick(), Avoidance::good(), Avoidance::careful()],
            movers: Arena::default(),
            drive: Drive::default(),
            planning: plan::Planning::default(),
            tickets: 0,
            has_new_goals: false,
            has_itineraries: false,
            has_wings: false,
            last_seconds: 0.0,
            count: 0,
            workers: None,
            events: Vec::new(),
            scratch: step::Scratch::default(),
        }
    }
}

impl Crowd {
    /// The most agents in one crowd.
    pub const MAX_AGENTS: usize = InCrowd::PLACES;

    /// A crowd with no profiles and no agents.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the threads that a large crowd steps on. By default that is one for each core. A world's
    /// crowds use that world's.
    pub fn set_workers(&mut self, workers: Workers) {
        self.workers = Some(workers);
    }

    /// A look at one agent.
    pub fn agent(&self, agent: AgentId) -> Result<Agent<'_>> {
        Ok(Agent { crowd: self, id: agent, record: &self.records[self.slot(agent)?] })
    }

    /// Every agent, in a fixed order.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        let present = self.records.iter().enumerate().filter(|(_, record)| record.presence != Presence::Gone);
        present.map(|(slot, record)| Agent { crowd: self, id: self.id_of(slot), record })
    }

    /// What has happened to agents in the last step, or since the one before, in a fixed order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Refuses what is a world's job for its own crowds.
    fn require_alone(&self, instead: &str) -> Result<()> {
        let refusal = || Error::new(ErrorKind::InvalidValue, format!("this crowd is a world's; {instead}"));
        if self.is_in_world { Err(refusal()) } else { Ok(()) }
    }

    fn slot(&self, agent: AgentId) -> Result<usize> {
        let is_it = |record: &Record| record.presence != Presence::Gone && self.id_of(agent.slot()) == agent;
        match self.records.get(agent.slot()).is_some_and(is_it) {
            true => Ok(agent.slot()),
            false => {
                Err(stale("agent id", "use one that this crowd gave out, and that has not been removed"))
            }
        }
    }

    fn id_of(&self, slot: usize) -> AgentId {
        AgentId::new(self.number, slot, self.records[slot].generation)
    }
}
