//! The layout of a flock in a saved state, and of its settings by themselves.

use std::ops::RangeInclusive;

use super::bytes::{Stored, damaged, stored_fields, stored_wrappers, take, verify};
use super::newer;
use crate::error::{Error, ErrorKind, Result};
use crate::flock::{
    Blend, Boid, Chain, Flock, FlockSettings, Guide, Lead, Leader, Lull, QueueCurve, QueueSwaps, Rules, Seat,
    Trail,
};
use crate::handle::FlockId;
use crate::math::Random;
use crate::route::Router;

const MAGIC: &[u8; 8] = b"WAYFLOCK";
const VERSION: u32 = 1;

stored_wrappers!(FlockId);
stored_fields!(Random { state });
stored_fields!(QueueCurve { keys, is_stepped });
stored_fields!(QueueSwaps { delay, distance, count });
stored_fields!(FlockSettings {
    spacing,
    pursuit_weight,
    slow_down_radius,
    distance_behind,
    distance_above,
    braking,
    alignment_weight,
    alignment_radius,
    cohesion_weight,
    cohesion_radius,
    separation_weight,
    separation_radius,
    max_neighbours,
    wander_weight,
    circling,
    queue,
    swaps,
    transition_time
});
stored_fields!(Rules {
    spacing,
    slow_down_radius,
    behind,
    above,
    braking,
    circling,
    pursuit,
    wander,
    alignment,
    cohesion,
    separation
});
stored_fields!(Blend { to, from, seconds });
stored_fields!(Leader { agent, position, velocity, given_radius, radius, height });
stored_fields!(Lead { leader, anchor, direction, pace });
stored_fields!(Trail { crumbs, paths, owed });
stored_fields!(Boid { seat, position, velocity, footing, guide, lull, attitude });
stored_fields!(Lull { offset, seconds });
stored_fields!(Seat { generation, index, place });

impl FlockSettings {
    /// The settings as bytes, for a file or a message. Every later Wayfare reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        (VERSION, self.clone()).put(&mut bytes);
        crc32fast::hash(&bytes).put(&mut bytes);
        bytes
    }

    /// The inverse of [`to_bytes`](Self::to_bytes). Every value is checked.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let foreign = || {
            Error::new(
                ErrorKind::Damaged,
                "these bytes are no flock's settings; give what `FlockSettings::to_bytes` has made",
            )
        };
        let (sealed, checksum) = bytes.split_last_chunk().ok_or_else(foreign)?;
        let input = &mut sealed.strip_prefix(MAGIC).ok_or_else(foreign)?;
        verify(crc32fast::hash(sealed) == u32::from_le_bytes(*checksum), "a checksum is wrong")?;
        let version = u32::take(input)?;
        if version > VERSION {
            return Err(newer(&format!(
                "has settings of version {version}, and this Wayfare reads up to {VERSION}"
            )));
        }
        let settings = Self::take(input)?;
        verify(input.is_empty(), "a part is longer than what it holds")
            .and(settings.check())
            .map(|()| settings)
    }
}

impl Flock {
    /// All but what its world gives it.
    pub(crate) fn put_state(&self, out: &mut Vec<u8>) {
        self.blend.put(out);
        self.lead.put(out);
        self.trail.put(out);
        self.boids.put(out);
        self.seats.put(out);
        self.free_seats.put(out);
        self.list.put(out);
        ((self.random.clone(), self.next_swap), (self.clock, self.count)).put(out);
    }

    pub(crate) fn take_state(router: Router, input: &mut &[u8]) -> Result<Self> {
        let mut flock = Self::new(router);
        (flock.blend, (flock.lead, flock.trail)) = take(input)?;
        ((flock.boids, flock.seats), (flock.free_seats, flock.list)) = take(input)?;
        ((flock.random, flock.next_swap), (flock.clock, flock.count)) = take(input)?;
        flock.check_restored().map(|()| flock)
    }
}

impl<T: Stored + Copy> Stored for RangeInclusive<T> {
    fn put(&self, out: &mut Vec<u8>) {
        (*self.start(), *self.end()).put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Ok(take(input)?..=take(input)?)
    }
}

impl Stored for Chain {
    fn put(&self, out: &mut Vec<u8>) {
        (self.first, Vec::from(self.points.clone())).put(out);
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        Ok(Self { first: take(input)?, points: take::<Vec<_>>(input)?.into() })
    }
}

impl Stored for Guide {
    fn put(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Target => out.push(0),
            Self::Anchor => out.push(1),
            Self::Trail(number) => (2_u8, number).put(out),
            Self::Path(number) => (3_u8, number).put(out),
            Self::Lost(seconds) => (4_u8, seconds).put(out),
        }
    }

    fn take(input: &mut &[u8]) -> Result<Self> {
        match u8::take(input)? {
            0 => Ok(Self::Target),
            1 => Ok(Self::Anchor),
            2 => take(input).map(Self::Trail),
            3 => take(input).map(Self::Path),
            4 => take(input).map(Self::Lost),
            _ => Err(damaged("a member's way is of no known kind")),
        }
    }
}
