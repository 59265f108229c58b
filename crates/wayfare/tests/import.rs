//! Meshes made elsewhere, plans of 2D games, and marks on any mesh.

mod common;
#[path = "import/faces.rs"]
mod faces;
#[path = "import/marks.rs"]
mod marks;
#[path = "import/plans.rs"]
mod plans;
#[path = "import/worlds.rs"]
mod worlds;

use wayfare::{Area, Mark, MeshBuilder, NavMesh, PathOptions, Profile, Random, Repair, Router, Search};

type Point = [f32; 3];

fn walker() -> Profile {
    Profile::walker(0.3, 1.8)
}

fn area(number: u8) -> Mark {
    Area::new(number).unwrap().into()
}

fn between(random: &mut Random, low: f32, high: f32) -> f32 {
    low + (high - low) * random.fraction()
}

fn rectangle([x0, z0, x1, z1]: [f32; 4], height: f32) -> Vec<Point> {
    vec![[x0, height, z0], [x1, height, z0], [x1, height, z1], [x0, height, z1]]
}

fn builder(faces: &[Vec<Point>]) -> MeshBuilder {
    let mut builder = MeshBuilder::new();
    faces.iter().for_each(|face| builder.add_face(face.iter().copied(), Area::GROUND).unwrap());
    builder
}

#[track_caller]
fn build(faces: &[Vec<Point>]) -> (NavMesh, Vec<Repair>) {
    builder(faces).build(&walker()).unwrap()
}

/// The shortest path's length seen from above, if there is one.
fn shortest(mesh: &NavMesh, from: Point, to: Point) -> Option<f32> {
    let router = Router::new(Profile::walker(0.01, 0.01)).unwrap().with_mesh(mesh.clone()).unwrap();
    let path = router.path(from, to, &PathOptions::new().with_search(Search::Shortest)).unwrap();
    path.is_complete().then(|| path.points().windows(2).map(|pair| apart(pair[0], pair[1])).sum())
}

/// Seen from above.
fn apart(from: Point, to: Point) -> f32 {
    let (x, z) = (to[0] - from[0], to[2] - from[2]);
    (x * x + z * z).sqrt()
}

/// The length of all walls. A crumb of false wall adds to it, and a false opening takes from it.
fn wall_length(mesh: &NavMesh) -> f32 {
    let walls = mesh.polygons().flat_map(|polygon| polygon.edges()).filter(|edge| edge.neighbour.is_none());
    walls.map(|edge| f64::from(apart(edge.from, edge.to))).sum::<f64>() as f32
}

fn size_of(mesh: &NavMesh, mark: Mark) -> f32 {
    mesh.polygons().filter(|polygon| polygon.mark() == mark).map(|polygon| polygon.square_metres()).sum()
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} should be within {tolerance} of {expected}");
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: wayfare::Result<T>, naming: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(naming), "{message:?} should name {naming:?}");
}

/// Random open squares, as one face each and as runs along rows, which meet in T-junctions.
struct Maze {
    squares: Vec<Vec<Point>>,
    runs: Vec<Vec<Point>>,
}

impl Maze {
    const SIDE: usize = 20;

    /// Turned off the axes for odd seeds, and moved by `offset` along both.
    fn new(seed: u64, offset: f32) -> Self {
        let (mut random, mut maze) = (Random::new(seed), Self { squares: Vec::new(), runs: Vec::new() });
        let (sine, cosine) = if seed % 2 == 1 { (0.28, 0.96) } else { (0.0, 1.0) };
        let face = |x0: usize, x1: usize, z: usize| {
            let turned =
                |[x, y, z]: Point| [x * cosine - z * sine + offset, y, x * sine + z * cosine + offset];
            rectangle([x0, z, x1, z + 1].map(|value| value as f32), 0.0).into_iter().map(turned).collect()
        };
        for z in 0..Self::SIDE {
            let open: Vec<_> = (0..Self::SIDE).filter(|_| random.fraction() < 0.75).collect();
            maze.squares.extend(open.iter().map(|&x| face(x, x + 1, z)));
            maze.runs
                .extend(open.chunk_by(|a, b| a + 1 == *b).map(|run| face(run[0], run[0] + run.len(), z)));
        }
        maze
    }
}

/// Holds two meshes to the same connections, walls and shortest lengths.
#[track_caller]
fn assert_same_ground(first: &NavMesh, second: &NavMesh, tolerance: f32, case: &str) {
    assert_eq!(first.stats().components, second.stats().components, "{case}");
    let (walls, other) = (wall_length(first), wall_length(second));
    assert!((walls - other).abs() <= tolerance, "{case}: walls of {walls} and {other} m");
    let (filter, mut random) = (wayfare::Filter::new(), Random::new(1));
    let sampler = first.filtered(&filter).unwrap().sampler().unwrap();
    for _ in 0..30 {
        let [from, to] = [(); 2].map(|()| sampler.sample(&mut random).point);
        let lengths = [first, second].map(|mesh| shortest(mesh, from, to).unwrap_or(-1.0));
        assert!((lengths[0] - lengths[1]).abs() <= tolerance, "{case}: {lengths:?} from {from:?} to {to:?}");
    }
}
