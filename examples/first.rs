use wayfare::{Profile, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(wayfare_formats::read_level("samples/keep.obj")?);
    let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
    let crow = world.add_profile(Profile::flier(0.2))?;
    println!("{:.0} m by air", world.path(crow, [8.0, 1.0, 28.0], [7.5, 9.0, 4.0])?.length());

    let sentry = world.add_agent(guard, [8.0, 0.0, 28.0])?;
    world.go_to(sentry, [7.5, 8.0, 4.0])?;
    while world.agent(sentry)?.state().is_under_way() {
        world.step(1.0 / 60.0)?;
    }
    Ok(())
}
