//! Random voxel maps as a dense grid, and brute force on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wayfare::{Bounds, Filter, Level, Mark, Path, Profile, Router, World, Zone};
use wayfare_testing::Random;

use crate::common::maps::voxels;

pub(crate) type Voxel = [i32; 3];

/// The map straddles the origin and ends within tiles, so it has seams and nodes that are cut short.
const MIN: Voxel = [-9, -4, -16];
const SIZE: Voxel = [26, 14, 24];

/// Voxels are one metre. A solid one is `None`.
pub(crate) struct Grid {
    voxels: Vec<Option<Mark>>,
    pub(crate) level: Level,
}

pub(crate) fn center(voxel: Voxel) -> [f32; 3] {
    voxel.map(|at| at as f32 + 0.5)
}

pub(crate) fn distance(a: [f32; 3], b: [f32; 3]) -> f64 {
    (0..3).map(|axis| f64::from(a[axis] - b[axis])).map(|gap| gap * gap).sum::<f64>().sqrt()
}

pub(crate) fn all_voxels() -> impl Iterator<Item = Voxel> {
    voxels(MIN, plus(MIN, SIZE))
}

/// At a metre a second, a cost is a length times its price.
pub(crate) fn point_flier() -> Profile {
    Profile::flier(0.0).with_voxel_size(1.0).with_speed(1.0)
}

pub(crate) fn router_of(level: &Level, profile: Profile) -> Router {
    let mut world = World::new(level.clone());
    let id = world.add_profile(profile).unwrap();
    world.router(id).unwrap().clone()
}

