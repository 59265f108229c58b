//! The files that drawings give, read back.

mod animation;
mod labels;
mod model;
mod pixels;

use wayfare::{Bounds, Color, Drawing, Level, Shape, Triangle};
use wayfare_render::{Picture, View, render_png};

const RED: Color = [200, 0, 0, 255];
const GREEN: Color = [0, 200, 0, 255];
const GREY: Color = [160, 160, 160, 255];
const CLEAR_BLUE: Color = [0, 0, 255, 128];
const SIZE: usize = 100;

#[derive(PartialEq)]
struct Image(Vec<u8>);

impl Image {
    fn new(drawing: &Drawing, picture: Picture) -> Self {
        let bytes = render_png(drawing, &picture).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!((frame.width, frame.height), (picture.width, picture.height));
        Self(pixels)
    }

    fn at(&self, column: usize, row: usize) -> [u8; 3] {
        self.0.as_chunks().0[row * SIZE + column]
    }

    fn count(&self, test: fn([u8; 3]) -> bool) -> usize {
        self.0.as_chunks().0.iter().filter(|&&pixel| test(pixel)).count()
    }
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 80 && green < 10 && blue < 10
}

fn is_green([red, green, blue]: [u8; 3]) -> bool {
    is_red([green, red, blue])
}

fn perspective() -> Picture {
    Picture::new().with_size(SIZE as u32, SIZE as u32)
}

/// A map with about five pixels to a metre, and the origin at pixel 50, 50.
fn map() -> Picture {
    perspective().with_view(View::Top).with_focus(Bounds::new([-10.0, 0.0, -10.0], [10.0, 5.0, 10.0]))
}

/// A floor that faces up, from `west` to `east` and 20 m deep.
fn floor(west: f32, east: f32, y: f32, color: Color) -> [Triangle; 2] {
    let corners = [[west, y, -10.0], [west, y, 10.0], [east, y, 10.0], [east, y, -10.0]];
    [[0, 1, 2], [0, 2, 3]].map(|triangle| Triangle::new(triangle.map(|corner| corners[corner]), color))
}

fn floors(floors: &[[Triangle; 2]]) -> Drawing {
    let mut drawing = Drawing::new();
    drawing.solids.extend(floors.as_flattened());
    drawing
}

fn cuboid(min: [f32; 3], max: [f32; 3]) -> Drawing {
    let (mut level, mut drawing) = (Level::new(), Drawing::new());
    level.add_shape(Shape::cuboid(min, max)).unwrap();
    drawing.add_level(&level, &wayfare::DrawOptions::new()).unwrap();
    drawing
}
