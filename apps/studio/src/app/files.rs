//! Opening, reloading, saving and quitting, none of which drops unsaved work without asking.

use std::path::PathBuf;

use eframe::egui::{Align2, Button, Context, Id, Modal, ViewportCommand};
use egui_file_dialog::{DialogState, FileDialog};

use super::samples::Sample;
use super::{Editor, Studio};
use crate::job::Job;
use crate::session::{Session, Touched, Watch};

/// Something that would end the open scene.
#[derive(Clone)]
pub(super) enum Wish {
    Open(PathBuf),
    Sample(&'static Sample),
    Reload(PathBuf),
    Quit,
}

#[derive(Default)]
pub(super) struct Files {
    opening: Job<Session>,
    /// Why a file is being opened, and the work that was open then.
    granted: Option<(Wish, Option<[String; 2]>)>,
    /// One that waits for the user to say what becomes of unsaved work.
    asked: Option<Wish>,
    /// A save that waits for leave to replace what another program has written, with what is to happen then.
    overwriting: Option<(PathBuf, Option<Wish>)>,
    dialog: Option<(FileDialog, Purpose)>,
    is_quitting: bool,
    next_look: f64,
}

enum Purpose {
    Open,
    /// With what is to happen once it is saved.
    Save(Option<Wish>),
}

impl Files {
    pub(super) fn is_opening(&self) -> bool {
        self.opening.is_running()
    }

    /// Whether a question or a dialog has the keys.
    pub(super) fn is_asking(&self) -> bool {
        self.asked.is_some() || self.overwriting.is_some() || self.dialog.is_some()
    }
}

impl Studio {
    pub(super) fn wish(&mut self, wish: Wish) {
        if self.editor.as_ref().is_some_and(|editor| editor.bench.session.document.is_unsaved()) {
            self.files.asked = Some(wish);
        } else {
            self.grant(wish);
        }
    }

    pub(super) fn choose_file_to_open(&mut self) {
        let mut dialog = self.new_dialog().title("Open a scene, a level or a baked file");
        dialog.pick_file();
        self.files.dialog = Some((dialog, Purpose::Open));
    }

    /// Asks for a file if it has none, or if the user wants another.
    pub(super) fn save(&mut self, wants_other_file: bool, then: Option<Wish>) {
        let Some(document) = self.editor.as_ref().map(|editor| &editor.bench.session.document) else {
            return;
        };
        if let Some(file) = document.file.clone().filter(|_| !wants_other_file) {
            if self.editor.as_ref().is_some_and(Editor::is_behind_file) {
                return self.files.overwriting = Some((file, then));
            }
            return self.save_and_go_on(file, then);
        }
        let mut dialog = self.new_dialog().title("Save the scene").default_file_name(&document.name());
        dialog = dialog.add_save_extension("Scene", "toml").default_save_extension("Scene");
        dialog.save_file();
        self.files.dialog = Some((dialog, Purpose::Save(then)));
    }

    pub(super) fn attend_to_files(&mut self, context: &Context) {
        // A question is about the scene that is open, so that stays until it is answered.
        if !self.files.is_asking() {
            match self.files.opening.take() {
                Some(Ok(session)) => self.take_up(session, context),
                Some(Err(error)) => self.error = Some(format!("The file cannot be opened: {error}")),
                None => self.look_for_changes(context),
            }
        }
        if let Some(file) =
            context.input(|input| input.raw.dropped_files.iter().find_map(|file| file.path.clone()))
        {
            self.wish(Wish::Open(file));
        }
        if context.input(|input| input.viewport().close_requested()) && !self.files.is_quitting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.wish(Wish::Quit);
        }
    }

