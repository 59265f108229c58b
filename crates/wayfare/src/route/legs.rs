//! Makes a path of the legs that the scout has chosen, by one search for each.
//!
//! Then each take-off and landing slides to where the pulls of its walk and its flight balance, and the legs
//! are found again, for as long as that gains something.

use super::Router;
use super::scout::traveller;
use crate::link::Hop;
use crate::math::{Vec3, Vec3Swizzles};
use crate::mesh::{Ground, GroundSearch, NavMesh, Spot};
use crate::path::{Path, Status};
use crate::search::{Request, Search};
use crate::volume::{AirSearch, NavVolume};

#[derive(Clone, Copy, Debug)]
pub(super) enum PlannedLeg {
    /// Each has, once it is laid, the corner after its start and that before its end.
    Walk {
        ends: [Spot; 2],
        corners: [Vec3; 2],
    },
    Flight {
        ends: [Vec3; 2],
        corners: [Vec3; 2],
    },
    Link(Hop),
}

impl PlannedLeg {
    pub(super) fn walk(from: Spot, to: Spot) -> Self {
        Self::Walk { ends: [from, to], corners: [to.point, from.point] }
    }

    pub(super) fn flight(from: Vec3, to: Vec3) -> Self {
        Self::Flight { ends: [from, to], corners: [to, from] }
    }
}

/// The searches that find the legs.
pub(super) struct Searches<'a> {
    pub(super) ground: &'a mut GroundSearch,
    pub(super) air: &'a mut AirSearch,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LegSearch {
    pub(super) legs: Vec<PlannedLeg>,
    /// The leg that is next, and whether its search has begun.
    next: usize,
    is_searching: bool,
    rounds_left: u8,
    request: Request,
    trial: Path,
    /// The best so far, still without its status and its goal. It is empty if there is none.
    pub(super) best: Path,
}

impl LegSearch {
    /// Starts on its [`legs`](Self::legs).
    pub(super) fn begin(&mut self, request: &Request) {
        let flies = self.legs.iter().any(|leg| matches!(leg, PlannedLeg::Flight { .. }));
        let rounds = if request.search == Search::Shortest { 8 } else { 3 };
        (self.next, self.is_searching, self.rounds_left) = (0, false, if flies { rounds } else { 0 });
        self.request.for_leg_of(request);
        self.trial.reset(Status::Complete);
        self.best.reset(Status::Complete);
    }

    /// Goes on until `budget` is spent. Returns whether it has ended.
    pub(super) fn advance(
        &mut self,
        router: &Router,
        mesh: &NavMesh,
        mut searches: Searches,
        budget: &mut usize,
    ) -> bool {
        loop {
            while self.next < self.legs.len() {
                match self.lay(router, mesh, &mut searches, budget) {
                    None => return false,
                    Some(false) => return true,
                    Some(true) => (self.next, self.is_searching) = (self.next + 1, false),
                }
            }
            self.trial.measure(None);
            let gain =
                if self.best.points.is_empty() { 1.0 } else { 1.0 - self.trial.cost() / self.best.cost() };
            if gain > 0.0 {
                std::mem::swap(&mut self.best, &mut self.trial);
            }
            if !(gain > 1e-3 && self.rounds_left > 0) {
                return true;
            }
            router.volume().into_iter().for_each(|volume| self.slide_pads(mesh, volume));
            self.trial.reset(Status::Complete);
            (self.next, self.rounds_left) = (0, self.rounds_left - 1);
        }
    }

