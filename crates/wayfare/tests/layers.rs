//! Reads the engine's sources, and keeps its layers and its promise to touch nothing outside itself.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module may use those before it.
const LAYERS: [&[&str]; 6] = [
    &["setters", "math", "error", "handle", "work"],
    &["area", "geometry", "search", "profile", "path", "event"],
    &["mesh", "volume", "link"],
    &["bake", "route", "steer"],
    &["crowd", "flock"],
    &["store", "world", "debug"],
];

/// All others must work in a game that leaves the baker out.
const MAY_BAKE: [&str; 3] = ["bake", "world", "debug"];

const FORBIDDEN_IN_STD: [&str; 8] = ["fs", "io", "net", "env", "process", "time", "os", "path"];
const FORBIDDEN_MACROS: [&str; 6] = ["print", "println", "eprint", "eprintln", "dbg", "thread_local"];

/// A file as words and marks, without its comments and its literal text.
struct Source {
    /// From `src`.
    file: PathBuf,
    tokens: Vec<String>,
}

impl Source {
    fn new(file: impl Into<PathBuf>, text: &str) -> Self {
        let (mut rest, mut tokens) = (text.trim_start(), Vec::new());
        while !rest.is_empty() {
            let skipped = comment_or_literal(rest);
            let length = skipped.unwrap_or_else(|| token(rest));
            tokens.extend(skipped.is_none().then(|| rest[..length].to_owned()));
            rest = rest[length..].trim_start();
        }
        Self { file: file.into(), tokens }
    }

    /// The top-level module that it is part of.
    fn module(&self) -> &str {
        self.file.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
    }

    /// What follows `root` in every path, with groups opened: `a` and `c` in `root::{a::b, c}`.
    fn names_under(&self, root: &[&str]) -> Vec<&str> {
        let starts = (0..self.tokens.len()).filter(|&at| self.tokens[at..].iter().take(root.len()).eq(root));
        starts.flat_map(|at| first_names(&self.tokens[at + root.len()..])).collect()
    }

    /// The names that it takes from the crate's root, by `crate` or by enough of `super`.
    fn names_from_root(&self) -> Vec<&str> {
        let depth = self.file.iter().count() - usize::from(self.file.ends_with("mod.rs"));
        // Below this, `super` leads from the tests to their own file.
        let tests = self.tokens.windows(2).position(|pair| pair == ["mod", "tests"]);
        let upward = ["super", "::"].repeat(depth);
        let climbs = (0..tests.unwrap_or(self.tokens.len()))
            .filter(|&at| self.tokens[at..].iter().take(upward.len()).eq(&upward))
            .flat_map(|at| first_names(&self.tokens[at + upward.len()..]));
        climbs.chain(self.names_under(&["crate", "::"])).collect()
    }
}

fn comment_or_literal(text: &str) -> Option<usize> {
    let through = |start: usize, end: &str| {
        Some(text[start..].find(end).map_or(text.len(), |at| start + at + end.len()))
    };
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'r', b'#', b'"', ..] => through(3, "\"#"),
        [b'\'', b'\\', ..] => through(3, "'"),
        [b'\'', _, b'\'', ..] => Some(3),
        [b'"', ..] => {
            let mut at = 1;
            while text.as_bytes()[at] != b'"' {
                at += if text.as_bytes()[at] == b'\\' { 2 } else { 1 };
            }
            Some(at + 1)
        }
        _ => None,
    }
}

/// A lifetime keeps its mark, so `'static` is not `static`.
fn token(text: &str) -> usize {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let first = text.chars().next().unwrap();
    match first {
        ':' if text.starts_with("::") => 2,
        _ if in_word(first) || first == '\'' => {
            text.len() - text[first.len_utf8()..].trim_start_matches(in_word).len()
        }
        _ => first.len_utf8(),
    }
}

