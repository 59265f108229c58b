//! `wayfare raycast`: how far a straight line gets, through the air or along the ground.

use std::fmt;

use clap::Args;
use serde::Serialize;
use wayfare::Workers;

use crate::console::{Console, point};
use crate::failure::{Failure, Result};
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

    #[command(flatten)]
    moment: Moment,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

#[derive(Serialize)]
struct Answer {
    /// `clear`, `hit` or `start_outside`.
    status: &'static str,
    mode: &'static str,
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
        let (mode, ray) = match (router.air(), self.sphere) {
            (Ok(air), radius) => {
                let ray = air.sweep_sphere(from, to, radius.unwrap_or(0.0));
                let ray = ray.map_err(|error| Failure::Usage(format!("{error} (see --sphere)")))?;
                ("fly", Some((ray.end, ray.distance, ray.wall)))
            }
            (Err(_), None) => (
                "walk",
                Some(router.ground()?.raycast(from, to)?)
                    .filter(|ray| ray.on_ground.is_some())
                    .map(|ray| (ray.end, ray.distance, ray.wall)),
            ),
            (Err(_), Some(_)) => {
                return Err(Failure::Usage(
                    "--sphere needs a character that flies (see --moves, --profile)".into(),
                ));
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

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, distance, end, .. } = *self;
        if status == "start_outside" {
            return write!(out, "{status}: that point is far from the ground");
        }
        write!(out, "{status}: {distance:.2} m to {}", point(end))?;
        self.point.zip(self.normal).map_or(Ok(()), |(at, normal)| {
            write!(out, "\n  touches {} with the normal {}", point(at), point(normal))
        })
    }
}
