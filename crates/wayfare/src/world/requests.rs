//! Paths that are found in the background, once or again and again.
//!
//! The requests that wait at a step form a batch, which searches them in order on snapshots of the
//! routers. Each answer takes effect when the work up to it has been granted.

use std::sync::{Arc, Mutex};

use super::{Event, World};
use crate::error::{Error, ErrorKind, Result, require};
use crate::geometry::Origin;
use crate::handle::{Arena, Key, ProfileId, RequestId, stale};
use crate::math::Vec3;
use crate::path::{Path, Status};
use crate::route::{PathOptions, Router, Searcher};
use crate::work::{Pace, Task, locked};

/// How often a path that a change has broken while it was being found is searched again. After that it
/// is delivered as it is, so that a world which never rests still answers.
const MOST_RETRIES: u8 = 3;

/// The most batches under way. They share the budget.
const MOST_BATCHES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Requests {
    pub(super) all: Arena<Request>,
    pub(super) batches: Vec<Batch>,
    /// The world's version at which no request was waiting, unless one has changed since.
    pub(super) settled: Option<u64>,
    searchers: Arc<Mutex<Vec<Searcher>>>,
}

/// Its points are in the level's frame.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) profile: ProfileId,
    pub(super) from: Vec3,
    pub(super) goal: Vec3,
    pub(super) options: Arc<PathOptions>,
    /// How far a tethered goal may stray.
    pub(super) tether: Option<f32>,
    /// It waits for this count of rebuilds, so that it sees the changes made before it.
    pub(super) rebuilds: u64,
    pub(super) answer: Option<Answer>,
    pub(super) is_searching: bool,
    pub(super) retries: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Answer {
    pub(super) path: Arc<Path>,
    /// What was asked.
    pub(super) ends: [Vec3; 2],
    /// The world's version at which it was last known to be good.
    pub(super) version: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub(super) task: Task<()>,
    /// Each request, with the ends that are searched for.
    pub(super) asked: Arc<[(Key, [Vec3; 2])]>,
    pub(super) found: Arc<Mutex<Vec<Found>>>,
    pub(super) delivered: usize,
    pub(super) version: u64,
}

/// What its batch had spent when a search ended, and its path.
type Found = (u64, Arc<Path>);

