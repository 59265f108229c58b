//! Playing a scene's changes on a world.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use wayfare::{Level, PropId, World};

use crate::change::{Action, Change, Design, Prop, SAME_TIME};
use crate::detour::is_detour_file;
use crate::error::{Error, Result};
use crate::links::Groups;
use crate::scene::Scene;
use crate::volume::Pivot;

/// A scene's changes in order of time, and how far they have been applied to one world.
///
/// A clone is cheap. To go back in time, keep one together with a clone of the world.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("lane.toml");
/// # std::fs::write(folder.path().join("lane.obj"), "v 0 0 0\nv 0 0 4\nv 30 0 4\nv 30 0 0\nf 1 2 3 4\n").unwrap();
/// let text = "level.file = 'lane.obj'
///     [[change]]
///     time = 2
///     block = { name = 'gate', min = [14, -1, -1], max = [15, 3, 5] }";
/// wayfare_formats::write_file(&path, text)?;
///
/// let scene = wayfare_formats::read_scene(&path)?;
/// let mut timeline = scene.read_timeline()?;
/// let (mut world, _warnings) = scene.to_world(&wayfare::BakeOptions::new())?;
/// timeline.apply_until(&mut world, 2.0)?;
///
/// let walker = world.profiles().next().unwrap();
/// assert!(!world.path(walker, [2.0, 0.0, 2.0], [28.0, 0.0, 2.0])?.is_complete());
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    scene: PathBuf,
    changes: Arc<[Change<Prop>]>,
    applied: usize,
    present: BTreeMap<String, Placed>,
}

/// A prop in the world, with the sum of its moves.
#[derive(Clone, Copy, Debug)]
struct Placed {
    id: PropId,
    pivot: Pivot,
    offset: [f32; 3],
    degrees: f32,
}

impl Scene {
    /// Reads the files that the scene's changes name, and checks every change. None is applied yet.
    pub fn read_timeline(&self) -> Result<Timeline> {
        let changes = self.changes.iter().map(|change| change.read(&self.level));
        let changes = self.refuse_unseen_geometry().and_then(|()| changes.collect::<Result<_>>());
        let changes = changes.map_err(|error| error.in_file(&self.path))?;
        let timeline = Timeline { scene: self.path.clone(), changes, applied: 0, present: BTreeMap::new() };
        // A rehearsal on a world of links alone finds a bad change now, and not after a long bake or run.
        let (mut rehearsal, mut world) = (timeline.clone(), self.world_of_links()?);
        timeline.changes.iter().try_for_each(|_| rehearsal.hand_next_to(&mut world))?;
        Ok(timeline)
    }

    /// The level's files are read only if a change names a link that the scene itself does not have.
    fn world_of_links(&self) -> Result<World> {
        let source = &self.level;
        let is_written = |name: &String| {
            source.links.iter().any(|written| written.link.name == *name)
                || source.link_groups.iter().any(|group| group.name == *name)
        };
        let changes = self.changes.iter().filter(|change| matches!(change.action, Action::Link(_)));
        let (mut level, mut groups) = (Level::new(), Groups::new(&source.link_groups));
        if changes.map(|change| &change.name).all(is_written) {
            source.add_links(&mut level, &mut groups)?;
        } else {
            let contents = source.read_contents()?;
            contents.level.links().iter().try_for_each(|link| level.add_link(link.clone()))?;
            groups = contents.groups;
        }
        let mut world = World::new(level);
        groups.add_to(&mut world).map(|()| world)
    }

    fn refuse_unseen_geometry(&self) -> Result<()> {
        let is_ready_made =
            || self.level.as_navmesh || self.level.files.iter().any(|file| is_detour_file(&file.path));
        let message = "a ready-made navmesh is never baked, so nothing can be built on it; use block or mark, or bake the level";
        match self.changes.iter().find(|change| matches!(change.action, Action::Add(Design::Build { .. }))) {
            Some(build) if is_ready_made() => Err(build.blame(Error::new(message))),
            _ => Ok(()),
        }
    }
}

impl Timeline {
    /// The seconds at which the changes that are left happen, in order.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator {
        self.changes[self.applied..].iter().map(|change| change.time)
    }

    /// Whether the next change happens at this time or before it. A microsecond is allowed for rounding.
    pub fn is_due(&self, seconds: f64) -> bool {
        self.times().next().is_some_and(|time| time <= seconds + SAME_TIME)
    }

    /// Applies the next change, if one is left, and waits until queries see it. After an error the world
    /// and the timeline are as they were.
    pub fn apply_next(&mut self, world: &mut World) -> Result<()> {
        self.hand_next_to(world)?;
        world.apply_changes();
        Ok(())
    }

    /// Applies the changes that are [due](Self::is_due), one by one.
    pub fn apply_until(&mut self, world: &mut World, seconds: f64) -> Result<()> {
        while self.is_due(seconds) {
            self.apply_next(world)?;
        }
        Ok(())
    }

    fn hand_next_to(&mut self, world: &mut World) -> Result<()> {
        if let Some(change) = self.changes.get(self.applied) {
            hand_over(change, &mut self.present, world)
                .map_err(|error| change.blame(error).in_file(&self.scene))?;
            self.applied += 1;
        }
        Ok(())
    }
}

/// Reading the scene has made sure that a name is present when it is moved or removed.
fn hand_over(change: &Change<Prop>, present: &mut BTreeMap<String, Placed>, world: &mut World) -> Result<()> {
    let name = &change.name;
    match change.action {
        Action::Add(ref prop) => {
            let id = prop.add_to(world)?;
            present.insert(name.clone(), Placed { id, pivot: prop.pivot, offset: [0.0; 3], degrees: 0.0 });
        }
        Action::Move { by, degrees } => {
            let mut placed = present[name];
            placed.offset = [0, 1, 2].map(|axis| placed.offset[axis] + by[axis]);
            placed.degrees += degrees;
            world.move_prop(placed.id, placed.pivot.turn(placed.degrees).moved(placed.offset))?;
            present.insert(name.clone(), placed);
        }
        Action::Link(change) => change.apply(name, world)?,
        Action::Unblock | Action::Remove => {
            world.remove_prop(present[name].id)?;
            present.remove(name);
        }
    }
    Ok(())
}
