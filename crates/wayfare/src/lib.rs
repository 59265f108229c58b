//! Navigation for games and simulations.

#![allow(dead_code, unused_imports)]
mod debug;
mod error;
mod geometry;
mod math;
mod profile;

pub use debug::{Color, Drawing, Line, Triangle};
pub use error::{Error, ErrorKind, Result};
pub use geometry::{Bounds, Level, Shape, Transform, UpAxis};
pub use profile::{Moves, Profile};
