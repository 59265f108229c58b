//! Levels that a scene gives without a file, and what it says about their bake.

use wayfare::{BakeOptions, UpAxis};
use wayfare_formats::parse_scene;

use crate::run::{Run, changes, on_floor};
use crate::{assert_refused, size_of};

#[test]
fn every_shape_is_where_the_levels_own_axes_say() {
    let (ball, tall) = ([[1.0, 2.0, 3.0], [3.0, 4.0, 5.0]], [[1.0, 2.0, 3.0], [3.0, 4.0, 8.0]]);
    for (shape, corners) in [
        ("box = { min = [1, 2, 3], max = [3, 4, 5] }", ball),
        ("min = [0, -2, 0], max = [2, 0, 5], rotation = [0, 0, 90], position = [1, 2, 3]", tall),
        ("sphere = { center = [2, 3, 4], radius = 1 }", ball),
        ("capsule = { from = [2, 3, 4], to = [2, 3, 7], radius = 1 }", tall),
        ("cylinder = { base = [2, 3, 3], radius = 1, height = 5 }", tall),
        ("convex = [[1, 2, 3], [3, 2, 3], [1, 4, 3], [1, 2, 8]]", tall),
        ("triangles = { vertices = [[1, 2, 3], [3, 2, 3], [1, 4, 8]], indices = [[0, 1, 2]] }", tall),
        ("height_field = { columns = 2, spacing = 2, heights = [0, 0, 0, 5] }, position = [1, 2, 3]", tall),
    ] {
        let scene = parse_scene(&format!("level.up = 'z'\nlevel.shape = {{ {shape} }}"), "a.toml").unwrap();
        let extent = scene.level.read().unwrap().geometry_bounds().unwrap();
        let [low, high] = [extent.min, extent.max].map(|corner| UpAxis::Z.from_engine(corner));
        let found = [low[0], high[1], low[2], high[0], low[1], high[2]];
        assert!(
            found.iter().zip(corners.as_flattened()).all(|(a, b)| (a - b).abs() < 0.05),
            "{shape}: {found:?}"
        );
    }
}

#[test]
fn a_shape_is_walked_on_with_its_area_and_can_be_a_prop() {
    let text = "level.up = 'z'\nprofile.cat.costs.mud = 2
        level.shape = { height_field = { columns = 2, spacing = 10, heights = [0, 0, 0, 0] }, area = 'mud', flags = 'wet' }\n";
    let edits = changes(&[
        (1.0, "add_obstacle = { name = 'ball', sphere = { center = [5, 5, 0], radius = 2 } }"),
        (2.0, "add_shape = { name = 'well', cylinder = { base = [5, 5, 0], radius = 3, height = 1 } }"),
    ]);
    let mut run = Run::of(&parse_scene(&[text, &edits].concat(), "a.toml").unwrap()).0;
    for (time, size) in [(0.0, 85.0), (1.0, 67.0), (2.0, 48.0)] {
        run.apply_changes(time).unwrap();
        let found = size_of(run.world(), "mud");
        assert!((found - size).abs() < 6.0, "{found}");
    }
}

#[test]
fn a_bad_shape_is_refused_with_its_line() {
    for (shape, cause) in [
        ("{ position = [0, 0, 0] }", "exactly one shape"),
        ("{ sphere = { center = [0, 0, 0], radius = -1 } }", "radius"),
        ("{ cylinder = { base = [0, 0, 0], radius = 1, height = 0 } }", "above 0"),
        ("{ convex = [] }", "plane"),
        ("{ triangles = { vertices = [0, 0, 0], indices = [[0, 1, 2]] } }", "vert"),
        ("{ height_field = { columns = 0, spacing = 1, heights = [] } }", "height"),
        ("[]", "no \"file\""),
    ] {
        assert_refused(parse_scene(&format!("level.shape = {shape}"), "a.toml"), &["a.toml, line 1:", cause]);
    }
    assert_refused(on_floor("level.as_navmesh = true").unwrap().level.read(), &["bake them"]);
}

#[test]
fn a_scene_names_its_baked_file_and_limits_its_bake() {
    let scene = parse_scene("level = { file = 'a.obj', baked = 'a.nav' }", "maps/a.toml").unwrap();
    assert_eq!(scene.baked, Some("maps/a.nav".into()));
    assert_refused(on_floor("level.baked = 'a.obj'"), &["line 2", ".nav"]);
    let plain = parse_scene(
        "level = { shape = { min = [0, -1, 0], max = [3000, 0, 3000] }, memory_limit = 1 }",
        "a.toml",
    );
    assert_eq!(
        plain.unwrap().to_world(&BakeOptions::new()).unwrap_err().settings().last(),
        Some(&"memory_limit")
    );
}
