//! A tile of air: its voxels, and its open space cut into boxes that know which of them touch.
//!
//! The octree answers "is this blocked?". Searches use the boxes, called cells: they are convex like
//! the ground's polygons, and a room takes one where the octree takes thousands of nodes.

use super::octree::{Octree, TILE};
use crate::area::Mark;
use crate::math::{Groups, IVec3, Lists, Vec3};

/// A box of open voxels, in its tile's own coordinates. `max` is just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    pub(crate) min: [u8; 3],
    pub(crate) max: [u8; 3],
}

/// The part of a tile that has one mark other than the default.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paint {
    pub(crate) mark: Mark,
    /// Its voxels are set.
    pub(crate) octree: Octree,
    /// Its cells run from this one up to the next paint's.
    pub(crate) first_cell: u16,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tile {
    /// Its place on the grid of tiles.
    pub(crate) key: IVec3,
    pub(crate) octree: Octree,
    pub(crate) cells: Vec<Cell>,
    pub(crate) paints: Vec<Paint>,
    /// The level's triangles that are in or near it, and those of geometry props.
    pub(crate) triangles: Vec<u32>,
    pub(crate) added_triangles: Vec<[Vec3; 3]>,
    /// For each cell, those that share part of a face with it.
    pub(super) neighbours: Lists<u16>,
    /// For each of the tile's faces, the cells on it: low x, y and z, then high x, y and z.
    pub(super) on_faces: Lists<u16>,
    /// Cells of one mark that connect within the tile have one region.
    pub(super) regions: Vec<u16>,
    /// For each region, whether it lies inside a closed solid.
    pub(crate) buried: Vec<bool>,
}

impl Tile {
    /// One for each voxel.
    pub(crate) const MOST_CELLS: usize = (TILE * TILE * TILE) as usize;

    /// Works out how the cells connect. Returns `None` if they overlap so much that they cannot be a tile's.
    pub(crate) fn new(key: IVec3, octree: Octree, cells: Vec<Cell>, paints: Vec<Paint>) -> Option<Self> {
        const PLANES: usize = TILE as usize + 1;
        let numbered = || cells.iter().zip(0_u16..);
        let by_plane = |corner: fn(&Cell) -> [u8; 3]| {
            let planes = numbered().flat_map(move |(cell, index)| {
                [0, 1, 2].map(|axis| {
                    ((axis * PLANES) as u32 + u32::from(corner(cell)[axis]), (cell.face(axis), index))
                })
            });
            Lists::from_pairs(3 * PLANES, planes)
        };
        let (starting, ending) = (by_plane(|cell| cell.min), by_plane(|cell| cell.max));

        let (mut pairs, mut groups) = (Vec::with_capacity(4 * cells.len()), Groups::new(cells.len()));
        for (before, after) in ending.iter().zip(starting.iter()) {
            for &(face, first) in before {
                for &(_, second) in after.iter().filter(|(other, _)| faces_overlap(face, *other)) {
                    pairs.push((first, second));
                    if mark_of(&paints, first.into()) == mark_of(&paints, second.into()) {
                        groups.unite(first.into(), second.into());
                    }
                }
                // Two true cells that touch have a voxel's face to themselves.
                if pairs.len() > 3 * Self::MOST_CELLS {
                    return None;
                }
            }
        }
        let both_ways =
            pairs.iter().flat_map(|&(first, second)| [(first.into(), second), (second.into(), first)]);
        let mut on_faces = Lists::default();
        for (planes, plane) in [(&starting, 0), (&ending, PLANES - 1)] {
            (0..3).for_each(|axis| {
                on_faces.push(planes.get(axis * PLANES + plane).iter().map(|&(_, index)| index))
            });
        }
        let (regions, region_count) = groups.into_labels();
        let regions = regions.into_iter().map(|region| region as u16).collect();
        Some(Self {
            key,
            octree,
            neighbours: Lists::from_pairs(cells.len(), both_ways),
            cells,
            paints,
            triangles: Vec::new(),
            added_triangles: Vec::new(),
            on_faces,
            regions,
            buried: vec![false; region_count],
        })
    }

