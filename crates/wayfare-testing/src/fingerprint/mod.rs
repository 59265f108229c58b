//! One hash of a bake and of queries on it, which must be the same on every platform and for any
//! number of threads. A new feature adds one function to `PARTS`.

mod air;
mod areas;
mod changes;
mod crowds;
mod flocks;
mod ground;
mod level;
mod links;
mod searches;

use wayfare::{Moves, Path, PathOptions, Profile, Result, Router, Search, SearchTuning, Workers, World};

use crate::{Hash, Random};

/// The expected hash.
///
/// Update it when a change is meant to alter bakes, paths, the file format or what is hashed: a
/// mismatch prints the new value. Never update it because platforms or thread counts disagree with
/// each other, which is a bug.
pub const PINNED: u64 = 0xb9d21231eb6a2699;

const PARTS: &[fn(&World, &mut Hash) -> Result<()>] = &[
    saved_bytes,
    nearest_points,
    paths,
    hugged_paths,
    classic_paths,
    searches::other_goals,
    searches::on_floor_plan,
    ground::queries,
    air::queries,
    air::smoothed_paths,
    areas::priced_paths,
    changes::busy_world,
    crowds::walkers,
    links::jumpers,
    flocks::fliers,
    crowds::horde,
];

/// Hashes every part, on a fresh bake and again after saving and loading it.
pub fn compute(threads: usize) -> Result<u64> {
    let baked = bake(threads)?;
    let mut loaded = World::from_bytes(&baked.to_bytes())?;
    loaded.set_workers(baked.workers().clone());
    let mut hash = Hash::EMPTY;
    for world in [&baked, &loaded] {
        PARTS.iter().try_for_each(|part| part(world, &mut hash))?;
    }
    Ok(hash.value())
}

/// Compares the hash on this many threads with [`PINNED`]. The error is for people to read.
pub fn check(threads: usize) -> std::result::Result<(), String> {
    match compute(threads).map_err(|error| error.to_string())? {
        PINNED => Ok(()),
        found => Err(format!("the hash is {found:#018x}, but PINNED in {} is {PINNED:#018x}", file!())),
    }
}

fn bake(threads: usize) -> Result<World> {
    let mut world = World::new(level::build());
    world.set_workers(Workers::new(threads));
    world.add_profile(Profile::walker(0.3, 1.8).with_name("guard"))?;
    world.add_profile(Profile::flier(0.35).with_voxel_size(0.3).with_name("crow"))?;
    let gargoyle = Profile::walker(0.45, 1.6).with_moves(Moves::WalkAndFly).with_fly_weight(1.3);
    world.add_profile(gargoyle.with_name("gargoyle"))?;
    Ok(world)
}

fn saved_bytes(world: &World, hash: &mut Hash) -> Result<()> {
    hash.add_bytes(&world.to_bytes());
    Ok(())
}

fn nearest_points(world: &World, hash: &mut Hash) -> Result<()> {
    for profile in world.profiles() {
        for &point in trips().as_flattened() {
            hash.add_numbers(world.nearest_point(profile, point)?.as_slice().as_flattened());
        }
    }
    Ok(())
}

fn paths(world: &World, hash: &mut Hash) -> Result<()> {
    for profile in world.profiles() {
        paths_of(world, world.router(profile)?)?.iter().for_each(|path| hash.add_path(path));
    }
    Ok(())
}

fn hugged_paths(world: &World, hash: &mut Hash) -> Result<()> {
    for profile in world.profiles() {
        let router = world.router(profile)?;
        for mut path in paths_of(world, router)? {
            router.hug_ground(&mut path)?;
            hash.add_path(&path);
        }
    }
    Ok(())
}

fn classic_paths(world: &World, hash: &mut Hash) -> Result<()> {
    // Short trips among the clutter: one into the house would flood the level's nodes, and take seconds.
    let mut random = Random::new(3);
    let trips = [(); 8].map(|()| [(); 2].map(|()| random.point([-21.0, 0.8, 3.0], [-2.0, 1.5, 15.0])));
    let hasty = SearchTuning::new().with_heuristic_scale(1.5);
    let router = world.router(world.profile_named("crow").expect("the crow is baked"))?;
    for search in [Search::AStar, Search::Theta, Search::LazyTheta] {
        for tuning in [hasty, hasty.with_unit_cost(true), hasty.with_size_compensation(true)] {
            let options = PathOptions::new().with_search(search).with_tuning(tuning);
            let paths = router.paths(&trips, &options, world.workers())?;
            assert!(
                paths.iter().any(|path| path.points().len() > 2),
                "a hash of straight lines proves little"
            );
            paths.iter().for_each(|path| hash.add_path(path));
        }
    }
    Ok(())
}

fn paths_of(world: &World, router: &Router) -> Result<Vec<Path>> {
    let paths = router.paths(&trips(), &PathOptions::new(), world.workers())?;
    let complete = paths.iter().filter(|path| path.is_complete()).count();
    assert!(2 * complete > paths.len(), "a hash of failures proves little: {complete} paths are complete");
    Ok(paths)
}

/// Trips all over the ground, to the roof of the house, and to the top of the spiral.
fn trips() -> Vec<[[f32; 3]; 2]> {
    let mut random = Random::new(2);
    let mut point = || random.point([-level::REACH, 0.0, -level::REACH], [level::REACH, 0.6, level::REACH]);
    let mut trips: Vec<_> = (0..32).map(|_| [point(), point()]).collect();
    for high in [[-11.0, 10.5, -11.0], [-12.0, 3.5, -14.0], [15.0, 7.8, -13.0]] {
        trips.extend([[point(), high], [high, point()]]);
    }
    trips
}
