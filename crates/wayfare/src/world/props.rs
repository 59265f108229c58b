//! Adding, moving and removing obstacles, zones and geometry while the game runs.
//!
//! These calls only check a prop and note it in the layout. A rebuild makes queries see it.

use std::sync::Arc;

use super::World;
use crate::area::Mark;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Content, Layout, Obstacle, Prop, Transform, Zone};
#[cfg(feature = "bake")]
use crate::geometry::{Level, Shape};
use crate::handle::{PropId, stale};

impl World {
    /// Adds something that nobody walks on or flies through. It needs none of the level's geometry.
    ///
    /// Like every change, it takes effect a few [steps](Self::step) later, or on
    /// [`apply_changes`](Self::apply_changes). After an error the world is as it was.
    pub fn add_obstacle(&mut self, obstacle: impl Into<Obstacle>) -> Result<PropId> {
        self.add_prop(Content::Obstacle(obstacle.into().into_solid()?))
    }

    /// Marks the ground and the air within a zone. It overrides the level's marks, and zones added before.
    pub fn add_zone(&mut self, zone: Zone, mark: impl Into<Mark>) -> Result<PropId> {
        self.add_prop(Content::Zone(zone.prisms()?, mark.into()))
    }

    /// Adds geometry that counts as the level's own does, such as a bridge. The tiles that it touches are
    /// baked again, so the world must have its level's geometry, and ready-made meshes do not see it.
    #[cfg(feature = "bake")]
    pub fn add_shape(&mut self, shape: Shape) -> Result<PropId> {
        let mut level = Level::new();
        level.add_shape(shape)?;
        self.add_level(&level)
    }

    /// The same with all the geometry of a level, such as a room that has been generated or streamed in.
    #[cfg(feature = "bake")]
    pub fn add_level(&mut self, level: &Level) -> Result<PropId> {
        self.add_prop(Content::of_geometry(level.geometry_alone()))
    }

    /// Puts a prop elsewhere. The transform applies to the prop as it was added, and not to where it
    /// is now, so add one that will move round its own origin. A zone must stay upright.
    pub fn move_prop(&mut self, prop: PropId, transform: Transform) -> Result<()> {
        let moved = self.place(self.prop(prop)?.given().0.clone(), transform)?;
        self.layout.props.put(prop.0, moved);
        Ok(())
    }

    /// Takes a prop away. Its id is stale from then on.
    pub fn remove_prop(&mut self, prop: PropId) -> Result<()> {
        self.check_room(self.prop(prop)?)?;
        self.layout.props.remove(prop.0);
        Ok(())
    }

    /// Every prop that has been added and not removed.
    pub fn props(&self) -> impl Iterator<Item = PropId> {
        self.layout.props.iter().map(|(key, _)| PropId(key))
    }

    fn prop(&self, prop: PropId) -> Result<&Prop> {
        let fix = "use one that this world gave out, and that has not been removed";
        self.layout.props.get(prop.0).ok_or_else(|| stale("prop id", fix))
    }

    fn add_prop(&mut self, content: Content) -> Result<PropId> {
        let key = self.layout.props.add(self.place(Arc::new(content), Transform::IDENTITY)?);
        if key.index as usize >= Layout::MOST_PROPS {
            self.layout.props.remove(key);
            let message = format!("a world has room for {} props; remove or merge some", Layout::MOST_PROPS);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(PropId(key))
    }

    fn place(&self, content: Arc<Content>, transform: Transform) -> Result<Prop> {
        let prop = Prop::new(content, transform.moved_exactly(self.origin.position()))?;
        self.check_room(&prop).map(|()| prop)
    }

    /// Refuses a prop that some data cannot take.
    fn check_room(&self, prop: &Prop) -> Result<()> {
        if prop.is_geometry() && !(self.has_geometry && cfg!(feature = "bake")) {
            return Err(Error::geometry(
                "this world cannot bake, as it lacks the level's geometry or the `bake` feature, so its geometry cannot change; use an obstacle, or save the world with its geometry",
            ));
        }
        self.routers.iter().try_for_each(|router| router.check_room_for(prop))
    }
}
