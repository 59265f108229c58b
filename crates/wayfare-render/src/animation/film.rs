//! Frames as the pixels that change, kept in full colour until all are there to choose a palette from.

use super::palette::{CLEAR, Palette};
use crate::Error;
use crate::canvas::Rgb;
use crate::grid::{Cell, Grid, cells};

/// Each takes 8 bytes.
const MOST_CHANGES: usize = 100_000_000;

#[derive(Clone, Copy)]
struct Change {
    pixel: [u16; 2],
    color: Rgb,
}

pub(super) struct Film {
    last: Grid<Rgb>,
    frames: Vec<Box<[Change]>>,
    changes: usize,
}

impl Film {
    pub(super) fn new(size: Cell) -> Self {
        Self { last: Grid::new(size, Rgb::default()), frames: Vec::new(), changes: 0 }
    }

    pub(super) fn add(&mut self, pixels: Grid<Rgb>) -> Result<(), Error> {
        let changed =
            cells(pixels.size()).filter(|&pixel| self.frames.is_empty() || pixels[pixel] != self.last[pixel]);
        let frame: Box<[_]> = changed
            .map(|pixel| Change { pixel: pixel.map(|index| index as u16), color: pixels[pixel] })
            .collect();
        if self.changes + frame.len() > MOST_CHANGES {
            let cause = format!("more than {MOST_CHANGES} pixels change in it; make it smaller or shorter");
            return Err(Error::encoding(cause));
        }
        (self.last, self.changes) = (pixels, self.changes + frame.len());
        self.frames.push(frame);
        Ok(())
    }

    pub(super) fn to_gif(&self, frame_rate: f32) -> Result<Vec<u8>, Error> {
        if self.frames.is_empty() {
            return Err(Error::encoding("it has no frames; add at least one"));
        }
        let palette = Palette::new(self.frames.iter().flatten().map(|change| change.color));
        let [width, height] = self.last.size().map(|pixels| pixels as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.colors.as_flattened())
            .map_err(Error::encoding)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::encoding)?;
        // A delay is in whole hundredths of a second, so the starts are rounded and errors do not add up.
        let start = |number: usize| (number as f64 * 100.0 / f64::from(frame_rate)).round();
        let mut shown = Grid::new(self.last.size(), CLEAR);
        for (number, changes) in self.frames.iter().enumerate() {
            let delay = (start(number + 1) - start(number)) as u16;
            let frame = gif::Frame { delay, ..patch(changes, &palette, &mut shown) };
            encoder.write_frame(&frame).map_err(Error::encoding)?;
        }
        encoder.into_inner().map_err(Error::encoding)
    }
}

/// The least rectangle that makes the changes to what is `shown`. The rest of it is clear.
fn patch(changes: &[Change], palette: &Palette, shown: &mut Grid<u8>) -> gif::Frame<'static> {
    let indexed = changes.iter().map(|change| (change.pixel.map(usize::from), palette.index(change.color)));
    let visible: Vec<_> =
        indexed.filter(|&(pixel, index)| std::mem::replace(&mut shown[pixel], index) != index).collect();
    let along = |axis: usize| visible.iter().map(move |(pixel, _)| pixel[axis]);
    let [left, top] = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let [right, bottom] = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
    let mut patch = Grid::new([right - left + 1, bottom - top + 1], CLEAR);
    visible.iter().for_each(|&([column, row], index)| patch[[column - left, row - top]] = index);
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: patch.size()[0] as u16,
        height: patch.size()[1] as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(CLEAR),
        buffer: patch.values().to_vec().into(),
        ..gif::Frame::default()
    }
}
