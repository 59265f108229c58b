//! The events that wait for the next step, in a saved state. Those of agents and paths never wait.

#[cfg(feature = "bake")]
use crate::bake::{BakeReport, Warning, WarningKind};
use crate::error::Result;
#[cfg(feature = "bake")]
use crate::error::{Error, ErrorKind};
use crate::store::bytes::{Stored, damaged, take};
#[cfg(feature = "bake")]
use crate::store::bytes::{stored_choices, stored_fields};
use crate::world::{Event, World};

#[cfg(feature = "bake")]
stored_choices!(WarningKind { UpAxis = 0, Scale = 1, Winding = 2, StrayGeometry = 3, Buried = 4, Seed = 5, Link = 6 });
#[cfg(feature = "bake")]
stored_choices!(ErrorKind {
    InvalidValue = 0, InvalidGeometry = 1, NowhereToGo = 2, TooLarge = 3, Cancelled = 4, StaleId = 5, Damaged = 6,
    NewerVersion = 7, Unreadable = 8, Mismatch = 9
});
#[cfg(feature = "bake")]
stored_fields!(Warning { kind, message });

impl World {
    /// Each has a length of its own, so that an engine without the baker can pass over the baker's.
    pub(super) fn put_news(&self, out: &mut Vec<u8>) {
        let bytes = |event: &Event| {
            let mut bytes = Vec::new();
            match event.clone() {
                Event::Changed { prop, bounds } => (0_u8, (prop, bounds)).put(&mut bytes),
                #[cfg(feature = "bake")]
                Event::Baked { profile, report } => (1_u8, (profile, report.warnings)).put(&mut bytes),
                #[cfg(feature = "bake")]
                Event::BakeCancelled { profile } => (2_u8, profile).put(&mut bytes),
                #[cfg(feature = "bake")]
                Event::BakeFailed { profile, error } => {
                    (3_u8, (profile, (error.kind(), error.to_string()))).put(&mut bytes)
                }
                _ => return None,
            }
            Some(bytes)
        };
        self.news.iter().filter_map(bytes).collect::<Vec<_>>().put(out);
    }

    pub(super) fn take_news(&mut self, input: &mut &[u8]) -> Result<()> {
        for bytes in take::<Vec<Vec<u8>>>(input)? {
            let input = &mut &bytes[..];
            self.news.push(match u8::take(input)? {
                0 => Event::Changed { prop: take(input)?, bounds: take(input)? },
                #[cfg(feature = "bake")]
                1 => Event::Baked { profile: take(input)?, report: BakeReport { warnings: take(input)? } },
                #[cfg(feature = "bake")]
                2 => Event::BakeCancelled { profile: take(input)? },
                #[cfg(feature = "bake")]
                3 => Event::BakeFailed {
                    profile: take(input)?,
                    error: Error::new(take(input)?, String::take(input)?),
                },
                #[cfg(not(feature = "bake"))]
                1..=3 => continue,
                _ => return Err(damaged("an event is of no known kind")),
            });
        }
        Ok(())
    }
}
