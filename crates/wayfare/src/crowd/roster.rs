//! Adding agents, changing them and taking them out.

use rustc_hash::FxHashMap;

use super::terrain::Terrain;
use super::{AgentSettings, Build, Crowd, Footing, Need, Order, Presence, Record, Wings};
use crate::error::{Error, ErrorKind, Result, require};
use crate::event::AgentState;
use crate::handle::{AgentId, ProfileId};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};
use crate::mesh::Spot;
use crate::steer::{Seating, seat_loosely_or_tightly};

impl Crowd {
    /// Adds an agent on the allowed ground nearest to a point, or in the air if it flies. It is idle until it gets an [order](Self::order).
    pub fn add_agent(
        &mut self,
        profile: ProfileId,
        at: impl Into<[f32; 3]>,
        settings: &AgentSettings,
    ) -> Result<AgentId> {
        self.require_room(1)?;
        self.new_record(profile, at.into(), settings).map(|record| self.enrol(record))
    }

    /// Adds agents in the free space nearest to a point, on its side of any wall, with room between them and those who are
    /// there. After an error none has been added.
    pub fn add_agents_near(
        &mut self,
        profile: ProfileId,
        near: impl Into<[f32; 3]>,
        count: usize,
        settings: &AgentSettings,
    ) -> Result<Vec<AgentId>> {
        self.require_room(count)?;
        let first = self.new_record(profile, near.into(), settings)?;
        let refusal = |room| {
            let message = format!(
                "there is room for {room} more agents round that point, and not for {count}; add fewer"
            );
            Error::new(ErrorKind::NowhereToGo, message)
        };
        let gaps = [1.5, 1.02].map(|widths| 2.0 * widths * first.build.radius.greater(0.01));
        let (_, places) = seat_loosely_or_tightly(gaps, count, |gap| self.free_places(&first, gap, count))
            .map_err(refusal)?;
        Ok(places
            .into_iter()
            .map(|(position, footing)| self.enrol(Record { position, footing, ..first.clone() }))
            .collect())
    }

    /// Takes an agent out. Its id is stale from then on.
    pub fn remove_agent(&mut self, agent: AgentId) -> Result<()> {
        let slot = self.slot(agent)?;
        let record = &mut self.records[slot];
        (record.presence, record.order, record.route, record.need) =
            (Presence::Gone, Order::stop(), Default::default(), Need::Nothing);
        record.itinerary = None;
        self.free_slots.push(slot as u32);
        self.has_new_goals = true;
        Ok(())
    }

    /// An agent that is not active keeps its place and its order, but does not move, and nobody notices it.
    pub fn set_active(&mut self, agent: AgentId, is_active: bool) -> Result<()> {
        let (slot, presence) =
            (self.slot(agent)?, if is_active { Presence::Active } else { Presence::Inactive });
        let record = &mut self.records[slot];
        if std::mem::replace(&mut record.presence, presence) != presence {
            (record.velocity, record.stride, self.has_new_goals) = (Vec3::ZERO, Vec2::ZERO, true);
            record.wings.iter_mut().for_each(|wings| wings.stride = Vec3::ZERO);
            if is_active && record.footing != Footing::Link {
                self.set_down(slot, self.records[slot].position);
                self.refilter(slot);
            }
        }
        Ok(())
    }

    /// Changes an agent's settings. They act from the next step on.
    pub fn set_settings(&mut self, agent: AgentId, settings: &AgentSettings) -> Result<()> {
        let slot = self.slot(agent)?;
        let build = self.build(self.records[slot].profile, settings)?;
        let (shared, record) = (self.share(settings), &mut self.records[slot]);
        record.user_data = settings.user_data;
        let old = std::mem::replace(&mut record.settings, shared);
        self.has_new_goals |= std::mem::replace(&mut record.build, build).radius != build.radius;
        if old.route_terms() != settings.route_terms() {
            self.refilter(slot);
        }
        Ok(())
    }

    /// The same, starting from the settings that it has: `crowd.edit_settings(agent, |settings| settings.with_speed(2.0))`.
    pub fn edit_settings(
        &mut self,
        agent: AgentId,
        edit: impl FnOnce(AgentSettings) -> AgentSettings,
    ) -> Result<()> {
        let settings = edit(self.agent(agent)?.settings());
        self.set_settings(agent, &settings)
    }

    /// Makes an agent another kind of character, as when it outgrows its bake. It keeps its order.
    pub fn set_agent_profile(
        &mut self,
        agent: AgentId,
        profile: ProfileId,
        settings: &AgentSettings,
    ) -> Result<()> {
        let slot = self.slot(agent)?;
        let mut record = Record {
            profile,
            settings: self.share(settings),
            user_data: settings.user_data,
            build: self.build(profile, settings)?,
            wings: self.wings_for(profile)?,
            ..self.records[slot].clone()
        };
        let at = self.origin.point_out(record.whereabouts() + self.lift(profile));
        let ground = self.require_ground(&record, "the agent", at)?;
        self.leave_link(slot, ground.0, false);
        ((record.position, record.footing), record.itinerary) = (ground, self.records[slot].itinerary.take());
        record.stride *= f32::from(!record.is_aloft());
        record.start_afresh();
        (self.records[slot], self.has_new_goals) = (record, true);
        self.queue_search(slot);
        Ok(())
    }

    /// Puts an agent on the allowed ground or in the air nearest to a point, at rest. It goes on with its order from there,
    /// unless it had arrived: then it is idle.
    pub fn teleport_agent(&mut self, agent: AgentId, to: impl Into<[f32; 3]>) -> Result<()> {
        let slot = self.slot(agent)?;
        let ground = self.require_ground(&self.records[slot], "the place", to.into())?;
        self.leave_link(slot, ground.0, true);
        let record = &mut self.records[slot];
        record.put(ground);
        if record.post.take().is_some_and(|post| !post.is_short) && !record.order.follows() {
            (record.order, self.has_new_goals) = (Order::stop(), true);
        }
        record.start_afresh();
        self.queue_search(slot);
        Ok(())
    }

