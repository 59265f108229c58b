//! Draws a crowd.

use super::colors::{self, GREY, INK, OBSTACLE, TAKEN_LINK};
use super::pen::{LIFT, Pen, ring};
use super::{Color, DrawOptions, Drawing, Layer};
use crate::crowd::{Agent, Crowd, Mover};
use crate::error::Result;
use crate::geometry::Origin;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};
use crate::steer::Lattice;

/// The least metres of a body's radius, since a point could not be seen.
pub(super) const SMALLEST: f32 = 0.08;

impl Drawing {
    /// Adds a crowd's active agents and its movers.
    pub fn add_crowd(&mut self, crowd: &Crowd, options: &DrawOptions) -> Result<()> {
        options.check()?;
        if options.shows_any([Layer::Bodies, Layer::Velocities, Layer::Routes, Layer::States]) {
            // The more there are, the smaller each is in a picture.
            let ring: Vec<_> = ring(if crowd.records.len() > 2000 { 5 } else { 12 }).collect();
            crowd
                .agents()
                .filter(Agent::is_active)
                .for_each(|agent| self.add_agent(crowd, agent, &ring, options));
        }
        if options.shows(Layer::Neighbours) {
            self.add_neighbours(crowd);
        }
        for (_, mover) in crowd.movers.iter().filter(|_| options.shows(Layer::Movers)) {
            self.pen(crowd.origin, OBSTACLE).solid_prism(
                &outline_of(mover),
                mover.base.y,
                mover.base.y + mover.height,
            );
        }
        Ok(())
    }

    fn add_agent(&mut self, crowd: &Crowd, agent: Agent, ring: &[Vec2], options: &DrawOptions) {
        let (origin, color, (position, height)) = (crowd.origin, color_of(agent), agent.body());
        let radius = agent.radius().greater(SMALLEST);
        if options.shows(Layer::Bodies) && height > 0.0 {
            self.add_walker(origin, color, ring, (position, radius, height), agent.heading().into());
        } else if options.shows(Layer::Bodies) {
            self.pen(origin, color).solid_dart(position, radius, agent.rotation());
        }
        if options.shows(Layer::Velocities) {
            let from = position + Vec3::Y * height / 2.0;
            self.pen(origin, INK).wide(1.5).on_top().arrow(from, from + Vec3::from(agent.velocity()));
        }
        if options.shows(Layer::Routes) {
            let lifted = |point: [f32; 3]| Vec3::from(point) + LIFT;
            let corners = std::iter::once(agent.position()).chain(agent.corners()).map(lifted);
            self.pen(Origin::default(), color).wide(1.5).on_top().through(corners);
            for link in agent.link().into_iter().chain(agent.next_links()) {
                self.pen(Origin::default(), TAKEN_LINK).wide(1.5).on_top().through(link.points().map(lifted));
            }
        }
        if options.shows(Layer::States) {
            self.pen(origin, INK).label(position + Vec3::Y * (height + radius), agent.state().name());
        }
    }

    /// An upright body, with an arrowhead on top for its heading.
    pub(super) fn add_walker(
        &mut self,
        origin: Origin,
        color: Color,
        ring: &[Vec2],
        (feet, radius, height): (Vec3, f32, f32),
        heading: Vec3,
    ) {
        let outline: Vec<_> = ring.iter().map(|&way| feet.xz() + way * radius).collect();
        self.pen(origin, color).solid_prism(&outline, feet.y, feet.y + height);
        let (top, ahead) = (feet + Vec3::Y * (1.01 * height), heading * radius);
        let (back, aside) = (top - ahead * 0.3, ahead.cross(Vec3::Y) * 0.5);
        self.pen(origin, [u8::MAX; 4]).solid([top + ahead * 0.85, back - aside, back + aside]);
    }

    /// The nearest within each one's range, as many as its avoidance weighs.
    fn add_neighbours(&mut self, crowd: &Crowd) {
        let agents: Vec<_> = crowd.agents().filter(Agent::is_active).collect();
        let middles: Vec<_> =
            agents.iter().map(|agent| agent.body().0 + Vec3::Y * agent.body().1 / 2.0).collect();
        let (mut lattice, mut room, mut near) = (Lattice::default(), Vec::new(), Vec::new());
        lattice.fill(&middles, agents.iter().map(Agent::neighbour_range).fold(SMALLEST, Compare::greater));
        let mut pen: Pen = self.pen(crowd.origin, GREY).on_top();
        for (place, &number) in lattice.numbers.iter().enumerate() {
            let (agent, own) = (agents[number as usize], lattice.point(place));
            let heeded = |&&other: &&u32| {
                agents[lattice.numbers[other as usize] as usize].settings().groups
                    & agent.settings().avoided_groups
                    != 0
            };
            near.clear();
            near.extend(
                lattice
                    .find(place, agent.neighbour_range(), &mut room)
                    .iter()
                    .filter(heeded)
                    .map(|&other| lattice.point(other as usize)),
            );
            near.sort_by(|a, b| a.distance_squared(own).total_cmp(&b.distance_squared(own)));
            let most = crowd.avoidance(agent.settings().avoidance).map_or(0, |avoidance| avoidance.effort);
            near.iter().take(most.into()).for_each(|&other| pen.line(own, other));
        }
    }
}

pub(super) fn color_of(agent: Agent) -> Color {
    colors::numbered(agent.profile().index as usize)
}

fn outline_of(mover: &Mover) -> Vec<Vec2> {
    let corner =
        |way: Vec2| mover.base.xz() + mover.axis.rotate(mover.half * way.signum() + way * mover.rounding);
    // Turned by half a step, so that none lies on an axis.
    ring(32).skip(1).step_by(2).map(corner).collect()
}
