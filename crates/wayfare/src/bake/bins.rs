//! Sorts a level's geometry into the tiles that it touches, after checking that the result will fit.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::Job;
use super::diagnosis::Diagnosis;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Bounds;
use crate::geometry::footprint::{
    FARTHEST_CELL, Footprint, Frame, GRAZE, Growth, cells_between, cells_touched, extremes,
};
use crate::math::{Compare, DVec3, IVec3, Vec3, Vec3Swizzles};

/// Triangles in one job: enough to outweigh handing it out.
const BATCH: usize = 512;

/// A grid of tiles, and what a bake on it needs.
pub(super) struct Tiling<'a> {
    /// A cell's side in metres.
    pub(super) cell: f32,
    /// Cells along a tile's side.
    pub(super) cells: i32,
    /// With these, tiles are cubes, and take these boxes after the level's own triangles. Without,
    /// they are columns of endless height, and the level's voxels come as triangles.
    pub(super) boxes: Option<&'a [Bounds]>,
    /// A tile needs what lies within this many metres of it.
    pub(super) margin: f32,
    /// And what lies this many more metres under it.
    pub(super) rise: f32,
    /// Tiles outside these are not wanted.
    pub(super) bounds: Bounds,
    /// Bytes that a surface across a whole tile usually leaves in the result.
    pub(super) bytes_per_sheet: f64,
    /// The name of the setting behind `cell`.
    pub(super) setting: &'static str,
}

/// For each tile that is touched, in the order of their keys, what touches it.
pub(super) struct Bins {
    /// Each batch's share of each tile.
    parts: Vec<(IVec3, Vec<u32>)>,
    starts: Vec<usize>,
}

pub(super) struct Bin<'a> {
    pub(super) key: IVec3,
    parts: &'a [(IVec3, Vec<u32>)],
}

impl<'a> Bin<'a> {
    /// Takes at least one share of a tile.
    pub(super) fn new(parts: &'a [(IVec3, Vec<u32>)]) -> Self {
        Self { key: parts[0].0, parts }
    }

    pub(super) fn len(&self) -> usize {
        self.parts.iter().map(|(_, items)| items.len()).sum()
    }

    /// Numbers of triangles. Those past the level's last triangle are the tiling's boxes.
    pub(super) fn items(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|(_, items)| items).map(|&item| item as usize)
    }
}

