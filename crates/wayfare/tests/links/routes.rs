//! Routes against Dijkstra's algorithm over the ends of links, with walks from a world that has none.

use wayfare::{Area, Filter, Link, LinkId, Obstacle, Passage, Search, Searcher, Status, Tags, Zone};
use wayfare_testing::Random;

use crate::*;

fn spot(random: &mut Random) -> [f32; 3] {
    random.point([0.0; 3], [70.0, 0.0, 45.0])
}

/// Six islands of a width with walls on them, and some mud. From 25 m on they are joined, so links compete with walks.
fn archipelago(random: &mut Random, width: f32) -> wayfare::Level {
    let mut shapes: Vec<_> = (0..6_u8)
        .map(|index| [f32::from(index % 3) * 25.0, f32::from(index / 3) * 25.0])
        .map(|[x, z]| roof([x, z], [x + width, z + width], 0.0))
        .collect();
    for _ in 0..30 {
        let (at, size) = (spot(random), random.pick(&[[0.5, 3.0, 9.0], [9.0, 3.0, 0.5]]));
        shapes.push(Shape::cuboid(at, [at[0] + size[0], 9.0, at[2] + size[2]]));
    }
    let mut level = level_of(shapes);
    (0..6).for_each(|_| {
        level.add_zone(Zone::cylinder(spot(random).map(|value| value - 1.0), 4.0, 3.0), mud()).unwrap()
    });
    level
}

fn mud() -> Area {
    Area::new(2).unwrap()
}

fn link(random: &mut Random) -> Link {
    let from = spot(random);
    let to = if random.below(2) == 0 {
        spot(random)
    } else {
        [from[0] + random.between(-8.0, 8.0), 0.0, from[2] + random.between(-8.0, 8.0)]
    };
    let mut link = Link::new(from, to)
        .with_weight(random.pick(&[0.5, 1.0, 3.0]))
        .with_two_way(random.below(3) == 0)
        .with_tags(Tags::from_bits(random.pick(&[0, 0, 1, 2])));
    link.seconds =
        random.pick(&[None, Some(0.0), Some(1.0), Some(6.0)]).map(|most| random.between(0.0, most));
    link
}

/// The cost from a point to each of some goals.
#[allow(clippy::disallowed_methods, reason = "an oracle need not be portable")]
fn dijkstra(
    world: &World,
    walker: &wayfare::Router,
    ways: &[Passage],
    from: [f32; 3],
    goals: &[[f32; 3]],
    options: &PathOptions,
) -> Vec<f32> {
    let exact = options.clone().with_search(Search::Shortest);
    let walk = |from, to| {
        Some(walker.path(from, to, &exact).unwrap())
            .filter(Path::is_complete)
            .map_or(f32::INFINITY, |path| path.cost())
    };
    let (mut costs, mut open, mut best) =
        (vec![f32::INFINITY; ways.len()], vec![true; ways.len()], vec![f32::INFINITY; goals.len()]);
    let (mut at, mut cost) = (from, 0.0);
    loop {
        goals.iter().zip(&mut best).for_each(|(&goal, best)| *best = best.min(cost + walk(at, goal)));
        for (index, way) in ways.iter().enumerate().filter(|(index, _)| open[*index]) {
            let run =
                (way.to()[0] - way.from()[0]).hypot(way.to()[2] - way.from()[2]) / options.speed.unwrap();
            let price =
                world.link(way.link_id()).map_or(run.max(way.seconds()), |link| link.weight * way.seconds());
            costs[index] = costs[index].min(cost + walk(at, way.from()) + price);
        }
        let next = (0..ways.len())
            .filter(|&index| open[index] && costs[index].is_finite())
            .min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        let Some(next) = next else { return best };
        (open[next], at, cost) = (false, ways[next].to(), costs[next]);
    }
}

