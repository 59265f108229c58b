//! Welds points, seen from above. Heights play no part, so the two edges of a step get the same ends.
//!
//! A place never moves once it is made, so no point moves further than the weld distance.

use rustc_hash::FxHashMap;

use crate::math::{Compare, Vec2, floor};
use crate::mesh::Tolerance;

const NONE: u32 = u32::MAX;

pub(super) struct Places {
    points: Vec<Vec2>,
    /// For each place, the one that was put in its square before it.
    earlier: Vec<u32>,
    /// The last place in each square of a grid.
    squares: FxHashMap<(i32, i32), u32>,
    squares_per_metre: f32,
    weld: f32,
    pub(super) tolerance: Tolerance,
}

impl Places {
    /// `farthest` is the greatest coordinate that will come, and `count` about how many places.
    pub(super) fn new(weld: f32, tolerance: Tolerance, farthest: f32, count: usize) -> Self {
        /// A square's side in weld distances: large enough that most points need look in only one.
        const SIDE: f32 = 23.7;
        let mut places = Self {
            points: Vec::with_capacity(count),
            earlier: Vec::with_capacity(count),
            squares: FxHashMap::with_capacity_and_hasher(count, Default::default()),
            squares_per_metre: 0.0,
            weld,
            tolerance,
        };
        places.squares_per_metre = 1.0 / (SIDE * places.weld_at(Vec2::splat(farthest)));
        places
    }

    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    #[inline]
    pub(super) fn at(&self, place: u32) -> Vec2 {
        self.points[place as usize]
    }

    /// The weld distance near a point. Joining tiles cannot tell the ends of a shorter edge apart.
    #[inline]
    pub(super) fn weld_at(&self, point: Vec2) -> f32 {
        self.weld.greater(5.0 * self.tolerance.sideways_at(point))
    }

    /// The nearest place within the weld distance, or else a new one.
    pub(super) fn weld(&mut self, point: Vec2) -> u32 {
        let reach = self.weld_at(point);
        // The half keeps the axes, where many points lie, off the borders of squares.
        let square = |at: Vec2| at.to_array().map(|value| floor(value * self.squares_per_metre + 0.5));
        let ([x0, z0], [x1, z1], [x, z]) = (square(point - reach), square(point + reach), square(point));
        let mut nearest = (reach * reach, NONE);
        for key in (x0..=x1).flat_map(|x| (z0..=z1).map(move |z| (x, z))) {
            let mut place = self.squares.get(&key).copied().unwrap_or(NONE);
            while place != NONE {
                let distance = self.at(place).distance_squared(point);
                if distance <= nearest.0 {
                    nearest = (distance, place);
                }
                place = self.earlier[place as usize];
            }
        }
        if nearest.1 != NONE {
            return nearest.1;
        }
        let place = self.points.len() as u32;
        self.points.push(point);
        self.earlier.push(self.squares.insert((x, z), place).unwrap_or(NONE));
        place
    }
}
