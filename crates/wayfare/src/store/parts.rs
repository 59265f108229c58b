//! The kinds of part that a file has, and finding and reading them.

use std::collections::BTreeMap;

use super::bytes::verify;
use super::container::{Entry, Kind, Source, newer, read_directory};
use crate::error::Result;
use crate::math::IVec3;

pub(super) const LEVEL: Kind = *b"LEVL";
pub(super) const LAYOUT: Kind = *b"LAYT";
pub(super) const GEOMETRY: Kind = *b"geom";
pub(super) const PROFILE: Kind = *b"PROF";
pub(super) const MESH: Kind = *b"MESH";
pub(super) const GROUND_TILE: Kind = *b"GTIL";
pub(super) const VOLUME: Kind = *b"VOLM";
pub(super) const AIR_TILE: Kind = *b"ATIL";
pub(super) const LANDMARKS: Kind = *b"land";
pub(super) const SLOTS: Kind = *b"slot";
pub(super) const RUN: Kind = *b"live";
pub(super) const LINKS: Kind = *b"LINK";
const KINDS: [Kind; 12] =
    [LINKS, SLOTS, RUN, LANDMARKS, LEVEL, LAYOUT, GEOMETRY, PROFILE, MESH, GROUND_TILE, VOLUME, AIR_TILE];

/// A file's directory by kind and owner, in the file's order.
pub(super) struct Parts(BTreeMap<(Kind, u32), Vec<Entry>>);

impl Parts {
    pub(super) fn read(source: &dyn Source) -> Result<Self> {
        let mut sorted = BTreeMap::<_, Vec<_>>::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for entry @ Entry { kind, owner, key, .. } in read_directory(source)? {
            if KINDS.contains(&kind) {
                verify(seen.insert((kind, owner, key)), "a part comes twice")?;
            } else if !kind[0].is_ascii_lowercase() {
                return Err(newer(&format!(
                    "has a part of the kind \"{}\", which this Wayfare does not know",
                    kind.escape_ascii()
                )));
            }
            sorted.entry((kind, owner)).or_default().push(entry);
        }
        Ok(Self(sorted))
    }

    /// Verifies the parts that loading so many meshes and volumes does not read.
    pub(super) fn verify_rest(&self, source: &dyn Source, meshes: usize, volumes: usize) -> Result<()> {
        let is_read = |&(kind, owner): &(Kind, u32)| match kind {
            GROUND_TILE | LANDMARKS | SLOTS => (owner as usize) < meshes,
            AIR_TILE => (owner as usize) < volumes,
            _ => KINDS.contains(&kind),
        };
        let mut rest = self.0.iter().filter(|(name, _)| !is_read(name)).flat_map(|(_, entries)| entries);
        rest.try_for_each(|entry| entry.read(source).map(drop))
    }

    /// Reads the wanted parts of one kind and owner. Each must be used up.
    pub(super) fn each<T>(
        &self,
        source: &dyn Source,
        (kind, owner): (Kind, usize),
        is_wanted: impl Fn(IVec3) -> bool,
        mut read: impl FnMut(IVec3, &mut &[u8]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let read_whole = |entry: &Entry| {
            let bytes = entry.read(source)?;
            let mut input = &bytes[..];
            let value = read(entry.key, &mut input)?;
            verify(input.is_empty(), "a part is longer than what it holds").map(|()| value)
        };
        let entries = self.0.get(&(kind, owner as u32)).into_iter().flatten();
        entries.filter(|entry| is_wanted(entry.key)).map(read_whole).collect()
    }

    /// Reads the one part of a kind that each owner has, from owner 0 up.
    pub(super) fn numbered<T>(
        &self,
        source: &dyn Source,
        kind: Kind,
        mut read: impl FnMut(&mut &[u8]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for (&(_, owner), parts) in self.0.range((kind, 0)..=(kind, u32::MAX)) {
            verify(
                owner as usize == values.len() && parts.len() == 1,
                "its parts are not numbered in order",
            )?;
            values.extend(self.each(source, (kind, values.len()), |_| true, |_, input| read(input))?);
        }
        Ok(values)
    }
}
