//! Slow and plain answers to hold the searches against, from a mesh's public polygons alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::DVec2;
use wayfare::{Filter, NavMesh, Path, PolygonId};

pub(crate) fn flat(point: [f32; 3]) -> DVec2 {
    DVec2::new(point[0].into(), point[2].into())
}

pub(crate) fn flat_length(points: &[[f32; 3]]) -> f64 {
    points.windows(2).map(|pair| flat(pair[0]).distance(flat(pair[1]))).sum()
}

struct Polygon {
    price: f64,
    /// Each edge, with the polygon beyond it if the filter passes that.
    edges: Vec<(DVec2, DVec2, Option<PolygonId>)>,
}

/// The polygons that a filter passes.
pub(crate) struct Plan {
    polygons: BTreeMap<PolygonId, Polygon>,
}

impl Plan {
    pub(crate) fn new(mesh: &NavMesh, filter: &Filter) -> Self {
        let passes = |id: &PolygonId| filter.passes(mesh.polygon(*id).unwrap().mark().flags);
        let polygons = mesh.polygons().filter(|polygon| passes(&polygon.id())).map(|polygon| {
            let edges = polygon
                .edges()
                .map(|edge| (flat(edge.from), flat(edge.to), edge.neighbour.filter(passes)))
                .collect();
            (polygon.id(), Polygon { price: filter.cost(polygon.mark().area).into(), edges })
        });
        Self { polygons: polygons.collect() }
    }

    /// Whether the polygons cover a segment, to within `slack` metres. For one storey only.
    pub(crate) fn covers<'a>(
        &'a self,
        among: impl Iterator<Item = &'a PolygonId>,
        from: DVec2,
        to: DVec2,
        slack: f64,
    ) -> bool {
        let clip = |id: &PolygonId| {
            // Rounding leaves the direction of a very short edge to chance, so the polygon's box stands in.
            let edges = &self.polygons.get(id)?.edges;
            let (low, high) = edges
                .iter()
                .fold((DVec2::MAX, DVec2::MIN), |(low, high), edge| (low.min(edge.0), high.max(edge.0)));
            let around = [(low, DVec2::Y), (high, DVec2::X), (high, DVec2::NEG_Y), (low, DVec2::NEG_X)]
                .map(|(at, along)| (at, at + along));
            let long = edges.iter().map(|edge| (edge.0, edge.1)).filter(|(a, b)| a.distance(*b) > 0.02);
            around.into_iter().chain(long).try_fold((0.0, 1.0), |(first, last): (f64, f64), (a, b)| {
                let [near, far] = [from, to].map(|end| slack + (end - a).perp_dot((b - a).normalize()));
                let share = near / (near - far);
                match (near >= 0.0, far >= 0.0) {
                    (true, true) => Some((first, last)),
                    (false, false) => None,
                    (true, false) => Some((first, if share < last { share } else { last })),
                    (false, true) => Some((if share > first { share } else { first }, last)),
                }
            })
        };
        let mut pieces: Vec<_> = among.filter_map(clip).collect();
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        pieces.iter().fold(
            0.0,
            |covered, &(first, last)| if first <= covered && last > covered { last } else { covered },
        ) == 1.0
    }

    /// The true shortest length from one point to each of some others, over a graph of all corners
    /// that see each other. For one storey only.
    pub(crate) fn shortest(&self, from: DVec2, goals: &[DVec2]) -> Vec<f64> {
        let mut points = [&[from], goals].concat();
        let walls = self.polygons.values().flat_map(|polygon| &polygon.edges).filter(|edge| edge.2.is_none());
        points.extend(walls.map(|edge| edge.0));
        let lengths = dijkstra(points.len(), 0, |at, best, relax| {
            for (other, point) in points.iter().enumerate() {
                let length = points[at].distance(*point);
                if best[at] + length < best[other]
                    && self.covers(self.polygons.keys(), points[at], *point, 5e-5)
                {
                    relax.push((other, length));
                }
            }
        });
        lengths[1..=goals.len()].to_vec()
    }

    /// For each polygon, points along its edges and what it costs to get there. Each is the cost of
    /// a real way, and is too high only by the zigzag between points `spacing` apart.
    pub(crate) fn costs_from(&self, polygon: PolygonId, from: DVec2, spacing: f64) -> Costs {
        let mut points = vec![(from, vec![polygon])];
        for (&id, polygon) in &self.polygons {
            for &(a, b, other) in polygon.edges.iter().filter(|edge| edge.2 > Some(id)) {
                let gaps = (a.distance(b) / spacing).ceil();
                points.extend(
                    (0..=gaps as usize).map(|step| (a.lerp(b, step as f64 / gaps), vec![id, other.unwrap()])),
                );
            }
        }
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (index, (_, owners)) in points.iter().enumerate() {
            owners.iter().for_each(|owner| members.entry(*owner).or_default().push(index));
        }
        let costs = dijkstra(points.len(), 0, |at, _, relax| {
            for owner in &points[at].1 {
                let price = self.polygons[owner].price;
                relax.extend(
                    members[owner]
                        .iter()
                        .map(|&other| (other, price * points[at].0.distance(points[other].0))),
                );
            }
        });
        let listed = |(id, members): (PolygonId, Vec<usize>)| {
            (id, (self.polygons[&id].price, members.iter().map(|&at| (points[at].0, costs[at])).collect()))
        };
        Costs(members.into_iter().map(listed).collect())
    }

    /// Checks that a path lies on the polygons that it names, and that those follow each other.
    pub(crate) fn assert_holds(&self, path: &Path, slack: f64) {
        let corridor: Vec<_> = path.polygons().collect();
        for pair in corridor.windows(2) {
            assert!(
                self.polygons[&pair[0]].edges.iter().any(|edge| edge.2 == Some(pair[1])),
                "{pair:?} are no neighbours"
            );
        }
        for pair in path.points().windows(2) {
            assert!(
                self.covers(corridor.iter(), flat(pair[0]), flat(pair[1]), slack),
                "{pair:?} leaves its polygons"
            );
        }
    }
}

/// Each polygon's price, and its points with their costs.
pub(crate) struct Costs(BTreeMap<PolygonId, (f64, Vec<(DVec2, f64)>)>);

impl Costs {
    pub(crate) fn to_point(&self, polygon: PolygonId, goal: DVec2) -> f64 {
        self.0.get(&polygon).map_or(f64::INFINITY, |(price, points)| {
            least(points.iter().map(|(at, cost)| cost + price * at.distance(goal)))
        })
    }

    pub(crate) fn to_polygon(&self, polygon: PolygonId) -> f64 {
        self.0.get(&polygon).map_or(f64::INFINITY, |(_, points)| least(points.iter().map(|(_, cost)| *cost)))
    }
}

pub(crate) fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.min_by(f64::total_cmp).unwrap_or(f64::INFINITY)
}

fn dijkstra(
    count: usize,
    start: usize,
    neighbours: impl Fn(usize, &[f64], &mut Vec<(usize, f64)>),
) -> Vec<f64> {
    let (mut best, mut open, mut relax) =
        (vec![f64::INFINITY; count], BinaryHeap::from([Reverse((0, start))]), Vec::new());
    best[start] = 0.0;
    while let Some(Reverse((bits, at))) = open.pop() {
        if bits == best[at].to_bits() {
            neighbours(at, &best, &mut relax);
        }
        for (other, cost) in relax.drain(..) {
            if best[at] + cost < best[other] {
                best[other] = best[at] + cost;
                open.push(Reverse((best[other].to_bits(), other)));
            }
        }
    }
    best
}
