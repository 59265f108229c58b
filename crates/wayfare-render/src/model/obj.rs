//! Writing OBJ, with a colour after each vertex as Blender and MeshLab read it.

use std::fmt::{self, Write};

use wayfare::Color;

use super::parts::{Kind, Part};

pub(super) fn write(parts: impl Iterator<Item = Part>) -> Result<String, fmt::Error> {
    let (mut out, mut count) = (String::from("# Written by Wayfare.\n"), 0);
    for part in parts {
        if !part.batches.is_empty() {
            writeln!(out, "o {}", escaped(&part.name))?;
        }
        for ((kind, color), batch) in part.batches {
            let (keyword, corners) = match kind {
                Kind::Solids | Kind::Overlays => ('f', 3),
                Kind::Lines => ('l', 2),
                Kind::Points => {
                    batch
                        .vertices
                        .iter()
                        .try_for_each(|&point| write_point(&mut out, point, color, &mut count))?;
                    continue;
                }
            };
            write_vertices(&mut out, &batch.vertices, color)?;
            for shape in batch.indices.chunks(corners) {
                out.push(keyword);
                shape.iter().try_for_each(|&index| write!(out, " {}", count + index as usize + 1))?;
                out.push('\n');
            }
            count += batch.vertices.len();
        }
        for label in part.labels {
            writeln!(out, "o {}", escaped(&label.text))?;
            write_point(&mut out, label.position, label.color, &mut count)?;
        }
    }
    Ok(out)
}

/// As a line of no length, since Blender does not read the format's own points. `count` is of the file's vertices.
fn write_point(out: &mut String, point: [f32; 3], color: Color, count: &mut usize) -> fmt::Result {
    write_vertices(out, &[point; 2], color)?;
    *count += 2;
    writeln!(out, "l {} {count}", *count - 1)
}

fn write_vertices(out: &mut String, vertices: &[[f32; 3]], color: Color) -> fmt::Result {
    let [red, green, blue, _] = color.map(|channel| f32::from(channel) / f32::from(u8::MAX));
    let color = format!("{red:.3} {green:.3} {blue:.3}");
    vertices.iter().try_for_each(|[x, y, z]| writeln!(out, "v {x} {y} {z} {color}"))
}

/// OBJ has no quotes: a space ends a name, `#` starts a comment and `\` joins the next line.
fn escaped(name: &str) -> String {
    let is_syntax =
        |letter: char| letter.is_whitespace() || letter.is_control() || matches!(letter, '#' | '\\');
    if name.is_empty() { "_".into() } else { name.replace(is_syntax, "_") }
}
