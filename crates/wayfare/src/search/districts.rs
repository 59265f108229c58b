//! What connects with what, on the ground or in the air.
//!
//! A *district* is [clusters](super::regions) that touch and have equal flags, and a *component* is
//! districts that touch. So "unreachable" is a comparison, or under a filter a walk over a few
//! districts, and never a flood. A region is named by its tile and its number there.

use std::sync::Arc;

use super::Reached;
use super::regions::{Clusters, Regions, Traits};
use crate::area::{Filter, Flags, Mark};
use crate::handle::Address;
use crate::math::{Groups, Lists, PAGE, distinct};
use crate::work::Pace;

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Districts {
    pages: Arc<[Arc<Clusters>]>,
    whole: Arc<Whole>,
}

#[derive(Debug, Default)]
struct Whole {
    /// Where each page's clusters begin in `of_clusters`.
    first_clusters: Vec<u32>,
    of_clusters: Vec<u32>,
    /// Each district's flags, component and neighbours.
    flags: Vec<Flags>,
    components: Vec<u32>,
    neighbours: Lists<u32>,
    /// Each component's.
    traits: Vec<Traits>,
    marks: Vec<Mark>,
}

/// The scratch memory of a walk over districts.
#[derive(Clone, Debug, Default)]
pub(crate) struct DistrictWalk {
    reached: Reached,
    pending: Vec<u32>,
}

impl DistrictWalk {
    #[inline]
    pub(crate) fn has(&self, district: u32) -> bool {
        self.reached.get(district).is_some()
    }
}

