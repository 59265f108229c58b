//! Noticing that another program has changed a scene's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Session;
use crate::document::saving::named_files;

/// When a file was written, and its length.
type Stamp = (Option<SystemTime>, u64);

/// Which file has changed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Touched {
    Level,
    Scene,
}

#[derive(Default)]
pub(crate) struct Watch {
    /// For each file, the version that is in use and the one that was last seen.
    stamps: BTreeMap<PathBuf, [Option<Stamp>; 2]>,
}

impl Watch {
    /// Takes the files as they are now for those that are in use.
    pub(crate) fn new(session: &Session) -> Self {
        let mut watch = Self::default();
        watch.look(session);
        watch
    }

    /// A file counts as changed once two looks in a row agree, so that one is not read while it is being written.
    pub(crate) fn look(&mut self, session: &Session) -> Option<Touched> {
        let levels = named_files(&session.document).into_iter().map(|file| (file, Touched::Level));
        let files = levels.chain(session.document.file.clone().map(|file| (file, Touched::Scene)));
        files.filter(|(file, _)| self.has_changed(file)).map(|(_, touched)| touched).max()
    }

    fn has_changed(&mut self, file: &Path) -> bool {
        let now = file.metadata().ok().map(|about| (about.modified().ok(), about.len()));
        let [used, seen] = self.stamps.entry(file.to_owned()).or_insert([now; 2]);
        let is_settled = std::mem::replace(seen, now) == now && now.is_some();
        is_settled && std::mem::replace(used, now) != now
    }
}
