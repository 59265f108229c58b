//! Following a route through the air.
//!
//! A search's corners graze solids, so each is moved out into the open. A flier heads for the next as soon as
//! it can see it, and its momentum and its turn rate round the bend.

use crate::crowd::pace::{GLANCE_EVERY, LOOK_EVERY};
use crate::crowd::{Need, Record};
use crate::math::{Compare, Vec3, Vec3Swizzles, floor};
use crate::steer::Turn;
use crate::volume::Air;

/// Up to this share of its top speed a flier may move in any direction, whichever way it has turned.
const DRIFTING: f32 = 0.2;

impl Record {
    /// What its order asks for, if there were nobody else.
    pub(crate) fn wanted_flight(&mut self, air: Air, seconds: f32) -> Vec3 {
        if let Some(velocity) = self.order.velocity() {
            return self.turn_course(velocity.clamp_length_max(self.build.fly_speed), f32::MAX, seconds);
        }
        if self.order.follows() {
            self.chase_by_sight(air);
            self.keep_up(seconds);
        }
        if self.route.corners.is_empty() {
            return self.way_to_post();
        }
        self.look_ahead_aloft(air, seconds);
        if self.pass_waypoint() {
            return self.effort();
        }
        let (mut speed, corners) = (self.pace(seconds), &self.route.corners);
        let offset = corners[corners.len() - 1] - self.position;
        let (way, distance) = (offset.normalize_or_zero(), offset.length());
        if let [.., after, corner] = corners[..] {
            // It comes to a sharp bend slowly, and so slowly to a tight one that it does not lose sight of the next.
            let (straightness, acceleration) =
                (way.dot((after - corner).normalize_or_zero()).greater(0.0), self.build.acceleration);
            let usual = self.build.fly_speed * (0.3 + 0.7 * straightness * straightness);
            let has_room = |speed: &f32| {
                air.sees(corner + way * (speed * speed * (1.0 - straightness) / acceleration), after)
            };
            let is_near = acceleration * distance < speed * speed;
            let in_bend =
                if is_near { [usual, usual / 3.0].into_iter().find(has_room).unwrap_or(0.0) } else { usual };
            speed = speed
                .lesser((in_bend * in_bend + acceleration * distance).sqrt())
                .lesser(in_bend + distance / seconds);
        }
        if self.would_skid_out_of_sight(air, offset) {
            speed = speed.lesser(0.75 * DRIFTING * self.build.fly_speed);
        }
        self.turn_course(way * speed, distance, seconds)
    }

    /// Whether it would lose sight of a point so far off before it has turned toward that.
    fn would_skid_out_of_sight(&self, air: Air, offset: Vec3) -> bool {
        let (stride, way) = (self.effort(), offset.normalize_or_zero());
        let sideways = stride - way * stride.dot(way).greater(0.0);
        let radians = sideways.length() / stride.length().greater(1e-6);
        let seconds = (sideways.length() / self.build.acceleration)
            .greater(radians / self.settings.turn_rate.to_radians());
        let skid = sideways * (0.7 * seconds);
        let ahead = self.position
            + (0.999 * offset).clamp_length_max(self.build.short_cut_range.greater(4.0 * air.voxel()));
        skid.length() > 0.05 * air.voxel() && !air.sees(self.position + skid, ahead)
    }

    /// The nearest velocity to one that its acceleration and its turn rate allow. It brakes for as much as it
    /// cannot turn. One that only drifts may do that in any direction.
    pub(crate) fn steer_toward(&self, wanted: Vec3, seconds: f32) -> Vec3 {
        let (stride, most) = (self.effort(), self.build.acceleration * seconds);
        let velocity = stride + (wanted - stride).clamp_length_max(most);
        let (Some(way), true) = (velocity.try_normalize(), stride.length() > DRIFTING * self.build.fly_speed)
        else {
            return velocity;
        };
        let turned = Turn::new(self.settings.turn_rate * seconds).in_space(stride.normalize(), way);
        let speed = (velocity.length() * (1.0 - turned.distance(way))).greater(0.0);
        if turned == way { velocity } else { stride + (turned * speed - stride).clamp_length_max(most) }
    }

