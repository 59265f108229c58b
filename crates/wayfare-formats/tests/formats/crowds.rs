//! A scene's crowds, places, movers and flocks, and the changes to them.

use wayfare::{AgentState, Avoidance, AvoidanceId, Drive, FlockSettings, Order, Schedule};
use wayfare_formats::parse_scene;

use crate::assert_refused;
use crate::run::{Run, changes, on_floor};

const WATER: &str =
    "area = { name = 'water', flags = 'wet', box = { min = [14, -1, -1], max = [16, 1, 21] } }\n";

#[test]
fn a_shared_filter_keeps_agents_out_until_it_is_edited() {
    let text = "filter.dry = { exclude_flags = 'wet', costs.water = 3 }\ncrowd.other = {}\nprofile.cat = {}
        agent = [
            { at = [10, 0, 2], goal = [20, 0, 2], filter = 'dry' },
            { at = [10, 0, 6], goal = [20, 0, 6], filter = 'dry', crowd = 'other' },
            { at = [10, 0, 9], goal = [20, 0, 9], filter = 'dry' },
        ]\n";
    let edits = changes(&[
        (0.0, "set_agent = { agents = 2, filter = 'default' }"),
        (5.0, "set_filter = { name = 'dry', exclude_flags = [] }"),
        (5.0, "set_filter = { profile = 'cat', exclude_flags = 'wet' }"),
        (5.0, "add_filter = { name = 'wading', include_flags = 'default' }"),
        (5.0, "add_agent = { at = [10, 0, 12], goal = [20, 0, 12], filter = 'wading' }"),
        (5.0, "add_agent = { at = [10, 0, 15], goal = [20, 0, 15] }"),
    ]);
    let are_across = |run: &Run| run.0.positions().iter().map(|at| at[0] > 19.0).collect::<Vec<_>>();
    let run = Run::new(&[WATER, text, &edits].concat(), 4);
    assert_eq!(are_across(&run), [false, false, true]);
    let run = run.until(10);
    assert_eq!(are_across(&run), [true, true, true, true, false]);
    let (world, own) = (run.0.world(), run.agent(0).settings().filter.unwrap());
    assert_eq!(
        world.main_crowd().filter(own).unwrap().cost(world.level().names().area("water").unwrap()),
        3.0
    );
}

#[test]
fn avoidances_and_drives_reach_every_crowd() {
    let text = "avoidance.cheap.effort = 5\ncrowd.main.drive = 'manual'\nagent.at = [2, 0, 2]
        [avoidance.shy]\npreset = 'careful'\ntime_horizon = 4\nwanted_pull = 3\ncurrent_pull = 2\nside_bias = -1\n";
    let edits = changes(&[
        (1.0, "add_crowd = { name = 'late', drive = 'callback' }"),
        (1.0, "add_agent = { at = [2, 0, 2], crowd = 'late', avoidance = 'shy' }"),
        (1.0, "add_avoidance = { name = 'bold', fear = 0 }"),
        (1.0, "set_agent = { agents = 0, avoidance = 'bold', drive = 'pose' }"),
        (2.0, "set_avoidance = { name = 'shy', fear = 9 }"),
        (2.0, "set_crowd = { name = 'late', drive = 'manual' }"),
        (2.0, "set_sim = { parallel_crowds = true, delay = 7 }"),
    ]);
    let run = Run::new(&[text, &edits].concat(), 0);
    assert_eq!(run.agent(0).drive(), Drive::Manual);
    let run = run.until(1);
    assert_eq!([0, 1].map(|number| run.agent(number).drive()), [Drive::Pose, Drive::Callback]);
    let run = run.until(2);
    let (world, (name, late)) = (run.0.world(), run.0.crowds().last().unwrap());
    let shy = Avoidance::careful().with_time_horizon(4.0).with_wanted_pull(3.0).with_current_pull(2.0);
    let avoidance = |id| world.crowd(late).unwrap().avoidance(id).unwrap();
    assert_eq!(avoidance(run.agent(1).settings().avoidance), shy.with_side_bias(-1.0).with_fear(9.0));
    assert_eq!(avoidance(AvoidanceId::CHEAP), Avoidance::cheap().with_effort(5));
    assert_eq!(world.main_crowd().avoidance(run.agent(0).settings().avoidance).unwrap().fear, 0.0);
    assert_eq!(
        (name, run.agent(1).drive(), world.schedule()),
        ("late", Drive::Manual, Schedule::new().with_delay(7))
    );
    assert!(
        run.distance(0, [2.0, 2.0]) + run.distance(1, [2.0, 2.0]) < 0.01,
        "crowds do not push each other"
    );
}

