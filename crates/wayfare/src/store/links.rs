//! The layout of links, and of the part that holds them.

use std::sync::Arc;

use super::bytes::{Stored, damaged, stored_fields, stored_wrappers, take};
use crate::area::Tags;
use crate::error::{Result, require_rate};
use crate::geometry::{Link, LinkEnd, LinkGroup, Origin};
use crate::handle::{Arena, LinkGroupId, LinkId};
use crate::link::{LinkTable, Source};
use crate::mesh::Leap;
use crate::path::{Course, Passage};
use crate::profile::Jump;

stored_wrappers!(Tags, LinkId, LinkGroupId);
stored_fields!(LinkEnd { points, facing, storey, area });
stored_fields!(Link {
    name,
    from,
    to,
    two_way,
    seconds,
    weight,
    tags,
    mark,
    animation,
    user_data,
    curve,
    arc,
    capacity,
    extents,
    group,
    on
});
stored_fields!(LinkGroup { name, tags, weight, on });
stored_fields!(Jump { up, down, across, gravity, mark });
stored_fields!(Leap { from, to, bulge, ways });
stored_fields!(Course { from, to, bulge, is_reversed });

impl Stored for Source {
    fn put(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Game => 0,
            Self::Level => 1,
            Self::Mesh(profile) => 2 + profile,
        }
        .put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Ok(match u32::take(input)? {
            0 => Self::Game,
            1 => Self::Level,
            number => Self::Mesh(number - 2),
        })
    }
}

impl Stored for LinkTable {
    fn put(&self, out: &mut Vec<u8>) {
        let mut links = Arena::default();
        links.added = self.placed.added;
        self.placed
            .iter()
            .for_each(|(key, placed)| Arena::put(&mut links, key, (placed.link.clone(), placed.source)));
        (self.groups.clone(), links).put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let (groups, links): (Arena<LinkGroup>, Arena<(Arc<Link>, Source)>) = take(input)?;
        let in_links = |error| damaged(&format!("{error}"));
        groups
            .iter()
            .try_for_each(|(_, group)| require_rate("a group's weight", group.weight))
            .map_err(in_links)?;
        let mut table = Self { groups, ..Self::default() };
        table.placed.added = links.added;
        for (key, (link, source)) in links.iter() {
            let placed = table.place(link.clone(), *source).map_err(in_links)?;
            Arena::put(&mut table.placed, key, placed);
        }
        Ok(table)
    }
}

/// It must be in the level's frame. It has its own copy of its link, which may have gone since.
impl Stored for Passage {
    fn put(&self, out: &mut Vec<u8>) {
        ((self.id, self.link.clone()), ((self.course, self.lead), (self.seconds, self.lift))).put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let ((id, link), ((course, lead), (seconds, lift))) = take(input)?;
        Ok(Self { id, link, course, lead, seconds, origin: Origin::default(), lift })
    }
}
