//! What a scene does to its crowds, agents, movers and flocks, whether at the start or in a change.
//!
//! Reading has turned names into numbers, which count each kind in the order in which they are added. Points
//! stay in the level's own axes, because a tool may change which way is up after reading.

use std::ops::Range;

use wayfare::{Avoidance, Drive, Filter, FlockSettings, Formation, Schedule};

use crate::scene::AgentEdit;
use crate::volume::Volume;

/// The numbers of some agents.
pub(crate) type Selection = Vec<Range<usize>>;

/// A crowd, filter, avoidance or mover whose number is the next one is added.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cue {
    Sim { schedule: Schedule, parallel_crowds: bool },
    Crowd { number: usize, name: String, planning_budget: Option<u32>, drive: Option<Drive> },
    Filter(usize, Filter),
    Avoidance(usize, Avoidance),
    Mover(usize, WrittenMover),
    RemoveMover(usize),
    AddAgents(Box<Group>),
    SetAgents(Selection, Box<AgentEdit>),
    Order(Selection, Box<WrittenOrder>),
    Teleport(Selection, [f32; 3]),
    RemoveAgents(Selection),
    AddFlock(Box<Troop>),
    SetFlock(usize, Box<FlockEdit>),
    RemoveFlock(usize),
}

impl Cue {
    /// The drive that it gives a crowd or some agents, if it gives one.
    pub(crate) fn drive(&self) -> Option<Drive> {
        match self {
            Self::Crowd { drive, .. } => *drive,
            Self::AddAgents(group) => group.edit.drive(),
            Self::SetAgents(_, edit) => edit.drive(),
            _ => None,
        }
    }
}

/// The agents of one `[[agent]]` table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub(crate) count: usize,
    pub(crate) crowd: usize,
    pub(crate) at: [f32; 3],
    /// Whether they take the free space round that point, and not a block.
    pub(crate) is_near: bool,
    pub(crate) edit: AgentEdit,
    /// That of their profile as it is written, for when that has not been baked.
    pub(crate) written_radius: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenOrder {
    pub(crate) aim: Aim,
    pub(crate) within: f32,
    pub(crate) partial: Option<bool>,
    pub(crate) interval: Option<f32>,
    pub(crate) tether: Option<f32>,
    pub(crate) link_timeout: Option<f32>,
    pub(crate) figure: Option<Figure>,
    pub(crate) spacing: Option<f32>,
    pub(crate) facing: Option<[f32; 3]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aim {
    Goal([f32; 3]),
    Waypoints { points: Vec<[f32; 3]>, repeats: bool },
    Velocity([f32; 3]),
    Agent(usize),
    Point([f32; 3]),
    Hold,
    Stop,
}

/// The shape of a formation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Named(Formation),
    Places(Vec<[f32; 3]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenMover {
    pub(crate) name: String,
    pub(crate) crowd: usize,
    pub(crate) volume: Volume,
    pub(crate) degrees: f32,
    pub(crate) velocity: [f32; 3],
}

/// One `[[flock]]` table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Troop {
    pub(crate) name: String,
    pub(crate) profile: Option<String>,
    /// Where its members start, if not round their leader.
    pub(crate) at: Option<[f32; 3]>,
    pub(crate) edit: FlockEdit,
}

/// What is left at `None` stays as it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FlockEdit {
    pub(crate) leader: Option<WrittenLeader>,
    pub(crate) seed: Option<u64>,
    pub(crate) settings: Option<FlockSettings>,
    pub(crate) count: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WrittenLeader {
    Nobody,
    Agent { number: usize, radius: Option<f32> },
    Point { at: [f32; 3], velocity: [f32; 3], radius: Option<f32> },
}
