//! The levels that are measured, and the characters that they are baked for.

use std::path::{Path, PathBuf};

use wayfare::{Level, Profile};
use wayfare_testing::levels;

use crate::Result;

pub(crate) struct Subject {
    pub(crate) name: String,
    pub(crate) level: Level,
}

impl Subject {
    /// Voxel maps are open space, with nothing to walk on.
    pub(crate) fn has_ground(&self) -> bool {
        self.level.triangles().len() > 0
    }

    /// A small bird, or in a voxel map a point on the map's own grid.
    pub(crate) fn flier(&self) -> Profile {
        if self.has_ground() { Profile::flier(0.25).with_voxel_size(0.25) } else { Profile::flier(0.0) }
    }
}

/// RecastDemo's default agent, as in `recast.cpp`.
pub(crate) fn walker() -> Profile {
    Profile::walker(0.6, 2.0).with_step_height(0.9).with_cell_size(0.3).with_cell_height(0.2)
}

pub(crate) fn gather(files: &[String]) -> Result<Vec<Subject>> {
    let generated = |name: &str, level| Subject { name: name.into(), level };
    let mut subjects = vec![
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/keep.obj"))?,
        generated("town", levels::town(1, 6)),
        generated("terrain", levels::terrain(1, 200)),
        generated("debris", levels::debris(1, 192)),
    ];
    // Cargo runs a benchmark in its package's folder, but the shell's variable still names the user's.
    let folder = std::env::var_os("PWD").map(PathBuf::from).unwrap_or_default();
    for file in files {
        subjects.push(read(&folder.join(file))?);
    }
    Ok(subjects)
}

fn read(file: &Path) -> Result<Subject> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Subject { name, level: wayfare_formats::read_level(file)? })
}
