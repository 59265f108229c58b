//! Makes a taut path of a way across areas that differ in cost.
//!
//! The way is cut at its borders, where the price changes. Between two borders the shortest path
//! over ground of that price is exact. Each border's point then slides to where the two sides'
//! pulls balance, as light is bent by Snell's law, and the pieces are found again.

use super::cones::{Cones, Outcome};
use super::goals::Goals;
use super::portals::Entry;
use crate::handle::Address;
use crate::math::{Vec2, Vec3, Vec3Swizzles, next, previous};
use crate::mesh::{NavMesh, Side, Spot};
use crate::path::{Path, Status};
use crate::search::Prices;

/// A round that gains less than this share of the cost is the last.
const LEAST_GAIN: f32 = 1e-4;

/// The most sides that a border's point moves on in one round.
const MOST_HOPS: usize = 8;

/// Where the way enters ground of another price.
#[derive(Clone, Copy, Debug)]
struct Border {
    /// The polygon that it enters, and by which side.
    polygon: Address,
    side: usize,
    at: Vec2,
    /// Its place among the path's points.
    point: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Refiner {
    borders: Vec<Border>,
    goal: Goals,
    trial: Path,
}

/// What a way is refined within.
pub(super) struct Way<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) prices: &'a Prices,
    pub(super) start: Spot,
    pub(super) goal: Spot,
}

impl Refiner {
    /// Fills the points and corridor of `path`. Returns false, and leaves it, if a piece cannot be found.
    pub(super) fn refine<'a>(
        &mut self,
        way: &Way,
        entries: impl Iterator<Item = &'a Entry>,
        rounds: usize,
        cones: &mut Cones,
        path: &mut Path,
    ) -> bool {
        self.borders.clear();
        for entry in entries.filter(|entry| entry.side != u16::MAX) {
            let (polygon, side) = (entry.polygon, usize::from(entry.side));
            if way.price(polygon) != way.price(way.mesh.sides(polygon)[side].beyond) {
                self.borders.push(Border { polygon, side, at: entry.at, point: 0 });
            }
        }
        self.borders.reverse();
        let mut best = f32::INFINITY;
        for _ in 0..=rounds {
            let Some(cost) = self.connect(way, cones).filter(|&cost| cost < best) else { break };
            let gain = 1.0 - cost / std::mem::replace(&mut best, cost);
            path.clone_from(&self.trial);
            if gain < LEAST_GAIN || self.borders.is_empty() {
                break;
            }
            self.slide_borders(way);
        }
        best.is_finite()
    }

    /// Finds the pieces between the borders, and returns what they cost.
    fn connect(&mut self, way: &Way, cones: &mut Cones) -> Option<f32> {
        let (mesh, path) = (way.mesh, &mut self.trial);
        path.reset(Status::Complete);
        path.points.push(way.start.point.into());
        let (mut from, mut entry, mut cost) = (way.start, 0, 0.0);
        for index in 0..=self.borders.len() {
            let to = self.borders.get(index).map_or(way.goal, |border| {
                let polygon = mesh.sides(border.polygon)[border.side].beyond;
                Spot { polygon, point: mesh.lift(polygon, border.at) }
            });
            let (price, first) = (way.price(from.polygon), path.points.len() - 1);
            self.goal.set(mesh, [(0, to)].into_iter());
            self.goal.limit = f32::INFINITY;
            cones.begin(mesh, way.prices.gate_at(price), from, &mut self.goal.aim(mesh));
            let Outcome::Found(_) =
                cones.advance(mesh, &mut super::most_nodes(mesh), &mut self.goal.aim(mesh))
            else {
                return None;
            };
            cones.extend(mesh, entry, to.point, path);
            cost += price
                * path.points[first..]
                    .windows(2)
                    .map(|pair| from_above(pair[0]).distance(from_above(pair[1])))
                    .sum::<f32>();
            if let Some(border) = self.borders.get_mut(index) {
                border.point = path.points.len() - 1;
                (from, entry) = (Spot { polygon: border.polygon, ..to }, border.side as u16);
            }
        }
        Some(cost)
    }

    fn slide_borders(&mut self, way: &Way) {
        /// Borders that follow each other directly pull on each other, so they are swept over again.
        const SWEEPS: usize = 6;
        let points = &mut self.trial.points;
        for _ in 0..SWEEPS {
            for border in &mut self.borders {
                way.slide(border, from_above(points[border.point - 1]), from_above(points[border.point + 1]));
                points[border.point] = [border.at.x, 0.0, border.at.y];
            }
        }
    }
}

fn from_above(point: [f32; 3]) -> Vec2 {
    Vec3::from(point).xz()
}

impl Way<'_> {
    fn price(&self, polygon: Address) -> f32 {
        self.prices.price(self.mesh.mark_of(polygon))
    }

    /// Moves a border's point to the cheapest place between two others, from side to side if need be.
    fn slide(&self, border: &mut Border, before: Vec2, after: Vec2) {
        let (price_before, price_after) =
            (self.price(self.mesh.sides(border.polygon)[border.side].beyond), self.price(border.polygon));
        let cost = |at: Vec2| price_before * at.distance(before) + price_after * at.distance(after);
        let mut trial = *border;
        for _ in 0..MOST_HOPS {
            let sides = self.mesh.sides(trial.polygon);
            let (from, to) = (sides[trial.side].at, sides[next(trial.side, sides.len())].at);
            let rises = |share: f32| {
                let at = from + (to - from) * share;
                (price_before * (at - before).normalize_or_zero()
                    + price_after * (at - after).normalize_or_zero())
                .dot(to - from)
                    > 0.0
            };
            let share = match (rises(0.0), rises(1.0)) {
                (true, _) => 0.0,
                (_, false) => 1.0,
                _ => (2..14).fold(0.5, |share, halving| {
                    share + (if rises(share) { -1.0 } else { 1.0 }) / (1 << halving) as f32
                }),
            };
            trial.at = if share == 1.0 { to } else { from + (to - from) * share };
            let hopped = (trial.polygon, trial.side) != (border.polygon, border.side);
            if cost(trial.at) >= cost(border.at) && hopped {
                return;
            }
            if cost(trial.at) < cost(border.at) {
                *border = trial;
            }
            match (share == 0.0 || share == 1.0).then(|| self.next_border(&trial, share == 1.0)).flatten() {
                Some((polygon, side))
                    if self.price(self.mesh.sides(polygon)[side].beyond) == price_before =>
                {
                    (trial.polygon, trial.side) = (polygon, side)
                }
                _ => return,
            }
        }
    }

    /// The side that continues a border past its end or its start, unless a wall does.
    fn next_border(&self, border: &Border, forward: bool) -> Option<(Address, usize)> {
        let (mut polygon, mut side) = (border.polygon, border.side);
        loop {
            let sides = self.mesh.sides(polygon);
            side = if forward { next(side, sides.len()) } else { previous(side, sides.len()) };
            let Side { beyond, twin, .. } = sides[side];
            if !self.prices.gate.admits(self.mesh, &sides[side]) {
                return None;
            }
            if self.price(beyond) != self.price(polygon) {
                return Some((polygon, side));
            }
            (polygon, side) = (beyond, twin.into());
        }
    }
}
