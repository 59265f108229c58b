//! Wavefront OBJ files.
//!
//! Parsing keeps the faces as they were written, and only [`Obj::add_to`] cuts them into triangles.
//! The parser is our own because an error must name its line, and objects must stay apart from groups.

mod parse;
mod triangulate;

use std::collections::HashMap;
use std::ops::Range;

use wayfare::{Level, Shape, Transform};

use crate::error::Result;
pub(crate) use parse::parse;
use triangulate::Triangulator;

/// A parsed file. Its vertices are finite, and every corner is the index of one.
#[derive(Default)]
pub(crate) struct Obj {
    vertices: Vec<[f32; 3]>,
    /// The corners of all faces, one face after another.
    corners: Vec<u32>,
    faces: Vec<Face>,
    /// Every name that an `o` or a `g` gives.
    names: Vec<String>,
}

/// A polygon of three or more corners.
struct Face {
    corners: Range<usize>,
    labels: Labels,
    line: usize,
}

/// The names in force where a face was written, as indices into [`Obj::names`].
#[derive(Clone, Copy, Default)]
struct Labels {
    object: Option<usize>,
    group: Option<usize>,
}

impl Obj {
    /// Adds one shape for each object. Where there are no objects, the groups take their place.
    pub(crate) fn add_to(
        &self,
        level: &mut Level,
        placement: Transform,
        excludes: &mut dyn FnMut(&str) -> bool,
    ) -> Result<()> {
        let mut triangulator = Triangulator::new();
        for faces in self.faces_by_shape(excludes) {
            let mut triangles = Vec::new();
            for face in faces {
                triangulator.cut(&self.vertices, &self.corners[face.corners.clone()], &mut triangles);
            }
            level.add(self.shape(triangles).transformed(placement))?;
        }
        Ok(())
    }

    /// Adds the faces as they were written.
    pub(crate) fn add_faces_to(
        &self,
        builder: &mut wayfare::MeshBuilder,
        placement: Transform,
        excludes: &mut dyn FnMut(&str) -> bool,
    ) -> Result<()> {
        for face in self.faces_by_shape(excludes).into_iter().flatten() {
            let corners = self.corners[face.corners.clone()].iter();
            builder.add_face(
                corners.map(|&corner| placement.apply(self.vertices[corner as usize])),
                wayfare::Area::GROUND,
            )?;
        }
        Ok(())
    }

    fn faces_by_shape(&self, excludes: &mut dyn FnMut(&str) -> bool) -> Vec<Vec<&Face>> {
        let excluded = self.excluded_names(excludes);
        let mut shapes = vec![Vec::new(); 1 + self.names.len()];
        for face in &self.faces {
            let Labels { object, group } = face.labels;
            if ![object, group].into_iter().flatten().any(|name| excluded[name]) {
                shapes[object.or(group).map_or(0, |name| 1 + name)].push(face);
            }
        }
        shapes.retain(|faces| !faces.is_empty());
        shapes
    }

    /// `g a b` puts faces in two groups, yet many tools mean one name with a space: both readings match.
    fn excluded_names(&self, excludes: &mut dyn FnMut(&str) -> bool) -> Vec<bool> {
        let mut excluded: Vec<_> = self.names.iter().map(|name| excludes(name)).collect();
        let mut groups: Vec<_> = self.faces.iter().filter_map(|face| face.labels.group).collect();
        groups.dedup();
        for group in groups {
            for word in self.names[group].split_whitespace() {
                excluded[group] |= excludes(word);
            }
        }
        excluded
    }

    /// A shape with only the vertices that it uses, since all objects share one list.
    fn shape(&self, mut triangles: Vec<[u32; 3]>) -> Shape {
        let mut vertices = Vec::new();
        let mut renumbered = HashMap::new();
        for corner in triangles.as_flattened_mut() {
            *corner = *renumbered.entry(*corner).or_insert_with(|| {
                vertices.push(self.vertices[*corner as usize]);
                vertices.len() as u32 - 1
            });
        }
        Shape::triangles(vertices, triangles)
    }
}
