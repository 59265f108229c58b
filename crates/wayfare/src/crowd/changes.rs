//! What agents do when their ground changes, or what they may use of it.

use super::agent::{Footing, Need};
use super::terrain::Terrain;
use super::{AgentState, Crowd, Member, Presence};
use crate::area::Filter;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Bounds, BoxTree};
use crate::handle::ProfileId;
use crate::math::{Vec2, Vec3, Vec3Swizzles, sine_and_cosine};
use crate::mesh::{Ground, NavMesh, Spot};
use crate::route::Router;

impl Crowd {
    /// Gives a profile of a crowd that is in no world new data, such as a later snapshot. Its agents find
    /// new ways where they must. The router must be of the same profile.
    pub fn set_router(&mut self, profile: ProfileId, mut router: Router) -> Result<()> {
        self.require_alone("change that world, and it hands the data on")?;
        let (index, old) = (profile.index as usize, self.router(profile)?.profile());
        if router.id_at(index) != profile
            || *old != (crate::profile::Profile { filter: old.filter.clone(), ..router.profile().clone() })
        {
            let message = "this router is of another profile; add it with `add_profile`, and move agents to it with `set_profile`";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        router.set_origin(Default::default());
        self.replace_router(index, router);
        Ok(())
    }

    /// The router is in the level's frame. One past the last is added.
    pub(crate) fn replace_router(&mut self, index: usize, router: Router) {
        if index == self.routers.len() {
            return self.routers.push(router);
        }
        let old = std::mem::replace(&mut self.routers[index], router);
        let (new, terrain) =
            (&self.routers[index], Terrain { routers: &self.routers, filters: &self.filters });
        let changed = match (old.mesh(), new.mesh()) {
            (None, None) => Vec::new(),
            (Some(old), Some(new)) if new.is_kin(old) => new.changed_since(old),
            _ => vec![Bounds::new(Vec3::MIN, Vec3::MAX)],
        };
        let has_new_filter = old.profile().filter != new.profile().filter;
        let has_new_links = match (old.network(), new.network()) {
            (Some(old), Some(new)) => !old.is_same(new),
            (old, new) => old.is_some() != new.is_some(),
        };
        if changed.is_empty() && !has_new_filter && !has_new_links {
            return;
        }
        let changed = BoxTree::new(&changed);
        let has_short_cuts = new.network().is_some_and(|network| network.has_opened_since(old.network()));
        for member in self
            .members
            .iter_mut()
            .filter(|member| member.presence == Presence::Active && member.profile.index as usize == index)
        {
            match has_new_filter && member.settings.filter.is_none() {
                true => member.refilter(terrain, old.mesh()),
                false => member.catch_up(terrain, old.mesh(), &changed),
            }
            if has_short_cuts && !member.route.corners.is_empty() {
                member.ask_for(Need::Route);
            }
        }
    }

    pub(super) fn refilter(&mut self, slot: usize) {
        let (terrain, member) =
            (Terrain { routers: &self.routers, filters: &self.filters }, &mut self.members[slot]);
        if member.presence == Presence::Active {
            member.refilter(terrain, terrain.mesh(member));
            self.queue_search(slot);
        }
    }
}

impl Member {
    fn refilter(&mut self, terrain: Terrain, old: Option<&NavMesh>) {
        self.find_footing(terrain, old);
        self.walls.leeway = 0.0;
        if let Some(ground) = terrain.ground(self) {
            self.post.take_if(|post| !ground.holds(post.at));
        }
        if self.order.has_goal() && self.post.is_none_or(|post| post.is_short) {
            self.ask_for(Need::Route);
        }
    }

