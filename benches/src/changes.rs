//! How a world's costs grow with its size, and how long changes hold up the game's thread.

use std::time::{Duration, Instant};

use wayfare::{
    BakeOptions, Level, Obstacle, PathOptions, Profile, ProfileId, Random, Schedule, Shape, Transform, World,
};
use wayfare_testing::levels::countryside;
use wayfare_testing::pieces::Hills;

use crate::Result;
use crate::measure::{self, mean, percentile};
use crate::recast::Recast;
use crate::subjects::{Subject, walker};
use crate::table::{self, figure, megabytes};

const SIDES: [usize; 2] = [400, 4000];
const CHANGES: usize = 200;
const TRIPS: usize = 40;
const FRAMES: usize = 600;
const FRAME: Duration = Duration::from_micros(16_667);

pub(crate) fn run(_: &[Subject], _: Option<&Recast>) -> Result<()> {
    table::begin(
        "Large worlds",
        &format!(
            "Generated hills with houses and boulders, baked once on all cores. The walker is RecastDemo's, and the \
             flier has a radius and a voxel of 1 m. Paths are the median of {TRIPS} from one edge to the other. A change \
             is the mean of {CHANGES} that put down or take away a 2 m crate, until queries see it."
        ),
        &["World", "Triangles", "Bake, s", "MB", "Long path, ms", "Obstacle, ms", "Geometry, ms"],
    );
    let mut worlds = Vec::new();
    for side in SIDES {
        let (level, hills) = countryside(1, side);
        let land = Land { hills, side: side as f32 };
        let mut both = World::new(level.clone());
        for (name, profile) in [("ground", walker()), ("air", Profile::flier(1.0))] {
            measure_size(&format!("{side} m, {name}"), &level, profile.clone(), &land)?;
            both.add_profile(profile)?;
        }
        worlds.push((land, both));
    }
    table::begin(
        "Pauses",
        &format!(
            "The same worlds with both profiles, for {FRAMES} frames at 60 Hz. Each frame moves 4 obstacles and asks for a \
             path of up to 100 m, each second moves a piece of geometry, and a third profile is baked meanwhile. The \
             time is that of all calls in a frame, on the game's thread."
        ),
        &["World", "Mode", "Median, ms", "99th percentile, ms", "Longest, ms"],
    );
    for (land, world) in &worlds {
        for (mode, lockstep) in [("lockstep", true), ("when ready", false)] {
            let pauses = pauses(world.clone(), lockstep, land)?;
            let at = |percent: usize| figure(pauses[(pauses.len() * percent).div_ceil(100) - 1]);
            table::row(&[format!("{} m", land.side), mode.into(), at(50), at(99), at(100)]);
        }
    }
    Ok(())
}

fn measure_size(name: &str, level: &Level, profile: Profile, land: &Land) -> Result<()> {
    let (mut world, start) = (World::new(level.clone()), Instant::now());
    let id = world.add_profile(profile)?;
    let (seconds, router) = (start.elapsed().as_secs_f64(), world.router(id)?.clone());
    let memory =
        router.mesh().map(|mesh| mesh.stats().memory).or(router.volume().map(|volume| volume.stats().memory));

    let mut random = Random::new(1);
    let mut ends = [0.02, 0.98].into_iter().cycle();
    let mut end = || land.at(ends.next().unwrap_or_default(), random.fraction());
    let trips = measure::bent_trips(&router, TRIPS, &mut end)?;
    let (answers, _) = measure::queries_with(&router, &trips, &PathOptions::new(), 1)?;
    drop(router);

    let mut time_changes = |as_geometry: bool| -> Result<Option<f64>> {
        let (mut times, mut crates) = (Vec::new(), Vec::new());
        // The first change of geometry indexes the level, once and for all.
        for round in 0..=CHANGES {
            let at = land.anywhere(&mut random);
            let (min, max, start) = (at.map(|x| x - 1.0), at.map(|x| x + 1.0), Instant::now());
            match as_geometry {
                _ if round > CHANGES / 2 => world.remove_prop(crates.pop().ok_or("no crate is left")?)?,
                true => crates.push(world.add_shape(Shape::cuboid(min, max))?),
                false => crates.push(world.add_obstacle(Obstacle::cuboid(min, max))?),
            }
            world.apply_changes();
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        Ok(mean(times.into_iter().skip(1)))
    };
    table::row(&[
        name.into(),
        level.triangles().len().to_string(),
        figure(seconds),
        megabytes(memory.unwrap_or_default()),
        figure(percentile(&answers, 50).map(|microseconds| microseconds / 1e3)),
        figure(time_changes(false)?),
        figure(time_changes(true)?),
    ]);
    Ok(())
}

/// The milliseconds of each frame, in order of length.
fn pauses(mut world: World, lockstep: bool, land: &Land) -> Result<Vec<f64>> {
    let (mut random, side) = (Random::new(2), land.side);
    let profiles: Vec<ProfileId> = world.profiles().collect();
    world.set_schedule(Schedule::new().with_lockstep(lockstep))?;
    let carts = (0..100).map(|_| world.add_obstacle(Obstacle::cuboid([-1.0; 3], [1.0; 3])));
    let carts = carts.collect::<wayfare::Result<Vec<_>>>()?;
    let bridge = world.add_shape(Shape::cuboid([-1.0; 3], [6.0, 0.5, 2.0]))?;
    for &cart in &carts {
        world.move_prop(cart, Transform::IDENTITY.moved(land.anywhere(&mut random)))?;
    }
    world.apply_changes();
    let giant = world.add_unbaked_profile(Profile::walker(1.5, 4.0))?;
    world.start_bake(giant, &BakeOptions::new())?;

    let mut pauses = Vec::new();
    for frame in 0..FRAMES {
        let spots = [(); 5].map(|()| Transform::IDENTITY.moved(land.anywhere(&mut random)));
        let [x, z] = [(); 2].map(|()| random.fraction() * (1.0 - 70.0 / side));
        let trip = [land.at(x, z), land.at(x + 70.0 / side * random.fraction(), z + 70.0 / side)];

        let start = Instant::now();
        (0..4).try_for_each(|cart| world.move_prop(carts[(4 * frame + cart) % carts.len()], spots[cart]))?;
        if frame % 60 == 0 {
            world.move_prop(bridge, spots[4])?;
        }
        world.request_path(profiles[frame % 2], trip[0], trip[1], &PathOptions::new())?;
        world.step(FRAME.as_secs_f32())?;
        pauses.push(start.elapsed().as_secs_f64() * 1e3);
        std::thread::sleep(FRAME.saturating_sub(start.elapsed()));
    }
    pauses.sort_by(f64::total_cmp);
    Ok(pauses)
}

/// The ground of a generated world.
struct Land {
    hills: Hills,
    side: f32,
}

impl Land {
    /// A metre above the ground, at shares of the side.
    fn at(&self, x: f32, z: f32) -> [f32; 3] {
        let [x, y, z] = self.hills.surface([x * self.side, 0.0, z * self.side]);
        [x, y + 1.0, z]
    }

    fn anywhere(&self, random: &mut Random) -> [f32; 3] {
        self.at(random.fraction(), random.fraction())
    }
}
