//! Painting the solids: a warm sun, a cool sky, and fine outlines at creases and steps in depth.

use crate::canvas::{Canvas, Rgb, pixel_samples};
use crate::grid::Cell;
use crate::occlusion::Occlusion;
use crate::shadow::Sun;
use crate::surfaces::{Spot, Surfaces};
use glam::Vec3;

/// Linear light from the sun. With the sky's, it shows a lit floor a little brighter than its own colour.
const SUN: Vec3 = Vec3::new(1.15, 0.96, 0.68);
/// Linear light from above. It is blue so that shadows differ in hue, and need not be dark.
const SKY: Vec3 = Vec3::new(0.50, 0.58, 0.74);
/// Linear light from below, as if thrown back by sunlit ground.
const GROUND: Vec3 = Vec3::new(0.24, 0.22, 0.22);
/// The share of the sky's light that reaches even the deepest corner.
const LEAST_SKY: f32 = 0.3;
/// Light gained for each unit of view space upward, which tells storeys apart even from straight above.
const HEIGHT_GAIN: f32 = 0.9;
/// The least and the most that height adds. More would bleach the top, and less would drown the bottom.
const GAINS: [f32; 2] = [-0.4, 0.2];
/// The cosine of the least angle between faces that is outlined. At 35°, round towers stay smooth.
const CREASE: f32 = 0.82;
/// The least step in depth that is outlined, in samples.
const STEP: f32 = 5.0;
/// How much of its colour a sample at a crease keeps. The light already differs there, so a hint will do.
const CREASE_OUTLINE: f32 = 0.72;
/// The same at a step in depth, where two floors may be lit alike and only the outline parts them.
const STEP_OUTLINE: f32 = 0.35;

/// Paints some pixels anew, with the solids or else the background.
pub(crate) fn paint(
    surfaces: &Surfaces,
    sun: &Sun,
    occlusion: &Occlusion,
    pixels: impl Iterator<Item = Cell>,
    canvas: &mut Canvas,
) {
    let up = surfaces.camera.up();
    let shade = |sample: Cell| {
        let spot = surfaces.spot(sample)?;
        let sky = GROUND.lerp(SKY, 0.5 + 0.5 * spot.normal.dot(up));
        let openness = LEAST_SKY + (1.0 - LEAST_SKY) * occlusion.openness(sample, &spot);
        // Corners dim the sun too, though less, or they would not show on sunlit faces.
        let light = sky * openness + SUN * (sun.light(&spot) * openness.sqrt());
        let gain = (HEIGHT_GAIN * spot.position.dot(up)).clamp(GAINS[0], GAINS[1]);
        Some(lit(&spot, light * (1.0 + gain)))
    };
    for pixel in pixels {
        // Light hardly changes within a pixel, so samples of one face share theirs.
        let (mut face, mut color) = (None, None);
        for sample in pixel_samples(pixel) {
            if surfaces.face(sample) != face {
                (face, color) = (surfaces.face(sample), shade(sample));
            }
            if let Some(color) = color {
                let kept = outline(surfaces, sample);
                canvas.set(sample, color.map(|channel| (f32::from(channel) * kept) as u8));
            } else {
                canvas.set(sample, canvas.background(sample));
            }
        }
    }
}

/// Takes sRGB as the square root of linear light, which is close enough for shading.
fn lit(spot: &Spot, light: Vec3) -> Rgb {
    [0, 1, 2].map(|channel| (f32::from(spot.color[channel]) * light[channel].sqrt()) as u8)
}

/// How much of its colour a sample keeps. An edge is outlined on its upper and left side.
#[inline]
fn outline(surfaces: &Surfaces, sample @ [column, row]: Cell) -> f32 {
    let edge = |(spot, other): (Spot, Spot)| {
        let step = spot.height_of(other.position).abs().max(other.height_of(spot.position).abs());
        if step > STEP * surfaces.camera.sample_size() {
            STEP_OUTLINE
        } else if spot.normal.dot(other.normal) < CREASE {
            CREASE_OUTLINE
        } else {
            1.0
        }
    };
    [[column + 1, row], [column, row + 1]]
        .into_iter()
        .filter(|&neighbour| surfaces.face(neighbour) != surfaces.face(sample))
        .filter_map(|neighbour| surfaces.spot(sample).zip(surfaces.spot(neighbour)).map(edge))
        .fold(1.0, f32::min)
}
