//! Wording that several parts of the window share.

use std::fmt::Display;

/// "1 tile" or "2 tiles", for a noun whose plural takes an s.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
