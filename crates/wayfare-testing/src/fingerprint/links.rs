//! Generated jumps and placed links: routes over them, and agents that take them.

use wayfare::{Jump, Link, Order, PathOptions, Profile, Result, World};

use super::level::REACH;
use crate::{Hash, Random};

pub(super) fn jumpers(host: &World, hash: &mut Hash) -> Result<()> {
    let (mut world, mut random) = (host.clone(), Random::new(11));
    let mut spot = || random.point([-REACH, 0.0, -REACH], [REACH, 0.6, REACH]);
    let cat =
        world.add_profile(Profile::walker(0.3, 1.8).with_jump(Jump::new(1.5, 4.0, 3.0)).with_name("cat"))?;
    for index in 0..12_u8 {
        let link = Link::new(spot(), spot()).with_seconds(f32::from(index)).with_two_way(index % 2 == 0);
        world.add_link(link.with_capacity(1))?;
    }
    world.apply_changes();
    hash.add_bytes(&world.to_bytes());
    let paths = world.router(cat)?.paths(&super::trips(), &PathOptions::new(), world.workers())?;
    assert!(paths.iter().any(|path| !path.links().is_empty()), "a hash of plain walks proves little");
    paths.iter().for_each(|path| hash.add_path(path));
    for _ in 0..40 {
        if let Ok(agent) = world.add_agent(cat, spot()) {
            world.main_crowd_mut().order(agent, Order::go_to(spot()).with_partial(true))?;
        }
    }
    for _ in 0..150 {
        world.step(0.04)?;
        hash.add_numbers(&[world.events().len() as f32]);
    }
    for agent in world.main_crowd().agents() {
        hash.add_numbers([agent.position(), agent.velocity()].as_flattened());
    }
    Ok(())
}
