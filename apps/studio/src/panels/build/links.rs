//! Links: their ends, their curves and their settings.

use eframe::egui::{Button, Pos2, Ui};
use glam::Vec3;
use toml_edit::{InlineTable, Value};
use wayfare::{Drawing, UpAxis};

use crate::document::values::{self, as_point, items, keys, number_in};
use crate::panels::widgets::plain_form;
use crate::panels::{Bench, Drag};
use crate::settings::level;
use crate::view::{REACH, marks};

/// An arc that is bent becomes a curve of so many pieces.
const ARC_PIECES: usize = 6;

/// What of a link is held, by a place in its course.
#[derive(Clone, Copy)]
pub(super) enum Grip {
    Point(usize),
    /// Half-way to the point before, where a drag makes a new one.
    Before(usize),
}

pub(super) struct Link {
    pub(super) name: String,
    table: InlineTable,
    /// The points that it passes through, from the middle of one end to that of the other.
    course: Vec<Vec3>,
}

/// Gives its name.
pub(super) fn add(bench: &mut Bench, from: Vec3, to: Vec3) -> Option<String> {
    let name = bench.new_name("link");
    let table = keys! { "name" => &name, "from" => bench.written(from), "to" => bench.written(to), "two_way" => true };
    bench.act("add_link", table).then_some(name)
}

impl Link {
    pub(super) fn all(bench: &Bench) -> Vec<Self> {
        let link = |(name, table)| Some(Self { name, course: course_of(&table, bench.session.up())?, table });
        bench.session.present().links().into_iter().filter_map(link).collect()
    }

    pub(super) fn named(bench: &Bench, name: &str) -> Option<Self> {
        Self::all(bench).into_iter().find(|link| link.name == name)
    }

    pub(super) fn grip_at(&self, bench: &Bench, at: Pos2, is_chosen: bool) -> Option<Grip> {
        bench.view.nearest(at, REACH, self.grips(is_chosen))
    }

    /// An end goes over the level. A bend goes along the screen.
    pub(super) fn drag(mut self, bench: &mut Bench, grip: &mut Grip, drag: Drag) {
        let (up, last) = (bench.session.up(), self.course.len() - 1);
        let (Grip::Point(place) | Grip::Before(place)) = *grip;
        if place > last {
            return;
        } else if let Grip::Before(_) = grip {
            self.course.insert(place, self.course[place - 1].midpoint(self.course[place]));
        }
        let end = [(0, "from"), (self.course.len() - 1, "to")]
            .into_iter()
            .find(|(own, _)| *own == place)
            .map(|(_, key)| key);
        let target = match end {
            Some(_) => bench.view.surface_at(drag.at),
            None => bench.view.ray(drag.at).meet_plane(self.course[place], bench.view.camera.axes()[2]),
        };
        let Some(target) = target else { return };
        if let Some(written) = end.and_then(|key| self.table.get_mut(key)) {
            shift(written, target - self.course[place], up);
        }
        self.course[place] = target;
        if end.is_none() || self.table.contains_key("curve") {
            self.write_curve(up);
        }
        if self.commit(bench) {
            *grip = Grip::Point(place);
        }
    }

    pub(super) fn remove_bend(mut self, bench: &mut Bench, at: Pos2) {
        if let Some(Grip::Point(place)) = self.grip_at(bench, at, true)
            && (1..self.course.len() - 1).contains(&place)
        {
            self.course.remove(place);
            self.write_curve(bench.session.up());
            self.commit(bench);
        }
    }

    pub(super) fn edit(mut self, ui: &mut Ui, bench: &mut Bench) {
        let edit = plain_form(ui, level::LINK, &self.table).or(plain_form(ui, level::MARK, &self.table));
        let is_straightened = ui.add_enabled(self.course.len() > 2, Button::new("Straighten")).clicked();
        if is_straightened || edit.as_ref().is_some_and(|edit| edit.key == "arc") {
            self.table.retain(|key, _| !["curve", "arc"].contains(&key));
        } else if edit.is_none() {
            return;
        }
        edit.into_iter().for_each(|edit| edit.apply_to(&mut self.table));
        self.commit(bench);
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, is_chosen: bool) {
        if is_chosen {
            marks::through(drawing, &self.course, marks::SELECTED, 3.0);
        }
        for (grip, point) in self.grips(is_chosen) {
            match grip {
                Grip::Point(_) if is_chosen => marks::handle(drawing, point, marks::SELECTED, 11.0),
                Grip::Point(_) => marks::handle(drawing, point, marks::WHITE, 9.0),
                Grip::Before(_) => marks::handle(drawing, point, marks::WHITE, 5.0),
            }
        }
    }

    /// Until it is chosen, only its ends are.
    fn grips(&self, is_chosen: bool) -> Vec<(Grip, Vec3)> {
        let points = self
            .course
            .iter()
            .enumerate()
            .filter(|(place, _)| is_chosen || [0, self.course.len() - 1].contains(place));
        let middles = (1..).zip(self.course.windows(2)).filter(|_| is_chosen);
        let middles = middles.map(|(place, pair)| (Grip::Before(place), pair[0].midpoint(pair[1])));
        points.map(|(place, &point)| (Grip::Point(place), point)).chain(middles).collect()
    }

    fn write_curve(&mut self, up: UpAxis) {
        self.table.remove("arc");
        let curve = self.course.iter().map(|&point| values::point(point, up)).collect();
        values::put(&mut self.table, "curve", Some(curve).filter(|_| self.course.len() > 2));
    }

    fn commit(mut self, bench: &mut Bench) -> bool {
        self.table.insert("name", self.name.into());
        bench.act("set_link", self.table)
    }
}

fn course_of(link: &InlineTable, up: UpAxis) -> Option<Vec<Vec3>> {
    let [from, to] = [middle_of(link.get("from")?, up)?, middle_of(link.get("to")?, up)?];
    if let Some(curve) = link.get("curve").map(items).filter(|curve| curve.len() > 1) {
        return curve.into_iter().map(|point| as_point(point, up)).collect();
    }
    let Some(arc) = number_in(link, "arc") else { return Some(vec![from, to]) };
    // A parabola whose top is so far above each end.
    let [rise, fall] = [from, to].map(|end| (from.y.max(to.y) + arc as f32 - end.y).sqrt());
    let shares = (0..=ARC_PIECES).map(|piece| piece as f32 / ARC_PIECES as f32);
    Some(
        shares
            .map(|share| from.lerp(to, share) + Vec3::Y * (rise + fall).powi(2) * share * (1.0 - share))
            .collect(),
    )
}

/// An end is a point, the two of an edge, or a table with either.
fn middle_of(end: &Value, up: UpAxis) -> Option<Vec3> {
    match (end, as_point(end, up)) {
        (Value::InlineTable(table), _) => middle_of(table.get("at")?, up),
        (Value::Array(edge), None) => {
            Some(as_point(edge.get(0)?, up)?.midpoint(as_point(edge.iter().last()?, up)?))
        }
        (_, point) => point,
    }
}

fn shift(end: &mut Value, by: Vec3, up: UpAxis) {
    match (as_point(end, up), end) {
        (Some(point), end) => *end = values::point(point + by, up),
        (None, Value::InlineTable(table)) => table.get_mut("at").into_iter().for_each(|at| shift(at, by, up)),
        (None, Value::Array(edge)) => edge.iter_mut().for_each(|point| shift(point, by, up)),
        (None, _) => {}
    }
}
