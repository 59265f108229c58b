//! Links, groups, tags and jumps in scenes.

use wayfare::{BakeOptions, Jump, Link, LinkEnd, Mark, Tags, World};
use wayfare_formats::{Result, Scene, read_scene};

use crate::run::Run;
use crate::{Folder, assert_refused};

/// Two floors with a gap of 2 m between them.
const GAP: &str = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n\
                   v 12 0 0\nv 12 0 10\nv 22 0 10\nv 22 0 0\nf 5 6 7 8\n";
const PLANK: &str = "[[link]]\nfrom = [9, 0, 5]\nto = [13, 0, 5]";

/// The text starts on line 2.
fn scene(folder: &Folder, text: &str) -> Result<Scene> {
    folder.file("gap.obj", GAP);
    read_scene(folder.file("scene.toml", format!("level.file = 'gap.obj'\n{text}")))
}

fn world(scene: &Scene) -> World {
    scene.to_world(&BakeOptions::new()).unwrap().0
}

/// For each profile.
fn crosses(world: &World) -> Vec<bool> {
    let path = |profile| world.path(profile, [2.0, 0.0, 5.0], [20.0, 0.0, 5.0]).unwrap();
    world.profiles().map(|profile| path(profile).is_complete()).collect()
}

#[test]
fn every_key_of_a_link_is_read_in_the_levels_axes() {
    let text = "level.up = 'z'
        level.scale = 2
        [[link]]
        name = 'rope'
        from = { at = [[0, 1, 2], [2, 1, 2]], facing = [0, 1, 0], storey = 3, area = 'ground' }
        to = [1, 5, 6]
        two_way = true
        seconds = 4
        weight = 2
        tags = ['climbs', 'brave']
        area = 'air'
        flags = 'risky'
        animation = 'swing'
        user_data = 9007199254740993
        curve = [[1, 1, 2], [1, 2, 5], [1, 5, 6]]
        capacity = 3
        extents = [1, 2, 3]
        on = false
        [[link]]
        from = [0, 0, 0]
        to = [4, 0, 0]
        arc = 1.5";
    let level = scene(&Folder::new(), text).unwrap().level.read().unwrap();
    let (names, edge) = (level.names(), LinkEnd::edge([0.0, 2.0, -1.0], [2.0, 2.0, -1.0]));
    let from = edge.with_facing([0.0, 0.0, -1.0]).with_storey(3.0).with_area(wayfare::Area::GROUND);
    let rope = Link::new(from, [1.0, 6.0, -5.0])
        .with_name("rope")
        .with_two_way(true)
        .with_seconds(4.0)
        .with_weight(2.0)
        .with_tags(names.tag("climbs").unwrap() | names.tag("brave").unwrap())
        .with_mark(Mark::new(names.area("air").unwrap()).with_flags(names.flag("risky").unwrap()))
        .with_animation("swing")
        .with_user_data(9_007_199_254_740_993)
        .with_curve([[1.0, 2.0, -1.0], [1.0, 5.0, -2.0], [1.0, 6.0, -5.0]])
        .with_capacity(3)
        .with_extents([1.0, 3.0, 2.0])
        .with_on(false);
    assert_eq!(level.links(), [rope, Link::new([0.0; 3], [4.0, 0.0, 0.0]).with_arc(1.5)]);
}

#[test]
fn mistakes_name_their_line() {
    let folder = Folder::new();
    let tags: Vec<_> = (0..65).map(|tag| format!("t{tag}")).collect();
    for (last, naming) in [
        ("twoway = true", "did you mean \"two_way\""),
        ("seconds = -1", "seconds"),
        ("capacity = 0", "at least 1"),
        ("curve = [[0, 0, 0], [13, 0, 5]]", "make them meet"),
        ("arc = 1\ncurve = [[9, 0, 5], [13, 0, 5]]", "not both"),
        ("group = 'lfit'\n[link_group.lift]", "did you mean \"lift\""),
        ("tags = ''", "a tag is empty"),
        (&format!("tags = {tags:?}"), "64 tags"),
    ] {
        let refused = scene(&folder, &format!("{PLANK}\n{last}"));
        assert!(refused.as_ref().unwrap_err().settings().is_empty(), "{last}");
        assert_refused(refused, &["line 5", naming]);
    }
    for (text, naming) in [
        ("link = { from = [0, 0, 0] }", "has no \"to\""),
        ("link = { from = [], to = [0, 0, 0] }", "or an edge"),
        ("link_group.lift.weight = 0", "weight"),
        ("profile.cat.jump = { up = 1, down = 1 }", "has no \"across\""),
        ("profile.cat.jump = { up = -1, down = 1, across = 1 }", "jump: "),
        ("area = { name = 'a', node = 'b', forbid_jumps = true }", "forbid_jumps needs a box"),
        ("agent = { at = [0, 0, 0], interval = 1 }", "only goes with follow"),
    ] {
        assert_refused(scene(&folder, text), &["line 2", naming]);
    }
    let upright = "level.up = 'z'\nlink = { from = { at = [0, 0, 0], facing = [0, 0, 1] }, to = [1, 2, 3] }";
    assert_refused(scene(&folder, upright).unwrap().level.read(), &["to [1, 2, 3]", "[0.0, 0.0, 1.0]"]);
}

