//! A step of a flock beside a script that compares all pairs, and a step of flying agents.

use std::hint::black_box;
use std::time::Instant;

use wayfare::{Bounds, Level, Profile, Shape, Workers, World};
use wayfare_testing::pieces::level_of;
use wayfare_testing::{Hash, Random};

use crate::Result;
use crate::recast::Recast;
use crate::subjects::Subject;
use crate::table::{self, figure};

const STEPS: usize = 450;

/// The script runs for so many members, and its time is scaled up to all.
const SAMPLE: usize = 1000;

pub(crate) fn run(_: &[Subject], _: Option<&Recast>) -> Result<()> {
    table::begin(
        "Flocks",
        &format!(
            "Birds of 0.25 m with the default settings follow a leader round a tower, for {STEPS} steps at 30 Hz. The baseline \
             only sums alignment, cohesion and separation over all pairs, on one thread, and is scaled up from {SAMPLE} members."
        ),
        &[
            "Members",
            "Neighbours",
            "1 thread, ms",
            "2 threads, ms",
            "All pairs, ms",
            "Bytes a member",
            "Hash",
        ],
    );
    [1000, 10_000, 50_000, 100_000].into_iter().try_for_each(flock)?;
    table::begin(
        "Flying agents",
        &format!(
            "The same birds in a hall with 64 m³ for each and a tower, all bound for random places in it, for {STEPS} steps from their orders on."
        ),
        &["Agents", "1 thread, ms", "2 threads, ms", "Bytes an agent", "Hash"],
    );
    [500, 5000, 20_000].into_iter().try_for_each(fliers)
}

fn bird() -> Profile {
    Profile::flier(0.25).with_voxel_size(0.5).with_speed(8.0).with_acceleration(16.0)
}

/// A box of air of a size, with a tower from its floor to its roof in the middle.
fn hall(size: [f32; 3]) -> Result<Level> {
    let [x, y, z] = size;
    let mut level =
        level_of([Shape::cuboid([x / 2.0 - 3.0, 0.0, z / 2.0 - 3.0], [x / 2.0 + 3.0, y, z / 2.0 + 3.0])]);
    level.set_bounds(Bounds::new([0.0; 3], size))?;
    Ok(level)
}

fn flock(count: usize) -> Result<()> {
    let mut start = World::new(hall([240.0, 120.0, 120.0])?);
    let (slow, bird) = (start.add_profile(bird().with_speed(5.0))?, start.add_profile(bird())?);
    let (leader, id) = (start.add_agent(slow, [80.0, 60.0, 60.0])?, start.add_flock(bird)?);
    start.go_to(leader, [220.0, 60.0, 60.0])?;
    start.lead_flock(id, leader)?;
    start.flock_mut(id)?.add_members(count)?;
    let ((alone, _), (together, world)) = (simulate(start.clone(), 1)?, simulate(start, 2)?);
    let (flock, mut hash) = (world.flock(id)?, Hash::EMPTY);
    let bodies: Vec<_> = flock.members().map(|member| [member.position(), member.velocity()]).collect();
    hash.add_numbers(bodies.as_flattened().as_flattened());
    let neighbours: u32 = flock.members().map(|member| member.forces().alignment_neighbours).sum();
    table::row(&[
        count.to_string(),
        figure(f64::from(neighbours) / count as f64),
        figure(alone),
        figure(together),
        figure(all_pairs(&bodies)),
        (flock.memory() / count).to_string(),
        format!("{:08x}", hash.value() >> 32),
    ]);
    Ok(())
}

/// The milliseconds that the three sums take for all.
fn all_pairs(bodies: &[[[f32; 3]; 2]]) -> f64 {
    let start = Instant::now();
    for [at, _] in &bodies[..SAMPLE] {
        let mut sums = [[0.0; 3]; 3];
        for [other, velocity] in bodies {
            let offset = [0, 1, 2].map(|axis| other[axis] - at[axis]);
            let squared: f32 = offset.iter().map(|part| part * part).sum();
            if squared < 1.6 * 1.6 && squared > 0.0 {
                let push = if squared < 1.0 { 1.0 - 1.0 / squared.sqrt() } else { 0.0 };
                let terms = [*velocity, offset, offset.map(|part| part * push)];
                sums.as_flattened_mut()
                    .iter_mut()
                    .zip(terms.as_flattened())
                    .for_each(|(sum, term)| *sum += term);
            }
        }
        black_box(sums);
    }
    start.elapsed().as_secs_f64() * 1e3 * (bodies.len() as f64 / SAMPLE as f64)
}

fn fliers(count: usize) -> Result<()> {
    let (side, mut random) =
        (4.0 * (1..).find(|side| side * side * side >= count).unwrap_or(1) as f32, Random::new(1));
    let mut start = World::new(hall([side; 3])?);
    let (bird, mut added) = (start.add_profile(bird())?, 0);
    while added < count {
        let [from, to] = [(); 2].map(|()| random.point([1.0; 3], [side - 1.0; 3]));
        if start.nearest_point(bird, to)?.is_some()
            && let Ok(agent) = start.add_agent(bird, from)
        {
            start.go_to(agent, to)?;
            added += 1;
        }
    }
    let ((alone, _), (together, world)) = (simulate(start.clone(), 1)?, simulate(start, 2)?);
    let (crowd, mut hash) = (world.main_crowd(), Hash::EMPTY);
    crowd.agents().for_each(|agent| hash.add_numbers(&agent.position()));
    let bytes = (crowd.memory() / count).to_string();
    table::row(&[
        count.to_string(),
        figure(alone),
        figure(together),
        bytes,
        format!("{:08x}", hash.value() >> 32),
    ]);
    Ok(())
}

/// The mean milliseconds of a step, and the world after all.
fn simulate(mut world: World, threads: usize) -> Result<(f64, World)> {
    world.set_workers(Workers::new(threads));
    let start = Instant::now();
    (0..STEPS).try_for_each(|_| world.step(1.0 / 30.0))?;
    Ok((start.elapsed().as_secs_f64() * 1e3 / STEPS as f64, world))
}
