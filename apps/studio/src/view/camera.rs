//! Where the level is seen from, and how points get to the screen and back.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use glam::Vec3;

/// Half the view's height, in metres at a distance of one. It is a lens of 45 degrees.
const SPREAD: f32 = 0.414;

/// Short of straight up and down, where there would be no sideways.
const STEEPEST: f32 = 1.56;

/// A half-line into the view.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub(crate) start: Vec3,
    pub(crate) direction: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) struct Camera {
    /// The point that it looks at, and orbits.
    pub(crate) target: Vec3,
    pub(crate) distance: f32,
    /// Radians round the upright, from +Z.
    pub(crate) azimuth: f32,
    /// Radians above the horizon.
    pub(crate) elevation: f32,
    /// Whether it turns on the spot, and not round its target.
    pub(crate) flies: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: Vec3::ZERO, distance: 30.0, azimuth: 0.45, elevation: 0.75, flies: false }
    }
}

impl Camera {
    /// To the right, up and ahead.
    pub(crate) fn axes(&self) -> [Vec3; 3] {
        let ((sine, cosine), (rise, level)) = (self.azimuth.sin_cos(), self.elevation.sin_cos());
        let (right, ahead) = (Vec3::new(cosine, 0.0, -sine), -Vec3::new(sine * level, rise, cosine * level));
        [right, right.cross(ahead), ahead]
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.target - self.axes()[2] * self.distance
    }

    /// Nothing nearer is drawn. The farther this is, the better depths are told apart.
    pub(crate) fn near(&self) -> f32 {
        self.distance * if self.flies { 0.002 } else { 0.01 }
    }

    /// What takes a sideways and an upward slope to the edges of a view.
    pub(crate) fn zoom(size: Vec2) -> [f32; 2] {
        [size.y / size.x.max(1.0) / SPREAD, 1.0 / SPREAD]
    }

    /// Nothing behind it has a place.
    pub(crate) fn project(&self, point: Vec3, view: Rect) -> Option<Pos2> {
        let offset = point - self.eye();
        let [right, up, ahead] = self.axes().map(|axis| axis.dot(offset));
        (ahead > self.near())
            .then(|| view.center() + vec2(right, -up) / (ahead * SPREAD) * view.height() / 2.0)
    }

    pub(crate) fn ray(&self, at: Pos2, view: Rect) -> Ray {
        let ([right, up, ahead], slope) = (self.axes(), (at - view.center()) * 2.0 * SPREAD / view.height());
        Ray { start: self.eye(), direction: (ahead + right * slope.x - up * slope.y).normalize() }
    }

    /// Comes as near to some points as it can with all of them in view, and without turning.
    pub(crate) fn frame(&mut self, points: impl Iterator<Item = Vec3>, size: Vec2) {
        /// The share of the view that they may take.
        const FILL: f32 = 0.92;
        let ([right, up, ahead], zoom) = (self.axes(), Self::zoom(size).map(|zoom| zoom / FILL));
        // Each side of the view is a plane, which is pushed out until it has every point within it.
        let sides = [
            right * zoom[0] - ahead,
            -right * zoom[0] - ahead,
            up * zoom[1] - ahead,
            -up * zoom[1] - ahead,
            ahead,
            -ahead,
        ];
        let push = |reach: [f32; 6], point: Vec3| {
            std::array::from_fn(|side| reach[side].max(sides[side].dot(point)))
        };
        let [east, west, top, bottom, far, near] = points.fold([f32::MIN; 6], push);
        if far > f32::MIN {
            let middle = (far - near) / 2.0;
            self.target = right * (east - west) / (2.0 * zoom[0])
                + up * (top - bottom) / (2.0 * zoom[1])
                + ahead * middle;
            self.distance = (middle + (east + west).max(top + bottom) / 2.0).max(1.0);
        }
    }

    pub(crate) fn turn(&mut self, points: Vec2) {
        const RADIANS_A_POINT: f32 = 0.006;
        let eye = self.eye();
        self.azimuth -= points.x * RADIANS_A_POINT;
        self.elevation = (self.elevation + points.y * RADIANS_A_POINT).clamp(-STEEPEST, STEEPEST);
        if self.flies {
            self.target += eye - self.eye();
        }
    }

    /// What is at the target stays under the pointer.
    pub(crate) fn pan(&mut self, points: Vec2, view: Rect) {
        let ([right, up, _], metres) = (self.axes(), points * 2.0 * SPREAD * self.distance / view.height());
        self.target += up * metres.y - right * metres.x;
    }

    /// Goes a share of the way to what lies along a ray, which stays where it is on the screen.
    pub(crate) fn approach(&mut self, share: f32, ray: Ray) {
        let goal = ray.start + ray.direction * self.distance / ray.direction.dot(self.axes()[2]);
        if self.flies {
            self.target += (goal - ray.start) * share * 0.5;
        } else if (0.2..1e6).contains(&(self.distance * (1.0 - share))) {
            (self.target, self.distance) = (self.target.lerp(goal, share), self.distance * (1.0 - share));
        }
    }

    /// Moves to the right, straight up and ahead, by shares of its distance. In orbit it stays level.
    pub(crate) fn travel(&mut self, [aside, rise, onward]: [f32; 3]) {
        let [right, _, ahead] = self.axes();
        let ahead = if self.flies { ahead } else { Vec3::Y.cross(right) };
        self.target += (right * aside + Vec3::Y * rise + ahead * onward) * self.distance;
    }

    pub(crate) fn look_down(&mut self) {
        (self.azimuth, self.elevation) = (0.0, STEEPEST);
    }
}
