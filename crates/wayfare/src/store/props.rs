//! The layout of the part that holds what is loaded, and the props.

use std::sync::Arc;

use super::bytes::{Stored, damaged, take, verify};
use super::level::{put_geometry, take_geometry, verify_prisms};
use crate::error::{Error, Result};
use crate::geometry::{Content, Coverage, Layout, Level, Prism, Prop, Solid, Transform, Triangles};
use crate::handle::Key;
use crate::math::{Lists, distinct};

const OBSTACLE: u8 = 0;
const ZONE: u8 = 1;
const GEOMETRY: u8 = 2;

pub(super) fn put_layout(layout: &Layout, out: &mut Vec<u8>) {
    let Coverage { lines: [xs, zs], fields } = &layout.coverage;
    (xs.to_vec(), (zs.to_vec(), fields.to_vec())).put(out);
    (layout.props.added, layout.props.iter().count() as u32).put(out);
    for (Key { index, generation }, prop) in layout.props.iter() {
        let (content, transform) = prop.given();
        ((index, generation), transform.to_numbers()).put(out);
        content.put(out);
    }
}

pub(super) fn take_layout(input: &mut &[u8]) -> Result<Layout> {
    let (xs, (zs, fields)): (Vec<f32>, (Vec<f32>, Vec<bool>)) = take(input)?;
    let coverage = Coverage { lines: [xs.into(), zs.into()], fields: fields.into() };
    verify(coverage.is_sound(), "its regions are malformed")?;
    let mut layout = Layout { coverage, ..Layout::default() };
    let (added, count): (u32, u32) = take(input)?;
    layout.props.added = added;
    for _ in 0..count {
        let ((index, generation), numbers) = take(input)?;
        verify((index as usize) < Layout::MOST_PROPS, "a prop's id is out of range")?;
        let prop = Prop::new(Arc::new(take(input)?), Transform::from_numbers(numbers)).map_err(in_prop)?;
        layout.props.put(Key { index, generation }, prop);
    }
    Ok(layout)
}

/// What a later layout has otherwise. Both must have the same regions loaded.
pub(crate) fn put_prop_changes(earlier: &Layout, later: &Layout, out: &mut Vec<u8>) {
    let keys = distinct(earlier.differences(later).into_iter().map(|(key, _)| key));
    ((later.is_same(earlier), later.props.added), keys.len()).put(out);
    for key in keys {
        let given = later.props.get(key).map(Prop::given);
        (key, given.map(|(_, transform)| transform.to_numbers())).put(out);
        if let Some((content, _)) = given.filter(|_| earlier.props.get(key).is_none()) {
            content.put(out);
        }
    }
}

pub(crate) fn take_prop_changes(earlier: &Layout, input: &mut &[u8]) -> Result<Layout> {
    let (mut later, ((is_same, added), count)) = (earlier.clone(), take::<((bool, u32), usize)>(input)?);
    later.props.added = added;
    if !is_same {
        later.props.touch();
    }
    for _ in 0..count {
        let (key, numbers): (Key, Option<_>) = take(input)?;
        let Some(numbers) = numbers else {
            later.props.remove(key);
            continue;
        };
        verify((key.index as usize) < Layout::MOST_PROPS, "a prop's id is out of range")?;
        let content =
            earlier.props.get(key).map_or_else(|| take(input), |prop| Ok(prop.given().0.clone()))?;
        later.props.put(key, Prop::new(content, Transform::from_numbers(numbers)).map_err(in_prop)?);
    }
    Ok(later)
}

fn in_prop(error: Error) -> Error {
    damaged(&format!("in a prop, {error}"))
}

impl Stored for Content {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Obstacle(solid) => {
                OBSTACLE.put(out);
                solid.prisms.put(out);
                solid.mesh.put(out);
                solid.parts.put(out);
                solid.shells().put(out);
            }
            Self::Zone(prisms, mark) => {
                ZONE.put(out);
                prisms.put(out);
                mark.put(out);
            }
            Self::Geometry(level) => {
                (GEOMETRY, level.voxel_size).put(out);
                put_geometry(level, out);
            }
        }
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let take_prisms = |input: &mut &[u8]| {
            let prisms: Vec<Prism> = take(input)?;
            verify_prisms(prisms.iter()).map(|()| prisms)
        };
        match take(input)? {
            OBSTACLE => {
                let (prisms, mesh): (_, Triangles) = (take_prisms(input)?, take(input)?);
                let (parts, shells): (Lists<u32>, Lists<u32>) = take(input)?;
                mesh.check().map_err(in_prop)?;
                let mut named = parts.items().iter().chain(shells.items());
                verify(
                    named.all(|&triangle| (triangle as usize) < mesh.indices.len()),
                    "an obstacle is malformed",
                )?;
                Ok(Self::Obstacle(Solid::from_parts(prisms, mesh, parts, &shells)))
            }
            ZONE => Ok(Self::Zone(take_prisms(input)?, take(input)?)),
            GEOMETRY => {
                let mut level = Level::new();
                level.voxel_size = take(input)?;
                take_geometry(&mut level, input)?;
                Ok(Self::of_geometry(level))
            }
            _ => Err(damaged("a prop is of no known kind")),
        }
    }
}
