//! All that the program prints: results on standard output, warnings and progress on standard error.

use std::fmt::Display;
use std::io::{BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::failure::{Failure, Result};

/// Work that takes less than this shows no bar. After it, the bar is drawn as often.
const PATIENCE: Duration = Duration::from_millis(150);

pub(crate) struct Console {
    json: bool,
    out: BufWriter<Stdout>,
}

impl Console {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, out: BufWriter::new(std::io::stdout()) }
    }

    /// Prints a result, as a line of JSON or as text for people.
    pub(crate) fn print(&mut self, result: &(impl Serialize + Display)) -> Result<()> {
        let written = match self.json {
            true => serde_json::to_writer(&mut self.out, result)
                .map_err(Into::into)
                .and_then(|()| writeln!(self.out)),
            false => writeln!(self.out, "{result}"),
        };
        written.map_err(output_failure)
    }

    pub(crate) fn finish(&mut self) -> Result<()> {
        self.out.flush().map_err(output_failure)
    }
}

pub(crate) fn output_failure(error: std::io::Error) -> Failure {
    match error.kind() {
        ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => Failure::Data(format!("cannot print the result: {error}")),
    }
}

pub(crate) fn warn(message: &str) {
    // A warning that cannot be shown is no reason to stop.
    let _ = writeln!(std::io::stderr(), "warning: {message}");
}

/// Does `work`. If that takes long on a terminal, shows a bar of the steps done and expected.
pub(crate) fn with_bar<T>(label: &str, steps: impl Fn() -> (u64, u64) + Send, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = |template| {
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = ProgressBar::no_length().with_message(label.to_owned());
            while finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let (done, total) = steps();
                bar.set_style(style(if total > 0 {
                    "{msg} {wide_bar} {percent:>3}% {elapsed}"
                } else {
                    "{msg} {spinner} {elapsed}"
                }));
                bar.update(|state| {
                    state.set_len(total);
                    state.set_pos(done);
                });
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(working);
        result
    })
}

/// The same for work that cannot tell how far it has come.
pub(crate) fn with_spinner<T>(label: &str, work: impl FnOnce() -> T) -> T {
    with_bar(label, || (0, 0), work)
}

/// Does `work`, and also returns how many milliseconds it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_nanos() as f64 / 1e6)
}

/// A number of bytes for people.
pub(crate) fn size(bytes: usize) -> String {
    if bytes < 1_000_000 {
        format!("{:.1} kB", bytes as f64 / 1e3)
    } else {
        format!("{:.1} MB", bytes as f64 / 1e6)
    }
}

/// A point for people, in the form that options take.
pub(crate) fn point(point: [f32; 3]) -> String {
    point.map(|value| ((f64::from(value) * 1e3).round() / 1e3 + 0.0).to_string()).join(",")
}
