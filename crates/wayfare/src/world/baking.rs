//! Baking for a world's profiles, at once or in the background.
//!
//! Bakes in the background run one after another, so that equal bodies share their data. A finished one
//! goes through a rebuild, which catches it up with the changes made meanwhile, before queries see it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::target::Target;
use super::{Event, World};
use crate::bake::{BakeOptions, Job};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{BakeReport, Warning, WarningKind};
use crate::geometry::{Bounds, IndexedLevel};
use crate::handle::ProfileId;
use crate::profile::Profile;
use crate::route::{Data, Router};
use crate::work::{Pace, Task, finish};

type Baked = (Router, BakeReport);

#[derive(Clone, Debug, Default)]
pub(super) struct Bakes {
    queue: VecDeque<(ProfileId, BakeOptions)>,
    pub(super) running: Option<(ProfileId, Task<Result<Baked>>)>,
    /// One that waits for its rebuild.
    done: Option<(ProfileId, Baked)>,
}

impl Bakes {
    /// The profiles that have one, in the order in which they will end.
    pub(super) fn profiles(&self) -> impl Iterator<Item = ProfileId> {
        let started = [self.done.as_ref().map(|done| done.0), self.running.as_ref().map(|running| running.0)];
        started.into_iter().flatten().chain(self.queue.iter().map(|waiting| waiting.0))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.profiles().next().is_none()
    }
}

impl World {
    /// Adds a kind of character and bakes for it.
    pub fn add_profile(&mut self, profile: Profile) -> Result<ProfileId> {
        Ok(self.add_profile_with(profile, &BakeOptions::new())?.0)
    }

    /// The same, with progress, cancelling and the bake's warnings.
    pub fn add_profile_with(
        &mut self,
        profile: Profile,
        options: &BakeOptions,
    ) -> Result<(ProfileId, BakeReport)> {
        self.add_and(profile, |world, id| Ok((id, world.bake(id, options)?)))
    }

    /// Bakes whatever of a profile's data is missing or out of date, and waits for that. It takes the
    /// place of the profile's bake in the background, which is cancelled; to wait for that
    /// instead, there is [`finish_bakes`](Self::finish_bakes).
    pub fn bake(&mut self, profile: ProfileId, options: &BakeOptions) -> Result<BakeReport> {
        let pace = Pace::at_once(options.workers.as_ref().unwrap_or_else(|| self.workers()));
        let (router, report) = finish(self.plan_bake(profile, options)?.run(pace))?;
        self.cancel_bake(profile)?;
        self.install(profile, &router);
        Ok(self.with_link_warnings(profile, report))
    }

    /// The same for every profile. Those before one that fails keep their new data.
    pub fn bake_all(&mut self, options: &BakeOptions) -> Result<BakeReport> {
        let mut all = BakeReport::default();
        for profile in self.profiles().collect::<Vec<_>>() {
            all.absorb(((), self.bake(profile, options)?));
        }
        Ok(all)
    }

