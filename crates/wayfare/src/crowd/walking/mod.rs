//! How agents move on the ground.

pub(super) mod avoid;
pub(super) mod lanes;
pub(super) mod route;
pub(super) mod settle;
