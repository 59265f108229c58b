//! Pulls a flight tight: drops the corners that can be seen past, and slides the rest onto the edges
//! that they go round. Every line that it makes is checked, so a clear path stays clear.

use super::NavVolume;
use crate::math::{DVec3, Vec3};

/// Rounds of sliding and cutting. More gain less than a thousandth of the length.
const ROUNDS: usize = 3;

/// How often a move that is blocked is halved.
const HALVINGS: usize = 4;

/// A move that saves less than this many voxels is not worth its two lines of sight.
const LEAST_GAIN: f64 = 0.02;

impl NavVolume {
    pub(super) fn tighten(&self, points: &mut Vec<DVec3>, spare: &mut Vec<DVec3>) {
        self.skip_corners(points);
        for _ in 0..ROUNDS {
            self.cut_corners(points, spare);
            self.skip_corners(points);
            for index in 1..points.len() - 1 {
                points[index] = self.slide(points[index - 1], points[index], points[index + 1]);
            }
        }
        self.skip_corners(points);
    }

    /// From each corner, goes straight to a far one that it sees.
    fn skip_corners(&self, points: &mut Vec<DVec3>) {
        let (mut kept, mut from) = (0, 0);
        while from + 1 < points.len() {
            // Doubles its stride while it sees on, and halves it after that.
            let (mut seen, mut stride, mut growing) = (from + 1, 1, true);
            while stride > 0 {
                let sees = points.get(seen + stride).is_some_and(|&far| self.sees(points[kept], far));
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
        std::mem::swap(points, spare);
        points.clear();
        points.push(spare[0]);
        for pair in spare[1..].windows(2) {
            let (before, corner, after) = (points[points.len() - 1], pair[0], pair[1]);
            let gain = detour(before, corner, after) - before.distance(after);
            let cut = |share: f64| [corner + (before - corner) * share, corner + (after - corner) * share];
            let shares = std::iter::successors(Some(0.5), |share| Some(share / 2.0)).take(HALVINGS);
            match shares
                .take_while(|share| share * gain > LEAST_GAIN)
                .map(cut)
                .find(|&[from, to]| self.sees(from, to))
            {
                Some(ends) => points.extend(ends),
                None => points.push(corner),
            }
        }
        points.push(spare[spare.len() - 1]);
    }

    /// Moves a corner along each axis in turn, since that is how the edges of voxels run.
    fn slide(&self, before: DVec3, mut corner: DVec3, after: DVec3) -> DVec3 {
        for axis in Vec3::AXES.map(Vec3::as_dvec3) {
            let aside = |point: DVec3| ((point - corner) * (1.0 - axis)).length();
            // Unfolded round the axis, the best place lies on a straight line.
            let best = before + (after - before) * (aside(before) / (aside(before) + aside(after) + 1e-9));
            let moves =
                std::iter::successors(Some((best - corner) * axis), |step| Some(step / 2.0)).take(HALVINGS);
            let length = detour(before, corner, after);
            let mut worthwhile = moves
                .map(|step| corner + step)
                .take_while(|&moved| detour(before, moved, after) < length - LEAST_GAIN);
            corner = worthwhile
                .find(|&moved| self.sees(moved, before) && self.sees(moved, after))
                .unwrap_or(corner);
        }
        corner
    }
}

fn detour(before: DVec3, corner: DVec3, after: DVec3) -> f64 {
    before.distance(corner) + corner.distance(after)
}
