//! Looks a level over for the mistakes that exporters make: the wrong up axis, the wrong unit, faces
//! wound backwards, and strays.
//!
//! These are guesses, so they only ever become warnings, or the explanation of an error.

use crate::area::Filter;
use crate::error::Error;
use crate::event::{Warning, WarningKind};
use crate::geometry::footprint::{extremes, normal_of};
use crate::geometry::{Bounds, Level, UpAxis};
use crate::math::{Compare, Vec3};
use crate::mesh::NavMesh;

/// Sums over a level's triangles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Diagnosis {
    /// The body's height, or a person's for a small flier. Sizes are judged against it.
    body_size: f32,
    /// The area that faces along each axis, and against it.
    facing: Vec3,
    backing: Vec3,
    walls: u32,
    /// Walls taller than [`TOWERING`] bodies.
    towering_walls: u32,
}

/// In a level saved in centimetres, this many bodies are a kerb.
const TOWERING: f32 = 8.0;

impl Diagnosis {
    pub(super) fn new(body_size: f32) -> Self {
        Self { body_size, facing: Vec3::ZERO, backing: Vec3::ZERO, walls: 0, towering_walls: 0 }
    }

    /// Counts a triangle in. Returns its box, and its normal with twice its area as length.
    #[inline(always)]
    pub(super) fn add(&mut self, corners: &[Vec3; 3]) -> (Bounds, Vec3) {
        let (normal, (low, high)) = (normal_of(corners), extremes(corners));
        self.facing += normal.max(Vec3::ZERO);
        self.backing -= normal.min(Vec3::ZERO);
        let is_wall = normal.y.abs() * 10.0 < normal.x.abs() + normal.z.abs();
        self.walls += u32::from(is_wall);
        self.towering_walls += u32::from(is_wall && high.y - low.y > TOWERING * self.body_size);
        (Bounds::new(low, high), normal)
    }

    pub(super) fn merged(self, other: &Self) -> Self {
        Self {
            facing: self.facing + other.facing,
            backing: self.backing + other.backing,
            walls: self.walls + other.walls,
            towering_walls: self.towering_walls + other.towering_walls,
            ..self
        }
    }

    /// Which way is up and how faces are wound matter only to those who `walk`.
    pub(super) fn warnings(&self, level: &Level, walk: bool) -> Vec<Warning> {
        let Some(extent) = level.geometry_bounds() else { return Vec::new() };
        let stray = stray_geometry(level, extent);
        let sideways = self.on_its_side(level, extent).filter(|_| walk);
        let backwards = self.wound_backwards().filter(|_| walk && sideways.is_none());
        [sideways, backwards, self.wrong_unit(extent), stray].into_iter().flatten().collect()
    }

    /// Adds the warnings about size to an error about size.
    pub(super) fn explain(&self, level: &Level, error: Error) -> Error {
        with_causes(error, &self.warnings(level, false))
    }

    fn on_its_side(&self, level: &Level, extent: Bounds) -> Option<Warning> {
        let (both, net) = (self.facing + self.backing, (self.facing - self.backing).abs());
        let size = extent.size();
        // Open ground has more area facing one way than the other. Closed solids have not, but
        // they are still flat as a whole.
        let open_ground = net.z > 2.0 * net.y && net.z > both.y && size.z < size.y;
        let flat = both.z > both.y && 2.0 * size.z < size.x.lesser(size.y);
        let other = if level.up_axis() == UpAxis::Y { "z" } else { "y" };
        (open_ground || flat).then(|| Warning {
            kind: WarningKind::UpAxis,
            message: format!("the level seems to lie on its side; if it was saved with {other} up, set the up axis to {other}"),
        })
    }

    fn wound_backwards(&self) -> Option<Warning> {
        (self.backing.y > 2.0 * self.facing.y).then(|| Warning {
            kind: WarningKind::Winding,
            message: format!(
                "{:.0}% of the level faces down, so its winding may be backwards; flip its faces, \
                 which reverses the order of each triangle's corners",
                100.0 * self.backing.y / (self.backing.y + self.facing.y)
            ),
        })
    }

