//! Giving a world's profiles their data, and taking it away again.
//!
//! Profiles with equal bodies share their data. After an error the world is as it was.

use std::sync::Arc;

use super::World;
#[cfg(feature = "bake")]
use crate::bake::{BakeOptions, BakeReport};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cleanup, Level, Origin};
use crate::handle::ProfileId;
use crate::mesh::NavMesh;
use crate::profile::Profile;
use crate::route::Router;

impl World {
    /// Adds a kind of character without baking for it. Until it has data, its paths are
    /// [`NotBuilt`](crate::Status::NotBuilt).
    pub fn add_unbaked_profile(&mut self, profile: Profile) -> Result<ProfileId> {
        if !profile.name.is_empty() && self.profile_named(&profile.name).is_some() {
            let message =
                format!("there already is a profile called {:?}; give this one another name", profile.name);
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        self.routers.push(self.new_router(profile)?);
        Ok(self.id_of(self.routers.len() - 1))
    }

    /// Adds a kind of character that walks on a ready-made mesh, as [`set_mesh`](Self::set_mesh)
    /// describes. If it also flies, its air is baked from the level.
    pub fn add_profile_with_mesh(&mut self, profile: Profile, mesh: NavMesh) -> Result<ProfileId> {
        self.add_and(profile, |world, id| {
            world.set_mesh(id, mesh)?;
            #[cfg(feature = "bake")]
            world.bake(id, &BakeOptions::new())?;
            Ok(id)
        })
    }

    /// Has a profile walk on a ready-made mesh, such as one from a [`MeshBuilder`](crate::MeshBuilder).
    ///
    /// The level's zones are marked on the mesh, and the level's cleanup, if it has been set, replaces
    /// the mesh's. Profiles that are given the same mesh share it. No bake replaces it or shares it,
    /// and a later level's zones reach it only if it is given again.
    pub fn set_mesh(&mut self, profile: ProfileId, mut mesh: NavMesh) -> Result<()> {
        let router = self.router(profile)?.clone();
        // The level's seeds are in the level's frame.
        mesh.origin = Origin::default();
        let own = || self.routers.iter().filter_map(Router::mesh).filter(|other| other.is_imported());
        if !own().any(|other| other.is_same(&mesh)) {
            if !mesh.is_imported() {
                router.clone().with_mesh(mesh.clone())?;
                mesh = mesh.into_imported(Vec::new());
            }
            mesh.mark_prisms(&self.level.zones);
            if *self.level.cleanup() != Cleanup::new() {
                mesh.set_cleanup(self.level.cleanup().clone())?;
            }
            mesh = own().find(|other| other.is_equal(&mesh)).cloned().unwrap_or(mesh);
        }
        let mut router = router.with_mesh(mesh)?;
        router.out_of_date &= router.volume.is_some();
        self.routers[profile.index as usize] = router;
        Ok(())
    }

    /// Changes a profile's ground, for example with [`NavMesh::set_marks`]. Profiles that shared the
    /// ground go on sharing it, and snapshots taken before stay as they were. A new bake after
    /// [`set_level`](Self::set_level) or [`clear`](Self::clear) starts from the level's marks again.
    pub fn edit_mesh(
        &mut self,
        profile: ProfileId,
        edit: impl FnOnce(&mut NavMesh) -> Result<()>,
    ) -> Result<()> {
        let old = self.router(profile)?.require_mesh()?.clone();
        let mut new = old.clone();
        edit(&mut new)?;
        // The edit may have put another mesh in its place.
        new.origin = self.origin;
        let meshes = self.routers.iter_mut().filter_map(|router| router.mesh.as_mut());
        meshes.filter(|mesh| mesh.is_same(&old)).for_each(|mesh| *mesh = new.clone());
        Ok(())
    }

    /// Replaces the level. If the new one differs, baked data goes on answering queries, but is
    /// [`OutOfDate`](crate::BakeState::OutOfDate) until it is baked again.
    pub fn set_level(&mut self, level: Level) {
        if level != *self.level {
            for router in &mut self.routers {
                router.out_of_date =
                    router.volume.is_some() || router.mesh().is_some_and(|mesh| !mesh.is_imported());
            }
            self.forget_triangles();
            (self.level, self.has_geometry) = (Arc::new(level), true);
        }
    }

    /// Lets go of a profile's data. It is freed once no other profile and no snapshot has it.
    pub fn clear(&mut self, profile: ProfileId) -> Result<()> {
        let cleared = self.new_router(self.router(profile)?.profile().clone())?;
        self.routers[profile.index as usize] = cleared;
        Ok(())
    }

    /// Lets go of the level's geometry, here and in files. No other body can be baked afterwards,
    /// and a flier that clips a wall can no longer tell on which side of it it is.
    pub fn drop_geometry(&mut self) {
        self.forget_triangles();
        (self.level, self.has_geometry) = (Arc::new(self.level.without_geometry()), false);
    }

    fn new_router(&self, profile: Profile) -> Result<Router> {
        let mut router = Router::new(profile)?;
        router.set_origin(self.origin);
        Ok(router)
    }

    fn forget_triangles(&mut self) {
        self.routers
            .iter_mut()
            .filter_map(|router| router.volume.as_mut())
            .for_each(|volume| volume.forget_triangles());
    }

    /// Adds a profile, and takes it out again if `finish` fails.
    fn add_and<T>(
        &mut self,
        profile: Profile,
        finish: impl FnOnce(&mut Self, ProfileId) -> Result<T>,
    ) -> Result<T> {
        let id = self.add_unbaked_profile(profile)?;
        finish(self, id).inspect_err(|_| drop(self.routers.pop()))
    }
}

#[cfg(feature = "bake")]
impl World {
    /// Adds a kind of character and bakes for it.
    pub fn add_profile(&mut self, profile: Profile) -> Result<ProfileId> {
        Ok(self.add_profile_with(profile, &BakeOptions::new())?.0)
    }

