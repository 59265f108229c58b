//! What is worked out over all tiles: what connects with what, and what is ignored.

use std::sync::Arc;

use super::{JoinedTile, NavMesh};
use crate::area::{Filter, Mark};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cleanup;
use crate::handle::Address;
use crate::math::Groups;
use crate::search::{DistrictWalk, Districts};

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
    pub(super) districts: Districts,
    /// Each component's square metres, and whether it is buried and whether it is ignored.
    pub(super) sizes: Vec<f32>,
    buried: Vec<bool>,
    pub(super) ignored: Vec<bool>,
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

        let borders = tiles.iter().enumerate().flat_map(|(slot, tile)| {
            tile.borders.iter().map(move |&(index, other)| (Address::new(slot, index as usize), other))
        });
        let districts = Districts::new(
            regions.iter().map(|region| region.mark).collect(),
            borders.map(|(first, second)| (region(first), region(second))),
        );

        let count = districts.component_count;
        let (mut sizes, mut buried) = (vec![0.0; count], vec![true; count]);
        for (region, number) in regions.iter().zip(0..) {
            sizes[districts.component(number)] += region.square_metres;
            buried[districts.component(number)] &= region.buried;
        }
        let (first_polygons, first_sides) =
            (firsts(|tile| tile.polygons.len()), firsts(|tile| tile.sides.len()));
        Self {
            first_polygons,
            first_sides,
            first_regions,
            districts,
            sizes,
            buried,
            ignored: vec![false; count],
        }
    }

    pub(super) fn polygon_count(&self) -> usize {
        self.first_polygons.last().map_or(0, |&count| count as usize)
    }

    pub(super) fn side_count(&self) -> usize {
        self.first_sides.last().map_or(0, |&count| count as usize)
    }

    pub(super) fn memory(&self) -> usize {
        4 * (3 * self.first_regions.len() + 2 * self.sizes.len()) + self.districts.memory()
    }
}

impl NavMesh {
    /// What is ignored.
    pub fn cleanup(&self) -> Cleanup {
        let seeds = self.cleanup.seeds.iter().map(|&seed| self.origin.point_out(seed));
        Cleanup { seeds: seeds.collect(), ..*self.cleanup }
    }

    /// Changes what is ignored. It is an error if that leaves nothing, and the mesh then stays as it was.
    pub fn set_cleanup(&mut self, mut cleanup: Cleanup) -> Result<()> {
        cleanup.check()?;
        cleanup.seeds.iter_mut().for_each(|seed| *seed = self.origin.to_level((*seed).into()).into());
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
        seeded.into_iter().for_each(|component| labels.ignored[component] = false);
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
        self.labels.first_sides[polygon.tile as usize] + self.record(polygon).first_side
    }

    #[inline]
    fn region(&self, polygon: Address) -> u32 {
        self.labels.first_regions[polygon.tile as usize] + self.record(polygon).region
    }

    #[inline]
    pub(super) fn component(&self, polygon: Address) -> usize {
        self.labels.districts.component(self.region(polygon))
    }

    /// Whether a query may start on a polygon: it is not ignored, and the filter passes it.
    #[inline]
    pub(crate) fn is_usable(&self, polygon: Address, filter: &Filter) -> bool {
        filter.passes(self.mark_of(polygon).flags) && !self.labels.ignored[self.component(polygon)]
    }

    /// Every mark that some polygon has.
    pub(super) fn marks(&self) -> &[Mark] {
        &self.labels.districts.marks
    }

    /// A test of which polygons can be reached from a usable one.
    pub(crate) fn reachable_from<'a>(
        &'a self,
        start: Address,
        filter: &Filter,
        walk: &'a mut DistrictWalk,
    ) -> impl Fn(Address) -> bool + use<'a> {
        let reachable = self.labels.districts.reachable_from(self.region(start), filter, walk);
        move |polygon| reachable(self.region(polygon))
    }
}
