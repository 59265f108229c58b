//! What a search has visited, for drawing.

use rustc_hash::FxHashSet;

use super::{Journey, Router};
use crate::handle::Address;
use crate::math::{Lists, Vec3};

/// Points are in the game's frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// To each node from its parent, in the order in which they were expanded.
    pub(crate) steps: Vec<[Vec3; 2]>,
    /// The corners of each polygon that they were in.
    pub(crate) polygons: Lists<Vec3>,
    seen: FxHashSet<Address>,
}

impl Trace {
    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.polygons.clear();
        self.seen.clear();
    }

    /// As [`Journey::advance`], but a node at a time. The searches themselves know nothing of this.
    #[cold]
    pub(super) fn follow(&mut self, journey: &mut Journey, router: &Router, budget: usize) -> bool {
        let origin = router.origin();
        for _ in 0..budget {
            if let Some(expansion) = journey.next_expansion(router) {
                self.steps.push(expansion.step.map(|point| origin.to_game(point)));
                let fresh = expansion.polygon.filter(|&polygon| self.seen.insert(polygon));
                if let Some((polygon, mesh)) = fresh.zip(router.mesh()) {
                    self.polygons.push(mesh.sides(polygon).iter().map(|side| origin.to_game(side.point())));
                }
            }
            if journey.advance(router, &mut 1) {
                return true;
            }
        }
        journey.advance(router, &mut 0)
    }
}
