//! Random points in the air, uniform by volume.
//!
//! Cells are listed with a running total of their sizes, so a draw is a binary search. For a sphere
//! they are trimmed to the cube round it, and draws that land between the two are made again.

use super::Air;
use crate::error::Result;
use crate::handle::Address;
use crate::math::{DVec3, Random};
use crate::mesh::{QueryScratch, check_radius};
use crate::volume::{NavVolume, Spot, VoxelBox};

/// Draws before the sphere's own start is given. All miss only if it holds next to no air.
const MOST_DRAWS: usize = 256;

/// Draws any number of random points from some air, uniform by volume. It holds a snapshot of the
/// volume, so make a new one after a change.
///
/// ```
/// # use wayfare::{BakeOptions, Filter, Level, NavVolume, Profile, QueryScratch, Random, Shape};
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// # let (volume, _report) = NavVolume::bake(&level, &Profile::flier(0.5), &BakeOptions::new())?;
/// let (filter, mut random) = (Filter::new(), Random::new(1));
/// let air = volume.filtered(&filter)?;
/// let anywhere = air.sampler().expect("some air passes the filter");
/// let moths: Vec<_> = (0..100).map(|_| anywhere.sample(&mut random)).collect();
///
/// let flutter = air.random_point_near(moths[0], 2.0, &mut random, &mut QueryScratch::new())?;
/// assert!(flutter.is_some_and(|flutter| (flutter[0] - moths[0][0]).abs() <= 2.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AirSampler {
    volume: NavVolume,
    /// Not empty.
    cells: Vec<Address>,
    /// For each cell, the voxels of it and all before it.
    totals: Vec<f64>,
    sphere: Option<Sphere>,
}

/// In voxels.
#[derive(Clone, Copy, Debug)]
struct Sphere {
    center: DVec3,
    radius: f64,
    /// A usable spot in it, from which the flood starts.
    start: Spot,
}

impl AirSampler {
    /// The next point.
    pub fn sample(&self, random: &mut Random) -> [f32; 3] {
        draw(&self.volume, &self.cells, &self.totals, self.sphere.as_ref(), random)
    }
}

