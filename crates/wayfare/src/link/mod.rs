//! The links that one profile has: those that were placed, attached to its mesh, and that mesh's jumps.
//!
//! An edit or a change of the mesh attaches only the links that it touches. What searches need of all of them
//! together is worked out when the first search asks for it, so any number of edits cost that once.

mod attach;
mod bound;
mod index;
mod problems;
mod table;

use std::sync::{Arc, OnceLock};

pub(crate) use bound::Shortcuts;
use index::Index;
pub use problems::{LinkProblem, LinkProblemKind};
pub(crate) use table::{LinkTable, Placed, Source};

use crate::area::{Filter, Mark, Tags};
use crate::geometry::{Bounds, Link};
use crate::handle::{Address, Arena, LinkId};
use crate::math::{Compare, Pages, Vec2, Vec3, Vec3Swizzles};
use crate::mesh::{Jumps, NavMesh, Spot, Takeoff};
use crate::path::{Course, Passage};

/// A way over a link from one spot on a mesh to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hop {
    pub(crate) id: LinkId,
    pub(crate) polygons: [Address; 2],
    /// Its start, [well inside](NavMesh::well_inside) its polygon.
    pub(crate) inside: Vec2,
    pub(crate) course: Course,
    pub(crate) span: Span,
    pub(crate) weight: f32,
    pub(crate) tags: Tags,
    pub(crate) mark: Mark,
}

/// How long a hop takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Span {
    Seconds(f32),
    /// At the speed of whoever takes it.
    Metres(f32),
}

/// Who asks.
#[derive(Clone, Copy)]
pub(crate) struct Traveller<'a> {
    pub(crate) filter: &'a Filter,
    pub(crate) tags: Tags,
    pub(crate) speed: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// What it has been brought up to date with.
    placed: Arena<Placed>,
    pub(crate) mesh: NavMesh,
    /// For each of those links, its hops, whether or not it is on.
    hops: Pages<Arc<[Hop]>>,
    index: Arc<OnceLock<Index>>,
    /// If its profile jumps, what stands for the link of a jump, of a drop and of a climb.
    kinds: Option<[Arc<Link>; 3]>,
}

impl Hop {
    pub(crate) fn start(&self) -> Spot {
        Spot { polygon: self.polygons[0], point: self.course.from }
    }

    pub(crate) fn end(&self) -> Spot {
        Spot { polygon: self.polygons[1], point: self.course.to }
    }

    #[inline]
    pub(crate) fn seconds(&self, speed: f32) -> f32 {
        match self.span {
            Span::Seconds(seconds) => seconds,
            Span::Metres(metres) => metres / speed,
        }
    }

    /// What each of its seconds costs.
    ///
    /// A jump that is quicker than a run of its length costs as much as that run. Otherwise a slow
    /// character would bound from ledge to ledge, where it could as well walk.
    #[inline]
    pub(crate) fn weight_for(&self, traveller: &Traveller) -> f32 {
        let weight = match self.span {
            Span::Seconds(seconds) if self.id.is_generated() => {
                (self.course.from.xz().distance(self.course.to.xz()) / (traveller.speed * seconds))
                    .greater(1.0)
            }
            _ => self.weight,
        };
        weight * traveller.filter.cost(self.mark.area)
    }

    /// In metres of walking at a price of 1.
    #[inline]
    pub(crate) fn cost_for(&self, traveller: &Traveller) -> f32 {
        self.seconds(traveller.speed) * traveller.speed * self.weight_for(traveller)
    }

    fn of_jump(takeoff: &Takeoff, jumps: &Jumps) -> Self {
        let Takeoff { id, polygons, inside, course } = *takeoff;
        let span = Span::Seconds(jumps.seconds(&course));
        Self { id, polygons, inside, course, span, weight: 1.0, tags: Tags::NONE, mark: jumps.jump.mark }
    }
}