    /// Adds the next leg to the trial. It is None while that is being searched for, and then tells whether it was found.
    fn lay(
        &mut self,
        router: &Router,
        mesh: &NavMesh,
        searches: &mut Searches,
        budget: &mut usize,
    ) -> Option<bool> {
        let (is_fresh, is_last) =
            (!std::mem::replace(&mut self.is_searching, true), self.next + 1 == self.legs.len());
        let (request, is_alone) = (&mut self.request, self.legs.len() == 1);
        let (found, corners, skipped) = match &mut self.legs[self.next] {
            PlannedLeg::Link(hop) => {
                let passage = router.network()?.passage(hop, request.speed);
                self.trial.append_link(passage, hop.mark, hop.weight_for(&traveller(request)));
                return Some(true);
            }
            PlannedLeg::Walk { ends: [from, to], .. } if from.point == to.point && !is_alone => {
                return Some(true);
            }
            PlannedLeg::Walk { ends, corners } => {
                if is_fresh {
                    searches.ground.begin_between(mesh, request, ends[0], ends[1]);
                }
                searches.ground.advance(mesh, request, budget).then_some(())?;
                (&searches.ground.best, corners, 0)
            }
            PlannedLeg::Flight { ends, corners } => {
                let volume = router.volume()?;
                if is_fresh {
                    (request.from, request.extents) = (ends[0], Some(Vec3::splat(volume.takeoff_reach())));
                    request.goals.clear();
                    request.goals.push(ends[1]);
                    searches.air.begin(volume, request);
                }
                searches.air.advance(volume, request, budget).then_some(())?;
                let pads = [Some(ends[0]).filter(|_| self.next > 0), Some(ends[1]).filter(|_| !is_last)];
                searches.air.best.touch_down(pads);
                (&searches.air.best, corners, 1)
            }
        };
        let points = found.points();
        if found.is_complete() {
            // The air just above a pad moves with it, so it pulls nowhere.
            let inner = (1 + skipped).min(points.len() - 1);
            *corners = [points[inner].into(), points[points.len() - 1 - inner].into()];
            self.trial.append(found);
        }
        Some(found.is_complete())
    }

    fn slide_pads(&mut self, mesh: &NavMesh, volume: &NavVolume) {
        let ground = Ground::new(mesh, &self.request.filter);
        let has_air = |point| volume.open_near(point, Some(volume.takeoff_reach()), &self.request).is_some();
        let weight = self.request.fly_weight * self.request.speed / self.request.fly_speed;
        for place in 1..self.legs.len() {
            let (
                side,
                (
                    PlannedLeg::Walk { ends: spots, corners: on_foot },
                    PlannedLeg::Flight { ends, corners: aloft },
                ),
            ) = (match &mut self.legs[place - 1..=place] {
                [walk @ PlannedLeg::Walk { .. }, flight] => (1, (walk, flight)),
                [flight, walk] => (0, (walk, flight)),
                _ => continue,
            })
            else {
                continue;
            };
            let price = self.request.filter.cost(mesh.mark_of(spots[side].polygon).area);
            spots[side] =
                slide(ground, spots[side], [(on_foot[side], price), (aloft[1 - side], weight)], has_air);
            ends[1 - side] = spots[side].point;
        }
    }
}

/// Moves a spot along the ground to where the sum of its distances from two points, each times a price, is least,
/// of the places that have air over them.
fn slide(ground: Ground, mut spot: Spot, anchors: [(Vec3, f32); 2], has_air: impl Fn(Vec3) -> bool) -> Spot {
    const TRIES: usize = 24;
    let cost =
        |point: Vec3| anchors.iter().map(|(anchor, price)| price * anchor.distance(point)).sum::<f32>();
    let mut stride = anchors.iter().map(|(anchor, _)| anchor.distance(spot.point)).sum::<f32>() / 4.0;
    for _ in 0..TRIES {
        let pull: Vec3 =
            anchors.iter().map(|(anchor, price)| (anchor - spot.point).normalize_or_zero() * price).sum();
        let moved = ground.slide_from(spot, spot.point.xz() + pull.xz().normalize_or_zero() * stride);
        if cost(moved.point) < cost(spot.point) * (1.0 - 1e-5) && has_air(moved.point) {
            spot = moved
        } else {
            stride /= 2.0
        }
    }
    spot
}
