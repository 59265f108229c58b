//! Painting overlays, lines and highlights over the lit solids.
//!
//! Each kind is first gathered in a layer that keeps only the nearest mark at each sample. So a sample is
//! tinted once, however many triangles or lines meet there.

use crate::camera::Camera;
use crate::canvas::{Canvas, SAMPLES, in_pixels};
use crate::grid::{Cell, Grid};
use crate::raster;
use crate::scene::{Scene, Stroke};
use crate::surfaces::Surfaces;
use wayfare::Color;

/// How many metres under a floor a mark still shows. A navmesh follows the floor only roughly.
const SINK: f32 = 0.2;
/// The same for walls and steps, which must hide what is behind them but let a mark touch them.
const WALL_SINK: f32 = 0.1;
/// A mark shows through at most this many metres along the line of sight, even at a grazing angle.
const MOST_DEPTH: f32 = 0.8;
/// The share of its opacity that a hidden highlight keeps.
const HIDDEN_HIGHLIGHT: f32 = 0.35;
/// In samples. A thinner line would fall between the samples and break up.
const LEAST_RADIUS: f64 = 0.5;

#[derive(Clone, Copy)]
struct Mark {
    nearness: f32,
    color: Color,
}

const NO_MARK: Mark = Mark { nearness: f32::NEG_INFINITY, color: [0; 4] };

/// Paints the marks of some scenes in the pixels that are `wanted`.
pub(crate) fn paint(scenes: &[&Scene], surfaces: &Surfaces, wanted: &Grid<bool>, canvas: &mut Canvas) {
    let (camera, mut layer) = (&surfaces.camera, Layer::new(surfaces, wanted));
    for scene in scenes {
        visit_overlays(scene, camera, |sample, mark| layer.add(sample, mark));
    }
    layer.move_to(canvas, 0.0);
    let lines = scenes.iter().flat_map(|scene| scene.lines().chain(scene.sections()));
    visit_strokes(lines, camera, |sample, mark| layer.add(sample, mark));
    layer.move_to(canvas, 0.0);
    let highlights = scenes.iter().flat_map(|scene| scene.highlights());
    visit_strokes(highlights, camera, |sample, mark| layer.add(sample, mark));
    layer.move_to(canvas, HIDDEN_HIGHLIGHT);
}

/// Visits each sample that a scene's marks cover.
pub(crate) fn visit_samples(scene: &Scene, camera: &Camera, mut visit: impl FnMut(Cell)) {
    visit_overlays(scene, camera, |sample, _| visit(sample));
    let strokes = scene.lines().chain(scene.sections()).chain(scene.highlights());
    visit_strokes(strokes, camera, |sample, _| visit(sample));
}

fn visit_overlays(scene: &Scene, camera: &Camera, mut visit: impl FnMut(Cell, Mark)) {
    scene.each_overlay(|corners, color| {
        camera.project_triangle(corners.map(|corner| camera.world_to_view(corner)), |corners| {
            raster::triangle(corners, camera.size, |span| {
                for (column, nearness) in span.columns.clone().zip(span.nearness()) {
                    visit([column, span.row], Mark { nearness, color });
                }
            });
        });
    });
}

fn visit_strokes(strokes: impl Iterator<Item = Stroke>, camera: &Camera, mut visit: impl FnMut(Cell, Mark)) {
    for Stroke { ends, color, width } in strokes {
        let Some(ends) = camera.project_line(ends.map(|end| camera.world_to_view(end))) else { continue };
        let radius = (f64::from(width) * SAMPLES as f64 / 2.0).max(LEAST_RADIUS);
        // A line counts as a round rod, so that the floor it lies on does not hide its near side.
        let bulge = radius as f32 * camera.sample_size();
        raster::line(ends, radius, camera.size, |sample, nearness| {
            visit(sample, Mark { nearness: nearness + bulge, color });
        });
    }
}

struct Layer<'a> {
    surfaces: &'a Surfaces,
    camera: &'a Camera,
    wanted: &'a Grid<bool>,
    marks: Grid<Mark>,
    /// For each row, the first column that has a mark and the one after the last.
    marked: Vec<[usize; 2]>,
}

const NO_COLUMNS: [usize; 2] = [usize::MAX, 0];

impl<'a> Layer<'a> {
    fn new(surfaces: &'a Surfaces, wanted: &'a Grid<bool>) -> Self {
        let camera = &surfaces.camera;
        let (marks, marked) = (Grid::new(camera.size, NO_MARK), vec![NO_COLUMNS; camera.size[1]]);
        Self { surfaces, camera, wanted, marks, marked }
    }

    #[inline]
    fn add(&mut self, sample @ [column, row]: Cell, mark: Mark) {
        if self.wanted[in_pixels(sample)] && mark.nearness >= self.marks[sample].nearness {
            self.marks[sample] = mark;
            let [first, end] = self.marked[row];
            self.marked[row] = [first.min(column), end.max(column + 1)];
        }
    }

    /// Blends the marks into the canvas and clears the layer. Hidden ones keep `hidden` of their opacity.
    fn move_to(&mut self, canvas: &mut Canvas, hidden: f32) {
        for row in 0..self.marked.len() {
            let [first, end] = std::mem::replace(&mut self.marked[row], NO_COLUMNS);
            for sample in (first..end).map(|column| [column, row]) {
                let Mark { nearness, color: [red, green, blue, opacity] } =
                    std::mem::replace(&mut self.marks[sample], NO_MARK);
                if opacity > 0 {
                    let share = if self.is_in_sight(sample, nearness) { 1.0 } else { hidden };
                    canvas.blend(sample, [red, green, blue], share * f32::from(opacity) / f32::from(u8::MAX));
                }
            }
        }
    }

    fn is_in_sight(&self, sample: Cell, nearness: f32) -> bool {
        let Some(spot) = self.surfaces.spot(sample) else { return true };
        let point = self.camera.sample_to_view(sample, nearness);
        // A sample's worth of slack covers rounding, in levels so large that centimetres are lost in it.
        let allow = |metres: f32| metres / self.camera.radius as f32 + self.camera.sample_size();
        let sink = WALL_SINK + (SINK - WALL_SINK) * spot.normal.dot(self.camera.up()).max(0.0);
        -spot.height_of(point) <= allow(sink) && spot.position.z - point.z <= allow(MOST_DEPTH)
    }
}
