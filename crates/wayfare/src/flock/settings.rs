//! How the members of a flock behave.

use super::{QueueCurve, QueueSwaps};
use crate::error::{Result, require};
use crate::setters::setters;

/// How the members of a [`Flock`](super::Flock) behave. Lengths are metres, and one that is left at `None`
/// follows from the members' size and number, so a preset fits sparrows and starships alike.
///
/// Weights are from 0 to 100, where 0 turns a force off and 1 is usual.
///
/// ```
/// use wayfare::FlockSettings;
///
/// let alarmed = FlockSettings::fish().with_spacing(1.3).with_cohesion_weight(1.5).with_transition_time(0.5);
/// assert_eq!(FlockSettings::from_bytes(&alarmed.to_bytes())?, alarmed);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlockSettings {
    /// From 1 to 100: about how many of its own widths a member's middle is from its neighbours'. All lengths that
    /// are left at `None` grow with it. By default 2.
    pub spacing: f32,
    /// How hard a member keeps up with its target. By default 1.
    pub pursuit_weight: f32,
    /// Within this distance of the target the pull fades. By default the flock's radius and a member's braking room.
    pub slow_down_radius: Option<f32>,
    /// How far behind the leader the target is, against its direction of travel. By default three quarters of the
    /// flock's radius, or two spacings if that is more.
    pub distance_behind: Option<f32>,
    /// How far above the leader it is, for members who fly. By default 0.
    pub distance_above: f32,
    /// From 0 to 1: how much a member holds back from going against the leader's direction. 0 leaves it alone,
    /// which is the default, and 1 stops it. One who cannot see its target is left alone, since its way may lead back.
    pub braking: f32,
    /// How hard it matches its neighbours' velocity. By default 0.5.
    pub alignment_weight: f32,
    /// Who counts for that. By default those within 1.6 spacings.
    pub alignment_radius: Option<f32>,
    /// How hard it heads for the middle of its neighbours. By default 0.2.
    pub cohesion_weight: f32,
    /// Who counts for that. By default those within 1.6 spacings.
    pub cohesion_radius: Option<f32>,
    /// How hard it keeps away from its neighbours. By default 1. Even at 0, bodies do not pass through each other.
    pub separation_weight: f32,
    /// Who counts for that. By default those within one spacing.
    pub separation_radius: Option<f32>,
    /// Only so many of the nearest count for alignment, cohesion and separation. By default all within each radius do.
    pub max_neighbours: Option<u32>,
    /// How much each strays on a course of its own, unless the flock has settled. By default 0.
    pub wander_weight: f32,
    /// From 0 to 1: the share of their top speed at which members circle a leader that has stopped. At 0, the
    /// default, they settle.
    pub circling: f32,
    /// For each place in the list, how many times the distance behind its target is. By default once for all.
    pub queue: QueueCurve,
    /// How members trade places in the list. By default they do not.
    pub swaps: Option<QueueSwaps>,
    /// The seconds over which these settings blend in. By default 1.
    pub transition_time: f32,
}

impl Default for FlockSettings {
    fn default() -> Self {
        Self {
            spacing: 2.0,
            pursuit_weight: 1.0,
            slow_down_radius: None,
            distance_behind: None,
            distance_above: 0.0,
            braking: 0.0,
            alignment_weight: 0.5,
            alignment_radius: None,
            cohesion_weight: 0.2,
            cohesion_radius: None,
            separation_weight: 1.0,
            separation_radius: None,
            max_neighbours: None,
            wander_weight: 0.0,
            circling: 0.0,
            queue: QueueCurve::default(),
            swaps: None,
            transition_time: 1.0,
        }
    }
}

impl FlockSettings {
    /// The defaults: a ball that follows its leader, and settles when that stops.
    pub fn new() -> Self {
        Self::default()
    }

    /// A long, loose stream that wheels round a leader that has stopped.
    pub fn birds() -> Self {
        Self {
            spacing: 3.0,
            alignment_weight: 1.0,
            wander_weight: 0.3,
            circling: 0.7,
            queue: QueueCurve::linear([(0, 0.2), (40, 1.0), (200, 2.5)]),
            ..Self::new()
        }
    }

