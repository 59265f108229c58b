//! The everyday questions about the air, each under a filter.
//!
//! To all of them a voxel of the bounds is blocked if it is solid, lies inside a closed solid, breaks a
//! limit of height or fails the filter. What is outside the bounds is neither blocked nor free.

mod blocked;
mod polyline;
mod ray;
mod sample;
mod slide;
mod steering;
mod walls;

pub use sample::AirSampler;

use super::{NavVolume, Spot};
use crate::area::Filter;
use crate::error::Result;
use crate::math::Vec3;
use crate::mesh::{QueryScratch, checked_extents};

/// A [`NavVolume`] under a [`Filter`], for the questions that need no search.
///
/// Solids are already grown by the body, so a point or a ray stands for the whole body. Points are a
/// flier's middle, or the feet of one that also walks.
///
/// ```
/// use wayfare::{BakeOptions, Filter, Level, NavVolume, Profile, QueryScratch, Shape};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// level.add_shape(Shape::cuboid([12.0, 0.0, 0.0], [18.0, 6.0, 14.0]))?;
/// let (volume, _report) = NavVolume::bake(&level, &Profile::flier(0.5), &BakeOptions::new())?;
/// let filter = Filter::new();
/// let air = volume.filtered(&filter)?;
/// let (west, within, east) = ([5.0, 3.0, 5.0], [15.0, 3.0, 5.0], [25.0, 3.0, 5.0]);
///
/// let ray = air.raycast(west, east)?;
/// assert_eq!(ray.wall.map(|wall| wall.normal), Some([-1.0, 0.0, 0.0]));
/// assert_eq!(air.sweep_sphere(west, east, 1.0)?.distance, ray.distance - 1.0);
/// assert!(air.slide(west, [25.0, 4.0, 7.0])?.is_some_and(|[x, _, z]| x < 12.0 && z > 6.9));
/// assert!(air.nearest_wall(west, 10.0, &mut QueryScratch::new())?.is_some_and(|room| room.distance < 3.0));
///
/// assert!(air.is_blocked(within)? && air.is_box_blocked(west, [13.0, 4.0, 6.0])?);
/// assert_eq!(air.nearest_point(within)?, None);
/// assert!(air.with_extents([5.0; 3])?.nearest_point(within)?.is_some());
/// assert_eq!(air.connected(west, east, &mut QueryScratch::new())?, Some(true));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Air<'a> {
    volume: &'a NavVolume,
    filter: &'a Filter,
    /// In metres. By default it follows from the body.
    reach: Option<f32>,
}

impl NavVolume {
    /// The air that passes a filter, to ask questions of. See [`Air`] for an example.
    pub fn filtered<'a>(&'a self, filter: &'a Filter) -> Result<Air<'a>> {
        filter.check()?;
        Ok(Air::new(self, filter))
    }
}

impl<'a> Air<'a> {
    /// The filter must have been checked.
    pub(crate) fn new(volume: &'a NavVolume, filter: &'a Filter) -> Self {
        Self { volume, filter, reach: None }
    }

    /// Sets how far from a point to look for free air. As in a search, it looks as far as the greatest
    /// of the three in every direction, and by default about twice the body's size and three voxels.
    pub fn with_extents(self, extents: impl Into<[f32; 3]>) -> Result<Self> {
        Ok(Self { reach: Some(checked_extents(extents.into())?.max_element()), ..self })
    }

    /// The nearest free point, if there is one within the extents. A point that clips a wall comes
    /// out on its own side of it.
    pub fn nearest_point(&self, point: impl Into<[f32; 3]>) -> Result<Option<[f32; 3]>> {
        let spot = self.look_up(self.volume.origin.point_in("the point", point)?);
        Ok(spot.map(|spot| self.volume.origin.point_out(self.volume.to_metres(spot.point))))
    }

    /// Whether one can fly from one point to the other, or `None` if either has no free air in reach.
    /// It searches no voxels, so the distance does not matter.
    pub fn connected(
        &self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        scratch: &mut QueryScratch,
    ) -> Result<Option<bool>> {
        let (from, to) =
            (self.volume.origin.point_in("the start", from)?, self.volume.origin.point_in("the goal", to)?);
        Ok(self.look_up(from).zip(self.look_up(to)).map(|(from, to)| {
            let [from, to] = [from, to].map(|end| self.volume.region(end.cell));
            self.volume.districts.reachable_from(from, self.filter, &mut scratch.districts)(to)
        }))
    }

    fn look_up(&self, point: Vec3) -> Option<Spot> {
        self.volume.nearest_spot(self.volume.to_voxels(point), self.reach, self.filter).ok()
    }
}
