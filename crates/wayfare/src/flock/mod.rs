//! Flocks: many who keep together behind a leader, with no orders and no routes of their own.
//!
//! As in a crowd, every phase of a step reads only what the phase before it wrote, so the outcome is the same on
//! any number of threads. Members are kept in the order of their places in space, so neighbours are near in memory.

mod blend;
mod forces;
mod leader;
mod medium;
mod neighbours;
mod queue;
mod restore;
mod settings;
mod spawn;
mod step;
mod trail;
mod view;

pub(crate) use blend::{Blend, Rules};
pub use forces::FlockForces;
pub(crate) use leader::Lead;
pub use leader::Leader;
pub use queue::{QueueCurve, QueueSwaps};
pub use settings::FlockSettings;
pub(crate) use trail::{Chain, Guide, Trail};
pub use view::FlockMember;

use crate::crowd::Footing;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Origin;
use crate::handle::{FlockId, FlockMemberId, Key, ProfileId, stale};
use crate::math::{Compare, Random, Vec3};
use crate::profile::Profile;
use crate::route::Router;
use crate::steer::Attitude;
use crate::work::Workers;

/// Members of one profile who follow a [`Leader`], flying or on foot. A [`World`](crate::World) can
/// [have](crate::World::add_flock) any number, and one also works alone, even with no navigation data:
///
/// ```
/// use wayfare::{Flock, FlockSettings, Leader, Profile, Router};
///
/// let mut flock = Flock::new(Router::new(Profile::flier(0.2).with_speed(9.0))?);
/// flock.set_settings(&FlockSettings::birds())?;
/// flock.set_leader(Leader::at([0.0, 10.0, 0.0], [5.0, 0.0, 0.0]))?;
/// flock.add_members(200)?;
/// for _ in 0..240 {
///     flock.step(1.0 / 60.0)?;
/// }
/// assert!(flock.members().all(|bird| bird.position()[0] > 5.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Flock {
    /// In the level's frame, as all its points are.
    pub(crate) router: Router,
    pub(crate) origin: Origin,
    /// What it is in its world, if it has one.
    pub(crate) home: Option<(FlockId, ProfileId)>,
    pub(crate) blend: Blend,
    pub(crate) lead: Lead,
    pub(crate) trail: Trail,
    pub(crate) boids: Vec<Boid>,
    pub(crate) seats: Vec<Seat>,
    pub(crate) free_seats: Vec<u32>,
    /// The seats in the order of their places.
    pub(crate) list: Vec<u32>,
    pub(crate) random: Random,
    /// The seconds until members next swap places.
    pub(crate) next_swap: Option<f32>,
    /// The seconds and the parts of steps so far.
    pub(crate) clock: f64,
    pub(crate) count: u32,
    pub(crate) workers: Option<Workers>,
    scratch: step::Scratch,
}

/// All that is kept of one member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Boid {
    pub(crate) seat: u32,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) footing: Footing,
    pub(crate) guide: Guide,
    pub(crate) lull: Lull,
    pub(crate) attitude: Attitude,
}

/// For how long a member of a flock that settles has stayed in about one place, which is counted from its target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lull {
    pub(crate) offset: Vec3,
    pub(crate) seconds: f32,
}

/// What a member's id names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seat {
    /// It grows when the member leaves.
    pub(crate) generation: u32,
    /// Where the member is among the boids, and in the list.
    pub(crate) index: u32,
    pub(crate) place: u32,
}

/// What a step needs of the members' profile.
#[derive(Clone, Copy)]
struct Build {
    radius: f32,
    speed: f32,
    acceleration: f32,
    /// The height of one who walks. Those who are as far above or below it are on another storey.
    walks: Option<f32>,
}

impl Build {
    fn of(profile: &Profile) -> Self {
        let (flies, half) =
            (profile.moves.flies(), if profile.moves.walks() { profile.height / 2.0 } else { 0.0 });
        Self {
            // Two points could not tell how to pass each other.
            radius: profile.radius.greater(if flies { half } else { 0.0 }).greater(0.01),
            speed: profile.fly_speed.filter(|_| flies).unwrap_or(profile.speed),
            acceleration: profile.acceleration,
            walks: (!flies).then_some(profile.height),
        }
    }

    /// The part of a way that it can go along.
    #[inline(always)]
    fn along(&self, way: Vec3) -> Vec3 {
        if self.walks.is_some() { way.with_y(0.0) } else { way }
    }
}

impl Flock {
    /// The most members of one flock.
    pub const MAX_MEMBERS: usize = 1 << 22;

    /// An empty flock of a router's profile, in that router's frame. Its members fly if they can, and keep out
    /// of solids if the router has data. It has the default settings, and no leader yet.
    pub fn new(mut router: Router) -> Self {
        let origin = router.origin();
        router.set_origin(Origin::default());
        Self {
            router,
            origin,
            home: None,
            blend: Blend::default(),
            lead: Lead::default(),
            trail: Trail::default(),
            boids: Vec::new(),
            seats: Vec::new(),
            free_seats: Vec::new(),
            list: Vec::new(),
            random: Random::new(0),
            next_swap: None,
            clock: 0.0,
            count: 0,
            workers: None,
            scratch: step::Scratch::default(),
        }
    }

    /// Sets the threads that a large flock steps on. By default that is one for each core. A world's flocks use that world's.
    pub fn set_workers(&mut self, workers: Workers) {
        self.workers = Some(workers);
    }

