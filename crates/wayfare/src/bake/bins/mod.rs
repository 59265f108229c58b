//! Sorts a level's geometry into the tiles that it touches, after checking that the result will fit.

mod tiling;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;
pub(super) use tiling::Tiling;
use tiling::each_tile;

use super::Job;
use super::diagnosis::Diagnosis;
use crate::error::Result;
use crate::geometry::Bounds;
use crate::math::{Compare, IVec3, Vec3, Vec3Swizzles};

/// Triangles in one job: enough to outweigh handing it out.
const BATCH: usize = 512;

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
        let estimate = AtomicU64::new(0);
        let batches = sort_batches(job, tiling, body_size, &estimate).await;
        job.progress.check()?;

        let diagnosis = batches.iter().fold(Diagnosis::new(body_size), |all, (one, _)| all.merged(one));
        if let Some(farthest) = tiling.excess_reach() {
            return Err(diagnosis.explain(job.level, tiling.too_far(farthest)));
        }
        let extra = extra().unwrap_or_else(|| {
            estimate.fetch_add(job.memory_limit + 1, Relaxed);
            Vec::new()
        });
        if estimate.load(Relaxed) > job.memory_limit {
            return Err(
                diagnosis.explain(job.level, tiling.too_large(estimate.load(Relaxed), job.memory_limit))
            );
        }

        let mut parts: Vec<_> = batches.into_iter().flat_map(|(_, parts)| parts).collect();
        parts.extend(extra.into_iter().map(|key| (key, Vec::new())));
        let side = f64::from(tiling.cell) * f64::from(tiling.cells);
        parts.retain(|(key, _)| job.layout.coverage.covers(key.xz(), side));
        Ok((Self::from_parts(parts), diagnosis))
    }

    fn from_parts(mut parts: Vec<(IVec3, Vec<u32>)>) -> Self {
        parts.sort_by_key(|(key, _)| (key.z, key.x, key.y));
        let starts = (0..=parts.len())
            .filter(|&at| at == 0 || at == parts.len() || parts[at].0 != parts[at - 1].0)
            .collect();
        Self { parts, starts }
    }
}

/// Each batch's diagnosis and its share of each tile. `estimate` gains the bytes that the result will take.
async fn sort_batches(
    job: &Job<'_>,
    tiling: &Tiling<'_>,
    body_size: f32,
    estimate: &AtomicU64,
) -> Vec<(Diagnosis, Vec<(IVec3, Vec<u32>)>)> {
    let level = job.level;
    let triangles = if tiling.is_stacked() { level.triangles.indices.len() } else { level.triangle_count() };
    let count = triangles + tiling.boxes.map_or(0, <[Bounds]>::len);
    let too_far = tiling.excess_reach().is_some();

    // What is wanted is never cut to this, so a tile gets the same list as in a bake of everything.
    let loaded = job.layout.coverage.hull();
    let loaded = Bounds::new(loaded.low() / tiling.side(), loaded.high() / tiling.side()).grown(Vec3::ONE);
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
        if estimate.fetch_add(bytes, Relaxed) + bytes <= job.memory_limit && !job.progress.is_cancelled() {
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
    job.pace.map(count.div_ceil(BATCH), |_| BATCH / 32, sort_batch).await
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
