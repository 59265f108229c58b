//! Points sorted so that those over or under a box are found quickly: in strips along x, and along z in each.

use super::Bounds;
use crate::math::Vec3;

#[derive(Default)]
pub(super) struct Strips {
    /// Each with its owner's number.
    pub(super) points: Vec<(Vec3, usize)>,
    /// Points in a strip, and the greatest x of each strip.
    size: usize,
    ends: Vec<f32>,
}

impl Strips {
    pub(super) fn fill(&mut self, points: impl Iterator<Item = (Vec3, usize)>) {
        self.points.clear();
        self.points.extend(points);
        self.points.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        self.size = (2 * self.points.len().isqrt()).max(1);
        self.ends.clear();
        for strip in self.points.chunks_mut(self.size) {
            self.ends.push(strip[strip.len() - 1].0.x);
            strip.sort_unstable_by(|a, b| a.0.z.total_cmp(&b.0.z));
        }
    }

    /// The places of the points that are within a box seen from above.
    pub(super) fn over(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let [first, last] = [
            self.ends.partition_point(|&end| end < bounds.min[0]),
            self.ends.partition_point(|&end| end <= bounds.max[0]),
        ];
        let strips = self.points.chunks(self.size).enumerate().take(last + 1).skip(first);
        strips.flat_map(move |(number, strip)| {
            let start = strip.partition_point(|(point, _)| point.z < bounds.min[2]);
            let rows = (number * self.size + start..)
                .zip(&strip[start..])
                .take_while(move |(_, (point, _))| point.z <= bounds.max[2]);
            rows.filter(move |(_, (point, _))| (bounds.min[0]..=bounds.max[0]).contains(&point.x))
                .map(|(place, _)| place)
        })
    }
}
