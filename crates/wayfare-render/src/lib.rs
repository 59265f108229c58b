//! Pictures and models of a [`Drawing`], without a GPU.
//!
//! - [`render_png`] gives the bytes of a PNG file, as a [`Picture`] describes.
//! - An [`Animation`] gives those of a GIF file.
//! - A [`Model`] gives those of a glTF or OBJ file, for programs such as Blender.
//!
//! ```
//! use wayfare::{Drawing, Level, Line, Shape};
//! use wayfare_render::{Picture, render_png};
//!
//! let mut level = Level::new();
//! level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
//! let mut drawing = Drawing::new();
//! drawing.add_level(&level, &wayfare::DrawOptions::new())?;
//! drawing.highlights.push(Line::new([[2.0, 0.0, 2.0], [25.0, 0.0, 15.0]], [230, 80, 40, 255], 3.0));
//!
//! let png = render_png(&drawing, &Picture::new().with_size(320, 200))?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod camera;
mod canvas;
mod clip;
mod error;
mod framing;
mod grid;
mod labels;
mod light;
mod marks;
mod model;
mod occlusion;
mod painting;
mod picture;
mod raster;
mod scene;
mod shadow;
mod surfaces;

pub use animation::Animation;
pub use error::Error;
pub use model::Model;
pub use picture::{Picture, View};

use wayfare::Drawing;

/// Draws `drawing` and returns the bytes of a PNG file.
///
/// - **Solids** are opaque and lit. Only their fronts are drawn, so a room whose faces look inward is
///   open towards the camera.
/// - **Overlays** and **lines** show even where they lie up to 20 cm under a floor. Where several
///   overlap, the nearest is drawn.
/// - **Highlights** are solid where they are in sight, and faint where solids hide them.
/// - **Labels** are on plates, over all else. One that would cover an earlier one is left out. The font has
///   Latin letters, and shows a mark for any other.
///
/// Shapes that are not finite are skipped, and an empty drawing gives the bare background.
///
/// # Errors
///
/// If a setting of `picture` is out of its range.
pub fn render_png(drawing: &Drawing, picture: &Picture) -> Result<Vec<u8>, Error> {
    picture.check()?;
    let scene = scene::Scene::new(drawing, picture.cut_height);
    let camera = framing::frame(&scene, picture);
    let mut pixels = painting::Painting::new(&scene, &camera).canvas.pixels();
    labels::paint(&[&scene], &camera, &mut pixels);
    canvas::to_png(&pixels)
}
