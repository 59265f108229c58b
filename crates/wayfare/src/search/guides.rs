//! A lower bound on the cost that is left, where links or flights may be quicker than walking.

use crate::math::Vec2;

/// Every way to a goal passes one of some points, and gets there at no less than a rate. Costs are
/// metres of walking at a price of 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guides {
    /// Each with the least that is left from there, in the order of that. With none, the bound is 0.
    pub(crate) points: Vec<(Vec2, f32)>,
    /// The least that a metre costs, seen from above.
    pub(crate) rate: f32,
    /// What is left counts this share extra, and a way may be as much too dear.
    pub(crate) greed: f32,
    /// Ways that cost more are dropped.
    pub(crate) limit: f32,
}

impl Guides {
    #[inline]
    pub(crate) fn left(&self, at: Vec2) -> f32 {
        self.left_by(at, |point| (point.distance(at), 0.0)).0
    }

    /// The same along ways that may be longer than the straight line. `way` gives the metres to a point, and how many
    /// of them come after some place. What is left from that place on the best way is the second answer.
    #[inline(always)]
    pub(crate) fn left_by(&self, at: Vec2, way: impl Fn(Vec2) -> (f32, f32)) -> (f32, f32) {
        let by = |(point, beyond)| {
            let (whole, last) = way(point);
            (self.rate * whole + beyond, self.rate * last + beyond)
        };
        let Some((&first, others)) = self.points.split_first() else { return (0.0, 0.0) };
        let mut best = by(first);
        for &(point, beyond) in others {
            let room = best.0 - beyond;
            if room <= 0.0 {
                break;
            } else if ((point - at) * self.rate).length_squared() < room * room {
                best = Some(by((point, beyond))).filter(|other| other.0 < best.0).unwrap_or(best);
            }
        }
        best
    }

    /// The priority of a place that has been reached at a cost, unless it is of no use.
    #[inline]
    pub(crate) fn rate(&self, cost: f32, at: Vec2) -> Option<f32> {
        let left = self.left(at);
        self.priority(cost + left, left)
    }

    #[inline(always)]
    pub(crate) fn priority(&self, total: f32, left: f32) -> Option<f32> {
        (total <= self.limit).then_some(total + self.greed * left)
    }
}