    pub(super) fn show_dialogs(&mut self, context: &Context) {
        self.ask_about_unsaved_work(context);
        self.ask_about_overwriting(context);
        if let Some((mut dialog, purpose)) = self.files.dialog.take() {
            dialog.update(context);
            match (dialog.take_picked(), purpose) {
                (Some(file), Purpose::Open) => self.wish(Wish::Open(file)),
                (Some(file), Purpose::Save(then)) => self.save_and_go_on(file, then),
                (None, purpose) if *dialog.state() == DialogState::Open => {
                    self.files.dialog = Some((dialog, purpose))
                }
                (None, _) => {}
            }
        }
        if self.files.is_quitting {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn grant(&mut self, wish: Wish) {
        self.files.granted = Some((wish.clone(), self.editor.as_ref().map(Editor::work)));
        match wish {
            Wish::Open(file) | Wish::Reload(file) => self.files.opening.start(move || Session::open(&file)),
            Wish::Sample(sample) => {
                let file = self.samples.file_of(sample);
                self.files.opening.start(move || Session::open_sample(&file?));
            }
            Wish::Quit => self.files.is_quitting = true,
        }
    }

    fn take_up(&mut self, session: Session, context: &Context) {
        let Some((wish, work)) = self.files.granted.take() else { return };
        let has_new_work =
            |editor: &Editor| editor.bench.session.document.is_unsaved() && Some(editor.work()) != work;
        // The file is read again after the answer, since that may be to save into it.
        if self.editor.as_ref().is_some_and(has_new_work) {
            return self.files.asked = Some(wish);
        }
        self.error = None;
        if let (Some(editor), Wish::Reload(_)) = (&mut self.editor, &wish) {
            return editor.reload(session);
        }
        let editor = self.editor.insert(Editor::new(session, context.clone()));
        if let Wish::Sample(sample) = wish {
            sample.set_up(&mut editor.bench.view);
        }
        self.gallery = None;
    }

    fn look_for_changes(&mut self, context: &Context) {
        let Some(editor) = &mut self.editor else { return };

        let now = context.input(|input| input.time);
        if now < self.files.next_look || self.files.is_opening() {
            return;
        }
        self.files.next_look = now + Watch::INTERVAL.as_secs_f64();
        let session = &mut editor.bench.session;
        let touched = editor.watch.look(session);
        if touched.contains(&Touched::Level) {
            session.renew_level();
        }
        if let Some(file) = session.document.file.clone().filter(|_| touched.contains(&Touched::Scene)) {
            session.document.is_behind_file = true;
            self.wish(Wish::Reload(file));
        }
    }

    fn save_and_go_on(&mut self, mut file: PathBuf, then: Option<Wish>) {
        // A scene is known by its extension.
        if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            file.as_mut_os_string().push(".toml");
        }
        if self.save_as(&file) {
            // What a reload has read is older than this.
            if self.files.granted.take_if(|(wish, _)| matches!(wish, Wish::Reload(_))).is_some() {
                self.files.opening = Job::default();
            }
            then.into_iter().for_each(|wish| self.grant(wish));
        }
    }

    /// It starts beside the scene, unless that is a sample.
    fn new_dialog(&self) -> FileDialog {
        let document = self.editor.as_ref().map(|editor| &editor.bench.session.document);
        let folder = document.and_then(|document| document.file.as_ref().unwrap_or(&document.home).parent());
        let dialog = FileDialog::new().anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        match folder.filter(|&folder| Some(folder) != self.samples.folder()) {
            Some(folder) => dialog.initial_directory(folder.to_owned()),
            None => dialog,
        }
    }

    fn ask_about_unsaved_work(&mut self, context: &Context) {
        let Some((wish, editor)) = self.files.asked.take().zip(self.editor.as_ref()) else { return };
        let (session, is_reload) = (&editor.bench.session, matches!(wish, Wish::Reload(_)));
        let (name, can_save) = (session.document.name(), !is_reload && !session.is_baked_file());
        let question = Modal::new(Id::new("unsaved work")).show(context, |ui| {
            ui.heading("Unsaved work");
            ui.label(match is_reload {
                true => format!("Another program has changed {name}. Reloading it drops your edits."),
                false => format!("Your edits of {name} have not been saved."),
            });
            ui.add_space(8.0);
            let labels = if is_reload { ["Reload", "Keep my edits"] } else { ["Discard them", "Cancel"] };
            let answers = |ui: &mut eframe::egui::Ui| {
                let saves = can_save && ui.add(Button::new("Save them")).clicked();
                (saves, labels.map(|label| ui.button(label).clicked()))
            };
            ui.horizontal(answers).inner
        });
        match question.inner {
            (true, _) => self.save(false, Some(wish)),
            (_, [true, _]) => self.grant(wish),
            (_, [_, is_cancelled]) if is_cancelled || question.should_close() => {
                if let Some(editor) = self.editor.as_mut().filter(|_| is_reload) {
                    editor.bench.session.document.is_behind_file = false;
                }
            }
            _ => self.files.asked = Some(wish),
        }
    }

    fn ask_about_overwriting(&mut self, context: &Context) {
        let Some((file, then)) = self.files.overwriting.take() else { return };
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let question = Modal::new(Id::new("overwriting")).show(context, |ui| {
            ui.heading("The file has changed");
            ui.label(format!("Saving replaces a change to {name} that has not been loaded."));
            ui.add_space(8.0);
            ui.horizontal(|ui| ["Overwrite", "Cancel"].map(|label| ui.button(label).clicked())).inner
        });
        match question.inner {
            [true, _] => self.save_and_go_on(file, then),
            [_, is_cancelled] if is_cancelled || question.should_close() => {}
            _ => self.files.overwriting = Some((file, then)),
        }
    }
}
