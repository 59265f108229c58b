//! The text of a scene with its history, and ways to read and rewrite it that keep its comments.

pub(crate) mod changes;
mod present;
pub(crate) mod saving;
pub(crate) mod start;
pub(crate) mod tables;
pub(crate) mod values;
pub(crate) mod wrap;

use std::path::{Path, PathBuf};

use toml_edit::DocumentMut;

use changes::Change;
pub(crate) use present::{Present, Prop};

/// Each step back is a whole text.
const MOST_UNDOS: usize = 500;

/// A text that is known to be TOML.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) text: String,
    pub(crate) root: DocumentMut,
    /// In the order in which they apply.
    pub(crate) changes: Vec<Change>,
}

impl Draft {
    pub(crate) fn parse(text: String) -> Result<Self, String> {
        let root: DocumentMut = text.parse().map_err(|error| format!("{error}"))?;
        Ok(Self { changes: changes::read(&root), root, text })
    }

    /// What is there once the changes up to a time have been applied.
    pub(crate) fn at(&self, time: f64) -> Present<'_> {
        let applied = self.changes.partition_point(|change| !change.is_after(time));
        Present { root: &self.root, changes: &self.changes[..applied] }
    }
}

/// A text that has been typed and not yet applied. It need not be a scene.
pub(crate) struct Typed {
    pub(crate) text: String,
    /// Why it was last refused.
    pub(crate) error: Option<String>,
    /// The scene's text when typing began.
    base: String,
}

/// A scene that is being edited.
pub(crate) struct Document {
    pub(crate) draft: Draft,
    /// What the paths in the text are relative to. It stays when the scene is saved elsewhere.
    pub(crate) home: PathBuf,
    /// Where it was read or last saved, unless it is new.
    pub(crate) file: Option<PathBuf>,
    pub(crate) typed: Option<Typed>,
    /// Whether its file has a change by another program that is neither loaded nor declined.
    pub(crate) is_behind_file: bool,
    saved: String,
    undos: Vec<String>,
    redos: Vec<String>,
    /// While a slider or a handle is held, edits add up to one step of the history.
    is_in_gesture: bool,
}

impl Document {
    pub(crate) fn new(draft: Draft, home: PathBuf, file: Option<PathBuf>) -> Self {
        let saved = draft.text.clone();
        Self {
            draft,
            home,
            file,
            typed: None,
            is_behind_file: false,
            saved,
            undos: Vec::new(),
            redos: Vec::new(),
            is_in_gesture: false,
        }
    }

    /// The name of its file, or the one that it would get.
    pub(crate) fn name(&self) -> String {
        self.file.as_ref().unwrap_or(&self.home).file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.draft.text != self.saved || self.typed.is_some()
    }

    /// The text with what has been typed into it.
    pub(crate) fn typed_text(&self) -> &str {
        self.typed.as_ref().map_or(&self.draft.text, |typed| &typed.text)
    }

    pub(crate) fn type_text(&mut self, text: String) {
        let (base, error) =
            self.typed.take().map_or_else(|| (self.draft.text.clone(), None), |old| (old.base, old.error));
        self.typed = (text != base && text != self.draft.text).then_some(Typed { text, error, base });
    }

    /// Whether applying the typed text would undo edits that were made since typing began.
    pub(crate) fn has_outrun_typing(&self) -> bool {
        self.typed.as_ref().is_some_and(|typed| typed.base != self.draft.text)
    }

    pub(crate) fn mark_saved(&mut self, file: &Path) {
        (self.file, self.saved) = (Some(file.to_owned()), self.draft.text.clone());
        self.is_behind_file = false;
    }

    pub(crate) fn commit(&mut self, draft: Draft) {
        let old = std::mem::replace(&mut self.draft, draft);
        if old.text == self.draft.text {
            return;
        }
        if !std::mem::replace(&mut self.is_in_gesture, true) {
            self.undos.push(old.text);
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        }
        self.redos.clear();
    }

    pub(crate) fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// The text that a step through the history leads to.
    pub(crate) fn neighbour(&self, way: Way) -> Option<&String> {
        if way == Way::Undo { self.undos.last() } else { self.redos.last() }
    }

    /// Takes that step. The draft is of that text.
    pub(crate) fn travel(&mut self, way: Way, draft: Draft) {
        let Self { undos, redos, .. } = self;
        let (from, to) = if way == Way::Undo { (undos, redos) } else { (redos, undos) };
        from.pop();
        to.push(std::mem::replace(&mut self.draft, draft).text);
        self.is_in_gesture = false;
    }
}

/// A direction in the history.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Undo,
    Redo,
}
