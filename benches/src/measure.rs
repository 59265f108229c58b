//! Timing bakes and queries, and summing the times up.

use std::time::Instant;

use wayfare::{BakeOptions, Level, Path, PathOptions, Profile, Router, Searcher, Workers, World};
use wayfare_testing::Hash;

use crate::Result;

pub(crate) type Trip = [[f32; 3]; 2];

/// A bake's time is the best of this many, as in `recast.cpp`. Noise only ever adds time.
pub(crate) const BAKE_ROUNDS: usize = 5;

/// A query's time is the best of this many passes over all queries, as in `recast.cpp`.
pub(crate) const QUERY_ROUNDS: usize = 3;

pub(crate) struct Bake {
    pub(crate) router: Router,
    pub(crate) milliseconds: f64,
    /// Of the `.nav` bytes, without the level's geometry.
    pub(crate) hash: Hash,
}

/// What one query took and gave.
#[derive(Clone, Copy)]
pub(crate) struct Answer {
    pub(crate) microseconds: f64,
    /// None unless the path is complete.
    pub(crate) metres: Option<f64>,
}

/// Times a bake from triangles in memory to data that is ready for a query. 0 threads are all cores.
pub(crate) fn bake(level: &Level, profile: &Profile, threads: usize, rounds: usize) -> Result<Bake> {
    let options = BakeOptions::new().with_workers(Workers::new(threads));
    let once = || -> Result<Bake> {
        let mut world = World::new(level.clone());
        let start = Instant::now();
        let (id, _) = world.add_profile_with(profile.clone(), &options)?;
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        world.drop_geometry();
        Ok(Bake { router: world.router(id)?.clone(), milliseconds, hash: Hash::of(&world.to_bytes()) })
    };
    (1..rounds).try_fold(once()?, |best, _| {
        once().map(|next| if next.milliseconds < best.milliseconds { next } else { best })
    })
}

/// The milliseconds on one thread, and the bake on all cores.
pub(crate) fn bake_alone_and_on_all_cores(level: &Level, profile: &Profile) -> Result<(f64, Bake)> {
    let (alone, together) = (bake(level, profile, 1, BAKE_ROUNDS)?, bake(level, profile, 0, BAKE_ROUNDS)?);
    if alone.hash != together.hash {
        return Err("a bake differs with the number of threads".into());
    }
    Ok((alone.milliseconds, together))
}

/// Times each trip, from snapping its ends to the finished corners, and hashes the paths.
pub(crate) fn queries(router: &Router, trips: &[Trip]) -> Result<(Vec<Answer>, Hash)> {
    queries_with(router, trips, &PathOptions::new(), QUERY_ROUNDS)
}

/// The same with these options, as the best of `rounds`.
pub(crate) fn queries_with(
    router: &Router,
    trips: &[Trip],
    options: &PathOptions,
    rounds: usize,
) -> Result<(Vec<Answer>, Hash)> {
    let (mut searcher, mut path) = (Searcher::new(), Path::new());
    let mut answers = vec![Answer { microseconds: f64::INFINITY, metres: None }; trips.len()];
    let mut hash = Hash::EMPTY;
    for _ in 0..rounds {
        hash = Hash::EMPTY;
        for (&[from, to], answer) in trips.iter().zip(&mut answers) {
            let start = Instant::now();
            searcher.find(router, from, to, options, &mut path)?;
            answer.microseconds = answer.microseconds.min(start.elapsed().as_secs_f64() * 1e6);
            answer.metres = path.is_complete().then(|| path.length().into());
            hash.add_path(&path);
        }
    }
    Ok((answers, hash))
}

/// Up to `count` trips between random points that are connected, but not by a straight line.
pub(crate) fn bent_trips(
    router: &Router,
    count: usize,
    mut point: impl FnMut() -> [f32; 3],
) -> Result<Vec<Trip>> {
    /// Ends the search in a level that has next to no such trips.
    const TRIES_FOR_EACH: usize = 200;
    let (mut searcher, mut path, mut trips) = (Searcher::new(), Path::new(), Vec::new());
    for _ in 0..count * TRIES_FOR_EACH {
        let [from, to] = [point(), point()];
        searcher.find(router, from, to, &PathOptions::new(), &mut path)?;
        if path.is_complete() && path.points().len() > 2 {
            trips.push([from, to]);
        }
        if trips.len() == count {
            break;
        }
    }
    Ok(trips)
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

pub(crate) fn geometric_mean(values: &[f64]) -> Option<f64> {
    mean(values.iter().map(|value| value.ln())).map(f64::exp)
}

/// The least time that `percent` of the answers stay within.
pub(crate) fn percentile(answers: &[Answer], percent: usize) -> Option<f64> {
    let mut times: Vec<_> = answers.iter().map(|answer| answer.microseconds).collect();
    times.sort_by(f64::total_cmp);
    times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).copied()
}
