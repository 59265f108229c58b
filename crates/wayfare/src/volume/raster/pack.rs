//! Packs a tile's columns of bits into an octree, and unpacks them.

use super::voxels::{Columns, SIDE};
use crate::math::IVec3;
use crate::volume::{Cube, FIRST_MIXED, LEAF, OPEN, Octree, SOLID, TILE, octant_offset};

/// For a stack of leaves: the bits that are set in any of its columns, and in all of them.
#[inline(always)]
pub(super) fn stack(columns: &Columns, x: usize, z: usize) -> (u32, u32) {
    let columns = columns[z..z + 4].iter().flat_map(|row| &row[x..x + 4]);
    columns.fold((0, u32::MAX), |(any, all), column| (any | column, all & column))
}

pub(super) fn octree(columns: &Columns) -> Octree {
    let stacks: [[_; SIDE / 4]; SIDE / 4] =
        std::array::from_fn(|z| std::array::from_fn(|x| stack(columns, 4 * x, 4 * z)));
    let mut octree = Octree::default();
    octree.root = pack(columns, &stacks, IVec3::ZERO, TILE, &mut octree);
    octree.nodes.shrink_to_fit();
    octree.leaves.shrink_to_fit();
    octree
}

fn pack(
    columns: &Columns,
    stacks: &[[(u32, u32); SIDE / 4]],
    corner: IVec3,
    side: i32,
    octree: &mut Octree,
) -> Cube {
    let halves: [Cube; 8] = std::array::from_fn(|half| {
        let corner = corner + octant_offset(half) * (side / 2);
        if side / 2 > LEAF {
            return pack(columns, stacks, corner, side / 2, octree);
        }
        let (x, z) = (corner.x as usize, corner.z as usize);
        match stacks[z / 4][x / 4] {
            (any, _) if any >> corner.y & 15 == 0 => OPEN,
            (_, all) if all >> corner.y & 15 == 15 => SOLID,
            _ => {
                let nibble = |column: usize| {
                    u64::from(columns[z + column / 4][x + column % 4] >> corner.y & 15) << (4 * column)
                };
                octree.leaves.push((0..16).map(nibble).sum());
                FIRST_MIXED + (octree.leaves.len() - 1) as Cube
            }
        }
    });
    if halves == [OPEN; 8] || halves == [SOLID; 8] {
        return halves[0];
    }
    octree.nodes.push(halves);
    FIRST_MIXED + (octree.nodes.len() - 1) as Cube
}

pub(super) fn columns(octree: &Octree) -> Columns {
    let mut columns = [[0; SIDE]; SIDE];
    unpack(octree, octree.root, IVec3::ZERO, TILE, &mut columns);
    columns
}

fn unpack(octree: &Octree, cube: Cube, corner: IVec3, side: i32, columns: &mut Columns) {
    let (x, z) = (corner.x as usize, corner.z as usize);
    match cube.checked_sub(FIRST_MIXED).map(usize::from) {
        None if cube == OPEN => {}
        None => {
            let bits = (((1_u64 << side) - 1) << corner.y) as u32;
            let rows = columns[z..z + side as usize].iter_mut();
            rows.flat_map(|row| &mut row[x..x + side as usize]).for_each(|column| *column |= bits);
        }
        Some(leaf) if side == LEAF => (0..16).for_each(|column| {
            columns[z + column / 4][x + column % 4] |=
                ((octree.leaves[leaf] >> (4 * column) & 15) as u32) << corner.y
        }),
        Some(node) => octree.nodes[node].into_iter().enumerate().for_each(|(half, cube)| {
            unpack(octree, cube, corner + octant_offset(half) * (side / 2), side / 2, columns)
        }),
    }
}
