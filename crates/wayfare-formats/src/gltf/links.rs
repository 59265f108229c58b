//! Nodes that are marked as links.
//!
//! A link starts at its node, and runs down a chain of empties to the last. Its settings are the node's
//! `extras`, which is where Blender puts custom properties. Other tools put theirs there too, so
//! unknown ones are ignored.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::Value;
use serde_json::value::RawValue;
use wayfare::{Flags, Link, LinkEnd, Mark, Names, Transform};

use super::document::Document;
use crate::error::{Error, Result, quoted, refuse};
use crate::intake::Intake;
use crate::links::WrittenLink;
use crate::marking::{area_named, checked, flag_named, tags_named};

/// The property that marks a link, and the start of a name that does. No ordinary file has it.
const MARKER: &str = "wayfare_link";

/// `places` has each node's transform to the scene, if it is shown. `order` has parents first.
pub(super) fn add_to(
    intake: &mut Intake,
    document: &Document,
    order: &[usize],
    places: &[Option<Transform>],
) -> Result<()> {
    // An end is often a copy of its start, with the same name and properties.
    let mut is_taken = vec![false; places.len()];
    for &index in order.iter().filter(|&&index| places[index].is_some()) {
        if is_taken[index] {
            continue;
        }
        let mut add = || {
            let (name, properties) = (document.node_name(index), Properties::of(document, index));
            let is_named = name.get(..MARKER.len()).is_some_and(|start| start.eq_ignore_ascii_case(MARKER));
            if !properties.boolean(MARKER)?.unwrap_or(is_named) {
                return Ok(());
            }
            let chain = chain(document, index, places)?;
            chain.iter().for_each(|&node| is_taken[node] = true);
            let frames = chain.iter().filter_map(|&node| Some(places[node]?.then(intake.placement)));
            let link = course(&frames.collect::<Vec<_>>(), &properties)?.with_name(name);
            let link = settings(link, &properties, &mut intake.marker.names)?;
            intake.groups.take(WrittenLink { link, group: properties.text("group")? }, intake.level)
        };
        add().map_err(|error| error.within(&document.node_label(index)))?;
    }
    Ok(())
}

/// A link's node, its one child without a mesh, that one's, and so on.
fn chain(document: &Document, start: usize, places: &[Option<Transform>]) -> Result<Vec<usize>> {
    let mut chain = vec![start];
    loop {
        let last = chain[chain.len() - 1];
        let is_empty = |&child: &usize| document.nodes[child].mesh.is_none() && places[child].is_some();
        match document.nodes[last].children.iter().copied().filter(is_empty).collect::<Vec<_>>()[..] {
            [] if last == start => {
                refuse!("this link has no end; give it an empty as a child, where it lands")
            }
            [] => return Ok(chain),
            [next] => chain.push(next),
            [first, second, ..] => refuse!(
                "this link could go on to {} or to {}; keep one, or make one the other's child for a curve",
                document.node_label(first),
                document.node_label(second)
            ),
        }
    }
}

/// A link through the origins of two or more frames.
fn course(frames: &[Transform], properties: &Properties) -> Result<Link> {
    let width = properties.number("width")?.unwrap_or_default();
    if width < 0.0 {
        refuse!("width is {width}, but it must be 0 or above");
    }
    let origin = |frame: &Transform| Vec3::from(frame.apply([0.0; 3]));
    let ends = [frames[0], frames[frames.len() - 1]];
    let [first, last] = ends.map(|frame| {
        (Vec3::from(frame.apply([1.0, 0.0, 0.0])) - origin(&frame)).normalize_or_zero() * (width / 2.0)
    });
    // An end that is turned round would make the ways over the link cross.
    let last = if first.dot(last) < 0.0 { -last } else { last };
    let edge = |frame, half: Vec3| LinkEnd::edge(origin(frame) - half, origin(frame) + half);
    let link = Link::new(edge(&ends[0], first), edge(&ends[1], last));
    Ok(if frames.len() > 2 { link.with_curve(frames.iter().map(origin)) } else { link })
}

