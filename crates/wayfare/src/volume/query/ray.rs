//! Rays and swept spheres, exact against the blocked voxels.
//!
//! The octree is descended near half first, and a cube that is met after the best hit so far is left
//! alone. Touching is a hit, so nothing slips between two solids that share only a face, an edge or a corner.

use super::Air;
use super::blocked::{Filling, half_of};
use crate::error::{Result, finite_point};
use crate::math::{Compare, DVec3, Vec3};
use crate::mesh::{Raycast, WallPoint, check_radius};
use crate::volume::VoxelBox;

/// A moving sphere, in voxels. A ray is one with no radius.
struct MovingSphere {
    origin: DVec3,
    /// A unit vector, or zero if it has no length.
    direction: DVec3,
    /// How far it goes to cross a voxel along each axis, with the direction's sign.
    pace: DVec3,
    length: f64,
    radius: f64,
}

/// Where the sphere's centre is within the radius of a box along every axis.
#[derive(Clone, Copy)]
struct Overlap {
    entry: f64,
    exit: f64,
    /// A bit for each axis whose face it crosses on entry.
    faces: u32,
}

#[derive(Clone, Copy)]
struct Hit {
    distance: f64,
    faces: u32,
    solid: VoxelBox,
}

impl Air<'_> {
    /// Goes straight toward `to`, and stops where it first touches something [blocked](Self::is_blocked).
    /// Solids are already grown by the body, so this is how far the whole body gets.
    ///
    /// It may start or end outside the bounds, and crossing them is no hit. A region that is not loaded is one.
    pub fn raycast(&self, from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>) -> Result<Raycast> {
        self.sweep_sphere(from, to, 0.0)
    }

    /// Like [`raycast`](Self::raycast), for a sphere. Its radius is room to spare beyond the body's own.
    pub fn sweep_sphere(
        &self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        radius: f32,
    ) -> Result<Raycast> {
        let (from, to) = (finite_point("the start", from)?, finite_point("the goal", to)?);
        check_radius(radius)?;
        let (volume, mut first) = (self.volume, None);
        let (origin, root) = (volume.origin, volume.chunk_tree.root_cube());
        let [start, goal] = [from, to].map(|end| volume.to_voxels(origin.to_level(end)));
        let sphere = MovingSphere::new(start, goal, f64::from(radius) / f64::from(volume.body.voxel), root);
        self.descend(&sphere, root, &mut first);

        let ending = |end: Vec3, wall| Raycast {
            end: end.into(),
            on_ground: None,
            distance: from.as_dvec3().distance(end.as_dvec3()) as f32,
            wall,
        };
        Ok(match first {
            None => ending(to, None),
            Some(hit) if hit.distance == 0.0 => Raycast::blocked_at_start(from, sphere.direction),
            Some(hit) => {
                let (point, normal) = sphere.contact(hit);
                let in_game = |voxels| origin.to_game(volume.to_metres(voxels));
                ending(
                    in_game(point + normal * sphere.radius),
                    Some(WallPoint::facing(in_game(point), normal)),
                )
            }
        })
    }

    fn descend(&self, sphere: &MovingSphere, cube: VoxelBox, first: &mut Option<Hit>) {
        let can_win =
            |overlap: &Overlap| first.is_none_or(|hit| hit.distance > 0.0 && overlap.entry <= hit.distance);
        let Some(overlap) = sphere.overlap(cube).filter(can_win) else { return };
        // The inside of a closed solid is walled in, except from a start in it and where the bounds cut it.
        let is_interior = |part: &VoxelBox| (part.min.cmplt(cube.min) & part.max.cmpgt(cube.max)).all();
        match self.filling(cube, || overlap.entry == 0.0 || !self.volume.space.boxes.iter().any(is_interior))
        {
            Filling::Free => {}
            Filling::Blocked => {
                // Where a ray meets a flat wall between two voxels, one is met on an edge and one on its face.
                let rank = |hit: Hit| (hit.distance, hit.faces.count_ones());
                for hit in self.within_bounds(cube).filter_map(|solid| sphere.hit(solid)) {
                    *first = first.filter(|&first| rank(first) <= rank(hit)).or(Some(hit));
                }
            }
            Filling::Mixed => {
                let nearest = sphere.direction.cmplt(DVec3::ZERO).bitmask() as usize;
                (0..8).for_each(|half| self.descend(sphere, half_of(cube, half ^ nearest), first));
            }
        }
    }
}

