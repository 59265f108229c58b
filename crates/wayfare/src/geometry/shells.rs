//! Closed shells: which triangles form them, and which points they bury.
//!
//! A shell whose faces look outward is a solid, and one whose faces look inward is a room. The
//! smallest shell round a point decides, so a room in a rock is free and a crate in that room is not.

use rustc_hash::FxHashMap;

use super::Bounds;
use super::shape::Triangles;
use super::strips::Strips;
use crate::math::{Groups, Lists, Vec3, Vec3Swizzles};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shells {
    /// The triangles of each shell.
    pub(crate) triangles: Lists<u32>,
    /// Each one's box and its volume, which is negative for a room.
    sizes: Vec<(Bounds, f64)>,
}

/// Lists the triangles of each closed shell. Vertices at one place count as one.
pub(super) fn find_shells(mesh: &Triangles) -> Lists<u32> {
    let mut edges = SharedEdges::of(mesh);
    let peeled = edges.peel_open_sheets();
    edges.closed_groups(&peeled)
}

/// The edges of some triangles, and which of them use each.
struct SharedEdges {
    /// Side `3t + n` of triangle `t` runs along an edge forward (0) or backward (1), unless it has no length.
    sides: Vec<Option<(u32, usize)>>,
    /// For each edge, its triangles, and how many of those that are left run along it each way.
    users: Lists<u32>,
    uses: Vec<[u32; 2]>,
}

fn sides_of(sides: &[Option<(u32, usize)>], triangle: u32) -> impl Iterator<Item = (u32, usize)> + Clone {
    sides[3 * triangle as usize..][..3].iter().flatten().copied()
}

impl SharedEdges {
    fn of(mesh: &Triangles) -> Self {
        let mut places = FxHashMap::default();
        let weld = |(vertex, index): (&Vec3, u32)| {
            *places.entry((vertex + 0.0).to_array().map(f32::to_bits)).or_insert(index)
        };
        let welded: Vec<u32> = mesh.vertices.iter().zip(0..).map(weld).collect();

        let mut numbers = FxHashMap::default();
        let side = |(triangle, corner): (&[u32; 3], usize)| {
            let (from, to) = (welded[triangle[corner] as usize], welded[triangle[(corner + 1) % 3] as usize]);
            let next = numbers.len() as u32;
            (from != to).then(|| {
                (*numbers.entry((from.min(to), from.max(to))).or_insert(next), usize::from(from > to))
            })
        };
        let corners = mesh.indices.iter().flat_map(|triangle| [0, 1, 2].map(|corner| (triangle, corner)));
        let sides: Vec<_> = corners.map(side).collect();

        let edges_of = |triangle| sides_of(&sides, triangle).map(move |(edge, _)| (edge, triangle));
        let users = Lists::from_pairs(numbers.len(), (0..mesh.indices.len() as u32).flat_map(edges_of));
        let mut uses = vec![[0_u32; 2]; numbers.len()];
        sides.iter().flatten().for_each(|&(edge, way)| uses[edge as usize][way] += 1);
        Self { sides, users, uses }
    }

    /// Peels open sheets away from their rims, so that a box which shares edges with a floor is left whole.
    /// Tells for each triangle whether it is gone.
    fn peel_open_sheets(&mut self) -> Vec<bool> {
        let Self { sides, users, uses } = self;
        let mut peeled = vec![false; sides.len() / 3];
        let mut rims: Vec<_> =
            (0..uses.len() as u32).filter(|&edge| uses[edge as usize].contains(&0)).collect();
        while let Some(rim) = rims.pop() {
            for &triangle in users.get(rim as usize) {
                if !std::mem::replace(&mut peeled[triangle as usize], true) {
                    for (edge, way) in sides_of(sides, triangle) {
                        uses[edge as usize][way] -= 1;
                        rims.extend((uses[edge as usize][way] == 0).then_some(edge));
                    }
                }
            }
        }
        peeled
    }

