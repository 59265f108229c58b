//! Lower bounds on the way between two places, from their exact distances to a few landmarks.
//!
//! No way from a to b is shorter than the difference of their distances to a third place (Goldberg
//! and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005). The distances
//! are plain metres over all polygons, so they hold under every filter, and marks can change freely.

use super::Gate;
use super::cones::{Aim, Cone, Cones, Outcome};
use crate::handle::Address;
use crate::math::{Compare, Vec2, Vec3Swizzles, Vec4, edges};
use crate::mesh::{NavMesh, Side, Spot};
use crate::work::Workers;

/// Landmarks in each component.
pub(crate) const COUNT: usize = 16;

/// A component of fewer polygons is searched about as quickly without them.
const LEAST_POLYGONS: usize = 600;

/// Cones for each polygon after which a landmark's distances are cut off. Open fields reach this,
/// and there the straight line is as good a bound.
const MOST_CONES: usize = 24;

/// Bounds are shrunk by this share, to allow for rounding in long sums.
const SAFETY: f32 = 1.0 - 1.0 / 65536.0;

type Row = [Vec4; COUNT / 4];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Landmarks {
    /// For each vertex, its distance to each landmark of its component, or 0 if that has none. Empty
    /// if no component has any.
    rows: Vec<Row>,
}

/// The least and the greatest that a goal's distance to each landmark can be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearings {
    least: Row,
    most: Row,
}

impl Landmarks {
    /// Stored tables of another version are made again. It changes with their layout, and with the
    /// numbering of vertices.
    pub(crate) const VERSION: u32 = 1;

    /// Whether these can be the tables of a mesh.
    pub(crate) fn fit(&self, mesh: &NavMesh) -> bool {
        self.rows.is_empty() || self.rows.len() == mesh.vertex_count
    }

    pub(crate) fn new(mesh: &NavMesh, workers: &Workers) -> Self {
        let places = choose_places(mesh);
        if places.is_empty() {
            return Self::default();
        }
        let columns = workers.map(COUNT, |cones: &mut Cones, landmark| {
            let mut flood = Flood { distances: vec![f32::INFINITY; mesh.vertex_count] };
            let mut frontier = f32::INFINITY;
            for (polygons, size) in &places {
                let sides = mesh.sides(polygons[landmark]);
                cones.begin(
                    mesh,
                    Gate::default(),
                    Spot { polygon: polygons[landmark], point: sides[0].point() },
                    &mut flood,
                );
                if let Outcome::Paused(distance) = cones.advance(mesh, &mut (MOST_CONES * size), &mut flood) {
                    frontier = frontier.lesser(distance);
                }
            }
            // What is nearer than the frontier is exact, and distances that are cut off stay valid bounds.
            let mut distances = flood.distances;
            distances.iter_mut().for_each(|distance| *distance = distance.lesser(frontier) * SAFETY);
            let is_sound = has_no_leaps(mesh, &distances);
            distances
                .iter_mut()
                .filter(|distance| !(is_sound && distance.is_finite()))
                .for_each(|distance| *distance = 0.0);
            distances
        });
        let distances = (0..mesh.vertex_count)
            .map(|vertex| std::array::from_fn(|landmark| columns[landmark][vertex]))
            .collect();
        Self::from_distances(distances)
    }

    pub(crate) fn from_distances(distances: Vec<[f32; COUNT]>) -> Self {
        Self {
            rows: distances
                .iter()
                .map(|row| std::array::from_fn(|part| Vec4::from_slice(&row[4 * part..])))
                .collect(),
        }
    }

    pub(crate) fn distances(&self) -> Vec<[f32; COUNT]> {
        self.rows.iter().map(|row| std::array::from_fn(|landmark| row[landmark / 4][landmark % 4])).collect()
    }

    pub(super) fn bearings(&self, mesh: &NavMesh, goal: Spot) -> Option<Bearings> {
        let mut bearings = Bearings { least: [Vec4::ZERO; COUNT / 4], most: [Vec4::MAX; COUNT / 4] };
        for side in mesh.sides(goal.polygon) {
            let (row, apart) = (self.rows.get(side.vertex as usize)?, side.at.distance(goal.point.xz()));
            for (part, distances) in row.iter().enumerate() {
                bearings.least[part] = bearings.least[part].max(distances - apart);
                bearings.most[part] = bearings.most[part].min(distances + apart);
            }
        }
        bearings.least.iter().any(|least| least.max_element() > 0.0).then_some(bearings)
    }

