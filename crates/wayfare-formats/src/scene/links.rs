//! A scene's `[[link]]` and `[link_group.NAME]` tables, and the tags and jumps of its profiles.

use wayfare::{Jump, Level, Link, LinkEnd, LinkGroup, Mark, Names, Tags, World};

use super::areas::flag_names;
use super::table::{Table, Value};
use crate::error::{Error, Result, quoted, refuse};
use crate::level::LevelSource;
use crate::links::WrittenLink;
use crate::marking::{area_named, mark_named, tags_named};
use crate::text::nearest_name;

const KEYS: [&str; 17] = [
    "from",
    "to",
    "name",
    "two_way",
    "seconds",
    "weight",
    "tags",
    "area",
    "flags",
    "animation",
    "user_data",
    "curve",
    "arc",
    "capacity",
    "extents",
    "on",
    "group",
];

/// A table's `tags`. New names are added.
pub(super) fn tags(table: &Table, names: &mut Names) -> Result<Option<Tags>> {
    table.optional("tags", |list| tags_named(&list.texts()?, names))
}

pub(super) fn group(name: &str, table: &Table, names: &mut Names) -> Result<LinkGroup> {
    let mut group = LinkGroup::new().with_name(name);
    table.allow(&["tags", "weight", "on"])?;
    group.tags = tags(table, names)?.unwrap_or(group.tags);
    group.weight = table.optional("weight", Value::number)?.unwrap_or(group.weight);
    group.on = table.optional("on", Value::boolean)?.unwrap_or(group.on);
    World::new(Level::new()).add_link_group(group.clone()).map_err(|error| refusal(table, error))?;
    Ok(group)
}

/// It stays in the level's own axes. The level has its groups already.
pub(super) fn link(table: &Table, level: &LevelSource, names: &mut Names) -> Result<WrittenLink> {
    table.allow(&KEYS)?;
    let [from, to] = ["from", "to"].map(|key| table.required(key, |value| end(value, names)));
    let link = Link::new(from?, to?)
        .with_mark(mark(table, level, names)?)
        .with_tags(tags(table, names)?.unwrap_or_default());
    let link = table.values().into_iter().try_fold(link, setting)?;
    if let Some(arc) = table.get("arc").filter(|_| !link.curve.is_empty()) {
        return Err(arc.error("a link has an arc or a curve, but not both; remove one"));
    }
    // Facings can be judged only once it is settled which way is up.
    let mut unfaced = link.clone();
    (unfaced.from.facing, unfaced.to.facing) = (None, None);
    unfaced.check().map_err(|error| refusal(table, error))?;
    Ok(WrittenLink { link, group: table.optional("group", |name| group_name(name, &level.link_groups))? })
}

fn setting(link: Link, value: Value) -> Result<Link> {
    Ok(match value.key() {
        "name" => link.with_name(value.name()?),
        "two_way" => link.with_two_way(value.boolean()?),
        "seconds" => link.with_seconds(value.number()?),
        "weight" => link.with_weight(value.number()?),
        "animation" => link.with_animation(value.text()?),
        "user_data" => link.with_user_data(value.whole()?),
        "curve" => link.with_curve(value.triples()?),
        "arc" => link.with_arc(value.number()?),
        "capacity" => link.with_capacity(value.whole()?.try_into().unwrap_or(u32::MAX)),
        "extents" => link.with_extents(value.triple()?),
        "on" => link.with_on(value.boolean()?),
        _ => link,
    })
}

fn end(value: Value, names: &Names) -> Result<LinkEnd> {
    let Ok(table) = value.table() else { return place(value) };
    table.allow(&["at", "facing", "storey", "area"])?;
    let mut end = table.required("at", place)?;
    end.facing = table.optional("facing", Value::triple)?;
    end.storey = table.optional("storey", Value::number)?;
    end.area = table.optional("area", |name| area_named(names, &name.name()?))?;
    Ok(end)
}

fn place(value: Value) -> Result<LinkEnd> {
    match value.triples()?[..] {
        [point] => Ok(LinkEnd::point(point)),
        [first, second] => Ok(LinkEnd::edge(first, second)),
        _ => refuse!("{} must be a point, as [x, y, z], or an edge, as [[x, y, z], [x, y, z]]", value.key()),
    }
}

fn group_name(value: Value, groups: &[LinkGroup]) -> Result<String> {
    let (name, known) = (value.name()?, groups.iter().map(|group| group.name.as_str()).collect::<Vec<_>>());
    let fix = match nearest_name(&name, &known) {
        _ if known.contains(&name.as_str()) => return Ok(name),
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => "add a [link_group.NAME] for it".into(),
    };
    refuse!("the scene has no link group called {}; {fix}", quoted(&name))
}

/// A profile's `jump`, which is checked with that profile.
pub(super) fn jump(value: Value, level: &LevelSource, names: &mut Names) -> Result<Jump> {
    let table = value.table()?;
    table.allow(&["up", "down", "across", "gravity", "area", "flags"])?;
    let [up, down, across] = ["up", "down", "across"].map(|key| table.required(key, Value::number));
    let jump = Jump::new(up?, down?, across?).with_mark(mark(&table, level, names)?);
    Ok(jump.with_gravity(table.optional("gravity", Value::number)?.unwrap_or(jump.gravity)))
}

/// A table's `area` and `flags`.
pub(super) fn mark(table: &Table, level: &LevelSource, names: &mut Names) -> Result<Mark> {
    let area = table.optional("area", Value::name)?;
    mark_named(area.as_deref().unwrap_or("ground"), &flag_names(table)?, level, names)
        .map_err(|error| table.locate(error))
}

/// An error on the line of its key, which is none of the level's or a profile's.
pub(super) fn refusal(table: &Table, error: wayfare::Error) -> Error {
    table.locate(error.into()).without_settings()
}
