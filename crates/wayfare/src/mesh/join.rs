//! Joins tiles into a mesh: splits seams, pairs sides and numbers vertices.
//!
//! Whatever the tiles hold, a side that has a polygon beyond it ends up with a twin that points back.

use std::sync::Arc;

use super::index::TileIndex;
use super::seams::{Contact, Seam, Tolerance, seams_of};
use super::tile::{Beyond, Tile};
use super::{JoinedTile, Landmarks, NavMesh, Polygon, Side};
use crate::geometry::{Bounds, Cleanup};
use crate::handle::Address;
use crate::math::{Vec3, Vec3Swizzles, next, previous};
use crate::profile::GroundBody;
use crate::work::Workers;

const UNNUMBERED: u32 = u32::MAX;

impl NavMesh {
    /// The cleanup must have been checked. It may leave nothing.
    pub(crate) fn from_tiles(
        body: GroundBody,
        tolerance: Tolerance,
        cleanup: Cleanup,
        tiles: Vec<Tile>,
        workers: &Workers,
    ) -> Self {
        Self::from_parts(body, tolerance, cleanup, tiles, None, workers)
    }

    /// The same with the landmarks that it had before, if they are known.
    pub(crate) fn from_parts(
        body: GroundBody,
        tolerance: Tolerance,
        cleanup: Cleanup,
        tiles: Vec<Tile>,
        landmarks: Option<Landmarks>,
        workers: &Workers,
    ) -> Self {
        let mut mesh = Self {
            body,
            tolerance,
            origin: Default::default(),
            cleanup: Arc::new(cleanup),
            imported: None,
            tiles: Arc::default(),
            index: Arc::new(TileIndex::new(&[])),
            labels: Arc::default(),
            landmarks: Arc::default(),
            vertex_count: 0,
        };
        mesh.replace_tiles(tiles, landmarks, workers);
        mesh
    }

    pub(super) fn replace_tiles(
        &mut self,
        tiles: Vec<Tile>,
        landmarks: Option<Landmarks>,
        workers: &Workers,
    ) {
        let sources: Vec<_> = tiles.into_iter().map(Arc::new).collect();
        let (mut tiles, index) =
            join_seams(&sources, self.tolerance, &workers.if_at_least(sources.len(), 100));
        pair_sides(&mut tiles, self.tolerance);
        self.vertex_count = number_vertices(&mut tiles, self.tolerance);
        tiles.iter_mut().enumerate().for_each(|(slot, tile)| tile.find_regions(slot));
        (self.tiles, self.index) = (tiles.into_iter().map(Arc::new).collect(), Arc::new(index));
        self.relabel();
        self.landmarks = Arc::new(
            landmarks.filter(|known| known.fit(self)).unwrap_or_else(|| Landmarks::new(self, workers)),
        );
    }
}

fn join_seams(
    sources: &[Arc<Tile>],
    tolerance: Tolerance,
    workers: &Workers,
) -> (Vec<JoinedTile>, TileIndex) {
    let boxes: Vec<Vec<_>> = sources
        .iter()
        .map(|tile| (0..tile.faces.len()).map(|index| tile.polygon_box(index)).collect())
        .collect();
    let around = |boxes: &[Bounds]| boxes.iter().fold(Bounds::EMPTY, |all, one| all.union(*one));
    let places: Vec<_> = sources.iter().zip(&boxes).map(|(tile, boxes)| (tile.key, around(boxes))).collect();
    let index = TileIndex::new(&places);

    let seams: Vec<_> =
        (0..sources.len()).map(|slot| seams_of(&sources[slot], &boxes[slot], slot, tolerance)).collect();
    let mut tiles = workers.map(sources.len(), |nearby: &mut Vec<Seam>, slot| {
        let reach = seams[slot].iter().fold(Bounds::EMPTY, |all, seam| all.union(seam.bounds));
        nearby.clear();
        index.visit(&reach, &mut |other| {
            nearby.extend(seams[other].iter().filter(|seam| seam.bounds.touches(&reach)))
        });
        let contacts = |seam: &Seam, found: &mut Vec<Contact>| {
            for other in nearby.iter().filter(|other| other.bounds.touches(&seam.bounds)) {
                let Some(contact) = seam.contact(other, sources, tolerance) else { continue };
                // At the tip of a thin polygon, the seam beyond it is within the tolerance too.
                if (other.from.xz(), other.to.xz()) == (seam.to.xz(), seam.from.xz()) {
                    found.clear();
                    return found.push(contact);
                }
                found.push(contact);
            }
        };
        split_seams(&sources[slot], slot, &seams[slot], tolerance, contacts)
    });
    tiles.iter_mut().zip(boxes).for_each(|(tile, boxes)| tile.boxes = boxes);
    (tiles, index)
}

