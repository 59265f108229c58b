//! How long the ground takes to bake, beside Recast.

use wayfare::Workers;

use crate::measure::{self, BAKE_ROUNDS};
use crate::recast::Recast;
use crate::subjects::{Subject, walker};
use crate::table::{self, figure, megabytes};

pub(crate) fn run(subjects: &[Subject], recast: Option<&Recast>) -> crate::Result<()> {
    let all_cores = format!("{} threads, ms", Workers::default().threads());
    table::begin(
        "Baking the ground",
        &format!(
            "RecastDemo's default agent, best of {BAKE_ROUNDS}. Recast runs on one thread, and has the fastest of \
             its solo build and its builds with tiles of 64 and 128 cells."
        ),
        &[
            "Level",
            "Triangles",
            "Polygons",
            "MB",
            "1 thread, ms",
            &all_cores,
            "Recast, ms",
            "Times as fast",
            "Hash",
        ],
    );
    let mut leads = Vec::new();
    for Subject { name, level } in subjects.iter().filter(|subject| subject.has_ground()) {
        let (alone, bake) = measure::bake_alone_and_on_all_cores(level, &walker())?;
        let stats = bake.router.mesh().ok_or("a walker has no mesh")?.stats();
        let theirs = recast.and_then(|recast| {
            recast.bake(level).inspect_err(|error| eprintln!("Recast fails on {name}: {error}")).ok()
        });
        let lead = theirs.map(|theirs| theirs / alone);
        leads.extend(lead);
        table::row(&[
            name.clone(),
            level.triangles().len().to_string(),
            stats.polygons.to_string(),
            megabytes(stats.memory),
            figure(alone),
            figure(bake.milliseconds),
            figure(theirs),
            figure(lead),
            format!("`{}`", bake.hash),
        ]);
    }
    if let Some(lead) = measure::geometric_mean(&leads) {
        println!("\nOn one thread, {} times as fast as Recast (geometric mean).", figure(lead));
    }
    Ok(())
}
