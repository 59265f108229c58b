//! What an import says about faces that it could not take as they were.

use std::fmt;

use crate::math::Vec3;

/// One kind of fault in the faces, and what was done about it. Its text says both, and names a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// What was wrong.
    pub kind: RepairKind,
    /// How often.
    pub count: usize,
    /// Where it was first found.
    pub place: [f32; 3],
}

/// The kinds of [`Repair`]. Welding, splitting concave faces and joining T-junctions are no repairs:
/// sound meshes need them too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RepairKind {
    /// A face with no area was dropped. The faces on its two sides connect.
    Degenerate,
    /// An upright face was dropped. The faces at its foot and its top connect if it is no higher than a step.
    Vertical,
    /// A face was dropped because later ones cover all of it.
    Duplicate,
    /// A face was cut back to the edge of a later one that covers part of it. The two connect there.
    Overlap,
    /// More than two faces share an edge. Only the uppermost on each side connect.
    Branch,
}

impl fmt::Display for Repair {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (thing, fault) = match self.kind {
            RepairKind::Degenerate => ("face", "dropped for having no area"),
            RepairKind::Vertical => ("face", "dropped for standing upright"),
            RepairKind::Duplicate => ("face", "dropped for lying wholly under later faces"),
            RepairKind::Overlap => ("face", "cut back for overlapping later faces on the same storey"),
            RepairKind::Branch => ("edge", "left as a wall for being shared by more than two faces"),
        };
        let [x, y, z] = self.place.map(|value| value + 0.0);
        match self.count {
            1 => write!(formatter, "1 {thing} of the navmesh was {fault}, at {x:.2}, {y:.2}, {z:.2}"),
            count => write!(
                formatter,
                "{count} {thing}s of the navmesh were {fault}, the first at {x:.2}, {y:.2}, {z:.2}"
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Repairs(Vec<Repair>);

impl Repairs {
    pub(super) fn note(&mut self, kind: RepairKind, place: Vec3) {
        match self.0.iter_mut().find(|repair| repair.kind == kind) {
            Some(repair) => repair.count += 1,
            None => self.0.push(Repair { kind, count: 1, place: place.into() }),
        }
    }

    pub(super) fn into_list(mut self) -> Vec<Repair> {
        self.0.sort_by_key(|repair| repair.kind);
        self.0
    }
}
