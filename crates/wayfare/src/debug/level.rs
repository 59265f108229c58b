//! Draws what navigation is made from: the level, props, zones and bounds.

use super::colors::{self, BOUNDS, FORBIDDEN, GROWN, LEVEL, OBSTACLE};
use super::pen::Pen;
use super::{Color, DrawOptions, Drawing, Layer};
use crate::error::Result;
use crate::geometry::{Bounds, Content, Level, Origin, Prism};
use crate::math::{Vec2, Vec3, edges};
use crate::profile::Profile;
use crate::world::World;

impl Drawing {
    /// Adds a level by itself and in its own frame: its triangles and voxels, its zones and its bounds.
    pub fn add_level(&mut self, level: &Level, options: &DrawOptions) -> Result<()> {
        options.check()?;
        self.add_markings(level, Origin::default(), options);
        self.add_geometry(level, Origin::default(), 0.0, options)
    }

    pub(super) fn add_scenery(
        &mut self,
        world: &World,
        profile: Option<&Profile>,
        options: &DrawOptions,
    ) -> Result<()> {
        if !options.shows_any([
            Layer::Level,
            Layer::GrownLevel,
            Layer::Obstacles,
            Layer::Zones,
            Layer::Bounds,
        ]) {
            return Ok(());
        }
        let (level, origin, radius) =
            (world.level(), world.origin, profile.map_or(0.0, |profile| profile.radius));
        self.add_geometry(level, origin, radius, options)?;
        self.add_markings(level, origin, options);
        for (_, prop) in world.layout.props.iter() {
            match prop.placed() {
                Content::Geometry(level) => self.add_geometry(level, origin, radius, options)?,
                Content::Obstacle(solid) if options.shows(Layer::Obstacles) => {
                    solid.triangles().for_each(|corners| self.pen(origin, OBSTACLE).solid(corners));
                }
                Content::Zone(prisms, mark) if options.shows(Layer::Zones) => {
                    prisms.iter().for_each(|prism| self.add_prism(prism, origin, colors::of_mark(*mark)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_markings(&mut self, level: &Level, origin: Origin, options: &DrawOptions) {
        if options.shows(Layer::Zones) {
            level
                .zones
                .iter()
                .for_each(|(prism, mark)| self.add_prism(prism, origin, colors::of_mark(*mark)));
            level
                .blockers
                .iter()
                .chain(&level.no_jumps)
                .for_each(|prism| self.add_prism(prism, origin, FORBIDDEN));
        }
        if options.shows(Layer::Bounds) {
            let extent = level.geometry_bounds().filter(|_| level.bounds_boxes().is_empty());
            level
                .bounds_boxes()
                .iter()
                .chain(&extent)
                .for_each(|&bounds| self.pen(origin, BOUNDS).wire_box(bounds));
        }
    }

    fn add_geometry(
        &mut self,
        level: &Level,
        origin: Origin,
        radius: f32,
        options: &DrawOptions,
    ) -> Result<()> {
        let triangles =
            || level.triangles().chain(level.block_triangles()).map(|corners| corners.map(Vec3::from));
        if options.shows(Layer::Level) {
            triangles().for_each(|corners| self.pen(origin, LEVEL).solid(corners));
        }
        if options.shows(Layer::GrownLevel) && radius > 0.0 {
            let clip = origin.bounds_to_level(options.clip.unwrap_or(Bounds::ENDLESS));
            for corners in triangles().filter(|&corners| Bounds::around(corners).touches(&clip)) {
                draw_grown(&mut self.pen(origin, GROWN), corners, radius);
                self.require_room()?;
            }
        }
        Ok(())
    }

    fn add_prism(&mut self, prism: &Prism, origin: Origin, color: Color) {
        let (mut pen, at) =
            (self.pen(origin, color).wide(1.5), |corner: &Vec2, y: f32| Vec3::new(corner.x, y, corner.y));
        for (from, to) in edges(&prism.outline) {
            pen.through([
                at(to, prism.bottom),
                at(from, prism.bottom),
                at(from, prism.top),
                at(to, prism.top),
            ]);
        }
    }
}

/// A triangle's front, moved out by the radius and bevelled down to a rim that is as far beyond its edges.
fn draw_grown(pen: &mut Pen, corners: [Vec3; 3], radius: f32) {
    let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize() else {
        return;
    };
    let (rise, outward) = (normal * radius, |side: usize| {
        (corners[(side + 1) % 3] - corners[side % 3]).cross(normal).normalize_or_zero() * radius
    });
    // A quarter circle in two pieces.
    let arc = |out: Vec3| [rise, (rise + out) * std::f32::consts::FRAC_1_SQRT_2, out];
    let mut band = |from: Vec3, from_out: Vec3, to: Vec3, to_out: Vec3| {
        for (first, second) in arc(from_out).windows(2).zip(arc(to_out).windows(2)) {
            pen.overlay([from + first[0], from + first[1], to + second[1]]);
            pen.overlay([from + first[0], to + second[1], to + second[0]]);
        }
    };
    for side in 0..3 {
        let (from, to, out, next) =
            (corners[side], corners[(side + 1) % 3], outward(side), outward(side + 1));
        let middle = (out + next).normalize_or_zero() * radius;
        band(from, out, to, out);
        band(to, out, to, middle);
        band(to, middle, to, next);
    }
    pen.overlay(corners.map(|corner| corner + rise));
}
