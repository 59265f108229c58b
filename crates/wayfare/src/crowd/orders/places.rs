//! Laying the places of a formation where there is room for them.

use rustc_hash::FxHashMap;

use crate::math::{IVec3, Vec2, Vec3, Vec3Swizzles, floor, sine_and_cosine};
use crate::mesh::{Ground, Spot, Visited};
use crate::volume::Air;

/// The places that are taken round a goal.
pub(crate) struct Places {
    /// The least metres between two places.
    apart: f32,
    /// Multiplies a place before it is compared. On the ground that makes it flat.
    squash: Vec3,
    taken: FxHashMap<IVec3, Vec<Vec3>>,
}

impl Places {
    /// Places in sight of the goal are where they are wished. The others are the nearest that are free.
    pub(crate) fn on_ground(ground: Ground, goal: Spot, wishes: &[Vec3], apart: f32, size: f32) -> Vec<Vec3> {
        let ends = wishes.iter().map(|wish| ground.walk(goal, wish.xz()).ok().map(|end| end.point)).collect();
        // What can be walked to without leaving the formation's surroundings, so not the room behind a wall.
        let mut near = Visited::default();
        ground.visit_walls(goal, size + apart, &mut near, |_, _| {});
        near.polygons.sort_unstable();
        Self { apart, squash: Vec3::new(1.0, 0.0, 1.0), taken: FxHashMap::default() }.lay(ends, |index| {
            let wish = wishes[index].xz();
            let from = ground
                .spot_among(&near.polygons, wish, goal.point.y)
                .unwrap_or_else(|| ground.slide_from(goal, wish));
            rings(wishes.len()).map(move |step| ground.slide_from(from, from.point.xz() + step * apart).point)
        })
    }

    /// Likewise, where there is also room above and below.
    pub(crate) fn in_air(air: Air, goal: Vec3, wishes: &[Vec3], apart: f32) -> Vec<Vec3> {
        let ends = wishes.iter().map(|&wish| air.sees(goal, wish).then_some(wish)).collect();
        Self { apart, squash: Vec3::ONE, taken: FxHashMap::default() }.lay(ends, |index| {
            let from =
                air.shift(goal, (wishes[index] - goal) * (0.95 * air.clear_share(goal, wishes[index])));
            let steps =
                rings(wishes.len()).flat_map(|step| [0.0, 1.0, -1.0].map(|rise| step.extend(rise).xzy()));
            steps.map(move |step| air.shift(from, step * apart))
        })
    }

    /// Fills each gap in a list of places with the first of its candidates that is free, or else with the very first.
    fn lay<Candidates: Iterator<Item = Vec3>>(
        mut self,
        ends: Vec<Option<Vec3>>,
        candidates: impl Fn(usize) -> Candidates,
    ) -> Vec<Vec3> {
        ends.iter().flatten().for_each(|&place| self.take(place));
        let mut settle = |index: usize| {
            let place =
                candidates(index).find(|&place| self.is_free(place)).or_else(|| candidates(index).next());
            place.inspect(|&place| self.take(place)).unwrap_or_default()
        };
        ends.into_iter().enumerate().map(|(index, end)| end.unwrap_or_else(|| settle(index))).collect()
    }

    fn cell(&self, place: Vec3) -> IVec3 {
        (place * self.squash / self.apart).to_array().map(floor).into()
    }

    fn take(&mut self, place: Vec3) {
        self.taken.entry(self.cell(place)).or_default().push(place);
    }

    fn is_free(&self, place: Vec3) -> bool {
        let steps = (0..if self.squash.y == 0.0 { 9 } else { 27 })
            .map(|near| IVec3::new(near % 3 - 1, (near / 9 + 1) % 3 - 1, near / 3 % 3 - 1));
        let others =
            steps.filter_map(|step| self.taken.get(&self.cell(place).saturating_add(step))).flatten();
        others.map(|other| ((other - place) * self.squash).length()).all(|metres| metres >= 0.99 * self.apart)
    }
}

/// Points about a unit apart in ever wider rings, from the middle on, with room for a group of `count`.
fn rings(count: usize) -> impl Iterator<Item = Vec2> {
    let steps = (0..4 + 2 * count.isqrt().max(count.min(16)))
        .flat_map(|ring| (0..(6 * ring).max(1)).map(move |step| (ring, step)));
    steps.map(|(ring, step)| {
        let (sine, cosine) = sine_and_cosine(60.0 * step as f64 / ring.max(1) as f64);
        Vec2::new(cosine as f32, sine as f32) * ring as f32
    })
}
