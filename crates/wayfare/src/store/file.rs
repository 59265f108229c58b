//! A `.nav` file that is read a region at a time.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::container::Source;
use super::parts::Parts;
use super::{Contents, read_outline, read_tiles};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Bounds, Coverage};
use crate::mesh::{self, NavMesh};
use crate::volume::{self, NavVolume};

/// A `.nav` file that stays open, so that its regions can be loaded one by one. A clone shares it.
///
/// ```
/// use wayfare::{Bounds, Level, NavFile, Profile, Shape, Status, World};
///
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [200.0, 0.0, 20.0]))?;
/// # let mut baked = World::new(level);
/// # baked.add_profile(Profile::walker(0.3, 1.8).with_name("guard"))?;
/// # let bytes = baked.to_bytes();
/// let file = NavFile::from_bytes(bytes)?;
/// let mut world = World::from_file(&file);
/// let guard = world.profile_named("guard").unwrap();
///
/// world.load_region(file.region(Bounds::new([0.0; 3], [100.0, 0.0, 20.0]))?)?;
/// world.apply_changes();
/// assert!(world.path(guard, [5.0, 0.0, 5.0], [80.0, 0.0, 5.0])?.is_complete());
/// assert_eq!(world.path(guard, [5.0, 0.0, 5.0], [180.0, 0.0, 5.0])?.status(), Status::NotLoaded);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct NavFile {
    source: Arc<Reader>,
    parts: Arc<Parts>,
    pub(crate) outline: Arc<Contents>,
}

/// The tiles of a part of a [`NavFile`], read and verified, for [`World::load_region`](crate::World::load_region).
#[derive(Clone)]
pub struct NavRegion {
    pub(crate) coverage: Coverage,
    pub(crate) outline: Arc<Contents>,
    tiles: Arc<Tiles>,
}

/// Those of each of a file's meshes, and of each of its volumes.
pub(super) struct Tiles {
    pub(super) ground: Vec<Vec<mesh::Tile>>,
    pub(super) air: Vec<Vec<volume::Tile>>,
}

type Read = dyn Fn(u64, &mut [u8]) -> std::result::Result<(), String> + Send + Sync;

struct Reader {
    length: u64,
    read: Box<Read>,
}

impl Source for Reader {
    fn length(&self) -> u64 {
        self.length
    }

    fn bytes(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        (self.read)(range.start, &mut bytes).map_err(|cause| {
            let message = format!("the navigation data cannot be read at byte {}: {cause}", range.start);
            Error::new(ErrorKind::Unreadable, message)
        })?;
        Ok(bytes.into())
    }
}

impl NavFile {
    /// Opens a file of `length` bytes, wherever it is kept: `read` fills a buffer with those from an
    /// offset on. This reads the directory, the settings and any geometry, but no tile.
    pub fn open<Cause: std::fmt::Display>(
        length: u64,
        read: impl Fn(u64, &mut [u8]) -> std::result::Result<(), Cause> + Send + Sync + 'static,
    ) -> Result<Self> {
        let read = Box::new(move |offset, buffer: &mut [u8]| {
            read(offset, buffer).map_err(|cause| cause.to_string())
        });
        let source = Reader { length, read };
        let parts = Parts::read(&source)?;
        Ok(Self {
            outline: read_outline(&parts, &source)?.into(),
            parts: parts.into(),
            source: source.into(),
        })
    }

    /// Opens a file that is in memory.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::open(bytes.as_ref().len() as u64, move |offset, buffer| {
            let part = bytes.as_ref().get(offset as usize..).and_then(|rest| rest.get(..buffer.len()));
            part.map(|part| buffer.copy_from_slice(part)).ok_or("it has become shorter")
        })
    }

    /// Reads the tiles whose middles are over or under a box, for every profile. The box is in the
    /// level's frame, may be endless, and includes its least edges but not its greatest. So boxes that
    /// meet leave no gap. Call this on any thread.
    pub fn region(&self, bounds: Bounds) -> Result<NavRegion> {
        let coverage =
            Coverage::of_region(bounds)?.combined(&self.outline.layout.coverage, |asked, has| asked && has);
        let tiles = read_tiles(&self.parts, &*self.source, &self.outline, &coverage)?.into();
        Ok(NavRegion { coverage, outline: self.outline.clone(), tiles })
    }
}

impl NavRegion {
    /// Its tiles for a mesh, if it has been baked for one like it.
    pub(crate) fn ground_for(&self, mesh: &NavMesh) -> Option<&[mesh::Tile]> {
        let place = self.outline.data.meshes.iter().position(|own| own.is_kin(mesh));
        let place =
            place.or_else(|| self.outline.data.meshes.iter().position(|own| own.has_settings_of(mesh)));
        Some(&self.tiles.ground[place?])
    }

    /// The same for a volume.
    pub(crate) fn air_for(&self, volume: &NavVolume) -> Option<&[volume::Tile]> {
        let is_alike = |own: &NavVolume| (own.body, &own.bounds) == (volume.body, &volume.bounds);
        Some(&self.tiles.air[self.outline.data.volumes.iter().position(is_alike)?])
    }
}

impl std::fmt::Debug for NavFile {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("NavFile").field("length", &self.source.length).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for NavRegion {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("NavRegion").field(&self.coverage.boxes()).finish()
    }
}
