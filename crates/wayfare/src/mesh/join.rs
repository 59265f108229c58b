//! Joins tiles into a mesh, or some changed ones into the rest.
//!
//! Changed tiles and those that touch them are joined afresh. The ring of tiles round those is only
//! patched, since its sides name the sides and vertices of the fresh ones. All is done in the order of the
//! index, so the result is that of joining everything at once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::seams::{Seam, seams_of};
use super::sides::{Draft, number_vertices, pair_sides, split_seams};
use super::update::{Source, Stale};
use super::{Detail, JoinedTile, NavMesh, Side};
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{Groups, Vec3, Vec3Swizzles, curve_place, distinct};
use crate::search::{Region, Regions, Traits};
use crate::work::Pace;

/// The tiles that a join works on. Until it is done, a side names a tile by its place in this list, or
/// one that is not in it by the list's length plus its slot.
struct Members {
    slots: Vec<usize>,
    sources: Vec<Source>,
    is_fresh: Vec<bool>,
    places: FxHashMap<usize, usize>,
}

impl Members {
    fn to_place(&self, address: Address) -> Address {
        let slot = address.tile as usize;
        let place = || self.places.get(&slot).copied().unwrap_or(self.slots.len() + slot);
        if address.is_none() { address } else { Address::new(place(), address.index as usize) }
    }

    #[inline]
    fn to_slot(&self, address: Address) -> Address {
        let place = address.tile as usize;
        let slot = || self.slots.get(place).copied().unwrap_or_else(|| place - self.slots.len());
        if address.is_none() { address } else { Address::new(slot(), address.index as usize) }
    }
}

impl NavMesh {
    pub(super) async fn join(&mut self, changed: Stale, pace: &Pace) {
        if changed.is_empty() {
            return;
        }
        let members = self.members(changed, pace).await;
        let count = members.slots.len();
        let cost = |place: usize| 1 + members.sources[place].shaped.outlines.items().len() / 32;
        let mut drafts = self.draft(&members, pace).await;
        for place in 0..count {
            pace.spend(cost(place)).await;
            pair_sides(&mut drafts, place, self.tolerance);
            if members.is_fresh[place] {
                let draft = &mut drafts[place];
                draft.numbers.fit(draft.sides.len(), &mut self.number_count);
            }
        }
        number_vertices(&mut drafts, &members.is_fresh, self.tolerance, pace).await;
        let mut regions = Vec::with_capacity(count);
        for (place, draft) in drafts.iter_mut().enumerate() {
            pace.spend(cost(place)).await;
            regions.push(draft.find_regions(place, &members.sources[place]));
        }
        let finish = |(): &mut (), place: usize| self.finish(&members, &drafts, &regions[place], place);
        let finished = pace.map(count, cost, finish).await;
        members.slots.iter().zip(finished).for_each(|(&slot, tile)| self.tiles[slot] = tile);

        let (slots, tiles): (Vec<_>, _) =
            (members.slots.iter().map(|&slot| slot as u32).collect(), &self.tiles);
        self.districts.repair(&slots, tiles.len(), |slot| &tiles[slot].detail.regions, pace).await;
    }

    async fn members(&self, mut changed: Stale, pace: &Pace) -> Members {
        let key = |slot: usize| changed.get(&slot).unwrap_or(self.source(slot)).base.key;
        let (mut slots, mut fresh) = (changed.keys().copied().collect::<Vec<_>>(), Vec::new());
        for _ in ["fresh", "ring"] {
            fresh.clone_from(&slots);
            if slots.len() < self.tiles.len() {
                for &slot in &fresh {
                    pace.spend(1).await;
                    self.index
                        .visit(&self.surroundings(self.box_of(key(slot))), &mut |other| slots.push(other));
                }
                slots = distinct(slots);
            }
        }
        slots.sort_by_cached_key(|&slot| curve_place(key(slot)));
        let source = |slot: &usize| changed.remove(slot).unwrap_or_else(|| self.source(*slot).clone());
        Members {
            sources: slots.iter().map(source).collect(),
            is_fresh: slots.iter().map(|slot| fresh.binary_search(slot).is_ok()).collect(),
            places: slots.iter().copied().zip(0..).collect(),
            slots,
        }
    }

    /// A box that touches that of every tile with which a tile in this one can have a seam.
    fn surroundings(&self, bounds: Bounds) -> Bounds {
        if bounds == Bounds::EMPTY {
            return bounds;
        }
        let sideways = self.tolerance.sideways_at(bounds.low().abs().max(bounds.high().abs()).xz());
        bounds.grown(4.0 * Vec3::splat(sideways).with_y(self.tolerance.height + sideways))
    }

