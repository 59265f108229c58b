//! A flock's queue: its curve as a graph, and how members swap places.

use eframe::egui::{
    Align2, Color32, DragValue, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Ui, Vec2, WidgetInfo,
    WidgetType, pos2, remap, vec2,
};
use toml_edit::{InlineTable, Value};
use wayfare::{QueueCurve, QueueSwaps};

use crate::document::values::{keys, metres, number};
use crate::panels::widgets::tools;
use crate::settings::{row, switch_row};
use crate::view::REACH;

const HEIGHT: f32 = 120.0;
const CURVE: Color32 = Color32::from_rgb(255, 190, 60);

/// A place in the flock's list, and its multiple of the distance behind.
type Key = (u32, f32);

#[derive(Default)]
pub(super) struct Graph {
    /// The key that is dragged, and the axes' ends, which stay as they are meanwhile.
    held: Option<(usize, Vec2)>,
}

/// From keys to the screen, and back.
#[derive(Clone, Copy)]
struct Axes {
    rect: Rect,
    most: Vec2,
}

impl Axes {
    fn spot(self, (place, multiple): Key) -> Pos2 {
        let Self { rect, most } = self;
        pos2(
            remap(place as f32, 0.0..=most.x, rect.x_range()),
            remap(multiple, 0.0..=most.y, rect.bottom()..=rect.top()),
        )
    }

    fn key(self, at: Pos2) -> Key {
        let (Self { rect, most }, at) = (self, self.rect.clamp(at));
        let multiple = remap(at.y, rect.bottom()..=rect.top(), 0.0..=most.y);
        (remap(at.x, rect.x_range(), 0.0..=most.x).round() as u32, (multiple * 20.0).round() / 20.0)
    }
}

impl Graph {
    /// Shows the curve that is wanted and, while that blends in, the one in force.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        [wanted, in_force]: [&QueueCurve; 2],
        members: usize,
        settings: &mut InlineTable,
    ) {
        let (mut keys, mut is_stepped) = (wanted.keys().to_vec(), wanted.is_stepped());
        let kinds = [
            (true, "Stepped", "Level from each key to the next"),
            (false, "Linear", "Straight from key to key"),
        ];
        row(ui, "Curve", "For each place in the list, a multiple of the distance behind.", |ui, _| {
            tools(ui, &mut is_stepped, &kinds)
        });

        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Queue curve"));
        let needed = keys
            .iter()
            .fold(vec2(members.max(10) as f32, 2.0), |most, key| most.max(vec2(key.0 as f32, key.1)));
        let most = self.held.map_or(vec2(needed.x, (needed.y + 0.25).ceil()), |(_, most)| most);
        let axes = Axes { rect: response.rect.shrink2(vec2(18.0, 16.0)), most };
        paint_axes(ui, &painter, axes);
        paint_curve(&painter, axes, in_force, ui.visuals().weak_text_color());
        paint_curve(&painter, axes, wanted, CURVE);
        keys.iter().for_each(|&key| _ = painter.circle_filled(axes.spot(key), 4.5, CURVE));
        ui.weak("Drag a key. Click to add one, and right-click to remove it.");

        self.heed(ui, &response, axes, &mut keys);
        if keys != wanted.keys() || is_stepped != wanted.is_stepped() {
            let written = keys
                .iter()
                .map(|&(place, multiple)| Value::from_iter([number(place.into()), metres(multiple)]));
            settings.retain(|key, _| !key.ends_with("queue"));
            settings.insert(if is_stepped { "queue" } else { "linear_queue" }, written.collect());
        }
    }

    fn heed(&mut self, ui: &Ui, response: &Response, axes: Axes, keys: &mut Vec<Key>) {
        let near = |at: Pos2| keys.iter().position(|&key| axes.spot(key).distance(at) <= REACH);
        if response.drag_started() {
            self.held =
                ui.input(|input| input.pointer.press_origin()).and_then(near).map(|key| (key, axes.most));
        }
        self.held.take_if(|_| !response.dragged());
        let Some(at) = response.interact_pointer_pos() else { return };
        let (place, multiple) = axes.key(at);
        match (self.held.filter(|(held, _)| *held < keys.len()), near(at)) {
            (Some((held, _)), _) => {
                // Places stay in rising order.
                let least = held.checked_sub(1).map_or(0, |before| keys[before].0 + 1);
                keys[held] =
                    (place.clamp(least, keys.get(held + 1).map_or(u32::MAX, |next| next.0 - 1)), multiple);
            }
            (None, Some(key)) if response.secondary_clicked() && keys.len() > 1 => _ = keys.remove(key),
            (None, None) if response.clicked() => match keys.binary_search_by_key(&place, |key| key.0) {
                Ok(same) => keys[same].1 = multiple,
                Err(after) => keys.insert(after, (place, multiple)),
            },
            _ => {}
        }
    }
}

