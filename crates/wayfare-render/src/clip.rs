//! Cutting triangles and lines with a plane.
//!
//! A crossing is always worked out from the kept end, so two triangles that share an edge get the same
//! point and no crack opens between them.

use glam::DVec3;

/// Calls `keep` with the triangles that cover the part where `excess` is at most zero.
#[inline]
pub(crate) fn triangle(corners: [DVec3; 3], excess: impl Fn(DVec3) -> f64, mut keep: impl FnMut([DVec3; 3])) {
    if corners.iter().all(|&corner| excess(corner) <= 0.0) {
        return keep(corners);
    }
    let (mut outline, mut count) = ([DVec3::ZERO; 4], 0);
    for [from, to] in edges(corners) {
        let kept = (excess(from) <= 0.0).then_some(from);
        for point in kept.into_iter().chain(crossing([from, to], &excess)) {
            outline[count] = point;
            count += 1;
        }
    }
    for last in 2..count {
        keep([outline[0], outline[last - 1], outline[last]]);
    }
}

/// The part of a line where `excess` is at most zero.
pub(crate) fn line(ends: [DVec3; 2], excess: impl Fn(DVec3) -> f64) -> Option<[DVec3; 2]> {
    let [from, to] = ends.map(|end| if excess(end) <= 0.0 { Some(end) } else { crossing(ends, &excess) });
    Some([from?, to?])
}

/// The line along which the plane cuts a triangle.
pub(crate) fn section(corners: [DVec3; 3], excess: impl Fn(DVec3) -> f64) -> Option<[DVec3; 2]> {
    let mut crossings = edges(corners).into_iter().filter_map(|edge| crossing(edge, &excess));
    Some([crossings.next()?, crossings.next()?])
}

fn edges([first, second, third]: [DVec3; 3]) -> [[DVec3; 2]; 3] {
    [[first, second], [second, third], [third, first]]
}

fn crossing([from, to]: [DVec3; 2], excess: impl Fn(DVec3) -> f64) -> Option<DVec3> {
    let (kept, lost) = match (excess(from) <= 0.0, excess(to) <= 0.0) {
        (true, false) => (from, to),
        (false, true) => (to, from),
        _ => return None,
    };
    Some(kept + (lost - kept) * (excess(kept) / (excess(kept) - excess(lost))))
}
