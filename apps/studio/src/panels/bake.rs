//! The Bake tab: whether the data is built, what it holds, and the profiles and the level that it is made from.

use eframe::egui::{Button, Color32, ProgressBar, RichText, Ui};
use wayfare::{Layer, MeshStats, VolumeStats};

use super::widgets::{fact, plain_form, section};
use super::{Bench, Panel, profile};
use crate::document::tables;
use crate::session::{DataState, Session};
use crate::settings::{level, row};
use crate::words::counted;

pub(super) struct BakePanel;

impl Panel for BakePanel {
    fn title(&self) -> &'static str {
        "Bake"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        controls(ui, &mut bench.session);
        ui.separator();
        bench.pick_profile(ui);
        if bench.session.is_baked_file() {
            ui.weak("A baked file keeps its profiles. Open its level to edit them.");
        } else {
            profile::add_and_remove(ui, bench);
            profile::edit(ui, bench);
            section(ui, "Level", false, |ui| edit_level(ui, bench));
        }
        section(ui, "Data", true, |ui| report(ui, bench));
    }

    fn hint(&self, _: &Bench) -> &'static str {
        "Open Paths to click for a path, or Crowd to add agents."
    }
}

fn controls(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        if ui
            .add_enabled(session.progress().is_none(), Button::new("Bake now"))
            .on_hover_text("Read the level again, and bake every profile")
            .clicked()
        {
            session.start_bake();
        }
        if ui
            .add_enabled(session.progress().is_some(), Button::new("Stop"))
            .on_hover_text("The old data stays")
            .clicked()
        {
            session.stop_bake();
        }
        if ui
            .add_enabled(session.data_state() != DataState::NotBuilt, Button::new("Clear"))
            .on_hover_text("Let go of all data")
            .clicked()
        {
            session.clear_data();
        }
        ui.checkbox(&mut session.bakes_after_edits, "Bake after each edit");
    });
    ui.horizontal(|ui| match (session.progress(), session.data_state()) {
        (Some(progress), _) => {
            let (done, total) = (progress.done(), progress.total());
            ui.add(
                ProgressBar::new(done as f32 / total.max(1) as f32)
                    .text(format!("Baking: {done} of {}", counted(total, "tile"))),
            );
        }
        (None, DataState::NotBuilt) => _ = ui.colored_label(ui.visuals().warn_fg_color, "Not built"),
        (None, DataState::OutOfDate) => _ = ui.colored_label(ui.visuals().warn_fg_color, "Out of date"),
        (None, DataState::Built) => {
            ui.label(RichText::new("Built").color(Color32::LIGHT_GREEN));
            if let Some((warnings, duration)) = session.bake_report() {
                ui.weak(format!("in {:.0} ms", duration.as_secs_f64() * 1000.0));
                if !warnings.is_empty() {
                    ui.colored_label(ui.visuals().warn_fg_color, "with warnings, under Data")
                        .on_hover_text(warnings.join("\n\n"));
                }
            }
        }
    });
}

fn report(ui: &mut Ui, bench: &mut Bench) {
    let router = bench.router();
    let (ground, air) = (
        router.and_then(|own| Some(own.mesh()?.stats())),
        router.and_then(|own| Some(own.volume()?.stats())),
    );
    ground.iter().for_each(|stats| report_ground(ui, stats));
    if let Some(stats) = &air {
        report_air(ui, stats);
        row(ui, "Show", "View has more ways to draw the air.", |ui, _| {
            super::layers::switch(ui, &mut bench.view.options, Layer::BlockedVoxels);
            super::layers::switch(ui, &mut bench.view.options, Layer::AirNodes);
        });
    } else if ground.is_none() {
        ui.weak("This profile has no data yet.");
    }
    for warning in bench.session.bake_report().map_or(&[][..], |(warnings, _)| warnings) {
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
}

fn report_ground(ui: &mut Ui, stats: &MeshStats) {
    fact(
        ui,
        "Ground",
        format!("{:.0} m² in {}", stats.square_metres, counted(stats.components, "component")),
    );
    fact(ui, "Polygons", format!("{} in {}", stats.polygons, counted(stats.tiles, "tile")));
    fact(ui, "Cells", format!("{:.3} m wide, {:.3} m high", stats.cell_size, stats.cell_height));
    fact(ui, "Jumps found", stats.jumps.to_string());
    fact(ui, "Memory of ground", bytes(stats.memory));
}

fn report_air(ui: &mut Ui, stats: &VolumeStats) {
    let [across, up, along] = stats.grid.voxels;
    fact(ui, "Air", format!("{across} × {up} × {along} voxels of {} m", stats.grid.voxel_size));
    fact(ui, "Octree depth", stats.grid.depth.to_string());
    let leaves = if stats.leaves == 1 { "leaf" } else { "leaves" };
    fact(ui, "Nodes", format!("{}, with {} {leaves}", stats.nodes, stats.leaves));
    fact(ui, "Components", stats.components.to_string());
    fact(ui, "Memory of air", bytes(stats.memory));
}

fn bytes(bytes: usize) -> String {
    if bytes < 1 << 20 {
        format!("{:.1} kB", bytes as f64 / 1024.0)
    } else {
        format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
    }
}

fn edit_level(ui: &mut Ui, bench: &mut Bench) {
    if let Some([min, max]) = bench.view.extent() {
        let size = max - min;
        fact(ui, "Size", format!("{:.1} × {:.1} m, {:.1} m high", size.x, size.z, size.y));
    }
    fact(ui, "Triangles", bench.session.world().level().triangles().len().to_string());
    if let Some(edit) =
        plain_form(ui, level::LEVEL, &tables::read(&bench.session.document.draft.root, &["level"]))
    {
        bench.session.set(&["level"], &edit.key, edit.value);
    }
}