#[test]
fn a_small_planning_budget_holds_agents_up_and_parallel_crowds_change_nothing() {
    let tables = (0..20).map(|z| format!("[[agent]]\nat = [2, 0, {z}.5]\ngoal = [28, 0, {z}.5]\n"));
    let text = tables.collect::<String>()
        + &changes(&[(0.0, "block = { name = 'a', min = [9, -1, 1], max = [10, 3, 19] }")]);
    let moving = |keys: &str| {
        let mut run = Run::new(&format!("{keys}\n{text}"), 0);
        (0..3).for_each(|_| run.0.step().unwrap());
        ((0..20).filter(|&number| run.agent(number).state() == AgentState::Moving).count(), run.0.hash())
    };
    assert!(moving("crowd.main.planning_budget = 1").0 < moving("").0);
    assert_eq!(moving("sim.parallel_crowds = true"), moving(""));
    assert!(on_floor("sim.parallel_crowds = true").unwrap().sim.parallel_crowds);
}

#[test]
fn points_and_directions_are_in_the_levels_own_axes() {
    let text = "level = { up = 'z', shape = { min = [0, 0, -1], max = [30, 20, 0] } }\nprofile.cat = {}
        place = { home = [2, 2, 0], well = { at = [15, 10, 0], profiles = 'cat' } }
        mover = { min = [25, 1, 0], max = [27, 2, 2], degrees = 20, velocity = [0, 1, 0] }
        flock = { count = 1, leader = { at = [28, 2, 0], velocity = [0, 0.5, 0] } }
        agent = [
            { at = 'home', goal = 'well', active = false, heading = [0, 1, 0], extents = [1, 2, 3] },
            { at = [12, 4, 0], count = 2, goal = 'well', formation = [[0, 0, 0], [0, 3, 0]], facing = [1, 0, 0] },
            { at = [2, 12, 0], waypoints = [[2, 8, 0], 'home'] },
            { at = [5, 18, 0], follow = [9, 18, 0] },
            { at = [20, 18, 0], count = 2, goal = [22, 18, 0], formation = 'gathering' },
        ]";
    let scene = parse_scene(text, "scene.toml").unwrap();
    let well = &scene.places[1];
    assert_eq!(
        (well.name.as_str(), well.at, &well.profiles[..]),
        ("well", [15.0, 10.0, 0.0], &["cat".to_owned()][..])
    );
    let run = Run::of(&scene).until(10);
    let is_at = |number: usize, [x, y]: [f32; 2], reach| {
        let at = run.0.positions()[number];
        (at[0] - x).hypot(at[1] - y) < reach
    };
    assert_eq!(
        (run.agent(0).heading(), run.agent(0).settings().extents),
        ([0.0, 0.0, -1.0], Some([1.0, 3.0, 2.0]))
    );
    assert!(is_at(0, [2.0, 2.0], 0.01) && is_at(3, [2.0, 2.0], 0.3) && is_at(4, [9.0, 18.0], 1.0));
    for place in [[15.0, 10.0], [12.0, 10.0]] {
        assert!(is_at(1, place, 0.3) || is_at(2, place, 0.3), "{place:?}");
    }
    assert!(is_at(5, [22.0, 18.0], 1.5) && is_at(6, [22.0, 18.0], 1.5) && is_at(7, [28.0, 7.0], 4.0));
    let (_, crowd, mover) = run.0.movers().next().unwrap();
    let [x, y, z] = run.0.world().crowd(crowd).unwrap().mover(mover).unwrap().position();
    assert!((x - 26.0).abs() + y.abs() + (z + 11.5).abs() < 0.01);
}

#[test]
fn movers_push_agents_until_they_are_stopped_or_removed() {
    let text = "agent = [{ at = [6, 0, 5] }, { at = [6, 0, 10] }, { at = [6, 0, 15] }]
        mover = { name = 'cart', cylinder = { base = [1, 0, 5], radius = 1, height = 2 }, velocity = [1, 0, 0] }\n";
    let edits = changes(&[
        (0.0, "add_mover = { min = [0, 0, 9], max = [2, 2, 11], velocity = [1, 0, 0] }"),
        (0.0, "add_mover = { name = 'sledge', min = [0, 0, 14], max = [2, 2, 16], velocity = [1, 0, 0] }"),
        (1.0, "set_mover = { name = 1, min = [1, 0, 9], max = [3, 2, 11] }"),
        (1.0, "remove_mover = 'sledge'"),
    ]);
    let run = Run::new(&[text, &edits].concat(), 5);
    assert_eq!(
        [0, 1, 2].map(|number| run.distance(number, [6.0, 5.0 + 5.0 * number as f32]) > 0.5),
        [true, false, false]
    );
    assert_eq!(run.0.movers().map(|mover| mover.0).collect::<Vec<_>>(), ["cart", "1"]);
}

