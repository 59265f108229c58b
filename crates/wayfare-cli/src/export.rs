//! `wayfare export`: what `render` draws, as a 3D file.

use std::path::{Path, PathBuf};

use clap::Args;
use wayfare::{Drawing, Layer, Transform, UpAxis, Workers};
use wayfare_formats::LevelSource;
use wayfare_render::Model;

use crate::console::{Console, with_spinner};
use crate::draw::{Content, Subject};
use crate::failure::{Failure, Result};
use crate::output::extension_of;

#[derive(Args)]
pub(crate) struct Export {
    /// The file to write, with an object for each layer
    #[arg(short, long, value_name = "OUT.glb|OUT.obj")]
    output: PathBuf,

    #[command(flatten)]
    content: Content,
}

impl Export {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        let is_glb = extension_of(&self.output, &["glb", "obj"])? == "glb";
        let source = self.content.input.level_source()?;
        source.iter().try_for_each(|source| refuse_to_replace(source, &self.output))?;
        let subject = Subject::at_its_time(&self.content, workers)?;

        let bytes = with_spinner("Drawing", || {
            let parts = parts(&subject)?;
            let mut model =
                parts.iter().fold(Model::new(), |model, (name, part)| model.with_part(name, part));
            model.transform = to_file(source.as_ref(), subject.world().level().up_axis(), is_glb);
            model.cut_height = self.content.cut_height;
            Ok::<_, Failure>(if is_glb { model.to_glb()? } else { model.to_obj()?.into_bytes() })
        })?;
        console.print(&subject.write(&self.output, &bytes)?)
    }
}

/// Here an output has the extension of a level, so that cannot guard it.
fn refuse_to_replace(source: &LevelSource, output: &Path) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    if source.files.iter().any(|file| file.path.canonicalize().is_ok_and(|level| level == target)) {
        return Err(Failure::Usage(format!(
            "{} is the level itself; give the output another name",
            output.display()
        )));
    }
    Ok(())
}

fn parts(subject: &Subject) -> Result<Vec<(String, Drawing)>> {
    let mut parts = subject.draw_paths()?;
    for &layer in Layer::ALL.iter().filter(|&&layer| subject.options.shows(layer)) {
        parts.push((layer.name().into(), subject.draw_layers(|other| other == layer)?));
    }
    let mut trails = Drawing::new();
    trails.add_trails(&subject.trails);
    parts.push(("trails".into(), trails));
    Ok(parts)
}

/// The shapes get the level file's own axes and units, so that the same import puts both in one place.
///
/// Importers take every glTF file to have Y up. So one of a level in another format has that, and stands upright.
fn to_file(source: Option<&LevelSource>, up: UpAxis, is_glb: bool) -> Transform {
    let first = source.and_then(|source| Some((source.files.first()?, source.scale)));
    let is_from_gltf = first.is_some_and(|(file, _)| {
        file.path
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case("glb") || own.eq_ignore_ascii_case("gltf"))
    });
    let up = if is_glb && !is_from_gltf { UpAxis::Y } else { up };
    let column = |axis: [f32; 3]| {
        let [x, y, z] = up.from_engine(axis);
        [x, y, z, 0.0]
    };
    let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(column);
    Transform::from_columns([x, y, z, [0.0, 0.0, 0.0, 1.0]])
        .scaled([first.map_or(1.0, |(_, scale)| scale.recip()); 3])
}
