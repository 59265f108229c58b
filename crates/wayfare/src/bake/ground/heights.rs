//! Gives a polygon its heights: those of its corners, and a grid of samples if it is not flat.

use super::Place;
use super::floors::{EAST, NORTH, SOUTH, WEST};
use super::layers::Layer;
use crate::math::{Compare, IVec2, Vec2, Vec3, ceil, edges, floor};
use crate::mesh::{Grid, Surface};

/// The spacings to try for a surface, in cells, before every sample is kept.
const SPACINGS: [usize; 3] = [8, 4, 2];

/// The heights in the cells under one polygon, and one cell round it.
#[derive(Default)]
pub(super) struct Heights {
    corners: Vec<IVec2>,
    /// The first cell.
    origin: IVec2,
    columns: usize,
    samples: Vec<f32>,
    /// For each row, the columns that some point of the polygon takes its height from.
    needed: Vec<(usize, usize)>,
    reach: Vec<(f32, f32)>,
    thinned: Vec<f32>,
}

impl Heights {
    /// Looks at the floors under a polygon. Returns a surface unless its corners tell them to within
    /// half of `cell_height`.
    pub(super) fn surface_of(
        &mut self,
        layer: &Layer,
        corners: impl Iterator<Item = IVec2>,
        cell_height: f32,
        place: Place,
    ) -> Option<Surface> {
        self.corners.clear();
        self.corners.extend(corners);
        self.find_needed();
        self.sample(layer);
        // The corners may be off the plane one way and the ground the other, so each gets half.
        (!self.is_flat(cell_height / 4.0)).then(|| Surface::Grid(self.surface(cell_height / 2.0, place)))
    }

    pub(super) fn at_corner(&self, corner: IVec2) -> f32 {
        let first =
            (corner.y - 1 - self.origin.y) as usize * self.columns + (corner.x - 1 - self.origin.x) as usize;
        let (near, far) = (&self.samples[first..], &self.samples[first + self.columns..]);
        ((near[0] + near[1]) + (far[0] + far[1])) / 4.0
    }