    /// At least how many metres it is from a vertex to the goal with these bearings. It may be negative.
    #[inline(always)]
    pub(super) fn bound(&self, vertex: u32, bearings: &Bearings) -> f32 {
        let row = &self.rows[vertex as usize];
        let gap = |part: usize| (row[part] - bearings.most[part]).max(bearings.least[part] - row[part]);
        (1..COUNT / 4).fold(gap(0), |widest, part| widest.max(gap(part))).max_element()
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.rows[..])
    }
}

/// Whether no side's ends differ by more than its length. Among the slivers of a repaired mesh a cone
/// can get lost, which leaves all behind it too far away. Such a landmark would mislead, and is not used.
fn has_no_leaps(mesh: &NavMesh, distances: &[f32]) -> bool {
    mesh.addresses().flat_map(|polygon| edges(mesh.sides(polygon))).all(|(from, to)| {
        let (first, second) = (distances[from.vertex as usize], distances[to.vertex as usize]);
        first * SAFETY <= second + from.at.distance(to.at) + 1e-4
    })
}

/// For each large component, the polygons of its landmarks and its size. Each landmark is as many
/// polygons as can be from those before it.
fn choose_places(mesh: &NavMesh) -> Vec<([Address; COUNT], usize)> {
    let mut hops = vec![u32::MAX; mesh.labels.polygon_count()];
    let spread = |hops: &mut [u32], from: Address, queue: &mut Vec<Address>| {
        queue.clear();
        queue.push(from);
        hops[mesh.polygon_number(from)] = 0;
        let mut done = 0;
        while let Some(&polygon) = queue.get(done) {
            let count = hops[mesh.polygon_number(polygon)] + 1;
            for side in mesh.sides(polygon).iter().filter(|side| !side.beyond.is_none()) {
                if count < hops[mesh.polygon_number(side.beyond)] {
                    hops[mesh.polygon_number(side.beyond)] = count;
                    queue.push(side.beyond);
                }
            }
            done += 1;
        }
    };
    let (mut places, mut members, mut queue) = (Vec::new(), Vec::new(), Vec::new());
    for first in mesh.addresses().take(if hops.len() < LEAST_POLYGONS { 0 } else { usize::MAX }) {
        if hops[mesh.polygon_number(first)] != u32::MAX {
            continue;
        }
        spread(&mut hops, first, &mut members);
        if members.len() >= LEAST_POLYGONS {
            let chosen = std::array::from_fn(|landmark| {
                let farthest = members
                    .iter()
                    .copied()
                    .max_by_key(|&polygon| hops[mesh.polygon_number(polygon)])
                    .unwrap_or(first);
                if landmark == 0 {
                    members.iter().for_each(|&polygon| hops[mesh.polygon_number(polygon)] = u32::MAX);
                }
                spread(&mut hops, farthest, &mut queue);
                farthest
            });
            places.push((chosen, members.len()));
        }
    }
    places
}

/// Casts cones everywhere, root by root, and notes how far each vertex is.
struct Flood {
    distances: Vec<f32>,
}

impl Aim for Flood {
    #[inline(always)]
    fn rate_cone(&mut self, _: &NavMesh, distance: f32, _: &Cone) -> Option<f32> {
        Some(distance)
    }

    #[inline(always)]
    fn rate_turn(&mut self, distance: f32, vertex: &Side) -> Option<f32> {
        // A vertex that is seen by a shorter way, from where no turn is taut, is no turn of any shortest path.
        (distance * SAFETY <= self.distances[vertex.vertex as usize]).then_some(distance)
    }

    #[inline(always)]
    fn see(&mut self, distance: f32, offset: Vec2, vertex: &Side) {
        let known = &mut self.distances[vertex.vertex as usize];
        *known = known.lesser(distance + offset.length());
    }
}