    fn wrong_unit(&self, extent: Bounds) -> Option<Warning> {
        let size = extent.size().max_element();
        let message = if size > 300.0 * self.body_size && 2 * self.towering_walls > self.walls {
            let tall = TOWERING * self.body_size;
            format!(
                "the level is {size:.0} m across and most of its walls are over {tall:.0} m tall; if it was saved in centimetres, set the scale to 0.01"
            )
        } else if size < self.body_size {
            format!(
                "the whole level is only {size:.2} m across; if it was not saved in metres, set the scale"
            )
        } else {
            return None;
        };
        Some(Warning { kind: WarningKind::Scale, message })
    }
}

/// The error with some warnings as its likely causes.
pub(super) fn with_causes(error: Error, warnings: &[Warning]) -> Error {
    warnings.iter().fold(error, |error, warning| {
        Error::new(error.kind(), format!("{error}\nlikely cause: {warning}"))
            .fixed_by(warning.settings())
            .fixed_by(error.settings())
    })
}

/// Looks for ground that the cleanup has hidden by mistake.
pub(super) fn cleanup_warnings(mesh: &NavMesh, level: &Level) -> Vec<Warning> {
    /// Floors run on under buildings and rocks, but not this much of them.
    const SUSPECT_SHARE: f32 = 0.45;
    let buried = (mesh.buried_share() > SUSPECT_SHARE).then(|| Warning {
        kind: WarningKind::Buried,
        message: format!(
            "{:.0}% of the ground is inside closed solids and is ignored; if one is a room or a sky box, turn its faces inward or leave it out",
            100.0 * mesh.buried_share()
        ),
    });
    let lost =
        mesh.cleanup.seeds.iter().filter(|&&seed| {
            mesh.nearest_spot(seed.into(), mesh.default_extents(), &Filter::new()).is_none()
        });
    let lost = lost.map(|&seed| Warning {
        kind: WarningKind::Seed,
        message: format!(
            "the seed at {:?} has no ground near it; move it to where the body can stand",
            level.up_axis().from_engine(seed)
        ),
    });
    buried.into_iter().chain(lost).collect()
}

/// Finds geometry far outside the box that holds the bulk of the level.
fn stray_geometry(level: &Level, extent: Bounds) -> Option<Warning> {
    /// Triangles looked at to find the bulk.
    const SAMPLES: usize = 64;
    /// A stray is at least this many metres out, and this many times the bulk's size.
    const FAR: (f32, f32) = (1000.0, 100.0);

    let count = level.triangle_count();
    if level.bounds().is_some() || extent.size().max_element() < FAR.0 {
        return None;
    }
    let corners: Vec<_> =
        (0..count).step_by(count.div_ceil(SAMPLES)).flat_map(|index| level.triangle(index)).collect();
    let middle_range = |axis: usize| {
        let mut values: Vec<_> = corners.iter().map(|corner| corner[axis]).collect();
        values.sort_by(f32::total_cmp);
        (values[values.len() / 8], values[values.len() - 1 - values.len() / 8])
    };
    let ranges = [0, 1, 2].map(middle_range);
    let bulk = Bounds::new(ranges.map(|range| range.0), ranges.map(|range| range.1));
    let near = bulk.grown(Vec3::splat((bulk.size().max_element() * FAR.1).greater(FAR.0)));
    if near.union(extent) == near {
        return None;
    }
    let stray = (0..count)
        .flat_map(|index| level.triangle(index))
        .find(|&corner| !near.touches(&Bounds::new(corner, corner)))?;
    Some(Warning {
        kind: WarningKind::StrayGeometry,
        message: format!(
            "a stray triangle reaches {:?}, {:.0} m from the rest of the level; delete it, or set bounds round the rest",
            level.up_axis().from_engine(stray),
            stray.distance(stray.max(bulk.low()).min(bulk.high())),
        ),
    })
}
