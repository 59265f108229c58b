//! Detour's and recast4j's files, which a small writer makes in every layout.

use wayfare::{Area, BakeOptions, Filter, Flags, Link, Mark, Profile, Random, UpAxis, World};
use wayfare_formats::tools::is_detour_file;
use wayfare_formats::{LevelFile, LevelSource, read_level};

use crate::{Folder, assert_refused, mesh_of, world_of};

#[derive(Clone, Copy, Debug)]
struct Layout {
    big_endian: bool,
    /// None for a single tile.
    set_version: Option<u32>,
    tile_version: u32,
    wide_references: bool,
    verts_per_poly: usize,
}

const C: Layout = Layout {
    big_endian: false,
    set_version: Some(1),
    tile_version: 7,
    wide_references: false,
    verts_per_poly: 6,
};

fn layouts() -> impl Iterator<Item = Layout> {
    let sets =
        [(1, 7, false), (1, 7, true), (0x8801, 0x8807, true), (0x8802, 0x8808, true), (0x8802, 0x8809, true)];
    sets.into_iter().flat_map(|(set, tile_version, wide_references)| {
        [(Some(set), false), (Some(set), true), (None, false), (None, true)].map(
            |(set_version, big_endian)| Layout {
                big_endian,
                set_version,
                tile_version,
                wide_references,
                ..C
            },
        )
    })
}

struct Writer(Vec<u8>, Layout);

impl Writer {
    fn numbers(&mut self, size: usize, values: &[u32]) {
        for value in values {
            let start = self.0.len();
            self.0.extend(&u64::from(*value).to_le_bytes()[..size]);
            if self.1.big_endian {
                self.0[start..].reverse();
            }
        }
    }

    fn floats(&mut self, values: &[f32]) {
        values.iter().for_each(|value| self.numbers(4, &[value.to_bits()]));
    }

    fn junk(&mut self, count: usize) {
        self.0.extend(std::iter::repeat_n(0xab, count));
    }

    fn polygon(&mut self, corners: &[u32], flags: u32, area_and_type: u32) {
        self.junk(if self.1.tile_version < 0x8808 { 4 } else { 0 });
        self.numbers(2, corners);
        self.numbers(2, &vec![0; 2 * self.1.verts_per_poly - corners.len()]);
        self.numbers(2, &[flags]);
        self.numbers(1, &[corners.len() as u32, area_and_type]);
    }
}

/// A square of 8 m from `x`, in two triangles. The first has a hump, and a jump leads from the second to 12 m beyond `x`.
fn tile(layout: Layout, x: f32) -> Vec<u8> {
    let (mut out, is_c) = (Writer(Vec::new(), layout), layout.tile_version == 7);
    out.numbers(
        4,
        &[u32::from_be_bytes(*b"DNAV"), layout.tile_version, 0, 0, 0, 0, 3, 6, 5, 2, 1, 4, 2, 1, 2],
    );
    out.floats(&[2.0, 0.5, 0.75, x, 0.0, 0.0, x + 8.0, 1.0, 8.0, 4.0]);
    let jump = [x + 6.0, 0.0, 2.0, x + 12.0, 0.5, 1.0];
    out.floats(&[x, 0.0, 0.0, x, 0.0, 8.0, x + 8.0, 0.0, 8.0, x + 8.0, 0.0, 0.0]);
    out.floats(&jump);
    out.polygon(&[0, 1, 2], 1, 63);
    out.polygon(&[0, 2, 3], 0x8002, 2);
    out.polygon(&[4, 5], 8, 0x40 | 5);
    out.junk(if is_c { 5 * if layout.wide_references { 16 } else { 12 } } else { 0 });
    for (firsts, counts) in [([0, 0], [1, 3]), ([1, 3], [0, 1])] {
        out.numbers(4, &firsts);
        out.numbers(1, &counts);
        out.junk(if is_c { 2 } else { 0 });
    }
    out.floats(&[x + 2.0, 1.0, 6.0]);
    out.numbers(1, &[0, 1, 3, 1, 1, 2, 3, 1, 2, 0, 3, 1, 0, 1, 2, 21]);
    out.junk(2 * if layout.tile_version == 0x8809 { 28 } else { 16 });
    out.floats(&jump);
    out.floats(&[0.25]);
    out.numbers(2, &[2]);
    out.numbers(1, &[1, 255]);
    out.numbers(4, &[1000]);
    out.0
}

