//! Draws batches with OpenGL. A batch stays on the graphics card for as long as anything else holds it.
#![expect(unsafe_code, reason = "every call into OpenGL is unsafe")]

use std::sync::{Arc, Weak};

use eframe::egui::{PaintCallbackInfo, vec2};
use eframe::egui_glow::ShaderVersion;
use eframe::glow::{self, HasContext};

use super::batch::{Batch, Corner, STROKES_IN_A_ROW, Stroke};
use super::camera::Camera;
use super::shaders;

/// A batch, and how to draw it.
pub(super) struct Item {
    pub(super) batch: Arc<Batch>,
    /// Nothing of it above this height is drawn.
    pub(super) cut: Option<f32>,
    pub(super) shows_backs: bool,
}

/// One of a batch's four lists, drawn in one way.
struct Pass {
    list: usize,
    depth_test: u32,
    pull: f32,
    strength: f32,
}

const SOLIDS: usize = 0;
const FIRST_LINES: usize = 2;
const PASSES: [Pass; 5] = [
    Pass { list: SOLIDS, depth_test: glow::LEQUAL, pull: 0.0, strength: 1.0 },
    Pass { list: 1, depth_test: glow::LEQUAL, pull: 0.001, strength: 0.4 },
    Pass { list: FIRST_LINES, depth_test: glow::LEQUAL, pull: 0.003, strength: 1.0 },
    // Highlights are faint where they are hidden.
    Pass { list: 3, depth_test: glow::GREATER, pull: 0.01, strength: 0.35 },
    Pass { list: 3, depth_test: glow::LEQUAL, pull: 0.01, strength: 1.0 },
];

/// One of a batch's lists, on the graphics card.
struct Buffer {
    array: glow::VertexArray,
    store: Store,
    vertices: i32,
}

enum Store {
    Corners(glow::Buffer),
    Strokes(glow::Texture),
}

/// It must be used only with the context that it was made with, while that is current.
pub(crate) struct Renderer {
    triangles: glow::Program,
    lines: glow::Program,
    uploaded: Vec<(Weak<Batch>, [Option<Buffer>; 4])>,
}

impl Renderer {
    pub(crate) fn new(gl: &glow::Context) -> Result<Self, String> {
        Ok(Self {
            triangles: link(gl, shaders::TRIANGLE_VERTEX, shaders::TRIANGLE_FRAGMENT)?,
            lines: link(gl, shaders::LINE_VERTEX, shaders::LINE_FRAGMENT)?,
            uploaded: Vec::new(),
        })
    }

    /// egui has set the viewport and the scissors, and puts its own state back afterwards.
    pub(super) fn paint(
        &mut self,
        gl: &glow::Context,
        view: &PaintCallbackInfo,
        camera: &Camera,
        items: &[Item],
    ) {
        self.keep_in_step(gl, items);
        // SAFETY: These only set state of the current context.
        unsafe {
            gl.depth_mask(true);
            gl.clear(glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
            gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
        }
        for pass in &PASSES {
            let program = if pass.list < FIRST_LINES { self.triangles } else { self.lines };
            begin(gl, program, pass, view, camera);
            for item in items {
                if let Some(buffer) = self.buffers_of(item).and_then(|buffers| buffers[pass.list].as_ref()) {
                    draw(gl, program, pass, item, buffer);
                }
            }
        }
    }

    fn buffers_of(&self, item: &Item) -> Option<&[Option<Buffer>; 4]> {
        let found = self.uploaded.iter().find(|(batch, _)| batch.as_ptr() == Arc::as_ptr(&item.batch));
        found.map(|(_, buffers)| buffers)
    }

    fn keep_in_step(&mut self, gl: &glow::Context, items: &[Item]) {
        let dropped = self.uploaded.extract_if(.., |(batch, _)| batch.strong_count() == 0);
        for buffer in dropped.flat_map(|(_, buffers)| buffers).flatten() {
            // SAFETY: This context made both, and nothing names them any more.
            unsafe {
                gl.delete_vertex_array(buffer.array);
                match buffer.store {
                    Store::Corners(bytes) => gl.delete_buffer(bytes),
                    Store::Strokes(texture) => gl.delete_texture(texture),
                }
            }
        }
        for item in items {
            if self.buffers_of(item).is_none() {
                let Batch { solids, overlays, lines, highlights } = &*item.batch;
                let [solids, overlays] = [solids, overlays].map(|list| upload_corners(gl, list));
                let [lines, highlights] = [lines, highlights].map(|list| upload_strokes(gl, list));
                self.uploaded.push((Arc::downgrade(&item.batch), [solids, overlays, lines, highlights]));
            }
        }
    }
}

fn link(gl: &glow::Context, vertex: &str, fragment: &str) -> Result<glow::Program, String> {
    let version = match ShaderVersion::get(gl).is_embedded() {
        true => "#version 300 es\nprecision highp float;",
        false => "#version 330 core",
    };
    let stages = [(glow::VERTEX_SHADER, shaders::CAMERA, vertex), (glow::FRAGMENT_SHADER, "", fragment)];
    // SAFETY: Each call names only objects that have just been made in the current context.
    unsafe {
        let program = gl.create_program()?;
        for (stage, shared, source) in stages {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, &format!("{version}\n{shared}{source}"));
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader));
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) { Ok(program) } else { Err(gl.get_program_info_log(program)) }
    }
}

