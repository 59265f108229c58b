//! Painting labels, each on a plate that its colour stands out from.

use glam::Vec3;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width};
use wayfare::Color;

use crate::camera::Camera;
use crate::canvas::{Rgb, SAMPLES, mix};
use crate::grid::{Cell, Grid, cells};
use crate::scene::Scene;

const WEIGHT: FontWeight = FontWeight::Regular;
const HEIGHT: RasterHeight = RasterHeight::Size16;
const LETTER: Cell = [get_raster_width(WEIGHT, HEIGHT), HEIGHT.val()];
/// The pixels of a plate round its text.
const PADDING: Cell = [4, 1];
/// A longer text ends in dots.
const MOST_LETTERS: usize = 48;
const PALE_PLATE: Rgb = [252, 250, 245];
const DARK_PLATE: Rgb = [18, 20, 26];
const PLATE_OPACITY: f32 = 0.92;
/// The font's strokes are thinner than a pixel, and would be grey without this gain.
const BOLDNESS: f32 = 1.4;

struct Plate {
    corner: Cell,
    size: Cell,
}

pub(crate) fn paint(scenes: &[&Scene], camera: &Camera, pixels: &mut Grid<Rgb>) {
    let mut plates: Vec<Plate> = Vec::new();
    for (position, label) in scenes.iter().flat_map(|scene| scene.labels()) {
        let Some([foot, _]) = camera.project_line([camera.world_to_view(position); 2]) else { continue };
        let letters = letters(&label.text);
        let plate = Plate::above(
            [foot.x, foot.y].map(|samples| samples / SAMPLES as f64),
            letters.len(),
            pixels.size(),
        );
        if let Some(plate) = plate.filter(|plate| !plates.iter().any(|other| other.overlaps(plate))) {
            plate.paint(&letters, label.color, pixels);
            plates.push(plate);
        }
    }
}

fn letters(text: &str) -> Vec<RasterizedChar> {
    let is_long = text.chars().nth(MOST_LETTERS).is_some();
    let shown = text.chars().take(MOST_LETTERS).chain(if is_long { "..." } else { "" }.chars());
    let raster = |letter| get_raster(letter, WEIGHT, HEIGHT);
    let spaced = shown.map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    spaced.filter_map(|letter| raster(letter).or_else(|| raster(char::REPLACEMENT_CHARACTER))).collect()
}

impl Plate {
    /// It is moved into the picture, unless its foot is outside.
    fn above(foot: [f64; 2], letters: usize, picture: Cell) -> Option<Self> {
        let size = [letters * LETTER[0] + 2 * PADDING[0], LETTER[1] + 2 * PADDING[1]];
        let wanted = [foot[0] - size[0] as f64 / 2.0, foot[1] - size[1] as f64];
        let corner = [0, 1].map(|axis| (wanted[axis] as usize).min(picture[axis].saturating_sub(size[axis])));
        let is_inside = (0..2).all(|axis| (0.0..=picture[axis] as f64).contains(&foot[axis]));
        (letters > 0 && is_inside).then_some(Self { corner, size })
    }

    fn overlaps(&self, other: &Self) -> bool {
        let starts_before =
            |one: &Self, other: &Self, axis: usize| one.corner[axis] < other.corner[axis] + other.size[axis];
        (0..2).all(|axis| starts_before(self, other, axis) && starts_before(other, self, axis))
    }

    fn paint(&self, letters: &[RasterizedChar], [red, green, blue, _]: Color, pixels: &mut Grid<Rgb>) {
        let ink = [red, green, blue];
        let brightness = Vec3::from(ink.map(f32::from)).dot(Vec3::new(0.3, 0.59, 0.11));
        let mut blend = |[column, row]: Cell, color: Rgb, opacity: f32| {
            let pixel = [self.corner[0] + column, self.corner[1] + row];
            if let Some(behind) = pixels.get(pixel) {
                pixels[pixel] = mix(behind, color, opacity);
            }
        };
        for cell in cells(self.size) {
            let from_corner: usize =
                (0..2).map(|axis| cell[axis].min(self.size[axis] - 1 - cell[axis])).sum();
            let rounded = (from_corner as f32 / 2.0).min(1.0);
            blend(cell, if brightness < 128.0 { PALE_PLATE } else { DARK_PLATE }, PLATE_OPACITY * rounded);
        }
        for (number, letter) in letters.iter().enumerate() {
            for [column, row] in cells(LETTER) {
                let cover = f32::from(letter.pixel(column, row).unwrap_or(0)) / f32::from(u8::MAX);
                blend(
                    [PADDING[0] + number * LETTER[0] + column, PADDING[1] + row],
                    ink,
                    (BOLDNESS * cover).min(1.0),
                );
            }
        }
    }
}
