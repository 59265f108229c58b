//! One tile's voxels as a sparse octree whose leaves are 4×4×4 voxels in one word.
//!
//! This follows Brewer, "3D Flight Navigation Using Sparse Voxel Octrees", Game AI Pro 3.

use crate::math::IVec3;

/// Voxels along a tile's side, and its logarithm.
pub(crate) const TILE: i32 = 1 << TILE_SHIFT;
pub(crate) const TILE_SHIFT: u32 = 5;

/// Voxels along a leaf's side, and its logarithm.
pub(crate) const LEAF: i32 = 1 << LEAF_SHIFT;
pub(crate) const LEAF_SHIFT: u32 = 2;

/// A cube of any size: [`OPEN`], [`SOLID`], or [`FIRST_MIXED`] plus the index of its node or leaf.
pub(crate) type Cube = u16;
pub(crate) const OPEN: Cube = 0;
pub(crate) const SOLID: Cube = 1;
pub(crate) const FIRST_MIXED: Cube = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Octree {
    pub(crate) root: Cube,
    /// The eight halves of a cube. Bit 0 of the index picks x, bit 1 y and bit 2 z.
    pub(crate) nodes: Vec<[Cube; 8]>,
    /// A set bit is a blocked voxel. Bit `y + 4x + 16z`, since the bake works in upright columns.
    pub(crate) leaves: Vec<u64>,
}

impl Octree {
    /// The logarithm of the side of the largest open cube round a voxel, or none if it is blocked.
    /// Only the voxel's place within its tile is looked at.
    #[inline(always)]
    pub(crate) fn open_shift(&self, voxel: IVec3) -> Option<u32> {
        let (shift, is_set) = self.cube_at(voxel);
        (!is_set).then_some(shift)
    }

    /// The same for the largest cube whose voxels are all alike, and whether they are set.
    #[inline(always)]
    pub(crate) fn cube_at(&self, voxel: IVec3) -> (u32, bool) {
        let (mut cube, mut shift) = (self.root, TILE_SHIFT);
        while cube >= FIRST_MIXED {
            let index = usize::from(cube - FIRST_MIXED);
            if shift == LEAF_SHIFT {
                let within = voxel & (LEAF - 1);
                return (0, self.leaves[index] >> (within.y + 4 * within.x + 16 * within.z) & 1 == 1);
            }
            shift -= 1;
            cube = self.nodes[index][octant(voxel, shift)];
        }
        (shift, cube == SOLID)
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..])
    }

    /// Whether every index that a lookup can meet is in range.
    pub(crate) fn is_sound(&self) -> bool {
        self.is_sound_below(self.root, TILE_SHIFT)
    }

    fn is_sound_below(&self, cube: Cube, shift: u32) -> bool {
        match cube.checked_sub(FIRST_MIXED).map(usize::from) {
            None => true,
            Some(leaf) if shift == LEAF_SHIFT => leaf < self.leaves.len(),
            Some(node) => self
                .nodes
                .get(node)
                .is_some_and(|halves| halves.iter().all(|&half| self.is_sound_below(half, shift - 1))),
        }
    }
}

/// Which half of its parent, along each axis, a voxel's cube of side `1 << shift` is.
#[inline(always)]
pub(crate) fn octant(voxel: IVec3, shift: u32) -> usize {
    let bits = (voxel >> shift) & 1;
    (bits.x | bits.y << 1 | bits.z << 2) as usize
}

/// The inverse of [`octant`]: 0 or 1 along each axis.
#[inline(always)]
pub(crate) fn octant_offset(octant: usize) -> IVec3 {
    IVec3::new(octant as i32 & 1, octant as i32 >> 1 & 1, octant as i32 >> 2)
}
