//! Writing a file so that readers see the old one or the new one, and never a part.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    let path = path.as_ref();
    write(path, bytes.as_ref())
        .map_err(|cause| Error::new(format!("cannot write the file: {cause}")).in_file(path))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder; add a file's name")),
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        // Renaming would get round the protection, which version control uses to lock files.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only; make it writable")),
        Ok(old) => replace(&follow_links(path), bytes, Some(old.permissions())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => replace(&follow_links(path), bytes, None),
        Err(cause) => Err(cause),
    }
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

fn replace(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let folder = folder_of(path);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("the folder {} does not exist; create it", folder.display())));
    }
    // We create it ourselves, since `tempfile` would make it readable by its owner alone.
    let mut temporary =
        tempfile::Builder::new().prefix(".wayfare-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions, which is no reason to lose the data.
        let _ = temporary.as_file().set_permissions(permissions);
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
