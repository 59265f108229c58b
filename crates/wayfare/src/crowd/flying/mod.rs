//! How agents move in the air, and get into it and out of it.

pub(super) mod avoid;
pub(super) mod route;
pub(super) mod step;
pub(super) mod wings;
