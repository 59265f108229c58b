//! The sample scenes. They are part of the program, so that it finds them wherever it is started.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::view::View;

/// A file of the repository's samples, with its name.
macro_rules! embedded {
    ($name:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/", $name)))
    };
}

pub(super) struct Sample {
    pub(super) title: &'static str,
    /// What it shows.
    pub(super) line: &'static str,
    scene: (&'static str, &'static str),
}

impl Sample {
    /// A flock's members are too small to see from afar.
    pub(super) fn set_up(&self, view: &mut View) {
        if self.scene.1.contains("[[flock]]") {
            (view.follows, view.first_distance) = (true, 0.4);
        }
    }
}

pub(super) const SAMPLES: &[Sample] = &[
    Sample {
        title: "Plaza",
        line: "Four groups cross a square, round pillars and mud.",
        scene: embedded!("plaza.toml"),
    },
    Sample {
        title: "Starlings",
        line: "A flock pours through a tower's window.",
        scene: embedded!("flock.toml"),
    },
    Sample {
        title: "Parkour",
        line: "A chase by ladder, jumps, zip line and teleporter.",
        scene: embedded!("parkour.toml"),
    },
    Sample {
        title: "Garrison",
        line: "Guards and crows on one world, whose gate shuts.",
        scene: embedded!("garrison.toml"),
    },
    Sample {
        title: "Door",
        line: "Two groups take turns at one narrow door.",
        scene: embedded!("door.toml"),
    },
    Sample {
        title: "Corridor",
        line: "Two streams pass each other, and form up.",
        scene: embedded!("corridor.toml"),
    },
    Sample {
        title: "Ring",
        line: "Everybody heads through the middle at once.",
        scene: embedded!("ring.toml"),
    },
    Sample {
        title: "Sandbox",
        line: "An empty yard, for a scene of your own.",
        scene: embedded!("sandbox.toml"),
    },
];

const LEVELS: [(&str, &str); 5] = [
    embedded!("keep.obj"),
    embedded!("parkour.obj"),
    embedded!("door.obj"),
    embedded!("corridor.obj"),
    embedded!("ring.obj"),
];

/// Scenes name their levels by paths, so the samples are written to a folder that goes with the program.
#[derive(Default)]
pub(super) struct Samples(Option<TempDir>);

impl Samples {
    pub(super) fn folder(&self) -> Option<&Path> {
        self.0.as_ref().map(TempDir::path)
    }

    pub(super) fn file_of(&mut self, sample: &Sample) -> Result<PathBuf, String> {
        let folder = match self.0.take() {
            Some(folder) => folder,
            None => unpack()
                .map_err(|error| format!("The samples cannot be written to a temporary folder: {error}"))?,
        };
        Ok(self.0.insert(folder).path().join(sample.scene.0))
    }
}

fn unpack() -> std::io::Result<TempDir> {
    let folder = TempDir::with_prefix("wayfare-samples-")?;
    let mut files = SAMPLES.iter().map(|sample| sample.scene).chain(LEVELS);
    files.try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text)).map(|()| folder)
}
