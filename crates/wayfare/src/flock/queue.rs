//! What a member's place in the list means, and how places change.

use std::ops::RangeInclusive;

use super::Flock;
use crate::error::{Error, ErrorKind, Result, require};
use crate::math::Random;

/// Maps a member's place in its flock's list to a multiple of the [distance behind](super::FlockSettings::distance_behind).
///
/// Each key is a place and its multiple. Before the first key and after the last, the curve is level.
///
/// ```
/// use wayfare::QueueCurve;
///
/// let ranks = QueueCurve::stepped([(0, 0.0), (4, 1.0), (8, 2.0)]);
/// assert_eq!([3, 4, 7, 500].map(|place| ranks.at(place)), [0.0, 1.0, 1.0, 2.0]);
/// assert_eq!(QueueCurve::linear([(0, 0.0), (10, 5.0)]).at(3), 1.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct QueueCurve {
    pub(crate) keys: Vec<(u32, f32)>,
    pub(crate) is_stepped: bool,
}

/// How the members of a flock trade places in its list now and then. Each value is drawn from its range.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueueSwaps {
    /// The seconds between two rounds of swaps.
    pub delay: RangeInclusive<f32>,
    /// How many places apart two who trade are. If the list is too short for the least, nobody does.
    pub distance: RangeInclusive<u32>,
    /// How many members pick another to trade with, in one round.
    pub count: RangeInclusive<u32>,
}

impl Default for QueueCurve {
    fn default() -> Self {
        Self::stepped([(0, 1.0)])
    }
}

impl QueueCurve {
    /// Each key holds up to the next.
    pub fn stepped(keys: impl IntoIterator<Item = (u32, f32)>) -> Self {
        Self { keys: keys.into_iter().collect(), is_stepped: true }
    }

    /// It runs straight from key to key.
    pub fn linear(keys: impl IntoIterator<Item = (u32, f32)>) -> Self {
        Self { is_stepped: false, ..Self::stepped(keys) }
    }

    /// Its places, each with its multiple.
    pub fn keys(&self) -> &[(u32, f32)] {
        &self.keys
    }

    /// Whether it is [stepped](Self::stepped).
    pub fn is_stepped(&self) -> bool {
        self.is_stepped
    }

    /// The multiple for a place.
    #[inline]
    pub fn at(&self, place: usize) -> f32 {
        let (before, after) =
            self.keys.split_at(self.keys.partition_point(|&(key, _)| key as usize <= place));
        match (before.last(), after.first()) {
            (Some(&(first, from)), Some(&(last, to))) if !self.is_stepped => {
                from + (to - from) * ((place as f32 - first as f32) / last.abs_diff(first) as f32)
            }
            (before, after) => before.or(after).map_or(1.0, |&(_, multiple)| multiple),
        }
    }

    /// The places between which it runs straight.
    pub(super) fn bends(&self) -> impl Iterator<Item = u32> {
        self.keys.iter().flat_map(|&(place, _)| [place.saturating_sub(self.is_stepped.into()), place])
    }

    pub(super) fn check(&self) -> Result<()> {
        for &(_, multiple) in &self.keys {
            require(
                "queue",
                multiple,
                (0.0..=1e6).contains(&multiple),
                "made of multiples from 0 to 1000000",
            )?;
        }
        let message = match self.keys.windows(2).find(|pair| pair[0].0 >= pair[1].0) {
            Some([(first, _), (second, _)]) => format!(
                "the queue has a key for place {second} after one for place {first}; list them from the first place on, each once"
            ),
            _ if self.keys.is_empty() => "the queue has no keys; give at least one".into(),
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["queue"]))
    }
}

impl QueueSwaps {
    /// With these ranges.
    pub fn new(
        delay: RangeInclusive<f32>,
        distance: RangeInclusive<u32>,
        count: RangeInclusive<u32>,
    ) -> Self {
        Self { delay, distance, count }
    }

    pub(super) fn check(&self) -> Result<()> {
        let whole = |range: &RangeInclusive<u32>| [*range.start(), *range.end()].map(f64::from);
        let delay = [*self.delay.start(), *self.delay.end()].map(f64::from);
        for (setting, [first, last], least) in [
            ("delay", delay, 0.0),
            ("distance", whole(&self.distance), 1.0),
            ("count", whole(&self.count), 0.0),
        ] {
            let fix = match () {
                () if first > last => "it runs backwards; put the lower end first".into(),
                () if !(first >= least && last.is_finite()) => {
                    format!("both ends must be finite, and {least} or above")
                }
                () => continue,
            };
            let message =
                format!("the {setting} of swaps is from {} to {}, but {fix}", first as f32, last as f32);
            return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&[setting, "swaps"]));
        }
        Ok(())
    }
}

impl Flock {
    pub(super) fn swap_places(&mut self, seconds: f32) {
        let (Some(QueueSwaps { delay, distance, count }), random) = (&self.blend.to.swaps, &mut self.random)
        else {
            return;
        };
        let draw_delay =
            |random: &mut Random| delay.start() + (delay.end() - delay.start()) * random.fraction();
        let left = self.next_swap.unwrap_or_else(|| draw_delay(random)) - seconds;
        self.next_swap = Some(if left > 0.0 { left } else { draw_delay(random) });
        let places = self.list.len() as u32;
        if left > 0.0 || *distance.start() >= places {
            return;
        }
        let mut draw =
            |least: u32, most: u32| least + (random.fine_fraction() * (f64::from(most - least) + 1.0)) as u32;
        for _ in 0..draw(*count.start(), *count.end()).min(places) {
            let apart = draw(*distance.start(), (places - 1).min(*distance.end()));
            let first = draw(0, places - 1 - apart);
            self.list.swap(first as usize, (first + apart) as usize);
            [first, first + apart]
                .into_iter()
                .for_each(|place| self.seats[self.list[place as usize] as usize].place = place);
        }
    }
}
