//! Whether every agent can be placed: at the start, or when a change adds it.

use wayfare::World;
use wayfare_formats::{Scene, Simulation};

use super::report::{Finding, Report};

/// Gives the world at tick 0, which has the changes at time 0.
pub(super) fn check(scene: &Scene, baked: World, report: &mut Report) -> World {
    let mut start = baked.clone();
    let mut play = || {
        let mut simulation = Simulation::before_changes(scene, baked.clone())?;
        note_new_agents(&simulation, 0, report);
        apply_changes(&mut simulation, 0.0, report)?;
        start = simulation.world().clone();
        // Nobody has moved, so a later flock may lack the room that its leader would have by then.
        if let Err(error) = apply_changes(&mut simulation, scene.sim.seconds, report) {
            let message = format!("{error}; later changes are not checked, so run `wayfare sim` to try them");
            report.warn(Finding::new("change", message));
        }
        Ok::<_, wayfare_formats::Error>(())
    };
    if let Err(error) = play() {
        report.fail(Finding::new("cannot_start", error));
    }
    start
}

fn apply_changes(
    simulation: &mut Simulation,
    seconds: f64,
    report: &mut Report,
) -> wayfare_formats::Result<()> {
    loop {
        let warnings = simulation.warnings().len();
        if !simulation.apply_next_change(seconds)? {
            return Ok(());
        } else if simulation.agent_count() > report.agents {
            note_new_agents(simulation, warnings, report);
        }
    }
}

/// Their warnings are those after the `earlier` ones.
fn note_new_agents(simulation: &Simulation, earlier: usize, report: &mut Report) {
    report.agents = simulation.agent_count();
    simulation.warnings()[earlier..]
        .iter()
        .for_each(|warning| report.fail(Finding::new("agent_not_placed", warning)));
}
