//! The statements of an OBJ file. Those that make no surface are skipped, whatever they hold.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{Face, Labels, Obj};
use crate::error::{Error, Result, quoted, refuse};

/// The time to cut a tangled face into triangles grows much faster than its corners.
const MOST_CORNERS: usize = 16_384;

pub(crate) fn parse(text: &str) -> Result<Obj> {
    let mut parser = Parser::default();
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let mut statement = Cow::from(line.trim());
        let holds_numbers = || matches!(keyword_of(line.trim()).0.as_ref(), "v" | "f" | "fo");
        let (mut last, holds_numbers) = (line.trim(), statement.ends_with('\\') && holds_numbers());
        while continues(last, holds_numbers) {
            last = lines.next().map_or("", |(line, _)| line.trim());
            let joined = statement.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(last);
        }
        parser.statement(&statement, number).map_err(|error| error.on_line(number))?;
    }
    check_corners(&parser.obj)?;
    Ok(parser.obj)
}

/// A backslash joins the next line, except where it ends a Windows path in a comment or a name.
fn continues(line: &str, holds_numbers: bool) -> bool {
    let Some(start) = line.strip_suffix('\\') else { return false };
    let last_word = start.rsplit(char::is_whitespace).next().unwrap_or(start);
    !start.contains('#') && (last_word.is_empty() || holds_numbers)
}

/// A statement's first word in lower case, and the rest.
fn keyword_of(statement: &str) -> (Cow<'_, str>, &str) {
    let end = statement.find(|letter: char| letter.is_whitespace() || letter == '\\');
    let (keyword, rest) = statement.split_at(end.unwrap_or(statement.len()));
    let has_capitals = keyword.bytes().any(|byte| byte.is_ascii_uppercase());
    (if has_capitals { keyword.to_ascii_lowercase().into() } else { keyword.into() }, rest)
}

#[derive(Default)]
struct Parser {
    obj: Obj,
    labels: Labels,
    known_names: HashMap<String, usize>,
    known_materials: HashMap<String, usize>,
}

impl Parser {
    fn statement(&mut self, statement: &str, line: usize) -> Result<()> {
        let (keyword, rest) = keyword_of(statement);
        let words = || rest.split('#').next().unwrap_or(rest).split_whitespace();
        match keyword.as_ref() {
            "v" => self.vertex(words())?,
            "f" | "fo" => self.face(words(), line)?,
            "o" => (self.labels.object, self.labels.group) = (self.name(rest), None),
            "g" => self.labels.group = self.name(rest),
            "usemtl" => {
                self.labels.material = number_of(rest, &mut self.obj.materials, &mut self.known_materials)
            }
            "surf" | "bsp" | "bzp" | "cdp" => {
                refuse!("free-form surfaces are not supported; export them as polygons")
            }
            // It names a file, where a title that starts with the same word goes on in prose.
            "call"
                if words().count() == 1 || words().any(|word| word.trim_end_matches('.').contains('.')) =>
            {
                refuse!("`call` is not supported; join the files, or make each a part of a scene")
            }
            other if other.starts_with("v,") || other.starts_with("v;") => {
                refuse!(
                    "a vertex's numbers must be parted by spaces or tabs; replace the separators, or export again"
                )
            }
            _ => {}
        }
        Ok(())
    }

    /// What follows the third number is a colour, or a weight that only curves use.
    fn vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut next = || match words.next() {
            Some(word) => coordinate(word),
            None => refuse!("a vertex needs three numbers; check whether the file was cut short"),
        };
        self.obj.vertices.push([next()?, next()?, next()?]);
        Ok(())
    }

    fn face<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<()> {
        let start = self.obj.corners.len();
        for word in words {
            self.obj.corners.push(corner(word, self.obj.vertices.len())?);
        }
        let corners = start..self.obj.corners.len();
        if corners.len() > MOST_CORNERS {
            refuse!(
                "a face has {} corners, and the limit is {MOST_CORNERS}; export it as triangles",
                corners.len()
            );
        } else if corners.len() >= 3 {
            self.obj.faces.push(Face { corners, labels: self.labels, line });
        } else {
            // Some exporters write loose edges as faces.
            self.obj.corners.truncate(start);
        }
        Ok(())
    }

    fn name(&mut self, written: &str) -> Option<usize> {
        number_of(written, &mut self.obj.names, &mut self.known_names)
    }
}

/// A name's place in `names`, to which it is added if it is new.
fn number_of(written: &str, names: &mut Vec<String>, known: &mut HashMap<String, usize>) -> Option<usize> {
    // Tools make names such as "Wall #2", so here only a `#` on its own starts a comment.
    let words: Vec<_> = written.split_whitespace().take_while(|word| *word != "#").collect();
    (!words.is_empty()).then(|| {
        *known.entry(words.join(" ")).or_insert_with_key(|name| {
            names.push(name.clone());
            names.len() - 1
        })
    })
}

fn coordinate(word: &str) -> Result<f32> {
    // Exporters that follow the system's language write decimal commas.
    match word.parse::<f32>().or_else(|_| word.replacen(',', ".", 1).parse()) {
        Ok(value) if value.is_finite() => Ok(value),
        _ => refuse!("a vertex has {}, which is not a finite number; mend it or export again", quoted(word)),
    }
}

/// The vertex, counted from 0, of a corner such as `7`, `7/2/3` or `-1//3`.
fn corner(word: &str, vertices_so_far: usize) -> Result<u32> {
    let Ok(number) = word.split('/').next().unwrap_or(word).parse::<i64>() else {
        refuse!("a face has {}, which is not a vertex's number; mend it or export again", quoted(word));
    };
    let index = if number < 0 { vertices_so_far as i64 + number } else { number - 1 };
    match u32::try_from(index) {
        Ok(index) => Ok(index),
        Err(_) if number == 0 => {
            refuse!("a face uses vertex 0, but OBJ counts from 1; add 1 to every corner")
        }
        Err(_) => refuse!(
            "a face uses vertex {number}, but only {vertices_so_far} come before it; mend it or export again"
        ),
    }
}

/// Runs last, since a face may come before its vertices.
fn check_corners(obj: &Obj) -> Result<()> {
    let count = obj.vertices.len();
    for face in &obj.faces {
        if let Some(&index) = obj.corners[face.corners.clone()].iter().find(|&&index| index as usize >= count)
        {
            let number = u64::from(index) + 1;
            let message =
                format!("a face uses vertex {number}, but the file has {count}; mend it or export again");
            return Err(Error::new(message).on_line(face.line));
        }
    }
    Ok(())
}
