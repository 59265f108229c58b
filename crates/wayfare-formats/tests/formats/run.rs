//! Playing a scene that is given as text, on a floor of 30 by 20 metres.

use wayfare::{Agent, BakeOptions, Flock};
use wayfare_formats::{Result, Scene, Simulation, parse_scene};

/// Its own text starts on line 2.
pub(crate) fn on_floor(text: &str) -> Result<Scene> {
    parse_scene(&format!("level.shape = {{ min = [0, -1, 0], max = [30, 0, 20] }}\n{text}"), "scene.toml")
}

/// Each takes three lines.
pub(crate) fn changes(list: &[(f64, &str)]) -> String {
    list.iter().map(|(time, action)| format!("[[change]]\ntime = {time}\n{action}\n")).collect()
}

pub(crate) struct Run(pub(crate) Simulation);

impl Run {
    #[track_caller]
    pub(crate) fn new(text: &str, seconds: u32) -> Self {
        Self::of(&on_floor(text).unwrap()).until(seconds)
    }

    pub(crate) fn of(scene: &Scene) -> Self {
        Self(Simulation::new(scene, scene.to_world(&BakeOptions::new()).unwrap().0).unwrap())
    }

    pub(crate) fn until(mut self, seconds: u32) -> Self {
        while self.0.seconds() < seconds.into() {
            self.0.step().unwrap();
        }
        self
    }

    pub(crate) fn agent(&self, number: usize) -> Agent<'_> {
        self.0.world().agent(self.0.agent_id(number).unwrap()).unwrap()
    }

    pub(crate) fn flock(&self, name: &str) -> &Flock {
        self.0.world().flock(self.0.flocks().find(|flock| flock.0 == name).unwrap().1).unwrap()
    }

    /// Of an agent or a member from a point, seen from above.
    pub(crate) fn distance(&self, number: usize, [x, z]: [f32; 2]) -> f32 {
        let position = self.0.positions()[number];
        (position[0] - x).hypot(position[2] - z)
    }

    pub(crate) fn warning(&self, number: usize) -> Result<()> {
        Err(self.0.warnings()[number].clone())
    }
}
