//! What ties a component to its counterpart in the engine, and takes that out when the component goes.
//!
//! Entities are handed to the engine in the order in which they got their first navigation component, so
//! results depend neither on their ids nor on the order of a query.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::error::Errors;
use crate::step::{Forget, Pass};
use crate::{NavError, NavWorld, source};

/// A component that has a counterpart in the engine.
pub(crate) trait Tied: Component + Sized {
    type Id: Copy + PartialEq + Send + Sync;
    /// All else that is kept from step to step.
    type Memory: Default + Send + Sync;

    /// An id that is stale is no fault, as the game may have used the engine itself.
    fn take_out(id: Self::Id, nav: &mut NavWorld);

    /// What it takes along from a world that has been replaced.
    fn keep(_: Self::Id, _: &wayfare::World) -> Self::Memory {
        Self::Memory::default()
    }
}

#[derive(Component)]
#[component(clone_behavior = Ignore)]
#[require(Serial)]
pub(crate) struct Tie<C: Tied> {
    pub(crate) id: Option<C::Id>,
    pub(crate) memory: C::Memory,
    /// Where the entity was, and the world's revision, when it was last offered to the engine.
    offered: Option<(GlobalTransform, u64)>,
    refusal: Option<NavError>,
}

impl<C: Tied> Default for Tie<C> {
    fn default() -> Self {
        Self { id: None, memory: default(), offered: None, refusal: None }
    }
}

impl<C: Tied> Tie<C> {
    /// Whether it has not been offered at this place. A body at rest trembles, which is not worth a rebuild.
    pub(crate) fn has_moved(&self, place: &GlobalTransform) -> bool {
        const TREMBLE: f32 = 1e-3;
        self.offered.is_none_or(|(old, _)| !old.affine().abs_diff_eq(place.affine(), TREMBLE))
    }

    /// Whether one that is not in the world is worth offering: what was refused may fit once anything has changed.
    pub(crate) fn is_worth_offering(&self, place: &GlobalTransform, nav: &NavWorld) -> bool {
        self.has_moved(place) || self.offered.is_some_and(|(_, revision)| revision != nav.revision)
    }

    pub(crate) fn note_offer(&mut self, place: GlobalTransform, nav: &NavWorld) {
        self.offered = Some((place, nav.revision));
    }

    /// Whether it is neither in the world nor refused.
    pub(crate) fn is_untried(&self) -> bool {
        self.id.is_none() && self.refusal.is_none()
    }

    /// The value of an outcome. Of errors in a row only the first is reported, and any other that an edit brings.
    pub(crate) fn check<T>(
        &mut self,
        (entity, is_edited): (Entity, bool),
        outcome: Result<T, impl Into<NavError>>,
        errors: &mut Errors,
    ) -> Option<T> {
        let outcome = outcome.map_err(Into::into);
        let old = std::mem::replace(&mut self.refusal, outcome.as_ref().err().cloned());
        let is_news = old.is_none() || (is_edited && old != self.refusal);
        if is_news { errors.check(entity, outcome) } else { outcome.ok() }
    }

    pub(crate) fn take_out(&mut self, nav: &mut NavWorld) {
        if let Some(id) = self.id.take() {
            C::take_out(id, nav);
        }
    }
}

/// The entity of something whose `user_data` the plugin has set. What the game has added by itself has none.
pub(crate) fn owner<C: Tied>(ties: &Query<&Tie<C>>, id: C::Id, user_data: u64) -> Option<Entity> {
    Entity::try_from_bits(user_data).filter(|&entity| ties.get(entity).is_ok_and(|tie| tie.id == Some(id)))
}

/// An entity's turn.
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[component(on_add = number, clone_behavior = Ignore)]
pub(crate) struct Serial(u64);

#[derive(Resource, Default)]
pub(crate) struct Serials(u64);

fn number(mut world: DeferredWorld, context: HookContext) {
    let Some(mut serials) = world.get_resource_mut::<Serials>() else { return };
    serials.0 += 1;
    let next = Serial(serials.0);
    if let Some(mut serial) = world.get_mut::<Serial>(context.entity) {
        *serial = next;
    }
}

/// Some entities, sorted by their turns.
pub(crate) fn in_turn<'a>(entities: impl Iterator<Item = (&'a Serial, Entity)>) -> Vec<Entity> {
    let mut entities: Vec<_> = entities.map(|(&serial, entity)| (serial, entity)).collect();
    entities.sort();
    entities.into_iter().map(|(_, entity)| entity).collect()
}

/// The ids whose components have gone while the [`NavWorld`] was lent out, as in a `resource_scope`.
#[derive(Resource)]
struct Strays<C: Tied>(Vec<C::Id>);

/// Has a component's counterpart leave with it, and while its entity is disabled.
pub(crate) fn plugin<C: Tied>(app: &mut App) {
    app.insert_resource(Strays::<C>(Vec::new()));
    app.add_observer(untie::<Remove, (C, Tie<C>), C>).add_observer(untie::<Add, Disabled, C>);
    app.add_systems(Pass, (take_out_strays::<C>.before(source::follow), forget::<C>.in_set(Forget)));
}

/// A query would miss an entity that also has a disabling component of the game's.
fn untie<E: EntityEvent, B: Bundle, C: Tied>(event: On<E, B>, mut world: DeferredWorld) {
    let Some(mut tie) = world.get_mut::<Tie<C>>(event.event_target()) else { return };
    let mut tie = std::mem::take(&mut *tie);
    if let Some(mut nav) = world.get_resource_mut::<NavWorld>() {
        tie.take_out(&mut nav);
    } else if let Some(mut strays) = world.get_resource_mut::<Strays<C>>() {
        strays.0.extend(tie.id);
    }
}

fn take_out_strays<C: Tied>(mut strays: ResMut<Strays<C>>, mut nav: ResMut<NavWorld>) {
    strays.0.drain(..).for_each(|id| C::take_out(id, &mut nav));
}

fn forget<C: Tied>(mut ties: Query<&mut Tie<C>>, nav: Res<NavWorld>) {
    for mut tie in &mut ties {
        let memory = match tie.id.zip(nav.replaced.as_ref()) {
            Some((id, old)) => C::keep(id, old),
            None => std::mem::take(&mut tie.memory),
        };
        *tie = Tie { memory, ..default() };
    }
}