impl Network {
    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self))
    }

    fn jumps(&self) -> Option<&Jumps> {
        self.mesh.jumps.as_ref().filter(|_| self.kinds.is_some())
    }

    /// Whether the two surely have the same hops.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.placed.is_same(&other.placed)
            && self.hops.is_same(&other.hops)
            && self.jumps().zip(other.jumps()).is_none_or(|(own, other)| own.is_same(other))
    }

    /// Whether a placed link is on that was not in an older network, or was off.
    pub(crate) fn has_opened_since(&self, old: Option<&Self>) -> bool {
        let none = Arena::default();
        let on = |link: Option<(_, &Placed)>| link.filter(|(_, placed)| placed.on).map(|(key, _)| key);
        let mut pairs = old.map_or(&none, |old| &old.placed).unshared(&self.placed);
        pairs.any(|[old, new]| on(new).is_some() && on(new) != on(old))
    }

    /// How many may be on a link at once now.
    pub(crate) fn capacity(&self, id: LinkId) -> Option<u32> {
        self.placed.get(id.0)?.link.capacity
    }

    /// The hops that start in a polygon and are on.
    #[inline]
    pub(crate) fn hops_from(&self, polygon: Address) -> impl Iterator<Item = Hop> {
        let jumps = self
            .jumps()
            .into_iter()
            .flat_map(move |jumps| jumps.from(polygon).iter().map(|takeoff| Hop::of_jump(takeoff, jumps)));
        self.index().from(polygon).iter().copied().chain(jumps)
    }

    /// Visits the hops that are on and might pass through a box. Jumps count where they start.
    pub(crate) fn visit_hops(&self, bounds: &Bounds, mut visit: impl FnMut(Hop)) {
        self.index().visit(bounds, self, &mut visit);
        if let Some(jumps) = self.jumps() {
            for slot in self.mesh.slots_near([*bounds], self.mesh.jump_length()) {
                jumps.of_tile(slot).iter().for_each(|takeoff| visit(Hop::of_jump(takeoff, jumps)));
            }
        }
    }

    /// The hops of one link, if it is on.
    pub(crate) fn hops_of(&self, id: LinkId) -> impl Iterator<Item = Hop> {
        let placed =
            self.placed.get(id.0).filter(|placed| placed.on).and_then(|_| self.hops.get(id.0.index as usize));
        let jumps = self.jumps().into_iter().flat_map(move |jumps| {
            let tile = jumps.of_tile((id.0.index ^ LinkId::GENERATED) as usize).iter();
            tile.filter(move |takeoff| takeoff.id == id).map(|takeoff| Hop::of_jump(takeoff, jumps))
        });
        placed.into_iter().flat_map(|hops| hops.iter().copied()).chain(jumps)
    }

    #[inline]
    pub(crate) fn allows(&self, hop: &Hop, traveller: &Traveller) -> bool {
        traveller.tags.contains(hop.tags)
            && traveller.filter.passes(hop.mark.flags)
            && hop.polygons.iter().all(|&polygon| self.mesh.is_usable(polygon, traveller.filter))
    }

    /// The hop that a passage now is, if it may still be taken and still has about the same ends.
    pub(crate) fn renew(&self, passage: &Passage, traveller: &Traveller) -> Option<Hop> {
        let slack = self.mesh.body.radius + 2.0 * self.mesh.body.cell;
        let gap = |hop: &Hop| {
            hop.course.from.distance(passage.course.from) + hop.course.to.distance(passage.course.to)
        };
        let hops = self
            .hops_of(passage.id)
            .filter(|hop| hop.course.is_reversed == passage.course.is_reversed && gap(hop) <= slack);
        hops.filter(|hop| self.allows(hop, traveller)).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Adds the districts that links lead to from one.
    pub(crate) fn bridges(&self, district: u32, traveller: &Traveller, onward: &mut Vec<u32>) {
        let is_allowed = |bridge: &&index::Bridge| {
            traveller.tags.contains(bridge.tags) && traveller.filter.passes(bridge.flags)
        };
        onward.extend(self.index().bridges(district).iter().filter(is_allowed).map(|bridge| bridge.to));
        if let Some(jumps) = self.jumps().filter(|jumps| traveller.filter.passes(jumps.jump.mark.flags)) {
            let bridges = &jumps.summary().bridges;
            onward.extend(
                ((district as usize) < bridges.len())
                    .then(|| bridges.get(district as usize))
                    .into_iter()
                    .flatten(),
            );
        }
    }

    /// In the level's frame.
    pub(crate) fn passage(&self, hop: &Hop, speed: f32) -> Passage {
        let link = match (self.placed.get(hop.id.0), &self.kinds) {
            (Some(placed), _) => placed.link.clone(),
            (None, kinds) => {
                let (rise, length) =
                    (hop.course.to.y - hop.course.from.y, hop.course.from.xz().distance(hop.course.to.xz()));
                let is_jump =
                    rise.abs() <= self.mesh.body.step || length > 1.5 * self.mesh.shortest_drop(rise);
                kinds.as_ref().expect("a hop that was not placed is a jump")
                    [if is_jump { 0 } else { 1 + usize::from(rise > 0.0) }]
                .clone()
            }
        };
        Passage {
            id: hop.id,
            link,
            course: hop.course,
            lead: Vec3::ZERO,
            seconds: hop.seconds(speed),
            origin: Default::default(),
            lift: 0.0,
        }
    }

    /// The curve that a hop follows, if it has one.
    pub(crate) fn curve(&self, hop: &Hop) -> &[[f32; 3]] {
        self.placed.get(hop.id.0).map_or(&[], |placed| &placed.link.curve)
    }

    fn kinds_of_jump(mark: Mark) -> [Arc<Link>; 3] {
        ["jump", "drop", "climb"]
            .map(|kind| Link::new(Vec3::ZERO, Vec3::ZERO).with_animation(kind).with_mark(mark).into())
    }
}
