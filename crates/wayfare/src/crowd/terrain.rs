//! The ground and the air as each agent has them: its profile's data, under its own filter.

use super::{Crowd, Footing, Member};
use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result};
use crate::handle::{ProfileId, stale};
use crate::link::Traveller;
use crate::math::{Compare, Vec3};
use crate::mesh::{Ground, NavMesh, Spot};
use crate::route::Router;
use crate::volume::Air;

#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub(super) routers: &'a [Router],
    pub(super) filters: &'a [Filter],
}

impl<'a> Terrain<'a> {
    #[inline(always)]
    pub(super) fn router(&self, member: &Member) -> &'a Router {
        &self.routers[member.profile.index as usize]
    }

    #[inline(always)]
    pub(super) fn mesh(&self, member: &Member) -> Option<&'a NavMesh> {
        self.router(member).mesh()
    }

    #[inline(always)]
    pub(super) fn filter(&self, member: &Member) -> &'a Filter {
        member.settings.filter.map_or(&self.router(member).profile().filter, |id| &self.filters[id.0.place()])
    }

    #[inline(always)]
    pub(super) fn ground(&self, member: &Member) -> Option<Ground<'a>> {
        Some(Ground::new(self.mesh(member)?, self.filter(member)))
    }

    #[inline(always)]
    pub(super) fn air(&self, member: &Member) -> Option<Air<'a>> {
        Some(Air::new(self.router(member).volume()?, self.filter(member)))
    }

    /// The allowed ground that a point stands on.
    pub(super) fn underfoot(&self, member: &Member, point: Vec3) -> Option<Spot> {
        self.mesh(member)
            .and_then(|mesh| mesh.nearest_spot(point, mesh.standing_extents(), self.filter(member)))
    }

    pub(super) fn traveller(&self, member: &Member) -> Traveller<'a> {
        let tags = member.settings.tags.unwrap_or(self.router(member).profile().tags);
        Traveller { filter: self.filter(member), tags, speed: member.build.speed.greater(1e-3) }
    }

    pub(super) fn extents(&self, member: &Member) -> Vec3 {
        member
            .settings
            .extents
            .map(Vec3::from)
            .or(self.mesh(member).map(NavMesh::default_extents))
            .unwrap_or_default()
    }

    /// The nearest allowed ground within an agent's extents.
    pub(super) fn snap(&self, member: &Member, point: Vec3) -> Option<Spot> {
        self.mesh(member)?.nearest_spot(point, self.extents(member), self.filter(member))
    }

    /// The same as a position and a footing. One who can fly is in the air, unless the point is on the ground.
    pub(super) fn stand(&self, member: &Member, point: Vec3) -> Option<(Vec3, Footing)> {
        let air = self.air(member).filter(|_| self.underfoot(member, point).is_none());
        let reach = member.settings.extents.map(|extents| Vec3::from(extents).max_element());
        if let Some(point) = air.and_then(|air| air.near(point, reach)) {
            return Some((point, Footing::Air));
        }
        let spot = self.snap(member, point)?;
        Some((spot.point, Footing::On(self.mesh(member)?.id_of(spot.polygon))))
    }
}

impl Crowd {
    /// Adds a kind of character to a crowd that is in no world. The crowd answers in the first one's frame.
    pub fn add_profile(&mut self, mut router: Router) -> Result<ProfileId> {
        self.require_alone("add the profile to that world")?;
        if self.routers.is_empty() {
            self.origin = router.origin();
        }
        router.set_origin(Default::default());
        self.routers.push(router);
        Ok(self.routers[self.routers.len() - 1].id_at(self.routers.len() - 1))
    }

    pub(super) fn router(&self, profile: ProfileId) -> Result<&Router> {
        let index = profile.index as usize;
        let router = self.routers.get(index).filter(|router| router.id_at(index) == profile);
        router.ok_or_else(|| stale("profile id", "use one that this crowd or its world gave out"))
    }

    pub(super) fn terrain(&self) -> Terrain<'_> {
        Terrain { routers: &self.routers, filters: &self.filters }
    }

    /// From a profile's feet to its anchor.
    pub(super) fn lift(&self, profile: ProfileId) -> Vec3 {
        Vec3::Y * self.routers[profile.index as usize].profile().lift_to(None)
    }

    /// Where an agent would stand at a caller's point. `role` is that point's name in an error.
    pub(super) fn require_ground(
        &self,
        member: &Member,
        role: &str,
        point: [f32; 3],
    ) -> Result<(Vec3, Footing)> {
        let (terrain, in_level) =
            (self.terrain(), self.origin.point_in(role, point)? - self.lift(member.profile));
        if !terrain.router(member).profile().moves.walks() {
            terrain.router(member).air()?;
            let message = || {
                format!(
                    "{role} is {point:?}, and no air that the agent may use is near; move it out of solids and into the bounds, or widen the agent's extents"
                )
            };
            return terrain.stand(member, in_level).ok_or_else(|| {
                Error::new(ErrorKind::NowhereToGo, message()).fixed_by(&["extents", "bounds"])
            });
        }
        terrain.router(member).require_mesh()?;
        terrain.stand(member, in_level).ok_or_else(|| {
            let [sideways, upright, _] = terrain.extents(member).to_array();
            let message = format!(
                "{role} is {point:?}, and no ground that the agent may use is within {sideways} m sideways and {upright} m up \
                 or down; move it, widen the agent's extents, or check its filter"
            );
            Error::new(ErrorKind::NowhereToGo, message).fixed_by(&["extents", "filter"])
        })
    }

    /// Puts an agent on the ground or in the air near a point, or leaves it there if there is none.
    pub(super) fn set_down(&mut self, slot: usize, point: Vec3) {
        let ground = self.terrain().stand(&self.members[slot], point).unwrap_or((point, Footing::Lost));
        let member = &mut self.members[slot];
        (member.position, member.footing) = ground;
        member.wings.iter_mut().for_each(|wings| wings.hop = None);
        member.start_afresh();
        self.queue_search(slot);
    }
}
