//! Boxes along the axes.

use crate::math::Vec3;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: [f32; 3],
    /// The corner with the greatest coordinates.
    pub max: [f32; 3],
}

impl Bounds {
    /// Holds nothing, and leaves any box as it is in a union.
    pub(crate) const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    /// The box between two corners.
    pub fn new(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub(crate) const ENDLESS: Self = Self { min: [f32::NEG_INFINITY; 3], max: [f32::INFINITY; 3] };

    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self::new(point, point)))
    }

    pub(crate) fn around_boxes(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::EMPTY, |all, one| all.union(one))
    }

    #[inline]
    pub(crate) fn low(&self) -> Vec3 {
        self.min.into()
    }

    #[inline]
    pub(crate) fn high(&self) -> Vec3 {
        self.max.into()
    }

    pub(crate) fn size(&self) -> Vec3 {
        self.high() - self.low()
    }

    #[inline]
    pub(crate) fn union(&self, other: Self) -> Self {
        Self::new(self.low().min(other.low()), self.high().max(other.high()))
    }

    pub(crate) fn intersection(&self, other: Self) -> Self {
        Self::new(self.low().max(other.low()), self.high().min(other.high()))
    }

    #[inline]
    pub(crate) fn grown(&self, margin: Vec3) -> Self {
        Self::new(self.low() - margin, self.high() + margin)
    }

    #[inline]
    pub(crate) fn touches(&self, other: &Self) -> bool {
        (self.low().cmple(other.high()) & other.low().cmple(self.high())).all()
    }

    #[inline]
    pub(crate) fn contains(&self, point: Vec3) -> bool {
        self.touches(&Self::new(point, point))
    }

    /// The eight corners. Bit 0 of the index picks x, bit 1 y and bit 2 z.
    pub(crate) fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            Vec3::from_array(
                [0, 1, 2].map(|axis| if index >> axis & 1 == 0 { self.min } else { self.max }[axis]),
            )
        })
    }
}

/// A box's triangles, facing outward, as indices into [`Bounds::corners`].
pub(crate) const BOX_TRIANGLES: [[u32; 3]; 12] = [
    [0, 4, 6],
    [0, 6, 2],
    [1, 3, 7],
    [1, 7, 5],
    [0, 1, 5],
    [0, 5, 4],
    [2, 6, 7],
    [2, 7, 3],
    [0, 2, 3],
    [0, 3, 1],
    [4, 5, 7],
    [4, 7, 6],
];
