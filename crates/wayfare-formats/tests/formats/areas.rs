//! Areas, filters and the cleanup in scenes, and levels that are taken as navmeshes.

use wayfare::{BakeOptions, Flags, UpAxis, World};
use wayfare_formats::{LevelSource, Result, read_scene};

use crate::{Folder, assert_refused, mesh_of, size_of, world_of};

/// Three strips of 10 by 10 metres in a row, and an island.
const STRIPS: &str = "v 0 0 0\nv 0 0 10\nv 10 0 0\nv 10 0 10\nv 20 0 0\nv 20 0 10\nv 30 0 0\nv 30 0 10\n\
    v 40 0 0\nv 40 0 3\nv 43 0 0\n\
    usemtl Wet dirt\no west\nf 1 2 4 3\no middle\ng bridge deck\nf 3 4 6 5\nusemtl stone\no east\nf 5 6 8 7\nf 9 10 11\n";

fn world(rest: &str) -> Result<World> {
    let folder = Folder::new();
    folder.file("strips.obj", STRIPS);
    let scene = read_scene(folder.file("scene.toml", format!("[level]\nfile = 'strips.obj'\n{rest}")))?;
    Ok(scene.to_world(&BakeOptions::new())?.0)
}

const AREAS: &str = "
    [[area]]\nname = 'mud'\nmaterial = 'Wet*'
    [[area]]\nname = 'road'\nflags = ['paved', 'lit']\nnode = ['deck']
    [[area]]\nname = 'pond'\nflags = 'swim'\nbox = { min = [22, -1, 2], max = [24, 1, 5] }
    [profile.cat]\ninclude_flags = ['paved', 5]\nexclude_flags = 'swim'\ncosts = { mud = 3, 63 = 0.5 }";

#[test]
fn areas_mark_navmeshes_and_bakes_and_filters_name_them() {
    let sizes = |world: &World| ["mud", "road", "pond"].map(|name| size_of(world, name));
    let imported = world(&format!("as_navmesh = true\n{AREAS}")).unwrap();
    assert_eq!(sizes(&imported), [100.0, 100.0, 6.0]);
    let baked = sizes(&world(AREAS).unwrap());
    assert!((0..3).all(|area| (baked[area] / [87.0, 91.0, 6.0][area] - 1.0).abs() < 0.03), "{baked:?}");

    let filter = &imported.router(imported.profile_named("cat").unwrap()).unwrap().profile().filter;
    assert_eq!([filter.include_flags, filter.exclude_flags], [0b100001, 0b100].map(Flags::from_bits));
    assert_eq!([1, 2, 63].map(|number| filter.cost(wayfare::Area::new(number).unwrap())), [3.0, 1.0, 0.5]);
}

#[test]
fn lists_fix_the_numbers() {
    let world = world(&format!(
        "areas = ['ground', 'pond', 'road', 'mud']\nflags = ['swim', 'lit', 'paved']\n{AREAS}"
    ))
    .unwrap();
    let names = world.level().names();
    assert_eq!((names.area("mud").unwrap().number(), names.flag("paved").unwrap().bits()), (3, 4));
}

#[test]
fn zones_and_seeds_are_in_the_levels_own_axes() {
    let text = "[level]\nup = 'z'\nas_navmesh = true\nseeds = [5, -5, 0]\n[[level.part]]\nfile = 'strips.obj'\nup = 'y'
        [[area]]\nname = 'a'\nbox = { min = [1, -4, -1], max = [3, -1, 1] }
        [[area]]\nname = 'b'\ncylinder = { base = [15, -5, -1], radius = 2, height = 2 }
        [[area]]\nname = 'c'\nprism = { outline = [[21, -1], [25, -1], [21, -5]], bottom = -1, top = 1 }";
    let folder = Folder::new();
    folder.file("strips.obj", STRIPS);
    let (world, _) =
        read_scene(folder.file("scene.toml", text)).unwrap().to_world(&BakeOptions::new()).unwrap();
    assert_eq!(["a", "b", "c"].map(|name| (size_of(&world, name) * 10.0).round()), [60.0, 126.0, 80.0]);
    assert_eq!(mesh_of(&world).stats().ignored_polygons, 1);
}

