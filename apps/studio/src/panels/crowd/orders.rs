//! Giving orders to the selected agents.

use std::collections::BTreeSet;

use eframe::egui::{Button, Pos2, Ui};
use glam::Vec3;
use toml_edit::{InlineTable, Value};
use wayfare::Drawing;

use super::selection::{Selection, agent_at};
use crate::document::values::{as_number, items, keys, merge, text_in};
use crate::panels::Bench;
use crate::panels::widgets::{own_form, tools};
use crate::settings::{Setting, agents};
use crate::view::marks;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Goal,
    Waypoints,
    Follow,
    Velocity,
    Teleport,
}

const KINDS: [(Kind, &str, &str); 5] = [
    (Kind::Goal, "Go to", "They go to the click, and hold that place"),
    (Kind::Waypoints, "Waypoints", "Each click adds one to their way"),
    (Kind::Follow, "Follow", "They keep up with the agent that is clicked"),
    (Kind::Velocity, "Head", "They move towards the click and on, with no route"),
    (Kind::Teleport, "Teleport", "They are put at the click"),
];

pub(super) struct Orders {
    kind: Kind,
    /// The other keys of each kind of order.
    keys: [InlineTable; KINDS.len()],
    /// The `facing` of every order that can have one.
    facing: InlineTable,
    /// The waypoints so far, and whose they are.
    way: (Vec<Vec3>, BTreeSet<usize>),
}

impl Default for Orders {
    fn default() -> Self {
        let mut keys: [InlineTable; KINDS.len()] = Default::default();
        // Agents who wait for a way look as if they had not heard.
        keys[Kind::Goal as usize] = keys! { "partial" => true };
        Self { kind: Kind::Goal, keys, facing: InlineTable::new(), way: Default::default() }
    }
}

impl Orders {
    pub(super) fn show(&mut self, ui: &mut Ui, bench: &mut Bench, selection: &Selection) {
        if tools(ui, &mut self.kind, &KINDS) {
            self.way.0.clear();
        }
        let forms: &[&[Setting]] = match self.kind {
            Kind::Goal => &[agents::FORMATION, agents::GOAL],
            Kind::Waypoints => &[agents::PATROL, agents::GOAL],
            Kind::Follow => &[agents::FOLLOW],
            Kind::Velocity | Kind::Teleport => &[],
        };
        forms.iter().for_each(|settings| own_form(ui, settings, &mut self.keys[self.kind as usize]));
        own_form(ui, agents::FACING, &mut self.facing);
        if flies(bench, selection) {
            bench.edit_lift(ui);
        }
        ui.horizontal(|ui| {
            let halts = [
                ("hold", "Hold position", "They stay, and return when pushed"),
                ("stop", "Stand down", "They have no order, and give way to all"),
            ];
            for (key, label, tooltip) in halts {
                if ui.add_enabled(!selection.is_empty(), Button::new(label)).on_hover_text(tooltip).clicked()
                {
                    let mut order = keys! { "agents" => selection.written(), key => true };
                    self.add_facing(&mut order);
                    bench.act("order", order);
                    self.way.0.clear();
                }
            }
        });
    }

    pub(super) fn give(&mut self, bench: &mut Bench, selection: &Selection, at: Pos2) {
        if selection.is_empty() {
            return bench.remark("Select some agents first.");
        }
        let Some((key, value)) = self.aim(bench, selection, at) else { return };
        let mut order = keys! { "agents" => selection.written(), key => value };
        merge(&mut order, &self.keys[self.kind as usize]);
        self.add_facing(&mut order);
        if selection.numbers.len() == 1 || text_in(&order, "formation").is_none() {
            order.retain(|key, _| !["formation", "spacing"].contains(&key));
        }
        let is_given = bench.act(if self.kind == Kind::Teleport { "teleport" } else { "order" }, order);
        if is_given && !bench.session.is_playing {
            bench.remark("The order is given. Press Play to see it carried out.");
        }
    }

    pub(super) fn draw(&self, selection: &Selection, drawing: &mut Drawing) {
        if self.way.1 == selection.numbers {
            marks::through(drawing, &self.way.0, marks::INK, 1.0);
            self.way.0.iter().for_each(|&point| marks::handle(drawing, point, marks::SELECTED, 7.0));
        }
    }

    /// Three zeros are no direction.
    fn add_facing(&self, order: &mut InlineTable) {
        let is_direction =
            |facing: &Value| items(facing).into_iter().any(|part| as_number(part) != Some(0.0));
        let can_face = ["goal", "waypoints", "follow", "hold"].iter().any(|key| order.contains_key(key));
        if can_face && self.facing.get("facing").is_some_and(is_direction) {
            merge(order, &self.facing);
        }
    }

    /// The key of the order that a click gives, with its value.
    fn aim(&mut self, bench: &mut Bench, selection: &Selection, at: Pos2) -> Option<(&'static str, Value)> {
        if self.kind == Kind::Follow {
            let target = agent_at(bench, at).filter(|target| !selection.numbers.contains(target));
            if target.is_none() {
                bench.remark("To follow, click an agent that is not selected.");
            }
            return Some(("follow", (target? as i64).into()));
        }
        let point = bench.point_at(at, flies(bench, selection))?;
        if self.kind != Kind::Waypoints || self.way.1 != selection.numbers {
            self.way = (Vec::new(), selection.numbers.clone());
        }
        self.way.0.push(point);
        Some(match self.kind {
            Kind::Waypoints => ("waypoints", self.way.0.iter().map(|&point| bench.written(point)).collect()),
            Kind::Velocity => {
                let (_, first) = selection.agents(bench).next()?;
                (
                    "velocity",
                    bench.written((point - Vec3::from(first.position())).normalize_or_zero() * first.speed()),
                )
            }
            Kind::Teleport => ("to", bench.written(point)),
            Kind::Goal | Kind::Follow => ("goal", bench.written(point)),
        })
    }
}

/// Whether the first of them only flies.
fn flies(bench: &Bench, selection: &Selection) -> bool {
    let profile = selection
        .agents(bench)
        .next()
        .and_then(|(_, agent)| bench.session.world().profile(agent.profile()).ok());
    profile.is_some_and(|profile| !profile.moves.walks())
}