    fn find_needed(&mut self) {
        let (low, high) = self
            .corners
            .iter()
            .fold((IVec2::MAX, IVec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        self.origin = low - 1;
        self.columns = (high.x - low.x + 2) as usize;
        let rows = (high.y - low.y + 2) as usize;
        self.reach.clear();
        self.reach.resize(rows, (f32::INFINITY, f32::NEG_INFINITY));
        // A row serves what lies between the middles of the rows beside it.
        for (from, to) in edges(&self.corners) {
            let (from, to) = if from.y <= to.y { (*from, *to) } else { (*to, *from) };
            let (from, to) = (from - self.origin, to - self.origin);
            let slope = (to.x - from.x) as f32 / (to.y - from.y).max(1) as f32;
            for row in from.y - 1..=to.y {
                let [a, b] = [-0.5, 1.5].map(|offset| {
                    from.x as f32
                        + slope * ((row - from.y) as f32 + offset).within(0.0, (to.y - from.y) as f32)
                });
                let (least, most) = &mut self.reach[row as usize];
                let b = if from.y == to.y { to.x as f32 } else { b };
                (*least, *most) = (least.lesser(a).lesser(b), most.greater(a).greater(b));
            }
        }
        self.needed.clear();
        self.needed.extend(
            self.reach
                .iter()
                .map(|&(least, most)| (floor(least - 0.499) as usize, ceil(most + 0.499) as usize)),
        );
    }

    fn sample(&mut self, layer: &Layer) {
        self.samples.resize(self.needed.len() * self.columns, 0.0);
        let mut last = 0.0;
        for row in 0..self.needed.len() {
            let (first, end) = self.needed[row];
            for column in first..end {
                let cell = self.origin + IVec2::new(column as i32, row as i32);
                let floor = if layer.has(cell.x, cell.y) {
                    Some(layer.floor_at(cell.x, cell.y))
                } else {
                    self.floor_beside(layer, cell)
                };
                last = floor.map_or(last, |floor| layer.floors.height(floor));
                self.samples[row * self.columns + column] = last;
            }
            let samples = &mut self.samples[row * self.columns..][..self.columns];
            let ends = (samples[first], samples[end - 1]);
            samples[..first].fill(ends.0);
            samples[end..].fill(ends.1);
        }
    }

    /// The floor in a cell just outside the layer. It is reached from under this polygon, since
    /// another storey of the same layer may lie on the cell's far side.
    fn floor_beside(&self, layer: &Layer, cell: IVec2) -> Option<u32> {
        const NEIGHBOURS: [(i32, i32); 8] =
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let is_needed = |cell: IVec2| {
            let local = cell - self.origin;
            self.needed
                .get(local.y as usize)
                .is_some_and(|&(first, end)| (first..end).contains(&(local.x as usize)))
        };
        let (x, z) = NEIGHBOURS
            .into_iter()
            .find(|&(x, z)| layer.has(cell.x + x, cell.y + z) && is_needed(cell + IVec2::new(x, z)))?;
        let follow = |floor: u32, offset: i32, back: usize, forth: usize| match offset {
            0 => floor,
            _ => Some(layer.floors.links[floor as usize][if offset > 0 { back } else { forth }])
                .filter(|&next| next != 0)
                .unwrap_or(floor),
        };
        Some(follow(follow(layer.floor_at(cell.x + x, cell.y + z), x, WEST, EAST), z, SOUTH, NORTH))
    }

    /// Whether `estimate` is within `tolerance` of every sample that is needed.
    #[inline(always)]
    fn fits(&self, tolerance: f32, estimate: impl Fn(usize, usize) -> f32) -> bool {
        self.needed.iter().enumerate().all(|(row, &(first, end))| {
            let samples = (first..end).zip(&self.samples[row * self.columns + first..]);
            samples.fold(true, |fits, (column, sample)| {
                fits & ((estimate(column, row) - sample).abs() <= tolerance)
            })
        })
    }

    fn is_flat(&self, tolerance: f32) -> bool {
        let corner = |at: &IVec2| {
            Vec3::new(
                (at.x - self.origin.x) as f32 - 0.5,
                self.at_corner(*at),
                (at.y - self.origin.y) as f32 - 0.5,
            )
        };
        let hub = corner(&self.corners[0]);
        let normal: Vec3 = self.corners[1..]
            .windows(2)
            .map(|pair| (corner(&pair[0]) - hub).cross(corner(&pair[1]) - hub))
            .sum();
        let (along_x, along_z) = (-normal.x / normal.y, -normal.z / normal.y);
        self.fits(tolerance, |column, row| {
            hub.y + along_z * (row as f32 - hub.z) + along_x * (column as i32 as f32 - hub.x)
        })
    }

    fn surface(&mut self, tolerance: f32, place: Place) -> Grid {
        let size = (self.columns, self.needed.len());
        let thinned = SPACINGS.into_iter().find_map(|spacing| self.thin(spacing, tolerance));
        let (columns, rows, samples) =
            thinned.map_or((size.0, size.1, &self.samples), |(columns, rows)| (columns, rows, &self.thinned));
        let (low, high) = samples
            .iter()
            .fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), &y| (low.lesser(y), high.greater(y)));
        let unit = ((high - low) / f32::from(u16::MAX)).greater(f32::MIN_POSITIVE);
        let cells_apart =
            Vec2::new((size.0 - 1) as f32 / (columns - 1) as f32, (size.1 - 1) as f32 / (rows - 1) as f32);
        Grid {
            origin: place.metres(self.origin.as_vec2() + 0.5),
            spacing: cells_apart * place.cell as f32,
            columns: columns as u32,
            base: low,
            unit,
            samples: samples.iter().map(|sample| ((sample - low) / unit + 0.5) as u16).collect(),
        }
    }

    /// Fills `thinned` with samples about `spacing` cells apart, and returns its size if that is accurate.
    fn thin(&mut self, spacing: usize, tolerance: f32) -> Option<(usize, usize)> {
        let full = (self.columns, self.needed.len());
        let (columns, rows) = ((full.0 - 1).div_ceil(spacing) + 1, (full.1 - 1).div_ceil(spacing) + 1);
        let ratio =
            Vec2::new((full.0 - 1) as f32 / (columns - 1) as f32, (full.1 - 1) as f32 / (rows - 1) as f32);
        let point = |column: usize, row: usize| Vec2::new(column as i32 as f32, row as i32 as f32);
        self.thinned.clear();
        for row in 0..rows {
            self.thinned.extend(
                (0..columns).map(|column| interpolate(&self.samples, full, point(column, row) * ratio)),
            );
        }
        let inverse = ratio.recip();
        self.fits(tolerance, |column, row| {
            interpolate(&self.thinned, (columns, rows), point(column, row) * inverse)
        })
        .then_some((columns, rows))
    }
}

#[inline(always)]
fn interpolate(samples: &[f32], (columns, rows): (usize, usize), at: Vec2) -> f32 {
    let (column, row) = ((at.x as i32).min(columns as i32 - 2), (at.y as i32).min(rows as i32 - 2));
    let first = row as usize * columns + column as usize;
    let along =
        |first: usize| samples[first] + (samples[first + 1] - samples[first]) * (at.x - column as f32);
    let (near, far) = (along(first), along(first + columns));
    near + (far - near) * (at.y - row as f32)
}
