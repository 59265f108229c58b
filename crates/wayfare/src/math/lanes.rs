//! Four numbers or vectors at a time, each in a lane of a `Vec4`.
//!
//! A lane is worked out as it would be alone, and sums have a fixed order, so the bits are the same on platforms
//! that have no such instructions.

use std::ops::{Add, AddAssign, Mul, Sub};

use glam::{BVec4, BVec4A, Mat4, Quat};

use super::{Compare, Vec2, Vec3, Vec4};

/// What comparing lanes gives. That is another type under glam's feature `scalar-math`, which a game may switch on, and
/// which shows only in alignments. That of `Vec4` itself also changes with the feature `cuda`.
pub(crate) type Mask = <AlignedTo<{ align_of::<Quat>() }> as HasMask>::Mask;

pub(crate) struct AlignedTo<const BYTES: usize>;

pub(crate) trait HasMask {
    type Mask;
}

impl HasMask for AlignedTo<16> {
    type Mask = BVec4A;
}

impl HasMask for AlignedTo<4> {
    type Mask = BVec4;
}

/// What a function gives for each of four. Unlike `array::map`, it is always inlined.
#[inline(always)]
pub(crate) fn each<T: Copy, U>([a, b, c, d]: [T; 4], function: impl Fn(T) -> U) -> [U; 4] {
    [function(a), function(b), function(c), function(d)]
}

/// A list in fours, each with which of its lanes are real. The last item fills up the last four.
#[inline(always)]
pub(crate) fn fours(list: &[u32]) -> impl Iterator<Item = ([usize; 4], Mask)> {
    (0..list.len().div_ceil(4)).map(move |four| {
        let rest = &list[4 * four..];
        let items = each([0, 1, 2, 3], |lane| rest[(rest.len() - 1).min(lane)] as usize);
        (items, Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(rest.len() as i32 as f32)))
    })
}

/// The parts of four rows, as lanes.
#[inline(always)]
pub(crate) fn columns([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

/// As [`Compare`], and sums.
pub(crate) trait Lanes {
    fn at_most(self, most: Vec4) -> Vec4;
    fn at_least(self, least: Vec4) -> Vec4;
    /// Within 0 and 1.
    fn unit(self) -> Vec4;
    /// 0 in the other lanes.
    fn only(self, mask: Mask) -> Vec4;
    fn total(self) -> f32;
    fn greatest(self) -> f32;
}

impl Lanes for Vec4 {
    #[inline(always)]
    fn at_most(self, most: Vec4) -> Vec4 {
        Vec4::select(self.cmplt(most), self, most)
    }

    #[inline(always)]
    fn at_least(self, least: Vec4) -> Vec4 {
        Vec4::select(self.cmpgt(least), self, least)
    }

    #[inline(always)]
    fn unit(self) -> Vec4 {
        self.at_least(Vec4::ZERO).at_most(Vec4::ONE)
    }

    #[inline(always)]
    fn only(self, mask: Mask) -> Vec4 {
        Vec4::select(mask, self, Vec4::ZERO)
    }

    #[inline(always)]
    fn total(self) -> f32 {
        (self.x + self.y) + (self.z + self.w)
    }

    #[inline(always)]
    fn greatest(self) -> f32 {
        self.x.greater(self.y).greater(self.z.greater(self.w))
    }
}

/// Four vectors in the plane or in space.
pub(crate) trait Four: Copy + Default {
    type One: Copy;
    fn gather(vectors: [Self::One; 4]) -> Self;
    fn splat(vector: Self::One) -> Self;
    fn select(mask: Mask, if_set: Self, if_not: Self) -> Self;
    fn lane(&self, lane: usize) -> Self::One;
    fn dot(self, other: Self) -> Vec4;
    fn total(self) -> Self::One;

    /// Zeros in the other lanes.
    #[inline(always)]
    fn only(self, mask: Mask) -> Self {
        Self::select(mask, self, Self::default())
    }
}

macro_rules! four {
    ($name:ident of $one:ident { $first:ident $(, $axis:ident)* }) => {
        four!(@ $name, $one, $first, [$($axis)*], [$first $($axis)*]);
    };
    (@ $name:ident, $one:ident, $first:ident, [$($later:ident)*], [$($axis:ident)*]) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name { $(pub(crate) $axis: Vec4),* }

        impl Four for $name {
            type One = $one;

            #[inline(always)]
            fn gather([a, b, c, d]: [$one; 4]) -> Self {
                Self { $($axis: Vec4::new(a.$axis, b.$axis, c.$axis, d.$axis)),* }
            }

            #[inline(always)]
            fn splat(vector: $one) -> Self {
                Self { $($axis: Vec4::splat(vector.$axis)),* }
            }

            #[inline(always)]
            fn select(mask: Mask, if_set: Self, if_not: Self) -> Self {
                Self { $($axis: Vec4::select(mask, if_set.$axis, if_not.$axis)),* }
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> $one {
                $one { $($axis: self.$axis.as_ref()[lane % 4]),* }
            }

            #[inline(always)]
            fn dot(self, other: Self) -> Vec4 {
                self.$first * other.$first $(+ self.$later * other.$later)*
            }

            #[inline(always)]
            fn total(self) -> $one {
                $one { $($axis: self.$axis.total()),* }
            }
        }

        impl Add for $name {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),* }
            }
        }

        impl AddAssign for $name {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $name {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),* }
            }
        }

        impl Mul<Vec4> for $name {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factors: Vec4) -> Self {
                Self { $($axis: self.$axis * factors),* }
            }
        }
    };
}

four!(Four2 of Vec2 { x, y });
four!(Four3 of Vec3 { x, y, z });

impl Four2 {
    #[inline(always)]
    pub(crate) fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub(crate) fn perp_dot(self, other: Self) -> Vec4 {
        self.x * other.y - self.y * other.x
    }
}

impl Four3 {
    /// Each with a length of 1, or the fallback where it has next to none.
    #[inline(always)]
    pub(crate) fn normalize_or(self, fallback: Self) -> Self {
        let squared = self.dot(self);
        Self::select(squared.cmpgt(Vec4::splat(1e-30)), self * squared.sqrt().recip(), fallback)
    }
}
