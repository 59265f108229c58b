//! Why a command stopped, and the exit status that goes with it.

use std::io::Write;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{Arg, Command, CommandFactory};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Exit status 1.
    Data(String),
    /// Exit status 2.
    Usage(String),
    /// Whoever reads the output has had enough, as `head` does. That is no error.
    ReaderLeft,
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Data(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::ReaderLeft => return ExitCode::SUCCESS,
        };
        // With standard error gone too, the status is all that is left to tell.
        let _ = writeln!(std::io::stderr(), "error: {message}");
        ExitCode::from(status)
    }

    /// The same complaint, about something that was typed on the command line.
    pub(crate) fn into_usage(self) -> Self {
        match self {
            Self::Data(message) => Self::Usage(message),
            other => other,
        }
    }
}

/// A message, followed by the options that go with the settings that it names. Not every setting has one.
pub(crate) fn with_options(message: impl std::fmt::Display, settings: &[&str]) -> String {
    static KNOWN: LazyLock<Vec<String>> = LazyLock::new(|| {
        let program = crate::Arguments::command();
        let arguments = program.get_subcommands().flat_map(Command::get_arguments);
        arguments.filter_map(Arg::get_long_and_visible_aliases).flatten().map(String::from).collect()
    });
    let names = settings.iter().map(|setting| setting.replace('_', "-")).filter(|name| KNOWN.contains(name));
    let options: Vec<_> = names.map(|name| format!("--{name}")).collect();
    if options.is_empty() { message.to_string() } else { format!("{message} (see {})", options.join(", ")) }
}

impl From<wayfare::Error> for Failure {
    fn from(error: wayfare::Error) -> Self {
        Self::Data(with_options(&error, error.settings()))
    }
}

impl From<wayfare_formats::Error> for Failure {
    fn from(error: wayfare_formats::Error) -> Self {
        Self::Data(with_options(&error, error.settings()))
    }
}

impl From<wayfare_render::Error> for Failure {
    fn from(error: wayfare_render::Error) -> Self {
        match error.settings().first().copied() {
            Some("width" | "height") => Self::Usage(with_options(error, &["size"])),
            Some(setting) => Self::Usage(with_options(error, &[setting])),
            None => Self::Data(error.to_string()),
        }
    }
}
