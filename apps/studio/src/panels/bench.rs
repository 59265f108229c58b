//! What all panels work on.

use eframe::egui::{Pos2, Ui};
use glam::Vec3;
use toml_edit::Value;
use wayfare::{Profile, ProfileId, Router};

use super::widgets::picker;
use crate::document::changes::Action;
use crate::document::values;
use crate::session::{Notice, Session};
use crate::settings::row;
use crate::view::View;

/// The name of the profile that a scene without any is given.
const DEFAULT_PROFILE: &str = "default";

pub(crate) struct Bench {
    pub(crate) session: Session,
    pub(crate) view: View,
    /// The one that is edited, asked for paths and given to new agents.
    pub(super) profile: String,
    /// Whether no other profile's data is drawn.
    pub(super) shows_only_profile: bool,
    /// The metres above a click at which the points of one that only flies lie.
    pub(super) lift: f32,
}

impl Bench {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, view: View::new(), profile: String::new(), shows_only_profile: false, lift: 1.5 }
    }

    /// Follows the profiles as they come and go, and has the view draw the data of the chosen one.
    pub(crate) fn settle_profile(&mut self) {
        let names = self.profile_names();
        if !names.contains(&self.profile) {
            self.profile.clone_from(&names[0]);
        }
        let (world, chosen) = (self.session.world(), self.profile_id());
        let first = |has: fn(&Router) -> bool| world.profiles().find(|&id| world.router(id).is_ok_and(has));
        let is_drawn_anyway =
            [first(|own| own.mesh().is_some()), first(|own| own.volume().is_some())].contains(&chosen);
        self.view.options.profile = chosen.filter(|_| self.shows_only_profile || !is_drawn_anyway);
    }

    /// There is at least one.
    pub(super) fn profile_names(&self) -> Vec<String> {
        match &self.session.scene.profiles[..] {
            [] => vec![DEFAULT_PROFILE.to_owned()],
            profiles => profiles.iter().map(|profile| profile.name.clone()).collect(),
        }
    }

    /// The chosen profile as it is written, which may not have been baked yet.
    pub(super) fn written_profile(&self) -> Option<&Profile> {
        let written = self.session.scene.profiles.iter().find(|profile| profile.name == self.profile);
        written.or_else(|| Some(self.router()?.profile()))
    }

    /// What a new agent or flock writes as its `profile`, if it must.
    pub(super) fn profile_value(&self) -> Option<Value> {
        (self.session.scene.profiles.len() > 1).then(|| self.profile.as_str().into())
    }

    pub(super) fn router(&self) -> Option<&Router> {
        self.session.world().router(self.profile_id()?).ok()
    }

    pub(super) fn pick_profile(&mut self, ui: &mut Ui) {
        let names = self.profile_names();
        picker(
            ui,
            "Profile",
            "A kind of character. Add and edit them under Bake.",
            &names,
            &mut self.profile,
        );
    }

    pub(super) fn edit_lift(&mut self, ui: &mut Ui) {
        row(
            ui,
            "Height above click",
            "For one that only flies: how far above the level its points lie.",
            |ui, label| {
                ui.add(eframe::egui::Slider::new(&mut self.lift, 0.0..=20.0).suffix(" m")).labelled_by(label);
            },
        );
    }

    pub(super) fn only_flies(&self) -> bool {
        self.written_profile().is_some_and(|profile| !profile.moves.walks())
    }

    /// The point that a click means, on the level or above it.
    pub(super) fn point_at(&self, at: Pos2, is_aloft: bool) -> Option<Vec3> {
        Some(self.view.surface_at(at)? + Vec3::Y * if is_aloft { self.lift } else { 0.0 })
    }

    /// A point as the scene writes it.
    pub(super) fn written(&self, point: Vec3) -> Value {
        values::point(point, self.session.up())
    }

    pub(super) fn act(&mut self, key: &str, value: impl Into<Value>) -> bool {
        self.session.act(&[Action::new(key, value)])
    }

    pub(super) fn new_name(&self, stem: &str) -> String {
        values::new_name(stem, &self.session.document.draft.text)
    }

    pub(super) fn remark(&mut self, text: &str) {
        self.session.notice = Some(Notice::Remark(text.to_owned()));
    }

    fn profile_id(&self) -> Option<ProfileId> {
        let world = self.session.world();
        world
            .profile_named(&self.profile)
            .or_else(|| world.profiles().next().filter(|_| self.session.scene.profiles.is_empty()))
    }
}
