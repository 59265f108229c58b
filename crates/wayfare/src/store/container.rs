//! The frame of a `.nav` file: a header, a directory, and parts that each have a checksum.
//!
//! Every byte is under one checksum, and any one part can be read and verified alone.

use super::bytes::{Stored, damaged, stored_fields, take, verify};
use crate::error::{Error, ErrorKind, Result};
use crate::math::IVec3;

/// As in PNG, the first and last bytes show a transfer that mangled the file as text.
const MAGIC: [u8; 8] = *b"\x89WAYNAV\n";
const VERSION: u32 = 1;

const HEADER_SIZE: usize = 16;
const ENTRY_SIZE: usize = 40;
const CHECKSUM_SIZE: usize = 4;

/// What a part holds. A reader may skip a kind that it does not know if that starts in lower case.
pub(super) type Kind = [u8; 4];

/// A line of the directory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) kind: Kind,
    /// Which mesh or volume it belongs to.
    pub(super) owner: u32,
    /// Its place on the grid, if it is a tile.
    pub(super) key: IVec3,
    offset: u64,
    length: u64,
    checksum: u32,
}

stored_fields!(Entry { kind, owner, key, offset, length, checksum });

#[derive(Default)]
pub(super) struct Writer {
    entries: Vec<Entry>,
    parts: Vec<u8>,
}

impl Writer {
    pub(super) fn add(&mut self, kind: Kind, owner: usize, key: IVec3, write: impl FnOnce(&mut Vec<u8>)) {
        let offset = self.parts.len();
        write(&mut self.parts);
        let part = &self.parts[offset..];
        let (offset, length) = (offset as u64, part.len() as u64);
        self.entries.push(Entry {
            kind,
            owner: owner as u32,
            key,
            offset,
            length,
            checksum: crc32fast::hash(part),
        });
    }

    pub(super) fn finish(self) -> Vec<u8> {
        let first_part = HEADER_SIZE + self.entries.len() * ENTRY_SIZE + CHECKSUM_SIZE;
        let mut out = Vec::with_capacity(first_part + self.parts.len());
        MAGIC.put(&mut out);
        VERSION.put(&mut out);
        (self.entries.len() as u32).put(&mut out);
        self.entries
            .iter()
            .for_each(|entry| Entry { offset: entry.offset + first_part as u64, ..*entry }.put(&mut out));
        crc32fast::hash(&out).put(&mut out);
        out.extend(self.parts);
        out
    }
}

/// Every part of a file, verified.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<(Entry, &[u8])>> {
    let cut_short = || damaged(&format!("it is cut short after {} bytes", bytes.len()));
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(damaged("it does not start like a .nav file, so it may be another kind of file"));
    }
    let mut header = bytes.get(MAGIC.len()..HEADER_SIZE).ok_or_else(cut_short)?;
    let (version, count): (u32, u32) = (take(&mut header)?, take(&mut header)?);
    if version > VERSION {
        return Err(newer(&format!("has format version {version}, and this Wayfare reads up to {VERSION}")));
    }
    let mut end = HEADER_SIZE as u64 + u64::from(count) * ENTRY_SIZE as u64 + CHECKSUM_SIZE as u64;
    let up_to = |end: u64| usize::try_from(end).ok().and_then(|end| bytes.get(..end)).ok_or_else(cut_short);
    let (front, mut checksum) = up_to(end)?.split_at(end as usize - CHECKSUM_SIZE);
    verify(
        crc32fast::hash(front) == take::<u32>(&mut checksum)? && version > 0,
        "the directory's checksum is wrong",
    )?;

    let mut directory = &front[HEADER_SIZE..];
    let mut parts = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let entry: Entry = take(&mut directory)?;
        verify(entry.offset == end, "its parts do not follow each other")?;
        end = end.saturating_add(entry.length);
        let part = &up_to(end)?[entry.offset as usize..];
        if crc32fast::hash(part) != entry.checksum {
            return Err(damaged(&format!("the checksum of the part at byte {} is wrong", entry.offset)));
        }
        parts.push((entry, part));
    }
    verify(end == bytes.len() as u64, "there are bytes after its last part")?;
    Ok(parts)
}

pub(super) fn newer(reason: &str) -> Error {
    Error::new(
        ErrorKind::NewerVersion,
        format!("the navigation data {reason}; update Wayfare or bake it again"),
    )
}