impl Bins {
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn get(&self, index: usize) -> Bin<'_> {
        Bin::new(&self.parts[self.starts[index]..self.starts[index + 1]])
    }

    /// Also diagnoses the triangles, since that takes the same pass. `body_size` is for its warnings.
    /// `extra` gives tiles that are needed even if nothing touches them, or none if they are too many.
    pub(super) async fn sort(
        job: &Job<'_>,
        tiling: &Tiling<'_>,
        body_size: f32,
        extra: impl FnOnce() -> Option<Vec<IVec3>>,
    ) -> Result<(Self, Diagnosis)> {
        let level = job.level;
        let triangles =
            if tiling.is_stacked() { level.triangles.indices.len() } else { level.triangle_count() };
        let count = triangles + tiling.boxes.map_or(0, <[Bounds]>::len);
        let farthest = tiling.bounds.low().abs().max(tiling.bounds.high().abs()).max_element();
        let too_far = farthest / tiling.cell > FARTHEST_CELL;

        let estimate = AtomicU64::new(0);
        // What is wanted is never cut to this, so a tile gets the same list as in a bake of everything.
        let loaded = job.layout.coverage.hull();
        let loaded =
            Bounds::new(loaded.low() / tiling.side(), loaded.high() / tiling.side()).grown(Vec3::ONE);
        let sort_batch = |large: &mut Vec<(u32, Bounds)>, batch: usize| {
            let (mut diagnosis, mut sheets) = (Diagnosis::new(body_size), 0.0);
            let mut parts = Parts::default();
            large.clear();
            for item in batch * BATCH..count.min((batch + 1) * BATCH) {
                let (bounds, normal) = match item.checked_sub(triangles) {
                    None => diagnosis.add(&level.triangle(item)),
                    Some(block) => (tiling.boxes.unwrap_or_default()[block], Vec3::INFINITY),
                };
                let Some(wanted) = tiling.wanted(bounds).filter(|wanted| !too_far && wanted.touches(&loaded))
                else {
                    continue;
                };
                sheets += f64::from(tiling.sheets(wanted.intersection(loaded), normal));
                match tiling.tiles_around(wanted) {
                    (first, more) if more.max_element() <= 1 => {
                        each_tile(first, more, |key| parts.add(key, item as u32))
                    }
                    _ => large.push((item as u32, wanted)),
                }
            }
            // Capped so that the sum cannot overflow. Once it is too large, only the sum goes on.
            let bytes = (sheets * tiling.bytes_per_sheet).lesser(1e13) as u64;
            if estimate.fetch_add(bytes, Relaxed) + bytes <= job.memory_limit && !job.progress.is_cancelled()
            {
                for &(item, wanted) in &*large {
                    let ((first, more), add) = (tiling.tiles_around(wanted), |key| parts.add(key, item));
                    match (item as usize) < triangles {
                        true => tiling.tiles_of_triangle(level.triangle(item as usize), first, more, add),
                        false => each_tile(first, more, add),
                    }
                }
            }
            (diagnosis, parts.lists)
        };
        let batches = job.pace.map(count.div_ceil(BATCH), |_| BATCH / 32, sort_batch).await;
        job.progress.check()?;

        let diagnosis =
            batches.iter().fold(Diagnosis::new(body_size), |all, (diagnosis, _)| all.merged(diagnosis));
        let Tiling { setting, cell, .. } = *tiling;
        if too_far {
            let limit = FARTHEST_CELL * cell;
            let message = format!(
                "the level reaches {farthest:.0} m from the origin, but with a {setting} size of {cell} m the limit is \
                 {limit:.0} m; move it to the origin, set bounds, or use a larger {setting}"
            );
            return Err(diagnosis
                .explain(level, Error::new(ErrorKind::TooLarge, message).fixed_by(&[setting, "bounds"])));
        }
        let extra = extra().unwrap_or_else(|| {
            estimate.fetch_add(job.memory_limit + 1, Relaxed);
            Vec::new()
        });
        if estimate.load(Relaxed) > job.memory_limit {
            let [needed, limit] =
                [estimate.load(Relaxed), job.memory_limit].map(|bytes| bytes as f64 / f64::from(1 << 20));
            let message = format!(
                "with a {setting} size of {cell} m this bake needs about {needed:.0} MB of memory, and the limit is \
                 {limit:.0} MB; use a larger {setting}, set bounds, or raise the memory limit"
            );
            let error =
                Error::new(ErrorKind::TooLarge, message).fixed_by(&[setting, "bounds", "memory_limit"]);
            return Err(diagnosis.explain(level, error));
        }

        let mut parts: Vec<_> = batches.into_iter().flat_map(|(_, parts)| parts).collect();
        parts.extend(extra.into_iter().map(|key| (key, Vec::new())));
        let side = f64::from(tiling.cell) * f64::from(tiling.cells);
        parts.retain(|(key, _)| job.layout.coverage.covers(key.xz(), side));
        parts.sort_by_key(|(key, _)| (key.z, key.x, key.y));
        let starts = (0..=parts.len())
            .filter(|&at| at == 0 || at == parts.len() || parts[at].0 != parts[at - 1].0)
            .collect();
        Ok((Self { parts, starts }, diagnosis))
    }
}

/// One batch's share of each tile.
#[derive(Default)]
struct Parts {
    lists: Vec<(IVec3, Vec<u32>)>,
    places: FxHashMap<IVec3, usize>,
    /// The list that was added to last. A triangle is usually in the same tile as the one before.
    recent: usize,
}

impl Parts {
    #[inline]
    fn add(&mut self, key: IVec3, item: u32) {
        if self.lists.get(self.recent).is_none_or(|(recent, _)| *recent != key) {
            self.recent = *self.places.entry(key).or_insert_with(|| {
                self.lists.push((key, Vec::new()));
                self.lists.len() - 1
            });
        }
        self.lists[self.recent].1.push(item);
    }
}

