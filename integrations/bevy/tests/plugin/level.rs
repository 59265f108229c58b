//! Baking from entities.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::entity_disabling::Disabled;
use bevy::gltf::GltfPlugin;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy::world_serialization::{WorldInstance, WorldInstanceSpawner};
use bevy_wayfare::prelude::*;
use wayfare::{BakeOptions, Cleanup, Level, Progress, Shape};

use crate::game::*;

/// As a strip, these are a floor of 20 m square that faces up.
const CORNERS: [[f32; 3]; 4] =
    [[-10.0, 0.0, -10.0], [-10.0, 0.0, 10.0], [10.0, 0.0, -10.0], [10.0, 0.0, 10.0]];

pub(crate) fn mesh_of(topology: PrimitiveTopology, corners: &[usize]) -> Mesh {
    let positions: Vec<_> = corners.iter().map(|&corner| CORNERS[corner]).collect();
    Mesh::new(topology, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

fn without_level() -> Game {
    let mut game = Game::empty();
    game.insert_resource(NavSource::bake([walker()]));
    game
}

#[test]
fn the_bake_takes_several_frames_and_counts_its_progress() {
    let (mut game, progress) = (Game::empty(), Progress::new());
    let options = BakeOptions::new().with_progress(progress.clone());
    game.insert_resource(NavSource::bake_with([walker(), flier()], Level::new(), options));
    game.floor();
    game.frames(2);
    assert!(game.nav().is_busy() && !game.nav().is_ready());
    game.until_heard::<NavReady>();
    assert!(game.nav().is_ready() && game.is_open());
    assert!(progress.total() > 0 && progress.done() == progress.total());
    game.frames(50);
    assert_eq!(game.heard::<NavReady>().len(), 1);
}

#[test]
fn lists_and_strips_are_read_with_and_without_indices() {
    let strip = mesh_of(PrimitiveTopology::TriangleStrip, &[0, 1, 2, 3]);
    let meshes = [
        mesh_of(PrimitiveTopology::TriangleList, &[0, 1, 2, 2, 1, 3]),
        mesh_of(PrimitiveTopology::TriangleList, &[0, 1, 2, 3])
            .with_inserted_indices(Indices::U16(vec![0, 1, 2, 2, 1, 3])),
        strip.clone().with_inserted_indices(Indices::U16(vec![0, 1, 2, u16::MAX, 2, 1, 3])),
        strip.clone().with_inserted_indices(Indices::U32(vec![0, 1, 2, 3])),
        strip,
    ];
    for mesh in meshes {
        let mut game = without_level();
        let mesh = game.mesh(mesh);
        game.spawn((NavGeometry::new(), mesh));
        game.until_heard::<NavReady>();
        assert!(game.is_open());
    }
}

#[test]
fn parents_and_mirrors_count_before_any_propagation() {
    let mut game = without_level();
    let above = game.spawn(at(Vec3::X * 30.0));
    let root = game.spawn((NavGeometry::new(), Transform::from_scale(vec3(-1.0, 1.0, 1.0)), ChildOf(above)));
    let plane = game.mesh(Plane3d::new(Vec3::Y, Vec2::splat(2.0)));
    game.spawn((plane, at(vec3(10.0, 3.0, 0.0)), ChildOf(root)));
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.until_heard::<NavReady>();
    assert!(game.has_ground(vec3(20.0, 3.0, 0.0)));

    game.edit::<Transform>(above).translation.x = 50.0;
    game.until_heard::<NavReady>();
    assert!(game.has_ground(vec3(40.0, 3.0, 0.0)) && !game.has_ground(vec3(20.0, 3.0, 0.0)));
}

#[test]
fn ignored_branches_and_agents_are_no_part_of_the_level() {
    let mut game = without_level();
    let floor = game.floor();
    let curtain = game.spawn((NavIgnore, Transform::default(), ChildOf(floor)));
    game.block(ChildOf(curtain), WALL, Vec3::ZERO);
    let agent = game.traveller();
    game.block(ChildOf(agent), WALL, Vec3::X * 4.0);
    game.entity(agent).insert(ChildOf(floor));
    game.until_arrived(agent);
    assert_eq!(game.heard::<NavReady>().len(), 1);

    game.entity(curtain).remove::<NavIgnore>();
    game.until(|game| !game.is_open());
    game.entity(curtain).insert(NavIgnore);
    game.until(Game::is_open);
}

#[test]
fn the_level_is_baked_again_after_each_kind_of_change() {
    let mut game = without_level();
    let floor = game.floor();
    game.until_heard::<NavReady>();
    let wall = game.block(ChildOf(floor), WALL, Vec3::ZERO);
    game.frames(1);
    assert!(game.is_open(), "the old data answers meanwhile");
    game.until(|game| !game.is_open());

    let Mesh3d(handle) = game.get::<Mesh3d>(wall).clone();
    game.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, Cuboid::default().into()).unwrap();
    game.until(Game::is_open);
    let whole = game.mesh(Cuboid::from_size(WALL));
    game.entity(wall).insert(whole.clone());
    game.until(|game| !game.is_open());
    game.entity(wall).remove::<Mesh3d>();
    game.until(Game::is_open);
    game.entity(wall).insert(whole);
    game.until(|game| !game.is_open());
    game.entity(wall).despawn();
    game.until(Game::is_open);
}

#[test]
fn a_level_that_never_rests_still_gets_data() {
    let mut game = without_level();
    let floor = game.floor();
    game.until_with(
        |game| game.edit::<Transform>(floor).translation.x += 0.001,
        |game| game.nav().is_ready(),
    );
    assert!(game.is_open());
}

#[test]
fn despawning_the_level_clears_the_data_and_agents_go_on_in_the_next() {
    let mut game = without_level();
    let (floor, agent) = (game.floor(), game.traveller());
    game.until(|game| game.position(agent).x > -5.0);
    game.entity(floor).despawn();
    game.frames(10);
    assert!(!game.nav().is_ready() && !game.is_open());
    game.floor();
    game.until_arrived(agent);
}

#[test]
fn bounds_limit_the_bake_and_add_up() {
    let mut game = Game::unbaked([walker()]);
    let west = game.spawn((NavBounds::new(Vec3::splat(10.0)), at(Vec3::X * -5.0)));
    game.until_heard::<NavReady>();
    assert!(game.has_ground(WEST) && !game.has_ground(EAST));
    game.spawn((NavBounds::new(Vec3::splat(12.0)), at(Vec3::X * 5.0)));
    game.until(Game::is_open);
    game.entity(west).despawn();
    game.until(|game| !game.has_ground(WEST));
}

#[test]
fn shapes_marks_and_a_level_of_ones_own_are_baked() {
    let (mut game, mut level) = (Game::empty(), Level::new());
    let road = level.names_mut().add_area("road").unwrap();
    level.set_cleanup(Cleanup::new().with_min_island(1.0)).unwrap();
    game.insert_resource(NavSource::bake_with([walker()], level, BakeOptions::new()));
    let slab = Shape::cuboid([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]);
    game.spawn(NavGeometry::new().with_shape(slab).with_mark(road));
    game.until_heard::<NavReady>();
    let path = game.nav().find_path("walker", WEST, EAST).unwrap();
    assert_eq!(path.stretches().map(|stretch| stretch.mark.area).collect::<Vec<_>>(), [road]);
    assert_eq!(game.nav().level().cleanup().min_island, 1.0);
}

/// A game that can load `yard.gltf`, whose floor is 2 m up, in a child of a node.
pub(crate) fn with_gltf() -> (Game, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let bytes: Vec<_> = [0, 1, 2, 2, 1, 3]
        .into_iter()
        .flat_map(|corner| CORNERS[corner])
        .flat_map(f32::to_le_bytes)
        .collect();
    let text = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [0, 2, 0], "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-10, 0, -10], "max": [10, 0, 10]}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "yard.bin", "byteLength": 72}]}"#;
    std::fs::write(folder.path().join("yard.bin"), bytes).unwrap();
    std::fs::write(folder.path().join("yard.gltf"), text).unwrap();
    let mut game = Game::with(folder.path(), (WorldSerializationPlugin, GltfPlugin::default()));
    game.insert_resource(NavSource::bake([walker()]));
    (game, folder)
}

#[test]
fn the_first_bake_waits_for_a_gltf_scene() {
    let (mut game, _folder) = with_gltf();
    game.block(NavGeometry::new(), Vec3::splat(3.0), Vec3::X * 30.0);
    let handle = game.world().resource::<AssetServer>().load("yard.gltf#Scene0");
    game.spawn((NavGeometry::new(), WorldAssetRoot(handle)));
    game.until_loaded(|game| game.nav().is_ready());
    assert!(game.has_ground(Vec3::Y * 2.0));
}

#[test]
fn the_first_bake_waits_for_a_mesh_that_is_loading() {
    let mut game = Game::unbaked([walker()]);
    let (finish, finished) = std::sync::mpsc::channel::<()>();
    let wall = game.world().resource::<AssetServer>().add_async(async move {
        while finished.try_recv() == Err(std::sync::mpsc::TryRecvError::Empty) {
            bevy::tasks::futures_lite::future::yield_now().await;
        }
        Ok::<Mesh, std::io::Error>(Cuboid::from_size(WALL).into())
    });
    game.spawn((NavGeometry::new(), Mesh3d(wall)));
    game.frames(60);
    assert!(!game.nav().is_busy() && !game.nav().is_ready());
    drop(finish);
    game.until_loaded(|game| game.nav().is_ready());
    assert!(!game.is_open());
}

#[test]
fn it_runs_without_assets_or_gizmos() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, WayfarePlugin::default()));
    let mut game = Game::from_app(app);
    game.insert_resource(NavSource::bake([walker()])).init_resource::<NavGizmos>();
    game.spawn(NavGeometry::new().with_shape(Shape::cuboid([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0])));
    let agent = game.traveller();
    game.until_arrived(agent);
    assert_near(game.position(agent), EAST, 0.1);
}

