//! The Crowd tab: adding and selecting agents, giving them orders, and editing all that steers them.

mod agents;
mod orders;
mod selection;
mod shared;

use eframe::egui::{Button, Pos2, Slider, Ui};
use toml_edit::InlineTable;
use wayfare::Drawing;

use super::widgets::{section, tools};
use super::{Bench, Drag, Panel};
use crate::document::values::{merge, put};
use crate::settings::row;
use orders::Orders;
use selection::Selection;
use shared::Shared;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Box,
    Single,
    Grid,
    Order,
}

const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Select, "Select", "Click an agent"),
    (Tool::Box, "Box select", "Drag a box round agents"),
    (Tool::Single, "Add one", "Each click adds an agent"),
    (Tool::Grid, "Add a grid", "Each click adds a square block of agents"),
    (Tool::Order, "Order", "Each click is an order, as a right click always is"),
];

pub(super) struct CrowdPanel {
    tool: Tool,
    /// The agents along a side of a new grid.
    side: i64,
    /// The settings of new agents.
    template: InlineTable,
    selection: Selection,
    orders: Orders,
    shared: Shared,
}

impl Default for CrowdPanel {
    fn default() -> Self {
        let (template, selection, orders, shared) = Default::default();
        Self { tool: Tool::Select, side: 4, template, selection, orders, shared }
    }
}

impl Panel for CrowdPanel {
    fn title(&self) -> &'static str {
        "Crowd"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        self.selection.prune(bench);
        tools(ui, &mut self.tool, &TOOLS);
        if matches!(self.tool, Tool::Single | Tool::Grid) {
            self.edit_placing(ui, bench);
        }
        self.show_selection(ui, bench);
        section(ui, "Orders", true, |ui| self.orders.show(ui, bench, &self.selection));
        let title =
            if self.selection.is_empty() { "Settings of new agents" } else { "Settings of the selected" };
        section(ui, title, true, |ui| agents::edit(ui, bench, &self.selection, &mut self.template));
        section(ui, "Crowds", false, |ui| self.shared.edit_crowds(ui, bench));
        section(ui, "Avoidance presets", false, |ui| self.shared.edit_avoidances(ui, bench));
        section(ui, "Filters", false, |ui| self.shared.edit_filters(ui, bench));
        self.selection.paint_box(ui, bench);
    }

    fn hint(&self, bench: &Bench) -> &'static str {
        match self.tool {
            Tool::Single | Tool::Grid => "Click to add agents. Right-click to send the newest somewhere.",
            _ if bench.session.shown().is_none_or(|run| run.agent_count() == 0) => {
                "Choose Add one or Add a grid, and click the level."
            }
            Tool::Box => {
                "Drag a box round agents, and right-click to give the order. The right button also turns the view."
            }
            _ if self.selection.is_empty() => "Click an agent, or choose Box select or Select all.",
            Tool::Select => "Right-click to give the order. Shift adds to the selection.",
            Tool::Order => "Click to give the order.",
        }
    }

    fn click(&mut self, bench: &mut Bench, at: Pos2, is_shifted: bool) {
        match self.tool {
            Tool::Single => self.add(bench, at, 1),
            Tool::Grid => self.add(bench, at, self.side * self.side),
            Tool::Order if !self.selection.is_empty() => self.right_click(bench, at),
            Tool::Select | Tool::Box | Tool::Order => self.selection.click(bench, at, is_shifted),
        }
    }

    fn right_click(&mut self, bench: &mut Bench, at: Pos2) {
        self.orders.give(bench, &self.selection, at);
    }

    fn grab(&mut self, _: &mut Bench, at: Pos2) -> bool {
        self.selection.start_box(at);
        self.tool == Tool::Box
    }

    fn drag(&mut self, _: &mut Bench, drag: Drag) {
        self.selection.stretch_box(drag);
    }

    fn release(&mut self, bench: &mut Bench) {
        self.selection.end_box(bench);
    }

    fn delete(&mut self, bench: &mut Bench) {
        if !self.selection.is_empty() && bench.act("remove_agent", self.selection.written()) {
            self.selection.clear();
        }
    }

    fn deselect(&mut self) {
        self.tool = Tool::Select;
        self.selection.clear();
    }

    fn draw(&mut self, bench: &Bench, is_open: bool, drawing: &mut Drawing) {
        if is_open {
            self.selection.draw(bench, drawing);
            self.orders.draw(&self.selection, drawing);
        }
    }
}

impl CrowdPanel {
    fn edit_placing(&mut self, ui: &mut Ui, bench: &mut Bench) {
        bench.pick_profile(ui);
        self.shared.pick_crowd(ui, bench, "Into crowd");
        if self.tool == Tool::Grid {
            let tooltip = format!("That makes {} agents.", self.side * self.side);
            row(ui, "Agents along a side", &tooltip, |ui, label| {
                ui.add(Slider::new(&mut self.side, 2..=50)).labelled_by(label)
            });
        }
        if bench.only_flies() {
            bench.edit_lift(ui);
        }
    }

    fn show_selection(&mut self, ui: &mut Ui, bench: &mut Bench) {
        ui.separator();
        ui.horizontal(|ui| {
            if ui.button("Select all").clicked() {
                self.selection.select_all(bench);
            }
            if ui
                .add_enabled(!self.selection.is_empty(), Button::new("Select none"))
                .on_hover_text("Escape")
                .clicked()
            {
                self.selection.clear();
            }
            if ui
                .add_enabled(!self.selection.is_empty(), Button::new("Remove"))
                .on_hover_text("Delete")
                .clicked()
            {
                self.delete(bench);
            }
        });
        ui.label(self.selection.summary(bench));
        let warnings = bench.session.shown().map_or(&[][..], |run| run.warnings());
        if let Some(last) = warnings.last().map(ToString::to_string) {
            let cause = bench.session.cause_of(&last);
            let text = match warnings.len() {
                1 => format!("Warning: {cause}"),
                count => format!("The last of {count} warnings: {cause}"),
            };
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
    }

    fn add(&mut self, bench: &mut Bench, at: Pos2, count: i64) {
        let Some(point) = bench.point_at(at, bench.only_flies()) else { return };
        let (mut table, first) = (InlineTable::new(), bench.session.present().agent_count());
        put(&mut table, "at", Some(bench.written(point)));
        put(&mut table, "count", (count > 1).then(|| count.into()));
        put(&mut table, "profile", bench.profile_value());
        put(&mut table, "crowd", self.shared.crowd_value());
        merge(&mut table, &self.template);
        let warnings = |bench: &Bench| bench.session.shown().map_or(0, |run| run.warnings().len());
        let earlier = warnings(bench);
        if bench.act("add_agent", table) {
            if let failed @ 1.. = warnings(bench).saturating_sub(earlier) {
                bench.remark(&format!("{failed} of the {count} found no room there. Undo takes them back."));
            }
            self.selection.select(first..first + count as usize);
        }
    }
}
