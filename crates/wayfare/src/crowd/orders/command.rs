//! Giving orders, and keeping up with the goals that agents share or that move.

use rustc_hash::FxHashMap;

use crate::crowd::orders::order::Aim;
use crate::crowd::record::{Need, Post, Temper};
use crate::crowd::{AgentState, Crowd, Order, Presence, Record};
use crate::error::{Error, ErrorKind, Result};
use crate::handle::AgentId;
use crate::math::{Compare, Vec3, Vec3Swizzles};

/// The share of the ground that a gathering covers.
const PACKING: f32 = 0.55;

/// What agents who gather in one place have in common.
type Goal = [u32; 3];

/// What is worked out from all the orders. It is scratch, and follows from them alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Goals {
    /// For each goal, how many have it, and the sum of the squares of their radii.
    shared: FxHashMap<Goal, (u32, f32)>,
    pub(crate) followers: Vec<u32>,
}

impl Crowd {
    /// Gives an agent an order in place of the one that it has. After an error it keeps that one.
    ///
    /// Orders may come in every frame. One that is the same as the agent's own leaves it going as it is. If
    /// that is done, its last event comes again, or its waypoints start again.
    pub fn order(&mut self, agent: AgentId, order: Order) -> Result<()> {
        let (slot, order) = (self.slot(agent)?, self.checked(order, &[agent])?);
        self.give(slot, order);
        Ok(())
    }

    /// Checks an order for some agents, and puts it into the level's frame.
    pub(crate) fn checked(&self, order: Order, agents: &[AgentId]) -> Result<Order> {
        if let Aim::Agent(target) = order.aim {
            self.slot(target)?;
            if agents.contains(&target) {
                return Err(Error::new(
                    ErrorKind::InvalidValue,
                    "an agent cannot follow itself; leave it out of the group",
                ));
            }
        }
        order.in_level(self.origin)
    }

    pub(crate) fn give(&mut self, slot: usize, mut order: Order) {
        let lift = self.lift(self.records[slot].profile);
        let record = &mut self.records[slot];
        order.goal -= lift;
        match &mut order.aim {
            Aim::Waypoints { points, .. } => points.iter_mut().for_each(|point| *point -= lift),
            Aim::Here => {
                let braking =
                    record.effort() * (record.effort().length() / (2.0 * record.build.acceleration));
                let terrain =
                    crate::crowd::terrain::Terrain { routers: &self.routers, filters: &self.filters };
                let end = record
                    .spot()
                    .zip(terrain.ground(record))
                    .map(|(spot, ground)| ground.slide_from(spot, record.at() + braking.xz()).point);
                let aloft = terrain
                    .air(record)
                    .filter(|_| record.is_flying())
                    .map(|air| air.shift(record.position, braking));
                order.goal = end.or(aloft).unwrap_or(record.whereabouts());
            }
            _ => {}
        }
        if record.goes_on_with(&order) {
            return;
        }
        self.has_new_goals |= record.order.has_goal() || order.has_goal();
        match (&record.order.aim, &order.aim) {
            (Aim::Velocity(_), Aim::Velocity(_)) => record.order = order,
            (Aim::MovingPoint, Aim::MovingPoint) if record.order.terms() == order.terms() => {
                record.move_goal(order.goal)
            }
            // It keeps to its route until the new one comes, and keeps its turn.
            (Aim::Point, Aim::Point) if record.post.is_none() && !record.route.corners.is_empty() => {
                (record.order, record.need) = (order, Need::Route);
            }
            _ => {
                let here = Post { at: order.goal, leeway: record.tolerance(), is_short: false };
                (record.post, record.order, record.reported) =
                    ((order.aim == Aim::Here).then_some(here), order, None);
                record.temper = Temper { ticket: self.tickets, ..Temper::default() };
                record.itinerary.iter_mut().for_each(|itinerary| itinerary.trail.clear());
                record.start_afresh();
                self.tickets = self.tickets.wrapping_add(1);
            }
        }
        self.queue_search(slot);
    }

    /// Moves the goals of those who follow an agent, and works out who gathers with whom.
    pub(crate) fn update_goals(&mut self) {
        if std::mem::take(&mut self.has_new_goals) {
            self.find_gatherings();
        }
        for place in 0..self.scratch.goals.followers.len() {
            let slot = self.scratch.goals.followers[place] as usize;
            let Aim::Agent(target) = self.records[slot].order.aim else { continue };
            match self
                .slot(target)
                .map(|target| (self.records[target].whereabouts(), self.records[target].build.radius))
            {
                Ok((position, radius)) => {
                    let record = &mut self.records[slot];
                    record.move_goal(position);
                    record.temper.elbow_room = 1.25 * (radius + record.build.radius);
                }
                Err(_) => self.give(slot, Order::stop()),
            }
        }
    }

    fn find_gatherings(&mut self) {
        let Goals { shared, followers } = &mut self.scratch.goals;
        shared.clear();
        followers.clear();
        for (slot, record) in (0..).zip(&self.records) {
            if let Some(goal) = record.shared_goal() {
                let (count, size) = shared.entry(goal).or_default();
                (*count, *size) = (*count + 1, *size + record.build.radius * record.build.radius);
                followers.extend(matches!(record.order.aim, Aim::Agent(_)).then_some(slot));
            }
        }
        for record in &mut self.records {
            let company = record.shared_goal().map(|goal| shared[&goal]).filter(|&(count, _)| count > 1);
            record.temper.gathering =
                company.map_or(0.0, |(_, size)| (size / PACKING).sqrt() + record.build.radius);
        }
    }
}

impl Record {
    fn shared_goal(&self) -> Option<Goal> {
        let point = match &self.order.aim {
            _ if self.presence != Presence::Active => return None,
            Aim::Agent(target) => return Some([u32::MAX, target.slot() as u32, 0]),
            Aim::Point | Aim::MovingPoint => self.order.goal,
            Aim::Waypoints { points, repeats: false, .. } => *points.last()?,
            _ => return None,
        };
        Some(point.to_array().map(f32::to_bits))
    }

    /// Whether an order is the one that it has. If that is done, it says so again.
    fn goes_on_with(&mut self, order: &Order) -> bool {
        let (own, is_done) = (&self.order, self.post.is_some() || self.state == AgentState::Unreachable);
        let has_same_terms = own.terms() == order.terms();
        let is_same = match (&own.aim, &order.aim) {
            (Aim::Waypoints { points, repeats, .. }, Aim::Waypoints { points: new, repeats: again, .. }) => {
                has_same_terms && self.post.is_none() && (points, repeats) == (new, again)
            }
            (Aim::Point, Aim::Point) => own == order,
            (Aim::MovingPoint, _) => false,
            (own, new) => has_same_terms && own == new,
        };
        if is_same && is_done && !own.follows() {
            self.reported = None;
        }
        is_same
    }

    fn move_goal(&mut self, goal: Vec3) {
        let (old, seconds) =
            (std::mem::replace(&mut self.order.goal, goal), std::mem::take(&mut self.temper.goal_age));
        if seconds > 0.0 {
            // A goal that is faster than that has jumped.
            let (moved, leg) =
                (self.span(old, goal), self.route.corners.get(1).copied().unwrap_or(self.position));
            let (speed, away) = (
                moved.length() / seconds,
                moved.dot(self.span(leg, goal).normalize_or_zero()).greater(0.0) / seconds,
            );
            self.temper.goal_speed = if speed < 4.0 * self.top_speed() { away } else { 0.0 };
        }
    }
}
