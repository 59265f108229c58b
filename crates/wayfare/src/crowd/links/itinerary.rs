//! What an agent keeps of links: those on its route, the one that it is on, and those that its target has taken.
//!
//! Its [`Route`](crate::crowd::Route) is only the walk up to its next link. It has an itinerary from its first link on.

use crate::crowd::record::Need;
use crate::crowd::terrain::Terrain;
use crate::crowd::{Footing, Record};
use crate::geometry::Bounds;
use crate::handle::LinkId;
use crate::link::Hop;
use crate::math::{Compare, Vec3, Vec3Swizzles};
use crate::path::{Mode, Passage, Path};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Itinerary {
    /// The links to come, the next one last. Each has the number of corners in the walk after it.
    pub(crate) links: Vec<(Passage, u32)>,
    /// Those corners, the next one last.
    pub(crate) corners: Vec<Vec3>,
    /// The link that it queues for, with its ticket.
    pub(crate) turn: Option<(LinkId, u32)>,
    pub(crate) transit: Option<Transit>,
    /// Whether the crowd has moved it along a link in this step.
    pub(crate) is_carried: bool,
    /// The last link that it has started, and the seconds until it lands, which go on falling after that.
    pub(crate) landing: Option<(Trace, f32)>,
    /// A link that it has come off between two steps, and whether it has failed.
    pub(crate) untold: Option<(Passage, bool)>,
    /// The links that it is to take before all else, and the seconds since the first became that.
    pub(crate) trail: Vec<Trace>,
    pub(crate) trail_age: f32,
}

/// An agent's way over the link that it is on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Transit {
    pub(crate) passage: Passage,
    pub(crate) seconds: f32,
    pub(crate) is_taken_over: bool,
}

/// Where somebody has taken a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trace {
    pub(crate) link: LinkId,
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// Whether the game has asked for this very link, so that the agent must not skip it.
    pub(crate) is_chosen: bool,
}

impl Trace {
    pub(crate) fn of(passage: &Passage) -> Self {
        Self { link: passage.id, from: passage.course.from, to: passage.course.to, is_chosen: false }
    }

    /// The nearest way for an agent to do the same. Its profile has jumps of its own, in slightly other places.
    pub(crate) fn hop_for(&self, record: &Record, terrain: Terrain) -> Option<Hop> {
        let (network, traveller) = (terrain.router(record).network()?, terrain.traveller(record));
        let (mut best, gap) =
            (None::<Hop>, |hop: &Hop| hop.course.from.distance(self.from) + hop.course.to.distance(self.to));
        let mut weigh = |hop: Hop| {
            let leads_back =
                hop.course.from.distance(self.to) + hop.course.to.distance(self.from) < gap(&hop);
            if !leads_back
                && network.allows(&hop, &traveller)
                && best.is_none_or(|best| gap(&hop) < gap(&best))
            {
                best = Some(hop);
            }
        };
        if self.link.is_generated() {
            let near = network.mesh.twin_distance();
            let around = Bounds::new(self.from, self.from).grown(Vec3::splat(near));
            network.mesh.visit_polygons(&around, |polygon| {
                let is_alike = |hop: &Hop| {
                    hop.id.is_generated()
                        && gap(hop) < 2.0 * near
                        && (hop.course.to.y - self.to.y).abs() < near / 4.0
                };
                network.hops_from(polygon).filter(is_alike).for_each(&mut weigh);
            });
        } else {
            network.hops_of(self.link).for_each(weigh);
        }
        best
    }
}

impl Record {
    #[inline(always)]
    pub(crate) fn next_link(&self) -> Option<&Passage> {
        Some(&self.itinerary.as_ref()?.links.last()?.0)
    }

    #[inline(always)]
    pub(crate) fn transit(&self) -> Option<&Transit> {
        self.itinerary.as_ref()?.transit.as_ref()
    }

    /// Where it is on the ground, or soon will be.
    pub(crate) fn whereabouts(&self) -> Vec3 {
        self.transit().map_or(self.position, |transit| transit.passage.course.to)
    }

    /// The metres from the start of a link within which it takes that.
    pub(crate) fn link_range(&self) -> f32 {
        self.settings.link_range.unwrap_or(self.build.radius).greater(self.tolerance())
    }