    /// Bakes in the background, and returns at once. The old data answers queries until an
    /// [`Event::Baked`], and stays after an [`Event::BakeCancelled`] or an [`Event::BakeFailed`].
    /// A profile that is being baked already goes on as it is.
    ///
    /// ```
    /// # use wayfare::{BakeOptions, BakeState, Level, Profile, Progress, Shape, World};
    /// # let mut level = Level::new();
    /// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// let mut world = World::new(level);
    /// let guard = world.add_unbaked_profile(Profile::walker(0.3, 1.8))?;
    /// let progress = Progress::new();
    /// world.start_bake(guard, &BakeOptions::new().with_progress(progress.clone()))?;
    /// while world.is_busy() {
    ///     world.step(1.0 / 60.0)?;
    ///     println!("{} of {} tiles", progress.done(), progress.total());
    /// }
    /// assert_eq!(world.router(guard)?.state(), BakeState::Built);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn start_bake(&mut self, profile: ProfileId, options: &BakeOptions) -> Result<()> {
        self.router(profile)?;
        if !self.bakes.profiles().any(|other| other == profile) {
            self.bakes.queue.push_back((profile, options.clone()));
        }
        Ok(())
    }

    /// The same for every profile, each with an event of its own.
    pub fn start_bake_all(&mut self, options: &BakeOptions) {
        let idle: Vec<_> =
            self.profiles().filter(|&own| !self.bakes.profiles().any(|other| other == own)).collect();
        self.bakes.queue.extend(idle.into_iter().map(|profile| (profile, options.clone())));
    }

    /// Waits for all bakes in the background, and lets them and all changes take effect now. Their events
    /// come with the next step.
    pub fn finish_bakes(&mut self) {
        while !self.bakes.is_empty() {
            self.start_next_bake();
            if let Some((profile, task)) = self.bakes.running.take() {
                self.end_bake(profile, task.wait().clone());
            }
            self.apply_changes();
        }
    }

    /// Stops a profile's bake in the background, if it has one. Unlike [`Progress::cancel`](crate::Progress::cancel),
    /// this has the same effect on every machine.
    pub fn cancel_bake(&mut self, profile: ProfileId) -> Result<()> {
        self.router(profile)?;
        if self.bakes.profiles().any(|other| other == profile) {
            let Bakes { queue, running, done } = &mut self.bakes;
            queue.retain(|waiting| waiting.0 != profile);
            let dropped =
                (running.take_if(|running| running.0 == profile), done.take_if(|done| done.0 == profile));
            self.discard(dropped);
            self.news.push(Event::BakeCancelled { profile });
        }
        Ok(())
    }

    pub(super) fn cancel_bakes(&mut self) {
        for profile in self.bakes.profiles().collect::<Vec<_>>() {
            _ = self.cancel_bake(profile);
        }
    }

    pub(super) fn start_next_bake(&mut self) {
        if self.bakes.running.is_none()
            && self.bakes.done.is_none()
            && let Some((profile, options)) = self.bakes.queue.pop_front()
            && let Ok(plan) = self.plan_bake(profile, &options)
        {
            self.bakes.running = Some((profile, Task::start(self.workers(), |pace| plan.run(pace))));
        }
    }

    pub(super) fn take_bake(&mut self) {
        let Some((profile, task)) = &self.bakes.running else { return };
        let (profile, Some(outcome)) = (*profile, self.schedule.result(task).cloned()) else { return };
        self.bakes.running = None;
        self.end_bake(profile, outcome);
    }

    fn end_bake(&mut self, profile: ProfileId, outcome: Result<Baked>) {
        // Props that came meanwhile have not been checked against it.
        let fits = |baked: Baked| baked.0.check_room_for_all(&self.layout).map(|()| baked);
        match outcome.and_then(fits) {
            Ok(baked) => self.bakes.done = Some((profile, baked)),
            Err(error) if error.kind() == ErrorKind::Cancelled => {
                self.news.push(Event::BakeCancelled { profile })
            }
            Err(error) => self.news.push(Event::BakeFailed { profile, error }),
        }
    }

    pub(super) fn newly_baked(&self) -> impl Iterator<Item = &Router> {
        self.bakes.done.iter().map(|(_, (router, _))| router)
    }

    /// Lets queries see the finished bake, if a rebuild has caught up all its data.
    pub(super) fn install_baked(&mut self, rebuilt: &Data) {
        let is_rebuilt = |(_, (router, _)): &mut (ProfileId, Baked)| {
            rebuilt.places_of(router).map(|place| place.is_some())
                == [router.mesh.is_some(), router.volume.is_some()]
        };
        if let Some((profile, (mut router, report))) = self.bakes.done.take_if(is_rebuilt) {
            rebuilt.hand_to(&mut router);
            let old = self.routers[profile.index as usize].clone();
            self.install(profile, &router);
            self.discard(old);
            self.news.push(Event::Baked { profile, report: self.with_link_warnings(profile, report) });
        }
    }

    fn with_link_warnings(&self, profile: ProfileId, mut report: BakeReport) -> BakeReport {
        // In a world that is loaded in part, the ground may be missing only for now.
        let unattached = self.routers[profile.index as usize]
            .unattached_links()
            .filter(|_| self.layout.coverage.is_whole());
        report.warnings.extend(
            unattached.map(|problem| Warning { kind: WarningKind::Link, message: problem.to_string() }),
        );
        report
    }

    /// Gives a profile the data of another router. Its own settings may have changed meanwhile, and stay.
    fn install(&mut self, profile: ProfileId, baked: &Router) {
        let own = &mut self.routers[profile.index as usize];
        (own.mesh, own.volume, own.out_of_date) = (baked.mesh.clone(), baked.volume.clone(), false);
        own.set_origin(self.origin);
        self.note_change();
    }

    fn plan_bake(&self, profile: ProfileId, options: &BakeOptions) -> Result<Plan> {
        let mut router = self.router(profile)?.clone();
        let (settings, current) =
            (self.router(profile)?.profile(), self.routers.iter().filter(|other| !other.out_of_date));
        let (ground, air) = (settings.ground_body(), settings.air_body(self.level.voxel_size));
        let meshes = current
            .clone()
            .filter_map(Router::mesh)
            .filter(|mesh| mesh.body == ground && !mesh.is_imported());
        let mut volumes = current.filter_map(Router::volume).filter(|volume| volume.body == air);
        router.mesh = router.mesh.filter(|mesh| mesh.is_imported()).or_else(|| {
            meshes.min_by_key(|mesh| mesh.jump() != settings.jump).filter(|_| settings.moves.walks()).cloned()
        });
        router.volume = volumes.next().filter(|_| settings.moves.flies()).cloned();
        Ok(Plan { router, level: self.level.clone(), target: self.target(), options: options.clone() })
    }
}

