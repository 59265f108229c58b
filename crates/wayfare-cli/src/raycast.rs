//! `wayfare raycast`: how far a straight line gets, through the air or along the ground.

use std::fmt;

use clap::{Args, ValueEnum};
use serde::Serialize;
use wayfare::{GroundPoint, Router, Workers};

use crate::console::{Console, point};
use crate::failure::{Failure, Result, with_options};
use crate::input::{Character, Input, Moment, Wanted};
use crate::values;

#[derive(Args)]
pub(crate) struct Raycast {
    /// The start; a walker's position is at its feet
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    from: [f32; 3],

    /// Where it heads; along the ground its height is ignored
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    to: [f32; 3],

    /// Sweep a sphere through the air; its radius is room to spare beyond the body's own
    #[arg(long, value_name = "RADIUS", allow_negative_numbers = true)]
    sphere: Option<f32>,

    /// Which kind of ray it is [default: walk, if the character only walks or starts on the ground]
    #[arg(long, value_enum)]
    mode: Option<Mode>,

    #[command(flatten)]
    moment: Moment,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

#[derive(Clone, Copy, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Mode {
    /// Along the ground
    Walk,
    /// Through the air
    Fly,
}

#[derive(Serialize)]
struct Answer {
    /// `clear`, `hit` or `start_outside`.
    status: &'static str,
    mode: Mode,
    distance: f32,
    end: [f32; 3],
    point: Option<[f32; 3]>,
    normal: Option<[f32; 3]>,
}

impl Raycast {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        let ready = self.moment.prepare(&self.input, &self.character, Wanted::First, workers)?;
        let (router, up) = (ready.world.router(ready.profiles[0])?, ready.world.level().up_axis());
        let [from, to] = [self.from, self.to].map(|end| up.to_engine(end));
        let mode = match self.mode {
            Some(mode) => mode,
            None if self.sphere.is_none() && is_afoot(router, from)? => Mode::Walk,
            None => Mode::Fly,
        };
        let refusal = |error, options: &[&str]| Failure::Usage(with_options(error, options));
        let ray = match mode {
            Mode::Fly => {
                let air = router.air().map_err(|error| refusal(error, &["moves", "profile"]))?;
                let ray = air.sweep_sphere(from, to, self.sphere.unwrap_or(0.0));
                let ray = ray.map_err(|error| refusal(error, &["sphere"]))?;
                Some((ray.end, ray.distance, ray.wall))
            }
            Mode::Walk if self.sphere.is_some() => {
                return Err(Failure::Usage(
                    "--sphere sweeps through the air; leave it out, or --mode".into(),
                ));
            }
            Mode::Walk => {
                let ground = router.ground().map_err(|error| refusal(error, &["moves", "profile"]))?;
                let ray = ground.raycast(from, to)?;
                ray.on_ground.map(|_| (ray.end, ray.distance, ray.wall))
            }
        };
        let (end, distance, wall) = ray.unwrap_or((from, 0.0, None));
        console.print(&Answer {
            status: ray.map_or("start_outside", |_| if wall.is_some() { "hit" } else { "clear" }),
            mode,
            distance,
            end: up.from_engine(end),
            point: wall.map(|wall| up.from_engine(wall.point)),
            normal: wall.map(|wall| up.from_engine(wall.normal)),
        })
    }
}

/// Whether it only walks, or stands on the ground there.
fn is_afoot(router: &Router, at: [f32; 3]) -> Result<bool> {
    let (Ok(ground), Ok(air)) = (router.ground(), router.air()) else { return Ok(router.mesh().is_some()) };
    let stands = |floor: GroundPoint| (floor.point[1] - at[1]).abs() <= router.profile().height / 4.0;
    Ok(air.is_blocked(at)? && ground.nearest_point(at)?.is_some_and(stands))
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, distance, end, .. } = *self;
        if status == "start_outside" {
            return write!(out, "{status}: that point is far from the ground");
        }
        let way = if self.mode == Mode::Walk { "along the ground" } else { "through the air" };
        write!(out, "{status}: {distance:.2} m {way} to {}", point(end))?;
        self.point.zip(self.normal).map_or(Ok(()), |(at, normal)| {
            write!(out, "\n  touches {} with the normal {}", point(at), point(normal))
        })
    }
}
