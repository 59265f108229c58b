//! Checks the pinned hash on the platform that this is built for.

fn main() -> Result<(), String> {
    [1, 3].into_iter().try_for_each(wayfare_testing::fingerprint::check)?;
    println!("The hash holds on {}.", std::env::consts::ARCH);
    Ok(())
}
