#![doc = include_str!("tour.md")]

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