fn upload_corners(gl: &glow::Context, corners: &[Corner]) -> Option<Buffer> {
    let (vertices, stride) =
        (i32::try_from(corners.len()).ok().filter(|&count| count > 0)?, size_of::<Corner>() as i32);
    // SAFETY: The bytes are copied within the call, and the two attributes are the fields of a corner.
    unsafe {
        let (array, bytes) = (gl.create_vertex_array().ok()?, gl.create_buffer().ok()?);
        gl.bind_vertex_array(Some(array));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(bytes));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(corners), glow::STATIC_DRAW);
        gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, stride, 0);
        gl.vertex_attrib_pointer_f32(1, 4, glow::UNSIGNED_BYTE, true, stride, size_of::<[f32; 3]>() as i32);
        (0..2).for_each(|attribute| gl.enable_vertex_attrib_array(attribute));
        Some(Buffer { array, store: Store::Corners(bytes), vertices })
    }
}

fn upload_strokes(gl: &glow::Context, strokes: &[Stroke]) -> Option<Buffer> {
    let vertices = i32::try_from(6 * strokes.len()).ok().filter(|&count| count > 0)?;
    let in_a_row = strokes.len().min(STROKES_IN_A_ROW);
    let (width, height) = (2 * in_a_row as i32, (strokes.len() / in_a_row) as i32);
    let texels = glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(strokes)));
    // SAFETY: A stroke is two texels of four words, so the rows that are copied lie within the slice.
    unsafe {
        let (array, texture) = (gl.create_vertex_array().ok()?, gl.create_texture().ok()?);
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA32UI as i32,
            width,
            height,
            0,
            glow::RGBA_INTEGER,
            glow::UNSIGNED_INT,
            texels,
        );
        Some(Buffer { array, store: Store::Strokes(texture), vertices })
    }
}

fn begin(gl: &glow::Context, program: glow::Program, pass: &Pass, view: &PaintCallbackInfo, camera: &Camera) {
    let pixels = view.viewport_in_pixels();
    let size = vec2(pixels.width_px as f32, pixels.height_px as f32);
    // SAFETY: The program is this context's, and each value has the type of its uniform.
    unsafe {
        gl.use_program(Some(program));
        gl.depth_func(pass.depth_test);
        gl.depth_mask(pass.list == SOLIDS);
        let uniform = |name| gl.get_uniform_location(program, name);
        gl.uniform_3_f32_slice(uniform("eye").as_ref(), &camera.eye().to_array());
        gl.uniform_matrix_3_f32_slice(
            uniform("axes").as_ref(),
            false,
            camera.axes().map(<[f32; 3]>::from).as_flattened(),
        );
        gl.uniform_2_f32_slice(uniform("zoom").as_ref(), &Camera::zoom(size));
        gl.uniform_2_f32(uniform("half_view").as_ref(), size.x / 2.0, size.y / 2.0);
        gl.uniform_1_f32(uniform("pixels_per_point").as_ref(), view.pixels_per_point);
        gl.uniform_1_f32(uniform("near").as_ref(), camera.near());
        gl.uniform_1_f32(uniform("pull").as_ref(), pass.pull);
        gl.uniform_1_f32(uniform("strength").as_ref(), pass.strength);
    }
}

fn draw(gl: &glow::Context, program: glow::Program, pass: &Pass, item: &Item, buffer: &Buffer) {
    // SAFETY: The program is in use, and the buffer holds what so many vertices read.
    unsafe {
        gl.uniform_1_f32(gl.get_uniform_location(program, "cut").as_ref(), item.cut.unwrap_or(f32::MAX));
        if pass.list == SOLIDS && !item.shows_backs {
            gl.enable(glow::CULL_FACE)
        } else {
            gl.disable(glow::CULL_FACE)
        }
        gl.bind_vertex_array(Some(buffer.array));
        if let Store::Strokes(texture) = buffer.store {
            gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        }
        gl.draw_arrays(glow::TRIANGLES, 0, buffer.vertices);
    }
}
