//! A shooter. A thief takes a key from a roof and opens the vault, with a hound and a drone on their heels.
//!
//! The guards have physics bodies of the game's own. The game is saved on the way, and loaded to play the same end again.

use glam::Vec3;
use wayfare::{
    AgentId, AgentSettings, AgentState, Area, DrawOptions, Drawing, Drive, Event, Filter, Jump, Level, Link,
    Mark, Order, Profile, Shape, Trails, World, Zone,
};
use wayfare_render::{Picture, render_png};

const FRAME: f32 = 1.0 / 60.0;
const KEY: [f32; 3] = [22.0, 5.0, 6.0];
const VAULT: [f32; 3] = [34.0, 0.0, 24.0];

/// A stand-in for a physics engine: a body is slow to take on the velocity that it is asked for.
#[derive(Clone)]
struct Body {
    agent: AgentId,
    position: Vec3,
    velocity: Vec3,
}

struct Game {
    world: World,
    thief: AgentId,
    guards: Vec<Body>,
    has_key: bool,
}

/// What a game would write to its own file.
struct Save {
    world: Vec<u8>,
    thief: u64,
    guards: Vec<Body>,
    has_key: bool,
}

fn compound() -> wayfare::Result<Level> {
    let mut level = Level::new();
    for (min, max) in [
        ([0.0, -1.0, 0.0], [42.0, 0.0, 32.0]),  // the yard
        ([6.0, 0.0, 2.0], [14.0, 5.0, 10.0]),   // the barracks
        ([16.5, 0.0, 2.0], [25.0, 5.0, 10.0]),  // the store, a leap away
        ([25.0, 0.0, 4.0], [28.0, 2.5, 8.0]),   // a shed to drop onto
        ([28.0, 0.0, 18.0], [33.0, 4.0, 18.5]), // the vault's front wall, left of the door
        ([35.0, 0.0, 18.0], [40.0, 4.0, 18.5]), // and right of it
        ([28.0, 0.0, 18.0], [28.5, 4.0, 29.0]),
        ([39.5, 0.0, 18.0], [40.0, 4.0, 29.0]),
        ([28.0, 0.0, 28.5], [40.0, 4.0, 29.0]),
    ] {
        level.add_shape(Shape::cuboid(min, max))?;
    }
    let locked = Mark::new(Area::GROUND).with_flags(level.names_mut().add_flag("locked")?);
    level.add_zone(Zone::cuboid([33.0, -1.0, 17.5], [35.0, 3.0, 19.0]), locked)?;
    let ladder = Link::new([10.0, 0.0, 10.6], [10.0, 5.0, 9.4]).with_two_way(true).with_seconds(2.5);
    level.add_link(ladder.with_capacity(1).with_animation("ladder"))?;
    Ok(level)
}

impl Game {
    fn new() -> wayfare::Result<Self> {
        let mut world = World::new(compound()?);
        let keyless = Filter::new()
            .with_exclude_flags(world.level().names().flag("locked").expect("the level has that flag"));
        let agile = Profile::walker(0.3, 1.8).with_jump(Jump::new(1.2, 3.0, 3.0)).with_filter(keyless);
        let (thief, chaser) =
            (world.add_profile(agile.clone().with_speed(5.0))?, world.add_profile(agile.with_speed(4.0))?);
        let (guard, drone) = (
            world.add_profile(Profile::walker(0.3, 1.8).with_speed(1.5))?,
            world.add_profile(Profile::flier(0.3))?,
        );

        let thief = world.add_agent(thief, [3.0, 0.0, 26.0])?;
        assert!(!world.path(world.agent(thief)?.profile(), [3.0, 0.0, 26.0], VAULT)?.is_complete());
        world.go_to(thief, KEY)?;
        for (profile, at) in [(chaser, [2.0, 0.0, 30.0]), (drone, [20.0, 4.0, 30.0])] {
            let follower = world.add_agent(profile, at)?;
            world.order(follower, Order::follow(thief).within(2.0))?;
        }
        let mut guards = Vec::new();
        for round in [
            [[4.0, 0.0, 14.0], [24.0, 0.0, 14.0], [22.0, 0.0, 24.0]],
            [[38.0, 0.0, 4.0], [31.0, 0.0, 14.0], [38.0, 0.0, 14.0]],
        ] {
            let agent = world.main_crowd_mut().add_agent(
                guard,
                round[0],
                &AgentSettings::new().with_drive(Drive::Body),
            )?;
            world.order(agent, Order::waypoints(round).with_repeat(true))?;
            guards.push(Body { agent, position: round[0].into(), velocity: Vec3::ZERO });
        }
        Ok(Self { world, thief, guards, has_key: false })
    }

