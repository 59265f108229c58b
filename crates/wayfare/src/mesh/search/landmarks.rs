//! Lower bounds on the way between two places, from their exact distances to a few landmarks.
//!
//! No way from a to b is shorter than the difference of their distances to a third place (Goldberg
//! and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005). The distances
//! are plain metres over the tiles as they were baked, so they hold under every filter and whatever
//! obstacles come and go. A vertex that a prop has made borrows the row of the nearest baked one.
//!
//! A tile that is baked again, or loaded, may open a short cut. Until the next survey it has no rows,
//! and all bounds are lowered by the most that a way through such tiles can save.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::handle::Address;
use crate::math::{Groups, IVec2, Pages, Vec3Swizzles, Vec4, distinct, next};
use crate::mesh::update::Source;
use crate::mesh::{Beyond, NavMesh, Polygon, Side, Spot, Tile};

/// Landmarks in each component.
pub(crate) const COUNT: usize = 16;

/// With more tiles than this changed since the survey, too little is left of the bounds to be of use.
const MOST_UNSURVEYED: usize = 64;

/// A vertex's distance to each landmark of its component, or 0 if that has none.
pub(super) type Row = [Vec4; COUNT / 4];

/// A tile's key and its rows as they are stored. It has none if it has not been surveyed.
pub(crate) type StoredRows = (IVec2, Option<Vec<[f32; COUNT]>>);

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks {
    /// For each tile, a row for each vertex of its base, or none if all are 0. Empty if no tile has any.
    pub(super) rows: Pages<Arc<[Row]>>,
    /// The slots of the tiles that have come or changed since, in order.
    unsurveyed: Arc<[u32]>,
    /// The metres that those tiles can save on the way to each landmark.
    pub(in crate::mesh) drift: Row,
}

/// The least and the greatest that a goal's distance to each landmark can be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearings {
    least: Row,
    most: Row,
}

pub(super) fn to_row(distances: [f32; COUNT]) -> Row {
    std::array::from_fn(|part| Vec4::from_slice(&distances[4 * part..]))
}

impl Landmarks {
    /// Stored tables of another version are made again. It changes with their layout, and with the
    /// numbering of vertices.
    pub(crate) const VERSION: u32 = 1;

    /// Whether a survey would change them.
    pub(crate) fn is_stale(&self) -> bool {
        !self.unsurveyed.is_empty()
    }

    /// Drops the rows of tiles that have a new base, out of `count`. One that is now empty opens nothing.
    pub(in crate::mesh) fn forget(&mut self, count: usize, tiles: impl Iterator<Item = (usize, bool)>) {
        if self.rows.len() > 0 {
            self.rows.grow_to(count);
        }
        let (mut emptied, mut changed) = (FxHashSet::default(), Vec::new());
        for (slot, is_empty) in tiles {
            if self.rows.get(slot).is_some_and(|rows| !rows.is_empty()) {
                self.rows[slot] = Arc::default();
            }
            if is_empty { _ = emptied.insert(slot as u32) } else { changed.push(slot as u32) }
        }
        if !(emptied.is_empty() && changed.is_empty()) {
            changed.extend(self.unsurveyed.iter().filter(|slot| !emptied.contains(slot)));
            self.unsurveyed = distinct(changed).into();
        }
    }

    /// The rows of a polygon's tile. There must be bearings.
    #[inline(always)]
    pub(super) fn rows_of(&self, polygon: Address) -> &[Row] {
        &self.rows[polygon.tile as usize]
    }

    pub(super) fn bearings(&self, mesh: &NavMesh, goal: Spot) -> Option<Bearings> {
        let rows =
            self.rows.get(goal.polygon.tile as usize).filter(|_| self.unsurveyed.len() <= MOST_UNSURVEYED)?;
        let mut bearings = Bearings { least: [Vec4::ZERO; COUNT / 4], most: [Vec4::MAX; COUNT / 4] };
        for side in mesh.sides(goal.polygon) {
            let (row, apart) =
                (rows.get(side.row as usize)?, side.at.distance(goal.point.xz()) + side.slack());
            for (part, distances) in row.iter().enumerate() {
                bearings.least[part] = bearings.least[part].max(distances - apart - self.drift[part]);
                bearings.most[part] = bearings.most[part].min(distances + apart + self.drift[part]);
            }
        }
        bearings.least.iter().any(|least| least.max_element() > 0.0).then_some(bearings)
    }

