//! Makes the sides of tiles that are being joined: splits seams, pairs sides and numbers vertices.
//!
//! Whatever the tiles hold, a side that has a polygon beyond it ends up with a twin that points back.

use std::sync::Arc;

use super::seams::{Contact, Seam, Tolerance};
use super::tile::{Beyond, Tile};
use super::update::Source;
use super::{Polygon, Side};
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{Numbers, Vec3, Vec3Swizzles, next, previous};
use crate::work::Pace;

const UNNUMBERED: u32 = u32::MAX;

/// A tile that is being joined.
pub(super) struct Draft {
    pub(super) polygons: Vec<Polygon>,
    pub(super) sides: Vec<Side>,
    pub(super) boxes: Arc<[Bounds]>,
    pub(super) numbers: Numbers,
}

/// A polygon, and one of its sides.
type SideAt = (Address, usize);

impl Draft {
    #[inline(always)]
    pub(super) fn sides_of(&self, polygon: usize) -> &[Side] {
        &self.sides[self.polygons[polygon].sides()]
    }
}

/// Makes a tile's sides: one for each edge, and one for each stretch of a seam.
pub(super) fn split_seams(
    sources: &[Source],
    place: usize,
    seams: &[Seam],
    nearby: &[Seam],
    tolerance: Tolerance,
) -> (Vec<Polygon>, Vec<Side>) {
    let side = |point: Vec3, beyond| Side {
        at: point.xz(),
        height: point.y,
        beyond,
        twin: Side::UNPAIRED,
        juts: false,
        vertex: UNNUMBERED,
        row: 0,
        slack: 0,
    };
    let tile = &sources[place].shaped;
    let mut polygons = Vec::with_capacity(tile.faces.len());
    let mut sides = Vec::with_capacity(tile.outlines.items().len() + seams.len() / 2);
    let (mut seams, mut contacts) = (seams.iter(), Vec::new());
    for (outline, face) in tile.outlines.iter().zip(&tile.faces) {
        let (first_side, mut loose) = (sides.len(), false);
        for corner in outline {
            let beyond = match corner.beyond {
                Beyond::Polygon(index) => Address::new(place, index as usize),
                Beyond::Wall | Beyond::Seam => Address::NONE,
            };
            sides.push(side(corner.point, beyond));
            let Some(seam) = (corner.beyond == Beyond::Seam).then(|| seams.next()).flatten() else {
                continue;
            };
            find_contacts(seam, nearby, sources, tolerance, &mut contacts);
            // More than the longest stretch that is too short for a contact, so that none is left as a wall.
            let slack = 2.5 * tolerance.sideways_at(seam.from.xz()) / seam.from.xz().distance(seam.to.xz());
            let (mut covered, first_stretch) = (0.0, sides.len() - 1);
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
            loose |= slack < 0.1 && sides[first_stretch..].iter().any(|side| side.beyond.is_none());
        }
        polygons.push(Polygon {
            first_side: first_side as u32,
            side_count: (sides.len() - first_side) as u16,
            portal_count: 0,
            region: 0,
            mark: face.mark,
            loose,
        });
    }
    (polygons, sides)
}

/// Fills `found` with the stretches of a seam that others lie along, in order.
fn find_contacts(
    seam: &Seam,
    nearby: &[Seam],
    sources: &[Source],
    tolerance: Tolerance,
    found: &mut Vec<Contact>,
) {
    found.clear();
    for other in nearby.iter().filter(|other| other.bounds.touches(&seam.bounds)) {
        let Some(contact) = seam.contact(other, sources, tolerance) else { continue };
        // At the tip of a thin polygon, the seam beyond it is within the tolerance too.
        if (other.from.xz(), other.to.xz()) == (seam.to.xz(), seam.from.xz()) {
            found.clear();
            return found.push(contact);
        }
        found.push(contact);
    }
    found.sort_by(|a, b| a.shares[0].total_cmp(&b.shares[0]));
}

#[inline(always)]
fn sides_at(tiles: &[Draft], polygon: Address) -> &[Side] {
    tiles[polygon.tile as usize].sides_of(polygon.index as usize)
}

#[inline(always)]
fn side_mut(tiles: &mut [Draft], (polygon, side): SideAt) -> &mut Side {
    let tile = &mut tiles[polygon.tile as usize];
    &mut tile.sides[tile.polygons[polygon.index as usize].first_side as usize + side]
}

/// Every side of a tile. It borrows nothing, so the sides can be changed on the way.
#[inline(always)]
fn for_each_side(tiles: &mut [Draft], place: usize, mut visit: impl FnMut(&mut [Draft], SideAt)) {
    for index in 0..tiles[place].polygons.len() {
        for side in 0..tiles[place].polygons[index].side_count {
            visit(tiles, (Address::new(place, index), side.into()));
        }
    }
}

