//! What is worked out over all tiles: what connects with what, and what is ignored.
//!
//! A *region* is the polygons of one tile that share edges and a mark. A *district* is regions that
//! touch and have equal flags, and a *component* is districts that touch. So "unreachable" is a
//! comparison, or under a filter a walk over a few districts, and never a flood of the polygons.

use std::sync::Arc;

use super::{JoinedTile, NavMesh};
use crate::area::{Filter, Flags, Mark};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cleanup;
use crate::handle::Address;
use crate::math::{Groups, Lists};
use crate::search::Reached;

#[derive(Clone, Debug)]
pub(super) struct Region {
    mark: Mark,
    buried: bool,
    square_metres: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// Where each tile's polygons and its sides begin in a numbering of all, and then how many there are.
    first_polygons: Vec<u32>,
    first_sides: Vec<u32>,
    /// Where each tile's regions begin in `districts`.
    first_regions: Vec<u32>,
    /// Each region's district.
    districts: Vec<u32>,
    /// Each district's flags, component and neighbours.
    flags: Vec<Flags>,
    components: Vec<u32>,
    neighbours: Lists<u32>,
    /// Each component's square metres, and whether it is buried and whether it is ignored.
    pub(super) sizes: Vec<f32>,
    buried: Vec<bool>,
    pub(super) ignored: Vec<bool>,
    /// Every mark that some polygon has.
    pub(super) marks: Vec<Mark>,
}

/// The scratch memory of a walk over districts.
#[derive(Clone, Debug, Default)]
pub(crate) struct DistrictWalk {
    reached: Reached,
    pending: Vec<u32>,
}

impl JoinedTile {
    /// Groups the polygons into regions, and notes the polygons that each region borders on.
    pub(super) fn find_regions(&mut self, slot: usize) {
        let mut groups = Groups::new(self.polygons.len());
        let alike = |index: usize, other: Address| {
            other.tile as usize == slot
                && self.polygons[other.index as usize].mark == self.polygons[index].mark
        };
        let mut borders = Vec::new();
        for index in 0..self.polygons.len() {
            for side in self.sides_of(index).iter().filter(|side| side.beyond < Address::new(slot, index)) {
                if alike(index, side.beyond) {
                    groups.unite(index as u32, side.beyond.index)
                } else {
                    borders.push((index as u32, side.beyond))
                }
            }
        }
        self.borders = borders;
        self.regions.clear();
        for (index, region) in groups.into_labels().0.into_iter().enumerate() {
            self.polygons[index].region = region;
            if region as usize == self.regions.len() {
                self.regions.push(Region {
                    mark: self.polygons[index].mark,
                    buried: self.source.faces[index].buried,
                    square_metres: 0.0,
                });
            }
            self.regions[region as usize].square_metres += super::square_metres(self.sides_of(index));
        }
    }
}

impl Labels {
    /// Labels that ignore nothing yet.
    pub(super) fn new(tiles: &[Arc<JoinedTile>]) -> Self {
        let firsts = |count: fn(&JoinedTile) -> usize| {
            let counts = tiles.iter().map(|tile| count(tile) as u32).chain([0]);
            counts.scan(0, |total, count| Some(std::mem::replace(total, *total + count))).collect::<Vec<_>>()
        };
        let first_regions = firsts(|tile| tile.regions.len());
        let regions: Vec<_> = tiles.iter().flat_map(|tile| &tile.regions).collect();
        let region = |at: Address| {
            first_regions[at.tile as usize] + tiles[at.tile as usize].polygons[at.index as usize].region
        };

        let (mut groups, mut contacts) = (Groups::new(regions.len()), Vec::new());
        for (slot, tile) in tiles.iter().enumerate() {
            for (first, second) in tile
                .borders
                .iter()
                .map(|&(index, other)| (region(Address::new(slot, index as usize)), region(other)))
            {
                let same = regions[first as usize].mark.flags == regions[second as usize].mark.flags;
                if same { groups.unite(first, second) } else { contacts.push((first, second)) }
            }
        }
        let (districts, district_count) = groups.into_labels();
        let mut contacts: Vec<_> = contacts
            .into_iter()
            .map(|(first, second)| (districts[first as usize], districts[second as usize]))
            .collect();
        contacts.sort_unstable();
        contacts.dedup();
        let mut groups = Groups::new(district_count);
        contacts.iter().for_each(|&(first, second)| groups.unite(first, second));
        let (components, count) = groups.into_labels();

        let (mut flags, mut sizes, mut buried) =
            (vec![Flags::NONE; district_count], vec![0.0; count], vec![true; count]);
        for (region, &district) in regions.iter().zip(&districts) {
            flags[district as usize] = region.mark.flags;
            sizes[components[district as usize] as usize] += region.square_metres;
            buried[components[district as usize] as usize] &= region.buried;
        }
        let mut marks: Vec<_> = regions.iter().map(|region| region.mark).collect();
        marks.sort_unstable();
        marks.dedup();
        marks.shrink_to_fit();
        let neighbours = Lists::from_pairs(
            district_count,
            contacts.iter().flat_map(|&(first, second)| [(first, second), (second, first)]),
        );
        Self {
            first_polygons: firsts(|tile| tile.polygons.len()),
            first_sides: firsts(|tile| tile.sides.len()),
            first_regions,
            districts,
            flags,
            components,
            neighbours,
            sizes,
            buried,
            ignored: vec![false; count],
            marks,
        }
    }

