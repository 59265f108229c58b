//! How long groups take that are in each other's way.

use wayfare::{AgentSettings, AgentState, Formation, Order, Profile, Shape, World};
use wayfare_testing::Random;
use wayfare_testing::pieces::{floor, level_of};

use crate::Result;
use crate::recast::Recast;
use crate::subjects::Subject;
use crate::table::{self, figure};

const SEEDS: u64 = 8;
const SPEED: f32 = 2.2;
const APART: f32 = 36.0;
const TICK: f32 = 1.0 / 30.0;
const MOST_TICKS: usize = 18_000;

pub(crate) fn run(_: &[Subject], _: Option<&Recast>) -> Result<()> {
    table::begin(
        "Groups in each other's way",
        &format!(
            "People of 0.3 m radius walk at {SPEED} m/s to where the opposite group stood, {APART} m away, and form a grid there. \
             A free walk takes {:.0} s. Times are those of the game, and means over {SEEDS} layouts.",
            APART / SPEED
        ),
        &["Where", "Groups", "Half have arrived, s", "All have, s"],
    );
    let pillar = Shape::capsule([0.0; 3], [0.0, 2.0, 0.0], 2.2);
    for (name, shapes, groups, size) in [
        ("An open square", vec![], 4, 100),
        ("Round a pillar of 4.4 m", vec![pillar], 4, 100),
        ("A corridor of 3 by 14 m", passage(3.0, 14.0), 2, 60),
        ("A corridor of one lane, 10 m long", passage(1.1, 10.0), 2, 20),
        ("A door of 2.5 m", passage(2.5, 0.6), 2, 50),
        ("A door of 1.2 m", passage(1.2, 0.6), 2, 50),
    ] {
        let mut world = World::new(level_of(shapes.into_iter().chain([floor([-28.0; 2], [28.0; 2], 0.0)])));
        world.add_profile(Profile::walker(0.3, 1.8).with_speed(SPEED))?;
        let runs =
            (0..SEEDS).map(|seed| cross(world.clone(), groups, size, seed)).collect::<Result<Vec<_>>>()?;
        let mean = |which: usize| figure(runs.iter().map(|run| run[which]).sum::<f64>() / SEEDS as f64);
        table::row(&[name.into(), format!("{groups} of {size}"), mean(0), mean(1)]);
    }
    Ok(())
}

/// A wall across the square, with an opening in its middle.
fn passage(width: f32, length: f32) -> Vec<Shape> {
    let side = |from, to| Shape::cuboid([-length / 2.0, 0.0, from], [length / 2.0, 3.0, to]);
    vec![side(-28.0, -width / 2.0), side(width / 2.0, 28.0)]
}

/// The seconds until half have arrived at some time, and until all have.
fn cross(mut world: World, groups: usize, size: usize, seed: u64) -> Result<[f64; 2]> {
    let (person, mut random) = (world.profiles().next().ok_or("there is no profile")?, Random::new(seed));
    let mut waiting = Vec::new();
    for way in &[[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, -1.0]][..groups] {
        let [start, goal] = [-0.5, 0.5].map(|share| {
            let offset = random.point([-0.7, 0.0, -0.7], [0.7, 0.0, 0.7]);
            [0, 1, 2].map(|axis| way[axis] * share * APART + offset[axis])
        });
        let agents = world.main_crowd_mut().add_agents_near(person, start, size, &AgentSettings::new())?;
        world.order_group(&agents, Order::go_to(goal), &Formation::grid().with_spacing(0.9))?;
        waiting.extend(agents);
    }
    let mut half = None;
    for tick in 1..MOST_TICKS {
        world.step(TICK)?;
        waiting.retain(|&agent| world.agent(agent).is_ok_and(|agent| agent.state() != AgentState::Arrived));
        let seconds = tick as f64 * f64::from(TICK);
        half = half.or((2 * waiting.len() <= groups * size).then_some(seconds));
        if waiting.is_empty() {
            return Ok([half.unwrap_or(seconds), seconds]);
        }
    }
    Err(format!("{} agents have not arrived with seed {seed}", waiting.len()).into())
}
