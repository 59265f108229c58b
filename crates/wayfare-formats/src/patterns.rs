//! Picking parts of a level by name, to leave them out or to mark them.
//!
//! A pattern that matches nothing is an error, since a misspelt one would silently do nothing.

use wildmatch::WildMatchPattern;

use crate::error::{Error, Result, quoted};

/// How many of the level's names an error shows.
const NAMES_SHOWN: usize = 12;

/// Only `*` is special. No name holds the zero that stands in for the one-letter wildcard.
type Wildcard = WildMatchPattern<'*', '\0'>;

struct Pattern<'a> {
    number: usize,
    written: &'a str,
    wildcard: Wildcard,
    matched: bool,
}

/// One list of patterns, and what it has met so far.
pub(crate) struct Patterns<'a> {
    patterns: Vec<Pattern<'a>>,
    /// One more than is shown, to tell whether there are more.
    names: Vec<String>,
}

impl<'a> Patterns<'a> {
    /// Takes each pattern with a number of the caller's, in rising order.
    pub(crate) fn new(numbered: impl IntoIterator<Item = (usize, &'a String)>) -> Self {
        let pattern = |(number, written): (usize, &'a String)| Pattern {
            number,
            written,
            wildcard: Wildcard::new(written),
            matched: false,
        };
        Self { patterns: numbered.into_iter().map(pattern).collect(), names: Vec::new() }
    }

    /// The number of the last pattern that matches. Readers ask about every name, even below one that is left out.
    pub(crate) fn last_match(&mut self, name: &str) -> Option<usize> {
        if name.is_empty() {
            return None;
        }
        if self.names.len() <= NAMES_SHOWN && !self.names.iter().any(|known| known == name) {
            self.names.push(name.to_owned());
        }
        let mut last = None;
        for pattern in self.patterns.iter_mut().filter(|pattern| pattern.wildcard.matches(name)) {
            (pattern.matched, last) = (true, Some(pattern.number));
        }
        last
    }

    pub(crate) fn require_all_excluded(&self) -> Result<()> {
        self.require_all_matched("exclude", "node, object or group")
            .map_err(|error| error.fixed_by("exclude"))
    }

    /// `key` is what the patterns were given as, and `named` what they are meant to match.
    pub(crate) fn require_all_matched(&self, key: &str, named: &str) -> Result<()> {
        let Some(unmatched) = self.patterns.iter().find(|pattern| !pattern.matched) else { return Ok(()) };
        let shown: Vec<_> = self.names.iter().take(NAMES_SHOWN).map(|name| quoted(name)).collect();
        let fix = match self.names.len() {
            0 => "remove it, since nothing here has a name".to_owned(),
            1..=NAMES_SHOWN => format!("the names are {}", shown.join(", ")),
            _ => format!("the first names are {}", shown.join(", ")),
        };
        Err(Error::new(format!("{key} {} matches no {named}; {fix}", quoted(unmatched.written))))
    }
}
