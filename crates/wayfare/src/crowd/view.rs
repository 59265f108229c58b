//! What an agent shows of itself.

use super::record::{Footing, Presence, Record};
use super::{AgentSettings, Crowd, Drive, Order};
use crate::area::Mark;
use crate::event::AgentState;
use crate::handle::{AgentId, ProfileId};
use crate::math::{Vec2, Vec3};
use crate::path::{Mode, Passage};

/// A look at one agent of a [`Crowd`].
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    pub(super) crowd: &'a Crowd,
    pub(super) id: AgentId,
    pub(super) record: &'a Record,
}

impl<'a> Agent<'a> {
    /// Its id.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// Its kind of character.
    pub fn profile(&self) -> ProfileId {
        self.record.profile
    }

    /// Its own settings.
    pub fn settings(&self) -> AgentSettings {
        self.record.settings.with_user_data(self.record.user_data)
    }

    /// The game's own number for it, from its settings.
    pub fn user_data(&self) -> u64 {
        self.record.user_data
    }

    /// The radius that it has, whether its own or its profile's.
    pub fn radius(&self) -> f32 {
        self.record.build.radius
    }

    /// Likewise its height.
    pub fn height(&self) -> f32 {
        self.record.build.height
    }

    /// Likewise its top speed, on the ground or in the air, wherever it is.
    pub fn speed(&self) -> f32 {
        self.record.top_speed()
    }

    /// What is left of its order. Given to it later, that takes up an interrupted patrol where it was.
    pub fn order(&self) -> Order {
        self.record.order.rest(|point| self.point(point).into())
    }

    /// Where it is bound now: its goal, its next waypoint, or where its target is.
    pub fn goal(&self) -> Option<[f32; 3]> {
        self.record.order.has_goal().then(|| self.point(self.record.order.goal))
    }

    /// Whether it takes part. See [`Crowd::set_active`].
    pub fn is_active(&self) -> bool {
        self.record.presence == Presence::Active
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        self.record.state
    }

    /// Where it is, by its profile's anchor.
    pub fn position(&self) -> [f32; 3] {
        self.point(self.record.position)
    }

    /// How it has moved in the last step, in metres a second.
    pub fn velocity(&self) -> [f32; 3] {
        self.record.velocity.into()
    }

    /// The velocity that it is trying to walk or fly at, which is what a [physics body](Drive::Body) should get.
    pub fn body_velocity(&self) -> [f32; 3] {
        self.record.effort().into()
    }

    /// The level direction that it faces, with a length of 1.
    pub fn heading(&self) -> [f32; 3] {
        level(self.record.heading)
    }

    /// The degrees by which its nose is up. On the ground this is 0.
    pub fn pitch(&self) -> f32 {
        self.record.attitude().pitch()
    }

    /// The degrees by which its right side is down, as it leans into a turn. On the ground this is 0.
    pub fn bank(&self) -> f32 {
        self.record.attitude().bank()
    }

    /// Its heading, pitch and bank as a quaternion, for a model that faces +Z: x, y, z and w.
    pub fn rotation(&self) -> [f32; 4] {
        self.record.attitude().rotation()
    }

    /// Whether it walks, flies or is on a link now.
    pub fn mode(&self) -> Mode {
        match self.record.footing {
            Footing::Link => Mode::Link,
            Footing::Air => Mode::Fly,
            _ if self.crowd.terrain().router(self.record).profile().moves.walks() => Mode::Walk,
            _ => Mode::Fly,
        }
    }

    /// The area and the flags of the ground under it, as for footsteps or for slowing it in mud. In the air there are none.
    pub fn ground_mark(&self) -> Option<Mark> {
        let Footing::On(polygon) = self.record.footing else { return None };
        Some(self.crowd.terrain().mesh(self.record)?.polygon(polygon).ok()?.mark())
    }

    /// The corners of its route that are still to come, up to its goal, or its next waypoint, link, take-off or landing.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + use<'a> {
        let agent = *self;
        self.record.route.corners.iter().rev().map(move |&corner| agent.point(corner))
    }

    /// Its way over the link that it is on.
    pub fn link(&self) -> Option<Passage> {
        self.record.transit().map(|transit| self.crowd.in_game(self.record, transit.passage.clone()))
    }

    /// The seconds since it has started that link.
    pub fn seconds_on_link(&self) -> Option<f32> {
        self.record.transit().map(|transit| transit.seconds)
    }

    /// The links of its route that are still to come, in order.
    pub fn next_links(&self) -> impl Iterator<Item = Passage> + use<'a> {
        let (agent, links) =
            (*self, self.record.itinerary.iter().flat_map(|itinerary| itinerary.links.iter().rev()));
        links.map(move |(passage, _)| agent.crowd.in_game(agent.record, passage.clone()))
    }

    /// The metres along its whole route, and then straight through any later waypoints. Walks are seen from above.
    pub fn distance_left(&self) -> f32 {
        let order = &self.record.order;
        let later = std::iter::once(&order.goal).chain(order.later_waypoints()).zip(order.later_waypoints());
        self.record.metres_left() + later.map(|(&from, &to)| self.record.span(from, to).length()).sum::<f32>()
    }

    /// How its character is moved, whether by its own setting or by its crowd's.
    pub fn drive(&self) -> Drive {
        self.record.settings.drive.unwrap_or(self.crowd.drive)
    }

    /// Where it is in the level's frame, and its height if that is at its feet.
    pub(crate) fn body(&self) -> (Vec3, f32) {
        let walks = self.crowd.terrain().router(self.record).profile().moves.walks();
        (self.record.position, if walks { self.height() } else { 0.0 })
    }

    pub(crate) fn neighbour_range(&self) -> f32 {
        self.record.build.neighbour_range
    }

    fn point(&self, point: Vec3) -> [f32; 3] {
        self.crowd.origin.point_out(point + self.crowd.lift(self.record.profile))
    }
}

fn level(direction: Vec2) -> [f32; 3] {
    [direction.x, 0.0, direction.y]
}

impl std::fmt::Debug for Agent<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Agent");
        fields
            .field("id", &self.id)
            .field("state", &self.state())
            .field("position", &self.position())
            .finish()
    }
}
