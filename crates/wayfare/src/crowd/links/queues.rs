//! Whose turn it is at each link.
//!
//! At a link with a capacity, agents take a ticket as they come near, and wait the farther back the later their
//! turn. At any link they start far enough apart not to land on each other.

use crate::crowd::links::itinerary::Trace;
use crate::crowd::{Crowd, Footing, Presence};
use crate::handle::LinkId;
use crate::math::{Compare, Vec3};
use crate::path::Course;

/// Seconds without progress after which one whose turn it is loses that, so that it holds nobody up for good.
const PATIENCE: f32 = 3.0;

/// An agent that has to do with a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    link: LinkId,
    role: Role,
    slot: u32,
}

/// Those at one link are dealt with in this order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Role {
    /// Whether it is still on the link, where it lands, and in how many seconds.
    Ahead(bool, [f32; 3], f32),
    Queuing(u32),
    /// With the metres that it has left to the start.
    Coming(f32),
}

impl Crowd {
    /// Lets those start a link who are at it and whose turn it is.
    pub(crate) fn take_turns(&mut self) {
        if !self.has_itineraries {
            return;
        }
        let mut claims = std::mem::take(&mut self.scratch.claims);
        claims.clear();
        for (slot, record) in
            (0..).zip(&mut self.records).filter(|(_, record)| record.presence == Presence::Active)
        {
            let Some(itinerary) = &mut record.itinerary else { continue };
            if let Some((Trace { link, to, .. }, seconds)) = itinerary.landing {
                claims.push(Claim {
                    link,
                    role: Role::Ahead(itinerary.transit.is_some(), to.into(), seconds),
                    slot,
                });
            }
            let next = itinerary
                .links
                .last()
                .filter(|_| matches!(record.footing, Footing::On(_)) && record.build.speed > 0.0);
            let is_stuck = record.temper.stalled > PATIENCE;
            itinerary
                .turn
                .take_if(|(link, _)| is_stuck || next.is_none_or(|(passage, _)| passage.id != *link));
            if let Some((link, turn)) = next.map(|(passage, _)| (passage.id, itinerary.turn)) {
                let role =
                    turn.map_or(Role::Coming(record.metres_to_link()), |(_, ticket)| Role::Queuing(ticket));
                claims.push(Claim { link, role, slot });
            }
        }
        claims.sort_unstable_by(|a, b| {
            (a.link, a.role, a.slot)
                .partial_cmp(&(b.link, b.role, b.slot))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        claims.chunk_by_mut(|a, b| a.link == b.link).for_each(|claims| self.serve_link(claims));
        self.scratch.claims = claims;
    }

    fn serve_link(&mut self, claims: &mut [Claim]) {
        let (mut on_it, mut rank) =
            (claims.iter().filter(|claim| matches!(claim.role, Role::Ahead(true, ..))).count(), 0_usize);
        for place in 0..claims.len() {
            let Claim { link, role, slot } = claims[place];
            let record = &mut self.records[slot as usize];
            let Some(passage) = record.next_link().filter(|_| !matches!(role, Role::Ahead(..))) else {
                continue;
            };
            let (Course { from, to, .. }, seconds, radius) =
                (passage.course, passage.seconds, record.build.radius);
            let network = self.routers[record.profile.index as usize].network();
            let capacity = network.and_then(|network| network.capacity(link));
            let room = capacity.map(|capacity| (capacity as usize).saturating_sub(on_it));
            let (left, ahead) = (record.metres_to_link(), room.and_then(|room| rank.checked_sub(room)));
            let lands_here = |claim: &Claim| matches!(claim.role, Role::Ahead(true, there, _) if from.distance(there.into()) < 4.0 * radius);
            record.route.waits_at = match ahead {
                None => 0.0,
                // The next waits at the very start, unless somebody is about to land there.
                Some(0) if !claims[..place].iter().any(lands_here) => record.tolerance(),
                Some(ahead) => radius * (2.5 + 2.5 * (ahead as f32).sqrt()),
            };
            if let Some(itinerary) =
                record.itinerary.as_mut().filter(|itinerary| room.is_some() && itinerary.turn.is_none())
            {
                let approach = 3.0 * radius + 0.5 * record.stride.length();
                if left > record.route.waits_at + approach || record.temper.stalled > PATIENCE {
                    continue;
                }
                (itinerary.turn, self.tickets) = (Some((link, self.tickets)), self.tickets.wrapping_add(1));
            }
            let headway = (2.5 * radius / record.build.speed).lesser(2.0);
            let is_in_way = |claim: &Claim| matches!(claim.role, Role::Ahead(_, there, due) if to.distance(Vec3::from(there)) < 2.0 * radius && (due - seconds).abs() < headway);
            if ahead.is_none()
                && left <= record.link_range()
                && !claims[..place].iter().any(is_in_way)
                && self.start_link(slot as usize)
            {
                (claims[place].role, on_it) = (Role::Ahead(true, to.into(), seconds), on_it + 1);
            } else {
                rank += 1;
            }
        }
    }
}
