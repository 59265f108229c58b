//! The nearest point on the ground, which prefers the storey underfoot.

use super::{NavMesh, Side, Spot};
use crate::area::Filter;
use crate::error::{Result, finite_point};
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, edges, nearest_along, turn};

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
        let point = finite_point("the point", point)?;
        Ok(self.nearest_spot(point, self.default_extents(), &Filter::new()).map(|spot| spot.point.into()))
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
        // Most points stand on the ground. Looking straight down first bounds the wider look.
        let plumb = self.nearest_within(point, Vec3::new(0.0, extents.y, 0.0), filter);
        let distance = plumb.map_or(f32::INFINITY, |(squared, _)| squared.sqrt());
        if distance <= STEP_WEIGHT * self.body.step {
            return plumb.map(|(_, spot)| spot);
        }
        self.nearest_within(point, extents.min(Vec3::new(distance, extents.y, distance)), filter)
            .map(|(_, spot)| spot)
    }

    /// The best spot, with the square of its weighted distance.
    fn nearest_within(&self, point: Vec3, extents: Vec3, filter: &Filter) -> Option<(f32, Spot)> {
        let reach = Bounds::new(point, point).grown(extents);
        let mut best: Option<(f32, Spot)> = None;
        self.index.visit(&reach, &mut |slot| {
            for (index, _) in
                self.tiles[slot].boxes.iter().enumerate().filter(|(_, bounds)| bounds.touches(&reach))
            {
                let polygon = Address::new(slot, index);
                if !self.is_usable(polygon, filter) {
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
pub(super) fn nearest_in(sides: &[Side], point: Vec2) -> Vec2 {
    if edges(sides).all(|(from, to)| turn(from.at, to.at, point) >= 0.0) {
        return point;
    }
    let on_sides =
        edges(sides).map(|(from, to)| from.at + (to.at - from.at) * nearest_along(from.at, to.at, point));
    on_sides.fold(sides[0].at, |best, at| {
        if at.distance_squared(point) < best.distance_squared(point) { at } else { best }
    })
}
