//! Shapes to draw: plain triangles, lines and labels that any renderer can show.
//!
//! Drawing only reads. Nothing is kept for it while a world runs, so it costs nothing until it is asked for.

mod agents;
mod air;
mod colors;
mod flocks;
mod ground;
mod level;
mod options;
mod paths;
mod pen;
mod shapes;
#[cfg(feature = "bake")]
mod stages;
mod trails;

pub use options::{Coloring, DrawOptions, Layer};
pub use shapes::{Color, Label, Line, Triangle};
pub use trails::Trails;

use crate::area::Tags;
use crate::error::{Error, ErrorKind, Result};
use crate::route::{PathOptions, Router};
use crate::world::World;

/// A list of shapes to draw. A clone of a world is a cheap snapshot, which can be drawn on another thread.
///
/// ```
/// use wayfare::{DrawOptions, Drawing, Layer, Level, Profile, Shape, World};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let mut world = World::new(level);
/// world.add_profile(Profile::walker(0.3, 1.8))?;
///
/// let drawing = Drawing::of(&world, &DrawOptions::new().with(Layer::Tiles))?;
/// for line in &drawing.lines {
///     println!("{:?} in {:?}", line.ends, line.color); // hand it to the engine's gizmos
/// }
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// Solid geometry, to be lit.
    pub solids: Vec<Triangle>,
    /// Translucent surfaces that lie on or near the solids, such as a navmesh.
    pub overlays: Vec<Triangle>,
    /// Lines that lie on or near the solids and are hidden behind them, such as polygon edges.
    pub lines: Vec<Line>,
    /// Lines that should be seen even behind solids, such as paths. One of no length is a dot.
    pub highlights: Vec<Line>,
    /// Short texts, to be drawn over all else.
    pub labels: Vec<Label>,
}

impl Drawing {
    /// The air, the grown level and the bake's stages are refused once a drawing has so many triangles and lines, which take about 400 MB.
    pub const MAX_SHAPES: usize = 10_000_000;

    /// An empty drawing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A drawing of a world.
    pub fn of(world: &World, options: &DrawOptions) -> Result<Self> {
        let mut drawing = Self::new();
        drawing.add_world(world, options).map(|()| drawing)
    }

    /// Adds all of a world that the options show, where the game has it.
    pub fn add_world(&mut self, world: &World, options: &DrawOptions) -> Result<()> {
        options.check()?;
        let routers = match options.profile {
            Some(profile) => vec![world.router(profile)?],
            None => world.profiles().map(|profile| world.router(profile)).collect::<Result<_>>()?,
        };
        self.add_scenery(world, routers.first().map(|router| router.profile()), options)?;
        if let Some(walker) = routers.iter().find(|router| router.mesh().is_some()) {
            self.add_ground_of(walker, options)?;
        }
        #[cfg(feature = "bake")]
        if let Some(walker) = routers.iter().find(|router| router.profile().moves.walks()) {
            self.add_stages(world, walker, options)?;
        }
        if let Some(volume) = routers.iter().find_map(|router| router.volume()) {
            self.add_volume(volume, options)?;
        }
        for crowd in world.crowds() {
            self.add_crowd(world.crowd(crowd)?, options)?;
        }
        world.flocks().try_for_each(|flock| self.add_flock(world.flock(flock)?, options))
    }

    /// Adds one profile's ground, links and air, for a game that has no world.
    pub fn add_router(&mut self, router: &Router, options: &DrawOptions) -> Result<()> {
        options.check()?;
        self.add_ground_of(router, options)?;
        router.volume().map_or(Ok(()), |volume| self.add_volume(volume, options))
    }

    /// Adds all the shapes of another drawing.
    pub fn extend(&mut self, other: &Self) {
        self.solids.extend_from_slice(&other.solids);
        self.overlays.extend_from_slice(&other.overlays);
        self.lines.extend_from_slice(&other.lines);
        self.highlights.extend_from_slice(&other.highlights);
        self.labels.extend_from_slice(&other.labels);
    }

    /// Takes every shape away, and keeps the memory for the next frame.
    pub fn clear(&mut self) {
        self.solids.clear();
        self.overlays.clear();
        self.lines.clear();
        self.highlights.clear();
        self.labels.clear();
    }

    fn has_room(&self) -> bool {
        self.solids.len() + self.overlays.len() + self.lines.len() <= Self::MAX_SHAPES
    }

    fn require_room(&self) -> Result<()> {
        let message = || {
            format!(
                "that would take more than {} shapes to draw; limit it to a box or a slice",
                Self::MAX_SHAPES
            )
        };
        let refusal = || Error::new(ErrorKind::TooLarge, message()).fixed_by(&["clip", "slice"]);
        if self.has_room() { Ok(()) } else { Err(refusal()) }
    }

    fn add_ground_of(&mut self, router: &Router, options: &DrawOptions) -> Result<()> {
        let Some(mesh) = router.mesh() else { return Ok(()) };
        self.add_mesh(mesh, options)?;
        if options.shows_any([Layer::Links, Layer::Jumps, Layer::LinkNames]) {
            self.add_links(&router.links(&PathOptions::new().with_tags(Tags::ALL))?, options);
        }
        Ok(())
    }
}