    /// Turns an agent at once to face along a direction, seen from above.
    pub fn set_heading(&mut self, agent: AgentId, direction: impl Into<[f32; 3]>) -> Result<()> {
        let (slot, direction) = (self.slot(agent)?, direction.into());
        let refusal = || {
            format!("the heading is {direction:?}, but it must be finite and not point straight up or down")
        };
        let heading =
            Vec2::new(direction[0], direction[2]).try_normalize().filter(|_| direction[1].is_finite());
        self.records[slot].heading = heading.ok_or_else(|| Error::new(ErrorKind::InvalidValue, refusal()))?;
        self.records[slot].wings.iter_mut().for_each(|wings| wings.course = Vec3::ZERO);
        Ok(())
    }

    fn require_room(&self, more: usize) -> Result<()> {
        let message = || format!("a crowd has room for {} agents; use several", Self::MAX_AGENTS);
        let fits = more <= Self::MAX_AGENTS - self.records.len() + self.free_slots.len();
        if fits { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, message())) }
    }

    fn new_record(&mut self, profile: ProfileId, at: [f32; 3], settings: &AgentSettings) -> Result<Record> {
        let mut record = Record {
            generation: 0,
            presence: Presence::Active,
            profile,
            settings: self.share(settings),
            user_data: settings.user_data,
            build: self.build(profile, settings)?,
            position: Vec3::ZERO,
            footing: Footing::Lost,
            velocity: Vec3::ZERO,
            stride: Vec2::ZERO,
            heading: Vec2::Y,
            walls: Default::default(),
            reach: 0.0,
            order: Order::stop(),
            route: Default::default(),
            need: Need::Nothing,
            post: None,
            itinerary: None,
            wings: self.wings_for(profile)?,
            temper: Default::default(),
            state: AgentState::Idle,
            reported: Some(AgentState::Idle),
        };
        (record.position, record.footing) = self.require_ground(&record, "the start", at)?;
        Ok(record)
    }

    /// Gives a record a slot.
    fn enrol(&mut self, record: Record) -> AgentId {
        let slot = self.free_slots.pop().map_or(self.records.len(), |slot| slot as usize);
        match self.records.get_mut(slot) {
            Some(old) => *old = Record { generation: old.generation.wrapping_add(1), ..record },
            None => self.records.push(record),
        }
        self.id_of(slot)
    }

    /// Up to `count` places for the likes of an agent round where it stands.
    fn free_places(&self, first: &Record, gap: f32, count: usize) -> Vec<(Vec3, Footing)> {
        let is_level = first.footing != Footing::Air;
        let others = self
            .records
            .iter()
            .filter(|other| other.presence == Presence::Active && !(is_level && other.is_aloft()));
        let widest = others.clone().map(|other| other.build.radius).fold(0.0, Compare::greater);
        let seating = Seating { middle: first.position, gap, is_level };
        let (coarse, mut buckets) =
            (Seating { gap: gap + widest, ..seating }, FxHashMap::<_, Vec<_>>::default());
        others.for_each(|other| buckets.entry(coarse.cell_of(other.position)).or_default().push(other));
        let is_in_the_way = |other: &Record, at: Vec3| {
            let (way, reach) = (other.position - at, first.build.radius + other.build.radius);
            if is_level {
                way.xz().length() < reach && way.y.abs() < first.build.height
            } else {
                way.length() < reach
            }
        };
        let is_free = |at: Vec3| {
            !coarse
                .cells_round(at)
                .filter_map(|cell| buckets.get(&cell))
                .flatten()
                .any(|other| is_in_the_way(other, at))
        };
        let go = |from, to| self.terrain().go_straight(first, from, to);
        seating.fill((first.position, first.footing), count, self.records.len(), go, |_, at| is_free(at))
    }

    fn wings_for(&mut self, profile: ProfileId) -> Result<Option<Box<Wings>>> {
        let flies = self.router(profile)?.profile().moves.flies();
        self.has_wings |= flies;
        Ok(flies.then(Box::default))
    }

    fn build(&self, profile: ProfileId, settings: &AgentSettings) -> Result<Build> {
        let router = self.router(profile)?;
        settings.filter.map(|id| self.filter(id)).transpose()?;
        self.avoidance(settings.avoidance)?;
        let (profile, build) = (router.profile(), settings.build(router.profile())?);
        if !router.mesh().is_some_and(|mesh| mesh.is_imported()) {
            let fits = "at most its profile's, which its data is baked for; move it to a larger profile with `set_agent_profile`";
            settings
                .radius
                .map_or(Ok(()), |radius| require("radius", radius, radius <= profile.radius, fits))?;
            require("height", build.height, build.height <= profile.height || !profile.moves.walks(), fits)?;
        }
        Ok(build)
    }
}

impl Terrain<'_> {
    /// Where a straight way to a point ends, if all of it is clear.
    fn go_straight(
        &self,
        record: &Record,
        (point, footing): (Vec3, Footing),
        to: Vec3,
    ) -> Option<(Vec3, Footing)> {
        let Footing::On(polygon) = footing else {
            return self.air(record)?.sees(point, to).then_some((to, Footing::Air));
        };
        let end = self.ground(record)?.walk(Spot { polygon: polygon.address, point }, to.xz()).ok()?;
        Some((end.point, Footing::On(self.mesh(record)?.id_of(end.polygon))))
    }
}
