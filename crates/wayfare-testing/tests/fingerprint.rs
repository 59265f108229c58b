//! The pinned hash holds on this platform. `.ci/run` checks the others.

use wayfare_testing::fingerprint;

#[test]
fn the_hash_holds_on_one_thread() -> Result<(), String> {
    fingerprint::check(1)
}

#[test]
fn the_hash_holds_on_three_threads() -> Result<(), String> {
    fingerprint::check(3)
}
