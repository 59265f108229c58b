//! A second world for the hash: enough polygons for landmarks, with areas, filters and shaped air.

use wayfare::{Area, Bounds, Filter, Flags, Mark, PathOptions, Profile, Result, Search, Shape, World, Zone};

use crate::pieces::{level_of, turn};
use crate::{Hash, Random};

const SIDE: f32 = 60.0;
const SWIM: Flags = Flags::from_bits(1);

pub(super) fn priced_paths(host: &World, hash: &mut Hash) -> Result<()> {
    let area = |number| Area::new(number).expect("there are that many areas");
    let mut random = Random::new(4);
    let mut place = |height: f32| random.point([1.0, 0.0, 1.0], [SIDE - 1.0, height, SIDE - 1.0]);
    let post = |index: u16| {
        Shape::cuboid([0.0; 3], [1.5, 3.0, 0.4]).transformed(turn(f32::from(index) * 37.0).moved(place(0.0)))
    };
    let mut level = level_of((0..200).map(post).chain([Shape::cuboid([0.0, -1.0, 0.0], [SIDE, 0.0, SIDE])]));
    level.add_shape(Shape::cuboid([0.0, -0.5, 28.0], [SIDE, 0.05, 31.0]).with_mark(area(1)))?;
    level.add_zone(Zone::cylinder([20.0, -1.0, 15.0], 9.0, 4.0), area(2))?;
    level.add_zone(
        Zone::prism([[35.0, 35.0], [55.0, 40.0], [44.0, 44.0], [38.0, 56.0]], -1.0, 9.0),
        Mark::new(area(3)).with_flags(SWIM),
    )?;
    level.forbid_flight(Zone::cylinder([45.0, 0.0, 12.0], 5.0, 9.0))?;
    level.set_bounds_boxes([
        Bounds::new([0.0, -1.0, 0.0], [30.0, 9.0, SIDE]),
        Bounds::new([30.0, -1.0, 0.0], [SIDE, 4.0, SIDE]),
    ])?;

    let mut world = World::new(level);
    world.set_workers(host.workers().clone());
    let profiles = [Profile::walker(0.3, 1.8), Profile::flier(0.5).with_max_above_ground(4.0)]
        .map(|profile| world.add_profile(profile));
    hash.add_bytes(&world.to_bytes());
    let trips = [(); 12].map(|()| [place(2.0), place(2.0)]);
    let priced = Filter::new().with_cost(area(1), 0.4).with_cost(area(2), 3.0).with_exclude_flags(SWIM);
    for profile in profiles {
        let router = world.router(profile?)?;
        for (search, filter) in
            [(Search::Fast, Filter::new()), (Search::Shortest, Filter::new()), (Search::Fast, priced.clone())]
        {
            let options = PathOptions::new().with_search(search).with_filter(filter).with_partial(true);
            router.paths(&trips, &options, world.workers())?.iter().for_each(|path| hash.add_path(path));
        }
    }
    Ok(())
}