    pub(crate) fn forget_route(&mut self) {
        self.route.corners.clear();
        (self.route.later, self.route.waits_at) = (0.0, 0.0);
        if let Some(wings) = &mut self.wings {
            wings.flight.clear();
            wings.pad = None;
        }
        if let Some(itinerary) = &mut self.itinerary {
            itinerary.links.clear();
            itinerary.corners.clear();
        }
    }

    /// Keeps all of a path from its first link up to its first flight, and returns the walk before that.
    pub(crate) fn take_links<'a>(&mut self, path: &'a Path) -> &'a [[f32; 3]] {
        let walk = path
            .legs()
            .next()
            .filter(|leg| leg.mode == Mode::Walk)
            .map_or(&path.points()[..1], |leg| leg.points);
        if !path.links().is_empty() {
            let Itinerary { links, corners, .. } = &mut **self.itinerary.get_or_insert_default();
            for leg in
                path.legs().take_while(|leg| leg.mode != Mode::Fly).skip_while(|leg| leg.mode == Mode::Walk)
            {
                links.extend(leg.link.map(|passage| (passage.clone(), 0)));
                if let Some((_, count)) = links.last_mut().filter(|_| leg.link.is_none()) {
                    corners.extend(leg.points[1..].iter().map(|&corner| Vec3::from(corner)));
                    *count = leg.points.len() as u32 - 1;
                }
            }
            links.reverse();
            corners.reverse();
        }
        self.route.later = self.metres_after_walk(walk[walk.len() - 1].into());
        walk
    }

    /// The points of its route after its walk, with both ends of each link.
    pub(crate) fn later_points(&self) -> impl Iterator<Item = Vec3> + Clone {
        let (links, corners) = self
            .itinerary
            .as_ref()
            .map_or((&[][..], &[][..]), |itinerary| (&itinerary.links[..], &itinerary.corners[..]));
        let stages = links.iter().rev().scan(corners, |rest, (passage, count)| {
            let walk;
            (*rest, walk) = rest.split_at(rest.len() - *count as usize);
            Some([passage.course.from, passage.course.to].into_iter().chain(walk.iter().rev().copied()))
        });
        stages.flatten()
    }

    pub(crate) fn metres_after_walk(&self, end: Vec3) -> f32 {
        let points = self.later_points();
        // A ladder has no length from above, and one who stands at its foot is not yet there.
        let rises = self
            .itinerary
            .iter()
            .flat_map(|itinerary| &itinerary.links)
            .map(|(passage, _)| (passage.course.to.y - passage.course.from.y).abs());
        let aloft = self.metres_from_take_off(points.clone().last().unwrap_or(end));
        points
            .clone()
            .zip(points.skip(1))
            .map(|(from, to)| from.xz().distance(to.xz()))
            .chain(rises)
            .sum::<f32>()
            + aloft
    }

    /// Whether it may still take every link on its route.
    pub(crate) fn has_its_links(&self, terrain: Terrain) -> bool {
        let (network, traveller) = (terrain.router(self).network(), terrain.traveller(self));
        let mut links = self.itinerary.iter().flat_map(|itinerary| &itinerary.links);
        links.all(|(passage, _)| network.is_some_and(|network| network.renew(passage, &traveller).is_some()))
    }

    /// Adds a link to those that it is to take before all else.
    pub(crate) fn remember(&mut self, trace: Trace) {
        /// A target that keeps hopping must not fill the memory.
        const MOST_TRACES: usize = 32;
        let Itinerary { trail, trail_age, .. } = &mut **self.itinerary.get_or_insert_default();
        if trail.len() == MOST_TRACES {
            trail.remove(0);
        }
        *trail_age = if trail.is_empty() { 0.0 } else { *trail_age };
        trail.push(trace);
        if self.post.take().is_some() && matches!(self.footing, Footing::On(_)) {
            self.state = self.state_at_ease();
        }
        self.ask_for(Need::Route);
    }
}

impl Itinerary {
    /// Forgets so many links of its trail.
    pub(crate) fn drop_traces(&mut self, count: usize) {
        self.trail.drain(..count);
        self.trail_age = 0.0;
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.links[..])
            + size_of_val(&self.corners[..])
            + size_of_val(&self.trail[..])
    }
}
