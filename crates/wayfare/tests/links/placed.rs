use wayfare::ErrorKind::{InvalidValue, StaleId};
use wayfare::LinkProblemKind::{DeadEnd, Trap, Unattached};
use wayfare::Mode::{self, Walk};
use wayfare::{
    Anchor, Area, BakeOptions, Cleanup, Event, Filter, Flags, Link, LinkEnd, LinkGroup, Mark, NavMesh,
    Obstacle, PathOptions, Router, Searcher, Shape, Status, Tags, Transform, WarningKind, World, Zone,
};

use crate::*;

fn up() -> Link {
    Link::new([9.0, 0.0, 5.0], [21.0, 3.0, 5.0]).with_name("up").with_seconds(2.0)
}

fn down() -> Link {
    Link::new([29.0, 3.0, 5.0], [41.0, 0.0, 5.0]).with_name("down").with_seconds(1.0)
}

#[test]
fn a_path_gives_its_legs_its_links_and_their_times_and_costs() {
    let (mut world, guard) = islands();
    let ids = [up().with_weight(3.0).with_animation("haul").with_user_data(7), down().with_arc(1.0)]
        .map(|link| world.add_link(link).unwrap());
    let mut path = world.path(guard, WEST, EAST).unwrap();
    assert_eq!(modes(&path), [Walk, Mode::Link, Walk, Mode::Link, Walk]);
    assert!(path.links().iter().map(|link| link.link_id()).eq(ids));
    assert!(
        (path.seconds() - (22.0 / 3.5 + 3.0)).abs() < 1e-4
            && (path.cost() - path.seconds() - 4.0).abs() < 1e-4
    );
    let (metres, next) = (path.next_link_distance(0.0).unwrap(), path.next_link(0.0).unwrap());
    assert_eq!((metres, next.animation(), next.user_data(), next.name()), (7.0, "haul", 7, "up"));
    assert_eq!(
        (path.next_link(22.0).unwrap().link_id(), path.next_link(path.length() - 1.0)),
        (ids[1], None)
    );
    let top = path.links()[1].points().map(|point| point[1]).max_by(f32::total_cmp).unwrap();
    assert!((top - 4.0).abs() < 0.02);
    assert_eq!(world.path(guard, EAST, WEST).unwrap().status(), Status::Unreachable);

    let (router, cost) = (world.router(guard).unwrap(), path.cost());
    router.smooth(&mut path, 0.5, &PathOptions::new()).unwrap();
    assert!(path.points().len() > 50);
    router.hug_ground(&mut path).unwrap();
    assert!(
        path.links().len() == 2
            && (path.cost() - cost).abs() < 1e-3
            && world.is_path_clear(guard, &path).unwrap()
    );
}

#[test]
fn a_link_is_a_short_cut_only_for_those_who_are_slower_on_foot() {
    let (mut world, guard) = world_with([roof([0.0; 2], [100.0, 10.0], 0.0)], guard());
    world.add_link(Link::new([1.0, 0.0, 5.0], [95.0, 0.0, 5.0]).with_seconds(10.0)).unwrap();
    let links = |search, speed| {
        let options = PathOptions::new().with_search(search).with_speed(speed);
        path_with(&world, guard, [[10.0, 0.0, 5.0], [90.0, 0.0, 5.0]], options).links().len()
    };
    assert_eq!([6.5, 6.7].map(|speed| links(wayfare::Search::Shortest, speed)), [1, 0]);
    assert_eq!([6.2, 6.7].map(|speed| links(wayfare::Search::Fast, speed)), [1, 0]);
}

#[test]
fn tags_flags_areas_and_groups_decide_who_takes_what() {
    let (mut world, guard) = islands();
    let (key, rope, wet) = (
        Tags::from_bits(1),
        Tags::from_bits(1 << 63),
        Mark::new(Area::new(4).unwrap()).with_flags(Flags::from_bits(2)),
    );
    let group = world.add_link_group(LinkGroup::new().with_tags(rope).with_weight(2.0)).unwrap();
    let ids = [up().with_tags(key).with_mark(wet), down()]
        .map(|link| world.add_link(link.with_group(group)).unwrap());
    let cost = |world: &World, options: PathOptions| {
        Some(path_with(world, guard, [WEST, EAST], options))
            .filter(|path| path.is_complete())
            .map(|path| path.cost() - 22.0 / 3.5)
    };
    let able = PathOptions::new().with_tags(key | rope);
    assert!(
        cost(&world, PathOptions::new().with_tags(key)).is_none()
            && cost(&world, PathOptions::new().with_tags(rope)).is_none()
    );
    assert!((cost(&world, able.clone()).unwrap() - 6.0).abs() < 1e-4);
    assert!(
        (cost(&world, able.clone().with_filter(Filter::new().with_cost(wet.area, 0.5))).unwrap() - 4.0).abs()
            < 1e-4
    );
    assert!(cost(&world, able.clone().with_filter(Filter::new().with_exclude_flags(wet.flags))).is_none());
    for on in [false, true] {
        world.switch_link_group(group, on).unwrap();
        assert_eq!(cost(&world, able.clone()).is_some(), on);
    }
    world.remove_link_group(group).unwrap();
    assert!(ids.iter().all(|&id| world.link(id).unwrap_err().kind() == StaleId));
}

