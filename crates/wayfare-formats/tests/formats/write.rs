//! Writing files.

use std::fs;

use wayfare_formats::write_file;

use crate::{Folder, assert_refused};

#[test]
fn the_new_file_replaces_the_old_and_nothing_else_is_left() {
    let folder = Folder::new();
    let path = folder.file("a.nav", "old and long");
    write_file(&path, "new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_failure_keeps_the_old_file() {
    let folder = Folder::new();
    let path = folder.file("a.nav", "old");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_refused(write_file(&path, "new"), &["a.nav", "read-only"]);
    assert_refused(write_file(folder.path("gone/a.nav"), "new"), &["does not exist"]);
    assert_refused(write_file(folder.path(""), "new"), &["is a folder"]);
    assert_eq!(write_file(&path, "new").unwrap_err().kind(), wayfare::ErrorKind::Unwritable);
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn permissions_are_ordinary_or_those_of_the_old_file() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    let ordinary = folder.file("ordinary", "");
    write_file(folder.path("new"), "").unwrap();
    assert_eq!(mode("new"), mode("ordinary"));

    fs::set_permissions(&ordinary, fs::Permissions::from_mode(0o640)).unwrap();
    write_file(&ordinary, "").unwrap();
    assert_eq!(mode("ordinary"), 0o640);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_even_before_its_file_exists() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real.nav", folder.path("link.nav")).unwrap();
    for content in ["first", "second"] {
        write_file(folder.path("link.nav"), content).unwrap();
        assert_eq!(fs::read_to_string(folder.path("real.nav")).unwrap(), content);
    }
    assert!(folder.path("link.nav").is_symlink());
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    let pipe = folder.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read(pipe).unwrap()
    });
    write_file(&pipe, "through").unwrap();
    assert!(!pipe.is_file());
    assert_eq!(reader.join().unwrap(), b"through");
}

#[test]
fn a_writer_that_is_dropped_leaves_only_the_old_file() {
    let folder = Folder::new();
    let path = folder.file("run.jsonl", "old");
    let mut writer = wayfare_formats::tools::FileWriter::create(&path).unwrap();
    writer.write(vec![1; 100_000]).unwrap();
    drop(writer);
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}
