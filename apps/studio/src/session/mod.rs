//! An open scene: its text, the data that is baked from it, and its run.
//!
//! The text is always a valid scene. The run is always one of that text, or else it stands still until
//! the data has been baked again.

mod baking;
mod editing;
mod opening;
mod player;
mod playing;
mod watch;

use std::fmt::Display;
use std::path::Path;

use wayfare::{UpAxis, World};
use wayfare_formats::{Scene, Simulation};

use crate::document::{Document, Present, saving};
pub(crate) use baking::DataState;
use baking::{Baked, Baking};
use player::Player;
pub(crate) use watch::{Touched, Watch};

/// Something to tell the user.
#[derive(Clone)]
pub(crate) enum Notice {
    Error(String),
    Remark(String),
}

pub(crate) struct Session {
    pub(crate) document: Document,
    pub(crate) scene: Scene,
    pub(crate) notice: Option<Notice>,
    pub(crate) is_playing: bool,
    /// Seconds of the scene for each of the clock.
    pub(crate) speed: f64,
    pub(crate) bakes_after_edits: bool,
    /// Whether it stands for a `.nav` file, whose data is loaded and never baked.
    is_baked_file: bool,
    /// The level alone, to show while there is no data.
    bare: World,
    baked: Option<Baked>,
    baking: Baking,
    player: Option<Player>,
    /// The tick that the user is at. The run may still be on its way there.
    tick: u32,
    /// The part of a tick that has passed on the clock.
    owed_ticks: f64,
    revision: u64,
}

impl Session {
    /// Does a frame's work. While the user holds a slider or a handle, bakes wait and edits add up.
    pub(crate) fn update(&mut self, seconds: f64, is_holding: bool) {
        if !is_holding {
            self.document.end_gesture();
        }
        self.attend_to_bake(is_holding);
        self.advance(seconds);
    }

    /// Whether there is work that will end by itself.
    pub(crate) fn is_busy(&self) -> bool {
        self.baking.is_due || self.baking.job.is_running() || self.is_seeking()
    }

    /// The run as it is shown, with the edits of this moment in it.
    pub(crate) fn shown(&self) -> Option<&Simulation> {
        self.player.as_ref().map(Player::shown)
    }

    /// The run as `wayfare sim` has it at this tick.
    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.player.as_ref().map(|player| &player.simulation)
    }

    pub(crate) fn world(&self) -> &World {
        self.shown()
            .map(Simulation::world)
            .or(self.baked.as_ref().map(|baked| &baked.world))
            .unwrap_or(&self.bare)
    }

    /// It changes whenever anything that does not move may have changed.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn up(&self) -> UpAxis {
        self.scene.level.up
    }

    pub(crate) fn is_baked_file(&self) -> bool {
        self.is_baked_file
    }

    /// Those of the bake, and then those of the run so far.
    pub(crate) fn warnings(&self) -> Vec<&dyn Display> {
        let baked = self.bake_report().map_or(&[][..], |(warnings, _)| warnings);
        let played = self.shown().map_or(&[][..], Simulation::warnings);
        let baked = baked.iter().map(|warning| warning as &dyn Display);
        baked.chain(played.iter().map(|warning| warning as &dyn Display)).collect()
    }

    /// What the text says of this moment.
    pub(crate) fn present(&self) -> Present<'_> {
        self.document.draft.at(self.edit_time())
    }

    /// Typed text is applied first. A run that has gone on past the scene's end is saved up to where it is.
    pub(crate) fn save(&mut self, file: &Path, fleeting: Option<&Path>) -> Result<(), String> {
        if self.is_baked_file {
            return Err(
                "a scene cannot name a baked file as its level; open the level to save a scene".into()
            );
        }
        self.apply_typed()?;
        if self.tick > self.scene.sim.ticks() {
            self.end_here();
        }
        saving::save(&self.document, file, fleeting)?;
        self.document.mark_saved(file);
        Ok(())
    }
}
