//! A world that changes: props, work in the background, and regions.

mod bakes;
#[path = "../common/mod.rs"]
mod common;
mod obstacles;
mod refusals;
mod regions;
mod requests;
mod schedules;
mod sequences;

use common::{guard, level_of};
use wayfare::{Event, Level, Mark, Obstacle, Path, Profile, ProfileId, Router, Shape, Workers, World};

const TICK: f32 = 1.0 / 60.0;

/// On either side of the hall's wall, in line with its near door.
const WEST: [f32; 3] = [-22.0, 0.0, 0.0];
const EAST: [f32; 3] = [22.0, 0.0, 0.0];

fn drone() -> Profile {
    Profile::flier(0.3).with_voxel_size(0.25)
}

/// A closed hall with a wall across it that has two doors.
fn hall() -> Level {
    let walls = [
        ([-31.0, -1.0, -11.0], [31.0, 0.0, 21.0]),
        ([-31.0, 4.0, -11.0], [31.0, 5.0, 21.0]),
        ([-31.0, 0.0, -11.0], [-30.0, 4.0, 21.0]),
        ([30.0, 0.0, -11.0], [31.0, 4.0, 21.0]),
        ([-30.0, 0.0, -11.0], [30.0, 4.0, -10.0]),
        ([-30.0, 0.0, 20.0], [30.0, 4.0, 21.0]),
        ([-0.3, 0.0, -10.0], [0.3, 4.0, -1.5]),
        ([-0.3, 0.0, 1.5], [0.3, 4.0, 14.5]),
        ([-0.3, 0.0, 17.5], [0.3, 4.0, 20.0]),
    ];
    level_of(walls.map(|(min, max)| Shape::cuboid(min, max)))
}

fn near_door() -> Obstacle {
    Obstacle::cuboid([-1.0, 0.0, -2.0], [1.0, 4.0, 2.0])
}

fn far_door() -> Obstacle {
    Obstacle::cuboid([-1.0, 0.0, 14.0], [1.0, 4.0, 18.0])
}

/// A world with a guard and a drone.
fn world_on(level: &Level, threads: usize) -> (World, [ProfileId; 2]) {
    let mut world = World::new(level.clone());
    world.set_workers(Workers::new(threads));
    let profiles = [guard().with_name("guard"), drone().with_name("drone")];
    let profiles = profiles.map(|profile| world.add_profile(profile).unwrap());
    (world, profiles)
}

/// Across the hall, a metre up, from where a walker drops to the floor.
fn crossing(world: &World, profile: ProfileId) -> Path {
    world.path(profile, [WEST[0], 1.0, 0.0], [EAST[0], 1.0, 0.0]).unwrap()
}

/// Steps until nothing is under way. Returns the events, each with the step that gave it, from 1.
fn settle(world: &mut World) -> Vec<(usize, Event)> {
    let mut events = Vec::new();
    for step in 1..100_000 {
        world.step(TICK).unwrap();
        events.extend(world.events().iter().map(|event| (step, event.clone())));
        if !world.is_busy() {
            return events;
        }
        if !world.schedule().lockstep {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
    }
    panic!("the world never came to rest");
}

/// Each polygon's mark, and its edges with a corner of what lies beyond.
type Polygons = Vec<(Mark, Vec<([f32; 3], Option<[f32; 3]>)>)>;

fn polygons(router: &Router) -> Polygons {
    let mesh = router.mesh().unwrap();
    let beyond = |id| mesh.polygon(id).unwrap().corners().next().unwrap();
    let edge = |edge: wayfare::Edge| (edge.from, edge.neighbour.map(beyond));
    mesh.polygons().map(|polygon| (polygon.mark(), polygon.edges().map(edge).collect())).collect()
}

/// How much of each kind a volume has.
fn air_counts(router: &Router) -> [usize; 4] {
    let stats = router.volume().unwrap().stats();
    [stats.tiles, stats.nodes, stats.leaves, stats.components]
}
