//! Putting a scene's agents into a world, and changing them.
//!
//! What the level has no room for is a warning. An agent that is not in the world is passed over.

use wayfare::{
    AgentId, AgentSettings, Crowd, CrowdId, ErrorKind, Formation, Order, ProfileId, UpAxis, World,
};

use super::stage::{Stage, profile_or_first};
use crate::cue::{Aim, Figure, Group, Selection, WrittenOrder};
use crate::error::{Error, Result};
use crate::scene::AgentEdit;

/// The distance between neighbours in a block, in radii: close, but nobody starts out pushed.
const BLOCK_SPACING: f32 = 2.5;
/// In metres, so that agents with no radius do not all start on one point.
const LEAST_SPACING: f32 = 0.05;

const NOT_BAKED: &str = "its profile is not baked; bake all of the scene's profiles";

/// What has become of one of a scene's agents. Its points are in the engine's axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub(super) id: Option<AgentId>,
    /// Where it was put, or where it was removed.
    pub(super) at: [f32; 3],
    pub(super) radius: f32,
}

impl Stage {
    pub(super) fn add_agents(&mut self, group: &Group, up: UpAxis, world: &mut World) -> Result<()> {
        let (edit, crowd) = (&group.edit, self.crowds[group.crowd].id);
        let profile = profile_or_first(edit.profile.as_deref(), world);
        let baked = profile.map(|id| world.router(id)).transpose()?.map(|router| router.profile().radius);
        let radius = edit.radius().or(baked).unwrap_or(group.written_radius);
        let settings =
            profile.map(|id| self.edited(AgentSettings::new(), edit, id, crowd, up, world)).transpose()?;
        let crowd = world.crowd_mut(crowd)?;
        let (middle, near) = (up.to_engine(group.at), profile.zip(settings).filter(|_| group.is_near));
        let mut placed = near
            .map(|(profile, settings)| crowd.add_agents_near(profile, middle, group.count, &settings))
            .transpose()?
            .into_iter()
            .flatten();
        for at in block(middle, group.count, radius) {
            let number = self.agents.len();
            let added =
                profile.zip(settings).ok_or_else(|| NOT_BAKED.to_owned()).and_then(|(profile, settings)| {
                    let settings = settings.with_user_data(number as u64);
                    let added = match placed.next() {
                        Some(id) => crowd.set_settings(id, &settings).map(|()| id),
                        None => crowd.add_agent(profile, at, &settings),
                    };
                    added.map_err(|error| cause(&error, up.from_engine(at)))
                });
            let id = self.or_warn(added, number, "stays where it was put");
            let at = id
                .filter(|_| group.is_near)
                .map_or(Ok(at), |id| crowd.agent(id).map(|agent| agent.position()))?;
            self.agents.push(Actor { id, at, radius });
            id.map_or(Ok(()), |id| pose(crowd, id, edit, up))?;
        }
        Ok(())
    }

    pub(super) fn set_agents(
        &mut self,
        agents: &Selection,
        edit: &AgentEdit,
        up: UpAxis,
        world: &mut World,
    ) -> Result<()> {
        for (number, id) in self.present(agents) {
            let agent = world.agent(id)?;
            let (own, at) = (agent.profile(), up.from_engine(agent.position()));
            let set = match edit.profile.as_ref().map_or(Some(own), |name| world.profile_named(name)) {
                Some(profile) => {
                    let settings = self.edited(agent.settings(), edit, profile, id.crowd(), up, world)?;
                    let crowd = world.crowd_mut(id.crowd())?;
                    match profile == own {
                        true => crowd.set_settings(id, &settings),
                        false => crowd.set_agent_profile(id, profile, &settings),
                    }
                    .map_err(|error| cause(&error, at))
                }
                None => Err(NOT_BAKED.to_owned()),
            };
            self.or_warn(set, number, "keeps its settings");
            pose(world.crowd_mut(id.crowd())?, id, edit, up)?;
            self.agents[number].radius = world.agent(id)?.radius();
        }
        Ok(())
    }

    pub(super) fn order(
        &mut self,
        agents: &Selection,
        written: &WrittenOrder,
        up: UpAxis,
        world: &mut World,
    ) -> Result<()> {
        let order = self.engine_order(written, up);
        let ids: Vec<_> = self.present(agents).into_iter().map(|(_, id)| id).collect();
        Ok(match formation(written, up).zip(ids.first()) {
            Some((formation, first)) => world.crowd_mut(first.crowd())?.order_group(&ids, order, &formation),
            None => ids.iter().try_for_each(|&id| world.order(id, order.clone())),
        }?)
    }

    /// They stand in a block, as they do when they are added.
    pub(super) fn teleport(
        &mut self,
        agents: &Selection,
        to: [f32; 3],
        up: UpAxis,
        world: &mut World,
    ) -> Result<()> {
        let present = self.present(agents);
        let Some(radius) = present.iter().map(|&(number, _)| self.agents[number].radius).reduce(f32::max)
        else {
            return Ok(());
        };
        for (at, (number, id)) in block(up.to_engine(to), present.len(), radius).zip(present) {
            let moved = world.crowd_mut(id.crowd())?.teleport_agent(id, at);
            self.or_warn(
                moved.map_err(|error| cause(&error, up.from_engine(at))),
                number,
                "stays where it is",
            );
        }
        Ok(())
    }

