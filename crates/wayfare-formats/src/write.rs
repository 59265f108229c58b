//! Writing a file so that readers see the old one or the new one, and never a part.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a whole file, or fails and leaves the old one as it was.
///
/// The bytes go to a temporary file beside it, which then takes its place and its permissions.
/// A symbolic link is followed. A device or a pipe, such as `/dev/null`, is written to directly.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("castle.nav");
/// wayfare_formats::write_file(&path, [1, 2, 3])?;
/// assert_eq!(std::fs::read(&path).unwrap(), [1, 2, 3]);
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn write_file(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut writer = FileWriter::create(path)?;
    writer.write(bytes)?;
    writer.finish()
}

/// Writes a file in pieces, as safely as [`write_file`]. One that is dropped unfinished leaves the old file.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("run.jsonl");
/// let mut writer = wayfare_formats::tools::FileWriter::create(&path)?;
/// writer.write("{}\n")?;
/// assert!(!path.exists());
/// writer.finish()?;
/// assert!(path.exists());
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
#[derive(Debug)]
pub struct FileWriter {
    path: PathBuf,
    out: BufWriter<File>,
    /// None for a device or a pipe. It is dropped after the file is closed, as Windows needs.
    temporary: Option<TempPath>,
}

impl FileWriter {
    /// Starts the file. A path that cannot be written is an error at once.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (file, temporary) = open(path).map_err(|cause| unwritable(path, cause))?;
        Ok(Self { path: path.to_owned(), out: BufWriter::new(file), temporary })
    }

    /// Adds bytes at the end.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.out.write_all(bytes.as_ref()).map_err(|cause| unwritable(&self.path, cause))
    }

    /// Puts the file in the place of the old one.
    pub fn finish(self) -> Result<()> {
        let Self { path, out, temporary } = self;
        let finish = || {
            let file = out.into_inner()?;
            let Some(temporary) = temporary else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            Ok(temporary.persist(follow_links(&path))?)
        };
        finish().map_err(|cause| unwritable(&path, cause))
    }
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error::new(format!("cannot write the file: {cause}"))
        .of_kind(wayfare::ErrorKind::Unwritable)
        .in_file(path)
}

fn open(path: &Path) -> io::Result<(File, Option<TempPath>)> {
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::Error::other("it is a folder; add a file's name")),
        Ok(old) if !old.is_file() => return Ok((File::create(path)?, None)),
        // Renaming would get round the protection, which version control uses to lock files.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only; make it writable"));
        }
        Ok(old) => Some(old.permissions()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    let (file, temporary) = create_beside(&follow_links(path), permissions)?;
    Ok((file, Some(temporary)))
}

/// Where a chain of links ends. Unlike `fs::canonicalize`, it needs no file to be there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

fn create_beside(path: &Path, permissions: Option<Permissions>) -> io::Result<(File, TempPath)> {
    let folder = folder_of(path);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("the folder {} does not exist; create it", folder.display())));
    }
    // We create it ourselves, since `tempfile` would make it readable by its owner alone.
    let temporary =
        tempfile::Builder::new().prefix(".wayfare-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions, which is no reason to lose the data.
        let _ = temporary.as_file().set_permissions(permissions);
    }
    Ok(temporary.into_parts())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
