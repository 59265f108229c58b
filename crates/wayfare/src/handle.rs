//! Ids. Each is opaque and carries a generation, so a stale one is an error and never another object.

use crate::error::{Error, ErrorKind};

/// A profile in a [`World`](crate::World).
///
/// It stays valid in a clone of that world, and in one that is saved and loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProfileId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

/// A polygon of a [`NavMesh`](crate::NavMesh).
///
/// It stays valid in snapshots, after saving and loading, and when marks change. Cutting a zone
/// into its tile makes it stale, and a new bake may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PolygonId {
    pub(crate) address: Address,
    pub(crate) generation: u32,
}

/// Where a polygon, or a cell of the air, is kept: its tile's place in the list of tiles, and its
/// own place in that tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Address {
    pub(crate) tile: u32,
    pub(crate) index: u32,
}

impl Address {
    pub(crate) const NONE: Self = Self { tile: u32::MAX, index: u32::MAX };

    #[inline(always)]
    pub(crate) fn new(tile: usize, index: usize) -> Self {
        Self { tile: tile as u32, index: index as u32 }
    }

    #[inline(always)]
    pub(crate) fn is_none(self) -> bool {
        self.tile == u32::MAX
    }
}

pub(crate) fn stale(what: &str, fix: &str) -> Error {
    Error::new(ErrorKind::StaleId, format!("this {what} is stale or belongs elsewhere; {fix}"))
}
