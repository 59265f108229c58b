//! Points, polygons and walls near a place.

use std::collections::BTreeSet;

use glam::DVec2;
use wayfare::{Area, NavMesh, QueryScratch, Zone};

use super::levels::for_each_case;
use super::oracle::{Face, contacts, distance_to, flat, least, nearest_between};

#[test]
fn polygons_wind_upward_and_share_their_edges() {
    for_each_case(|case| {
        let stats = case.mesh.stats();
        assert_eq!(case.mesh.polygons().count(), stats.polygons);
        let total: f32 = case.mesh.polygons().map(|polygon| polygon.square_metres()).sum();
        assert!((total / stats.square_metres - 1.0).abs() < 1e-4);
        for polygon in case.mesh.polygons() {
            assert!(polygon.corners().eq(polygon.edges().map(|edge| edge.from)));
            let upward: f64 = polygon.edges().map(|edge| flat(edge.to).perp_dot(flat(edge.from)) / 2.0).sum();
            assert!((upward - f64::from(polygon.square_metres())).abs() < 1e-3, "{polygon:?}");
            for (edge, id) in polygon.edges().filter_map(|edge| Some((edge, edge.neighbour?))) {
                let twin = (Some(polygon.id()), flat(edge.to), flat(edge.from));
                let mut edges = case.mesh.polygon(id).unwrap().edges();
                assert!(edges.any(|other| (other.neighbour, flat(other.from), flat(other.to)) == twin));
            }
        }
    });
}

#[test]
fn the_nearest_point_is_the_nearest_of_its_storey() {
    for_each_case(|case| {
        for _ in 0..150 {
            let (point, extents) = (case.anywhere(), [0; 3].map(|_| case.between(0.0, 4.0)));
            let found = case.ground.with_extents(extents).unwrap().nearest_point(point).unwrap();
            let (at, tolerance) = (flat(point), case.tolerance);
            let surely_in_reach = |face: &&Face| {
                let (low, high) = face.heights();
                (face.nearest(at) - at).abs().cmple(flat(extents) - tolerance).all()
                    && point[1] - low <= extents[1]
                    && high - point[1] <= extents[1]
            };
            let mut rivals = case.oracle.faces.iter().filter(surely_in_reach);
            let Some(found) = found else {
                assert!(rivals.next().is_none(), "nothing near {point:?}");
                continue;
            };
            case.oracle.assert_on_ground(found, tolerance);
            assert!(
                (0..3)
                    .all(|axis| (found.point[axis] - point[axis]).abs() <= extents[axis] + tolerance as f32)
            );
            // A move of no length tells a polygon's height at a point.
            let is_at_that_height = |face: &&Face| {
                let mut there = found;
                (there.point, there.polygon) =
                    ([face.nearest(at).x as f32, 0.0, face.nearest(at).y as f32], face.id);
                case.ground.slide(there, there.point).unwrap().unwrap().point[1] == found.point[1]
            };
            let storey = rivals.filter(is_at_that_height);
            let own = case.oracle.face(found.polygon);
            let nearest = least(storey.chain([own]).map(|face| face.distance(at)));
            assert!(flat(found.point).distance(at) <= nearest + tolerance, "{point:?} gave {found:?}");
        }
    });
}

#[test]
fn there_is_a_height_just_where_there_is_ground() {
    for_each_case(|case| {
        let ground = case.ground.with_extents([5.0, 20.0, 5.0]).unwrap();
        for _ in 0..150 {
            let (point, known) = (case.anywhere(), case.on_ground().point);
            let distance = least(case.oracle.faces.iter().map(|face| face.distance(flat(point))));
            let height = ground.height(point).unwrap();
            assert!(if height.is_some() { distance <= case.tolerance } else { distance > 0.0 }, "{point:?}");
            assert!(
                ground.height(known).unwrap().is_some_and(|height| (height - known[1]).abs() < 1e-3),
                "{known:?}"
            );
        }
    });
}

#[test]
fn connected_agrees_with_a_flood() {
    let mut scratch = QueryScratch::new();
    for_each_case(|case| {
        for _ in 0..20 {
            let from = case.on_ground();
            let reached = case.oracle.flood(from.polygon, |_| true);
            for to in [0; 10].map(|_| case.on_ground()) {
                assert_eq!(
                    case.ground.connected(from, to, &mut scratch),
                    Ok(Some(reached.contains(&to.polygon)))
                );
            }
        }
    });
}

#[test]
fn a_circle_holds_what_is_reached_within_it() {
    let (mut scratch, mut polygons) = (QueryScratch::new(), Vec::new());
    for_each_case(|case| {
        for _ in 0..60 {
            let (center, radius) = (case.on_ground(), case.between(0.0, 4.0) * case.between(0.0, 4.0));
            case.ground.polygons_in_circle(center, radius, &mut scratch, &mut polygons).unwrap().unwrap();
            polygons.sort();
            assert_eq!(polygons, Vec::from_iter(case.oracle.in_circle(center, radius.into())));
        }
    });
}