    #[inline(always)]
    pub(super) fn mark_of(&self, cell: usize) -> Mark {
        mark_of(&self.paints, cell)
    }

    /// The first cell of each region. Regions are numbered in that order.
    pub(super) fn first_cells(&self) -> impl Iterator<Item = usize> {
        let firsts = self
            .regions
            .iter()
            .scan(0, |seen, &region| Some(std::mem::replace(seen, (*seen).max(region + 1)) == region));
        firsts.enumerate().filter_map(|(cell, is_first)| is_first.then_some(cell))
    }

    /// A point in metres in each region.
    #[cfg(feature = "bake")]
    pub(crate) fn region_points(&self, voxel: f32) -> Vec<Vec3> {
        self.first_cells().map(|cell| self.cells[cell].middle(self.key, voxel)).collect()
    }

    /// Takes over what a tile with more open space knows of the level.
    pub(super) fn inherit(&mut self, base: &Self) {
        (self.triangles, self.added_triangles) = (base.triangles.clone(), base.added_triangles.clone());
        if base.buried.contains(&true) {
            let is_buried = |cell: usize| {
                let holds =
                    |other: &Cell| (0..3).all(|axis| other.bits(axis) >> self.cells[cell].min[axis] & 1 == 1);
                base.cells
                    .iter()
                    .position(holds)
                    .is_some_and(|other| base.buried[usize::from(base.regions[other])])
            };
            self.buried = self.first_cells().map(is_buried).collect();
        }
    }

    /// What stands in for open space of any size: one cell, to be stretched over it.
    pub(super) fn open() -> Self {
        let mut on_faces = Lists::default();
        (0..6).for_each(|_| on_faces.push([0]));
        let (cells, neighbours) =
            (vec![Cell { min: [0; 3], max: [1; 3] }], Lists::from_pairs(1, std::iter::empty()));
        Self { cells, neighbours, on_faces, regions: vec![0], buried: vec![false], ..Self::default() }
    }

    pub(super) fn memory(&self) -> usize {
        let octree =
            self.octree.memory() + self.paints.iter().map(|paint| paint.octree.memory()).sum::<usize>();
        let cells = size_of_val(&self.cells[..])
            + size_of_val(&self.regions[..])
            + size_of_val(&self.triangles[..])
            + size_of_val(&self.added_triangles[..]);
        size_of::<Self>() + octree + cells + self.neighbours.memory() + self.on_faces.memory()
    }
}

#[inline(always)]
fn mark_of(paints: &[Paint], cell: usize) -> Mark {
    paints
        .iter()
        .rfind(|paint| usize::from(paint.first_cell) <= cell)
        .map_or(Mark::default(), |paint| paint.mark)
}

impl Cell {
    pub(crate) fn is_sound(&self) -> bool {
        (0..3).all(|axis| self.min[axis] < self.max[axis] && i32::from(self.max[axis]) <= TILE)
    }

    /// A bit for each voxel that it covers along an axis.
    #[inline(always)]
    pub(crate) fn bits(&self, axis: usize) -> u32 {
        ((1_u64 << self.max[axis]) - (1 << self.min[axis])) as u32
    }

    /// In metres, in the tile with this key.
    pub(super) fn middle(&self, key: IVec3, voxel: f32) -> Vec3 {
        let twice =
            2 * TILE * key + IVec3::from(self.min.map(i32::from)) + IVec3::from(self.max.map(i32::from));
        (twice.as_dvec3() * f64::from(voxel / 2.0)).as_vec3()
    }

    /// Its bits along the two axes of a face.
    fn face(&self, axis: usize) -> [u32; 2] {
        [self.bits((axis + 1) % 3), self.bits((axis + 2) % 3)]
    }
}

#[inline(always)]
fn faces_overlap(first: [u32; 2], second: [u32; 2]) -> bool {
    (first[0] & second[0] != 0) & (first[1] & second[1] != 0)
}
