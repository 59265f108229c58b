//! Ids. Each is opaque and carries a generation, so a stale one is an error and never another object.

use crate::error::{Error, ErrorKind};
use crate::math::Pages;

/// A profile in a [`World`](crate::World).
///
/// It stays valid in a clone of that world, and in one that is saved and loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProfileId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

/// A polygon of a [`NavMesh`](crate::NavMesh).
///
/// It stays valid in snapshots, in a restored state and when marks change, and after saving and loading a mesh that has
/// gained and lost no tile since its bake. A change that reshapes its tile makes it stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PolygonId {
    pub(crate) address: Address,
    pub(crate) generation: u32,
}

/// An obstacle, a zone or geometry that was added to a running [`World`](crate::World).
///
/// It stays valid until it is removed, also in a clone of that world and after saving and loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PropId(pub(crate) Key);

/// A [`Link`](crate::Link) that was placed in a [`World`](crate::World), or a jump that a bake has found.
///
/// One that was placed stays valid until it is removed, also after saving and loading. A jump's belongs to
/// its profile, and goes stale when a change takes that jump away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkId(pub(crate) Key);

/// A [`LinkGroup`](crate::LinkGroup) of a [`World`](crate::World). It stays valid until it is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkGroupId(pub(crate) Key);

impl LinkId {
    /// A jump's has this bit above its tile's slot, and a hash of its ends as its generation.
    pub(crate) const GENERATED: u32 = 1 << 31;

    /// Whether it is a jump that a bake has found, and not a link that was placed.
    pub fn is_generated(self) -> bool {
        self.0.index & Self::GENERATED != 0
    }
}

/// A path that a [`World`](crate::World) has been asked to find in the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RequestId(pub(crate) Key);

/// An agent of a [`Crowd`](crate::Crowd). It stays valid until it is removed, also in a clone and in a restored state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AgentId(pub(crate) Key);

/// A moving obstacle of a [`Crowd`](crate::Crowd).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoverId(pub(crate) Key);

/// A crowd of a [`World`](crate::World). Crowds are never removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CrowdId(pub(crate) u8);

/// A flock of a [`World`](crate::World). It stays valid until it is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FlockId(pub(crate) u32);

/// A member of a [`Flock`](crate::Flock). It stays valid until it is removed, also in a clone and in a restored state.
///
/// A world's flocks refuse each other's ids. Flocks that are in no world cannot tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FlockMemberId(pub(crate) Key);

/// A filter that the agents of a [`Crowd`](crate::Crowd) share. Those are never removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FilterId(pub(crate) InCrowd);

/// An [`Avoidance`](crate::Avoidance) that the agents of a [`Crowd`](crate::Crowd) share. Those are never removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AvoidanceId(pub(crate) InCrowd);

/// A crowd's number, above a place in one of its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct InCrowd(pub(crate) u32);

impl InCrowd {
    pub(crate) const PLACES: usize = 1 << 24;

    pub(crate) fn new(crowd: u8, place: usize) -> Self {
        Self((usize::from(crowd) * Self::PLACES + place) as u32)
    }

    #[inline(always)]
    pub(crate) fn place(self) -> usize {
        self.0 as usize % Self::PLACES
    }

    pub(crate) fn crowd(self) -> u8 {
        (self.0 as usize / Self::PLACES) as u8
    }
}

impl CrowdId {
    /// The one that a world has from the start.
    pub const MAIN: Self = Self(0);
}

impl AvoidanceId {
    /// In every crowd, this starts as [`Avoidance::cheap`](crate::Avoidance::cheap).
    pub const CHEAP: Self = Self(InCrowd(0));
    /// As [`Avoidance::quick`](crate::Avoidance::quick).
    pub const QUICK: Self = Self(InCrowd(1));
    /// As [`Avoidance::good`](crate::Avoidance::good).
    pub const GOOD: Self = Self(InCrowd(2));
    /// As [`Avoidance::careful`](crate::Avoidance::careful).
    pub const CAREFUL: Self = Self(InCrowd(3));
}

impl AgentId {
    pub(crate) fn new(crowd: u8, slot: usize, generation: u32) -> Self {
        Self(Key { index: InCrowd::new(crowd, slot).0, generation })
    }

    pub(crate) fn slot(self) -> usize {
        InCrowd(self.0.index).place()
    }

    /// Its crowd, if that is a world's.
    pub fn crowd(self) -> CrowdId {
        CrowdId(InCrowd(self.0.index).crowd())
    }
}

/// Lets a game keep an id in its own files, or pass it to another language.
macro_rules! id_bits {
    ($($id:ident),+: |$own:pat_param| $to:expr, |$bits:ident| $from:expr) => {$(
        impl $id {
            /// The id as a number, for a saved game or another language. It is never 0.
            pub fn to_bits(self) -> u64 {
                let $own = self;
                u64::wrapping_add($to, 1)
            }

            /// The inverse of [`to_bits`](Self::to_bits). Any other number gives a stale id, or that of something else.
            pub fn from_bits($bits: u64) -> Self {
                let $bits = $bits.wrapping_sub(1);
                $from
            }
        }
    )+};
}

