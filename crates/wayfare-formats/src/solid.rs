//! The geometry that a scene gives without a file.

use wayfare::{Bounds, Mark, Shape, Transform, UpAxis};

/// As many as a cylinder has in a zone.
const CYLINDER_SIDES: u8 = 16;

/// It is written in metres in the level's own axes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Solid {
    pub(crate) outline: Outline,
    pub(crate) transform: Transform,
    pub(crate) mark: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    /// One that needs no axis to be up.
    Free(Shape),
    /// One that is made with Y up, stands on the origin, and is then stood upright on a base.
    Upright(Shape, [f32; 3]),
}

impl Outline {
    pub(crate) fn cuboid(Bounds { min, max }: Bounds) -> Self {
        Self::Free(Shape::cuboid(min, max))
    }

    pub(crate) fn cylinder(base: [f32; 3], radius: f32, height: f32) -> Self {
        let corners = (0..CYLINDER_SIDES).flat_map(|side| {
            let degrees = 360.0 * f32::from(side) / f32::from(CYLINDER_SIDES);
            let turn = Transform::IDENTITY.rotated([0.0, 1.0, 0.0], degrees);
            [0.0, height].map(|y| turn.apply([radius, y, 0.0]))
        });
        Self::Upright(Shape::convex(corners), base)
    }
}

impl Solid {
    pub(crate) fn to_engine(&self, up: UpAxis) -> Shape {
        // Swapping the axes keeps a height field's rows on the positive side of its base.
        let swap = [[1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0]];
        let upright = if up == UpAxis::Z { Transform::from_columns(swap) } else { Transform::IDENTITY };
        let (shape, stand) = match &self.outline {
            Outline::Free(shape) => (shape, Transform::IDENTITY),
            Outline::Upright(shape, base) => (shape, upright.moved(*base)),
        };
        let shape = shape.clone().transformed(stand.then(self.transform).then(up.transform()));
        self.mark.into_iter().fold(shape, Shape::with_mark)
    }
}
