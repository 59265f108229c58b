//! The events that wait for the next step, in a saved state. Those of agents and paths never wait.

use crate::error::{Error, ErrorKind, Result};
use crate::event::{BakeReport, Event, Warning, WarningKind};
use crate::store::bytes::{Stored, damaged, stored_choices, stored_fields, take};
use crate::world::World;

stored_choices!(WarningKind { UpAxis = 0, Scale = 1, Winding = 2, StrayGeometry = 3, Buried = 4, Seed = 5, Link = 6 });
stored_choices!(ErrorKind {
    InvalidValue = 0, InvalidGeometry = 1, NowhereToGo = 2, TooLarge = 3, Cancelled = 4, StaleId = 5, Damaged = 6,
    NewerVersion = 7, Unreadable = 8, Mismatch = 9, Unwritable = 10
});
stored_fields!(Warning { kind, message });

impl World {
    pub(super) fn put_news(&self, out: &mut Vec<u8>) {
        let bytes = |event: &Event| {
            let mut bytes = Vec::new();
            match event.clone() {
                Event::Changed { prop, bounds } => (0_u8, (prop, bounds)).put(&mut bytes),
                Event::Baked { profile, report } => (1_u8, (profile, report.warnings)).put(&mut bytes),
                Event::BakeCancelled { profile } => (2_u8, profile).put(&mut bytes),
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
                1 => Event::Baked { profile: take(input)?, report: BakeReport { warnings: take(input)? } },
                2 => Event::BakeCancelled { profile: take(input)? },
                3 => Event::BakeFailed {
                    profile: take(input)?,
                    error: Error::new(take(input)?, String::take(input)?),
                },
                _ => return Err(damaged("an event is of no known kind")),
            });
        }
        Ok(())
    }
}
