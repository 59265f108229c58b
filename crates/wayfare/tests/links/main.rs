//! Links that are placed, jumps that are found, and routes that take them or fly.

#[path = "../common/mod.rs"]
mod common;
mod flights;
mod jumps;
mod placed;
mod routes;

use common::{guard, level_of, world_of};
use wayfare::{Mode, Path, PathOptions, Profile, ProfileId, Shape, World};

/// A block whose top is at a height, between two corners seen from above.
fn roof(min: [f32; 2], max: [f32; 2], top: f32) -> Shape {
    Shape::cuboid([min[0], -9.0, min[1]], [max[0], top, max[1]])
}

fn world_with(shapes: impl IntoIterator<Item = Shape>, profile: Profile) -> (World, ProfileId) {
    let mut world = world_of(&level_of(shapes));
    let profile = world.add_profile(profile).unwrap();
    (world, profile)
}

/// Roofs of 10 by 10 m at x = 0, 20 and 40, and 0, 3 and 0 m high.
fn islands() -> (World, ProfileId) {
    world_with(
        [(0.0, 0.0), (20.0, 3.0), (40.0, 0.0)].map(|(x, top)| roof([x, 0.0], [x + 10.0, 10.0], top)),
        guard(),
    )
}

const WEST: [f32; 3] = [2.0, 0.0, 5.0];
const MIDDLE: [f32; 3] = [25.0, 3.0, 5.0];
const EAST: [f32; 3] = [48.0, 0.0, 5.0];

fn modes(path: &Path) -> Vec<Mode> {
    path.legs().map(|leg| leg.mode).collect()
}

fn path_with(world: &World, profile: ProfileId, [from, to]: [[f32; 3]; 2], options: PathOptions) -> Path {
    world.router(profile).unwrap().path(from, to, &options).unwrap()
}

fn apart(a: [f32; 3], b: [f32; 3]) -> f32 {
    common::oracle::distance(a, b) as f32
}
