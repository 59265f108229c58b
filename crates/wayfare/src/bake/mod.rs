//! Turns triangles into navigation data.
//!
//! A tile is a pure function of the triangles over and near it, whatever their order. So tiles bake
//! on any thread, and the result has the same bits on any number of them.

mod air;
mod bins;
mod diagnosis;
mod ground;
mod jumps;
mod plan;

pub(crate) use ground::{Piece, Verdict, visit_stages};
pub use plan::FloorPlan;

use crate::error::{Error, ErrorKind, Result};
use crate::event::BakeReport;
use crate::geometry::{Bounds, Layout, Level};
use crate::mesh::NavMesh;
use crate::profile::{AirBody, GroundBody, Profile};
use crate::setters::setters;
use crate::volume::{NavVolume, VolumeGrid};
use crate::work::{Pace, Progress, Workers, finish};

/// How to run a bake. None of it changes the result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BakeOptions {
    /// The threads to bake on. By default the world's, or without a world one for each core.
    /// A bake in the background always uses the world's.
    pub workers: Option<Workers>,
    /// Where to report progress, and to look for a request to stop.
    pub progress: Progress,
    /// A bake is refused at once if its result is estimated to need more bytes. By default 2 GiB.
    pub memory_limit: u64,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { workers: None, progress: Progress::new(), memory_limit: 2 << 30 }
    }
}

impl BakeOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        with_workers sets workers: Workers,
        with_progress sets progress: Progress,
        with_memory_limit sets memory_limit: u64,
    }

    fn pace(&self) -> Pace {
        Pace::at_once(&self.workers.clone().unwrap_or_default())
    }
}

impl BakeReport {
    /// What there is to say about the cleanup of a mesh that was not baked.
    pub(crate) fn of_cleanup(mesh: &NavMesh, level: &Level) -> Self {
        Self { warnings: diagnosis::cleanup_warnings(mesh, level) }
    }

    /// Takes over what another bake said, and passes its data on.
    pub(crate) fn absorb<T>(&mut self, (data, other): (T, Self)) -> T {
        for warning in other.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        data
    }
}

impl NavMesh {
    /// Bakes the ground for a profile's body.
    pub fn bake(level: &Level, profile: &Profile, options: &BakeOptions) -> Result<(Self, BakeReport)> {
        let moves = if profile.moves.walks() { profile.moves } else { crate::profile::Moves::Walk };
        profile.clone().with_moves(moves).check()?;
        let pace = options.pace();
        let (mut mesh, report) =
            finish(Job::new(level, &Layout::default(), options, &pace)?.ground(profile.ground_body()))?;
        finish(mesh.survey(&pace));
        if profile.jump.is_some() {
            mesh = mesh.for_jump(profile.jump);
            finish(mesh.find_jumps(&level.clone().into(), vec![Bounds::ENDLESS], &pace));
        }
        Ok((mesh, report))
    }
}

impl NavVolume {
    /// Bakes the air for a profile's body.
    pub fn bake(level: &Level, profile: &Profile, options: &BakeOptions) -> Result<(Self, BakeReport)> {
        profile.check()?;
        finish(
            Job::new(level, &Layout::default(), options, &options.pace())?
                .air(profile.air_body(level.voxel_size)),
        )
    }

    /// The voxels that [`bake`](Self::bake) would use. This takes no time.
    pub fn grid_for(level: &Level, profile: &Profile) -> Result<VolumeGrid> {
        profile.check()?;
        air::grid(level, profile.air_body(level.voxel_size))
    }
}

/// What both bakes work from. They bake the level alone, where it is loaded.
pub(crate) struct Job<'a> {
    level: &'a Level,
    /// It has no props.
    layout: Layout,
    /// The box round the level and the geometry props that will be added to it.
    extent: Option<Bounds>,
    /// Whether there may be somewhere to go although the bake finds nowhere.
    may_be_empty: bool,
    pace: &'a Pace,
    progress: &'a Progress,
    memory_limit: u64,
}

impl<'a> Job<'a> {
    pub(crate) fn new(
        level: &'a Level,
        layout: &Layout,
        options: &'a BakeOptions,
        pace: &'a Pace,
    ) -> Result<Self> {
        let added = layout.changed_geometry(&Layout::default());
        let extent = added.iter().copied().chain(level.geometry_bounds()).reduce(|all, one| all.union(one));
        if extent.is_none() && level.bounds().is_none() {
            return Err(Error::new(
                ErrorKind::NowhereToGo,
                "the level has no triangles; add its geometry before baking",
            ));
        }
        Ok(Self {
            level,
            layout: layout.without_props(),
            extent,
            may_be_empty: !(added.is_empty() && layout.coverage.is_whole()),
            pace,
            progress: &options.progress,
            memory_limit: options.memory_limit,
        })
    }

    /// The mesh has no landmarks yet.
    pub(crate) async fn ground(&self, body: GroundBody) -> Result<(NavMesh, BakeReport)> {
        ground::bake(self, body).await
    }

    pub(crate) async fn air(&self, body: AirBody) -> Result<(NavVolume, BakeReport)> {
        air::bake(self, body).await
    }

    /// Bakes every bin into a tile, and keeps those that hold something, in the order of their keys.
    /// `least_cost` is that of a tile with few triangles.
    async fn bake_tiles<Scratch: Default, Tile: Send>(
        &self,
        bins: &bins::Bins,
        least_cost: usize,
        bake_tile: impl Fn(&mut Scratch, &bins::Bin) -> Option<Tile> + Sync,
    ) -> Result<Vec<Tile>> {
        // The fullest go first, so that no thread is left with a large one at the end.
        let mut order: Vec<_> = (0..bins.len()).collect();
        order.sort_by_cached_key(|&index| std::cmp::Reverse(bins.get(index).len()));
        self.progress.expect(order.len());
        let cost = |place: usize| least_cost + bins.get(order[place]).len() / 3;
        let bake = |scratch: &mut Scratch, place: usize| {
            let tile =
                (!self.progress.is_cancelled()).then(|| bake_tile(scratch, &bins.get(order[place])))?;
            self.progress.advance();
            tile
        };
        let baked = self.pace.map(order.len(), cost, bake).await;
        self.progress.check()?;
        let mut tiles: Vec<_> =
            order.into_iter().zip(baked).filter_map(|(index, tile)| Some((index, tile?))).collect();
        tiles.sort_by_cached_key(|(index, _)| *index);
        Ok(tiles.into_iter().map(|(_, tile)| tile).collect())
    }
}
