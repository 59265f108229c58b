//! The octree's open nodes as a graph: which of them share part of a face, and how large they get.
//!
//! Nothing is stored for it. Neighbours are looked up when a search wants them, in a fixed order.

use crate::area::Mark;
use crate::math::{DVec3, IVec3};
use crate::volume::octree::{LEAF_SHIFT, TILE_SHIFT};
use crate::volume::{Chunk, Cube, FIRST_MIXED, NavVolume, OPEN, Octree, TILE, VoxelBox};

/// An open node of the octree. Nodes never overlap, so the least corner names one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenNode {
    pub(super) space: VoxelBox,
    pub(super) mark: Mark,
}

impl OpenNode {
    pub(crate) fn center(&self) -> DVec3 {
        (self.space.min + self.space.max).as_dvec3() / 2.0
    }

    pub(super) fn diagonal(&self) -> f64 {
        (self.space.max - self.space.min).as_dvec3().length()
    }
}

/// How often a voxel is doubled to span a box. Open space that the bounds cut short is no cube.
pub(crate) fn level_of(size: IVec3) -> u32 {
    size.max_element().cast_unsigned().next_power_of_two().trailing_zeros()
}

impl NavVolume {
    /// Visits each open node that shares part of a face with the node `space`, once.
    pub(crate) fn visit_neighbours(&self, space: VoxelBox, visitor: &mut impl FnMut(OpenNode)) {
        for axis in 0..3 {
            for layer in [space.min[axis] - 1, space.max[axis]] {
                let mut slab = space;
                (slab.min[axis], slab.max[axis]) = (layer, layer + 1);
                match self.chunk_tree.chunk_at(slab.min) {
                    Some((slot, cube)) if cube.contains(slab.max - 1) => {
                        self.chunks[slot].visit_nodes(slab, visitor);
                    }
                    _ => {
                        self.chunk_tree.visit(slab, &mut |slot| self.chunks[slot].visit_nodes(slab, visitor))
                    }
                }
            }
        }
    }

    /// The level of the largest open node, taking no account of marks.
    pub(super) fn highest_level(&self) -> u32 {
        self.chunks.iter().fold(0, |highest, chunk| match chunk.is_open {
            true => highest.max(level_of(chunk.unit)),
            false => highest_open_level(&chunk.tile.octree, chunk.tile.octree.root, TILE_SHIFT, highest),
        })
    }
}

impl Chunk {
    /// Visits each of its open nodes that shares a voxel with `within`.
    fn visit_nodes(&self, within: VoxelBox, visitor: &mut impl FnMut(OpenNode)) {
        let within = within.intersection(self.space());
        if !within.is_empty() {
            self.visit_halves(within, visitor);
        }
    }

    fn visit_halves(&self, within: VoxelBox, visitor: &mut impl FnMut(OpenNode)) {
        let last = within.max - 1;
        // The highest bit in which the corners differ is the coarsest plane of the octree between them.
        let differences = (within.min ^ last) & (TILE - 1);
        match self.node_at(within.min) {
            Some((space, mark)) if space.contains(last) => return visitor(OpenNode { space, mark }),
            None if differences.max_element() >> self.tile.octree.cube_at(within.min).0 == 0 => return,
            _ => {}
        }
        let axis = differences.max_position();
        let shift = differences[axis].ilog2();
        let (mut low, mut high, plane) = (within, within, last[axis] >> shift << shift);
        (low.max[axis], high.min[axis]) = (plane, plane);
        self.visit_halves(low, visitor);
        self.visit_halves(high, visitor);
    }
}

/// The level of the largest open node in a cube, if that is above `known`, and otherwise `known`.
fn highest_open_level(octree: &Octree, cube: Cube, level: u32, known: u32) -> u32 {
    if cube == OPEN {
        return known.max(level);
    }
    if cube < FIRST_MIXED || level == LEAF_SHIFT || level <= known + 1 {
        return known;
    }
    let halves = octree.nodes[usize::from(cube - FIRST_MIXED)];
    halves.into_iter().fold(known, |known, half| highest_open_level(octree, half, level - 1, known))
}
