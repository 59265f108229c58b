//! Brings a volume up to date with new tiles and a new layout, by rebuilding only the tiles that they touch.
//!
//! What a tile becomes follows from its base and the props on it, so a volume is the same whatever
//! changes led to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::chunk_tree::ChunkTree;
use super::join::Renewed;
use super::octree::TILE_SHIFT;
use super::{NavVolume, Rules, Space, TILE, Tile, VoxelBox, Voxels};
use crate::error::Result;
use crate::geometry::{Bounds, Coverage, Layout, Triangles};
use crate::math::{DVec3, IVec3, Vec3};
use crate::profile::AirBody;
use crate::work::Pace;

/// A tile's key, and the tile if it is not just open space.
pub(crate) type Base = (IVec3, Option<Tile>);

impl NavVolume {
    /// A volume of which nothing is loaded yet.
    pub(crate) fn empty(body: AirBody, bounds: Space, geometry: Option<Arc<Triangles>>) -> Self {
        Self {
            body,
            origin: Default::default(),
            layout: Layout { coverage: Coverage::uniform(false), ..Layout::default() },
            lineage: Arc::default(),
            space: Arc::new(Space { boxes: Vec::new(), ..bounds }),
            geometry,
            chunk_tree: Arc::new(ChunkTree::new(bounds.hull())),
            missing: Arc::new(bounds.clone()),
            bounds: Arc::new(bounds),
            chunks: Default::default(),
            districts: Default::default(),
            cell_count: 0,
        }
    }

    /// Takes on a layout, and new bases for some tiles with distinct keys. They must include all that
    /// are in the regions that it loads, and geometry props must be in them already.
    pub(crate) async fn update(&mut self, layout: &Layout, bases: Vec<Base>, pace: &Pace) {
        let old = std::mem::replace(&mut self.layout, layout.clone());
        let areas = self.within(&old.coverage.combined(&layout.coverage, |was, is| was != is)).boxes;
        let rules = Rules::new(self.body, (*self.bounds).clone());
        let changed = layout.changed_overlays(&old).into_iter();
        let mut touched: Vec<_> = changed.map(|bounds| self.voxels_near(bounds, rules.margin())).collect();
        if !areas.is_empty() {
            self.space = Arc::new(self.within(&layout.coverage));
            self.missing = Arc::new(self.within(&layout.coverage.inverted()));
            for (_, prop) in layout.props.iter().filter(|(_, prop)| !prop.is_geometry()) {
                let near = self.voxels_near(prop.bounds, rules.margin());
                touched.extend(areas.iter().map(|area| area.intersection(near)));
            }
        }

        let mut stale = BTreeMap::new();
        for key in touched.into_iter().flat_map(|space| self.keys_in(space)) {
            stale.entry(key.to_array()).or_insert_with(|| self.base_at(key).cloned());
        }
        let is_loaded = |key: IVec3| !self.space.hull_within(VoxelBox::cube(key * TILE, TILE)).is_empty();
        stale.extend(bases.into_iter().map(|(key, tile)| (key.to_array(), tile.map(Arc::new))));
        let stale: Vec<_> = stale
            .into_iter()
            .map(|(key, base)| (key.into(), base))
            .filter(|(key, _)| is_loaded(*key))
            .collect();

        let reach = |(key, _): &(IVec3, _)| self.box_of(*key).grown(Vec3::splat(rules.margin()));
        let overlays = layout.overlays(&stale.iter().map(reach).collect::<Vec<_>>());
        let cost = |place: usize| if overlays[place].is_blank() { 0 } else { 80 + overlays[place].parts() };
        let shape = |voxels: &mut Voxels, place: usize| {
            let ((key, base), overlay) = (&stale[place], &overlays[place]);
            let shaped =
                (!overlay.is_blank()).then(|| voxels.shape(*key, base.as_deref(), overlay, &rules)).flatten();
            let renewed = Renewed {
                key: *key,
                tile: shaped.map(Arc::new).or_else(|| base.clone()),
                base: base.clone(),
            };
            let old = self.chunk_with(*key);
            let is_as_it_was =
                renewed.tile.as_ref() == old.map(|old| &old.tile) && base.as_ref() == self.base_at(*key);
            (!is_as_it_was).then_some(renewed)
        };
        let renewed = pace.map(stale.len(), cost, shape).await;
        self.join(renewed.into_iter().flatten().collect(), &areas, pace).await;
    }

    /// Refuses a prop in a box that would take too many tiles.
    pub(crate) fn check_room_for(&self, bounds: Bounds) -> Result<()> {
        let space = self.bounds.hull_within(self.voxels_near(bounds, self.body.size()));
        Layout::check_tiles(
            ((space.max - space.min).as_dvec3() / f64::from(TILE) + 1.0).element_product(),
            self.tile_side(),
        )
    }

    /// The part of the bounds that is in some tiles.
    fn within(&self, coverage: &Coverage) -> Space {
        const LAST: i32 = VoxelBox::LIMIT / TILE;
        let corner = |key: crate::math::IVec2, y: i32| {
            IVec3::new(key.x, y, key.y).clamp(IVec3::splat(-LAST), IVec3::splat(LAST)) * TILE
        };
        let columns = coverage.tiles(self.tile_side()).into_iter();
        let columns =
            columns.map(|[first, end]| VoxelBox { min: corner(first, -LAST), max: corner(end, LAST) });
        let boxes =
            columns.flat_map(|column| self.bounds.boxes.iter().map(move |part| part.intersection(column)));
        Space { boxes: boxes.filter(|part| !part.is_empty()).collect(), ..*self.bounds }
    }

    pub(crate) fn tile_side(&self) -> f64 {
        f64::from(self.body.voxel) * f64::from(TILE)
    }

    /// The voxels within so many metres of a box.
    pub(crate) fn voxels_near(&self, bounds: Bounds, metres: f32) -> VoxelBox {
        let voxels = |corner: Vec3, outward: f32| {
            (corner.as_dvec3() + DVec3::splat(outward.into())) / f64::from(self.body.voxel)
        };
        VoxelBox::around(voxels(bounds.low(), -metres), voxels(bounds.high(), metres))
    }

    /// The keys of the tiles that some voxels are in, as far as they are within the bounds.
    pub(crate) fn keys_in(&self, space: VoxelBox) -> impl Iterator<Item = IVec3> + use<> {
        let space = self.bounds.hull_within(space);
        let (first, last) = (
            space.min >> TILE_SHIFT,
            if space.is_empty() { IVec3::MIN } else { (space.max - 1) >> TILE_SHIFT },
        );
        (first.x..=last.x).flat_map(move |x| {
            (first.y..=last.y).flat_map(move |y| (first.z..=last.z).map(move |z| IVec3::new(x, y, z)))
        })
    }

    /// A tile's box in metres.
    pub(crate) fn box_of(&self, key: IVec3) -> Bounds {
        let corner = |key: IVec3| (key.as_dvec3() * self.tile_side()).as_vec3();
        Bounds::new(corner(key), corner(key + 1))
    }

    fn base_at(&self, key: IVec3) -> Option<&Arc<Tile>> {
        self.chunk_with(key)?.base.as_ref()
    }

    /// Whether a point in voxels lies in a tile that is not loaded.
    pub(super) fn is_missing(&self, point: DVec3) -> bool {
        !self.missing.hull_within(VoxelBox::around(point, point)).is_empty()
    }
}
