//! Requests for paths in a saved state. Those that are being searched are stored with their answers.

use std::sync::{Arc, Mutex};

use crate::error::Result;
use crate::handle::Key;
use crate::math::Vec3;
use crate::path::Path;
use crate::store::bytes::{Stored, damaged, stored_fields, take};
use crate::work::{Task, locked};
use crate::world::World;
use crate::world::requests::{Answer, Batch, Request};

stored_fields!(Answer { path, ends, version });
stored_fields!(Request { profile, from, goal, options, tether, rebuilds, answer, is_searching, retries });

/// What was asked, the work up to its answer, and that answer unless it is the request's old one.
type Search = ((Key, [Vec3; 2]), (u64, Option<Arc<Path>>));

impl World {
    pub(super) fn put_requests(&self, out: &mut Vec<u8>) {
        Stored::put(&self.requests.all, out);
        (self.requests.settled, self.requests.batches.len()).put(out);
        for batch in &self.requests.batches {
            (batch.task.timing(), batch.version).put(out);
            let found = locked(&batch.found);
            let searches =
                batch.asked.iter().zip(found.iter()).skip(batch.delivered).map(|(&asked, (spent, path))| {
                    let is_old = self.old_path(asked.0).is_some_and(|old| Arc::ptr_eq(old, path));
                    (asked, (*spent, (!is_old).then(|| path.clone())))
                });
            searches.collect::<Vec<Search>>().put(out);
        }
    }

    pub(super) fn take_requests(&mut self, input: &mut &[u8]) -> Result<()> {
        (self.requests.all, self.requests.settled) = take(input)?;
        for (_, request) in self.requests.all.iter() {
            request.options.check_for(self.router(request.profile)?.profile())?;
        }
        for _ in 0..usize::take(input)? {
            let ((timing, version), searches): (_, Vec<Search>) = take(input)?;
            let answer = |((key, _), (spent, path)): &Search| {
                let path = path
                    .as_ref()
                    .or(self.old_path(*key))
                    .ok_or_else(|| damaged("a request has no answer"))?;
                Ok((*spent, path.clone()))
            };
            let found = Arc::new(Mutex::new(searches.iter().map(answer).collect::<Result<_>>()?));
            let asked = searches.iter().map(|(asked, _)| *asked).collect();
            self.requests.batches.push(Batch {
                task: Task::resumed((), timing),
                asked,
                found,
                delivered: 0,
                version,
            });
        }
        Ok(())
    }

    fn old_path(&self, request: Key) -> Option<&Arc<Path>> {
        Some(&self.requests.all.get(request)?.answer.as_ref()?.path)
    }
}
