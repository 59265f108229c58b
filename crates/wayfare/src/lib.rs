//! Navigation for games and simulations: characters walk and fly on one world, from one bake, with
//! the same result on every machine.
//!
//! ```
//! use wayfare::{Level, Profile, Shape, World};
//!
//! let mut level = Level::new();
//! level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
//! level.add_shape(Shape::cuboid([14.0, 0.0, 0.0], [16.0, 3.0, 14.0]))?;
//!
//! let mut world = World::new(level);
//! let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
//! let path = world.path(guard, [3.0, 0.0, 3.0], [27.0, 0.0, 3.0])?;
//! assert!(path.is_complete());
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! - A [`Level`] holds the geometry, in metres with Y up. The crate `wayfare-formats` reads one from a file.
//! - A [`Profile`] is a kind of character. Its body decides the bake.
//! - A [`World`] bakes a [`NavMesh`] for each body that walks and a [`NavVolume`] for each that
//!   flies, and saves and loads them. It takes an [`Obstacle`] or a bridge while the game runs, and does
//!   its slow work in the background, between [steps](World::step).
//! - A [`Router`] is one profile with its data. It gives a [`Path`], with a [`Searcher`] as scratch memory.
//! - A [`Crowd`] moves agents by their [`Order`]s, round each other and round what changes.
//! - A [`Flock`] keeps thousands together behind a [`Leader`], with no orders of their own.
//! - A [`Drawing`] shows any of these as triangles and lines.
//!
//! The engine touches no files, clocks or globals, and prints nothing.
//!
//! # Features
//!
//! | Feature | Default | Without it |
//! |---|---|---|
//! | `bake` | on | Baked files are loaded and searched, but nothing is baked. |
//! | `parallel` | on | All work runs on the calling thread. |

// In layers: each module uses only those of earlier layers, and those before it in its own.
// `tests/layers.rs` has the order.
mod area;
#[cfg(feature = "bake")]
mod bake;
mod crowd;
mod debug;
mod error;
mod event;
mod flock;
mod geometry;
mod handle;
mod link;
mod math;
mod mesh;
mod path;
mod profile;
mod route;
mod search;
mod setters;
mod steer;
mod store;
mod volume;
mod work;
mod world;

pub use area::{Area, Filter, Flags, Mark, Names, Tags};
#[cfg(feature = "bake")]
pub use bake::{BakeOptions, FloorPlan};
pub use crowd::{Agent, AgentSettings, Crowd, Drive, Formation, Motion, Mover, Order};
pub use debug::{Color, Coloring, DrawOptions, Drawing, Label, Layer, Line, Trails, Triangle};
pub use error::{Error, ErrorKind, Result};
pub use event::{AgentState, BakeReport, Event, Warning, WarningKind};
pub use flock::{Flock, FlockForces, FlockMember, FlockSettings, Leader, QueueCurve, QueueSwaps};
pub use geometry::{
    Bounds, Cleanup, Level, Link, LinkEnd, LinkGroup, Obstacle, Shape, Transform, UpAxis, Zone,
};
pub use handle::{
    AgentId, AvoidanceId, CrowdId, FilterId, FlockId, FlockMemberId, LinkGroupId, LinkId, MoverId, PolygonId,
    ProfileId, PropId, RequestId,
};
pub use link::{LinkProblem, LinkProblemKind};
pub use math::Random;
pub use mesh::{
    Clearance, Edge, Ground, GroundPoint, GroundPolygon, GroundSampler, GroundStart, MeshBuilder, MeshStats,
    NavMesh, QueryScratch, Raycast, Reach, Repair, RepairKind, Wall, WallPoint,
};
pub use path::{Leg, Mode, Obstruction, Passage, Path, PathLog, PathStyle, Status, Stretch};
pub use profile::{Anchor, Jump, Moves, Profile};
pub use route::{BakeState, PathOptions, Router, Searcher};
pub use search::{Search, SearchTuning};
pub use steer::Avoidance;
pub use store::{NavFile, NavRegion};
pub use volume::{Air, AirSampler, NavVolume, VolumeGrid, VolumeStats};
pub use work::{Progress, Workers};
pub use world::{Schedule, World};
