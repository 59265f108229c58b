//! One palette for all frames, by splitting the colours again and again where they spread the most.
//!
//! Nothing is dithered: noise would shimmer, and would not compress.

use glam::Vec3;

use crate::canvas::Rgb;

/// The index of a pixel that keeps its colour. All those below it are colours.
pub(super) const CLEAR: u8 = u8::MAX;
/// Colours that agree in so many bits of each channel count as one.
const BITS: usize = 7;

pub(super) struct Palette {
    pub(super) colors: [Rgb; 256],
    /// By [`bin`].
    indices: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Shade {
    bin: usize,
    color: Vec3,
    weight: f32,
}

/// Shades that get one colour.
struct Cluster {
    shades: Vec<Shade>,
    mean: Vec3,
    /// The weighted sum of squared distances from the mean, for each channel.
    spread: Vec3,
}

impl Palette {
    pub(super) fn new(pixels: impl Iterator<Item = Rgb>) -> Self {
        let shades = shades(pixels);
        let mut clusters = vec![Cluster::new(shades.clone())];
        while clusters.len() < CLEAR.into() {
            clusters.sort_by(|one, other| one.spread.element_sum().total_cmp(&other.spread.element_sum()));
            let Some(halves) = clusters.last().and_then(Cluster::split) else { break };
            clusters.pop();
            clusters.extend(halves);
        }
        let mut palette = Self { colors: [Rgb::default(); 256], indices: vec![0; 1 << (3 * BITS)] };
        for (color, cluster) in palette.colors.iter_mut().zip(&clusters) {
            *color = cluster.mean.round().to_array().map(|channel| channel as u8);
        }
        for shade in shades {
            let gaps =
                clusters.iter().map(|cluster| cluster.mean.distance_squared(shade.color)).zip(0..CLEAR);
            palette.indices[shade.bin] =
                gaps.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(0, |gap| gap.1);
        }
        palette
    }

    /// For a colour that it was made from.
    #[inline]
    pub(super) fn index(&self, color: Rgb) -> u8 {
        self.indices[bin(color)]
    }
}

impl Cluster {
    fn new(shades: Vec<Shade>) -> Self {
        let weight: f32 = shades.iter().map(|shade| shade.weight).sum();
        let mean = shades.iter().map(|shade| shade.color * shade.weight).sum::<Vec3>() / weight;
        let spread =
            shades.iter().map(|shade| (shade.color - mean) * (shade.color - mean) * shade.weight).sum();
        Self { shades, mean, spread }
    }

    fn split(&self) -> Option<[Self; 2]> {
        let channel = self.spread.max_position();
        let (low, high): (Vec<_>, Vec<_>) =
            self.shades.iter().partition(|shade| shade.color[channel] < self.mean[channel]);
        (!low.is_empty() && !high.is_empty()).then(|| [low, high].map(Self::new))
    }
}

fn shades(pixels: impl Iterator<Item = Rgb>) -> Vec<Shade> {
    let mut bins = vec![(0_u32, Rgb::default()); 1 << (3 * BITS)];
    pixels.for_each(|color| bins[bin(color)] = (bins[bin(color)].0 + 1, color));
    let used = bins.into_iter().filter(|&(count, _)| count > 0);
    used.map(|(count, color)| Shade {
        bin: bin(color),
        color: color.map(f32::from).into(),
        weight: count as f32,
    })
    .collect()
}

#[inline]
fn bin(color: Rgb) -> usize {
    color.into_iter().fold(0, |bin, channel| bin << BITS | usize::from(channel) >> (8 - BITS))
}
