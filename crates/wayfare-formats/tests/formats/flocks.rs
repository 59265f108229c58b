use wayfare::{BakeOptions, FlockSettings, QueueCurve, QueueSwaps, Search};
use wayfare_formats::{Result, Scene, Simulation, read_scene};

use crate::{Folder, assert_refused};

/// Its own text starts on line 7.
fn scene(folder: &Folder, text: &str) -> Result<Scene> {
    folder.file("yard.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n");
    let start = "level.file = 'yard.obj'\n[profile.sheep]\n[profile.crow]\nmoves = 'fly'\n[[agent]]\nat = [10, 0, 10]\n";
    read_scene(folder.file("yard.toml", [start, text].concat()))
}

#[test]
fn flocks_are_placed_with_their_profiles_and_named_settings() {
    let folder = Folder::new();
    let text = "[[agent]]\nprofile = 'crow'\nat = [5, 2, 5]\nfollow = 0\ntether = 2\nsearch = 'theta'\nheuristic_scale = 2
        [[flock]]\nleader = 0\ncount = 9\nsettings = 'herd'
        [[flock]]\nprofile = 'crow'\nleader = 1\ncount = 5\nsettings = 'wary'
        [flock_settings.wary]\npreset = 'fish'\nbraking = 0.5\nlinear_queue = [[0, 0], [4, 2.5]]
        swaps = { delay = [1, 2.5], distance = 3, count = [0, 2] }";
    let scene = scene(&folder, text).unwrap();
    let run = Simulation::new(&scene, scene.to_world(&BakeOptions::new()).unwrap().0).unwrap();
    let world = run.world();
    let [herd, crows] = [0, 1].map(|number| world.flock(run.flock_id(number).unwrap()).unwrap());
    let wary = FlockSettings::fish()
        .with_braking(0.5)
        .with_queue(QueueCurve::linear([(0, 0.0), (4, 2.5)]))
        .with_swaps(QueueSwaps::new(1.0..=2.5, 3..=3, 0..=2));
    assert_eq!((herd.settings(), herd.members().len()), (&FlockSettings::herd(), 9));
    assert_eq!(
        (crows.settings(), scene.flock_settings("wary"), crows.profile().name.as_str()),
        (&wary, Some(&wary), "crow")
    );
    let leader = world.agent(crows.leading_agent().unwrap()).unwrap();
    assert_eq!(
        (leader.settings().search, leader.settings().tuning.unwrap().heuristic_scale),
        (Some(Search::Theta), 2.0)
    );
    assert_eq!(leader.order(), leader.order().with_tether(2.0));
}

#[test]
fn a_bad_flock_is_refused_with_its_line() {
    let folder = Folder::new();
    for (text, words) in [
        ("[[flock]]\nleader = 1\ncount = 3", &["line 8", "from 0 to 0"][..]),
        ("[[flock]]\nleader = 0", &["line 7", "count"]),
        ("[[flock]]\nleader = 0\ncount = 3\nsettings = 'bees'", &["line 10", "bees", "swarm"]),
        ("[flock_settings.a]\nspacing = 2\ncohesion_radius = -1", &["line 9", "cohesion_radius is -1"]),
        ("[flock_settings.a]\nqueue = [[4, 1], [0, 2]]", &["line 8", "place 0 after"]),
        ("[flock_settings.a]\nqueue = [0, 1]", &["line 8", "[[0, 0], [4, 1.5]]"]),
        ("[flock_settings.a]\nswaps = { delay = [2, 1], distance = 1, count = 1 }", &["line 8", "backwards"]),
        ("[flock_settings.a]\ncohesion = 1", &["line 8", "cohesion_weight"]),
    ] {
        assert_refused(scene(&folder, text), words);
    }
    let crowded =
        scene(&folder, "[[flock]]\nleader = 0\ncount = 2\n[[flock]]\nleader = 0\ncount = 9000").unwrap();
    let (world, _) = crowded.to_world(&BakeOptions::new()).unwrap();
    assert_refused(Simulation::new(&crowded, world), &["line 10", "there is room for"]);
}
