//! The heights of a polygon that is not flat.
//!
//! They are a grid of samples rather than triangles, because the bake has such a grid already and
//! a lookup takes constant time. Smooth ground keeps only every second, fourth or eighth sample.

use crate::math::{Compare, Vec2};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surface {
    /// Where the first sample is, as (x, z).
    pub(crate) origin: Vec2,
    /// Metres between samples, along x and z.
    pub(crate) spacing: Vec2,
    /// Samples in a row. There are at least two, and at least two rows.
    pub(crate) columns: u32,
    /// The height of a sample of 0.
    pub(crate) base: f32,
    /// The height that a sample's 1 adds.
    pub(crate) unit: f32,
    pub(crate) samples: Vec<u16>,
}

impl Surface {
    pub(crate) fn height(&self, point: Vec2) -> f32 {
        let columns = self.columns as usize;
        let place = (point - self.origin) / self.spacing;
        let split = |place: f32, count: usize| {
            let whole = (place as usize).min(count - 2);
            (whole, (place - whole as f32).within(0.0, 1.0))
        };
        let ((column, across), (row, down)) =
            (split(place.x, columns), split(place.y, self.samples.len() / columns));
        let [near, far] = [row, row + 1].map(|row| {
            let [left, right] = [0, 1].map(|step| f32::from(self.samples[row * columns + column + step]));
            left + (right - left) * across
        });
        self.base + (near + (far - near) * down) * self.unit
    }

    pub(crate) fn is_sound(&self) -> bool {
        let columns = self.columns as usize;
        let whole_rows =
            columns >= 2 && self.samples.len().is_multiple_of(columns) && self.samples.len() / columns >= 2;
        whole_rows && self.spacing.min_element() > 0.0 && self.unit >= 0.0 && self.range().1.is_finite()
    }

    /// The least and the greatest height.
    pub(crate) fn range(&self) -> (f32, f32) {
        (
            self.base,
            self.base + f32::from(self.samples.iter().fold(0, |top, &sample| sample.max(top))) * self.unit,
        )
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.samples[..])
    }
}