/// Makes a tile's sides: one for each edge, and one for each stretch of a seam.
fn split_seams(
    source: &Arc<Tile>,
    slot: usize,
    seams: &[Seam],
    tolerance: Tolerance,
    find_contacts: impl Fn(&Seam, &mut Vec<Contact>),
) -> JoinedTile {
    let side = |point: Vec3, beyond| Side {
        at: point.xz(),
        height: point.y,
        beyond,
        twin: 0,
        juts: false,
        vertex: UNNUMBERED,
    };
    let mut polygons = Vec::with_capacity(source.faces.len());
    let mut sides = Vec::with_capacity(source.outlines.items().len() + seams.len() / 2);
    let (mut seams, mut contacts) = (seams.iter(), Vec::new());
    for (outline, face) in source.outlines.iter().zip(&source.faces) {
        let first_side = sides.len();
        for corner in outline {
            let beyond = match corner.beyond {
                Beyond::Polygon(index) => Address::new(slot, index as usize),
                Beyond::Wall | Beyond::Seam => Address::NONE,
            };
            sides.push(side(corner.point, beyond));
            let Some(seam) = (corner.beyond == Beyond::Seam).then(|| seams.next()).flatten() else {
                continue;
            };

            contacts.clear();
            find_contacts(seam, &mut contacts);
            contacts.sort_by(|a, b| a.shares[0].total_cmp(&b.shares[0]));
            // More than the longest stretch that is too short for a contact, so that none is left as a wall.
            let slack = 2.5 * tolerance.sideways_at(seam.from.xz()) / seam.from.xz().distance(seam.to.xz());
            let mut covered = 0.0;
            for contact in &contacts {
                let crowded = sides.len() - first_side > usize::from(u16::MAX) - 2 * Tile::MOST_CORNERS;
                if contact.shares[0] < covered - slack || contact.shares[1] <= covered || crowded {
                    continue;
                }
                // The last side so far is a wall that starts at `covered`. It stays only if it has length.
                match sides.last_mut() {
                    Some(wall) if contact.shares[0] <= covered + slack => wall.beyond = contact.beyond,
                    _ => sides.push(side(contact.ends[0], contact.beyond)),
                }
                covered = contact.shares[1];
                sides.push(side(contact.ends[1], Address::NONE));
            }
            if covered > 0.0 && covered >= 1.0 - slack {
                sides.pop();
            }
        }
        let side_count = (sides.len() - first_side) as u16;
        polygons.push(Polygon {
            first_side: first_side as u32,
            side_count,
            portal_count: 0,
            region: 0,
            mark: face.mark,
        });
    }
    let (boxes, regions, borders) = Default::default();
    JoinedTile {
        source: source.clone(),
        generation: source.generation(),
        polygons,
        sides,
        boxes,
        regions,
        borders,
    }
}

fn sides_at(tiles: &[JoinedTile], polygon: Address) -> &[Side] {
    tiles[polygon.tile as usize].sides_of(polygon.index as usize)
}

fn side_mut(tiles: &mut [JoinedTile], polygon: Address, side: usize) -> &mut Side {
    let tile = &mut tiles[polygon.tile as usize];
    &mut tile.sides[tile.polygons[polygon.index as usize].first_side as usize + side]
}

