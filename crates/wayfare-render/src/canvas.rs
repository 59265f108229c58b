//! The colour of every sample, from the bare background to the bytes of a PNG file.

use crate::Error;
use crate::grid::{Cell, Grid};

/// Samples along each side of a pixel.
pub(crate) const SAMPLES: usize = 2;
/// The background at the top and at the bottom: a slate that pale stone and bright paths both stand out on.
const BACKGROUND: [Rgb; 2] = [[52, 61, 76], [30, 35, 45]];

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];

#[derive(Clone)]
pub(crate) struct Canvas {
    samples: Grid<Rgb>,
}

impl Canvas {
    pub(crate) fn new(size: Cell) -> Self {
        Self { samples: Grid::new(size, Rgb::default()) }
    }

    #[inline]
    pub(crate) fn background(&self, [_, row]: Cell) -> Rgb {
        mix(BACKGROUND[0], BACKGROUND[1], row as f32 / self.samples.size()[1] as f32)
    }

    #[inline]
    pub(crate) fn set(&mut self, sample: Cell, color: Rgb) {
        self.samples[sample] = color;
    }

    #[inline]
    pub(crate) fn blend(&mut self, sample: Cell, color: Rgb, opacity: f32) {
        self.samples[sample] = mix(self.samples[sample], color, opacity);
    }

    pub(crate) fn pixels(&self) -> Grid<Rgb> {
        Grid::from_fn(in_pixels(self.samples.size()), |pixel| self.average(pixel))
    }

    pub(crate) fn average(&self, pixel: Cell) -> Rgb {
        let colors = pixel_samples(pixel).map(|sample| self.samples[sample]);
        [0, 1, 2].map(|channel| {
            let sum: usize = colors.iter().map(|color| usize::from(color[channel])).sum();
            ((sum + colors.len() / 2) / colors.len()) as u8
        })
    }
}

pub(crate) fn to_png(pixels: &Grid<Rgb>) -> Result<Vec<u8>, Error> {
    let (mut bytes, [width, height]) = (Vec::new(), pixels.size());
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(Error::encoding)?;
    writer.write_image_data(pixels.values().as_flattened()).map_err(Error::encoding)?;
    writer.finish().map_err(Error::encoding)?;
    Ok(bytes)
}

/// The pixel that holds a sample, or a size in samples as one in pixels.
#[inline]
pub(crate) fn in_pixels([column, row]: Cell) -> Cell {
    [column / SAMPLES, row / SAMPLES]
}

#[inline]
pub(crate) fn pixel_samples([column, row]: Cell) -> [Cell; SAMPLES * SAMPLES] {
    std::array::from_fn(|index| [column * SAMPLES + index % SAMPLES, row * SAMPLES + index / SAMPLES])
}

#[inline]
pub(crate) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share + 0.5) as u8
    })
}
