//! Hands the hash to `.ci/fingerprint.mjs`, as a WebAssembly module with no imports.

#![allow(unsafe_code, reason = "exports need fixed names, and nothing else in the module has these")]

use wayfare_testing::fingerprint;

/// The hash on this platform.
#[unsafe(no_mangle)]
pub extern "C" fn computed_hash() -> u64 {
    fingerprint::compute(1).expect("the level bakes")
}

/// What it should be.
#[unsafe(no_mangle)]
pub extern "C" fn pinned_hash() -> u64 {
    fingerprint::PINNED
}
