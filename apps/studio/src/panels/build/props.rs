//! Obstacles and areas. Boxes and cylinders can be dragged and resized.

use eframe::egui::{Pos2, Ui};
use glam::{Quat, Vec3};
use toml_edit::{InlineTable, Value};
use wayfare::{Drawing, UpAxis};

use crate::document::Prop;
use crate::document::changes::Action;
use crate::document::values::{self, as_number, as_point, keys, metres, number, number_in, put, table_in};
use crate::panels::widgets::plain_form;
use crate::panels::{Bench, Drag};
use crate::settings::{Setting, level};
use crate::view::{REACH, Ray, marks};

/// A new prop starts this many metres under the click, so that it takes in ground that slopes.
const FOOTING: f32 = 0.25;

const WIDTH: Setting = Setting::metres("width", "Width", [0.2, 30.0], 2.0).about("Seen from above.");
const HEIGHT: Setting = Setting::metres("height", "Height", [0.2, 30.0], 2.0).about("From its base.");
const CYLINDER: &[Setting] = &[WIDTH, HEIGHT];
const BOX: &[Setting] = &[
    WIDTH,
    Setting::metres("length", "Length", [0.2, 30.0], 2.0).about("Seen from above."),
    HEIGHT,
    Setting::number("degrees", "Turn", [-180.0, 180.0], 0.0)
        .unit("°")
        .about("Counter-clockwise seen from above."),
];

/// An upright box or cylinder where it is now, in the engine's axes.
#[derive(Clone, Copy)]
struct Body {
    /// The middle of its bottom.
    base: Vec3,
    size: Vec3,
    degrees: f32,
    is_round: bool,
}

impl Body {
    fn of(prop: &Prop, up: UpAxis) -> Option<Self> {
        let table = prop.added.action.table().filter(|table| !table.contains_key("track"))?;
        let (cylinder, corners) =
            (table_in(table, "cylinder"), table.get("box").and_then(Value::as_inline_table).unwrap_or(table));
        let (base, size) = if cylinder.is_empty() {
            let [one, other] = [as_point(corners.get("min")?, up)?, as_point(corners.get("max")?, up)?];
            (one.midpoint(other).with_y(one.y.min(other.y)), (other - one).abs())
        } else {
            let [radius, height] =
                [number_in(&cylinder, "radius")?, number_in(&cylinder, "height")?].map(|own| own as f32);
            (as_point(cylinder.get("base")?, up)?, Vec3::new(2.0 * radius, height, 2.0 * radius))
        };
        Some(Self { base: base + prop.offset, size, degrees: prop.degrees, is_round: !cylinder.is_empty() })
    }

    /// Its corners from its base, before it is turned.
    fn corners(self) -> [Vec3; 2] {
        [(self.size * -0.5).with_y(0.0), (self.size * 0.5).with_y(self.size.y)]
    }

    fn turn(self) -> Quat {
        Quat::from_rotation_y(self.degrees.to_radians())
    }

    fn write_into(self, table: &mut InlineTable, up: UpAxis) {
        table.retain(|key, _| !["box", "degrees"].contains(&key));
        if self.is_round {
            let base = values::point(self.base, up);
            let cylinder = keys! { "base" => base, "radius" => metres(self.size.x / 2.0), "height" => metres(self.size.y) };
            table.insert("cylinder", cylinder.into());
        } else {
            let [one, other] = self.corners().map(|corner| Vec3::from(up.from_engine(self.base + corner)));
            table.insert("min", values::point(one.min(other), UpAxis::Y));
            table.insert("max", values::point(one.max(other), UpAxis::Y));
            put(table, "degrees", (self.degrees != 0.0).then(|| number(self.degrees.into())));
        }
    }
}

fn named(bench: &Bench, name: &str) -> Option<(Prop, Body)> {
    let up = bench.session.up();
    let prop = bench.session.present().props(up).into_iter().find(|prop| prop.name == name)?;
    Body::of(&prop, up).map(|body| (prop, body))
}

/// Gives its name.
pub(super) fn add(bench: &mut Bench, at: Vec3, is_area: bool, is_round: bool) -> Option<String> {
    let name = bench.new_name(if is_area { "area" } else { "obstacle" });
    let mut table = keys! { "name" => &name };
    if is_area {
        let areas = bench.session.world().level().names().areas();
        table.insert("area", areas.skip(1).last().map_or("mud", |(area, _)| area).into());
    }
    let size = if is_area { Vec3::new(4.0, 1.0, 4.0) } else { Vec3::splat(2.0) };
    Body { base: at - Vec3::Y * FOOTING, size, degrees: 0.0, is_round }
        .write_into(&mut table, bench.session.up());
    bench.act(if is_area { "add_zone" } else { "add_obstacle" }, table).then_some(name)
}

