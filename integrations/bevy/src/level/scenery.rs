//! Finds the meshes that a `NavGeometry` covers, and adds them to a level.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wayfare::{ErrorKind, Level, Shape};

use super::mesh::shape_of;
use super::scenes::{Absence, Delays, Scenes};
use crate::error::Errors;
use crate::place::to_engine;
use crate::{NavAgent, NavError, NavGeometry, NavIgnore, NavMemberOf, NavMover, NavObstacle};

/// The components at which the search down a hierarchy stops, as a bundle and as a filter.
pub(super) type Stops = (NavGeometry, NavIgnore, NavAgent, NavMemberOf, NavMover, NavObstacle);
type Passes = (
    Without<NavGeometry>,
    Without<NavIgnore>,
    Without<NavAgent>,
    Without<NavMemberOf>,
    Without<NavMover>,
    Without<NavObstacle>,
);

/// One entity's part of some geometry. If two lists of them are equal, only edited assets can differ.
pub(crate) struct Piece {
    entity: Entity,
    /// In the frame of the `NavGeometry`.
    place: GlobalTransform,
    content: Content,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    OwnShape,
    Mesh(AssetId<Mesh>),
    Loading,
    /// A mesh that may yet be added to the assets, or a scene.
    Lost(Option<AssetId<Mesh>>),
    Unspawned,
}

impl PartialEq for Piece {
    /// By bits, or a place with a NaN would count as a change in every step.
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|piece| piece.place.affine().to_cols_array().map(f32::to_bits));
        (self.entity, self.content, own) == (other.entity, other.content, others)
    }
}

impl Piece {
    pub(super) fn is_loading(&self) -> bool {
        self.content == Content::Loading
    }

    /// If it was read from one of these meshes, makes it differ from whatever the next step finds.
    pub(super) fn expire(&mut self, meshes: &[AssetId<Mesh>]) {
        if matches!(self.content, Content::Mesh(mesh) if meshes.contains(&mesh)) {
            self.content = Content::Loading;
        }
    }

    pub(super) fn mesh(&self) -> Option<AssetId<Mesh>> {
        match self.content {
            Content::Mesh(mesh) | Content::Lost(Some(mesh)) => Some(mesh),
            _ => None,
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Scenery<'w, 's> {
    nodes: Query<'w, 's, (Option<&'static Mesh3d>, Option<&'static Children>, Has<Disabled>)>,
    branches: Query<'w, 's, Option<&'static Transform>, (Passes, Allow<Disabled>)>,
    scenes: Scenes<'w, 's>,
    delays: Res<'w, Delays>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
}

impl Scenery<'_, '_> {
    /// The pieces of some geometry. `visit` is told of every entity that has a say in them.
    pub(super) fn pieces(
        &self,
        root: Entity,
        geometry: &NavGeometry,
        mut visit: impl FnMut(Entity),
    ) -> Vec<Piece> {
        if geometry.shape.is_some() {
            return vec![Piece {
                entity: root,
                place: GlobalTransform::IDENTITY,
                content: Content::OwnShape,
            }];
        }
        let (mut pieces, mut open) = (Vec::new(), vec![(root, GlobalTransform::IDENTITY)]);
        while let Some((entity, place)) = open.pop() {
            let Ok((mesh, children, is_disabled)) = self.nodes.get(entity) else { continue };
            visit(entity);
            // That is not passed on to children.
            let mesh = mesh.filter(|_| !is_disabled);
            let contents =
                mesh.map(|mesh| self.content_of(mesh.id())).into_iter().chain(self.scene_to_come(entity));
            pieces.extend(contents.map(|content| Piece { entity, place, content }));
            open.extend(children.into_iter().flatten().filter_map(|&child| {
                Some((child, place * self.branches.get(child).ok()?.copied().unwrap_or_default()))
            }));
        }
        pieces
    }

    /// Adds all the pieces that it can, and reports the others.
    pub(super) fn add(
        &self,
        level: &mut Level,
        (geometry, place): (&NavGeometry, GlobalTransform),
        pieces: &[Piece],
        errors: &mut Errors,
    ) {
        for piece in pieces {
            let Some(mut shape) = errors.check(piece.entity, self.shape(geometry, piece)) else { continue };
            if let Some(mark) = geometry.mark {
                shape = shape.with_mark(mark);
            }
            errors.check(piece.entity, level.add_shape(shape.transformed(to_engine(&(place * piece.place)))));
        }
    }

    fn shape(&self, geometry: &NavGeometry, piece: &Piece) -> Result<Shape, NavError> {
        let shape = match piece.content {
            Content::OwnShape => geometry.shape.clone().map(Ok),
            Content::Mesh(id) => self.mesh(id).map(shape_of),
            Content::Loading | Content::Lost(_) => None,
            Content::Unspawned => {
                let text = "its scene has been despawned, or was set while it was disabled; insert its root again, or remove that";
                Some(Err(NavError::new(ErrorKind::InvalidGeometry, text)))
            }
        };
        let text =
            "its mesh or scene has failed to load, or is not among the assets; check its path or handle";
        shape.unwrap_or_else(|| Err(NavError::new(ErrorKind::Unreadable, text)))
    }

    fn mesh(&self, id: AssetId<Mesh>) -> Option<&Mesh> {
        self.meshes.as_ref()?.get(id)
    }

    fn content_of(&self, mesh: AssetId<Mesh>) -> Content {
        match self.mesh(mesh) {
            Some(_) => Content::Mesh(mesh),
            None if self.server.as_ref().is_some_and(|server| server.load_state(mesh).is_loading()) => {
                Content::Loading
            }
            None => Content::Lost(Some(mesh)),
        }
    }

    /// What stands for the entities of a scene that has not been spawned.
    fn scene_to_come(&self, entity: Entity) -> Option<Content> {
        Some(match self.scenes.absence(entity)? {
            Absence::Failed => Content::Lost(None),
            Absence::Due if self.delays.is_overdue(entity) => Content::Unspawned,
            Absence::Loading | Absence::Due => Content::Loading,
        })
    }
}

pub(super) fn no_meshes() -> NavError {
    let text =
        "its `NavGeometry` covers no mesh; give it or a child a `Mesh3d`, or use `NavGeometry::with_shape`";
    NavError::new(ErrorKind::InvalidGeometry, text)
}
