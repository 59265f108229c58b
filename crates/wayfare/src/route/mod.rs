//! Routes for one kind of character, over whatever data it has: ground, links and air.

mod check;
mod data;
mod journey;
mod legs;
mod links;
mod options;
mod scout;
mod searcher;
mod smooth;
mod through;
mod trace;

pub(crate) use data::Data;
pub(crate) use journey::{Journey, Means};
pub use options::PathOptions;
pub use searcher::Searcher;

use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result, require};
use crate::geometry::Origin;
use crate::handle::{Arena, ProfileId};
use crate::link::{LinkTable, Network, Placed, Source};
use crate::math::Vec3;
use crate::mesh::{Ground, NavMesh};
use crate::path::{Path, PathLog};
use crate::profile::Profile;
use crate::volume::{Air, NavVolume};
use crate::work::Workers;

/// A profile with its navigation data. A clone is a cheap snapshot that can go to another thread.
///
/// A [`World`](crate::World) has one for each profile. Without a world, make your own:
///
/// ```
/// use wayfare::{BakeOptions, Level, NavMesh, PathOptions, Profile, Router, Shape};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let guard = Profile::walker(0.3, 1.8);
/// let (mesh, _report) = NavMesh::bake(&level, &guard, &BakeOptions::new())?;
/// let router = Router::new(guard)?.with_mesh(mesh)?;
/// let path = router.path([2.0, 0.0, 2.0], [22.0, 0.0, 2.0], &PathOptions::new().with_speed(2.0))?;
/// assert_eq!(path.seconds(), 10.0);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Router {
    profile: std::sync::Arc<Profile>,
    pub(crate) mesh: Option<NavMesh>,
    pub(crate) volume: Option<NavVolume>,
    pub(crate) out_of_date: bool,
    /// The links that have been placed, its place among its world's profiles, and what it makes of those.
    links: Arena<Placed>,
    number: u32,
    network: Option<std::sync::Arc<Network>>,
    /// Its mesh and its volume have the same. It has none until a world or its first data gives it one.
    origin: Option<Origin>,
    /// Where every path that is asked of it goes, to be drawn.
    pub(crate) path_log: Option<PathLog>,
}

/// Whether a profile has its navigation data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BakeState {
    /// Its ground or its air has not been baked, or has been cleared.
    NotBuilt,
    /// It has all its data.
    Built,
    /// It has, but the world's level has changed since.
    OutOfDate,
}

impl Router {
    /// A router with no data yet.
    ///
    /// It takes on the [origin](crate::World::shift_origin) of the first mesh or volume that it is given,
    /// so it answers in the same frame as that. All later data is put into that frame too.
    pub fn new(profile: Profile) -> Result<Self> {
        profile.check()?;
        Ok(Self {
            profile: profile.into(),
            mesh: None,
            volume: None,
            out_of_date: false,
            origin: None,
            links: Arena::default(),
            number: 0,
            network: None,
            path_log: None,
        })
    }

    /// Walks on this mesh. It is an error if the profile does not walk, or has outgrown a baked mesh.
    pub fn with_mesh(self, mesh: NavMesh) -> Result<Self> {
        let Profile { moves, radius, height, .. } = *self.profile;
        require_moves(moves.walks(), "walk", "mesh")?;
        if !mesh.is_imported() {
            require_within("radius", radius, mesh.body.radius)?;
            require_within("height", height, mesh.body.height)?;
        }
        let origin = self.origin.unwrap_or(mesh.origin);
        let mut table = LinkTable { placed: self.links.clone(), ..LinkTable::default() };
        table.replace(Source::Mesh(self.number), mesh.own_links())?;
        let mut router = Self { mesh: Some(mesh), ..self };
        router.attach_links(&table.placed, router.number);
        router.set_origin(origin);
        Ok(router)
    }

