//! A full disk, a closed pipe and an interrupt, for every command.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::{Folder, text};

const WRITERS: [&str; 6] = [
    "bake yard.obj -o old.nav",
    "merge yard.nav -o old.nav",
    "sim yard.toml --record old.jsonl",
    "render yard.nav --size 64x64 -o old.png",
    "render yard.toml --size 64x64 -o old.gif",
    "export yard.nav -o old.glb",
];

const PRINTERS: [&str; 6] = [
    "info yard.nav",
    "path yard.nav --from 2,0,2 --to 18,0,2",
    "path yard.obj --moves fly --scale 0.01 --from 0,1,0 --to 1,1,1",
    "raycast yard.nav --from 2,0,2 --to 18,0,2",
    "check yard.toml",
    "completions bash",
];

const SCENE: &str = "level.file = 'yard.obj'\nagent = { at = [2, 0, 2], goal = [18, 0, 2] }\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("yard.toml", format!("{SCENE}sim.seconds = 0.2"));
    folder.json("bake yard.obj -o yard.nav");
    for extension in ["nav", "jsonl", "png", "gif", "glb"] {
        folder.write(&format!("old.{extension}"), "old");
    }
    folder
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = folder.0.path().read_dir().unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    names(folder).into_iter().map(|name| (name.clone(), folder.read(&name))).collect()
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_file_that_cannot_grow_leaves_the_folder_as_it_was() {
    let folder = folder();
    let before = files(&folder);
    for arguments in WRITERS {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -f 0 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_wayfare")]);
        let output = shell.args(arguments.split(' ')).current_dir(folder.0.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(text(&output.stderr).contains("cannot write the file"), "{arguments}");
        assert!(files(&folder) == before, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_a_full_disk_is_an_error() {
    let (folder, full) = (folder(), || std::fs::File::create("/dev/full").unwrap());
    for arguments in WRITERS.into_iter().chain(PRINTERS).chain(["--help", "--version"]) {
        let output = folder.command(arguments).stdout(full()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(text(&output.stderr).contains("cannot print the result"), "{arguments}");
        let status = folder.command(arguments).stdout(full()).stderr(full()).status().unwrap();
        assert_eq!(status.code(), Some(1), "{arguments}");
    }
}

#[test]
fn closed_pipes_change_neither_the_status_nor_the_files() {
    let folder = folder();
    let status = |arguments| folder.command(arguments).stdout(closed_pipe()).stderr(closed_pipe()).status();
    for arguments in WRITERS.into_iter().chain(PRINTERS).chain(["--help"]) {
        assert_eq!(status(arguments).unwrap().code(), Some(0), "{arguments}");
    }
    assert_eq!(status("info gone.obj").unwrap().code(), Some(1));
    assert_eq!(status("info").unwrap().code(), Some(2));
    assert!(files(&folder).iter().all(|(name, bytes)| !name.starts_with('.') && bytes != b"old"));
}

#[test]
fn an_interrupted_recording_leaves_the_folder_as_it_was() {
    let folder = folder();
    folder.write("long.toml", format!("{SCENE}sim.seconds = 300000"));
    let before = files(&folder);
    for signal in [2, 15] {
        let mut run = folder.command("sim long.toml --record old.jsonl").spawn().unwrap();
        while names(&folder).len() == before.len() && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", run.id())).status().unwrap();
        assert_eq!(run.wait().unwrap().signal(), Some(signal));
        assert!(files(&folder) == before);
    }
}
