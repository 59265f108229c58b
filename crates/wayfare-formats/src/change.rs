//! A scene's changes as they are written, and the props that they add.

use std::sync::Arc;

use wayfare::{Filter, Level, Mark, Obstacle, PropId, Shape, Transform, UpAxis, World, Zone};

use crate::cue::Cue;
use crate::detour::is_detour_file;
use crate::error::{Error, Line, Result, quoted, refuse};
use crate::level::{LevelFile, LevelSource};
use crate::link_change::LinkChange;
use crate::solid::Solid;
use crate::volume::{Pivot, Volume};

/// Times that are closer than this many seconds count as equal, so that 0.1 × 3 is 0.3.
pub(crate) const SAME_TIME: f64 = 1e-6;

/// One `[[change]]`. What it adds is first a [`Design`], and a [`Prop`] once its file has been read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change<Added> {
    pub(crate) time: f64,
    pub(crate) line: Line,
    /// Empty for one that names nothing.
    pub(crate) name: String,
    pub(crate) action: Action<Added>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action<Added> {
    Add(Added),
    /// From where the prop is at the time.
    Move {
        by: [f32; 3],
        degrees: f32,
    },
    Unblock,
    Remove,
    /// Its name is that of links or of a group, and not of a prop.
    Link(LinkChange),
    /// Its name is that of the profile.
    ProfileFilter(Filter),
    /// One to crowds, agents, movers or flocks.
    Cast(Arc<[Cue]>),
}

/// A prop in the level's own axes, which a tool may still change after the scene has been read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Design {
    Obstacle { form: Form, degrees: f32, track: Option<[[f32; 3]; 2]> },
    Zone { volume: Volume, degrees: f32, mark: Mark },
    Geometry { form: Form, degrees: f32 },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Volume(Volume),
    Solid(Box<Solid>),
    File(Box<LevelFile>),
}

/// A prop in the engine's axes.
#[derive(Clone, Debug)]
pub(crate) struct Prop {
    content: Content,
    pub(crate) pivot: Pivot,
}

#[derive(Clone, Debug)]
enum Content {
    Obstacle(Box<Obstacle>),
    Zone(Zone, Mark),
    Geometry(Box<Level>),
}

impl<Added> Change<Added> {
    /// Names the change in an error. The engine would point at a setting such as the radius, which here
    /// is not the character's.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let error = error.without_settings().on_line(self.line.0);
        if self.name.is_empty() { error } else { error.within(&quoted(&self.name)) }
    }

    /// Whether it happens at this time or before it.
    pub(crate) fn is_due(&self, seconds: f64) -> bool {
        self.time <= seconds + SAME_TIME
    }
}

impl Change<Design> {
    /// Reads the file of what it adds, if that has one.
    pub(crate) fn read(&self, level: &LevelSource) -> Result<Change<Prop>> {
        let action = match self.action {
            Action::Add(ref design) => Action::Add(design.read(level).map_err(|error| self.blame(error))?),
            Action::Move { by, degrees } => Action::Move { by: level.up.to_engine(by), degrees },
            Action::Unblock => Action::Unblock,
            Action::Remove => Action::Remove,
            Action::Link(ref change) => {
                Action::Link(change.to_engine(level.up).map_err(|error| self.blame(error))?)
            }
            Action::ProfileFilter(ref filter) => Action::ProfileFilter(filter.clone()),
            Action::Cast(ref cues) => Action::Cast(cues.clone()),
        };
        Ok(Change { time: self.time, line: self.line, name: self.name.clone(), action })
    }
}

impl Design {
    pub(crate) fn has_file(&self) -> bool {
        matches!(
            self,
            Self::Obstacle { form: Form::File(_), .. } | Self::Geometry { form: Form::File(_), .. }
        )
    }

