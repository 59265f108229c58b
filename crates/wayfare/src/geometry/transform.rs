//! Placing geometry: affine transforms, and the turn from a file's up axis to the engine's.

use glam::{DAffine3, DMat3, DMat4};

use super::Bounds;
use crate::math::{DVec3, Vec3, sine_and_cosine};

/// Which way is up in a file. The engine itself always has Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in glTF, Godot, Bevy and Unity.
    #[default]
    Y,
    /// As in Blender, 3ds Max and most CAD.
    Z,
}

impl UpAxis {
    /// Turns a point from these axes into the engine's.
    pub fn to_engine(self, point: impl Into<[f32; 3]>) -> [f32; 3] {
        let [x, y, z] = point.into();
        match self {
            Self::Y => [x, y, z],
            Self::Z => [x, z, 0.0 - y],
        }
    }

    /// Turns a point from the engine's axes into these.
    pub fn from_engine(self, point: impl Into<[f32; 3]>) -> [f32; 3] {
        let [x, y, z] = point.into();
        match self {
            Self::Y => [x, y, z],
            Self::Z => [x, 0.0 - z, y],
        }
    }

    /// [`to_engine`](Self::to_engine) as a transform.
    pub fn transform(self) -> Transform {
        match self {
            Self::Y => Transform::IDENTITY,
            Self::Z => Transform::IDENTITY.rotated([1.0, 0.0, 0.0], -90.0),
        }
    }
}

/// Any mix of scaling, rotating, mirroring and moving. Steps apply in the order written.
///
/// ```
/// use wayfare::Transform;
///
/// let place = Transform::IDENTITY.scaled([2.0; 3]).rotated([0.0, 1.0, 0.0], 90.0).moved([10.0, 0.0, 0.0]);
/// assert_eq!(place.apply([1.0, 0.0, 0.0]), [10.0, 0.0, -2.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform(DAffine3);

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self(DAffine3::IDENTITY);

    /// From the four columns of a matrix, as glTF stores it. The last row is ignored.
    pub fn from_columns(columns: [[f32; 4]; 4]) -> Self {
        Self(DAffine3::from_mat4(DMat4::from_cols_array_2d(&columns.map(|column| column.map(f64::from)))))
    }

    /// Then scales each axis. A negative factor mirrors.
    pub fn scaled(self, factors: impl Into<[f32; 3]>) -> Self {
        self.then(Self(DAffine3::from_scale(precise(factors))))
    }

    /// Then rotates about `axis`, counter-clockwise when the axis points at the viewer.
    pub fn rotated(self, axis: impl Into<[f32; 3]>, degrees: f32) -> Self {
        let (axis, (sine, cosine)) = (precise(axis).normalize(), sine_and_cosine(degrees.into()));
        let [x, y, z] = DVec3::AXES
            .map(|unit| unit * cosine + axis.cross(unit) * sine + axis * (axis.dot(unit) * (1.0 - cosine)));
        self.then(Self(DAffine3::from_mat3(DMat3::from_cols(x, y, z))))
    }

    /// Then moves by `offset`.
    pub fn moved(self, offset: impl Into<[f32; 3]>) -> Self {
        self.then(Self(DAffine3::from_translation(precise(offset))))
    }

    /// Then applies `next`.
    pub fn then(self, next: Self) -> Self {
        Self(next.0 * self.0)
    }

    /// Where a point ends up.
    pub fn apply(&self, point: impl Into<[f32; 3]>) -> [f32; 3] {
        self.0.transform_point3(precise(point)).as_vec3().into()
    }

    /// The least box that holds where a box ends up.
    pub fn apply_to_bounds(&self, bounds: Bounds) -> Bounds {
        Bounds::around(bounds.corners().map(|corner| self.apply(corner).into()))
    }

    pub(crate) fn mirrors(&self) -> bool {
        self.0.matrix3.determinant() < 0.0
    }

    /// Whether upright lines stay upright and level planes level, but for the rounding of an `f32` matrix.
    pub(crate) fn keeps_upright(&self) -> bool {
        let [x, y, z] = self.0.matrix3.to_cols_array_2d().map(|column| DVec3::from(column).abs());
        [(x.y, x), (y.x, y), (y.z, y), (z.y, z)].iter().all(|(tilt, axis)| *tilt <= 1e-6 * axis.max_element())
    }

    /// Then moves by an offset that an `f32` may not hold.
    pub(crate) fn moved_exactly(self, offset: DVec3) -> Self {
        self.then(Self(DAffine3::from_translation(offset)))
    }

    pub(crate) fn to_numbers(self) -> [f64; 12] {
        self.0.to_cols_array()
    }

    pub(crate) fn from_numbers(numbers: [f64; 12]) -> Self {
        Self(DAffine3::from_cols_array(&numbers))
    }

    /// If boxes along the axes stay so, the least factor by which a side grows.
    pub(crate) fn scale_along_axes(&self) -> Option<f32> {
        let columns = self.0.matrix3.to_cols_array_2d().map(|column| DVec3::from(column).abs());
        let aligned = columns.iter().all(|column| column.max_element() == column.element_sum());
        aligned.then(|| DVec3::from(columns.map(DVec3::max_element)).min_element() as f32)
    }
}

fn precise(point: impl Into<[f32; 3]>) -> DVec3 {
    Vec3::from(point.into()).as_dvec3()
}
