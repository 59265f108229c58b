//! Writing binary glTF 2.0. Faces have no normals, which the format takes to mean flat shading.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};
use wayfare::Color;

use super::parts::{Batch, Kind, Part};
use crate::Error;

/// The format's numbers for types of components, and for what a view of the buffer holds.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
/// The bytes of the file's header, and of a chunk's.
const HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

#[derive(Default)]
struct Document {
    roots: Vec<usize>,
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    known_materials: BTreeMap<(Color, bool), usize>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    buffer: Vec<u8>,
}

pub(super) fn write(parts: impl Iterator<Item = Part>) -> Result<Vec<u8>, Error> {
    let mut document = Document::default();
    parts.for_each(|part| document.add_part(&part));
    let mut text = document.to_json().to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", text), (b"BIN\0", document.buffer)];
    let chunks = || chunks.iter().filter(|(_, bytes)| !bytes.is_empty());
    let length = u32::try_from(HEADER + chunks().map(|(_, bytes)| CHUNK_HEADER + bytes.len()).sum::<usize>())
        .map_err(|_| Error::encoding("it would be larger than the 4 GB that glTF allows; draw less"))?;
    let mut file = [*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].concat();
    for (kind, bytes) in chunks() {
        file.extend([(bytes.len() as u32).to_le_bytes(), **kind].as_flattened());
        file.extend(bytes);
    }
    Ok(file)
}

impl Document {
    fn add_part(&mut self, part: &Part) {
        let mut root = node(&part.name);
        let primitives: Vec<_> =
            part.batches.iter().map(|(&(kind, color), batch)| self.primitive(kind, color, batch)).collect();
        if !primitives.is_empty() {
            root["mesh"] =
                push(&mut self.meshes, json!({ "name": part.name, "primitives": primitives })).into();
        }
        let labels = part.labels.iter().map(|label| {
            let mut empty = node(&label.text);
            empty["translation"] = json!(label.position);
            push(&mut self.nodes, empty)
        });
        if !part.labels.is_empty() {
            root["children"] = labels.collect();
        }
        self.roots.push(push(&mut self.nodes, root));
    }

    fn primitive(&mut self, kind: Kind, color: Color, Batch { vertices, indices, .. }: &Batch) -> Value {
        let points = || vertices.iter().copied().map(Vec3::from);
        let positions = json!({
            "bufferView": self.view(VERTICES, vertices.as_flattened().iter().map(|value| value.to_bits())),
            "componentType": FLOAT,
            "type": "VEC3",
            "count": vertices.len(),
            "min": points().fold(Vec3::INFINITY, Vec3::min).to_array(),
            "max": points().fold(Vec3::NEG_INFINITY, Vec3::max).to_array(),
        });
        let corners = json!({
            "bufferView": self.view(INDICES, indices.iter().copied()),
            "componentType": UNSIGNED_INT,
            "type": "SCALAR",
            "count": indices.len(),
        });
        let mode = match kind {
            Kind::Points => 0,
            Kind::Lines => 1,
            Kind::Solids | Kind::Overlays => 4,
        };
        json!({
            "attributes": { "POSITION": push(&mut self.accessors, positions) },
            "indices": push(&mut self.accessors, corners),
            "material": self.material(color, kind == Kind::Solids),
            "mode": mode,
        })
    }

    fn view(&mut self, target: u32, words: impl Iterator<Item = u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(words.flat_map(u32::to_le_bytes));
        let length = self.buffer.len() - start;
        push(
            &mut self.views,
            json!({ "buffer": 0, "byteOffset": start, "byteLength": length, "target": target }),
        )
    }

    /// As in a picture, solids are opaque and have only fronts.
    fn material(&mut self, color @ [red, green, blue, opacity]: Color, is_solid: bool) -> usize {
        *self.known_materials.entry((color, is_solid)).or_insert_with(|| {
            let opacity = if is_solid { 1.0 } else { f64::from(opacity) / f64::from(u8::MAX) };
            let material = json!({
                "name": format!("wayfare_{:08x}", u32::from_be_bytes(color)),
                "pbrMetallicRoughness": {
                    "baseColorFactor": [linear(red), linear(green), linear(blue), opacity],
                    "metallicFactor": 0,
                },
                "alphaMode": if opacity < 1.0 { "BLEND" } else { "OPAQUE" },
                "doubleSided": !is_solid,
            });
            push(&mut self.materials, material)
        })
    }

    /// The format allows no empty list, and no empty buffer.
    fn to_json(&self) -> Value {
        let scene = if self.roots.is_empty() { json!({}) } else { json!({ "nodes": self.roots }) };
        let mut root =
            json!({ "asset": { "version": "2.0", "generator": "Wayfare" }, "scene": 0, "scenes": [scene] });
        let buffers =
            Vec::from_iter((!self.buffer.is_empty()).then(|| json!({ "byteLength": self.buffer.len() })));
        let lists = [
            ("nodes", &self.nodes),
            ("meshes", &self.meshes),
            ("materials", &self.materials),
            ("accessors", &self.accessors),
            ("bufferViews", &self.views),
            ("buffers", &buffers),
        ];
        for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            root[key] = json!(list);
        }
        root
    }
}

/// A level's links are marked by their nodes' names, and a label with such a name is still only a label.
fn node(name: &str) -> Value {
    const MARKER: &str = "wayfare_link";
    match name.to_ascii_lowercase().starts_with(MARKER) {
        true => json!({ "name": name, "extras": { MARKER: false } }),
        false => json!({ "name": name }),
    }
}

/// Gives the index of the new item.
fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

/// From sRGB.
fn linear(channel: u8) -> f64 {
    let share = f64::from(channel) / f64::from(u8::MAX);
    if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4).min(1.0) }
}
