//! The components that make up the level.

mod bake;
mod mesh;
mod mesh_events;
mod movable;
mod scenery;
mod scenes;
mod watch;

use bevy::prelude::*;
use wayfare::{Mark, Shape};

pub(crate) use self::bake::{end_bake, start_bake};
pub(crate) use self::movable::sync_movable;
pub(crate) use self::watch::notice_changes;
use crate::tie::{self, Serial, Tie};

/// Makes the `Mesh3d`s on this entity and below it part of the level, such as those of a glTF scene.
///
/// Left out are the branches that start with a [`NavIgnore`], an agent, a flock's member, a mover or an obstacle.
/// One that starts with another `NavGeometry` goes by that.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Tie<NavGeometry>)]
#[non_exhaustive]
pub struct NavGeometry {
    /// If set, this stands in for the meshes, in the entity's frame: a collider's shape, for example.
    pub shape: Option<Shape>,
    /// The area and the flags of its ground.
    pub mark: Option<Mark>,
    /// Movable geometry comes, moves and goes at the cost of the tiles that it touches, and is never part
    /// of a `.nav`. A change to any other has the whole level baked again, and a `.nav` stands in for it.
    pub is_movable: bool,
}

impl NavGeometry {
    /// The entity's meshes, unmarked and not movable.
    pub fn new() -> Self {
        Self::default()
    }

    /// The entity's meshes, as [movable](Self::is_movable) geometry: a drawbridge, or a room that is streamed in.
    pub fn movable() -> Self {
        Self { is_movable: true, ..Self::new() }
    }

    /// Sets [`shape`](Self::shape).
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Sets [`mark`](Self::mark).
    pub fn with_mark(self, mark: impl Into<Mark>) -> Self {
        Self { mark: Some(mark.into()), ..self }
    }
}

/// Leaves this entity and all below it out of the [`NavGeometry`] above it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct NavIgnore;

/// A box that the bake keeps within, centred on its entity. Several add up, and one that is turned counts as
/// the upright box round it. Without any, the bounds follow from the geometry.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform, Serial)]
#[non_exhaustive]
pub struct NavBounds {
    /// Its sides.
    pub size: Vec3,
}

impl NavBounds {
    /// A box with these sides.
    pub fn new(size: Vec3) -> Self {
        Self { size }
    }
}

pub(crate) fn plugin(app: &mut App) {
    // An app without meshes has nobody else to add it.
    app.add_message::<AssetEvent<Mesh>>().add_systems(Last, mesh_events::note_mesh_events);
    app.init_resource::<bake::Baker>().add_plugins((
        tie::plugin::<NavGeometry>,
        watch::plugin,
        scenes::plugin,
    ));
}
