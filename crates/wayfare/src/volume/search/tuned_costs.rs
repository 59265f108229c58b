//! What the classic searches charge for a step to a neighbour, and for a line of sight.
//!
//! Each flight has two figures. Its `cost` is the real one, and is held against the query's
//! cap. `tuned` is that cost as the tuning sees it, and steers the search. Untuned, they are equal.

use super::Terms;
use super::nodes::{OpenNode, level_of};
use crate::math::DVec3;
use crate::search::SearchTuning;
use crate::volume::space::voxel_at;
use crate::volume::{NavVolume, VoxelBox};

/// What size compensation leaves of the largest node's cost.
const LARGEST_FACTOR: f64 = 0.2;

/// Both figures are in voxels at a price of 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Charge {
    pub(super) cost: f64,
    pub(super) tuned: f64,
}

impl std::ops::Add for Charge {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, tuned: self.tuned + other.tuned }
    }
}

/// A clear flight from a point in one node to a point in its neighbour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) charge: Charge,
    pub(super) length: f64,
    /// Its corner on the shared face, if the straight line will not do.
    pub(super) bend: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TunedCosts {
    unit_cost: bool,
    /// What each level of the octree takes off a node's factor.
    discount: f64,
}

impl TunedCosts {
    pub(super) fn new(volume: &NavVolume, tuning: SearchTuning) -> Self {
        let levels = if tuning.size_compensation { volume.highest_level() } else { 0 };
        let discount = if levels > 0 { (1.0 - LARGEST_FACTOR) / f64::from(levels) } else { 0.0 };
        Self { unit_cost: tuning.unit_cost, discount }
    }

    /// Whether every tuned cost is the real one.
    pub(super) fn are_untuned(&self) -> bool {
        !self.unit_cost && self.discount == 0.0
    }

    /// A flight within one node. Under unit cost, entering the node is all that counts.
    pub(super) fn within(&self, terms: &Terms, node: OpenNode, length: f64, enters: bool) -> Charge {
        let price = f64::from(terms.prices.price(node.mark));
        let factor = 1.0 - self.discount * f64::from(level_of(node.space.max - node.space.min));
        let counted = if self.unit_cost { f64::from(u8::from(enters)) } else { length };
        Charge { cost: price * length, tuned: price * counted * factor }
    }

    pub(super) fn step(&self, terms: &Terms, from: (OpenNode, DVec3), to: (OpenNode, DVec3)) -> Step {
        let ((left, from), (entered, to)) = (from, to);
        let face = left.space.intersection(entered.space);
        let axis = (face.max - face.min).min_position();
        // Each point is in its own node, and only one of those holds the plane: this never divides by 0.
        let share = (f64::from(face.min[axis]) - from[axis]) / (to[axis] - from[axis]);
        let mut crossing = from + (to - from) * share;
        crossing[axis] = face.min[axis].into();
        let corner = face.nearest(crossing);
        let (before, after) = (from.distance(corner), corner.distance(to));
        let charge = self.within(terms, left, before, false) + self.within(terms, entered, after, true);
        let by_face = Step { charge, length: before + after, bend: (corner != crossing).then_some(corner) };
        if by_face.bend.is_none() {
            return by_face;
        }
        // The straight line leaves the two nodes, and may meet a solid or a dearer area.
        let straight = self.line(terms, from, to).filter(|straight| straight.tuned <= charge.tuned);
        straight.map_or(by_face, |charge| Step { charge, length: from.distance(to), bend: None })
    }

    /// A straight flight through any number of nodes, each charged as a step would be. None if it is not clear.
    pub(super) fn line(&self, terms: &Terms, from: DVec3, to: DVec3) -> Option<Charge> {
        if self.are_untuned() {
            return terms.volume.line_cost(from, to, terms.prices).map(|cost| Charge { cost, tuned: cost });
        }
        let (mut total, mut inside, mut enters) = (Charge::default(), None, false);
        let length = from.distance(to);
        let mut leave = |(mark, entered): (_, f64), left: f64| {
            // A line of sight tells marks alone, so the node is looked up again where its size counts.
            let middle = voxel_at(from + (to - from) * ((entered + left) / 2.0));
            let found = (self.discount > 0.0).then(|| terms.volume.node_at(middle)).flatten();
            let space = found.map_or(VoxelBox::cube(middle, 1), |(space, _)| space);
            let enters = std::mem::replace(&mut enters, true);
            total = total + self.within(terms, OpenNode { space, mark }, (left - entered) * length, enters);
        };
        let enter = |mark, share| {
            inside.replace((mark, share)).into_iter().for_each(|before| leave(before, share));
            terms.prices.gate.passes(mark)
        };
        terms.volume.trace(from, to, enter).ok()?;
        leave(inside?, 1.0);
        Some(total)
    }
}
