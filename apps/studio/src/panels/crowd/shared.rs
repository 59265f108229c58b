//! What agents share: their crowds, their ways of avoiding each other and their filters.

use eframe::egui::Ui;
use toml_edit::{InlineTable, Value};
use wayfare::Avoidance;

use crate::document::values::{keys, number, text_in};
use crate::panels::Bench;
use crate::panels::widgets::{FilterEdit, filter_form, pick, plain_form, tools};
use crate::settings::{agents, form, row};

type Preset = fn() -> Avoidance;

pub(super) const AVOIDANCES: [(&str, Preset); 4] = [
    ("good", Avoidance::good),
    ("cheap", Avoidance::cheap),
    ("quick", Avoidance::quick),
    ("careful", Avoidance::careful),
];

const MAIN: &str = "main";

/// The name of the one of each kind that is being edited.
#[derive(Default)]
pub(super) struct Shared {
    crowd: String,
    avoidance: String,
    filter: String,
}

impl Shared {
    /// What a new agent writes as its `crowd`, if it must.
    pub(super) fn crowd_value(&self) -> Option<Value> {
        (!["", MAIN].contains(&self.crowd.as_str())).then(|| self.crowd.as_str().into())
    }

    pub(super) fn pick_crowd(&mut self, ui: &mut Ui, bench: &Bench, label: &str) -> Option<InlineTable> {
        let crowds = bench.session.present().named("crowd", &[MAIN]);
        pick(ui, label, "Agents notice only those of their own crowd.", crowds, &mut self.crowd)
    }

    pub(super) fn edit_crowds(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let mut is_parallel =
            bench.session.present().sim().get("parallel_crowds").and_then(Value::as_bool).unwrap_or(false);
        let ways = [
            (false, "Sequential", "One crowd after another"),
            (true, "Parallel", "Crowds side by side, on several threads"),
        ];
        if row(ui, "Stepping", "The results are the same either way.", |ui, _| {
            tools(ui, &mut is_parallel, &ways)
        }) {
            bench.act("set_sim", keys! { "parallel_crowds" => is_parallel });
        }
        let crowd = self.pick_crowd(ui, bench, "Edit crowd").unwrap_or_default();
        if let Some(edit) = plain_form(ui, agents::CROWD, &crowd) {
            bench.act("set_crowd", keys! { "name" => &self.crowd, &edit.key => edit.spelt_out() });
        }
        add_button(ui, bench, "crowd", &mut self.crowd);
    }

    pub(super) fn edit_avoidances(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let all = bench.session.present().named("avoidance", &AVOIDANCES.map(|(name, _)| name));
        let written =
            pick(ui, "Edit preset", "An edit acts on all agents who use it.", all, &mut self.avoidance)
                .unwrap_or_default();
        let base = text_in(&written, "preset").unwrap_or(&self.avoidance);
        let preset = AVOIDANCES
            .iter()
            .find(|(name, _)| *name == base)
            .map_or_else(Avoidance::good, |(_, preset)| preset());
        let defaults = keys! {
            "time_horizon" => number(preset.time_horizon.into()),
            "fear" => number(preset.fear.into()),
            "effort" => number(preset.effort.into()),
        };
        if let Some(edit) = form(ui, agents::AVOIDANCE, &written, &defaults) {
            bench.act("set_avoidance", keys! { "name" => &self.avoidance, &edit.key => edit.spelt_out() });
        }
        add_button(ui, bench, "avoidance", &mut self.avoidance);
    }

    pub(super) fn edit_filters(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let all = bench.session.present().named("filter", &[]);
        let filter = pick(ui, "Edit filter", "An edit acts on all agents who use it.", all, &mut self.filter);
        if filter.is_none() {
            ui.weak("A filter gives some agents other costs and flags than their profile's.");
        }
        let edit = filter.and_then(|filter| filter_form(ui, bench, &filter)).map(|edit| match edit {
            FilterEdit::Flags(edit) => (edit.spelt_out(), edit.key),
            FilterEdit::Cost(edit) => (keys! { &edit.key => edit.spelt_out() }.into(), "costs".to_owned()),
        });
        if let Some((value, key)) = edit {
            bench.act("set_filter", keys! { "name" => &self.filter, &key => value });
        }
        add_button(ui, bench, "filter", &mut self.filter);
    }
}

fn add_button(ui: &mut Ui, bench: &mut Bench, kind: &str, chosen: &mut String) {
    if ui.button(format!("New {kind}")).clicked() {
        let name = bench.new_name(kind);
        if bench.act(&format!("add_{kind}"), keys! { "name" => &name }) {
            *chosen = name;
        }
    }
}
