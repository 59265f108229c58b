//! The 3D view of a session. Without OpenGL it draws only labels, and all else works the same.

mod batch;
mod camera;
pub(crate) mod marks;
mod picking;
mod renderer;
mod scenery;
mod shaders;
mod steering;

use std::sync::{Arc, Mutex};

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Ui};
use eframe::egui_glow::CallbackFn;
use glam::Vec3;
use wayfare::{DrawOptions, Drawing, Label, Layer, Triangle};

use crate::session::Session;
use batch::Batch;
use camera::Camera;
pub(crate) use camera::Ray;
use renderer::Item;
pub(crate) use renderer::Renderer;
use scenery::{Parts, Scenery};

/// The renderer that all views share, if there is OpenGL.
pub(crate) type Graphics = Option<Arc<Mutex<Renderer>>>;

/// Drawings have colours for a pale ground.
const SKY: Color32 = Color32::from_rgb(226, 232, 240);

/// More could not be read, and would slow the view down.
const MOST_LABELS: usize = 400;

/// A face whose normal points up by less than this is a wall.
const STEEP: f32 = 0.3;

/// The metres in front of a wall at which its floor is looked for.
const OFF_WALL: f32 = 0.5;

/// A handle is hit within this many points of its middle.
pub(crate) const REACH: f32 = 11.0;

pub(crate) struct View {
    pub(crate) camera: Camera,
    pub(crate) options: DrawOptions,
    /// The level and its data are left out above this height.
    pub(crate) cut: Option<f32>,
    /// Without them, one looks into a room from outside.
    pub(crate) shows_backs: bool,
    /// Whether the camera stays on the first flock, or else on the agents.
    pub(crate) follows: bool,
    /// The share of the distance from which all is seen, at which the camera starts.
    pub(crate) first_distance: f32,
    /// Where it was on the screen in the last frame.
    pub(crate) rect: Rect,
    scenery: Scenery,
    is_framed: bool,
}

impl View {
    pub(crate) fn new() -> Self {
        Self {
            camera: Camera::default(),
            options: DrawOptions::new().with(Layer::Zones).with(Layer::LinkNames),
            cut: None,
            shows_backs: false,
            follows: false,
            first_distance: 1.0,
            rect: Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(100.0)),
            scenery: Scenery::default(),
            is_framed: false,
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.scenery.is_busy()
    }

    /// Whether layers have been waited for so long that the user should be told.
    pub(crate) fn is_slow(&self) -> bool {
        self.scenery.is_slow()
    }

    /// Why the layers that were asked for are not shown.
    pub(crate) fn error(&self) -> Option<&str> {
        self.scenery.error.as_deref()
    }

    /// The least and the greatest corner of the level.
    pub(crate) fn extent(&self) -> Option<[Vec3; 2]> {
        self.scenery.parts.extent
    }

    pub(crate) fn frame_all(&mut self) {
        let (Parts { level, navigation, extent }, size) = (&self.scenery.parts, self.rect.size());
        let Some(extent) = extent else { return };
        let lists = [&level.drawing.solids, &navigation.drawing.overlays];
        match lists.into_iter().find(|triangles| !triangles.is_empty()) {
            Some(triangles) => self
                .camera
                .frame(triangles.iter().flat_map(|triangle| triangle.corners).map(Vec3::from), size),
            None => self.camera.frame(extent.iter().copied(), size),
        }
        self.is_framed = true;
    }

