//! What is drawn, and how.

use crate::error::{Result, require};
use crate::geometry::Bounds;
use crate::handle::ProfileId;
use crate::setters::setters;

macro_rules! layers {
    ($($layer:ident $name:literal $description:literal,)*) => {
        /// Something that can be drawn, with a switch of its own in [`DrawOptions`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Layer {
            $(#[doc = $description] $layer,)*
        }

        impl Layer {
            /// Every layer.
            pub const ALL: &[Self] = &[$(Self::$layer),*];

            /// Its name in files and tools, such as `air_nodes`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$layer => $name,)* }
            }

            /// What it shows, in a sentence for a tooltip.
            pub fn description(self) -> &'static str {
                match self { $(Self::$layer => $description,)* }
            }
        }
    };
}

layers! {
    Level "level" "The level's triangles and voxels as the baker sees them, with geometry that was added since.",
    GrownLevel "grown_level" "The same, grown by the profile's radius.",
    Obstacles "obstacles" "Obstacles, in red.",
    Zones "zones" "Volumes that mark an area, or that forbid flight or jumps.",
    Bounds "bounds" "Where navigation ends.",
    Polygons "polygons" "The ground's polygons.",
    Edges "edges" "Their edges, which are darker at walls and ledges.",
    Tiles "tiles" "The borders of the ground's tiles.",
    Spans "spans" "The first stage of a bake: the solid stretches of each column of cells.",
    Floors "floors" "The second: their tops, green where they are walkable, and else red if too steep, violet under a low ceiling, orange near a wall or a ledge, grey out of bounds, and blue if ignored or under an obstacle.",
    Sheets "sheets" "The third: walkable floors, merged into sheets that do not overlap.",
    Outlines "outlines" "The fourth: the sheets' outlines, from which polygons are cut.",
    AirNodes "air_nodes" "The open cubes of the air's octree.",
    AirVoxels "air_voxels" "The open voxels of the octree's leaves.",
    BlockedVoxels "blocked_voxels" "Only what is blocked.",
    AirConnections "air_connections" "Lines between open cubes that are neighbours.",
    AirCenters "air_centers" "A ball in the middle of each open cube.",
    Links "links" "Links that were placed, with their curves and directions.",
    Jumps "jumps" "Those that the bake has found.",
    LinkNames "link_names" "The names of placed links.",
    Bodies "bodies" "Agents' bodies, coloured by profile.",
    Velocities "velocities" "Where each would be in a second.",
    Routes "routes" "What is left of its route.",
    Neighbours "neighbours" "Lines to the agents that it takes notice of.",
    States "states" "Its state, in words.",
    Movers "movers" "Moving obstacles.",
    Members "members" "Flocks' members.",
    Forces "forces" "Each one's pursuit in orange, alignment in blue, cohesion in green, separation in red and wander in grey.",
    Radii "radii" "The radii of those forces in the same colours, round the first member of each flock and its target.",
    Targets "targets" "Where each member heads for.",
}

impl Layer {
    /// Whether it changes with every step. The others change only with the world's level, data or origin, and are worth
    /// keeping from frame to frame.
    pub fn is_dynamic(self) -> bool {
        (Self::Bodies as u8..=Self::Targets as u8).contains(&(self as u8))
    }

    const fn bit(self) -> u64 {
        1 << self as u8
    }
}

/// What the colours of the ground or of the air tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coloring {
    /// Each area has its own, and so has each set of flags in it.
    Area,
    /// What connects has one colour.
    Component,
    /// The depth in the octree, from red at the root to blue at the voxels. The ground has none, and goes by area.
    Depth,
}

