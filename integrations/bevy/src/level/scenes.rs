//! Tells the scenes that Bevy has yet to spawn from those that it never will.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::world_serialization::{WorldInstance, WorldInstanceSpawner};

type SceneRoot = AnyOf<(&'static WorldAssetRoot, &'static DynamicWorldRoot)>;

/// Why an entity's scene is not in the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Absence {
    Loading,
    Failed,
    /// Its asset is there.
    Due,
}

#[derive(SystemParam)]
pub(super) struct Scenes<'w, 's> {
    roots: Query<'w, 's, (Entity, SceneRoot, Option<&'static WorldInstance>)>,
    worlds: Option<Res<'w, Assets<WorldAsset>>>,
    dynamic_worlds: Option<Res<'w, Assets<DynamicWorld>>>,
    server: Option<Res<'w, AssetServer>>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
}

impl Scenes<'_, '_> {
    pub(super) fn absence(&self, entity: Entity) -> Option<Absence> {
        let ((_, scene, instance), spawner) = (self.roots.get(entity).ok()?, self.spawner.as_ref()?);
        if instance.is_some_and(|instance| spawner.instance_is_ready(**instance)) {
            return None;
        }
        let (id, is_there) = match scene {
            (Some(root), None) => (root.id().untyped(), self.worlds.as_ref()?.contains(root.id())),
            (None, Some(root)) => (root.id().untyped(), self.dynamic_worlds.as_ref()?.contains(root.id())),
            // Bevy spawns neither for an entity that has both.
            _ => return None,
        };
        if is_there {
            return Some(Absence::Due);
        }
        let has_failed = self.server.as_ref()?.get_load_state(id)?.is_failed();
        Some(if has_failed { Absence::Failed } else { Absence::Loading })
    }
}

/// The scenes that were due when the last frame ended, each with whether it was when the one before did.
///
/// Bevy spawns a scene within a frame, unless the game has despawned it, or its root was disabled when it was set.
#[derive(Resource, Default)]
pub(super) struct Delays(EntityHashMap<bool>);

impl Delays {
    pub(super) fn is_overdue(&self, entity: Entity) -> bool {
        self.0.get(&entity) == Some(&true)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Delays>().add_systems(Last, note_delays);
}

fn note_delays(scenes: Scenes, mut delays: ResMut<Delays>) {
    let due =
        scenes.roots.iter().map(|root| root.0).filter(|&root| scenes.absence(root) == Some(Absence::Due));
    delays.0 = due.map(|root| (root, delays.0.contains_key(&root))).collect();
}
