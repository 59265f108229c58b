//! Saving and restoring a running world.
//!
//! A saved state is a `.nav` file of what queries now see, with a part for all else: the crowds, the flocks, and the work
//! in the background. That work is stored with the step at which it is due.

mod changes;
mod news;
mod requests;

use super::{Schedule, World};
use crate::crowd::Crowd;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Origin;
use crate::math::DVec3;
use crate::store::bytes::{Stored, damaged, stored_fields, stored_wrappers, take, verify};
use crate::store::{self, newer};
use crate::work::Timing;

const VERSION: u32 = 1;

/// No world counts this far, and one that goes on from here does not overflow.
const HIGHEST_COUNT: u64 = 1 << 62;

stored_fields!(Schedule { lockstep, delay, budget });
stored_fields!(Timing { granted, age, cost });
stored_fields!(DVec3 { x, y, z });
stored_wrappers!(Origin);

impl World {
    /// The bytes of the whole running world, for a saved game. A world that is
    /// [restored](Self::from_state) from them goes on bit for bit as this one does, and every id stays valid.
    /// For a rollback, keep a clone instead: that is as exact, and far quicker.
    ///
    /// It waits for work in the background, which still takes effect at its own step. Only what cannot be
    /// saved half done takes effect now, here too: a bake, a region, or a change to data that has just been
    /// replaced or edited. To keep the game going meanwhile, save a clone on another thread.
    ///
    /// ```
    /// # use wayfare::{Level, Profile, Shape, World};
    /// # let mut level = Level::new();
    /// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// # let mut world = World::new(level);
    /// # let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
    /// let sentry = world.add_agent(guard, [1.0, 0.0, 1.0])?;
    /// world.go_to(sentry, [25.0, 0.0, 7.0])?;
    /// world.step(0.5)?;
    ///
    /// let mut restored = World::from_state(&world.save_state())?;
    /// world.step(0.5)?;
    /// restored.step(0.5)?;
    /// assert_eq!(restored.agent(sentry)?.position(), world.agent(sentry)?.position());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn save_state(&mut self) -> Vec<u8> {
        self.finish_what_cannot_be_saved();
        self.update_crowds();
        self.update_flocks();
        let out = &mut Vec::new();
        ((VERSION, self.version), (self.schedule, self.origin)).put(out);
        self.put_changes(out);
        self.put_survey(out);
        self.put_requests(out);
        self.put_news(out);
        self.crowds.in_parallel.put(out);
        self.crowds.all.put(out);
        self.put_flocks(out);
        store::save(&self.contents(), Some(out))
    }

    /// Restores a world from what [`save_state`](Self::save_state) gave. Every part is verified. It has no
    /// [events](Self::events) until its first step, and the default [workers](Self::set_workers).
    pub fn from_state(bytes: &[u8]) -> Result<Self> {
        let (contents, Some(run)) = store::load(bytes)? else {
            let message = "this is a .nav file and no saved state; load it with `World::from_bytes`";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        };
        let (mut world, input) = (Self::from_contents(contents), &mut &run[..]);
        let version = u32::take(input)?;
        if version > VERSION {
            return Err(newer(&format!(
                "is a state of version {version}, and this Wayfare reads up to {VERSION}"
            )));
        }
        world.take_run(input).map_err(|error| match error.kind() {
            ErrorKind::Damaged => error,
            _ => damaged(&error.to_string()),
        })?;
        verify(input.is_empty(), "a part is longer than what it holds").map(|()| world)
    }

    fn take_run(&mut self, input: &mut &[u8]) -> Result<()> {
        let origin;
        (self.version, (self.schedule, origin)) = take(input)?;
        self.schedule.check()?;
        self.take_changes(input)?;
        self.take_stored_survey(input)?;
        self.take_requests(input)?;
        self.take_news(input)?;
        let (in_parallel, crowds): (bool, Vec<Crowd>) = take(input)?;
        verify(self.version.max(self.rebuilds.committed) < HIGHEST_COUNT, "a count is out of range")?;
        verify((1..=256).contains(&crowds.len()), "it has too few or too many crowds")?;
        self.origin = origin;
        self.routers.iter_mut().for_each(|router| router.set_origin(origin));
        (self.crowds.all, self.crowds.in_parallel) = (crowds, in_parallel);
        self.update_crowds();
        self.crowds.all.iter_mut().try_for_each(Crowd::check_restored)?;
        self.take_flocks(input)
    }
}
