//! A hash of results, which depends on neither the platform nor the version of Rust.

use std::fmt;

use wayfare::Path;

/// The 64-bit FNV-1a hash of all that was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hash(u64);

impl Hash {
    /// The hash of nothing.
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    /// The hash of these bytes alone.
    pub fn of(bytes: &[u8]) -> Self {
        let mut hash = Self::EMPTY;
        hash.add_bytes(bytes);
        hash
    }

    /// Adds bytes.
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    /// Adds the bits of numbers, so even the sign of a zero counts.
    pub fn add_numbers(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.add_bytes(&number.to_le_bytes()));
    }

    /// Adds all that a path tells.
    pub fn add_path(&mut self, path: &Path) {
        self.add_bytes(path.status().name().as_bytes());
        self.add_numbers(&[path.length(), path.seconds(), path.cost()]);
        for leg in path.legs() {
            self.add_bytes(leg.mode.name().as_bytes());
            self.add_numbers(leg.points.as_flattened());
        }
    }

    /// The hash as a number.
    pub fn value(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
