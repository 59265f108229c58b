//! A world whose origin is shifted gives the answers of one that is not, moved by the shift.

mod common;

use common::{guard, world_of};
use wayfare::{
    Anchor, Area, BakeOptions, Cleanup, Drawing, ErrorKind, GroundPoint, Level, Link, MeshBuilder, Mode,
    Moves, NavMesh, Path, PathOptions, PolygonId, Profile, ProfileId, QueryScratch, Router, Searcher,
    Transform, WallPoint, Workers, World, Zone,
};
use wayfare_testing::Random;
use wayfare_testing::levels::{terrain, town};

type Point = [f32; 3];

/// Like all points that are asked about, these lie on a grid on which sums are exact.
const NEAR: Point = [17.5, -3.25, 40.0];
const FAR: Point = [-9000.0, 300.5, 12_000.25];

fn moved(point: Point, by: Point) -> Point {
    [0, 1, 2].map(|axis| point[axis] - by[axis])
}

fn place(random: &mut Random) -> Point {
    random.point([-1.0, 0.0, -1.0], [29.0, 8.0, 29.0]).map(|value| (value * 64.0).round() / 64.0)
}

fn flier() -> Profile {
    Profile::flier(0.4)
}

fn world_with_all(level: &Level) -> World {
    let mut world = world_of(level);
    for profile in [guard(), flier(), guard().with_moves(Moves::WalkAndFly)] {
        world.add_profile(profile).unwrap();
    }
    world
}

fn shifted(world: &World, by: Point) -> World {
    let mut world = world.clone();
    world.shift_origin(by).unwrap();
    world
}

fn routers(world: &World) -> impl Iterator<Item = &Router> {
    world.profiles().map(|profile| world.router(profile).unwrap())
}

fn mesh_of(world: &World, profile: ProfileId) -> &NavMesh {
    world.router(profile).unwrap().mesh().unwrap()
}

