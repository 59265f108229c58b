//! What some points cover seen from above, grown by a body's radius.

use crate::math::{Compare, DVec2, Vec2, edges};

/// A point on a line, and its direction with a length of 1.
pub(crate) type Line = (Vec2, Vec2);

/// Lines that have on their left all that is within `radius` of the points' convex hull. They round
/// its corners off in turns of at most 45 degrees, so they stand out by at most 8% of the radius.
///
/// Each line points as far as it can from those before it. Cutting in that order first boxes the hull
/// in, and leaves the fewest long edges.
pub(crate) fn grown_hull(points: impl Iterator<Item = Vec2>, radius: f32) -> Vec<Line> {
    /// The cosine of the least turn that a short side gets a line of its own for.
    const SLIGHT: f64 = 0.98;
    let hull = convex_outline(points);
    let mut sides = Vec::<DVec2>::new();
    for (from, to) in edges(&hull).filter(|(from, to)| from != to) {
        let along = (to - from).normalize();
        if from.distance(*to) > f64::from(radius) || sides.last().is_none_or(|last| last.dot(along) < SLIGHT)
        {
            sides.push(along);
        }
    }
    if hull.len() == 1 {
        sides.extend([DVec2::X, -DVec2::X]);
    }
    let mut directions = sides.clone();
    edges(&sides).for_each(|(from, to)| add_bevels(*from, *to, &mut directions));
    let line = |along: DVec2| {
        let depth = |corner: &&DVec2| along.perp_dot(**corner);
        let outermost = hull.iter().min_by(|a, b| depth(a).total_cmp(&depth(b)))?;
        Some(((outermost - along.perp() * f64::from(radius)).as_vec2(), along.as_vec2()))
    };
    spread_out(directions).into_iter().filter_map(line).collect()
}

fn spread_out(directions: Vec<DVec2>) -> Vec<DVec2> {
    // Each with the cosine of its angle to the nearest that has been taken.
    let mut left: Vec<_> = directions.into_iter().map(|along| (along, -1.0)).collect();
    let mut taken = Vec::with_capacity(left.len());
    while let Some(place) = (0..left.len()).min_by(|&a, &b| f64::total_cmp(&left[a].1, &left[b].1)) {
        let (along, _) = left.remove(place);
        left.iter_mut().for_each(|(other, nearest)| *nearest = other.dot(along).greater(*nearest));
        taken.push(along);
    }
    taken
}

/// Adds directions that divide a turn to the left, of up to half a round and a little more.
fn add_bevels(from: DVec2, to: DVec2, directions: &mut Vec<DVec2>) {
    /// The cosine of a hair over 45 degrees.
    const WIDEST: f64 = 0.7;
    if from.dot(to) < WIDEST {
        let middle = (from - to).perp().normalize();
        directions.push(middle);
        add_bevels(from, middle, directions);
        add_bevels(middle, to, directions);
    }
}

/// The convex hull with its inside on the left, by Andrew's monotone chain. It may have under three corners.
fn convex_outline(points: impl Iterator<Item = Vec2>) -> Vec<DVec2> {
    let mut points: Vec<_> = points.map(|point| (point + 0.0).as_dvec2()).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    let half = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain = Vec::<DVec2>::new();
        for &point in points {
            while chain.last_chunk().is_some_and(|[a, b]| (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    if points.len() < 2 {
        points
    } else {
        [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
    }
}