    /// Flies in this volume. It is an error if the profile does not fly, or has outgrown the volume.
    pub fn with_volume(self, volume: NavVolume) -> Result<Self> {
        let Profile { moves, radius, height, .. } = *self.profile;
        require_moves(moves.flies(), "fly", "volume")?;
        require_within("radius", radius, volume.body.radius)?;
        if moves.walks() != (volume.body.upright_height > 0.0) {
            let message = "a volume for one that also walks has its points at the feet, and serves no other; bake one for this profile";
            return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["moves"]));
        }
        require_within("height", if moves.walks() { height } else { 0.0 }, volume.body.upright_height)?;
        let origin = self.origin.unwrap_or(volume.origin);
        let mut router = Self { volume: Some(volume), ..self };
        router.set_origin(origin);
        Ok(router)
    }

    pub(crate) fn set_origin(&mut self, origin: Origin) {
        self.origin = Some(origin);
        self.mesh.iter_mut().for_each(|mesh| mesh.origin = origin);
        self.volume.iter_mut().for_each(|volume| volume.origin = origin);
    }

    #[inline]
    pub(crate) fn origin(&self) -> Origin {
        self.origin.unwrap_or_default()
    }

    /// Its profile's id, if it has this place in a list. Profiles are never removed, so what tells one from
    /// another world's is what it is.
    pub(crate) fn id_at(&self, index: usize) -> ProfileId {
        let mut generation = crc32fast::Hasher::new();
        generation.update(&[self.profile.moves as u8]);
        generation.update(&self.profile.radius.to_le_bytes());
        generation.update(self.profile.name.as_bytes());
        ProfileId { index: index as u32, generation: generation.finalize() }
    }

    /// Changes the filter that its queries use unless they bring their own.
    pub fn set_filter(&mut self, filter: Filter) -> Result<()> {
        filter.check()?;
        std::sync::Arc::make_mut(&mut self.profile).filter = filter;
        Ok(())
    }

    pub(crate) fn set_profile(&mut self, profile: Profile) -> Result<()> {
        profile.check()?;
        let Profile { speed, fly_speed, acceleration, fly_weight, tags, search, tuning, partial, .. } =
            profile;
        let (filter, old) = (profile.filter.clone(), Profile::clone(&self.profile));
        if profile
            != (Profile {
                speed,
                fly_speed,
                acceleration,
                fly_weight,
                filter,
                tags,
                search,
                tuning,
                partial,
                ..old
            })
        {
            let message = "only a profile's speeds, acceleration, fly_weight, tags, filter and search can change, since the rest decides its bake; add another profile, and move agents to it";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        self.profile = profile.into();
        Ok(())
    }

    /// Its profile.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Whether it has its data, and whether that is of the current level.
    pub fn state(&self) -> BakeState {
        let moves = self.profile.moves;
        if (moves.walks() && self.mesh.is_none()) || (moves.flies() && self.volume.is_none()) {
            BakeState::NotBuilt
        } else if self.out_of_date {
            BakeState::OutOfDate
        } else {
            BakeState::Built
        }
    }

    /// Its ground, if it walks.
    pub fn mesh(&self) -> Option<&NavMesh> {
        self.mesh.as_ref()
    }

    /// Its ground under its profile's filter, for the questions that need no search. It is an error
    /// if it has none.
    pub fn ground(&self) -> Result<Ground<'_>> {
        Ok(Ground::new(self.require_mesh()?, &self.profile.filter))
    }

    pub(crate) fn require_mesh(&self) -> Result<&NavMesh> {
        self.mesh().ok_or_else(|| {
            Error::new(ErrorKind::InvalidValue, "this profile has no ground; use one that walks, and bake it")
        })
    }

    /// Its air, if it flies.
    pub fn volume(&self) -> Option<&NavVolume> {
        self.volume.as_ref()
    }

    /// Its air under its profile's filter, for the questions that need no search. It is an error if it
    /// has none.
    pub fn air(&self) -> Result<Air<'_>> {
        Ok(Air::new(self.require_volume()?, &self.profile.filter))
    }

    fn require_volume(&self) -> Result<&NavVolume> {
        self.volume()
            .ok_or_else(|| Error::new(ErrorKind::InvalidValue, "this profile has no air; use one that flies"))
    }

    /// The nearest point where the body can be, on the ground or in the air, under the profile's filter
    /// and by its anchor.
    pub fn nearest_point(&self, point: impl Into<[f32; 3]>) -> Result<Option<[f32; 3]>> {
        let (lift, filter) = (Vec3::Y * self.profile.lift_to(None), &self.profile.filter);
        let point = self.origin().point_in("the point", point)? - lift;
        let ground = self.mesh().and_then(|mesh| mesh.nearest_spot(point, mesh.default_extents(), filter));
        let found = [
            ground.map(|spot| spot.point),
            self.volume().and_then(|volume| volume.nearest_open(point, filter)),
        ];
        let nearest = found
            .into_iter()
            .flatten()
            .min_by(|a, b| point.distance_squared(*a).total_cmp(&point.distance_squared(*b)));
        Ok(nearest.map(|nearest| self.origin().point_out(nearest + lift)))
    }

    /// Finds a path. This allocates; for many queries keep a [`Searcher`].
    pub fn path(
        &self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        options: &PathOptions,
    ) -> Result<Path> {
        let mut path = Path::new();
        Searcher::new().find(self, from, to, options, &mut path)?;
        Ok(path)
    }

    /// Finds a path for each start and goal, on all the workers' threads.
    pub fn paths(
        &self,
        trips: &[[[f32; 3]; 2]],
        options: &PathOptions,
        workers: &Workers,
    ) -> Result<Vec<Path>> {
        let find = |(searcher, path): &mut (Searcher, Path), index: usize| {
            searcher.find(self, trips[index][0], trips[index][1], options, path).map(|()| path.clone())
        };
        workers.map(trips.len(), find).into_iter().collect()
    }

    /// Adds points to the walking legs of a path that this router found, so that they follow the
    /// surface to within half a cell's height. Seen from above the path stays as it is.
    pub fn hug_ground(&self, path: &mut Path) -> Result<()> {
        let Some(mesh) = self.mesh() else { return Ok(()) };
        let origin = path.origin();
        path.set_origin(Origin::default());
        let outcome = match path.parts_by_leg().count() {
            0 | 1 => mesh.hug_ground(path),
            _ => path.edit_legs(|leg| mesh.hug_ground(leg)),
        };
        path.set_origin(origin);
        outcome
    }
}

fn require_moves(does: bool, verb: &str, data: &str) -> Result<()> {
    let message = || {
        format!(
            "a profile that does not {verb} has no use for a {data}; let it {verb}, or leave the {data} out"
        )
    };
    if does { Ok(()) } else { Err(Error::new(ErrorKind::InvalidValue, message()).fixed_by(&["moves"])) }
}

fn require_within(setting: &'static str, value: f32, baked: f32) -> Result<()> {
    require(setting, value, value <= baked, &format!("at most the {baked} that this data was baked for"))
}
