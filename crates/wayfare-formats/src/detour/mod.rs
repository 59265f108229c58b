//! Navmeshes saved by Detour and recast4j: tile sets, and single tiles.
//!
//! Only polygons, their detail and off-mesh connections are read. What connects with what is worked
//! out again from the shapes, so no stored link has to be trusted.

mod cursor;
mod header;
mod tile;

use std::io::Read;
use std::path::Path;

use wayfare::{MeshBuilder, Transform};

use crate::error::{Result, refuse};
use crate::profile::ProfileSettings;
use cursor::{Cursor, byte_order, cut_short, damaged};
use header::Header;

const SET_MAGIC: [u8; 4] = *b"MSET";
const TILE_MAGIC: [u8; 4] = *b"DNAV";
/// A tile cache, which holds compressed height layers and no polygons.
const CACHE_MAGIC: [u8; 4] = *b"TSET";

/// What Detour is compiled with unless someone changes it.
const VERTS_PER_POLY: u32 = 6;

/// A polygon's count of corners is one byte.
pub(crate) const VERTS_PER_POLY_RANGE: std::ops::RangeInclusive<u32> = 3..=255;

/// Whether a file starts as one that Detour or recast4j saved, whatever its name.
///
/// ```
/// assert!(!wayfare_formats::tools::is_detour_file("Cargo.toml"));
/// ```
pub fn is_detour_file(path: impl AsRef<Path>) -> bool {
    // Looking into a pipe would take the bytes from its real reader.
    let (path, mut start) = (path.as_ref(), [0; 4]);
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && is_detour(&start)
}

pub(crate) fn is_detour(bytes: &[u8]) -> bool {
    [SET_MAGIC, TILE_MAGIC, CACHE_MAGIC].into_iter().any(|magic| byte_order(bytes, magic).is_some())
}

/// From a file's coordinates to the engine's.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) transform: Transform,
    pub(crate) scale: f32,
}

/// Adds the file's polygons and connections, and returns the body that they were baked for.
pub(crate) fn add_to(
    builder: &mut MeshBuilder,
    bytes: &[u8],
    verts_per_poly: Option<u32>,
    placement: Placement,
) -> Result<ProfileSettings> {
    if byte_order(bytes, CACHE_MAGIC).is_some() {
        refuse!(
            "this is a Detour tile cache, which holds no polygons; build its tiles and save the navmesh instead"
        );
    }
    let mut set = match Cursor::after(SET_MAGIC, bytes) {
        Some(cursor) => Set::read(cursor)?,
        None => Set { tiles: vec![bytes], verts_per_poly: None },
    };
    let mut body = None;
    for (number, bytes) in std::mem::take(&mut set.tiles).into_iter().enumerate() {
        let mut add = || {
            let (header, cursor) = Header::read(bytes)?;
            let layout = match set.verts_per_poly {
                Some(stored) => header
                    .layout(cursor, stored)
                    .ok_or_else(|| damaged("its size does not match its counts"))?,
                None => header.layout_or_advice(cursor, verts_per_poly.unwrap_or(VERTS_PER_POLY))?,
            };
            body.get_or_insert_with(|| header.body(placement.scale));
            tile::add_to(builder, &header, layout, cursor, placement)
        };
        add().map_err(|error| error.within(&format!("tile {number}")))?;
    }
    let Some(body) = body else {
        refuse!("the Detour file has no tiles; build the navmesh before saving it")
    };
    if let Some((step, height)) = body.step_height.zip(body.height) {
        // Corners are coarse in height, so Detour joins the borders of tiles up to two steps apart.
        // Storeys are a body's height apart, and must stay so.
        *builder = std::mem::take(builder).with_step_height((2.0 * step).min(0.75 * height).max(step));
    }
    Ok(body)
}

struct Set<'a> {
    tiles: Vec<&'a [u8]>,
    verts_per_poly: Option<u32>,
}

impl<'a> Set<'a> {
    fn read(mut cursor: Cursor<'a>) -> Result<Self> {
        /// The origin, a tile's two sides, and the most tiles and polygons.
        const GRID_BYTES: u64 = 28;
        let (version, count) = (cursor.u32()?, cursor.u32()?);
        cursor.take(GRID_BYTES)?;
        let verts_per_poly = match version {
            1 | 0x8801 => None,
            0x8802 => Some(cursor.u32()?),
            _ => refuse!(
                "this Detour tile set has version {version:#x}, but only 1, 0x8801 and 0x8802 are known; save it as one of those"
            ),
        };
        if verts_per_poly.is_some_and(|stored| !VERTS_PER_POLY_RANGE.contains(&stored)) {
            return Err(damaged("its vertices per polygon are out of range"));
        }
        let mut tiles = Vec::new();
        for number in 0..count {
            let Some((reference, padding)) = Self::lead_in(cursor) else {
                let ends = cursor.rest.len() < LONGEST_LEAD_IN + TILE_MAGIC.len();
                return Err(if ends {
                    cut_short()
                } else {
                    damaged(format!("tile {number} is not where it should be"))
                });
            };
            cursor.take(reference)?;
            let size = cursor.u32()?;
            cursor.take(padding)?;
            tiles.push(cursor.take(size.into())?.rest);
        }
        // Games append data of their own, which does no harm. One more tile means a wrong count.
        if Self::lead_in(cursor).is_some() {
            return Err(damaged(format!("it holds more than the {count} tiles that it states")));
        }
        Ok(Self { tiles, verts_per_poly })
    }

    /// The bytes before and after the next tile's size. Only the place of its magic number tells them.
    fn lead_in(cursor: Cursor) -> Option<(u64, u64)> {
        // A 32-bit reference; recast4j's 64-bit one; and C's, which is padded.
        [(4, 0), (8, 0), (8, 4)].into_iter().find(|(reference, padding)| {
            let rest = cursor.rest.get((reference + 4 + padding) as usize..);
            rest.is_some_and(|rest| byte_order(rest, TILE_MAGIC).is_some())
        })
    }
}

const LONGEST_LEAD_IN: usize = 16;
