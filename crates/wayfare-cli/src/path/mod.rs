//! `wayfare path`: one query or a file of them.

mod answer;
mod query;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use wayfare::Workers;
use wayfare_formats::tools::read_queries;

use crate::console::Console;
use crate::failure::Result;
use crate::input::{Character, Input, Moment, Wanted};
use crate::values;
pub(crate) use answer::{Answer, Asker};
pub(crate) use query::Query;

#[derive(Args)]
#[command(group(ArgGroup::new("queries").required(true).args(["from", "batch"])))]
pub(crate) struct FindPaths {
    #[command(flatten)]
    trip: Trip,

    /// A CSV file with the columns from_x, from_y, from_z, to_x, to_y and to_z
    #[arg(long, value_name = "FILE.csv", conflicts_with = "to")]
    batch: Option<PathBuf>,

    /// Add points so that walking legs follow the surface
    #[arg(long)]
    hug_ground: bool,

    /// Round the corners into a curve with a point at least every SPACING metres
    #[arg(long, value_name = "SPACING", value_parser = values::positive, allow_negative_numbers = true)]
    smooth: Option<f32>,

    #[command(flatten)]
    query: Query,

    #[command(flatten)]
    moment: Moment,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

#[derive(Args)]
pub(crate) struct Trip {
    /// The start; a walker's position is at its feet
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "to")]
    from: Option<[f32; 3]>,

    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "from")]
    to: Option<[f32; 3]>,
}

impl FindPaths {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        let trips = match &self.batch {
            Some(file) => read_queries(file)?,
            None => self.trip.ends().into_iter().collect(),
        };
        let ready = self.moment.prepare(&self.input, &self.character, Wanted::First, workers)?;
        let (router, up) = (ready.world.router(ready.profiles[0])?, ready.world.level().up_axis());
        let names = ready.world.level().names();
        let asker = Asker {
            router,
            options: &self.query.options(&self.character, router, names)?,
            up,
            names,
            hug_ground: self.hug_ground,
            smooth: self.smooth,
        };
        asker.ask_all(&trips, workers.threads())?.iter().try_for_each(|answer| console.print(answer))
    }
}

impl Trip {
    pub(crate) fn ends(&self) -> Option<[[f32; 3]; 2]> {
        Some([self.from?, self.to?])
    }
}
