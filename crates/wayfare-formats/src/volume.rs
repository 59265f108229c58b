//! The upright volumes that scenes give to areas and to changes.

use wayfare::{Bounds, Transform, UpAxis, Zone};

use crate::error::{Result, refuse};
use crate::solid::Outline;

/// It is written in the level's own axes. All but [`to_engine`](Self::to_engine) takes it to have Y up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Volume {
    Box(Bounds),
    Cylinder { base: [f32; 3], radius: f32, height: f32 },
    Prism { outline: Vec<[f32; 2]>, bottom: f32, top: f32 },
}

impl Volume {
    pub(crate) fn to_engine(&self, up: UpAxis) -> Result<Self> {
        Ok(match *self {
            Self::Box(Bounds { min, max }) if !(0..3).all(|axis| min[axis] <= max[axis]) => {
                refuse!("a box runs from {min:?} to {max:?}; give its least corner as min")
            }
            Self::Box(bounds) => Self::Box(up.transform().apply_to_bounds(bounds)),
            Self::Cylinder { base, radius, height } => {
                Self::Cylinder { base: up.to_engine(base), radius, height }
            }
            Self::Prism { ref outline, bottom, top } => {
                let seen_from_above =
                    |&[x, other]: &[f32; 2]| [x, if up == UpAxis::Z { 0.0 - other } else { other }];
                Self::Prism { outline: outline.iter().map(seen_from_above).collect(), bottom, top }
            }
        })
    }

    /// As geometry, still in the level's own axes.
    pub(crate) fn to_outline(&self) -> Result<Outline> {
        match self.to_engine(UpAxis::Y)? {
            Self::Box(bounds) => Ok(Outline::cuboid(bounds)),
            Self::Cylinder { base, radius, height } if radius > 0.0 && height > 0.0 => {
                Ok(Outline::cylinder(base, radius, height))
            }
            Self::Cylinder { radius, height, .. } => {
                refuse!(
                    "a cylinder has a radius of {radius} and a height of {height}, but both must be above 0"
                )
            }
            Self::Prism { .. } => refuse!("a prism cannot be geometry; give its corners as convex"),
        }
    }

    pub(crate) fn into_zone(self) -> Zone {
        match self {
            Self::Box(Bounds { min, max }) => Zone::cuboid(min, max),
            Self::Cylinder { base, radius, height } => Zone::cylinder(base, radius, height),
            Self::Prism { outline, bottom, top } => Zone::prism(outline, bottom, top),
        }
    }

    /// The upright axis through the middle of its box.
    pub(crate) fn pivot(&self) -> Pivot {
        match self {
            Self::Box(bounds) => Pivot::of(*bounds),
            Self::Cylinder { base, .. } => Pivot([base[0], base[2]]),
            Self::Prism { outline, .. } => Pivot([0, 1].map(|axis| {
                let along = || outline.iter().map(|corner| corner[axis]);
                along().fold(f32::MAX, f32::min).midpoint(along().fold(f32::MIN, f32::max))
            })),
        }
    }

    /// The same, turned about its own pivot.
    pub(crate) fn turned(self, degrees: f32) -> Self {
        let turn = self.pivot().turn(degrees);
        let (outline, bottom, top) = match self {
            Self::Box(Bounds { min: [x0, bottom, z0], max: [x1, top, z1] }) if degrees != 0.0 => {
                (vec![[x0, z0], [x1, z0], [x1, z1], [x0, z1]], bottom, top)
            }
            Self::Prism { outline, bottom, top } => (outline, bottom, top),
            unchanged => return unchanged,
        };
        let corners = outline.into_iter().map(|[x, z]| turn.apply([x, 0.0, z]));
        Self::Prism { outline: corners.map(|[x, _, z]| [x, z]).collect(), bottom, top }
    }
}

/// The x and z of an upright axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pivot([f32; 2]);

impl Pivot {
    pub(crate) fn of(Bounds { min, max }: Bounds) -> Self {
        Self([0, 2].map(|axis| min[axis].midpoint(max[axis])))
    }

    pub(crate) fn moved(self, by: [f32; 3]) -> Self {
        Self([self.0[0] + by[0], self.0[1] + by[2]])
    }

    /// Counter-clockwise seen from above.
    pub(crate) fn turn(self, degrees: f32) -> Transform {
        let [x, z] = self.0;
        if degrees == 0.0 {
            return Transform::IDENTITY;
        }
        Transform::IDENTITY.moved([-x, 0.0, -z]).rotated([0.0, 1.0, 0.0], degrees).moved([x, 0.0, z])
    }
}
