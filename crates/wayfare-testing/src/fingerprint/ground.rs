//! Rays, slides, walls and random points on the ground.

use wayfare::{QueryScratch, Random, Result, World};

use super::trips;
use crate::Hash;

pub(super) fn queries(world: &World, hash: &mut Hash) -> Result<()> {
    let (mut random, mut scratch) = (Random::new(4), QueryScratch::new());
    for profile in world.profiles() {
        let Ok(ground) = world.router(profile)?.ground() else { continue };
        for [from, to] in trips() {
            let ray = Some(ground.raycast(from, to)?).filter(|ray| ray.on_ground.is_some());
            let clearance = ground.nearest_wall(from, 6.0, &mut scratch)?;
            let near = ground.random_point_near(from, 4.0, &mut random, &mut scratch)?;
            for end in [ray.and_then(|ray| ray.on_ground), ground.slide(from, to)?, near].iter().flatten() {
                hash.add_numbers(&end.point);
            }
            for wall in [ray.and_then(|ray| ray.wall), clearance.and_then(|room| room.wall)].iter().flatten()
            {
                hash.add_numbers([wall.point, wall.normal].as_flattened());
            }
        }
        ground.random_point(&mut random).iter().for_each(|found| hash.add_numbers(&found.point));
    }
    Ok(())
}
