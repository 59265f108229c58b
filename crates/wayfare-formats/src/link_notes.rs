//! The problems of a profile's links, told in the level's own axes.

use std::collections::BTreeMap;
use std::fmt;

use wayfare::{LinkProblem, LinkProblemKind, PathOptions, ProfileId, World};

use crate::error::Result;
use crate::links::{middles, shown, title};

/// A [`LinkProblem`] for the person who made the level. Its text names the link and the place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkNote {
    /// What is wrong.
    pub kind: LinkProblemKind,
    /// The link's name, which may be empty.
    pub name: String,
    /// Whether the link is a jump that the bake has found.
    pub is_generated: bool,
    /// The end that it is about, in the level's own axes.
    pub point: [f32; 3],
    message: String,
}

impl fmt::Display for LinkNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// A profile's [`link_problems`](wayfare::Router::link_problems) in the level's own axes.
///
/// A world that lacks a region has none, since the ground or the way back may lie there.
pub fn link_notes(world: &World, profile: ProfileId) -> Result<Vec<LinkNote>> {
    let (router, up) = (world.router(profile)?, world.level().up_axis());
    let problems = if world.missing_regions().is_empty() { router.link_problems() } else { Vec::new() };
    let has_jumps = problems.iter().any(|problem| problem.link.is_generated());
    let passages = if has_jumps { router.links(&PathOptions::new())? } else { Vec::new() };
    let passages: BTreeMap<_, _> = passages.iter().map(|passage| (passage.link_id(), passage)).collect();
    let note = |LinkProblem { link: id, kind, point, .. }: LinkProblem| {
        let (name, title, end) = match passages.get(&id).filter(|_| id.is_generated()) {
            Some(jump) => {
                let from = shown(up.from_engine(jump.from()));
                (String::new(), format!("the {} from {from}", jump.animation()), "end")
            }
            None => {
                let link = world.link(id)?;
                let gap = |end: [f32; 3]| glam::Vec3::from(end).distance(point.into());
                let [to_start, to_end] = middles(&link).map(gap);
                (link.name.clone(), title(&link, up), if to_start <= to_end { "start" } else { "end" })
            }
        };
        let point = up.from_engine(point);
        let place = shown(point);
        let message = match kind {
            LinkProblemKind::Unattached => format!(
                "{title} has no ground at its {end}, {place}, and cannot be taken; move that, or widen its extents"
            ),
            LinkProblemKind::DeadEnd => format!("{title} leads to a dead end at {place}"),
            _ => format!("{title} leads to ground at {place} from which there is no way back"),
        };
        Ok(LinkNote { kind, name, is_generated: id.is_generated(), point, message })
    };
    problems.into_iter().map(note).collect()
}
