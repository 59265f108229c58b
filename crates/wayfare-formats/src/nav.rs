//! Opening a baked file, to read it a region at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use wayfare::NavFile;

use crate::detour::is_detour;
use crate::error::{Error, Result, refuse};
use crate::text::{refuse_placeholder, unreadable};

/// Opens a baked `.nav` file and reads none of its tiles, so that regions can be loaded one by one.
/// The file stays open until the last clone of the result is dropped.
///
/// ```
/// use wayfare::{Bounds, Level, Profile, Shape, World};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("road.nav");
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [200.0, 0.0, 20.0]))?;
/// # let mut baked = World::new(level);
/// # baked.add_profile(Profile::walker(0.3, 1.8))?;
/// # wayfare_formats::write_file(&path, baked.to_bytes())?;
/// let file = wayfare_formats::open_nav_file(&path)?;
/// let mut world = World::from_file(&file);
/// world.load_region(file.region(Bounds::new([0.0; 3], [100.0, 0.0, 20.0]))?)?;
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn open_nav_file(path: impl AsRef<Path>) -> Result<NavFile> {
    let path = path.as_ref();
    open(path).map_err(|error| error.in_file(path))
}

fn open(path: &Path) -> Result<NavFile> {
    if !path.metadata().map_err(unreadable)?.is_file() {
        refuse!("it is a folder, a pipe or a device, which cannot be read in parts; give a .nav file");
    }
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    refuse_other_kinds(&file)?;
    // Reading at an offset without a lock is not portable, and the lock is held only for the copy.
    let file = Mutex::new(file);
    let read = move |offset, buffer: &mut [u8]| -> io::Result<()> {
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    };
    NavFile::open(length, read).map_err(Error::from)
}

fn refuse_other_kinds(file: &File) -> Result<()> {
    /// Enough bytes to tell them by.
    const START: u64 = 64;
    let mut start = Vec::new();
    file.take(START).read_to_end(&mut start).map_err(unreadable)?;
    if is_detour(&start) {
        refuse!("this is a Detour navmesh; bake it into a .nav file first");
    }
    refuse_placeholder(&start)
}
