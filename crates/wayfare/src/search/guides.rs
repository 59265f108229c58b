//! A lower bound on the cost that is left, where links or flights may be quicker than walking.

use crate::math::{Compare, Vec2};

/// Every way to a goal passes one of some points, and gets there at no less than a rate. Costs are
/// metres of walking at a price of 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guides {
    /// Each with the least that is left from there. With none, the bound is 0.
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
        self.points
            .iter()
            .map(|(point, beyond)| self.rate * point.distance(at) + beyond)
            .reduce(f32::lesser)
            .unwrap_or(0.0)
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
