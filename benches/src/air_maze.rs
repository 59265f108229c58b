//! A maze of 512³ voxels: its bake, and each search from corner to corner.

use wayfare::{PathOptions, Profile, Search, Workers};
use wayfare_testing::maze::{self, ROOM, WALL};

use crate::air_searches::{CLASSICS, OUR_SEARCHES};
use crate::measure::{self, QUERY_ROUNDS};
use crate::recast::Recast;
use crate::subjects::Subject;
use crate::table::{self, figure, megabytes};

const ROOMS: usize = 512 / ROOM;

/// Fewer than for the other levels, to keep the section short.
const BAKE_ROUNDS: usize = 2;

pub(crate) fn run(_: &[Subject], _: Option<&Recast>) -> crate::Result<()> {
    let (level, point) = (maze::build(1, ROOMS), Profile::flier(0.0).with_voxel_size(1.0));
    let all_cores = format!("{} threads, ms", Workers::default().threads());
    table::begin(
        "A maze of 512³ voxels: the bake",
        &format!(
            "{ROOMS}³ rooms of about {ROOM} voxels with walls of {WALL}, joined as a spanning tree with a few loops, \
             baked from triangles for a point. The best of {BAKE_ROUNDS}."
        ),
        &["Level", "Triangles", "MB", "1 thread, ms", &all_cores, "Hash"],
    );
    let alone = measure::bake(&level, &point, 1, BAKE_ROUNDS)?;
    let bake = measure::bake(&level, &point, 0, BAKE_ROUNDS)?;
    if alone.hash != bake.hash {
        return Err("a bake differs with the number of threads".into());
    }
    table::row(&[
        "maze".into(),
        level.triangles().len().to_string(),
        megabytes(bake.router.volume().ok_or("a flier has no volume")?.stats().memory),
        figure(alone.milliseconds),
        figure(bake.milliseconds),
        format!("`{}`", bake.hash),
    ]);

    table::begin(
        "A maze of 512³ voxels: corner to corner",
        &format!("The fast and the shortest search are the best of {QUERY_ROUNDS}. The classics run once."),
        &["Search", "ms", "Length, voxels", "Hash"],
    );
    for (name, search) in OUR_SEARCHES.into_iter().chain(CLASSICS) {
        let rounds = if matches!(search, Search::Fast | Search::Shortest) { QUERY_ROUNDS } else { 1 };
        let options = PathOptions::new().with_search(search);
        let (answers, hash) = measure::queries_with(&bake.router, &[maze::corners(ROOMS)], &options, rounds)?;
        let length = answers[0].metres.ok_or("a search found no way through the maze")?;
        table::row(&[
            name.into(),
            figure(answers[0].microseconds / 1e3),
            figure(length),
            format!("`{hash}`"),
        ]);
    }
    Ok(())
}
