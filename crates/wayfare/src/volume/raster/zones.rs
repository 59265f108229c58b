//! Zones in the air: those that block it, and those that mark it.

use super::voxels::{Columns, SIDE, bits_between};
use crate::area::Mark;
use crate::geometry::Prism;
use crate::geometry::footprint::{Frame, GRAZE, cells_between};
use crate::math::{Vec2, Vec3, Vec3Swizzles, edges};

/// The voxels of a tile that a prism reaches into, once it is grown by `reach` voxels.
pub(crate) fn voxels_of(prism: &Prism, frame: &Frame, reach: Vec3) -> Columns {
    let (bounds, whole) = (prism.bounds(), 0..SIDE as i32);
    let (low, high) = (frame.place(bounds.low()) - reach, frame.place(bounds.high()) + reach);
    let (bits, xs) = (bits_between(low.y, high.y), cells_between((low.x, high.x), &whole));
    let mut columns = [[0; SIDE]; SIDE];
    for z in cells_between((low.z, high.z), &whole) {
        xs.clone().for_each(|x| columns[z as usize][x as usize] = bits);
    }
    for (from, to) in edges(&prism.outline) {
        let (corner, inward) =
            (frame.place(Vec3::new(from.x, 0.0, from.y)).xz(), (to - from).normalize_or_zero().perp());
        let least_depth = GRAZE - reach.x - inward.abs().element_sum() / 2.0;
        for (z, row) in columns.iter_mut().enumerate() {
            for (x, column) in row.iter_mut().enumerate() {
                let inside = inward.dot(Vec2::new(x as f32, z as f32) + 0.5 - corner) > least_depth;
                *column = if inside { *column } else { 0 };
            }
        }
    }
    columns
}

/// The voxels of each mark in a tile. None has two, and the default mark has no entry.
#[derive(Default)]
pub(crate) struct Paints(pub(crate) Vec<(Mark, Columns)>);

impl Paints {
    /// Paints over what was there.
    pub(crate) fn add(&mut self, mark: Mark, added: &Columns) {
        if mark != Mark::default() && self.0.iter().all(|(other, _)| *other != mark) {
            self.0.push((mark, [[0; SIDE]; SIDE]));
        }
        for (other, columns) in &mut self.0 {
            let paint = if *other == mark { u32::MAX } else { 0 };
            columns
                .as_flattened_mut()
                .iter_mut()
                .zip(added.as_flattened())
                .for_each(|(old, new)| *old = *old & !new | paint & new);
        }
        self.0.retain(|(_, columns)| columns.as_flattened().iter().any(|&column| column != 0));
    }
}
