//! A drawing's shapes, sorted by kind and colour, with their corners shared.

use std::collections::{BTreeMap, HashMap};

use glam::DVec3;
use wayfare::{Color, Label, Transform};

use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Solids,
    Overlays,
    Lines,
    Points,
}

/// In the file's frame. All its numbers are finite.
pub(super) struct Part {
    pub(super) name: String,
    /// None of them is empty.
    pub(super) batches: BTreeMap<(Kind, Color), Batch>,
    pub(super) labels: Vec<Label>,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) vertices: Vec<[f32; 3]>,
    pub(super) indices: Vec<u32>,
    known: HashMap<[u32; 3], u32>,
}

impl Part {
    pub(super) fn new(name: &str, scene: &Scene, transform: Transform) -> Self {
        let mut part = Self { name: name.into(), batches: BTreeMap::new(), labels: Vec::new() };
        // Adding zero makes both zeros one.
        let place = |point: DVec3| transform.apply(point.as_vec3()).map(|value| value + 0.0);
        scene.each_solid(|corners, color| part.add(Kind::Solids, color, &corners.map(place)));
        scene.each_overlay(|corners, color| part.add(Kind::Overlays, color, &corners.map(place)));
        for stroke in scene.lines().chain(scene.highlights()) {
            match stroke.ends.map(place) {
                [from, to] if from == to => part.add(Kind::Points, stroke.color, &[from]),
                ends => part.add(Kind::Lines, stroke.color, &ends),
            }
        }
        let labels = scene.labels().map(|(at, label)| Label::new(place(at), &label.text, label.color));
        part.labels = labels.filter(|label| label.position.iter().all(|value| value.is_finite())).collect();
        part
    }

    fn add(&mut self, kind: Kind, color: Color, corners: &[[f32; 3]]) {
        let is_collapsed = (1..corners.len()).any(|last| corners[..last].contains(&corners[last]));
        if is_collapsed || !corners.as_flattened().iter().all(|value| value.is_finite()) {
            return;
        }
        let Batch { vertices, indices, known } = self.batches.entry((kind, color)).or_default();
        for &corner in corners {
            indices.push(*known.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            }));
        }
    }
}
