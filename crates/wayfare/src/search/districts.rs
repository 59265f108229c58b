//! What connects with what, on the ground or in the air.
//!
//! A *region* is the polygons or cells of one tile that touch and have one mark. A *district* is
//! regions that touch and have equal flags, and a *component* is districts that touch. So
//! "unreachable" is a comparison, or under a filter a walk over a few districts, and never a flood.

use super::Reached;
use crate::area::{Filter, Flags, Mark};
use crate::math::{Groups, Lists};

#[derive(Clone, Debug, Default)]
pub(crate) struct Districts {
    /// Each region's district.
    of_regions: Vec<u32>,
    /// Each district's flags, component and neighbours.
    flags: Vec<Flags>,
    components: Vec<u32>,
    neighbours: Lists<u32>,
    pub(crate) component_count: usize,
    /// Every mark that some region has.
    pub(crate) marks: Vec<Mark>,
}

/// The scratch memory of a walk over districts.
#[derive(Clone, Debug, Default)]
pub(crate) struct DistrictWalk {
    reached: Reached,
    pending: Vec<u32>,
}

impl Districts {
    /// Takes each region's mark, and the pairs of regions that touch.
    pub(crate) fn new(mut marks: Vec<Mark>, touching: impl Iterator<Item = (u32, u32)>) -> Self {
        let (mut groups, mut contacts) = (Groups::new(marks.len()), Vec::new());
        for (first, second) in touching {
            if marks[first as usize].flags == marks[second as usize].flags {
                groups.unite(first, second)
            } else {
                contacts.push((first, second))
            }
        }
        let (of_regions, count) = groups.into_labels();
        contacts
            .iter_mut()
            .for_each(|pair| *pair = (of_regions[pair.0 as usize], of_regions[pair.1 as usize]));
        contacts.sort_unstable();
        contacts.dedup();
        let mut groups = Groups::new(count);
        contacts.iter().for_each(|&(first, second)| groups.unite(first, second));
        let (components, component_count) = groups.into_labels();

        let mut flags = vec![Flags::NONE; count];
        marks.iter().zip(&of_regions).for_each(|(mark, &district)| flags[district as usize] = mark.flags);
        marks.dedup();
        marks.sort_unstable();
        marks.dedup();
        marks.shrink_to_fit();
        let neighbours = Lists::from_pairs(
            count,
            contacts.iter().flat_map(|&(first, second)| [(first, second), (second, first)]),
        );
        Self { of_regions, flags, components, neighbours, component_count, marks }
    }

    #[inline]
    pub(crate) fn component(&self, region: u32) -> usize {
        self.components[self.of_regions[region as usize] as usize] as usize
    }

    /// Whether the filter passes every region.
    #[inline]
    pub(crate) fn all_pass(&self, filter: &Filter) -> bool {
        self.marks.iter().all(|mark| filter.passes(mark.flags))
    }

    /// A test of which regions can be reached from one that the filter passes.
    pub(crate) fn reachable_from<'a>(
        &'a self,
        start: u32,
        filter: &Filter,
        walk: &'a mut DistrictWalk,
    ) -> impl Fn(u32) -> bool + use<'a> {
        let (open, component) = (self.all_pass(filter), self.component(start));
        if !open {
            walk.reached.reset(self.flags.len());
            walk.pending.push(self.of_regions[start as usize]);
            while let Some(district) = walk.pending.pop() {
                if walk.reached.get(district).is_none() && filter.passes(self.flags[district as usize]) {
                    walk.reached.set(district, 0);
                    walk.pending.extend(self.neighbours.get(district as usize));
                }
            }
        }
        move |region| {
            if open {
                self.component(region) == component
            } else {
                walk.reached.get(self.of_regions[region as usize]).is_some()
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        4 * (self.of_regions.len() + 2 * self.flags.len()) + self.neighbours.memory()
    }
}
