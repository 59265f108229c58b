//! What ground is like, and what a query makes of that: areas, flags, their names, and filters.
//!
//! An area says what a place costs. Flags say who may go there.

mod filter;
mod names;

pub use filter::Filter;
pub use names::Names;

/// A kind of ground, such as road or mud. A [`Filter`] gives each a cost, and [`Names`] a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Area(u8);

impl Area {
    /// How many areas there are.
    pub const COUNT: usize = 64;

    /// Area 0, which all ground has until it is marked.
    pub const GROUND: Self = Self(0);

    /// The area with this number, if that is below [`COUNT`](Self::COUNT).
    pub const fn new(number: u8) -> Option<Self> {
        if (number as usize) < Self::COUNT { Some(Self(number)) } else { None }
    }

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }
}

/// A set of up to 32 abilities that ground calls for, such as swimming or opening doors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Flags(u32);

impl Flags {
    /// No flag.
    pub const NONE: Self = Self(0);

    /// Every flag.
    pub const ALL: Self = Self(u32::MAX);

    /// The set with a flag for each bit.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// A bit for each flag.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the two sets share a flag.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether ground with these flags passes a filter.
    #[inline(always)]
    pub(crate) fn pass(self, include: Self, exclude: Self) -> bool {
        (include == Self::ALL || include.intersects(self)) && !exclude.intersects(self)
    }

    /// These flags, less some others.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A set of up to 64 things that a character can do or has, such as climbing or a key. It may take a
/// [`Link`](crate::Link) only if it has all of that link's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tags(pub(crate) u64);

impl Tags {
    /// No tag.
    pub const NONE: Self = Self(0);

    /// Every tag.
    pub const ALL: Self = Self(u64::MAX);

    /// The set with a tag for each bit.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// A bit for each tag.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether it has all of some others.
    pub const fn contains(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

impl std::ops::BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The area and the flags of a piece of ground. The default is plain ground with no flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Mark {
    /// What it costs.
    pub area: Area,
    /// Who may go there.
    pub flags: Flags,
}

impl Mark {
    /// An area with no flag.
    pub const fn new(area: Area) -> Self {
        Self { area, flags: Flags::NONE }
    }

    /// Sets [`flags`](Self::flags).
    pub const fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }
}

impl From<Area> for Mark {
    fn from(area: Area) -> Self {
        Self::new(area)
    }
}