#[test]
fn a_link_between_edges_is_crossed_where_that_suits_the_route() {
    let (mut world, guard) = islands();
    let link = Link::new(
        LinkEnd::edge([9.5, 0.0, 1.0], [9.5, 0.0, 9.0]),
        LinkEnd::edge([20.5, 3.0, 1.0], [20.5, 3.0, 9.0]),
    );
    world.add_link(link.with_two_way(true)).unwrap();
    for z in [1.0, 4.2, 9.0] {
        let path = world.path(guard, [25.0, 3.0, z], [5.0, 0.0, z]).unwrap();
        assert!((path.links()[0].from()[2] - z).abs() < 0.31 && path.links()[0].is_reversed());
        assert!(
            (path.seconds() - path.length() / 3.5).abs() < 1e-4,
            "with no time of its own it is taken at the speed"
        );
    }
}

#[test]
fn a_passage_follows_its_curve_and_turns_between_its_facings() {
    let (mut world, guard) = islands();
    let ends = [
        LinkEnd::point([9.0, 0.0, 5.0]).with_facing([0.0, 0.0, 1.0]),
        LinkEnd::point([21.0, 3.0, 5.0]).with_facing([1.0, 0.0, 0.0]),
    ];
    let curve = [[9.0, 0.0, 5.0], [9.0, 3.0, 5.0], [21.0, 3.0, 5.0]];
    world
        .add_link(Link::new(ends[0], ends[1]).with_curve(curve).with_seconds(5.0).with_two_way(true))
        .unwrap();
    let [there, back] = [[WEST, MIDDLE], [MIDDLE, WEST]]
        .map(|[from, to]| world.path(guard, from, to).unwrap().links()[0].clone());
    assert!(
        apart(there.position_at(1.0), curve[1]) < 1e-4
            && apart(back.position_at(4.5), [9.0, 1.5, 5.0]) < 1e-4
    );
    assert_eq!(
        [there.heading_at(0.0), there.heading_at(5.0), back.heading_at(9.0)],
        [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]].map(Some)
    );
    assert!(there.points().eq(curve));
}

#[test]
fn an_end_takes_the_floor_underfoot_unless_it_names_another() {
    let floors = [0.0, 3.0].map(|y| Shape::cuboid([20.0, y - 0.2, 0.0], [30.0, y, 10.0]));
    let mut level = level_of(floors.into_iter().chain([roof([0.0; 2], [10.0; 2], 0.0)]));
    level.add_zone(Zone::cuboid([20.0, 2.0, 0.0], [30.0, 4.0, 10.0]), Area::new(3).unwrap()).unwrap();
    let mut world = world_of(&level);
    let (guard, between) = (world.add_profile(guard()).unwrap(), LinkEnd::point([25.0, 1.5, 5.0]));
    let id = world.add_link(up()).unwrap();
    for (end, height) in
        [(between, 0.0), (between.with_storey(3.0), 3.0), (between.with_area(Area::new(3).unwrap()), 3.0)]
    {
        world.set_link(id, Link::new(WEST, end)).unwrap();
        assert_eq!(
            world.router(guard).unwrap().links(&PathOptions::new()).unwrap()[0].to(),
            [25.0, height, 5.0]
        );
    }
}

#[test]
fn links_attach_again_when_the_ground_changes_and_a_tether_follows_them() {
    let (mut world, guard) = islands();
    let link = world.add_link(up()).unwrap();
    world.tether_path(guard, WEST, MIDDLE, 1.0, &PathOptions::new()).unwrap();
    let settle = |world: &mut World| {
        let mut complete = None;
        while world.is_busy() {
            world.step(0.1).unwrap();
            complete = world
                .events()
                .iter()
                .find_map(|event| {
                    if let Event::PathReady { path, .. } = event { Some(path.is_complete()) } else { None }
                })
                .or(complete);
        }
        complete
    };
    assert_eq!(settle(&mut world), Some(true));
    let rubble = world.add_obstacle(Obstacle::cuboid([19.0, 3.0, 3.0], [23.0, 5.0, 7.0])).unwrap();
    assert_eq!(settle(&mut world), Some(false));
    world.move_prop(rubble, Transform::IDENTITY.moved([3.0, 0.0, 4.0])).unwrap();
    assert_eq!(settle(&mut world), Some(true));
    world.switch_link(link, false).unwrap();
    assert_eq!(settle(&mut world), Some(false));
}