#[test]
fn routes_cost_what_dijkstra_says_also_after_edits_and_rebuilds() {
    let (mut with_links, mut unreachable) = (0, 0);
    for seed in 0..15 {
        let random = &mut Random::new(seed);
        let mut world = world_of(&archipelago(random, if seed < 9 { 20.0 } else { 25.0 }));
        let jumps = seed % 3 == 2;
        let id = world
            .add_profile(if jumps { guard().with_jump(wayfare::Jump::new(1.0, 1.0, 5.2)) } else { guard() })
            .unwrap();
        let mut ids: Vec<LinkId> =
            (0..random.pick(&[5, 9, 30, 50])).map(|_| world.add_link(link(random)).unwrap()).collect();
        for round in 0..4 {
            let mut options = PathOptions::new()
                .with_speed(random.pick(&[1.0, 3.5, 9.0]))
                .with_tags(Tags::from_bits(random.below(4) as u64));
            // Where prices differ, no search is exact, and neither are the oracle's walks.
            let slack = if round == 3 && !jumps { 1.03 } else { 1.001 };
            options.filter = (slack > 1.01).then(|| Filter::new().with_cost(mud(), random.pick(&[0.5, 4.0])));
            let router = world.router(id).unwrap();
            let walker =
                wayfare::Router::new(guard()).unwrap().with_mesh(router.mesh().unwrap().clone()).unwrap();
            let (ways, from) = (router.links(&options).unwrap(), spot(random));
            let goals = [(); 12].map(|()| spot(random));
            for (&goal, best) in goals.iter().zip(dijkstra(&world, &walker, &ways, from, &goals, &options)) {
                for (search, slack) in [(Search::Shortest, slack), (Search::Fast, slack + 0.07)] {
                    let (options, case) = (
                        options.clone().with_search(search),
                        format!("seed {seed}, round {round}, {search:?} to {goal:?}"),
                    );
                    let path = router.path(from, goal, &options).unwrap();
                    assert_eq!(path.is_complete(), best.is_finite(), "{case}");
                    assert!(
                        !path.is_complete() || (best / slack..=best * slack).contains(&path.cost()),
                        "{case}: {} and {best}",
                        path.cost()
                    );
                    assert!(
                        !path.is_complete() || router.check_path(&path, &options).unwrap().is_none(),
                        "{case}"
                    );
                    with_links += usize::from(path.links().len() > 1);
                    unreachable += usize::from(path.status() == Status::Unreachable);

                    let (mut searcher, mut paused) = (Searcher::new(), Path::new());
                    searcher.start(router, from, [goal], &options).unwrap();
                    while !searcher.resume(7, &mut paused).unwrap() {}
                    assert_eq!(paused, path, "{case}");
                }
            }
            world.remove_link(ids.swap_remove(random.below(ids.len()))).unwrap();
            world.switch_link(ids[random.below(ids.len())], false).unwrap();
            world.set_link(ids[random.below(ids.len())], link(random)).unwrap();
            ids.push(world.add_link(link(random)).unwrap());
            (0..3).for_each(|_| _ = world.add_obstacle(Obstacle::cylinder(spot(random), 2.5, 3.0)).unwrap());
            let at = spot(random);
            world.add_shape(roof([at[0], at[2]], [at[0] + 9.0, at[2] + 3.0], 0.0)).unwrap();
            world.apply_changes();
            let fresh = World::from_bytes(&world.to_bytes()).unwrap();
            let ends = |world: &World| {
                common::sorted(
                    world
                        .router(id)
                        .unwrap()
                        .links(&options)
                        .unwrap()
                        .iter()
                        .map(|way| [way.from(), way.to()]),
                )
            };
            assert_eq!(ends(&world), ends(&fresh), "seed {seed}");
        }
    }
    assert!(with_links > 80 && unreachable > 10, "{with_links} and {unreachable}");
}

#[test]
fn a_route_goes_far_away_by_one_teleporter_and_comes_back_by_another() {
    let (from, to) = ([2.0, 0.0, 5.0], [42.0, 0.0, 5.0]);
    for others in [0, 20, 400] {
        let (mut world, id) = world_with([roof([0.0, 0.0], [200.0, 10.0], 0.0)], guard());
        let mut teleport = |from: f32, to: f32, seconds| {
            world.add_link(Link::new([from, 0.0, 5.0], [to, 0.0, 5.0]).with_seconds(seconds)).unwrap()
        };
        let wanted = [teleport(3.0, 190.0, 0.0), teleport(192.0, 41.0, 0.0)];
        (0..others).for_each(|_| _ = teleport(100.0, 104.0, 1.0));
        for search in [Search::Shortest, Search::Fast] {
            let path =
                path_with(&world, id, [from, to], PathOptions::new().with_search(search).with_speed(3.5));
            let taken: Vec<_> = path.links().iter().map(Passage::link_id).collect();
            assert_eq!(taken, wanted, "{search:?} with {others} others");
        }
    }
}

