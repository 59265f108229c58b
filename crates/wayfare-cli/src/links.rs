//! How links are named, counted and complained of in what the commands print.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use wayfare::{LinkProblemKind, Passage, PathOptions, ProfileId, World};
use wayfare_formats::tools::{LinkNote, link_notes};

use crate::failure::Result;

/// A town can have hundreds of drops with no way back, which would bury the links that were placed.
const MOST_LISTED_JUMPS: usize = 5;

/// Which link a leg or an event is about.
#[derive(Serialize)]
pub(crate) struct LinkLabel {
    name: String,
    animation: String,
}

/// The links of one profile.
#[derive(Serialize)]
pub(crate) struct LinkSummary {
    /// Those that were placed, and that it can take.
    links: usize,
    jumps: usize,
    link_problems: Vec<Problem>,
}

#[derive(Serialize)]
struct Problem {
    kind: &'static str,
    name: String,
    generated: bool,
    point: [f32; 3],
    message: String,
}

impl LinkLabel {
    pub(crate) fn of(passage: &Passage) -> Self {
        Self { name: passage.name().into(), animation: passage.animation().into() }
    }
}

impl LinkSummary {
    pub(crate) fn of(world: &World, profile: ProfileId) -> Result<Self> {
        let router = world.router(profile)?;
        let passages = if router.mesh().is_some() { router.links(&PathOptions::new())? } else { Vec::new() };
        let placed: BTreeSet<_> =
            passages.iter().map(Passage::link_id).filter(|id| !id.is_generated()).collect();
        let problem = |note: LinkNote| Problem {
            kind: note.kind.name(),
            generated: note.is_generated,
            point: note.point,
            message: note.to_string(),
            name: note.name,
        };
        Ok(Self {
            links: placed.len(),
            jumps: router.mesh().map_or(0, |mesh| mesh.stats().jumps),
            link_problems: link_notes(world, profile)?.into_iter().map(problem).collect(),
        })
    }
}

/// One warning for each link's end that has no ground for some profile.
pub(crate) fn warnings(world: &World) -> Result<Vec<String>> {
    let (mut warnings, mut seen) = (Vec::new(), BTreeSet::new());
    for profile in world.profiles() {
        let notes = link_notes(world, profile)?.into_iter();
        let messages =
            notes.filter(|note| note.kind == LinkProblemKind::Unattached).map(|note| note.to_string());
        warnings.extend(messages.filter(|message| seen.insert(message.clone())));
    }
    Ok(warnings)
}

/// Each part that it has, after a space.
impl fmt::Display for LinkLabel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.name.is_empty() {
            write!(out, " {:?}", self.name)?;
        }
        if !self.animation.is_empty() {
            write!(out, " ({})", self.animation.escape_debug())?;
        }
        Ok(())
    }
}

/// Lines of its own, if there is anything to tell.
impl fmt::Display for LinkSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { links, jumps, link_problems } = self;
        if links + jumps + link_problems.len() > 0 {
            write!(out, "\n  Links: {links} placed, and {jumps} generated jumps")?;
        }
        let (generated, placed): (Vec<_>, Vec<_>) =
            link_problems.iter().partition(|problem| problem.generated);
        let mut listed = placed.iter().chain(generated.iter().take(MOST_LISTED_JUMPS));
        listed.try_for_each(|problem| write!(out, "\n    {}", problem.message))?;
        match generated.len().saturating_sub(MOST_LISTED_JUMPS) {
            0 => Ok(()),
            more => write!(out, "\n    and {more} more jumps with no way back, which --json lists"),
        }
    }
}
