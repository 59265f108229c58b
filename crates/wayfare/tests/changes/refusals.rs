//! Bad input gets an error, and leaves the world as it was.

use wayfare::{
    Area, Bounds, ErrorKind, Level, Obstacle, PathOptions, Result, Schedule, Search, Shape, Transform, World,
    Zone,
};
use wayfare_testing::pieces::floor;

use crate::{EAST, WEST, hall, near_door, world_on};

#[test]
fn bad_changes_are_refused_and_change_nothing() {
    use ErrorKind::{InvalidGeometry, InvalidValue, StaleId, TooLarge};
    let (mut world, [walker, _]) = world_on(&hall(), 1);
    let gone = world.add_obstacle(near_door()).unwrap();
    world.remove_prop(gone).unwrap();
    let door = world.add_obstacle(near_door()).unwrap();
    let zone = world.add_zone(Zone::cylinder(WEST, 2.0, 2.0), Area::new(1).unwrap()).unwrap();
    let bridge = world.add_shape(floor([0.0; 2], [2.0; 2], 1.0)).unwrap();
    world.apply_changes();
    let before = world.to_bytes();

    let (nan, still, options) = (f32::NAN, Transform::IDENTITY, PathOptions::new());
    let mut refused = |kind: ErrorKind, words: &str, change: &dyn Fn(&mut World) -> Result<()>| {
        let error = change(&mut world).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
        assert!(!world.is_busy() && world.to_bytes() == before, "{error}");
    };
    let many = Shape::height_field(102, 0.1, vec![0.0; 102 * 102]);
    for (kind, words, obstacle) in [
        (InvalidGeometry, "an obstacle has a coordinate", Obstacle::cuboid([nan; 3], [1.0; 3])),
        (InvalidGeometry, "least corner first", Obstacle::cuboid([1.0, 0.0, 1.0], [0.0, 1.0, 0.0])),
        (InvalidValue, "radius", Obstacle::cylinder(WEST, -1.0, 1.0)),
        (
            InvalidGeometry,
            "crosses itself",
            Obstacle::prism([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 3.0]], 0.0, 1.0),
        ),
        (InvalidGeometry, "not finite", Obstacle::rotated_cuboid(WEST, [1.0; 3], nan)),
        (InvalidGeometry, "no triangles", Obstacle::mesh(Shape::triangles([WEST], []))),
        (InvalidValue, "a track's end", near_door().track(WEST, [nan; 3])),
        (TooLarge, "20000", Obstacle::mesh(many)),
        (TooLarge, "the limit is 10000000 m", Obstacle::cuboid([0.0; 3], [1e30; 3])),
    ] {
        refused(kind, words, &|world| world.add_obstacle(obstacle.clone()).map(drop));
    }
    refused(StaleId, "prop id", &|world| world.remove_prop(gone));
    refused(StaleId, "prop id", &|world| world.move_prop(gone, still));
    for prop in [door, zone, bridge] {
        refused(InvalidGeometry, "not finite", &|world| world.move_prop(prop, still.moved([nan; 3])));
    }
    refused(InvalidGeometry, "no size", &|world| world.move_prop(door, still.scaled([0.0; 3])));
    refused(InvalidGeometry, "upright", &|world| world.move_prop(zone, still.rotated([1.0, 0.0, 0.0], 10.0)));
    refused(TooLarge, "tiles", &|world| world.move_prop(bridge, still.scaled([1e4, 1.0, 1e4])));
    refused(InvalidGeometry, "no triangles", &|world| world.add_level(&Level::new()).map(drop));
    refused(InvalidValue, "region", &|world| world.unload_region(Bounds::new([1.0; 3], [0.0; 3])));
    refused(InvalidValue, "region", &|world| world.unload_region(Bounds::new([nan; 3], [0.0; 3])));
    refused(InvalidValue, "time step", &|world| world.step(-1.0));
    refused(InvalidValue, "budget", &|world| world.set_schedule(Schedule::new().with_budget(0.0)));
    refused(InvalidValue, "delay", &|world| world.set_schedule(Schedule::new().with_delay(u32::MAX)));
    refused(InvalidValue, "the goal", &|world| {
        world.request_path(walker, WEST, [nan; 3], &options).map(drop)
    });
    refused(InvalidValue, "distance", &|world| {
        world.tether_path(walker, WEST, EAST, -1.0, &options).map(drop)
    });
    let in_air = options.clone().with_search(Search::Theta);
    refused(InvalidValue, "only walks", &|world| world.request_path(walker, WEST, EAST, &in_air).map(drop));
}

#[test]
fn geometry_cannot_change_in_a_world_that_has_none() {
    let (mut world, [walker, _]) = world_on(&hall(), 1);
    let wall = world.add_shape(Shape::cuboid([-1.0, 0.0, -2.0], [1.0, 4.0, 2.0])).unwrap();
    world.drop_geometry();
    assert_eq!(world.remove_prop(wall).unwrap_err().kind(), ErrorKind::StaleId);
    let error = world.add_shape(floor([0.0; 2], [2.0; 2], 1.0)).unwrap_err();
    assert!(error.to_string().contains("use an obstacle"), "{error}");
    let loaded = World::from_bytes(&world.to_bytes()).unwrap();
    assert!(loaded.path(walker, WEST, EAST).unwrap().length() > 50.0, "the wall stays");
}
