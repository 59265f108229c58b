//! The nearest point on the ground, which prefers the storey underfoot.

use super::{NavMesh, Side, Spot};
use crate::area::Filter;
use crate::error::Result;
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{Compare, DVec2, Vec2, Vec3, Vec3Swizzles, edges};

/// Past a step's height, a metre down to the ground counts as this many sideways: characters are
/// often given by their middle, or are in the air.
const BELOW_WEIGHT: f32 = 0.5;
/// And a metre up to the ground as this many: that is usually the next storey.
const ABOVE_WEIGHT: f32 = 2.0;
/// Within a step's height, which only settles ties.
const STEP_WEIGHT: f32 = 0.1;

impl NavMesh {
    /// The nearest point where the body can stand, if there is one within its height to the side
    /// and twice that up or down. Ground underfoot counts as nearer than ground overhead.
    pub fn nearest_point(&self, point: impl Into<[f32; 3]>) -> Result<Option<[f32; 3]>> {
        let point = self.origin.point_in("the point", point)?;
        Ok(self
            .nearest_spot(point, self.default_extents(), &Filter::new())
            .map(|spot| self.origin.point_out(spot.point)))
    }

    pub(crate) fn default_extents(&self) -> Vec3 {
        let sideways = self.body.height.greater(3.0 * self.body.radius + 2.0 * self.body.cell);
        Vec3::new(sideways, 2.0 * self.body.height, sideways)
    }

    /// Extents within which a point already stands on the ground, or would but for the radius.
    pub(crate) fn standing_extents(&self) -> Vec3 {
        let sideways = self.body.radius + 2.0 * self.body.cell;
        Vec3::new(sideways, self.body.step + self.body.cell_height, sideways)
    }

    pub(crate) fn nearest_spot(&self, point: Vec3, extents: Vec3, filter: &Filter) -> Option<Spot> {
        self.nearest_such(point, extents, |polygon| self.is_usable(polygon, filter))
    }

    /// The same on the polygons that count.
    #[inline]
    pub(crate) fn nearest_such(
        &self,
        point: Vec3,
        extents: Vec3,
        counts: impl Fn(Address) -> bool,
    ) -> Option<Spot> {
        // Most points stand on the ground. Looking straight down first bounds the wider look.
        let plumb = self.nearest_within(point, Vec3::new(0.0, extents.y, 0.0), &counts);
        let distance = plumb.map_or(f32::INFINITY, |(squared, _)| squared.sqrt());
        if distance <= STEP_WEIGHT * self.body.step {
            return plumb.map(|(_, spot)| spot);
        }
        self.nearest_within(point, extents.min(Vec3::new(distance, extents.y, distance)), &counts)
            .map(|(_, spot)| spot)
    }

    /// The best spot, with the square of its weighted distance.
    fn nearest_within(
        &self,
        point: Vec3,
        extents: Vec3,
        counts: &impl Fn(Address) -> bool,
    ) -> Option<(f32, Spot)> {
        let reach = Bounds::new(point, point).grown(extents);
        let mut best: Option<(f32, Spot)> = None;
        self.index.visit(&reach, &mut |slot| {
            for (index, _) in self.boxes(slot).iter().enumerate().filter(|(_, bounds)| bounds.touches(&reach))
            {
                let polygon = Address::new(slot, index);
                if !counts(polygon) {
                    continue;
                }
                let at = nearest_in(self.sides(polygon), point.xz());
                if !(at - point.xz()).abs().cmple(extents.xz()).all() {
                    continue;
                }
                let spot = Spot { polygon, point: self.lift(polygon, at) };
                let distance = self.weighted_distance_squared(point, spot.point);
                if (spot.point.y - point.y).abs() <= extents.y
                    && best.is_none_or(|(least, _)| distance < least)
                {
                    best = Some((distance, spot));
                }
            }
        });
        best
    }

    fn weighted_distance_squared(&self, point: Vec3, ground: Vec3) -> f32 {
        let drop = point.y - ground.y;
        let past_step = (drop.abs() - self.body.step).greater(0.0);
        let vertical =
            drop.abs() * STEP_WEIGHT + past_step * if drop > 0.0 { BELOW_WEIGHT } else { ABOVE_WEIGHT };
        point.xz().distance_squared(ground.xz()) + vertical * vertical
    }
}

/// The nearest point of a polygon, seen from above.
pub(crate) fn nearest_in(sides: &[Side], point: Vec2) -> Vec2 {
    let exact = point.as_dvec2();
    if encloses(sides, exact) { point } else { nearest_on_outline(sides, exact).as_vec2() }
}

/// Whether the outline passes an odd number of times on one side of the point. Asking whether the point
/// is left of every side would not do: rounding can tilt a short side until its line cuts the polygon.
#[inline]
pub(super) fn encloses(sides: &[Side], point: DVec2) -> bool {
    edges(sides).fold(false, |inside, (from, to)| {
        let (from, to) = (from.at.as_dvec2() - point, to.at.as_dvec2() - point);
        let rises = to.y > 0.0;
        inside ^ (((from.y > 0.0) != rises) & ((from.perp_dot(to) > 0.0) == rises))
    })
}

pub(super) fn nearest_on_outline(sides: &[Side], point: DVec2) -> DVec2 {
    let feet = edges(sides).map(|(from, to)| foot_on((from.at, to.at), point).0);
    feet.fold(sides[0].at.as_dvec2(), |best, foot| {
        if foot.distance_squared(point) < best.distance_squared(point) { foot } else { best }
    })
}

/// The point of a side that is nearest to `point`, and how far along it is, from 0 to 1. Doubles keep
/// this exact for a huge side or a far point.
#[inline]
pub(super) fn foot_on((from, to): (Vec2, Vec2), point: DVec2) -> (DVec2, f64) {
    let (from, along) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
    let share = ((point - from).dot(along) / along.length_squared()).within(0.0, 1.0);
    (from + along * share, share)
}
