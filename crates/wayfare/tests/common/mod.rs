//! What the engine's tests share: short ways to bake and to ask, random triangles, and oracles.

#![allow(dead_code, reason = "each test file uses its own part")]

pub(crate) mod damage;
pub(crate) mod maps;
pub(crate) mod oracle;

use wayfare::{Level, MeshStats, Path, PathOptions, Profile, Router, Shape, VolumeStats, Workers, World};
use wayfare_testing::Random;

/// A person, with cells of 0.15 m and a step of 0.45 m.
pub(crate) fn guard() -> Profile {
    Profile::walker(0.3, 1.8)
}

pub(crate) fn level_of(shapes: impl IntoIterator<Item = Shape>) -> Level {
    let mut level = Level::new();
    shapes.into_iter().for_each(|shape| level.add_shape(shape).unwrap());
    level
}

/// A world with no threads of its own, since tests already run side by side.
pub(crate) fn world_of(level: &Level) -> World {
    let mut world = World::new(level.clone());
    world.set_workers(Workers::new(1));
    world
}

pub(crate) fn try_bake(level: &Level, profile: Profile) -> wayfare::Result<Router> {
    let mut world = world_of(level);
    let id = world.add_profile(profile)?;
    world.router(id).cloned()
}

#[track_caller]
pub(crate) fn bake(level: &Level, profile: Profile) -> Router {
    try_bake(level, profile).unwrap()
}

pub(crate) fn mesh_stats(router: &Router) -> MeshStats {
    router.mesh().unwrap().stats()
}

pub(crate) fn volume_stats(router: &Router) -> VolumeStats {
    router.volume().unwrap().stats()
}

#[track_caller]
pub(crate) fn path(router: &Router, from: [f32; 3], to: [f32; 3]) -> Path {
    router.path(from, to, &PathOptions::new()).unwrap()
}

#[track_caller]
pub(crate) fn hugged_path(router: &Router, from: [f32; 3], to: [f32; 3]) -> Path {
    let mut path = path(router, from, to);
    router.hug_ground(&mut path).unwrap();
    path
}

/// Whether a path joins these very points, and not others that they were snapped to.
pub(crate) fn connects(router: &Router, from: [f32; 3], to: [f32; 3]) -> bool {
    let path = path(router, from, to);
    let near = |end: &[f32; 3], wanted| oracle::distance(*end, wanted) < 0.3;
    path.is_complete() && near(&path.points()[0], from) && near(path.points().last().unwrap(), to)
}

/// Points along a line through `corners`, at most `spacing` apart.
pub(crate) fn points_along(corners: &[[f32; 3]], spacing: f64) -> Vec<[f32; 3]> {
    let along = |pair: &[[f32; 3]]| {
        let (from, to) = (oracle::precise(pair[0]), oracle::precise(pair[1]));
        let pieces = (from.distance(to) / spacing) as u32 + 1;
        (0..=pieces).map(move |piece| from.lerp(to, f64::from(piece) / f64::from(pieces)).as_vec3().into())
    };
    corners.windows(2).flat_map(along).collect()
}

/// Triangles within `reach` of the origin: large and small, slivers, lines, points, and some whose
/// corners lie on a bake's grid.
pub(crate) fn soup(random: &mut Random, triangles: usize, reach: f32) -> Vec<Shape> {
    let triangle = |_| {
        let middle = random.point([-reach * 0.6; 3], [reach * 0.6; 3]);
        let size = [(); 3].map(|()| reach * random.pick(&[0.0, 0.001, 0.1, 0.4, 0.4, 0.4]));
        let grid = random.pick(&[None, None, Some(0.15), Some(0.25)]);
        let corners = [(); 3].map(|()| {
            let corner = [0, 1, 2].map(|axis| middle[axis] + random.between(-size[axis], size[axis]));
            grid.map_or(corner, |grid: f32| corner.map(|value| (value / grid).round() * grid))
        });
        Shape::triangles(corners, [[0, 1, 2]])
    };
    (0..triangles).map(triangle).collect()
}

pub(crate) fn sorted<T: PartialOrd>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_by(|a, b| a.partial_cmp(b).unwrap());
    items
}