    /// Starts the random numbers again that decide where members are added, and who swaps places. By default the seed is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    /// Adds a member at the end of the list, in the free air or on the ground nearest to a point.
    pub fn add_member(&mut self, at: impl Into<[f32; 3]>) -> Result<FlockMemberId> {
        self.require_room(1)?;
        self.require_place(at.into()).map(|place| self.seat(place))
    }

    /// Puts a member at rest in the free air or on the ground nearest to a point.
    pub fn teleport_member(&mut self, member: FlockMemberId, to: impl Into<[f32; 3]>) -> Result<()> {
        let (index, (position, footing)) =
            (self.seat_of(member)?.index as usize, self.require_place(to.into())?);
        self.boids[index] =
            Boid { position, footing, velocity: Vec3::ZERO, guide: Guide::default(), ..self.boids[index] };
        Ok(())
    }

    /// Takes a member out. Those after it in the list move up, and its id is stale from then on.
    pub fn remove_member(&mut self, member: FlockMemberId) -> Result<()> {
        self.remove_members(&[member])
    }

    /// The same for many, in about the time that one takes. After an error none has been taken out.
    pub fn remove_members(&mut self, members: &[FlockMemberId]) -> Result<()> {
        const GONE: u32 = u32::MAX;
        members.iter().try_for_each(|&member| self.seat_of(member).map(drop))?;
        self.scratch.forces.resize(self.boids.len(), FlockForces::default());
        for member in members {
            let seat = &mut self.seats[member.0.index as usize];
            if std::mem::replace(&mut self.list[seat.place as usize], GONE) != GONE {
                let index = seat.index;
                seat.generation = seat.generation.wrapping_add(1);
                self.free_seats.push(member.0.index);
                self.scratch.forces.swap_remove(index as usize);
                self.boids.swap_remove(index as usize);
                self.boids
                    .get(index as usize)
                    .into_iter()
                    .for_each(|moved| self.seats[moved.seat as usize].index = index);
            }
        }
        self.list.retain(|&seat| seat != GONE);
        (0..).zip(&self.list).for_each(|(place, &seat)| self.seats[seat as usize].place = place);
        Ok(())
    }

    /// The profile of its members.
    pub fn profile(&self) -> &Profile {
        self.router.profile()
    }

    /// A look at one member.
    pub fn member(&self, member: FlockMemberId) -> Result<FlockMember<'_>> {
        self.seat_of(member).map(|seat| FlockMember { flock: self, index: seat.index as usize })
    }

    /// Every member, in the order of the list.
    pub fn members(&self) -> impl ExactSizeIterator<Item = FlockMember<'_>> {
        self.list
            .iter()
            .map(|&seat| FlockMember { flock: self, index: self.seats[seat as usize].index as usize })
    }

    fn seat(&mut self, (position, footing): (Vec3, Footing)) -> FlockMemberId {
        let seat = self.free_seats.pop().unwrap_or_else(|| {
            self.seats.push(Seat::default());
            self.seats.len() as u32 - 1
        });
        let Seat { index, place, .. } = &mut self.seats[seat as usize];
        (*index, *place) = (self.boids.len() as u32, self.list.len() as u32);
        let (guide, attitude) = (Guide::default(), Attitude::default());
        self.boids.push(Boid {
            seat,
            position,
            velocity: Vec3::ZERO,
            footing,
            guide,
            lull: Lull::default(),
            attitude,
        });
        self.list.push(seat);
        self.id_of(seat)
    }

    fn id_of(&self, seat: u32) -> FlockMemberId {
        // Each flock of a world starts its generations far from every other's.
        let first = self.home.map_or(0, |(flock, _)| flock.0.wrapping_add(1).wrapping_mul(0x9e37_79b1));
        FlockMemberId(Key {
            index: seat,
            generation: first.wrapping_add(self.seats[seat as usize].generation),
        })
    }

    fn seat_of(&self, member: FlockMemberId) -> Result<Seat> {
        let index = member.0.index;
        let is_taken =
            |seat: &&Seat| self.list.get(seat.place as usize) == Some(&index) && self.id_of(index) == member;
        let seat = self.seats.get(index as usize).filter(is_taken).copied();
        seat.ok_or_else(|| {
            stale("member id", "use one that this flock gave out, and that has not been removed")
        })
    }

    fn require_place(&self, point: [f32; 3]) -> Result<(Vec3, Footing)> {
        let place = self.medium().snap(self.origin.point_in("the place", point)? - self.lift());
        let message =
            || format!("the place is {point:?}, and nowhere near it is there room for a member; move it");
        place.ok_or_else(|| Error::new(ErrorKind::NowhereToGo, message()))
    }

    fn require_room(&self, more: usize) -> Result<()> {
        let message = || format!("a flock has room for {} members; use several", Self::MAX_MEMBERS);
        let fits = more <= Self::MAX_MEMBERS - self.boids.len();
        if fits { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, message())) }
    }

    /// Refuses what is a world's job for its own flocks.
    fn require_alone(&self, instead: &str) -> Result<()> {
        let refusal = || Error::new(ErrorKind::InvalidValue, format!("this flock is a world's; {instead}"));
        if self.home.is_some() { Err(refusal()) } else { Ok(()) }
    }

    fn build(&self) -> Build {
        Build::of(self.router.profile())
    }

    /// From a member's feet or middle to its profile's anchor.
    fn lift(&self) -> Vec3 {
        Vec3::Y * self.router.profile().lift_to(None)
    }
}
