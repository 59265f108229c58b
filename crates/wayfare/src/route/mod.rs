//! Routes for one kind of character, over whatever data it has: ground, air or both.

mod given;
mod options;
mod searcher;
mod smooth;

pub use options::PathOptions;
pub use searcher::Searcher;

use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result, finite_point};
use crate::mesh::{Ground, NavMesh};
use crate::path::Path;
use crate::profile::Profile;
use crate::volume::{Air, NavVolume};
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

    /// Its ground under its profile's filter, for the questions that need no search. It is an error
    /// if it has none.
    pub fn ground(&self) -> Result<Ground<'_>> {
        Ok(Ground::new(self.require_mesh()?, &self.profile.filter))
    }

    pub(crate) fn require_mesh(&self) -> Result<&NavMesh> {
        self.mesh().ok_or_else(|| {
            Error::new(ErrorKind::InvalidValue, "this profile has no ground; use one that walks")
        })
    }

    /// Its air, if it flies.
    pub fn volume(&self) -> Option<&NavVolume> {
        self.volume.as_ref()
    }

    /// Its air under its profile's filter, for the questions that need no search. It is an error if it
    /// has none.
    pub fn air(&self) -> Result<Air<'_>> {
        Ok(Air::new(self.require_volume()?, &self.profile.filter))
    }

    fn require_volume(&self) -> Result<&NavVolume> {
        self.volume()
            .ok_or_else(|| Error::new(ErrorKind::InvalidValue, "this profile has no air; use one that flies"))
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
        let find = |(searcher, path): &mut (Searcher, Path), index: usize| {
            searcher.find(self, trips[index][0], trips[index][1], options, path).map(|()| path.clone())
        };
        workers.map(trips.len(), find).into_iter().collect()
    }

    /// Adds points to the walking legs of a path that this router found, so that they follow the
    /// surface to within half a cell's height. Seen from above the path stays as it is.
    pub fn hug_ground(&self, path: &mut Path) -> Result<()> {
        self.mesh().map_or(Ok(()), |mesh| mesh.hug_ground(path))
    }
}
