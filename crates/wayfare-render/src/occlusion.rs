//! Ambient occlusion: how much of the sky is hidden from a point by the solids around it on the screen.
//!
//! Each probe looks at only a few neighbours, but the probes of a small tile all look at different ones.
//! An average over any tile of probes therefore has no noise.

use crate::grid::{Cell, Grid, cells};
use crate::surfaces::{Spot, Surfaces};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

/// Samples from one probe to the next. Occlusion changes slowly, so most samples need none of their own.
const SPACING: usize = 3;
/// Probes along a side of the tile that is averaged.
const TILE: usize = 3;
/// How many neighbours a probe looks at.
const LOOKS: usize = 12;
/// How far a probe looks, as a share of the screen's diagonal: about a storey, in a picture of a building.
const REACH: f32 = 0.035;
/// A neighbour must rise by this sine to count, so that gently curved ground stays clean.
const LEAST_RISE: f32 = 0.1;
/// At the foot of a wall, half the neighbours rise by about half. This makes that most of the sky.
const STRENGTH: f32 = 3.0;
/// A probe counts for a spot if it is within this many samples of the spot's plane.
const SAME_PLANE: f32 = 2.0;

#[derive(Clone, Copy)]
struct Probe {
    position: Vec3,
    hidden: f32,
}

/// A probe of the background, which is near no plane.
const NO_PROBE: Probe = Probe { position: Vec3::NAN, hidden: 0.0 };

pub(crate) struct Occlusion {
    probes: Grid<Probe>,
    /// [`SAME_PLANE`] in view space.
    tolerance: f32,
}

impl Occlusion {
    pub(crate) fn new(surfaces: &Surfaces) -> Self {
        let camera = &surfaces.camera;
        let reach = REACH * (camera.size[0] as f32).hypot(camera.size[1] as f32);
        let patterns: [_; TILE * TILE] = std::array::from_fn(|place| pattern(place, reach));
        let size = camera.size.map(|samples| samples.div_ceil(SPACING));
        let spot = |probe: Cell| surfaces.spot(probe.map(|index| index * SPACING));
        let mut probes = Grid::from_fn(size, |probe| {
            spot(probe).map_or(NO_PROBE, |spot| Probe { position: spot.position, hidden: 0.0 })
        });
        for probe @ [column, row] in cells(size) {
            let Some(spot) = spot(probe) else { continue };
            let neighbours =
                patterns[row % TILE * TILE + column % TILE].iter().filter_map(|&[across, down]| {
                    probes.get([column.wrapping_add_signed(across), row.wrapping_add_signed(down)])
                });
            let cover = neighbours.map(|other| cover(&spot, other.position, reach * camera.sample_size()));
            probes[probe].hidden = cover.sum::<f32>() * STRENGTH / LOOKS as f32;
        }
        Self { probes, tolerance: SAME_PLANE * camera.sample_size() }
    }

    /// The share of the sky that the spot at a sample sees, from 0 to 1.
    pub(crate) fn openness(&self, sample: Cell, spot: &Spot) -> f32 {
        let [left, top] = sample.map(|index| ((index + SPACING / 2) / SPACING).saturating_sub(TILE / 2));
        let (mut hidden, mut count) = (0.0, 0.0_f32);
        for row in top..top + TILE {
            for probe in (left..left + TILE).filter_map(|column| self.probes.get([column, row])) {
                if spot.height_of(probe.position).abs() < self.tolerance {
                    hidden += probe.hidden;
                    count += 1.0;
                }
            }
        }
        (1.0 - hidden / count.max(1.0)).max(0.0)
    }
}

/// The steps from a probe to its neighbours. Those of a whole tile make up one sunflower spiral.
fn pattern(place: usize, reach: f32) -> [[isize; 2]; LOOKS] {
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    std::array::from_fn(|look| {
        let seed = (look * TILE * TILE + place) as f32;
        let distance = 1.0 + seed / (LOOKS * TILE * TILE) as f32 * reach / SPACING as f32;
        (Vec2::from_angle(seed * golden_angle) * distance).to_array().map(|step| step.round() as isize)
    })
}

/// How steeply a neighbour rises over a spot, fading with distance so that far solids leave no halo.
#[inline]
fn cover(spot: &Spot, neighbour: Vec3, reach: f32) -> f32 {
    let distance = spot.position.distance(neighbour);
    let rise = spot.height_of(neighbour) / distance - LEAST_RISE;
    // `max` also turns the background's NaN into no cover.
    rise.max(0.0) * (1.0 - distance / (2.0 * reach)).max(0.0)
}
