//! What a level is made of: shapes, where they are put, and the triangles that result.
//!
//! Everything that enters a [`Level`] is checked once, so later layers trust it.

mod bounds;
mod hull;
mod level;
mod shape;
mod transform;

pub use bounds::Bounds;
pub use level::Level;
pub use shape::Shape;
pub use transform::{Transform, UpAxis};