impl Tiling<'_> {
    #[inline(always)]
    fn is_stacked(&self) -> bool {
        self.boxes.is_some()
    }

    #[inline(always)]
    fn side(&self) -> f32 {
        self.cell * self.cells as f32
    }

    /// Tiles a metre. Columns have no height, so all that is in one lies in layer 0.
    #[inline(always)]
    fn scale(&self) -> Vec3 {
        Vec3::new(1.0, f32::from(self.is_stacked()), 1.0) / self.side()
    }

    /// The part of a box that matters, with the margin, in tiles.
    #[inline(always)]
    fn wanted(&self, bounds: Bounds) -> Option<Bounds> {
        let wanted =
            Bounds::new(bounds.low() - self.margin, bounds.high() + self.margin + Vec3::Y * self.rise)
                .intersection(self.bounds);
        let wanted = Bounds::new(wanted.low() * self.scale(), wanted.high() * self.scale());
        (wanted.size().min_element() >= 0.0).then_some(wanted)
    }

    /// The first tile that a wanted box touches, and how many more it touches along each axis.
    #[inline(always)]
    fn tiles_around(&self, wanted: Bounds) -> (IVec3, IVec3) {
        let [x, y, z] = [0, 1, 2]
            .map(|axis| cells_touched((wanted.min[axis] - 2.0 * GRAZE, wanted.max[axis] + 2.0 * GRAZE)));
        let y = if self.is_stacked() { y } else { 0..1 };
        let first = IVec3::new(x.start, y.start, z.start);
        (first, IVec3::new(x.end, y.end, z.end) - first - 1)
    }

    /// Roughly how many tiles' worth of surface something leaves in the result. `normal` is twice
    /// its area as seen along each axis. A sliver costs a tile for each that it crosses.
    #[inline(always)]
    fn sheets(&self, wanted: Bounds, normal: Vec3) -> f32 {
        let (size, side) = (wanted.size(), self.side());
        let area = (normal.abs() * (0.5 / (side * side))).min(size.yzx() * size.zxy());
        let volume = if normal.x == f32::INFINITY { size.element_product() } else { 0.0 };
        let thickness = (2.0 * self.margin / side).greater(1.0);
        volume
            + (area.element_sum()
                + area.y * (self.rise / side).lesser(size.y)
                + (size.element_sum() - 3.0).greater(0.0) * thickness)
                * thickness
    }

    fn tiles_of_triangle(&self, corners: [Vec3; 3], first: IVec3, more: IVec3, mut add: impl FnMut(IVec3)) {
        let scale = DVec3::new(1.0, f64::from(self.is_stacked()), 1.0)
            / (f64::from(self.cell) * f64::from(self.cells));
        let corners = Frame { scale, origin: first.as_dvec3() }.place_triangle(corners);
        let (low, high) = extremes(&corners);
        // A sphere that holds the margin's cube, and enough to cover rounding in very long triangles.
        let sphere = 1.75 * self.margin / self.side() + 0.01 + (high - low).max_element() * 1e-6;
        let footprint = Footprint::<1>::new(&corners, Some(Growth { sphere, ..Growth::default() }));
        for z in 0..=more.z {
            let row = footprint.row(z);
            for x in cells_between(row.reach(), &(0..more.x + 1)) {
                let heights = row.heights(x as f32, footprint.across(x));
                let layers = if self.is_stacked() {
                    cells_between((-heights.x, heights.y + self.rise / self.side()), &(0..more.y + 1))
                } else {
                    0..1
                };
                layers.for_each(|y| add(first + IVec3::new(x, y, z)));
            }
        }
    }
}

#[inline]
fn each_tile(first: IVec3, more: IVec3, mut add: impl FnMut(IVec3)) {
    for z in 0..more.z + 1 {
        for x in 0..more.x + 1 {
            (0..more.y + 1).for_each(|y| add(first + IVec3::new(x, y, z)));
        }
    }
}
