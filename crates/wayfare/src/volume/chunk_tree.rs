//! The octree above the tiles. It finds the chunk at a place, and merges open space into large cubes.

use super::octree::{TILE, TILE_SHIFT, octant, octant_offset};
use super::{Space, VoxelBox};
use crate::math::IVec3;

/// A branch is a chunk's number with this bit set, or else a node's.
const CHUNK: u32 = 1 << 31;
/// A branch that lies wholly outside the bounds.
const OUTSIDE: u32 = u32::MAX;

/// Its shape follows from the loaded space and the tiles' keys alone. Only the numbers depend on history.
#[derive(Clone, Debug)]
pub(super) struct ChunkTree {
    /// The root cube's corner, in voxels, and the logarithm of its side.
    origin: IVec3,
    shift: u32,
    root: u32,
    nodes: Vec<[u32; 8]>,
    chunk_count: u32,
    free_nodes: Vec<u32>,
    free_chunks: Vec<u32>,
}

/// What a chunk is made from.
pub(super) enum Content {
    /// The tile at this place in the list.
    Tile(usize),
    Open(VoxelBox),
    Nothing,
}

/// What changes a chunk_tree, and what comes of it.
pub(super) struct Renewal<'a> {
    pub(super) space: &'a Space,
    /// Where that space has changed.
    pub(super) areas: &'a [VoxelBox],
    /// What an old chunk covers, if it is open space.
    pub(super) open_space: &'a dyn Fn(usize) -> Option<VoxelBox>,
    /// What to put in which slot. A slot may come twice, and the later holds.
    pub(super) contents: Vec<(usize, Content)>,
}

/// Where a tile is in the root cube, and its place in the list unless it is to go.
type Change = (IVec3, Option<usize>);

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
#[cfg(feature = "bake")]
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

impl ChunkTree {
    /// One for these bounds, with nothing in it.
    pub(super) fn new(hull: VoxelBox) -> Self {
        let ((origin, shift), (nodes, free_nodes, free_chunks)) = (root_of(hull), Default::default());
        Self { origin, shift, root: OUTSIDE, nodes, chunk_count: 0, free_nodes, free_chunks }
    }

    /// All slots are below this.
    pub(super) fn chunk_count(&self) -> usize {
        self.chunk_count as usize
    }

    /// Adds, replaces and takes out the tiles with distinct keys, and covers the rest of the space again.
    pub(super) fn renew(&mut self, tiles: impl Iterator<Item = Change>, renewal: &mut Renewal) {
        let mut tiles: Vec<_> = tiles.map(|(key, index)| (key * TILE - self.origin, index)).collect();
        self.root = self.renew_branch(Some(self.root), self.root_cube(), &mut tiles, renewal).0;
    }

    /// `old` is none within a cube that is being divided. Also returns whether the branch may hold a tile.
    fn renew_branch(
        &mut self,
        old: Option<u32>,
        cube: VoxelBox,
        tiles: &mut [Change],
        renewal: &mut Renewal,
    ) -> (u32, bool) {
        let (space, side) = (renewal.space, cube.max.x - cube.min.x);
        let old_open = old
            .filter(|&old| old >= CHUNK && old != OUTSIDE)
            .and_then(|old| (renewal.open_space)((old - CHUNK) as usize));
        let had_tile = old.is_some_and(|old| old != OUTSIDE) && old_open.is_none();
        let is_touched =
            !tiles.is_empty() || renewal.areas.iter().any(|area| !area.intersection(cube).is_empty());
        if let Some(old) = old.filter(|_| !is_touched) {
            return (old, had_tile);
        }
        let (mut branch, inside) = (old.unwrap_or(OUTSIDE), space.hull_within(cube));
        // Every ragged tile of the bounds is stored, unless nothing in it is open.
        let is_open = space.open_elsewhere && !inside.is_empty() && space.is_box_within(cube);
        let is_ragged = space.open_elsewhere && !is_open;
        match (side, tiles.first()) {
            _ if inside.is_empty() => {}
            (TILE, Some(&(_, Some(index)))) => {
                return (self.replace(branch, Content::Tile(index), renewal), true);
            }
            (TILE, None) if had_tile => return (branch, true),
            (TILE, _) => {}
            _ if had_tile || is_ragged || tiles.iter().any(|(_, index)| index.is_some()) => {
                let has_tile;
                (branch, has_tile) = self.renew_halves(branch, cube, tiles, renewal);
                if has_tile || is_ragged {
                    return (branch, has_tile);
                }
            }
            _ => {}
        }
        if is_open && old == Some(branch) && old_open == Some(inside) {
            return (branch, false);
        }
        (self.replace(branch, if is_open { Content::Open(inside) } else { Content::Nothing }, renewal), false)
    }

    fn renew_halves(
        &mut self,
        branch: u32,
        cube: VoxelBox,
        mut tiles: &mut [Change],
        renewal: &mut Renewal,
    ) -> (u32, bool) {
        let (side, old) =
            ((cube.max.x - cube.min.x) / 2, (branch < CHUNK).then(|| self.nodes[branch as usize]));
        if old.is_none() {
            self.replace(branch, Content::Nothing, renewal);
        }
        let half_of = |&(place, _): &Change| octant(place, side.trailing_zeros());
        tiles.sort_unstable_by_key(half_of);
        let halves: [_; 8] = std::array::from_fn(|half| {
            let inside = tiles
                .split_off_mut(..tiles.partition_point(|tile| half_of(tile) == half))
                .unwrap_or_default();
            let cube = VoxelBox::cube(cube.min + octant_offset(half) * side, side);
            self.renew_branch(old.map(|old| old[half]), cube, inside, renewal)
        });
        let node = old.map(|_| branch).or_else(|| self.free_nodes.pop()).unwrap_or_else(|| {
            self.nodes.push([OUTSIDE; 8]);
            self.nodes.len() as u32 - 1
        });
        self.nodes[node as usize] = halves.map(|(half, _)| half);
        (node, halves.iter().any(|&(_, has_tile)| has_tile))
    }

    /// Frees all that a branch holds, and gives a new one.
    fn replace(&mut self, branch: u32, content: Content, renewal: &mut Renewal) -> u32 {
        if branch < CHUNK {
            self.nodes[branch as usize]
                .into_iter()
                .for_each(|half| _ = self.replace(half, Content::Nothing, renewal));
            self.free_nodes.push(branch);
        } else if branch != OUTSIDE {
            self.free_chunks.push(branch - CHUNK);
            renewal.contents.push(((branch - CHUNK) as usize, Content::Nothing));
        }
        if matches!(content, Content::Nothing) {
            return OUTSIDE;
        }
        let slot = self.free_chunks.pop().unwrap_or(self.chunk_count);
        self.chunk_count = self.chunk_count.max(slot + 1);
        renewal.contents.push((slot as usize, content));
        CHUNK | slot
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
