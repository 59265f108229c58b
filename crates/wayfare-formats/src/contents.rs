//! What a level's files hold.

use wayfare::{Level, MeshBuilder};

use crate::links::Groups;
use crate::profile::ProfileSettings;

/// What a [`LevelSource`](crate::LevelSource) has read, in metres with Y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contents {
    /// The geometry, with the names, zones, cleanup and the links that are in no group.
    /// A Detour file adds no triangles.
    pub level: Level,
    /// The walkable polygons, if they came ready-made.
    pub navmesh: Option<MeshBuilder>,
    /// The body that a Detour file was baked for. Other files leave every value at `None`.
    pub(crate) body: ProfileSettings,
    pub(crate) groups: Groups,
}
