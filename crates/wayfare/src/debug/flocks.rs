//! Draws a flock.

use super::agents::SMALLEST;
use super::colors::{self, FORBIDDEN, GREY, JUMP, LINK, WALK};
use super::pen::ring;
use super::{Color, DrawOptions, Drawing, Layer};
use crate::error::Result;
use crate::flock::Flock;
use crate::geometry::Origin;
use crate::math::{Compare, Vec3};

/// Pursuit, alignment, cohesion, separation and wander.
const FORCES: [Color; 5] = [WALK, LINK, JUMP, FORBIDDEN, GREY];

/// A force is drawn as far as it would carry in this time.
const SECONDS: f32 = 0.5;

impl Drawing {
    /// Adds a flock's members, and what steers them.
    pub fn add_flock(&mut self, flock: &Flock, options: &DrawOptions) -> Result<()> {
        options.check()?;
        if !options.shows_any([Layer::Members, Layer::Forces, Layer::Radii, Layer::Targets]) {
            return Ok(());
        }
        let (profile, origin, color) = (flock.profile(), Origin::default(), color_of(flock));
        let (radius, ring) = (profile.radius.greater(SMALLEST), ring(6).collect::<Vec<_>>());
        for member in flock.members() {
            let (position, forces) = (Vec3::from(member.position()), member.forces());
            if options.shows(Layer::Members) && profile.moves.flies() {
                self.pen(origin, color).solid_dart(position, radius, member.rotation());
            } else if options.shows(Layer::Members) {
                let feet = position - Vec3::Y * profile.lift_to(None);
                self.add_walker(
                    origin,
                    color,
                    &ring,
                    (feet, radius, profile.height),
                    member.heading().into(),
                );
            }
            let pulls = [forces.pursuit, forces.alignment, forces.cohesion, forces.separation, forces.wander];
            for (pull, color) in pulls.into_iter().zip(FORCES).filter(|_| options.shows(Layer::Forces)) {
                self.pen(origin, color).on_top().arrow(position, position + Vec3::from(pull) * SECONDS);
            }
            if options.shows(Layer::Targets) {
                let target = Vec3::from(forces.target);
                self.pen(origin, colors::faded(color, 70)).line(position, target);
                self.pen(origin, color).wide(7.0).on_top().line(target, target);
            }
        }
        if let Some(first) = flock.members().next().filter(|_| options.shows(Layer::Radii)) {
            let (settings, position) = (flock.settings_in_force(), first.position());
            let circles = [
                (first.forces().target, settings.slow_down_radius),
                (position, settings.alignment_radius),
                (position, settings.cohesion_radius),
                (position, settings.separation_radius),
            ];
            for ((center, radius), color) in circles.into_iter().zip(FORCES) {
                let mut pen = self.pen(origin, color).wide(1.5).on_top();
                pen.circles(center.into(), radius.unwrap_or(0.0), profile.moves.flies());
            }
        }
        Ok(())
    }
}

pub(super) fn color_of(flock: &Flock) -> Color {
    colors::numbered(flock.home.map_or(0, |(_, profile)| profile.index as usize))
}
