//! The one error type. Its text reads "file, line: cause; fix".
//!
//! A reader gives the cause and the line, and the code that opened the file adds the path.

use std::fmt;
use std::path::{Path, PathBuf};

use wayfare::ErrorKind;

/// The result of reading or writing a file.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file could not be read or written. Its text names the file, the line, the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<usize>,
    message: String,
    settings: Vec<&'static str>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::InvalidValue,
            file: None,
            line: None,
            message: message.into(),
            settings: Vec::new(),
        }
    }

    /// For a file that the system will not read.
    pub(crate) fn unreadable(message: String) -> Self {
        Self::new(message).of_kind(ErrorKind::Unreadable)
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// [`Unreadable`](ErrorKind::Unreadable) or [`Unwritable`](ErrorKind::Unwritable) if the system will not read or write the
    /// file, the engine's own kind if that refuses what is in it,
    /// [`NewerVersion`](ErrorKind::NewerVersion) for a scene of a later release, and for most else
    /// [`InvalidValue`](ErrorKind::InvalidValue).
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Names the file, unless one is named already: the innermost is the one to mend.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Names the line, counted from 1, unless one is named already, or the cause lies in another file.
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(self.file.is_none().then_some(line)), ..self }
    }

    /// Names the part of the file that the cause lies in, for files without useful lines.
    pub(crate) fn within(self, part: &str) -> Self {
        Self { message: format!("{part}: {}", self.message), ..self }
    }

    pub(crate) fn fixed_by(mut self, setting: &'static str) -> Self {
        self.settings.push(setting);
        self
    }

    /// For a cause whose keys are not those of the level or a profile.
    pub(crate) fn without_settings(self) -> Self {
        Self { settings: Vec::new(), ..self }
    }

    /// The settings that can mend it, by their keys in a scene file, such as `radius` or `up`.
    /// A tool can point at its own controls with these.
    pub fn settings(&self) -> &[&'static str] {
        &self.settings
    }
}

impl From<wayfare::Error> for Error {
    fn from(error: wayfare::Error) -> Self {
        Self { kind: error.kind(), settings: error.settings().to_vec(), ..Self::new(error.to_string()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{}, line {line}: ", file.display())?,
            (Some(file), None) => write!(formatter, "{}: ", file.display())?,
            (None, _) => {}
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// A line of a scene, for errors to name. All are equal, since moving a table does not change what it says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line(pub(crate) usize);

impl PartialEq for Line {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Text from a file, in quotes and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Returns an [`Error`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format!($($message)*)))
    };
}
pub(crate) use refuse;