#[test]
fn agents_come_and_go_and_take_orders() {
    let edits = changes(&[
        (2.0, "add_agent = { at = [2, 0, 18], follow = 4, within = 1 }"),
        (1.0, "add_agent = { at = [5, 0, 10], count = 4, speed = 1, priority = 3 }"),
        (1.0, "set_agent = { agents = { from = 1, to = 4 }, speed = 'default', profile = 'ox' }"),
        (
            1.0,
            "order = { agents = [3, { from = 1, to = 3 }], goal = [20, 0, 10], formation = 'ring', spacing = 3 }",
        ),
        (2.0, "teleport = { agents = 4, to = [10, 0, 18] }"),
        (2.0, "remove_agent = 0"),
        (3.0, "teleport = { agents = [0, 1], to = [90, 0, 0] }"),
        (3.0, "set_agent = { agents = 4, radius = 5 }"),
        (12.0, "order = { agents = 5, stop = true }"),
    ]);
    let run = Run::new(
        &format!(
            "profile = {{ cat = {{}}, ox.radius = 0.4 }}\nagent = {{ at = [2, 0, 2], velocity = [1, 0, 0] }}\n{edits}"
        ),
        12,
    );
    assert_eq!(
        (run.0.agent_count(), run.0.agent_id(0), run.0.agent_number(run.agent(5).id())),
        (6, None, Some(5))
    );
    assert!(run.distance(0, [4.0, 2.0]) < 0.3, "it stays where it was removed");
    assert!((1..4).all(|number| (2.7..3.3).contains(&run.distance(number, [20.0, 10.0]))));
    assert_eq!(
        (run.agent(1).speed(), run.agent(1).settings().priority, run.agent(1).radius()),
        (3.5, 3, 0.4)
    );
    assert!(run.distance(4, [10.0, 18.0]) < 0.3 && run.distance(5, [10.0, 18.0]) < 2.5);
    assert_eq!(run.agent(5).order(), Order::stop());
    assert_refused(run.warning(0), &["scene.toml, line 22: agent 1 stays where it is", "no ground"]);
    assert_refused(run.warning(1), &["line 25: agent 4 keeps its settings", "larger profile"]);
}

#[test]
fn flocks_are_led_resized_blended_and_removed() {
    let text = "agent.at = [25, 0, 15]\nflock = { name = 'strays', at = [5, 0, 5], count = 4, seed = 7 }\n";
    let edits = changes(&[
        (
            1.0,
            "set_flock = { name = 'strays', count = 6, settings = { preset = 'herd', swaps = 'default' } }",
        ),
        (
            1.0,
            "add_flock = { count = 3, leader = { agent = 0, radius = 3 }, at = [15, 0, 15], settings = 'herd' }",
        ),
        (2.0, "set_flock = { name = 'strays', count = 2, leader = { at = [5, 0, 15] } }"),
        (9.0, "set_flock = { name = 1, leader = 'none' }"),
        (10.0, "remove_flock = 'strays'"),
    ]);
    let run = Run::new(&[text, &edits].concat(), 1);
    let mut herd = FlockSettings::herd();
    assert!(herd.swaps.take().is_some());
    assert_eq!((run.flock("strays").settings(), run.flock("strays").leader_position()), (&herd, None));
    assert!(
        (1..7).all(|member| run.distance(member, [5.0, 5.0]) < 4.0) && run.distance(9, [15.0, 15.0]) < 3.0
    );
    assert_ne!(Run::new(text, 0).0.hash(), Run::new(&text.replace("seed = 7", "seed = 8"), 0).0.hash());
    let run = run.until(8);
    assert!((1..3).all(|member| run.distance(member, [5.0, 15.0]) < 5.0));
    assert!((3..6).all(|member| (3.0..9.0).contains(&run.distance(member, [25.0, 15.0]))));
    let run = run.until(10);
    assert_eq!((run.0.positions().len(), run.0.flock_id(0), run.flock("1").leading_agent()), (4, None, None));
}

