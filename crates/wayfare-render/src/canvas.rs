//! The colour of every sample, from the bare background to the bytes of a PNG file.

use crate::Error;
use crate::grid::{Cell, Grid};

/// Samples along each side of a pixel.
pub(crate) const SAMPLES: usize = 2;
/// The background at the top and at the bottom: a slate that pale stone and bright paths both stand out on.
const BACKGROUND: [Rgb; 2] = [[52, 61, 76], [30, 35, 45]];

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];

pub(crate) struct Canvas {
    samples: Grid<Rgb>,
}

impl Canvas {
    pub(crate) fn new(size @ [width, height]: Cell) -> Self {
        let mut samples = Grid::new(size, Rgb::default());
        for row in 0..height {
            samples.span_mut(row, 0..width).fill(mix(
                BACKGROUND[0],
                BACKGROUND[1],
                row as f32 / height as f32,
            ));
        }
        Self { samples }
    }

    #[inline]
    pub(crate) fn set(&mut self, sample: Cell, color: Rgb) {
        self.samples[sample] = color;
    }

    #[inline]
    pub(crate) fn blend(&mut self, sample: Cell, color: Rgb, opacity: f32) {
        self.samples[sample] = mix(self.samples[sample], color, opacity);
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, Error> {
        let size = self.samples.size().map(|samples| samples / SAMPLES);
        let pixels = Grid::from_fn(size, |pixel| self.average(pixel));
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size[0] as u32, size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().map_err(Error::encoding)?;
        writer.write_image_data(pixels.values().as_flattened()).map_err(Error::encoding)?;
        writer.finish().map_err(Error::encoding)?;
        Ok(bytes)
    }

    fn average(&self, pixel: Cell) -> Rgb {
        let colors = pixel_samples(pixel).map(|sample| self.samples[sample]);
        [0, 1, 2].map(|channel| {
            let sum: usize = colors.iter().map(|color| usize::from(color[channel])).sum();
            ((sum + colors.len() / 2) / colors.len()) as u8
        })
    }
}

#[inline]
pub(crate) fn pixel_samples([column, row]: Cell) -> [Cell; SAMPLES * SAMPLES] {
    std::array::from_fn(|index| [column * SAMPLES + index % SAMPLES, row * SAMPLES + index / SAMPLES])
}

#[inline]
fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share + 0.5) as u8
    })
}
