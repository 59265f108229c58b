//! Paths that no search has just found: made of the caller's own points, or tested against the world.
//!
//! The data is asked about points in the level's frame and without their anchor's lift, and answers
//! get both back.

use super::{PathOptions, Router};
use crate::area::{Filter, Mark};
use crate::error::{Error, ErrorKind, Result};
use crate::handle::PolygonId;
use crate::math::{Vec3, Vec3Swizzles};
use crate::mesh::Ground;
use crate::path::{Mode, Obstruction, Part, Path, Status};
use crate::volume::Air;

/// The segment on which a leg is stopped, and the point.
type Stop = (usize, Vec3);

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
        let is_clear = self.first_stop(mode, &points, None, filter)?.is_none();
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

    /// Where a path is first blocked for this router, or `None` if it is clear. Of the options, the
    /// filter and the tags count. A link is blocked if it is gone, off, or has moved. See [`path_through`](Self::path_through) for an example.
    ///
    /// A walk whose polygons no change has touched takes one look at each, and no more.
    /// A path may graze what is blocked, as those of searches do. A flight may not leave the bounds, and
    /// each point of a walk must be over or under the storey that the walk has got to.
    pub fn check_path(&self, path: &Path, options: &PathOptions) -> Result<Option<Obstruction>> {
        options.check()?;
        let is_untouched =
            |polygon| self.mesh().is_some_and(|mesh| mesh.still_has(polygon, self.filter_of(options)));
        if path.legs().all(|leg| leg.mode == Mode::Walk)
            && path.polygons().len() > 0
            && path.polygons().all(is_untouched)
        {
            return Ok(None);
        }
        let mut first = 0;
        for leg in path.legs() {
            let (last, points) = (
                first + leg.points.len() - 1,
                lowered(&path.level_points()[first..][..leg.points.len()], path.lift),
            );
            let stop = match leg.link {
                Some(passage) => self
                    .network()
                    .and_then(|network| network.renew(passage, &self.traveller(options)))
                    .is_none()
                    .then(|| (0, points[0])),
                None => {
                    // Between the ground and the open air above it, a flight is nearer to solids than the air allows.
                    let [skipped, cut] = [first > 0, last + 1 < path.points().len()]
                        .map(|has_pad| usize::from(has_pad && leg.mode == Mode::Fly));
                    let polygon = path
                        .corridor
                        .iter()
                        .find(|crossing| crossing.segment as usize >= first)
                        .map(|crossing| crossing.polygon);
                    let inner = points
                        .get(skipped..points.len() - cut)
                        .filter(|inner| !inner.is_empty())
                        .unwrap_or(&points);
                    self.first_stop(leg.mode, inner, polygon, self.filter_of(options))?
                        .map(|(segment, point)| (segment + skipped, point))
                }
            };
            if let Some((segment, point)) = stop {
                let (segment, point) = (first + segment, point + Vec3::Y * path.lift);
                let passed = path.level_points()[..=segment].iter().map(|&corner| Vec3::from(corner));
                let distance = passed
                    .clone()
                    .zip(passed.skip(1).chain([point]))
                    .map(|(from, to)| from.distance(to))
                    .sum();
                return Ok(Some(Obstruction { point: path.origin().point_out(point), segment, distance }));
            }
            first = last;
        }
        Ok(None)
    }

    pub(super) fn filter_of<'a>(&'a self, options: &'a PathOptions) -> &'a Filter {
        options.filter.as_ref().unwrap_or(&self.profile.filter)
    }

    /// `polygon` is where a walk is known to have started.
    fn first_stop(
        &self,
        mode: Mode,
        points: &[Vec3],
        polygon: Option<PolygonId>,
        filter: &Filter,
    ) -> Result<Option<Stop>> {
        Ok(match mode {
            Mode::Walk => follow_walk(Ground::new(self.require_mesh()?, filter), points, polygon).err(),
            Mode::Fly | Mode::Link => follow_flight(Air::new(self.require_volume()?, filter), points).err(),
        })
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
                let start = ground.footing(points[0], polygon);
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

fn follow_walk(ground: Ground, points: &[Vec3], polygon: Option<PolygonId>) -> std::result::Result<(), Stop> {
    let mut at = ground.footing(points[0], polygon).ok_or((0, points[0]))?;
    for (segment, &to) in points[1..].iter().enumerate() {
        at = ground.walk(at, to.xz()).map_err(|point| (segment, point))?;
        if !ground.is_storey_of(at, to) {
            return Err((segment, at.point));
        }
    }
    Ok(())
}

fn follow_flight(air: Air, points: &[Vec3]) -> std::result::Result<(), Stop> {
    let slack = air.slack(points);
    let mut at = air.take_off(points[0], slack).ok_or((0, points[0]))?;
    for (segment, pair) in points.windows(2).enumerate() {
        at = air.fly(at, pair[0], pair[1], slack).map_err(|point| (segment, point))?;
    }
    Ok(())
}
