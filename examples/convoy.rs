//! A space game. Freighters and couriers cross an asteroid field, with escorts that close ranks under attack.
//!
//! The field is baked behind a loading screen. On the way, the station ahead breaks apart and drifts across their route.

use glam::Vec3;
use wayfare::{
    AgentSettings, AgentState, BakeOptions, Bounds, DrawOptions, Drawing, Event, FlockSettings, Formation,
    Layer, Level, Obstacle, Order, Profile, Progress, Random, Shape, Trails, Transform, World,
};
use wayfare_render::{Picture, render_png};

const FRAME: f32 = 1.0 / 30.0;
const SPACE: Vec3 = Vec3::new(400.0, 100.0, 160.0);
const START: Vec3 = Vec3::new(30.0, 50.0, 80.0);
const STATION: Vec3 = Vec3::new(270.0, 50.0, 80.0);
const GATE: Vec3 = Vec3::new(370.0, 50.0, 80.0);

fn asteroid_field(seed: u64) -> wayfare::Result<Level> {
    let (mut level, mut random) = (Level::new(), Random::new(seed));
    level.set_bounds(Bounds::new(Vec3::ZERO, SPACE))?;
    for _ in 0..70 {
        let share = Vec3::from([(); 3].map(|()| random.fraction()));
        let center = Vec3::X * 70.0 + share * SPACE.with_x(160.0);
        level.add_shape(Shape::sphere(center, random.between(4.0, 13.0)))?;
    }
    Ok(level)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(asteroid_field(7)?);
    let freighter = world.add_unbaked_profile(Profile::flier(4.0).with_speed(9.0))?;
    let courier = world.add_unbaked_profile(Profile::flier(2.0).with_speed(11.0))?;
    let fighter = world.add_unbaked_profile(Profile::flier(1.0).with_speed(20.0).with_acceleration(30.0))?;
    // The station is eight blocks, each added round its own origin so that it can move.
    let mut pieces = Vec::new();
    for corner in 0..8 {
        let offset = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -7.0 } else { 7.0 }));
        let piece = world.add_obstacle(Obstacle::cuboid([-7.0; 3], [7.0; 3]))?;
        world.move_prop(piece, Transform::IDENTITY.moved(STATION + offset))?;
        pieces.push((piece, offset));
    }

    let (progress, mut frames) = (Progress::new(), 0);
    world.start_bake_all(&BakeOptions::new().with_progress(progress.clone()));
    while world.is_busy() {
        world.step_background(); // and draw the loading screen
        frames += 1;
        for event in world.take_events() {
            if let Event::BakeFailed { error, .. } = event {
                return Err(error.into());
            }
        }
    }
    println!("Baked {} tiles over {frames} frames.", progress.done());

    let crowd = world.main_crowd_mut();
    let freighters = crowd.add_agents_near(freighter, START, 3, &AgentSettings::new())?;
    let couriers = crowd.add_agents_near(courier, START, 6, &AgentSettings::new())?;
    crowd.order_group(&freighters, Order::go_to(GATE), &Formation::line())?;
    crowd.order_group(&couriers, Order::go_to(GATE + Vec3::Y * 20.0), &Formation::ring())?;
    let escorts = world.add_flock(fighter)?;
    world.lead_flock(escorts, freighters[0])?;
    world.flock_mut(escorts)?.set_settings(&FlockSettings::escort())?;
    world.flock_mut(escorts)?.add_members(24)?;

    let (mut trails, mut frame) = (Trails::new(), 0);
    while !world.agents().all(|ship| ship.state() == AgentState::Arrived) {
        let seconds = frame as f32 * FRAME;
        assert!(seconds < 120.0, "the convoy never arrived");
        match frame {
            450 => world.flock_mut(escorts)?.set_settings(&FlockSettings::swarm())?, // pirates attack
            900 => world.flock_mut(escorts)?.set_settings(&FlockSettings::escort())?, // and flee
            _ => {}
        }
        if (600..=900).contains(&frame) && frame % 15 == 0 {
            let drift = seconds - 20.0;
            for &(piece, offset) in &pieces {
                let tumbled = Transform::IDENTITY.rotated(offset.cross(Vec3::Y), 6.0 * drift);
                world.move_prop(piece, tumbled.moved(STATION + offset * (1.0 + 0.25 * drift)))?;
            }
        }
        world.step(FRAME)?;
        trails.record(&world);
        frame += 1;
    }

    let (air, flagship) = (world.router(fighter)?.air()?, Vec3::from(world.agent(freighters[0])?.position()));
    for escort in world.flock(escorts)?.members() {
        assert!(flagship.distance(escort.position().into()) < 50.0, "an escort was left behind");
        assert!(!air.is_blocked(escort.position())?, "an escort is inside a rock");
    }

    let mut drawing = Drawing::of(&world, &DrawOptions::new().with(Layer::Bounds))?;
    drawing.add_trails(&trails);
    wayfare_formats::write_file("convoy.png", render_png(&drawing, &Picture::new())?)?;
    println!("The convoy reached the gate after {:.0} s. Wrote convoy.png.", frame as f32 * FRAME);
    Ok(())
}
