//! The tabs at the side of the view. The one that is open also decides what the mouse does in the view.

mod bake;
mod bench;
mod build;
mod crowd;
mod flocks;
mod layers;
mod paths;
mod profile;
mod source;
mod widgets;

use eframe::egui::{Pos2, Ui};
use wayfare::Drawing;

pub(crate) use bench::Bench;

/// Where the pointer has gone while it holds something.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub(crate) at: Pos2,
    pub(crate) is_shifted: bool,
}

pub(crate) trait Panel {
    /// The name of its tab.
    fn title(&self) -> &'static str;

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench);

    /// Another tab is being opened.
    fn leave(&mut self, _: &mut Bench) {}

    /// What the mouse does in the view.
    fn hint(&self, _: &Bench) -> &'static str {
        ""
    }

    fn click(&mut self, _: &mut Bench, _at: Pos2, _is_shifted: bool) {}

    fn right_click(&mut self, _: &mut Bench, _at: Pos2) {}

    /// Tells whether it takes a drag that starts there. Otherwise that turns the camera.
    fn grab(&mut self, _: &mut Bench, _at: Pos2) -> bool {
        false
    }

    fn drag(&mut self, _: &mut Bench, _: Drag) {}

    fn release(&mut self, _: &mut Bench) {}

    /// The Delete key.
    fn delete(&mut self, _: &mut Bench) {}

    /// The Escape key.
    fn deselect(&mut self) {}

    /// Adds its handles and its answers to the view. It is asked whether its tab is open or not.
    fn draw(&mut self, _: &Bench, _is_open: bool, _: &mut Drawing) {}

    /// Whether it has work that will end by itself.
    fn is_busy(&self) -> bool {
        false
    }
}

/// In the order of their tabs.
pub(crate) fn all() -> Vec<Box<dyn Panel>> {
    vec![
        Box::new(bake::BakePanel),
        Box::new(paths::PathsPanel::default()),
        Box::new(build::BuildPanel::default()),
        Box::new(crowd::CrowdPanel::default()),
        Box::new(flocks::FlocksPanel::default()),
        Box::new(layers::LayersPanel),
        Box::new(source::SourcePanel),
    ]
}