    pub(super) fn remove_agents(&mut self, agents: &Selection, world: &mut World) -> Result<()> {
        for (number, id) in self.present(agents) {
            self.agents[number] = Actor { id: None, at: world.agent(id)?.position(), ..self.agents[number] };
            world.remove_agent(id)?;
        }
        Ok(())
    }

    fn present(&self, agents: &Selection) -> Vec<(usize, AgentId)> {
        agents
            .iter()
            .cloned()
            .flatten()
            .filter_map(|number| Some((number, self.agents[number].id?)))
            .collect()
    }

    fn or_warn<T>(
        &mut self,
        result: std::result::Result<T, String>,
        number: usize,
        outcome: &str,
    ) -> Option<T> {
        result
            .map_err(|cause| self.warnings.push(Error::new(format!("agent {number} {outcome}: {cause}"))))
            .ok()
    }

    fn edited(
        &self,
        mut settings: AgentSettings,
        edit: &AgentEdit,
        profile: ProfileId,
        crowd: CrowdId,
        up: UpAxis,
        world: &World,
    ) -> Result<AgentSettings> {
        edit.apply_to(&mut settings, world.router(profile)?.profile().tuning, up);
        if let Some(crowd) = self.crowds.iter().find(|placed| placed.id == crowd) {
            settings.filter =
                edit.filter.map_or(settings.filter, |own| own.map(|number| crowd.filters[number]));
            settings.avoidance = edit.avoidance.map_or(settings.avoidance, |number| crowd.avoidances[number]);
        }
        Ok(settings)
    }

    /// Those who would follow an agent that is not in the world are idle.
    fn engine_order(&self, written: &WrittenOrder, up: UpAxis) -> Order {
        let order = match &written.aim {
            Aim::Goal(goal) => Order::go_to(up.to_engine(*goal)),
            Aim::Waypoints { points, repeats } => {
                Order::waypoints(points.iter().map(|&point| up.to_engine(point))).with_repeat(*repeats)
            }
            Aim::Velocity(velocity) => Order::move_at(up.to_engine(*velocity)),
            Aim::Agent(target) => match self.agents[*target].id {
                Some(target) => Order::follow(target),
                None => return Order::stop(),
            },
            Aim::Point(point) => Order::follow_point(up.to_engine(*point)),
            Aim::Hold => Order::hold(),
            Aim::Stop => Order::stop(),
        };
        let order = written.interval.into_iter().fold(order, Order::with_interval);
        let order = written.tether.into_iter().fold(order, Order::with_tether);
        let order = written.link_timeout.into_iter().fold(order, Order::with_link_timeout);
        let order =
            written.facing.map(|facing| up.to_engine(facing)).into_iter().fold(order, Order::with_facing);
        written.partial.into_iter().fold(order, Order::with_partial).within(written.within)
    }
}

fn pose(crowd: &mut Crowd, agent: AgentId, edit: &AgentEdit, up: UpAxis) -> Result<()> {
    edit.heading.map_or(Ok(()), |heading| crowd.set_heading(agent, up.to_engine(heading)))?;
    Ok(edit.active.map_or(Ok(()), |is_active| crowd.set_active(agent, is_active))?)
}

fn formation(written: &WrittenOrder, up: UpAxis) -> Option<Formation> {
    let formation = match written.figure.as_ref()? {
        Figure::Named(formation) => formation.clone(),
        Figure::Places(places) => Formation::places(places.iter().map(|&place| up.to_engine(place))),
    };
    Some(written.spacing.into_iter().fold(formation, Formation::with_spacing))
}

/// Level rows along x that are as near to a square as can be, with their middle on a point.
fn block([x, y, z]: [f32; 3], count: usize, radius: f32) -> impl Iterator<Item = [f32; 3]> {
    let (columns, spacing) = ((count - 1).isqrt() + 1, (BLOCK_SPACING * radius).max(LEAST_SPACING));
    let centred = move |index: usize, count: usize| (index as f32 - (count - 1) as f32 / 2.0) * spacing;
    (0..count).map(move |index| {
        let (row, rows) = (index / columns, count.div_ceil(columns));
        [x + centred(index % columns, columns.min(count - row * columns)), y, z + centred(row, rows)]
    })
}

/// Why the engine refuses an agent, with the fixes and the axes that a scene has.
fn cause(error: &wayfare::Error, at: [f32; 3]) -> String {
    match (error.kind(), error.settings()) {
        (ErrorKind::NowhereToGo, [_, "bounds"]) => {
            format!("no air that it may use is near {at:?}; move it out of solids and into the bounds")
        }
        (ErrorKind::NowhereToGo, _) => {
            format!(
                "no ground that it may use is near {at:?}; move it, or check its profile's size and flags"
            )
        }
        (_, [size @ ("radius" | "height")]) => {
            format!(
                "its {size} is more than its profile is baked for; lower that, or give it a larger profile"
            )
        }
        _ => error.to_string(),
    }
}
