//! glTF 2.0 files, as JSON or as GLB. Only geometry is read: no image is ever opened.
//!
//! Every index and range in the file is checked before it is used, and the triangles are counted
//! before any are stored. The `gltf` crate refuses a file for a required texture extension, so we
//! declare the few fields that we need ourselves.

mod accessor;
mod buffers;
mod container;
mod document;
mod mesh;
mod nodes;

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;

use wayfare::{Level, Transform};

use crate::error::{Error, Result, refuse};
use buffers::Buffers;
pub(crate) use container::is_binary;
use document::Document;
use mesh::Mesh;
use nodes::Placed;

/// Adds one shape for each node with a mesh, or for each of its instances.
pub(crate) fn add_to(
    level: &mut Level,
    path: &Path,
    bytes: &[u8],
    placement: Transform,
    excludes: &mut dyn FnMut(&str) -> bool,
) -> Result<()> {
    let (json, binary) = container::split(bytes)?;
    let document = Document::parse(json)?;
    let buffers = Buffers::new(&document, path, binary);
    let nodes = nodes::place(&document, &buffers, excludes)?;
    let meshes = open_meshes(&document, &buffers, &nodes)?;
    check_size(level, &nodes, &meshes)?;

    let mut shapes = BTreeMap::new();
    for (&index, mesh) in meshes.iter().filter(|(_, mesh)| mesh.triangle_count() > 0) {
        shapes.insert(index, mesh.shape().map_err(|error| error.within(&document.mesh_label(index)))?);
    }
    for node in &nodes {
        let Some(shape) = shapes.get(&node.mesh) else { continue };
        for transform in node.transforms() {
            let added = level.add(shape.clone().transformed(transform.then(placement)));
            added.map_err(|error| Error::from(error).within(&document.node_label(node.index)))?;
        }
    }
    Ok(())
}

/// The meshes in use. A fault in any other mesh does no harm.
fn open_meshes<'a>(
    document: &'a Document,
    buffers: &'a Buffers,
    nodes: &[Placed],
) -> Result<BTreeMap<usize, Mesh<'a>>> {
    let mut meshes = BTreeMap::new();
    for node in nodes {
        if let Entry::Vacant(entry) = meshes.entry(node.mesh) {
            let mesh = Mesh::open(document, buffers, &document.meshes[node.mesh]);
            entry.insert(mesh.map_err(|error| error.within(&document.mesh_label(node.mesh)))?);
        }
    }
    Ok(meshes)
}

/// Instances let a small file describe more triangles than memory holds.
fn check_size(level: &Level, nodes: &[Placed], meshes: &BTreeMap<usize, Mesh>) -> Result<()> {
    let counts = nodes.iter().map(|node| meshes[&node.mesh].triangle_count().saturating_mul(node.copies()));
    let (total, limit) = (counts.fold(level.triangles().len(), usize::saturating_add), Level::MAX_TRIANGLES);
    if total > limit {
        refuse!(
            "the level would have {total} triangles, and the limit is {limit}; exclude some nodes, or split it"
        );
    }
    Ok(())
}
