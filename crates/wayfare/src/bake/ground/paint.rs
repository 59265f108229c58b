//! Gives each floor the mark of the triangle that it lies on.
//!
//! This is a second pass, and only in tiles that have a marked triangle, so plain levels pay nothing.

use super::floors::Floors;
use super::{Rules, TILE};
use crate::bake::bins::Bin;
use crate::geometry::Level;
use crate::geometry::footprint::{Footprint, Frame, cells_between, extremes, normal_of};
use crate::math::{Vec2, Vec3Swizzles, turn};

#[derive(Default)]
pub(super) struct Paint {
    /// For each floor, the best claim so far: its rank above the number of its mark. Empty if no
    /// triangle is marked.
    claims: Vec<u32>,
}

impl Paint {
    /// The number of a floor's mark in the level.
    #[inline(always)]
    pub(super) fn of(&self, floor: u32) -> u16 {
        self.claims.get(floor as usize).map_or(0, |&claim| claim as u16)
    }

    pub(super) fn apply(&mut self, level: &Level, bin: &Bin, frame: &Frame, rules: &Rules, floors: &Floors) {
        self.claims.clear();
        if !level.has_marks() || bin.items().all(|triangle| level.mark_number(triangle) == 0) {
            return;
        }
        self.claims.resize(floors.len(), 0);
        let inner = rules.border as i32..(rules.border + TILE) as i32;
        for triangle in
            bin.items().filter(|&triangle| rules.can_walk_on(normal_of(&level.triangle(triangle))))
        {
            let corners = frame.place_triangle(level.triangle(triangle));
            let (footprint, (low, high), [a, b, c]) =
                (Footprint::<1>::new(&corners, None), extremes(&corners), corners.map(|corner| corner.xz()));
            for z in cells_between((low.z, high.z), &inner) {
                let row = footprint.row(z);
                for x in cells_between(row.reach(), &inner) {
                    let (middle, height) = (
                        Vec2::new(x as f32 + 0.5, z as f32 + 0.5),
                        row.heights(x as f32, footprint.across(x)).w,
                    );
                    let covers =
                        turn(a, b, middle) <= 0.0 && turn(b, c, middle) <= 0.0 && turn(c, a, middle) <= 0.0;
                    for floor in floors.over((x - inner.start) as usize, (z - inner.start) as usize) {
                        // The triangle at the floor's own height wins, then the one under the
                        // cell's middle, then the later mark.
                        let apart = (floors.height(floor) - height).abs();
                        let rank = 2 * u32::from(apart <= rules.body.cell_height / 2.0) + u32::from(covers);
                        if apart <= rules.body.step + rules.body.cell_height {
                            self.claims[floor as usize] = self.claims[floor as usize]
                                .max(rank << 16 | u32::from(level.mark_number(triangle)));
                        }
                    }
                }
            }
        }
    }
}
