//! Leaving parts of a level out by name.
//!
//! A pattern that matches nothing is an error, since a misspelt one would silently keep its part in.

use wildmatch::WildMatchPattern;

use crate::error::{Error, Result, quoted};

/// How many of the level's names an error shows.
const NAMES_SHOWN: usize = 12;

/// Only `*` is special. No name holds the zero that stands in for the one-letter wildcard.
type Pattern = WildMatchPattern<'*', '\0'>;

/// One list of patterns, and what it has met so far.
pub(crate) struct Exclusions<'a> {
    written: &'a [String],
    patterns: Vec<Pattern>,
    matched: Vec<bool>,
    /// One more than is shown, to tell whether there are more.
    names: Vec<String>,
}

impl<'a> Exclusions<'a> {
    pub(crate) fn new(written: &'a [String]) -> Self {
        let patterns = written.iter().map(|pattern| Pattern::new(pattern)).collect();
        Self { written, patterns, matched: vec![false; written.len()], names: Vec::new() }
    }

    /// Whether `name` is left out. Readers ask about every name, even below one that is left out.
    pub(crate) fn excludes(&mut self, name: &str) -> bool {
        if name.is_empty() {
            return false;
        }
        if self.names.len() <= NAMES_SHOWN && !self.names.iter().any(|known| known == name) {
            self.names.push(name.to_owned());
        }
        let mut excluded = false;
        for (pattern, matched) in self.patterns.iter().zip(&mut self.matched) {
            if pattern.matches(name) {
                (*matched, excluded) = (true, true);
            }
        }
        excluded
    }

    pub(crate) fn require_all_matched(&self) -> Result<()> {
        let Some(unmatched) = self.matched.iter().position(|matched| !matched) else { return Ok(()) };
        let shown: Vec<_> = self.names.iter().take(NAMES_SHOWN).map(|name| quoted(name)).collect();
        let fix = match self.names.len() {
            0 => "remove it, since nothing here has a name".to_owned(),
            1..=NAMES_SHOWN => format!("the names are {}", shown.join(", ")),
            _ => format!("the first names are {}", shown.join(", ")),
        };
        let pattern = quoted(&self.written[unmatched]);
        Err(Error::new(format!("exclude {pattern} matches no node, object or group; {fix}"))
            .fixed_by("exclude"))
    }
}
