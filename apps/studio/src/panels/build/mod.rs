//! The Build tab: placing and dragging obstacles, areas and links.

mod links;
mod props;

use eframe::egui::{Button, Pos2, Ui};
use glam::Vec3;
use wayfare::Drawing;

use super::widgets::{section, tools};
use super::{Bench, Drag, Panel};
use crate::view::marks;
use links::{Grip, Link};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Box,
    Cylinder,
    Area,
    Link,
}

const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Select, "Select", "Click what is there, and drag it"),
    (Tool::Box, "Box", "An obstacle, which nobody walks on or flies through"),
    (Tool::Cylinder, "Cylinder", "A round obstacle"),
    (
        Tool::Area,
        "Area",
        "Marks the ground and the air, for profiles and filters to price. The View tab calls these zones",
    ),
    (Tool::Link, "Link", "A way that is not walked: a ladder, a jump, a teleporter"),
];

#[derive(Clone, PartialEq)]
enum Chosen {
    Prop(String),
    Link(String),
}

#[derive(Clone, Copy)]
enum Held {
    /// The point of it that is under the pointer.
    Prop(Vec3),
    Link(Grip),
}

#[derive(Default)]
pub(super) struct BuildPanel {
    tool: Tool,
    chosen: Option<Chosen>,
    held: Option<Held>,
    /// The first click of a new link.
    link_start: Option<Vec3>,
}

impl Panel for BuildPanel {
    fn title(&self) -> &'static str {
        "Build"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        if tools(ui, &mut self.tool, &TOOLS) {
            self.link_start = None;
        }
        section(ui, "In the scene now", true, |ui| self.list(ui, bench));
        let Some(chosen) = self.chosen.clone() else { return };
        section(ui, "Selected", true, |ui| {
            match &chosen {
                Chosen::Prop(name) => props::edit(ui, bench, name),
                Chosen::Link(name) => {
                    Link::named(bench, name).into_iter().for_each(|link| link.edit(ui, bench))
                }
            }
            if ui.button("Remove").on_hover_text("Delete").clicked() {
                self.delete(bench);
            }
        });
    }

    fn hint(&self, _: &Bench) -> &'static str {
        match (self.tool, &self.chosen) {
            (Tool::Link, _) if self.link_start.is_some() => "Click where the link ends.",
            (Tool::Link, _) => "Click where the link starts.",
            (Tool::Box | Tool::Cylinder | Tool::Area, _) => "Click where it goes.",
            (Tool::Select, Some(Chosen::Link(_))) => {
                "Drag an end, or a small dot to bend the link. Right-click a bend to take it away."
            }
            (Tool::Select, Some(Chosen::Prop(_))) => "Drag it along, or with Shift up and down.",
            (Tool::Select, None) => "Choose something to place, or drag what is there.",
        }
    }

    fn click(&mut self, bench: &mut Bench, at: Pos2, _: bool) {
        if self.tool == Tool::Select {
            if !self.grab(bench, at) {
                self.chosen = None;
            }
            return;
        }
        let Some(point) = bench.view.surface_at(at) else { return };
        self.chosen = match (self.tool, self.link_start.take()) {
            (Tool::Link, None) => return self.link_start = Some(point),
            (Tool::Link, Some(start)) => links::add(bench, start, point).map(Chosen::Link),
            (tool, _) => {
                props::add(bench, point, tool == Tool::Area, tool == Tool::Cylinder).map(Chosen::Prop)
            }
        };
        self.tool = Tool::Select;
    }

    fn right_click(&mut self, bench: &mut Bench, at: Pos2) {
        self.chosen_link(bench).into_iter().for_each(|link| link.remove_bend(bench, at));
    }

    fn grab(&mut self, bench: &mut Bench, at: Pos2) -> bool {
        let own = self.chosen_link(bench).and_then(|link| Some((link.grip_at(bench, at, true)?, link)));
        let link = own.or_else(|| {
            Link::all(bench).into_iter().find_map(|link| Some((link.grip_at(bench, at, false)?, link)))
        });
        let found = match link {
            Some((grip, link)) => Some((Chosen::Link(link.name), Held::Link(grip))),
            None => props::under(bench, at).map(|(name, point)| (Chosen::Prop(name), Held::Prop(point))),
        };
        let (chosen, held) = found.unzip();
        (self.chosen, self.held) = (chosen.or(self.chosen.take()), held);
        self.held.is_some()
    }

    fn drag(&mut self, bench: &mut Bench, drag: Drag) {
        match (self.chosen_link(bench), &self.chosen, &mut self.held) {
            (Some(link), _, Some(Held::Link(grip))) => link.drag(bench, grip, drag),
            (_, Some(Chosen::Prop(name)), Some(Held::Prop(point))) => props::drag(bench, name, point, drag),
            _ => {}
        }
    }

    fn delete(&mut self, bench: &mut Bench) {
        match self.chosen.take() {
            Some(Chosen::Prop(name)) => _ = bench.act("remove_prop", name),
            Some(Chosen::Link(name)) => _ = bench.act("remove_link", name),
            None => {}
        }
    }

    fn deselect(&mut self) {
        *self = Self::default();
    }

    fn draw(&mut self, bench: &Bench, is_open: bool, drawing: &mut Drawing) {
        if !is_open {
            return;
        }
        for link in Link::all(bench) {
            link.draw(drawing, self.chosen == Some(Chosen::Link(link.name.clone())));
        }
        if let Some(Chosen::Prop(name)) = &self.chosen {
            props::outline(bench, name, drawing);
        }
        self.link_start.into_iter().for_each(|point| marks::handle(drawing, point, marks::SELECTED, 11.0));
    }
}

impl BuildPanel {
    fn chosen_link(&self, bench: &Bench) -> Option<Link> {
        if let Some(Chosen::Link(name)) = &self.chosen { Link::named(bench, name) } else { None }
    }

    fn list(&mut self, ui: &mut Ui, bench: &Bench) {
        let present = bench.session.present();
        let props = present.props(bench.session.up()).into_iter().map(|prop| Chosen::Prop(prop.name));
        let all: Vec<_> =
            props.chain(present.links().into_iter().map(|(name, _)| Chosen::Link(name))).collect();
        self.chosen.take_if(|chosen| !all.contains(chosen));
        if all.is_empty() {
            ui.weak("No obstacles, areas or links have been placed.");
        }
        ui.horizontal_wrapped(|ui| {
            for thing in &all {
                let (Chosen::Prop(name) | Chosen::Link(name)) = thing;
                if ui.add(Button::new(name).selected(self.chosen.as_ref() == Some(thing))).clicked() {
                    self.chosen = Some(thing.clone());
                }
            }
        });
    }
}
