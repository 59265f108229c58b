//! Splits an outline, seen from above, into convex pieces, without adding a corner.
//!
//! Ears are clipped, diagonals are flipped until no triangle is thinner than it has to be (Lawson),
//! and then every diagonal that is not needed is removed (Hertel and Mehlhorn).

use rustc_hash::FxHashMap;

use crate::math::{Vec2, edges};

/// Twice an outline's area, positive if its inside is on the left.
pub(crate) fn signed_area(outline: &[Vec2]) -> f64 {
    outline.windows(2).map(|pair| precise_turn(outline[0], pair[0], pair[1])).sum()
}

fn precise_turn(from: Vec2, to: Vec2, point: Vec2) -> f64 {
    (to.as_dvec2() - from.as_dvec2()).perp_dot(point.as_dvec2() - from.as_dvec2())
}

/// Whether any two edges of an outline cross. Touching is no crossing.
pub(crate) fn crosses_itself(outline: &[Vec2]) -> bool {
    let parts = |(a, b): (&Vec2, &Vec2), (c, d): (&Vec2, &Vec2)| {
        precise_turn(*a, *b, *c) * precise_turn(*a, *b, *d) < 0.0
    };
    edges(outline).enumerate().any(|(index, first)| {
        edges(outline).take(index).any(|second| parts(first, second) && parts(second, first))
    })
}

/// Whether an outline goes once round to the left, with no corner dented by more than `dent` metres.
pub(crate) fn is_convex(outline: &[Vec2], dent: f32) -> bool {
    let Some(&[mut before, mut at]) = outline.last_chunk() else { return false };
    let mut rounds = 0;
    for &after in outline {
        let turn = precise_turn(before, at, after);
        let goes_on = (at - before).dot(after - at) > 0.0;
        if turn <= 0.0 && !(goes_on && -turn <= f64::from(dent * before.distance(after))) {
            return false;
        }
        rounds += u32::from(!goes_on_along_x(before, at) && goes_on_along_x(at, after));
        (before, at) = (at, after);
    }
    // A dent may tip an edge that runs along z either way, so only stars with sharp turns are sure.
    rounds <= 1 || (dent > 0.0 && !crosses_itself(outline))
}

fn goes_on_along_x(from: Vec2, to: Vec2) -> bool {
    to.x > from.x
}

/// Convex pieces that cover an outline which does not cross itself, as indices of its corners.
/// Whichever way the outline runs, each piece has its inside on the left, and at most `most_corners`.
pub(crate) fn convex_pieces(outline: &[Vec2], most_corners: usize) -> Vec<Vec<usize>> {
    let mut whole: Vec<_> = (0..outline.len()).collect();
    if signed_area(outline) < 0.0 {
        whole.reverse();
    }
    let corners: Vec<_> = whole.iter().map(|&corner| outline[corner]).collect();
    if whole.len() <= most_corners && is_convex(&corners, 0.0) {
        return vec![whole];
    }
    let mut pieces = Pieces::triangles(outline);
    pieces.flip_diagonals();
    pieces.merge(most_corners);
    pieces.into_outlines()
}

/// One piece's side of an edge.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    next: usize,
    previous: usize,
    twin: Option<usize>,
    removed: bool,
}

struct Pieces<'a> {
    corners: &'a [Vec2],
    edges: Vec<Edge>,
}

impl<'a> Pieces<'a> {
    fn triangles(corners: &'a [Vec2]) -> Self {
        let mut ears = Vec::<usize>::new();
        earcut::Earcut::new().earcut(corners.iter().map(|at| at.as_dvec2().to_array()), &[], &mut ears);
        let (mut edges, mut waiting) = (Vec::<Edge>::new(), FxHashMap::default());
        for &[a, b, c] in ears.as_chunks().0 {
            let turn = precise_turn(corners[a], corners[b], corners[c]);
            if turn == 0.0 {
                continue;
            }
            let (ear, first) = (if turn > 0.0 { [a, b, c] } else { [a, c, b] }, edges.len());
            for side in 0..3 {
                let (from, to) = (ear[side], ear[(side + 1) % 3]);
                let twin: Option<usize> = waiting.remove(&(to, from));
                match twin {
                    Some(twin) => edges[twin].twin = Some(first + side),
                    None => drop(waiting.insert((from, to), first + side)),
                }
                let (next, previous) = (first + (side + 1) % 3, first + (side + 2) % 3);
                edges.push(Edge { from, next, previous, twin, removed: false });
            }
        }
        Self { corners, edges }
    }

