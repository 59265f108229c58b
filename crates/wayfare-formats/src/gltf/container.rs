//! The GLB container: a header, a chunk of JSON, and perhaps a chunk of binary data.

use crate::error::{Result, refuse};

const HEADER_SIZE: usize = 12;
const CHUNK_HEADER_SIZE: usize = 8;

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
}

/// A file's JSON and its binary chunk. A file that is not GLB is all JSON.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !is_binary(bytes) {
        return Ok((bytes, None));
    }
    let (version, length) = (word(bytes, 4)?, word(bytes, 8)?);
    if version != 2 {
        refuse!("this is GLB version {version}, but only version 2 is supported; export it as glTF 2.0");
    }
    if length > bytes.len() {
        refuse!(
            "the file is cut short: it has {} of its {length} bytes; copy or export it again",
            bytes.len()
        );
    }
    let (mut json, mut binary) = (None, None);
    let mut rest = bytes.get(HEADER_SIZE..length).unwrap_or_default();
    while rest.len() >= CHUNK_HEADER_SIZE {
        let Some((chunk, after)) = rest[CHUNK_HEADER_SIZE..].split_at_checked(word(rest, 0)?) else {
            refuse!("the file is damaged: a chunk runs past its end; copy or export it again");
        };
        match &rest[4..CHUNK_HEADER_SIZE] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    let Some(json) = json else {
        refuse!("the file is damaged: it has no JSON chunk; copy or export it again")
    };
    Ok((json, binary))
}

fn word(bytes: &[u8], offset: usize) -> Result<usize> {
    match bytes.get(offset..).and_then(<[u8]>::first_chunk) {
        Some(word) => Ok(u32::from_le_bytes(*word) as usize),
        None => refuse!("the file is cut short within its header; copy or export it again"),
    }
}
