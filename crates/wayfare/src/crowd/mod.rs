//! Agents over time: their orders, their routes, and how they get past each other.
//!
//! Every phase of a step reads only what the phase before it wrote, and each agent writes only its own
//! result. So the outcome is the same on any number of threads.

mod agent;
mod airspace;
mod changes;
mod choose;
mod command;
mod crossing;
mod dodge;
mod drive;
mod flight;
mod follow;
mod formation;
mod itinerary;
mod lanes;
mod movers;
mod order;
mod pitch;
mod plan;
mod precedence;
mod queues;
mod restore;
mod settings;
mod settle;
mod shared;
mod step;
mod terrain;
mod view;
mod wings;

pub(crate) use agent::{Footing, Member, Need, Post, Presence, Route, Temper};
pub use drive::{Drive, Motion};
pub use formation::Formation;
pub(crate) use itinerary::{Itinerary, Trace, Transit};
pub use movers::Mover;
pub(crate) use order::Aim;
pub use order::Order;
pub(crate) use restore::expect;
pub use settings::AgentSettings;
pub(crate) use settings::Build;
pub(crate) use step::{check_seconds, parts_of};
pub use view::Agent;
pub(crate) use wings::Wings;

use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result, require};
use crate::event::{AgentState, Event};
use crate::geometry::Origin;
use crate::handle::{AgentId, Arena, InCrowd, ProfileId, stale};
use crate::math::{Vec2, Vec3};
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
    pub(crate) members: Vec<Member>,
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
            members: Vec::new(),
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

    /// Adds an agent on the allowed ground nearest to a point, or in the air if it flies. It is idle until it gets an [order](Self::order).
    pub fn add_agent(
        &mut self,
        profile: ProfileId,
        at: impl Into<[f32; 3]>,
        settings: &AgentSettings,
    ) -> Result<AgentId> {
        let slot = self.free_slots.last().map_or(self.members.len(), |&slot| slot as usize);
        if slot >= Self::MAX_AGENTS {
            let message = format!("a crowd has room for {} agents; use several", Self::MAX_AGENTS);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let mut member = Member {
            generation: self.members.get(slot).map_or(0, |old| old.generation.wrapping_add(1)),
            presence: Presence::Active,
            profile,
            settings: self.share(settings),
            user_data: settings.user_data,
            build: self.build(profile, settings)?,
            position: Vec3::ZERO,
            footing: Footing::Lost,
            velocity: Vec3::ZERO,
            stride: Vec2::ZERO,
            heading: Vec2::Y,
            walls: Default::default(),
            reach: 0.0,
            order: Order::stop(),
            route: Default::default(),
            need: Need::Nothing,
            post: None,
            itinerary: None,
            wings: self.wings_for(profile)?,
            temper: Default::default(),
            state: AgentState::Idle,
            reported: Some(AgentState::Idle),
        };
        (member.position, member.footing) = self.require_ground(&member, "the start", at.into())?;
        match self.free_slots.pop() {
            Some(_) => self.members[slot] = member,
            None => self.members.push(member),
        }
        Ok(self.id_of(slot))
    }

    /// Takes an agent out. Its id is stale from then on.
    pub fn remove_agent(&mut self, agent: AgentId) -> Result<()> {
        let slot = self.slot(agent)?;
        let member = &mut self.members[slot];
        (member.presence, member.order, member.route, member.need) =
            (Presence::Gone, Order::stop(), Default::default(), Need::Nothing);
        member.itinerary = None;
        self.free_slots.push(slot as u32);
        self.has_new_goals = true;
        Ok(())
    }

    /// An agent that is not active keeps its place and its order, but does not move, and nobody notices it.
    pub fn set_active(&mut self, agent: AgentId, is_active: bool) -> Result<()> {
        let (slot, presence) =
            (self.slot(agent)?, if is_active { Presence::Active } else { Presence::Inactive });
        let member = &mut self.members[slot];
        if std::mem::replace(&mut member.presence, presence) != presence {
            (member.velocity, member.stride, self.has_new_goals) = (Vec3::ZERO, Vec2::ZERO, true);
            member.wings.iter_mut().for_each(|wings| wings.stride = Vec3::ZERO);
            if is_active && member.footing != Footing::Link {
                self.set_down(slot, self.members[slot].position);
                self.refilter(slot);
            }
        }
        Ok(())
    }

    /// Changes an agent's settings. They act from the next step on.
    pub fn set_settings(&mut self, agent: AgentId, settings: &AgentSettings) -> Result<()> {
        let slot = self.slot(agent)?;
        let build = self.build(self.members[slot].profile, settings)?;
        let (shared, member) = (self.share(settings), &mut self.members[slot]);
        member.user_data = settings.user_data;
        let old = std::mem::replace(&mut member.settings, shared);
        self.has_new_goals |= std::mem::replace(&mut member.build, build).radius != build.radius;
        if old.route_terms() != settings.route_terms() {
            self.refilter(slot);
        }
        Ok(())
    }

    /// Makes an agent another kind of character, as when it outgrows its bake. It keeps its order.
    pub fn set_profile(
        &mut self,
        agent: AgentId,
        profile: ProfileId,
        settings: &AgentSettings,
    ) -> Result<()> {
        let slot = self.slot(agent)?;
        let mut member = Member {
            profile,
            settings: self.share(settings),
            user_data: settings.user_data,
            build: self.build(profile, settings)?,
            wings: self.wings_for(profile)?,
            ..self.members[slot].clone()
        };
        let at = self.origin.point_out(member.whereabouts() + self.lift(profile));
        let ground = self.require_ground(&member, "the agent", at)?;
        self.leave_link(slot, ground.0, false);
        ((member.position, member.footing), member.itinerary) = (ground, self.members[slot].itinerary.take());
        member.stride *= f32::from(!member.is_aloft());
        member.start_afresh();
        (self.members[slot], self.has_new_goals) = (member, true);
        self.queue_search(slot);
        Ok(())
    }

    /// Puts an agent on the allowed ground or in the air nearest to a point, at rest. It goes on with its order from there,
    /// unless it had arrived: then it is idle.
    pub fn teleport(&mut self, agent: AgentId, to: impl Into<[f32; 3]>) -> Result<()> {
        let slot = self.slot(agent)?;
        let ground = self.require_ground(&self.members[slot], "the place", to.into())?;
        self.leave_link(slot, ground.0, true);
        let member = &mut self.members[slot];
        member.put(ground);
        if member.post.take().is_some_and(|post| !post.is_short) && !member.order.follows() {
            (member.order, self.has_new_goals) = (Order::stop(), true);
        }
        member.start_afresh();
        self.queue_search(slot);
        Ok(())
    }

    /// Turns an agent at once to face along a direction, seen from above.
    pub fn set_heading(&mut self, agent: AgentId, direction: impl Into<[f32; 3]>) -> Result<()> {
        let (slot, direction) = (self.slot(agent)?, direction.into());
        let refusal = || {
            format!("the heading is {direction:?}, but it must be finite and not point straight up or down")
        };
        let heading = Vec2::new(direction[0], direction[2]).try_normalize();
        self.members[slot].wings.iter_mut().for_each(|wings| wings.course = Vec3::ZERO);
        self.members[slot].heading = heading.ok_or_else(|| Error::new(ErrorKind::InvalidValue, refusal()))?;
        Ok(())
    }

    /// A look at one agent.
    pub fn agent(&self, agent: AgentId) -> Result<Agent<'_>> {
        Ok(Agent { crowd: self, id: agent, member: &self.members[self.slot(agent)?] })
    }

    /// Every agent, in a fixed order.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        let present = self.members.iter().enumerate().filter(|(_, member)| member.presence != Presence::Gone);
        present.map(|(slot, member)| Agent { crowd: self, id: self.id_of(slot), member })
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

    fn wings_for(&mut self, profile: ProfileId) -> Result<Option<Box<Wings>>> {
        let flies = self.router(profile)?.profile().moves.flies();
        self.has_wings |= flies;
        Ok(flies.then(Box::default))
    }

    fn build(&self, profile: ProfileId, settings: &AgentSettings) -> Result<settings::Build> {
        let router = self.router(profile)?;
        settings.filter.map(|id| self.filter(id)).transpose()?;
        self.avoidance(settings.avoidance)?;
        let (profile, build) = (router.profile(), settings.build(router.profile())?);
        if !router.mesh().is_some_and(|mesh| mesh.is_imported()) {
            let fits = "at most its profile's, which its data is baked for; move it to a larger profile with `set_profile`";
            settings
                .radius
                .map_or(Ok(()), |radius| require("radius", radius, radius <= profile.radius, fits))?;
            require("height", build.height, build.height <= profile.height || !profile.moves.walks(), fits)?;
        }
        Ok(build)
    }

    fn slot(&self, agent: AgentId) -> Result<usize> {
        let is_it = |member: &Member| member.presence != Presence::Gone && self.id_of(agent.slot()) == agent;
        match self.members.get(agent.slot()).is_some_and(is_it) {
            true => Ok(agent.slot()),
            false => {
                Err(stale("agent id", "use one that this crowd gave out, and that has not been removed"))
            }
        }
    }

    fn id_of(&self, slot: usize) -> AgentId {
        AgentId::new(self.number, slot, self.members[slot].generation)
    }
}