#[test]
fn mud_far_away_does_not_blur_the_short_walks_round_a_teleporter() {
    let mut level = level_of([roof([0.0, 0.0], [200.0, 30.0], 0.0)]);
    level.add_zone(Zone::cylinder([100.0, -1.0, 26.0], 1.0, 3.0), mud()).unwrap();
    let mut world = world_of(&level);
    let id = world.add_profile(guard()).unwrap();
    let mut teleport = |x, seconds| {
        world.add_link(Link::new([x, 0.0, 3.6], [190.0, 0.0, 4.0]).with_seconds(seconds)).unwrap()
    };
    let [quick, _] = [teleport(10.2, 0.0), teleport(8.5, 1.0)];
    for (most, price) in [(1000.0, 2.0), (1.0, 2.0), (1000.0, 0.01), (0.8, 0.01)] {
        let options =
            PathOptions::new().with_filter(Filter::new().with_cost(mud(), price)).with_max_cost(most);
        let path = path_with(&world, id, [[9.0, 0.0, 3.6], [190.5, 0.0, 4.0]], options);
        assert_eq!(path.links().iter().map(Passage::link_id).collect::<Vec<_>>(), [quick], "{most}, {price}");
    }
    let griffin =
        world.add_profile(guard().with_moves(wayfare::Moves::WalkAndFly).with_fly_weight(5.0)).unwrap();
    let options = PathOptions::new().with_filter(Filter::new().with_cost(mud(), 2.0));
    let path = path_with(&world, griffin, [[9.0, 0.0, 3.6], [203.0, 0.0, 4.0]], options);
    assert_eq!(modes(&path), [Mode::Walk, Mode::Link, Mode::Walk, Mode::Fly]);
}

#[test]
fn a_mixed_route_is_about_as_cheap_as_any_by_way_of_a_third_place_and_is_found_within_its_cost() {
    for seed in 0..6 {
        let random = &mut Random::new(seed);
        let mut level = archipelago(random, [20.0, 25.0][seed as usize % 2]);
        level.forbid_flight(Zone::cylinder(spot(random).map(|value| value - 5.0), 9.0, 50.0)).unwrap();
        let (weight, speed) = [(1.0, 3.5), (3.0, 3.5), (1.0, 10.0)][seed as usize % 3];
        let griffin = guard().with_moves(wayfare::Moves::WalkAndFly).with_voxel_size(0.5);
        let mut world = world_of(&level);
        let id = world.add_profile(griffin.with_fly_weight(weight).with_fly_speed(speed)).unwrap();
        (0..random.pick(&[0, 3, 20])).for_each(|_| _ = world.add_link(link(random)).unwrap());
        let options =
            PathOptions::new().with_filter(Filter::new().with_cost(mud(), random.pick(&[1.0, 4.0])));
        let (sampler, mut dice) =
            (world.router(id).unwrap().ground().unwrap().sampler().unwrap(), wayfare::Random::new(seed));
        let places: Vec<_> = (0..6).map(|_| sampler.sample(&mut dice).point).collect();
        let cost = |from: usize, to: usize, options: PathOptions| {
            let path = path_with(&world, id, [places[from], places[to]], options);
            if path.is_complete() { path.cost() } else { f32::INFINITY }
        };
        let costs: [[f32; 6]; 6] =
            std::array::from_fn(|from| std::array::from_fn(|to| cost(from, to, options.clone())));
        for (from, to) in (0..36).map(|pair| (pair / 6, pair % 6)).filter(|(from, to)| from != to) {
            let (direct, case) = (costs[from][to], format!("seed {seed}, {from} to {to}"));
            assert!((0..6).all(|via| direct <= 1.15 * (costs[from][via] + costs[via][to])), "{case}");
            let limited =
                direct.is_finite().then(|| cost(from, to, options.clone().with_max_cost(1.15 * direct)));
            assert!(limited.is_none_or(f32::is_finite), "{case}");
        }
    }
}
