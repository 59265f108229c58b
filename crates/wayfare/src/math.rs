//! Arithmetic that gives the same bits on every platform.
//!
//! Only `+ - * / sqrt`, comparisons and `libm` are used. `clippy.toml` bans the rest.

mod pages;
mod random;

pub(crate) use glam::{DVec2, DVec3, IVec2, IVec3, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
pub(crate) use pages::{Numbers, PAGE, Pages};
pub use random::Random;

/// `min` and `max` with a defined answer for zeros of either sign. Each is one instruction.
pub(crate) trait Compare: Copy + PartialOrd {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    /// Like `clamp`, but never panics: NaN becomes `low`, and `high` wins over `low`.
    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        self.greater(low).lesser(high)
    }
}

impl Compare for f32 {}
impl Compare for f64 {}

/// Rounds down, without the library call that `f32::floor` costs on plain x86-64.
#[inline(always)]
pub(crate) fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(value < truncated as f32))
}

/// Rounds up.
#[inline(always)]
pub(crate) fn ceil(value: f32) -> i32 {
    floor(-value).saturating_neg()
}

/// The sine and cosine of an angle in degrees, exact at right angles.
pub(crate) fn sine_and_cosine(degrees: f64) -> (f64, f64) {
    let quarters = degrees / 90.0;
    if quarters == libm::floor(quarters) {
        return [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][(quarters as i64).rem_euclid(4) as usize];
    }
    libm::sincos(degrees.to_radians())
}

/// Twice the signed area of a triangle seen from above, with points as (x, z).
///
/// Positive when `point` is to the *left* of the line from `from` to `to`. Throughout the engine
/// "left" means the side on which a polygon lies when its corners are followed in order.
#[inline(always)]
pub(crate) fn turn(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    (to - from).perp_dot(point - from)
}

/// How far along the segment, from 0 to 1, its nearest point to `point` lies.
#[inline]
pub(crate) fn nearest_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let along = to - from;
    ((point - from).dot(along) / along.length_squared()).within(0.0, 1.0)
}

/// The point a share of the way from `from` to `to`. Coordinates that both share are kept exactly.
#[inline(always)]
pub(crate) fn between(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    if share >= 1.0 { to } else { from + (to - from) * share }
}

/// The index after `index` in a loop of `count`.
#[inline(always)]
pub(crate) fn next(index: usize, count: usize) -> usize {
    if index + 1 == count { 0 } else { index + 1 }
}

/// The index before `index` in a loop of `count`.
#[inline(always)]
pub(crate) fn previous(index: usize, count: usize) -> usize {
    if index == 0 { count - 1 } else { index - 1 }
}

/// Each item of a closed loop with the one after it.
#[inline]
pub(crate) fn edges<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> + Clone {
    (0..ring.len()).map(|index| (&ring[index], &ring[next(index, ring.len())]))
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Sorted, and each once.
pub(crate) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.dedup();
    items.sort_unstable();
    items.dedup();
    items.shrink_to_fit();
    items
}

/// A square's place along a curve that fills the plane and keeps neighbours together (Morton's).
pub(crate) fn curve_place(key: IVec2) -> u64 {
    let masks = [
        0x0000_ffff_0000_ffff,
        0x00ff_00ff_00ff_00ff,
        0x0f0f_0f0f_0f0f_0f0f,
        0x3333_3333_3333_3333,
        0x5555_5555_5555_5555,
    ];
    // Moves bit n to bit 2n, keeping the order of signed numbers.
    let spread = |value: i32| {
        let unsigned = u64::from(value.cast_unsigned() ^ 1 << 31);
        masks.iter().zip([16, 8, 4, 2, 1]).fold(unsigned, |bits, (mask, shift)| (bits | bits << shift) & mask)
    };
    spread(key.x) | spread(key.y) << 1
}

/// Groups of the numbers below a limit. A group is named by its least member.
#[derive(Default)]
pub(crate) struct Groups {
    parents: Vec<u32>,
}

impl Groups {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub(crate) fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub(crate) fn unite(&mut self, first: u32, second: u32) {
        let (first, second) = (self.find(first), self.find(second));
        self.parents[first.max(second) as usize] = first.min(second);
    }

    /// Numbers the groups from 0, and returns each member's number and the count of groups.
    pub(crate) fn into_labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        for member in 0..self.parents.len() {
            let parent = self.parents[member] as usize;
            // A parent is never greater than its member, so it already holds its label.
            self.parents[member] = if parent == member { count } else { self.parents[parent] };
            count += u32::from(parent == member);
        }
        (self.parents, count as usize)
    }
}

/// Lists of varying length in two flat arrays.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `(list, item)` pairs into `count` lists. Each list keeps its items' order.
    pub(crate) fn from_pairs(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = vec![T::default(); starts[count + 1] as usize];
        pairs.for_each(|(list, item)| {
            let next = &mut starts[list as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items }
    }
}

impl<T> Lists<T> {
    pub(crate) fn push(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.starts.push(self.items.len() as u32);
    }

    pub(crate) fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn get(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }

    /// Where a list is among the items of all.
    #[inline]
    pub(crate) fn range(&self, list: usize) -> std::ops::Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| self.get(list))
    }

    /// The items of all lists, one list after another.
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

/// How far along each of two segments, from 0 to 1, they are nearest to each other.
pub(crate) fn nearest_between([start, end]: [Vec3; 2], [other_start, other_end]: [Vec3; 2]) -> (f32, f32) {
    let (along, other_along, offset) = (end - start, other_end - other_start, start - other_start);
    let share =
        |length: f32, squared: f32| if squared > 0.0 { (length / squared).within(0.0, 1.0) } else { 0.0 };
    let (squared, other_squared, both) =
        (along.length_squared(), other_along.length_squared(), along.dot(other_along));
    let (own, other) = (along.dot(offset), other_along.dot(offset));
    let first = share(both * other - own * other_squared, squared * other_squared - both * both);
    let second = share(both * first + other, other_squared);
    (share(both * second - own, squared), second)
}
