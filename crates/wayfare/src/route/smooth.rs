//! Smooths a path on the ground or in the air. The result is tested like any other path before it
//! replaces the old one, so a clear path stays clear.

use super::through::lowered;
use super::{PathOptions, Router};
use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result, require, require_positive};
use crate::math::{DVec3, Vec3, Vec3Swizzles};
use crate::mesh::{Ground, Spot};
use crate::path::{Medium, Mode, Path, curve_through};
use crate::volume::Air;

/// A path may be this many spacings long. More would be a slip of units, and cost seconds and megabytes.
const MOST_STEPS: f32 = 100_000.0;

impl Router {
    /// Turns a path into a centripetal Catmull-Rom curve through its points, with a point at least every
    /// `spacing` metres, and more in tight bends. A walk's spacing is seen from above, and its points lie
    /// on the ground. Give the options that the path was found with: their filter counts.
    ///
    /// The curve never cuts into a solid or leaves the ground. Where it would, it is drawn tighter, and
    /// only where there is no room at all does a corner stay. The ends stay put, and the stretches and
    /// figures are worked out anew. Links are left alone, and so is a path with no points.
    ///
    /// It is an error if the path is [blocked](Self::check_path), or more than 100,000 spacings long.
    ///
    /// ```
    /// # use wayfare::{Level, PathOptions, Profile, Shape, World};
    /// # let mut level = Level::new();
    /// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// # level.add_shape(Shape::cuboid([14.0, 0.0, 0.0], [16.0, 3.0, 14.0]))?;
    /// # let mut world = World::new(level);
    /// # let crow = world.add_profile(Profile::flier(0.3))?;
    /// let (router, options) = (world.router(crow)?, PathOptions::new());
    /// let mut path = router.path([3.0, 1.0, 3.0], [27.0, 1.0, 3.0], &options)?;
    /// router.smooth(&mut path, 0.5, &options)?;
    /// assert!(path.points().len() > 48 && router.check_path(&path, &options)?.is_none());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn smooth(&self, path: &mut Path, spacing: f32, options: &PathOptions) -> Result<()> {
        require_positive("spacing", spacing)?;
        if let Some(obstruction) = self.check_path(path, options)? {
            let message = format!(
                "the path is blocked at {:?}, but only a clear one can be smoothed",
                obstruction.point
            );
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        let least = path.length() / MOST_STEPS;
        require(
            "spacing",
            spacing,
            spacing >= least,
            &format!("at least {least} for a path of {} m", path.length()),
        )?;

        let (count, mut place) = (path.legs().count(), 0);
        if count <= 1 {
            return if count == 1 { self.smooth_leg(path, spacing, options) } else { Ok(()) };
        }
        path.edit_legs(|leg| {
            place += 1;
            let has_pads =
                [place > 1, place < count].map(|has_pad| has_pad && leg.parts[0].mode == Mode::Fly);
            let pads = leg.lift_off(has_pads);
            self.smooth_leg(leg, spacing, options).map(|()| leg.touch_down(pads))
        })
    }

    fn smooth_leg(&self, path: &mut Path, spacing: f32, options: &PathOptions) -> Result<()> {
        let (part, filter) = (path.parts[0], self.filter_of(options));
        let Some(points) = self.curve_of(path, spacing.into(), filter)? else { return Ok(()) };
        let Some(mut curve) = self.lay(
            part.mode,
            &points,
            path.polygons().next(),
            (part.speed, part.weight / filter.cost(part.mark.area)),
            filter,
        )?
        else {
            return Ok(());
        };
        curve.status = path.status;
        curve.raise(path.lift);
        let (last, corners) = (curve.points.len() - 1, path.level_points());
        (curve.points[0], curve.points[last]) = (corners[0], corners[corners.len() - 1]);
        curve.measure(path.goal_index());
        curve.set_origin(path.origin());
        if self.check_path(&curve, options)?.is_none() {
            *path = curve;
        }
        Ok(())
    }

    /// Of a walk's points, only the first has its height.
    fn curve_of(&self, path: &Path, spacing: f64, filter: &Filter) -> Result<Option<Vec<Vec3>>> {
        let corners = lowered(path.level_points(), path.lift);
        Ok(match path.parts[0].mode {
            Mode::Walk => {
                let ground = Ground::new(self.require_mesh()?, filter);
                let level: Vec<_> = corners.iter().map(|corner| corner.with_y(corners[0].y)).collect();
                let start = ground.spot_under(corners[0], path.polygons().next());
                start.and_then(|start| curve_through(&ground, start, &level, spacing))
            }
            Mode::Link => None,
            Mode::Fly => {
                let air = Air::new(self.require_volume()?, filter);
                // Half of what the test allows, which leaves the other half for rounding the result.
                let flight = Flight { air, slack: air.slack(&corners) / 2.0 };
                air.take_off(corners[0], flight.slack)
                    .and_then(|start| curve_through(&flight, start, &corners, spacing))
            }
        })
    }
}

impl Medium for Ground<'_> {
    type Place = Spot;

    fn travel(&self, place: Spot, _: Vec3, to: Vec3) -> Option<Spot> {
        self.walk(place, to.xz()).ok()
    }

    fn meet(&self, first: Spot, second: Spot) -> bool {
        self.is_storey_of(first, second.point)
    }
}

struct Flight<'a> {
    air: Air<'a>,
    slack: f64,
}

impl Medium for Flight<'_> {
    type Place = DVec3;

    fn travel(&self, place: DVec3, from: Vec3, to: Vec3) -> Option<DVec3> {
        self.air.fly(place, from, to, self.slack).ok()
    }

    fn meet(&self, _: DVec3, _: DVec3) -> bool {
        true
    }
}
