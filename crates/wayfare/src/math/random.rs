//! Seeded random numbers, by the SplitMix64 algorithm: integers only, so the bits are the same everywhere.

/// A seeded source of random numbers. Equal seeds give equal numbers on every machine, and a clone
/// goes on as the original would. It is not fit for secrets.
///
/// ```
/// use wayfare::Random;
///
/// let (mut first, mut second) = (Random::new(7), Random::new(7));
/// assert_eq!(first.fraction(), second.fraction());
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