fn plus(a: Voxel, b: Voxel) -> Voxel {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

fn place_of(voxel: Voxel) -> Option<usize> {
    let [x, y, z] = [0, 1, 2].map(|axis| voxel[axis] - MIN[axis]);
    let inside = (0..3).all(|axis| (0..SIZE[axis]).contains(&[x, y, z][axis]));
    inside.then(|| ((x * SIZE[1] + y) * SIZE[2] + z) as usize)
}

fn random_box(random: &mut Random, size: Voxel) -> (Voxel, Voxel) {
    let min = [0, 1, 2].map(|axis| MIN[axis] + random.below((SIZE[axis] - size[axis] + 1) as usize) as i32);
    (min, plus(min, size))
}

impl Grid {
    /// Plates, a block of noise whose voxels touch at edges, and for odd seeds a wall across the whole map.
    pub(crate) fn new(seed: u64) -> Self {
        let (mut random, mut solid) = (Random::new(seed), Vec::new());
        for _ in 0..14 {
            let mut size = [(); 3].map(|()| 4 + random.below(10) as i32);
            size[random.below(3)] = 1;
            let (min, max) = random_box(&mut random, size);
            solid.extend(voxels(min, max));
        }
        let (min, max) = random_box(&mut random, [9; 3]);
        solid.extend(voxels(min, max).filter(|_| random.below(2) == 0));
        // It is diagonal, so its voxels touch only at their edges.
        solid.extend(all_voxels().filter(|[x, _, z]| seed % 2 == 1 && x + z == 6));

        let mut voxels: Vec<_> = all_voxels().map(|_| Some(Mark::default())).collect();
        solid.iter().for_each(|&voxel| voxels[place_of(voxel).unwrap()] = None);
        let mut level = Level::new();
        level.add_voxels(1.0, solid).unwrap();
        level.set_bounds(Bounds::new(MIN.map(|at| at as f32), plus(MIN, SIZE).map(|at| at as f32))).unwrap();
        Self { voxels, level }
    }

    /// Gives each mark two random boxes.
    pub(crate) fn with_zones(mut self, seed: u64, marks: &[Mark]) -> Self {
        let mut random = Random::new(seed + 1000);
        for &mark in marks.iter().chain(marks) {
            let size = [(); 3].map(|()| 4 + random.below(11) as i32);
            let (min, max) = random_box(&mut random, size);
            let zone = Zone::cuboid(min.map(|at| at as f32 + 0.25), max.map(|at| at as f32 - 0.25));
            self.level.add_zone(zone, mark).unwrap();
            for voxel in voxels(min, max) {
                self.voxels[place_of(voxel).unwrap()].iter_mut().for_each(|old| *old = mark);
            }
        }
        self
    }

    pub(crate) fn router(&self) -> Router {
        router_of(&self.level, point_flier())
    }

    pub(crate) fn mark(&self, voxel: Voxel) -> Option<Mark> {
        self.voxels[place_of(voxel)?]
    }

    fn price(&self, voxel: Voxel, filter: &Filter) -> Option<f64> {
        self.mark(voxel).filter(|mark| filter.passes(mark.flags)).map(|mark| filter.cost(mark.area).into())
    }

    pub(crate) fn random_voxels(&self, seed: u64, count: usize, filter: &Filter) -> Vec<Voxel> {
        let mut random = Random::new(seed + 2000);
        let voxels = std::iter::repeat_with(|| random_box(&mut random, [1; 3]).0);
        voxels.filter(|&voxel| self.price(voxel, filter).is_some()).take(count).collect()
    }

    /// Dijkstra between centres, to 26 neighbours. A diagonal needs its whole box open, so what it
    /// reaches is what a flood through faces does.
    pub(crate) fn costs_from(&self, start: Voxel, filter: &Filter) -> impl Fn(Voxel) -> f64 + use<> {
        let mut costs = vec![f64::INFINITY; self.voxels.len()];
        let mut open = BinaryHeap::from([(Reverse(0), start)]);
        costs[place_of(start).unwrap()] = 0.0;
        while let Some((Reverse(bits), voxel)) = open.pop() {
            let cost = f64::from_bits(bits);
            if cost > costs[place_of(voxel).unwrap()] {
                continue;
            }
            for step in voxels([-1; 3], [2; 3]) {
                let next = plus(voxel, step);
                let Some(price) = self.price(next, filter) else { continue };
                let mean_price = (price + self.price(voxel, filter).unwrap()) / 2.0;
                let total = cost + mean_price * distance(center(voxel), center(next));
                let corner = |bits: i32| [0, 1, 2].map(|axis| voxel[axis] + step[axis] * (bits >> axis & 1));
                let old = &mut costs[place_of(next).unwrap()];
                if total < *old && (1..7).all(|bits| self.price(corner(bits), filter).is_some()) {
                    *old = total;
                    open.push((Reverse(total.to_bits()), next));
                }
            }
        }
        move |voxel| costs[place_of(voxel).unwrap()]
    }

    /// Checks that a path stays in voxels that pass and goes from one to the next through faces, and
    /// that its stretches and its cost are true.
    pub(crate) fn check(&self, path: &Path, filter: &Filter, case: &str) {
        let (mut before, mut cost) = (Vec::new(), 0.0);
        for stretch in path.stretches() {
            for (voxel, length) in stretch.points.windows(2).flat_map(|pair| voxels_along(pair[0], pair[1])) {
                let is_joined =
                    before.is_empty() || before.iter().any(|&last| self.joins(last, voxel, filter));
                // A sliver may come of rounding where a line grazes a solid. It may join two voxels, but need not.
                if length < 1e-3 {
                    before.extend(Some(voxel).filter(|_| is_joined && self.price(voxel, filter).is_some()));
                    continue;
                }
                let context = || format!("{case}: at {voxel:?} on {:?}", path.points());
                cost +=
                    length * self.price(voxel, filter).unwrap_or_else(|| panic!("blocked, {}", context()));
                assert!(is_joined, "slips, {}", context());
                before = vec![voxel];
                assert!(length < 0.05 || self.mark(voxel) == Some(stretch.mark), "wrong mark, {}", context());
            }
        }
        let reported = f64::from(path.cost());
        assert!((reported - cost).abs() < 0.1 + 0.005 * cost, "{case}: costs {cost}, but says {reported}");
    }

    fn joins(&self, from: Voxel, to: Voxel, filter: &Filter) -> bool {
        from == to
            || (0..3).filter(|&axis| from[axis] != to[axis]).any(|axis| {
                let mut next = from;
                next[axis] += (to[axis] - from[axis]).signum();
                self.price(next, filter).is_some() && self.joins(next, to, filter)
            })
    }
}

/// The voxels that a line crosses, each with its metres.
fn voxels_along(from: [f32; 3], to: [f32; 3]) -> Vec<(Voxel, f64)> {
    let (length, from, to) = (distance(from, to), from.map(f64::from), to.map(f64::from));
    let mut shares = vec![0.0, 1.0];
    for axis in (0..3).filter(|&axis| from[axis] != to[axis]) {
        let planes = (-64..64).map(|plane| (f64::from(plane) - from[axis]) / (to[axis] - from[axis]));
        shares.extend(planes.filter(|share| (0.0..1.0).contains(share)));
    }
    shares.sort_by(f64::total_cmp);
    let voxel =
        |share: f64| [0, 1, 2].map(|axis| (from[axis] + (to[axis] - from[axis]) * share).floor() as i32);
    let pieces =
        shares.windows(2).map(|pair| (voxel((pair[0] + pair[1]) / 2.0), (pair[1] - pair[0]) * length));
    pieces.collect()
}
