//! Opening files, and turning their bytes into text however an editor saved them.
//!
//! Every reader gets UTF-8 whose lines end in `\n`, with the line numbers of the original.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};

/// Runs `read` on a file's bytes, and names the file in any error.
pub(crate) fn read_file<T>(path: &Path, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    read_bytes(path)
        .and_then(|bytes| refuse_placeholder(&bytes).and_then(|()| read(&bytes)))
        .map_err(|error| error.in_file(path))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    /// A pipe or a device might never end.
    const MOST_STREAMED: u64 = 256 << 20;
    if path.is_file() {
        return std::fs::read(path).map_err(unreadable);
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|stream| stream.take(MOST_STREAMED).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() as u64 == MOST_STREAMED {
        let message = format!(
            "this is a pipe or a device, and has not ended after {} MB; give a plain file",
            MOST_STREAMED >> 20
        );
        return Err(Error::new(message).of_kind(wayfare::ErrorKind::TooLarge));
    }
    Ok(bytes)
}

pub(crate) fn unreadable(cause: std::io::Error) -> Error {
    Error::unreadable(format!("cannot read the file: {cause}"))
}

/// A clone made without Git LFS has a few lines of text in place of each large file.
pub(crate) fn refuse_placeholder(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(b"version https://git-lfs") {
        refuse!("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    Ok(())
}

/// Where a path written in the file `origin` leads. Files from Windows have backslashes.
pub(crate) fn path_beside(origin: &Path, written: &str) -> PathBuf {
    origin.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"))
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The known name that a misspelt one most likely stands for.
pub(crate) fn nearest_name<'a>(written: &str, known: &[&'a str]) -> Option<&'a str> {
    let written = written.to_lowercase();
    // "speed_limit" may be fewer edits from another key, but "speed" is what was meant.
    known.iter().copied().min_by_key(|name| {
        let name = name.to_lowercase();
        let edits = strsim::damerau_levenshtein(&written, &name);
        (edits > 2, !written.starts_with(&name), !written.contains(&name), edits)
    })
}

/// The text in `bytes`, which are UTF-8, UTF-16 or Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    /// Fixed buffers pad with zeros, and DOS tools end with Ctrl-Z.
    const PADDING: [char; 2] = ['\0', '\u{1a}'];
    const BYTE_ORDER_MARK: char = '\u{feff}';

    let mut text = match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => from_utf16(bytes, u16::from_le_bytes).into(),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => from_utf16(bytes, u16::from_be_bytes).into(),
        _ => str::from_utf8(bytes).map_or_else(|_| from_latin1(bytes).into(), Cow::from),
    };
    // Joining files leaves marks in the middle, too.
    if text.contains(BYTE_ORDER_MARK) || text.ends_with(PADDING) {
        text = text.trim_end_matches(PADDING).replace(BYTE_ORDER_MARK, "").into();
    }
    if let Some(offset) = text.find('\0') {
        let message =
            "found a zero byte, so the file is damaged or is not text; check its extension, or save it again";
        return Err(Error::new(message).on_line(line_at(&text, offset)));
    }
    if text.contains('\r') {
        // Converting twice to Windows' line ends gives the first form.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    Ok(text)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Keeps what is valid UTF-8, since one stray byte in a comment should not change every name.
fn from_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}