impl Air<'_> {
    /// A random free point anywhere, uniform by volume, or `None` if no air passes the filter.
    ///
    /// It takes a pass over the whole volume. For many points, make a [`sampler`](Self::sampler).
    pub fn random_point(&self, random: &mut Random) -> Option<[f32; 3]> {
        self.sampler().map(|sampler| sampler.sample(random))
    }

    /// A random point that can be reached from `center` without leaving the sphere, uniform by volume.
    /// It is `None` if the sphere holds no free air within the extents.
    pub fn random_point_near(
        &self,
        center: impl Into<[f32; 3]>,
        radius: f32,
        random: &mut Random,
        scratch: &mut QueryScratch,
    ) -> Result<Option<[f32; 3]>> {
        Ok(self.sphere(center.into(), radius)?.map(|sphere| {
            self.cover(&sphere, scratch);
            draw(self.volume, &scratch.visited.polygons, &scratch.totals, Some(&sphere), random)
        }))
    }

    /// Prepares to draw many points as [`random_point`](Self::random_point) does.
    pub fn sampler(&self) -> Option<AirSampler> {
        let mut cells = Vec::new();
        self.volume.visit_cells(self.volume.chunk_tree.root_cube(), |cell, _| {
            cells.extend(self.volume.is_usable(cell, self.filter).then_some(cell));
        });
        let totals = running_totals(self.volume, &cells, None).collect();
        (!cells.is_empty()).then(|| AirSampler { volume: self.volume.clone(), cells, totals, sphere: None })
    }

    /// Prepares to draw many points as [`random_point_near`](Self::random_point_near) does.
    pub fn sampler_near(&self, center: impl Into<[f32; 3]>, radius: f32) -> Result<Option<AirSampler>> {
        Ok(self.sphere(center.into(), radius)?.map(|sphere| {
            let mut scratch = QueryScratch::new();
            self.cover(&sphere, &mut scratch);
            let (cells, totals) = (scratch.visited.polygons, scratch.totals);
            AirSampler { volume: self.volume.clone(), cells, totals, sphere: Some(sphere) }
        }))
    }

    /// The sphere stays round the caller's point, so that what is found is truly within the radius.
    fn sphere(&self, center: [f32; 3], radius: f32) -> Result<Option<Sphere>> {
        check_radius(radius)?;
        let rounding = f64::from(self.volume.origin.rounding(center)) / f64::from(self.volume.body.voxel);
        let center = self.volume.origin.point_in("the centre", center)?;
        let radius = f64::from(radius) / f64::from(self.volume.body.voxel);
        let around = |start| Sphere { center: self.volume.to_voxels(center), radius, start };
        let has_start = |sphere: &Sphere| sphere.start.point.distance(sphere.center) <= radius + rounding;
        Ok(self.look_up(center).map(around).filter(has_start))
    }

    /// Leaves the cells of a sphere in the scratch. Both are convex, so crossing only the faces that
    /// reach into the sphere finds just those that can be got to without leaving it.
    fn cover(&self, sphere: &Sphere, QueryScratch { visited, totals, .. }: &mut QueryScratch) {
        visited.clear();
        visited.insert(sphere.start.cell);
        let mut done = 0;
        while let Some(&cell) = visited.polygons.get(done) {
            done += 1;
            let (slot, index) = (cell.tile as usize, cell.index as usize);
            let chunk = &self.volume.chunks[slot];
            let inner =
                chunk.tile.neighbours.get(index).iter().map(|&other| Address::new(slot, other.into()));
            for other in inner.chain(chunk.links.outer.get(index).iter().copied()) {
                let face = chunk.cell(index).intersection(self.volume.cell(other));
                if sphere.holds(face.nearest(sphere.center)) && self.volume.is_usable(other, self.filter) {
                    visited.insert(other);
                }
            }
        }
        totals.clear();
        totals.extend(running_totals(self.volume, &visited.polygons, Some(sphere)));
    }
}

impl Sphere {
    fn holds(&self, point: DVec3) -> bool {
        point.distance(self.center) <= self.radius
    }
}

/// The least corner and the size of what is drawn from in a cell.
fn trimmed(cell: VoxelBox, sphere: Option<&Sphere>) -> (DVec3, DVec3) {
    let (mut low, mut high) = (cell.min.as_dvec3(), cell.max.as_dvec3());
    if let Some(Sphere { center, radius, .. }) = sphere {
        (low, high) = (low.max(center - radius), high.min(center + radius));
    }
    (low, (high - low).max(DVec3::ZERO))
}

fn running_totals(
    volume: &NavVolume,
    cells: &[Address],
    sphere: Option<&Sphere>,
) -> impl Iterator<Item = f64> {
    cells.iter().scan(0.0, move |total, &cell| {
        *total += trimmed(volume.cell(cell), sphere).1.element_product();
        Some(*total)
    })
}

/// A point in the game's frame. There must be a cell.
fn draw(
    volume: &NavVolume,
    cells: &[Address],
    totals: &[f64],
    sphere: Option<&Sphere>,
    random: &mut Random,
) -> [f32; 3] {
    let mut attempt = || {
        let cell = volume.cell(cells[random.choose_by_size(totals, |&total| total)]);
        let (low, size) = trimmed(cell, sphere);
        volume.to_metres(cell.nearest(low + size * DVec3::from([(); 3].map(|()| random.fine_fraction()))))
    };
    let Some(sphere) = sphere else { return volume.origin.point_out(attempt()) };
    let found = (0..MOST_DRAWS).map(|_| attempt()).find(|&point| sphere.holds(volume.to_voxels(point)));
    volume.origin.point_out(found.unwrap_or_else(|| volume.to_metres(sphere.start.point)))
}