fn paint_axes(ui: &Ui, painter: &Painter, axes: Axes) {
    let (color, font) = (ui.visuals().weak_text_color(), FontId::proportional(10.0));
    painter.rect_filled(painter.clip_rect(), 3.0, ui.visuals().extreme_bg_color);
    for multiple in (0..=axes.most.y as usize).step_by(1 + axes.most.y as usize / 6) {
        let left = axes.spot((0, multiple as f32));
        painter.hline(axes.rect.x_range(), left.y, (1.0, color.gamma_multiply(0.25)));
        painter.text(
            left - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("{multiple}×"),
            font.clone(),
            color,
        );
    }
    painter.text(
        axes.rect.left_bottom() + vec2(0.0, 3.0),
        Align2::LEFT_TOP,
        "first in the list",
        font.clone(),
        color,
    );
    painter.text(
        axes.rect.right_bottom() + vec2(0.0, 3.0),
        Align2::RIGHT_TOP,
        format!("place {}", axes.most.x),
        font,
        color,
    );
}

fn paint_curve(painter: &Painter, axes: Axes, curve: &QueueCurve, color: Color32) {
    let sample = |x: i32| {
        let place = axes.key(pos2(x as f32, 0.0)).0;
        axes.spot((place, curve.at(place as usize)))
    };
    let mut points: Vec<_> = (axes.rect.left() as i32..=axes.rect.right() as i32).map(sample).collect();
    points.dedup();
    if curve.is_stepped() {
        points = points.windows(2).flat_map(|pair| [pair[0], pos2(pair[1].x, pair[0].y), pair[1]]).collect();
    }
    painter.extend(points.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], (1.5, color))));
}

pub(super) fn edit_swaps(ui: &mut Ui, swaps: Option<&QueueSwaps>, settings: &mut InlineTable) {
    let mut is_on = swaps.is_some();
    let mut has_changed =
        switch_row(ui, "Swap places", "Whether members trade places in the list.", &mut is_on);
    let QueueSwaps { delay, distance, count, .. } =
        swaps.cloned().unwrap_or(QueueSwaps::new(2.0..=6.0, 5..=30, 1..=3));
    let [distance, count] = [distance, count].map(|range| [*range.start(), *range.end()].map(f64::from));
    let mut ranges = [[*delay.start(), *delay.end()].map(f64::from), distance, count];
    let labels = [("   every", " s", 0.1), ("   with one", " away", 1.0), ("   by", " members", 1.0)];
    for ([least, most], (label, unit, step)) in ranges.iter_mut().zip(labels).filter(|_| is_on) {
        row(ui, label, "Each round draws a number between these two.", |ui, _| {
            let editor = |value| {
                DragValue::new(value)
                    .speed(step / 5.0)
                    .max_decimals(usize::from(step < 1.0))
                    .clamp_existing_to_range(false)
            };
            let (floor, ceiling) = (*least, *most);
            has_changed |= ui.add(editor(least).range(step..=ceiling)).changed();
            ui.label("to");
            has_changed |= ui.add(editor(most).range(floor..=1e4).suffix(unit)).changed();
        });
    }
    if has_changed {
        let [delay, distance, count] = ranges.map(|range| Value::from_iter(range.map(number)));
        let swaps = keys! { "delay" => delay, "distance" => distance, "count" => count };
        settings.insert("swaps", if is_on { swaps.into() } else { "default".into() });
    }
}
