//! What searches need of all the placed links that are on.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Hop, Network, Span};
use crate::area::{Area, Flags, Tags};
use crate::geometry::{Bounds, BoxTree};
use crate::handle::Address;
use crate::math::{Compare, Vec3Swizzles, distinct};

/// So many hops are followed one by one in a search's lower bound.
const MOST_SWIFT: usize = 256;

#[derive(Debug)]
pub(super) struct Index {
    /// In the order of the polygons that they start in, and then of their links.
    hops: Vec<Hop>,
    ranges: FxHashMap<Address, (u32, u32)>,
    bridges: Vec<Bridge>,
    /// The hops that gain the most on walking, or all if there are few.
    pub(super) swift: Vec<Hop>,
    /// Of the others, the least weighted seconds that one takes for a metre seen from above, and the least
    /// weight of one that is taken at the traveller's speed.
    pub(super) pace: f32,
    pub(super) least_weight: f32,
    pub(super) areas: Vec<Area>,
    boxes: OnceLock<BoxTree>,
}

/// Some link leads from one district to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bridge {
    from: u32,
    pub(super) to: u32,
    pub(super) tags: Tags,
    pub(super) flags: Flags,
}

impl Index {
    pub(super) fn new(network: &Network) -> Self {
        let on = network.placed.iter().filter(|(_, placed)| placed.on);
        let mut hops: Vec<Hop> = on
            .filter_map(|(key, _)| network.hops.get(key.index as usize))
            .flat_map(|hops| hops.iter().copied())
            .collect();
        let pace = |hop: &Hop| match hop.span {
            Span::Seconds(seconds) => {
                hop.weight * seconds / hop.course.from.xz().distance(hop.course.to.xz()).greater(1e-6)
            }
            Span::Metres(_) => f32::INFINITY,
        };
        // Before they are sorted by polygons, whose order depends on the changes that led to the mesh.
        let mut paces: Vec<_> = hops.iter().map(|hop| pace(hop).to_bits()).zip(0..).collect();
        if paces.len() > MOST_SWIFT {
            paces.select_nth_unstable(MOST_SWIFT);
        }
        let (swift, others) = paces.split_at(paces.len().min(MOST_SWIFT));
        let others = others.iter().map(|&(_, place): &(u32, usize)| &hops[place]);
        let by_speed = others.clone().filter(|hop| matches!(hop.span, Span::Metres(_)));
        let (pace, least_weight) = (
            others.map(pace).fold(f32::INFINITY, f32::lesser),
            by_speed.map(|hop| hop.weight).fold(f32::INFINITY, f32::lesser),
        );
        let swift = swift.iter().map(|&(_, place)| hops[place]).collect();

        hops.sort_by_cached_key(|hop| hop.polygons[0]);
        let mut ranges = FxHashMap::default();
        for (place, hop) in (0..).zip(&hops) {
            ranges.entry(hop.polygons[0]).or_insert((place, 0)).1 = place + 1;
        }
        let bridge = |hop: &Hop| {
            let [from, to] = hop.polygons.map(|polygon| network.mesh.district(polygon));
            (from != to).then_some(Bridge { from, to, tags: hop.tags, flags: hop.mark.flags })
        };
        let (bridges, areas) =
            (distinct(hops.iter().filter_map(bridge)), distinct(hops.iter().map(|hop| hop.mark.area)));
        Self { hops, ranges, bridges, swift, pace, least_weight, areas, boxes: OnceLock::new() }
    }

    pub(super) fn all(&self) -> &[Hop] {
        &self.hops
    }

    #[inline]
    pub(super) fn from(&self, polygon: Address) -> &[Hop] {
        self.ranges.get(&polygon).map_or(&[], |&(first, end)| &self.hops[first as usize..end as usize])
    }

    pub(super) fn bridges(&self, district: u32) -> &[Bridge] {
        let rest = &self.bridges[self.bridges.partition_point(|bridge| bridge.from < district)..];
        &rest[..rest.partition_point(|bridge| bridge.from == district)]
    }

    pub(super) fn visit(&self, bounds: &Bounds, network: &Network, visit: &mut impl FnMut(Hop)) {
        let around = |hop: &Hop| Bounds::around(hop.course.points(network.curve(hop)));
        let boxes =
            self.boxes.get_or_init(|| BoxTree::new(&self.hops.iter().map(around).collect::<Vec<_>>()));
        boxes.visit(bounds, &mut |place| visit(self.hops[place]));
    }
}
