//! The Flocks tab: adding flocks, sending their leaders, and editing their settings as they fly.

mod queue;

use eframe::egui::{Button, Pos2, Ui};
use toml_edit::{InlineTable, Value};
use wayfare::{Flock, FlockSettings, Layer};

use super::widgets::{pick, plain_form, section};
use super::{Bench, Panel, layers};
use crate::document::changes::Action;
use crate::document::values::{keys, metres, put, table_in, text_in};
use crate::settings::flocks::{self, PRESETS};
use crate::settings::{Setting, form};

/// Members cannot catch up with a leader who is as fast as they are.
const LEADER_SPEED: f32 = 0.6;

const MEMBERS: &[Setting] =
    &[Setting::whole("count", "Members", [1.0, 5000.0], 40.0).about("The newest leave first.")];

#[derive(Default)]
pub(super) struct FlocksPanel {
    chosen: String,
    is_adding: bool,
    graph: queue::Graph,
}

impl Panel for FlocksPanel {
    fn title(&self) -> &'static str {
        "Flocks"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let all = bench.session.present().flocks();
        ui.horizontal(|ui| {
            self.is_adding ^= ui
                .add(Button::new("Add a flock").selected(self.is_adding))
                .on_hover_text("With an agent to lead it")
                .clicked();
            if ui.add_enabled(!all.is_empty(), Button::new("Remove this flock")).clicked() {
                bench.act("remove_flock", &self.chosen);
            }
        });
        if self.is_adding {
            bench.pick_profile(ui);
            ui.weak("Walkers make a herd. For birds or fish, add a flier under Bake.");
        }
        if self.is_aloft(bench) {
            bench.edit_lift(ui);
        }
        let Some(written) = pick(ui, "Flock", "The one that is edited here.", all, &mut self.chosen) else {
            ui.weak("There are no flocks now.");
            return;
        };
        if let Some(edit) = plain_form(ui, MEMBERS, &written) {
            bench.act("set_flock", keys! { "name" => &self.chosen, "count" => edit.spelt_out() });
        }
        ui.horizontal(|ui| {
            ui.label("Show");
            [Layer::Forces, Layer::Radii, Layer::Targets]
                .into_iter()
                .for_each(|layer| layers::switch(ui, &mut bench.view.options, layer));
        });
        self.edit_settings(ui, bench, table_in(&written, "settings"));
    }

    fn hint(&self, bench: &Bench) -> &'static str {
        match self.flock(bench) {
            _ if self.is_adding => "Click where the flock starts.",
            Some(_) => "Click to send the flock's leader there.",
            None => "Choose Add a flock, and click the level.",
        }
    }

    fn click(&mut self, bench: &mut Bench, at: Pos2, _: bool) {
        let Some(point) = bench.point_at(at, self.is_aloft(bench)).map(|point| bench.written(point)) else {
            return;
        };
        let Some(flock) = self.flock(bench).filter(|_| !self.is_adding) else {
            return if self.is_adding {
                self.add(bench, point)
            };
        };
        match flock.leading_agent().and_then(|agent| bench.session.shown()?.agent_number(agent)) {
            Some(leader) => {
                bench.act("order", keys! { "agents" => leader as i64, "goal" => point, "partial" => true })
            }
            None => {
                bench.act("set_flock", keys! { "name" => &self.chosen, "leader" => keys! { "at" => point } })
            }
        };
    }

    fn right_click(&mut self, bench: &mut Bench, at: Pos2) {
        self.click(bench, at, false);
    }

    fn deselect(&mut self) {
        self.is_adding = false;
    }
}

impl FlocksPanel {
    fn flock<'a>(&self, bench: &'a Bench) -> Option<&'a Flock> {
        let run = bench.session.shown()?;
        run.world().flock(run.flocks().find(|(name, _)| *name == self.chosen)?.1).ok()
    }

    fn is_aloft(&self, bench: &Bench) -> bool {
        let profile =
            if self.is_adding { bench.written_profile() } else { self.flock(bench).map(Flock::profile) };
        profile.is_some_and(|profile| profile.moves.flies())
    }

    fn add(&mut self, bench: &mut Bench, at: Value) {
        let Some(profile) = bench.written_profile() else { return };
        let (name, number) = (bench.new_name("flock"), bench.session.present().agent_count() as i64);
        let preset = if profile.moves.flies() { "birds" } else { "herd" };
        let mut leader = keys! { "at" => at, "speed" => metres(profile.speed * LEADER_SPEED) };
        let mut flock = keys! { "name" => &name, "leader" => number, "count" => 40, "settings" => preset };
        [&mut leader, &mut flock].into_iter().for_each(|table| put(table, "profile", bench.profile_value()));
        if bench.session.act(&[Action::new("add_agent", leader), Action::new("add_flock", flock)]) {
            (self.chosen, self.is_adding) = (name, false);
        }
    }

    fn edit_settings(&mut self, ui: &mut Ui, bench: &mut Bench, written: InlineTable) {
        let Some(flock) = self.flock(bench) else { return };
        let (wanted, in_force, members) =
            (flock.settings().clone(), flock.settings_in_force(), flock.members().len());
        let preset = PRESETS.iter().find(|(name, ..)| Some(*name) == text_in(&written, "preset"));
        let defaults =
            flocks::defaults(&preset.map_or_else(FlockSettings::new, |(_, preset, _)| preset()), &in_force);

        let mut settings = written.clone();
        let edit = |ui: &mut Ui, keys: &[Setting], settings: &mut InlineTable| {
            form(ui, keys, &written, &defaults).into_iter().for_each(|edit| edit.apply_to(settings));
        };
        section(ui, "Blend to a preset", true, |ui| {
            preset_buttons(ui, &mut settings);
            edit(ui, flocks::BLEND, &mut settings);
            ui.weak(format!(
                "In force: spacing {:.2}, pursuit {:.2}, alignment {:.2}",
                in_force.spacing, in_force.pursuit_weight, in_force.alignment_weight
            ));
        });
        section(ui, "Queue", true, |ui| {
            self.graph.show(ui, [&wanted.queue, &in_force.queue], members, &mut settings);
            queue::edit_swaps(ui, wanted.swaps.as_ref(), &mut settings);
        });
        section(ui, "Following the leader", true, |ui| edit(ui, flocks::PURSUIT, &mut settings));
        section(ui, "Among neighbours", true, |ui| edit(ui, flocks::NEIGHBOURS, &mut settings));
        if settings.to_string() != written.to_string() {
            bench.act("set_flock", keys! { "name" => &self.chosen, "settings" => settings });
        }
    }
}

/// A preset replaces all settings but the time that the blend takes.
fn preset_buttons(ui: &mut Ui, settings: &mut InlineTable) {
    ui.horizontal(|ui| {
        for (name, _, look) in PRESETS {
            if ui
                .add(Button::new(name).selected(text_in(settings, "preset") == Some(name)))
                .on_hover_text(look)
                .clicked()
            {
                settings.retain(|key, _| key == "transition_time");
                settings.insert("preset", name.into());
            }
        }
    });
}
