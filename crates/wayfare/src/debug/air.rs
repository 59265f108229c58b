//! Draws a volume.

use super::colors::{self, FLIGHT, OBSTACLE};
use super::pen::{Pen, box_edges};
use super::{Color, Coloring, DrawOptions, Drawing, Layer};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::math::{Compare, Vec3};
use crate::volume::{AirCube, NavVolume};

/// From the voxels up to the root.
const DEPTHS: [Color; 5] =
    [[40, 90, 235, 255], [20, 180, 210, 255], [60, 185, 70, 255], [240, 195, 20, 255], [230, 40, 30, 255]];

impl Drawing {
    /// Adds a volume by itself, as far as the options show it. It is an error if that takes more than
    /// [`MAX_SHAPES`](Self::MAX_SHAPES).
    pub fn add_volume(&mut self, volume: &NavVolume, options: &DrawOptions) -> Result<()> {
        options.check()?;
        let (within, shows_connections) = (limits(volume, options), options.shows(Layer::AirConnections));
        if shows_connections && options.simple_connections {
            volume.visit_cell_links(within, |points| self.pen(volume.origin, FLIGHT).through(points));
        }
        if options.shows_any([Layer::AirNodes, Layer::AirVoxels, Layer::BlockedVoxels, Layer::AirCenters])
            || (shows_connections && !options.simple_connections)
        {
            let depth = volume.stats().grid.depth;
            volume.visit_cubes(within, |cube| {
                self.add_cube(volume, &cube, color_of(&cube, depth, options), within, options);
                self.has_room()
            });
            self.require_room()?;
        }
        Ok(())
    }

    fn add_cube(
        &mut self,
        volume: &NavVolume,
        cube: &AirCube,
        color: Color,
        within: Bounds,
        options: &DrawOptions,
    ) {
        let (mut pen, center) =
            (self.pen(volume.origin, color), cube.bounds.low().midpoint(cube.bounds.high()));
        let layer = match cube.open {
            None => Layer::BlockedVoxels,
            Some(_) if cube.level == 0 => Layer::AirVoxels,
            Some(_) => Layer::AirNodes,
        };
        if options.shows(layer) {
            let shrunk = cube.bounds.grown(cube.bounds.size() * (-options.margin / 2.0));
            draw_box(&mut pen, sliced(shrunk, within, volume.body.voxel, options), options.wire);
        }
        if cube.open.is_some() && options.shows(Layer::AirCenters) {
            let radius = options.center_radius.unwrap_or(volume.body.voxel / 4.0);
            pen.solid_diamond(Vec3::AXES.map(|axis| [center + axis * radius, center - axis * radius]));
        }
        if cube.open.is_some() && options.shows(Layer::AirConnections) && !options.simple_connections {
            // Each draws its own half of the line.
            volume.visit_beside(cube, |other| pen.line(center, center.midpoint(other)));
        }
    }
}

/// The box and the slice, in the level's frame.
fn limits(volume: &NavVolume, options: &DrawOptions) -> Bounds {
    let mut within = options.clip.unwrap_or(Bounds::ENDLESS);
    if let Some(height) = options.slice {
        (within.min[1], within.max[1]) = (height.greater(within.min[1]), height.lesser(within.max[1]));
    }
    volume.origin.bounds_to_level(within)
}

/// In a slice, each box is a thin tile, or the large ones would hide the rest. Its top is at the slice's height, so
/// a picture that is cut there keeps it.
fn sliced(mut bounds: Bounds, within: Bounds, voxel: f32, options: &DrawOptions) -> Bounds {
    if options.slice.is_some() {
        (bounds.min[1], bounds.max[1]) = (within.max[1] - voxel / 4.0, within.max[1]);
    }
    bounds
}

fn color_of(cube: &AirCube, depth: u32, options: &DrawOptions) -> Color {
    match (options.air_coloring, cube.open) {
        (Coloring::Depth, _) => {
            let place = (cube.level as f32 / depth as f32).lesser(0.999) * (DEPTHS.len() - 1) as f32;
            colors::mixed(DEPTHS[place as usize], DEPTHS[place as usize + 1], place.fract())
        }
        (_, None) => OBSTACLE,
        (Coloring::Area, Some((mark, _))) => colors::of_mark(mark),
        (Coloring::Component, Some((_, component))) => colors::numbered(component),
    }
}

/// Its edges grow inward with `wire`, until they meet.
fn draw_box(pen: &mut Pen, bounds: Bounds, wire: f32) {
    if wire == 0.0 {
        return pen.wire_box(bounds);
    } else if wire == 1.0 {
        return pen.solid_box(bounds);
    }
    let thickness = bounds.size() * (wire / 2.0);
    for edge in box_edges(bounds) {
        pen.solid_box(Bounds::around(edge).grown(thickness).intersection(bounds));
    }
}
