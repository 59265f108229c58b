//! Links that attach to nothing, and those after which there is no way back.

use std::collections::BTreeMap;

use wayfare::{LinkId, LinkProblemKind, Profile, World};
use wayfare_formats::tools::{LinkNote, link_notes};

use super::report::{Finding, Report};
use crate::failure::Result;

pub(super) fn check(world: &World, is_wanted: impl Fn(LinkId) -> bool, report: &mut Report) -> Result<()> {
    let (mut walkers, mut loose) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for id in world.profiles() {
        let router = world.router(id)?;
        walkers.extend(router.mesh().map(|_| router.profile()));
        for (problem, note) in router.link_problems().iter().zip(link_notes(world, id)?) {
            match note.kind {
                _ if !is_wanted(problem.link) => {}
                LinkProblemKind::Unattached => {
                    loose.entry(problem.link).or_default().push((router.profile(), note))
                }
                _ => report.warn(one_way(&note).for_profile(&router.profile().name)),
            }
        }
    }
    if walkers.is_empty() && world.links().any(&is_wanted) {
        let message =
            "no profile walks, so no link has ground to attach to; add one that does, or remove the links";
        report.fail(Finding::new(LinkProblemKind::Unattached.name(), message));
    }
    loose.into_iter().try_for_each(|(link, notes)| judge_loose(world, link, &walkers, notes, report))
}

fn one_way(note: &LinkNote) -> Finding {
    let fix = if note.is_generated { "forbid jumps there" } else { "make the link two_way" };
    Finding::new(note.kind.name(), format!("{note}; add a way back, or {fix}")).at(note.point)
}

/// A ledge may be too narrow for an ogre, so a link fails only if it has no ground for any who could take it.
fn judge_loose(
    world: &World,
    link: LinkId,
    walkers: &[&Profile],
    mut notes: Vec<(&Profile, LinkNote)>,
    report: &mut Report,
) -> Result<()> {
    let tags = world.link(link)?.tags;
    let has_tags = |profile: &Profile| profile.tags | tags == profile.tags;
    // If no profile has its tags, it is for agents with tags of their own.
    let is_for_all = !walkers.iter().any(|walker| has_tags(walker));
    let is_for = |profile: &Profile| is_for_all || has_tags(profile);
    notes.retain(|(profile, _)| is_for(profile));
    let finding = |note: &LinkNote| Finding::new(note.kind.name(), note).at(note.point);
    match notes.first() {
        Some((_, note)) if notes.len() >= walkers.iter().filter(|walker| is_for(walker)).count() => {
            report.fail(finding(note))
        }
        _ => notes.iter().for_each(|(profile, note)| report.warn(finding(note).for_profile(&profile.name))),
    }
    Ok(())
}
