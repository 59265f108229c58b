//! The files of the [Wayfare](wayfare) navigation engine: levels in OBJ, glTF and `.3dmap`, Detour's
//! navmeshes, and scenes in TOML, which a [`Simulation`] plays.
//!
//! ```
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("yard.obj");
//! wayfare_formats::write_file(&path, "v 0 0 0\nv 0 0 20\nv 30 0 20\nv 30 0 0\nf 1 2 3 4\n")?;
//!
//! let level = wayfare_formats::read_level(&path)?;
//! assert_eq!(level.triangles().len(), 2);
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod change;
mod contents;
mod cue;
mod detour;
mod error;
mod gltf;
mod intake;
mod level;
mod link_change;
mod link_notes;
mod links;
mod marking;
mod nav;
mod obj;
mod patterns;
mod profile;
mod queries;
mod scene;
mod simulation;
mod solid;
mod text;
#[doc(hidden)]
pub mod tools;
mod volume;
mod voxels;
#[cfg(feature = "bake")]
mod world;
mod write;

use std::path::Path;

pub use contents::Contents;
pub use error::{Error, Result};
pub use level::{LevelFile, LevelSource};
pub use marking::Marking;
pub use nav::open_nav_file;
pub use scene::{Place, Scene, SimSettings, parse_scene, read_scene};
pub use simulation::Simulation;
#[cfg(feature = "bake")]
pub use world::Warning;
pub use write::write_file;

/// Reads a level file (`.obj`, `.gltf`, `.glb` or `.3dmap`), or the level of a scene (`.toml`).
///
/// A level file is taken to be in metres with Y up. [`LevelSource`] reads those that are not.
pub fn read_level(path: impl AsRef<Path>) -> Result<wayfare::Level> {
    let path = path.as_ref();
    if level::extension(path) == "toml" {
        read_scene(path)?.level.read().map_err(|error| error.in_file(path))
    } else {
        LevelSource::new(path).read()
    }
}

/// Loads a baked `.nav` file. To save one, give [`write_file`] the world's bytes.
pub fn read_world(path: impl AsRef<Path>) -> Result<wayfare::World> {
    text::read_file(path.as_ref(), |bytes| Ok(wayfare::World::from_bytes(bytes)?))
}
