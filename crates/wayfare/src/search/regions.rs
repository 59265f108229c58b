//! What a tile says of how it connects, and the same summed up for a page of tiles.
//!
//! A *region* is the polygons or cells of one tile that touch and have one mark. A *cluster* is
//! regions of one page of tiles that touch and have equal flags. Pages are about square, so most changes
//! leave every cluster and what it touches as they were.

use crate::area::{Flags, Mark};
use crate::handle::Address;
use crate::math::{Groups, PAGE, distinct};

/// What is true of some part of a region, a cluster or a component.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits {
    /// It lies inside a closed solid.
    pub(crate) buried: bool,
    /// It is ground that does not.
    pub(crate) exposed: bool,
    /// It goes on into a tile that may not be loaded.
    pub(crate) loose: bool,
}

impl Traits {
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            buried: self.buried | other.buried,
            exposed: self.exposed | other.exposed,
            loose: self.loose | other.loose,
        }
    }

    pub(crate) fn is_inside_solid(self) -> bool {
        self.buried && !self.exposed
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    pub(crate) mark: Mark,
    pub(crate) traits: Traits,
    /// On the ground, its size seen from above.
    pub(crate) square_metres: f32,
}

/// The regions of a tile.
#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    pub(crate) list: Vec<Region>,
    /// Each with the tile and number of every other region that it touches.
    pub(crate) borders: Vec<(u32, Address)>,
}

impl Regions {
    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.list[..]) + size_of_val(&self.borders[..])
    }
}

/// The clusters of a page of tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct Clusters {
    /// Where each tile's regions begin in `of_regions`.
    first_regions: Vec<u32>,
    of_regions: Vec<u32>,
    pub(super) list: Vec<(Flags, Traits)>,
    pub(super) square_metres: Vec<f32>,
    /// Every mark that some region has.
    pub(super) marks: Vec<Mark>,
    /// Each with the regions of other clusters that it touches.
    pub(super) borders: Vec<(u32, Address)>,
}

impl Clusters {
    /// Takes the regions of each tile of a page.
    pub(super) fn new(page: usize, tiles: &[&Regions]) -> Self {
        let counts = tiles.iter().map(|tile| tile.list.len() as u32);
        let first_regions: Vec<_> =
            counts.scan(0, |total, count| Some(std::mem::replace(total, *total + count))).collect();
        let regions: Vec<_> = tiles.iter().flat_map(|tile| &tile.list).collect();
        let (mut groups, mut borders) = (Groups::new(regions.len()), Vec::new());
        for (tile, first) in tiles.iter().zip(&first_regions) {
            for (own, other) in tile.borders.iter().map(|&(own, other)| (first + own, other)) {
                let alike = (other.tile as usize / PAGE == page)
                    .then(|| first_regions[other.tile as usize % PAGE] + other.index)
                    .filter(|&other| regions[other as usize].mark.flags == regions[own as usize].mark.flags);
                match alike {
                    Some(other) => groups.unite(own, other),
                    None => borders.push((own, other)),
                }
            }
        }
        let (of_regions, count) = groups.into_labels();
        borders.iter_mut().for_each(|(own, _)| *own = of_regions[*own as usize]);

        let (mut list, mut square_metres) = (vec![(Flags::NONE, Traits::default()); count], vec![0.0; count]);
        for (region, cluster) in regions.iter().zip(of_regions.iter().map(|&cluster| cluster as usize)) {
            list[cluster] = (region.mark.flags, list[cluster].1.with(region.traits));
            square_metres[cluster] += region.square_metres;
        }
        let marks = distinct(regions.iter().map(|region| region.mark));
        Self { first_regions, of_regions, list, square_metres, marks, borders: distinct(borders) }
    }

    /// The cluster of a region that is on this page.
    #[inline]
    pub(super) fn of(&self, region: Address) -> u32 {
        self.of_regions[(self.first_regions[region.tile as usize % PAGE] + region.index) as usize]
    }

    pub(super) fn memory(&self) -> usize {
        4 * (self.first_regions.len() + self.of_regions.len() + 3 * self.list.len())
            + size_of_val(&self.borders[..])
    }
}
