//! Splits an outline, seen from above, into convex pieces.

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

/// Convex pieces that cover an outline which does not cross itself, as indices of its corners.
/// Whichever way the outline runs, each piece has its inside on the left.
pub(crate) fn convex_pieces(outline: &[Vec2]) -> Vec<Vec<usize>> {
    let turn = |a: usize, b: usize, c: usize| precise_turn(outline[a], outline[b], outline[c]);
    let is_convex = |piece: &[usize]| {
        (0..piece.len())
            .all(|at| turn(piece[at], piece[(at + 1) % piece.len()], piece[(at + 2) % piece.len()]) >= 0.0)
    };
    let mut whole: Vec<_> = (0..outline.len()).collect();
    if signed_area(outline) < 0.0 {
        whole.reverse();
    }
    if is_convex(&whole) {
        return vec![whole];
    }

    let mut triangles = Vec::<usize>::new();
    earcut::Earcut::new().earcut(
        outline.iter().map(|corner| corner.as_dvec2().to_array()),
        &[],
        &mut triangles,
    );
    let mut pieces: Vec<Vec<usize>> = Vec::new();
    for &[a, b, c] in triangles.as_chunks().0.iter().filter(|&&[a, b, c]| turn(a, b, c) != 0.0) {
        let mut piece = if turn(a, b, c) > 0.0 { vec![a, b, c] } else { vec![a, c, b] };
        pieces.retain(|other| {
            merged(&piece, other).filter(|both| is_convex(both)).map(|both| piece = both).is_none()
        });
        pieces.push(piece);
    }
    pieces
}

/// Two pieces as one, if they share an edge.
fn merged(first: &[usize], second: &[usize]) -> Option<Vec<usize>> {
    let shared = |(at, (from, to))| Some((at, edges(second).position(|edge| edge == (to, from))?));
    let (at, other) = edges(first).enumerate().find_map(shared)?;
    let after = |piece: &[usize], edge: usize| {
        piece.iter().copied().cycle().skip(edge + 1).take(piece.len() - 1).collect::<Vec<_>>()
    };
    Some([after(first, at), after(second, other)].concat())
}
