//! The ground: tiles of convex polygons, and the queries on them.
//!
//! A [`Tile`] is baked alone. Joining splits its seams wherever a neighbour's polygons meet, so that
//! queries see one mesh in which every side has one polygon or a wall beyond it, and no tile borders.
//! A tile keeps its slot for good, even while it is empty.

mod carve;
mod edit;
mod follow;
mod import;
mod index;
mod join;
mod jumps;
mod labels;
mod nearest;
mod query;
mod seams;
mod search;
mod sides;
mod stats;
mod surface;
mod tile;
mod update;

use std::sync::Arc;

pub(crate) use edit::{Edit, Place};
pub use import::{MeshBuilder, Repair, RepairKind};
use index::TileIndex;
pub(crate) use jumps::{Jumps, Leap, Takeoff};
use labels::Selection;
pub(crate) use nearest::nearest_in;
pub use query::{
    Clearance, Edge, Ground, GroundPoint, GroundPolygon, GroundSampler, GroundStart, QueryScratch, Raycast,
    Wall, WallPoint,
};
pub(crate) use query::{Visited, check_radius, checked_extents};
pub(crate) use seams::Tolerance;
pub use search::Reach;
pub(crate) use search::{GroundFrontier, GroundSearch, GroundView, Landmarks, StoredRows, Watcher};
pub use stats::MeshStats;
pub(crate) use surface::{Grid, Patch, Surface};
pub(crate) use tile::{Beyond, Corner, Face, Tile};
use update::Source;

use crate::area::{Filter, Mark};
use crate::error::Result;
use crate::geometry::{Bounds, Cleanup, Layout, Link, Origin};
use crate::handle::{Address, PolygonId, stale};
use crate::math::{Numbers, Pages, Vec2, Vec3, Vec3Swizzles, turn};
use crate::profile::GroundBody;
use crate::search::{Districts, Regions};

/// Where one body can walk. A clone is a cheap snapshot that can go to another thread.
///
/// ```
/// use wayfare::{BakeOptions, Level, NavMesh, Profile, Shape};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let (mesh, _report) = NavMesh::bake(&level, &Profile::walker(0.3, 1.8), &BakeOptions::new())?;
/// assert_eq!(mesh.nearest_point([5.0, 0.4, 5.0])?, Some([5.0, 0.0, 5.0]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct NavMesh {
    pub(crate) body: GroundBody,
    pub(crate) tolerance: Tolerance,
    /// Metres along a side of the grid that the tiles' keys are on.
    pub(crate) tile_side: f64,
    pub(crate) origin: Origin,
    pub(crate) cleanup: Arc<Cleanup>,
    /// If it was made elsewhere, the links that came with it, until a world takes those over.
    imported: Option<Arc<[Link]>>,
    pub(crate) jumps: Option<Jumps>,
    /// What it has been brought up to date with.
    pub(crate) layout: Layout,
    /// Shared by all that changes and edits have made of one mesh.
    lineage: Arc<()>,
    tiles: Pages<JoinedTile>,
    index: Arc<TileIndex>,
    pub(crate) districts: Districts,
    selection: Option<Selection>,
    pub(crate) landmarks: Landmarks,
    /// The numbers of all polygons, sides and vertices are below this.
    pub(crate) number_count: usize,
}

/// A tile with its seams joined to its neighbours'.
#[derive(Clone, Default)]
struct JoinedTile {
    polygons: Arc<[Polygon]>,
    sides: Arc<[Side]>,
    numbers: Numbers,
    generation: u32,
    detail: Arc<Detail>,
}

/// What a search does not need of a tile.
#[derive(Default)]
struct Detail {
    source: Source,
    /// The box of each polygon, heights included.
    boxes: Arc<[Bounds]>,
    regions: Regions,
}

#[derive(Clone, Copy, Debug)]
struct Polygon {
    first_side: u32,
    side_count: u16,
    /// How many of its sides are not walls.
    portal_count: u16,
    region: u32,
    mark: Mark,
    /// Whether it has a seam that meets nothing.
    loose: bool,
}

impl Polygon {
    /// Where its sides are among its tile's.
    #[inline(always)]
    fn sides(&self) -> std::ops::Range<usize> {
        self.first_side as usize..self.first_side as usize + usize::from(self.side_count)
    }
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
    /// The tile's row of landmark distances that serves its start, and how far from there it is.
    row: u32,
    slack: u8,
}

impl Side {
    const UNPAIRED: u16 = u16::MAX;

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
    /// The tiles that are loaded, as they were baked or imported, in the index's order.
    pub(crate) fn base_tiles(&self) -> impl Iterator<Item = &Tile> {
        self.index.slots().map(|slot| &*self.source(slot).base).filter(|base| !base.faces.is_empty())
    }

