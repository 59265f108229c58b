//! Opens the studio's window.

use std::path::PathBuf;
use std::process::ExitCode;

use eframe::egui::ViewportBuilder;
use wayfare_studio::Studio;

const USAGE: &str = "Usage: wayfare-studio [FILE]

FILE is a scene (.toml), a level (.obj, .gltf, .glb, .3dmap), a Detour file or a baked file (.nav).
Without one, a gallery of samples opens.";

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if arguments.iter().any(|argument| matches!(argument.to_str(), Some("-h" | "--help"))) {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    } else if arguments.len() > 1 {
        eprintln!("error: the studio opens one file at a time\n\n{USAGE}");
        return ExitCode::from(2);
    }
    match run(arguments.into_iter().next()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!(
                "error: the window cannot be opened: {error}; the studio needs a display and OpenGL 3.3"
            );
            ExitCode::FAILURE
        }
    }
}

fn run(file: Option<PathBuf>) -> eframe::Result {
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_inner_size([1400.0, 860.0])
            .with_min_inner_size([900.0, 520.0]),
        depth_buffer: 24,
        multisampling: 4,
        ..Default::default()
    };
    eframe::run_native(
        "Wayfare Studio",
        options,
        Box::new(|creation| {
            let mut studio = Studio::new(&creation.egui_ctx, creation.gl.as_deref());
            file.into_iter().for_each(|file| studio.open(file));
            Ok(Box::new(studio))
        }),
    )
}