    /// Moves each corner of its route away from what it leads round, as far as the route then stays clear.
    pub(crate) fn ease_corners(&mut self, air: Air, start: Vec3) {
        let (corners, mut before) = (&mut self.route.corners, start);
        for index in (1..corners.len()).rev().filter(|_| self.settings.anticipates_turns) {
            let (corner, after) = (corners[index], corners[index - 1]);
            let towards = |other: Vec3| (other - corner).normalize_or_zero();
            let metres =
                (2.0 * self.build.radius + air.voxel()).lesser(corner.distance(before) + air.voxel());
            let outward = -(towards(before) + towards(after)).normalize_or_zero() * metres;
            let room = air.clear_share(corner, corner + 2.0 * outward);
            let mut eased = [1.0, 0.4, 0.1].into_iter().map(|share| corner + outward * (room * share));
            corners[index] = eased.find(|&at| air.sees(before, at) && air.sees(at, after)).unwrap_or(corner);
            before = corners[index];
        }
    }

    /// A target in plain sight needs no search.
    fn chase_by_sight(&mut self, air: Air) {
        let goal = self.order.goal;
        let is_last_leg = self.route.corners.len() == 1 && !self.has_pad_ahead();
        if is_last_leg && goal != self.route.goal && air.costs_are_equal() && air.sees(self.position, goal) {
            let left = self.metres_left();
            (self.route.corners[0], self.route.goal, self.route.is_partial) = (goal, goal, false);
            self.temper.nearest += self.metres_left() - left;
        }
    }

    fn look_ahead_aloft(&mut self, air: Air, seconds: f32) {
        self.route.next_look -= seconds;
        let glances = |seconds: f32| floor(seconds / GLANCE_EVERY);
        let may_glance = glances(self.route.next_look) != glances(self.route.next_look + seconds);
        while let [.., after, corner] = self.route.corners[..] {
            let (offset, stride) = (corner - self.position, self.effort());
            let is_near = offset.length() < (0.5 * self.build.radius).greater(stride.length() * seconds);
            // Rounding may hide the next corner even from this very one.
            let is_at = is_near && (air.sees(self.position, after) || offset.length() < 0.02 * air.voxel());
            let may_cut =
                (self.settings.takes_short_cuts && air.costs_are_equal()) || offset.dot(stride) < 0.0;
            let is_in_range = offset.length() < self.build.short_cut_range.greater(4.0 * self.build.radius);
            if !(is_at || (may_glance && may_cut && is_in_range && self.sees_with_room(air, corner, after))) {
                break;
            }
            self.route.corners.pop();
            self.route.from = corner.xz();
            self.route.beyond = (self.route.beyond - corner.distance(after)).greater(self.route.later);
        }
        if self.route.next_look <= 0.0 {
            self.route.next_look = LOOK_EVERY;
            let ahead = self.route.corners[self.route.corners.len() - 1] - self.position;
            let range = 2.0 * self.build.fly_speed * LOOK_EVERY + self.build.radius;
            if !air.sees(self.position, self.position + (0.999 * ahead).clamp_length_max(range)) {
                self.ask_for(Need::Repair);
            }
        }
    }

    /// Whether it sees the corner after its next, and would not scrape past what lies inside the bend.
    fn sees_with_room(&self, air: Air, corner: Vec3, after: Vec3) -> bool {
        let (offset, way) = (corner - self.position, (after - self.position).normalize_or_zero());
        let inward = (way * way.dot(offset) - offset).clamp_length_max(self.build.radius);
        air.sees(self.position, after) && (offset.dot(way) < 0.0 || air.sees(self.position + inward, after))
    }

    /// Turns toward a velocity, which leads to a point so many metres off. Returns what it then flies at.
    fn turn_course(&mut self, wanted: Vec3, distance: f32, seconds: f32) -> Vec3 {
        let (Some(wings), Some(way)) = (&mut self.wings, wanted.try_normalize()) else { return Vec3::ZERO };
        let course = wings.course.normalize_or(self.heading.extend(0.0).xzy());
        wings.course = Turn::new(self.settings.turn_rate * seconds).in_space(course, way);
        // Any faster, and the point would lie within its turning circle.
        let tightest = self.settings.turn_rate.to_radians() * (0.4 * distance.lesser(1e9));
        if wings.stride.length() <= DRIFTING * self.build.fly_speed {
            return wanted * wings.course.dot(way).greater(0.0);
        }
        let speed = wanted.length() * (1.0 + wings.course.dot(way)).within(0.3, 1.0);
        let aside = if wings.course.dot(way) < 0.0 { 1.0 } else { wings.course.cross(way).length() };
        wings.course * speed.lesser(tightest / aside.greater(1e-6))
    }
}