    /// Visits each polygon whose box touches one, whether or not it is ignored.
    pub(crate) fn visit_polygons(&self, bounds: &Bounds, mut visit: impl FnMut(Address)) {
        self.index.visit(bounds, &mut |slot| {
            let near = self.boxes(slot).iter().enumerate().filter(|(_, own)| own.touches(bounds));
            near.for_each(|(index, _)| visit(Address::new(slot, index)));
        });
    }

    /// Whether it was baked inside a closed solid, and is ignored for that.
    #[cfg(feature = "bake")]
    pub(crate) fn is_buried(&self, polygon: Address) -> bool {
        self.cleanup.closed_solids
            && self.source(polygon.tile as usize).shaped.faces[polygon.index as usize].buried
    }

    /// The same as [`base_tiles`](Self::base_tiles), each with the leaps from it.
    pub(crate) fn stored_tiles(&self) -> impl Iterator<Item = (&Tile, &[Leap])> {
        let tiles = self.index.slots().map(|slot| {
            (&*self.source(slot).base, self.jumps.as_ref().map_or(&[][..], |jumps| jumps.leaps(slot)))
        });
        tiles.filter(|(base, _)| !base.faces.is_empty())
    }

    /// Every polygon that is not ignored, in the index's order.
    pub(crate) fn addresses(&self) -> impl Iterator<Item = Address> {
        let polygons =
            |slot: usize| (0..self.tiles[slot].polygons.len()).map(move |index| Address::new(slot, index));
        self.index.slots().flat_map(polygons).filter(|&polygon| self.is_usable(polygon, &Filter::new()))
    }

    #[inline]
    fn source(&self, slot: usize) -> &Source {
        &self.tiles[slot].detail.source
    }

    /// The box of each polygon of a tile, heights included.
    #[inline]
    pub(crate) fn boxes(&self, slot: usize) -> &[Bounds] {
        &self.tiles[slot].detail.boxes
    }

    #[inline(always)]
    fn record(&self, address: Address) -> &Polygon {
        &self.tiles[address.tile as usize].polygons[address.index as usize]
    }

    #[inline(always)]
    pub(crate) fn sides(&self, polygon: Address) -> &[Side] {
        let tile = &self.tiles[polygon.tile as usize];
        &tile.sides[tile.polygons[polygon.index as usize].sides()]
    }

    pub(crate) fn surface(&self, polygon: Address) -> Option<&Surface> {
        self.source(polygon.tile as usize).shaped.surface(polygon.index as usize)
    }

    #[inline(always)]
    pub(crate) fn mark_of(&self, polygon: Address) -> Mark {
        self.record(polygon).mark
    }

    #[inline]
    pub(crate) fn id_of(&self, address: Address) -> PolygonId {
        PolygonId { address, generation: self.tiles[address.tile as usize].generation }
    }

    pub(crate) fn address_of(&self, polygon: PolygonId) -> Result<Address> {
        self.find(polygon).ok_or_else(|| stale("polygon id", "look the polygon up again on this mesh"))
    }

    /// Whether a polygon is as it was, and usable.
    pub(crate) fn still_has(&self, polygon: PolygonId, filter: &Filter) -> bool {
        self.find(polygon).is_some_and(|address| self.is_usable(address, filter))
    }

    fn find(&self, PolygonId { address, generation }: PolygonId) -> Option<Address> {
        let tile = self.tiles.get(address.tile as usize)?;
        (tile.generation == generation && (address.index as usize) < tile.polygons.len()).then_some(address)
    }

    /// Whether the two are snapshots of one mesh with no change between them.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.is_kin(other) && self.tiles.is_same(&other.tiles) && Arc::ptr_eq(&self.cleanup, &other.cleanup)
    }

    /// Whether the two come from one mesh by changes and edits.
    pub(crate) fn is_kin(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lineage, &other.lineage)
    }

    /// The ground's height at a point in a polygon.
    pub(crate) fn height_in(&self, polygon: Address, point: Vec2) -> f32 {
        if let Some(surface) = self.surface(polygon) {
            return surface.height(point);
        }
        // The polygon is a fan of triangles round its first corner. Take the one that the point is
        // deepest in, which is right for a point on an edge or a hair outside too.
        let corners = self.source(polygon.tile as usize).shaped.outlines.get(polygon.index as usize);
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

/// A polygon's size, seen from above.
fn square_metres(sides: &[Side]) -> f32 {
    sides.windows(2).map(|pair| turn(sides[0].at, pair[0].at, pair[1].at)).sum::<f32>() / 2.0
}
