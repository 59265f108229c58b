//! The sun and its shadows, from a map of the depths that the sun sees.
//!
//! The sun sees only fronts, as the camera does, so it shines into rooms that the camera looks into.

use crate::camera::Camera;
use crate::framing::Extent;
use crate::grid::{Cell, Grid, cells};
use crate::raster;
use crate::scene::Scene;
use crate::surfaces::{Spot, Surfaces};
use glam::{DMat3, DVec3, Vec3};

/// Degrees from the camera's azimuth to the sun's. Light from the left tells a box's two sides apart.
const SUN_TURN: f64 = -62.0;
/// In degrees. A high sun makes shadows short enough to leave most floors lit.
const SUN_ELEVATION: f64 = 50.0;
/// Screen samples to a side of one of the map's cells. A coarse map makes the shadows' edges soft.
const COARSENESS: usize = 2;
/// A shadow's edge is blurred over this many of the map's cells.
const BLUR: usize = 3;
/// The blur overlaps so many cells.
pub(crate) const WINDOW: usize = BLUR + 1;
/// A point is tested this many cells in front of its face. Any less, and the blur makes it shade itself.
const LIFT: f32 = 0.9 * BLUR as f32;
/// The map ends this far from the middle in view space, so that far ground cannot make it coarse.
const REACH: f64 = 3.0;
/// To find what the map must cover, it is enough to look at every few samples.
const SURVEY_STEP: usize = 8;
/// The share of the map that the survey's findings fill. The rest is for what it stepped over.
const FILL: f64 = 0.97;

#[derive(Clone)]
pub(crate) struct Sun {
    /// Towards the sun, in the camera's view space.
    direction: Vec3,
    view: Camera,
    /// From the camera's view space to the sun's.
    turn: DMat3,
    nearness: Grid<f32>,
}

impl Sun {
    pub(crate) fn new(scene: &Scene, surfaces: &Surfaces) -> Self {
        let camera = &surfaces.camera;
        let size = [camera.size[0].max(camera.size[1]) / COARSENESS; 2];
        let view = Camera::new(size, camera.middle, camera.radius, camera.azimuth + SUN_TURN, SUN_ELEVATION);
        let turn = view.rotation * camera.rotation.transpose();
        let seen = cells(camera.size.map(|samples| samples.div_ceil(SURVEY_STEP)))
            .filter_map(|cell| surfaces.spot(cell.map(|index| index * SURVEY_STEP)))
            .map(|spot| view.view_to_screen(turn * spot.position.as_dvec3()).clamp_length_max(REACH))
            .fold(Extent::EMPTY.with(DVec3::ZERO), Extent::with);
        let view = view.fit(seen.low.truncate(), seen.high.truncate(), FILL);
        let nearness = Grid::new(size, f32::NEG_INFINITY);
        let mut sun = Self { direction: turn.row(2).as_vec3(), nearness, view, turn };
        sun.add(scene, |_| {});
        sun
    }

    /// Adds more solids, and tells of each of the map's cells that they take.
    pub(crate) fn add(&mut self, scene: &Scene, mut taken: impl FnMut(Cell)) {
        let Self { view, nearness: map, .. } = self;
        scene.each_solid(|corners, _| {
            let corners = corners.map(|corner| view.world_to_view(corner));
            if view.front_normal(corners).is_some() {
                raster::triangle(corners.map(|corner| view.view_to_screen(corner)), view.size, |span| {
                    for (column, nearness) in span.columns.clone().zip(span.nearness()) {
                        if nearness > map[[column, span.row]] {
                            map[[column, span.row]] = nearness;
                            taken([column, span.row]);
                        }
                    }
                });
            }
        });
    }

    /// The width and height of the map.
    pub(crate) fn size(&self) -> Cell {
        self.view.size
    }

    /// The first of the square of cells that decide a spot's light, which is [`WINDOW`] wide. It may be off the map.
    pub(crate) fn first_cell(&self, spot: &Spot) -> Cell {
        let point = self.on_map(spot);
        [point.x, point.y].map(|middle| window(middle)[0].0)
    }

    #[inline]
    fn on_map(&self, spot: &Spot) -> Vec3 {
        let lifted = spot.position + spot.normal * (LIFT * self.view.sample_size());
        self.view.view_to_screen(self.turn * lifted.as_dvec3()).as_vec3()
    }

    /// How much sunlight falls on a spot, from 0 to 1.
    pub(crate) fn light(&self, spot: &Spot) -> f32 {
        let facing = spot.normal.dot(self.direction);
        if facing <= 0.0 {
            return 0.0;
        }
        let point = self.on_map(spot);
        let [columns, rows] = [point.x, point.y].map(window);
        let mut shade = 0.0;
        for (row, row_weight) in rows {
            for (column, column_weight) in columns {
                if self.nearness.get([column, row]).is_some_and(|nearness| nearness > point.z) {
                    shade += row_weight * column_weight;
                }
            }
        }
        facing * (1.0 - shade)
    }
}

/// The cells under the blur's window along one axis, and the share of the window that each has.
#[inline]
fn window(middle: f32) -> [(usize, f32); WINDOW] {
    let start = middle - BLUR as f32 / 2.0;
    let first = start.floor();
    std::array::from_fn(|step| {
        let overlap = match step {
            0 => 1.0 - (start - first),
            BLUR => start - first,
            _ => 1.0,
        };
        ((first as isize as usize).wrapping_add(step), overlap / BLUR as f32)
    })
}
