//! The octree above the tiles. It finds the chunk at a place, and merges open space into large cubes.

use super::octree::{TILE, TILE_SHIFT, octant, octant_offset};
use super::{Space, VoxelBox};
use crate::math::IVec3;

/// A branch is a chunk's number with this bit set, or else a node's.
const CHUNK: u32 = 1 << 31;
/// A branch that lies wholly outside the bounds.
const OUTSIDE: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Canopy {
    /// The root cube's corner, in voxels, and the logarithm of its side.
    origin: IVec3,
    shift: u32,
    root: u32,
    nodes: Vec<[u32; 8]>,
}

/// What a chunk is made from.
pub(super) enum Content {
    /// The tile at this place in the list.
    Tile(usize),
    Open(VoxelBox),
}

/// The root cube's corner, and the logarithm of its side.
pub(super) fn root_of(hull: VoxelBox) -> (IVec3, u32) {
    let origin = hull.min & !(TILE - 1);
    (
        origin,
        (hull.max - origin)
            .max_element()
            .cast_unsigned()
            .next_power_of_two()
            .trailing_zeros()
            .max(TILE_SHIFT),
    )
}

/// The keys of the tiles in which the bounds are no box. They must be stored even if they are empty.
/// None if there are more than `most`.
pub(crate) fn ragged_tiles(space: &Space, most: usize) -> Option<Vec<IVec3>> {
    let (mut keys, mut pending) = (Vec::new(), vec![root_of(space.hull())]);
    while let Some((corner, shift)) = pending.pop().filter(|_| keys.len() <= most) {
        match space.is_box_within(VoxelBox::cube(corner, 1 << shift)) {
            true => {}
            false if shift == TILE_SHIFT => keys.push(corner >> TILE_SHIFT),
            false => {
                pending.extend((0..8).map(|half| (corner + (octant_offset(half) << (shift - 1)), shift - 1)))
            }
        }
    }
    (keys.len() <= most).then_some(keys)
}

impl Canopy {
    /// Covers the bounds with chunks. The keys must be distinct, and their tiles touch the bounds.
    pub(super) fn new(space: &Space, keys: impl Iterator<Item = IVec3>) -> (Self, Vec<Content>) {
        let (origin, shift) = root_of(space.hull());
        let mut canopy = Self { origin, shift, root: OUTSIDE, nodes: Vec::new() };
        let mut tiles: Vec<_> = keys.enumerate().map(|(index, key)| (key * TILE - origin, index)).collect();
        let mut contents = Vec::new();
        canopy.root = canopy.branch(origin, shift, space, &mut tiles, &mut contents);
        (canopy, contents)
    }

    fn branch(
        &mut self,
        corner: IVec3,
        shift: u32,
        bounds: &Space,
        tiles: &mut [(IVec3, usize)],
        contents: &mut Vec<Content>,
    ) -> u32 {
        let cube = VoxelBox::cube(corner, 1 << shift);
        let inside = bounds.hull_within(cube);
        let is_open = tiles.is_empty() && bounds.open_elsewhere && bounds.is_box_within(cube);
        // Every ragged tile of the bounds is stored, unless nothing in it is open.
        if inside.is_empty()
            || (tiles.is_empty() && !is_open && (shift == TILE_SHIFT || !bounds.open_elsewhere))
        {
            return OUTSIDE;
        }
        if is_open || shift == TILE_SHIFT {
            contents.push(tiles.first().map_or(Content::Open(inside), |&(_, index)| Content::Tile(index)));
            return CHUNK | (contents.len() as u32 - 1);
        }
        tiles.sort_unstable_by_key(|&(place, _)| octant(place, shift - 1));
        let mut rest = tiles;
        let halves = std::array::from_fn(|half| {
            let count = rest.partition_point(|&(place, _)| octant(place, shift - 1) == half);
            let inside = rest.split_off_mut(..count).unwrap_or_default();
            self.branch(corner + (octant_offset(half) << (shift - 1)), shift - 1, bounds, inside, contents)
        });
        self.nodes.push(halves);
        self.nodes.len() as u32 - 1
    }

    /// The chunk whose cube holds a voxel, and that cube.
    #[inline]
    pub(super) fn chunk_at(&self, voxel: IVec3) -> Option<(usize, VoxelBox)> {
        if !VoxelBox::cube(self.origin, 1 << self.shift).contains(voxel) {
            return None;
        }
        let (chunk, cube) = self.branch_at(voxel);
        Some((chunk?, cube))
    }

    /// The undivided cube round a voxel of the root, and its chunk if it has one.
    #[inline(always)]
    pub(super) fn branch_at(&self, voxel: IVec3) -> (Option<usize>, VoxelBox) {
        let (place, mut branch, mut shift) = (voxel - self.origin, self.root, self.shift);
        while branch < CHUNK {
            shift -= 1;
            branch = self.nodes[branch as usize][octant(place, shift)];
        }
        let min = self.origin + (place >> shift << shift);
        ((branch != OUTSIDE).then_some((branch - CHUNK) as usize), VoxelBox::cube(min, 1 << shift))
    }

    pub(super) fn root_cube(&self) -> VoxelBox {
        VoxelBox::cube(self.origin, 1 << self.shift)
    }

    /// Visits each chunk whose cube shares a voxel with `space`.
    pub(super) fn visit(&self, space: VoxelBox, visitor: &mut impl FnMut(usize)) {
        self.descend(self.root, self.origin, self.shift, space, visitor);
    }

    fn descend(
        &self,
        branch: u32,
        corner: IVec3,
        shift: u32,
        space: VoxelBox,
        visitor: &mut impl FnMut(usize),
    ) {
        if branch == OUTSIDE || VoxelBox::cube(corner, 1 << shift).intersection(space).is_empty() {
            return;
        }
        if branch >= CHUNK {
            return visitor((branch - CHUNK) as usize);
        }
        let middle = corner + (1 << (shift - 1));
        let (must_be_high, may_be_high) =
            (space.min.cmpge(middle).bitmask() as usize, space.max.cmpgt(middle).bitmask() as usize);
        for half in (must_be_high..=may_be_high)
            .filter(|half| half & must_be_high == must_be_high && half & !may_be_high == 0)
        {
            self.descend(
                self.nodes[branch as usize][half],
                corner + (octant_offset(half) << (shift - 1)),
                shift - 1,
                space,
                visitor,
            );
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.nodes[..])
    }
}
