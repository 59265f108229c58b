//! The editor of a profile. Its edits hold for the whole run, since a bake is made of them.

use eframe::egui::{Button, Ui};
use toml_edit::InlineTable;
use wayfare::Profile;

use super::Bench;
use super::widgets::{FilterEdit, filter_form, plain_form, section};
use crate::document::tables::{self, set_all, table_mut};
use crate::document::values::{keys, merge, number, table_in};
use crate::document::wrap::moves_name;
use crate::session::DataState;
use crate::settings::{Setting, form, profiles, switch_row};

pub(super) fn add_and_remove(ui: &mut Ui, bench: &mut Bench) {
    ui.horizontal(|ui| {
        if ui.button("Add a walker").clicked() {
            add(bench, "walker", &keys! { "radius" => 0.3, "height" => 1.8 });
        }
        if ui.button("Add a flier").clicked() {
            add(bench, "flier", &keys! { "moves" => "fly", "radius" => 0.3, "speed" => 6 });
        }
        if ui
            .add_enabled(bench.session.scene.profiles.len() > 1, Button::new("Remove this profile"))
            .clicked()
        {
            bench.session.rewrite(|root| _ = table_mut(root, &["profile"]).remove(&bench.profile));
        }
    });
}

fn add(bench: &mut Bench, stem: &str, keys: &InlineTable) {
    let names = bench.profile_names();
    let name = if names.iter().any(|name| name == stem) { bench.new_name(stem) } else { stem.to_owned() };
    let is_added = bench.session.rewrite(|root| {
        // One that was only implied must stay the first.
        table_mut(root, &["profile", &names[0]]);
        set_all(table_mut(root, &["profile", &name]), keys, &[]);
    });
    if is_added {
        bench.profile = name;
    }
}

pub(super) fn edit(ui: &mut Ui, bench: &mut Bench) {
    let name = bench.profile.clone();
    let (path, profile) =
        (["profile", &name], bench.written_profile().cloned().unwrap_or(Profile::walker(0.3, 1.8)));
    let mut written = tables::read(&bench.session.document.draft.root, &path);
    let mut defaults = defaults_of(&profile);
    merge(&mut defaults, &given_by_level(bench, &written));
    written.insert("moves", moves_name(profile.moves).into());
    let (walks, flies) = (profile.moves.walks(), profile.moves.flies());
    let mut edit = |ui: &mut Ui, settings: &[Setting], is_shown: bool| {
        if let Some(edit) = form(ui, if is_shown { settings } else { &[] }, &written, &defaults) {
            bench.session.set(&path, &edit.key, edit.value);
        }
    };
    section(ui, "Body", true, |ui| {
        edit(ui, profiles::BODY, true);
        edit(ui, profiles::GROUND, walks);
        edit(ui, profiles::AIR, flies);
    });
    section(ui, "Movement", false, |ui| edit(ui, profiles::MOVEMENT, true));
    section(ui, "Search", false, |ui| {
        edit(ui, profiles::SEARCH, true);
        edit(ui, profiles::TUNING, flies);
    });
    if walks {
        section(ui, "Jumps", false, |ui| edit_jump(ui, bench, &path, &written));
    }
    section(ui, "Areas and flags", false, |ui| match filter_form(ui, bench, &written) {
        Some(FilterEdit::Flags(edit)) => _ = bench.session.set(&path, &edit.key, edit.value),
        Some(FilterEdit::Cost(edit)) => {
            let mut costs = table_in(&written, "costs");
            edit.apply_to(&mut costs);
            bench.session.set(&path, "costs", (!costs.is_empty()).then(|| costs.into()));
        }
        None => {}
    });
}

fn edit_jump(ui: &mut Ui, bench: &mut Bench, path: &[&str], profile: &InlineTable) {
    let (mut jumps, mut jump) = (profile.contains_key("jump"), table_in(profile, "jump"));
    let tooltip = "Whether the bake finds its drops, climbs and jumps over gaps.";
    if switch_row(ui, "Find jumps", tooltip, &mut jumps) {
        bench.session.set(
            path,
            "jump",
            jumps.then(|| keys! { "up" => 1.2, "down" => 4, "across" => 3 }.into()),
        );
    } else if jumps && let Some(mut edit) = plain_form(ui, profiles::JUMP, &jump) {
        if ["up", "down", "across"].contains(&edit.key.as_str()) {
            edit.value = Some(edit.spelt_out());
        }
        edit.apply_to(&mut jump);
        bench.session.set(path, "jump", Some(jump.into()));
    }
}

/// Those that follow from its other settings.
fn defaults_of(profile: &Profile) -> InlineTable {
    let step = profile.step_height.unwrap_or(profile.height / 4.0);
    let numbers = [
        ("step_height", profile.height / 4.0),
        ("cell_size", profile.radius / 2.0),
        ("cell_height", (step / 4.0).max(profile.height / 50.0)),
        (
            "voxel_size",
            profile.voxel_size.unwrap_or(if profile.radius > 0.0 { profile.radius } else { 0.25 }),
        ),
        ("fly_speed", profile.speed),
    ];
    let mut defaults: InlineTable =
        numbers.into_iter().map(|(key, value)| (key, number(value.into()))).collect();
    defaults.insert("anchor", if profile.moves.walks() { "feet" } else { "center" }.into());
    defaults.insert("moves", moves_name(profile.moves).into());
    defaults
}

/// A voxel map and a Detour file have defaults of their own, which show in what has been baked.
fn given_by_level(bench: &Bench, written: &InlineTable) -> InlineTable {
    let Some(router) = bench.router().filter(|_| bench.session.data_state() == DataState::Built) else {
        return InlineTable::new();
    };
    let baked = router.profile();
    let numbers = [
        ("radius", Some(baked.radius)),
        ("height", Some(baked.height).filter(|_| baked.moves.walks())),
        ("step_height", baked.step_height),
        ("cell_size", baked.cell_size),
        ("cell_height", baked.cell_height),
        ("voxel_size", router.volume().map(|volume| volume.stats().grid.voxel_size)),
    ];
    let unwritten = numbers.into_iter().filter(|(key, _)| !written.contains_key(key));
    unwritten.filter_map(|(key, value)| Some((key, number(value?.into())))).collect()
}