    /// Gives the fresh tiles new sides, and the ring copies of its own.
    async fn draft(&self, members: &Members, pace: &Pace) -> Vec<Draft> {
        let Members { slots, sources, is_fresh, places } = members;
        let cost = |place: usize| 2 + sources[place].shaped.outlines.items().len() / 16;
        let look_over = |(): &mut (), place: usize| {
            let (tile, old) = (&sources[place].shaped, &self.tiles[slots[place]].detail);
            let boxes: Arc<[Bounds]> = match Arc::ptr_eq(tile, &old.source.shaped) {
                true => old.boxes.clone(),
                false => (0..tile.faces.len()).map(|index| tile.polygon_box(index)).collect(),
            };
            (seams_of(tile, &boxes, place, self.tolerance), boxes)
        };
        let looked_over = pace.map(slots.len(), cost, look_over).await;
        let draft = |nearby: &mut Vec<Seam>, place: usize| {
            let ((seams, boxes), old) = (&looked_over[place], &self.tiles[slots[place]]);
            if !is_fresh[place] {
                let reopen = |side: &Side| {
                    let beyond = members.to_place(side.beyond);
                    let is_fresh = is_fresh.get(beyond.tile as usize) == Some(&true);
                    Side { beyond, twin: if is_fresh { Side::UNPAIRED } else { side.twin }, ..*side }
                };
                let (polygons, sides) = (old.polygons.to_vec(), old.sides.iter().map(reopen).collect());
                return Draft { polygons, sides, boxes: boxes.clone(), numbers: old.numbers };
            }
            let reach = Bounds::around_boxes(seams.iter().map(|seam| seam.bounds));
            nearby.clear();
            self.index.visit(&self.surroundings(reach), &mut |other| {
                let others = places.get(&other).map_or(&[][..], |&other| &looked_over[other].0);
                nearby.extend(others.iter().filter(|seam| seam.bounds.touches(&reach)))
            });
            let (polygons, mut sides) = split_seams(sources, place, seams, nearby, self.tolerance);
            sources[place].anchor(&polygons, &mut sides);
            Draft { polygons, sides, boxes: boxes.clone(), numbers: old.numbers }
        };
        pace.map(slots.len(), |place| if is_fresh[place] { 2 * cost(place) } else { 1 }, draft).await
    }

    fn finish(&self, members: &Members, drafts: &[Draft], regions: &[Region], place: usize) -> JoinedTile {
        let (draft, source, mut borders) = (&drafts[place], &members.sources[place], Vec::new());
        for (index, polygon) in draft.polygons.iter().enumerate() {
            for beyond in
                draft.sides_of(index).iter().map(|side| side.beyond).filter(|beyond| !beyond.is_none())
            {
                let other = members.to_slot(beyond);
                let region = match drafts.get(beyond.tile as usize) {
                    Some(draft) => draft.polygons[beyond.index as usize].region,
                    None => self.record(other).region,
                };
                if (beyond.tile as usize, region) != (place, polygon.region) {
                    borders.push((polygon.region, Address { index: region, ..other }));
                }
            }
        }
        let regions = Regions { list: regions.to_vec(), borders: distinct(borders) };
        JoinedTile {
            polygons: draft.polygons[..].into(),
            sides: draft
                .sides
                .iter()
                .map(|side| Side { beyond: members.to_slot(side.beyond), ..*side })
                .collect(),
            numbers: draft.numbers,
            generation: match members.is_fresh[place] {
                true => source.shaped.generation(),
                false => self.tiles[members.slots[place]].generation,
            },
            detail: Arc::new(Detail { source: source.clone(), boxes: draft.boxes.clone(), regions }),
        }
    }
}

impl Draft {
    /// Groups the polygons into regions, and counts each one's portals.
    fn find_regions(&mut self, place: usize, source: &Source) -> Vec<Region> {
        let mut groups = Groups::new(self.polygons.len());
        for index in 0..self.polygons.len() {
            let mut portal_count = 0;
            for beyond in self.sides_of(index).iter().map(|side| side.beyond) {
                portal_count += u16::from(!beyond.is_none());
                if beyond.tile as usize == place
                    && (beyond.index as usize) < index
                    && self.polygons[beyond.index as usize].mark == self.polygons[index].mark
                {
                    groups.unite(index as u32, beyond.index);
                }
            }
            self.polygons[index].portal_count = portal_count;
        }
        let (labels, count) = groups.into_labels();
        let mut regions = vec![Region::default(); count];
        for (index, label) in labels.into_iter().enumerate() {
            let (region, buried) = (&mut regions[label as usize], source.shaped.faces[index].buried);
            self.polygons[index].region = label;
            region.mark = self.polygons[index].mark;
            region.traits =
                region.traits.with(Traits { buried, exposed: !buried, loose: self.polygons[index].loose });
            region.square_metres += super::square_metres(self.sides_of(index));
        }
        regions
    }
}
