//! What each search in the air, and each setting of the classic ones, does to time and length.

use wayfare::{PathOptions, Search, SearchTuning};
use wayfare_testing::Random;

use crate::measure::{self, QUERY_ROUNDS, mean, percentile};
use crate::recast::Recast;
use crate::subjects::Subject;
use crate::table::{self, NONE, figure};

pub(crate) const OUR_SEARCHES: [(&str, Search); 2] = [("fast", Search::Fast), ("shortest", Search::Shortest)];

pub(crate) const CLASSICS: [(&str, Search); 3] =
    [("A\\*", Search::AStar), ("Theta\\*", Search::Theta), ("Lazy Theta\\*", Search::LazyTheta)];

const TUNINGS: [(&str, SearchTuning); 5] = [
    ("scale 1", SearchTuning::new()),
    ("scale 1.5", SearchTuning::new().with_heuristic_scale(1.5)),
    ("scale 3", SearchTuning::new().with_heuristic_scale(3.0)),
    ("unit cost", SearchTuning::new().with_unit_cost(true)),
    ("size compensation", SearchTuning::new().with_size_compensation(true)),
];

/// Few, because the untuned classics are slow.
const TRIPS: usize = 30;

pub(crate) fn run(subjects: &[Subject], _: Option<&Recast>) -> crate::Result<()> {
    let debris =
        subjects.iter().find(|subject| subject.name == "debris").ok_or("there is no debris level")?;
    let router = measure::bake(&debris.level, &debris.flier(), 0, 1)?.router;
    let (space, mut random) = (debris.level.bounds().ok_or("the debris has no bounds")?, Random::new(1));
    let trips = measure::bent_trips(&router, TRIPS, || random.point(space.min, space.max))?;
    let (fast, _) = measure::queries(&router, &trips)?;
    table::begin(
        "Searches in the air",
        &format!(
            "{} pairs of random points in the debris that need a bend. Times are the best of {QUERY_ROUNDS}.",
            trips.len()
        ),
        &["Search", "Setting", "Median, µs", "Length ÷ the fast search's, mean", "Hash"],
    );
    let ours = OUR_SEARCHES.map(|search| (search, (NONE, SearchTuning::new())));
    let classics = CLASSICS.into_iter().flat_map(|search| TUNINGS.map(|tuning| (search, tuning)));
    for ((name, search), (setting, tuning)) in ours.into_iter().chain(classics) {
        let options = PathOptions::new().with_search(search).with_tuning(tuning);
        let (answers, hash) = measure::queries_with(&router, &trips, &options, QUERY_ROUNDS)?;
        let ratios = answers.iter().zip(&fast).map(|(answer, fast)| Some(answer.metres? / fast.metres?));
        let ratios: Vec<_> = ratios.collect::<Option<_>>().ok_or("a search missed a path")?;
        table::row(&[
            name.into(),
            setting.into(),
            figure(percentile(&answers, 50)),
            mean(ratios).map_or(NONE.into(), |ratio| format!("{ratio:.3}")),
            format!("`{hash}`"),
        ]);
    }
    Ok(())
}
