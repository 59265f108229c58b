//! The ground under the cells of the air that a search has come to.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::area::Filter;
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::mesh::NavMesh;

/// A search comes into a cell by several ways, and looks for its ground only the first time.
#[derive(Clone, Debug, Default)]
pub(super) struct Floors {
    cells: FxHashMap<Address, Range<usize>>,
    polygons: Vec<Address>,
}

impl Floors {
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.polygons.clear();
    }

    /// The usable polygons whose boxes touch `bounds`, which must always be the same for one cell.
    pub(super) fn under(
        &mut self,
        cell: Address,
        bounds: &Bounds,
        mesh: &NavMesh,
        filter: &Filter,
    ) -> &[Address] {
        let range = self.cells.entry(cell).or_insert_with(|| {
            let first = self.polygons.len();
            mesh.visit_polygons(bounds, |polygon| {
                self.polygons.extend(mesh.is_usable(polygon, filter).then_some(polygon));
            });
            first..self.polygons.len()
        });
        &self.polygons[range.clone()]
    }
}
