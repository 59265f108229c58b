//! How far a scene's changes have been played, and playing those that change the level.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use wayfare::{Level, PropId, World};

use crate::change::{Action, Change, Design, Prop};
use crate::detour::is_detour_file;
use crate::error::{Error, Result};
use crate::link_change::LinkChange;
use crate::links::Groups;
use crate::scene::Scene;
use crate::volume::Pivot;

/// A scene's changes in order of time, and how far they have been applied to one world.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    scene: PathBuf,
    changes: Arc<[Arc<Change<Prop>>]>,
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
    /// Reads the files that the scene's changes name, and tries those of props and links. That finds a bad
    /// one now, and not after a long bake or in the middle of a run.
    pub fn check_changes(&self) -> Result<()> {
        Timeline::checked(self).map(drop)
    }

    /// Gives a world that was baked from the scene the props, links and profiles' filters that it has at a
    /// time, for queries. It adds no agents; a [`Simulation`](super::Simulation) plays all of a scene.
    ///
    /// ```
    /// let text = "level.shape = { min = [0, -1, 0], max = [30, 0, 4] }
    ///     [[change]]
    ///     time = 2
    ///     add_obstacle = { name = 'gate', min = [14, -1, -1], max = [15, 3, 5] }";
    /// let scene = wayfare_formats::parse_scene(text, "lane.toml")?;
    /// let (mut world, _warnings) = scene.to_world(&wayfare::BakeOptions::new())?;
    /// scene.apply_level_changes(&mut world, 2.0)?;
    ///
    /// let walker = world.profiles().next().unwrap();
    /// assert!(!world.path(walker, [2.0, 0.0, 2.0], [28.0, 0.0, 2.0])?.is_complete());
    /// # Ok::<(), wayfare_formats::Error>(())
    /// ```
    pub fn apply_level_changes(&self, world: &mut World, seconds: f64) -> Result<()> {
        let mut timeline = Timeline::read(self)?;
        while timeline.due(seconds).is_some() {
            timeline.hand_next_to(world)?;
            world.apply_changes();
        }
        Ok(())
    }

    /// The level's files are read only if a change names a link that the scene itself does not have.
    fn world_of_links(&self) -> Result<World> {
        let source = &self.level;
        let links = source.links.iter().map(|written| &written.link.name);
        let mut written: BTreeSet<_> =
            links.chain(source.link_groups.iter().map(|group| &group.name)).collect();
        let are_all_written = self.changes.iter().all(|change| match change.action {
            Action::Link(LinkChange::Add(_)) => {
                written.insert(&change.name);
                true
            }
            Action::Link(_) => written.contains(&change.name),
            _ => true,
        });
        let (mut level, mut groups) = (Level::new(), Groups::new(&source.link_groups));
        if are_all_written {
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
        let message = "a ready-made navmesh is never baked, so nothing can be built on it; use add_obstacle or add_zone, or bake the level";
        match self.changes.iter().find(|change| matches!(change.action, Action::Add(Design::Geometry { .. })))
        {
            Some(build) if is_ready_made() => Err(build.blame(Error::new(message))),
            _ => Ok(()),
        }
    }
}

impl Timeline {
    /// Reads the files that a scene's changes name. None is applied yet.
    pub(super) fn read(scene: &Scene) -> Result<Self> {
        let changes = scene.changes.iter().map(|change| change.read(&scene.level).map(Arc::new));
        let changes = scene.refuse_unseen_geometry().and_then(|()| changes.collect::<Result<_>>());
        let changes = changes.map_err(|error| error.in_file(&scene.path))?;
        Ok(Self { scene: scene.path.clone(), changes, applied: 0, present: BTreeMap::new() })
    }

    /// The same after a rehearsal on a world of links alone.
    pub(super) fn checked(scene: &Scene) -> Result<Self> {
        let timeline = Self::read(scene)?;
        let (mut rehearsal, mut world) = (timeline.clone(), scene.world_of_links()?);
        timeline.changes.iter().try_for_each(|_| rehearsal.hand_next_to(&mut world))?;
        Ok(timeline)
    }

    /// As far on as another one, whose applied changes are the same.
    pub(super) fn resumed_from(self, other: &Self) -> Self {
        Self { applied: other.applied, present: other.present.clone(), ..self }
    }

    pub(super) fn applied(&self) -> usize {
        self.applied
    }

    /// The seconds at which the changes that are left happen, in order.
    pub(super) fn times(&self) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator {
        self.changes[self.applied..].iter().map(|change| change.time)
    }

    /// The next change, if it happens at this time or before it.
    pub(super) fn due(&self, seconds: f64) -> Option<Arc<Change<Prop>>> {
        self.changes.get(self.applied).filter(|change| change.is_due(seconds)).cloned()
    }

    pub(super) fn props(&self) -> impl Iterator<Item = (&str, PropId)> {
        self.present.iter().map(|(name, placed)| (name.as_str(), placed.id))
    }

    /// Passes the next change, and hands it to the world unless it is the stage's.
    pub(super) fn hand_next_to(&mut self, world: &mut World) -> Result<()> {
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
        Action::Link(ref change) => change.apply(name, world)?,
        // A tool may have baked only some of the profiles.
        Action::ProfileFilter(ref filter) => {
            world.profile_named(name).map_or(Ok(()), |profile| world.set_filter(profile, filter.clone()))?;
        }
        Action::Cast(_) => {}
        Action::Unblock | Action::Remove => {
            world.remove_prop(present[name].id)?;
            present.remove(name);
        }
    }
    Ok(())
}
