//! All that a crowd keeps of one agent. Its points are in the level's frame.

use std::sync::Arc;

use super::orders::order::Order;
use super::settings::{AgentSettings, Build};
use super::{AgentState, Itinerary, Wings};
use crate::handle::{PolygonId, ProfileId};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};
use crate::mesh::Spot;
use crate::steer::Walls;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) generation: u32,
    pub(crate) presence: Presence,
    pub(crate) profile: ProfileId,
    /// Without the user data, so that agents can share them.
    pub(crate) settings: Arc<AgentSettings>,
    pub(crate) user_data: u64,
    pub(crate) build: Build,

    pub(crate) position: Vec3,
    pub(crate) footing: Footing,
    /// How it has really moved, and how it has tried to. They differ if a physics body moves it.
    pub(crate) velocity: Vec3,
    pub(crate) stride: Vec2,
    pub(crate) heading: Vec2,
    pub(crate) walls: Walls,
    /// How far it last had to look for enough neighbours.
    pub(crate) reach: f32,

    pub(crate) order: Order,
    pub(crate) route: Route,
    pub(crate) itinerary: Option<Box<Itinerary>>,
    /// If its profile flies.
    pub(crate) wings: Option<Box<Wings>>,
    pub(crate) need: Need,
    /// Where it has come to rest, once it has arrived.
    pub(crate) post: Option<Post>,
    pub(crate) temper: Temper,

    pub(crate) state: AgentState,
    /// The state that the last event told.
    pub(crate) reported: Option<AgentState>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Presence {
    /// The slot is free.
    Gone,
    Inactive,
    Active,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Footing {
    On(PolygonId),
    Air,
    /// It is under an obstacle, and is moving out to this point.
    Leaving(Vec3),
    Lost,
    /// It is on the link of its itinerary's transit.
    Link,
}

/// The walk or the flight to its goal, or to its next link, take-off or landing. It is empty if it is going nowhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Route {
    /// The end first, and the next corner last.
    pub(crate) corners: Vec<Vec3>,
    /// The corner before the next.
    pub(crate) from: Vec2,
    /// The point beside the next corner that it steers for.
    pub(crate) aim: Vec2,
    /// Metres from the next corner to the goal, and how many of them come after the walk.
    pub(crate) beyond: f32,
    pub(crate) later: f32,
    /// The metres short of its link at which it waits for its turn, or 0.
    pub(crate) waits_at: f32,
    /// The goal that it was found for, and whether it stops short of that.
    pub(crate) goal: Vec3,
    pub(crate) is_partial: bool,
    /// Seconds until it next looks ahead.
    pub(crate) next_look: f32,
}

/// The search that it waits for, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) enum Need {
    #[default]
    Nothing,
    /// A way back to its route.
    Repair,
    /// A way that keeps clear of the place ahead.
    Detour,
    Route,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Post {
    pub(crate) at: Vec3,
    /// The metres from there at which it is content.
    pub(crate) leeway: f32,
    /// Whether that is only as near to its goal as it can get.
    pub(crate) is_short: bool,
}

/// How it is getting on among the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Temper {
    /// The earlier has the right of way.
    pub(crate) ticket: u32,
    /// The claim to the way that it has taken over from those that it walks with.
    pub(crate) shared_claim: u64,
    /// From 0 to 1: how much it has been held up of late.
    pub(crate) impatience: f32,
    /// From 0 to 1: how much a stream is in the way of its own.
    pub(crate) oncoming: f32,
    /// The least metres that it has had left, and the seconds since that last fell.
    pub(crate) nearest: f32,
    pub(crate) stalled: f32,
    /// The seconds for which it still gives way, to whose route, and where it last went for that.
    pub(crate) yielding: f32,
    pub(crate) leader: u32,
    pub(crate) retreat: Vec2,
    /// The metres a second at which its goal moves away.
    pub(crate) goal_speed: f32,
    /// The seconds since it was told where that is.
    pub(crate) goal_age: f32,
    /// The seconds since it last found a route to it.
    pub(crate) plan_age: f32,
    /// The metres that it keeps from an agent whom it follows, whatever its order says.
    pub(crate) elbow_room: f32,
    /// Whether it has looked for another way in vain since it last got on.
    pub(crate) is_blocked: bool,
    /// The radius that those with its goal need to gather in. 0 if it is alone.
    pub(crate) gathering: f32,
}

