//! Finding jumps, placing links, and routes over them.

use std::time::Instant;

use wayfare::{BakeOptions, Jump, Link, Obstacle, Path, PathOptions, Router, Searcher, Workers, World};
use wayfare_testing::Random;
use wayfare_testing::levels::town;

use crate::Result;
use crate::recast::Recast;
use crate::subjects::{Subject, walker};
use crate::table::{self, figure};

const TRIPS: usize = 300;
const HOUSES: usize = 12;

pub(crate) fn run(subjects: &[Subject], _: Option<&Recast>) -> Result<()> {
    table::begin(
        "Jumps",
        &format!(
            "RecastDemo's agent with a jump of 1.2 m up, 4 m down and 3 m across, on one thread. Finding them is the best \
             of 3. A route is the mean of {TRIPS} between random points on the ground, and a change puts down a 2 m crate."
        ),
        &[
            "Level",
            "Bake, ms",
            "Jumps",
            "Finding them, ms",
            "Complete without, with",
            "Route without, µs",
            "With, µs",
            "Change, ms",
        ],
    );
    subjects.iter().try_for_each(jumps)?;
    table::begin(
        "Placed links",
        &format!(
            "A town of {HOUSES} by {HOUSES} houses, with links between random points on its ground: short ones of up to 10 m that take \
             1 to 3 s, or teleporters of any length that take up to 3 s. An edit switches one link, and counts the next route too."
        ),
        &["Links", "Kind", "Placing all, ms", "Route, µs", "Links taken", "Edit, ms"],
    );
    let mut world = World::new(town(1, HOUSES));
    world.add_profile(walker())?;
    [(0, true), (100, true), (10_000, true), (100, false), (10_000, false)]
        .into_iter()
        .try_for_each(|(count, are_short)| placed(world.clone(), count, are_short))
}

fn jumps(subject: &Subject) -> Result<()> {
    let mut plain = World::new(subject.level.clone());
    plain.set_workers(Workers::new(1));
    let (start, guard) = (Instant::now(), plain.add_profile(walker())?);
    let (bake, mut best, mut world) = (milliseconds(start), f64::INFINITY, plain.clone());
    for _ in 0..3 {
        world = plain.clone();
        let start = Instant::now();
        world.add_profile_with(walker().with_jump(Jump::new(1.2, 4.0, 3.0)), &BakeOptions::new())?;
        best = best.min(milliseconds(start));
    }
    let athlete = world.router(world.profiles().last().ok_or("there is no profile")?)?.clone();
    let spots = spots(&athlete, 2 * TRIPS)?;
    let [without, with] = [routes(world.router(guard)?, &spots)?, routes(&athlete, &spots)?];
    world.clear_data(guard)?;
    let start = Instant::now();
    for &at in &spots[..20] {
        world.add_obstacle(Obstacle::cuboid(at.map(|x| x - 1.0), at.map(|x| x + 1.0)))?;
        world.apply_changes();
    }
    table::row(&[
        subject.name.clone(),
        figure(bake),
        athlete.mesh().map_or(0, |mesh| mesh.stats().jumps).to_string(),
        figure(best),
        format!("{}, {}", without.complete, with.complete),
        figure(without.microseconds),
        figure(with.microseconds),
        figure(milliseconds(start) / 20.0),
    ]);
    Ok(())
}

fn placed(mut world: World, count: usize, are_short: bool) -> Result<()> {
    let (profile, mut random) = (world.profiles().next().ok_or("there is no profile")?, Random::new(1));
    let router = world.router(profile)?.clone();
    let (spots, mut links) = (spots(&router, 2 * (TRIPS + count))?, Vec::new());
    for pair in spots[2 * TRIPS..].chunks(2) {
        let offset = random.point([-7.0, -3.0, -7.0], [7.0, 3.0, 7.0]);
        let near = router.nearest_point([0, 1, 2].map(|axis| pair[0][axis] + offset[axis]))?;
        let to = if are_short { near.unwrap_or(pair[0]) } else { pair[1] };
        links.push(Link::new(pair[0], to).with_seconds(random.between(f32::from(are_short), 3.0)));
    }
    let start = Instant::now();
    let ids = links.into_iter().map(|link| world.add_link(link)).collect::<wayfare::Result<Vec<_>>>()?;
    let (placing, found) = (milliseconds(start), routes(world.router(profile)?, &spots[..2 * TRIPS])?);
    let start = Instant::now();
    for &id in ids.iter().take(20) {
        world.switch_link(id, false)?;
        world.path(profile, spots[0], spots[0])?;
    }
    table::row(&[
        count.to_string(),
        if count == 0 {
            "–"
        } else if are_short {
            "short"
        } else {
            "teleporters"
        }
        .into(),
        figure((count > 0).then_some(placing)),
        figure(found.microseconds),
        figure(found.links as f64 / found.complete as f64),
        figure((count > 0).then(|| milliseconds(start) / 20.0)),
    ]);
    Ok(())
}

struct Routes {
    microseconds: f64,
    complete: usize,
    links: usize,
}

/// The better of two rounds.
fn routes(router: &Router, ends: &[[f32; 3]]) -> Result<Routes> {
    let (mut searcher, mut path, mut found) =
        (Searcher::new(), Path::new(), Routes { microseconds: f64::INFINITY, complete: 0, links: 0 });
    for _ in 0..2 {
        let start = Instant::now();
        (found.complete, found.links) = (0, 0);
        for pair in ends.chunks(2) {
            searcher.find(router, pair[0], pair[1], &PathOptions::new(), &mut path)?;
            (found.complete, found.links) =
                (found.complete + usize::from(path.is_complete()), found.links + path.links().len());
        }
        found.microseconds = found.microseconds.min(milliseconds(start) * 1e3 / TRIPS as f64);
    }
    Ok(found)
}

fn spots(router: &Router, count: usize) -> Result<Vec<[f32; 3]>> {
    let (sampler, mut random) =
        (router.ground()?.sampler().ok_or("there is no ground")?, wayfare::Random::new(1));
    Ok((0..count).map(|_| sampler.sample(&mut random).point).collect())
}

fn milliseconds(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
