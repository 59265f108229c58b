//! Putting a scene's agents into a world.
//!
//! Points stay in the level's own axes until then, because a tool may change which way is up after reading.

use std::ops::Range;

use wayfare::{AgentId, AgentSettings, Crowd, ErrorKind, Formation, Order, Profile, UpAxis, World};

use crate::error::{Error, Result};
use crate::profile::ProfileSettings;
use crate::scene::Scene;

/// The distance between neighbours in a block, in radii: close, but nobody starts out pushed.
const BLOCK_SPACING: f32 = 2.5;
/// In metres, so that agents with no radius do not all start on one point.
const LEAST_SPACING: f32 = 0.05;

/// What has become of one of a scene's agents. Its points are in the engine's axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedAgent {
    /// Its id in the world, or a warning that says why it could not be placed.
    pub id: Result<AgentId>,
    /// Where the scene puts it, before it snaps to the ground.
    pub at: [f32; 3],
    /// Its goal or its last waypoint, if it has one.
    pub goal: Option<[f32; 3]>,
    /// Its own radius, or else its profile's.
    pub radius: f32,
}

/// The agents of one `[[agent]]` table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub(crate) numbers: Range<usize>,
    pub(crate) line: usize,
    pub(crate) profile: Option<String>,
    pub(crate) at: [f32; 3],
    pub(crate) settings: AgentSettings,
    pub(crate) aim: Option<Aim>,
    pub(crate) within: f32,
    pub(crate) partial: bool,
    pub(crate) interval: Option<f32>,
    pub(crate) tether: Option<f32>,
    pub(crate) link_timeout: Option<f32>,
    pub(crate) formation: Option<Formation>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aim {
    Point([f32; 3]),
    Waypoints { points: Vec<[f32; 3]>, repeats: bool },
    Velocity([f32; 3]),
    Agent(u64),
    Hold,
}

impl Scene {
    /// Adds the scene's agents to a world's main crowd, and gives them their orders.
    ///
    /// An agent's number is its index in the result, and also its [`user_data`](AgentSettings::user_data).
    /// One that cannot be placed is left out of the world, and those who would follow it are idle.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("lane.toml");
    /// # std::fs::write(folder.path().join("lane.obj"), "v 0 0 0\nv 0 0 4\nv 30 0 4\nv 30 0 0\nf 1 2 3 4\n").unwrap();
    /// let text = "level.file = 'lane.obj'
    ///     [[agent]]
    ///     count = 4
    ///     at = [2, 0, 2]
    ///     goal = [28, 0, 2]";
    /// wayfare_formats::write_file(&path, text)?;
    ///
    /// let scene = wayfare_formats::read_scene(&path)?;
    /// let (mut world, _warnings) = scene.to_world(&wayfare::BakeOptions::new())?;
    /// let agents = scene.place_agents(&mut world)?;
    /// assert_eq!(agents.iter().filter(|agent| agent.id.is_ok()).count(), 4);
    /// # Ok::<(), wayfare_formats::Error>(())
    /// ```
    pub fn place_agents(&self, world: &mut World) -> Result<Vec<PlacedAgent>> {
        let mut placed = Vec::new();
        for group in &self.agents {
            self.place_group(group, world, &mut placed)?;
        }
        let crowd = world.main_crowd_mut();
        for group in &self.agents {
            group
                .give_order(crowd, &placed, self.level.up)
                .map_err(|error| self.blame(group, error.into()))?;
        }
        Ok(placed)
    }

    fn place_group(&self, group: &Group, world: &mut World, placed: &mut Vec<PlacedAgent>) -> Result<()> {
        let profile =
            group.profile.as_ref().map_or(world.profiles().next(), |name| world.profile_named(name));
        let radius = match (group.settings.radius, profile) {
            (Some(radius), _) => radius,
            (None, Some(profile)) => world.router(profile)?.profile().radius,
            (None, None) => self.written_profile(group).radius,
        };
        let (crowd, up) = (world.main_crowd_mut(), self.level.up);
        let goal = group.goal().map(|goal| up.to_engine(goal));
        let places = block(up.to_engine(group.at), group.numbers.len(), radius);
        for (number, at) in group.numbers.clone().zip(places) {
            let settings = group.settings.with_user_data(number as u64);
            let id = match profile {
                Some(profile) => {
                    crowd.add_agent(profile, at, &settings).map_err(|error| cause(&error, up.from_engine(at)))
                }
                None => Err("its profile is not baked; bake all of the scene's profiles".into()),
            };
            let warning = |cause| Error::new(format!("agent {number} stays where it was put: {cause}"));
            placed.push(PlacedAgent {
                id: id.map_err(|cause| self.blame(group, warning(cause))),
                at,
                goal,
                radius,
            });
        }
        Ok(())
    }

    fn written_profile(&self, group: &Group) -> Profile {
        let is_own = |profile: &&Profile| group.profile.as_ref().is_none_or(|name| *name == profile.name);
        self.profiles.iter().find(is_own).cloned().unwrap_or_else(|| ProfileSettings::new().to_profile(false))
    }

    fn blame(&self, group: &Group, error: Error) -> Error {
        error.without_settings().on_line(group.line).in_file(&self.path)
    }
}

impl Group {
    fn goal(&self) -> Option<[f32; 3]> {
        match &self.aim {
            Some(Aim::Point(goal)) => Some(*goal),
            Some(Aim::Waypoints { points, .. }) => points.last().copied(),
            _ => None,
        }
    }

    fn give_order(&self, crowd: &mut Crowd, placed: &[PlacedAgent], up: UpAxis) -> wayfare::Result<()> {
        let Some(order) = self.order(placed, up) else { return Ok(()) };
        let mut members =
            placed[self.numbers.clone()].iter().filter_map(|agent| agent.id.as_ref().ok().copied());
        match &self.formation {
            Some(formation) => crowd.order_group(&members.collect::<Vec<_>>(), order, formation),
            None => members.try_for_each(|member| crowd.order(member, order.clone())),
        }
    }

    fn order(&self, placed: &[PlacedAgent], up: UpAxis) -> Option<Order> {
        let order = match self.aim.as_ref()? {
            Aim::Point(goal) => Order::go_to(up.to_engine(*goal)),
            Aim::Waypoints { points, repeats } => {
                let order = Order::waypoints(points.iter().map(|&point| up.to_engine(point)));
                order.with_repeat(*repeats)
            }
            Aim::Velocity(velocity) => Order::move_at(up.to_engine(*velocity)),
            Aim::Agent(leader) => Order::follow(*placed[*leader as usize].id.as_ref().ok()?),
            Aim::Hold => Order::hold(),
        };
        let order = self.interval.into_iter().fold(order, Order::with_interval);
        let order = self.tether.into_iter().fold(order, Order::with_tether);
        let order = self.link_timeout.into_iter().fold(order, Order::with_link_timeout);
        Some(if self.partial { order.with_partial(true) } else { order }.within(self.within))
    }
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
