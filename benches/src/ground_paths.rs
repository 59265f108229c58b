//! How long a walker's path takes to find and how long it is, beside Detour.

use wayfare::{Drawing, Level, Router};
use wayfare_testing::Random;

use crate::Result;
use crate::measure::{self, Answer, QUERY_ROUNDS, Trip, mean};
use crate::recast::Recast;
use crate::subjects::{Subject, walker};
use crate::table::{self, figure};

const TRIPS: usize = 1000;

pub(crate) fn run(subjects: &[Subject], recast: Option<&Recast>) -> Result<()> {
    table::begin(
        "Paths on the ground",
        &format!(
            "Random pairs that need a bend and that Detour connects, or Wayfare where there is no Detour. Each \
             searches its own bake, Detour the solo one. A time covers snapping, searching and straightening, best \
             of {QUERY_ROUNDS}. Means are over the pairs that both complete."
        ),
        &["Level", "Complete", "Mean, µs", "Detour, µs", "Times as fast", "Mean, m", "Detour, m", "Hash"],
    );
    let mut leads = Vec::new();
    for Subject { name, level } in subjects.iter().filter(|subject| subject.has_ground()) {
        let router = measure::bake(level, &walker(), 0, 1)?.router;
        let detour = recast.and_then(|recast| {
            ask_detour(recast, level).inspect_err(|error| eprintln!("Detour fails on {name}: {error}")).ok()
        });
        let (trips, theirs) =
            detour.map_or_else(|| own_trips(&router).map(|trips| (trips, Vec::new())), Ok)?;
        let (ours, hash) = measure::queries(&router, &trips)?;
        let both_complete = |index: &usize| {
            ours[*index].metres.is_some() && theirs.get(*index).is_none_or(|answer| answer.metres.is_some())
        };
        let shared: Vec<_> = (0..trips.len()).filter(both_complete).collect();
        let means = |answers: &[Answer]| {
            let answers = || shared.iter().filter_map(|&index| answers.get(index));
            (
                mean(answers().map(|answer| answer.microseconds)),
                mean(answers().filter_map(|answer| answer.metres)),
            )
        };
        let ((our_time, our_length), (their_time, their_length)) = (means(&ours), means(&theirs));
        let lead = their_time.zip(our_time).map(|(theirs, ours)| theirs / ours);
        leads.extend(lead);
        table::row(&[
            name.clone(),
            format!("{} of {}", shared.len(), trips.len()),
            figure(our_time),
            figure(their_time),
            figure(lead),
            figure(our_length),
            figure(their_length),
            format!("`{hash}`"),
        ]);
    }
    if let Some(lead) = measure::geometric_mean(&leads) {
        println!("\n{} times as fast as Detour (geometric mean).", figure(lead));
    }
    Ok(())
}

fn ask_detour(recast: &Recast, level: &Level) -> Result<(Vec<Trip>, Vec<Answer>)> {
    let trips = recast.trips(level, TRIPS)?;
    let answers = recast.queries(level, &trips)?;
    Ok((trips, answers))
}

fn own_trips(router: &Router) -> Result<Vec<Trip>> {
    let (mut drawing, mut random) = (Drawing::new(), Random::new(1));
    drawing.add_mesh(router.mesh().ok_or("a walker has no mesh")?, &wayfare::DrawOptions::new())?;
    measure::bent_trips(router, TRIPS, || {
        let [first, second, third] = random.pick(&drawing.overlays).corners;
        [0, 1, 2].map(|axis| (first[axis] + second[axis] + third[axis]) / 3.0)
    })
}
