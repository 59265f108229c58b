//! Animated GIF files.

mod film;
mod palette;

use wayfare::Drawing;

use crate::camera::Camera;
use crate::canvas::in_pixels;
use crate::painting::Backdrop;
use crate::scene::Scene;
use crate::{Error, Picture, framing, labels};
use film::Film;

/// An animated GIF that is being made, frame by frame. It plays in a loop.
///
/// The camera stands still. The backdrop is drawn once, and a frame costs only the pixels that change, in time
/// and in bytes.
///
/// ```
/// use wayfare::{Drawing, Level, Line, Shape};
/// use wayfare_render::{Animation, Picture};
///
/// let (mut level, mut floor) = (Level::new(), Drawing::new());
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// floor.add_level(&level, &wayfare::DrawOptions::new())?;
///
/// let mut animation = Animation::new(&floor, &Picture::new().with_size(160, 100), 15.0)?;
/// animation.set_backdrop(floor);
/// for frame in 0..30 {
///     let mut dot = Drawing::new();
///     dot.highlights.push(Line::new([[frame as f32, 0.0, 10.0]; 2], [230, 80, 40, 255], 8.0));
///     animation.add_frame(&dot)?;
/// }
/// assert!(animation.to_gif()?.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Animation {
    camera: Camera,
    cut_height: Option<f32>,
    frame_rate: f32,
    still: Drawing,
    /// It is painted for the first frame that shows it.
    backdrop: Option<Backdrop>,
    film: Film,
}

impl Animation {
    /// The most frames a second. Browsers slow down a GIF that has more.
    pub const MAX_FRAME_RATE: f32 = 50.0;

    /// An animation with no frames and an empty backdrop, at 1 to [`MAX_FRAME_RATE`](Self::MAX_FRAME_RATE) frames a
    /// second. Unless the picture has a focus, the camera frames `subject`, which is not drawn.
    pub fn new(subject: &Drawing, picture: &Picture, frame_rate: f32) -> Result<Self, Error> {
        picture.check()?;
        if !(1.0..=Self::MAX_FRAME_RATE).contains(&frame_rate) {
            let expected = format!("from 1 to {} frames a second", Self::MAX_FRAME_RATE);
            return Err(Error::invalid("frame_rate", frame_rate, &expected));
        }
        let (cut_height, still) = (picture.cut_height, Drawing::new());
        let camera = framing::frame(&Scene::new(subject, cut_height), picture);
        Ok(Self {
            film: Film::new(in_pixels(camera.size)),
            camera,
            cut_height,
            frame_rate,
            still,
            backdrop: None,
        })
    }

    /// Sets what the frames from now on have in common, such as the level and its navmesh.
    pub fn set_backdrop(&mut self, still: Drawing) {
        if still != self.still {
            (self.still, self.backdrop) = (still, None);
        }
    }

    /// Adds a frame that shows the backdrop and `moving`, as [`render_png`](crate::render_png) would.
    ///
    /// # Errors
    ///
    /// If over 100 million pixels have changed in all, which would take more than 800 MB to keep.
    pub fn add_frame(&mut self, moving: &Drawing) -> Result<(), Error> {
        let [still, moving] = [&self.still, moving].map(|drawing| Scene::new(drawing, self.cut_height));
        let backdrop = self.backdrop.get_or_insert_with(|| Backdrop::new(&still, &self.camera));
        let mut pixels = backdrop.with(&still, &moving);
        labels::paint(&[&still, &moving], &self.camera, &mut pixels);
        self.film.add(pixels)
    }

    /// The bytes of the file. It is an error if there is no frame yet.
    pub fn to_gif(&self) -> Result<Vec<u8>, Error> {
        self.film.to_gif(self.frame_rate)
    }
}

impl std::fmt::Debug for Animation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Animation").field("frame_rate", &self.frame_rate).finish_non_exhaustive()
    }
}
