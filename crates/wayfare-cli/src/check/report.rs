//! What a check has found, and how that is printed.

use std::fmt;

use serde::Serialize;

/// One mistake can give hundreds of findings, which would bury the others.
const MOST_LISTED: usize = 10;

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) passed: bool,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
    places: usize,
    pub(super) agents: usize,
    pub(super) links: usize,
    /// How many paths were asked for between places.
    pub(super) searches: usize,
}

#[derive(Serialize)]
pub(super) struct Finding {
    kind: &'static str,
    /// The cause, and then the fix.
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<String>,
    /// In the level's own axes.
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<[f32; 3]>,
}

impl Report {
    pub(super) fn new(places: usize) -> Self {
        Self {
            passed: true,
            errors: Vec::new(),
            warnings: Vec::new(),
            places,
            agents: 0,
            links: 0,
            searches: 0,
        }
    }

    pub(super) fn fail(&mut self, finding: Finding) {
        self.passed = false;
        self.errors.push(finding);
    }

    pub(super) fn warn(&mut self, finding: Finding) {
        self.warnings.push(finding);
    }
}

impl Finding {
    pub(super) fn new(kind: &'static str, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), profile: None, point: None }
    }

    /// Its message then starts with the profile's name.
    pub(super) fn for_profile(self, profile: &str) -> Self {
        Self { message: format!("for {profile:?}, {}", self.message), profile: Some(profile.into()), ..self }
    }

    pub(super) fn at(self, point: [f32; 3]) -> Self {
        Self { point: Some(point), ..self }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        list(out, "error", &self.errors)?;
        list(out, "warning", &self.warnings)?;
        write!(
            out,
            "Checked {}, {} and {}: {}, {}.",
            counted(self.places, "place"),
            counted(self.agents, "agent"),
            counted(self.links, "link"),
            counted(self.errors.len(), "error"),
            counted(self.warnings.len(), "warning"),
        )
    }
}

fn list(out: &mut fmt::Formatter<'_>, severity: &str, findings: &[Finding]) -> fmt::Result {
    let mut sorted: Vec<_> = findings.iter().collect();
    sorted.sort_by_key(|finding| finding.kind);
    for alike in sorted.chunk_by(|one, other| one.kind == other.kind) {
        alike
            .iter()
            .take(MOST_LISTED)
            .try_for_each(|finding| writeln!(out, "{severity}: {}", finding.message))?;
        if let more @ 1.. = alike.len().saturating_sub(MOST_LISTED) {
            writeln!(out, "{severity}: and {more} more like these, which --json lists")?;
        }
    }
    Ok(())
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
