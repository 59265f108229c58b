//! Putting files together into one level.
//!
//! A point goes from its file's units and axes to metres in the level's axes, through its file's
//! transform, and last to the engine's axes, where Y is up.

use std::path::{Path, PathBuf};

use wayfare::{Bounds, Cleanup, Level, LinkGroup, Names, Transform, UpAxis};

use crate::contents::Contents;
use crate::error::{Error, Result, quoted, refuse};
use crate::intake::Intake;
use crate::links::{Groups, WrittenLink};
use crate::marking::{Marker, Marking};
use crate::patterns::Patterns;
use crate::profile::ProfileSettings;
use crate::text::{decode, read_file};
use crate::{detour, gltf, obj, voxels};

/// The files of a level, and how they were saved.
///
/// ```
/// use wayfare::UpAxis;
/// use wayfare_formats::LevelSource;
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("yard.obj");
/// wayfare_formats::write_file(&path, "v 0 0 0\nv 8 0 0\nv 0 8 2\nf 1 2 3\n")?;
///
/// let level = LevelSource::new(&path).with_up(UpAxis::Z).with_scale(0.5).read()?;
/// assert_eq!(level.triangles().next(), Some([[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 1.0, -4.0]]));
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSource {
    /// The files, whose geometry is added in this order.
    pub files: Vec<LevelFile>,
    /// Which way is up in the level's own axes, and in each file that does not say. By default Y.
    pub up: UpAxis,
    /// Metres per unit, in each file that does not say. By default 1.
    pub scale: f32,
    /// The boxes where navigation ends, if any, in metres in the level's own axes.
    pub bounds: Vec<Bounds>,
    /// Names of glTF nodes and of OBJ objects and groups to leave out, where `*` stands for any text.
    /// Each must match in at least one file.
    pub exclude: Vec<String>,
    /// Whether the faces of OBJ and glTF files already are the walkable polygons. By default they are baked.
    pub as_navmesh: bool,
    /// The most corners of a polygon, in Detour files that do not store it. By default 6.
    pub verts_per_poly: Option<u32>,
    /// Which ground gets which area and flags.
    pub markings: Vec<Marking>,
    /// The names of all areas from number 0, which is `ground`. If empty, the markings number them.
    pub areas: Vec<String>,
    /// The names of all flags from the lowest bit. If empty, the markings number them.
    pub flags: Vec<String>,
    /// Which ground to ignore. Its seeds are in metres in the level's own axes.
    pub cleanup: Cleanup,
    /// The names of tags from the lowest bit. Those that only the files' links have come after them.
    pub tags: Vec<String>,
    /// A scene's, in the level's own axes.
    pub(crate) links: Vec<WrittenLink>,
    pub(crate) link_groups: Vec<LinkGroup>,
}

/// One file of a [`LevelSource`], and its place in the level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelFile {
    /// An `.obj`, `.gltf`, `.glb` or `.3dmap` file, or a Detour file of any name.
    pub path: PathBuf,
    /// Which way is up in this file, in place of the level's [`up`](LevelSource::up).
    pub up: Option<UpAxis>,
    /// Metres per unit in this file, in place of the level's [`scale`](LevelSource::scale).
    pub scale: Option<f32>,
    /// Where it goes, in metres in the level's own axes.
    pub transform: Transform,
    /// Names to leave out of this file, besides the level's [`exclude`](LevelSource::exclude).
    pub exclude: Vec<String>,
}

