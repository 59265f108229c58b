//! The layout of paths, and of what they are asked for with.

use super::bytes::{Stored, damaged, stored_choices, stored_fields, take, verify};
use crate::error::Result;
use crate::path::{Crossing, Figures, Mode, Part, Path, Status};
use crate::route::PathOptions;

stored_choices!(Status {
    Complete = 0, Partial = 1, Unreachable = 2, StartOutside = 3, GoalOutside = 4, StartBlocked = 5,
    GoalBlocked = 6, TooCostly = 7, NotBuilt = 8, NotLoaded = 9
});
stored_choices!(Mode { Walk = 0, Fly = 1, Link = 2 });
stored_fields!(Part { mode, mark, speed, weight, last });
stored_fields!(Crossing { polygon, entry, segment });
stored_fields!(Figures { goal, length, seconds, cost });
stored_fields!(PathOptions {
    search,
    tuning,
    filter,
    tags,
    speed,
    fly_speed,
    fly_weight,
    extents,
    partial,
    max_cost,
    anchor,
    points
});

/// It must be in the level's frame.
impl Stored for Path {
    fn put(&self, out: &mut Vec<u8>) {
        (self.status, (self.lift, self.figures)).put(out);
        self.points.put(out);
        self.parts.put(out);
        self.corridor.put(out);
        self.passages.put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        let mut path = Self::new();
        (path.status, (path.lift, path.figures)) = take(input)?;
        (path.points, path.parts, path.corridor) = (take(input)?, take(input)?, take(input)?);
        path.passages = take(input)?;
        let Self { points, parts, corridor, passages, .. } = &path;
        let is_sound = parts.is_sorted_by_key(|part| part.last)
            && parts.last().map_or(0, |part| part.last.saturating_add(1)) == points.len()
            && parts.iter().filter(|part| part.mode == Mode::Link).count() == passages.len()
            && corridor.is_sorted_by_key(|crossing| crossing.segment)
            && corridor.last().is_none_or(|crossing| (crossing.segment as usize) < points.len());
        verify(is_sound, "a path is malformed").map(|()| path)
    }
}
