//! Turns what the scout's two searches see into stops: goals, links, take-offs and landings.

use super::floors::Floors;
use super::stops::{Kind, Log};
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::link::{Network, Traveller};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, ceil, edges};
use crate::mesh::{GroundView, NavMesh, Spot, Watcher, nearest_in};
use crate::search::{Guides, Request};
use crate::volume::{AirView, NavVolume};

/// Numbers for places within a polygon. Hops come first.
const TAKEOFFS: u32 = 1 << 30;
/// After that come those right at an eye, one for each start.
const UNDERFOOT: u32 = 1 << 29;
const LANDING: u32 = u32::MAX;

/// Turns what the two searches see into stops.
pub(super) struct Lookout<'a> {
    pub(super) log: &'a mut Log,
    pub(super) mesh: &'a NavMesh,
    pub(super) network: Option<&'a Network>,
    pub(super) volume: Option<&'a NavVolume>,
    /// The least that a metre costs in the air.
    pub(super) air_price: f32,
    pub(super) traveller: Traveller<'a>,
    /// See [`Request::shut`].
    pub(super) shut: Option<(Vec3, f32)>,
}

impl Watcher for Lookout<'_> {
    #[inline(always)]
    fn guides(&self) -> &Guides {
        &self.log.guides
    }

    #[inline(always)]
    fn horizon(&self) -> f32 {
        self.log.open.least().lesser(self.log.air_priority)
    }

    #[inline]
    fn look_in(&mut self, polygon: Address, view: GroundView) {
        let first = self.log.ends.goals.partition_point(|(_, goal)| goal.polygon < polygon);
        for place in first..self.log.ends.goals.len() {
            let (number, goal) = self.log.ends.goals[place];
            if goal.polygon != polygon {
                break;
            } else if let Some(cost) = view.cost_at(self.mesh.well_inside(goal)) {
                self.log.offer((Address::NONE, number), cost, view.origin, goal.point.xz(), || {
                    Some(Kind::Goal(number, goal))
                });
            }
        }
        if let Some(network) = self.network {
            for (number, hop) in (0..).zip(network.hops_from(polygon)) {
                let is_open = || {
                    network.allows(&hop, &self.traveller)
                        && self.shut.is_none_or(|(middle, radius)| middle.distance(hop.course.from) > radius)
                };
                if let Some(cost) = view.cost_at(hop.inside) {
                    self.log.offer(
                        (polygon, number),
                        cost + hop.cost_for(&self.traveller),
                        view.origin,
                        hop.course.to.xz(),
                        || is_open().then_some(Kind::Hop(hop)),
                    );
                }
            }
        }
        if self.volume.is_some() {
            self.offer_takeoffs(polygon, view);
        }
    }
}

impl Lookout<'_> {
    /// A flight starts where walking ends or gets dearer, under a goal in the air, or as soon as it can if it is the
    /// cheaper. Sliding finds the best place near that.
    fn offer_takeoffs(&mut self, polygon: Address, view: GroundView) {
        const MOST_POINTS: i32 = 16;
        let (mesh, sides) = (self.mesh, self.mesh.sides(polygon));
        let middle = sides.iter().map(|side| side.at).sum::<Vec2>() / sides.len() as f32;
        let offer = |log: &mut Log, number: u32, at: Vec2| {
            let at = at + (middle - at).clamp_length_max(mesh.body.cell / 4.0);
            if let Some(cost) = view.cost_at(at) {
                log.offer((polygon, TAKEOFFS + number), cost, view.origin, at, || {
                    let pad = Spot { polygon, point: mesh.lift(polygon, at) };
                    Some(Kind::Air(pad.point, Some(pad)))
                });
            }
        };
        let is_cheaper = self.air_price < view.price;
        if is_cheaper && nearest_in(sides, view.eye) == view.eye {
            offer(self.log, UNDERFOOT + view.origin, view.eye);
        }
        for (index, (side, end)) in (1..).zip(edges(sides)) {
            if is_cheaper || side.beyond.is_none() || mesh.mark_of(side.beyond) != mesh.mark_of(polygon) {
                let count = ceil(side.at.distance(end.at) / (1.5 * mesh.body.height)).clamp(1, MOST_POINTS);
                for point in 0..count {
                    offer(
                        self.log,
                        (index * MOST_POINTS + point) as u32,
                        side.at + (end.at - side.at) * ((point as f32 + 0.5) / count as f32),
                    );
                }
            }
        }
        for place in 0..self.log.ends.goals_aloft.len().min(MOST_POINTS as usize) {
            let under = self.log.ends.goals_aloft[place].1.xz();
            if nearest_in(sides, under) == under {
                offer(self.log, place as u32, under);
            }
        }
    }

    /// Notes the goals in a cell of the air, and a landing on each polygon just under it.
    pub(super) fn look_from_air(
        &mut self,
        view: &AirView,
        floors: &mut Floors,
        volume: &NavVolume,
        request: &Request,
    ) {
        let (mesh, bounds, voxel) = (self.mesh, view.bounds, volume.body.voxel);
        let cost_at = |point: Vec3| view.cost + view.price * view.eye.distance(point);
        for place in 0..self.log.ends.goals_aloft.len() {
            let (number, goal) = self.log.ends.goals_aloft[place];
            if bounds.grown(Vec3::splat(voxel / 16.0)).contains(goal) {
                self.log.offer((Address::NONE, number), cost_at(goal), view.origin, goal.xz(), || {
                    Some(Kind::GoalAloft(number, goal))
                });
            }
        }
        let under = Bounds::new(bounds.low() - Vec3::Y * (volume.takeoff_reach() - voxel), bounds.high());
        for &polygon in floors.under(view.cell, &under, mesh, &request.filter) {
            if self.log.is_known((polygon, LANDING), view.cost) {
                continue;
            }
            let sides = mesh.sides(polygon);
            let within = nearest_in(sides, view.eye.xz()).max(bounds.low().xz()).min(bounds.high().xz());
            let point = mesh.lift(polygon, nearest_in(sides, within));
            if under.grown(Vec3::splat(voxel / 2.0)).contains(point) {
                self.log.offer((polygon, LANDING), cost_at(point), view.origin, point.xz(), || {
                    Some(Kind::Ground(Spot { polygon, point }))
                });
            }
        }
    }
}