    /// The connected groups of the triangles that are left, in which each edge is used as often each way.
    fn closed_groups(&self, peeled: &[bool]) -> Lists<u32> {
        let Self { sides, users, uses } = self;
        let mut groups = Groups::new(peeled.len());
        let left =
            |edge: usize| users.get(edge).iter().copied().filter(|&triangle| !peeled[triangle as usize]);
        (0..uses.len()).for_each(|edge| {
            left(edge).zip(left(edge).skip(1)).for_each(|(first, second)| groups.unite(first, second))
        });
        let (labels, count) = groups.into_labels();
        let mut open = vec![false; count];
        for (triangle, &label) in (0..).zip(&labels) {
            let uneven =
                sides_of(sides, triangle).any(|(edge, _)| uses[edge as usize][0] != uses[edge as usize][1]);
            open[label as usize] |= peeled[triangle as usize] || uneven;
        }
        let (members, mut shells) =
            (Lists::from_pairs(count, labels.iter().copied().zip(0..)), Lists::default());
        for (members, _) in members.iter().zip(open).filter(|(_, open)| !open) {
            shells.push(members.iter().copied());
        }
        shells
    }
}

impl Shells {
    pub(super) fn of(mesh: &Triangles, lists: &Lists<u32>) -> Self {
        let mut shells = Self::default();
        lists.iter().for_each(|shell| shells.add(mesh, shell.iter().copied()));
        shells
    }

    #[cfg(feature = "bake")]
    pub(super) fn volume(&self, shell: usize) -> f64 {
        self.sizes[shell].1
    }

    /// Adds a shell of the mesh's triangles, unless it holds no space, as a sheet with two faces does.
    pub(crate) fn add(&mut self, mesh: &Triangles, triangles: impl Iterator<Item = u32> + Clone) {
        let corners = triangles.clone().map(|triangle| mesh.corners(triangle as usize));
        let bounds = Bounds::around(corners.clone().flatten());
        let cone = |corners: [Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner.as_dvec3() - bounds.low().as_dvec3());
            a.dot(b.cross(c)) / 6.0
        };
        let volume: f64 = corners.map(cone).sum();
        if volume.abs() > 1e-9 * bounds.size().as_dvec3().element_product() {
            self.triangles.push(triangles);
            self.sizes.push((bounds, volume));
        }
    }

    /// For each point, whether it is inside a solid or one of the `blocks`.
    pub(crate) fn bury(&self, mesh: &Triangles, blocks: &[Bounds], points: &[Vec3]) -> Vec<bool> {
        let mut buried = vec![false; points.len()];
        if blocks.is_empty() && self.sizes.iter().all(|&(_, volume)| volume < 0.0) {
            return buried;
        }
        let (mut all, mut near) = (Strips::default(), Strips::default());
        all.fill(points.iter().copied().zip(0..));
        let within = |bounds: Bounds| {
            all.over(bounds).map(|place| all.points[place]).filter(move |(point, _)| bounds.contains(*point))
        };

        let (mut smallest, mut windings) = (vec![f64::INFINITY; points.len()], Vec::new());
        for (triangles, &(bounds, volume)) in self.triangles.iter().zip(&self.sizes) {
            near.fill(within(bounds).filter(|&(_, index)| volume.abs() < smallest[index]));
            windings.clear();
            windings.resize(near.points.len(), 0);
            for &triangle in if near.points.is_empty() { &[] } else { triangles } {
                let corners = mesh.corners(triangle as usize);
                let reach = Bounds::around(corners);
                near.over(reach)
                    .filter(|&place| near.points[place].0.y <= reach.max[1])
                    .for_each(|place| windings[place] += crossing_above(corners, near.points[place].0));
            }
            for (&(_, index), &winding) in
                near.points.iter().zip(&windings).filter(|(_, winding)| **winding != 0)
            {
                (smallest[index], buried[index]) = (volume.abs(), winding > 0);
            }
        }
        blocks.iter().flat_map(|&block| within(block)).for_each(|(_, index)| buried[index] = true);
        buried
    }
}

/// 1 if a ray straight up from `point` leaves a solid through the triangle, -1 if it enters one,
/// and 0 if it misses. A ray through an edge hits exactly one of two triangles that lie side by side.
pub(super) fn crossing_above(corners: [Vec3; 3], point: Vec3) -> i32 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3() - point.as_dvec3());
    let edges = [(b, c), (c, a), (a, b)].map(|(from, to)| (from.xz(), to.xz()));
    let weights = edges.map(|(from, to)| to.perp_dot(from));
    let faces_up = |edge: usize| {
        let (from, to) = edges[edge];
        if weights[edge] != 0.0 { weights[edge] > 0.0 } else { (from.y, to.x) < (to.y, from.x) }
    };
    let height = weights[0] * a.y + weights[1] * b.y + weights[2] * c.y;
    match [0, 1, 2].map(faces_up) {
        [true, true, true] if height > 0.0 => 1,
        [false, false, false] if height < 0.0 => -1,
        _ => 0,
    }
}
