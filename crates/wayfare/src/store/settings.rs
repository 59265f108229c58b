//! The layout of profiles, marks and filters.

use super::bytes::{Stored, damaged, stored_choices, stored_fields, take};
use crate::area::{Area, Filter, Flags, Mark};
use crate::error::Result;
use crate::geometry::{Cleanup, UpAxis};
use crate::profile::{Anchor, Moves, Profile};
use crate::search::{Search, SearchTuning};

stored_fields!(Mark { area, flags });
stored_fields!(Filter { include_flags, exclude_flags, costs });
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
    acceleration,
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
    max_above_ground,
    jump,
    tags
});

stored_choices!(Moves { Walk = 0, Fly = 1, WalkAndFly = 2 });
stored_choices!(Search { Fast = 0, Shortest = 1, AStar = 2, Theta = 3, LazyTheta = 4 });
stored_choices!(Anchor { Feet = 0, Center = 1 });
stored_choices!(UpAxis { Y = 0, Z = 1 });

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
