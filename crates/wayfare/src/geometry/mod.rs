//! What a level is made of: shapes, where they are put, and the triangles that result. Also the props
//! that are added to it at run time.
//!
//! Everything that enters a [`Level`] or a [`Layout`] is checked once, so later layers trust it.

mod bounds;
mod cleanup;
mod convex;
mod coverage;
pub(crate) mod footprint;
mod grown_hull;
mod hull;
mod indexed;
mod layout;
mod level;
mod link;
mod obstacle;
mod origin;
mod shape;
mod shells;
mod solid;
mod strips;
mod sweep;
mod transform;
mod tree;
mod zone;

pub(crate) use bounds::BOX_TRIANGLES;
pub use bounds::Bounds;
pub use cleanup::Cleanup;
#[cfg(feature = "bake")]
pub(crate) use convex::crosses_itself;
pub(crate) use convex::{convex_pieces, is_convex, signed_area};
pub(crate) use coverage::Coverage;
pub(crate) use grown_hull::{Line, grown_hull};
pub(crate) use indexed::IndexedLevel;
pub(crate) use layout::{Content, Layout, Overlay, Prop};
pub use level::Level;
pub use link::{Link, LinkEnd, LinkGroup};
pub use obstacle::Obstacle;
pub(crate) use origin::Origin;
pub use shape::Shape;
pub(crate) use shape::Triangles;
pub(crate) use solid::Solid;
pub(crate) use sweep::Sweep;
#[cfg(feature = "bake")]
pub(crate) use sweep::is_within;
pub use transform::{Transform, UpAxis};
pub(crate) use tree::BoxTree;
pub(crate) use zone::Prism;
pub use zone::Zone;
