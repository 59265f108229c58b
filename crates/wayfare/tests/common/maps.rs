//! Random voxel maps, with what is free in them worked out voxel by voxel.

use std::collections::BTreeSet;

use wayfare::{Area, Bounds, Filter, Flags, Level, Mark, Profile, Router, Zone};
use wayfare_testing::Random;

pub(crate) type Voxel = [i32; 3];

pub(crate) const FORBIDDEN: Flags = Flags::from_bits(1);
pub(crate) const SMOKE: Area = Area::new(1).unwrap();

/// Eight tiles meet at the origin. The router's filter excludes one zone, and another costs double.
pub(crate) struct Map {
    pub(crate) router: Router,
    /// A voxel's side in metres.
    pub(crate) size: f32,
    pub(crate) free: BTreeSet<Voxel>,
    /// The rest of the bounds.
    pub(crate) blocked: BTreeSet<Voxel>,
}

pub(crate) fn voxels(min: Voxel, max: Voxel) -> impl Iterator<Item = Voxel> {
    (min[0]..max[0])
        .flat_map(move |x| (min[1]..max[1]).flat_map(move |y| (min[2]..max[2]).map(move |z| [x, y, z])))
}

impl Map {
    pub(crate) fn new(random: &mut Random, size: f32, percent_solid: usize) -> Self {
        let whole: &[_] = &[([-8; 3], [8; 3])];
        let boxes =
            random.pick(&[whole, &[([-8; 3], [8, 8, 1]), ([-3, -8, 1], [8, 2, 8]), ([-8, 4, 3], [0, 8, 8])]]);
        let metres = |corner: Voxel, inward: f32| corner.map(|index| (index as f32 + inward) * size);
        let mut level = Level::new();
        level
            .set_bounds_boxes(boxes.iter().map(|&(min, max)| Bounds::new(metres(min, 0.0), metres(max, 0.0))))
            .unwrap();
        // Some lie outside the bounds, where they must count for nothing.
        let mut solid: BTreeSet<_> =
            voxels([-9; 3], [9; 3]).filter(|_| random.below(100) < percent_solid).collect();
        solid.extend(voxels([-4; 3], [0; 3]));
        level.add_voxels(size, solid.iter().copied()).unwrap();
        let zone = |min, max| Zone::cuboid(metres(min, 0.1), metres(max, -0.1));
        level.add_zone(zone([-7, 0, -7], [0, 7, 0]), SMOKE).unwrap();
        level.add_zone(zone([2, -8, -5], [5, 3, 4]), Mark::default().with_flags(FORBIDDEN)).unwrap();
        solid.extend(voxels([2, -8, -5], [5, 3, 4]));

        let filter = Filter::new().with_exclude_flags(FORBIDDEN).with_cost(SMOKE, 2.0);
        let router = super::bake(&level, Profile::flier(0.0).with_voxel_size(size).with_filter(filter));
        let (blocked, free) =
            boxes.iter().flat_map(|&(min, max)| voxels(min, max)).partition(|voxel| solid.contains(voxel));
        Self { router, size, free, blocked }
    }

    pub(crate) fn voxel_at(&self, point: [f32; 3]) -> Voxel {
        point.map(|value| (value / self.size).floor() as i32)
    }

    pub(crate) fn middle(&self, voxel: Voxel) -> [f32; 3] {
        voxel.map(|index| (index as f32 + 0.5) * self.size)
    }

    pub(crate) fn free_voxel(&self, random: &mut Random) -> Voxel {
        *self.free.iter().nth(random.below(self.free.len())).unwrap()
    }

    /// Metres from a point to a voxel's cube.
    pub(crate) fn gap(&self, point: [f64; 3], voxel: Voxel) -> f64 {
        let (middle, half) = (self.middle(voxel), f64::from(self.size) / 2.0);
        let beyond =
            |axis: usize| ((point[axis] - f64::from(middle[axis])).abs() - half).clamp(0.0, f64::MAX);
        (0..3).map(|axis| beyond(axis) * beyond(axis)).sum::<f64>().sqrt()
    }

    /// The free voxels that faces connect with one, through voxels that are `allowed`.
    pub(crate) fn flood(&self, start: Voxel, allowed: impl Fn(Voxel) -> bool) -> BTreeSet<Voxel> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(voxel @ [x, y, z]) = pending.pop() {
            if self.free.contains(&voxel) && allowed(voxel) && reached.insert(voxel) {
                pending.extend(
                    [-1, 1].map(|by| [[x + by, y, z], [x, y + by, z], [x, y, z + by]]).as_flattened(),
                );
            }
        }
        reached
    }
}