#[test]
fn a_partial_path_and_the_nearest_goal_use_links_too() {
    let (mut world, guard) = islands();
    world.add_link(up()).unwrap();
    let partial = path_with(&world, guard, [WEST, EAST], PathOptions::new().with_partial(true));
    assert!(partial.status() == Status::Partial && partial.points().last().unwrap()[0] > 29.0);
    let (router, mut path) = (world.router(guard).unwrap(), wayfare::Path::new());
    Searcher::new()
        .find_nearest(
            router,
            [9.0, 0.0, 5.0],
            [EAST, [0.5, 0.0, 0.5], [21.0, 3.0, 5.0]],
            &PathOptions::new(),
            &mut path,
        )
        .unwrap();
    assert_eq!((path.goal_index(), modes(&path), path.cost()), (Some(2), vec![Mode::Link], 2.0));
    assert_eq!(
        path_with(&world, guard, [WEST, MIDDLE], PathOptions::new().with_max_cost(4.0)).status(),
        Status::TooCostly
    );
}

#[test]
fn links_are_saved_and_follow_the_origin_and_the_anchor() {
    let (mut world, guard) = islands();
    let group = world.add_link_group(LinkGroup::new().with_name("zip")).unwrap();
    let (id, off) =
        (world.add_link(up().with_group(group)).unwrap(), world.add_link(down().with_on(false)).unwrap());
    let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(loaded.path(guard, WEST, MIDDLE), world.path(guard, WEST, MIDDLE));
    assert_eq!(
        (loaded.link(off), loaded.link_named("up"), loaded.link_group(group)),
        (world.link(off), Some(id), world.link_group(group))
    );
    loaded.shift_origin([20.0, 0.0, 0.0]).unwrap();
    let path = path_with(
        &loaded,
        guard,
        [[-18.0, 0.9, 5.0], [5.0, 3.9, 5.0]],
        PathOptions::new().with_anchor(Anchor::Center),
    );
    assert_eq!(
        (path.links()[0].to(), loaded.link(id).unwrap().to.points[0]),
        ([1.0, 3.9, 5.0], [1.0, 3.0, 5.0])
    );
    assert!(loaded.is_path_clear(guard, &path).unwrap());
}

#[test]
fn a_level_brings_its_links_and_a_router_takes_some_without_a_world() {
    let mut level = islands().0.level().clone();
    let (mesh, _) = NavMesh::bake(&level, &guard(), &BakeOptions::new()).unwrap();
    let router = Router::new(guard()).unwrap().with_links([up()]).unwrap().with_mesh(mesh).unwrap();
    assert!(router.path(WEST, MIDDLE, &PathOptions::new()).unwrap().is_complete());

    level.add_link(up()).unwrap();
    let mut world = world_of(&level);
    let (guard, own) = (world.add_profile(guard()).unwrap(), world.add_link(down()).unwrap());
    assert!(world.path(guard, WEST, EAST).unwrap().is_complete());
    world.set_level(islands().0.level().clone());
    assert!(world.links().eq([own]) && world.router(guard).unwrap().state() == wayfare::BakeState::Built);
}

#[test]
fn a_link_brings_back_ground_that_seeds_leave_out() {
    let mut level = islands().0.level().clone();
    level.set_cleanup(Cleanup::new().with_seeds([WEST])).unwrap();
    let mut world = world_of(&level);
    let guard = world.add_profile(guard()).unwrap();
    let statuses =
        |world: &World| [MIDDLE, EAST].map(|goal| world.path(guard, WEST, goal).unwrap().is_complete());
    world.add_link(up()).unwrap();
    let second = world.add_link(down()).unwrap();
    world.add_obstacle(Obstacle::cylinder([5.0, 0.0, 8.0], 1.0, 2.0)).unwrap();
    world.apply_changes();
    assert_eq!(statuses(&world), [true, true]);
    world.remove_link(second).unwrap();
    assert_eq!((statuses(&world), world.nearest_point(guard, EAST).unwrap()), ([true, false], None));
}