/// Asks a world about seeded places of its level, and notes the answers.
struct Survey {
    shift: Point,
    random: Random,
    query: &'static str,
    /// These move with the origin.
    points: Vec<(&'static str, Point)>,
    /// These are measured between such points.
    metres: Vec<(&'static str, f32)>,
    /// And these stay as they are.
    facts: Vec<(&'static str, String)>,
}

impl Survey {
    fn of(world: &World) -> Self {
        let shift = world.origin().map(|value| value as f32);
        let mut survey =
            Self { shift, random: Random::new(1), query: "", points: vec![], metres: vec![], facts: vec![] };
        for router in routers(world) {
            survey.ask_router(router);
        }
        let mut drawing = Drawing::new();
        drawing
            .add_world(world, &wayfare::DrawOptions::only([wayfare::Layer::Level, wayfare::Layer::Obstacles]))
            .unwrap();
        survey.named("add_world").drawing(&drawing);
        survey
    }

    fn ask_router(&mut self, router: &Router) {
        router.mesh().inspect(|mesh| self.ask_mesh(mesh));
        if let Some(volume) = router.volume() {
            let bounds = volume.stats().grid.bounds;
            self.named("stats").points([bounds.min, bounds.max]);
        }
        for _ in 0..40 {
            let places = [(); 3].map(|()| moved(place(&mut self.random), self.shift));
            self.ask_for_paths(router, places);
            router.mesh().inspect(|_| self.ask_ground(router, places));
            router.volume().inspect(|_| self.ask_air(router, places));
        }
    }

    fn ask_mesh(&mut self, mesh: &NavMesh) {
        for polygon in mesh.polygons() {
            self.named("corners").points(polygon.corners());
            self.named("edges").points(polygon.edges().flat_map(|edge| [edge.from, edge.to]));
            self.fact((polygon.id(), polygon.mark(), polygon.square_metres()));
        }

        self.named("cleanup").points(mesh.cleanup().seeds);
        let mut drawing = Drawing::new();
        drawing.add_mesh(mesh, &wayfare::DrawOptions::new()).unwrap();
        self.named("add_mesh").drawing(&drawing);
    }

    fn ask_for_paths(&mut self, router: &Router, [from, to, third]: [Point; 3]) {
        self.named("Router::links")
            .points(router.links(&PathOptions::new()).unwrap().iter().flat_map(|way| [way.from(), way.to()]));
        self.named("Router::nearest_point").points(router.nearest_point(from).unwrap());
        let anchor = self.random.pick(&[Anchor::Feet, Anchor::Center]);
        let options = PathOptions::new().with_anchor(anchor).with_partial(true);
        let mut path = router.path(from, to, &options).unwrap();
        self.named("path").path(&path);
        self.named("check_path").fact(router.check_path(&path, &options).unwrap().is_some());
        let mut hugged = path.clone();
        router.hug_ground(&mut hugged).unwrap();
        self.named("hug_ground").path(&hugged);
        self.named("smooth").fact(router.smooth(&mut path, 1.0, &options).is_ok()).path(&path);
        self.named("paths").path(&router.paths(&[[from, third]], &options, &Workers::new(1)).unwrap()[0]);

        let mut searcher = Searcher::new();
        searcher.find_nearest(router, from, [to, third], &options, &mut path).unwrap();
        self.named("find_nearest").path(&path);
        searcher.find(router, from, to, &options.clone().with_points(false), &mut path).unwrap();
        self.named("find").path(&path);
        searcher.start(router, third, [to], &options).unwrap();
        while !searcher.resume(20, &mut path).unwrap() {}
        self.named("resume").path(&path);
        if router.mesh().is_some() {
            let mut found = Vec::new();
            searcher.find_reachable(router, from, 3.0, &options, &mut found).unwrap();
            self.named("find_reachable").fact(found);
        }
        for mode in
            [router.mesh().map(|_| Mode::Walk), router.volume().map(|_| Mode::Fly)].into_iter().flatten()
        {
            let given = router.path_through([from, to, third], mode, &options).unwrap();
            self.named("path_through").path(&given);
            let stop = router.check_path(&given, &options).unwrap();
            self.named("check_path").points(stop.map(|stop| stop.point));
            self.fact(stop.map(|stop| (stop.segment, stop.distance)));
        }
    }

    fn ask_ground(&mut self, router: &Router, [from, to, _]: [Point; 3]) {
        let (ground, scratch, random) = (
            router.ground().unwrap(),
            &mut QueryScratch::new(),
            &mut wayfare::Random::new(self.random.bits()),
        );
        self.named("NavMesh::nearest_point").points(router.mesh().unwrap().nearest_point(from).unwrap());
        self.named("Ground::nearest_point").spot(ground.nearest_point(from).unwrap());
        self.named("height").points(ground.height(from).unwrap().map(|height| [from[0], height, from[2]]));
        self.named("Ground::connected").fact(ground.connected(from, to, scratch).unwrap());
        let ray = ground.raycast(from, to).unwrap();
        self.named("Ground::raycast").spot(ray.on_ground).wall(ray.wall);
        self.fact((ray.distance, ground.is_blocked(from).unwrap()));
        self.named("slide").spot(ground.slide(from, to).unwrap());
        let room = ground.nearest_wall(from, 4.0, scratch).unwrap();
        self.named("nearest_wall").wall(room.and_then(|room| room.wall)).fact(room.map(|room| room.distance));

        let (mut walls, mut polygons) = (Vec::new(), Vec::<PolygonId>::new());
        self.named("walls_near").spot(ground.walls_near(from, 4.0, scratch, &mut walls).unwrap());
        self.points(walls.iter().flat_map(|wall| [wall.from, wall.to]));
        self.named("polygons_in_circle")
            .spot(ground.polygons_in_circle(from, 4.0, scratch, &mut polygons).unwrap());
        self.fact(&polygons);
        ground.polygons_in_box(moved(from, [2.0; 3]), from, &mut polygons).unwrap();
        self.named("polygons_in_box").fact(&polygons);

        self.named("Ground::random_point").spot(ground.random_point(random));
        self.named("Ground::random_point_near")
            .spot(ground.random_point_near(from, 4.0, random, scratch).unwrap());
        self.named("GroundSampler").spot(ground.sampler().map(|sampler| sampler.sample(random)));
        self.spot(ground.sampler_near(from, 4.0).unwrap().map(|sampler| sampler.sample(random)));
    }

    fn ask_air(&mut self, router: &Router, [from, to, _]: [Point; 3]) {
        let (air, scratch, random) =
            (router.air().unwrap(), &mut QueryScratch::new(), &mut wayfare::Random::new(self.random.bits()));
        self.named("NavVolume::nearest_point").points(router.volume().unwrap().nearest_point(from).unwrap());
        self.named("Air::nearest_point").points(air.nearest_point(from).unwrap());
        self.named("Air::connected").fact(air.connected(from, to, scratch).unwrap());
        self.named("is_in_bounds").fact(air.is_in_bounds(from).unwrap());
        self.named("is_blocked").fact(air.is_blocked(from).unwrap());
        self.named("is_box_blocked").fact(air.is_box_blocked(moved(from, [1.0; 3]), from).unwrap());
        for ray in [air.raycast(from, to).unwrap(), air.sweep_sphere(from, to, 0.5).unwrap()] {
            self.named("Air::raycast").points([ray.end]).wall(ray.wall);
            self.metres.push((self.query, ray.distance));
        }
        self.named("Air::slide").points(air.slide(from, to).unwrap());
        self.named("Air::nearest_wall")
            .wall(air.nearest_wall(from, 4.0, scratch).unwrap().and_then(|room| room.wall));
        self.named("Air::random_point").points(air.random_point(random));
        self.named("Air::random_point_near")
            .points(air.random_point_near(from, 4.0, random, scratch).unwrap());
        self.named("AirSampler").points(air.sampler().map(|sampler| sampler.sample(random)));
        self.points(air.sampler_near(from, 4.0).unwrap().map(|sampler| sampler.sample(random)));
    }

    fn named(&mut self, query: &'static str) -> &mut Self {
        self.query = query;
        self
    }

    fn fact(&mut self, fact: impl std::fmt::Debug) -> &mut Self {
        self.facts.push((self.query, format!("{fact:?}")));
        self
    }

    fn points(&mut self, points: impl IntoIterator<Item = Point>) -> &mut Self {
        self.points.extend(points.into_iter().map(|point| (self.query, point)));
        self.fact(self.points.len())
    }

    fn spot(&mut self, spot: Option<GroundPoint>) -> &mut Self {
        self.points(spot.map(|spot| spot.point)).fact(spot.map(|spot| spot.polygon))
    }

    fn wall(&mut self, wall: Option<WallPoint>) -> &mut Self {
        self.points(wall.map(|wall| wall.point)).fact(wall.map(|wall| wall.normal))
    }

    fn path(&mut self, path: &Path) {
        self.fact((path.status(), path.goal_index(), path.length(), path.seconds(), path.cost()));
        self.fact(path.polygons().collect::<Vec<_>>()).points(path.points().to_vec());
        self.points(path.stretches().map(|stretch| stretch.points[0])).points(path.position_at(1.0));
        let mut drawing = Drawing::new();
        drawing.add_path(path);
        self.drawing(&drawing);
    }

    fn drawing(&mut self, drawing: &Drawing) {
        self.points(drawing.solids.iter().chain(&drawing.overlays).flat_map(|triangle| triangle.corners));
        self.points(drawing.lines.iter().chain(&drawing.highlights).flat_map(|line| line.ends));
    }

    #[track_caller]
    fn assert_matches(&self, plain: &Self) {
        self.facts.iter().zip(&plain.facts).for_each(|(got, wanted)| assert_eq!(got, wanted));
        assert_eq!(self.facts.len(), plain.facts.len());
        let rounding = 2.0 * f32::EPSILON * (64.0 + self.shift.iter().map(|value| value.abs()).sum::<f32>());
        for ((query, got), (_, wanted)) in self.points.iter().zip(&plain.points) {
            let is_near = moved(*got, moved(*wanted, self.shift)).iter().all(|gap| gap.abs() <= rounding);
            assert!(is_near, "{query} gave {got:?} for {wanted:?} shifted by {:?}", self.shift);
        }
        for ((query, got), (_, wanted)) in self.metres.iter().zip(&plain.metres) {
            assert!((got - wanted).abs() <= rounding, "{query} gave {got} m for {wanted}");
        }
    }

    fn bits(&self) -> Vec<u32> {
        let numbers = self.points.iter().flat_map(|(_, point)| point);
        numbers.chain(self.metres.iter().map(|(_, metres)| metres)).map(|value| value.to_bits()).collect()
    }
}

#[test]
fn every_answer_moves_with_the_origin_and_comes_back_bit_for_bit() {
    for level in [town(1, 1), town(2, 1), terrain(3, 28)] {
        let mut world = world_with_all(&level);
        let (plain, bytes) = (Survey::of(&world), world.to_bytes());
        for by in [NEAR, FAR] {
            world.shift_origin(by).unwrap();
            Survey::of(&world).assert_matches(&plain);
            assert!(world.to_bytes() == bytes && *world.level() == level);
        }
        assert_eq!(world.origin(), [-8982.5, 297.25, 12_040.25]);
        for by in [NEAR, [0.1, 0.2, 0.3], [-0.1, -0.2, -0.3], FAR] {
            world.shift_origin(by.map(|value| -value)).unwrap();
        }
        let back = Survey::of(&world);
        assert!(world.origin() == [0.0; 3] && back.bits() == plain.bits() && back.facts == plain.facts);
    }
}

#[test]
fn no_shift_keeps_the_sign_of_a_zero() {
    let world = shifted(&world_with_all(&town(1, 1)), [0.0, -0.0, 0.0]);
    let router = routers(&world).next().unwrap();
    let path = router.path_through([[-0.0, 90.0, -0.0], [1.0; 3]], Mode::Walk, &PathOptions::new()).unwrap();
    assert!(path.points()[0][0].is_sign_negative());
}

#[test]
fn a_held_path_works_whether_or_not_it_is_moved() {
    let (world, mut random) = (world_with_all(&town(1, 1)), Random::new(2));
    let (far, options) = (shifted(&world, FAR), PathOptions::new().with_anchor(Anchor::Center));
    let finish = |router: &Router, mut path: Path| {
        assert_eq!(router.check_path(&path, &options).unwrap(), None);
        router.smooth(&mut path, 0.5, &options).unwrap();
        router.hug_ground(&mut path).unwrap();
        path
    };
    let mut bends = 0;
    for (before, after) in routers(&world).zip(routers(&far)) {
        for _ in 0..40 {
            let (from, to) = (place(&mut random), place(&mut random));
            let held = before.path(from, to, &options).unwrap();
            bends += held.points().len().saturating_sub(2);
            let mut wanted = finish(before, held.clone());
            assert_eq!(finish(after, held.clone()), wanted);

            let mut carried = held.clone();
            carried.shift_origin(FAR);
            assert!(
                carried.points().iter().copied().eq(held.points().iter().map(|&point| moved(point, FAR)))
            );
            assert_eq!(carried, after.path(moved(from, FAR), moved(to, FAR), &options).unwrap());
            wanted.shift_origin(FAR);
            assert_eq!(finish(after, carried.clone()), wanted);

            carried.shift_origin(FAR.map(|value| -value));
            assert_eq!(carried, held);
        }
        let mode = if before.mesh().is_some() { Mode::Walk } else { Mode::Fly };
        let blocked =
            before.path_through([[1.0, 1.0, 14.0], [27.0, 1.0, 14.0], [99.0; 3]], mode, &options).unwrap();
        let stop = before.check_path(&blocked, &options).unwrap();
        assert!(stop.is_some() && after.check_path(&blocked, &options).unwrap() == stop);
    }
    assert!(bends > 50, "only {bends} corners were grazed");
}

#[test]
fn a_paused_search_ends_in_the_frame_in_which_it_started() {
    let mut world = shifted(&world_with_all(&town(1, 1)), NEAR);
    let (guard, options) = (world.profiles().next().unwrap(), PathOptions::new());
    let [from, to] = [[1.0, 0.0, 14.0], [27.0, 0.0, 14.0]].map(|end| moved(end, NEAR));
    let (wanted, mut searcher, mut path) =
        (world.path(guard, from, to).unwrap(), Searcher::new(), Path::new());
    searcher.start(world.router(guard).unwrap(), from, [to], &options).unwrap();
    assert!(!searcher.resume(1, &mut path).unwrap());
    world.shift_origin(FAR).unwrap();
    while !searcher.resume(1, &mut path).unwrap() {}
    assert!(path.is_complete() && path == wanted);
}

#[test]
fn points_that_came_out_can_go_back_in() {
    let (world, mut random) = (shifted(&world_with_all(&town(1, 1)), FAR), Random::new(3));
    let (ground, scratch) = (routers(&world).next().unwrap().ground().unwrap(), &mut QueryScratch::new());
    let air = routers(&world).nth(1).unwrap().air().unwrap();
    let (tight, mut walls) = (ground.with_extents([0.0; 3]).unwrap(), 0);
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| moved(place(&mut random), FAR));
        if let Some(free) = air.nearest_point(from).unwrap() {
            assert!(!air.is_blocked(free).unwrap() && air.sampler_near(free, 0.0).unwrap().is_some());
        }
        let ray = ground.raycast(from, to).unwrap();
        let Some(end) = ray.on_ground else { continue };
        walls += usize::from(ray.wall.is_some());
        let again = tight.polygons_in_circle(end, 0.0, scratch, &mut Vec::new()).unwrap();
        assert_eq!(again.map(|again| again.polygon), Some(end.polygon));
        assert!(ground.height(ray.end).unwrap().is_some());
    }
    assert!(walls > 50, "only {walls} points were on walls");
}

/// Two islands and a jump between them.
fn islands() -> NavMesh {
    let mut builder = MeshBuilder::new();
    for x in [0.0, 16.0, 32.0] {
        let corners = [[x, 0.0, 0.0], [x + 12.0, 0.0, 0.0], [x + 12.0, 0.0, 28.0], [x, 0.0, 28.0]];
        builder.add_face(corners, Area::GROUND).unwrap();
    }
    builder.add_link(Link::new([11.0, 0.0, 5.0], [17.0, 0.0, 5.0])).unwrap();
    builder.build(&guard()).unwrap().0
}

#[test]
fn data_that_comes_after_a_shift_gets_the_origin() {
    let mut level = town(1, 1);
    level.set_cleanup(Cleanup::new().with_seeds([[1.0, 0.0, 14.0]])).unwrap();
    let fill = |mut world: World| {
        let [walker, crow] = [guard(), flier()].map(|profile| world.add_profile(profile).unwrap());
        world.clear_data(crow).unwrap();
        world.bake(crow, &BakeOptions::new()).unwrap();
        let given = world.add_profile_with_mesh(guard(), islands()).unwrap();
        assert_eq!(world.bake(given, &BakeOptions::new()).unwrap().warnings, []);
        let elsewhere = shifted(&world, NEAR);
        let copy = world.add_profile_with_mesh(guard(), mesh_of(&elsewhere, walker).clone()).unwrap();
        let other = mesh_of(&elsewhere, given).clone();
        let replace = |mesh: &mut NavMesh| {
            *mesh = other;
            Ok(())
        };
        let before = Survey::of(&world);
        world.edit_mesh(copy, replace).unwrap();
        (before, Survey::of(&world), world.to_bytes())
    };
    let (plain, far) = (fill(world_of(&level)), fill(shifted(&world_of(&level), FAR)));
    far.0.assert_matches(&plain.0);
    far.1.assert_matches(&plain.1);
    assert!(far.2 == plain.2);
    assert_eq!(World::from_bytes(&far.2).unwrap().origin(), [0.0; 3]);
}

#[test]
fn zones_and_seeds_for_a_mesh_are_in_the_games_frame() {
    let [plain, far] = [[0.0; 3], FAR].map(|by| {
        let mut world = shifted(&world_of(&Level::new()), by);
        let guard = world.add_profile_with_mesh(guard(), islands()).unwrap();
        let zone = Zone::cuboid(moved([18.0, -1.0, 2.0], by), moved([22.0, 1.0, 6.0], by));
        let edit = |mesh: &mut NavMesh| {
            mesh.mark_zone(&zone, Area::new(2).unwrap())?;
            mesh.set_cleanup(Cleanup::new().with_seeds([moved([20.0, 0.0, 20.0], by)]))
        };
        world.edit_mesh(guard, edit).unwrap();
        let stats = mesh_of(&world, guard).stats();
        assert!(stats.polygons > 1 && stats.ignored_polygons == 1);
        world
    });
    Survey::of(&far).assert_matches(&Survey::of(&plain));
    assert!(far.to_bytes() == plain.to_bytes());
}

#[test]
fn a_router_of_ones_own_has_the_frame_of_its_first_data() {
    let world = world_with_all(&town(1, 1));
    let far = shifted(&world, FAR);
    let [plain, far] = [&world, &far].map(|world| routers(world).last().unwrap());
    for (first, second, by) in [(far, plain, FAR), (plain, far, [0.0; 3])] {
        let new = || Router::new(first.profile().clone()).unwrap();
        let (mesh, volume) = (
            |router: &Router| router.mesh().unwrap().clone(),
            |router: &Router| router.volume().unwrap().clone(),
        );
        for own in [
            new().with_mesh(mesh(first)).unwrap().with_volume(volume(second)).unwrap(),
            new().with_volume(volume(first)).unwrap().with_mesh(mesh(second)).unwrap(),
        ] {
            let answers = |router: &Router| {
                let [from, to] = [[1.0, 0.0, 14.0], [27.0, 0.0, 14.0]].map(|end| moved(end, by));
                let path = router.path(from, to, &PathOptions::new()).unwrap();
                assert!(path.is_complete());
                (path, mesh(router).nearest_point(from), volume(router).nearest_point(from))
            };
            assert_eq!(answers(&own), answers(first));
        }
    }
}

#[test]
fn a_level_far_from_its_origin_is_asked_in_small_numbers() {
    let mut level = Level::new();
    level.add_level(&town(1, 1), Transform::IDENTITY.moved(FAR)).unwrap();
    let (world, mut random) = (shifted(&world_with_all(&level), FAR), Random::new(4));
    for router in routers(&world) {
        let mut ends =
            || [[1.0, 0.0, 14.0], [27.0, 0.0, 14.0]].map(|end| moved(end, random.point([-0.3; 3], [0.0; 3])));
        for [from, to] in [(); 10].map(|()| ends()) {
            let path = router.path(from, to, &PathOptions::new()).unwrap();
            assert!(path.is_complete() && path.points().iter().flatten().all(|value| value.abs() < 30.0));
            assert_eq!(router.check_path(&path, &PathOptions::new()).unwrap(), None);
        }
    }
}

#[test]
fn a_shift_that_is_not_finite_changes_nothing() {
    let mut world = shifted(&world_with_all(&town(1, 1)), NEAR);
    let guard = world.profiles().next().unwrap();
    let [from, to] = [[1.0, 0.0, 14.0], [27.0, 0.0, 14.0]].map(|end| moved(end, NEAR));
    let wanted = world.path(guard, from, to).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let error = world.shift_origin([1.0, bad, 1.0]).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidValue && error.to_string().contains("the shift"));
        assert_eq!(world.origin(), NEAR.map(f64::from));
        let mut path = world.path(guard, from, to).unwrap();
        path.shift_origin([1.0, bad, 1.0]);
        assert_eq!(path, wanted);

        assert!(world.path(guard, [bad; 3], to).is_err() && world.nearest_point(guard, [bad; 3]).is_err());
        let zone = Zone::cylinder(from, 1.0, bad);
        assert!(world.edit_mesh(guard, |mesh| mesh.mark_zone(&zone, Area::GROUND)).is_err());
    }
}

#[test]
fn absurd_shifts_get_finite_answers() {
    let world = world_with_all(&town(1, 1));
    for size in [1e-40, 1e7, -1e20, f32::MAX] {
        let world = shifted(&shifted(&world, [size; 3]), [size, 0.0, -size]);
        let shift = world.origin().map(|value| (value as f32).clamp(f32::MIN, f32::MAX));
        let mut survey = Survey::of(&World::new(Level::new()));
        survey.shift = shift;
        for router in routers(&world) {
            survey.ask_router(router);
            survey.ask_for_paths(router, [[f32::MAX; 3], [f32::MIN; 3], [0.0; 3]]);
        }
        let wild = survey.points.iter().find(|(_, point)| !point.iter().all(|value| value.is_finite()));
        assert_eq!(wild, None, "after shifts of {size}");
    }
}
