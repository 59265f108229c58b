//! Whether agents start on the mesh, and whether a way leads to their goals.

use std::collections::BTreeMap;

use wayfare::{AgentState, Router};
use wayfare_formats::Simulation;
use wayfare_formats::tools::bodies;

use super::report::{Finding, Report, counted};
use crate::console::point;
use crate::failure::Result;

/// Of those that the report does not count yet.
pub(super) fn check_new_starts(simulation: &Simulation, report: &mut Report) -> Result<()> {
    let (world, known) =
        (simulation.world(), std::mem::replace(&mut report.agents, simulation.agent_count()));
    let (up, mut strays) = (world.level().up_axis(), Vec::new());
    let tests = world
        .profiles()
        .map(|id| Ok((id, far_from_room(world.router(id)?))))
        .collect::<Result<BTreeMap<_, _>>>()?;
    for (number, body) in (known..report.agents).zip(bodies(simulation).skip(known)) {
        let Some(agent) = simulation.agent_id(number) else { continue };
        if tests[&world.agent(agent)?.profile()](body.written, body.position) {
            strays.push((number, up.from_engine(body.written), up.from_engine(body.position)));
        }
    }
    if let Some(&(number, written, nearest)) = strays.first() {
        let message = format!(
            "agent {number} starts at {}, off the mesh, and the nearest room for it is at {}{}; move it",
            point(written),
            point(nearest),
            and_others(strays.len())
        );
        report.fail(Finding::new("agent_off_mesh", message).at(written));
    }
    Ok(())
}

/// A test of whether a point is farther from the nearest room than one that stands at a wall, or floats a little.
pub(super) fn far_from_room(router: &Router) -> impl Fn([f32; 3], [f32; 3]) -> bool {
    /// Metres, for bodies of no size.
    const LEEWAY: f32 = 0.1;
    let profile = router.profile();
    let voxel = router.volume().map_or(0.0, |volume| volume.stats().grid.voxel_size);
    let sideways = 2.0 * (profile.radius + voxel) + LEEWAY;
    let upright = if profile.moves.walks() { profile.height } else { sideways };
    move |[x, y, z], nearest| {
        (x - nearest[0]).hypot(z - nearest[2]) > sideways || (y - nearest[1]).abs() > upright
    }
}

pub(super) fn check_goals(simulation: &Simulation, report: &mut Report) {
    let up = simulation.world().level().up_axis();
    let stuck: Vec<_> =
        simulation.world().agents().filter(|agent| agent.state() == AgentState::Unreachable).collect();
    if let Some((agent, goal)) = stuck.first().and_then(|agent| Some((agent, up.from_engine(agent.goal()?))))
    {
        let message = format!(
            "agent {} has no way to its goal at {}{}; open one, move the goal, or set partial = true",
            agent.user_data(),
            point(goal),
            and_others(stuck.len())
        );
        report.warn(Finding::new("goal_unreachable", message).at(goal));
    }
}

fn and_others(count: usize) -> String {
    if count > 1 { format!(" (likewise {})", counted(count - 1, "more agent")) } else { String::new() }
}
