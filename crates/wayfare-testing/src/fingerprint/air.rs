//! Rays, sweeps and random points in the air, and curves both there and on the ground.

use wayfare::{PathOptions, QueryScratch, Random, Result, World};

use super::{paths_of, trips};
use crate::Hash;

pub(super) fn queries(world: &World, hash: &mut Hash) -> Result<()> {
    let (mut random, mut scratch) = (Random::new(3), QueryScratch::new());
    for profile in world.profiles() {
        let Ok(air) = world.router(profile)?.air() else { continue };
        for [from, to] in trips().into_iter().map(|trip| trip.map(|[x, y, z]| [x, y + 2.0, z])) {
            for ray in [air.raycast(from, to)?, air.sweep_sphere(from, to, 0.7)?] {
                hash.add_numbers(&ray.end);
                hash.add_numbers(&[ray.distance]);
                ray.wall.iter().for_each(|wall| hash.add_numbers([wall.point, wall.normal].as_flattened()));
            }
            hash.add_numbers(
                air.random_point_near(from, 4.0, &mut random, &mut scratch)?.as_slice().as_flattened(),
            );
        }
        hash.add_numbers(air.random_point(&mut random).as_slice().as_flattened());
    }
    Ok(())
}

pub(super) fn smoothed_paths(world: &World, hash: &mut Hash) -> Result<()> {
    for profile in world.profiles() {
        let router = world.router(profile)?;
        for mut path in paths_of(world, router)? {
            router.smooth(&mut path, 0.8, &PathOptions::new())?;
            hash.add_path(&path);
            let halfway = path.length() / 2.0;
            for vector in [path.position_at(halfway), path.direction_at(halfway)].iter().flatten() {
                hash.add_numbers(vector);
            }
        }
    }
    Ok(())
}
