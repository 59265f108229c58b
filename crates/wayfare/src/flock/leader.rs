//! Whom a flock follows, and where its members aim for that.

use super::medium::{Medium, Place};
use super::{Build, Flock};
use crate::crowd::Footing;
use crate::error::{Error, ErrorKind, Result, finite_point, require};
use crate::handle::AgentId;
use crate::math::{Compare, Vec3};

/// Seconds over which a flock gets used to a change in its leader's direction or pace.
const INERTIA: f32 = 0.5;

/// Whom a [`Flock`] follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leader {
    pub(crate) agent: Option<AgentId>,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// The radius that it was given, and the one that it has.
    pub(crate) given_radius: Option<f32>,
    pub(crate) radius: f32,
    /// The metres from its position up to the middle of its head, if it is upright.
    pub(crate) height: f32,
}

/// What a flock knows of its leader.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lead {
    /// In the level's frame. An agent's has no position until its world gives it one.
    pub(crate) leader: Option<Leader>,
    /// The nearest point to it where a member can be, or the last that there was.
    pub(crate) anchor: Option<Vec3>,
    /// Its direction of travel of late, with a length of up to 1, and from 0 to 1 how much it has been moving.
    pub(crate) direction: Vec3,
    pub(crate) pace: f32,
}

/// The line on which the members' targets lie in one step.
#[derive(Clone, Copy)]
pub(super) struct Aims {
    pub(super) anchor: Vec3,
    /// The farthest target that is in sight of the anchor, and its multiple of the distance behind.
    farthest: Vec3,
    most: f32,
    /// From 0 to 1: how much the flock circles now.
    pub(super) circles: f32,
    pub(super) ring: Ring,
}

/// The circle that a flock flies or walks round a leader that has stopped.
#[derive(Clone, Copy, Default)]
pub(super) struct Ring {
    pub(super) middle: Vec3,
    pub(super) radius: f32,
    pub(super) speed: f32,
}

impl From<AgentId> for Leader {
    fn from(agent: AgentId) -> Self {
        Self::agent(agent)
    }
}

impl Leader {
    /// An agent of the flock's world. If that is removed, the flock stays round where it last was.
    pub fn agent(agent: AgentId) -> Self {
        Self { agent: Some(agent), ..Self::default() }
    }

    /// Anything that the game moves. It goes on at its velocity until it is [set](Flock::set_leader) again.
    pub fn at(position: impl Into<[f32; 3]>, velocity: impl Into<[f32; 3]>) -> Self {
        Self { position: position.into().into(), velocity: velocity.into().into(), ..Self::default() }
    }

    /// Gives it a body that members keep clear of. By default an agent has its own, and any other leader none.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { given_radius: Some(radius), radius, ..self }
    }

    /// The way from the nearest point of its axis to a point.
    #[inline(always)]
    pub(super) fn way_to(&self, point: Vec3) -> Vec3 {
        let offset = point - self.position;
        offset.with_y(offset.y - offset.y.within(0.0, self.height))
    }

    pub(crate) fn check(&self) -> Result<()> {
        finite_point("the leader's position", self.position)?;
        let speed = self.velocity.length();
        require("the leader's speed", speed, speed <= 1e6, "finite, and at most 1000000 m a second")?;
        require("radius", self.radius, (0.0..=1e6).contains(&self.radius), "from 0 to 1000000 m")
    }
}

impl Aims {
    #[inline(always)]
    pub(super) fn target(&self, multiple: f32) -> Vec3 {
        self.anchor + (self.farthest - self.anchor) * (multiple / self.most).within(0.0, 1.0)
    }
}

