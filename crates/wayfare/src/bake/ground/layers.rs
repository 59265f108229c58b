//! Splits a tile's floors into layers that can each be laid flat.
//!
//! In a layer all floors have one mark, no two share a cell, and those in neighbouring cells are
//! linked. No two touch at a corner alone. So its outline is a simple polygon with holes, and one bit a cell describes it.

use super::TILE;
use super::floors::{EAST, Floors, NO_FLOOR, SOUTH, WEST};
use super::paint::Paint;
use crate::math::{Groups, Lists, set_bits};

const NONE: u32 = u32::MAX;

/// A bit for each cell of a tile, row by row.
type Cells = [u64; TILE];

/// Floors that follow each other along x.
#[derive(Clone, Copy, Debug)]
struct Run {
    first_floor: u32,
    x: u8,
    z: u8,
    length: u8,
    /// How many runs it is linked with in the row before and in the row after.
    to_south: u8,
    to_north: u8,
    /// The last of those in the row before.
    south: u32,
    /// Its strip at first, and then its layer.
    group: u32,
}

#[derive(Default)]
pub(super) struct Layers {
    runs: Vec<Run>,
    /// Each floor's run, if it is kept and in the tile itself.
    run_of: Vec<u32>,
    /// Linked runs, northern first.
    contacts: Vec<(u32, u32)>,
    /// The cells of each strip: runs that follow each other along z without branching.
    cells: Vec<Cells>,
    /// The runs of each layer.
    layers: Lists<u32>,
    floor_at: Vec<u32>,
}

/// One layer, laid flat.
pub(super) struct Layer<'a> {
    pub(super) number: u32,
    pub(super) first_floor: u32,
    pub(super) floors: &'a Floors,
    pub(super) cells: Cells,
    /// The height of all its floors, if they have one.
    pub(super) level: Option<f32>,
    layers: &'a Layers,
}

impl Layers {
    pub(super) fn len(&self) -> usize {
        self.layers.len()
    }

    pub(super) fn split(&mut self, floors: &Floors, paint: &Paint) {
        self.find_runs(floors, paint);
        self.stack_strips();
        let (labels, count) = self.merge_strips(floors).into_labels();
        self.runs.iter_mut().for_each(|run| run.group = labels[run.group as usize]);
        self.layers =
            Lists::from_pairs(count, self.runs.iter().zip(0..).map(|(run, index)| (run.group, index)));
    }

    fn find_runs(&mut self, floors: &Floors, paint: &Paint) {
        self.runs.clear();
        self.contacts.clear();
        self.run_of.clear();
        self.run_of.resize(floors.len(), NONE);
        for z in 0..TILE {
            let mut x = 0;
            for floor in floors.over(0, z).start..floors.over(TILE - 1, z).end {
                if !floors.is_kept(floor) {
                    continue;
                }
                let links = floors.links[floor as usize];
                let alike = |other: u32| {
                    if paint.of(other) == paint.of(floor) { self.run_of[other as usize] } else { NONE }
                };
                let (mut index, south) = (alike(links[WEST]), alike(links[SOUTH]));
                if index == NONE {
                    while floors.over(x, z).end <= floor {
                        x += 1;
                    }
                    index = self.runs.len() as u32;
                    let (x, z) = (x as u8, z as u8);
                    self.runs.push(Run {
                        first_floor: floor,
                        x,
                        z,
                        length: 0,
                        to_south: 0,
                        to_north: 0,
                        south: NONE,
                        group: 0,
                    });
                }
                self.run_of[floor as usize] = index;
                let run = &mut self.runs[index as usize];
                run.length += 1;
                if south != run.south && south != NONE {
                    (run.south, run.to_south) = (south, run.to_south + 1);
                    self.runs[south as usize].to_north += 1;
                    self.contacts.push((index, south));
                }
            }
        }
    }

    fn stack_strips(&mut self) {
        self.cells.clear();
        for index in 0..self.runs.len() {
            let run = self.runs[index];
            let strip = match self.runs.get(run.south as usize) {
                Some(south) if run.to_south == 1 && south.to_north == 1 => south.group,
                _ => {
                    self.cells.push([0; TILE]);
                    self.cells.len() as u32 - 1
                }
            };
            self.runs[index].group = strip;
            self.cells[strip as usize][usize::from(run.z)] = run.bits();
        }
    }