    pub(super) fn polygon_count(&self) -> usize {
        self.first_polygons.last().map_or(0, |&count| count as usize)
    }

    pub(super) fn side_count(&self) -> usize {
        self.first_sides.last().map_or(0, |&count| count as usize)
    }

    pub(super) fn memory(&self) -> usize {
        4 * (3 * self.first_regions.len()
            + self.districts.len()
            + 2 * self.flags.len()
            + 2 * self.sizes.len())
            + self.neighbours.memory()
    }
}

impl NavMesh {
    /// What is ignored.
    pub fn cleanup(&self) -> &Cleanup {
        &self.cleanup
    }

    /// Changes what is ignored. It is an error if that leaves nothing, and the mesh then stays as it was.
    pub fn set_cleanup(&mut self, cleanup: Cleanup) -> Result<()> {
        cleanup.check()?;
        let mut changed = Self { cleanup: Arc::new(cleanup), ..self.clone() };
        changed.relabel();
        changed.require_ground()?;
        *self = changed;
        Ok(())
    }

    pub(crate) fn require_ground(&self) -> Result<()> {
        let Cleanup { closed_solids, ref seeds, min_island } = *self.cleanup;
        let (setting, cause) = if self.labels.ignored.contains(&false) {
            return Ok(());
        } else if closed_solids && !self.labels.buried.contains(&false) {
            ("closed_solids", "all the ground is inside a closed solid; if that is a room or a sky box, turn its faces inward or leave it out".into())
        } else if !seeds.is_empty() {
            ("seeds", "no seed is on the ground; move them to where the body can stand".into())
        } else {
            ("min_island", format!("every island is smaller than {min_island} square metres; lower that"))
        };
        Err(Error::new(ErrorKind::NowhereToGo, format!("there is nowhere to walk: {cause}"))
            .fixed_by(&[setting]))
    }

    /// Works the labels out again from the tiles' regions and the cleanup.
    pub(super) fn relabel(&mut self) {
        let mut labels = Labels::new(&self.tiles);
        if self.cleanup.closed_solids {
            labels.ignored.clone_from(&labels.buried);
        }
        self.labels = Arc::new(labels);
        let seeds = self
            .cleanup
            .seeds
            .iter()
            .filter_map(|&seed| self.nearest_spot(seed.into(), self.default_extents(), &Filter::new()));
        let seeded: Vec<_> = seeds.map(|spot| self.component(spot.polygon)).collect();
        let labels = Arc::make_mut(&mut self.labels);
        for (ignored, &size) in labels.ignored.iter_mut().zip(&labels.sizes) {
            *ignored |= size < self.cleanup.min_island || !self.cleanup.seeds.is_empty();
        }
        seeded.into_iter().for_each(|component| labels.ignored[component as usize] = false);
    }

    /// The share of all the ground that is ignored for being inside a solid.
    pub(crate) fn buried_share(&self) -> f32 {
        let buried = self
            .labels
            .sizes
            .iter()
            .zip(&self.labels.buried)
            .filter(|(_, buried)| **buried && self.cleanup.closed_solids);
        buried.map(|(size, _)| size).sum::<f32>() / self.labels.sizes.iter().sum::<f32>()
    }

    #[inline]
    pub(super) fn polygon_number(&self, polygon: Address) -> usize {
        (self.labels.first_polygons[polygon.tile as usize] + polygon.index) as usize
    }

    #[inline]
    pub(super) fn first_side_number(&self, polygon: Address) -> u32 {
        self.labels.first_sides[polygon.tile as usize] + self.polygon(polygon).first_side
    }

    #[inline]
    fn district(&self, polygon: Address) -> u32 {
        self.labels.districts
            [(self.labels.first_regions[polygon.tile as usize] + self.polygon(polygon).region) as usize]
    }

    #[inline]
    pub(super) fn component(&self, polygon: Address) -> u32 {
        self.labels.components[self.district(polygon) as usize]
    }

    /// Whether a query may start on a polygon: it is not ignored, and the filter passes it.
    #[inline]
    pub(crate) fn is_usable(&self, polygon: Address, filter: &Filter) -> bool {
        filter.passes(self.mark_of(polygon).flags) && !self.labels.ignored[self.component(polygon) as usize]
    }

    /// Whether the filter passes every polygon.
    #[inline]
    pub(super) fn passes_all(&self, filter: &Filter) -> bool {
        self.labels.marks.iter().all(|mark| filter.passes(mark.flags))
    }

    /// A test of which polygons can be reached from a usable one.
    pub(crate) fn reachable_from<'a>(
        &'a self,
        start: Address,
        filter: &Filter,
        walk: &'a mut DistrictWalk,
    ) -> impl Fn(Address) -> bool + use<'a> {
        let (open, component) = (self.passes_all(filter), self.component(start));
        if !open {
            walk.reached.reset(self.labels.flags.len());
            walk.pending.push(self.district(start));
            while let Some(district) = walk.pending.pop() {
                if walk.reached.get(district).is_none() && filter.passes(self.labels.flags[district as usize])
                {
                    walk.reached.set(district, 0);
                    walk.pending.extend(self.labels.neighbours.get(district as usize));
                }
            }
        }
        move |polygon| {
            if open {
                self.component(polygon) == component
            } else {
                walk.reached.get(self.district(polygon)).is_some()
            }
        }
    }
}