    /// The same, with progress, cancelling and the bake's warnings.
    pub fn add_profile_with(
        &mut self,
        profile: Profile,
        options: &BakeOptions,
    ) -> Result<(ProfileId, BakeReport)> {
        self.add_and(profile, |world, id| Ok((id, world.bake(id, options)?)))
    }

    /// Bakes whatever of a profile's data is missing or out of date.
    pub fn bake(&mut self, profile: ProfileId, options: &BakeOptions) -> Result<BakeReport> {
        let (mut router, mut report) = (self.router(profile)?.clone(), BakeReport::default());
        let (settings, current) =
            (self.router(profile)?.profile(), || self.routers.iter().filter(|other| !other.out_of_date));
        if let Some(mesh) = router.mesh().filter(|mesh| mesh.is_imported()) {
            report = BakeReport::of_cleanup(mesh, &self.level);
        } else if settings.moves.walks() {
            let mut meshes = current().filter_map(Router::mesh);
            router.mesh =
                Some(match meshes.find(|mesh| mesh.body == settings.ground_body() && !mesh.is_imported()) {
                    Some(shared) => shared.clone(),
                    None => {
                        report.absorb(NavMesh::bake(&self.level, settings, &self.bake_options(options)?)?)
                    }
                });
        }
        if settings.moves.flies() {
            let body = settings.air_body(self.level.voxel_size);
            router.volume =
                Some(match current().filter_map(Router::volume).find(|volume| volume.body == body) {
                    Some(shared) => shared.clone(),
                    None => report.absorb(crate::volume::NavVolume::bake(
                        &self.level,
                        settings,
                        &self.bake_options(options)?,
                    )?),
                });
        }
        router.out_of_date = false;
        router.set_origin(self.origin);
        self.routers[profile.index as usize] = router;
        Ok(report)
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
