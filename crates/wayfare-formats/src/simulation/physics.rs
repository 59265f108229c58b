//! A stand-in for the physics that a game would move agents with the drive `body` by.

use wayfare::{Motion, World};

use crate::error::Result;

/// Lets each body go just as it has been told to in the last step.
pub(super) fn move_bodies(world: &mut World, seconds: f32) -> Result<()> {
    for id in world.crowds() {
        let (crowd, mut moved) = (world.crowd_mut(id)?, Vec::new());
        crowd.apply(|agent, motion| {
            if let Motion::Body { velocity, .. } = motion {
                let position = agent.position();
                moved.push((agent.id(), [0, 1, 2].map(|axis| position[axis] + velocity[axis] * seconds)));
            }
        });
        moved.into_iter().try_for_each(|(agent, position)| crowd.report_position(agent, position))?;
    }
    Ok(())
}
