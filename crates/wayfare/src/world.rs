//! All of it together: a level, and the navigation data of each kind of character in it.

use std::sync::Arc;

use crate::area::Filter;
#[cfg(feature = "bake")]
use crate::bake::{BakeOptions, BakeReport};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cleanup, Level};
use crate::handle::{ProfileId, stale};
use crate::mesh::NavMesh;
use crate::path::Path;
use crate::profile::Profile;
use crate::route::{PathOptions, Router};
use crate::store;
use crate::work::Workers;

/// A level and the characters that move through it. A clone is a cheap snapshot.
///
/// ```
/// use wayfare::{Level, Profile, Shape, World};
///
/// let mut level = Level::new();
/// level.add(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// level.add(Shape::cuboid([14.0, 0.0, 0.0], [16.0, 3.0, 14.0]))?;
///
/// let mut world = World::new(level);
/// let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
/// let crow = world.add_profile(Profile::flier(0.2))?;
///
/// let round = world.path(guard, [3.0, 0.0, 3.0], [27.0, 0.0, 3.0])?;
/// let over = world.path(crow, [3.0, 1.0, 3.0], [27.0, 1.0, 3.0])?;
/// assert!(over.is_complete() && over.length() < round.length());
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    level: Arc<Level>,
    /// False for a file that was saved without its geometry.
    has_geometry: bool,
    routers: Vec<Router>,
    /// Started when they are first needed, so that a world that only answers queries has no threads.
    workers: std::sync::OnceLock<Workers>,
}

impl World {
    /// A world with no profiles yet.
    pub fn new(level: Level) -> Self {
        Self { level: Arc::new(level), has_geometry: true, routers: Vec::new(), workers: Default::default() }
    }

    /// Loads a `.nav` file's bytes. Every part is verified, and nothing is baked.
    ///
    /// ```
    /// # use wayfare::{Level, Profile, Shape, World};
    /// # let mut level = Level::new();
    /// # level.add(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// let mut world = World::new(level);
    /// world.add_profile(Profile::walker(0.3, 1.8).with_name("guard"))?;
    ///
    /// let loaded = World::from_bytes(&world.to_bytes())?;
    /// let guard = loaded.profile_named("guard").unwrap();
    /// assert!(loaded.path(guard, [1.0, 0.0, 1.0], [9.0, 0.0, 9.0])?.is_complete());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let store::Loaded { level, has_geometry, routers } = store::load(bytes)?;
        Ok(Self { has_geometry, routers, ..Self::new(level) })
    }

    /// The bytes of a `.nav` file: the profiles, their data, the up axis and the level's geometry.
    pub fn to_bytes(&self) -> Vec<u8> {
        store::save(&self.level, self.has_geometry, &self.routers)
    }

    /// Lets go of the level's geometry, here and in files. Queries need none, but no other body can
    /// be baked afterwards.
    pub fn drop_geometry(&mut self) {
        (self.level, self.has_geometry) = (Arc::new(self.level.without_geometry()), false);
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Sets the threads that this world works on. By default there is one for each core.
    pub fn set_workers(&mut self, workers: Workers) {
        self.workers = workers.into();
    }

    /// The threads that this world works on.
    pub fn workers(&self) -> &Workers {
        self.workers.get_or_init(Workers::default)
    }

    /// Adds a kind of character that walks on a ready-made mesh, such as one from a
    /// [`MeshBuilder`](crate::MeshBuilder). After an error the world is as it was.
    ///
    /// The level's zones are marked on the mesh, and the level's cleanup, if it has been set, replaces
    /// the mesh's. Profiles that are given the same mesh share it; [`add_profile`](Self::add_profile)
    /// never does. If the character also flies, its air is baked from the level.
    pub fn add_profile_with_mesh(&mut self, profile: Profile, mesh: NavMesh) -> Result<ProfileId> {
        #[cfg(feature = "bake")]
        if profile.moves.flies() {
            return Ok(self.add_profile_with_mesh_and_options(profile, mesh, &BakeOptions::new())?.0);
        }
        if profile.moves.flies() {
            let message =
                "a profile that flies needs the feature \"bake\"; turn it on, or let this one only walk";
            return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["moves"]));
        }
        let mesh = self.adopt(&profile, mesh)?;
        Ok(self.add_router(self.new_router(profile)?.with_mesh(mesh)))
    }

    /// The profiles, in the order in which they were added.
    pub fn profiles(&self) -> impl ExactSizeIterator<Item = ProfileId> {
        (0..self.routers.len()).map(|index| self.id_of(index))
    }

    /// The profile with this name.
    pub fn profile_named(&self, name: &str) -> Option<ProfileId> {
        self.routers.iter().position(|router| router.profile().name == name).map(|index| self.id_of(index))
    }

    /// A profile's settings and data, for every other kind of query.
    pub fn router(&self, profile: ProfileId) -> Result<&Router> {
        let router = self
            .routers
            .get(profile.index as usize)
            .filter(|_| self.id_of(profile.index as usize) == profile);
        router.ok_or_else(|| stale("profile id", "use one that this world gave out"))
    }

    /// Finds a path with the profile's own settings.
    pub fn path(
        &self,
        profile: ProfileId,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
    ) -> Result<Path> {
        self.router(profile)?.path(from, to, &PathOptions::new())
    }

    /// The nearest point where the profile's body can be, if there is one nearby.
    pub fn nearest_point(&self, profile: ProfileId, point: impl Into<[f32; 3]>) -> Result<Option<[f32; 3]>> {
        self.router(profile)?.nearest_point(point)
    }

    /// Changes a profile's ground, for example with [`NavMesh::set_marks`]. Profiles that shared the
    /// ground go on sharing it, and snapshots taken before stay as they were.
    pub fn edit_mesh(
        &mut self,
        profile: ProfileId,
        edit: impl FnOnce(&mut NavMesh) -> Result<()>,
    ) -> Result<()> {
        let Some(old) = self.router(profile)?.mesh().cloned() else {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "this profile has no ground; use one that walks",
            ));
        };
        let mut new = old.clone();
        edit(&mut new)?;
        for router in
            self.routers.iter_mut().filter(|router| router.mesh().is_some_and(|mesh| mesh.is_same(&old)))
        {
            *router = router.clone().with_mesh(new.clone());
        }
        Ok(())
    }

    /// Changes the filter that a profile's queries use unless they bring their own.
    pub fn set_filter(&mut self, profile: ProfileId, filter: Filter) -> Result<()> {
        self.router(profile)?;
        self.routers[profile.index as usize].set_filter(filter)
    }

    fn new_router(&self, profile: Profile) -> Result<Router> {
        if !profile.name.is_empty() && self.profile_named(&profile.name).is_some() {
            let message =
                format!("there already is a profile called {:?}; give this one another name", profile.name);
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        Router::new(profile)
    }

    fn add_router(&mut self, router: Router) -> ProfileId {
        self.routers.push(router);
        self.id_of(self.routers.len() - 1)
    }

    /// A ready-made mesh as this world has it.
    fn adopt(&self, profile: &Profile, mut mesh: NavMesh) -> Result<NavMesh> {
        if !profile.moves.walks() {
            let message =
                "a profile that only flies has no use for a mesh; let it walk, or add it without one";
            return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["moves"]));
        }
        let own = || self.routers.iter().filter_map(Router::mesh);
        if own().any(|other| other.is_same(&mesh)) {
            return Ok(mesh);
        }
        if !mesh.is_imported() {
            mesh = mesh.into_imported(Vec::new());
        }
        mesh.mark_prisms(&self.level.zones);
        if *self.level.cleanup() != Cleanup::new() {
            mesh.set_cleanup(self.level.cleanup().clone())?;
        }
        Ok(own().find(|other| other.is_equal(&mesh)).cloned().unwrap_or(mesh))
    }

    fn id_of(&self, index: usize) -> ProfileId {
        // Profiles are never removed, so what tells one from another world's is what it is.
        let profile = self.routers[index].profile();
        let mut generation = crc32fast::Hasher::new();
        generation.update(&[profile.moves as u8]);
        generation.update(&profile.radius.to_le_bytes());
        generation.update(profile.name.as_bytes());
        ProfileId { index: index as u32, generation: generation.finalize() }
    }
}

