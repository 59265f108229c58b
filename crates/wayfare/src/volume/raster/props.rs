//! Adds obstacles and zones to a finished tile. This needs no triangles of the level.

use super::cells::cut_open_space;
use super::pack::columns;
use super::voxels::LEAST_GROWTH;
use super::{Paints, Rules, Voxels, voxels_of};
use crate::geometry::{Overlay, Solid};
use crate::math::{IVec3, Vec3};
use crate::volume::{TILE, Tile};

impl Voxels {
    /// What the props make of a tile, or of open space if there is none. None if they leave it as it is.
    pub(in crate::volume) fn shape(
        &mut self,
        key: IVec3,
        base: Option<&Tile>,
        overlay: &Overlay,
        rules: &Rules,
    ) -> Option<Tile> {
        self.clear();
        match base {
            Some(base) => self.blocked = columns(&base.octree),
            None if rules.space.open_elsewhere => self.block_outside(key * TILE, rules),
            None => return None,
        }
        let old_paints =
            || base.iter().flat_map(|base| &base.paints).map(|paint| (paint.mark, columns(&paint.octree)));
        let (old_blocked, mut paints, frame) =
            (self.blocked, Paints(old_paints().collect()), rules.frame(key));
        for &(prism, mark) in &overlay.zones {
            paints.add(mark, &voxels_of(prism, &frame, Vec3::ZERO));
        }
        overlay.obstacles.iter().for_each(|solid| self.add_solid(solid, key, rules));
        if self.blocked == old_blocked && paints.0.iter().copied().eq(old_paints()) {
            return None;
        }
        let mut tile = self.to_tile(key, &paints)?;
        base.into_iter().for_each(|base| tile.inherit(base));
        Some(tile)
    }

    fn add_solid(&mut self, solid: &Solid, key: IVec3, rules: &Rules) {
        let frame = rules.frame(key);
        for prism in &solid.prisms {
            let thickening = if prism.top > prism.bottom { 0.0 } else { LEAST_GROWTH };
            self.block(&voxels_of(prism, &frame, rules.growth.reach() + Vec3::Y * thickening));
        }
        for triangle in 0..solid.mesh.indices.len() {
            self.add_wall(&frame.place_triangle(solid.mesh.corners(triangle)), rules);
        }
        if solid.shells().len() == 0 {
            return;
        }
        // No open cell crosses a triangle, so one point tells whether it is enclosed.
        let mut cells = Vec::new();
        cut_open_space(&self.blocked, &mut cells);
        let middles: Vec<_> = cells.iter().map(|cell| cell.middle(key, rules.voxel)).collect();
        for (cell, _) in cells.iter().zip(solid.buries(&middles)).filter(|(_, buried)| *buried) {
            for row in &mut self.blocked[cell.min[2].into()..cell.max[2].into()] {
                row[cell.min[0].into()..cell.max[0].into()]
                    .iter_mut()
                    .for_each(|column| *column |= cell.bits(1));
            }
        }
    }
}
