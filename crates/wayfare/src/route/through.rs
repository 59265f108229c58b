//! Paths through the caller's own points, which no search has found.
//!
//! The data is asked about points in the level's frame and without their anchor's lift, and answers
//! get both back.

use super::{PathOptions, Router};
use crate::area::{Filter, Mark};
use crate::error::{Error, ErrorKind, Result};
use crate::handle::PolygonId;
use crate::math::Vec3;
use crate::mesh::Ground;
use crate::path::{Mode, Part, Path, Status};
use crate::volume::Air;

impl Router {
    /// A path in straight lines through two or more points of your own, on foot or in the air. Of the
    /// options, the filter, the speeds and the anchor count.
    ///
    /// A path that is clear gets its stretches and their costs, and a walk gets its polygons and the
    /// ground's heights. One that is not keeps the points as they are, in one plain stretch. Both are
    /// [`Complete`](Status::Complete), and [`check_path`](Self::check_path) tells them apart.
    ///
    /// ```
    /// use wayfare::{Level, Mode, PathOptions, Profile, Shape, World};
    ///
    /// let mut level = Level::new();
    /// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// level.add_shape(Shape::cuboid([14.0, 0.0, 0.0], [16.0, 3.0, 14.0]))?;
    /// let mut world = World::new(level);
    /// let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
    /// let (router, options) = (world.router(guard)?, PathOptions::new());
    /// let (west, south, east) = ([3.0, 0.0, 9.0], [15.0, 0.0, 18.0], [27.0, 0.0, 9.0]);
    ///
    /// let round = router.path_through([west, south, east], Mode::Walk, &options)?;
    /// assert_eq!((round.length(), router.check_path(&round, &options)?), (30.0, None));
    ///
    /// let across = router.path_through([west, east], Mode::Walk, &options)?;
    /// assert!(router.check_path(&across, &options)?.is_some_and(|stop| stop.point[0] < 14.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn path_through(
        &self,
        points: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        mode: Mode,
        options: &PathOptions,
    ) -> Result<Path> {
        options.check()?;
        let checked = points
            .into_iter()
            .map(|point| self.origin().point_in("a point of the path", point).map(Into::into));
        let given = checked.collect::<Result<Vec<[f32; 3]>>>()?;
        if given.len() < 2 {
            let message = format!("a path needs at least 2 points, but got {}", given.len());
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        let (filter, lift) = (self.filter_of(options), self.profile.lift_to(options.anchor));
        let walking = options.speed.unwrap_or(self.profile.speed);
        let (speed, weight) = match mode {
            Mode::Link => {
                let message = "a path cannot be laid over links by its points; search for one, or lay its walks one by one";
                return Err(Error::new(ErrorKind::InvalidValue, message));
            }
            Mode::Walk => (walking, 1.0),
            Mode::Fly => (
                options.fly_speed.or(self.profile.fly_speed).unwrap_or(walking),
                options.fly_weight.unwrap_or(self.profile.fly_weight),
            ),
        };
        let points = lowered(&given, lift);
        let is_clear = self.first_blockage(mode, &points, None, filter)?.is_none();
        let laid = if is_clear { self.lay(mode, &points, None, (speed, weight), filter)? } else { None };
        let mut path = laid.unwrap_or_else(|| {
            let (mut path, mark) = (Path::new(), Mark::default());
            path.points.extend(points.iter().map(|point| point.to_array()));
            path.parts.push(Part {
                mode,
                mark,
                speed,
                weight: weight * filter.cost(mark.area),
                last: points.len() - 1,
            });
            path
        });
        path.status = Status::Complete;
        path.raise(lift);
        path.measure(Some(0));
        path.set_origin(self.origin());
        Ok(path)
    }

    pub(super) fn filter_of<'a>(&'a self, options: &'a PathOptions) -> &'a Filter {
        options.filter.as_ref().unwrap_or(&self.profile.filter)
    }

    /// A path of one leg through points that are clear, still without its status and figures.
    pub(super) fn lay(
        &self,
        mode: Mode,
        points: &[Vec3],
        polygon: Option<PolygonId>,
        (speed, weight): (f32, f32),
        filter: &Filter,
    ) -> Result<Option<Path>> {
        let mut path = Path::new();
        Ok(match mode {
            Mode::Walk => {
                let ground = Ground::new(self.require_mesh()?, filter);
                let start = ground.spot_under(points[0], polygon);
                start
                    .and_then(|start| ground.write_walk(start, &points[1..], speed, &mut path))
                    .map(|()| path)
            }
            Mode::Link => None,
            Mode::Fly => {
                Air::new(self.require_volume()?, filter).write_flight(points, speed, weight, &mut path);
                Some(path)
            }
        })
    }
}

pub(super) fn lowered(points: &[[f32; 3]], lift: f32) -> Vec<Vec3> {
    points.iter().map(|&point| Vec3::from(point) - Vec3::Y * lift).collect()
}
