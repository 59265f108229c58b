//! Agents that fly or walk and fly, with a flock behind one and a herd behind another.

use wayfare::{FlockSettings, Obstacle, Order, Result, World};

use super::level::REACH;
use crate::{Hash, Random};

pub(super) fn fliers(host: &World, hash: &mut Hash) -> Result<()> {
    let (mut world, mut random) = (host.clone(), Random::new(13));
    let mut spot = || random.point([-REACH, 0.0, -REACH], [REACH, 2.0, REACH]);
    for (name, settings) in [
        ("crow", FlockSettings::birds()),
        ("gargoyle", FlockSettings::swarm()),
        ("guard", FlockSettings::herd()),
    ] {
        let profile = world.profile_named(name).expect("every profile is baked");
        let agents: Vec<_> = (0..12).filter_map(|_| world.add_agent(profile, spot()).ok()).collect();
        agents.iter().try_for_each(|&agent| world.order(agent, Order::go_to(spot()).with_partial(true)))?;
        let flock = world.add_flock(profile)?;
        world.lead_flock(flock, agents[0])?;
        world.flock_mut(flock)?.set_settings(&settings)?;
        world.flock_mut(flock)?.add_members(30)?;
    }
    for step in 0..120 {
        if step == 30 {
            world.add_obstacle(Obstacle::cylinder(spot(), 3.0, 5.0))?;
        }
        world.step(0.04)?;
    }
    for agent in world.main_crowd().agents() {
        hash.add_numbers(&[agent.pitch(), agent.bank()]);
        hash.add_numbers(&agent.rotation());
    }
    hash.add_bytes(&world.save_state());
    Ok(())
}