#[test]
fn links_are_added_and_replaced() {
    let edits = changes(&[
        (0.0, "add_obstacle = { name = 'wall', min = [14, -1, -1], max = [16, 3, 21] }"),
        (
            1.0,
            "add_link = { name = 'vault', from = [13, 0, 5], to = [17, 0, 5], seconds = 1, group = 'ways', area = 'top' }",
        ),
        (
            2.0,
            "set_link = { name = 'vault', from = [13, 0, 5], to = [17, 0, 5], seconds = 5, group = 'ways' }",
        ),
        (3.0, "set_link_group = { name = 'ways', weight = 2 }"),
    ]);
    let mut run = Run::new(&format!("link_group.ways = {{}}\n{edits}"), 0).0;
    run.scene().check_changes().unwrap();
    for (time, cost) in [(0.0, None), (1.0, Some(1.0)), (2.0, Some(5.0)), (3.0, Some(10.0))] {
        run.apply_changes(time).unwrap();
        let walker = run.world().profiles().next().unwrap();
        let path = run.world().path(walker, [13.0, 0.0, 5.0], [17.0, 0.0, 5.0]).unwrap();
        assert_eq!(path.is_complete().then(|| path.cost().round()), cost);
    }
    let unknown = changes(&[(1.0, "set_link = { name = 'a', from = [1, 0, 1], to = [2, 0, 2] }")]);
    assert_refused(on_floor(&unknown).unwrap().check_changes(), &["line 2", "no link or group"]);
}

#[test]
fn what_is_wrong_is_refused_with_its_line() {
    for (text, cause) in [
        ("place.a = [1, 2]", "three numbers"),
        ("place.a = { at = [1, 2, 3], profiles = 'cat' }", "no profile called"),
        ("agent.at = 'gate'", "no place called \"gate\""),
        ("agent = { at = [1, 0, 1], heading = [0, 1, 0] }", "straight up"),
        ("agent = { at = [1, 0, 1], extents = [1, -1, 1] }", "0 or above"),
        ("agent = { at = [1, 0, 1], filter = 'dry' }", "[filter.NAME]"),
        ("agent = { at = [1, 0, 1], crowd = 'mian' }", "did you mean \"main\""),
        ("agent = { at = [1, 0, 1], count = 2, goal = [1, 0, 1], formation = [0, 0, 0] }", "1 places for 2"),
        ("agent = { at = [1, 0, 1], count = 1, goal = [1, 0, 1], formation = [2e6, 0, 0] }", "at most"),
        ("crowd.a.planning_budget = 0", "from 1 to"),
        ("crowd.a.drive = 'fast'", "one of pose"),
        ("avoidance.a.fear = 11", "from 0 to 10"),
        ("filter.a.exclude_flags = 'wet'", "no flag called"),
        ("mover.velocity = [1, 0, 0]", "exactly one shape"),
        ("mover.cylinder = { base = [0, 0, 0], radius = -1, height = 1 }", "from 0 to"),
        ("flock.count = 2", "nowhere to start"),
        ("flock = { count = 2, leader = { radius = 1 } }", "one of agent, at"),
    ] {
        assert_refused(on_floor(text), &["scene.toml, line 2:", cause]);
    }
    let start = "crowd.other = {}\nagent = [{ at = [1, 0, 1] }, { at = [1, 0, 1], crowd = 'other' }]\n";
    for (action, cause) in [
        ("remove_agent = 2", "from 0 to 1"),
        ("remove_agent = []", "empty"),
        ("remove_agent = { from = 1, to = 0 }", "backwards"),
        ("order = { agents = 0 }", "add one of goal"),
        ("order = { agents = 0, follow = 1 }", "another crowd"),
        ("order = { agents = [0, 1], goal = [1, 0, 1], formation = 'ring' }", "several crowds"),
        ("teleport = { agents = 0 }", "no \"to\""),
        ("set_agent = { speed = 1 }", "no \"agents\""),
        ("set_agent = { agents = 0, crowd = 'other' }", "not a key of set_agent"),
        ("set_flock = { name = 'a', count = 1 }", "no flock called"),
        ("add_crowd = { name = 'other' }", "there already"),
        ("set_avoidance = { name = 'god' }", "did you mean \"good\""),
        ("set_sim = { rate = 60 }", "not a key of set_sim"),
    ] {
        assert_refused(on_floor(&[start, &changes(&[(1.0, action)])].concat()), &["line 6:", cause]);
    }
}

#[test]
fn an_agent_moves_whatever_its_drive() {
    for drive in ["pose", "body", "callback", "manual"] {
        let run = Run::new(&format!("agent = {{ at = [2, 0, 2], goal = [6, 0, 2], drive = '{drive}' }}"), 4);
        assert!(run.distance(0, [6.0, 2.0]) < 0.3, "{drive}");
    }
}
