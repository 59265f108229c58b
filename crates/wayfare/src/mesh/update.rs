//! Brings a mesh up to date with new tiles and a new layout, by rebuilding only the tiles that they touch.
//!
//! What a tile becomes follows from its base, its edits and the props on it, so a mesh is the same
//! whatever changes led to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::edit::Edit;
use super::{Detail, NavMesh, Tile, TileIndex, Tolerance};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::footprint::FARTHEST_CELL;
use crate::geometry::{Bounds, Cleanup, Layout};
use crate::math::{IVec2, Vec3, Vec3Swizzles, curve_place};
use crate::profile::GroundBody;
use crate::work::Pace;

/// What a tile is made from, and what that comes to before its seams are joined.
#[derive(Clone, Default)]
pub(super) struct Source {
    /// As it was baked or imported. It is empty if it is not loaded.
    pub(super) base: Arc<Tile>,
    pub(super) edits: Arc<[Edit]>,
    /// The base with the props and the edits cut into it.
    pub(super) shaped: Arc<Tile>,
    /// For each shaped polygon, the base's that it is part of. Empty if nothing is cut.
    pub(super) parents: Arc<[u32]>,
}

impl Source {
    pub(super) fn bare(base: &Arc<Tile>) -> Self {
        Self { base: base.clone(), shaped: base.clone(), ..Self::default() }
    }

    pub(super) fn parent(&self, polygon: usize) -> usize {
        self.parents.get(polygon).map_or(polygon, |&parent| parent as usize)
    }
}

/// Tiles to rebuild, by their slots, each with its new base and edits.
pub(super) type Stale = BTreeMap<usize, Source>;

impl NavMesh {
    /// A mesh with no tiles yet. The cleanup must have been checked.
    pub(crate) fn empty(body: GroundBody, tolerance: Tolerance, tile_side: f64, cleanup: Cleanup) -> Self {
        Self {
            body,
            tolerance,
            tile_side,
            origin: Default::default(),
            cleanup: Arc::new(cleanup),
            imported: None,
            jumps: None,
            layout: Layout::default(),
            lineage: Arc::default(),
            tiles: Default::default(),
            index: Arc::default(),
            districts: Default::default(),
            selection: None,
            landmarks: Default::default(),
            number_count: 0,
        }
    }

    /// Takes on a layout, and new bases for some tiles. Their keys are distinct, and one that is empty
    /// takes a tile away. Geometry props must be in the bases already.
    pub(crate) async fn update(&mut self, layout: &Layout, mut bases: Vec<Tile>, pace: &Pace) {
        let leaps: Vec<_> =
            bases.iter_mut().map(|tile| (tile.key, std::mem::take(&mut tile.leaps))).collect();
        bases.retain(|tile| {
            let old = self.index.find(tile.key).map(|(slot, _)| &*self.source(slot).base);
            layout.coverage.covers(tile.key, self.tile_side)
                && old.map_or(!tile.faces.is_empty(), |old| old != tile)
        });
        bases.extend(self.unloaded_by(layout).into_iter().map(|key| Tile { key, ..Tile::default() }));
        let boxes = pace.map(bases.len(), |_| 1, |(), place| (bases[place].key, bases[place].bounds())).await;
        let (slots, mut stale) = (self.make_room(&boxes), Stale::new());
        for (&slot, base) in slots.iter().zip(bases) {
            stale.insert(slot, Source { base: Arc::new(base), ..self.source(slot).clone() });
        }
        if let Some(jumps) = &mut self.jumps {
            let loaded = leaps
                .into_iter()
                .filter(|(key, leaps)| !leaps.is_empty() && layout.coverage.covers(*key, self.tile_side));
            for ((slot, _), leaps) in loaded.filter_map(|(key, leaps)| Some((self.index.find(key)?, leaps))) {
                jumps.set_leaps(slot, leaps);
            }
            slots
                .iter()
                .filter(|slot| stale[*slot].base.faces.is_empty())
                .for_each(|&slot| _ = jumps.set_leaps(slot, Vec::new()));
        }
        let emptied = |slot: &usize| stale[slot].base.faces.is_empty();
        self.landmarks.forget(self.tiles.len(), slots.iter().map(|slot| (*slot, emptied(slot))));
        if !slots.is_empty() {
            self.selection = None;
        }
        let overlays = layout.changed_overlays(&self.layout);
        for &bounds in &overlays {
            self.index.visit(&self.reach_of(bounds), &mut |slot| {
                stale.entry(slot).or_insert_with(|| self.source(slot).clone());
            });
        }
        self.layout = layout.clone();
        self.rebuild(stale, pace).await;
        if self.jumps.as_ref().is_some_and(|jumps| jumps.is_frozen) {
            // An obstacle may block an arc, and no ground.
            self.attach_jumps(overlays, pace).await;
            self.admit_ground(None);
        }
    }

