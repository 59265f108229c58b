//! With no baker and no threads, the engine still loads, searches, changes and steps.
//!
//! ```sh
//! cargo run --release -- bake samples/keep.toml -o keep.nav
//! cargo run -p wayfare-lean --example lean keep.nav
//! ```

use wayfare::{AgentState, Obstacle, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("name the keep's baked file")?;
    let mut world = World::from_bytes(&std::fs::read(file)?)?;
    let (gate, tower) = ([8.0, 0.5, 28.0], [7.5, 8.5, 4.0]);
    for profile in world.profiles().collect::<Vec<_>>() {
        assert!(world.path(profile, gate, tower)?.is_complete());
        let (agent, flock) = (world.add_agent(profile, gate)?, world.add_flock(profile)?);
        world.go_to(agent, tower)?;
        world.lead_flock(flock, agent)?;
        world.flock_mut(flock)?.add_members(5)?;
    }
    world.add_obstacle(Obstacle::cylinder([10.0, 0.0, 26.0], 0.5, 1.0))?;
    (0..60 * 30).try_for_each(|_| world.step(1.0 / 30.0))?;
    assert!(!world.is_busy() && world.agents().all(|agent| agent.state() == AgentState::Arrived));
    println!("{} agents have arrived, on {} thread.", world.agents().count(), world.workers().threads());
    Ok(())
}