impl Districts {
    /// Catches up with tiles whose regions or borders have changed. There are now `count` tiles, and
    /// any that is new is among the changed. Returns whether the components were numbered again.
    pub(crate) async fn repair<'a>(
        &mut self,
        changed: &[u32],
        count: usize,
        regions_of: impl Fn(usize) -> &'a Regions + Sync,
        pace: &Pace,
    ) -> bool {
        let stale = distinct(changed.iter().map(|&tile| tile as usize / PAGE));
        let cluster = |(): &mut (), place: usize| {
            let tiles = stale[place] * PAGE..count.min((stale[place] + 1) * PAGE);
            Arc::new(Clusters::new(stale[place], &tiles.map(&regions_of).collect::<Vec<_>>()))
        };
        // The work that is counted does not depend on which tiles share a page, which differs in a restored world.
        let mut costs = vec![0; stale.len()];
        for &tile in changed {
            let place = stale.partition_point(|&page| page < tile as usize / PAGE);
            costs[place] += usize::from(!regions_of(tile as usize).list.is_empty());
        }
        let fresh = pace.map(stale.len(), |place| costs[place], cluster).await;
        let mut pages = self.pages.to_vec();
        pages.resize_with(count.div_ceil(PAGE), Arc::default);
        stale.iter().zip(fresh).for_each(|(&page, clusters)| pages[page] = clusters);

        let (old, new) = (std::mem::replace(&mut self.pages, pages.into()), &self.pages);
        let is_as_it_was = |&page: &usize| {
            (&old[page].list, &old[page].marks) == (&new[page].list, &new[page].marks)
                && contacts(&old, page) == contacts(new, page)
        };
        if old.len() == new.len() && stale.iter().all(is_as_it_was) {
            return false;
        }

        self.whole = Arc::new(Whole::new(new));
        true
    }

    #[inline]
    pub(crate) fn district(&self, region: Address) -> u32 {
        let page = region.tile as usize / PAGE;
        self.whole.of_clusters[(self.whole.first_clusters[page] + self.pages[page].of(region)) as usize]
    }

    #[inline]
    pub(crate) fn component(&self, region: Address) -> usize {
        self.whole.components[self.district(region) as usize] as usize
    }

    pub(crate) fn count(&self) -> usize {
        self.whole.flags.len()
    }

    /// Whether the two number their districts alike.
    pub(crate) fn is_numbered_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.whole, &other.whole)
    }

    pub(crate) fn component_of_district(&self, district: u32) -> usize {
        self.whole.components[district as usize] as usize
    }

    /// The districts that one touches.
    pub(crate) fn neighbours(&self, district: u32) -> &[u32] {
        self.whole.neighbours.get(district as usize)
    }

    pub(crate) fn flags(&self, district: u32) -> Flags {
        self.whole.flags[district as usize]
    }

    /// What each component is like.
    #[inline]
    pub(crate) fn traits(&self) -> &[Traits] {
        &self.whole.traits
    }

    /// Each component's size on the ground. This takes a pass over all clusters.
    pub(crate) fn square_metres(&self) -> Vec<f32> {
        let mut sizes = vec![0.0; self.traits().len()];
        let clusters = self.pages.iter().flat_map(|page| &page.square_metres);
        for (size, &district) in clusters.zip(&self.whole.of_clusters) {
            sizes[self.whole.components[district as usize] as usize] += size;
        }
        sizes
    }

    /// Every mark that some region has.
    #[inline]
    pub(crate) fn marks(&self) -> &[Mark] {
        &self.whole.marks
    }

    /// Whether a way from a region to one of some others might lead through tiles that are not loaded.
    /// `has_missing` says that a goal lies in such a tile.
    pub(crate) fn may_connect(
        &self,
        start: Address,
        mut goals: impl Iterator<Item = Address>,
        has_missing: bool,
    ) -> bool {
        let is_loose = |region| self.traits()[self.component(region)].loose;
        is_loose(start) && (has_missing || goals.any(is_loose))
    }

    /// A test of which regions can be reached from one that the filter passes.
    pub(crate) fn reachable_from<'a>(
        &'a self,
        start: Address,
        filter: &Filter,
        walk: &'a mut DistrictWalk,
    ) -> impl Fn(Address) -> bool + use<'a> {
        let (open, component) =
            (self.marks().iter().all(|mark| filter.passes(mark.flags)), self.component(start));
        if !open {
            self.flood(start, filter, |_, _| {}, walk);
        }
        move |region| if open { self.component(region) == component } else { walk.has(self.district(region)) }
    }

    /// Walks to every district that can be reached. `bridges` adds those that links lead to from one.
    pub(crate) fn flood(
        &self,
        start: Address,
        filter: &Filter,
        bridges: impl Fn(u32, &mut Vec<u32>),
        walk: &mut DistrictWalk,
    ) {
        walk.reached.reset(self.count());
        walk.pending.push(self.district(start));
        while let Some(district) = walk.pending.pop() {
            if !walk.has(district) && filter.passes(self.flags(district)) {
                walk.reached.set(district, 0);
                walk.pending.extend(self.neighbours(district));
                bridges(district, &mut walk.pending);
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        let whole = &self.whole;
        4 * (whole.of_clusters.len() + 2 * whole.flags.len())
            + whole.neighbours.memory()
            + self.pages.iter().map(|page| page.memory()).sum::<usize>()
    }
}

/// Each cluster of a page, with the page and number of each cluster that it touches.
fn contacts(pages: &[Arc<Clusters>], page: usize) -> Vec<(u32, Address)> {
    distinct(pages[page].borders.iter().map(|&(own, region)| {
        let page = region.tile as usize / PAGE;
        (own, Address::new(page, pages[page].of(region) as usize))
    }))
}

impl Whole {
    fn new(pages: &[Arc<Clusters>]) -> Self {
        let counts = pages.iter().map(|page| page.list.len() as u32);
        let first_clusters: Vec<_> =
            counts.scan(0, |total, count| Some(std::mem::replace(total, *total + count))).collect();
        let clusters: Vec<_> = pages.iter().flat_map(|page| page.list.iter().copied()).collect();
        let (mut groups, mut contacts) = (Groups::new(clusters.len()), Vec::new());
        for (number, (page, first)) in pages.iter().zip(&first_clusters).enumerate() {
            // Both pages list a border between them, and once is enough.
            for &(own, region) in
                page.borders.iter().filter(|(_, other)| other.tile as usize / PAGE <= number)
            {
                let beyond = region.tile as usize / PAGE;
                let (own, other) = (first + own, first_clusters[beyond] + pages[beyond].of(region));
                if clusters[own as usize].0 == clusters[other as usize].0 {
                    groups.unite(own, other)
                } else {
                    contacts.push((own, other))
                }
            }
        }
        let (of_clusters, count) = groups.into_labels();
        let district = |cluster: u32| of_clusters[cluster as usize];
        let both_ways = contacts.iter().flat_map(|&(own, other)| [(own, other), (other, own)]);
        let contacts = distinct(both_ways.map(|(own, other)| (district(own), district(other))));
        let mut groups = Groups::new(count);
        contacts.iter().for_each(|&(first, second)| groups.unite(first, second));
        let (components, component_count) = groups.into_labels();

        let (mut flags, mut traits) = (vec![Flags::NONE; count], vec![Traits::default(); component_count]);
        for (cluster, district) in clusters.iter().zip(of_clusters.iter().map(|&district| district as usize))
        {
            let component = &mut traits[components[district] as usize];
            (flags[district], *component) = (cluster.0, component.with(cluster.1));
        }
        let neighbours = Lists::from_pairs(count, contacts.iter().copied());
        let marks = distinct(pages.iter().flat_map(|page| page.marks.iter().copied()));
        Self { first_clusters, of_clusters, flags, components, neighbours, traits, marks }
    }
}
