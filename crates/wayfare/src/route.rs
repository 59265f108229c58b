//! Routes for one kind of character, over whatever data it has: ground, air or both.

use crate::area::Filter;
use crate::error::{Result, finite_point, require, require_positive};
use crate::math::Vec3;
use crate::mesh::{GroundSearch, NavMesh};
use crate::path::{Pace, Path, Status};
use crate::profile::Profile;
use crate::volume::{AirSearch, NavVolume};
use crate::work::Workers;

/// A profile with its navigation data. A clone is a cheap snapshot that can go to another thread.
///
/// A [`World`](crate::World) has one for each profile. Without a world, make your own:
///
/// ```
/// use wayfare::{BakeOptions, Level, NavMesh, PathOptions, Profile, Router, Shape};
///
/// let mut level = Level::new();
/// level.add(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let guard = Profile::walker(0.3, 1.8);
/// let (mesh, _report) = NavMesh::bake(&level, &guard, &BakeOptions::new())?;
/// let router = Router::new(guard)?.with_mesh(mesh);
/// let path = router.path([2.0, 0.0, 2.0], [22.0, 0.0, 2.0], &PathOptions::new().with_speed(2.0))?;
/// assert_eq!(path.seconds(), 10.0);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Router {
    profile: std::sync::Arc<Profile>,
    mesh: Option<NavMesh>,
    volume: Option<NavVolume>,
}

/// What one query does differently from its profile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PathOptions {
    /// Metres a second on the ground.
    pub speed: Option<f32>,
    /// Metres a second in the air.
    pub fly_speed: Option<f32>,
    /// How far from the start and the goal to look for ground, each way along each axis. By default
    /// the body's height to the side, and twice that up and down.
    pub extents: Option<[f32; 3]>,
}

impl PathOptions {
    /// Everything as the profile has it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`speed`](Self::speed).
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets [`fly_speed`](Self::fly_speed).
    pub fn with_fly_speed(self, speed: f32) -> Self {
        Self { fly_speed: Some(speed), ..self }
    }

    /// Sets [`extents`](Self::extents).
    pub fn with_extents(self, extents: impl Into<[f32; 3]>) -> Self {
        Self { extents: Some(extents.into()), ..self }
    }

    fn check(&self) -> Result<()> {
        self.speed.map_or(Ok(()), |speed| require_positive("speed", speed))?;
        self.fly_speed.map_or(Ok(()), |speed| require_positive("fly_speed", speed))?;
        let mut extents = self.extents.into_iter().flatten();
        extents.try_for_each(|extent| {
            require("extents", extent, extent >= 0.0, "finite and 0 or above along each axis")
        })
    }
}

impl Router {
    /// A router with no data yet.
    pub fn new(profile: Profile) -> Result<Self> {
        profile.check()?;
        Ok(Self { profile: profile.into(), mesh: None, volume: None })
    }

    /// Walks on this mesh.
    pub fn with_mesh(self, mesh: NavMesh) -> Self {
        Self { mesh: Some(mesh), ..self }
    }

    /// Flies in this volume.
    pub fn with_volume(self, volume: NavVolume) -> Self {
        Self { volume: Some(volume), ..self }
    }

    /// Changes the filter that its queries use unless they bring their own.
    pub fn set_filter(&mut self, filter: Filter) -> Result<()> {
        filter.check()?;
        std::sync::Arc::make_mut(&mut self.profile).filter = filter;
        Ok(())
    }

    /// Its profile.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Its ground, if it walks.
    pub fn mesh(&self) -> Option<&NavMesh> {
        self.mesh.as_ref()
    }

    /// Its air, if it flies.
    pub fn volume(&self) -> Option<&NavVolume> {
        self.volume.as_ref()
    }

    /// The nearest point where the body can be, on the ground or in the air.
    pub fn nearest_point(&self, point: impl Into<[f32; 3]>) -> Result<Option<[f32; 3]>> {
        let point = finite_point("the point", point)?;
        let ground = self.mesh().map(|mesh| mesh.nearest_point(point)).transpose()?.flatten();
        let air = self.volume().map(|volume| volume.nearest_point(point)).transpose()?.flatten();
        let distance = |found: &[f32; 3]| point.distance_squared((*found).into());
        Ok([ground, air].into_iter().flatten().min_by(|a, b| distance(a).total_cmp(&distance(b))))
    }

    /// Finds a path. This allocates; for many queries keep a [`Searcher`].
    pub fn path(
        &self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        options: &PathOptions,
    ) -> Result<Path> {
        let mut path = Path::new();
        Searcher::new().find(self, from, to, options, &mut path)?;
        Ok(path)
    }

    /// Finds a path for each start and goal, on all the workers' threads.
    pub fn paths(
        &self,
        trips: &[[[f32; 3]; 2]],
        options: &PathOptions,
        workers: &Workers,
    ) -> Result<Vec<Path>> {
        let find = |searcher: &mut Searcher, index: usize| {
            let mut path = Path::new();
            searcher.find(self, trips[index][0], trips[index][1], options, &mut path).map(|()| path)
        };
        workers.map(trips.len(), find).into_iter().collect()
    }

    /// Adds points to the walking legs of a path that this router found, so that they follow the
    /// surface to within half a cell's height. Seen from above the path stays as it is.
    pub fn hug_ground(&self, path: &mut Path) -> Result<()> {
        self.mesh().map_or(Ok(()), |mesh| mesh.hug_ground(path))
    }
}

/// The scratch memory of searches. Once it has grown, a query with it allocates nothing.
///
/// ```
/// # use wayfare::{Level, Path, PathOptions, Profile, Searcher, Shape, World};
/// # let mut level = Level::new();
/// # level.add(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// # let mut world = World::new(level);
/// # let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
/// let (mut searcher, mut path) = (Searcher::new(), Path::new());
/// for x in [5.0, 10.0, 15.0] {
///     searcher.find(world.router(guard)?, [1.0, 0.0, 1.0], [x, 0.0, 9.0], &PathOptions::new(), &mut path)?;
///     assert!(path.is_complete());
/// }
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Searcher {
    ground: GroundSearch,
    air: AirSearch,
    flight: Path,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fills `path` with the way from one point to another, or with the reason why there is none.
    ///
    /// A character that both walks and flies gets the cheaper of the walk and the flight.
    pub fn find(
        &mut self,
        router: &Router,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        options: &PathOptions,
        path: &mut Path,
    ) -> Result<()> {
        let (from, to) = (finite_point("the start", from)?, finite_point("the goal", to)?);
        options.check()?;
        let profile = router.profile();
        let speed = options.speed.unwrap_or(profile.speed);
        path.reset(Status::StartOutside);
        if let Some(mesh) = router.mesh() {
            // One who can fly to a point in the air does not settle for the ground under it.
            let default =
                if router.volume.is_some() { mesh.standing_extents() } else { mesh.default_extents() };
            self.ground.find(
                mesh,
                from,
                to,
                options.extents.map_or(default, Vec3::from),
                Pace { speed, weight: 1.0 },
                path,
            );
        }
        if let Some(volume) = router.volume() {
            let pace = Pace {
                speed: options.fly_speed.or(profile.fly_speed).unwrap_or(speed),
                weight: profile.fly_weight,
            };
            if !path.is_complete() {
                self.air.find(volume, from, to, pace, path);
            } else if from.distance(to) / pace.speed * pace.weight < path.cost() {
                self.air.find(volume, from, to, pace, &mut self.flight);
                if self.flight.is_complete() && self.flight.cost() < path.cost() {
                    std::mem::swap(path, &mut self.flight);
                }
            }
        }
        Ok(())
    }
}