impl MovingSphere {
    /// One from afar is moved up to the octree's root, since huge distances cannot tell voxels apart.
    fn new(from: DVec3, to: DVec3, radius: f64, root: VoxelBox) -> Self {
        let direction = (to - from).normalize_or_zero();
        let mut sphere =
            Self { origin: from, direction, pace: direction.recip(), length: from.distance(to), radius };
        let around = VoxelBox { min: root.min - 1, max: root.max + 1 };
        if let Some(Overlap { entry, faces, .. }) =
            sphere.overlap(around).filter(|overlap| overlap.entry > 0.0)
        {
            let axis = faces.trailing_zeros() as usize;
            sphere.origin = sphere.at(entry);
            sphere.origin[axis] = sphere.near_face(around, axis) - direction[axis].signum() * radius;
            sphere.length = (to - sphere.origin).dot(direction);
        }
        sphere
    }

    fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    fn near_face(&self, solid: VoxelBox, axis: usize) -> f64 {
        f64::from(if self.direction[axis] > 0.0 { solid.min[axis] } else { solid.max[axis] })
    }

    #[inline]
    fn overlap(&self, solid: VoxelBox) -> Option<Overlap> {
        let low = solid.min.as_dvec3() - self.origin - self.radius;
        let high = solid.max.as_dvec3() - self.origin + self.radius;
        let mut overlap = Overlap { entry: 0.0, exit: self.length, faces: 0 };
        for axis in 0..3 {
            if self.direction[axis] == 0.0 {
                if low[axis] > 0.0 || high[axis] < 0.0 {
                    return None;
                }
                continue;
            }
            let (to_low, to_high) = (low[axis] * self.pace[axis], high[axis] * self.pace[axis]);
            let entry = to_low.lesser(to_high);
            if entry > overlap.entry {
                (overlap.entry, overlap.faces) = (entry, 0);
            }
            overlap.faces |= u32::from(entry == overlap.entry) << axis;
            overlap.exit = overlap.exit.lesser(to_low.greater(to_high));
        }
        (overlap.entry <= overlap.exit).then_some(overlap)
    }

    fn hit(&self, solid: VoxelBox) -> Option<Hit> {
        let overlap = self.overlap(solid)?;
        let distance = if self.radius == 0.0 { overlap.entry } else { self.first_touch(solid, overlap)? };
        Some(Hit { distance, faces: overlap.faces, solid })
    }

    /// Between the places where the centre crosses the planes of a box's faces, one face, edge or corner
    /// is nearest, and the squared distance to it is a parabola.
    fn first_touch(&self, solid: VoxelBox, Overlap { entry, exit, .. }: Overlap) -> Option<f64> {
        let (min, max) = (solid.min.as_dvec3(), solid.max.as_dvec3());
        let mut places = [entry, exit, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        let crossings = [min, max].map(|planes| ((planes - self.origin) * self.pace).to_array());
        for (place, crossing) in places[2..].iter_mut().zip(crossings.as_flattened()) {
            *place = crossing.within(entry, exit);
        }
        places.sort_unstable_by(f64::total_cmp);
        places.windows(2).find_map(|pair| {
            let middle = self.at((pair[0] + pair[1]) / 2.0);
            let nearest = middle.max(min).min(max);
            let beyond = |vector| DVec3::select(middle.cmpne(nearest), vector, DVec3::ZERO);
            let (offset, motion) = (beyond(self.at(pair[0]) - nearest), beyond(self.direction));
            let (gap, approach) = (offset.length_squared() - self.radius * self.radius, -offset.dot(motion));
            if gap <= 0.0 {
                return Some(pair[0]);
            }
            let discriminant = approach * approach - motion.length_squared() * gap;
            let touch = (approach > 0.0 && discriminant >= 0.0)
                .then(|| pair[0] + gap / (approach + discriminant.sqrt()));
            touch.filter(|&touch| touch <= pair[1])
        })
    }

    /// The point that is touched, and the normal there.
    fn contact(&self, Hit { distance, faces, solid }: Hit) -> (DVec3, DVec3) {
        /// In voxels. The way from the solid to the centre of a smaller sphere is mostly rounding.
        const LEAST_RADIUS: f64 = 1e-6;
        let center = self.at(distance);
        let mut point = center.max(solid.min.as_dvec3()).min(solid.max.as_dvec3());
        if self.radius > LEAST_RADIUS || faces == 0 {
            return (point, (center - point).normalize_or(-self.direction));
        }
        let axis = faces.trailing_zeros() as usize;
        point[axis] = self.near_face(solid, axis);
        (point, DVec3::AXES[axis] * -self.direction[axis].signum())
    }
}
