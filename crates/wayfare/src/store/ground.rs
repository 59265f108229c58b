//! The layout of a mesh's parts.

use super::bytes::{Stored, damaged, put_list, stored_fields, take, verify};
use crate::error::Result;
use crate::geometry::Cleanup;
use crate::math::{IVec3, Vec3Swizzles};
use crate::mesh::{
    Beyond, Connection, Corner, Face, Grid, Landmarks, NavMesh, Patch, Surface, Tile, Tolerance,
};
use crate::profile::GroundBody;
use crate::work::Workers;

const WALL: u32 = u32::MAX;
const SEAM: u32 = u32::MAX - 1;

const GRID: u8 = 0;
const TRIANGLES: u8 = 1;

stored_fields!(GroundBody { radius, height, step, slope, cell, cell_height });
stored_fields!(Tolerance { sideways, height });
stored_fields!(Corner { point, beyond });
stored_fields!(Face { surface, mark, buried });
stored_fields!(Grid { origin, spacing, columns, base, unit, samples });
stored_fields!(Patch { triangles });
stored_fields!(Connection { from, to, radius, two_way, mark, user_id });

impl Stored for Surface {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Grid(grid) => {
                GRID.put(out);
                grid.put(out);
            }
            Self::Triangles(patch) => {
                TRIANGLES.put(out);
                patch.put(out);
            }
        }
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        match take(input)? {
            GRID => take(input).map(Self::Grid),
            TRIANGLES => take(input).map(Self::Triangles),
            _ => Err(damaged("a surface is of no known kind")),
        }
    }
}

impl Stored for Beyond {
    fn put(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Wall => WALL,
            Self::Seam => SEAM,
            Self::Polygon(index) => index,
        }
        .put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Ok(match take(input)? {
            WALL => Self::Wall,
            SEAM => Self::Seam,
            index => Self::Polygon(index),
        })
    }
}

/// All of a mesh but its tiles.
pub(super) fn put_mesh(mesh: &NavMesh, out: &mut Vec<u8>) {
    mesh.body.put(out);
    mesh.tolerance.put(out);
    mesh.cleanup.put(out);
    mesh.is_imported().then(|| mesh.level_connections().to_vec()).put(out);
}

pub(super) fn take_mesh(
    tiles: Vec<Tile>,
    landmarks: Option<Landmarks>,
    input: &mut &[u8],
) -> Result<NavMesh> {
    let (body, tolerance, cleanup): (GroundBody, Tolerance, Cleanup) =
        (take(input)?, take(input)?, take(input)?);
    let sized = body.height > 0.0 && body.cell > 0.0 && body.cell_height > 0.0;
    verify(sized && body.radius >= 0.0 && body.step >= 0.0, "a walker has no size")?;
    verify(tolerance.sideways >= 0.0 && tolerance.height >= 0.0, "a tolerance is negative")?;
    let imported: Option<Vec<Connection>> = take(input)?;
    verify(
        imported.iter().flatten().all(|connection| connection.check().is_ok()),
        "a connection is malformed",
    )?;
    let mesh = NavMesh::from_parts(body, tolerance, cleanup, tiles, landmarks, &Workers::new(1));
    Ok(match imported {
        Some(connections) => mesh.into_imported(connections),
        None => mesh,
    })
}

pub(super) fn put_landmarks(mesh: &NavMesh, out: &mut Vec<u8>) {
    Landmarks::VERSION.put(out);
    mesh.landmarks.distances().put(out);
}

/// None if they are of another version. They are then made again.
pub(super) fn take_landmarks(input: &mut &[u8]) -> Result<Option<Landmarks>> {
    if u32::take(input)? != Landmarks::VERSION {
        *input = &[];
        return Ok(None);
    }
    take(input).map(Landmarks::from_distances).map(Some)
}

pub(super) fn put_tile(tile: &Tile, out: &mut Vec<u8>) {
    put_list(&tile.surfaces, out);
    put_list(&tile.faces, out);
    tile.outlines.iter().for_each(|outline| put_list(outline, out));
}

pub(super) fn take_tile(key: IVec3, input: &mut &[u8]) -> Result<Tile> {
    let mut tile = Tile { key: key.xz(), surfaces: take(input)?, faces: take(input)?, ..Tile::default() };
    for _ in 0..tile.faces.len() {
        tile.outlines.push(take::<Vec<Corner>>(input)?);
    }
    verify(tile.is_sound(), "a tile of the ground is malformed")?;
    Ok(tile)
}