fn file(layout: Layout) -> Vec<u8> {
    let Some(version) = layout.set_version else { return tile(layout, 0.0) };
    let mut out = Writer(Vec::new(), layout);
    out.numbers(4, &[u32::from_be_bytes(*b"MSET"), version, 2]);
    out.floats(&[0.0, 0.0, 0.0, 8.0, 8.0]);
    out.numbers(4, &[4, 256]);
    if version == 0x8802 {
        out.numbers(4, &[layout.verts_per_poly as u32]);
    }
    for bytes in [0.0, 8.0].map(|x| tile(layout, x)) {
        out.numbers(if layout.wide_references { 8 } else { 4 }, &[0x10000]);
        out.numbers(4, &[bytes.len() as u32]);
        out.junk(if layout.wide_references && version == 1 { 4 } else { 0 });
        out.0.extend(bytes);
    }
    out.0
}

fn mark(area: u8, flags: u32) -> Mark {
    Mark::new(Area::new(area).unwrap()).with_flags(Flags::from_bits(flags))
}

fn first_link(world: &World) -> Link {
    world.link(world.links().next().unwrap()).unwrap()
}

#[test]
fn every_layout_gives_the_same_mesh_under_any_name() {
    let folder = Folder::new();
    for (layout, name) in layouts().zip(["a.bin", "a.obj", "a"].into_iter().cycle()) {
        let path = folder.file(name, file(layout));
        assert!(is_detour_file(&path));
        let (world, warnings) =
            world_of(&LevelSource::new(path)).unwrap_or_else(|error| panic!("{layout:?}: {error}"));
        let (mesh, tiles) = (mesh_of(&world), if layout.set_version.is_some() { 2 } else { 1 });
        let marks: Vec<_> = mesh.polygons().map(|polygon| polygon.mark()).collect();
        assert_eq!(marks.len(), 2 * tiles);
        assert!(marks.contains(&mark(63, 1)) && marks.contains(&mark(2, 0x8002)));
        assert_eq!((mesh.stats().components, world.links().count()), (1, tiles));
        // The last tile's jump leads off the mesh.
        assert!(
            matches!(&warnings[..], [warning] if warning.contains("no ground at its end")),
            "{warnings:?}"
        );
        assert_eq!(mesh.nearest_point([2.0, 1.0, 6.0]).unwrap(), Some([2.0, 1.0, 6.0]));
        let jump =
            Link::new([6.0, 0.0, 2.0], [12.0, 0.5, 1.0]).with_extents([0.25, 0.75, 0.25]).with_two_way(true);
        assert_eq!(first_link(&world), jump.with_mark(mark(5, 8)).with_user_data(1000));
        let profile = world.router(world.profiles().next().unwrap()).unwrap().profile();
        assert_eq!((profile.radius, profile.height, profile.step_height), (0.5, 2.0, Some(0.75)));
    }
}

#[test]
fn a_path_takes_a_connection_unless_its_flags_are_excluded() {
    let folder = Folder::new();
    let files =
        [("a.bin", 0.0), ("b.bin", 10.0)].map(|(name, x)| LevelFile::new(folder.file(name, tile(C, x))));
    let mut filter = Filter::new();
    filter.exclude_flags = Flags::from_bits(8);
    let walker = Profile::walker(0.3, 1.8);
    let profiles = [walker.clone(), walker.with_filter(filter)];
    let contents = LevelSource::from_files(files).read_contents().unwrap();
    let (world, warnings) = contents.into_world(profiles, &BakeOptions::new()).unwrap();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    let world = World::from_bytes(&world.to_bytes()).unwrap();
    let paths: Vec<_> =
        world.profiles().map(|id| world.path(id, [4.0, 0.0, 1.0], [16.0, 0.0, 1.0]).unwrap()).collect();
    assert_eq!((paths[0].is_complete(), paths[1].is_complete()), (true, false));
    assert_eq!(paths[0].links().iter().map(|link| link.user_data()).collect::<Vec<_>>(), [1000]);
}

