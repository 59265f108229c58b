//! A volume's cubes and what joins them, in metres, for drawing.

use super::octree::{LEAF_SHIFT, TILE_SHIFT, octant_offset};
use super::search::level_of;
use super::{Chunk, Cube, FIRST_MIXED, NavVolume, OPEN, VoxelBox};
use crate::area::Mark;
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{IVec3, Vec3};

/// A node of the octree that is all open or all blocked, or one voxel of a leaf.
pub(crate) struct AirCube {
    pub(crate) bounds: Bounds,
    /// How often a voxel is doubled to span it.
    pub(crate) level: u32,
    /// Its mark and its component, unless it is blocked or inside a closed solid.
    pub(crate) open: Option<(Mark, usize)>,
    space: VoxelBox,
}

impl NavVolume {
    /// Visits each cube in the bounds that touches a box, until the visitor returns false.
    pub(crate) fn visit_cubes(&self, within: Bounds, mut visitor: impl FnMut(AirCube) -> bool) {
        let (within, mut goes_on) = (self.voxels_in(within), true);
        self.chunk_tree.visit(within, &mut |slot| {
            let chunk = &self.chunks[slot];
            let mut visit = |space: VoxelBox, is_open: bool| {
                let inside = self.space.hull_within(space);
                if goes_on && !inside.is_empty() {
                    let open = is_open.then(|| self.traits_at(slot, inside.min)).flatten();
                    let level = level_of(space.max - space.min);
                    goes_on = visitor(AirCube { bounds: self.bounds_of(inside), level, open, space });
                }
            };
            match chunk.is_open {
                true if !chunk.space().intersection(within).is_empty() => visit(chunk.space(), true),
                true => {}
                false => chunk.descend(chunk.tile.octree.root, chunk.origin, TILE_SHIFT, within, &mut visit),
            }
        });
    }

    /// Visits the middle of each open node beside a cube.
    pub(crate) fn visit_beside(&self, cube: &AirCube, mut visitor: impl FnMut(Vec3)) {
        self.visit_neighbours(cube.space, &mut |node| visitor(self.to_metres(node.center())));
    }

    /// Visits each pair of neighbouring cells that touch a box, as their middles and that of the face between them.
    pub(crate) fn visit_cell_links(&self, within: Bounds, mut visitor: impl FnMut([Vec3; 3])) {
        let within = self.voxels_in(within);
        let middle = |space: VoxelBox| self.to_metres((space.min + space.max).as_dvec3() / 2.0);
        self.visit_cells(within, |cell, space| {
            let (slot, index) = (cell.tile as usize, cell.index as usize);
            let chunk = &self.chunks[slot];
            let inner =
                chunk.tile.neighbours.get(index).iter().map(|&other| Address::new(slot, other.into()));
            let others = inner.chain(chunk.links.outer.get(index).iter().copied());
            for other in
                others.filter(|&other| other > cell && !self.is_in_solid(cell)).map(|other| self.cell(other))
            {
                if !other.intersection(within).is_empty() {
                    visitor([space, space.intersection(other), other].map(middle));
                }
            }
        });
    }

    fn voxels_in(&self, bounds: Bounds) -> VoxelBox {
        let hull = self.space.hull();
        let [low, high] =
            [bounds.low(), bounds.high()].map(|corner| self.to_voxels(corner).floor().as_ivec3());
        VoxelBox { min: low, max: high.saturating_add(IVec3::ONE) }.intersection(hull)
    }

    fn bounds_of(&self, space: VoxelBox) -> Bounds {
        Bounds::around([space.min, space.max].map(|corner| self.to_metres(corner.as_dvec3())))
    }

    fn traits_at(&self, slot: usize, voxel: IVec3) -> Option<(Mark, usize)> {
        let chunk = &self.chunks[slot];
        let cell =
            Address::new(slot, (0..chunk.tile.cells.len()).find(|&index| chunk.cell(index).contains(voxel))?);
        (!self.is_in_solid(cell)).then(|| (self.mark_of(cell), self.districts.component(self.region(cell))))
    }

    fn is_in_solid(&self, cell: Address) -> bool {
        self.districts.traits()[self.districts.component(self.region(cell))].buried
    }
}

impl Chunk {
    fn descend(
        &self,
        cube: Cube,
        corner: IVec3,
        shift: u32,
        within: VoxelBox,
        visit: &mut impl FnMut(VoxelBox, bool),
    ) {
        let space = VoxelBox::cube(corner, 1 << shift);
        match cube.checked_sub(FIRST_MIXED).map(usize::from) {
            _ if space.intersection(within).is_empty() => {}
            None => visit(space, cube == OPEN),
            Some(leaf) if shift == LEAF_SHIFT => {
                for bit in 0..64 {
                    let voxel = corner + IVec3::new(bit >> 2 & 3, bit & 3, bit >> 4);
                    if within.contains(voxel) {
                        visit(VoxelBox::cube(voxel, 1), self.tile.octree.leaves[leaf] >> bit & 1 == 0);
                    }
                }
            }
            Some(node) => {
                for (octant, half) in self.tile.octree.nodes[node].into_iter().enumerate() {
                    self.descend(
                        half,
                        corner + (octant_offset(octant) << (shift - 1)),
                        shift - 1,
                        within,
                        visit,
                    );
                }
            }
        }
    }
}