    /// Merges the widest contacts first, so that layers are cut apart at narrow places such as stairs.
    fn merge_strips(&mut self, floors: &Floors) -> Groups {
        let runs = &self.runs;
        self.contacts.retain(|&(north, south)| runs[north as usize].group != runs[south as usize].group);
        self.contacts.sort_by_key(|&(north, south)| {
            (runs[north as usize].bits() & runs[south as usize].bits()).count_zeros()
        });
        let mut groups = Groups::new(self.cells.len());
        for &(north, south) in &self.contacts {
            let [a, b] = [north, south].map(|run| groups.find(runs[run as usize].group));
            if a != b && self.lie_flat_together(a, b, floors, &mut groups) {
                groups.unite(a, b);
                self.cells[a.min(b) as usize] =
                    std::array::from_fn(|z| self.cells[a as usize][z] | self.cells[b as usize][z]);
            }
        }
        groups
    }

    fn lie_flat_together(&self, a: u32, b: u32, floors: &Floors, groups: &mut Groups) -> bool {
        let (first, second) = (&self.cells[a as usize], &self.cells[b as usize]);
        let mut clashes = 0;
        for z in 0..TILE {
            clashes |= first[z] & (second[z] | second[z] << 1 | second[z] >> 1);
        }
        for z in 1..TILE {
            let (row, before) = (first[z] | second[z], first[z - 1] | second[z - 1]);
            let (only_row, only_before) = (row & !before, before & !row);
            clashes |= only_row & (only_before << 1 | only_before >> 1);
        }
        let mut group_of = |floor: u32| {
            self.runs.get(self.run_of[floor as usize] as usize).map(|run| groups.find(run.group))
        };
        clashes == 0
            && [(a, first, b, second), (b, second, a, first)].into_iter().all(
                |(north, upper, south, lower)| {
                    (1..TILE).all(|z| {
                        let touching = upper[z] & lower[z - 1];
                        set_bits(touching & !(touching << 1)).all(|x| {
                            let floor = floors.over(x, z).find(|&floor| group_of(floor) == Some(north));
                            group_of(floors.links[floor.unwrap_or(NO_FLOOR) as usize][SOUTH]) == Some(south)
                        })
                    })
                },
            )
    }

    pub(super) fn unfold<'a>(&'a mut self, number: usize, floors: &'a Floors) -> Layer<'a> {
        self.floor_at.resize(TILE * TILE, NO_FLOOR);
        let runs = self.layers.get(number);
        let first_floor = self.runs[runs[0] as usize].first_floor;
        let height = floors.height(first_floor);
        let (mut cells, mut level) = ([0; TILE], true);
        for run in runs.iter().map(|&run| self.runs[run as usize]) {
            cells[usize::from(run.z)] |= run.bits();
            let mut floor = run.first_floor;
            for place in
                &mut self.floor_at[usize::from(run.z) * TILE + usize::from(run.x)..][..run.length.into()]
            {
                *place = floor;
                level &= floors.height(floor) == height;
                floor = floors.links[floor as usize][EAST];
            }
        }
        Layer {
            number: number as u32,
            first_floor,
            floors,
            cells,
            level: level.then_some(height),
            layers: self,
        }
    }
}

impl Run {
    fn bits(&self) -> u64 {
        u64::MAX >> (64 - self.length) << self.x
    }
}

impl Layer<'_> {
    /// Whether a cell, which may be outside the tile, belongs to the layer.
    #[inline(always)]
    pub(super) fn has(&self, x: i32, z: i32) -> bool {
        (x | z).cast_unsigned() < TILE as u32 && self.cells[z as usize] >> x & 1 == 1
    }

    /// The floor in a cell that belongs to the layer.
    #[inline(always)]
    pub(super) fn floor_at(&self, x: i32, z: i32) -> u32 {
        self.layers.floor_at[z as usize * TILE + x as usize]
    }

    /// The layer of a floor that is kept, or none if it is in another tile.
    pub(super) fn layer_of(&self, floor: u32) -> Option<u32> {
        self.layers.runs.get(self.layers.run_of[floor as usize] as usize).map(|run| run.group)
    }
}
