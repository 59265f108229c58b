//! Finds the links that attach to nothing, and those after which there is no way back.

use std::fmt;

use super::attach::{ground_at, lanes};
use super::{Hop, Network, Source, Traveller};
use crate::geometry::{Bounds, Origin};
use crate::handle::LinkId;
use crate::math::Lists;

/// Something about a link that may be a mistake. Its text names the link.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkProblem {
    /// The link.
    pub link: LinkId,
    /// What it is.
    pub kind: LinkProblemKind,
    /// The end that it is about.
    pub point: [f32; 3],
    message: String,
}

/// The kinds of [`LinkProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkProblemKind {
    /// An end has no ground, so nobody takes the link.
    Unattached,
    /// It leads to ground that no link leaves.
    DeadEnd,
    /// It leads to ground from which links lead on, but never back.
    Trap,
}

impl LinkProblemKind {
    /// Its name in files and tools, such as `dead_end`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unattached => "unattached",
            Self::DeadEnd => "dead_end",
            Self::Trap => "trap",
        }
    }
}

impl fmt::Display for LinkProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl Network {
    /// The placed links that have no hop for the profile with an index.
    pub(crate) fn unattached(&self, profile: u32, origin: Origin) -> impl Iterator<Item = LinkProblem> {
        let own = self
            .placed
            .iter()
            .filter(move |(_, placed)| !matches!(placed.source, Source::Mesh(owner) if owner != profile));
        own.filter(|(key, _)| self.hops.get(key.index as usize).is_none_or(|hops| hops.is_empty())).map(
            move |(key, placed)| {
                let link = &*placed.link;
                let has_start = lanes(link, &self.mesh)
                    .any(|share| ground_at(&link.from, share, link, &self.mesh).is_some());
                let (role, end) = if has_start { ("end", link.to) } else { ("start", link.from) };
                let title = link.clone().moved(|point| origin.to_game(point)).title();
                let message = format!(
                    "{title} has no ground at its {role}, so nobody takes it; move that, or widen its extents"
                );
                LinkProblem {
                    link: LinkId(key),
                    kind: LinkProblemKind::Unattached,
                    point: origin.point_out(end.at(0.5)),
                    message,
                }
            },
        )
    }

    /// Each placed link after which there is no way back, and one jump for each two pieces of ground that have such.
    pub(crate) fn traps(&self, traveller: &Traveller, origin: Origin) -> Vec<LinkProblem> {
        let (districts, mut hops) = (&self.mesh.districts, Vec::new());
        self.visit_hops(&Bounds::ENDLESS, |hop| hops.extend(self.allows(&hop, traveller).then_some(hop)));
        hops.sort_by_key(|hop| if hop.id.is_generated() { u64::MAX } else { hop.id.0.generation.into() });
        let ends = |hop: &Hop| hop.polygons.map(|polygon| self.mesh.district(polygon));
        let passes = |district: &u32| traveller.filter.passes(districts.flags(*district));
        let walks = (0..districts.count() as u32).filter(passes).flat_map(|from| {
            districts.neighbours(from).iter().copied().filter(passes).map(move |to| [from, to])
        });
        let ways: Vec<_> = hops.iter().map(ends).chain(walks).collect();
        let (circles, mut has_exit) =
            (circles(districts.count(), &ways), vec![false; districts.traits().len()]);
        for [from, to] in hops.iter().map(|hop| ends(hop).map(|end| districts.component_of_district(end))) {
            has_exit[from] |= from != to;
        }
        let mut told = rustc_hash::FxHashSet::default();
        let problem = |hop: &Hop| {
            let [from, to] = ends(hop);
            let subject = if hop.id.is_generated() { Err([from, to]) } else { Ok(hop.id) };
            (circles[from as usize] != circles[to as usize] && told.insert(subject)).then(|| {
                let (passage, point) = (self.passage(hop, 1.0), origin.point_out(hop.course.to));
                let title = match hop.id.is_generated() {
                    true => {
                        format!("the {} from {:?}", passage.animation(), origin.point_out(hop.course.from))
                    }
                    false => (*passage.link).clone().moved(|point| origin.to_game(point)).title(),
                };
                let (kind, what) = match has_exit[districts.component_of_district(to)] {
                    true => (LinkProblemKind::Trap, "ground from which there is no way back"),
                    false => (LinkProblemKind::DeadEnd, "a dead end"),
                };
                LinkProblem { link: hop.id, kind, point, message: format!("{title} leads to {what}") }
            })
        };
        hops.iter().filter_map(problem).collect()
    }
}

/// For each of so many places, a label that it shares with those that it can be reached from and can reach.
/// This is Kosaraju's algorithm.
fn circles(count: usize, ways: &[[u32; 2]]) -> Vec<u32> {
    let [onward, back] =
        [0, 1].map(|end| Lists::from_pairs(count, ways.iter().map(|way| (way[end], way[1 - end]))));
    let (mut seen, mut finished) = (vec![false; count], Vec::new());
    let mut pending: Vec<_> = (0..count as u32).map(|place| (place, false)).collect();
    while let Some((place, is_finished)) = pending.pop() {
        if is_finished {
            finished.push(place);
        } else if !std::mem::replace(&mut seen[place as usize], true) {
            pending.push((place, true));
            pending.extend(onward.get(place as usize).iter().map(|&next| (next, false)));
        }
    }
    let mut labels = vec![u32::MAX; count];
    let mut pending: Vec<_> = finished.into_iter().map(|place| (place, place)).collect();
    while let Some((place, label)) = pending.pop() {
        if labels[place as usize] == u32::MAX {
            labels[place as usize] = label;
            pending.extend(back.get(place as usize).iter().map(|&before| (before, label)));
        }
    }
    labels
}
