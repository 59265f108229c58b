//! The changes of a scene that switch or remove links.

use wayfare::{LinkGroupId, LinkId, World};

use crate::error::{Error, Result, quoted};
use crate::text::nearest_name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinkChange {
    Switch { on: bool },
    Remove,
}

impl LinkChange {
    /// Changes every link and group with this name.
    pub(crate) fn apply(self, name: &str, world: &mut World) -> Result<()> {
        let links: Vec<_> = links(world).filter(|(_, own)| own == name).collect();
        let groups: Vec<_> = groups(world).filter(|(_, own)| own == name).collect();
        if links.is_empty() && groups.is_empty() {
            return Err(absence(name, world));
        }
        links.into_iter().try_for_each(|(id, _)| match self {
            Self::Switch { on } => world.switch_link(id, on),
            Self::Remove => world.remove_link(id),
        })?;
        Ok(groups.into_iter().try_for_each(|(id, _)| match self {
            Self::Switch { on } => world.switch_link_group(id, on),
            Self::Remove => world.remove_link_group(id),
        })?)
    }
}

fn links(world: &World) -> impl Iterator<Item = (LinkId, String)> {
    world.links().filter_map(|id| Some((id, world.link(id).ok()?.name)))
}

fn groups(world: &World) -> impl Iterator<Item = (LinkGroupId, String)> {
    world.link_groups().filter_map(|id| Some((id, world.link_group(id).ok()?.name.clone())))
}

fn absence(name: &str, world: &World) -> Error {
    let known: Vec<_> = links(world).map(|link| link.1).chain(groups(world).map(|group| group.1)).collect();
    let known: Vec<_> = known.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
    let fix = match nearest_name(name, &known) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => "give a [[link]] that name".into(),
    };
    Error::new(format!("no link or group has this name, or an earlier change has removed it; {fix}"))
}