    pub(crate) fn memory(&self) -> usize {
        self.rows.iter().map(|rows| size_of_val(rows) + size_of_val(&rows[..])).sum()
    }
}

impl Bearings {
    /// At least how many metres it is to the goal from the start of a side, whose tile has these rows.
    /// It may be negative.
    #[inline(always)]
    pub(super) fn bound(&self, rows: &[Row], side: &Side) -> f32 {
        let Some(row) = rows.get(side.row as usize) else { return 0.0 };
        let gap = |part: usize| (row[part] - self.most[part]).max(self.least[part] - row[part]);
        (1..COUNT / 4).fold(gap(0), |widest, part| widest.max(gap(part))).max_element() - side.slack()
    }
}

impl Side {
    /// It is kept as the exponent of the next power of two, which fits in the side's padding.
    #[inline(always)]
    fn slack(&self) -> f32 {
        f32::from_bits(u32::from(self.slack) << 23)
    }

    fn set_slack(&mut self, metres: f32) {
        self.slack = metres.to_bits().div_ceil(1 << 23) as u8;
    }
}

impl Source {
    /// Gives each side of the joined tile the row of the nearest corner of its polygon's parent.
    pub(in crate::mesh) fn anchor(&self, polygons: &[Polygon], sides: &mut [Side]) {
        let rows = number_corners(&self.base);
        for (index, polygon) in polygons.iter().enumerate() {
            let corners = self.base.outlines.get(self.parent(index));
            let (rows, sides) =
                (&rows[self.base.outlines.range(self.parent(index))], &mut sides[polygon.sides()]);
            if self.parents.is_empty() && sides.len() == rows.len() {
                sides.iter_mut().zip(rows).for_each(|(side, &row)| side.row = row);
                continue;
            }
            for side in sides {
                let gaps = corners.iter().map(|corner| corner.point.xz().distance_squared(side.at)).zip(rows);
                if let Some((squared, &row)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    side.row = row;
                    side.set_slack(squared.sqrt());
                }
            }
        }
    }
}

/// For each corner of a tile, a number that it shares with those of the polygons round the same vertex.
fn number_corners(tile: &Tile) -> Vec<u32> {
    let mut groups = Groups::new(tile.outlines.items().len());
    for (polygon, outline) in tile.outlines.iter().enumerate() {
        for (index, corner) in outline.iter().enumerate() {
            let Beyond::Polygon(other) = corner.beyond else { continue };
            let end = next(index, outline.len());
            let is_twin = |twin: &crate::mesh::Corner| {
                twin.beyond == Beyond::Polygon(polygon as u32) && twin.point.xz() == outline[end].point.xz()
            };
            if let Some(twin) = tile.outlines.get(other as usize).iter().position(is_twin) {
                let [own, other] =
                    [polygon, other as usize].map(|polygon| tile.outlines.range(polygon).start);
                groups.unite((own + end) as u32, (other + twin) as u32);
            }
        }
    }
    groups.into_labels().0
}

