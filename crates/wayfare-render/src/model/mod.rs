//! Drawings as 3D files.

mod glb;
mod obj;
mod parts;

use wayfare::{Drawing, Transform};

use crate::Error;
use crate::picture::check_cut_height;
use crate::scene::Scene;
use parts::Part;

/// Named drawings, to be written as a 3D file. Each is an object of its own, which Blender can hide.
///
/// Lines have no width in either format. Shapes that are not finite are skipped.
///
/// ```
/// use wayfare::{Drawing, Level, Shape};
/// use wayfare_render::Model;
///
/// let (mut level, mut drawing) = (Level::new(), Drawing::new());
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// drawing.add_level(&level, &wayfare::DrawOptions::new())?;
///
/// let model = Model::new().with_part("level", &drawing);
/// assert!(model.to_glb()?.starts_with(b"glTF") && model.to_obj()?.contains("o level"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model<'a> {
    drawings: Vec<(&'a str, &'a Drawing)>,
    /// From the drawings' points to the file's. By default they are the same: metres with Y up, as glTF has them.
    pub transform: Transform,
    /// As a [picture's](crate::Picture::cut_height), before the transform.
    pub cut_height: Option<f32>,
}

impl Default for Model<'_> {
    fn default() -> Self {
        Self { drawings: Vec::new(), transform: Transform::IDENTITY, cut_height: None }
    }
}

impl<'a> Model<'a> {
    /// A model of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a drawing. An empty one is left out of the file.
    #[must_use]
    pub fn with_part(mut self, name: &'a str, drawing: &'a Drawing) -> Self {
        self.drawings.push((name, drawing));
        self
    }

    /// Sets [`transform`](Self::transform).
    #[must_use]
    pub fn with_transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets [`cut_height`](Self::cut_height).
    #[must_use]
    pub fn with_cut_height(self, cut_height: f32) -> Self {
        Self { cut_height: Some(cut_height), ..self }
    }

    /// The bytes of a binary glTF 2.0 file. Each colour is a material, overlays are translucent, and each label is
    /// an empty node with its text as its name.
    ///
    /// # Errors
    ///
    /// If the cut is not finite, or the file would pass the format's limit of 4 GB.
    pub fn to_glb(&self) -> Result<Vec<u8>, Error> {
        glb::write(self.parts()?)
    }

    /// The text of an OBJ file. Colours are on the vertices, without their opacity, so it needs no other file. Each
    /// label is an object of one point. In names, spaces and what OBJ would take for syntax become underscores.
    ///
    /// # Errors
    ///
    /// If the cut is not finite.
    pub fn to_obj(&self) -> Result<String, Error> {
        obj::write(self.parts()?).map_err(Error::encoding)
    }

    fn parts(&self) -> Result<impl Iterator<Item = Part>, Error> {
        check_cut_height(self.cut_height)?;
        let part = |&(name, drawing): &(&str, &Drawing)| {
            Part::new(name, &Scene::new(drawing, self.cut_height), self.transform)
        };
        Ok(self.drawings.iter().map(part).filter(|part| !part.batches.is_empty() || !part.labels.is_empty()))
    }
}
