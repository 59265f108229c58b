//! The ground and the air as each agent has them: its profile's data, under its own filter.

use super::{Crowd, Footing, Record};
use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result};
use crate::handle::{ProfileId, stale};
use crate::link::Traveller;
use crate::math::{Compare, Vec3};
use crate::mesh::{Ground, NavMesh, Spot};
use crate::route::Router;
use crate::volume::Air;

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub(crate) routers: &'a [Router],
    pub(crate) filters: &'a [Filter],
}

impl<'a> Terrain<'a> {
    #[inline(always)]
    pub(crate) fn router(&self, record: &Record) -> &'a Router {
        &self.routers[record.profile.index as usize]
    }

    #[inline(always)]
    pub(crate) fn mesh(&self, record: &Record) -> Option<&'a NavMesh> {
        self.router(record).mesh()
    }

    #[inline(always)]
    pub(crate) fn filter(&self, record: &Record) -> &'a Filter {
        record.settings.filter.map_or(&self.router(record).profile().filter, |id| &self.filters[id.0.place()])
    }

    #[inline(always)]
    pub(crate) fn ground(&self, record: &Record) -> Option<Ground<'a>> {
        Some(Ground::new(self.mesh(record)?, self.filter(record)))
    }

    #[inline(always)]
    pub(crate) fn air(&self, record: &Record) -> Option<Air<'a>> {
        Some(Air::new(self.router(record).volume()?, self.filter(record)))
    }

    /// The allowed ground that a point stands on.
    pub(crate) fn underfoot(&self, record: &Record, point: Vec3) -> Option<Spot> {
        self.mesh(record)
            .and_then(|mesh| mesh.nearest_spot(point, mesh.standing_extents(), self.filter(record)))
    }

    pub(crate) fn traveller(&self, record: &Record) -> Traveller<'a> {
        let tags = record.settings.tags.unwrap_or(self.router(record).profile().tags);
        Traveller { filter: self.filter(record), tags, speed: record.build.speed.greater(1e-3) }
    }

    pub(crate) fn extents(&self, record: &Record) -> Vec3 {
        record
            .settings
            .extents
            .map(Vec3::from)
            .or(self.mesh(record).map(NavMesh::default_extents))
            .unwrap_or_default()
    }

    /// The nearest allowed ground within an agent's extents.
    pub(crate) fn snap(&self, record: &Record, point: Vec3) -> Option<Spot> {
        self.mesh(record)?.nearest_spot(point, self.extents(record), self.filter(record))
    }

    /// The same as a position and a footing. One who can fly is in the air, unless the point is on the ground.
    pub(crate) fn stand(&self, record: &Record, point: Vec3) -> Option<(Vec3, Footing)> {
        let air = self.air(record).filter(|_| self.underfoot(record, point).is_none());
        let reach = record.settings.extents.map(|extents| Vec3::from(extents).max_element());
        if let Some(point) = air.and_then(|air| air.near(point, reach)) {
            return Some((point, Footing::Air));
        }
        let spot = self.snap(record, point)?;
        Some((spot.point, Footing::On(self.mesh(record)?.id_of(spot.polygon))))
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

    pub(crate) fn router(&self, profile: ProfileId) -> Result<&Router> {
        let index = profile.index as usize;
        let router = self.routers.get(index).filter(|router| router.id_at(index) == profile);
        router.ok_or_else(|| stale("profile id", "use one that this crowd or its world gave out"))
    }

    pub(crate) fn terrain(&self) -> Terrain<'_> {
        Terrain { routers: &self.routers, filters: &self.filters }
    }

    /// From a profile's feet to its anchor.
    pub(crate) fn lift(&self, profile: ProfileId) -> Vec3 {
        Vec3::Y * self.routers[profile.index as usize].profile().lift_to(None)
    }

    /// Where an agent would stand at a caller's point. `role` is that point's name in an error.
    pub(crate) fn require_ground(
        &self,
        record: &Record,
        role: &str,
        point: [f32; 3],
    ) -> Result<(Vec3, Footing)> {
        let (terrain, in_level) =
            (self.terrain(), self.origin.point_in(role, point)? - self.lift(record.profile));
        if !terrain.router(record).profile().moves.walks() {
            terrain.router(record).air()?;
            let message = || {
                format!(
                    "{role} is {point:?}, and no air that the agent may use is near; move it out of solids and into the bounds, or widen the agent's extents"
                )
            };
            return terrain.stand(record, in_level).ok_or_else(|| {
                Error::new(ErrorKind::NowhereToGo, message()).fixed_by(&["extents", "bounds"])
            });
        }
        terrain.router(record).require_mesh()?;
        terrain.stand(record, in_level).ok_or_else(|| {
            let [sideways, upright, _] = terrain.extents(record).to_array();
            let message = format!(
                "{role} is {point:?}, and no ground that the agent may use is within {sideways} m sideways and {upright} m up \
                 or down; move it, widen the agent's extents, or check its filter"
            );
            Error::new(ErrorKind::NowhereToGo, message).fixed_by(&["extents", "filter"])
        })
    }

    /// Puts an agent on the ground or in the air near a point, or leaves it there if there is none.
    pub(crate) fn set_down(&mut self, slot: usize, point: Vec3) {
        let ground = self.terrain().stand(&self.records[slot], point).unwrap_or((point, Footing::Lost));
        let record = &mut self.records[slot];
        (record.position, record.footing) = ground;
        record.wings.iter_mut().for_each(|wings| wings.hop = None);
        record.start_afresh();
        self.queue_search(slot);
    }
}
