//! The settings that are in force: with every default worked out, and on their way from the old to the new.

use super::{Build, Flock, FlockSettings, QueueCurve};
use crate::error::Result;
use crate::math::Compare;

/// The numbers of [`FlockSettings`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub(crate) spacing: f32,
    pub(crate) slow_down_radius: f32,
    pub(crate) behind: f32,
    pub(crate) above: f32,
    pub(crate) braking: f32,
    pub(crate) circling: f32,
    pub(crate) pursuit: f32,
    pub(crate) wander: f32,
    /// Each is a weight and a radius.
    pub(crate) alignment: [f32; 2],
    pub(crate) cohesion: [f32; 2],
    pub(crate) separation: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blend {
    pub(crate) to: FlockSettings,
    /// What was in force when those were set, until the blend has ended, and the seconds since.
    pub(crate) from: Option<(Rules, QueueCurve)>,
    pub(crate) seconds: f32,
}

impl Flock {
    /// Has new settings blend in over their [transition time](FlockSettings::transition_time), from those that are in
    /// force, also in the middle of another blend. Before the flock's first step they act at once. Their swaps and
    /// their cap on neighbours always do. Giving the same again changes nothing.
    pub fn set_settings(&mut self, settings: &FlockSettings) -> Result<()> {
        settings.check()?;
        if *settings != self.blend.to {
            let blends = self.clock > 0.0 && settings.transition_time > 0.0;
            let from = blends.then(|| (self.rules(), self.blend.queue()));
            self.next_swap = self.next_swap.filter(|_| settings.swaps == self.blend.to.swaps);
            self.boids.iter_mut().for_each(|boid| boid.lull.seconds = 0.0);
            self.blend = Blend { to: settings.clone(), from, seconds: 0.0 };
        }
        Ok(())
    }

    /// The settings that it was last given.
    pub fn settings(&self) -> &FlockSettings {
        &self.blend.to
    }

    /// The settings that act now, with every length worked out.
    pub fn settings_in_force(&self) -> FlockSettings {
        let rules = self.rules();
        FlockSettings {
            spacing: rules.spacing,
            pursuit_weight: rules.pursuit,
            slow_down_radius: Some(rules.slow_down_radius),
            distance_behind: Some(rules.behind),
            distance_above: rules.above,
            braking: rules.braking,
            alignment_weight: rules.alignment[0],
            alignment_radius: Some(rules.alignment[1]),
            cohesion_weight: rules.cohesion[0],
            cohesion_radius: Some(rules.cohesion[1]),
            separation_weight: rules.separation[0],
            separation_radius: Some(rules.separation[1]),
            wander_weight: rules.wander,
            circling: rules.circling,
            queue: self.blend.queue(),
            ..self.blend.to.clone()
        }
    }

    /// The radius that it has when it is round.
    pub(super) fn radius(&self) -> f32 {
        let build = self.build();
        build.flock_radius(self.boids.len()) * 2.0 * build.radius * self.rules().spacing
    }

    pub(super) fn rules(&self) -> Rules {
        let to = Rules::new(&self.blend.to, self.build(), self.boids.len());
        self.blend.from.as_ref().map_or(to, |(from, _)| from.toward(&to, self.blend.share()))
    }
}

impl Blend {
    pub(super) fn advance(&mut self, seconds: f32) {
        self.seconds = (self.seconds + seconds).lesser(self.to.transition_time);
        self.from.take_if(|_| self.seconds == self.to.transition_time);
    }

    /// The multiple of the distance behind for a place in the list.
    #[inline(always)]
    pub(super) fn multiple(&self, place: u32) -> f32 {
        let to = self.to.queue.at(place as usize);
        self.from.as_ref().map_or(to, |(_, from)| mix(from.at(place as usize), to, self.share()))
    }

    pub(super) fn greatest_multiple(&self) -> f32 {
        let keys = self.from.iter().flat_map(|(_, from)| &from.keys).chain(&self.to.queue.keys);
        keys.fold(0.0, |most, (_, multiple)| multiple.greater(most))
    }

    fn queue(&self) -> QueueCurve {
        let Some((_, from)) = self.from.as_ref().filter(|(_, from)| *from != self.to.queue) else {
            return self.to.queue.clone();
        };
        let places = crate::math::distinct(from.bends().chain(self.to.queue.bends()));
        QueueCurve {
            keys: places.into_iter().map(|place| (place, self.multiple(place))).collect(),
            is_stepped: false,
        }
    }

    fn share(&self) -> f32 {
        (self.seconds / self.to.transition_time).within(0.0, 1.0)
    }
}

impl Rules {
    fn new(settings: &FlockSettings, build: Build, count: usize) -> Self {
        let gap = 2.0 * build.radius * settings.spacing;
        let (radius, braking_room) =
            (build.flock_radius(count) * gap, build.speed * build.speed / build.acceleration);
        let length = |own: Option<f32>, usual: f32| own.unwrap_or(usual.lesser(1e6));
        Self {
            spacing: settings.spacing,
            slow_down_radius: length(settings.slow_down_radius, radius + braking_room),
            behind: length(settings.distance_behind, (0.75 * radius).greater(2.0 * gap)),
            above: settings.distance_above,
            braking: settings.braking,
            circling: settings.circling,
            pursuit: settings.pursuit_weight,
            wander: settings.wander_weight,
            alignment: [settings.alignment_weight, length(settings.alignment_radius, 1.6 * gap)],
            cohesion: [settings.cohesion_weight, length(settings.cohesion_radius, 1.6 * gap)],
            separation: [settings.separation_weight, length(settings.separation_radius, gap)],
        }
    }

    fn toward(&self, other: &Self, share: f32) -> Self {
        let one = |pick: fn(&Self) -> f32| mix(pick(self), pick(other), share);
        let two =
            |pick: fn(&Self) -> [f32; 2]| [0, 1].map(|part| mix(pick(self)[part], pick(other)[part], share));
        Self {
            spacing: one(|rules| rules.spacing),
            slow_down_radius: one(|rules| rules.slow_down_radius),
            behind: one(|rules| rules.behind),
            above: one(|rules| rules.above),
            braking: one(|rules| rules.braking),
            circling: one(|rules| rules.circling),
            pursuit: one(|rules| rules.pursuit),
            wander: one(|rules| rules.wander),
            alignment: two(|rules| rules.alignment),
            cohesion: two(|rules| rules.cohesion),
            separation: two(|rules| rules.separation),
        }
    }
}

impl Build {
    /// The radius of the disc or the ball that so many members fill, in spacings.
    fn flock_radius(&self, count: usize) -> f32 {
        if self.walks.is_some() { 0.53 * (count as f32).sqrt() } else { 0.58 * libm::cbrtf(count as f32) }
    }
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
