//! A level that can tell what it has near a place, for rebuilding a few tiles of a large one.

#[cfg(feature = "bake")]
mod near;

use super::Level;

/// The index is made when it is first needed, so a level whose geometry never changes has none.
#[derive(Debug)]
pub(crate) struct IndexedLevel {
    level: Level,
    #[cfg(feature = "bake")]
    index: std::sync::OnceLock<near::Index>,
}

impl From<Level> for IndexedLevel {
    fn from(level: Level) -> Self {
        Self {
            level,
            #[cfg(feature = "bake")]
            index: Default::default(),
        }
    }
}

impl std::ops::Deref for IndexedLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}
