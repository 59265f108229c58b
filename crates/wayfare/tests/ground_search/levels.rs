//! Random levels and filters.

use wayfare::{
    Area, Filter, Flags, GroundPoint, Level, Mark, Profile, Random, Router, Shape, Transform, World, Zone,
};

pub(crate) fn between(random: &mut Random, low: f32, high: f32) -> f32 {
    low + (high - low) * random.fraction()
}

pub(crate) fn area(number: u8) -> Area {
    Area::new(number).unwrap()
}

/// How a random level is made.
#[derive(Clone, Copy)]
pub(crate) struct Yard {
    pub(crate) side: f32,
    pub(crate) walls: usize,
    pub(crate) zones: usize,
    /// Whether a second storey is reached by two ramps.
    pub(crate) upstairs: bool,
}

impl Yard {
    /// With an even seed everything lies on whole metres, so that many corners line up exactly.
    pub(crate) fn bake(self, seed: u64) -> Router {
        let (random, side, mut level) = (&mut Random::new(seed), self.side, Level::new());
        let on_grid = seed.is_multiple_of(2);
        let mut number = |low: f32, high: f32| {
            Some(between(random, low, high)).map(|value| if on_grid { value.round() } else { value }).unwrap()
        };
        level
            .add_shape(Shape::triangles(
                [[0.0, 0.0, 0.0], [0.0, 0.0, side], [side, 0.0, side], [side, 0.0, 0.0]],
                [[0, 1, 2], [0, 2, 3]],
            ))
            .unwrap();
        for _ in 0..self.walls {
            let turn = if on_grid { 90.0 * number(0.0, 1.0) } else { number(0.0, 180.0) };
            let place = Transform::IDENTITY.rotated([0.0, 1.0, 0.0], turn).moved([
                number(0.0, side),
                0.0,
                number(0.0, side),
            ]);
            let (length, height) = (number(1.0, 8.0), if self.upstairs { number(2.0, 6.0) } else { 3.0 });
            level
                .add_shape(Shape::cuboid([0.0, -1.0, 0.0], [length, height, 0.5]).transformed(place))
                .unwrap();
        }
        if self.upstairs {
            let deck = [
                [8.0, 3.0, 4.0],
                [8.0, 3.0, side - 4.0],
                [side - 8.0, 3.0, side - 4.0],
                [side - 8.0, 3.0, 4.0],
            ];
            let west = [[2.0, 0.0, 4.0], [2.0, 0.0, 8.0], [8.0, 3.0, 8.0], [8.0, 3.0, 4.0]];
            for corners in [deck, west, west.map(|[x, y, z]| [side - x, y, side - z])] {
                level.add_shape(Shape::triangles(corners, [[0, 1, 2], [0, 2, 3]])).unwrap();
            }
        }
        for index in 0..self.zones {
            let mark =
                Mark::new(area(1 + index as u8 % 3)).with_flags(Flags::from_bits(number(0.0, 3.4) as u32));
            // Off the grid, or two zones could touch at a corner, which the oracle would slip through.
            let (x, z) = (
                number(-2.0, side - 4.0) + 0.037 * index as f32,
                number(-2.0, side - 4.0) + 0.037 * index as f32,
            );
            let zone = match index % 3 {
                0 => Zone::cuboid([x, -1.0, z], [x + number(2.0, 18.0), 1.0, z + number(2.0, 6.0)]),
                1 => Zone::cylinder([x, -1.0, z], number(2.0, 5.0), 9.0),
                _ => Zone::prism(
                    [[x, z], [x + 12.0, z + 3.0], [x + 4.0, z + 4.0], [x + 2.0, z + 13.0]],
                    -1.0,
                    9.0,
                ),
            };
            level.add_zone(zone, mark).unwrap();
        }
        let mut world = World::new(level);
        let walker = world.add_profile(Profile::walker(0.25, 1.8).with_speed(1.0)).unwrap();
        world.router(walker).unwrap().clone()
    }
}

/// Passes everything, or leaves out one flag.
pub(crate) fn random_filter(seed: u64) -> Filter {
    Filter::new().with_exclude_flags(Flags::from_bits(seed as u32 % 3))
}

/// The same with costs from a quarter to eight.
pub(crate) fn priced_filter(seed: u64) -> Filter {
    let random = &mut Random::new(seed);
    (1..4).fold(random_filter(seed), |filter, number| {
        filter.with_cost(area(number), [0.25, 0.6, 1.0, 1.5, 3.0, 8.0][between(random, 0.0, 5.99) as usize])
    })
}

pub(crate) fn random_points(router: &Router, filter: &Filter, seed: u64, count: usize) -> Vec<GroundPoint> {
    let (sampler, random) =
        (router.mesh().unwrap().filtered(filter).unwrap().sampler().unwrap(), &mut Random::new(seed));
    (0..count).map(|_| sampler.sample(random)).collect()
}
