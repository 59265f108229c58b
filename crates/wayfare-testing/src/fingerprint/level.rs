//! The level behind the pinned hash. It has every kind of shape, on both sides of the origin.

use wayfare::{Level, Shape, Transform};

use crate::Random;
use crate::pieces::{Hills, house, level_of, placed, ramp, spiral, turn, wall};

/// Half the side of the level, in metres.
pub(super) const REACH: f32 = 24.0;

pub(super) fn build() -> Level {
    let mut random = Random::new(1);
    let mut shapes = vec![Shape::cuboid([-REACH, -1.0, -REACH], [REACH, 0.0, REACH])];
    shapes.extend(buildings());
    shapes.push(terrain(&mut random));
    shapes.extend(clutter(&mut random));
    let mut level = level_of(shapes);
    level.add_voxels(0.5, rubble(&mut random)).expect("the voxels are sound");
    level
}

fn buildings() -> Vec<Shape> {
    let mut shapes = placed(house(3), turn(17.0).moved([-21.0, 0.0, -17.0]));
    shapes.extend(placed(spiral(1.5, 4.5, 4.0, 2), Transform::IDENTITY.moved([12.0, 0.0, -14.0])));
    shapes.push(ramp(6.0, 3.0, 3.0).transformed(turn(-70.0).moved([4.0, 0.0, -8.0])));
    shapes.push(wall([8.0, -3.0], [21.0, -1.3], 0.0, 4.0));
    shapes
}

fn terrain(random: &mut Random) -> Shape {
    Hills::new(random, 31, 0.7, 8, 3.0).shape().transformed(Transform::IDENTITY.moved([2.0, -0.9, 2.0]))
}

fn clutter(random: &mut Random) -> Vec<Shape> {
    let piece = |index: usize| {
        let shape = match index % 4 {
            0 => Shape::cuboid([0.0; 3], random.point([0.5; 3], [3.0; 3])),
            1 => Shape::sphere([0.0; 3], random.between(0.5, 1.5)),
            2 => Shape::capsule([0.0; 3], random.point([-2.0; 3], [2.0; 3]), random.between(0.2, 0.7)),
            _ => Shape::convex([(); 9].map(|()| random.point([-1.5; 3], [1.5; 3]))),
        };
        let place = Transform::IDENTITY
            .scaled([random.pick(&[1.0, -1.0]), 1.0, 1.0])
            .rotated(random.point([-0.3, 1.0, -0.3], [0.3, 1.0, 0.3]), random.between(0.0, 360.0))
            .moved(random.point([-21.0, 0.0, 3.0], [-2.0, 1.0, 15.0]));
        shape.transformed(place)
    };
    (0..16).map(piece).collect()
}

fn rubble(random: &mut Random) -> Vec<[i32; 3]> {
    (0..200)
        .map(|_| [random.below(30) as i32 - 40, random.below(6) as i32, random.below(8) as i32 + 36])
        .collect()
}
