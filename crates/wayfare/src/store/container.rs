//! The frame of a `.nav` file: a header, a directory, and parts that each have a checksum.
//!
//! Every byte is under one checksum, and any one part can be read and verified alone.

use std::borrow::Cow;
use std::ops::Range;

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

/// Where a file's bytes come from.
pub(super) trait Source {
    fn length(&self) -> u64;

    /// The range is within the length.
    fn bytes(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>>;
}

impl Source for &[u8] {
    fn length(&self) -> u64 {
        self.len() as u64
    }

    fn bytes(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>> {
        Ok(self[range.start as usize..range.end as usize].into())
    }
}

/// Every line of the directory, verified. The parts fill the rest of the file exactly.
pub(super) fn read_directory(source: &dyn Source) -> Result<Vec<Entry>> {
    let length = source.length();
    let within =
        |end: u64| verify(end <= length, &format!("it is cut short after {length} bytes")).map(|()| end);
    let header = source.bytes(0..length.min(HEADER_SIZE as u64))?;
    if !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
        return Err(damaged("it does not start like a .nav file, so it may be another kind of file"));
    }
    within(HEADER_SIZE as u64)?;
    let (version, count): (u32, u32) = take(&mut &header[MAGIC.len()..])?;
    if version > VERSION {
        return Err(newer(&format!("has format version {version}, and this Wayfare reads up to {VERSION}")));
    }
    let mut end = within(HEADER_SIZE as u64 + u64::from(count) * ENTRY_SIZE as u64 + CHECKSUM_SIZE as u64)?;
    let front = source.bytes(0..end)?;
    let (front, mut checksum) = front.split_at(front.len() - CHECKSUM_SIZE);
    verify(
        crc32fast::hash(front) == take::<u32>(&mut checksum)? && version > 0,
        "the directory's checksum is wrong",
    )?;

    let mut directory = &front[HEADER_SIZE..];
    let mut entries = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let entry: Entry = take(&mut directory)?;
        verify(entry.offset == end, "its parts do not follow each other")?;
        end = end.saturating_add(entry.length);
        entries.push(entry);
    }
    verify(within(end)? == length, "there are bytes after its last part")?;
    Ok(entries)
}

impl Entry {
    /// Its part, verified.
    pub(super) fn read<'a>(&self, source: &'a dyn Source) -> Result<Cow<'a, [u8]>> {
        let part = source.bytes(self.offset..self.offset + self.length)?;
        if crc32fast::hash(&part) != self.checksum {
            return Err(damaged(&format!("the checksum of the part at byte {} is wrong", self.offset)));
        }
        Ok(part)
    }
}

pub(crate) fn newer(reason: &str) -> Error {
    Error::new(
        ErrorKind::NewerVersion,
        format!("the saved data {reason}; update Wayfare, or bake or save it again"),
    )
}
