//! Flocks: their settings, their list, their way through a level, and saving them.

#[path = "../common/mod.rs"]
mod common;
mod levels;
mod list;
mod refusals;
mod settings;

use glam::Vec3;
use wayfare::{Flock, FlockSettings, Leader, Profile, Router, Workers};

const TICK: f32 = 1.0 / 30.0;

/// With the default spacing its neighbours are a metre off.
fn bird() -> Profile {
    Profile::flier(0.25).with_voxel_size(0.5).with_speed(8.0).with_acceleration(16.0)
}

/// Birds with no navigation data, round a leader at the origin that flies along x at a speed.
fn flock_of(count: usize, speed: f32, settings: &FlockSettings) -> Flock {
    let mut flock = Flock::new(Router::new(bird()).unwrap());
    flock.set_workers(Workers::new(1));
    flock.set_settings(settings).unwrap();
    flock.set_leader(Leader::at([0.0; 3], [speed, 0.0, 0.0])).unwrap();
    flock.add_members(count).unwrap();
    flock
}

fn run(mut flock: Flock, seconds: f32) -> Flock {
    (0..(seconds / TICK).round() as usize).for_each(|_| flock.step(TICK).unwrap());
    flock
}

fn positions(flock: &Flock) -> Vec<Vec3> {
    flock.members().map(|member| member.position().into()).collect()
}

fn velocities(flock: &Flock) -> Vec<Vec3> {
    flock.members().map(|member| member.velocity().into()).collect()
}

fn middle(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}

/// The mean distance from the middle.
fn spread(points: &[Vec3]) -> f32 {
    let middle = middle(points);
    points.iter().map(|point| point.distance(middle)).sum::<f32>() / points.len() as f32
}

/// For each, the distance to the nearest other, from the least on.
fn gaps(points: &[Vec3]) -> Vec<f32> {
    let to_others = |own: usize| {
        (0..points.len())
            .filter(move |&other| other != own)
            .map(move |other| points[own].distance(points[other]))
    };
    common::sorted((0..points.len()).map(|own| to_others(own).min_by(f32::total_cmp).unwrap()))
}

fn mean_speed(flock: &Flock) -> f32 {
    velocities(flock).iter().map(|velocity| velocity.length()).sum::<f32>() / flock.members().len() as f32
}
