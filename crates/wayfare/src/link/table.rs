//! The links that have been placed, and their groups. All points are in the level's frame.

use std::sync::Arc;

use crate::area::Tags;
use crate::error::{Result, require_rate};
use crate::geometry::{Link, LinkGroup};
use crate::handle::{Arena, LinkGroupId, LinkId, stale};

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinkTable {
    pub(crate) placed: Arena<Placed>,
    pub(crate) groups: Arena<LinkGroup>,
}

#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(crate) link: Arc<Link>,
    pub(crate) source: Source,
    /// With its group's.
    pub(super) tags: Tags,
    pub(super) weight: f32,
    pub(super) on: bool,
}

/// An edit compares all on its page, and most of those are the very same.
impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        (self.source, self.tags, self.weight, self.on) == (other.source, other.tags, other.weight, other.on)
            && (Arc::ptr_eq(&self.link, &other.link) || self.link == other.link)
    }
}

/// What a link came with. It goes when that is replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Game,
    Level,
    /// That of the profile with this index, which alone it serves.
    Mesh(u32),
}

impl LinkTable {
    pub(crate) fn add(&mut self, link: Link, source: Source) -> Result<LinkId> {
        let key = self.placed.add(self.place(link.into(), source)?);
        Link::check_count(key.index as usize + 1).inspect_err(|_| _ = self.placed.remove(key))?;
        Ok(LinkId(key))
    }

    pub(crate) fn get(&self, id: LinkId) -> Result<&Placed> {
        let fix = match id.is_generated() {
            true => {
                "a generated link cannot be changed by itself, so forbid jumps there or exclude their flags"
            }
            false => "use one that this world gave out, and that has not been removed",
        };
        self.placed.get(id.0).ok_or_else(|| stale("link id", fix))
    }

    pub(crate) fn set(&mut self, id: LinkId, link: Link) -> Result<()> {
        let placed = self.place(link.into(), self.get(id)?.source)?;
        self.placed.put(id.0, placed);
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: LinkId) -> Result<()> {
        self.get(id)?;
        self.placed.remove(id.0);
        Ok(())
    }

    /// Puts some links in the place of those of one source, unless they are the same.
    pub(crate) fn replace(&mut self, source: Source, links: &[Link]) -> Result<()> {
        let mut old: Vec<_> = self
            .placed
            .iter()
            .filter(|(_, placed)| placed.source == source)
            .map(|(key, placed)| (key, placed.link.clone()))
            .collect();
        old.sort_by_key(|(key, _)| key.generation);
        if !old.iter().map(|(_, link)| &**link).eq(links) {
            old.into_iter().for_each(|(key, _)| _ = self.placed.remove(key));
            links.iter().try_for_each(|link| self.add(link.clone(), source).map(drop))?;
        }
        Ok(())
    }

    pub(crate) fn add_group(&mut self, group: LinkGroup) -> Result<LinkGroupId> {
        require_rate("weight", group.weight).map(|()| LinkGroupId(self.groups.add(group)))
    }

    pub(crate) fn group(&self, id: LinkGroupId) -> Result<&LinkGroup> {
        self.groups.get(id.0).ok_or_else(|| {
            stale("link group id", "use one that this world gave out, and that has not been removed")
        })
    }

    /// With no new group, it goes, and so do its links.
    pub(crate) fn set_group(&mut self, id: LinkGroupId, group: Option<LinkGroup>) -> Result<()> {
        self.group(id)?;
        let members: Vec<_> = self
            .placed
            .iter()
            .filter(|(_, placed)| placed.link.group == Some(id))
            .map(|(key, placed)| (key, placed.clone()))
            .collect();
        let Some(group) = group else {
            self.groups.remove(id.0);
            members.into_iter().for_each(|(key, _)| _ = self.placed.remove(key));
            return Ok(());
        };
        require_rate("weight", group.weight)?;
        self.groups.put(id.0, group);
        for (key, Placed { link, source, .. }) in members {
            self.placed.put(key, self.place(link, source)?);
        }
        Ok(())
    }

    /// Checks a link, and adds its group's terms to its own.
    pub(crate) fn place(&self, link: Arc<Link>, source: Source) -> Result<Placed> {
        link.check()?;
        let group = link.group.map(|id| self.group(id)).transpose()?;
        let (tags, weight, on) =
            group.map_or((Tags::NONE, 1.0, true), |group| (group.tags, group.weight, group.on));
        Ok(Placed { tags: tags | link.tags, weight: weight * link.weight, on: on && link.on, link, source })
    }
}
