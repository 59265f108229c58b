//! Whose turn it is at each link.
//!
//! At a link with a capacity, agents take a ticket as they come near, and wait the farther back the later their
//! turn. At any link they start far enough apart not to land on each other.

use super::itinerary::Trace;
use super::{Crowd, Footing, Presence};
use crate::handle::LinkId;
use crate::math::{Compare, Vec3};
use crate::path::Course;

/// Seconds without progress after which one whose turn it is loses that, so that it holds nobody up for good.
const PATIENCE: f32 = 3.0;

/// An agent that has to do with a link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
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
    pub(super) fn take_turns(&mut self) {
        let mut claims = std::mem::take(&mut self.scratch.claims);
        claims.clear();
        for (slot, member) in
            (0..).zip(&mut self.members).filter(|(_, member)| member.presence == Presence::Active)
        {
            let Some(itinerary) = &mut member.itinerary else { continue };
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
                .filter(|_| matches!(member.footing, Footing::On(_)) && member.build.speed > 0.0);
            let is_stuck = member.temper.stalled > PATIENCE;
            itinerary
                .turn
                .take_if(|(link, _)| is_stuck || next.is_none_or(|(passage, _)| passage.id != *link));
            if let Some((link, turn)) = next.map(|(passage, _)| (passage.id, itinerary.turn)) {
                let role =
                    turn.map_or(Role::Coming(member.metres_to_link()), |(_, ticket)| Role::Queuing(ticket));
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
            let member = &mut self.members[slot as usize];
            let Some(passage) = member.next_link().filter(|_| !matches!(role, Role::Ahead(..))) else {
                continue;
            };
            let (Course { from, to, .. }, seconds, radius) =
                (passage.course, passage.seconds, member.build.radius);
            let network = self.routers[member.profile.index as usize].network();
            let capacity = network.and_then(|network| network.capacity(link));
            let room = capacity.map(|capacity| (capacity as usize).saturating_sub(on_it));
            let (left, ahead) = (member.metres_to_link(), room.and_then(|room| rank.checked_sub(room)));
            let lands_here = |claim: &Claim| matches!(claim.role, Role::Ahead(true, there, _) if from.distance(there.into()) < 4.0 * radius);
            member.route.waits_at = match ahead {
                None => 0.0,
                // The next waits at the very start, unless somebody is about to land there.
                Some(0) if !claims[..place].iter().any(lands_here) => member.tolerance(),
                Some(ahead) => radius * (2.5 + 2.5 * (ahead as f32).sqrt()),
            };
            if let Some(itinerary) =
                member.itinerary.as_mut().filter(|itinerary| room.is_some() && itinerary.turn.is_none())
            {
                let approach = 3.0 * radius + 0.5 * member.stride.length();
                if left > member.route.waits_at + approach || member.temper.stalled > PATIENCE {
                    continue;
                }
                (itinerary.turn, self.tickets) = (Some((link, self.tickets)), self.tickets.wrapping_add(1));
            }
            let headway = (2.5 * radius / member.build.speed).lesser(2.0);
            let is_in_way = |claim: &Claim| matches!(claim.role, Role::Ahead(_, there, due) if to.distance(Vec3::from(there)) < 2.0 * radius && (due - seconds).abs() < headway);
            if ahead.is_none()
                && left <= member.link_range()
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
