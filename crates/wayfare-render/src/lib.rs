//! Pictures of levels, navmeshes and paths, without a GPU.
//!
//! [`render_png`] turns a [`Drawing`] into the bytes of a PNG file, as a [`Picture`] describes.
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

mod camera;
mod canvas;
mod clip;
mod error;
mod framing;
mod grid;
mod light;
mod marks;
mod occlusion;
mod picture;
mod raster;
mod scene;
mod shadow;
mod surfaces;

pub use error::Error;
pub use picture::{Picture, View};

use wayfare::Drawing;

/// Draws `drawing` and returns the bytes of a PNG file.
///
/// - **Solids** are opaque and lit. Only their fronts are drawn, so a room whose faces look inward is
///   open towards the camera.
/// - **Overlays** and **lines** show even where they lie up to 20 cm under a floor. Where several
///   overlap, the nearest is drawn.
/// - **Highlights** are solid where they are in sight, and faint where solids hide them.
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
    let surfaces = surfaces::Surfaces::new(&scene, &camera);
    let mut canvas = canvas::Canvas::new(camera.size);
    light::paint(&scene, &surfaces, &mut canvas);
    marks::paint(&scene, &surfaces, &mut canvas);
    canvas.to_png()
}
