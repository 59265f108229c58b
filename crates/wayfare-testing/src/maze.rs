//! A maze in three dimensions, from a seed. Every room can be reached.

use wayfare::{Bounds, Level, Shape};

use crate::Random;
use crate::pieces::level_of;

/// Metres from one wall to the next, on average.
pub const ROOM: usize = 32;

/// A wall's thickness in metres. Walls lie on a grid of this size, so at a voxel of a metre they fill
/// whole leaves of the octree. Thinner ones would give the classic searches tens of millions of nodes.
pub const WALL: usize = 4;

/// One in this many of the walls that the spanning tree leaves is taken out too, which makes a loop.
const LOOP_RARITY: usize = 100;

/// Keeps a wall's faces out of the voxels beside it, in metres.
const INSET: f32 = 0.25;

/// A cube of `rooms` rooms along each side, joined as a spanning tree with a few loops.
pub fn build(seed: u64, rooms: usize) -> Level {
    let mut random = Random::new(seed);
    let mut walls = carve(&mut random, rooms);
    walls.as_flattened_mut().iter_mut().for_each(|stands| *stands &= random.below(LOOP_RARITY) != 0);
    // Rooms differ in size, so that they do not line up with the tiles.
    let planes = [(); 3].map(|()| {
        let inner = (1..rooms).map(|place| place * ROOM + random.below(3) * WALL - WALL);
        [0].into_iter().chain(inner).chain([rooms * ROOM]).collect::<Vec<_>>()
    });
    let mut shapes = Vec::new();
    for (room, stands) in walls.iter().enumerate() {
        let place = place_of(room, rooms);
        for across in (0..3).filter(|&axis| stands[axis] && place[axis] + 1 < rooms) {
            let min =
                [0, 1, 2].map(|axis| planes[axis][place[axis] + usize::from(axis == across)] as f32 + INSET);
            let max = [0, 1, 2].map(|axis| (planes[axis][place[axis] + 1] + WALL) as f32 - INSET);
            shapes.push(Shape::cuboid(min, max));
        }
    }
    let mut level = level_of(shapes);
    level.set_bounds(Bounds::new([0.0; 3], [(rooms * ROOM) as f32; 3])).expect("the bounds are sound");
    level
}

/// A point in the first room, and one in the opposite corner's.
pub fn corners(rooms: usize) -> [[f32; 3]; 2] {
    [[ROOM as f32 / 2.0; 3], [(rooms * ROOM) as f32 - ROOM as f32 / 2.0; 3]]
}

/// For each room, whether the wall on its far side along each axis stands after a random depth-first walk.
fn carve(random: &mut Random, rooms: usize) -> Vec<[bool; 3]> {
    let (count, strides) = (rooms * rooms * rooms, [1, rooms, rooms * rooms]);
    let (mut walls, mut seen, mut trail) = (vec![[true; 3]; count], vec![false; count], vec![0]);
    while let Some(&room) = trail.last() {
        seen[room] = true;
        let place = place_of(room, rooms);
        let behind = (0..3).filter(|&axis| place[axis] > 0).map(|axis| (axis, room - strides[axis]));
        let ahead = (0..3).filter(|&axis| place[axis] + 1 < rooms).map(|axis| (axis, room + strides[axis]));
        let unseen: Vec<_> = behind.chain(ahead).filter(|&(_, next)| !seen[next]).collect();
        if unseen.is_empty() {
            trail.pop();
        } else {
            let (axis, next) = random.pick(&unseen);
            walls[room.min(next)][axis] = false;
            trail.push(next);
        }
    }
    walls
}

fn place_of(room: usize, rooms: usize) -> [usize; 3] {
    [room % rooms, room / rooms % rooms, room / rooms / rooms]
}