impl World {
    /// Asks for a path, and returns at once. It comes in an [`Event::PathReady`] some steps later, as
    /// many as it needs, and the id is then stale. It sees every change that was made before it.
    ///
    /// ```
    /// # use wayfare::{Event, Level, PathOptions, Profile, Shape, World};
    /// # let mut level = Level::new();
    /// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// # let mut world = World::new(level);
    /// # let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
    /// let asked = world.request_path(guard, [3.0, 0.0, 3.0], [27.0, 0.0, 3.0], &PathOptions::new())?;
    /// while world.is_busy() {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!(matches!(world.events(), [Event::PathReady { request, path, .. }] if *request == asked && path.is_complete()));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn request_path(
        &mut self,
        profile: ProfileId,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        options: &PathOptions,
    ) -> Result<RequestId> {
        self.add_request(profile, [from.into(), to.into()], None, options)
    }

    /// Asks for a path that is kept up to date until it is [cancelled](Self::cancel_request). It is found
    /// again when a change breaks it, or when its goal has been [moved](Self::move_tether) farther than
    /// `distance` from its end. While it is not complete, every change may mend it, and so may a move of its start.
    ///
    /// Each new path comes in an [`Event::PathReady`].
    pub fn tether_path(
        &mut self,
        profile: ProfileId,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        distance: f32,
        options: &PathOptions,
    ) -> Result<RequestId> {
        require("distance", distance, distance >= 0.0, "a finite number, 0 or above")?;
        self.add_request(profile, [from.into(), to.into()], Some(distance), options)
    }

    /// Tells where a tethered path's follower and its goal are now. The next path starts from there.
    pub fn move_tether(
        &mut self,
        request: RequestId,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
    ) -> Result<()> {
        let ends = (self.origin.point_in("the start", from)?, self.origin.point_in("the goal", to)?);
        let request = self.requests.all.get_mut(request.0).ok_or_else(stale_request)?;
        if request.tether.is_none() {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "this request has no tether; ask with `tether_path`",
            ));
        }
        (request.from, request.goal) = ends;
        if request.has_strayed() {
            self.requests.settled = None;
        }
        Ok(())
    }

    /// Ends a request. No path comes for it, and its id is stale from then on.
    pub fn cancel_request(&mut self, request: RequestId) -> Result<()> {
        self.requests.all.remove(request.0).map(drop).ok_or_else(stale_request)
    }

    fn add_request(
        &mut self,
        profile: ProfileId,
        [from, to]: [[f32; 3]; 2],
        tether: Option<f32>,
        options: &PathOptions,
    ) -> Result<RequestId> {
        options.check_for(self.router(profile)?.profile())?;
        let (from, goal) = (self.origin.point_in("the start", from)?, self.origin.point_in("the goal", to)?);
        // A tether needs the points to tell whether its path is still good.
        let options = Arc::new(options.clone().with_points(options.points || tether.is_some()));
        self.requests.settled = None;
        let request = Request {
            profile,
            from,
            goal,
            options,
            tether,
            rebuilds: self.rebuilds_needed(),
            answer: None,
            is_searching: false,
            retries: 0,
        };
        Ok(RequestId(self.requests.all.add(request)))
    }

    pub(super) fn start_searches(&mut self) {
        let (version, rebuilds) =
            (self.version, if self.rebuilds.running.is_some() { self.rebuilds.committed } else { u64::MAX });
        let Requests { all, batches, settled, .. } = &mut self.requests;
        if *settled == Some(self.version) || batches.len() >= MOST_BATCHES {
            return;
        }
        *settled = Some(self.version);
        let mut waiting: Vec<_> = all
            .iter()
            .filter(|(_, request)| request.is_waiting(version) && request.rebuilds <= rebuilds)
            .map(|(key, request)| (key, request.clone()))
            .collect();
        if waiting.is_empty() {
            return;
        }
        waiting.sort_by_key(|(key, _)| key.generation);
        waiting.iter().for_each(|(key, _)| {
            all.get_mut(*key).into_iter().for_each(|request| request.is_searching = true)
        });
        let asked = waiting.iter().map(|(key, request)| (*key, [request.from, request.goal])).collect();
        let mut routers = self.routers.clone();
        for router in &mut routers {
            router.set_origin(Origin::default());
            // A path is logged when it is delivered.
            router.path_log = None;
        }
        let (found, searchers) = (Arc::<Mutex<Vec<_>>>::default(), self.requests.searchers.clone());
        let answers = found.clone();
        let task = Task::start(self.workers(), move |pace| async move {
            let mut searcher = locked(&searchers).pop().unwrap_or_default();
            for (_, request) in waiting {
                let path = request.find(&routers[request.profile.index as usize], &mut searcher, &pace).await;
                locked(&answers).push((pace.spent(), path));
            }
            locked(&searchers).push(searcher);
        });
        self.requests.batches.push(Batch { task, asked, found, delivered: 0, version: self.version });
    }

    pub(super) fn take_paths(&mut self) {
        let mut batches = std::mem::take(&mut self.requests.batches);
        for batch in &mut batches {
            let Some(granted) = self.schedule.progress(&batch.task) else { continue };
            let due: Vec<_> = locked(&batch.found)[batch.delivered..]
                .iter()
                .take_while(|(spent, _)| *spent <= granted)
                .cloned()
                .collect();
            for (_, path) in due {
                let (key, ends) = batch.asked[batch.delivered];
                self.deliver(key, Answer { path, ends, version: batch.version });
                batch.delivered += 1;
            }
        }
        // A batch that is mostly cancelled is dropped, and the rest of it waits again.
        batches.retain(|batch| {
            let left = &batch.asked[batch.delivered..];
            let goes_on =
                2 * left.iter().filter(|(key, _)| self.requests.all.get(*key).is_some()).count() > left.len();
            for (key, _) in left.iter().filter(|_| !goes_on) {
                self.requests.all.get_mut(*key).into_iter().for_each(|request| request.is_searching = false);
                self.requests.settled = None;
            }
            goes_on
        });
        self.requests.batches = batches;
    }

    fn deliver(&mut self, key: Key, mut answer: Answer) {
        let Some(request) = self.requests.all.get_mut(key) else { return };
        (request.is_searching, self.requests.settled) = (false, None);
        if let Some(old) = request.answer.as_mut().filter(|old| Arc::ptr_eq(&old.path, &answer.path)) {
            old.version = answer.version;
            return;
        }
        let router = &self.routers[request.profile.index as usize];
        if answer.version != self.version && !answer.path.points().is_empty() {
            match is_clear(router, &answer.path, &request.options) {
                true if answer.path.is_complete() => answer.version = self.version,
                false if request.retries < MOST_RETRIES => return request.retries += 1,
                _ => {}
            }
        }
        if request.answer.as_ref().is_none_or(|old| old.path != answer.path) {
            let mut path = Path::clone(&answer.path);
            path.set_origin(self.origin);
            self.path_log.iter().for_each(|log| log.note(&path));
            self.news.push(Event::PathReady { request: RequestId(key), path });
        }
        (request.answer, request.retries) = (Some(answer), 0);
        if request.tether.is_none() {
            self.requests.all.remove(key);
        }
    }
}

