//! Models for Blender.

use crate::{Folder, assert_fails, number, text};

/// The least and the greatest corner of a file as it is written.
fn corners(folder: &Folder, file: &str) -> [[f64; 3]; 2] {
    let info = folder.json(&format!("info {file}"));
    ["min", "max"].map(|corner| [0, 1, 2].map(|axis| number(&info[corner][axis]).round()))
}

#[test]
fn each_layer_and_path_is_an_object() {
    let folder = Folder::new();
    let link = "link = { name = 'rope #1', from = [8, 0, 2], to = [12, 0, 2] }";
    folder.write(
        "a.toml",
        format!("level.file = 'yard.obj'\n{link}\nagent = {{ at = [2, 0, 2], goal = [8, 0, 8] }}"),
    );
    let report = folder.json(
        "export a.toml --show link_names --hide level --trails --from 2,0,2 --to 18,0,2 --visited -o a.obj",
    );
    let file = folder.read("a.obj");
    let objects: Vec<_> = text(&file).lines().filter_map(|line| line.strip_prefix("o ")).collect();
    assert_eq!(objects, ["visited_default", "path_default", "links", "rope__1", "bodies", "trails"]);
    assert_eq!(report["bytes"], file.len());
}

#[test]
fn an_exported_level_is_that_level() {
    let folder = Folder::with_sample();
    let level = folder.json("info keep.obj");
    for file in ["a.glb", "a.obj"] {
        folder.json(&format!("export keep.obj --only level -o {file}"));
        let exported = folder.json(&format!("info {file}"));
        ["triangles", "min", "max"].iter().for_each(|key| assert_eq!(exported[key], level[key], "{file}"));
        folder.json(&format!("export keep.obj --only level --cut-height 3 -o {file}"));
        assert_eq!(corners(&folder, file)[1][1], 3.0);
    }
}

#[test]
fn shapes_line_up_with_a_level_in_other_axes_and_units() {
    let folder = Folder::new();
    folder.write("z.obj", "v 0 0 50\nv 2000 0 50\nv 2000 1000 50\nv 0 1000 50\nf 1 2 3 4\n");
    folder.json("export z.obj --moves fly --radius 50 --only level -o z.glb");
    let (own, upright) =
        ([[0.0, 0.0, 50.0], [2000.0, 1000.0, 50.0]], [[0.0, 50.0, -1000.0], [2000.0, 50.0, 0.0]]);
    for (level, file, expected) in
        [("z.obj", "a.obj", own), ("z.obj", "a.glb", upright), ("z.glb", "a.glb", own)]
    {
        folder.json(&format!("export {level} --up z --scale 0.01 --only level -o {file}"));
        assert_eq!(corners(&folder, file), expected, "{level} to {file}");
    }
}

#[test]
fn the_level_is_never_written_over() {
    let folder = Folder::new();
    folder.write("a.toml", "level.file = 'yard.obj'");
    assert_fails(&folder, "export yard.obj -o ./yard.obj", 2, "the level itself");
    assert_fails(&folder, "export a.toml -o yard.obj", 2, "the level itself");
    assert_fails(&folder, "export yard.obj -o a.toml", 2, ".glb or .obj");
    assert_fails(&folder, "export missing.obj -o yard.obj", 1, "missing.obj");
    assert_eq!(text(&folder.read("yard.obj")), crate::YARD);
}