/// A bake of the data that a router lacks.
struct Plan {
    router: Router,
    level: Arc<IndexedLevel>,
    target: Target,
    options: BakeOptions,
}

impl Plan {
    async fn run(self, pace: Pace) -> Result<Baked> {
        let Self { mut router, level, target, options } = self;
        let (moves, ground, air) = (
            router.profile().moves,
            router.profile().ground_body(),
            router.profile().air_body(level.voxel_size),
        );
        let (lacks_ground, lacks_air) =
            (moves.walks() && router.mesh.is_none(), moves.flies() && router.volume.is_none());
        let imported = router.mesh().filter(|mesh| mesh.is_imported());
        let mut report = imported.map(|mesh| BakeReport::of_cleanup(mesh, &level)).unwrap_or_default();
        // One who only jumps otherwise has the same tiles as another, and jumps of its own.
        let jump = router.profile().jump;
        let lacks_jumps = router.mesh().is_some_and(|mesh| mesh.jump() != jump);
        if !(lacks_ground || lacks_air || lacks_jumps) {
            return Ok((router, report));
        } else if target.level.is_none() && (lacks_ground || lacks_air || jump.is_some()) {
            return Err(Error::geometry(
                "this world has no geometry to bake a new body from; bake it from the level instead",
            ));
        }
        let job = || Job::new(&level, &target.layout, &options, &pace);
        if lacks_ground {
            router.mesh = Some(report.absorb(job()?.ground(ground).await?));
        }
        if lacks_air {
            router.volume = Some(report.absorb(job()?.air(air).await?));
        }
        router.check_room_for_all(&target.layout)?;
        if let Some(mesh) = router.mesh.as_mut().filter(|_| lacks_ground) {
            target.update_mesh(mesh, &pace).await;
            mesh.survey(&pace).await;
        }
        if let Some(mesh) = router.mesh.as_mut().filter(|mesh| mesh.jump() != jump) {
            *mesh = mesh.for_jump(jump);
            mesh.find_jumps(&level, vec![Bounds::ENDLESS], &pace).await;
        }
        if let Some(volume) = router.volume.as_mut().filter(|_| lacks_air) {
            target.update_volume(volume, &pace).await;
        }
        options.progress.check().map(|()| (router, report))
    }
}
