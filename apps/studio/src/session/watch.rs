//! Noticing that another program has changed a scene's files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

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

/// For each file, the version that is in use and the one that was last seen.
type Stamps = Mutex<BTreeMap<PathBuf, [Option<Stamp>; 2]>>;

pub(crate) struct Watch(Arc<Stamps>);

impl Watch {
    /// The time between looks.
    pub(crate) const INTERVAL: Duration = Duration::from_millis(300);

    /// Calls `wake` from another thread while a look would find something, so that an idle window need not draw.
    pub(crate) fn new(session: &Session, wake: impl Fn() + Send + 'static) -> Self {
        let watch = Self(Arc::default());
        watch.reset(session);
        let stamps = Arc::downgrade(&watch.0);
        std::thread::spawn(move || {
            while let Some(has_news) = stamps.upgrade().map(|stamps| has_news(&stamps)) {
                has_news.then(&wake);
                std::thread::sleep(Self::INTERVAL);
            }
        });
        watch
    }

    /// Takes the files as they are now for those that are in use.
    pub(crate) fn reset(&self, session: &Session) {
        self.0.lock().into_iter().for_each(|mut stamps| stamps.clear());
        self.look(session);
    }

    /// A file counts as changed once two looks in a row agree, so that one is not read while it is being written.
    pub(crate) fn look(&self, session: &Session) -> BTreeSet<Touched> {
        let levels = named_files(&session.document).into_iter().map(|file| (file, Touched::Level));
        let files: BTreeMap<_, _> =
            levels.chain(session.document.file.clone().map(|file| (file, Touched::Scene))).collect();
        let Ok(mut stamps) = self.0.lock() else { return BTreeSet::new() };
        stamps.retain(|file, _| files.contains_key(file));
        let has_changed = |(file, _): &(PathBuf, Touched)| {
            let now = stamp_of(file);
            let [used, seen] = stamps.entry(file.clone()).or_insert([now; 2]);
            let is_settled = std::mem::replace(seen, now) == now && now.is_some();
            is_settled && std::mem::replace(used, now) != now
        };
        files.into_iter().filter(has_changed).map(|(_, touched)| touched).collect()
    }

    /// Whether a file has a change that no look has told of yet.
    pub(crate) fn has_news_of(&self, file: &Path) -> bool {
        self.0.lock().is_ok_and(|stamps| stamps.get(file).is_some_and(|[used, _]| differs(file, *used)))
    }
}

fn stamp_of(file: &Path) -> Option<Stamp> {
    file.metadata().ok().map(|about| (about.modified().ok(), about.len()))
}

fn differs(file: &Path, used: Option<Stamp>) -> bool {
    stamp_of(file).is_some_and(|now| Some(now) != used)
}

fn has_news(stamps: &Stamps) -> bool {
    stamps.lock().is_ok_and(|stamps| stamps.iter().any(|(file, [used, _])| differs(file, *used)))
}
