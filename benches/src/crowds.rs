//! A step of a crowd, and its memory, from 500 to 100,000 agents.

use std::time::Instant;

use wayfare::{Workers, World};
use wayfare_testing::pieces::{floor, level_of};
use wayfare_testing::{Hash, Random};

use crate::Result;
use crate::recast::Recast;
use crate::subjects::{Subject, walker};
use crate::table::{self, figure};

const COUNTS: [usize; 5] = [500, 5000, 20_000, 50_000, 100_000];
const STEPS: usize = 300;

pub(crate) fn run(_: &[Subject], _: Option<&Recast>) -> Result<()> {
    table::begin(
        "Crowds",
        &format!(
            "RecastDemo's agents on an open square with 9 m² for each, all bound for random places in it, for {STEPS} \
             steps at 30 Hz from their orders on. The slowest step is on two threads."
        ),
        &["Agents", "1 thread, ms", "2 threads, ms", "Slowest, ms", "Bytes an agent", "Hash"],
    );
    for count in COUNTS {
        let start = field(count)?;
        let (alone, _) = simulate(start.clone(), 1)?;
        let (together, world) = simulate(start, 2)?;
        let (crowd, mut hash) = (world.main_crowd(), Hash::EMPTY);
        crowd.agents().for_each(|agent| hash.add_numbers(&agent.position()));
        let mean = |times: &[f64]| figure(times.iter().sum::<f64>() / STEPS as f64);
        table::row(&[
            count.to_string(),
            mean(&alone),
            mean(&together),
            figure(together.iter().copied().max_by(f64::total_cmp)),
            (crowd.memory() / count).to_string(),
            format!("{:08x}", hash.value() >> 32),
        ]);
    }
    Ok(())
}

fn field(count: usize) -> Result<World> {
    let (rows, mut random) = (count.isqrt() + 1, Random::new(1));
    let side = 3.0 * rows as f32;
    let mut world = World::new(level_of([floor([-6.0; 2], [side + 6.0; 2], 0.0)]));
    let person = world.add_profile(walker())?;
    for index in 0..count {
        let agent =
            world.add_agent(person, [3.0 * (index % rows) as f32, 0.0, 3.0 * (index / rows) as f32])?;
        world.go_to(agent, random.point([0.0; 3], [side, 0.0, side]))?;
    }
    Ok(world)
}

/// The milliseconds of each step, and the world after them.
fn simulate(mut world: World, threads: usize) -> Result<(Vec<f64>, World)> {
    world.set_workers(Workers::new(threads));
    let mut times = Vec::new();
    for _ in 0..STEPS {
        let start = Instant::now();
        world.step(1.0 / 30.0)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    Ok((times, world))
}
