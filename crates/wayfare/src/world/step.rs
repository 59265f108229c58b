//! A step of the world.

use super::{Event, Schedule, World};
use crate::crowd::check_seconds;
use crate::error::Result;

impl World {
    /// Moves the world on by some seconds. Call it once a frame, or once a tick of the simulation.
    ///
    /// It starts work in the background for the changes and requests since the last step, and lets the
    /// results that are due take effect. Then it moves every crowd and every flock. A step of no time changes nothing, and has no events.
    ///
    /// ```
    /// use wayfare::{Event, Level, Obstacle, Profile, Shape, World};
    ///
    /// let mut level = Level::new();
    /// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// let mut world = World::new(level);
    /// let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
    /// let path = world.path(guard, [3.0, 0.0, 3.0], [27.0, 0.0, 3.0])?;
    ///
    /// world.add_obstacle(Obstacle::cuboid([14.0, 0.0, 0.0], [16.0, 3.0, 14.0]))?;
    /// while !world.events().iter().any(|event| matches!(event, Event::Changed { .. })) {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!(!world.is_path_clear(guard, &path)?);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        check_seconds(seconds)?;
        self.events.clear();
        if seconds > 0.0 {
            self.step_background();
            self.step_crowds(seconds);
            self.step_flocks(seconds);
        }
        Ok(())
    }

    /// A step of the work in the background alone, for a paused game or a loading screen.
    pub fn step_background(&mut self) {
        self.start_background_work();
        self.grant_work();
        self.take_results();
        self.events.clear();
        self.events.append(&mut self.news);
    }

    /// What has happened in the last step, and since the one before, in a fixed order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Takes the last step's events away, so that one can change the world while going through them.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Whether any change, bake or request has yet to take effect.
    pub fn is_busy(&self) -> bool {
        #[cfg(feature = "bake")]
        if !self.bakes.is_empty() {
            return true;
        }
        self.rebuilds.running.is_some() || self.needs_rebuild() || self.requests.is_busy(self.version)
    }

    /// When work in the background takes effect.
    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    /// Changes that, also for the work that is under way.
    pub fn set_schedule(&mut self, schedule: Schedule) -> Result<()> {
        schedule.check()?;
        self.schedule = schedule;
        Ok(())
    }

    fn start_background_work(&mut self) {
        #[cfg(feature = "bake")]
        self.start_next_bake();
        self.start_rebuild();
        self.start_survey();
        self.start_searches();
    }

    fn grant_work(&mut self) {
        /// A survey is never urgent, and gets this part of a share unless it is alone.
        const SURVEY: u64 = 8;
        let (rebuild, survey) = (&mut self.rebuilds.running, &mut self.surveys.running);
        let tasks = usize::from(rebuild.is_some()) + self.requests.batches.len();
        #[cfg(feature = "bake")]
        let tasks = tasks + usize::from(self.bakes.running.is_some());
        let share = self.schedule.share(tasks);
        #[cfg(feature = "bake")]
        self.bakes.running.iter_mut().for_each(|(_, task)| task.grant(share));
        rebuild.iter_mut().for_each(|rebuild| rebuild.task.grant(share));
        survey
            .iter_mut()
            .for_each(|task| task.grant(if tasks == 0 { share } else { share.div_ceil(SURVEY) }));
        self.requests.batches.iter_mut().for_each(|batch| batch.task.grant(share));
    }

    fn take_results(&mut self) {
        #[cfg(feature = "bake")]
        self.take_bake();
        self.take_rebuild();
        self.take_survey();
        self.take_paths();
    }
}
