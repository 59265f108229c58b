//! glTF nodes that are marked as links.

use serde_json::{Value, json};
use wayfare::{BakeOptions, Link, LinkEnd, Mark, UpAxis};
use wayfare_formats::{LevelSource, Result, read_scene};

use crate::gltf::Model;
use crate::{Folder, assert_refused, read};

/// The floor is node 0, and node 1 is the other root.
fn glb(nodes: Value) -> Vec<u8> {
    let nodes = [&[json!({"mesh": 0})][..], nodes.as_array().unwrap()].concat();
    Model::floor().with("/nodes", json!(nodes)).with("/scenes/0/nodes", json!([0, 1])).glb()
}

fn links(nodes: Value) -> Result<Vec<Link>> {
    read("a.glb", glb(nodes)).map(|level| level.links().to_vec())
}

#[test]
fn a_marked_node_is_a_link_with_its_properties_and_transforms() {
    let extras = json!({
        "wayfare_link": 1, "Two way": true, "seconds": 2.5, "weight": 2, "tags": "climbs, brave", "arc": 1,
        "animation": "vault", "capacity": 2.0, "user_data": 7, "on": 0, "area": "air", "flags": ["risky"],
        "width": 2, "another_tools": {"x": []},
    });
    let nodes = json!([
        {"translation": [10, 0, 0], "scale": [2, 2, 2], "children": [2]},
        {"name": "Fence", "translation": [0, 1, 0], "extras": extras, "children": [3, 4]},
        {"translation": [0, 2, 3], "rotation": [0, 0, 1, 0], "extras": extras},
        {"mesh": 0},
    ]);
    let folder = Folder::new();
    let source = LevelSource::new(folder.file("a.glb", glb(nodes))).with_up(UpAxis::Z).with_scale(0.5);
    let level = source.read().unwrap();
    let (names, edge) = (level.names(), |y, z| LinkEnd::edge([4.0, y, z], [6.0, y, z]));
    let expected = Link::new(edge(0.0, -1.0), edge(3.0, -3.0))
        .with_name("Fence")
        .with_two_way(true)
        .with_seconds(2.5)
        .with_weight(2.0)
        .with_tags(names.tag("climbs").unwrap() | names.tag("brave").unwrap())
        .with_arc(1.0)
        .with_animation("vault")
        .with_capacity(2)
        .with_user_data(7)
        .with_on(false)
        .with_mark(Mark::new(names.area("air").unwrap()).with_flags(names.flag("risky").unwrap()));
    assert_eq!((level.links(), level.triangles().len()), (&[expected][..], 2));
    assert_eq!(source.with_exclude(["Fence"]).read().unwrap().links(), []);
}

#[test]
fn a_name_marks_a_link_and_a_chain_of_empties_is_its_curve() {
    let nodes = json!([
        {"name": "Wayfare_Link.001", "children": [2]},
        {"name": "Wayfare_Link.002", "translation": [0, 4, 0], "children": [3]},
        {"translation": [1, 0, 0]},
    ]);
    let curve = [[0.0; 3], [0.0, 4.0, 0.0], [1.0, 4.0, 0.0]];
    let expected = Link::new(curve[0], curve[2]).with_curve(curve).with_name("Wayfare_Link.001");
    assert_eq!(links(nodes).unwrap(), [expected]);
}

#[test]
fn ordinary_nodes_are_no_links() {
    let nodes = json!([
        {"name": "link_1", "extras": {"link": true, "seconds": "many"}, "children": [2]},
        {"name": "Link", "extras": "text", "children": [3]},
        {"name": "wayfare_link", "extras": {"wayfare_link": false}, "children": [4]},
        {"name": "ééééééé", "extras": [1]},
    ]);
    assert_eq!(links(nodes).unwrap(), []);
}

#[test]
fn mistakes_name_the_node() {
    let with = |key: &str, value: Value, children: Value| {
        let extras = json!({"wayfare_link": true, key: value});
        links(json!([{"name": "Rope", "extras": extras, "children": children}, {"name": "A"}, {"name": "B"}]))
    };
    for (key, value) in [
        ("seconds", json!("two")),
        ("seconds", json!(-1)),
        ("two_way", json!(2)),
        ("capacity", json!(1.5)),
        ("tags", json!([3])),
        ("width", json!(-1)),
        ("wayfare_link", json!("yes")),
    ] {
        assert_refused(with(key, value, json!([2])), &["a.glb", "node \"Rope\"", key]);
    }
    assert_refused(with("on", json!(1), json!([])), &["node \"Rope\"", "has no end"]);
    assert_refused(with("on", json!(1), json!([2, 3])), &["node \"Rope\"", "node \"A\"", "node \"B\""]);
}

#[test]
fn a_scene_shares_its_tags_and_groups_and_changes_the_links() {
    let folder = Folder::new();
    let extras = json!({"wayfare_link": true, "tags": "key", "group": "gate"});
    folder.file("a.glb", glb(json!([{"name": "Hatch", "extras": extras, "children": [2]}, {}])));
    let text = "level = { file = 'a.glb', as_navmesh = true }
        link_group.gate.weight = 3
        profile.guard.tags = ['brave', 'key']
        change = { time = 0, switch_off = 'Hatch' }";
    let scene = read_scene(folder.file("a.toml", text)).unwrap();
    let (mut world, _) = scene.to_world(&BakeOptions::new()).unwrap();
    scene.apply_level_changes(&mut world, f64::INFINITY).unwrap();
    let link = world.link(world.link_named("Hatch").unwrap()).unwrap();
    let weight = world.link_group(link.group.unwrap()).unwrap().weight;
    assert_eq!((link.on, link.tags.bits(), weight), (false, 0b10, 3.0));
}
