//! Rays and slides.

use std::collections::BTreeSet;

use glam::DVec2;
use wayfare::{GroundPoint, PolygonId};

use super::levels::for_each_case;
use super::oracle::{Oracle, contacts, distance_to, flat, least, nearest_between};

/// How far a ray gets if it may cross every open edge that it comes `near` to, and through which polygons.
fn reach(oracle: &Oracle, from: GroundPoint, end: DVec2, near: f64) -> (f64, BTreeSet<PolygonId>) {
    let start = flat(from.point);
    let crossed = oracle.flood(from.polygon, |edge| contacts(edge, start, end, near).next().is_some());
    let faces = crossed.iter().map(|&id| oracle.face(id));
    let arrival = faces.clone().any(|face| face.distance(end) <= near).then_some(end);
    let points = faces.flat_map(|face| &face.edges).flat_map(|edge| contacts(edge, start, end, near));
    (-least(points.chain(arrival).chain([start]).map(|point| -point.distance(start))), crossed)
}

#[test]
fn rays_stop_at_the_first_wall() {
    for_each_case(|case| {
        for _ in 0..600 {
            let from = case.on_ground();
            let (to, tolerance) = (case.target(from), case.tolerance);
            let ray = case.ground.raycast(from, to).unwrap();
            let reached = ray.on_ground.unwrap();
            let (start, end, distance) = (flat(from.point), flat(ray.end), f64::from(ray.distance));
            let (strict, _) = reach(&case.oracle, from, flat(to), 1e-7);
            let (_, crossed) = reach(&case.oracle, from, flat(to), 2.0 * tolerance);
            let story = format!("{from:?} to {to:?} gave {ray:?}, but {strict} m are free");
            assert!(distance >= strict - 4.0 * tolerance, "{story}");
            assert!(nearest_between(start, flat(to), end).distance(end) <= tolerance, "{story}");
            assert!(crossed.contains(&reached.polygon), "{story}");
            assert!((start.distance(end) - distance).abs() <= tolerance, "{story}");
            case.oracle.assert_on_ground(reached, tolerance);
            let Some(wall) = ray.wall else {
                assert!(end.distance(flat(to)) <= tolerance, "{story}");
                continue;
            };
            let mut walls =
                case.oracle.face(reached.polygon).edges.iter().filter(|edge| edge.neighbour.is_none());
            let normal = |from, to| (flat(from) - flat(to)).perp().normalize();
            assert!(
                walls.any(|edge| distance_to(edge, end) <= tolerance
                    && normal(edge.from, edge.to).distance(flat(wall.normal)) < 1e-3),
                "{story}"
            );
            assert!(flat(wall.normal).dot(flat(to) - start) <= tolerance, "{story}");
        }
    });
}

#[test]
fn rays_run_along_edges_and_nowhere() {
    for_each_case(|case| {
        for face in &case.oracle.faces {
            for edge in &face.edges {
                let mut from = case.ground.nearest_point(edge.from).unwrap().unwrap();
                (from.point, from.polygon) = (edge.from, face.id);
                for to in [edge.to, edge.from, face.edges[0].from] {
                    let ray = case.ground.raycast(from, to).unwrap();
                    assert_eq!(ray.wall, None, "{from:?} to {to:?}");
                }
            }
        }
    });
}

#[test]
fn slides_end_where_no_wall_leads_nearer() {
    for_each_case(|case| {
        for _ in 0..100 {
            // Each move starts where the last ended, as a character's do, so many start on a wall.
            let mut from = case.on_ground();
            for _ in 0..6 {
                let (to, tolerance) = (case.target(from), case.tolerance);
                let moved = case.ground.slide(from, to).unwrap().unwrap();
                let ray = case.ground.raycast(from, to).unwrap();
                let (start, end, target) = (flat(from.point), flat(moved.point), flat(to));
                let (length, story) = (start.distance(target), format!("{from:?} to {to:?} gave {moved:?}"));
                case.oracle.assert_on_ground(moved, tolerance);
                assert!(start.distance(end) <= length + tolerance, "{story}");
                assert!(end.distance(target) <= flat(ray.end).distance(target) + tolerance, "{story}");

                // It travels no farther than `length`, so it stays in an ellipse round its two ends.
                let in_reach =
                    |edge: &_| distance_to(edge, start) + distance_to(edge, end) <= length + 4.0 * tolerance;
                assert!(case.oracle.flood(from.polygon, in_reach).contains(&moved.polygon), "{story}");

                // Unless it has used up its length, none of the ground at its end leads nearer.
                let gap = end.distance(target);
                if gap > 0.5 * length && start.distance(end) < 0.25 * length && length > 1.0 {
                    let around = case.oracle.in_circle(moved, 1e-7);
                    let step = end + (target - end) / gap * 0.01;
                    let nearest =
                        least(around.iter().map(|&id| case.oracle.face(id).nearest(step).distance(target)));
                    assert!(nearest >= gap - 4.0 * tolerance, "{story}");
                }
                from = moved;
            }
        }
    });
}

#[test]
fn the_longest_moves_stay_on_the_ground() {
    for_each_case(|case| {
        for length in [1e4, 1e9, 1e20, f32::MAX].repeat(20) {
            let (from, to) = (case.on_ground(), [0; 3].map(|_| length * case.between(-1.0, 1.0)));
            let (ray, moved) =
                (case.ground.raycast(from, to).unwrap(), case.ground.slide(from, to).unwrap().unwrap());
            assert!(ray.wall.is_some());
            let component = case.oracle.flood(from.polygon, |_| true);
            for end in [ray.on_ground.unwrap(), moved] {
                case.oracle.assert_on_ground(end, case.tolerance);
                assert!(component.contains(&end.polygon));
            }
        }
    });
}
