//! A strategy game. An army of three sizes crosses a ridge while the enemy builds towers in its passes.
//!
//! Two players run it in lockstep. One gets an order late, rolls back, and must end with the other's hash.

use wayfare::{
    AgentId, AgentSettings, AgentState, Area, DrawOptions, Drawing, Filter, Formation, Layer, Level,
    Obstacle, Order, Profile, ProfileId, Shape, Trails, World, Zone,
};
use wayfare_render::{Picture, render_png};

const TICK: f32 = 1.0 / 20.0;
const CAMP: [f32; 3] = [20.0, 0.0, 45.0];
const FIELD: [f32; 3] = [115.0, 0.0, 45.0];

/// What a player can do.
enum Command {
    March { company: usize, to: [f32; 3], formation: Formation },
    BuildTower { at: [f32; 3] },
}

/// A clone of this is all that a rollback needs.
#[derive(Clone)]
struct Game {
    world: World,
    companies: Vec<(ProfileId, Vec<AgentId>)>,
    mud: Area,
    tick: u32,
    refused_towers: u32,
}

impl Game {
    fn new() -> wayfare::Result<Self> {
        let mut level = Level::new();
        level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [140.0, 0.0, 90.0]))?;
        for (from, to) in [(0.0, 14.0), (22.0, 41.0), (49.0, 68.0), (76.0, 90.0)] {
            level.add_shape(Shape::cuboid([66.0, 0.0, from], [74.0, 4.0, to]))?;
        }
        let (road, mud) = (level.names_mut().add_area("road")?, level.names_mut().add_area("mud")?);
        level.add_zone(Zone::cylinder([92.0, -1.0, 62.0], 11.0, 2.0), mud)?;
        level.add_zone(Zone::cuboid([30.0, -1.0, 68.0], [84.0, 1.0, 76.0]), road)?;

        let (mut world, mut companies) = (World::new(level), Vec::new());
        let filter = Filter::new().with_cost(road, 0.7).with_cost(mud, 2.0);
        for (name, radius, speed, count, z) in
            [("pikemen", 0.35, 3.0, 240, 45.0), ("riders", 0.7, 6.0, 50, 20.0), ("rams", 1.4, 2.5, 10, 70.0)]
        {
            let profile = Profile::walker(radius, 2.0).with_name(name).with_speed(speed);
            let profile = world.add_profile(profile.with_filter(filter.clone()))?;
            let units = world.main_crowd_mut().add_agents_near(
                profile,
                [20.0, 0.0, z],
                count,
                &AgentSettings::new(),
            )?;
            companies.push((profile, units));
        }
        Ok(Self { world, companies, mud, tick: 0, refused_towers: 0 })
    }

    fn step(&mut self, commands: &[(u32, Command)]) -> wayfare::Result<()> {
        let tick = self.tick;
        for (_, command) in commands.iter().filter(|(due, _)| *due == tick) {
            match command {
                Command::March { company, to, formation } => {
                    let units = &self.companies[*company].1;
                    self.world.order_group(units, Order::go_to(*to), formation)?;
                }
                Command::BuildTower { at } => self.build_tower(*at)?,
            }
        }
        self.slow_those_in_mud()?;
        self.tick += 1;
        self.world.step(TICK)
    }

    /// Tries the tower on a snapshot, and builds it only if every company still has a way through.
    fn build_tower(&mut self, at: [f32; 3]) -> wayfare::Result<()> {
        let (tower, mut trial) = (Obstacle::cylinder(at, 4.0, 7.0), self.world.clone());
        trial.add_obstacle(tower.clone())?;
        trial.apply_changes();
        for (profile, _) in &self.companies {
            if !trial.path(*profile, CAMP, FIELD)?.is_complete() {
                self.refused_towers += 1;
                return Ok(());
            }
        }
        self.world.add_obstacle(tower).map(drop)
    }

    /// An area's cost only steers routes. What the ground does to a unit is the game's rule.
    fn slow_those_in_mud(&mut self) -> wayfare::Result<()> {
        for (profile, units) in &self.companies {
            let speed = self.world.profile(*profile)?.speed;
            for &unit in units {
                let is_in_mud =
                    self.world.agent(unit)?.ground_mark().is_some_and(|mark| mark.area == self.mud);
                self.world.edit_settings(unit, |settings| {
                    settings.with_speed(if is_in_mud { speed / 2.0 } else { speed })
                })?;
            }
        }
        Ok(())
    }

    fn is_won(&self) -> bool {
        self.world.agents().all(|unit| unit.state() == AgentState::Arrived)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let commands = [
        (0, Command::March { company: 0, to: FIELD, formation: Formation::grid() }),
        (0, Command::March { company: 2, to: [125.0, 0.0, 76.0], formation: Formation::ring() }),
        (40, Command::BuildTower { at: [70.0, 0.0, 45.0] }),
        (60, Command::BuildTower { at: [70.0, 0.0, 18.0] }),
        (80, Command::BuildTower { at: [70.0, 0.0, 72.0] }),
        (100, Command::March { company: 1, to: [128.0, 0.0, 16.0], formation: Formation::wedge() }),
    ];
    let (mut host, mut trails) = (Game::new()?, Trails::new());
    let mut guest = host.clone();
    let (mut hashes, late) = (Vec::new(), commands.len() - 1);
    while !host.is_won() {
        assert!(host.tick < 4000, "the army never formed up");
        host.step(&commands)?;
        hashes.push(host.world.hash());
        trails.record(&host.world);
    }
    assert_eq!(host.refused_towers, 1, "only the tower in the last open pass should be refused");

    // The guest hears of the last command at tick 130, and so has guessed wrong since tick 100.
    (0..90).try_for_each(|_| guest.step(&commands[..late]))?;
    let confirmed = guest.clone();
    (90..130).try_for_each(|_| guest.step(&commands[..late]))?;
    assert_ne!(guest.world.hash(), hashes[129]);
    guest = confirmed;
    (90..host.tick).try_for_each(|_| guest.step(&commands))?;
    assert_eq!(guest.world.hash(), host.world.hash(), "the replay went another way");

    let mut drawing = Drawing::of(&host.world, &DrawOptions::new().without(Layer::Edges))?;
    drawing.add_trails(&trails);
    wayfare_formats::write_file(
        "skirmish.png",
        render_png(&drawing, &Picture::new().with_azimuth(0.0).with_elevation(55.0))?,
    )?;
    let (units, seconds) = (host.world.agents().count(), host.tick as f32 * TICK);
    println!(
        "{units} units formed up after {seconds:.0} s, and both players have {:016x}. Wrote skirmish.png.",
        host.world.hash()
    );
    Ok(())
}