    pub(crate) fn read(&self, level: &LevelSource) -> Result<Prop> {
        match *self {
            Self::Obstacle { ref form, degrees, track } => {
                let (mut obstacle, mut pivot) = form.obstacle(level, degrees)?;
                if let Some([from, to]) = track.map(|ends| ends.map(|end| level.up.to_engine(end))) {
                    obstacle = obstacle.track(from, to);
                    pivot = pivot.moved([0, 1, 2].map(|axis| from[axis].midpoint(to[axis])));
                }
                Ok(Prop { content: Content::Obstacle(obstacle.into()), pivot })
            }
            Self::Zone { ref volume, degrees, mark } => {
                let (zone, pivot) = zone(volume, level.up, degrees)?;
                Ok(Prop { content: Content::Zone(zone, mark), pivot })
            }
            Self::Geometry { ref form, degrees } => {
                let (unturned, mut turned) = (form.geometry(level)?, Level::new());
                let pivot = pivot_of(&unturned)?;
                turned.add_level(&unturned, pivot.turn(degrees))?;
                Ok(Prop { content: Content::Geometry(turned.into()), pivot })
            }
        }
    }
}

impl Form {
    fn obstacle(&self, level: &LevelSource, degrees: f32) -> Result<(Obstacle, Pivot)> {
        if let Self::Volume(volume) = self {
            return zone(volume, level.up, degrees).map(|(zone, pivot)| (zone.into(), pivot));
        }
        let mesh = self.geometry(level)?;
        if mesh.voxel_count() > 0 {
            refuse!("an obstacle cannot be made of voxels; give a mesh, or use add_shape");
        }
        let indices =
            (0..mesh.triangles().len() as u32).map(|triangle| [0, 1, 2].map(|at| 3 * triangle + at));
        let (shape, pivot) = (Shape::triangles(mesh.triangles().flatten(), indices), pivot_of(&mesh)?);
        Ok((Obstacle::mesh(shape.transformed(pivot.turn(degrees))), pivot))
    }

    fn geometry(&self, level: &LevelSource) -> Result<Level> {
        match self {
            Self::File(file) if is_detour_file(&file.path) => {
                refuse!("{} is a navmesh, and has no geometry; give a level file", file.path.display())
            }
            Self::File(file) => LevelSource::from_files([LevelFile::clone(file)])
                .with_up(level.up)
                .with_scale(level.scale)
                .read(),
            Self::Volume(volume) => {
                let solid =
                    Solid { outline: volume.to_outline()?, transform: Transform::IDENTITY, mark: None };
                Self::Solid(solid.into()).geometry(level)
            }
            Self::Solid(solid) => {
                let mut geometry = Level::new();
                geometry.add_shape(solid.to_engine(level.up))?;
                Ok(geometry)
            }
        }
    }
}

fn zone(volume: &Volume, up: UpAxis, degrees: f32) -> Result<(Zone, Pivot)> {
    let volume = volume.to_engine(up)?;
    let pivot = volume.pivot();
    Ok((volume.turned(degrees).into_zone(), pivot))
}

fn pivot_of(geometry: &Level) -> Result<Pivot> {
    geometry.geometry_bounds().map(Pivot::of).ok_or_else(|| Error::new("it has no triangles; give it some"))
}

impl Prop {
    /// Geometry has been checked as it was put together.
    pub(crate) fn check(&self) -> Result<()> {
        match self.content {
            Content::Geometry(_) => Ok(()),
            _ => self.add_to(&mut World::new(Level::new())).map(drop),
        }
    }

    pub(crate) fn add_to(&self, world: &mut World) -> Result<PropId> {
        match &self.content {
            Content::Obstacle(obstacle) => Ok(world.add_obstacle(Obstacle::clone(obstacle))?),
            Content::Zone(zone, mark) => Ok(world.add_zone(zone.clone(), *mark)?),
            #[cfg(feature = "bake")]
            Content::Geometry(level) => Ok(world.add_level(level)?),
            #[cfg(not(feature = "bake"))]
            Content::Geometry(_level) => {
                refuse!("add_shape needs the `bake` feature; turn it on, or use add_obstacle")
            }
        }
    }
}
