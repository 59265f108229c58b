//! Edits. Each makes a new text, and is refused whole unless that is a scene that can be played.

use toml_edit::{DocumentMut, Table, Value};
use wayfare_formats::parse_scene;

use super::player::Player;
use super::{Notice, Session};
use crate::document::changes::{self, Action};
use crate::document::{Draft, Way, start, tables, values};

impl Session {
    /// The time of a change that is made now: 0 at the start, or else that of the next tick.
    pub(crate) fn edit_time(&self) -> f64 {
        if self.tick == 0 { 0.0 } else { self.written_time(self.tick + 1) }
    }

    /// Does something now, and tells whether it could. Later changes stay if they still make sense.
    pub(crate) fn act(&mut self, actions: &[Action]) -> bool {
        let time = self.edit_time();
        let later = || self.document.draft.changes.iter().filter(|change| change.is_after(time));
        let (later_count, adds_agents) = (later().count(), |action: &Action| action.key == "add_agent");
        // Agents that come later would get other numbers, and their orders would go to the wrong ones.
        let renumbers = actions.iter().any(adds_agents) && later().any(|change| adds_agents(&change.action));
        let mut outcome = if renumbers { Err(String::new()) } else { self.try_actions(actions, false) };
        if outcome.is_err() && later_count > 0 {
            outcome = self.try_actions(actions, true).inspect(|()| {
                let remark = format!("The later changes ({later_count}) no longer fit, and were dropped. Undo brings them back.");
                self.notice = Some(Notice::Remark(remark));
            });
        }
        self.report(outcome)
    }

    /// Sets a key of a table for the whole run, or takes it away.
    pub(crate) fn set(&mut self, path: &[&str], key: &str, value: Option<Value>) -> bool {
        self.rewrite(|root| tables::set(tables::table_mut(root, path), key, value.as_ref()))
    }

    pub(crate) fn rewrite(&mut self, edit: impl FnOnce(&mut Table)) -> bool {
        let mut root = self.document.draft.root.clone();
        edit(&mut root);
        let outcome = self.replace_text(root.to_string());
        self.report(outcome)
    }

    pub(crate) fn forget_future(&mut self) {
        let time = self.edit_time();
        self.rewrite(|root| changes::forget_after(root, time));
    }

    /// Makes this tick the scene's last.
    pub(crate) fn end_here(&mut self) {
        let seconds = if self.tick == 0 { 0.0 } else { self.written_time(self.tick) };
        let has_edits =
            self.tick > 0 && self.document.draft.changes.iter().any(|change| change.is_at(self.edit_time()));
        // What was done at this moment takes effect in the next tick.
        let seconds = if has_edits { self.edit_time() } else { seconds };
        self.set(&["sim"], "seconds", Some(seconds.into()));
    }

    /// Applies any text that has been typed, unless that would undo other edits.
    pub(crate) fn apply_typed(&mut self) -> Result<(), String> {
        if self.document.has_outrun_typing() {
            return Err(
                "the scene was edited after typing began; apply or revert the text under Scene".into()
            );
        }
        self.impose_typed()
    }

    /// Applies it whatever it undoes. A text that is refused stays, with its error.
    pub(crate) fn impose_typed(&mut self) -> Result<(), String> {
        let Some(mut typed) = self.document.typed.take() else { return Ok(()) };
        self.replace_text(typed.text.clone()).inspect_err(|error| {
            typed.error = Some(error.clone());
            self.document.typed = Some(typed);
        })
    }

    fn replace_text(&mut self, text: String) -> Result<(), String> {
        let draft = self.take_up(text, self.player.is_some())?;
        self.document.commit(draft);
        Ok(())
    }

    /// Undoes or redoes. The run stays at its tick, and is played again as far as it must be.
    pub(crate) fn travel(&mut self, way: Way) {
        let Some(text) = self.document.neighbour(way).cloned() else { return };
        let outcome = self.take_up(text, false).map(|draft| self.document.travel(way, draft));
        self.report(outcome);
    }

    /// With four decimals, rounded down so that it still falls within that tick.
    fn written_time(&self, tick: u32) -> f64 {
        (self.scene.sim.time_of(tick) * 1e4 + 1e-6).floor() / 1e4
    }

    fn try_actions(&mut self, actions: &[Action], drops_future: bool) -> Result<(), String> {
        let (time, mut root) = (self.edit_time(), self.document.draft.root.clone());
        if drops_future {
            changes::forget_after(&mut root, time);
        }
        if let Some(folded) = self.folded(&root, actions)
            && self.replace_text(folded.to_string()).is_ok()
        {
            return Ok(());
        }
        for action in actions {
            if let Some(name) = action.name().filter(|_| action.key.ends_with("_link")) {
                start::name_link(&mut root, name);
            }
            changes::record(&mut root, time, action);
        }
        if time > self.scene.sim.seconds {
            tables::set(
                tables::table_mut(root.as_table_mut(), &["sim"]),
                "seconds",
                Some(&values::number(time.ceil())),
            );
        }
        self.replace_text(root.to_string())
    }

    /// The scene with the actions in its own tables, if they can go there.
    fn folded(&self, root: &DocumentMut, actions: &[Action]) -> Option<DocumentMut> {
        // A link in a table is part of the bake.
        let is_barred = self.is_baked_file && actions.iter().any(|action| action.key.ends_with("_link"));
        let mut root = (self.tick == 0 && !is_barred).then(|| root.clone())?;
        actions.iter().try_for_each(|action| start::fold(&mut root, action)).map(|()| root)
    }

    /// Makes a text the one that is played. Unless it `must_play`, one that cannot is taken all the same.
    fn take_up(&mut self, text: String, must_play: bool) -> Result<Draft, String> {
        let scene = parse_scene(&text, &self.document.home).map_err(|error| error.to_string())?;
        let draft = Draft::parse(text)?;
        let failure = self.follow(&scene).err();
        if let Some(error) = failure.as_ref().filter(|_| must_play) {
            return Err(error.to_string());
        }
        if !self.bake_alike(&self.scene, &scene) {
            self.stop_bake();
            self.baking.is_due = self.bakes_after_edits && self.world_for(&scene).is_none();
        }
        (self.scene, self.notice) = (scene, None);
        self.revision += 1;
        if let Some(error) = failure {
            self.player = None;
            self.fail(error);
        }
        Ok(draft)
    }

    /// Makes the run one of this scene, if the data is. After an error nothing has changed.
    pub(super) fn follow(&mut self, scene: &wayfare_formats::Scene) -> wayfare_formats::Result<()> {
        let Some(world) = self.world_for(scene) else { return Ok(()) };
        match &mut self.player {
            Some(player) => player.go_towards(self.tick, scene),
            None => Player::new(scene, world).map(|player| self.player = Some(player)),
        }
    }

    /// An error without the scene's name and line, which may be those of a text that the user never sees.
    pub(crate) fn cause_of<'a>(&self, error: &'a str) -> &'a str {
        let rest = error.strip_prefix(&self.document.home.display().to_string());
        rest.and_then(|rest| rest.split_once(": ")).map_or(error, |(_, cause)| cause)
    }

    fn report(&mut self, outcome: Result<(), String>) -> bool {
        let Err(error) = outcome else { return true };
        self.notice = Some(Notice::Error(format!("That edit was not made: {}", self.cause_of(&error))));
        false
    }
}
