//! The ground under the cells of the air that a search has come to.

use std::ops::Range;

use crate::area::Filter;
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::mesh::NavMesh;
use crate::search::Reached;

/// A search comes into a cell by several ways, and looks for its ground only the first time.
#[derive(Clone, Debug, Default)]
pub(super) struct Floors {
    cells: Reached,
    ranges: Vec<Range<usize>>,
    polygons: Vec<Address>,
}

impl Floors {
    pub(super) fn reset(&mut self, cell_count: usize) {
        self.cells.reset(cell_count);
        self.ranges.clear();
        self.polygons.clear();
    }

    /// The usable polygons whose boxes touch `bounds`, which must always be the same for one cell.
    pub(super) fn under(
        &mut self,
        cell: u32,
        bounds: &Bounds,
        mesh: &NavMesh,
        filter: &Filter,
    ) -> &[Address] {
        let place = self.cells.get(cell).map_or(self.ranges.len(), |place| place as usize);
        if place == self.ranges.len() {
            let first = self.polygons.len();
            mesh.visit_polygons(bounds, |polygon| {
                self.polygons.extend(mesh.is_usable(polygon, filter).then_some(polygon));
            });
            self.cells.set(cell, place as u32);
            self.ranges.push(first..self.polygons.len());
        }
        &self.polygons[self.ranges[place].clone()]
    }
}
