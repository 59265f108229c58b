//! A tile's header, and the sizes of its records, which depend on who wrote it.
//!
//! A layout is accepted only if it accounts for every byte of the tile, so no count is larger than
//! the file.

use super::cursor::{Cursor, cut_short, damaged};
use super::{TILE_MAGIC, VERTS_PER_POLY_RANGE};
use crate::error::{Error, Result, refuse};
use crate::profile::ProfileSettings;

/// Detour's own version. recast4j writes it too when asked to be compatible.
const C_VERSION: u32 = 7;
/// recast4j's first own version, which has no links and no padding.
const JAVA_VERSION: u32 = 0x8807;
/// From here on, a polygon does not start with the number of its first link.
const WITHOUT_FIRST_LINK: u32 = 0x8808;
/// From here on, the boxes of the tree have 32-bit corners.
const WIDE_TREE: u32 = 0x8809;

pub(super) const POINT_BYTES: u64 = 12;
pub(super) const TRIANGLE_BYTES: u64 = 4;
pub(super) const CONNECTION_BYTES: u64 = 36;

pub(super) struct Header {
    version: u32,
    pub(super) polygons: u64,
    pub(super) vertices: u64,
    links: u64,
    pub(super) details: u64,
    pub(super) detail_vertices: u64,
    pub(super) detail_triangles: u64,
    tree_nodes: u64,
    pub(super) connections: u64,
    height: f32,
    radius: f32,
    climb: f32,
    cells_per_unit: f32,
}

/// Sizes in bytes: of one record, or of a whole block that is skipped.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) verts_per_poly: u64,
    pub(super) first_link: u64,
    pub(super) polygon: u64,
    pub(super) all_links: u64,
    pub(super) detail: u64,
    pub(super) whole_tree: u64,
}

impl Header {
    /// The header, and what follows it.
    pub(super) fn read(bytes: &[u8]) -> Result<(Self, Cursor<'_>)> {
        let mut cursor =
            Cursor::after(TILE_MAGIC, bytes).ok_or_else(|| damaged("it is too small to be a tile"))?;
        let version = cursor.u32()?;
        if !matches!(version, C_VERSION | JAVA_VERSION..=WIDE_TREE) {
            refuse!(
                "this Detour tile has version {version:#x}, but only 7 and 0x8807 to 0x8809 are known; save it as one of those"
            );
        }
        // Its place on the grid, its layer and its user id.
        cursor.take(16)?;
        let mut counts = [0; 9];
        for count in &mut counts {
            *count = cursor.u32()?.into();
        }
        let [
            polygons,
            vertices,
            links,
            details,
            detail_vertices,
            detail_triangles,
            tree_nodes,
            connections,
            _,
        ] = counts;
        let [height, radius, climb] = cursor.point()?;
        // Its box.
        cursor.take(2 * POINT_BYTES)?;
        let cells_per_unit = f32::from_bits(cursor.u32()?);
        let header = Self {
            version,
            polygons,
            vertices,
            links,
            details,
            detail_vertices,
            detail_triangles,
            tree_nodes,
            connections,
            height,
            radius,
            climb,
            cells_per_unit,
        };
        Ok((header, cursor))
    }

    /// The layout under which the tile fills `body` exactly.
    pub(super) fn layout(&self, body: Cursor, verts_per_poly: u32) -> Option<Layout> {
        self.layouts(verts_per_poly).into_iter().find(|&layout| self.size(layout) == body.rest.len() as u64)
    }

    /// The same, where the vertices per polygon are not stored and may be what is wrong.
    pub(super) fn layout_or_advice(&self, body: Cursor, verts_per_poly: u32) -> Result<Layout> {
        self.layout(body, verts_per_poly).ok_or_else(|| {
            match VERTS_PER_POLY_RANGE.into_iter().find(|&other| self.layout(body, other).is_some()) {
                Some(other) => Error::new(format!(
                    "its size fits {other} vertices per polygon, not {verts_per_poly}; set that, or else the Detour file is damaged or cut short"
                ))
                .fixed_by("verts_per_poly"),
                None if self.size(self.layouts(verts_per_poly)[0]) > body.rest.len() as u64 => cut_short(),
                None => damaged("its size does not match its counts"),
            }
        })
    }

    /// With 32-bit and with 64-bit references.
    fn layouts(&self, verts_per_poly: u32) -> [Layout; 2] {
        let (verts_per_poly, is_c) = (u64::from(verts_per_poly), self.version == C_VERSION);
        let first_link = if self.version < WITHOUT_FIRST_LINK { 4 } else { 0 };
        [12, 16].map(|link| Layout {
            verts_per_poly,
            first_link,
            polygon: first_link + 4 * verts_per_poly + 4,
            all_links: if is_c { self.links * link } else { 0 },
            detail: if is_c { 12 } else { 10 },
            whole_tree: self.tree_nodes * if self.version < WIDE_TREE { 16 } else { 28 },
        })
    }

    fn size(&self, layout: Layout) -> u64 {
        (self.vertices + self.detail_vertices) * POINT_BYTES
            + self.polygons * layout.polygon
            + layout.all_links
            + self.details * layout.detail
            + self.detail_triangles * TRIANGLE_BYTES
            + layout.whole_tree
            + self.connections * CONNECTION_BYTES
    }

    /// The body in metres. Detour works without one, so values that make no sense count as not given.
    pub(super) fn body(&self, scale: f32) -> ProfileSettings {
        /// From the engine's finest cell to far beyond any character.
        const SENSIBLE: std::ops::Range<f32> = 0.001..1e6;
        let metres = |value: f32| Some(value * scale).filter(|metres| SENSIBLE.contains(metres));
        let (height, cell) = (metres(self.height), metres(1.0 / self.cells_per_unit));
        ProfileSettings {
            radius: metres(self.radius).or(cell.map(|_| 0.0)),
            height,
            // A profile's step is below its height.
            step_height: height.map(|height| metres(self.climb).unwrap_or(0.0).min(height.next_down())),
            cell_size: cell,
            ..ProfileSettings::default()
        }
    }
}