    /// A tight school that turns as one, and mills slowly round a leader that has stopped.
    pub fn fish() -> Self {
        Self {
            spacing: 1.8,
            alignment_weight: 3.0,
            cohesion_weight: 0.4,
            wander_weight: 0.1,
            circling: 0.35,
            ..Self::new()
        }
    }

    /// A restless cloud all round its leader, in which each darts its own way.
    pub fn swarm() -> Self {
        Self {
            spacing: 4.0,
            distance_behind: Some(0.0),
            alignment_weight: 0.0,
            cohesion_weight: 0.1,
            wander_weight: 1.5,
            circling: 0.05,
            ..Self::new()
        }
    }

    /// Four beside the leader, four behind those and the rest in the rear, who keep station and hardly ever fly back at it.
    pub fn escort() -> Self {
        Self {
            spacing: 5.0,
            pursuit_weight: 1.5,
            braking: 0.8,
            cohesion_weight: 0.0,
            queue: QueueCurve::stepped([(0, 0.0), (4, 1.0), (8, 2.0)]),
            ..Self::new()
        }
    }

    /// Ambles after its leader, strung out and with some overtaking, and stands when that stops.
    pub fn herd() -> Self {
        Self {
            spacing: 2.5,
            braking: 0.5,
            alignment_weight: 0.3,
            cohesion_weight: 0.3,
            wander_weight: 0.35,
            queue: QueueCurve::linear([(0, 0.4), (60, 1.6)]),
            swaps: Some(QueueSwaps::new(2.0..=6.0, 5..=30, 1..=3)),
            ..Self::new()
        }
    }

    setters! {
        with_spacing sets spacing: f32,
        with_pursuit_weight sets pursuit_weight: f32,
        with_slow_down_radius sets slow_down_radius: f32,
        with_distance_behind sets distance_behind: f32,
        with_distance_above sets distance_above: f32,
        with_braking sets braking: f32,
        with_alignment_weight sets alignment_weight: f32,
        with_alignment_radius sets alignment_radius: f32,
        with_cohesion_weight sets cohesion_weight: f32,
        with_cohesion_radius sets cohesion_radius: f32,
        with_separation_weight sets separation_weight: f32,
        with_separation_radius sets separation_radius: f32,
        with_max_neighbours sets max_neighbours: u32,
        with_wander_weight sets wander_weight: f32,
        with_circling sets circling: f32,
        with_queue sets queue: QueueCurve,
        with_swaps sets swaps: QueueSwaps,
        with_transition_time sets transition_time: f32,
    }

    /// Checks every value. Giving them to a flock does this too.
    pub fn check(&self) -> Result<()> {
        const LENGTHS: [f32; 2] = [0.0, 1e6];
        const WEIGHTS: [f32; 2] = [0.0, 100.0];
        let values = [
            ("spacing", Some(self.spacing), [1.0, 100.0]),
            ("pursuit_weight", Some(self.pursuit_weight), WEIGHTS),
            ("slow_down_radius", self.slow_down_radius, LENGTHS),
            ("distance_behind", self.distance_behind, LENGTHS),
            ("distance_above", Some(self.distance_above), [-1e6, 1e6]),
            ("braking", Some(self.braking), [0.0, 1.0]),
            ("alignment_weight", Some(self.alignment_weight), WEIGHTS),
            ("alignment_radius", self.alignment_radius, LENGTHS),
            ("cohesion_weight", Some(self.cohesion_weight), WEIGHTS),
            ("cohesion_radius", self.cohesion_radius, LENGTHS),
            ("separation_weight", Some(self.separation_weight), WEIGHTS),
            ("separation_radius", self.separation_radius, LENGTHS),
            ("wander_weight", Some(self.wander_weight), WEIGHTS),
            ("circling", Some(self.circling), [0.0, 1.0]),
            ("transition_time", Some(self.transition_time), LENGTHS),
        ];
        for (setting, value, [least, most]) in values {
            if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                require(setting, value, false, &format!("from {least} to {most}"))?;
            }
        }
        require("max_neighbours", 0.0, self.max_neighbours != Some(0), "at least 1")?;
        self.queue.check().and(self.swaps.as_ref().map_or(Ok(()), QueueSwaps::check))
    }
}