impl NavMesh {
    /// The most that ways through unsurveyed tiles can save. A way enters and leaves each connected
    /// patch of them once as far as that goes, and gains at most the spread of the distances round it.
    pub(in crate::mesh) fn measure_drift(&self) -> Row {
        let Landmarks { rows, unsurveyed, .. } = &self.landmarks;
        let (mut drift, mut seen, mut pending) = (Row::default(), FxHashSet::default(), Vec::new());
        if rows.len() == 0 || unsurveyed.len() > MOST_UNSURVEYED {
            return drift;
        }
        // In the order of the keys, since rounding makes a sum depend on it.
        let mut slots: Vec<_> = unsurveyed.iter().map(|&slot| slot as usize).collect();
        slots.sort_by_key(|&slot| self.source(slot).base.key.to_array());
        let polygons =
            |&slot: &usize| (0..self.tiles[slot].polygons.len()).map(move |index| Address::new(slot, index));
        for first in slots.iter().flat_map(polygons) {
            let (mut least, mut most) = ([Vec4::MAX; COUNT / 4], [Vec4::MIN; COUNT / 4]);
            pending.extend(seen.insert(first).then_some(first));
            while let Some(polygon) = pending.pop() {
                for &Side { beyond, twin, .. } in
                    self.sides(polygon).iter().filter(|side| !side.beyond.is_none())
                {
                    if unsurveyed.binary_search(&beyond.tile).is_ok() {
                        pending.extend(seen.insert(beyond).then_some(beyond));
                        continue;
                    }
                    let sides = self.sides(beyond);
                    let ends = [usize::from(twin), next(twin.into(), sides.len())].map(|side| &sides[side]);
                    for end in ends {
                        let row =
                            self.landmarks.rows_of(beyond).get(end.row as usize).copied().unwrap_or_default();
                        let apart = end.slack() + ends[0].at.distance(ends[1].at) / 2.0;
                        least = std::array::from_fn(|part| least[part].min(row[part] - apart));
                        most = std::array::from_fn(|part| most[part].max(row[part] + apart));
                    }
                }
            }
            if least[0].x <= most[0].x {
                drift = std::array::from_fn(|part| drift[part] + (most[part] - least[part]));
            }
        }
        drift
    }

    /// Takes the landmarks of an earlier snapshot that has been surveyed since.
    pub(crate) fn adopt_landmarks(&mut self, surveyed: &Self) {
        let base =
            |mesh: &Self, slot: usize| mesh.tiles.get(slot).map(|tile| Arc::as_ptr(&tile.detail.source.base));
        let changed =
            self.tiles.unshared(&surveyed.tiles).filter(|&slot| base(self, slot) != base(surveyed, slot));
        let changed: Vec<_> = changed.map(|slot| (slot, self.source(slot).base.faces.is_empty())).collect();
        self.landmarks = surveyed.landmarks.clone();
        self.landmarks.forget(self.tiles.len(), changed.into_iter());
        self.landmarks.drift = self.measure_drift();
    }

    /// The rows of each tile that has some or is unsurveyed, with its key, in the index's order.
    pub(crate) fn stored_landmarks(&self) -> Vec<StoredRows> {
        let Landmarks { rows, unsurveyed, .. } = &self.landmarks;
        let numbers = |row: &Row| std::array::from_fn(|landmark| row[landmark / 4][landmark % 4]);
        let stored = |slot: usize| match unsurveyed.binary_search(&(slot as u32)) {
            Ok(_) => Some(None),
            Err(_) => rows
                .get(slot)
                .filter(|rows| !rows.is_empty())
                .map(|rows| Some(rows.iter().map(numbers).collect())),
        };
        self.index.slots().filter_map(|slot| Some((self.source(slot).base.key, stored(slot)?))).collect()
    }

    pub(crate) fn restore_landmarks(&mut self, stored: Vec<StoredRows>) {
        let (mut landmarks, mut unsurveyed) = (Landmarks::default(), Vec::new());
        for (key, rows) in stored {
            let Some((slot, _)) = self.index.find(key) else { continue };
            match rows {
                Some(rows) => {
                    landmarks.rows.grow_to(self.tiles.len());
                    landmarks.rows[slot] = rows.into_iter().map(to_row).collect();
                }
                None => unsurveyed.push((slot, false)),
            }
        }
        landmarks.forget(self.tiles.len(), unsurveyed.into_iter());
        self.landmarks = landmarks;
        self.landmarks.drift = self.measure_drift();
    }
}
