//! Notices when the level's entities have changed, without going through their hierarchies in every step.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use wayfare::Bounds;

use super::bake::{Baker, Survey};
use super::scenery::{Piece, Scenery, Stops, no_meshes};
use crate::error::Errors;
use crate::place::{Places, to_engine};
use crate::tie::{Serial, in_turn};
use crate::world::Origin;
use crate::{NavBounds, NavGeometry, NavWorld};

/// On every entity that had a say in the last survey.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Watched;

type Edited = Or<(
    Changed<Transform>,
    Changed<Mesh3d>,
    Changed<Children>,
    Changed<ChildOf>,
    Changed<WorldAssetRoot>,
    Changed<DynamicWorldRoot>,
)>;
type IsWatched = (With<Watched>, Allow<Disabled>);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(notice::<Add, (Stops, Disabled)>);
    app.add_observer(notice::<Remove, (Stops, Disabled, Mesh3d, ChildOf)>);
}

/// A query would miss an entity that also has a disabling component of the game's.
fn notice<E: EntityEvent, B: Bundle>(event: On<E, B>, mut world: DeferredWorld) {
    let is_watched =
        |entity| world.get::<Watched>(entity).is_some() || world.get::<NavGeometry>(entity).is_some();
    let entity = event.event_target();
    if (is_watched(entity)
        || world.get::<ChildOf>(entity).is_some_and(|child_of| is_watched(child_of.parent())))
        && let Some(mut baker) = world.get_resource_mut::<Baker>()
    {
        baker.needs_survey = true;
    }
}

pub(crate) fn notice_changes(
    (roots, boxes): (Query<(Entity, &Serial, Ref<NavGeometry>)>, Query<(Entity, &Serial, &NavBounds)>),
    (watched, edited): (Query<Entity, IsWatched>, Query<(), (IsWatched, Edited)>),
    (scenery, places): (Scenery, Places),
    (mut baker, nav): (ResMut<Baker>, Res<NavWorld>),
    mut commands: Commands,
    mut errors: Errors,
) {
    if nav.replaced.is_some() {
        *baker = Baker { needs_survey: true, is_wanted: true, ..default() };
    }
    if !matches!(nav.origin, Origin::Scene { .. }) {
        return;
    }
    let bounds = bounds_of(&boxes, &places);
    // By bits, or a box with a NaN would count as a change in every step.
    let bits =
        |(_, bounds): &(Entity, Bounds)| [bounds.min, bounds.max].map(|corner| corner.map(f32::to_bits));
    baker.is_wanted |= !bounds.iter().map(bits).eq(baker.bounds.iter().map(bits));
    baker.bounds = bounds;

    let is_edited = roots.iter().any(|(_, _, geometry)| geometry.is_changed());
    if !(std::mem::take(&mut baker.needs_survey) || is_edited || !edited.is_empty()) {
        return;
    }
    let (mut survey, mut involved) = (Survey::new(), EntityHashSet::new());
    for entity in in_turn(roots.iter().map(|(entity, serial, _)| (serial, entity))) {
        let Some((_, _, geometry)) = roots.get(entity).ok().filter(|root| !root.2.is_movable) else {
            continue;
        };
        involved.extend(places.lineage.of(entity));
        let pieces = scenery.pieces(entity, &geometry, |entity| _ = involved.insert(entity));
        if pieces.is_empty() && geometry.is_changed() {
            errors.report(entity, no_meshes());
        }
        baker.is_wanted |= geometry.is_changed();
        // No event tells that a scene has been spawned, or that a load has failed.
        baker.needs_survey |= pieces.iter().any(Piece::is_loading);
        survey.push((entity, places.of(entity), pieces));
    }
    baker.is_wanted |= survey != baker.survey;
    baker.meshes = survey.iter().flat_map(|(_, _, pieces)| pieces).filter_map(Piece::mesh).collect();
    baker.survey = survey;
    watch_only(involved, &watched, &mut commands);
}

fn bounds_of(boxes: &Query<(Entity, &Serial, &NavBounds)>, places: &Places) -> Vec<(Entity, Bounds)> {
    let in_world = |(entity, _, bounds): (Entity, &Serial, &NavBounds)| {
        let own = Bounds::new(bounds.size / -2.0, bounds.size / 2.0);
        (entity, to_engine(&places.of(entity)).apply_to_bounds(own))
    };
    boxes.iter_many(in_turn(boxes.iter().map(|(entity, serial, _)| (serial, entity)))).map(in_world).collect()
}

fn watch_only(mut involved: EntityHashSet, watched: &Query<Entity, IsWatched>, commands: &mut Commands) {
    for entity in watched.iter().filter(|entity| !involved.remove(entity)) {
        commands.entity(entity).try_remove::<Watched>();
    }
    for entity in involved {
        commands.entity(entity).try_insert(Watched);
    }
}
