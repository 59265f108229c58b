//! Saving and loading a world, whole or a region at a time.

use std::sync::Arc;

use super::World;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Bounds, Coverage, Layout, Level, Origin};
use crate::mesh::NavMesh;
use crate::route::{BakeState, Data};
use crate::store::{self, Contents, NavFile, NavRegion};
use crate::work::{Pace, Workers, finish};

impl World {
    /// Loads a `.nav` file's bytes. Every part is verified, and nothing is baked.
    ///
    /// ```
    /// # use wayfare::{Level, Profile, Shape, World};
    /// # let mut level = Level::new();
    /// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// let mut world = World::new(level);
    /// world.add_profile(Profile::walker(0.3, 1.8).with_name("guard"))?;
    ///
    /// let loaded = World::from_bytes(&world.to_bytes())?;
    /// let guard = loaded.profile_named("guard").unwrap();
    /// assert!(loaded.path(guard, [1.0, 0.0, 1.0], [9.0, 0.0, 9.0])?.is_complete());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        store::load(bytes).map(|(contents, _)| Self::from_contents(contents))
    }

    /// The bytes of a `.nav` file: the profiles, the data that is loaded, the props, and the level with its
    /// geometry. Changes that have yet to take effect are in it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut settled = self.clone();
        settled.apply_changes();
        store::save(&settled.contents(), None)
    }

    /// What queries now see.
    pub(super) fn contents(&self) -> Contents {
        Contents {
            level: self.level.clone(),
            has_geometry: self.has_geometry,
            stamp: self.stamp(),
            layout: self.rebuilds.applied.clone(),
            links: self.links.clone(),
            routers: self.routers.clone(),
            data: Data::of(&self.routers),
        }
    }

    /// A world with a file's profiles and props, of which no [region](Self::load_region) is loaded yet.
    pub fn from_file(file: &NavFile) -> Self {
        let layout = Layout { coverage: Coverage::uniform(false), ..file.outline.layout.clone() };
        Self::from_contents(Contents { layout, ..Contents::clone(&file.outline) })
    }

    /// A world that bakes only one region of a level, as [`NavFile::region`] describes it. A side of the box
    /// that reaches the level's own edge goes on for ever, so regions that cover the level leave nothing out.
    pub fn for_region(level: Level, mut region: Bounds) -> Result<Self> {
        Coverage::of_region(region)?;
        let edge =
            level.geometry_bounds().zip(level.bounds()).map(|(extent, bounds)| extent.intersection(bounds));
        if let Some(Bounds { min, max }) = edge.or(level.geometry_bounds()).or(level.bounds()) {
            // A region beyond the level would reach its near edge too.
            let overlaps = |axis: usize| region.min[axis] < max[axis] && min[axis] < region.max[axis];
            for axis in [0, 2].into_iter().filter(|&axis| overlaps(axis)).collect::<Vec<_>>() {
                region.min[axis] =
                    if region.min[axis] <= min[axis] { f32::NEG_INFINITY } else { region.min[axis] };
                region.max[axis] =
                    if region.max[axis] >= max[axis] { f32::INFINITY } else { region.max[axis] };
            }
        }
        let mut world = Self::new(level);
        world.layout.coverage = Coverage::of_region(region)?;
        world.rebuilds.applied = world.layout.clone();
        Ok(world)
    }

    /// Joins files that were baked [for regions](Self::for_region) of one level, with the same profiles.
    /// If none is [missing](Self::missing_regions), the result saves to the same bytes as one whole bake.
    pub fn merge(files: &[NavFile], workers: &Workers) -> Result<Self> {
        let Some(first) = files.first() else {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "there is nothing to merge; give at least one file",
            ));
        };
        let mut world = Self::from_file(first);
        world.set_workers(workers.clone());
        for file in files {
            let [own, other] =
                [first, file].map(|file| file.outline.routers.iter().map(|router| router.profile()));
            if !own.eq(other) || first.outline.has_geometry != file.outline.has_geometry {
                return Err(mismatch("with other profiles, or only one of them with its geometry"));
            }
            world.load_region(file.region(Bounds::new([f32::NEG_INFINITY; 3], [f32::INFINITY; 3]))?)?;
            if !first.outline.has_changes_of(&file.outline)
                || first.outline.level.names() != file.outline.level.names()
            {
                return Err(mismatch("with other props, links, edits or names of areas"));
            }
        }
        world.apply_changes();
        let (mut data, pace) = (Data::of(&world.routers), Pace::at_once(world.workers()));
        data.meshes.iter_mut().for_each(|mesh| finish(mesh.survey(&pace)));
        world.routers.iter_mut().for_each(|router| data.hand_to(router));
        world.attach_links();
        world.news.clear();
        Ok(world)
    }

    /// Adds a region's tiles to every profile's data, where that is not loaded yet. It takes effect like
    /// any other change. Props apply to it as if it had always been there, and so do the edits that it had.
    ///
    /// For a profile that the file lacks, the region is baked, if the world has its geometry. It is an error
    /// if the region is of another level, or was baked for a profile with other settings. The world then
    /// stays as it was.
    pub fn load_region(&mut self, region: NavRegion) -> Result<()> {
        let theirs = &region.outline;
        if self.stamp() != theirs.stamp || !self.level.has_settings_of(&theirs.level) {
            return Err(mismatch("from another level, or with other bounds, zones or cleanup"));
        }
        for (index, router) in self.routers.iter().enumerate() {
            let is_served = router.mesh().is_none_or(|mesh| region.ground_for(mesh).is_some())
                && router.volume().is_none_or(|volume| region.air_for(volume).is_some());
            let is_theirs = theirs.routers.get(index).is_some_and(|other| {
                other.profile().name == router.profile().name && other.state() != BakeState::NotBuilt
            });
            let can_bake = cfg!(feature = "bake")
                && self.has_geometry
                && !router.mesh().is_some_and(NavMesh::is_imported);
            if !is_served && (is_theirs || !can_bake) {
                return Err(mismatch("for other bodies, or with other cells or voxels"));
            }
        }
        self.layout.coverage = self.layout.coverage.combined(&region.coverage, |has, comes| has || comes);
        self.rebuilds.arrivals.push(region);
        Ok(())
    }

    /// Lets go of the tiles of a region, as [`NavFile::region`] describes it. It takes effect like any
    /// other change. A path that might need them is then [`NotLoaded`](crate::Status::NotLoaded).
    pub fn unload_region(&mut self, region: Bounds) -> Result<()> {
        self.layout.coverage =
            self.layout.coverage.combined(&Coverage::of_region(region)?, |has, goes| has && !goes);
        Ok(())
    }

    /// Boxes in the level's frame that make up what is not loaded. They may be endless.
    pub fn missing_regions(&self) -> Vec<Bounds> {
        self.layout.coverage.inverted().boxes()
    }

    pub(super) fn stamp(&self) -> u32 {
        *self.stamp.get_or_init(|| store::stamp_of(&self.level))
    }

    pub(super) fn from_contents(
        Contents { level, has_geometry, stamp, layout, links, mut routers, .. }: Contents,
    ) -> Self {
        routers.iter_mut().for_each(|router| router.set_origin(Origin::default()));
        let mut world = Self {
            level,
            has_geometry,
            stamp: Arc::new(stamp.into()),
            layout,
            links,
            routers,
            ..Self::new(Level::new())
        };
        world.rebuilds.applied = world.layout.clone();
        world.attach_links();
        world
    }
}

fn mismatch(how: &str) -> Error {
    let message =
        format!("the region was baked {how}; bake all regions from one level with the same settings");
    Error::new(ErrorKind::Mismatch, message)
}
