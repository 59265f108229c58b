//! Numbers in either byte order. Reading past the end is an error, never a panic.

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) rest: &'a [u8],
    big_endian: bool,
}

/// Whether the bytes start with a magic number, and if so whether they are big-endian.
pub(super) fn byte_order(bytes: &[u8], magic: [u8; 4]) -> Option<bool> {
    let first = *bytes.first_chunk()?;
    (first == magic || u32::from_le_bytes(first) == u32::from_be_bytes(magic)).then_some(first == magic)
}

pub(super) fn damaged(what: impl std::fmt::Display) -> Error {
    Error::new(format!("the Detour file is damaged: {what}; copy or save it again"))
}

pub(super) fn cut_short() -> Error {
    Error::new("the Detour file is cut short; copy or save it again")
}

impl<'a> Cursor<'a> {
    /// Starts after the magic number, in the byte order that it is written in.
    pub(super) fn after(magic: [u8; 4], bytes: &'a [u8]) -> Option<Self> {
        byte_order(bytes, magic).map(|big_endian| Self { rest: &bytes[magic.len()..], big_endian })
    }

    /// Splits off the next `count` bytes.
    pub(super) fn take(&mut self, count: u64) -> Result<Self> {
        let parts = usize::try_from(count).ok().and_then(|count| self.rest.split_at_checked(count));
        let (taken, rest) = parts.ok_or_else(cut_short)?;
        self.rest = rest;
        Ok(Self { rest: taken, ..*self })
    }

    /// The next bytes, the least significant first.
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (&(mut bytes), rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        self.rest = rest;
        if self.big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    pub(super) fn u8(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn f32(&mut self) -> Result<f32> {
        Some(f32::from_bits(self.u32()?))
            .filter(|value| value.is_finite())
            .ok_or_else(|| damaged("a number is not finite"))
    }

    pub(super) fn point(&mut self) -> Result<[f32; 3]> {
        Ok([self.f32()?, self.f32()?, self.f32()?])
    }

    /// Reads `count` records of `size` bytes. What `read` leaves of each is skipped.
    pub(super) fn records<T>(
        &mut self,
        count: u64,
        size: u64,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut all = self.take(count * size)?;
        (0..count).map(|_| read(&mut all.take(size)?)).collect()
    }
}