/// Gives each side of a tile its twin. One that finds none becomes a wall.
pub(super) fn pair_sides(tiles: &mut [Draft], place: usize, tolerance: Tolerance) {
    for_each_side(tiles, place, |tiles, (polygon, index)| {
        let sides = sides_at(tiles, polygon);
        let (Side { beyond, twin, .. }, end) = (sides[index], sides[next(index, sides.len())].at);
        if beyond.is_none() || twin != Side::UNPAIRED {
            return;
        }
        let reach = 6.0 * tolerance.sideways_at(end);
        let candidates = sides_at(tiles, beyond)
            .iter()
            .enumerate()
            .filter(|(_, side)| side.beyond == polygon && side.twin == Side::UNPAIRED);
        let nearest = candidates
            .map(|(twin, side)| (side.at.distance_squared(end), twin))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest.filter(|&(squared, _)| squared <= reach * reach && beyond != polygon) {
            Some((_, twin)) => {
                side_mut(tiles, (polygon, index)).twin = twin as u16;
                side_mut(tiles, (beyond, twin)).twin = index as u16;
            }
            None => side_mut(tiles, (polygon, index)).beyond = Address::NONE,
        }
    });
}

/// Gives all polygons round each vertex of the fresh tiles one number and one position for it, and
/// then tells where walls jut.
pub(super) async fn number_vertices(
    tiles: &mut [Draft],
    is_fresh: &[bool],
    tolerance: Tolerance,
    pace: &Pace,
) {
    // The sides round all vertices that are on a wall, and for each vertex where its own end.
    let (mut fans, mut corners) = (Vec::new(), Vec::new());
    for place in (0..tiles.len()).filter(|&place| is_fresh[place]).collect::<Vec<_>>() {
        pace.spend(1 + tiles[place].sides.len() / 32).await;
        let mut number = tiles[place].numbers.first;
        for_each_side(tiles, place, |tiles, first| {
            if side_mut(tiles, first).vertex != UNNUMBERED {
                return;
            }
            let start = fans.len();
            let walls = walk_round(tiles, first, &mut fans);
            let at = side_mut(tiles, fans[start..].iter().copied().fold(first, SideAt::min)).at;
            for &member in &fans[start..] {
                let side = side_mut(tiles, member);
                (side.vertex, side.at, side.juts) = (number, at, false);
            }
            number += 1;
            match walls {
                Some(walls) => corners.push((walls, start..fans.len())),
                None => fans.truncate(start),
            }
        });
    }
    for some in corners.chunks(256) {
        pace.spend(some.len() / 32).await;
        for (walls, fan) in some.iter().cloned() {
            let [before, at, after] =
                [walls[0], fans[fan.start], walls[1]].map(|side| side_mut(tiles, side).at);
            let (arriving, leaving) = ((at - before).as_dvec2(), (after - at).as_dvec2());
            // Polygons are convex but for rounding, so a cone may see a vertex that a bent wall hides by a
            // hair. What lies behind that vertex is then reached only by a turn there.
            let bend = f64::from(8.0 * tolerance.sideways_at(at)) * (arriving + leaving).length();
            // Walls that double back may enclose any angle, on a spiral even more than a full turn.
            let juts = arriving.perp_dot(leaving) < bend || (fan.len() > 1 && arriving.dot(leaving) < 0.0);
            fans[fan].iter().for_each(|&member| side_mut(tiles, member).juts = juts);
        }
    }
}

/// Adds to `fan` every side that starts at the same vertex as `first`. If that is on a wall, it returns
/// the sides that start at the wall's vertices before and after it.
#[inline(always)]
fn walk_round(tiles: &[Draft], first: SideAt, fan: &mut Vec<SideAt>) -> Option<[SideAt; 2]> {
    let is_wall = |beyond: Address| beyond.tile as usize >= tiles.len();
    // Cross the side that leaves the vertex until the fan closes or meets a wall.
    let (mut at, mut side) = first;
    let after = loop {
        fan.push((at, side));
        let sides = sides_at(tiles, at);
        let Side { beyond, twin, .. } = sides[side];
        if is_wall(beyond) {
            break (at, next(side, sides.len()));
        }
        (at, side) = (beyond, next(twin.into(), sides_at(tiles, beyond).len()));
        if (at, side) == first {
            return None;
        }
    };
    // Then cross the side that arrives at it, up to the other wall.
    (at, side) = first;
    loop {
        let sides = sides_at(tiles, at);
        let arriving = previous(side, sides.len());
        if is_wall(sides[arriving].beyond) {
            return Some([(at, arriving), after]);
        }
        (at, side) = (sides[arriving].beyond, sides[arriving].twin.into());
        fan.push((at, side));
    }
}