    fn start(&self, edge: usize) -> Vec2 {
        self.corners[self.edges[edge].from]
    }

    fn chain(&mut self, first: usize, second: usize) {
        (self.edges[first].next, self.edges[second].previous) = (second, first);
    }

    fn flip_diagonals(&mut self) {
        /// Flips for each edge. Rounding could make them go round in circles, and few are ever needed.
        const MOST_FLIPS: usize = 64;
        let (mut pending, mut flips): (Vec<_>, _) = ((0..self.edges.len()).collect(), 0);
        while let Some(edge) = pending.pop().filter(|_| flips < MOST_FLIPS * self.edges.len()) {
            let Some(twin) = self.edges[edge].twin else { continue };
            let [Edge { next: bc, previous: ca, .. }, Edge { next: ad, previous: db, .. }] =
                [self.edges[edge], self.edges[twin]];
            let [a, b, c, d] = [edge, twin, ca, db].map(|edge| self.start(edge));
            if precise_turn(c, a, d) > 0.0 && precise_turn(d, b, c) > 0.0 && is_in_circle([a, b, c], d) {
                (self.edges[edge].from, self.edges[twin].from) = (self.edges[db].from, self.edges[ca].from);
                for [first, second, third] in [[edge, ca, ad], [twin, db, bc]] {
                    self.chain(first, second);
                    self.chain(second, third);
                    self.chain(third, first);
                }
                pending.extend([bc, ca, ad, db]);
                flips += 1;
            }
        }
    }

    /// The longest diagonals go first, which leaves the roundest pieces.
    fn merge(&mut self, most_corners: usize) {
        let mut diagonals: Vec<_> = (self.edges.iter().enumerate())
            .filter_map(|(edge, Edge { twin, .. })| Some((edge, twin.filter(|&twin| twin > edge)?)))
            .collect();
        let length = |&(edge, twin): &(usize, usize)| self.start(edge).distance_squared(self.start(twin));
        diagonals.sort_by(|a, b| length(b).total_cmp(&length(a)));
        for (edge, twin) in diagonals {
            let joints = [(edge, twin), (twin, edge)]
                .map(|(first, second)| (self.edges[first].previous, self.edges[second].next));
            let stays_convex = joints.iter().all(|&(arriving, leaving)| {
                let after = self.start(self.edges[leaving].next);
                arriving != twin
                    && arriving != edge
                    && precise_turn(self.start(arriving), self.start(leaving), after) >= 0.0
            });
            let has_room = || {
                self.corners.len() <= most_corners
                    || self.round(edge).count() + self.round(twin).count() - 2 <= most_corners
            };
            if stays_convex && has_room() {
                joints.into_iter().for_each(|(arriving, leaving)| self.chain(arriving, leaving));
                (self.edges[edge].removed, self.edges[twin].removed) = (true, true);
            }
        }
    }

    /// The edges of one piece.
    fn round(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&edge| {
            Some(self.edges[edge].next).filter(|&next| next != first)
        })
    }

    fn into_outlines(mut self) -> Vec<Vec<usize>> {
        let mut outlines = Vec::new();
        for first in 0..self.edges.len() {
            if !self.edges[first].removed {
                let round: Vec<_> = self.round(first).collect();
                round.iter().for_each(|&edge| self.edges[edge].removed = true);
                outlines.push(round.into_iter().map(|edge| self.edges[edge].from).collect());
            }
        }
        outlines
    }
}

/// Whether a point is inside the circle through the corners of a triangle that turns left.
fn is_in_circle(triangle: [Vec2; 3], point: Vec2) -> bool {
    let [a, b, c] = triangle.map(|corner| corner.as_dvec2() - point.as_dvec2());
    a.length_squared() * b.perp_dot(c)
        + b.length_squared() * c.perp_dot(a)
        + c.length_squared() * a.perp_dot(b)
        > 0.0
}