    fn catch_up(&mut self, terrain: Terrain, old: Option<&NavMesh>, changed: &BoxTree) {
        let near = |from: Vec3, to: Vec3, metres: f32| {
            changed.touches(&Bounds::around([from, to]).grown(Vec3::splat(metres).with_y(f32::MAX)))
        };
        let is_on_ground = matches!(self.footing, Footing::On(_));
        if !is_on_ground || near(self.position, self.position, 3.0 * self.wall_reach()) {
            self.find_footing(terrain, old);
            self.walls.leeway = 0.0;
        }
        let later = self.later_points();
        if later.clone().zip(later.skip(1)).any(|(from, to)| near(from, to, 0.0))
            || !self.has_its_links(terrain)
        {
            self.ask_for(Need::Route);
        }
        let Some((spot, ground)) = self.spot().zip(terrain.ground(self)) else { return };
        let legs = std::iter::once(&self.position)
            .chain(self.route.corners.iter().rev())
            .zip(self.route.corners.iter().rev());
        let is_touched = legs.into_iter().any(|(&from, &to)| near(from, to, 0.0));
        let hopes = self.state == AgentState::NoRoute
            || self.post.map_or(self.route.is_partial, |post| post.is_short);
        let has_lost_post =
            self.post.is_some_and(|post| near(post.at, post.at, 0.0) && !ground.holds(post.at));
        if has_lost_post {
            self.post = None;
        }
        if (hopes && self.order.has_goal())
            || has_lost_post
            || (is_touched && !self.can_walk_route(ground, spot))
        {
            self.ask_for(Need::Route);
        }
    }

    pub(super) fn can_walk_route(&self, ground: Ground, spot: Spot) -> bool {
        self.route.corners.iter().rev().try_fold(spot, |from, corner| ground.walk(from, corner.xz())).is_ok()
    }

    /// Keeps it where it is if there still is ground, and otherwise has it step out to some.
    fn find_footing(&mut self, terrain: Terrain, old: Option<&NavMesh>) {
        let (before, filter) = (self.footing, terrain.filter(self));
        if before == Footing::Link {
            return;
        }
        let Some(mesh) = terrain.mesh(self) else {
            self.footing = Footing::Lost;
            return self.start_afresh();
        };
        if matches!(before, Footing::On(polygon) if mesh.still_has(polygon, filter)) {
            return;
        }
        // A new bake may move a wall by a hair.
        let underfoot = Vec3::splat(self.tolerance()).with_y(mesh.body.height / 2.0);
        if let Some(spot) = mesh.nearest_spot(self.position, underfoot, filter) {
            (self.position, self.footing) = (spot.point, Footing::On(mesh.id_of(spot.polygon)));
        } else {
            self.footing =
                self.way_out_from_under(terrain, mesh, old).map_or(Footing::Lost, Footing::Leaving);
        }
        if !matches!((before, self.footing), (Footing::On(_), Footing::On(_))) {
            self.start_afresh();
        }
    }

    /// The nearest ground that it could have walked straight to on the old mesh, so not through a wall.
    fn way_out_from_under(&self, terrain: Terrain, mesh: &NavMesh, old: Option<&NavMesh>) -> Option<Vec3> {
        /// Rings round it that it tries, each half as wide again as the last, and points on each.
        const RINGS: usize = 14;
        const POINTS: u16 = 16;
        let (filter, anything) = (terrain.filter(self), Filter::new());
        let start = old.and_then(|old| {
            Some((
                Ground::new(old, &anything),
                old.nearest_spot(self.position, Vec3::new(0.01, old.body.height, 0.01), &anything)?,
            ))
        });
        let Some((before, start)) = start.filter(|_| !mesh.is_missing(self.position)) else {
            let earlier = if let Footing::Leaving(exit) = self.footing { exit } else { self.position };
            return terrain
                .snap(self, earlier)
                .filter(|_| !mesh.is_missing(self.position))
                .map(|spot| spot.point);
        };
        let is_in_sight = |spot: &Spot| before.sees(start, spot.point, f32::INFINITY);
        std::iter::successors(Some(self.build.radius), |metres| Some(metres * 1.5)).take(RINGS).find_map(
            |metres| {
                let nearest = mesh.nearest_spot(
                    self.position,
                    Vec3::splat(metres).with_y(mesh.body.height + metres),
                    filter,
                )?;
                let round = (0..POINTS).filter_map(|step| {
                    let (sine, cosine) = sine_and_cosine(f64::from(step) * 360.0 / f64::from(POINTS));
                    let end =
                        before.slide_from(start, self.at() + Vec2::new(cosine as f32, sine as f32) * metres);
                    mesh.nearest_spot(end.point, Vec3::new(0.0, mesh.body.height / 2.0, 0.0), filter)
                });
                std::iter::once(nearest).chain(round).find(is_in_sight).map(|spot| spot.point)
            },
        )
    }
}
