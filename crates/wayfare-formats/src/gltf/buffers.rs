//! The bytes behind buffer views: in the GLB, in a data URI or in a file beside the document.
//!
//! A buffer is loaded when geometry first needs it, so one that holds only images may be missing.

use std::cell::OnceCell;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::document::{Document, item};
use crate::error::{Error, Result, quoted, refuse};
use crate::text::path_beside;

pub(super) struct Buffers<'a> {
    document: &'a Document,
    path: &'a Path,
    binary_chunk: Option<&'a [u8]>,
    loaded: Vec<OnceCell<Result<Vec<u8>>>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(document: &'a Document, path: &'a Path, binary_chunk: Option<&'a [u8]>) -> Self {
        Self { document, path, binary_chunk, loaded: vec![OnceCell::new(); document.buffers.len()] }
    }

    /// A buffer view's bytes, and its stride if it is interleaved.
    pub(super) fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, "buffer view", index)?;
        // A compressed view points at its uncompressed fallback, which may be an empty stand-in.
        let buffer = self
            .buffer(view.buffer)
            .map_err(|error| view.extensions.compression().map_or(error, compressed))?;
        match buffer.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length)) {
            // Old exporters write a stride of 0 for packed data.
            Some(bytes) => Ok((bytes, view.byte_stride.filter(|&stride| stride > 0))),
            None => refuse!(
                "buffer view {index} runs past the {} bytes of buffer {}, which may be cut short; copy or export it again",
                buffer.len(),
                view.buffer
            ),
        }
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        match (&item(&self.document.buffers, "buffer", index)?.uri, self.binary_chunk) {
            (Some(uri), _) => {
                self.loaded[index].get_or_init(|| self.load(uri)).as_deref().map_err(Error::clone)
            }
            (None, Some(chunk)) if index == 0 => Ok(chunk),
            (None, _) => refuse!("buffer {index} has no data; export the file again"),
        }
    }

    fn load(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some((_, data)) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("data"))
        {
            return embedded(data);
        }
        if uri.contains("://") {
            refuse!(
                "the buffer {} is not a relative path; put it beside this file, or export as GLB",
                quoted(uri)
            );
        }
        // Some exporters do not encode names, so a `%` may be meant as it stands.
        let decoded = path_beside(self.path, &percent_decode_str(uri).decode_utf8_lossy());
        let literal = path_beside(self.path, uri);
        // A device or a pipe might never end, so only a plain file will do.
        let Some(path) = [&decoded, &literal].into_iter().find(|path| path.is_file()) else {
            refuse!(
                "the buffer {} is missing; copy it along with this file, or export as GLB",
                decoded.display()
            );
        };
        std::fs::read(path)
            .map_err(|cause| Error::unreadable(format!("cannot read the buffer {}: {cause}", path.display())))
    }
}

fn embedded(data: &str) -> Result<Vec<u8>> {
    let (media_type, content) = data.split_once(',').unwrap_or((data, ""));
    let content: Vec<u8> = percent_decode_str(content).collect();
    if !media_type.to_ascii_lowercase().ends_with(";base64") {
        return Ok(content);
    }
    let damaged =
        |cause| Error::new(format!("an embedded buffer is damaged ({cause}); export the file again"));
    STANDARD_PAD_INDIFFERENT.decode(content).map_err(damaged)
}

/// The error for geometry that exists only in the compressed form of `extension`.
pub(super) fn compressed(extension: &str) -> Error {
    Error::new(format!(
        "the geometry is compressed with {}, which is not supported; export it with compression off",
        quoted(extension)
    ))
}
