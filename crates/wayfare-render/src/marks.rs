//! Painting overlays, lines and highlights over the lit solids.
//!
//! Each kind is first gathered in a layer that keeps only the nearest mark at each sample. So a sample is
//! tinted once, however many triangles or lines meet there.

use crate::camera::Camera;
use crate::canvas::{Canvas, SAMPLES};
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

pub(crate) fn paint(scene: &Scene, surfaces: &Surfaces, canvas: &mut Canvas) {
    let mut layer = Layer::new(surfaces);
    layer.add_overlays(scene);
    layer.move_to(canvas, 0.0);
    layer.add_strokes(scene.lines().chain(scene.sections()));
    layer.move_to(canvas, 0.0);
    layer.add_strokes(scene.highlights());
    layer.move_to(canvas, HIDDEN_HIGHLIGHT);
}

struct Layer<'a> {
    surfaces: &'a Surfaces<'a>,
    camera: &'a Camera,
    marks: Grid<Mark>,
    /// Whether each row has any marks.
    marked_rows: Vec<bool>,
}

impl<'a> Layer<'a> {
    fn new(surfaces: &'a Surfaces) -> Self {
        let camera = surfaces.camera;
        Self {
            surfaces,
            camera,
            marks: Grid::new(camera.size, NO_MARK),
            marked_rows: vec![false; camera.size[1]],
        }
    }

    fn add_overlays(&mut self, scene: &Scene) {
        let camera = self.camera;
        scene.each_overlay(|corners, color| {
            camera.project_triangle(corners.map(|corner| camera.world_to_view(corner)), |corners| {
                raster::triangle(corners, camera.size, |span| {
                    for (column, nearness) in span.columns.clone().zip(span.nearness()) {
                        self.add([column, span.row], Mark { nearness, color });
                    }
                });
            });
        });
    }

    fn add_strokes(&mut self, strokes: impl Iterator<Item = Stroke>) {
        let camera = self.camera;
        for Stroke { ends, color, width } in strokes {
            let Some(ends) = camera.project_line(ends.map(|end| camera.world_to_view(end))) else { continue };
            let radius = (f64::from(width) * SAMPLES as f64 / 2.0).max(LEAST_RADIUS);
            // A line counts as a round rod, so that the floor it lies on does not hide its near side.
            let bulge = radius as f32 * camera.sample_size();
            raster::line(ends, radius, camera.size, |sample, nearness| {
                self.add(sample, Mark { nearness: nearness + bulge, color });
            });
        }
    }

    #[inline]
    fn add(&mut self, sample: Cell, mark: Mark) {
        if mark.nearness >= self.marks[sample].nearness {
            self.marks[sample] = mark;
            self.marked_rows[sample[1]] = true;
        }
    }

    /// Blends the marks into the canvas and clears the layer. Hidden ones keep `hidden` of their opacity.
    fn move_to(&mut self, canvas: &mut Canvas, hidden: f32) {
        let [width, height] = self.camera.size;
        for row in 0..height {
            if !std::mem::take(&mut self.marked_rows[row]) {
                continue;
            }
            for sample in (0..width).map(|column| [column, row]) {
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