#[test]
fn vertices_per_polygon_are_stored_or_given() {
    let folder = Folder::new();
    let three = |set, tile_version| {
        let layout =
            Layout { set_version: Some(set), tile_version, wide_references: true, verts_per_poly: 3, ..C };
        LevelSource::new(folder.file("three.navmesh", file(layout)))
    };
    assert!(world_of(&three(0x8802, 0x8809)).is_ok());
    assert!(world_of(&three(0x8801, 0x8807).with_verts_per_poly(3)).is_ok());
    assert_eq!(world_of(&three(0x8801, 0x8807)).unwrap_err().settings(), ["verts_per_poly"]);
    assert_refused(world_of(&three(0x8801, 0x8807)), &["three.navmesh", "fits 3 vertices"]);
}

#[test]
fn it_is_scaled_and_stays_upright() {
    let folder = Folder::new();
    let source = LevelSource::new(folder.file("a.bin", file(C))).with_scale(0.5).with_up(UpAxis::Z);
    let (world, _) = world_of(&source).unwrap();
    assert_eq!(
        (mesh_of(&world).stats().square_metres, first_link(&world).extents),
        (32.0, Some([0.125, 0.375, 0.125]))
    );
    assert_refused(read_level(folder.path("a.bin")), &["read_contents"]);
    assert_refused(read_level(folder.file("cache.bin", b"TEST\x01\0\0\0")), &["tile cache"]);
}

#[test]
fn every_truncation_is_refused() {
    let folder = Folder::new();
    for layout in layouts().step_by(3) {
        let bytes = file(layout);
        for length in 0..bytes.len() {
            // Four bytes less for each of its five links is just the size of a tile with narrow references.
            let looks_narrow =
                layout.set_version.is_none() && layout.tile_version == 7 && layout.wide_references;
            let naming = if looks_narrow && length + 20 >= bytes.len() { "damaged" } else { "cut short" };
            assert_refused(
                LevelSource::new(folder.file("cut.bin", &bytes[..length])).read_contents(),
                &["cut.bin", naming],
            );
        }
    }
}

#[test]
fn damage_is_refused_or_gives_a_mesh_that_can_be_searched() {
    let (folder, mut random, mut refused) = (Folder::new(), Random::new(5), 0);
    let mut below = |limit: usize| (random.fraction() * limit as f32) as usize;
    for layout in layouts() {
        for round in 0..50 {
            let mut bytes = file(layout);
            for _ in 0..=round % 4 {
                let place = below(bytes.len());
                bytes[place] = [0, 0x7f, 0xff, below(256) as u8][below(4)];
            }
            let Ok((world, _)) = world_of(&LevelSource::new(folder.file("damaged.bin", bytes))) else {
                refused += 1;
                continue;
            };
            world.path(world.profiles().next().unwrap(), [1.0, 0.0, 1.0], [15.0, 0.0, 7.0]).unwrap();
            wayfare::World::from_bytes(&world.to_bytes()).unwrap();
        }
    }
    assert!(refused > 150, "{refused}");
}

#[test]
fn a_scene_of_a_detour_file_takes_obstacles_but_no_geometry() {
    let folder = Folder::new();
    folder.file("theirs.bin", file(C));
    let scene = |action: &str| {
        let shape = "{ name = 'wall', min = [7, -1, -1], max = [9, 3, 9] }";
        let text = format!("level.file = 'theirs.bin'\n[[change]]\ntime = 0\n{action} = {shape}");
        wayfare_formats::read_scene(folder.file("scene.toml", text)).unwrap()
    };
    let (mut world, _) = scene("block").to_world(&wayfare::BakeOptions::new()).unwrap();
    // A jump would lead over the wall.
    let jump = world.links().next().unwrap();
    world.remove_link(jump).unwrap();
    let crosses = |world: &wayfare::World| {
        let path = world.path(world.profiles().next().unwrap(), [4.0, 0.0, 1.0], [14.0, 0.0, 1.0]).unwrap();
        path.is_complete()
    };
    assert!(crosses(&world));
    scene("block").apply_level_changes(&mut world, f64::INFINITY).unwrap();
    assert!(!crosses(&world));
    assert_refused(scene("add_shape").check_changes(), &["line 2", "ready-made"]);
}
