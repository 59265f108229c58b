//! The changes that have yet to take effect, and the survey, in a saved state.

use crate::error::Result;
use crate::mesh::NavMesh;
use crate::route::{Data, Router};
use crate::store::bytes::{Stored, damaged, take, verify};
use crate::store::{put_landmarks, put_prop_changes, take_landmarks, take_prop_changes};
use crate::work::{Pace, Task, Timing, finish};
use crate::world::World;
use crate::world::rebuild::Running;

impl World {
    /// Afterwards all data is that of one layout, and what is under way follows from it and from props alone.
    pub(super) fn finish_what_cannot_be_saved(&mut self) {
        #[cfg(feature = "bake")]
        self.finish_bakes();
        let (applied, running) = (&self.rebuilds.applied, self.rebuilds.running.as_ref());
        let is_as_applied = |router: &Router| {
            let is_subject = |Running { before, .. }: &Running| {
                router.mesh().is_none_or(|own| before.meshes.iter().any(|mesh| mesh.is_same(own)))
                    && router
                        .volume()
                        .is_none_or(|own| before.volumes.iter().any(|volume| volume.is_kin(own)))
            };
            !router.out_of_date
                && router.mesh().is_none_or(|mesh| mesh.layout.is_same(applied))
                && router.volume().is_none_or(|volume| volume.layout.is_same(applied))
                && running.is_none_or(is_subject)
        };

        let has_regions = !self.rebuilds.arrivals.is_empty()
            || self.layout.coverage != applied.coverage
            || running.is_some_and(|running| running.layout.coverage != applied.coverage);
        if has_regions || !self.routers.iter().all(is_as_applied) {
            self.apply_changes();
        }
        self.drop_unwanted_survey();
    }

    pub(super) fn put_changes(&self, out: &mut Vec<u8>) {
        let (rebuilds, running) = (&self.rebuilds, self.rebuilds.running.as_ref());
        ((rebuilds.committed, rebuilds.has_indexed), running.map(|running| running.task.timing())).put(out);
        running.iter().for_each(|running| put_prop_changes(&rebuilds.applied, &running.layout, out));
        put_prop_changes(running.map_or(&rebuilds.applied, |running| &running.layout), &self.layout, out);
    }

    /// The rebuild that was under way is done again.
    pub(super) fn take_changes(&mut self, input: &mut &[u8]) -> Result<()> {
        (self.rebuilds.committed, self.rebuilds.has_indexed) = take(input)?;
        if let Some(timing) = take(input)? {
            self.take_props(input)?;
            let (before, target) = self.plan_rebuild();
            let after = finish(target.update(before.clone(), &Pace::alone()));
            self.rebuilds.running =
                Some(Running { task: Task::resumed(after, timing), before, layout: target.layout });
        }
        self.take_props(input)
    }

    fn take_props(&mut self, input: &mut &[u8]) -> Result<()> {
        self.layout = take_prop_changes(&self.layout, input)?;
        self.routers.iter().try_for_each(|router| router.check_room_for_all(&self.layout))
    }

    /// Its result is stored as it would apply to the mesh now.
    pub(super) fn put_survey(&self, out: &mut Vec<u8>) {
        let (surveys, meshes) = (&self.surveys, Data::of(&self.routers).meshes);
        let surveyed = surveys.running.as_ref().map(Task::wait).or(surveys.done.as_ref());
        let place = surveyed.and_then(|surveyed| meshes.iter().position(|mesh| mesh.is_kin(surveyed)));
        ((surveys.waited, surveys.count), place).put(out);
        if let Some((surveyed, place)) = surveyed.zip(place) {
            let mut mesh = meshes[place].clone();
            mesh.adopt_landmarks(surveyed);
            let mut part = Vec::new();
            put_landmarks(&mesh, &mut part);
            (surveys.running.as_ref().map(Task::timing), part).put(out);
        }
    }

    pub(super) fn take_stored_survey(&mut self, input: &mut &[u8]) -> Result<()> {
        let (surveys, meshes) = (&mut self.surveys, Data::of(&self.routers).meshes);
        (surveys.waited, surveys.count) = take(input)?;
        verify(surveys.waited < 1 << 30 && surveys.count < 1 << 30, "a count is out of range")?;
        let Some(place) = take::<Option<usize>>(input)? else { return Ok(()) };
        let mut mesh: NavMesh = meshes.get(place).ok_or_else(|| damaged("a survey is of no mesh"))?.clone();
        let (timing, part): (Option<Timing>, Vec<u8>) = take(input)?;
        if let Some(landmarks) = take_landmarks(&mut &part[..])? {
            surveys.subject = Some(mesh.clone());
            mesh.restore_landmarks(landmarks);
            match timing {
                Some(timing) => surveys.running = Some(Task::resumed(mesh, timing)),
                None => surveys.done = Some(mesh),
            }
        }
        Ok(())
    }
}
