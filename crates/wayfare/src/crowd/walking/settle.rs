//! The end of a walker's step: making its move, and turning.

use crate::crowd::Record;
use crate::crowd::precedence::COURTESY;
use crate::crowd::progress::Outcome;
use crate::crowd::record::Footing;
use crate::crowd::terrain::Terrain;
use crate::crowd::walking::avoid::Choice;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};
use crate::steer::Turn;

impl Record {
    /// `shift` is its move once contacts have had their say. A physics body makes that itself.
    #[inline(always)]
    pub(crate) fn make_move(
        &mut self,
        terrain: Terrain,
        choice: &Choice,
        shift: Vec2,
        has_body: bool,
        seconds: f32,
    ) {
        let Some((spot, ground)) = self.spot().zip(terrain.ground(self)) else { return };
        self.stride = if shift == choice.velocity * seconds {
            choice.velocity
        } else {
            (shift / seconds).clamp_length_max(self.build.speed)
        };
        if shift == Vec2::ZERO && !has_body {
            self.velocity = Vec3::ZERO;
        } else if !has_body {
            let (end, is_free) = ground.shift(spot, shift);
            (self.position, self.footing) = (end.point, Footing::On(ground.mesh().id_of(end.polygon)));
            self.velocity = (end.point - spot.point) / seconds;
            if !is_free {
                self.stride = self.velocity.xz().clamp_length_max(self.build.speed);
            }
        }
        self.reach = choice.reach;
        self.note_precedence(choice, seconds);
        let [wanted, chosen] = [choice.wanted, choice.velocity].map(|velocity| velocity.extend(0.0).xzy());
        let outcome = Outcome {
            wanted,
            chosen,
            meets_company: choice.meets_company,
            meets_fixture: choice.meets_fixture,
        };
        self.note_hold_ups(&outcome, seconds);
        self.turn(choice, seconds);
        self.judge(&outcome, seconds);
    }

    #[inline(always)]
    fn note_precedence(&mut self, choice: &Choice, seconds: f32) {
        let temper = &mut self.temper;
        (temper.shared_claim, temper.retreat) = (choice.shared_claim, Vec2::ZERO);
        (temper.yielding, temper.oncoming) = ((temper.yielding - seconds).greater(0.0), choice.oncoming);
        if let Some(retreat) = choice.retreat {
            ((temper.leader, temper.retreat), temper.yielding) = (retreat, COURTESY);
        }
    }

    /// It faces between where it is going and where it wants to. It backs away and drifts without turning.
    #[inline(always)]
    fn turn(&mut self, choice: &Choice, seconds: f32) {
        let is_going = !self.route.corners.is_empty() || self.order.velocity().is_some();
        let toward = match is_going && self.temper.yielding == 0.0 {
            true => choice.wanted * 0.25 + self.stride * f32::from(self.stride.dot(choice.wanted) > 0.0),
            false if 4.0 * self.stride.length_squared() > self.build.speed * self.build.speed => self.stride,
            false if self.post.is_some() => self.order.facing,
            false => return,
        };
        let Some(toward) = toward.try_normalize() else { return };
        self.heading = Turn::new(self.settings.turn_rate * seconds).in_plane(self.heading, toward);
    }

    /// The step of one who is neither on the ground nor in open air.
    pub(crate) fn step_out(&mut self, terrain: Terrain, has_body: bool, seconds: f32) {
        let Footing::Leaving(exit) = self.footing else {
            if self.footing == Footing::Lost {
                self.put((self.position, Footing::Lost));
            }
            return;
        };
        let velocity = ((exit - self.position) / seconds).clamp_length_max(self.top_speed());
        self.stride = velocity.xz();
        self.wings.iter_mut().for_each(|wings| wings.stride = velocity);
        if !has_body {
            (self.position, self.velocity) = (self.position + velocity * seconds, velocity);
        }
        let left =
            if self.wings.is_some() { self.position.distance(exit) } else { self.at().distance(exit.xz()) };
        if left <= if has_body { self.build.radius } else { self.tolerance() } {
            (self.position, self.footing) =
                terrain.stand(self, exit).unwrap_or((self.position, Footing::Lost));
            self.start_afresh();
        }
    }
}