#[test]
fn a_box_holds_what_touches_it() {
    let mut polygons = Vec::new();
    for_each_case(|case| {
        for _ in 0..30 {
            let min = case.anywhere();
            let max = min.map(|low| low + case.between(0.0, 6.0));
            case.ground.polygons_in_box(min, max, &mut polygons).unwrap();
            let (low, high) = (flat(min), flat(max));
            let corners = [low, DVec2::new(low.x, high.y), high, DVec2::new(high.x, low.y), low];
            let touches = |face: &Face, near: f64| {
                face.distance(low) <= near
                    || face.edges.iter().any(|edge| {
                        flat(edge.from).clamp(low, high) == flat(edge.from)
                            || corners
                                .windows(2)
                                .any(|side| contacts(edge, side[0], side[1], near).next().is_some())
                    })
            };
            assert_eq!(BTreeSet::from_iter(&polygons).len(), polygons.len());
            for face in polygons.iter().map(|&id| case.oracle.face(id)) {
                assert!(touches(face, case.tolerance), "{min:?} to {max:?}");
                assert!(
                    face.heights().0 <= max[1] && face.heights().1 >= min[1],
                    "{min:?} to {max:?}: {:?}",
                    face.edges
                );
            }
            for face in case.oracle.faces.iter().filter(|face| !polygons.contains(&face.id)) {
                let at_height = face.level().is_some_and(|height| (min[1]..=max[1]).contains(&height));
                assert!(!(at_height && touches(face, 1e-7)), "{min:?} to {max:?}");
            }
        }
    });
}

#[test]
fn the_nearest_wall_is_the_first_that_a_growing_circle_meets() {
    let mut scratch = QueryScratch::new();
    for_each_case(|case| {
        for _ in 0..150 {
            let (from, radius, tolerance) = (case.on_ground(), case.between(0.0, 12.0), case.tolerance);
            let found = case.ground.nearest_wall(from, radius, &mut scratch).unwrap().unwrap();
            let (at, distance) = (flat(from.point), f64::from(found.distance));
            assert!(
                case.oracle.walls_in_circle(from, distance - tolerance).is_empty(),
                "{from:?}: {found:?}"
            );
            let Some(wall) = found.wall else {
                assert_eq!(found.distance, radius);
                continue;
            };
            let walls = case.oracle.walls_in_circle(from, distance + tolerance);
            assert!(
                walls.iter().any(|edge| distance_to(edge, flat(wall.point)) <= tolerance),
                "{from:?}: {found:?}"
            );
            assert!(
                (flat(wall.point) + flat(wall.normal) * distance).distance(at) <= tolerance,
                "{from:?}: {found:?}"
            );
            assert!(found.distance <= radius && (flat(wall.normal).length() - 1.0).abs() < 1e-5);
        }
    });
}

#[test]
fn the_walls_near_a_point_cover_the_boundary_once() {
    let (mut scratch, mut walls) = (QueryScratch::new(), Vec::new());
    for_each_case(|case| {
        for _ in 0..60 {
            let (center, radius) = (case.on_ground(), case.between(0.0, 8.0));
            case.ground.walls_near(center, radius, &mut scratch, &mut walls).unwrap().unwrap();
            let edges = case.oracle.walls_in_circle(center, radius.into());
            for edge in &edges {
                assert!(walls.iter().any(|wall| {
                    let holds = |end| {
                        nearest_between(flat(wall.from), flat(wall.to), flat(end)).distance(flat(end))
                            <= 2.0 * case.tolerance
                    };
                    let inward = (flat(edge.from) - flat(edge.to)).perp();
                    holds(edge.from) && holds(edge.to) && inward.dot(flat(wall.normal)) > 0.0
                }));
            }
            let expected: f64 = edges.iter().map(|edge| flat(edge.from).distance(flat(edge.to))).sum();
            let length: f64 = walls.iter().map(|wall| flat(wall.from).distance(flat(wall.to))).sum();
            assert!((length - expected).abs() <= 10.0 * case.tolerance);
        }
    });
}

#[test]
fn a_zone_leaves_no_wall_behind() {
    let boundary = |mesh: &NavMesh| -> f64 {
        let walls =
            mesh.polygons().flat_map(|polygon| polygon.edges()).filter(|edge| edge.neighbour.is_none());
        walls.map(|edge| flat(edge.from).distance(flat(edge.to))).sum()
    };
    for_each_case(|case| {
        let (mut mesh, [x, _, z]) = (case.mesh.clone(), case.anywhere());
        let radius = case.between(0.5, 8.0);
        let zone = Zone::cylinder([x, -1.0, z], radius, 9.0);
        mesh.mark_zone(&zone, Area::new(9).unwrap()).unwrap();
        assert!((boundary(&mesh) - boundary(case.mesh)).abs() <= 0.02, "{zone:?}");
        assert_eq!(mesh.stats().components, case.mesh.stats().components, "{zone:?}");
    });
}
