//! Builds and runs `recast.cpp`, the driver for Recast and Detour.

use std::collections::HashMap;
use std::fmt::Write;
use std::process::Command;

use tempfile::TempDir;
use wayfare::{Drawing, Level};

use crate::Result;
use crate::measure::{Answer, Trip};

pub(crate) struct Recast {
    folder: TempDir,
}

impl Recast {
    pub(crate) fn build() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/recast.cpp");
        let mut compiler = Command::new("g++");
        compiler.args(["-O3", "-std=c++17", "-isystem", "/usr/include/recastnavigation", source]);
        compiler.args(["-lRecast", "-lDetour", "-o"]).arg(folder.path().join("recast"));
        output_of(&mut compiler).map_err(|error| format!("it needs g++ and librecast-dev ({error})"))?;
        Ok(Self { folder })
    }

    /// The fastest of its solo and tiled bakes, in milliseconds.
    pub(crate) fn bake(&self, level: &Level) -> Result<f64> {
        let lines = self.run::<1>("bake", level, &[])?;
        Ok(lines.first().ok_or("Recast printed no time")?[0])
    }

    /// Up to `count` trips that Detour connects, but not by a straight line.
    pub(crate) fn trips(&self, level: &Level, count: usize) -> Result<Vec<Trip>> {
        let trip = |line: [f64; 6]| [0, 3].map(|end| [0, 1, 2].map(|axis| line[end + axis] as f32));
        Ok(self.run("pairs", level, &[&count.to_string()])?.into_iter().map(trip).collect())
    }

    pub(crate) fn queries(&self, level: &Level, trips: &[Trip]) -> Result<Vec<Answer>> {
        let numbers: Vec<_> = trips.as_flattened().as_flattened().iter().map(f32::to_string).collect();
        std::fs::write(self.folder.path().join("pairs.txt"), numbers.join(" "))?;
        let answer = |[microseconds, metres]: [f64; 2]| Answer {
            microseconds,
            metres: (metres >= 0.0).then_some(metres),
        };
        Ok(self.run("path", level, &["pairs.txt"])?.into_iter().map(answer).collect())
    }

    /// Each line that a command prints has `N` numbers.
    fn run<const N: usize>(&self, command: &str, level: &Level, arguments: &[&str]) -> Result<Vec<[f64; N]>> {
        let folder = self.folder.path();
        std::fs::write(folder.join("level.obj"), to_obj(level)?)?;
        let mut driver = Command::new(folder.join("recast"));
        let text = output_of(driver.current_dir(folder).args([command, "level.obj"]).args(arguments))?;
        let parse = |line: &str| {
            let numbers: Vec<f64> = line.split(' ').map(str::parse).collect::<std::result::Result<_, _>>()?;
            Ok(numbers.as_slice().try_into()?)
        };
        text.lines().map(parse).collect()
    }
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{}: {}", output.status, complaint.lines().next().unwrap_or_default()).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The very triangles that Wayfare bakes. They share vertices, as they would in a game.
fn to_obj(level: &Level) -> Result<String> {
    let mut drawing = Drawing::new();
    drawing.add_level(level, &wayfare::DrawOptions::new())?;
    let (mut text, mut numbers) = (String::new(), HashMap::new());
    for triangle in drawing.solids {
        let mut face = String::from("f");
        for corner @ [x, y, z] in triangle.corners {
            let next = numbers.len() + 1;
            let number = *numbers.entry(corner.map(f32::to_bits)).or_insert(next);
            if number == next {
                writeln!(text, "v {x} {y} {z}")?;
            }
            write!(face, " {number}")?;
        }
        writeln!(text, "{face}")?;
    }
    Ok(text)
}