fn settings(mut link: Link, properties: &Properties, names: &mut Names) -> Result<Link> {
    link.name = properties.text("name")?.unwrap_or(link.name);
    link.two_way = properties.boolean("two_way")?.unwrap_or(link.two_way);
    link.seconds = properties.number("seconds")?;
    link.weight = properties.number("weight")?.unwrap_or(link.weight);
    link.tags = tags_named(&properties.names("tags")?, names)?;
    link.mark = mark(properties, names)?;
    link.animation = properties.text("animation")?.unwrap_or_default();
    link.user_data = properties.whole("user_data")?.unwrap_or_default();
    link.arc = properties.number("arc")?;
    link.capacity = properties.whole("capacity")?.map(|count| count.try_into().unwrap_or(u32::MAX));
    link.on = properties.boolean("on")?.unwrap_or(link.on);
    Ok(link)
}

/// Names that the level does not have yet are added.
fn mark(properties: &Properties, names: &mut Names) -> Result<Mark> {
    let area = properties.text("area")?.unwrap_or("ground".into());
    let area = area_named(names, &area).or_else(|_| Ok::<_, Error>(names.add_area(checked(&area)?)?))?;
    let mut flags = Flags::NONE;
    for name in properties.names("flags")? {
        flags =
            flags | flag_named(names, &name).or_else(|_| Ok::<_, Error>(names.add_flag(checked(&name)?)?))?;
    }
    Ok(Mark::new(area).with_flags(flags))
}

/// A node's `extras`, by keys in lower case with underscores. A value is parsed only when it is asked for.
struct Properties<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Properties<'a> {
    fn of(document: &'a Document, node: usize) -> Self {
        let extras = document.nodes[node].extras.as_deref();
        let written: Option<BTreeMap<String, &RawValue>> =
            extras.and_then(|extras| serde_json::from_str(extras.get()).ok());
        let plain = |key: String| key.trim().to_ascii_lowercase().replace([' ', '-'], "_");
        Self(written.into_iter().flatten().map(|(key, value)| (plain(key), value)).collect())
    }

    fn get<T>(&self, key: &str, expected: &str, read: impl Fn(Value) -> Option<T>) -> Result<Option<T>> {
        let Some(written) = self.0.get(key).map(|value| value.get()) else { return Ok(None) };
        match serde_json::from_str(written).ok().and_then(read) {
            Some(value) => Ok(Some(value)),
            None => refuse!("{key} is {}, but it must be {expected}", quoted(written.trim_matches('"'))),
        }
    }

    /// Older versions of Blender have only numbers for these.
    fn boolean(&self, key: &str) -> Result<Option<bool>> {
        self.get(key, "a boolean, or the number 0 or 1", |value| match value.as_f64() {
            Some(number) => [0.0, 1.0].contains(&number).then_some(number == 1.0),
            None => value.as_bool(),
        })
    }

    fn number(&self, key: &str) -> Result<Option<f32>> {
        self.get(key, "a finite number", |value| Some(value.as_f64()? as f32).filter(|it| it.is_finite()))
    }

    /// A new property in Blender is a float, so 2.0 counts.
    fn whole(&self, key: &str) -> Result<Option<u64>> {
        self.get(key, "a whole number, 0 or above", |value| {
            let float = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
            value.as_u64().or(float.map(|number| number as u64))
        })
    }

    /// Blank text counts as none.
    fn text(&self, key: &str) -> Result<Option<String>> {
        let text = self.get(key, "text", |value| Some(value.as_str()?.trim().to_owned()))?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    fn names(&self, key: &str) -> Result<Vec<String>> {
        let names =
            self.get(key, "text with commas between names, or a list of names", |value| match value {
                Value::String(text) => Some(text.split(',').map(String::from).collect()),
                list => serde_json::from_value::<Vec<String>>(list).ok(),
            })?;
        Ok(names
            .iter()
            .flatten()
            .map(|name| name.trim().to_owned())
            .filter(|name| !name.is_empty())
            .collect())
    }
}
