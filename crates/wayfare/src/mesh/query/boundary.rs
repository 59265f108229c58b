//! Where the ground ends under a filter, and how to step round a vertex from polygon to polygon.
//!
//! Such a step never crosses a wall, so polygons that touch only at a point stay apart.

use super::Ground;
use crate::handle::Address;
use crate::math::{Vec2, next, previous};
use crate::mesh::Side;

/// One side of one polygon. It also stands for the corner at which that side starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SideAddress {
    pub(crate) polygon: Address,
    pub(crate) index: usize,
}

impl Ground<'_> {
    /// Whether a side of a usable polygon can be crossed. What lies beyond is of the same component,
    /// so it is not ignored.
    #[inline]
    pub(super) fn is_open(&self, side: &Side) -> bool {
        !side.beyond.is_none() && self.filter.passes(self.mesh.mark_of(side.beyond).flags)
    }

    #[inline]
    pub(super) fn ends(&self, side: SideAddress) -> (Vec2, Vec2) {
        let sides = self.mesh.sides(side.polygon);
        (sides[side.index].at, sides[next(side.index, sides.len())].at)
    }

    /// The side that starts where this one ends, in the same polygon.
    pub(super) fn side_after(&self, side: SideAddress) -> SideAddress {
        SideAddress { index: next(side.index, self.mesh.sides(side.polygon).len()), ..side }
    }

    pub(super) fn side_before(&self, side: SideAddress) -> SideAddress {
        SideAddress { index: previous(side.index, self.mesh.sides(side.polygon).len()), ..side }
    }

    /// The same side as the polygon beyond has it, unless it is a wall.
    fn across(&self, side: SideAddress) -> Option<SideAddress> {
        let side = &self.mesh.sides(side.polygon)[side.index];
        self.is_open(side).then_some(SideAddress { polygon: side.beyond, index: side.twin.into() })
    }

    /// Goes round a corner to the wall that leaves it, if there is one, and visits the same corner of
    /// each further polygon on the way.
    pub(super) fn wall_leaving(
        &self,
        corner: SideAddress,
        mut visit: impl FnMut(SideAddress),
    ) -> Option<SideAddress> {
        let mut at = corner;
        while let Some(twin) = self.across(at) {
            at = self.side_after(twin);
            if at == corner {
                return None;
            }
            visit(at);
        }
        Some(at)
    }

    /// Like `wall_leaving`, the other way round.
    pub(super) fn wall_arriving(
        &self,
        corner: SideAddress,
        mut visit: impl FnMut(SideAddress),
    ) -> Option<SideAddress> {
        let mut at = corner;
        while let Some(twin) = self.across(self.side_before(at)) {
            at = twin;
            if at == corner {
                return None;
            }
            visit(at);
        }
        Some(self.side_before(at))
    }

    /// The unit vector from a side into its polygon.
    pub(crate) fn inward(&self, side: SideAddress) -> Vec2 {
        let (from, to) = self.ends(side);
        (to - from).perp().normalize_or_zero()
    }
}