#[test]
fn walkers_with_equal_bodies_share_the_navmesh_and_fliers_get_air() {
    let world = world(
        "as_navmesh = true\nmin_island = 5\n[profile.a]\n[profile.b]\nspeed = 9\n[profile.c]\nmoves = 'fly'",
    )
    .unwrap();
    let has = |name| {
        let router = world.router(world.profile_named(name).unwrap()).unwrap();
        (router.mesh().map(|mesh| mesh.stats().polygons), router.volume().is_some())
    };
    assert_eq!(["a", "b", "c"].map(has), [(Some(3), false), (Some(3), false), (None, true)]);
    assert_eq!(world.to_bytes().windows(4).filter(|word| word == b"MESH").count(), 1);
}

#[test]
fn repairs_are_warnings_with_places_in_the_files_axes() {
    let folder = Folder::new();
    let path = folder.file("twice.obj", "v 0 0 0\nv 6 0 0\nv 0 12 0\nf 1 2 3\nf 3 2 1\n");
    let source = LevelSource::new(path).with_as_navmesh(true);
    let (_, warnings) = world_of(&source.clone().with_up(UpAxis::Z).with_scale(0.5)).unwrap();
    assert_eq!(
        warnings,
        ["1 face of the navmesh was dropped for lying wholly under later faces, at 1.00, 2.00, 0.00"]
    );
    assert_eq!(world_of(&source).unwrap_err().settings(), ["up", "scale"]);
    let voxels = LevelSource::new(folder.file("a.3dmap", "voxel 1 1 1")).with_as_navmesh(true);
    assert_refused(voxels.read_contents(), &["a.3dmap", "no faces"]);
}

#[test]
fn errors_name_the_line_and_the_fix() {
    for (rest, naming) in [
        (
            "[[area]]\nname = 'a'\nmaterial = 'mud'",
            &["\"mud\" matches no material", "\"Wet dirt\", \"stone\""][..],
        ),
        ("[[area]]\nname = 'a'\nnode = 'West'", &["\"West\" matches no node", "\"west\""]),
        ("[[area]]\nname = 'a'", &["line 3", "exactly one of"]),
        ("[[area]]\nname = 'a'\nnode = 'a'\nmaterial = 'b'", &["line 6", "exactly one of"]),
        ("[[area]]\nnode = 'a'", &["line 3", "\"name\""]),
        ("[[area]]\nname = 3\nnode = 'a'", &["line 3", "a number"]),
        ("[[area]]\nname = 'a'\nbox = { min = [1, 1, 1], max = [0, 2, 2] }", &["line 5", "least corner"]),
        (
            "[[area]]\nname = 'a'\ncylinder = { base = [0, 0, 0], radius = 0, height = 1 }",
            &["line 5", "radius is 0"],
        ),
        (
            "[[area]]\nname = 'a'\nprism = { outline = [[0, 0, 0]], bottom = 0, top = 1 }",
            &["line 5", "two numbers"],
        ),
        ("areas = ['ground', 'mud']\n[[area]]\nname = 'mdu'\nnode = '*'", &["line 4", "mean \"mud\""]),
        ("areas = ['mud']", &["line 3", "\"ground\""]),
        ("flags = ['a', 'a']", &["line 3", "twice"]),
        ("flags = ['swim']\n[profile.a]\nexclude_flags = ['swin']", &["line 5", "mean \"swim\""]),
        ("[profile.a]\ninclude_flags = 'swim'", &["line 4", "no flag called \"swim\""]),
        ("[profile.a.costs]\nground = 1\nGrond = 2", &["line 5", "mean \"ground\""]),
        ("[profile.a.costs]\nground = 0", &["line 4", "cost is 0"]),
        ("min_island = -1", &["line 3", "min_island is -1"]),
        ("seeds = [[1, 2]]", &["line 3", "three numbers"]),
        ("seeds = [[900, 0, 0]]\nas_navmesh = true", &["no seed"]),
        ("verts_per_poly = 2", &["line 3", "from 3"]),
    ] {
        assert_refused(world(rest), naming);
    }
}
