//! Where the readers of level files put what they read, and who tells them what to do with a name.

use wayfare::{Level, Mark, MeshBuilder, Transform};

use crate::links::Groups;
use crate::marking::Marker;
use crate::patterns::Patterns;

/// What one file's reader fills.
pub(crate) struct Intake<'a, 'source> {
    pub(crate) level: &'a mut Level,
    /// Takes the faces too, if they are the navmesh.
    pub(crate) navmesh: Option<&'a mut MeshBuilder>,
    /// Takes the links.
    pub(crate) groups: &'a mut Groups,
    /// From the file's coordinates to the engine's.
    pub(crate) placement: Transform,
    /// The file's own, and the level's.
    pub(crate) exclusions: [&'a mut Patterns<'source>; 2],
    pub(crate) marker: &'a mut Marker<'source>,
}

/// What the names of some faces say about them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice {
    pub(crate) excluded: bool,
    /// The last marking that matches.
    pub(crate) marking: Option<usize>,
}

impl Choice {
    pub(crate) fn and(self, other: Self) -> Self {
        Self { excluded: self.excluded || other.excluded, marking: self.marking.max(other.marking) }
    }
}

impl Intake<'_, '_> {
    /// For the name of a node, an object or a group.
    pub(crate) fn node(&mut self, name: &str) -> Choice {
        let [own, shared] = self.exclusions.each_mut().map(|patterns| patterns.last_match(name));
        Choice { excluded: own.or(shared).is_some(), marking: self.marker.nodes.last_match(name) }
    }

    pub(crate) fn material(&mut self, name: &str) -> Choice {
        Choice { excluded: false, marking: self.marker.materials.last_match(name) }
    }

    pub(crate) fn mark(&self, choice: Choice) -> Mark {
        choice.marking.map_or(Mark::default(), |marking| self.marker.marks[marking])
    }
}