/// The nearest one at a spot on the screen, with the point of it that is there.
pub(super) fn under(bench: &Bench, at: Pos2) -> Option<(String, Vec3)> {
    let (ray, up) = (bench.view.ray(at), bench.session.up());
    let hit = |prop: Prop| {
        let body = Body::of(&prop, up)?;
        let (back, [min, max]) = (body.turn().inverse(), body.corners());
        let distance = Ray { start: back * (ray.start - body.base), direction: back * ray.direction }
            .meet_box(min, max)?;
        // An area is seen through, so what stands in it comes first.
        Some((prop.added.action.key == "add_zone", distance, prop.name))
    };
    let hits = bench.session.present().props(up).into_iter().filter_map(hit);
    if let Some((_, distance, name)) =
        hits.min_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)))
    {
        return Some((name, ray.at(distance)));
    }
    // From afar one is too small to hit.
    let middle = |prop: Prop| {
        let body = Body::of(&prop, up)?;
        let middle = body.base + Vec3::Y * body.size.y / 2.0;
        Some(((prop.name, middle), middle))
    };
    bench.view.nearest(at, REACH, bench.session.present().props(up).into_iter().filter_map(middle))
}

/// Moves it so that the point that is `held` is under the pointer.
pub(super) fn drag(bench: &mut Bench, name: &str, held: &mut Vec3, drag: Drag) {
    let normal = if drag.is_shifted { bench.view.camera.axes()[0].cross(Vec3::Y) } else { Vec3::Y };
    let Some((target, (prop, body))) =
        bench.view.ray(drag.at).meet_plane(*held, normal).zip(named(bench, name))
    else {
        return;
    };
    let by = ((target - *held) * if drag.is_shifted { Vec3::Y } else { Vec3::ONE } * 100.0).round() / 100.0;
    let has_moved = match prop.added.is_at(bench.session.edit_time()) {
        _ if by == Vec3::ZERO => false,
        true => replace(bench, &prop, Body { base: body.base + by, ..body }, None),
        false => bench.act("move_prop", keys! { "name" => name, "by" => bench.written(by) }),
    };
    if has_moved {
        *held += by;
    }
}

pub(super) fn edit(ui: &mut Ui, bench: &mut Bench, name: &str) {
    let Some((prop, mut body)) = named(bench, name) else {
        ui.weak("Only boxes and cylinders can be dragged and resized. Edit this one under Scene.");
        return;
    };
    let Vec3 { x: width, y: height, z: length } = body.size;
    let sizes = keys! { "width" => metres(width), "height" => metres(height), "length" => metres(length), "degrees" => metres(body.degrees) };
    if let Some(edit) = plain_form(ui, if body.is_round { CYLINDER } else { BOX }, &sizes) {
        *match edit.key.as_str() {
            "width" => &mut body.size.x,
            "height" => &mut body.size.y,
            "length" => &mut body.size.z,
            _ => &mut body.degrees,
        } = as_number(&edit.spelt_out()).unwrap_or_default() as f32;
        replace(bench, &prop, body, None);
    }
    if let Some(mut table) =
        prop.added.action.table().filter(|_| prop.added.action.key == "add_zone").cloned()
    {
        if let Some(edit) = plain_form(ui, level::MARK, &table) {
            edit.apply_to(&mut table);
            replace(bench, &prop, body, Some(table));
        }
        ui.weak("An area does nothing until it has a cost. Give it one under Bake, in Areas and flags, or in a filter under Crowd.");
    }
}

/// No change resizes a prop, so it is taken away and added again. Its other keys stay unless they are given.
fn replace(bench: &mut Bench, prop: &Prop, body: Body, keys: Option<InlineTable>) -> bool {
    let mut table = keys.or_else(|| prop.added.action.table().cloned()).unwrap_or_default();
    body.write_into(&mut table, bench.session.up());
    bench.session.act(&[Action::new("remove_prop", &prop.name), Action::new(&prop.added.action.key, table)])
}

pub(super) fn outline(bench: &Bench, name: &str, drawing: &mut Drawing) {
    let Some((_, body)) = named(bench, name) else { return };
    let [min, max] = body.corners();
    let corner = |bits: u8| {
        body.base + body.turn() * Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), max, min)
    };
    for (from, bit) in
        (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))).filter(|(from, bit)| from & bit == 0)
    {
        marks::through(drawing, &[corner(from), corner(from | bit)], marks::SELECTED, 2.0);
    }
}
