//! Putting files and shapes together into one level.
//!
//! A point goes from its file's units and axes to metres in the level's axes, through its file's
//! transform, and last to the engine's axes, where Y is up.

use std::path::Path;

use wayfare::{Bounds, Level, Transform, UpAxis};

use super::{LevelFile, LevelSource, check_bounds, check_scale, check_verts_per_poly, extension};
use crate::contents::Contents;
use crate::error::{Error, Result, refuse};
use crate::intake::Intake;
use crate::links::Groups;
use crate::marking::Marker;
use crate::patterns::Patterns;
use crate::profile::ProfileSettings;
use crate::text::{decode, read_file};
use crate::{detour, gltf, obj, voxels};

impl LevelSource {
    /// Reads the files into a level in metres with Y up, which records [`up`](Self::up).
    ///
    /// A level has no groups of links, so each link gets its group's tags, weight and state as its own.
    /// To keep the groups, or for a ready-made navmesh, use [`read_contents`](Self::read_contents).
    pub fn read(&self) -> Result<Level> {
        let Contents { mut level, groups, .. } = self.read_contents()?;
        groups.dissolve_into(&mut level)?;
        if level.geometry_bounds().is_none() {
            let message = "a Detour file holds a navmesh and no level; use `LevelSource::read_contents`";
            return Err(self.in_only_file(Error::new(message)));
        }
        Ok(level)
    }

    /// Reads the files into a level, and into a navmesh if they are Detour's or [`as_navmesh`](Self::as_navmesh) is set.
    pub fn read_contents(&self) -> Result<Contents> {
        self.check()?;
        let mut marker = Marker::new(self)?;
        let mut contents = Contents {
            level: self.level_without_files(&marker)?,
            navmesh: None,
            body: ProfileSettings::default(),
            groups: Groups::new(&self.link_groups),
        };
        self.add_links(&mut contents.level, &mut contents.groups)?;
        let (mut exclusions, mut grids) = (Patterns::new(self.exclude.iter().enumerate()), Vec::new());
        for file in &self.files {
            let mut own = Patterns::new(file.exclude.iter().enumerate());
            read_file(&file.path, |bytes| {
                grids.extend(self.add_file(
                    file,
                    bytes,
                    &mut contents,
                    [&mut own, &mut exclusions],
                    &mut marker,
                )?);
                own.require_all_excluded()
            })?;
        }
        (exclusions.require_all_excluded().and_then(|()| marker.require_all_matched()))
            .and_then(|()| self.require_geometry(&contents))
            .map_err(|error| self.in_only_file(error))?;
        contents.level.set_bounds_boxes(self.engine_bounds(&contents.level, grids)?)?;
        *contents.level.names_mut() = marker.names;
        Ok(contents)
    }

    /// Adds the links that need no file.
    pub(crate) fn add_links(&self, level: &mut Level, groups: &mut Groups) -> Result<()> {
        self.links.iter().try_for_each(|written| groups.take(written.to_engine(self.up)?, level))
    }

    /// A level with all the settings and shapes that need no file.
    fn level_without_files(&self, marker: &Marker) -> Result<Level> {
        let mut level = Level::new();
        level.set_up_axis(self.up);
        let seeds = self.cleanup.seeds.iter().map(|&seed| self.up.to_engine(seed));
        level.set_cleanup(self.cleanup.clone().with_seeds(seeds))?;
        for (marking, &mark) in self.markings.iter().zip(&marker.marks) {
            marking.add_zone(&mut level, self.up, mark)?;
        }
        self.shapes.iter().try_for_each(|solid| level.add_shape(solid.to_engine(self.up)))?;
        Ok(level)
    }

    /// If the file is a voxel grid, returns the box that the grid fills.
    fn add_file<'a>(
        &self,
        file: &LevelFile,
        bytes: &[u8],
        contents: &mut Contents,
        exclusions: [&mut Patterns<'a>; 2],
        marker: &mut Marker<'a>,
    ) -> Result<Option<Bounds>> {
        let format = Format::of(&file.path, bytes)?;
        if format == Format::Detour {
            // Detour itself has Y up, whatever the game has.
            let placement = detour::Placement {
                transform: self.placement(file, UpAxis::Y),
                scale: file.scale.unwrap_or(self.scale),
            };
            contents.body = detour::add_to(
                contents.navmesh.get_or_insert_default(),
                bytes,
                self.verts_per_poly,
                placement,
            )?;
            return Ok(None);
        }
        let navmesh = self.as_navmesh.then(|| contents.navmesh.get_or_insert_default());
        let mut intake = Intake {
            level: &mut contents.level,
            navmesh,
            groups: &mut contents.groups,
            placement: self.placement(file, self.up),
            exclusions,
            marker,
        };
        match format {
            Format::Obj => obj::parse(&decode(bytes)?)?.add_to(&mut intake).map(|()| None),
            Format::Gltf => gltf::add_to(&mut intake, &file.path, bytes).map(|()| None),
            _ if self.as_navmesh => {
                Err(Error::new("a voxel grid has no faces to take as a navmesh; bake it instead")
                    .fixed_by("as_navmesh"))
            }
            _ => voxels::add_to(intake.level, &decode(bytes)?, intake.placement).map(Some),
        }
    }

