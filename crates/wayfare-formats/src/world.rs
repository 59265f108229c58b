//! From what was read to a world: each profile gets the ready-made navmesh, or a bake.

use std::fmt;

use wayfare::{BakeOptions, Bounds, LinkProblemKind, MeshBuilder, NavMesh, Profile, WarningKind, World};

use crate::contents::Contents;
use crate::error::Result;
use crate::link_notes::link_notes;
use crate::profile::ProfileSettings;
use crate::scene::Scene;

/// A likely mistake in a level or its settings, or a repair to its navmesh.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    message: String,
    settings: Vec<&'static str>,
}

impl Warning {
    /// The settings that can mend it, as in [`Error::settings`](crate::Error::settings).
    pub fn settings(&self) -> &[&'static str] {
        &self.settings
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl Scene {
    /// Reads the level and makes a world with every profile, or with the default character if there is none.
    pub fn to_world(&self, options: &BakeOptions) -> Result<(World, Vec<Warning>)> {
        let default = || ProfileSettings::default().to_profile(self.level.has_voxels()).with_name("default");
        let profiles = if self.profiles.is_empty() { vec![default()] } else { self.profiles.clone() };
        let options = options.clone().with_memory_limit(self.memory_limit.unwrap_or(options.memory_limit));
        self.level.read_contents()?.into_world(profiles, &options)
    }
}

impl Contents {
    /// A world with these profiles. Walkers get the navmesh if there is one, and all else is baked.
    ///
    /// ```
    /// use wayfare::{BakeOptions, Profile};
    /// use wayfare_formats::LevelSource;
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("yard.obj");
    /// wayfare_formats::write_file(&path, "v 0 0 0\nv 0 0 20\nv 30 0 20\nv 30 0 0\nf 1 2 3 4\n")?;
    ///
    /// let contents = LevelSource::new(&path).with_as_navmesh(true).read_contents()?;
    /// let (world, _warnings) = contents.into_world([Profile::walker(0.3, 1.8)], &BakeOptions::new())?;
    /// let guard = world.profiles().next().unwrap();
    /// assert_eq!(world.path(guard, [0.0, 0.0, 0.0], [30.0, 0.0, 0.0])?.length(), 30.0);
    /// # Ok::<(), wayfare_formats::Error>(())
    /// ```
    pub fn into_world(
        self,
        profiles: impl IntoIterator<Item = Profile>,
        options: &BakeOptions,
    ) -> Result<(World, Vec<Warning>)> {
        let mut world = World::new(self.level);
        self.groups.add_to(&mut world)?;
        add_profiles(world, self.navmesh.as_ref(), &self.body, profiles, options)
    }

    /// The same for only one region, in the engine's axes, as [`World::for_region`] describes it.
    pub fn into_world_for_region(
        self,
        region: Bounds,
        profiles: impl IntoIterator<Item = Profile>,
        options: &BakeOptions,
    ) -> Result<(World, Vec<Warning>)> {
        let mut world = World::for_region(self.level, region)?;
        self.groups.add_to(&mut world)?;
        add_profiles(world, self.navmesh.as_ref(), &self.body, profiles, options)
    }
}

/// `body` is what the navmesh was baked for.
fn add_profiles(
    mut world: World,
    navmesh: Option<&MeshBuilder>,
    body: &ProfileSettings,
    profiles: impl IntoIterator<Item = Profile>,
    options: &BakeOptions,
) -> Result<(World, Vec<Warning>)> {
    let mut warnings = Vec::new();
    if let Some(workers) = &options.workers {
        world.set_workers(workers.clone());
    }
    for profile in profiles {
        let (profile, mesh) = match navmesh.filter(|_| profile.moves.walks()) {
            Some(builder) => {
                let profile = with_body(profile, body, &mut warnings);
                let mesh = mesh_for(&profile, builder, &world, &mut warnings)?;
                (profile, Some(mesh))
            }
            None => (profile, None),
        };
        let id = world.add_unbaked_profile(profile)?;
        mesh.map_or(Ok(()), |mesh| world.set_mesh(id, mesh))?;
        let report = world.bake(id, options)?;
        let (of_links, others): (Vec<_>, Vec<_>) =
            report.warnings.iter().partition(|warning| warning.kind() == WarningKind::Link);
        others.into_iter().for_each(|warning| warn(&mut warnings, warning, warning.settings()));
        // The engine's own words have its own axes.
        if !of_links.is_empty() {
            let notes = link_notes(&world, id)?.into_iter();
            let unattached = notes.filter(|note| note.kind == LinkProblemKind::Unattached);
            unattached.for_each(|note| warn(&mut warnings, note, &[]));
        }
    }
    Ok((world, warnings))
}

fn warn(warnings: &mut Vec<Warning>, message: impl ToString, settings: &'static [&'static str]) {
    let warning = Warning { message: message.to_string(), settings: settings.to_vec() };
    if !warnings.contains(&warning) {
        warnings.push(warning);
    }
}

fn body_of(profile: &Profile) -> [Option<f32>; 6] {
    let Profile { radius, height, step_height, max_slope, cell_size, cell_height, .. } = *profile;
    [Some(radius), Some(height), step_height, Some(max_slope), cell_size, cell_height]
}

/// The profile with the body that the navmesh was baked for.
fn with_body(profile: Profile, body: &ProfileSettings, warnings: &mut Vec<Warning>) -> Profile {
    let fitted = body.apply_to(profile.clone());
    let [given, kept, unset] =
        [&profile, &fitted, &ProfileSettings::default().to_profile(false)].map(body_of);
    if (0..given.len()).any(|value| given[value] != kept[value] && given[value] != unset[value]) {
        let Profile { radius, height, .. } = fitted;
        let message = format!(
            "the navmesh was baked for a radius of {radius} m and a height of {height} m, so profile {:?} gets that body in place of its own",
            profile.name
        );
        warn(warnings, message, &[]);
    }
    fitted
}

/// The mesh of an equal body, or else a new one.
fn mesh_for(
    profile: &Profile,
    builder: &MeshBuilder,
    world: &World,
    warnings: &mut Vec<Warning>,
) -> Result<NavMesh> {
    let routers = world.profiles().filter_map(|id| world.router(id).ok());
    let mut alike = routers.filter(|router| body_of(router.profile()) == body_of(profile));
    if let Some(mesh) = alike.find_map(|router| router.mesh()) {
        return Ok(mesh.clone());
    }
    let (mesh, repairs) = builder.build(profile)?;
    for mut repair in repairs {
        repair.place = world.level().up_axis().from_engine(repair.place);
        warn(warnings, repair, &[]);
    }
    if world.level().bounds().is_some() && !profile.moves.flies() {
        warn(warnings, "bounds do not cut a ready-made navmesh, so walkers have all of it", &["bounds"]);
    }
    Ok(mesh)
}
