//! Laying the places of a formation where there is room for them.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use crate::math::{IVec3, Vec2, Vec3, Vec3Swizzles, floor, sine_and_cosine};
use crate::mesh::{Ground, Spot, Visited};
use crate::steer::{Seating, steps_round};
use crate::volume::Air;

/// A place that is not to be had is looked for in so many rings round it.
const RINGS: usize = 8;

/// The places that are taken round a goal.
pub(crate) struct Places {
    /// The least metres between two places.
    apart: f32,
    /// Multiplies a place before it is compared. On the ground that makes it flat.
    squash: Vec3,
    taken: FxHashMap<IVec3, Vec<Vec3>>,
}

impl Places {
    /// Places in sight of the goal are where they are wished. The others are free ones near that, or else near the goal.
    pub(crate) fn on_ground(ground: Ground, goal: Spot, wishes: &[Vec3], apart: f32, size: f32) -> Vec<Vec3> {
        let walk = |(point, polygon), to: Vec3| {
            ground.walk(Spot { polygon, point }, to.xz()).ok().map(|end| (end.point, end.polygon))
        };
        // What can be walked to without leaving the formation's surroundings, so not the room behind a wall.
        let (mut near, steps) = (Visited::default(), &LazyCell::new(rings));
        ground.visit_walls(goal, size + apart, &mut near, |_, _| {});
        near.polygons.sort_unstable();
        let places = Self { apart, squash: Vec3::new(1.0, 0.0, 1.0), taken: FxHashMap::default() };
        places.lay((goal.point, goal.polygon), wishes, walk, |wish| {
            let from = ground
                .spot_among(&near.polygons, wish.xz(), goal.point.y)
                .unwrap_or_else(|| ground.slide_from(goal, wish.xz()));
            steps.iter().map(move |step| ground.slide_from(from, from.point.xz() + step * apart).point)
        })
    }

    /// Likewise, where there is also room above and below.
    pub(crate) fn in_air(air: Air, goal: Vec3, wishes: &[Vec3], apart: f32) -> Vec<Vec3> {
        let (fly, steps) = (|(from, ()), to| air.sees(from, to).then_some((to, ())), &LazyCell::new(rings));
        Self { apart, squash: Vec3::ONE, taken: FxHashMap::default() }.lay((goal, ()), wishes, fly, |wish| {
            let from = air.shift(goal, (wish - goal) * (0.95 * air.clear_share(goal, wish)));
            let steps = steps.iter().flat_map(|step| [0.0, 1.0, -1.0].map(|rise| step.extend(rise).xzy()));
            steps.map(move |step| air.shift(from, step * apart))
        })
    }

    /// `go` tells where a straight way ends, if it is clear. Those for whom there is no room at all share the goal.
    fn lay<Footing: Copy, Candidates: Iterator<Item = Vec3>>(
        mut self,
        goal: (Vec3, Footing),
        wishes: &[Vec3],
        go: impl Fn((Vec3, Footing), Vec3) -> Option<(Vec3, Footing)>,
        candidates: impl Fn(Vec3) -> Candidates,
    ) -> Vec<Vec3> {
        let mut places: Vec<_> = wishes.iter().map(|&wish| go(goal, wish).map(|(end, _)| end)).collect();
        places.iter().flatten().for_each(|&place| self.take(place));
        for (place, &wish) in places.iter_mut().zip(wishes).filter(|(place, _)| place.is_none()) {
            *place = candidates(wish).find(|&place| self.is_free(place)).inspect(|&place| self.take(place));
        }
        let (taken, seating) = (
            places.iter().flatten().count(),
            Seating { middle: goal.0, gap: self.apart, is_level: self.is_level() },
        );
        let seats = seating.fill(goal, places.len() - taken, taken, go, |_, place| self.is_free(place));
        let mut seats = seats.into_iter();
        places.into_iter().map(|place| place.unwrap_or_else(|| seats.next().unwrap_or(goal).0)).collect()
    }

    fn is_level(&self) -> bool {
        self.squash.y == 0.0
    }

    fn cell(&self, place: Vec3) -> IVec3 {
        (place * self.squash / self.apart).to_array().map(floor).into()
    }

    fn take(&mut self, place: Vec3) {
        self.taken.entry(self.cell(place)).or_default().push(place);
    }

    fn is_free(&self, place: Vec3) -> bool {
        let cells = steps_round(self.is_level()).map(|step| self.cell(place).saturating_add(step));
        let others = cells.filter_map(|cell| self.taken.get(&cell)).flatten();
        others.map(|other| ((other - place) * self.squash).length()).all(|metres| metres >= 0.99 * self.apart)
    }
}

/// Points about a unit apart in ever wider rings, from the middle on.
fn rings() -> Vec<Vec2> {
    let steps = (0..RINGS).flat_map(|ring| (0..(6 * ring).max(1)).map(move |step| (ring, step)));
    let point = |(ring, step): (usize, usize)| {
        let (sine, cosine) = sine_and_cosine(60.0 * step as f64 / ring.max(1) as f64);
        Vec2::new(cosine as f32, sine as f32) * ring as f32
    };
    steps.map(point).collect()
}