impl LevelSource {
    /// A level of one file, in metres with Y up.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self::from_files([LevelFile::new(path)])
    }

    /// A level of any number of files, in metres with Y up.
    pub fn from_files(files: impl IntoIterator<Item = LevelFile>) -> Self {
        let files = files.into_iter().collect();
        Self {
            files,
            up: UpAxis::Y,
            scale: 1.0,
            bounds: Vec::new(),
            exclude: Vec::new(),
            as_navmesh: false,
            verts_per_poly: None,
            markings: Vec::new(),
            areas: Vec::new(),
            flags: Vec::new(),
            cleanup: Cleanup::new(),
            tags: Vec::new(),
            links: Vec::new(),
            link_groups: Vec::new(),
        }
    }

    /// Sets [`up`](Self::up).
    pub fn with_up(self, up: UpAxis) -> Self {
        Self { up, ..self }
    }

    /// Sets [`scale`](Self::scale).
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`bounds`](Self::bounds) to one box.
    pub fn with_bounds(self, bounds: Bounds) -> Self {
        Self { bounds: vec![bounds], ..self }
    }

    /// Sets [`exclude`](Self::exclude).
    pub fn with_exclude(self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { exclude: patterns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`as_navmesh`](Self::as_navmesh).
    pub fn with_as_navmesh(self, as_navmesh: bool) -> Self {
        Self { as_navmesh, ..self }
    }

    /// Sets [`verts_per_poly`](Self::verts_per_poly).
    pub fn with_verts_per_poly(self, count: u32) -> Self {
        Self { verts_per_poly: Some(count), ..self }
    }

    /// Sets [`markings`](Self::markings).
    pub fn with_markings(self, markings: impl IntoIterator<Item = Marking>) -> Self {
        Self { markings: markings.into_iter().collect(), ..self }
    }

    /// Sets [`areas`](Self::areas).
    pub fn with_areas(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { areas: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`flags`](Self::flags).
    pub fn with_flags(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { flags: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`tags`](Self::tags).
    pub fn with_tags(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { tags: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`cleanup`](Self::cleanup).
    pub fn with_cleanup(self, cleanup: Cleanup) -> Self {
        Self { cleanup, ..self }
    }

    /// The names that the level will have, for making filters. It opens no file, so it lacks those that only
    /// the links of a glTF file have.
    pub fn names(&self) -> Result<Names> {
        Ok(Marker::new(self)?.names)
    }

    /// Whether some file is a `.3dmap`. It opens no file.
    pub fn has_voxels(&self) -> bool {
        self.files.iter().any(|file| extension(&file.path) == "3dmap")
    }

    /// Reads the files into a level in metres with Y up, which records [`up`](Self::up).
    ///
    /// A level has no groups of links, so each link gets its group's tags, weight and state as its own.
    /// To keep the groups, or for a ready-made navmesh, use [`read_contents`](Self::read_contents).
    pub fn read(&self) -> Result<Level> {
        let Contents { mut level, groups, .. } = self.read_contents()?;
        groups.dissolve_into(&mut level)?;
        if level.extent().is_none() {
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
            level: self.empty_level(&marker)?,
            navmesh: None,
            body: ProfileSettings::new(),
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

    /// A level with all the settings that need no file.
    fn empty_level(&self, marker: &Marker) -> Result<Level> {
        let mut level = Level::new();
        level.set_up_axis(self.up);
        let seeds = self.cleanup.seeds.iter().map(|&seed| self.up.to_engine(seed));
        level.set_cleanup(self.cleanup.clone().with_seeds(seeds))?;
        for (marking, &mark) in self.markings.iter().zip(&marker.marks) {
            marking.add_zone(&mut level, self.up, mark)?;
        }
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
        if contents.level.extent().is_some()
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
        let extent = level.extent().filter(|_| !grids.is_empty());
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

impl LevelFile {
    /// A file that stays where it is, with the level's up axis and scale.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), up: None, scale: None, transform: Transform::IDENTITY, exclude: Vec::new() }
    }

    /// Sets [`up`](Self::up).
    pub fn with_up(self, up: UpAxis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Sets [`scale`](Self::scale).
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Sets [`transform`](Self::transform).
    pub fn with_transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets [`exclude`](Self::exclude).
    pub fn with_exclude(self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { exclude: patterns.into_iter().map(Into::into).collect(), ..self }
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

/// Reads `y` or `z`, in either letter case.
///
/// ```
/// assert_eq!(wayfare_formats::parse_up_axis("Z"), Ok(wayfare::UpAxis::Z));
/// ```
pub fn parse_up_axis(text: &str) -> Result<UpAxis> {
    match text.trim() {
        "y" | "Y" => Ok(UpAxis::Y),
        "z" | "Z" => Ok(UpAxis::Z),
        _ => Err(Error::new(format!("up is {}, but it must be y or z", quoted(text))).fixed_by("up")),
    }
}

/// A path's extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(crate) fn check_scale(scale: f32) -> Result<()> {
    if scale.is_finite() && scale > 0.0 {
        return Ok(());
    }
    Err(Error::new(format!("scale is {scale}, but it must be a finite number above 0")).fixed_by("scale"))
}

pub(crate) fn check_verts_per_poly(count: u32) -> Result<()> {
    let (least, most) = detour::VERTS_PER_POLY_RANGE.into_inner();
    if (least..=most).contains(&count) {
        return Ok(());
    }
    Err(Error::new(format!("verts_per_poly is {count}, but it must be from {least} to {most}"))
        .fixed_by("verts_per_poly"))
}

pub(crate) fn check_bounds(bounds: Bounds) -> Result<()> {
    Ok(Level::new().set_bounds(bounds)?)
}

/// The box whose least corner is picked by `low` and whose greatest by `high`.
fn combine(a: Bounds, b: Bounds, low: fn(f32, f32) -> f32, high: fn(f32, f32) -> f32) -> Bounds {
    // Adding zero clears its sign, which processors pick differently.
    let pick = |a: [f32; 3], b: [f32; 3], pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| pick(a[axis], b[axis]) + 0.0)
    };
    Bounds::new(pick(a.min, b.min, low), pick(a.max, b.max, high))
}
