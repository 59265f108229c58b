//! From a file to a session. This reads the whole level, so that a bad file is found before it replaces anything.

use std::error::Error;
use std::path::Path;

use wayfare::World;
use wayfare_formats::{parse_scene, read_scene, read_world};

use super::{Baking, Session};
use crate::document::{Document, Draft, wrap};

impl Session {
    /// Opens a scene, a level or a baked file. Its bake starts with the first update.
    pub(crate) fn open(file: &Path) -> Result<Self, String> {
        Self::read(file).map_err(|error| error.to_string())
    }

    /// Opens a scene that is not to be saved where it lies.
    pub(crate) fn open_sample(file: &Path) -> Result<Self, String> {
        let mut session = Self::open(file)?;
        (session.document.file, session.is_playing) = (None, true);
        Ok(session)
    }

    /// Goes on where the session of an older version of the file was.
    pub(crate) fn take_over_from(&mut self, old: &Self) {
        (self.tick, self.is_playing, self.speed) = (old.tick, old.is_playing, old.speed);
        (self.bakes_after_edits, self.revision) = (old.bakes_after_edits, old.revision + 1);
    }

    fn read(file: &Path) -> Result<Self, Box<dyn Error>> {
        let file = &std::path::absolute(file)?;
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let loaded = (extension == "nav").then(|| read_world(file)).transpose()?;
        let (text, own_file) = match &loaded {
            Some(world) => (wrap::baked(file, world), None),
            None if extension == "toml" => (scene_text(file)?, Some(file.clone())),
            None => (wrap::level(file), None),
        };
        let home = own_file.clone().unwrap_or_else(|| file.with_extension("toml"));
        let scene = parse_scene(&text, &home)?;
        scene.check_changes()?;
        let level = match &loaded {
            Some(world) => world.level().clone(),
            None => scene.level.read_contents()?.level,
        };
        Ok(Self {
            document: Document::new(Draft::parse(text)?, home, own_file),
            scene,
            notice: None,
            is_playing: false,
            speed: 1.0,
            bakes_after_edits: true,
            is_baked_file: loaded.is_some(),
            bare: World::new(level),
            baked: None,
            baking: Baking::due(),
            player: None,
            tick: 0,
            owed_ticks: 0.0,
            revision: 0,
        })
    }
}

/// Scenes may be in UTF-16 too, and start with a byte order mark.
fn scene_text(file: &Path) -> Result<String, Box<dyn Error>> {
    // Its errors say the most.
    read_scene(file)?;
    let bytes = std::fs::read(file)?;
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
