//! Routes of a character that both walks and flies.

use wayfare::{Moves, PathOptions};

use crate::Result;
use crate::measure::{self, QUERY_ROUNDS, mean, percentile};
use crate::recast::Recast;
use crate::subjects::{Subject, walker};
use crate::table::{self, figure};

const TRIPS: usize = 100;

pub(crate) fn run(subjects: &[Subject], _: Option<&Recast>) -> Result<()> {
    table::begin(
        "Walking and flying",
        &format!(
            "RecastDemo's agent, which also flies at its walking speed, with a voxel of 0.5 m. Routes are the best of \
             {QUERY_ROUNDS}, between {TRIPS} pairs of random points on the ground that it can get between, but not in a straight line."
        ),
        &["Level", "`fly_weight`", "Median, µs", "Mean, µs", "99th percentile, µs", "Hash"],
    );
    for subject in subjects.iter().filter(|subject| subject.has_ground()) {
        let griffin = walker().with_moves(Moves::WalkAndFly).with_voxel_size(0.5);
        let router = measure::bake(&subject.level, &griffin, 0, 1)?.router;
        let (sampler, mut random) =
            (router.ground()?.sampler().ok_or("there is no ground")?, wayfare::Random::new(1));
        let trips = measure::bent_trips(&router, TRIPS, || sampler.sample(&mut random).point)?;
        for weight in [1.0, 3.0] {
            let options = PathOptions::new().with_fly_weight(weight);
            let (answers, hash) = measure::queries_with(&router, &trips, &options, QUERY_ROUNDS)?;
            table::row(&[
                subject.name.clone(),
                weight.to_string(),
                figure(percentile(&answers, 50)),
                figure(mean(answers.iter().map(|answer| answer.microseconds))),
                figure(percentile(&answers, 99)),
                format!("`{hash}`"),
            ]);
        }
    }
    Ok(())
}