impl Flock {
    /// Sets whom it follows. This is cheap, and may be done before every step. With no leader its members only heed each other.
    pub fn set_leader(&mut self, leader: impl Into<Option<Leader>>) -> Result<()> {
        let Some(leader) = leader.into() else {
            self.lead = Lead::default();
            return Ok(());
        };
        leader.check()?;
        if leader.agent.is_some() && self.home.is_none() {
            let message =
                "only a world's flock can follow an agent; give this one `Leader::at` before each step";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        // Where a new agent is, only its world knows.
        self.lead.anchor.take_if(|_| {
            leader.agent.is_some() && leader.agent != self.lead.leader.and_then(|old| old.agent)
        });
        let position = match leader.agent {
            Some(_) => self.lead.leader.map_or(Vec3::ZERO, |old| old.position),
            None => self.origin.to_level(leader.position) - self.lift(),
        };
        self.lead.leader = Some(Leader { position, ..leader });
        Ok(())
    }

    /// Where its leader is, as far as it knows, by its members' anchor.
    pub fn leader_position(&self) -> Option<[f32; 3]> {
        let leader =
            self.lead.leader.filter(|leader| leader.agent.is_none() || self.lead.anchor.is_some())?;
        Some(self.origin.point_out(leader.position + self.lift()))
    }

    /// The agent that it follows, if it follows one.
    pub fn leading_agent(&self) -> Option<AgentId> {
        self.lead.leader?.agent
    }

    /// Takes note of where the leader is now, and works out the targets.
    pub(super) fn watch_leader(&mut self, seconds: f32) -> Option<Aims> {
        let (build, rules, leader) = (self.build(), self.rules(), self.lead.leader?);
        let (velocity, share) = (build.along(leader.velocity), (seconds / INERTIA).lesser(1.0));
        let pace = (velocity.length() / (0.1 * build.speed)).lesser(1.0);
        self.lead.direction += (velocity.normalize_or_zero() - self.lead.direction) * (share * pace);
        self.lead.pace += if (pace - self.lead.pace).abs() < 1e-3 {
            pace - self.lead.pace
        } else {
            (pace - self.lead.pace) * share
        };

        let medium = Medium::of(&self.router);
        let spot = medium.snap_leader(leader.position).or_else(|| medium.snap(self.lead.anchor?))?;
        let spot = match spot {
            (point, Footing::Air) if build.walks.is_none() => {
                (medium.reach(spot, point + Vec3::Y * rules.above), Footing::Air)
            }
            _ => spot,
        };
        self.trail.follow(medium, self.lead.anchor.replace(spot.0), spot, 3.0 * build.radius * rules.spacing);
        let circles = (1.0 - self.lead.pace) * (20.0 * rules.circling).lesser(1.0);
        let multiple = self.blend.greatest_multiple();
        let back = self.lead.direction * (-rules.behind * multiple * (1.0 - circles)).greater(-1e7);
        let farthest = medium.reach(spot, spot.0 + back);
        let most = multiple * (build.along(farthest - spot.0).length() / back.length()).within(1e-6, 1.0);
        let ring = if circles > 0.0 { self.fit_ring(spot) } else { Ring::default() };
        Some(Aims { anchor: spot.0, farthest, most, circles, ring })
    }

    /// A ring round a place, moved off the walls, and as much smaller and slower as they make it.
    fn fit_ring(&self, place: Place) -> Ring {
        let (Build { speed, acceleration, radius: body, .. }, rules, medium) =
            (self.build(), self.rules(), self.medium());
        let speed = rules.circling * speed;
        let wished = 1.5 * speed * speed / acceleration + 1.5 * rules.circling * rules.slow_down_radius;
        let ways =
            [Vec3::X, Vec3::Z, Vec3::new(1.0, 0.0, 1.0).normalize(), Vec3::new(1.0, 0.0, -1.0).normalize()];
        let room =
            |from: Place, way: Vec3| (medium.reach(from, from.0 + way * (3.0 * wished)) - from.0).dot(way);
        let middle = ways.into_iter().fold(place, |from, way| {
            let [ahead, behind] = [way, -way].map(|way| room(from, way));
            let needed = (1.2 * wished).lesser((ahead + behind) / 2.0);
            let shift = (needed - behind).greater(0.0) - (needed - ahead).greater(0.0);
            medium.go(from, from.0 + way * shift).filter(|&moved| medium.sees(moved, place.0)).unwrap_or(from)
        });
        let least = ways
            .into_iter()
            .flat_map(|way| [way, -way])
            .map(|way| room(middle, way))
            .fold(f32::MAX, f32::lesser);
        let radius = wished.lesser(0.7 * least).greater(body);
        Ring { middle: middle.0, radius, speed: speed.lesser((acceleration * radius / 1.5).sqrt()) }
    }
}