    /// Checks the settings as the user gave them, before turning could hide a mistake.
    fn check(&self) -> Result<()> {
        if self.as_navmesh && !self.shapes.is_empty() {
            let message = "a scene's shapes have no faces to take as a navmesh; bake them instead";
            return Err(Error::new(message).fixed_by("as_navmesh"));
        }
        check_scale(self.scale)?;
        self.files.iter().filter_map(|file| file.scale).try_for_each(check_scale)?;
        self.verts_per_poly.map_or(Ok(()), check_verts_per_poly)?;
        self.bounds.iter().copied().try_for_each(check_bounds)
    }

    /// From a file's coordinates to the engine's. The file has `up` up unless it says otherwise.
    fn placement(&self, file: &LevelFile, up: UpAxis) -> Transform {
        let to_level_axes = |axis| {
            let [x, y, z] = self.up.from_engine(file.up.unwrap_or(up).to_engine(axis));
            [x, y, z, 0.0]
        };
        let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(to_level_axes);
        Transform::from_columns([x, y, z, [0.0, 0.0, 0.0, 1.0]])
            .scaled([file.scale.unwrap_or(self.scale); 3])
            .then(file.transform)
            .then(self.up.transform())
    }

    fn require_geometry(&self, contents: &Contents) -> Result<()> {
        if contents.level.geometry_bounds().is_some()
            || contents.navmesh.as_ref().is_some_and(|faces| *faces != Default::default())
        {
            return Ok(());
        }
        if !self.exclude.is_empty() || self.files.iter().any(|file| !file.exclude.is_empty()) {
            return Err(Error::new("no triangles are left in the level; exclude less").fixed_by("exclude"));
        }
        refuse!("the level has no triangles and no voxels; check that the export includes its meshes")
    }

    /// The stated bounds. Outside a voxel grid all is solid, so they never reach beyond the grids
    /// and the rest of the geometry.
    fn engine_bounds(&self, level: &Level, grids: Vec<Bounds>) -> Result<Vec<Bounds>> {
        let stated = self.bounds.iter().map(|&bounds| self.up.transform().apply_to_bounds(bounds));
        let extent = level.geometry_bounds().filter(|_| !grids.is_empty());
        let Some(open) = grids.into_iter().chain(extent).reduce(|a, b| combine(a, b, f32::min, f32::max))
        else {
            return Ok(stated.collect());
        };
        let shared: Vec<_> = stated.map(|stated| combine(open, stated, f32::max, f32::min)).collect();
        if shared.iter().any(|shared| (0..3).any(|axis| shared.min[axis] >= shared.max[axis])) {
            return Err(
                Error::new("the bounds lie outside the voxel grid; move or remove them").fixed_by("bounds")
            );
        }
        Ok(if shared.is_empty() { vec![open] } else { shared })
    }

    fn in_only_file(&self, error: Error) -> Error {
        match self.files.as_slice() {
            [file] => error.in_file(&file.path),
            _ => error,
        }
    }
}

#[derive(PartialEq)]
enum Format {
    Obj,
    Gltf,
    Voxels,
    Detour,
}

impl Format {
    fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        Ok(match extension(path).as_str() {
            _ if detour::is_detour(bytes) => Self::Detour,
            _ if gltf::is_binary(bytes) => Self::Gltf,
            "gltf" | "glb" => Self::Gltf,
            "obj" => Self::Obj,
            "3dmap" => Self::Voxels,
            _ if bytes.len() < 4 => {
                refuse!("the file is empty or cut short; export it again as .obj, .gltf, .glb or .3dmap")
            }
            _ => refuse!(
                "a level file must be a Detour navmesh, or end in .obj, .gltf, .glb or .3dmap; export it as one of those"
            ),
        })
    }
}

/// The box whose least corner is picked by `low` and whose greatest by `high`.
fn combine(a: Bounds, b: Bounds, low: fn(f32, f32) -> f32, high: fn(f32, f32) -> f32) -> Bounds {
    // Adding zero clears its sign, which processors pick differently.
    let pick = |a: [f32; 3], b: [f32; 3], pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| pick(a[axis], b[axis]) + 0.0)
    };
    Bounds::new(pick(a.min, b.min, low), pick(a.max, b.max, high))
}
