//! Writing a scene to a file, from where its paths must still lead to the same files.

use std::path::{Path, PathBuf};

use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Item, KeyMut};
use wayfare_formats::write_file;

use super::Document;

/// Files that lie in the folder `fleeting` will not last, so they are copied to beside the scene.
pub(crate) fn save(document: &Document, file: &Path, fleeting: Option<&Path>) -> Result<(), String> {
    let (from, to, mut root) = (folder_of(&document.home), folder_of(file), document.draft.root.clone());
    let is_fleeting = fleeting.is_some_and(|fleeting| from.starts_with(real(fleeting)));
    let mut outcome = Ok(());
    let mut rebase = |written: &mut String| {
        if from == to || Path::new(written).is_absolute() {
            return;
        }
        let source = real(&from.join(written.replace('\\', "/")));
        match if is_fleeting { copy_into(&source, &to) } else { Ok(source) } {
            Ok(source) => *written = written_from(&source, &to),
            Err(error) => outcome = Err(error),
        }
    };
    Paths(&mut rebase).visit_document_mut(&mut root);
    outcome?;
    let text = if from == to { document.draft.text.clone() } else { root.to_string() };
    write_file(file, text).map_err(|error| error.to_string())
}

/// Every file that a scene names.
pub(crate) fn named_files(document: &Document) -> Vec<PathBuf> {
    let (folder, mut files) = (folder_of(&document.home), Vec::new());
    let mut note = |written: &mut String| files.push(folder.join(written.replace('\\', "/")));
    Paths(&mut note).visit_document_mut(&mut document.draft.root.clone());
    files
}

/// Shows every path in a scene to a function, which may rewrite it.
struct Paths<'a>(&'a mut dyn FnMut(&mut String));

impl VisitMut for Paths<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        match (key.get(), item.as_value_mut()) {
            ("file" | "baked", Some(value)) if value.is_str() => {
                let (mut path, decor) =
                    (value.as_str().unwrap_or_default().to_owned(), value.decor().clone());
                self.0(&mut path);
                *value = path.into();
                *value.decor_mut() = decor;
            }
            _ => visit_mut::visit_table_like_kv_mut(self, key, item),
        }
    }
}

/// Without symbolic links, through which `..` would lead elsewhere.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn folder_of(file: &Path) -> PathBuf {
    real(file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")))
}

/// Relative, unless the two have only the root in common.
fn written_from(file: &Path, folder: &Path) -> String {
    let are_kin = folder.ancestors().any(|shared| shared.parent().is_some() && file.starts_with(shared));
    let path = pathdiff::diff_paths(file, folder).filter(|_| are_kin).unwrap_or_else(|| file.to_owned());
    path.to_string_lossy().trim_start_matches(r"\\?\").replace('\\', "/")
}

/// It takes another name sooner than replace a file that differs.
fn copy_into(source: &Path, folder: &Path) -> Result<PathBuf, String> {
    let bytes = std::fs::read(source).map_err(|error| format!("{}: {error}", source.display()))?;
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let mut copy = folder.join(&*name);
    for number in 2.. {
        if !copy.exists() {
            write_file(&copy, &bytes).map_err(|error| error.to_string())?;
            break;
        } else if std::fs::read(&copy).is_ok_and(|there| there == bytes) {
            break;
        }
        copy = folder.join(format!("{number}-{name}"));
    }
    Ok(copy)
}