    /// Refuses geometry in a box that is too large to be baked into this mesh, or too far out.
    pub(crate) fn check_room_for(&self, bounds: Bounds) -> Result<()> {
        let (farthest, limit) =
            (bounds.low().abs().max(bounds.high().abs()).max_element(), FARTHEST_CELL * self.body.cell);
        if farthest > limit {
            let message = format!(
                "geometry reaches {farthest:.0} m from the level's origin, but with a cell size of {} m the limit is {limit:.0} m; move it in",
                self.body.cell
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Layout::check_tiles(
            (bounds.size().xz().as_dvec2() / self.tile_side + 1.0).element_product(),
            self.tile_side,
        )
    }

    /// The keys of the tiles that a layout no longer covers.
    fn unloaded_by(&self, layout: &Layout) -> Vec<IVec2> {
        let mut keys = Vec::new();
        for lost in self.layout.coverage.combined(&layout.coverage, |was, is| was && !is).boxes() {
            self.index.visit(&lost.grown(Vec3::splat(self.tile_side as f32)), &mut |slot| {
                let base = &self.source(slot).base;
                if !(base.faces.is_empty() || layout.coverage.covers(base.key, self.tile_side)) {
                    keys.push(base.key.to_array());
                }
            });
        }
        crate::math::distinct(keys).into_iter().map(IVec2::from).collect()
    }

    /// Gives each of some tiles a slot, and a box in the index that holds its own.
    pub(super) fn make_room(&mut self, tiles: &[(IVec2, Bounds)]) -> Vec<usize> {
        let fits = |&(key, bounds): &(IVec2, Bounds)| {
            self.index.find(key).is_some_and(|(_, old)| old.union(bounds) == old)
        };
        if !tiles.iter().all(fits) {
            Arc::make_mut(&mut self.index).enlarge(tiles);
            self.tiles.grow_to(self.index.slots().len());
        }
        tiles.iter().filter_map(|(key, _)| Some(self.index.find(*key)?.0)).collect()
    }

    /// The key and the box of the tile in each slot. They depend on the changes that led to this mesh.
    pub(crate) fn slots(&self) -> Vec<(IVec2, Option<Bounds>)> {
        let keys = (0..self.tiles.len()).map(|slot| self.source(slot).base.key);
        keys.map(|key| (key, Some(self.box_of(key)).filter(|bounds| *bounds != Bounds::EMPTY))).collect()
    }

    /// Has a mesh with no tiles yet use the [slots](Self::slots) of another, so that its polygons get the same ids.
    pub(crate) fn reserve_slots(&mut self, slots: &[(IVec2, Option<Bounds>)]) {
        let edits = self.edits().map(|(key, edits)| (key, edits.to_vec())).collect();
        (self.tiles, self.districts, self.selection) = Default::default();
        let entries = (0..)
            .zip(slots)
            .map(|(slot, &(key, bounds))| (curve_place(key), slot, bounds.unwrap_or(Bounds::EMPTY)));
        self.index = Arc::new(TileIndex::of(entries.collect()));
        self.tiles.grow_to(slots.len());
        for (slot, &(key, _)) in slots.iter().enumerate() {
            let source = Source::bare(&Arc::new(Tile { key, ..Tile::default() }));
            self.tiles[slot].detail = Arc::new(Detail { source, ..Detail::default() });
        }
        self.set_edits(edits);
    }

    /// Shapes tiles again, and repairs all that follows from those that come out differently.
    pub(super) async fn rebuild(&mut self, stale: Stale, pace: &Pace) {
        let stale: Vec<_> = stale.into_iter().collect();
        let reach = |(_, source): &(usize, Source)| self.reach_of(self.box_of(source.base.key));
        let layout = self.layout.clone();
        let overlays = layout.overlays(&stale.iter().map(reach).collect::<Vec<_>>());
        let cost = |place: usize| 1 + 30 * (overlays[place].parts() + stale[place].1.edits.len());
        let shape = |(): &mut (), place: usize| {
            let (slot, Source { base, edits, .. }) = &stale[place];
            let (shaped, parents) = match base.shaped(&overlays[place], edits, self.body, self.tolerance) {
                Some((shaped, parents)) => (Arc::new(shaped), parents.into()),
                None => (base.clone(), Arc::default()),
            };
            let old = self.source(*slot);
            let is_as_it_was = Arc::ptr_eq(base, &old.base) && *edits == old.edits && shaped == old.shaped;
            (!is_as_it_was)
                .then(|| (*slot, Source { base: base.clone(), edits: edits.clone(), shaped, parents }))
        };
        let changed = pace.map(stale.len(), cost, shape).await;
        let changed: Stale = changed.into_iter().flatten().collect();
        let boxes = changed.values().map(|source| self.box_of(source.base.key)).collect();
        self.join(changed, pace).await;
        self.attach_jumps(boxes, pace).await;
        self.select(pace).await;
        self.landmarks.drift = self.measure_drift();
    }

    /// The boxes of the tiles that another snapshot of this mesh has otherwise. With another cleanup, all may differ.
    pub(crate) fn changed_since(&self, before: &Self) -> Vec<Bounds> {
        if self.cleanup != before.cleanup || self.tiles.len() < before.tiles.len() {
            return vec![Bounds::around_boxes(
                [self, before]
                    .into_iter()
                    .flat_map(|mesh| mesh.index.slots().map(|slot| mesh.box_of(mesh.source(slot).base.key))),
            )];
        }
        let shaped = |mesh: &Self, slot: usize| {
            mesh.tiles.get(slot).map(|tile| Arc::as_ptr(&tile.detail.source.shaped))
        };
        let slots =
            self.tiles.unshared(&before.tiles).filter(|&slot| shaped(self, slot) != shaped(before, slot));
        slots.map(|slot| self.box_of(self.source(slot).base.key)).collect()
    }

    /// The same mesh with no props and no edits.
    pub(super) async fn bare(&self, pace: &Pace) -> Self {
        let cut = self
            .index
            .slots()
            .map(|slot| (slot, self.source(slot)))
            .filter(|(_, source)| !source.parents.is_empty());
        let sources = cut.map(|(slot, source)| (slot, Source::bare(&source.base))).collect();
        let mut bare = Self { selection: None, jumps: None, ..self.clone() };
        pace.spend(self.tiles.len() / 32).await;
        bare.join(sources, pace).await;
        bare
    }

    pub(super) fn box_of(&self, key: IVec2) -> Bounds {
        self.index.find(key).map_or(Bounds::EMPTY, |(_, bounds)| bounds)
    }

    /// A box grown by more than the farthest that an obstacle can be from ground that it blocks.
    fn reach_of(&self, bounds: Bounds) -> Bounds {
        if bounds == Bounds::EMPTY {
            return bounds;
        }
        let rounding = 32.0 * self.tolerance.sideways_at(bounds.low().abs().max(bounds.high().abs()).xz());
        bounds.grown(Vec3::splat(1.1 * self.body.radius).with_y(self.body.height) + rounding)
    }

    /// Whether a point lies over or under a tile that is not loaded.
    pub(crate) fn is_missing(&self, point: Vec3) -> bool {
        let coverage = &self.layout.coverage;
        !coverage.is_whole()
            && !coverage.covers((point.xz().as_dvec2() / self.tile_side).floor().as_ivec2(), self.tile_side)
    }
}
