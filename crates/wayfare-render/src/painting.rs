//! A scene that has been painted, and more shapes painted into it.

use crate::camera::Camera;
use crate::canvas::{Canvas, Rgb, in_pixels, pixel_samples};
use crate::grid::{Cell, Grid, cells};
use crate::occlusion::Occlusion;
use crate::scene::Scene;
use crate::shadow::{Sun, WINDOW};
use crate::surfaces::Surfaces;
use crate::{light, marks};

pub(crate) struct Painting {
    surfaces: Surfaces,
    sun: Sun,
    occlusion: Occlusion,
    pub(crate) canvas: Canvas,
}

/// A painting in front of which things move. Only the pixels that they cover or shade are painted again.
pub(crate) struct Backdrop {
    painting: Painting,
    pixels: Grid<Rgb>,
    /// For each pixel, where it is on the sun's map.
    sun_cells: Grid<Cell>,
}

impl Painting {
    pub(crate) fn new(scene: &Scene, camera: &Camera) -> Self {
        let (surfaces, size) = (Surfaces::new(scene, camera), in_pixels(camera.size));
        let (sun, occlusion) = (Sun::new(scene, &surfaces), Occlusion::new(&surfaces));
        let mut canvas = Canvas::new(camera.size);
        light::paint(&surfaces, &sun, &occlusion, cells(size), &mut canvas);
        marks::paint(&[scene], &surfaces, &Grid::new(size, true), &mut canvas);
        Self { surfaces, sun, occlusion, canvas }
    }
}

impl Backdrop {
    pub(crate) fn new(scene: &Scene, camera: &Camera) -> Self {
        let painting = Painting::new(scene, camera);
        let pixels = painting.canvas.pixels();
        let sun_cells = Grid::from_fn(pixels.size(), |pixel| {
            let spot = pixel_samples(pixel).into_iter().find_map(|sample| painting.surfaces.spot(sample));
            spot.map_or([usize::MAX; 2], |spot| painting.sun.first_cell(&spot))
        });
        Self { painting, pixels, sun_cells }
    }

    /// `still` is the scene that it was painted from. What moves casts shadows, but does not dim the sky.
    pub(crate) fn with(&mut self, still: &Scene, moving: &Scene) -> Grid<Rgb> {
        let (mut surfaces, mut sun) = (self.painting.surfaces.clone(), self.painting.sun.clone());
        let (mut touched, mut shaded) = (Grid::new(self.pixels.size(), false), Grid::new(sun.size(), false));
        // A solid is outlined on the samples above it and to its left.
        surfaces.add(moving, |sample| square_to(sample, 2).for_each(|near| touched[in_pixels(near)] = true));
        sun.add(moving, |cell| square_to(cell, WINDOW).for_each(|first| shaded[first] = true));
        marks::visit_samples(moving, &surfaces.camera, |sample| touched[in_pixels(sample)] = true);
        let mut changed = Vec::new();
        for pixel in cells(touched.size()) {
            if touched[pixel] || shaded.get(self.sun_cells[pixel]) == Some(true) {
                touched[pixel] = true;
                changed.push(pixel);
            }
        }

        let Painting { occlusion, canvas, .. } = &mut self.painting;
        light::paint(&surfaces, &sun, occlusion, changed.iter().copied(), canvas);
        marks::paint(&[still, moving], &surfaces, &touched, canvas);
        let mut pixels = self.pixels.clone();
        changed.into_iter().for_each(|pixel| pixels[pixel] = canvas.average(pixel));
        pixels
    }
}

/// The square of cells whose last is given.
fn square_to([column, row]: Cell, side: usize) -> impl Iterator<Item = Cell> {
    cells([side; 2]).map(move |[left, up]| [column.saturating_sub(left), row.saturating_sub(up)])
}
