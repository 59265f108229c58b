//! Changing the areas and flags of a finished mesh. Snapshots taken before keep the old ones.
//!
//! A tile keeps its edits as places rather than as polygons, so they survive when it is rebuilt.

use std::sync::Arc;

use super::surface::{fan, height_among};
use super::update::{Source, Stale};
use super::{Corner, NavMesh, Tile};
use crate::area::Mark;
use crate::error::Result;
use crate::geometry::{Bounds, Layout, Prism, Zone};
use crate::handle::PolygonId;
use crate::math::{IVec2, Vec3, Vec3Swizzles, distinct, edges, turn};
use crate::work::{Pace, finish};

/// Marks some ground of one tile. The later of two wins.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    pub(crate) place: Place,
    pub(crate) mark: Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    Zone(Prism),
    /// The corners of what was a polygon.
    Polygon(Vec<Vec3>),
}

impl NavMesh {
    /// Gives polygons another area and other flags, as when a door is locked. Their ids stay valid, and
    /// their ground keeps the mark when its tile is rebuilt. After an error none is changed.
    ///
    /// Ground under an obstacle is marked too, if all that is left of its polygon is.
    pub fn set_marks(
        &mut self,
        polygons: impl IntoIterator<Item = PolygonId>,
        mark: impl Into<Mark>,
    ) -> Result<()> {
        let addresses =
            polygons.into_iter().map(|polygon| self.address_of(polygon)).collect::<Result<Vec<_>>>()?;
        let mut edits = Vec::new();
        for same_tile in distinct(addresses).chunk_by(|a, b| a.tile == b.tile) {
            let (slot, chosen) =
                (same_tile[0].tile as usize, |index| same_tile.iter().any(|one| one.index as usize == index));
            let places = self.source(slot).outlines_to_mark(chosen, self.body.height);
            edits.extend(places.into_iter().map(|corners| (slot, Place::Polygon(corners))));
        }
        self.add_edits(edits, mark.into());
        Ok(())
    }

    /// Cuts the polygons along a zone, and marks those inside it for good, as far as they are loaded. Ids of polygons in the tiles
    /// that are cut go stale. For one that can be taken away again, see [`World::add_zone`](crate::World::add_zone).
    pub fn mark_zone(&mut self, zone: &Zone, mark: impl Into<Mark>) -> Result<()> {
        let mut edits = Vec::new();
        for prism in zone.prisms_in_level(self.origin)? {
            let reach = prism.bounds().grown(Vec3::splat(self.body.cell));
            self.index.visit(&reach, &mut |slot| edits.push((slot, Place::Zone(prism.clone()))));
        }
        self.add_edits(edits, mark.into());
        Ok(())
    }

    fn add_edits(&mut self, mut added: Vec<(usize, Place)>, mark: Mark) {
        added.sort_by_key(|(slot, _)| *slot);
        let mut stale = Stale::new();
        for same_tile in added.chunk_by(|a, b| a.0 == b.0) {
            let source = self.source(same_tile[0].0);
            let mut edits = source.edits.to_vec();
            for (_, place) in same_tile {
                // So that a door can be locked and unlocked for ever. The first edit of a place stays,
                // since it may have cut the polygons.
                let mut is_first = true;
                edits.retain(|edit| edit.place != *place || std::mem::take(&mut is_first));
                edits.push(Edit { place: place.clone(), mark });
            }
            stale.insert(same_tile[0].0, Source { edits: edits.into(), ..source.clone() });
        }
        finish(self.rebuild(stale, &Pace::alone()));
    }

    /// Each tile's edits, with its key, in the index's order.
    pub(crate) fn edits(&self) -> impl Iterator<Item = (IVec2, &[Edit])> {
        let sources = self.index.slots().map(|slot| self.source(slot));
        sources.filter(|source| !source.edits.is_empty()).map(|source| (source.base.key, &source.edits[..]))
    }