#[test]
fn a_player_finds_links_near_a_point_and_along_a_ray() {
    let (mut world, guard) = islands();
    let ids = [up().with_two_way(true), down(), up().with_tags(Tags::ALL)]
        .map(|link| world.add_link(link).unwrap());
    let (router, options) = (world.router(guard).unwrap(), PathOptions::new());
    let found = |passages: wayfare::Result<Vec<wayfare::Passage>>| {
        passages.unwrap().iter().map(|way| (way.link_id(), way.is_reversed())).collect::<Vec<_>>()
    };
    assert_eq!(found(router.links_near([26.0, 3.0, 5.0], 6.0, &options)), [(ids[1], false), (ids[0], true)]);
    assert_eq!(found(router.links_near(MIDDLE, 1.0, &options)), []);
    assert_eq!(
        found(router.links_along([8.0, 1.6, 9.0], [22.0, 1.6, 1.0], 0.3, &options)),
        [(ids[0], false), (ids[0], true)]
    );
    assert_eq!(found(router.links_along([8.0, 5.0, 9.0], [22.0, 5.0, 1.0], 0.3, &options)), []);
}

#[test]
fn loose_ends_dead_ends_and_traps_are_named() {
    let (mut world, guard) = islands();
    let ids = [up(), down(), Link::new(WEST, [15.0, 0.0, 5.0]).with_name("plank")]
        .map(|link| world.add_link(link).unwrap());
    let problems = world.router(guard).unwrap().link_problems();
    assert!(problems.iter().map(|problem| (problem.link, problem.kind)).eq([
        (ids[2], Unattached),
        (ids[0], Trap),
        (ids[1], DeadEnd)
    ]));
    assert!(problems[0].to_string().contains("\"plank\" has no ground at its end"));
    let warnings = world.bake(guard, &BakeOptions::new()).unwrap().warnings;
    assert!(
        matches!(&warnings[..], [only] if only.kind() == WarningKind::Link && only.to_string().contains("plank"))
    );
    world.set_link(ids[2], Link::new(EAST, WEST)).unwrap();
    assert_eq!(world.router(guard).unwrap().link_problems(), []);
}

#[test]
fn bad_links_are_refused_by_name_and_leave_the_world_as_it_was() {
    let (mut world, _) = islands();
    let id = world.add_link(up()).unwrap();
    let before = world.to_bytes();
    let bad = [
        (up().with_seconds(-1.0), "seconds is -1"),
        (up().with_weight(0.0), "weight is 0"),
        (up().with_capacity(0), "capacity"),
        (up().with_curve([[9.0, 0.0, 5.0], [21.0, 4.0, 5.0]]), "the curve ends at"),
        (up().with_curve([[9.0, 0.0, 5.0]]), "the curve has 1"),
        (up().with_arc(f32::NAN), "arc"),
        (Link::new([f32::INFINITY; 3], WEST).with_name("up"), "finite"),
        (Link::new(LinkEnd::point(WEST).with_facing([0.0, 1.0, 0.0]), EAST).with_name("up"), "facing"),
    ];
    for (link, words) in bad {
        for error in [world.add_link(link.clone()).unwrap_err(), world.set_link(id, link).unwrap_err()] {
            assert!(
                error.kind() == InvalidValue
                    && error.to_string().contains(words)
                    && error.to_string().contains("\"up\""),
                "{error}"
            );
        }
    }
    assert!(world.to_bytes() == before);
    world.remove_link(id).unwrap();
    world.add_link(up()).unwrap();
    assert!(
        [world.remove_link(id), world.switch_link(id, false), world.set_link(id, up())]
            .into_iter()
            .all(|outcome| outcome.unwrap_err().kind() == StaleId)
    );
}

#[test]
fn a_passage_tells_its_mark_and_its_tags() {
    let (mut world, guard) = islands();
    let (mark, tags) = (Mark::from(Area::new(3).unwrap()), Tags::from_bits(2));
    world.add_link(up().with_mark(mark).with_tags(tags)).unwrap();
    let links = world.router(guard).unwrap().links(&PathOptions::new().with_tags(tags)).unwrap();
    assert_eq!((links[0].mark(), links[0].tags()), (mark, tags));
}

#[test]
fn links_are_found_by_name_also_while_they_are_off() {
    let (mut world, _) = islands();
    let [first, other, second] = [up(), down(), up()].map(|link| world.add_link(link).unwrap());
    world.switch_link(first, false).unwrap();
    assert_eq!(world.links_named("up").collect::<Vec<_>>(), [first, second]);
    world.remove_link(first).unwrap();
    assert_eq!(["up", "down", "Up"].map(|name| world.link_named(name)), [Some(second), Some(other), None]);
}
