//! Agents on links: starting one, moving along it, landing, and handing that over to the game.
//!
//! One who has started a link finishes it as it was, whatever becomes of the link or of its order.

use crate::crowd::links::itinerary::{Trace, Transit};
use crate::crowd::orders::order::Aim;
use crate::crowd::record::Need;
use crate::crowd::terrain::Terrain;
use crate::crowd::{AgentState, Crowd, Event, Footing, Order, Presence, Record};
use crate::error::{Error, ErrorKind, Result};
use crate::handle::AgentId;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};
use crate::path::Passage;

impl Crowd {
    /// Sends an agent over a link, such as one that a player has [chosen](crate::Router::links_near). It walks
    /// to the start, waits its turn, and has arrived once it has landed. It is an error if it may not take that link.
    pub fn take_link(&mut self, agent: AgentId, link: &Passage) -> Result<()> {
        let (slot, trace) = (self.slot(agent)?, Trace { is_chosen: true, ..Trace::of(link) });
        let Some(hop) = trace.hop_for(&self.records[slot], self.terrain()) else {
            let message = "this agent cannot take this link; check that the link is on, and the agent's tags and filter";
            return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["tags", "filter"]));
        };
        self.give(slot, Order::stop());
        self.give(slot, Order::go_to(hop.course.to + self.lift(self.records[slot].profile)));
        self.retrace(slot, trace);
        Ok(())
    }

    /// Tells an agent that [follows a point](Order::follow_point) that its target has taken a link, so that it
    /// takes the same. One that follows an agent knows by itself.
    pub fn report_target_link(&mut self, agent: AgentId, link: &Passage) -> Result<()> {
        let slot = self.slot(agent)?;
        if !self.records[slot].order.follows() {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "this agent follows nobody; give it `Order::follow_point` first",
            ));
        }
        self.retrace(slot, Trace::of(link));
        Ok(())
    }

    /// Leaves the rest of an agent's way over its link to the game, such as to an animation's root motion or to
    /// physics. It ends when you [finish](Self::finish_link) or [fail](Self::fail_link) it, or
    /// [report](Self::report_position) a position within the agent's landing distance of the end.
    pub fn take_over_link(&mut self, agent: AgentId) -> Result<()> {
        let slot = self.slot_on_link(agent)?;
        self.records[slot]
            .itinerary
            .iter_mut()
            .flat_map(|itinerary| &mut itinerary.transit)
            .for_each(|transit| transit.is_taken_over = true);
        Ok(())
    }

    /// Puts an agent at the end of the link that it is on. It goes on with its route.
    pub fn finish_link(&mut self, agent: AgentId) -> Result<()> {
        let slot = self.slot_on_link(agent)?;
        self.leave_link(slot, self.records[slot].whereabouts(), false);
        Ok(())
    }

    /// Takes an agent off the link that it is on, to the ground where it was last, or else back to the start. It finds a new
    /// route from there, which may be by the same link.
    pub fn fail_link(&mut self, agent: AgentId) -> Result<()> {
        let slot = self.slot_on_link(agent)?;
        self.leave_link(slot, self.records[slot].position, true);
        Ok(())
    }

    fn slot_on_link(&self, agent: AgentId) -> Result<usize> {
        let refusal = || {
            Error::new(
                ErrorKind::InvalidValue,
                "this agent is on no link; wait for the event that it has started one",
            )
        };
        self.slot(agent).and_then(|slot| self.records[slot].transit().map(|_| slot).ok_or_else(refusal))
    }

    /// Where the game has moved one who is on a link. That counts only if it has taken the link over.
    pub(crate) fn report_on_link(&mut self, slot: usize, position: Vec3) {
        let record = &mut self.records[slot];
        if record.transit().is_some_and(|transit| transit.is_taken_over) {
            record.velocity = (position - record.position) / self.last_seconds.greater(1e-3);
            record.position = position;
            if position.distance(record.whereabouts())
                <= record.settings.landing_distance.unwrap_or(record.build.radius)
            {
                self.leave_link(slot, position, false);
            }
        }
    }

    /// Moves on those who are on links, and lets time pass for the links that followers remember.
    pub(crate) fn cross_links(&mut self, seconds: f32) {
        if !self.has_itineraries {
            return;
        }
        for slot in 0..self.records.len() {
            let record = &mut self.records[slot];
            let Some(itinerary) = record.itinerary.as_mut().filter(|_| record.presence == Presence::Active)
            else {
                continue;
            };
            itinerary.landing.iter_mut().for_each(|(_, due)| *due -= seconds);
            itinerary.landing.take_if(|(_, due)| *due < -2.0 && itinerary.transit.is_none());
            let may_expire = itinerary.trail.first().is_some_and(|trace| !trace.is_chosen);
            let is_held = itinerary.transit.is_some() || itinerary.turn.is_some();
            itinerary.trail_age += if may_expire && !is_held { seconds } else { 0.0 };
            if may_expire && itinerary.trail_age > record.order.link_timeout {
                itinerary.drop_traces(1);
                record.need = Need::Route;
            }
            itinerary.is_carried = itinerary.transit.as_ref().is_some_and(|transit| !transit.is_taken_over);
            if let Some(transit) = &mut itinerary.transit {
                transit.seconds += seconds;
                if !transit.is_taken_over {
                    let Transit { passage, seconds: elapsed, .. } = &*transit;
                    let (position, has_landed) = (passage.feet_at(*elapsed), *elapsed >= passage.seconds);
                    record.heading = passage.facing_at(*elapsed).unwrap_or(record.heading);
                    (record.velocity, record.position) = ((position - record.position) / seconds, position);
                    if has_landed {
                        self.leave_link(slot, position, false);
                    }
                }
            }
            if let Some((passage, has_failed)) =
                self.records[slot].itinerary.as_mut().and_then(|itinerary| itinerary.untold.take())
            {
                let (agent, user_data, link) = self.tell_of(slot, passage);
                self.events.push(Event::LinkFinished { agent, user_data, link, has_failed });
            }
        }
    }

    /// Returns false, and has it find another route, if it may no longer take its next link.
    pub(crate) fn start_link(&mut self, slot: usize) -> bool {
        let (terrain, record) =
            (Terrain { routers: &self.routers, filters: &self.filters }, &mut self.records[slot]);
        let Some(passage) =
            terrain.router(record).network().zip(record.next_link()).and_then(|(network, planned)| {
                Some(
                    network.passage(&network.renew(planned, &terrain.traveller(record))?, record.build.speed),
                )
            })
        else {
            record.start_afresh();
            return false;
        };
        let (trace, target) = (Trace::of(&passage), self.id_of(slot));
        let record = &mut self.records[slot];
        let passage = Passage { lead: record.position - passage.course.from, ..passage };
        record.step_onto(passage.clone(), trace);
        let (agent, user_data, link) = self.tell_of(slot, passage);
        self.events.push(Event::LinkStarted { agent, user_data, link });
        for place in 0..self.scratch.goals.followers.len() {
            let follower = self.scratch.goals.followers[place] as usize;
            if self.records[follower].order.aim == Aim::Agent(target) {
                self.retrace(follower, trace);
            }
        }
        true
    }

    fn retrace(&mut self, follower: usize, trace: Trace) {
        if self.records[follower].order.link_timeout > 0.0 {
            self.records[follower].remember(trace);
            self.has_itineraries = true;
            self.queue_search(follower);
        }
    }

    /// Takes it off its link, if it is on one, at a point.
    pub(crate) fn leave_link(&mut self, slot: usize, at: Vec3, has_failed: bool) {
        let terrain = Terrain { routers: &self.routers, filters: &self.filters };
        self.records[slot].land(terrain, at, has_failed);
        self.queue_search(slot);
    }

    fn tell_of(&self, slot: usize, passage: Passage) -> (AgentId, u64, Passage) {
        (self.id_of(slot), self.records[slot].user_data, self.in_game(&self.records[slot], passage))
    }

    pub(crate) fn in_game(&self, record: &Record, passage: Passage) -> Passage {
        Passage { origin: self.origin, lift: self.lift(record.profile).y, ..passage }
    }
}

