//! Seeded random numbers, by the SplitMix64 algorithm: integers only, so the bits are the same everywhere.

/// A seeded source of random numbers. Equal seeds give equal numbers on every machine, and a clone
/// goes on as the original would. It is not fit for secrets.
///
/// ```
/// use wayfare::Random;
///
/// let (mut first, mut second) = (Random::new(7), Random::new(7));
/// assert_eq!(first.fraction(), second.fraction());
/// assert!((-2.0..=5.0).contains(&first.between(-2.0, 5.0)) && first.below(3) < 3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random {
    pub(crate) state: u64,
}

impl Random {
    /// Any seed is as good as any other.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// A number from 0 up to, but never, 1.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`, all equally likely.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        (f64::from(low) + (f64::from(high) - f64::from(low)) * f64::from(self.fraction())) as f32
    }

    /// An index below `count`, all equally likely. For a count of 0 it is 0.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// The index of an item, by its size. `total` is the size of an item and all before it. There must be one.
    pub(crate) fn choose_by_size<T>(&mut self, items: &[T], total: impl Fn(&T) -> f64) -> usize {
        let last = items.len() - 1;
        let chosen = self.fine_fraction() * total(&items[last]);
        items.partition_point(|item| total(item) <= chosen).min(last)
    }

    /// Like `fraction`, but fine enough to choose fairly among millions.
    pub(crate) fn fine_fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        rounds
            .into_iter()
            .fold(self.state, |bits, (shift, factor)| (bits ^ bits >> shift).wrapping_mul(factor))
    }
}
