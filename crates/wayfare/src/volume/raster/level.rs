//! Marks the voxels that a level's own triangles and cubes block. Only a bake needs it.

use super::Rules;
use super::voxels::{LEAST_GROWTH, Voxels, bits_between, fill};
use crate::geometry::Bounds;
use crate::geometry::footprint::{Frame, GRAZE, Growth, normal_of};
use crate::math::Vec3;

impl Rules {
    fn follows_ground(&self) -> bool {
        self.least_above_ground.is_some() || self.most_above_ground.is_some()
    }
}

impl Voxels {
    #[inline(always)]
    pub(crate) fn add_triangle(&mut self, corners: [Vec3; 3], frame: &Frame, rules: &Rules) {
        let placed = frame.place_triangle(corners);
        self.add_wall(&placed, rules);
        if rules.follows_ground() && normal_of(&corners).y > 0.0 {
            let (least, most) = (rules.least_above_ground, rules.most_above_ground);
            self.sweep::<1>(
                &placed,
                Growth { sphere: LEAST_GROWTH, ..Growth::default() },
                |blocked, low_enough, low, high| {
                    *blocked |= least.map_or(0, |least| bits_between(low, high + least - 2.0 * LEAST_GROWTH));
                    *low_enough |=
                        most.map_or(0, |most| bits_between(low, low + most + 2.0 * LEAST_GROWTH - 1.0));
                },
            );
        }
    }

    pub(crate) fn add_block(&mut self, block: Bounds, frame: &Frame, rules: &Rules) {
        let (low, high, reach) = (frame.place(block.low()), frame.place(block.high()), rules.growth.reach());
        fill(&mut self.blocked, low - reach, high + reach);
        if let Some(least) = rules.least_above_ground {
            fill(&mut self.blocked, low, high + Vec3::Y * least);
        }
        if let Some(most) = rules.most_above_ground {
            fill(&mut self.low_enough, low, high + Vec3::Y * (most + 2.0 * GRAZE - 1.0));
        }
    }

    pub(crate) fn are_all(&self, word: u32) -> bool {
        self.blocked.as_flattened().iter().fold(0, |differences, column| differences | (column ^ word)) == 0
    }
}