fn wall_scene(game: &mut Game) -> WorldAssetRoot {
    let mut scene = World::new();
    scene.spawn((game.mesh(Cuboid::from_size(WALL)), Transform::IDENTITY));
    WorldAssetRoot(game.world_mut().resource_mut::<Assets<WorldAsset>>().add(WorldAsset::new(scene)))
}

#[test]
fn a_bake_waits_for_a_scene_that_is_made_in_code_but_not_for_one_that_is_despawned() {
    let (mut game, _folder) = with_gltf();
    game.frames(2);
    let scene = wall_scene(&mut game);
    game.floor();
    let root = game.spawn((NavGeometry::new(), scene.clone()));
    game.until_heard::<NavReady>();
    assert!(!game.is_open());

    let instance = **game.get::<WorldInstance>(root);
    game.world_mut().resource_mut::<WorldInstanceSpawner>().despawn_instance(instance);
    game.expect_error(root, "despawned");
    game.settle();
    assert!(game.is_open());

    game.entity(root).insert(scene);
    game.until_heard::<NavReady>();
    assert!(!game.is_open());
}

#[test]
fn a_disabling_component_of_the_games_own_may_come_with_bevys() {
    #[derive(Component, Clone)]
    struct Pooled;
    let mut app = App::new();
    app.world_mut().register_disabling_component::<Pooled>();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default())).init_asset::<Mesh>();
    app.add_plugins(WayfarePlugin::default()).insert_resource(NavSource::bake([walker()]));
    let mut game = Game::from_app(app);
    game.floor();
    let (wall, agent) = (game.block(NavGeometry::new(), WALL, Vec3::ZERO), game.traveller());
    game.until_heard::<NavReady>();
    game.settle();
    assert_eq!((game.is_open(), game.nav().agents().count()), (false, 1));
    [wall, agent].into_iter().for_each(|entity| _ = game.entity(entity).insert((Disabled, Pooled)));
    game.settle();
    assert_eq!((game.is_open(), game.nav().agents().count()), (true, 0));
}

#[test]
fn disabling_a_node_leaves_its_children_in_the_level() {
    let mut game = without_level();
    let floor = game.floor();
    let node = game.spawn((Transform::IDENTITY, ChildOf(floor)));
    game.block(ChildOf(node), WALL, Vec3::ZERO);
    game.until_heard::<NavReady>();
    game.entity(node).insert(Disabled);
    game.settle();
    assert!(!game.is_open());
}