/// Every side of every polygon. It borrows nothing, so the sides can be changed on the way.
fn for_each_side(tiles: &mut [JoinedTile], mut visit: impl FnMut(&mut [JoinedTile], Address, usize)) {
    for slot in 0..tiles.len() {
        for index in 0..tiles[slot].polygons.len() {
            for side in 0..tiles[slot].polygons[index].side_count {
                visit(tiles, Address::new(slot, index), side.into());
            }
        }
    }
}

/// Gives each side its twin. One that finds none becomes a wall.
fn pair_sides(tiles: &mut [JoinedTile], tolerance: Tolerance) {
    const UNPAIRED: u16 = u16::MAX;
    tiles.iter_mut().flat_map(|tile| &mut tile.sides).for_each(|side| side.twin = UNPAIRED);
    for_each_side(tiles, |tiles, polygon, index| {
        let sides = sides_at(tiles, polygon);
        let (Side { beyond, twin, .. }, end) = (sides[index], sides[next(index, sides.len())].at);
        if beyond.is_none() {
            return;
        }
        if twin == UNPAIRED {
            let reach = 6.0 * tolerance.sideways_at(end);
            let candidates = sides_at(tiles, beyond)
                .iter()
                .enumerate()
                .filter(|(_, side)| side.beyond == polygon && side.twin == UNPAIRED);
            let nearest = candidates
                .map(|(twin, side)| (side.at.distance_squared(end), twin))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let twin = nearest.filter(|&(squared, _)| squared <= reach * reach).map(|(_, twin)| twin);
            match twin.filter(|_| beyond != polygon) {
                Some(twin) => {
                    side_mut(tiles, polygon, index).twin = twin as u16;
                    side_mut(tiles, beyond, twin).twin = index as u16;
                }
                None => return side_mut(tiles, polygon, index).beyond = Address::NONE,
            }
        }
        tiles[polygon.tile as usize].polygons[polygon.index as usize].portal_count += 1;
    });
}

/// Walks round each vertex to give all its polygons one number and one position for it.
fn number_vertices(tiles: &mut [JoinedTile], tolerance: Tolerance) -> usize {
    let (mut count, mut fan) = (0, Vec::new());
    for_each_side(tiles, |tiles, polygon, index| {
        let first = sides_at(tiles, polygon)[index];
        if first.vertex != UNNUMBERED {
            return;
        }
        fan.clear();
        fan.push((polygon, index));
        let mut walls = None;
        // Cross the side that leaves the vertex until the fan closes or meets a wall.
        let (mut at, mut side) = (polygon, index);
        let leaving_wall = loop {
            let sides = sides_at(tiles, at);
            let Side { beyond, twin, .. } = sides[side];
            if beyond.is_none() {
                break Some(sides[next(side, sides.len())].at);
            }
            (at, side) = (beyond, next(twin.into(), sides_at(tiles, beyond).len()));
            if (at, side) == (polygon, index) {
                break None;
            }
            fan.push((at, side));
        };
        // Then cross the side that arrives at it, up to the other wall.
        (at, side) = (polygon, index);
        while let (Some(after), None) = (leaving_wall, walls) {
            let sides = sides_at(tiles, at);
            let arriving = sides[previous(side, sides.len())];
            if arriving.beyond.is_none() {
                walls = Some((arriving.at, after));
            } else {
                (at, side) = (arriving.beyond, arriving.twin.into());
                fan.push((at, side));
            }
        }
        let juts = walls.is_some_and(|(before, after)| {
            let (arriving, leaving) = ((first.at - before).as_dvec2(), (after - first.at).as_dvec2());
            // Polygons are convex but for rounding, so a cone may see a vertex that a bent wall hides by a
            // hair. What lies behind that vertex is then reached only by a turn there.
            let bend = f64::from(8.0 * tolerance.sideways_at(first.at)) * (arriving + leaving).length();
            // Walls that double back may enclose any angle, on a spiral even more than a full turn.
            arriving.perp_dot(leaving) < bend || (fan.len() > 1 && arriving.dot(leaving) < 0.0)
        });
        for &(polygon, index) in &fan {
            let side = side_mut(tiles, polygon, index);
            (side.vertex, side.juts, side.at) = (count, juts, first.at);
        }
        count += 1;
    });
    count as usize
}
