//! Baked files that are read a region at a time.

use wayfare::{Bounds, ErrorKind, Level, Profile, Shape, Status, World};
use wayfare_formats::open_nav_file;

use crate::{Folder, assert_refused};

fn road() -> Vec<u8> {
    let mut level = Level::new();
    level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [100.0, 0.0, 8.0])).unwrap();
    let mut world = World::new(level);
    world.add_profile(Profile::walker(0.3, 1.8)).unwrap();
    world.drop_geometry();
    world.to_bytes()
}

#[test]
fn tiles_are_read_from_disk_only_when_their_region_is_asked_for() {
    let folder = Folder::new();
    let mut bytes = road();
    *bytes.last_mut().unwrap() ^= 1;
    let file = open_nav_file(folder.file("road.nav", &bytes)).unwrap();
    let region = |from, to| file.region(Bounds::new([from, 0.0, 0.0], [to, 0.0, 8.0]));
    let mut world = World::from_file(&file);
    world.load_region(region(0.0, 50.0).unwrap()).unwrap();
    world.apply_changes();
    let status =
        |x| world.path(world.profiles().next().unwrap(), [2.0, 0.0, 4.0], [x, 0.0, 4.0]).unwrap().status();
    assert_eq!([40.0, 90.0].map(status), [Status::Complete, Status::NotLoaded]);
    assert_eq!(region(50.0, 200.0).unwrap_err().kind(), ErrorKind::Damaged);

    folder.file("road.nav", "");
    assert_eq!(region(0.0, 50.0).unwrap_err().kind(), ErrorKind::Unreadable);
}

#[test]
fn other_files_are_refused_by_name() {
    let folder = Folder::new();
    assert_refused(open_nav_file(folder.path("lost.nav")), &["lost.nav", "cannot read"]);
    assert_refused(open_nav_file(folder.path("")), &["folder"]);
    for (content, cause) in [
        (&road()[..300], "cut short"),
        (b"", "cut short"),
        (b"TESM\x01\0\0\0", "Detour"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ] {
        assert_refused(open_nav_file(folder.file("bad.nav", content)), &["bad.nav", cause]);
    }
}
