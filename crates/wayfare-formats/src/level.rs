//! Putting files together into one level.
//!
//! A point goes from its file's units and axes to metres in the level's axes, through its file's
//! transform, and last to the engine's axes, where Y is up.

use std::path::{Path, PathBuf};

use wayfare::{Bounds, Level, Transform, UpAxis};

use crate::error::{Error, Result, quoted, refuse};
use crate::exclude::Exclusions;
use crate::text::{decode, read_file};
use crate::{gltf, obj, voxels};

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
    /// Where navigation ends, in metres in the level's own axes.
    pub bounds: Option<Bounds>,
    /// Names of glTF nodes and of OBJ objects and groups to leave out, where `*` stands for any text.
    /// Each must match in at least one file.
    pub exclude: Vec<String>,
}

/// One file of a [`LevelSource`], and its place in the level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelFile {
    /// An `.obj`, `.gltf`, `.glb` or `.3dmap` file.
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
        Self { files, up: UpAxis::Y, scale: 1.0, bounds: None, exclude: Vec::new() }
    }

    /// Sets [`up`](Self::up).
    pub fn with_up(self, up: UpAxis) -> Self {
        Self { up, ..self }
    }

    /// Sets [`scale`](Self::scale).
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`bounds`](Self::bounds).
    pub fn with_bounds(self, bounds: Bounds) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Sets [`exclude`](Self::exclude).
    pub fn with_exclude(self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { exclude: patterns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether some file is a `.3dmap`. It opens no file.
    pub fn has_voxels(&self) -> bool {
        self.files.iter().any(|file| extension(&file.path) == "3dmap")
    }

    /// Reads the files into a level in metres with Y up, which records [`up`](Self::up).
    pub fn read(&self) -> Result<Level> {
        self.check()?;
        let mut level = Level::new();
        let mut exclusions = Exclusions::new(&self.exclude);
        let mut grids = Vec::new();
        for file in &self.files {
            grids.extend(file.add_to(&mut level, self.placement(file), &mut exclusions)?);
        }
        exclusions.require_all_matched().map_err(|error| self.in_only_file(error))?;
        self.require_geometry(&level).map_err(|error| self.in_only_file(error))?;
        if let Some(bounds) = self.engine_bounds(&level, grids)? {
            level.set_bounds(bounds)?;
        }
        level.set_up_axis(self.up);
        Ok(level)
    }

    /// Reads the faces of OBJ files as the polygons of a navmesh.
    pub fn read_navmesh(&self) -> Result<wayfare::MeshBuilder> {
        let (mut builder, mut exclusions) = (wayfare::MeshBuilder::new(), Exclusions::new(&self.exclude));
        for file in &self.files {
            read_file(&file.path, |bytes| {
                obj::parse(&decode(bytes)?)?
                    .add_faces_to(&mut builder, self.placement(file), &mut |name| exclusions.excludes(name))
            })?;
        }
        Ok(builder)
    }

    /// Checks the settings as the user gave them, before turning could hide a mistake.
    fn check(&self) -> Result<()> {
        check_scale(self.scale)?;
        self.files.iter().filter_map(|file| file.scale).try_for_each(check_scale)?;
        self.bounds.map_or(Ok(()), check_bounds)
    }

    /// From a file's coordinates to the engine's.
    fn placement(&self, file: &LevelFile) -> Transform {
        let to_level_axes = |axis| {
            let [x, y, z] = self.up.from_engine(file.up.unwrap_or(self.up).to_engine(axis));
            [x, y, z, 0.0]
        };
        let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(to_level_axes);
        Transform::from_columns([x, y, z, [0.0, 0.0, 0.0, 1.0]])
            .scaled([file.scale.unwrap_or(self.scale); 3])
            .then(file.transform)
            .then(self.up.transform())
    }

    fn require_geometry(&self, level: &Level) -> Result<()> {
        if level.extent().is_some() {
            return Ok(());
        }
        if !self.exclude.is_empty() || self.files.iter().any(|file| !file.exclude.is_empty()) {
            return Err(Error::new("no triangles are left in the level; exclude less").fixed_by("exclude"));
        }
        refuse!("the level has no triangles and no voxels; check that the export includes its meshes")
    }

    /// The stated bounds. Outside a voxel grid all is solid, so they never reach beyond the grids
    /// and the rest of the geometry.
    fn engine_bounds(&self, level: &Level, grids: Vec<Bounds>) -> Result<Option<Bounds>> {
        let stated = self.bounds.map(|bounds| self.up.transform().apply_to_bounds(bounds));
        if grids.is_empty() {
            return Ok(stated);
        }
        let open = grids.into_iter().chain(level.extent()).reduce(|a, b| combine(a, b, f32::min, f32::max));
        let Some((open, stated)) = open.zip(stated) else { return Ok(open) };
        let shared = combine(open, stated, f32::max, f32::min);
        if (0..3).any(|axis| shared.min[axis] >= shared.max[axis]) {
            return Err(
                Error::new("the bounds lie outside the voxel grid; move or remove them").fixed_by("bounds")
            );
        }
        Ok(Some(shared))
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

    /// Adds this file's geometry. If it is a voxel grid, returns the box that the grid fills.
    fn add_to(
        &self,
        level: &mut Level,
        placement: Transform,
        shared: &mut Exclusions,
    ) -> Result<Option<Bounds>> {
        let mut own = Exclusions::new(&self.exclude);
        read_file(&self.path, |bytes| {
            // Both lists must see every name, so `|` does not stop at the first.
            let mut excludes = |name: &str| own.excludes(name) | shared.excludes(name);
            let mut grid = None;
            match Format::of(&self.path, bytes)? {
                Format::Obj => obj::parse(&decode(bytes)?)?.add_to(level, placement, &mut excludes)?,
                Format::Gltf => gltf::add_to(level, &self.path, bytes, placement, &mut excludes)?,
                Format::Voxels => grid = Some(voxels::add_to(level, &decode(bytes)?, placement)?),
            }
            own.require_all_matched().map(|()| grid)
        })
    }
}

enum Format {
    Obj,
    Gltf,
    Voxels,
}

impl Format {
    fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        Ok(match extension(path).as_str() {
            _ if gltf::is_binary(bytes) => Self::Gltf,
            "gltf" | "glb" => Self::Gltf,
            "obj" => Self::Obj,
            "3dmap" => Self::Voxels,
            _ => refuse!("a level file must end in .obj, .gltf, .glb or .3dmap; export it as one of those"),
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
