//! What a level is made of: shapes, where they are put, and the triangles that result.
//!
//! Everything that enters a [`Level`] is checked once, so later layers trust it.

mod bounds;
mod cleanup;
mod convex;
mod hull;
mod level;
mod origin;
mod shape;
mod shells;
mod strips;
mod transform;
mod zone;

pub use bounds::Bounds;
pub use cleanup::Cleanup;
pub(crate) use convex::{convex_pieces, crosses_itself, is_convex, signed_area};
pub use level::Level;
pub(crate) use origin::Origin;
pub use shape::Shape;
pub(crate) use shape::Triangles;
pub use transform::{Transform, UpAxis};
pub(crate) use zone::Prism;
pub use zone::Zone;
