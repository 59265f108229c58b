//! What Wayfare's tests and benchmark share: seeded levels, and the pinned hash.
//!
//! Like the engine, all of it gives the same bits on every platform.

pub mod fingerprint;
mod hash;
pub mod levels;
pub mod maze;
pub mod pieces;
mod random;

pub use hash::Hash;
pub use random::Random;