impl Requests {
    pub(super) fn is_busy(&self, version: u64) -> bool {
        !self.batches.is_empty() || self.all.iter().any(|(_, request)| request.is_waiting(version))
    }
}

impl Request {
    fn is_waiting(&self, version: u64) -> bool {
        !self.is_searching
            && (self.has_strayed() || self.answer.as_ref().is_none_or(|answer| answer.version != version))
    }

    /// A path that stops short of its goal is judged by that goal, or it would be found again and again.
    fn has_strayed(&self) -> bool {
        let Some((distance, answer)) = self.tether.zip(self.answer.as_ref()) else { return false };
        match answer.path.status() {
            Status::StartOutside | Status::StartBlocked => return answer.ends[0] != self.from,
            Status::GoalOutside | Status::GoalBlocked => return answer.ends[1] != self.goal,
            Status::Complete => {}
            _ if answer.ends[0].distance(self.from) > distance => return true,
            _ => {}
        }
        let end = answer.path.points().last().map(|&end| Vec3::from(end));
        let end = end.filter(|end| answer.path.is_complete() && end.distance(answer.ends[1]) <= distance);
        end.unwrap_or(answer.ends[1]).distance(self.goal) > distance
    }

    /// The old path itself, if that still serves.
    async fn find(&self, router: &Router, searcher: &mut Searcher, pace: &Pace) -> Arc<Path> {
        /// Nodes between two chances to pause.
        const NODES: usize = 64;
        let cost = if router.volume().is_some() { NODES / 2 } else { NODES / 8 };
        pace.spend(cost / 2).await;
        if let Some(Answer { path, .. }) = &self.answer
            && path.is_complete()
            && !self.has_strayed()
            && is_clear(router, path, &self.options)
        {
            return path.clone();
        }
        // The request has been checked, so neither call fails.
        let mut path = Path::new();
        if searcher.start(router, self.from, [self.goal], &self.options).is_ok() {
            while searcher.resume(NODES, &mut path) == Ok(false) {
                pace.spend(cost).await;
            }
        }
        Arc::new(path)
    }
}

fn is_clear(router: &Router, path: &Path, options: &PathOptions) -> bool {
    router.check_path(path, options) == Ok(None)
}

fn stale_request() -> Error {
    stale("request id", "use one that this world gave out, and that has been neither answered nor cancelled")
}
