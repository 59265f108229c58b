//! The pieces that generated levels are built from. Each starts at the origin unless it is given a place.

use wayfare::{Level, Shape, Transform};

use crate::Random;

/// The thickness of a floor, in metres.
pub const SLAB: f32 = 0.3;

/// From one floor of a [`house`] to the next, in metres.
pub const STOREY: f32 = 3.5;

/// The side of a [`house`], in metres.
pub const HOUSE: f32 = 16.0;

/// A level of shapes that are known to be sound.
pub fn level_of(shapes: impl IntoIterator<Item = Shape>) -> Level {
    let mut level = Level::new();
    for shape in shapes {
        level.add_shape(shape).expect("a generated shape is sound");
    }
    level
}

/// A turn about the upright axis.
pub fn turn(degrees: f32) -> Transform {
    Transform::IDENTITY.rotated([0.0, 1.0, 0.0], degrees)
}

/// The shapes, all put elsewhere.
pub fn placed(shapes: impl IntoIterator<Item = Shape>, place: Transform) -> Vec<Shape> {
    shapes.into_iter().map(|shape| shape.transformed(place)).collect()
}

/// A face of no thickness, whose front is where its corners run counter-clockwise.
pub fn quad(corners: [[f32; 3]; 4]) -> Shape {
    Shape::triangles(corners, [[0, 1, 2], [0, 2, 3]])
}

/// A floor of no thickness between two corners, given as x and z.
pub fn floor([west, north]: [f32; 2], [east, south]: [f32; 2], height: f32) -> Shape {
    quad([[west, height, north], [west, height, south], [east, height, south], [east, height, north]])
}

/// A wall of no thickness between two ends, given as x and z.
pub fn wall(from: [f32; 2], to: [f32; 2], bottom: f32, top: f32) -> Shape {
    quad([[from[0], bottom, from[1]], [to[0], bottom, to[1]], [to[0], top, to[1]], [from[0], top, from[1]]])
}

/// A slope of no thickness that climbs along x.
pub fn ramp(run: f32, rise: f32, width: f32) -> Shape {
    quad([[0.0, 0.0, 0.0], [0.0, 0.0, width], [run, rise, width], [run, rise, 0.0]])
}

/// Open stairs that climb along x.
pub fn stairs(steps: usize, run: f32, rise: f32, width: f32) -> Vec<Shape> {
    let corner = |step: usize, z: f32| {
        let share = step as f32 / steps as f32;
        [run * share, rise * share, z]
    };
    (0..steps).map(|step| Shape::cuboid(corner(step, 0.0), corner(step + 1, width))).collect()
}

/// A ramp that winds up round the origin, starting and ending along x.
pub fn spiral(inner: f32, outer: f32, rise_per_turn: f32, turns: usize) -> Vec<Shape> {
    const PIECES: usize = 36;
    let corner = |piece: usize, radius: f32| {
        let share = piece as f32 / PIECES as f32;
        turn(360.0 * share).apply([radius, rise_per_turn * share, 0.0])
    };
    let piece =
        |at| quad([corner(at, inner), corner(at, outer), corner(at + 1, outer), corner(at + 1, inner)]);
    (0..turns * PIECES).map(piece).collect()
}

/// A house with a door, windows, a wall across each storey, and stairs up to its flat roof.
pub fn house(storeys: usize) -> Vec<Shape> {
    let storey = |number: usize| {
        // Flights alternate between two walls, so that none has another over it.
        let side = turn(180.0 * (number % 2) as f32);
        let to_middle = Transform::IDENTITY.moved([-HOUSE / 2.0, 0.0, -HOUSE / 2.0]);
        let place = to_middle.then(side).moved([HOUSE / 2.0, number as f32 * STOREY, HOUSE / 2.0]);
        placed(storey_of_house(number == 0), place)
    };
    (0..storeys).flat_map(storey).collect()
}

fn storey_of_house(has_door: bool) -> Vec<Shape> {
    const WALL: f32 = 0.3;
    const STAIRWELL: f32 = 3.5;
    let (top, far) = (STOREY - SLAB, HOUSE - WALL);
    let mut shapes = placed(stairs(14, 7.0, STOREY, STAIRWELL), Transform::IDENTITY.moved([4.5, 0.0, 0.0]));
    shapes.extend([
        Shape::cuboid([0.0, top, STAIRWELL], [HOUSE, STOREY, HOUSE]),
        Shape::cuboid([0.0, top, 0.0], [4.5, STOREY, STAIRWELL]),
        Shape::cuboid([11.5, top, 0.0], [HOUSE, STOREY, STAIRWELL]),
        Shape::cuboid([0.0, 0.0, 0.0], [HOUSE, top, WALL]),
        Shape::cuboid([0.0, 0.0, far], [HOUSE, top, HOUSE]),
        Shape::cuboid([far, 0.0, 0.0], [HOUSE, top, HOUSE]),
        Shape::cuboid([0.0, 0.0, 0.0], [WALL, top, 4.0]),
        Shape::cuboid([0.0, 0.0, 7.0], [WALL, top, HOUSE]),
        Shape::cuboid([0.0, 0.0, 8.0], [11.0, top, 8.0 + WALL]),
    ]);
    shapes.extend((!has_door).then(|| Shape::cuboid([0.0, 0.0, 4.0], [WALL, 1.2, 7.0])));
    shapes
}

/// Rolling ground, as a square of heights.
#[derive(Clone, Debug)]
pub struct Hills {
    columns: usize,
    spacing: f32,
    heights: Vec<f32>,
}

impl Hills {
    /// Hills from 0 to `height` metres, whose tops lie at least `width` columns apart.
    pub fn new(random: &mut Random, columns: usize, spacing: f32, width: usize, height: f32) -> Self {
        let knots = columns / width + 2;
        let tops: Vec<_> = (0..knots * knots).map(|_| random.between(0.0, height)).collect();
        let blend = |from: f32, to: f32, column: usize| {
            let share = (column % width) as f32 / width as f32;
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        let heights = (0..columns * columns).map(|index| {
            let (column, row) = (index % columns, index / columns);
            let knot = row / width * knots + column / width;
            let along_row = |knot: usize| blend(tops[knot], tops[knot + 1], column);
            blend(along_row(knot), along_row(knot + knots), row)
        });
        Self { columns, spacing, heights: heights.collect() }
    }

    /// Its triangles.
    pub fn shape(&self) -> Shape {
        Shape::height_field(self.columns, self.spacing, self.heights.iter().copied())
    }

    /// The point of its triangles over or under `point`.
    pub fn surface(&self, [x, _, z]: [f32; 3]) -> [f32; 3] {
        let [(column, east), (row, south)] = [x, z].map(|metres| {
            let square = ((metres / self.spacing) as usize).min(self.columns - 2);
            (square, metres / self.spacing - square as f32)
        });
        let at = |right: usize, down: usize| self.heights[(row + down) * self.columns + column + right];
        let height = if east + south <= 1.0 {
            at(0, 0) + (at(1, 0) - at(0, 0)) * east + (at(0, 1) - at(0, 0)) * south
        } else {
            at(1, 1) + (at(0, 1) - at(1, 1)) * (1.0 - east) + (at(1, 0) - at(1, 1)) * (1.0 - south)
        };
        [x, height, z]
    }
}