#[test]
fn a_group_adds_its_terms_in_a_world_and_in_a_level() {
    let text = format!(
        "profile = {{ both.tags = ['key', 'brave'], one.tags = 'brave' }}
        link_group.gate = {{ tags = 'key', weight = 3 }}
        {PLANK}\ntags = 'brave'\ngroup = 'gate'"
    );
    let folder = Folder::new();
    let scene = scene(&folder, &text).unwrap();
    assert_eq!(crosses(&World::from_bytes(&world(&scene).to_bytes()).unwrap()), [true, false]);
    let level = scene.level.read().unwrap();
    assert_eq!((level.links()[0].tags, level.links()[0].weight), (Tags::from_bits(0b11), 3.0));
}

#[test]
fn changes_switch_and_remove_links_and_groups() {
    let folder = Folder::new();
    let with = |actions: &[&str]| {
        let change = |(time, action)| format!("[[change]]\ntime = {time}\n{action}\n");
        let changes: String = actions.iter().enumerate().map(change).collect();
        let link = "name = 'plank'\ngroup = 'bridge'\n[link_group.bridge]\non = false";
        scene(&folder, &format!("level.as_navmesh = true\n{changes}{PLANK}\n{link}")).unwrap()
    };
    for removal in ["remove_link = 'plank'", "remove_link = 'bridge'"] {
        let scene = with(&["switch_on = 'bridge'", "switch_off = 'plank'", "switch_on = 'plank'", removal]);
        let mut run = wayfare_formats::Simulation::before_changes(&scene, world(&scene)).unwrap();
        for expected in [false, true, false, true, false] {
            assert_eq!(crosses(run.world()), [expected]);
            run.apply_next_change(f64::INFINITY).unwrap();
        }
        assert_eq!(run.world().links().count(), 0);
    }
    assert_refused(with(&["switch_on = 'plnak'"]).check_changes(), &["line 3", "did you mean \"plank\""]);
    assert_refused(
        with(&["remove_link = 'bridge'", "switch_on = 'plank'"]).check_changes(),
        &["line 6", "removed"],
    );
}

#[test]
fn jumps_are_kept_out_by_a_filter_or_a_volume() {
    let folder = Folder::new();
    let text = "[profile.timid]
        exclude_flags = 'leap'
        jump = { up = 1, down = 2, across = 3, flags = 'leap' }
        [profile.bold]
        jump = { up = 1, down = 2, across = 3, gravity = 20 }";
    let open = scene(&folder, text).unwrap();
    assert_eq!(open.profiles[1].jump, Some(Jump::new(1.0, 2.0, 3.0).with_gravity(20.0)));
    assert_eq!(crosses(&world(&open)), [false, true]);
    let volume =
        "[[area]]\nname = 'ground'\nforbid_jumps = true\nbox = { min = [8, -1, -1], max = [14, 3, 11] }";
    assert_eq!(crosses(&world(&scene(&folder, &format!("{text}\n{volume}")).unwrap())), [false, false]);
}

#[test]
fn an_agent_has_tags_of_its_own() {
    let text = format!(
        "level.as_navmesh = true
        agent = [
            {{ at = [7, 0, 5], goal = [16, 0, 5], tags = 'key', link_range = 0.5, landing_distance = 0.25 }},
            {{ at = [5, 0, 2], goal = [16, 0, 2] }},
            {{ at = [5, 0, 5], follow = 0, within = 1, tags = 'key', interval = 0.5, link_timeout = 4 }},
        ]
        {PLANK}\ntags = 'key'"
    );
    let folder = Folder::new();
    let scene = scene(&folder, &text).unwrap();
    let run = Run::of(&scene).until(8);
    let has_crossed: Vec<_> = run.0.positions().iter().map(|at| at[0] > 12.0).collect();
    assert_eq!(has_crossed, [true, false, true]);
    let first = run.agent(0);
    assert_eq!((first.settings().link_range, first.settings().landing_distance), (Some(0.5), Some(0.25)));
}
