//! Links on their way from a scene or a level file into a world.

use wayfare::{Level, Link, LinkGroup, UpAxis, World};

use crate::error::{Error, Result, quoted, refuse};

/// A link, and the name of its group if it has one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenLink {
    pub(crate) link: Link,
    pub(crate) group: Option<String>,
}

/// Groups with their links. Only a world has groups, so these travel beside the level.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Groups(Vec<(LinkGroup, Vec<Link>)>);

impl WrittenLink {
    /// From the level's own axes, which a tool may still change after the scene has been read.
    pub(crate) fn to_engine(&self, up: UpAxis) -> Result<Self> {
        let written = &self.link;
        let mut link = written.clone().transformed(up.transform());
        for (end, written_end) in [(&mut link.from, written.from), (&mut link.to, written.to)] {
            end.storey = written_end.storey;
            if let Some(([0.0, _, 0.0], facing)) = end.facing.zip(written_end.facing) {
                let title = title(written, UpAxis::Y);
                refuse!("{title} has a facing of {facing:?}; give one that is not straight up or down");
            }
        }
        link.extents = written.extents.map(|extents| up.to_engine(extents).map(f32::abs));
        Ok(Self { link, group: self.group.clone() })
    }
}

impl Groups {
    pub(crate) fn new(groups: &[LinkGroup]) -> Self {
        Self(groups.iter().map(|group| (group.clone(), Vec::new())).collect())
    }

    /// Puts a link in its group, which is made if it is new, or else in the level.
    pub(crate) fn take(&mut self, WrittenLink { link, group }: WrittenLink, level: &mut Level) -> Result<()> {
        link.check().map_err(|error| Error::from(error).without_settings())?;
        let Some(name) = group else { return Ok(level.add_link(link)?) };
        match self.0.iter_mut().find(|(group, _)| group.name == name) {
            Some((_, links)) => links.push(link),
            None => self.0.push((LinkGroup::new().with_name(name), vec![link])),
        }
        Ok(())
    }

    pub(crate) fn link_count(&self) -> usize {
        self.0.iter().map(|(_, links)| links.len()).sum()
    }

    pub(crate) fn add_to(self, world: &mut World) -> Result<()> {
        for (group, links) in self.0 {
            let id = world.add_link_group(group)?;
            links.into_iter().try_for_each(|link| world.add_link(link.with_group(id)).map(drop))?;
        }
        Ok(())
    }

    /// Gives a level the links, each with its group's terms as its own.
    pub(crate) fn dissolve_into(self, level: &mut Level) -> Result<()> {
        for (group, links) in self.0 {
            for link in links {
                let (tags, weight) = (link.tags | group.tags, link.weight * group.weight);
                let on = link.on && group.on;
                level.add_link(link.with_tags(tags).with_weight(weight).with_on(on))?;
            }
        }
        Ok(())
    }
}

/// What a message calls a link. Without a name it has its ends, turned from the engine's axes to `up`.
pub(crate) fn title(link: &Link, up: UpAxis) -> String {
    let [from, to] = middles(link).map(|point| shown(up.from_engine(point)));
    match link.name.as_str() {
        "" => format!("the link from {from} to {to}"),
        name => format!("the link {}", quoted(name)),
    }
}

/// The middle of each end.
pub(crate) fn middles(link: &Link) -> [[f32; 3]; 2] {
    [link.from.points, link.to.points]
        .map(|[first, second]| [0, 1, 2].map(|axis| first[axis].midpoint(second[axis])))
}

/// A point as a scene has it, to the millimetre.
pub(crate) fn shown(point: [f32; 3]) -> String {
    let [x, y, z] = point.map(|value| (f64::from(value) * 1e3).round() / 1e3 + 0.0);
    format!("[{x}, {y}, {z}]")
}
