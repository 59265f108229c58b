//! Brute force over the public polygons, in doubles and seen from above.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use wayfare::{Edge, Filter, GroundPoint, NavMesh, PolygonId};

pub(super) struct Oracle {
    /// The polygons that pass the filter.
    pub(super) faces: Vec<Face>,
    places: BTreeMap<PolygonId, usize>,
}

pub(super) struct Face {
    pub(super) id: PolygonId,
    /// A neighbour that fails the filter is left out.
    pub(super) edges: Vec<Edge>,
}

pub(super) fn flat([x, _, z]: [f32; 3]) -> DVec2 {
    DVec2::new(x.into(), z.into())
}

pub(super) fn nearest_between(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    if from == to { from } else { from + (to - from) * share.clamp(0.0, 1.0) }
}

pub(super) fn distance_to(edge: &Edge, point: DVec2) -> f64 {
    nearest_between(flat(edge.from), flat(edge.to), point).distance(point)
}

pub(super) fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().min_by(f64::total_cmp).unwrap_or(f64::INFINITY)
}

/// The points of a segment where an edge crosses it, or where an end of either is near the other.
pub(super) fn contacts(edge: &Edge, from: DVec2, to: DVec2, near: f64) -> impl Iterator<Item = DVec2> {
    let (start, end) = (flat(edge.from), flat(edge.to));
    let share = (start - from).perp_dot(end - start) / (to - from).perp_dot(end - start);
    let crossing = (0.0..=1.0).contains(&share).then(|| from + (to - from) * share);
    let ends = [from, to, nearest_between(from, to, start), nearest_between(from, to, end)];
    ends.into_iter().chain(crossing).filter(move |&point| distance_to(edge, point) <= near)
}

impl Face {
    pub(super) fn nearest(&self, point: DVec2) -> DVec2 {
        let ends = self.edges.iter().map(|edge| (flat(edge.from), flat(edge.to)));
        let angle = |(from, to): (DVec2, DVec2)| {
            libm::atan2((from - point).perp_dot(to - point), (from - point).dot(to - point))
        };
        if ends.clone().map(angle).sum::<f64>().abs() > 6.0 {
            return point;
        }
        let feet = ends.map(|(from, to)| nearest_between(from, to, point));
        feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap()
    }

    pub(super) fn distance(&self, point: DVec2) -> f64 {
        self.nearest(point).distance(point)
    }

    /// The height of its corners, if they all have the same.
    pub(super) fn level(&self) -> Option<f32> {
        Some(self.edges[0].from[1]).filter(|&height| self.edges.iter().all(|edge| edge.from[1] == height))
    }

    /// The least and the greatest height that its surface may have: between corners it may go over a step.
    pub(super) fn heights(&self) -> (f32, f32) {
        let heights = || self.edges.iter().map(|edge| edge.from[1]);
        (heights().min_by(f32::total_cmp).unwrap() - 1.0, heights().max_by(f32::total_cmp).unwrap() + 1.0)
    }
}

impl Oracle {
    pub(super) fn new(mesh: &NavMesh, filter: &Filter) -> Self {
        let passing = || mesh.polygons().filter(|polygon| filter.passes(polygon.mark().flags));
        let places: BTreeMap<_, _> = passing().map(|polygon| polygon.id()).zip(0..).collect();
        let walled = |mut edge: Edge| {
            edge.neighbour = edge.neighbour.filter(|neighbour| places.contains_key(neighbour));
            edge
        };
        let faces =
            passing().map(|polygon| Face { id: polygon.id(), edges: polygon.edges().map(walled).collect() });
        Self { faces: faces.collect(), places }
    }

    pub(super) fn face(&self, id: PolygonId) -> &Face {
        &self.faces[self.places[&id]]
    }

    /// All that is reached over the edges that `crosses` allows.
    pub(super) fn flood(&self, start: PolygonId, crosses: impl Fn(&Edge) -> bool) -> BTreeSet<PolygonId> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                pending.extend(
                    self.face(id).edges.iter().filter(|edge| crosses(edge)).filter_map(|edge| edge.neighbour),
                );
            }
        }
        reached
    }

    pub(super) fn in_circle(&self, center: GroundPoint, radius: f64) -> BTreeSet<PolygonId> {
        self.flood(center.polygon, |edge| distance_to(edge, flat(center.point)) <= radius)
    }

    pub(super) fn walls_in_circle(&self, center: GroundPoint, radius: f64) -> Vec<Edge> {
        let edges = self.in_circle(center, radius).into_iter().flat_map(|id| self.face(id).edges.clone());
        edges
            .filter(|edge| flat(edge.from) != flat(edge.to))
            .filter(|edge| edge.neighbour.is_none() && distance_to(edge, flat(center.point)) <= radius)
            .collect()
    }

    #[track_caller]
    pub(super) fn assert_on_ground(&self, found: GroundPoint, tolerance: f64) {
        let face = self.face(found.polygon);
        assert!(face.distance(flat(found.point)) <= tolerance, "{found:?} is beside its polygon");
        assert!(
            (face.heights().0..=face.heights().1).contains(&found.point[1]),
            "{found:?} is off the surface"
        );
    }
}
