//! Where the camera stands, and what it frames.

use clap::Args;
use wayfare::{Bounds, Drawing, Trails};
use wayfare_render::{Picture, View};

use crate::draw::{Content, Subject};
use crate::failure::Result;
use crate::values;

/// The metres of the level that are framed round the trails, besides a share of their size.
const MARGIN: f32 = 2.0;
const MARGIN_SHARE: f32 = 0.05;
/// Trails that span this share of their level are framed with all of it.
const LEAST_SHARE: f32 = 0.5;
/// What is so many metres above every trail keeps this share of its brightness.
const WALL_HEIGHT: f32 = 0.5;
const WALL_SHADE: f32 = 0.65;

#[derive(Args)]
#[command(next_help_heading = "Camera")]
pub(super) struct Viewpoint {
    /// Width and height in pixels, up to 4096 each [default: 1600x1000, or 800x500 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = values::pixels)]
    size: Option<(u32, u32)>,

    /// Look straight down, as --trails does unless an angle is given
    #[arg(long, conflicts_with_all = ["azimuth", "elevation"])]
    top: bool,

    /// Where the camera stands, in degrees round the level [default: 30]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    azimuth: Option<f32>,

    /// How steeply it looks down, in degrees [default: 35]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    elevation: Option<f32>,

    /// Frame this box [default: everything, or the part of a large level in which agents move]
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = values::bounds, allow_hyphen_values = true)]
    focus: Option<Bounds>,
}

impl Viewpoint {
    /// All but the focus, which needs the level's axes. `picture` has the values that the options do not give.
    pub(super) fn picture(&self, content: &Content, mut picture: Picture) -> Result<Picture> {
        let is_top = self.top || (content.trails && self.azimuth.or(self.elevation).is_none());
        picture.view = if is_top { View::Top } else { View::Perspective };
        (picture.width, picture.height) = self.size.unwrap_or((picture.width, picture.height));
        picture.azimuth = self.azimuth.unwrap_or(picture.azimuth);
        picture.elevation = self.elevation.unwrap_or(picture.elevation);
        picture.cut_height = content.cut_height;
        Ok(picture.check().map(|()| picture)?)
    }

    pub(super) fn focus(&self, subject: &Subject) -> Option<Bounds> {
        self.focus.map(|focus| subject.world().level().up_axis().transform().apply_to_bounds(focus))
    }
}

/// The box to frame, if the trails and the paths take up too little of the level for all of that to be shown.
pub(super) fn focus_on(trails: &Trails, still: &Drawing) -> Option<Bounds> {
    let Bounds { min, max } = trails.bounds()?;
    let action = around([min, max].into_iter().chain(still.highlights.iter().flat_map(|line| line.ends)))?;
    let margin = MARGIN + MARGIN_SHARE * diagonal(action);
    let focus = Bounds::new(action.min.map(|low| low - margin), action.max.map(|high| high + margin));
    let level = around(still.solids.iter().chain(&still.overlays).flat_map(|triangle| triangle.corners));
    level.is_none_or(|level| diagonal(focus) < LEAST_SHARE * diagonal(level)).then_some(focus)
}

/// From above, a wall's top would look just like the floor, so the faces above all trails are darkened.
pub(super) fn shade_walls(still: &mut Drawing, trails: &Trails, picture: &Picture) {
    let Some(bounds) = trails.bounds().filter(|_| picture.view == View::Top) else { return };
    let is_above = |corner: &[f32; 3]| corner[1] > bounds.max[1] + WALL_HEIGHT;
    for solid in still.solids.iter_mut().filter(|solid| solid.corners.iter().all(is_above)) {
        solid.color[..3].iter_mut().for_each(|part| *part = (f32::from(*part) * WALL_SHADE) as u8);
    }
}

fn around(points: impl Iterator<Item = [f32; 3]>) -> Option<Bounds> {
    points.map(|point| Bounds::new(point, point)).reduce(|all, one| {
        let min = [0, 1, 2].map(|axis| all.min[axis].min(one.min[axis]));
        Bounds::new(min, [0, 1, 2].map(|axis| all.max[axis].max(one.max[axis])))
    })
}

fn diagonal(Bounds { min, max }: Bounds) -> f32 {
    (0..3).map(|axis| max[axis] - min[axis]).fold(0.0, f32::hypot)
}
