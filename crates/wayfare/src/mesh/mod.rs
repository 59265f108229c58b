//! The ground: tiles of convex polygons, and the queries on them.
//!
//! A [`Tile`] is baked alone. Joining splits its seams wherever a neighbour's polygons meet, so that
//! queries see one mesh in which every side has one polygon or a wall beyond it, and no tile borders.

mod cut;
mod edit;
mod follow;
mod halves;
mod import;
mod index;
mod join;
mod labels;
mod nearest;
mod query;
mod relief;
mod seams;
mod search;
mod surface;
mod tile;

use std::sync::Arc;

pub use import::{Connection, MeshBuilder, Repair, RepairKind};
use index::TileIndex;
use labels::{Labels, Region};
pub use query::{
    Clearance, Edge, Ground, GroundPoint, GroundPolygon, QueryScratch, Raycast, Sampler, Start, Wall,
    WallPoint,
};
pub(crate) use query::{check_radius, checked_extents};
pub(crate) use seams::Tolerance;
pub use search::Reach;
pub(crate) use search::{GroundSearch, Landmarks};
pub(crate) use surface::{Grid, Patch, Surface};
pub(crate) use tile::{Beyond, Corner, Face, Tile};

use crate::area::{Filter, Mark};
use crate::error::Result;
use crate::geometry::{Bounds, Cleanup, Origin};
use crate::handle::{Address, PolygonId, stale};
use crate::math::{Vec2, Vec3, Vec3Swizzles, turn};
use crate::profile::GroundBody;

/// Where one body can walk. A clone is a cheap snapshot that can go to another thread.
///
/// ```
/// use wayfare::{BakeOptions, Level, NavMesh, Profile, Shape};
///
/// let mut level = Level::new();
/// level.add(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let (mesh, _report) = NavMesh::bake(&level, &Profile::walker(0.3, 1.8), &BakeOptions::new())?;
/// assert_eq!(mesh.nearest_point([5.0, 0.4, 5.0])?, Some([5.0, 0.0, 5.0]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct NavMesh {
    pub(crate) body: GroundBody,
    pub(crate) tolerance: Tolerance,
    pub(crate) origin: Origin,
    pub(crate) cleanup: Arc<Cleanup>,
    /// If it was made elsewhere, the connections that came with it.
    imported: Option<Arc<[Connection]>>,
    tiles: Arc<[Arc<JoinedTile>]>,
    index: Arc<TileIndex>,
    labels: Arc<Labels>,
    pub(crate) landmarks: Arc<Landmarks>,
    pub(crate) vertex_count: usize,
}

/// What a [`NavMesh`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshStats {
    /// The cell size that it was baked with, in metres.
    pub cell_size: f32,
    /// The cell height that it was baked with, in metres.
    pub cell_height: f32,
    /// Tiles that hold ground.
    pub tiles: usize,
    /// Convex polygons that queries use.
    pub polygons: usize,
    /// Those that they ignore: see [`Cleanup`].
    pub ignored_polygons: usize,
    /// Pieces that do not connect with each other.
    pub components: usize,
    /// Off-mesh connections that came with an imported mesh.
    pub connections: usize,
    /// Its size, seen from above.
    pub square_metres: f32,
    /// Bytes in memory.
    pub memory: usize,
}

/// A tile with its seams joined to its neighbours'.
#[derive(Clone)]
struct JoinedTile {
    source: Arc<Tile>,
    generation: u32,
    polygons: Vec<Polygon>,
    sides: Vec<Side>,
    /// The box of each polygon, heights included.
    boxes: Vec<Bounds>,
    regions: Vec<Region>,
    /// Its polygons that touch an earlier one of another region, each with that one.
    borders: Vec<(u32, Address)>,
}

#[derive(Clone, Copy, Debug)]
struct Polygon {
    first_side: u32,
    side_count: u16,
    /// How many of its sides are not walls.
    portal_count: u16,
    region: u32,
    mark: Mark,
}

/// A stretch of a polygon's outline with one thing beyond it. It ends where the next side starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    /// Its start, seen from above.
    pub(crate) at: Vec2,
    pub(crate) height: f32,
    /// The polygon beyond it, or none at a wall.
    pub(crate) beyond: Address,
    /// Which of that polygon's sides this is.
    pub(crate) twin: u16,
    /// Whether walls jut into the mesh at its start, so that a shortest path may turn there.
    pub(crate) juts: bool,
    /// The number of its start. All polygons round that point use the same one.
    pub(crate) vertex: u32,
}

impl Side {
    #[inline]
    pub(crate) fn point(&self) -> Vec3 {
        Vec3::new(self.at.x, self.height, self.at.y)
    }
}

/// A point on the mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub(crate) polygon: Address,
    pub(crate) point: Vec3,
}