    pub(crate) fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(point, self.rect)
    }

    pub(crate) fn ray(&self, at: Pos2) -> Ray {
        self.camera.ray(at, self.rect)
    }

    /// Of some things with their points, the one that is nearest to a spot on the screen and within reach.
    pub(crate) fn nearest<T>(
        &self,
        at: Pos2,
        reach: f32,
        things: impl IntoIterator<Item = (T, Vec3)>,
    ) -> Option<T> {
        let placed =
            things.into_iter().filter_map(|(thing, point)| Some((thing, self.project(point)?.distance(at))));
        placed
            .filter(|(_, away)| *away <= reach)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(thing, _)| thing)
    }

    /// The point of the level that is seen at a spot. A wall stands for the floor in front of it.
    pub(crate) fn surface_at(&self, at: Pos2) -> Option<Vec3> {
        let (point, normal) = self.first_hit(self.ray(at))?;
        if normal.y > STEEP {
            return Some(point);
        }
        let start = point + normal * OFF_WALL;
        Some(self.first_hit(Ray { start, direction: Vec3::NEG_Y }).map_or(start, |(floor, _)| floor))
    }

    /// Where a ray meets what is shown of the level, or else of the navigation data, with the normal on its side.
    fn first_hit(&self, ray: Ray) -> Option<(Vec3, Vec3)> {
        let first = |triangles: &[Triangle], sees_backs| {
            let hits = triangles
                .iter()
                .filter_map(|triangle| Some((ray.meet_triangle(triangle, sees_backs)?, triangle)));
            let seen = hits.filter(|&(distance, _)| self.cut.is_none_or(|cut| ray.at(distance).y <= cut));
            let (distance, triangle) = seen.min_by(|one, other| one.0.total_cmp(&other.0))?;
            let [corner, second, third] = triangle.corners.map(Vec3::from);
            let normal = (second - corner).cross(third - corner).normalize_or_zero();
            Some((ray.at(distance), normal * -normal.dot(ray.direction).signum()))
        };
        let Parts { level, navigation, .. } = &self.scenery.parts;
        first(&level.drawing.solids, self.shows_backs).or_else(|| first(&navigation.drawing.overlays, true))
    }

    /// Draws a session into [`rect`](Self::rect), with what a tool adds.
    pub(crate) fn paint(&mut self, ui: &Ui, graphics: &Graphics, session: &Session, mut moving: Drawing) {
        self.scenery.update(session.world(), session.revision(), self.options);
        if !self.is_framed && self.extent().is_some() {
            self.frame_all();
            self.camera.distance *= self.first_distance;
        }
        if self.follows {
            self.follow(ui, session.world());
        }
        // The scenery tells of options that are refused.
        _ = moving.add_world(session.world(), &self.options.keeping(Layer::is_dynamic));

        let (painter, parts) = (ui.painter_at(self.rect), &self.scenery.parts);
        painter.rect_filled(self.rect, 0.0, SKY);
        if let Some(renderer) = graphics.clone() {
            let items = [
                Item { batch: parts.level.batch.clone(), cut: self.cut, shows_backs: self.shows_backs },
                Item { batch: parts.navigation.batch.clone(), cut: self.cut, shows_backs: true },
                Item { batch: Batch::of(&moving).into(), cut: None, shows_backs: true },
            ];
            let camera = self.camera;
            let callback = CallbackFn::new(move |view, painter| {
                if let Ok(mut renderer) = renderer.lock() {
                    renderer.paint(painter.gl(), &view, &camera, &items);
                }
            });
            painter.add(egui::PaintCallback { rect: self.rect, callback: Arc::new(callback) });
        }
        self.write_labels(&painter, parts.navigation.drawing.labels.iter().chain(&moving.labels));
    }

    fn write_labels<'a>(&self, painter: &Painter, labels: impl Iterator<Item = &'a Label>) {
        let placed = labels.filter_map(|label| Some((label, self.project(label.position.into())?)));
        for (label, at) in placed.filter(|(_, at)| self.rect.contains(*at)).take(MOST_LABELS) {
            let [red, green, blue, _] = label.color;
            let color = Color32::from_rgb(red, green, blue);
            let text = painter.layout_no_wrap(label.text.clone(), FontId::proportional(12.0), color);
            let rect = Align2::CENTER_BOTTOM.anchor_size(at - egui::vec2(0.0, 8.0), text.size());
            painter.rect_filled(rect.expand2(egui::vec2(3.0, 1.0)), 3.0, Color32::from_white_alpha(200));
            painter.galley(rect.min, text, color);
        }
    }
}
