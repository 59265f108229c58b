//! Props, a bake and requests in the background, with the step at which each takes effect.

use wayfare::{
    Area, BakeOptions, Bounds, Event, Obstacle, PathOptions, Profile, Result, Shape, Transform, World, Zone,
};

use super::level::REACH;
use crate::pieces::{ramp, turn};
use crate::{Hash, Random};

pub(super) fn busy_world(host: &World, hash: &mut Hash) -> Result<()> {
    let (mut world, mut random) = (host.clone(), Random::new(6));
    let mut spot = || random.point([-REACH, 0.0, -REACH], [REACH, 0.6, REACH]);
    let profiles: Vec<_> = world.profiles().collect();
    let props = [
        world.add_obstacle(Obstacle::cuboid([0.0; 3], [4.0, 2.0, 1.0]))?,
        world.add_obstacle(Obstacle::cylinder([0.0; 3], 1.5, 3.0))?,
        world.add_obstacle(Obstacle::mesh(Shape::sphere([0.0; 3], 2.2)))?,
        world.add_zone(
            Zone::cylinder([0.0, -1.0, 0.0], 3.0, 3.0),
            Area::new(5).expect("there is such an area"),
        )?,
        world.add_shape(ramp(6.0, 2.0, 3.0))?,
    ];
    let late = world.add_unbaked_profile(Profile::walker(0.6, 2.0))?;
    world.start_bake(late, &BakeOptions::new())?;
    world.shift_origin([0.25, 0.0, -1.5])?;
    world.unload_region(Bounds::new([REACH - 6.0; 3], [f32::INFINITY; 3]))?;
    let tether = world.tether_path(profiles[0], spot(), spot(), 1.0, &PathOptions::new())?;
    for step in 0_u16.. {
        if step < 15 {
            let place: Transform = turn(f32::from(step) * 37.0).moved(spot());
            world.move_prop(props[usize::from(step) % props.len()], place)?;
            world.move_tether(tether, spot(), spot())?;
            world.request_path(
                profiles[usize::from(step) % profiles.len()],
                spot(),
                spot(),
                &PathOptions::new(),
            )?;
        } else if !world.is_busy() {
            break;
        }
        world.step(0.02)?;
        hash.add_numbers(&[f32::from(step), world.events().len() as f32]);
        for event in world.events() {
            if let Event::PathReady { path, .. } = event {
                hash.add_path(path);
            }
        }
    }
    hash.add_bytes(&world.to_bytes());
    Ok(())
}
