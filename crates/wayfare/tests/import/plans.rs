//! The plans of 2D games.

use wayfare::{BakeOptions, FloorPlan};

use crate::*;

fn bake(plan: &FloorPlan, radius: f32) -> wayfare::Result<NavMesh> {
    plan.bake(&Profile::walker(radius, 2.0 * radius), &BakeOptions::new())
}

fn grid(rows: &[&str], size: f32) -> FloorPlan {
    let mark = |tile: char| tile.to_digit(10).map(|number| area(number as u8));
    FloorPlan::grid(rows[0].len(), size, rows.concat().chars().map(mark))
}

#[test]
fn a_grid_shrinks_by_the_radius_in_any_unit() {
    for (size, radius) in
        [(1.0, 0.3), (1.0, 0.45), (0.7, 0.2), (48.0, 16.0), (32.0, 15.0), (16.0, 16.0), (100.0, 3.0)]
    {
        let mesh = bake(&grid(&["0000011100000"; 9], size), radius).unwrap();
        let corners: Vec<_> = mesh.polygons().flat_map(|polygon| polygon.corners()).collect();
        for (axis, tiles) in [(0, 13.0), (2, 9.0)] {
            let values = || corners.iter().map(|corner| corner[axis]);
            let (low, high) =
                (values().min_by(f32::total_cmp).unwrap(), values().max_by(f32::total_cmp).unwrap());
            for margin in [low, tiles * size - high] {
                assert!(
                    (0.99..=1.05).contains(&(margin / radius)),
                    "tiles of {size}, radius {radius}: {margin}"
                );
            }
        }
        let expected = 3.0 * size * (9.0 * size - 2.0 * radius);
        assert_near(size_of(&mesh, area(1)), expected, expected * 0.015);
        assert!(corners.iter().all(|corner| corner[1] == 0.0));
    }
}

#[test]
fn corridors_of_one_tile_stay_open_and_corners_closed() {
    for (size, radius) in [(1.0, 0.3), (1.0, 0.45), (0.7, 0.2), (48.0, 16.0), (32.0, 15.0), (64.0, 16.0)] {
        let mesh = bake(&grid(&["00000#", "####0#", "00000#", "0####0", "000##0"], size), radius).unwrap();
        let middle = |x: f32, y: f32| [(x + 0.5) * size, 0.0, (y + 0.5) * size];
        assert_eq!(mesh.stats().components, 2, "tiles of {size}, radius {radius}");
        assert!(shortest(&mesh, middle(0.0, 0.0), middle(2.0, 4.0)).unwrap() > 10.0 * size);
        assert_eq!(shortest(&mesh, middle(0.0, 0.0), middle(5.0, 4.0)), None);
    }
}

#[test]
fn an_outline_keeps_the_radius_from_its_rim_and_its_holes() {
    let rim = [[0.0, 0.0], [0.0, 600.0], [400.0, 410.0], [800.0, 600.0], [800.0, 0.0]];
    let holes =
        [[[100.0, 100.0], [300.0, 90.0], [190.0, 300.0]], [[200.0, 150.0], [380.0, 250.0], [370.0, -50.0]]];
    let mesh = bake(&holes.into_iter().fold(FloorPlan::outline(rim), FloorPlan::with_hole), 16.0).unwrap();
    assert_eq!(mesh.stats().components, 1, "there is no ground in a hole or on it");

    let rings = [&rim[..], &holes[0], &holes[1]];
    let clearance = |[x, _, y]: Point| {
        let sides =
            rings.iter().flat_map(|ring| (0..ring.len()).map(|at| (ring[at], ring[(at + 1) % ring.len()])));
        let distance = |([x0, y0], [x1, y1]): ([f32; 2], [f32; 2])| {
            let (along, across) = (x1 - x0, y1 - y0);
            let share =
                (((x - x0) * along + (y - y0) * across) / (along * along + across * across)).clamp(0.0, 1.0);
            apart([x, 0.0, y], [x0 + along * share, 0.0, y0 + across * share])
        };
        sides.map(distance).min_by(f32::total_cmp).unwrap()
    };
    for wall in mesh.polygons().flat_map(|polygon| polygon.edges()).filter(|edge| edge.neighbour.is_none()) {
        assert!((15.8..40.0).contains(&clearance(wall.from)), "{wall:?} is {} away", clearance(wall.from));
    }
}

#[test]
fn bad_plans_are_named() {
    let square = [[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]];
    assert_refused(bake(&FloorPlan::outline(square), 16.0), "radius of 16");
    assert_refused(bake(&grid(&["##"], 1.0), 0.3), "nowhere to walk");
    assert_refused(bake(&grid(&["00", "0"], 1.0), 0.3), "whole rows");
    assert_refused(bake(&grid(&["00"], 0.0), 0.3), "size is 0");
    assert_refused(bake(&FloorPlan::outline([[0.0; 2]; 0]), 0.3), "encloses nothing");
    assert_refused(
        bake(&FloorPlan::outline(square).with_hole([0, 2, 1, 3].map(|at| square[at])), 0.3),
        "hole 0 crosses",
    );
    assert_refused(bake(&FloorPlan::outline([[f32::NAN; 2]; 3]), 0.3), "finite");
}
