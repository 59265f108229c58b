//! The layout of a level's two parts: its settings, and its geometry.

use super::bytes::{Stored, damaged, put_list, stored_fields, take, verify};
use crate::area::Mark;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Level, Prism, Triangles, Zone};
use crate::math::Lists;

stored_fields!(Prism { outline, bottom, top });
stored_fields!(Triangles { vertices, indices });

fn in_level(error: Error) -> Error {
    damaged(&format!("in the level, {error}"))
}

pub(super) fn put_settings(level: &Level, out: &mut Vec<u8>) {
    level.up_axis().put(out);
    put_list(level.bounds_boxes(), out);
    level.voxel_size.put(out);
    level.cleanup().put(out);
    level.names().areas.put(out);
    level.names().flags.put(out);
    level.names().tags.put(out);
    level.zones.put(out);
    level.blockers.put(out);
    level.no_jumps.put(out);
}

pub(super) fn take_settings(input: &mut &[u8]) -> Result<Level> {
    let mut level = Level::new();
    level.set_up_axis(take(input)?);
    level.set_bounds_boxes(take::<Vec<Bounds>>(input)?).map_err(in_level)?;
    take::<Option<f32>>(input)?
        .map_or(Ok(()), |size| level.add_blocks(size, Vec::new()))
        .map_err(in_level)?;
    level.set_cleanup(take(input)?).map_err(in_level)?;
    take::<Vec<String>>(input)?
        .iter()
        .try_for_each(|name| level.names_mut().add_area(name).map(drop))
        .map_err(in_level)?;
    take::<Vec<String>>(input)?
        .iter()
        .try_for_each(|name| level.names_mut().add_flag(name).map(drop))
        .map_err(in_level)?;
    take::<Vec<String>>(input)?
        .iter()
        .try_for_each(|name| level.names_mut().add_tag(name).map(drop))
        .map_err(in_level)?;
    (level.zones, level.blockers, level.no_jumps) = (take(input)?, take(input)?, take(input)?);
    verify_prisms(level.zones.iter().map(|(prism, _)| prism).chain(&level.blockers).chain(&level.no_jumps))?;
    Ok(level)
}

pub(super) fn verify_prisms<'a>(mut prisms: impl Iterator<Item = &'a Prism>) -> Result<()> {
    verify(prisms.all(|prism| (3..=Zone::MAX_CORNERS).contains(&prism.outline.len())), "a zone is malformed")
}

/// A checksum of a level's geometry. Like a bake, it does not depend on the order of the triangles.
pub(crate) fn stamp_of(level: &Level) -> u32 {
    let checksum = |triangle: usize| {
        let mark = level.mark(level.mark_number(triangle));
        let corners =
            level.triangle(triangle).into_iter().flat_map(|corner| corner.to_array().map(f32::to_bits));
        let mix = |hash: u64, word: u32| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (corners.chain([mark.area.number().into(), mark.flags.bits()]).fold(1, mix) >> 32) as u32
    };
    (0..level.triangle_count()).map(checksum).fold(0, u32::wrapping_add)
}

pub(super) fn put_geometry(level: &Level, out: &mut Vec<u8>) {
    level.triangles.put(out);
    level.marks.put(out);
    level.mark_numbers.put(out);
    level.shells.triangles.put(out);
    level.blocks.put(out);
}

pub(super) fn take_geometry(level: &mut Level, input: &mut &[u8]) -> Result<()> {
    let (triangles, marks, numbers): (Triangles, Vec<Mark>, Vec<u16>) =
        (take(input)?, take(input)?, take(input)?);
    let count = triangles.indices.len();
    let shells: Lists<u32> = take(input)?;
    let marked = numbers.len() <= count && numbers.iter().all(|&number| usize::from(number) <= marks.len());
    verify(
        marked && shells.items().iter().all(|&triangle| (triangle as usize) < count),
        "the level's geometry is malformed",
    )?;
    triangles.check().and_then(|()| level.add_triangles(triangles, &[], &shells)).map_err(in_level)?;
    (level.marks, level.mark_numbers) = (marks, numbers);
    let blocks = take(input)?;
    level.voxel_size.map_or(Ok(()), |size| level.add_blocks(size, blocks)).map_err(in_level)
}
