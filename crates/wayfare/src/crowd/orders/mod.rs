//! What agents are told to do, alone and in groups.

pub(super) mod command;
pub(super) mod formation;
pub(super) mod order;
pub(super) mod places;