    /// Plays a frame, and tells whether the thief is in the vault.
    fn step(&mut self) -> wayfare::Result<bool> {
        self.world.step(FRAME)?;
        for body in &mut self.guards {
            body.velocity = body.velocity.lerp(self.world.agent(body.agent)?.body_velocity().into(), 0.2);
            body.position += body.velocity * FRAME;
            self.world.report_position(body.agent, body.position)?;
        }
        for event in self.world.take_events() {
            match event {
                Event::LinkStarted { agent, link, .. } if agent == self.thief => {
                    println!("The thief plays {:?}.", link.animation());
                }
                Event::StateChanged { agent, state: AgentState::Arrived, .. } if agent == self.thief => {
                    if self.has_key {
                        return Ok(true);
                    }
                    self.take_key()?;
                }
                _ => {}
            }
        }
        Ok(false)
    }

    /// The thief alone gets a filter that lets it through the door.
    fn take_key(&mut self) -> wayfare::Result<()> {
        let any_door = self.world.main_crowd_mut().add_filter(Filter::new())?;
        self.world.edit_settings(self.thief, |settings| settings.with_filter(any_door))?;
        self.has_key = true;
        self.world.go_to(self.thief, VAULT)
    }

    fn save(&mut self) -> Save {
        let (world, thief) = (self.world.save_state(), self.thief.to_bits());
        Save { world, thief, guards: self.guards.clone(), has_key: self.has_key }
    }

    fn load(Save { world, thief, guards, has_key }: Save) -> wayfare::Result<Self> {
        Ok(Self { world: World::from_state(&world)?, thief: AgentId::from_bits(thief), guards, has_key })
    }

    /// Plays until the thief is in the vault or time is up, and tells which.
    fn play(&mut self, seconds: u32, trails: &mut Trails) -> wayfare::Result<bool> {
        for _ in 0..seconds * 60 {
            trails.record(&self.world);
            if self.step()? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut game, mut trails) = (Game::new()?, Trails::new());
    game.play(8, &mut trails)?;
    let save = game.save();
    assert!(game.play(60, &mut trails)?, "the thief never got into the vault");

    println!("Loading the saved game.");
    let mut loaded = Game::load(save)?;
    loaded.play(60, &mut Trails::new())?;
    assert_eq!(loaded.world.hash(), game.world.hash(), "the loaded game went another way");

    // The drone follows it in. The hound has no key, and gets as near as it can.
    game.play(15, &mut trails)?;
    let states: Vec<_> = game.world.agents().map(|agent| agent.state()).collect();
    assert_eq!(states[..3], [AgentState::Arrived, AgentState::Nearest, AgentState::Arrived]);

    let mut drawing = Drawing::of(&game.world, &DrawOptions::new())?;
    drawing.add_trails(&trails);
    wayfare_formats::write_file(
        "infiltration.png",
        render_png(&drawing, &Picture::new().with_azimuth(15.0).with_elevation(50.0))?,
    )?;
    println!("The thief is in the vault, in both games. Wrote infiltration.png.");
    Ok(())
}
