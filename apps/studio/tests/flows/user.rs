//! Somebody at a studio that has no window.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::accesskit::{Action, ActionRequest, Role};
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;
use wayfare_formats::{Simulation, read_scene};
use wayfare_studio::Studio;

/// A floor of 30 by 20 metres, with a wall across most of its middle.
pub(crate) const YARD: &str = "# A yard.
[[level.shape]]
min = [0, -1, 0]
max = [30, 0, 20]

[[level.shape]]
min = [14, 0, 0]
max = [16, 1, 14]

[profile.guard]
radius = 0.3 # Slim.

[sim]
seconds = 4
";

/// Only to end a test that would hang.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct User {
    pub(crate) window: Harness<'static, Option<Studio>>,
    pub(crate) folder: TempDir,
}

impl User {
    pub(crate) fn at_gallery() -> Self {
        let show = |ui: &mut eframe::egui::Ui, studio: &mut Option<Studio>| {
            studio.get_or_insert_with(|| Studio::new(ui.ctx(), None)).show(ui);
        };
        // It is tall, so that no panel has to be scrolled.
        let window =
            Harness::builder().with_size([1600.0, 1500.0]).with_step_dt(0.05).build_ui_state(show, None);
        Self { window, folder: TempDir::new().unwrap() }
    }

    /// With a scene open, as `scene.toml`.
    pub(crate) fn with_scene(text: &str) -> Self {
        let mut user = Self::at_gallery();
        let file = user.write("scene.toml", text);
        user.drop_file(&file);
        user
    }

    pub(crate) fn studio(&mut self) -> &mut Studio {
        self.window.state_mut().as_mut().unwrap()
    }

    pub(crate) fn text(&mut self) -> String {
        self.studio().text().unwrap().to_owned()
    }

    pub(crate) fn run(&mut self) -> &Simulation {
        self.studio().simulation().unwrap()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        wayfare_formats::write_file(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub(crate) fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened, in {:?}", self.texts());
            std::thread::sleep(Duration::from_millis(2));
            self.window.step();
        }
    }

    /// Waits for all work in the background, and for the window to show it.
    pub(crate) fn settle(&mut self) {
        self.window.run_steps(2);
        self.wait_until(|user| !user.studio().is_busy());
        self.window.run_steps(2);
    }

    /// All that can be read in the window.
    fn texts(&self) -> Vec<String> {
        let nodes = self.window.root().children_recursive();
        nodes.filter_map(|node| node.accesskit_node().label().or(node.value())).collect()
    }

    pub(crate) fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub(crate) fn must_see(&self, text: &str) {
        assert!(self.sees(text), "{text:?} is not in {:?}", self.texts());
    }

    pub(crate) fn first_spot_of(&self, label: &str) -> Option<Pos2> {
        self.window.query_all_by_label(label).next().map(|node| node.rect().center())
    }

    pub(crate) fn drop_file(&mut self, file: &Path) {
        let dropped = eframe::egui::DroppedFile { path: Some(file.to_owned()), ..Default::default() };
        self.window.input_mut().dropped_files.push(dropped);
        self.settle();
    }

    /// Clicks a button, a tab or a heading.
    #[track_caller]
    pub(crate) fn press(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.settle();
    }

    #[track_caller]
    pub(crate) fn tick(&mut self, label: &str) {
        self.window.get_by_role_and_label(Role::CheckBox, label).click();
        self.settle();
    }

    #[track_caller]
    pub(crate) fn choose(&mut self, label: &str, option: &str) {
        self.window.get_by_role_and_label(Role::ComboBox, label).click();
        self.settle();
        self.window.get_by_role_and_label(Role::Button, option).click();
        self.settle();
    }

    /// Drags a slider from one share of its length to another.
    #[track_caller]
    pub(crate) fn slide(&mut self, label: &str, shares: [f32; 2]) {
        let rect = self.window.get_by_role_and_label(Role::Slider, label).rect();
        self.drag_spots(shares.map(|share| rect.lerp_inside([share, 0.5])));
    }

    pub(crate) fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub(crate) fn spot(&mut self, point: [f32; 3]) -> Pos2 {
        self.studio().spot_of(point).unwrap()
    }

    pub(crate) fn click(&mut self, point: [f32; 3]) {
        let spot = self.spot(point);
        self.click_spot(spot, PointerButton::Primary);
    }

    pub(crate) fn right_click(&mut self, point: [f32; 3]) {
        let spot = self.spot(point);
        self.click_spot(spot, PointerButton::Secondary);
    }

    pub(crate) fn click_spot(&mut self, pos: Pos2, button: PointerButton) {
        self.window.hover_at(pos);
        for pressed in [true, false] {
            self.window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle();
    }

    pub(crate) fn drag(&mut self, from: [f32; 3], to: [f32; 3]) {
        let spots = [from, to].map(|point| self.spot(point));
        self.drag_spots(spots);
    }

    pub(crate) fn drag_spots(&mut self, [from, to]: [Pos2; 2]) {
        self.window.hover_at(from);
        self.window.drag_at(from);
        (1..=4).for_each(|part| self.window.hover_at(from.lerp(to, part as f32 / 4.0)));
        self.window.drop_at(to);
        self.settle();
    }

    /// Plays for at least so many ticks, and pauses.
    pub(crate) fn play(&mut self, ticks: u32) {
        let end = self.run().tick() + ticks;
        self.press("Play");
        self.wait_until(|user| user.run().tick() >= end);
        self.press("Pause");
    }

    /// Saves, goes to the scene's end, and compares the hash with that of the file.
    #[track_caller]
    pub(crate) fn must_save_the_same_run(&mut self) {
        self.press("Save");
        self.press("End");
        let expected = played(&self.path("scene.toml"));
        assert_eq!(self.run().tick(), expected.tick());
        self.must_see(&format!("hash {:016x}", expected.hash()));
    }
}

/// A scene at its end, as `wayfare sim` runs it.
pub(crate) fn played(file: &Path) -> Simulation {
    let scene = read_scene(file).unwrap();
    let mut simulation =
        Simulation::new(&scene, scene.to_world(&wayfare::BakeOptions::new()).unwrap().0).unwrap();
    while !simulation.is_finished() {
        simulation.step().unwrap();
    }
    simulation
}

pub(crate) fn distance(one: [f32; 3], other: [f32; 3]) -> f32 {
    glam::Vec3::from(one).distance(other.into())
}

/// What a screen reader sends to press a button.
pub(crate) fn press_of(button: &egui_kittest::Node) -> Event {
    let (target_node, target_tree) = button.accesskit_node().locate();
    Event::AccessKitActionRequest(ActionRequest {
        action: Action::Click,
        target_node,
        target_tree,
        data: None,
    })
}
