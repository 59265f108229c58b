//! The layout of a volume's parts.

use super::bytes::{Stored, damaged, put_list, stored_fields, take, verify};
use crate::error::Result;
use crate::geometry::Level;
use crate::math::IVec3;
use crate::profile::AirBody;
use crate::volume::{Cell, Octree, Paint, Space, TILE, Tile, VoxelBox};

stored_fields!(AirBody {
    radius,
    upright_height,
    voxel,
    grows_solids,
    min_altitude,
    max_altitude,
    min_above_ground,
    max_above_ground
});
stored_fields!(VoxelBox { min, max });
stored_fields!(Space { boxes, open_elsewhere });
stored_fields!(Octree { root, nodes, leaves });
stored_fields!(Cell { min, max });
stored_fields!(Paint { mark, octree, first_cell });

pub(super) fn take_header(input: &mut &[u8]) -> Result<(AirBody, Space)> {
    let (body, space): (AirBody, Space) = (take(input)?, take(input)?);
    verify(body.voxel > 0.0 && body.radius >= 0.0 && body.upright_height >= 0.0, "a flier has no size")?;
    let in_range = |part: &VoxelBox| {
        !part.is_empty()
            && part.min.min_element() >= -VoxelBox::LIMIT
            && part.max.max_element() <= VoxelBox::LIMIT
    };
    verify(
        (1..=Level::MAX_BOUNDS_BOXES).contains(&space.boxes.len()) && space.boxes.iter().all(in_range),
        "the air's bounds are out of range",
    )?;
    Ok((body, space))
}

/// The numbers of its triangles are of use only beside the triangles themselves.
pub(super) fn put_tile(tile: &Tile, with_triangles: bool, out: &mut Vec<u8>) {
    tile.octree.put(out);
    tile.cells.put(out);
    tile.paints.put(out);
    tile.buried.put(out);
    put_list(if with_triangles { &tile.triangles } else { &[] }, out);
    put_list(if with_triangles { &tile.added_triangles } else { &[] }, out);
}

pub(super) fn take_tile(key: IVec3, hull: VoxelBox, input: &mut &[u8]) -> Result<Tile> {
    let (octree, cells, paints): (Octree, Vec<Cell>, Vec<Paint>) = (take(input)?, take(input)?, take(input)?);
    let (buried, triangles): (Vec<bool>, _) = take(input)?;
    let placed = key.cmpge(hull.min.div_euclid(IVec3::splat(TILE)))
        & key.cmple((hull.max - 1).div_euclid(IVec3::splat(TILE)));
    let octrees = octree.is_sound() && paints.iter().all(|paint| paint.octree.is_sound());
    let sound =
        placed.all() && octrees && cells.len() <= Tile::MOST_CELLS && cells.iter().all(Cell::is_sound);
    let tile = sound
        .then(|| Tile::new(key, octree, cells, paints))
        .flatten()
        .filter(|tile| tile.buried.len() == buried.len());
    let mut tile = tile.ok_or_else(|| damaged("a tile of the air is malformed"))?;
    (tile.buried, (tile.triangles, tile.added_triangles)) = (buried, triangles);
    Ok(tile)
}
