//! Making a mesh's landmarks afresh in the background, once tiles have been baked again or loaded.
//!
//! Until then its searches are right but slower. Nothing waits for this.

use super::World;
use crate::mesh::NavMesh;
use crate::route::{Data, Router};
use crate::work::Task;

/// Steps that a mesh waits for its survey. Changes come in bursts, and one that goes on for ever must
/// not keep a core busy.
const PATIENCE: u32 = 60;

#[derive(Clone, Debug, Default)]
pub(super) struct Surveys {
    pub(super) running: Option<Task<NavMesh>>,
    /// The snapshot that it is of.
    pub(super) subject: Option<NavMesh>,
    /// One that is done, and waits for a rebuild to end.
    pub(super) done: Option<NavMesh>,
    pub(super) waited: u32,
    /// How many have been started, so that meshes take turns.
    pub(super) count: usize,
}

impl World {
    pub(super) fn start_survey(&mut self) {
        let stale = self.routers.iter().filter_map(Router::mesh).filter(|mesh| mesh.landmarks.is_stale());
        let (Surveys { running, done, waited, count, .. }, candidates) =
            (&mut self.surveys, stale.clone().count());
        if running.is_some() || done.is_some() || candidates == 0 {
            return;
        }
        *waited += 1;
        if let Some(mut mesh) = stale.cycle().nth(*count % candidates).filter(|_| *waited > PATIENCE).cloned()
        {
            let subject = Some(mesh.clone());
            let running = Task::start(self.workers(), move |pace| async move {
                mesh.survey(&pace).await;
                mesh
            });
            self.surveys = Surveys {
                running: Some(running),
                subject,
                count: self.surveys.count + 1,
                ..Surveys::default()
            };
        }
    }

    pub(super) fn drop_unwanted_survey(&mut self) {
        let is_wanted =
            |subject: &NavMesh| self.routers.iter().filter_map(Router::mesh).any(|mesh| mesh.is_kin(subject));
        if self.surveys.subject.as_ref().is_some_and(|subject| !is_wanted(subject)) {
            let dropped = std::mem::take(&mut self.surveys);
            self.discard(dropped);
        }
    }

    pub(super) fn take_survey(&mut self) {
        self.drop_unwanted_survey();
        if let Some(surveyed) = self.surveys.running.as_ref().and_then(|task| self.schedule.result(task)) {
            (self.surveys.done, self.surveys.running) = (Some(surveyed.clone()), None);
        }
        let Some(surveyed) = self.surveys.done.take_if(|_| self.rebuilds.running.is_none()) else { return };
        let subject = self.surveys.subject.take();
        let (old, mut data) = (Data::of(&self.routers), Data::of(&self.routers));
        data.meshes
            .iter_mut()
            .filter(|mesh| mesh.is_kin(&surveyed))
            .for_each(|mesh| mesh.adopt_landmarks(&surveyed));
        self.routers.iter_mut().for_each(|router| data.hand_to(router));
        self.attach_links();
        self.discard((old, surveyed, subject));
    }
}