impl Record {
    /// At every 32nd place of a list, reads from all over the agents of that and the next. Neighbours are scattered in
    /// memory, and reads that come together are waited for together.
    #[inline(always)]
    pub(super) fn fetch_ahead<'a, T>(list: &[T], place: usize, record: impl Fn(&T) -> &'a Self + Copy) {
        const FETCHED: usize = 32;
        if !place.is_multiple_of(FETCHED) {
            return;
        }
        let records = list[place..].iter().take(FETCHED).map(record);
        for Self { build, walls, route, order, temper, position, post, heading, settings, reach, .. } in
            records.clone()
        {
            let numbers = [
                build.speed,
                walls.leeway,
                route.beyond,
                order.range,
                temper.stalled,
                position.x,
                heading.x,
                *reach,
            ];
            let bits = numbers.iter().fold(0, |bits, number| bits ^ number.to_bits());
            std::hint::black_box((bits, post.is_some(), Arc::as_ptr(settings)));
        }
        for Self { route, wings, .. } in records {
            std::hint::black_box((
                route.corners.last().map(|corner| corner.x),
                wings.as_ref().map(|wings| wings.stride.x),
            ));
        }
    }

    /// Where it stands, if it is active and on the ground.
    #[inline(always)]
    pub(super) fn spot(&self) -> Option<Spot> {
        match (self.presence, self.footing) {
            (Presence::Active, Footing::On(polygon)) => {
                Some(Spot { polygon: polygon.address, point: self.position })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn at(&self) -> Vec2 {
        self.position.xz()
    }

    /// The metres from its goal at which its order is done.
    #[inline(always)]
    pub(super) fn range(&self) -> f32 {
        self.order.range.greater(self.temper.elbow_room)
    }

    #[inline(always)]
    pub(super) fn top_speed(&self) -> f32 {
        if self.is_aloft() || (self.wings.is_some() && matches!(self.footing, Footing::Leaving(_))) {
            self.build.fly_speed
        } else {
            self.build.speed
        }
    }

    /// The way between two points as it measures that: seen from above, unless it is in the air.
    #[inline(always)]
    pub(super) fn span(&self, from: Vec3, to: Vec3) -> Vec3 {
        if self.is_aloft() { to - from } else { (to - from).with_y(0.0) }
    }

    /// Metres along its route.
    #[inline(always)]
    pub(super) fn metres_left(&self) -> f32 {
        self.route
            .corners
            .last()
            .map_or(0.0, |&next| self.span(self.position, next).length() + self.route.beyond)
    }

    /// The same as far as the end of its walk.
    #[inline(always)]
    pub(super) fn metres_to_link(&self) -> f32 {
        (self.metres_left() - self.route.later).greater(0.0)
    }

    /// Whether it stands in a link's queue.
    #[inline(always)]
    pub(super) fn is_queuing(&self) -> bool {
        self.route.waits_at > 0.0 && self.metres_to_link() <= self.route.waits_at + self.build.radius
    }

    /// Takes the corners that it has as its route from a point.
    pub(super) fn measure_route(&mut self, from: Vec2) {
        let Route { corners, later, .. } = &self.route;
        let walk: f32 = corners.windows(2).map(|pair| self.span(pair[0], pair[1]).length()).sum();
        (self.route.from, self.route.beyond) = (from, walk + later);
    }

    #[inline(always)]
    pub(super) fn ask_for(&mut self, need: Need) {
        self.need = if need > self.need { need } else { self.need };
    }

    /// Forgets its route, and asks for another if it has somewhere to be.
    pub(super) fn start_afresh(&mut self) {
        self.forget_route();
        self.walls.leeway = 0.0;
        (self.temper.nearest, self.temper.stalled) = (f32::MAX, 0.0);
        self.need = if self.order.has_goal() && self.post.is_none() { Need::Route } else { Need::Nothing };
        self.state = match (self.footing, self.need) {
            (Footing::Leaving(_) | Footing::Lost, _) => AgentState::Stranded,
            (Footing::Link, _) => AgentState::Crossing,
            (_, Need::Route) => AgentState::Planning,
            _ => self.state_at_ease(),
        };
    }

    /// Its state when nothing holds it up.
    #[inline(always)]
    pub(super) fn state_at_ease(&self) -> AgentState {
        match self.post {
            Some(Post { is_short: true, .. }) => AgentState::Nearest,
            Some(_) => AgentState::Arrived,
            None if self.order.velocity().is_some() => AgentState::Moving,
            None if !self.order.has_goal() => AgentState::Idle,
            None if self.metres_left() < self.order.forming => AgentState::Forming,
            None => AgentState::Moving,
        }
    }
}
