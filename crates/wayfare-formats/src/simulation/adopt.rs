//! Going on with an edited scene, where that gives what playing it from the start would.

use super::Simulation;
use super::timeline::Timeline;
use crate::error::Result;
use crate::level::LevelSource;
use crate::scene::{Scene, SimSettings};

impl Simulation {
    /// Goes on with an edited scene, if playing that from the start would have led to this very state, and
    /// tells whether it would. If not, or after an error, nothing has changed.
    ///
    /// It may differ in changes that are not yet due, in its `[sim] seconds`, and in all that does not affect
    /// the run so far, such as comments and places. The level's files are taken to be the same. An area, flag
    /// or tag that a new change brings works, but the world's level does not learn its name.
    ///
    /// ```
    /// use wayfare_formats::{Simulation, parse_scene};
    ///
    /// let text = "level.shape = { min = [0, -1, 0], max = [30, 0, 4] }\nagent.at = [2, 0, 2]\n";
    /// let scene = parse_scene(text, "lane.toml")?;
    /// let mut simulation = Simulation::new(&scene, scene.to_world(&wayfare::BakeOptions::new())?.0)?;
    /// simulation.step()?;
    ///
    /// let time = simulation.next_seconds();
    /// let edited = format!("{text}[[change]]\ntime = {time}\norder = {{ agents = 0, goal = [28, 0, 2] }}");
    /// assert!(simulation.adopt(&parse_scene(&edited, "lane.toml")?)?);
    /// # Ok::<(), wayfare_formats::Error>(())
    /// ```
    pub fn adopt(&mut self, edited: &Scene) -> Result<bool> {
        if !(self.has_same_past(edited) && self.has_same_level(&edited.level)?) {
            return Ok(false);
        }
        let timeline = Timeline::checked(edited)?.resumed_from(&self.timeline);
        if self.tick > 0 {
            (self.scene, self.timeline) = (edited.clone().into(), timeline);
        } else {
            let mut adopted = Self { scene: edited.clone().into(), timeline, ..self.clone() };
            adopted.apply_changes(0.0)?;
            *self = adopted;
        }
        Ok(true)
    }

    fn has_same_past(&self, edited: &Scene) -> bool {
        let (scene, applied) = (&*self.scene, self.timeline.applied());
        let is_overdue =
            self.tick > 0 && edited.changes.get(applied).is_some_and(|next| next.is_due(self.seconds()));
        !is_overdue
            && edited.changes.get(..applied) == scene.changes.get(..applied)
            && SimSettings { seconds: scene.sim.seconds, ..edited.sim } == scene.sim
            && (&edited.profiles, &edited.setup) == (&scene.profiles, &scene.setup)
    }

    /// Names may come and go at the end of their lists, unless that would renumber those of a file.
    fn has_same_level(&self, edited: &LevelSource) -> Result<bool> {
        let level = &self.scene.level;
        let (old, new) = (level.names()?, edited.names()?);
        let agree = old.areas().zip(new.areas()).all(|(old, new)| old == new)
            && old.flags().zip(new.flags()).all(|(old, new)| old == new)
            && old.tags().zip(new.tags()).all(|(old, new)| old == new);
        let unnamed = |level: &LevelSource| LevelSource {
            areas: Vec::new(),
            flags: Vec::new(),
            tags: Vec::new(),
            ..level.clone()
        };
        Ok((old == new || agree && !self.has_other_names) && unnamed(level) == unnamed(edited))
    }
}
