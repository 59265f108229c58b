//! What the builder makes of sound and of faulty faces.

use wayfare::{Area, Filter, MeshBuilder, Random, RepairKind};

use crate::*;

fn kinds(repairs: &[Repair]) -> Vec<(RepairKind, usize)> {
    repairs.iter().map(|repair| (repair.kind, repair.count)).collect()
}

#[test]
fn t_junctions_windings_and_rounding_make_no_difference() {
    for seed in 0..36 {
        let offset = [0.0, -300.0, 8000.0][seed as usize % 3];
        let (Maze { squares, mut runs }, mut random) = (Maze::new(seed, offset), Random::new(seed));
        let (expected, repairs) = build(&squares);
        assert_eq!((expected.stats().polygons, repairs), (squares.len(), vec![]));
        assert!(expected.stats().tiles > 1);
        for face in &mut runs {
            if random.fraction() < 0.5 {
                face.reverse();
            }
            face.iter_mut().flatten().for_each(|value| *value += between(&mut random, -2e-4, 2e-4));
        }
        let (mesh, repairs) = build(&runs);
        assert_eq!(repairs, [], "seed {seed}");
        assert_same_ground(&expected, &mesh, 0.03, &format!("seed {seed}"));
    }
}

#[test]
fn overlapping_faces_become_their_union() {
    for seed in 0..24 {
        let (Maze { squares, runs }, mut random) = (Maze::new(seed, 0.0), Random::new(seed));
        // Patches within the runs add no ground.
        let mut faces = squares.clone();
        for run in &runs {
            let mut inside = || {
                let (along, across) = (between(&mut random, 0.05, 0.95), between(&mut random, 0.05, 0.95));
                [0, 1, 2].map(|axis| {
                    run[0][axis]
                        + (run[1][axis] - run[0][axis]) * along
                        + (run[3][axis] - run[0][axis]) * across
                })
            };
            faces.extend([vec![inside(), inside(), inside()], vec![inside(), inside(), inside()]]);
        }
        let (mesh, repairs) = build(&faces);
        assert!(repairs.iter().any(|repair| repair.kind == RepairKind::Overlap));
        assert_near(mesh.stats().square_metres, squares.len() as f32, 0.05);
        assert_same_ground(&build(&squares).0, &mesh, 0.01, &format!("seed {seed}"));
    }
}

#[test]
fn concave_faces_are_split_and_keep_their_outline() {
    let mut random = Random::new(3);
    for teeth in [1, 2, 7, 40, 900] {
        // A comb, with corners in line along its back.
        let mut comb: Vec<_> = (0..2 * teeth).map(|x| [x as f32, 0.0, 0.0]).collect();
        let tip = |x: usize, random: &mut Random| {
            [x as f32, 0.0, if x.is_multiple_of(2) { 1.0 } else { between(random, 2.0, 9.0) }]
        };
        comb.extend((0..2 * teeth).rev().map(|x| tip(x, &mut random)));
        let perimeter: f32 = (0..comb.len()).map(|at| apart(comb[at], comb[(at + 1) % comb.len()])).sum();
        let (mesh, repairs) = build(&[comb]);
        assert_eq!((mesh.stats().components, repairs), (1, vec![]));
        assert_near(wall_length(&mesh), perimeter, perimeter * 1e-5);
    }
    let dome: Vec<_> = (-1500..=1500).map(|x| [x as f32 / 8.0, 0.0, (x * x) as f32 / 4096.0]).collect();
    assert_eq!(build(&[dome]).0.stats().components, 1, "more corners than a polygon may have");
}

#[test]
fn faces_connect_by_edges_within_a_step_and_never_by_a_point() {
    let floor = rectangle([0.0, 0.0, 4.0, 4.0], 0.0);
    let pieces = |builder: MeshBuilder| builder.build(&walker()).unwrap().0.stats().components;
    let with = |other: Vec<Point>| builder(&[floor.clone(), other]);
    assert_eq!(pieces(with(rectangle([4.0, 4.0, 8.0, 8.0], 0.0))), 2);
    assert_eq!(pieces(with(vec![[4.0, 0.0, 2.0], [8.0, 0.0, 0.0], [8.0, 0.0, 4.0]])), 2);
    assert_eq!(pieces(with(rectangle([4.0, 3.0, 8.0, 8.0], 0.45))), 1);
    assert_eq!(pieces(with(rectangle([4.0, 3.0, 8.0, 8.0], 0.5))), 2);
    assert_eq!(pieces(with(rectangle([4.0, 3.0, 8.0, 8.0], 0.5)).with_step_height(0.5)), 1);
    assert_eq!(pieces(with(rectangle([4.05, 1.0, 8.0, 3.0], 0.0))), 2);
    assert_eq!(pieces(with(rectangle([4.05, 1.0, 8.0, 3.0], 0.0)).with_weld_distance(0.06)), 1);
}

#[test]
fn stacked_storeys_stay_apart() {
    let Maze { runs, .. } = Maze::new(1, 0.0);
    let upstairs = runs.iter().map(|face| face.iter().map(|&[x, _, z]| [x, 0.6, z]).collect());
    let (both, repairs) = build(&runs.iter().cloned().chain(upstairs).collect::<Vec<_>>());
    let one = build(&runs).0;
    assert_eq!((both.stats().components, repairs), (2 * one.stats().components, vec![]));
    assert_near(wall_length(&both), 2.0 * wall_length(&one), 0.01);
}