impl Record {
    /// Its route becomes the walk after the link.
    fn step_onto(&mut self, passage: Passage, trace: Trace) {
        let Some(itinerary) = &mut self.itinerary else { return };
        let (count, corners) =
            (itinerary.links.pop().map_or(0, |(_, count)| count as usize), &mut self.route.corners);
        corners.clear();
        corners.extend(itinerary.corners.drain(itinerary.corners.len() - count..));
        corners.extend((count == 0).then_some(trace.to));
        let is_same = |other: &Trace| {
            other.to.distance(trace.to) < other.from.distance(trace.to)
                && (other.link == trace.link || other.link.is_generated())
        };
        if itinerary.trail.first().is_some_and(is_same) {
            itinerary.drop_traces(1);
            self.need = Need::Route;
        }
        (itinerary.turn, itinerary.landing) = (None, Some((trace, passage.seconds)));
        itinerary.transit = Some(Transit { passage, seconds: 0.0, is_taken_over: false });
        (self.footing, self.state, self.route.waits_at) = (Footing::Link, AgentState::Crossing, 0.0);
        self.route.later = self.metres_after_walk(self.route.corners[0]);
        self.measure_route(trace.to.xz());
    }

    fn land(&mut self, terrain: Terrain, at: Vec3, has_failed: bool) {
        let Some(Transit { passage, .. }) =
            self.itinerary.as_mut().and_then(|itinerary| itinerary.transit.take())
        else {
            return;
        };
        let near = terrain.snap(self, at);
        let has_failed = has_failed || near.is_none();
        let is_underfoot =
            |point: Vec3| has_failed || point.xz().distance(at.xz()) <= 2.0 * self.build.radius;
        (self.position, self.footing) =
            match near.or_else(|| terrain.snap(self, passage.course.from)).zip(terrain.mesh(self)) {
                Some((spot, mesh)) if is_underfoot(spot.point) => {
                    (spot.point, Footing::On(mesh.id_of(spot.polygon)))
                }
                // An obstacle has come down on its landing.
                Some((spot, _)) => (at, Footing::Leaving(spot.point)),
                None => (at, Footing::Lost),
            };
        self.stride = if has_failed || passage.seconds == 0.0 {
            Vec2::ZERO
        } else {
            self.heading * self.stride.length()
        };
        (self.velocity, self.walls.leeway) = (self.stride.extend(0.0).xzy(), 0.0);
        self.itinerary
            .iter_mut()
            .for_each(|itinerary| itinerary.untold = Some((passage.clone(), has_failed)));
        match self.spot().zip(terrain.ground(self)) {
            Some((spot, ground))
                if !has_failed && !self.route.corners.is_empty() && self.can_walk_route(ground, spot) =>
            {
                self.aim_at_corner(ground, spot);
                (self.temper.nearest, self.temper.stalled, self.state) =
                    (self.metres_left(), 0.0, self.state_at_ease());
            }
            _ => self.start_afresh(),
        }
    }
}
