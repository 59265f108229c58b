//! Runs a query at once or a few nodes at a time.

use super::options::check_max_cost;
use super::trace::Trace;
use super::{BakeState, Journey, Means, PathOptions, Router};
use crate::error::{Error, ErrorKind, Result};
use crate::math::Vec3;
use crate::mesh::Reach;
use crate::path::{Path, Status};

/// The scratch memory of searches. Once it has grown, a query with it allocates nothing.
///
/// ```
/// # use wayfare::{Level, Path, PathOptions, Profile, Searcher, Shape, World};
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// # let mut world = World::new(level);
/// # let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
/// let (router, options) = (world.router(guard)?, PathOptions::new());
/// let (mut searcher, mut path) = (Searcher::new(), Path::new());
/// searcher.find(router, [1.0, 0.0, 1.0], [5.0, 0.0, 9.0], &options, &mut path)?;
/// assert!(path.is_complete());
///
/// // Or ten nodes a frame.
/// searcher.start(router, [1.0, 0.0, 1.0], [[25.0, 0.0, 9.0]], &options)?;
/// while !searcher.resume(10, &mut path)? { /* draw a frame */ }
/// assert!(path.is_complete());
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Searcher {
    journey: Journey,
    /// The snapshot that a paused search goes on with.
    paused: Option<Router>,
    pub(crate) trace: Option<Box<Trace>>,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it keeps the nodes that each search visits, for [`Drawing::add_search`](crate::Drawing::add_search). That
    /// makes searches slower, and is off by default.
    pub fn set_tracing(&mut self, is_tracing: bool) {
        self.trace = is_tracing.then(Box::default);
    }

    /// Fills `path` with the way from one point to another, or with the reason why there is none.
    ///
    /// It walks, takes links and flies as far as the profile can, in whichever way is cheapest.
    pub fn find(
        &mut self,
        router: &Router,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        options: &PathOptions,
        path: &mut Path,
    ) -> Result<()> {
        self.find_nearest(router, from, [to], options, path)
    }

    /// The same for whichever of many goals is cheapest to reach, in one search. [`Path::goal_index`] tells which.
    pub fn find_nearest(
        &mut self,
        router: &Router,
        from: impl Into<[f32; 3]>,
        goals: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        options: &PathOptions,
        path: &mut Path,
    ) -> Result<()> {
        self.begin(router, from, goals, options)?;
        self.advance(router, usize::MAX, path);
        Ok(())
    }

    /// Starts a search for the nearest of one or more goals, to be run by [`resume`](Self::resume).
    /// It keeps a snapshot of the router, and ends any search that this searcher had under way.
    ///
    /// The path comes in the frame in which the search was started. If the world's origin is shifted
    /// meanwhile, [move the path](Path::shift_origin) once it has come.
    pub fn start(
        &mut self,
        router: &Router,
        from: impl Into<[f32; 3]>,
        goals: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        options: &PathOptions,
    ) -> Result<()> {
        self.begin(router, from, goals, options)?;
        self.paused = Some(router.clone());
        Ok(())
    }

    /// Expands up to `nodes` more nodes. Returns true once the search has ended and filled `path`,
    /// with the same path as [`find`](Self::find) whatever the budgets were.
    pub fn resume(&mut self, nodes: usize, path: &mut Path) -> Result<bool> {
        let Some(router) = self.paused.take() else {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "this searcher has no search under way; start one first",
            ));
        };
        let ended = self.advance(&router, nodes, path);
        self.paused = (!ended).then_some(router);
        Ok(ended)
    }

    /// Fills `found` with every polygon that a walk without links can reach for `max_cost` or less, cheapest first.
    /// It stays empty if there is no ground near `from`.
    pub fn find_reachable(
        &mut self,
        router: &Router,
        from: impl Into<[f32; 3]>,
        max_cost: f32,
        options: &PathOptions,
        found: &mut Vec<Reach>,
    ) -> Result<()> {
        let (from, mesh) = (router.origin().point_in("the start", from)?, router.require_mesh()?);
        check_max_cost(max_cost).and(options.check())?;
        self.paused = None;
        found.clear();
        let filter = options.filter.as_ref().unwrap_or(&router.profile.filter);
        if let Some(start) = mesh.nearest_spot(
            from - Vec3::Y * router.profile.lift_to(options.anchor),
            options.extents.map_or(mesh.default_extents(), Vec3::from),
            filter,
        ) {
            self.journey.ground.reach(
                mesh,
                start,
                filter,
                options.speed.unwrap_or(router.profile.speed),
                max_cost,
                found,
            );
        }
        Ok(())
    }

    fn begin(
        &mut self,
        router: &Router,
        from: impl Into<[f32; 3]>,
        goals: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        options: &PathOptions,
    ) -> Result<()> {
        options.check_for(router.profile())?;
        self.paused = None;
        let (profile, request) = (router.profile(), &mut self.journey.request);
        request.lift = profile.lift_to(options.anchor);
        request.from = router.origin().point_in("the start", from)? - Vec3::Y * request.lift;
        request.goals.clear();
        for goal in goals {
            request.goals.push(router.origin().point_in("the goal", goal)? - Vec3::Y * request.lift);
        }
        if request.goals.is_empty() {
            return Err(Error::new(ErrorKind::InvalidValue, "the list of goals is empty; give at least one"));
        }
        request.search = options.search.unwrap_or(profile.search);
        request.tuning = options.tuning.unwrap_or(profile.tuning);
        request.partial = options.partial.unwrap_or(profile.partial);
        request.max_cost = options.max_cost.unwrap_or(f32::INFINITY);
        request.points = options.points;
        request.extents = options.extents.map(Vec3::from);
        request.filter.copy_from(options.filter.as_ref().unwrap_or(&profile.filter));
        request.speed = options.speed.unwrap_or(profile.speed);
        request.fly_speed = options.fly_speed.or(profile.fly_speed).unwrap_or(request.speed);
        request.fly_weight = options.fly_weight.unwrap_or(profile.fly_weight);
        request.tags = options.tags.unwrap_or(profile.tags);
        self.trace.iter_mut().for_each(|trace| trace.clear());
        self.journey.begin(router, None, Means::All);
        Ok(())
    }

    fn advance(&mut self, router: &Router, mut budget: usize, path: &mut Path) -> bool {
        let has_ended = match &mut self.trace {
            Some(trace) => trace.follow(&mut self.journey, router, budget),
            None => self.journey.advance(router, &mut budget),
        };
        if !has_ended {
            return false;
        }
        let Journey { best, request, .. } = &self.journey;
        if !best.is_complete() && router.state() == BakeState::NotBuilt {
            // The data that is missing might have had a way.
            path.reset(Status::NotBuilt);
        } else if request.points {
            path.clone_from(best)
        } else {
            path.take_figures(best)
        }
        path.raise(request.lift);
        path.set_origin(router.origin());
        router.path_log.iter().for_each(|log| log.note(path));
        true
    }
}
