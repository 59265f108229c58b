//! `wayfare render`: a picture, or a scene as an animation.

mod film;
mod view;

use std::path::PathBuf;

use clap::Args;
use wayfare::{Color, Drawing, Layer, Triangle, Workers};
use wayfare_render::render_png;

use crate::console::{Console, with_spinner};
use crate::draw::{Content, Subject, Written};
use crate::failure::{Failure, Result};
use crate::output::extension_of;
use film::Film;
use view::{Viewpoint, focus_on, shade_walls};

const BARE_FLOOR: Color = [196, 192, 184, 255];

#[derive(Args)]
pub(crate) struct Render {
    /// The file to write: a picture (.png), or an animation of a scene (.gif)
    #[arg(short, long, value_name = "OUT.png|OUT.gif")]
    output: PathBuf,

    #[command(flatten)]
    viewpoint: Viewpoint,

    #[command(flatten)]
    film: Film,

    #[command(flatten)]
    content: Content,
}

impl Render {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        let written = match extension_of(&self.output, &["png", "gif"])? {
            "gif" => self.write_gif(workers)?,
            _ => self.write_png(workers)?,
        };
        console.print(&written)
    }

    fn write_png(&self, workers: &Workers) -> Result<Written<'_>> {
        if self.film != Film::default() {
            let message =
                "--seconds, --frame-rate and --speed-up are for an animation; end the output's name in .gif";
            return Err(Failure::Usage(message.into()));
        }
        let mut picture = self.viewpoint.picture(&self.content, wayfare_render::Picture::new())?;
        let subject = Subject::at_its_time(&self.content, workers)?;
        let png = with_spinner("Drawing", || {
            let mut drawing = draw_still(&subject)?;
            warn_of_empty_cut(&drawing, picture.cut_height);
            shade_walls(&mut drawing, &subject.trails, &picture);
            picture.focus = self.viewpoint.focus(&subject).or_else(|| focus_on(&subject.trails, &drawing));
            drawing.extend(&draw_moving(&subject)?);
            Ok::<_, Failure>(render_png(&drawing, &picture)?)
        })?;
        subject.write(&self.output, &png)
    }
}

/// What stays as it is until the scene's next change.
fn draw_still(subject: &Subject) -> Result<Drawing> {
    let mut drawing = subject.draw_layers(|layer| !layer.is_dynamic())?;
    // A navmesh is translucent, and would be lost in the background with no level under it.
    if subject.world().level().geometry_bounds().is_none() {
        drawing
            .solids
            .extend(drawing.overlays.iter().map(|polygon| Triangle::new(polygon.corners, BARE_FLOOR)));
    }
    subject.draw_paths()?.iter().for_each(|(_, path)| drawing.extend(path));
    Ok(drawing)
}

fn draw_moving(subject: &Subject) -> Result<Drawing> {
    let mut drawing = subject.draw_layers(Layer::is_dynamic)?;
    drawing.add_trails(&subject.trails);
    Ok(drawing)
}

fn warn_of_empty_cut(drawing: &Drawing, cut_height: Option<f32>) {
    let lowest =
        drawing.solids.iter().flat_map(|solid| solid.corners).map(|corner| corner[1]).reduce(f32::min);
    if let Some((cut, lowest)) = cut_height.zip(lowest).filter(|(cut, lowest)| cut < lowest) {
        crate::console::warn(&format!(
            "the cut at {cut} leaves nothing, since the level begins at {lowest}; raise --cut-height"
        ));
    }
}
