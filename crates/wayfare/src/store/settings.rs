//! The layout of profiles, marks and filters.

use super::bytes::{Stored, damaged, stored_fields, take};
use crate::area::{Area, Filter, Flags, Mark};
use crate::error::Result;
use crate::geometry::{Cleanup, UpAxis};
use crate::profile::{Anchor, Moves, Profile};
use crate::search::{Search, SearchTuning};

stored_fields!(Mark { area, flags });
stored_fields!(Filter { include, exclude, costs });
stored_fields!(Cleanup { closed_solids, seeds, min_island });
stored_fields!(SearchTuning { heuristic_scale, unit_cost, size_compensation });
stored_fields!(Profile {
    name,
    moves,
    radius,
    height,
    step_height,
    max_slope,
    cell_size,
    cell_height,
    voxel_size,
    speed,
    fly_speed,
    fly_weight,
    filter,
    search,
    tuning,
    partial,
    anchor,
    grow_solids,
    min_altitude,
    max_altitude,
    min_above_ground,
    max_above_ground
});

/// Stores an enum as its place in the list.
macro_rules! stored_choices {
    ($name:ty, $choices:expr) => {
        impl Stored for $name {
            fn put(&self, out: &mut Vec<u8>) {
                ($choices.iter().position(|choice| choice == self).unwrap_or_default() as u8).put(out);
            }

            fn take(input: &mut &[u8]) -> Result<Self> {
                $choices
                    .get(usize::from(u8::take(input)?))
                    .copied()
                    .ok_or_else(|| damaged("a choice is out of range"))
            }
        }
    };
}

stored_choices!(Moves, [Moves::Walk, Moves::Fly, Moves::WalkAndFly]);
stored_choices!(Search, [Search::Fast, Search::Shortest, Search::AStar, Search::Theta, Search::LazyTheta]);
stored_choices!(Anchor, [Anchor::Feet, Anchor::Center]);
stored_choices!(UpAxis, [UpAxis::Y, UpAxis::Z]);

impl Stored for Area {
    fn put(&self, out: &mut Vec<u8>) {
        self.number().put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Self::new(take(input)?).ok_or_else(|| damaged("an area is out of range"))
    }
}

impl Stored for Flags {
    fn put(&self, out: &mut Vec<u8>) {
        self.bits().put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        take(input).map(Self::from_bits)
    }
}