    /// Replaces the edits of tiles with distinct keys, whether or not they are loaded.
    pub(crate) fn set_edits(&mut self, edits: Vec<(IVec2, Vec<Edit>)>) {
        let slots = self.make_room(&edits.iter().map(|(key, _)| (*key, Bounds::EMPTY)).collect::<Vec<_>>());
        self.landmarks.forget(self.tiles.len(), std::iter::empty());
        let source = |(slot, (key, edits)): (usize, (IVec2, Vec<Edit>))| {
            let base = Some(self.source(slot).base.clone()).filter(|base| base.key == key);
            let base = base.unwrap_or_else(|| Arc::new(Tile { key, ..Tile::default() }));
            (slot, Source { edits: edits.into(), ..Source::bare(&base) })
        };
        let stale = slots.into_iter().zip(edits).map(source).collect();
        finish(self.rebuild(stale, &Pace::alone()));
    }

    /// Makes on this mesh the edits that turned `before` into `after`. It must itself come from `before`.
    pub(crate) fn repeat_edits(&mut self, before: &Self, after: &Self) {
        let is_edited = |&slot: &usize| {
            slot < before.tiles.len().min(after.tiles.len())
                && before.source(slot).edits != after.source(slot).edits
        };
        let source = |slot: usize| {
            (slot, Source { edits: after.source(slot).edits.clone(), ..self.source(slot).clone() })
        };
        let stale = after.tiles.unshared(&before.tiles).filter(is_edited).map(source).collect();
        if before.cleanup != after.cleanup {
            (self.cleanup, self.selection) = (after.cleanup.clone(), None);
        }
        finish(self.rebuild(stale, &Pace::alone()));
    }

    /// Cuts a level's zones into the tiles themselves, as a bake does.
    pub(crate) fn mark_prisms(&mut self, prisms: &[(Prism, Mark)]) {
        if !prisms.is_empty() {
            let mut tiles: Vec<_> = self.base_tiles().cloned().collect();
            tiles.iter_mut().for_each(|tile| tile.mark_prisms(prisms, self.tolerance));
            let (layout, pace): (Layout, _) = (self.layout.clone(), Pace::alone());
            finish(self.update(&layout, tiles, &pace));
            finish(self.survey(&pace));
        }
    }
}

impl Source {
    /// The outlines of the chosen polygons. Before them come those of the baked and the edited polygons of
    /// which only chosen pieces are left, since obstacles may hide the rest for now.
    fn outlines_to_mark(&self, is_chosen: impl Fn(usize) -> bool, headroom: f32) -> Vec<Vec<Vec3>> {
        let points = |outline: &[Corner]| outline.iter().map(|corner| corner.point).collect::<Vec<_>>();
        let pieces: Vec<_> = self.shaped.outlines.iter().map(points).collect();
        let edited = self.edits.iter().filter_map(|edit| match &edit.place {
            Place::Polygon(corners) => Some(corners.clone()),
            Place::Zone(_) => None,
        });
        let is_all_chosen = |whole: &Vec<Vec3>| {
            let holds = |&piece: &usize| {
                let middle = pieces[piece].iter().sum::<Vec3>() / pieces[piece].len() as f32;
                edges(whole).all(|(from, to)| turn(from.xz(), to.xz(), middle.xz()) >= 0.0)
                    && height_among(fan(whole), middle.xz())
                        .is_some_and(|height| (height - middle.y).abs() <= headroom / 2.0)
            };
            let inside: Vec<_> = (0..pieces.len()).filter(holds).collect();
            let size =
                |corners: &[Vec3]| fan(corners).map(|[a, b, c]| turn(a.xz(), b.xz(), c.xz())).sum::<f32>();
            // A piece that reaches beyond it would be cut, and its id would go stale.
            let is_within = |&piece: &usize| {
                let reach = |corner: &Vec3| {
                    edges(whole)
                        .all(|(from, to)| turn(from.xz(), to.xz(), corner.xz()) >= -1e-3 * from.distance(*to))
                };
                pieces[piece].iter().all(reach)
            };
            !inside.is_empty()
                && inside.iter().all(|&piece| is_chosen(piece))
                && inside.iter().all(is_within)
                && inside.iter().map(|&piece| size(&pieces[piece])).sum::<f32>() < 0.999 * size(whole)
        };
        let wholes = self.base.outlines.iter().map(points).chain(edited).filter(|_| !self.parents.is_empty());
        let chosen = (0..pieces.len()).filter(|&piece| is_chosen(piece)).map(|piece| pieces[piece].clone());
        wholes.filter(is_all_chosen).chain(chosen).collect()
    }
}
