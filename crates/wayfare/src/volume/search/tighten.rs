//! Pulls a flight tight: drops the corners that can be seen past, and slides the rest onto the edges
//! that they go round. Every line that it makes is checked, so a clear path stays clear.

use crate::math::{Compare, DVec3};
use crate::search::Prices;
use crate::volume::NavVolume;

/// How often a move that is blocked is halved.
const HALVINGS: usize = 4;

/// A move that saves less than this many voxels is not worth its lines of sight.
const LEAST_GAIN: f64 = 0.02;

pub(super) struct Tightener<'a> {
    pub(super) volume: &'a NavVolume,
    pub(super) prices: &'a Prices,
}

impl Tightener<'_> {
    pub(super) fn tighten(&self, points: &mut Vec<DVec3>, spare: &mut Vec<DVec3>, rounds: usize) {
        self.skip_corners(points);
        for _ in 0..rounds {
            self.cut_corners(points, spare);
            self.skip_corners(points);
            for index in 1..points.len() - 1 {
                points[index] = self.slide(points[index - 1], points[index], points[index + 1]);
            }
        }
        self.skip_corners(points);
    }

    /// What a way costs, or none if it is not clear.
    pub(super) fn way_cost(&self, way: &[DVec3]) -> Option<f64> {
        way.windows(2).map(|pair| self.volume.line_cost(pair[0], pair[1], self.prices)).sum()
    }

    /// Whether a way that is no longer than an old one is clear, and costs no more.
    #[inline]
    fn improves(&self, old: &[DVec3], new: &[DVec3]) -> bool {
        self.way_cost(new).is_some_and(|cost| {
            self.prices.is_flat() || self.way_cost(old).is_none_or(|before| cost <= before * (1.0 + 1e-9))
        })
    }

    /// From each corner, goes straight to a far one that it sees.
    fn skip_corners(&self, points: &mut Vec<DVec3>) {
        let (mut kept, mut from) = (0, 0);
        while from + 1 < points.len() {
            // Doubles its stride while it sees on, and halves it after that.
            let (mut seen, mut stride, mut growing) = (from + 1, 1, true);
            while stride > 0 {
                let sees = points
                    .get(from..=seen + stride)
                    .is_some_and(|old| self.improves(old, &[old[0], old[old.len() - 1]]));
                seen += if sees { stride } else { 0 };
                growing &= sees;
                stride = if growing { stride * 2 } else { stride / 2 };
            }
            (kept, from) = (kept + 1, seen);
            points[kept] = points[seen];
        }
        points.truncate(kept + 1);
    }

    /// Replaces each corner with two, as far along its lines as see each other.
    fn cut_corners(&self, points: &mut Vec<DVec3>, spare: &mut Vec<DVec3>) {
        spare.clone_from(points);
        points.truncate(1);
        for pair in spare[1..].windows(2) {
            let (before, corner, after) = (points[points.len() - 1], pair[0], pair[1]);
            let gain = detour(before, corner, after) - before.distance(after);
            let cut = |share: f64| [corner + (before - corner) * share, corner + (after - corner) * share];
            let mut cuts = halvings(0.5).take_while(|share| share * gain > LEAST_GAIN).map(cut);
            match cuts.find(|&[from, to]| self.improves(&[from, corner, to], &[from, to])) {
                Some(ends) => points.extend(ends),
                None => points.push(corner),
            }
        }
        points.push(spare[spare.len() - 1]);
    }

    /// Moves a corner along each axis in turn, since that is how the edges of voxels run.
    fn slide(&self, before: DVec3, mut corner: DVec3, after: DVec3) -> DVec3 {
        for axis in DVec3::AXES {
            let aside = |point: DVec3| ((point - corner) * (1.0 - axis)).length();
            // Unfolded round the axis, the best place lies on a straight line.
            let best = before + (after - before) * (aside(before) / (aside(before) + aside(after) + 1e-9));
            let length = detour(before, corner, after);
            let moves = halvings(1.0).map(|share| corner + (best - corner) * axis * share);
            let mut worthwhile =
                moves.take_while(|&moved| detour(before, moved, after) < length - LEAST_GAIN);
            corner = worthwhile
                .find(|&moved| self.improves(&[before, corner, after], &[before, moved, after]))
                .unwrap_or(corner);
            if !self.prices.is_flat() {
                corner = self.bargain(before, corner, after, axis);
            }
        }
        corner
    }

    /// Where prices differ a longer way may be cheaper, so tries steps in both directions.
    fn bargain(&self, before: DVec3, corner: DVec3, after: DVec3, axis: DVec3) -> DVec3 {
        let cost = |corner| self.way_cost(&[before, corner, after]).unwrap_or(f64::INFINITY);
        let steps = halvings(corner.distance(before).lesser(corner.distance(after)) / 4.0)
            .flat_map(|step| [step, -step]);
        let cheaper = |(corner, least): (DVec3, f64), step| {
            Some((corner + axis * step, cost(corner + axis * step)))
                .filter(|(_, cost)| *cost < least)
                .unwrap_or((corner, least))
        };
        steps.fold((corner, cost(corner)), cheaper).0
    }
}

fn halvings(first: f64) -> impl Iterator<Item = f64> {
    std::iter::successors(Some(first), |value| Some(value / 2.0)).take(HALVINGS)
}

fn detour(before: DVec3, corner: DVec3, after: DVec3) -> f64 {
    before.distance(corner) + corner.distance(after)
}