#[cfg(feature = "bake")]
impl World {
    /// Adds a kind of character and bakes for it. Profiles with equal bodies share their data.
    pub fn add_profile(&mut self, profile: Profile) -> Result<ProfileId> {
        Ok(self.add_profile_with(profile, &BakeOptions::new())?.0)
    }

    /// The same, with progress, cancelling and the bake's warnings. After an error the world is as it was.
    pub fn add_profile_with(
        &mut self,
        profile: Profile,
        options: &BakeOptions,
    ) -> Result<(ProfileId, BakeReport)> {
        let (mut router, mut report) = (self.new_router(profile)?, BakeReport::default());
        if router.profile().moves.walks() {
            let body = router.profile().ground_body();
            let mut meshes = self.routers.iter().filter_map(Router::mesh);
            let mesh = match meshes.find(|mesh| mesh.body == body && !mesh.is_imported()) {
                Some(mesh) => mesh.clone(),
                None => {
                    report.absorb(NavMesh::bake(&self.level, router.profile(), &self.bake_options(options)?)?)
                }
            };
            router = router.with_mesh(mesh);
        }
        self.add_with_air(router, options, report)
    }

    /// [`add_profile_with_mesh`](Self::add_profile_with_mesh) with progress, cancelling and warnings.
    pub fn add_profile_with_mesh_and_options(
        &mut self,
        profile: Profile,
        mesh: NavMesh,
        options: &BakeOptions,
    ) -> Result<(ProfileId, BakeReport)> {
        let mesh = self.adopt(&profile, mesh)?;
        let report = BakeReport::of_cleanup(&mesh, &self.level);
        self.add_with_air(self.new_router(profile)?.with_mesh(mesh), options, report)
    }

    fn add_with_air(
        &mut self,
        mut router: Router,
        options: &BakeOptions,
        mut report: BakeReport,
    ) -> Result<(ProfileId, BakeReport)> {
        if router.profile().moves.flies() {
            let body = router.profile().air_body(self.level.voxel_size);
            let volume =
                match self.routers.iter().filter_map(Router::volume).find(|volume| volume.body == body) {
                    Some(volume) => volume.clone(),
                    None => report.absorb(crate::volume::NavVolume::bake(
                        &self.level,
                        router.profile(),
                        &self.bake_options(options)?,
                    )?),
                };
            router = router.with_volume(volume);
        }
        Ok((self.add_router(router), report))
    }

    fn bake_options(&self, options: &BakeOptions) -> Result<BakeOptions> {
        if !self.has_geometry {
            return Err(Error::geometry(
                "this world has no geometry to bake a new body from; bake it from the level instead",
            ));
        }
        Ok(options.clone().with_workers(options.workers.as_ref().unwrap_or_else(|| self.workers()).clone()))
    }
}
