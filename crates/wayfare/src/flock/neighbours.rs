//! Summing up a member's neighbours, four at a time. Each lane has a sum of its own on every platform.

use super::forces::Scene;
use crate::math::{Compare, Vec3, Vec4, set_bits};
use crate::steer::{Contact, Contacts};

/// A neighbour in front starts to hold a member back at so many separation radii, and stops it at so many.
pub(super) const HOLDING: [f32; 2] = [1.3, 0.9];

/// What a member's neighbours add up to.
pub(super) struct Company {
    pub(super) velocity: Vec3,
    pub(super) offset: Vec3,
    pub(super) push: Vec3,
    /// For alignment, cohesion and separation.
    pub(super) counts: [u32; 3],
    /// From 0 to 1: how much one in front holds it back.
    pub(super) holding: f32,
}

/// What a member is about.
pub(super) struct Errand {
    /// To where it aims, and how fast that moves.
    pub(super) way: Vec3,
    pub(super) drift: Vec3,
    /// Its separation radius.
    pub(super) room: f32,
}

impl Scene<'_> {
    /// Sums up the neighbours of the member with an index, and notes whom it may touch.
    #[inline(always)]
    pub(super) fn meet(
        &self,
        index: usize,
        others: &mut [u32],
        errand: &Errand,
        contacts: &mut Contacts<8>,
    ) -> Company {
        let at = self.boids[index].position;
        let distance = |other: usize| self.boids[other].position.distance_squared(at);
        let most = self.blend.to.max_neighbours.map_or(others.len(), |most| others.len().min(most as usize));
        if others.len() > most {
            others.sort_unstable_by_key(|&other| (distance(other as usize).to_bits(), other));
        }
        let radii = [self.rules.alignment, self.rules.cohesion, [self.rules.separation[0], errand.room]];
        let radii = radii.map(|[weight, radius]| if weight > 0.0 { radius } else { 0.0 });
        let (squares, per_room) =
            (radii.map(|radius| Vec4::splat(radius * radius)), 1.0 / radii[2].greater(1e-9));
        let (touching, storey) =
            (self.build.contact_range(self.seconds), Vec4::splat(self.build.walks.unwrap_or(f32::MAX)));
        let (ahead, per_speed) = (errand.way.normalize_or_zero(), 1.0 / self.build.speed);
        let along = |[x, y, z]: [Vec4; 3]| x * ahead.x + y * ahead.y + z * ahead.z;
        let drift = errand.drift.dot(ahead);

        let ([mut velocity, mut offset, mut push, mut counts], mut holding) =
            ([[Vec4::ZERO; 3]; 4], Vec4::ZERO);
        let mut ranks = Vec4::new(0.0, 1.0, 2.0, 3.0);
        contacts.clear();
        for first in (0..others.len()).step_by(4) {
            let four = [0, 1, 2, 3].map(|lane| others[(first + lane).min(others.len() - 1)]);
            let [a, b, c, d] = four.map(|other| &self.boids[other as usize]);
            let lanes = |[a, b, c, d]: [Vec3; 4]| {
                [Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y), Vec4::new(a.z, b.z, c.z, d.z)]
            };
            let (theirs, [x, y, z]) = (
                lanes([a.velocity, b.velocity, c.velocity, d.velocity]),
                lanes([a.position, b.position, c.position, d.position]),
            );
            let [x, y, z] = [x - at.x, y - at.y, z - at.z];
            let squared = x * x + y * y + z * z;
            let is_there = ranks.cmplt(Vec4::splat(others.len() as f32)) & y.abs().cmplt(storey);
            let is_counted = is_there & ranks.cmplt(Vec4::splat(most as f32));
            let within =
                |square: Vec4| Vec4::select(is_counted & squared.cmplt(square), Vec4::ONE, Vec4::ZERO);
            let shares = [within(squares[0]), within(squares[1]), within(squares[2])];
            let length = (squared + 1e-12).sqrt();
            let per_length = length.recip();
            for (axis, part) in [x, y, z].into_iter().enumerate() {
                velocity[axis] += theirs[axis] * shares[0];
                offset[axis] += part * shares[1];
                push[axis] -= part * ((per_length - per_room) * shares[2]);
                counts[axis] += shares[axis];
            }
            let nearness = unit((HOLDING[0] - length * per_room) * (1.0 / (HOLDING[0] - HOLDING[1])));
            let squareness = unit(3.0 * along([x, y, z]) * per_length - 1.5);
            let held = nearness * squareness * unit(1.0 - (along(theirs) - drift) * per_speed);
            holding = Vec4::select(is_there & held.cmpgt(holding), held, holding);
            for lane in set_bits((is_there & length.cmplt(Vec4::splat(touching))).bitmask().into()) {
                contacts.add(Contact { other: four[lane], share: 0.5 }, distance);
            }
            ranks += 4.0;
        }
        let total = |lanes: Vec4| (lanes.x + lanes.y) + (lanes.z + lanes.w);
        let whole = |[x, y, z]: [Vec4; 3]| Vec3::new(total(x), total(y), total(z));
        Company {
            velocity: whole(velocity),
            offset: whole(offset),
            push: whole(push),
            counts: whole(counts).to_array().map(|count| count as u32),
            holding: holding.x.greater(holding.y).greater(holding.z.greater(holding.w)),
        }
    }
}

/// Each lane within 0 and 1.
#[inline(always)]
fn unit(lanes: Vec4) -> Vec4 {
    let least = Vec4::select(lanes.cmpgt(Vec4::ZERO), lanes, Vec4::ZERO);
    Vec4::select(least.cmplt(Vec4::ONE), least, Vec4::ONE)
}
