//! The layout of a volume's parts.

use super::bytes::{Stored, damaged, put_list, stored_fields, take, verify};
use crate::error::Result;
use crate::math::IVec3;
use crate::profile::AirBody;
use crate::volume::{Cell, Octree, TILE, Tile, VoxelBox};

stored_fields!(AirBody { radius, upright_height, voxel });
stored_fields!(VoxelBox { min, max });
stored_fields!(Octree { root, nodes, leaves });
stored_fields!(Cell { min, max });

pub(super) fn take_header(input: &mut &[u8]) -> Result<(AirBody, VoxelBox)> {
    let (body, bounds): (AirBody, VoxelBox) = (take(input)?, take(input)?);
    verify(body.voxel > 0.0 && body.radius >= 0.0 && body.upright_height >= 0.0, "a flier has no size")?;
    let in_range =
        bounds.min.min_element() >= -VoxelBox::LIMIT && bounds.max.max_element() <= VoxelBox::LIMIT;
    verify(in_range && !bounds.is_empty(), "the air's bounds are out of range")?;
    Ok((body, bounds))
}

pub(super) fn put_tile(tile: &Tile, out: &mut Vec<u8>) {
    tile.octree.put(out);
    put_list(&tile.cells, out);
    put_list(&tile.buried, out);
}

pub(super) fn take_tile(key: IVec3, bounds: VoxelBox, input: &mut &[u8]) -> Result<Tile> {
    let (octree, cells, buried): (Octree, Vec<Cell>, Vec<bool>) = (take(input)?, take(input)?, take(input)?);
    let placed = key.cmpge(bounds.min.div_euclid(IVec3::splat(TILE)))
        & key.cmple((bounds.max - 1).div_euclid(IVec3::splat(TILE)));
    let sound = placed.all()
        && octree.is_sound()
        && cells.len() <= Tile::MOST_CELLS
        && cells.iter().all(Cell::is_sound);
    let tile = sound
        .then(|| Tile::new(key, octree, cells))
        .flatten()
        .filter(|tile| tile.buried.len() == buried.len());
    let mut tile = tile.ok_or_else(|| damaged("a tile of the air is malformed"))?;
    tile.buried = buried;
    Ok(tile)
}