id_bits!(LinkId, LinkGroupId, PropId, RequestId, AgentId, MoverId, FlockMemberId:
    |Self(key)| u64::from(key.generation) << 32 | u64::from(key.index),
    |bits| Self(Key { index: bits as u32, generation: (bits >> 32) as u32 }));
id_bits!(ProfileId:
    |id| u64::from(id.generation) << 32 | u64::from(id.index),
    |bits| Self { index: bits as u32, generation: (bits >> 32) as u32 });
id_bits!(FilterId, AvoidanceId: |Self(id)| id.0.into(), |bits| Self(InCrowd(bits.try_into().unwrap_or(u32::MAX))));
id_bits!(FlockId: |Self(number)| number.into(), |bits| Self(bits.try_into().unwrap_or(u32::MAX)));
id_bits!(CrowdId: |Self(number)| number.into(), |bits| Self(bits.try_into().unwrap_or(u8::MAX)));

impl PolygonId {
    /// The id as a number, for another language. It is never 0.
    pub fn to_bits(self) -> u128 {
        let Address { tile, index } = self.address;
        u128::from(self.generation) << 64 | u128::from(index) << 32 | u128::from(!tile)
    }

    /// The inverse of [`to_bits`](Self::to_bits). Any other number gives a stale id, or that of another polygon.
    pub fn from_bits(bits: u128) -> Self {
        Self {
            address: Address { tile: !(bits as u32), index: (bits >> 32) as u32 },
            generation: (bits >> 64) as u32,
        }
    }
}

/// Names an item of an [`Arena`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

/// Items that come and go. A clone is cheap. An item's generation is the count of all items before
/// it, so no key is given out twice in four billion.
#[derive(Clone, Debug)]
pub(crate) struct Arena<T> {
    entries: Pages<Option<(u32, T)>>,
    /// No place before this is free.
    first_free: usize,
    pub(crate) added: u32,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { entries: Pages::default(), first_free: 0, added: 0 }
    }
}

impl<T: Clone> Arena<T> {
    pub(crate) fn add(&mut self, item: T) -> Key {
        while matches!(self.entries.get(self.first_free), Some(Some(_))) {
            self.first_free += 1;
        }
        let key = Key { index: self.first_free as u32, generation: self.added };
        self.added = self.added.wrapping_add(1);
        self.put(key, item);
        key
    }

    /// Sets the item with a key, whatever was in its place.
    pub(crate) fn put(&mut self, key: Key, item: T) {
        self.entries.grow_to(key.index as usize + 1);
        self.entries[key.index as usize] = Some((key.generation, item));
    }

    pub(crate) fn get(&self, key: Key) -> Option<&T> {
        let (generation, item) = self.entries.get(key.index as usize)?.as_ref()?;
        (*generation == key.generation).then_some(item)
    }

    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.get(key)?;
        self.entries[key.index as usize].as_mut().map(|(_, item)| item)
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<T> {
        self.get(key)?;
        self.first_free = self.first_free.min(key.index as usize);
        self.entries[key.index as usize].take().map(|(_, item)| item)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let entries = (0..).zip(self.entries.iter());
        entries.filter_map(|(index, entry)| {
            entry.as_ref().map(|(generation, item)| (Key { index, generation: *generation }, item))
        })
    }

    pub(crate) fn for_each_mut(&mut self, mut change: impl FnMut(&mut T)) {
        for index in 0..self.entries.len() {
            self.entries[index].iter_mut().for_each(|(_, item)| change(item));
        }
    }

    /// Counts as a write.
    pub(crate) fn touch(&mut self) {
        self.entries.grow_to(1);
        _ = &mut self.entries[0];
    }

    /// Whether nothing has been written to either since one was cloned from the other.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.entries.is_same(&other.entries)
    }

    /// What the two have in each place where they may differ.
    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [Option<(Key, &'a T)>; 2]> {
        self.entries.unshared(&other.entries).map(move |index| {
            [self, other].map(|arena| {
                let (generation, item) = arena.entries.get(index)?.as_ref()?;
                Some((Key { index: index as u32, generation: *generation }, item))
            })
        })
    }
}

/// Where a polygon, or a cell of the air, is kept: its tile's place in the list of tiles, and its
/// own place in that tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Address {
    pub(crate) tile: u32,
    pub(crate) index: u32,
}

impl Address {
    pub(crate) const NONE: Self = Self { tile: u32::MAX, index: u32::MAX };

    #[inline(always)]
    pub(crate) fn new(tile: usize, index: usize) -> Self {
        Self { tile: tile as u32, index: index as u32 }
    }

    #[inline(always)]
    pub(crate) fn is_none(self) -> bool {
        self.tile == u32::MAX
    }
}

pub(crate) fn stale(what: &str, fix: &str) -> Error {
    Error::new(ErrorKind::StaleId, format!("this {what} is stale or belongs elsewhere; {fix}"))
}
