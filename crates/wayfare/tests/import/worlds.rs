//! Ready-made meshes in a world.

use wayfare::{Cleanup, Flags, Level, Link, Moves, ProfileId, Shape, World, Zone};

use crate::*;

fn level() -> Level {
    let mut level = Level::new();
    level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0])).unwrap();
    level.add_zone(Zone::cuboid([1.0, -1.0, 1.0], [3.0, 1.0, 4.0]), area(2)).unwrap();
    level.set_cleanup(Cleanup::new().with_min_island(2.0)).unwrap();
    level
}

fn ladder() -> Link {
    let mark = area(5).with_flags(Flags::from_bits(6));
    Link::new([1.0, 0.0, 1.0], [2.0, 3.0, 4.0])
        .with_extents([0.5; 3])
        .with_two_way(true)
        .with_mark(mark)
        .with_user_data(9)
}

fn yard() -> NavMesh {
    let mut faces = builder(&[rectangle([10.0, 0.0, 11.0, 1.0], 0.0)]);
    let (corners, peak) = (rectangle([0.0, 0.0, 8.0, 8.0], 0.0), [4.0, 0.5, 4.0]);
    faces
        .add_face_with_detail(
            corners.clone(),
            area(0),
            (0..4).map(|at| [corners[at], corners[(at + 1) % 4], peak]),
        )
        .unwrap();
    faces.add_link(ladder()).unwrap();
    faces.build(&walker()).unwrap().0
}

fn mesh_of(world: &World, profile: ProfileId) -> &NavMesh {
    world.router(profile).unwrap().mesh().unwrap()
}

#[test]
fn zones_cleanup_detail_and_links_apply_and_survive_saving() {
    let mut world = World::new(level());
    let guard = world.add_profile_with_mesh(walker(), yard()).unwrap();
    let loaded = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(loaded.to_bytes(), world.to_bytes());
    for mut world in [world, loaded] {
        let mesh = mesh_of(&world, guard);
        assert_eq!((size_of(mesh, area(2)), mesh.stats().ignored_polygons), (6.0, 1));
        assert!(world.links().map(|id| world.link(id).unwrap()).eq([ladder()]));
        assert_eq!(world.nearest_point(guard, [4.0, 0.0, 4.0]).unwrap(), Some([4.0, 0.5, 4.0]));

        let baked = world.add_profile(walker()).unwrap();
        assert!(mesh_of(&world, baked).stats().square_metres > 500.0, "an equal body gets a bake of its own");
    }
}

#[test]
fn walkers_share_a_mesh_and_fliers_bake_their_air() {
    let mut world = World::new(level());
    let guard = world.add_profile_with_mesh(walker(), yard()).unwrap();
    let goose = world.add_profile_with_mesh(walker().with_moves(Moves::WalkAndFly), yard()).unwrap();
    let cook = world.add_profile_with_mesh(walker(), mesh_of(&world, guard).clone()).unwrap();
    assert!(world.router(goose).unwrap().volume().is_some());

    let mut world = World::from_bytes(&world.to_bytes()).unwrap();
    world
        .edit_mesh(guard, |mesh| mesh.mark_zone(&Zone::cuboid([5.0, -1.0, 5.0], [6.0, 1.0, 6.0]), area(3)))
        .unwrap();
    assert_eq!([goose, cook].map(|profile| size_of(mesh_of(&world, profile), area(3))), [1.0; 2]);

    assert_refused(world.add_profile_with_mesh(Profile::flier(0.2), yard()), "does not walk");
    assert_refused(MeshBuilder::new().add_link(ladder().with_seconds(-1.0)), "seconds is -1");
    assert_eq!(world.profiles().len(), 3);
}