/// The first name of a path, or of each path in a group.
fn first_names(tokens: &[String]) -> Vec<&str> {
    let (mut depth, mut names, mut expected) = (0, Vec::new(), true);
    for token in tokens {
        match token.as_str() {
            "{" => depth += 1,
            "}" => depth -= 1,
            "," => expected = depth == 1,
            name if std::mem::take(&mut expected) => names.push(name),
            _ => {}
        }
        if depth == 0 {
            break;
        }
    }
    names
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut pending, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.push(Source::new(
                path.strip_prefix(&root).unwrap(),
                &std::fs::read_to_string(&path).unwrap(),
            ));
        }
    }
    sources
}

fn rank(module: &str) -> Option<usize> {
    LAYERS.concat().iter().position(|&listed| listed == module)
}

/// For each name that `lib.rs` exports, the module that it comes from.
fn exports(library: &Source) -> BTreeMap<&str, &str> {
    let statements = library.tokens.split(|token| token == ";");
    let uses = statements.filter_map(|statement| statement.split(|token| token == "use").nth(1));
    let mut exports = BTreeMap::new();
    for names in uses {
        if let Some(module) = names.iter().find(|name| rank(name).is_some()) {
            exports.extend(names.iter().map(|name| (name.as_str(), module.as_str())));
        }
    }
    exports
}

fn broken_layers(sources: &[Source]) -> Vec<String> {
    let exports = exports(sources.iter().find(|source| source.module() == "lib").unwrap());
    let mut faults = Vec::new();
    for source in sources.iter().filter(|source| source.module() != "lib") {
        let (file, module) = (source.file.display(), source.module());
        if rank(module).is_none() {
            faults.push(format!("{file} is in no layer"));
            continue;
        }
        for name in source.names_from_root() {
            let used = exports.get(name).copied().unwrap_or(name);
            let is_earlier = rank(used).is_some() && rank(used) <= rank(module);
            if !is_earlier || (used == "bake" && !MAY_BAKE.contains(&module)) {
                faults.push(format!("{file} uses {used}"));
            }
        }
    }
    faults
}

fn side_effects(source: &Source) -> Vec<String> {
    let modules =
        source.names_under(&["std", "::"]).into_iter().filter(|name| FORBIDDEN_IN_STD.contains(name));
    let words = source.tokens.windows(2).filter(|pair| {
        pair[0] == "static" || (pair[1] == "!" && FORBIDDEN_MACROS.contains(&pair[0].as_str()))
    });
    let found = modules.chain(words.map(|pair| pair[0].as_str()));
    found.map(|name| format!("{} uses {name}", source.file.display())).collect()
}

#[test]
fn each_module_uses_only_those_before_it() {
    assert_eq!(broken_layers(&sources()), [""; 0]);
}

#[test]
fn the_engine_has_no_files_clocks_globals_or_printing() {
    assert_eq!(sources().iter().flat_map(side_effects).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_way_to_break_a_layer_is_seen() {
    let faults = |file: &str, text: &str| {
        broken_layers(&[Source::new("lib.rs", "pub use world::{Other, World};"), Source::new(file, text)])
    };
    for text in [
        "use crate::world::World;",
        "use crate::{math::{Vec2, Vec3}, world::World};",
        "fn take(quote: char = '\"', world: &crate::World) {}",
        "use super::super::world;",
    ] {
        assert_eq!(faults("mesh/tile.rs", text), ["mesh/tile.rs uses world"], "{text}");
    }
    assert_eq!(faults("route.rs", "use crate::bake;"), ["route.rs uses bake"]);
    assert_eq!(faults("route.rs", "use crate::*;"), ["route.rs uses *"]);
    assert_eq!(faults("extra.rs", ""), ["extra.rs is in no layer"]);
    assert_eq!(faults("mesh/tile.rs", "/// [`crate::World`]\nuse super::World;"), [""; 0]);
}

#[test]
fn every_kind_of_side_effect_is_seen() {
    let count = |text| side_effects(&Source::new("math.rs", text)).len();
    assert_eq!(count("use std::{fmt, fs, time::Instant}; static COUNT: u8 = 0; println!();"), 4);
    assert_eq!(count("const NAME: &'static str = \"a \\\" static std::fs\"; // println!()"), 0);
}
