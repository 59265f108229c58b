//! The files and shapes of a level, and the limits of their settings.

mod read;

use std::path::{Path, PathBuf};

use wayfare::{Bounds, Cleanup, Level, LinkGroup, Names, Transform, UpAxis};

use crate::detour;
use crate::error::{Error, Result, quoted};
use crate::links::WrittenLink;
use crate::marking::{Marker, Marking};
use crate::solid::Solid;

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
    pub(crate) shapes: Vec<Solid>,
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
            shapes: Vec::new(),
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

    /// The names that the level will have, for making filters. It opens no file, so it lacks those that only
    /// the links of a glTF file have.
    pub fn names(&self) -> Result<Names> {
        Ok(Marker::new(self)?.names)
    }

    /// Whether some file is a `.3dmap`. It opens no file.
    pub fn has_voxels(&self) -> bool {
        self.files.iter().any(|file| extension(&file.path) == "3dmap")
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

/// Reads `y` or `z`, in either letter case.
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
