//! Draws the stages of the ground's bake.

use super::colors::{self, FLIGHT, FORBIDDEN, GREY, JUMP, LEVEL, LINK, WALK};
use super::pen::LIFT;
use super::{Color, DrawOptions, Drawing, Layer};
use crate::area::Filter;
use crate::bake::{Piece, Verdict, visit_stages};
use crate::error::Result;
use crate::geometry::{Bounds, Origin};
use crate::math::Vec3;
use crate::mesh::NavMesh;
use crate::route::Router;
use crate::world::World;

const OPACITY: u8 = 190;

/// So many runs are kept open, which is enough for as many storeys.
const OPEN_RUNS: usize = 16;

/// Cells that follow each other along x and look alike are drawn as one.
struct Runs {
    origin: Origin,
    /// A flat box is a floor.
    open: Vec<(Bounds, Color)>,
}

impl Drawing {
    pub(super) fn add_stages(&mut self, world: &World, walker: &Router, options: &DrawOptions) -> Result<()> {
        if !options.shows_any([Layer::Spans, Layer::Floors, Layer::Sheets, Layer::Outlines]) {
            return Ok(());
        }
        let within = world.origin.bounds_to_level(options.clip.unwrap_or(Bounds::ENDLESS));
        let mut runs = Runs { origin: world.origin, open: Vec::new() };
        visit_stages(&world.level, &world.layout, walker.profile().ground_body(), within, |piece| {
            let shows = |layer, bounds: Bounds| options.shows(layer) && bounds.touches(&within);
            match piece {
                Piece::Span(cell) if shows(Layer::Spans, cell) => runs.add(self, cell, LEVEL),
                Piece::Floor(cell, verdict) if shows(Layer::Floors, cell) => {
                    runs.add(self, cell, color_of(verdict, cell, walker.mesh()));
                }
                Piece::Sheet(cell, number) if shows(Layer::Sheets, cell) => {
                    runs.add(self, cell, colors::numbered(number))
                }
                Piece::Outline(ends, number) if shows(Layer::Outlines, Bounds::around(ends)) => {
                    let color = colors::mixed(colors::numbered(number), colors::INK, 0.5);
                    self.pen(world.origin, color).wide(2.0).through(ends.map(|end| end + 2.0 * LIFT));
                }
                _ => {}
            }
            self.has_room()
        })?;
        (0..runs.open.len()).for_each(|_| runs.close_oldest(self));
        self.require_room()
    }
}

fn color_of(verdict: Verdict, cell: Bounds, mesh: Option<&NavMesh>) -> Color {
    // Outlines are straightened by up to a cell and a half.
    let near = |mesh: &NavMesh| Vec3::splat(1.5 * mesh.body.cell).with_y(mesh.body.height / 2.0);
    let is_unused = |mesh: &NavMesh| {
        mesh.nearest_spot(cell.low().midpoint(cell.high()), near(mesh), &Filter::new()).is_none()
    };
    match verdict {
        Verdict::Walkable if mesh.is_some_and(is_unused) => LINK,
        Verdict::Walkable => JUMP,
        Verdict::TooSteep => FORBIDDEN,
        Verdict::LowCeiling => FLIGHT,
        Verdict::NearEdge => colors::mixed(WALK, colors::TILE, 0.4),
        Verdict::OutOfBounds => GREY,
    }
}

impl Runs {
    fn add(&mut self, drawing: &mut Drawing, cell: Bounds, color: Color) {
        let ends_there = |(run, own): &&mut (Bounds, Color)| {
            *own == color
                && run.max[0] == cell.min[0]
                && (&run.min[1..], &run.max[1..]) == (&cell.min[1..], &cell.max[1..])
        };
        match self.open.iter_mut().find(ends_there) {
            Some((run, _)) => run.max[0] = cell.max[0],
            None => self.open.push((cell, color)),
        }
        if self.open.len() > OPEN_RUNS {
            self.close_oldest(drawing);
        }
    }

    fn close_oldest(&mut self, drawing: &mut Drawing) {
        let (run, color) = self.open.remove(0);
        if run.size().y > 0.0 {
            return drawing.pen(self.origin, color).solid_box(run);
        }
        let (mut pen, corners) = (drawing.pen(self.origin, colors::faded(color, OPACITY)), run.corners());
        [[0, 4, 5], [0, 5, 1]]
            .into_iter()
            .for_each(|triangle| pen.overlay(triangle.map(|corner| corners[corner] + 1.5 * LIFT)));
    }
}
