//! Whole levels of any size, from a seed.

use wayfare::{Bounds, Level, Shape, Transform};

use crate::Random;
use crate::pieces::{HOUSE, Hills, floor, house, level_of, placed, turn};

/// A square of houses with one to four storeys, each turned its own way, with crates in the streets.
pub fn town(seed: u64, houses_along_a_side: usize) -> Level {
    const PLOT: f32 = 28.0;
    let mut random = Random::new(seed);
    let side = houses_along_a_side as f32 * PLOT;
    let mut shapes = vec![floor([0.0; 2], [side; 2], 0.0)];
    for plot in 0..houses_along_a_side * houses_along_a_side {
        let [x, z] = [plot % houses_along_a_side, plot / houses_along_a_side].map(|at| at as f32 * PLOT);
        let place = Transform::IDENTITY
            .moved([-HOUSE / 2.0, 0.0, -HOUSE / 2.0])
            .then(turn(random.between(0.0, 360.0)))
            .moved([x + PLOT / 2.0, 0.0, z + PLOT / 2.0]);
        shapes.extend(placed(house(1 + random.below(4)), place));
        for _ in 0..4 {
            let at = random.point([x + 2.0, 0.0, z + 2.0], [x + PLOT - 2.0, 0.0, z + 3.0]);
            let size = random.point([0.5; 3], [1.5; 3]);
            shapes
                .push(Shape::cuboid([0.0; 3], size).transformed(turn(random.between(0.0, 360.0)).moved(at)));
        }
    }
    level_of(shapes)
}

/// A square of hills, in places too steep to climb, with boulders and trunks.
pub fn terrain(seed: u64, metres: usize) -> Level {
    let mut random = Random::new(seed);
    let hills = Hills::new(&mut random, metres + 1, 1.0, 16, 14.0);
    let mut shapes = vec![hills.shape()];
    for index in 0..metres * metres / 400 {
        let [x, y, z] = hills.surface(random.point([3.0; 3], [metres as f32 - 3.0; 3]));
        shapes.push(match index % 2 {
            0 => Shape::sphere([x, y, z], random.between(1.0, 2.5)),
            _ => Shape::capsule([x, y, z], [x, y + random.between(4.0, 9.0), z], random.between(0.3, 0.6)),
        });
    }
    level_of(shapes)
}

/// A square of gentle hills with a house on every hectare, and walls and boulders between them. The hills
/// tell the ground's height.
pub fn countryside(seed: u64, metres: usize) -> (Level, Hills) {
    const PLOT: usize = 100;
    let mut random = Random::new(seed);
    let hills = Hills::new(&mut random, metres / 4 + 1, 4.0, 16, 12.0);
    let mut shapes = vec![hills.shape()];
    for plot in 0..(metres / PLOT) * (metres / PLOT) {
        let [x, z] = [plot % (metres / PLOT), plot / (metres / PLOT)].map(|at| (at * PLOT) as f32);
        let place = |random: &mut Random| {
            let spot = hills.surface(random.point([x + 15.0, 0.0, z + 15.0], [x + 85.0, 0.0, z + 85.0]));
            turn(random.between(0.0, 360.0)).moved(spot)
        };
        shapes.extend(placed(house(1 + random.below(2)), place(&mut random)));
        for index in 0..12 {
            let size = if index < 3 {
                [random.between(10.0, 30.0), 4.0, 0.6]
            } else {
                random.point([1.0; 3], [4.0; 3])
            };
            shapes.push(Shape::cuboid([0.0, -4.0, 0.0], size).transformed(place(&mut random)));
        }
    }
    (level_of(shapes), hills)
}

/// A cube of space with drifting plates and beams, made of voxels of one metre.
pub fn debris(seed: u64, metres: usize) -> Level {
    let mut random = Random::new(seed);
    let mut voxels = Vec::new();
    for _ in 0..metres * metres * metres / 1500 {
        let mut size = [(); 3].map(|()| 1 + random.below(16));
        size[random.below(3)] = 1 + random.below(2);
        let corner = size.map(|size| random.below(metres - size));
        voxels.extend((0..size[0] * size[1] * size[2]).map(|index| {
            let offset = [index % size[0], index / size[0] % size[1], index / size[0] / size[1]];
            [0, 1, 2].map(|axis| (corner[axis] + offset[axis]) as i32)
        }));
    }
    let mut level = Level::new();
    level.add_voxels(1.0, voxels).expect("the voxels are sound");
    level.set_bounds(Bounds::new([0.0; 3], [metres as f32; 3])).expect("the bounds are sound");
    level
}
