//! The editor of agents' settings.

use eframe::egui::Ui;
use toml_edit::InlineTable;
use wayfare::Profile;

use super::selection::Selection;
use super::shared::AVOIDANCES;
use crate::document::values::{keys, number, number_in, text_in};
use crate::panels::Bench;
use crate::panels::widgets::section;
use crate::settings::{Setting, agents, form, profiles};

/// Shows those of the first that is selected, and edits all. With none it edits the `template` for new ones.
pub(super) fn edit(ui: &mut Ui, bench: &mut Bench, selection: &Selection, template: &mut InlineTable) {
    let present = bench.session.present();
    let written = selection.numbers.first().map_or_else(|| template.clone(), |&first| present.agent(first));
    let own = selection
        .agents(bench)
        .next()
        .and_then(|(_, agent)| bench.session.world().profile(agent.profile()).ok());
    let defaults =
        own.or(bench.written_profile()).map(|profile| defaults_of(profile, &written)).unwrap_or_default();

    let profile_names = bench.profile_names();
    let [avoidances, filters] = [
        present.named("avoidance", &AVOIDANCES.map(|(name, _)| name)),
        present.named("filter", &["default"]),
    ];
    let [avoidances, filters] =
        [&avoidances, &filters].map(|all| Vec::from_iter(all.iter().map(|(name, _)| name.as_str())));
    let profile_names: Vec<_> = profile_names.iter().map(String::as_str).collect();
    let choices = [
        Setting::choice("avoidance", "Avoidance", &avoidances, "good")
            .about("How it avoids others. Edit these under Avoidance presets."),
        Setting::choice("filter", "Filter", &filters, "default")
            .automatic()
            .about("What ground it uses, at what cost. By default its profile's. Add some under Filters."),
        Setting::choice("profile", "Its profile", &profile_names, profile_names[0])
            .about("The kind of character that it is."),
    ];
    let has_choice_of_profile = !selection.is_empty() && profile_names.len() > 1;

    let mut edit = None;
    let mut show =
        |ui: &mut Ui, settings: &[Setting]| edit = form(ui, settings, &written, &defaults).or(edit.take());
    show(ui, &choices[..2 + usize::from(has_choice_of_profile)]);
    show(ui, agents::BODY);
    show(ui, agents::SWITCHES);
    section(ui, "More settings", false, |ui| {
        show(ui, agents::MORE);
        show(ui, profiles::TUNING);
    });
    match edit {
        Some(edit) if selection.is_empty() => edit.apply_to(template),
        Some(edit) => {
            _ = bench
                .act("set_agent", keys! { "agents" => selection.written(), &edit.key => edit.spelt_out() })
        }
        None => {}
    }
}

/// Those that follow from its profile and its other settings.
fn defaults_of(profile: &Profile, written: &InlineTable) -> InlineTable {
    let own = |key, usual: f32| number_in(written, key).map_or(usual, |own| own as f32);
    let (radius, speed) = (own("radius", profile.radius), own("speed", profile.speed));
    let numbers = [
        ("radius", profile.radius),
        ("height", profile.height),
        ("speed", profile.speed),
        ("fly_speed", profile.fly_speed.unwrap_or(speed)),
        ("acceleration", profile.acceleration),
        ("fly_weight", profile.fly_weight),
        ("heuristic_scale", profile.tuning.heuristic_scale),
        ("neighbour_range", 4.0 * radius + 1.5 * speed),
        ("short_cut_range", 30.0 * radius),
        ("link_range", radius),
        ("landing_distance", radius),
    ];
    let mut defaults: InlineTable =
        numbers.into_iter().map(|(key, value)| (key, number(value.into()))).collect();
    defaults.insert("unit_cost", profile.tuning.unit_cost.into());
    defaults.insert("size_compensation", profile.tuning.size_compensation.into());
    defaults.insert("profile", text_in(written, "profile").unwrap_or(&profile.name).into());
    defaults
}