/// Which [`Layer`]s are drawn, and how.
///
/// ```
/// use wayfare::{DrawOptions, Layer};
///
/// let usual_and_more = DrawOptions::new().with(Layer::Routes).without(Layer::Jumps);
/// let octree = DrawOptions::only([Layer::Level, Layer::AirNodes]).with_slice(4.0).with_margin(0.1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawOptions {
    layers: u64,
    /// Whose ground, links and air are drawn. By default the first profile that has ground, and the first that has air.
    pub profile: Option<ProfileId>,
    /// By default [`Coloring::Area`].
    pub ground_coloring: Coloring,
    /// By default [`Coloring::Depth`].
    pub air_coloring: Coloring,
    /// From 0 to 1: the share of its side by which each box of the air shrinks. By default 0.04.
    pub margin: f32,
    /// From 0 to 1: how thick the edges of those boxes are, from thin lines, the default, to a solid box.
    pub wire: f32,
    /// Whether [connections](Layer::AirConnections) are those of the few large boxes that searches use, and not those of every
    /// cube. By default they are.
    pub simple_connections: bool,
    /// The metres of the ball at a [centre](Layer::AirCenters). By default a quarter of a voxel.
    pub center_radius: Option<f32>,
    /// Only the air, the grown level and the bake's stages that touch this box are drawn.
    pub clip: Option<Bounds>,
    /// Only the air at this height is drawn.
    pub slice: Option<f32>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        use Layer::*;
        Self::only([Level, Obstacles, Polygons, Edges, Links, Jumps, Bodies, Movers, Members])
    }
}

impl DrawOptions {
    /// The level, obstacles, the ground's polygons and edges, links, jumps, and the bodies of agents, movers and members.
    pub fn new() -> Self {
        Self::default()
    }

    /// These layers and no others.
    pub fn only(layers: impl IntoIterator<Item = Layer>) -> Self {
        Self {
            layers: layers.into_iter().fold(0, |all, layer| all | layer.bit()),
            profile: None,
            ground_coloring: Coloring::Area,
            air_coloring: Coloring::Depth,
            margin: 0.04,
            wire: 0.0,
            simple_connections: true,
            center_radius: None,
            clip: None,
            slice: None,
        }
    }

    /// Switches a layer on.
    pub fn with(self, layer: Layer) -> Self {
        Self { layers: self.layers | layer.bit(), ..self }
    }

    /// Switches a layer off.
    pub fn without(self, layer: Layer) -> Self {
        Self { layers: self.layers & !layer.bit(), ..self }
    }

    /// Switches off the layers that fail a test, such as those that [move](Layer::is_dynamic).
    pub fn keeping(self, is_kept: impl Fn(Layer) -> bool) -> Self {
        Layer::ALL
            .iter()
            .filter(|&&layer| !is_kept(layer))
            .fold(self, |options, &layer| options.without(layer))
    }

    /// Whether a layer is on.
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers & layer.bit() != 0
    }

    setters! {
        with_profile sets profile: ProfileId,
        with_ground_coloring sets ground_coloring: Coloring,
        with_air_coloring sets air_coloring: Coloring,
        with_margin sets margin: f32,
        with_wire sets wire: f32,
        with_simple_connections sets simple_connections: bool,
        with_center_radius sets center_radius: f32,
        with_clip sets clip: Bounds,
        with_slice sets slice: f32,
    }

    pub(super) fn shows_any<const COUNT: usize>(&self, layers: [Layer; COUNT]) -> bool {
        layers.into_iter().any(|layer| self.shows(layer))
    }

    pub(super) fn check(&self) -> Result<()> {
        for (setting, share) in [("margin", self.margin), ("wire", self.wire)] {
            require(setting, share, (0.0..=1.0).contains(&share), "from 0 to 1")?;
        }
        let radius = self.center_radius.unwrap_or(0.0);
        require("center_radius", radius, radius >= 0.0, "a finite number of metres, 0 or above")?;
        require("slice", self.slice.unwrap_or(0.0), true, "a finite height")?;
        let size =
            self.clip.map_or(0.0, |within| within.size().element_sum() * 0.0 + within.size().min_element());
        require("clip", size, size >= 0.0, "a finite box whose least corner comes first")
    }
}