#[test]
fn dropped_faces_open_and_close_no_way() {
    let (left, right) = (rectangle([0.0, 0.0, 4.0, 4.0], 0.0), rectangle([4.0, 0.0, 8.0, 4.0], 0.25));
    let (mesh, repairs) = build(&[
        left.clone(),
        vec![[4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [4.0, 0.25, 4.0], [4.0, 0.25, 0.0]],
        right,
        rectangle([9.0, 0.0, 12.0, 4.0], 0.25),
        vec![[8.0, 0.25, 1.0], [9.0, 0.25, 1.0], [8.5, 0.25, 1.0]],
        vec![[1.0; 3]; 3],
        left.into_iter().rev().collect(),
    ]);
    assert_eq!(
        kinds(&repairs),
        [(RepairKind::Degenerate, 2), (RepairKind::Vertical, 1), (RepairKind::Duplicate, 1)]
    );
    assert_eq!(
        repairs[1].to_string(),
        "1 face of the navmesh was dropped for standing upright, at 4.00, 0.12, 2.00"
    );
    assert_eq!((mesh.stats().polygons, mesh.stats().components), (3, 2));
    assert_eq!(shortest(&mesh, [1.0, 0.0, 1.0], [7.0, 0.25, 1.0]), Some(6.0));
}

#[test]
fn a_later_face_keeps_its_mark_and_a_ramp_wins_over_the_floor_under_it() {
    let mut faces = builder(&[rectangle([0.0, 0.0, 8.0, 8.0], 0.0)]);
    faces.add_face(rectangle([6.0, 2.0, 10.0, 4.0], 0.01), area(1)).unwrap();
    let (mesh, repairs) = faces.build(&walker()).unwrap();
    assert_eq!((kinds(&repairs), repairs[0].place), (vec![(RepairKind::Overlap, 1)], [7.0, 0.0, 3.0]));
    assert_eq!((size_of(&mesh, area(0)), size_of(&mesh, area(1)), mesh.stats().components), (60.0, 8.0, 1));

    let ramp = vec![[4.0, 0.0, 0.0], [12.0, 4.0, 0.0], [12.0, 4.0, 4.0], [4.0, 0.0, 4.0]];
    let (mesh, repairs) =
        build(&[rectangle([0.0, 0.0, 4.0, 4.0], 0.0), rectangle([4.0, 0.0, 12.0, 4.0], 0.0), ramp]);
    assert_eq!(kinds(&repairs), [(RepairKind::Branch, 1)]);
    assert_eq!(shortest(&mesh, [1.0, 0.0, 1.0], [12.0, 4.0, 1.0]), Some(11.0));
}

#[test]
fn detail_gives_the_heights() {
    let (corners, peak) = (rectangle([0.0, 0.0, 4.0, 4.0], 0.0), [2.0, 1.0, 2.0]);
    let mut faces = MeshBuilder::new();
    faces
        .add_face_with_detail(
            corners.clone(),
            Area::GROUND,
            (0..4).map(|at| [corners[at], corners[(at + 1) % 4], peak]),
        )
        .unwrap();
    let (mesh, filter) = (faces.build(&walker()).unwrap().0, Filter::new());
    let height = |x, z| mesh.filtered(&filter).unwrap().height([x, 0.5, z]).unwrap();
    assert_eq!([height(2.0, 2.0), height(1.0, 2.0), height(4.0, 1.0)], [Some(1.0), Some(0.5), Some(0.0)]);
}

#[test]
fn bad_input_is_named() {
    let floor = rectangle([0.0, 0.0, 4.0, 4.0], 0.0);
    let add = |corners: &[Point]| MeshBuilder::new().add_face(corners.iter().copied(), Area::GROUND);
    assert_refused(add(&floor[..2]), "at least three");
    assert_refused(add(&[floor[0], floor[1], [f32::NAN; 3]]), "finite");
    assert_refused(add(&[floor[0], floor[1], [1e9; 3]]), "of the origin");
    assert_refused(MeshBuilder::new().build(&walker()), "nowhere to walk");
    assert_refused(
        builder(&[vec![floor[0], floor[2], floor[1], floor[3]]]).build(&walker()),
        "crosses itself",
    );
    assert_refused(builder(&[floor]).with_weld_distance(-1.0).build(&walker()), "weld is -1");
}

#[test]
fn any_heap_of_faces_is_refused_or_can_be_searched_and_saved() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let grain = [1.0, 0.0007, 0.1][seed as usize % 3];
        let mut corner = || [8.0, 2.0, 8.0].map(|side| between(&mut random, 0.0, side).round() * grain);
        let faces: Vec<Vec<_>> =
            (0..12).map(|face| (0..3 + usize::from(face == 0)).map(|_| corner()).collect()).collect();
        let Ok((mesh, _)) = builder(&faces).build(&walker()) else { continue };
        shortest(&mesh, faces[0][0], faces[1][0]);
        let mut world = wayfare::World::new(wayfare::Level::new());
        world.add_profile_with_mesh(walker(), mesh).unwrap();
        wayfare::World::from_bytes(&world.to_bytes()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}
