//! The defaults that the editors show are the engine's.

use wayfare::BakeOptions;
use wayfare_formats::{Scene, Simulation, parse_scene};

use super::{Kind, Setting, agents, flocks, level, profiles};

const FLOOR: &str = "[[level.shape]]\nmin = [0, -1, 0]\nmax = [9, 0, 9]\n";

fn scene(tables: &str) -> Scene {
    let mut scene = parse_scene(&format!("{FLOOR}{tables}\n"), "scene.toml").unwrap();
    scene.memory_limit.get_or_insert(BakeOptions::new().memory_limit);
    scene
}

/// A scene keeps which keys an agent has, so only a run tells what they come to.
fn agent_in(scene: &Scene) -> Option<String> {
    let run = Simulation::new(scene, scene.to_world(&BakeOptions::new()).unwrap().0).unwrap();
    let agent = run.world().agents().next()?;
    Some(format!("{:?}", (agent.settings(), agent.order(), agent.drive(), agent.state(), run.hash())))
}

#[test]
fn writing_a_default_changes_nothing() {
    let (profile, agent) = ("[profile.own]", "[[agent]]\nat = [1, 0, 1]");
    let [goal, waypoints, follow] =
        ["goal = [5, 0, 5]", "waypoints = [[5, 0, 5], [1, 0, 5]]", "follow = [5, 0, 5]"]
            .map(|order| format!("{agent}\n{order}"));
    let tables: &[(&str, &[&[Setting]])] = &[
        ("[level]", &[level::LEVEL]),
        ("[sim]", &[level::RUN, level::SCHEDULE]),
        ("[[link]]\nfrom = [1, 0, 1]\nto = [5, 0, 5]", &[level::LINK]),
        (
            profile,
            &[profiles::BODY, profiles::GROUND, profiles::MOVEMENT, profiles::SEARCH, profiles::TUNING],
        ),
        ("[profile.own]\nmoves = 'fly'", &[profiles::AIR]),
        // The first three are where a new jump starts.
        ("[profile.own.jump]\nup = 1\ndown = 1\nacross = 1", &[&profiles::JUMP[3..]]),
        ("[profile.own.costs]", &[&[profiles::cost("ground")]]),
        (agent, &[agents::BODY, agents::SWITCHES, agents::MORE]),
        (&goal, &[agents::GOAL]),
        (&waypoints, &[agents::GOAL, agents::PATROL]),
        (&follow, &[agents::FOLLOW]),
        // The planning budget grows with the agents until it is set.
        (&format!("{agent}\n[crowd.main]"), &[&agents::CROWD[1..]]),
        ("[avoidance.own]", &[agents::AVOIDANCE]),
    ];
    let mut wrong = Vec::new();
    for (table, forms) in tables {
        let is_fixed = |setting: &&Setting| !setting.is_automatic && !matches!(setting.kind, Kind::Text);
        for setting in forms.iter().copied().flatten().filter(is_fixed) {
            let written = format!("{table}\n{} = {}", setting.key, setting.default_value());
            let (plain, spelt_out) = (scene(table), scene(&written));
            if plain != spelt_out && agent_in(&plain).is_none_or(|agent| Some(agent) != agent_in(&spelt_out))
            {
                wrong.push(written);
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn writing_the_values_of_a_flock_preset_changes_nothing() {
    for (name, preset, _) in flocks::PRESETS {
        let table = format!("[flock_settings.own]\npreset = '{name}'");
        for (key, value) in &flocks::defaults(&preset(), &preset()) {
            let written = scene(&format!("{table}\n{key} = {value}"));
            assert_eq!(written.flock_settings("own"), Some(&preset()), "{key} of {name}");
        }
    }
}
