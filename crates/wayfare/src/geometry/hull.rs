//! The convex hull of a cloud of points, grown one point at a time.
//!
//! Points are rounded to a fine grid first, so that every test of sides is exact.

use super::Bounds;
use crate::error::{Error, ErrorKind, Result};
use crate::math::{Compare, Vec3};

/// Time grows with the square of this. Physics engines stop at a few hundred.
const MOST_POINTS: usize = 10_000;

/// Grid steps along the cloud's longest side. A volume of three such lengths fits an `i64`.
const GRID: f32 = (1 << 19) as f32;

/// The hull's triangles, facing outward.
pub(super) fn convex_hull(points: &[Vec3]) -> Result<Vec<[u32; 3]>> {
    if points.len() > MOST_POINTS {
        let message = format!(
            "a convex shape has {} points, and the limit is {MOST_POINTS}; add it as triangles instead",
            points.len()
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let bounds = Bounds::around(points.iter().copied());
    let scale = (GRID / bounds.size().max_element()).lesser(f32::MAX);
    let grid: Vec<_> =
        points.iter().map(|&point| ((point - bounds.low()) * scale).to_array().map(|x| x as i64)).collect();
    let normal = |[a, b, c]: [u32; 3]| {
        let [u, v] =
            [b, c].map(|end| [0, 1, 2].map(|axis| grid[end as usize][axis] - grid[a as usize][axis]));
        [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
    };
    let height = |(face, normal): ([u32; 3], [i64; 3]), point: u32| -> i64 {
        (0..3).map(|axis| normal[axis] * (grid[point as usize][axis] - grid[face[0] as usize][axis])).sum()
    };
    let with_normal = |face| (face, normal(face));

    let all = || 0..points.len() as u32;
    let seed = all().find(|&b| grid[b as usize] != grid[0]).and_then(|b| {
        let c = all().find(|&c| normal([0, b, c]) != [0; 3])?;
        Some((b, c, all().find(|&d| height(with_normal([0, b, c]), d) != 0)?))
    });
    let Some((b, c, apex)) = seed else {
        return Err(Error::geometry(
            "a convex shape needs four points that are not in one plane; add a flat one as triangles",
        ));
    };

    let mut faces = vec![with_normal([0, b, c]), with_normal([0, c, b])];
    for point in std::iter::once(apex).chain(all()) {
        let seen = faces.extract_if(.., |face| height(*face, point) > 0);
        let mut edges: Vec<_> = seen.flat_map(|([a, b, c], _)| [(a, b), (b, c), (c, a)]).collect();
        edges.sort_unstable();
        let horizon = edges.iter().filter(|&&(from, to)| edges.binary_search(&(to, from)).is_err());
        faces.extend(horizon.map(|&(from, to)| with_normal([from, to, point])));
    }
    Ok(faces.into_iter().map(|(face, _)| face).collect())
}
