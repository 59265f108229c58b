//! The View tab: what is drawn, and how.

use std::ops::RangeInclusive;

use eframe::egui::{DragValue, Slider, SliderClamping, Ui};
use glam::Vec3;
use wayfare::{Bounds, Coloring, DrawOptions, Layer, UpAxis};

use super::widgets::{section, tools};
use super::{Bench, Panel};
use crate::settings::{checkbox, row, switch_row};

/// The layer with which each heading starts.
const HEADINGS: [(Layer, &str); 7] = [
    (Layer::Level, "Level"),
    (Layer::Polygons, "Ground"),
    (Layer::Spans, "Stages of the ground's bake"),
    (Layer::AirNodes, "Air"),
    (Layer::Links, "Links"),
    (Layer::Bodies, "Agents"),
    (Layer::Members, "Flocks"),
];

const AIR: [Layer; 5] =
    [Layer::AirNodes, Layer::AirVoxels, Layer::BlockedVoxels, Layer::AirConnections, Layer::AirCenters];

const BY_AREA: (Coloring, &str, &str) = (Coloring::Area, "Area", "Each area has its own colour");
const BY_COMPONENT: (Coloring, &str, &str) =
    (Coloring::Component, "Component", "What connects has one colour");
const BY_DEPTH: (Coloring, &str, &str) =
    (Coloring::Depth, "Depth", "From red at the root to blue at the voxels");

pub(super) struct LayersPanel;

impl Panel for LayersPanel {
    fn title(&self) -> &'static str {
        "View"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let mut extent = bench.view.extent().unwrap_or([Vec3::ZERO, Vec3::splat(10.0)]);
        // A slice above the cut would not be seen.
        extent[1].y = bench.view.cut.unwrap_or(extent[1].y);
        bench.pick_profile(ui);
        ui.checkbox(&mut bench.shows_only_profile, "Draw no other profile's data");
        ui.checkbox(&mut bench.view.shows_backs, "Draw the backs of the level's faces")
            .on_hover_text("Without them you look into a room from outside");
        section(ui, "Layers", true, |ui| switches(ui, &mut bench.view.options));
        let world = bench.session.world();
        let has_air = world
            .profiles()
            .any(|profile| world.router(profile).is_ok_and(|router| router.volume().is_some()));
        if !has_air && AIR.into_iter().any(|layer| bench.view.options.shows(layer)) {
            ui.colored_label(ui.visuals().warn_fg_color, "There is no air to draw. Add a flier under Bake.");
        }
        section(ui, "Style", true, |ui| style(ui, &mut bench.view.options));
        section(ui, "Limits", true, |ui| limits(ui, &mut bench.view.options, extent, bench.session.up()));
    }
}

pub(super) fn switch(ui: &mut Ui, options: &mut DrawOptions, layer: Layer) {
    let (name, mut is_shown) = (layer.name().replace('_', " "), options.shows(layer));
    if ui
        .checkbox(&mut is_shown, name[..1].to_uppercase() + &name[1..])
        .on_hover_text(layer.description())
        .changed()
    {
        *options = if is_shown { options.with(layer) } else { options.without(layer) };
    }
}

fn switches(ui: &mut Ui, options: &mut DrawOptions) {
    let heading =
        |layer: &Layer| HEADINGS.iter().find(|(first, _)| first == layer).map(|(_, heading)| *heading);
    for group in Layer::ALL.chunk_by(|_, next| heading(next).is_none()) {
        ui.weak(heading(&group[0]).unwrap_or_default());
        for line in group.chunks(3) {
            ui.columns(3, |columns| {
                columns.iter_mut().zip(line).for_each(|(ui, &layer)| {
                    ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
                    switch(ui, options, layer);
                })
            });
        }
    }
}

fn style(ui: &mut Ui, options: &mut DrawOptions) {
    row(ui, "Ground by", "What the ground's colours tell.", |ui, _| {
        tools(ui, &mut options.ground_coloring, &[BY_AREA, BY_COMPONENT])
    });
    row(ui, "Air by", "What the air's colours tell.", |ui, _| {
        tools(ui, &mut options.air_coloring, &[BY_AREA, BY_COMPONENT, BY_DEPTH])
    });
    let shares = [
        ("Margin", "The share of its side by which each box of the air shrinks.", &mut options.margin),
        (
            "Wire",
            "How thick the edges of those boxes are, from thin lines to a solid box.",
            &mut options.wire,
        ),
    ];
    for (label, tooltip, share) in shares {
        row(ui, label, tooltip, |ui, label| ui.add(Slider::new(share, 0.0..=1.0)).labelled_by(label));
    }
    switch_row(
        ui,
        "Simple connections",
        "Those of the few large boxes that searches use, and not of every cube.",
        &mut options.simple_connections,
    );
    optional(
        ui,
        "Radius of centres",
        "By default a quarter of a voxel.",
        &mut options.center_radius,
        0.0..=0.5,
    );
}

fn limits(ui: &mut Ui, options: &mut DrawOptions, [min, max]: [Vec3; 2], up: UpAxis) {
    optional(
        ui,
        "Slice of the air",
        "Only the air at this height is drawn.",
        &mut options.slice,
        min.y..=max.y + 2.0,
    );
    let mut has_box = options.clip.is_some();
    switch_row(
        ui,
        "Only within a box",
        "Only the air and the bake's stages that touch it are drawn.",
        &mut has_box,
    );
    let quarter = (max - min) * Vec3::new(0.25, 0.0, 0.25);
    options.clip = has_box.then(|| options.clip.unwrap_or(Bounds::new(min + quarter, max - quarter)));
    if let Some(clip) = &mut options.clip {
        let [mut least, mut most] = turned([clip.min, clip.max], |corner| up.from_engine(corner));
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            row(ui, &format!("   along {name}"), "In the level's own axes.", |ui, _| {
                ui.add(DragValue::new(&mut least[axis]).speed(0.1).range(-1e7..=most[axis]).suffix(" m"));
                ui.label("to");
                ui.add(DragValue::new(&mut most[axis]).speed(0.1).range(least[axis]..=1e7).suffix(" m"));
            });
        }
        [clip.min, clip.max] = turned([least, most], |corner| up.to_engine(corner));
    }
}

/// The least and the greatest corner of a box in other axes, of which one may run the other way.
fn turned(corners: [[f32; 3]; 2], turn: impl Fn([f32; 3]) -> [f32; 3]) -> [[f32; 3]; 2] {
    let [one, other] = corners.map(turn).map(Vec3::from);
    [one.min(other).into(), one.max(other).into()]
}

/// A length that may be unset. It starts in the middle of its range.
fn optional(ui: &mut Ui, label: &str, tooltip: &str, value: &mut Option<f32>, range: RangeInclusive<f32>) {
    row(ui, label, tooltip, |ui, _| {
        let mut is_set = value.is_some();
        checkbox(ui, label, &mut is_set);
        *value = is_set.then(|| value.unwrap_or(range.start().midpoint(*range.end())));
        if let Some(value) = value {
            ui.add(Slider::new(value, range).clamping(SliderClamping::Never).suffix(" m"));
        }
    });
}
