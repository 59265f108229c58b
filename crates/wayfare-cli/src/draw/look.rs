//! The options that choose layers, and one for each field of [`DrawOptions`].

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use wayfare::{Bounds, Coloring, DrawOptions, Layer, UpAxis};

use crate::values;

#[derive(Args)]
pub(super) struct Look {
    /// Draw these layers too [default: level, obstacles, polygons, edges, links, jumps, bodies, movers, members]
    #[arg(long, value_name = "LAYER,...", value_delimiter = ',', value_parser = layer())]
    show: Vec<Layer>,

    /// Leave out these layers
    #[arg(long, value_name = "LAYER,...", value_delimiter = ',', value_parser = layer(), hide_possible_values = true)]
    hide: Vec<Layer>,

    /// Draw these layers in place of the default ones
    #[arg(long, value_name = "LAYER,...", value_delimiter = ',', value_parser = layer(), hide_possible_values = true)]
    only: Vec<Layer>,

    /// What the ground's colours tell [default: area]
    #[arg(long, value_name = "COLORING", value_enum)]
    ground_coloring: Option<GroundColoring>,

    /// What the air's colours tell [default: depth]
    #[arg(long, value_name = "COLORING", value_enum)]
    air_coloring: Option<AirColoring>,

    /// From 0 to 1: the share of its side by which each box of the air shrinks [default: 0.04]
    #[arg(long, value_name = "SHARE", value_parser = values::share, allow_negative_numbers = true)]
    margin: Option<f32>,

    /// From 0 to 1: how thick the edges of those boxes are, from thin lines to a solid box [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = values::share, allow_negative_numbers = true)]
    wire: Option<f32>,

    /// Whether air_connections are those of the few large boxes that searches use, or of every cube [default: true]
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    simple_connections: Option<bool>,

    /// The radius of the balls of air_centers [default: a quarter of a voxel]
    #[arg(long, value_name = "RADIUS", value_parser = values::positive, allow_negative_numbers = true)]
    center_radius: Option<f32>,

    /// Draw only the air, the grown level and the bake's stages that touch this box
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = values::bounds, allow_hyphen_values = true)]
    clip: Option<Bounds>,

    /// Draw only the air at this height
    #[arg(long, value_name = "HEIGHT", value_parser = values::finite, allow_negative_numbers = true)]
    slice: Option<f32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum GroundColoring {
    /// Each area has its own
    Area,
    /// What connects has one
    Component,
}

#[derive(Clone, Copy, ValueEnum)]
enum AirColoring {
    /// Each area has its own
    Area,
    /// What connects has one
    Component,
    /// From red at the octree's root to blue at its voxels
    Depth,
}

fn layer() -> impl TypedValueParser<Value = Layer> {
    let names = Layer::ALL.iter().map(|layer| PossibleValue::new(layer.name()).help(layer.description()));
    PossibleValuesParser::new(names).try_map(|name| {
        Layer::ALL.iter().copied().find(|layer| layer.name() == name).ok_or("there is no such layer")
    })
}

impl Look {
    /// Whether it says which of the air is drawn, or that none is.
    pub(super) fn decides_air(&self) -> bool {
        !self.only.is_empty() || self.show.iter().copied().any(is_of_air)
    }

    /// Whether it says where the air is drawn.
    pub(super) fn limits_air(&self) -> bool {
        self.clip.is_some() || self.slice.is_some()
    }

    /// The layers that it asks for by name.
    pub(super) fn named(&self) -> impl Iterator<Item = Layer> {
        self.only.iter().chain(&self.show).copied().filter(|layer| !self.hide.contains(layer))
    }

    /// `usual` has the layers and the values that it does not give.
    pub(super) fn options(&self, usual: DrawOptions, up: UpAxis) -> DrawOptions {
        let usual = usual.keeping(|layer| self.only.is_empty() && !self.hide.contains(&layer));
        let mut options = self.named().fold(usual, DrawOptions::with);
        options.ground_coloring = match self.ground_coloring {
            Some(GroundColoring::Area) => Coloring::Area,
            Some(GroundColoring::Component) => Coloring::Component,
            None => usual.ground_coloring,
        };
        options.air_coloring = match self.air_coloring {
            Some(AirColoring::Area) => Coloring::Area,
            Some(AirColoring::Component) => Coloring::Component,
            Some(AirColoring::Depth) => Coloring::Depth,
            None => usual.air_coloring,
        };
        options.margin = self.margin.unwrap_or(usual.margin);
        options.wire = self.wire.unwrap_or(usual.wire);
        options.simple_connections = self.simple_connections.unwrap_or(usual.simple_connections);
        options.center_radius = self.center_radius;
        options.clip = self.clip.map(|clip| up.transform().apply_to_bounds(clip));
        options.slice = self.slice.or(usual.slice);
        options
    }
}

pub(super) fn is_of_air(layer: Layer) -> bool {
    use Layer::*;
    matches!(layer, AirNodes | AirVoxels | BlockedVoxels | AirConnections | AirCenters)
}

pub(super) fn is_of_ground(layer: Layer) -> bool {
    use Layer::*;
    matches!(layer, Polygons | Edges | Tiles | Spans | Floors | Sheets | Outlines | Links | Jumps | LinkNames)
}
