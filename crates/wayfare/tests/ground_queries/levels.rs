//! Random levels with storeys, ramps, turned boxes and zones, each under a few filters.

use std::sync::LazyLock;

use wayfare::{
    Area, BakeOptions, Filter, Flags, Ground, GroundPoint, Level, Mark, NavMesh, Profile, Random, Shape,
    Transform, Zone,
};

use super::oracle::Oracle;

const SIZE: f32 = 24.0;

pub(super) struct Case<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) ground: Ground<'a>,
    pub(super) oracle: Oracle,
    pub(super) random: Random,
    /// Metres by which an answer may differ from the oracle's.
    pub(super) tolerance: f64,
    corner: f32,
}

pub(super) fn bake(level: &Level) -> NavMesh {
    NavMesh::bake(level, &Profile::walker(0.3, 1.8), &BakeOptions::new()).unwrap().0
}

pub(super) fn for_each_case(mut check: impl FnMut(&mut Case)) {
    static MESHES: LazyLock<Vec<NavMesh>> = LazyLock::new(|| {
        let count = std::env::var("WAYFARE_LEVELS").map_or(8, |count| count.parse().unwrap());
        (0..count).map(random_mesh).collect()
    });
    for (seed, mesh) in (0..).zip(&*MESHES) {
        let mut random = Random::new(1000 + seed);
        let mut flags = || Flags::from_bits(1 + (random.fraction() * 7.0) as u32);
        let choosy = Filter::new().with_include_flags(flags()).with_exclude_flags(Flags::from_bits(4));
        for filter in [Filter::new(), Filter::new().with_exclude_flags(flags()), choosy] {
            let (oracle, corner) = (Oracle::new(mesh, &filter), corner_of(seed));
            if !oracle.faces.is_empty() {
                println!("level {seed}, {filter:?}");
                let (ground, tolerance) =
                    (mesh.filtered(&filter).unwrap(), 3e-4 + 1e-6 * f64::from(corner.abs()));
                check(&mut Case { mesh, ground, oracle, random: Random::new(seed), tolerance, corner });
            }
        }
    }
}

/// Some levels lie round the origin, and some where floats are coarse.
fn corner_of(seed: u64) -> f32 {
    [0.0, -11.3, 3.7, 2000.0][seed as usize % 4]
}

fn random_mesh(seed: u64) -> NavMesh {
    let (mut random, mut level, corner) = (Random::new(seed), Level::new(), corner_of(seed));
    let mut between = |low: f32, high: f32| low + (high - low) * random.fraction();
    let mut add = |shape: Shape| {
        level.add_shape(shape.transformed(Transform::IDENTITY.moved([corner, 0.0, corner]))).unwrap()
    };
    add(Shape::cuboid([0.0, -1.0, 0.0], [SIZE, 0.0, SIZE]));
    let (near, far) = (between(8.0, 10.0), between(14.0, 17.0));
    add(Shape::cuboid([near, 2.7, 3.0], [far, 3.0, 20.0]));
    add(Shape::cuboid([near, 5.7, 8.0], [22.0, 6.0, 13.0]));
    let ramp = [[1.0, 0.0, 4.0], [1.0, 0.0, 7.0], [near, 3.0, 7.0], [near, 3.0, 4.0]];
    add(Shape::triangles(ramp, [[0, 1, 2], [0, 2, 3]]));
    for index in 0..12 {
        let [x, z] = [between(0.05, 2.5), between(0.05, 1.0)];
        let block = Shape::cuboid([-x, -0.5, -z], [x, [0.2, 1.2, 5.0][index % 3], z]);
        let degrees = if index % 4 == 0 { 0.0 } else { between(0.0, 180.0) };
        let turned = Transform::IDENTITY.rotated([0.0, 1.0, 0.0], degrees);
        add(block.transformed(turned.moved([between(0.0, SIZE), 0.0, between(0.0, SIZE)])));
    }
    let mut zones = (0..8).map(|index| {
        let [x, z] = [0; 2].map(|_| corner + between(0.0, SIZE));
        let (size, lean, top) = (between(0.5, 5.0), between(-6.0, 6.0), between(1.0, 8.0));
        let zone = match index % 4 {
            0 => Zone::cuboid([x.round(), -1.0, z.round()], [x + size, top, z + size]),
            1 => Zone::cylinder([x, -1.0, z], size, top + 1.0),
            2 => Zone::prism([[x, z], [x + size, z + 1.0], [x + lean, z + 9.0]], -1.0, top),
            _ => Zone::prism([[x, z], [x + size / 100.0, z], [x + lean, z + 15.0]], -1.0, top),
        };
        (zone, Mark::new(Area::new(index).unwrap()).with_flags(Flags::from_bits(between(0.0, 8.0) as u32)))
    });
    zones.by_ref().take(4).for_each(|(zone, mark)| level.add_zone(zone, mark).unwrap());
    let mut mesh = bake(&level);
    zones.for_each(|(zone, mark)| mesh.mark_zone(&zone, mark).unwrap());
    mesh
}

impl Case<'_> {
    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.fraction()
    }

    fn below(&mut self, count: usize) -> usize {
        (self.between(0.0, count as f32) as usize).min(count - 1)
    }

    /// Anywhere in or round the level.
    pub(super) fn anywhere(&mut self) -> [f32; 3] {
        let [x, z] = [0; 2].map(|_| self.corner + self.between(-3.0, SIZE + 3.0));
        [x, self.between(-2.0, 9.0), z]
    }

    /// On the ground: a corner, a point of an edge or one inside, a third of the time each.
    pub(super) fn on_ground(&mut self) -> GroundPoint {
        let [face, edge, kind] = [self.oracle.faces.len(), 720, 3].map(|count| self.below(count));
        let shares = [self.between(0.0, 1.0), self.between(0.0, 1.0)];
        let edges = &self.oracle.faces[face].edges;
        let mix = |a: [f32; 3], b: [f32; 3], share: f32| {
            [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
        };
        let (edge, opposite) = (edges[edge % edges.len()], edges[(edge + 2) % edges.len()].from);
        let on_edge = mix(edge.from, edge.to, shares[0]);
        let point = [edge.from, on_edge, mix(on_edge, opposite, shares[1])][kind];
        self.ground.nearest_point(point).unwrap().unwrap()
    }

    /// Where to head from a point: often along an axis, or at or through a corner of its polygon.
    pub(super) fn target(&mut self, from: GroundPoint) -> [f32; 3] {
        let corners: Vec<_> = self.mesh.polygon(from.polygon).unwrap().corners().collect();
        let ([x, y, z], corner) = (from.point, corners[self.below(corners.len())]);
        match self.below(8) {
            0 => corner,
            1 => [x + (corner[0] - x) * 4.0, y, z + (corner[2] - z) * 4.0],
            2 => [x + self.between(-20.0, 20.0), y, z],
            3 => [x, y, z + self.between(-20.0, 20.0)],
            4 => [x + self.between(-0.05, 0.05), y, z + self.between(-0.05, 0.05)],
            5 => self.on_ground().point,
            _ => self.anywhere(),
        }
    }
}
