//! The options that say how to read a level.

use clap::Args;
use wayfare::{Bounds, UpAxis};
use wayfare_formats::LevelSource;
use wayfare_formats::tools::parse_up_axis;

use crate::values;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Level")]
pub(super) struct LevelOptions {
    /// Which way is up in the file: y or z [default: y]
    #[arg(long, value_name = "AXIS", value_parser = parse_up_axis)]
    up: Option<UpAxis>,

    /// Metres for each of the file's units, such as 0.01 for centimetres [default: 1]
    #[arg(long, value_parser = values::positive, allow_negative_numbers = true)]
    scale: Option<f32>,

    /// Where navigation ends; may be repeated for several boxes [default: the level's box, with room above and around it for fliers]
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = values::bounds, allow_hyphen_values = true)]
    bounds: Vec<Bounds>,

    /// Leave out the nodes, objects or groups of this name, where * stands for any text; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,

    /// Take the faces as the walkable polygons, without baking or shrinking
    #[arg(long)]
    as_navmesh: bool,

    /// The most corners of a polygon, for Detour files that do not store it [default: 6]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(3..=255))]
    verts_per_poly: Option<u32>,

    /// Ignore ground that cannot be reached from this point; may be repeated
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    seeds: Vec<[f32; 3]>,

    /// Ignore islands of fewer square metres, unless a seed is on them [default: 0]
    #[arg(long, value_name = "SIZE", value_parser = island_size, allow_negative_numbers = true)]
    min_island: Option<f32>,

    /// Whether to ignore what is inside closed solids [default: true]
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    closed_solids: Option<bool>,
}

fn island_size(text: &str) -> std::result::Result<f32, &'static str> {
    let size = text.trim().parse().ok().filter(|size: &f32| size.is_finite() && *size >= 0.0);
    size.ok_or("expected square metres, 0 or above")
}

impl LevelOptions {
    pub(super) fn apply_to(&self, source: &mut LevelSource) {
        source.up = self.up.unwrap_or(source.up);
        source.scale = self.scale.unwrap_or(source.scale);
        if !self.bounds.is_empty() {
            source.bounds.clone_from(&self.bounds);
        }
        source.exclude.extend(self.exclude.iter().cloned());
        source.as_navmesh |= self.as_navmesh;
        source.verts_per_poly = self.verts_per_poly.or(source.verts_per_poly);
        let cleanup = &mut source.cleanup;
        cleanup.seeds.extend(&self.seeds);
        cleanup.min_island = self.min_island.unwrap_or(cleanup.min_island);
        cleanup.closed_solids = self.closed_solids.unwrap_or(cleanup.closed_solids);
    }
}