impl NavMesh {
    /// What it holds.
    pub fn stats(&self) -> MeshStats {
        let tile_memory = |tile: &Arc<JoinedTile>| {
            let joined =
                size_of_val(&tile.polygons[..]) + size_of_val(&tile.sides[..]) + size_of_val(&tile.boxes[..]);
            size_of::<JoinedTile>() + joined + tile.source.memory()
        };
        let kept = self.labels.sizes.iter().zip(&self.labels.ignored).filter(|(_, ignored)| !**ignored);
        let polygons = self.addresses().count();
        MeshStats {
            cell_size: self.body.cell,
            cell_height: self.body.cell_height,
            tiles: self.tiles.len(),
            polygons,
            ignored_polygons: self.tiles.iter().map(|tile| tile.polygons.len()).sum::<usize>() - polygons,
            components: kept.clone().count(),
            connections: self.level_connections().len(),
            square_metres: kept.map(|(size, _)| size).sum(),
            memory: self.tiles.iter().map(tile_memory).sum::<usize>()
                + self.index.memory()
                + self.labels.memory()
                + self.landmarks.memory(),
        }
    }

    pub(crate) fn source_tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter().map(|tile| &*tile.source)
    }

    /// Every polygon that is not ignored.
    pub(crate) fn addresses(&self) -> impl Iterator<Item = Address> {
        let tiles = self.tiles.iter().enumerate();
        let all = tiles
            .flat_map(|(slot, tile)| (0..tile.polygons.len()).map(move |index| Address::new(slot, index)));
        all.filter(|&polygon| self.is_usable(polygon, &Filter::new()))
    }

    #[inline(always)]
    fn record(&self, address: Address) -> &Polygon {
        &self.tiles[address.tile as usize].polygons[address.index as usize]
    }

    #[inline(always)]
    pub(crate) fn sides(&self, polygon: Address) -> &[Side] {
        self.tiles[polygon.tile as usize].sides_of(polygon.index as usize)
    }

    pub(crate) fn surface(&self, polygon: Address) -> Option<&Surface> {
        self.tiles[polygon.tile as usize].source.surface(polygon.index as usize)
    }

    #[inline(always)]
    pub(crate) fn mark_of(&self, polygon: Address) -> Mark {
        self.record(polygon).mark
    }

    #[inline]
    pub(crate) fn id_of(&self, address: Address) -> PolygonId {
        PolygonId { address, generation: self.tiles[address.tile as usize].generation }
    }

    pub(crate) fn address_of(&self, PolygonId { address, generation }: PolygonId) -> Result<Address> {
        let tile = self.tiles.get(address.tile as usize);
        let valid = tile.is_some_and(|tile| {
            tile.generation == generation && (address.index as usize) < tile.polygons.len()
        });
        if valid { Ok(address) } else { Err(stale("polygon id", "look the polygon up again on this mesh")) }
    }

    /// Whether the two are snapshots of one mesh with no change between them.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.labels, &other.labels) && self.is_imported() == other.is_imported()
    }

    /// The ground's height at a point in a polygon.
    pub(crate) fn height_in(&self, polygon: Address, point: Vec2) -> f32 {
        if let Some(surface) = self.surface(polygon) {
            return surface.height(point);
        }
        // The polygon is a fan of triangles round its first corner. Take the one that the point is
        // deepest in, which is right for a point on an edge or a hair outside too.
        let corners = self.tiles[polygon.tile as usize].source.outlines.get(polygon.index as usize);
        let hub = corners[0].point;
        let mut best = (f32::NEG_INFINITY, hub.y);
        if corners.iter().any(|corner| corner.point.y != hub.y) {
            for pair in corners[1..].windows(2) {
                let (b, c) = (pair[0].point, pair[1].point);
                let whole = turn(hub.xz(), b.xz(), c.xz());
                let (of_b, of_c) =
                    (turn(hub.xz(), point, c.xz()) / whole, turn(hub.xz(), b.xz(), point) / whole);
                let depth = Vec3::new(of_b, of_c, 1.0 - of_b - of_c).min_element();
                if whole > 0.0 && depth > best.0 {
                    best = (depth, hub.y + (b.y - hub.y) * of_b + (c.y - hub.y) * of_c);
                }
            }
        }
        best.1
    }

    /// The point of a polygon that lies under or over `point`.
    pub(crate) fn lift(&self, polygon: Address, point: Vec2) -> Vec3 {
        Vec3::new(point.x, self.height_in(polygon, point), point.y)
    }
}

impl JoinedTile {
    #[inline(always)]
    fn sides_of(&self, polygon: usize) -> &[Side] {
        let Polygon { first_side, side_count, .. } = self.polygons[polygon];
        &self.sides[first_side as usize..first_side as usize + usize::from(side_count)]
    }
}

impl std::fmt::Debug for NavMesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("NavMesh").field(&self.stats()).finish()
    }
}

/// A polygon's size, seen from above.
fn square_metres(sides: &[Side]) -> f32 {
    sides.windows(2).map(|pair| turn(sides[0].at, pair[0].at, pair[1].at)).sum::<f32>() / 2.0
}
