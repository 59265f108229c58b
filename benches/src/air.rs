//! What the air costs to bake, to hold and to search.

use wayfare::Workers;
use wayfare_testing::Random;

use crate::measure::{self, BAKE_ROUNDS, QUERY_ROUNDS, percentile};
use crate::recast::Recast;
use crate::subjects::Subject;
use crate::table::{self, figure, megabytes};

const TRIPS: usize = 300;

pub(crate) fn run(subjects: &[Subject], _: Option<&Recast>) -> crate::Result<()> {
    let all_cores = format!("{} threads, ms", Workers::default().threads());
    table::begin(
        "The air",
        &format!(
            "A flier with a radius and a voxel of 0.25 m, or in a voxel map a point on the map's own grid. Bakes are \
             the best of {BAKE_ROUNDS}. Queries are the best of {QUERY_ROUNDS}, between random points in the level's \
             box that are connected but need a bend."
        ),
        &[
            "Level",
            "MB",
            "1 thread, ms",
            &all_cores,
            "Hash",
            "Pairs",
            "Median, µs",
            "99th percentile, µs",
            "Hash",
        ],
    );
    for subject in subjects {
        let (alone, bake) = measure::bake_alone_and_on_all_cores(&subject.level, &subject.flier())?;
        let stats = bake.router.volume().ok_or("a flier has no volume")?.stats();
        let (space, mut random) =
            (subject.level.geometry_bounds().unwrap_or(stats.grid.bounds), Random::new(1));
        let trips = measure::bent_trips(&bake.router, TRIPS, || random.point(space.min, space.max))?;
        let (answers, hash) = measure::queries(&bake.router, &trips)?;
        table::row(&[
            subject.name.clone(),
            megabytes(stats.memory),
            figure(alone),
            figure(bake.milliseconds),
            format!("`{}`", bake.hash),
            trips.len().to_string(),
            figure(percentile(&answers, 50)),
            figure(percentile(&answers, 99)),
            format!("`{hash}`"),
        ]);
    }
    Ok(())
}
