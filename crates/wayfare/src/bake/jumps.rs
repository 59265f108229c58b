//! Finds the jumps, drops and climbs of a mesh.
//!
//! From points along each ledge it tries the nearest ground beyond that is no higher, since a climb is a drop
//! backward. What a tile gets follows from the ground and the triangles near it alone.

use crate::geometry::{Bounds, BoxTree, IndexedLevel, Prism, Sweep, is_within};
use crate::handle::Address;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, ceil, edges, floor};
use crate::mesh::{Ground, GroundSearch, Leap, NavMesh, Spot, nearest_in};
use crate::path::Course;
use crate::profile::Jump;
use crate::search::{Request, Search};
use crate::work::Pace;

/// A jump leaves its ledge at no less than this share of straight out.
const LEAST_OUTWARD: f32 = 0.5;

/// How many landings are tried from one point before it is taken to be walled in.
const MOST_MISSES: usize = 3;

impl NavMesh {
    /// Finds the jumps again that changes in some boxes may have to do with.
    pub(crate) async fn find_jumps(&mut self, level: &IndexedLevel, changed: Vec<Bounds>, pace: &Pace) {
        let Some(jump) = self.jump().filter(|_| level.triangle_count() > 0 || !self.is_imported()) else {
            return;
        };
        let reach = self.jump_length() + self.body.radius;
        let slots = self.slots_near(changed, (self.short_walk(reach) + reach) / 2.0);
        let surroundings = |&slot: &usize| {
            let height = jump.up.greater(jump.down) + self.usual_top(reach) + self.body.height;
            self.box_of_slot(slot).grown(Vec3::splat(reach).with_y(height))
        };
        let boxes: Vec<_> = slots.iter().map(surroundings).collect();
        let overlays = self.layout.overlays(&boxes);
        let find = |scratch: &mut Scratch, place: usize| {
            let (bounds, overlay) = (&boxes[place], &overlays[place]);
            if self.boxes(slots[place]).is_empty() {
                return Vec::new();
            }
            let (near, _) =
                IndexedLevel::excerpt(&[&[level], &overlay.geometry[..]].concat(), bounds, |_| true);
            let obstacles = overlay.obstacles.iter().flat_map(|solid| solid.triangles());
            let triangles: Vec<_> =
                (0..near.triangle_count()).map(|index| near.triangle(index)).chain(obstacles).collect();
            let tree =
                BoxTree::new(&triangles.iter().map(|&corners| Bounds::around(corners)).collect::<Vec<_>>());
            let forbidden = level.no_jumps.iter().filter(|prism| prism.bounds().touches(bounds)).collect();
            Finder { mesh: self, jump, triangles, tree, forbidden }.leaps_from(slots[place], scratch)
        };
        let found = pace.map(slots.len(), |place| 20 + 8 * self.boxes(slots[place]).len(), find).await;
        drop(overlays);
        self.set_leaps(slots.into_iter().zip(found), pace).await;
    }

    /// A walk of so many metres does as well as a jump of a length.
    fn short_walk(&self, length: f32) -> f32 {
        1.5 * length + 1.5 * self.body.height
    }
}

#[derive(Default)]
struct Scratch {
    search: GroundSearch,
    request: Request,
    landings: Vec<(f32, Spot)>,
    /// The landings from one point that need no other on their own floor.
    served: Vec<Spot>,
}

/// Finds the leaps from one tile.
struct Finder<'a> {
    mesh: &'a NavMesh,
    jump: Jump,
    triangles: Vec<[Vec3; 3]>,
    tree: BoxTree,
    forbidden: Vec<&'a Prism>,
}

impl Finder<'_> {
    fn leaps_from(&self, slot: usize, scratch: &mut Scratch) -> Vec<Leap> {
        let (mesh, mut leaps, mut landings) = (self.mesh, Vec::new(), std::mem::take(&mut scratch.landings));
        landings.clear();
        let with_landings = |(from, outward)| {
            let first = landings.len();
            self.add_landings(from, outward, &mut landings);
            let steps = floor(landings.get(first)?.0 / mesh.body.radius.greater(mesh.body.cell));
            Some((steps, from, first..landings.len()))
        };
        let mut ledges: Vec<_> = self.ledges(slot).into_iter().filter_map(with_landings).collect();
        // The shortest come first, so that of twins the easiest stays.
        ledges.sort_by_key(|(steps, ..)| *steps);
        for (_, from, own) in ledges {
            self.leap_from(from, &landings[own], scratch, &mut leaps);
        }
        scratch.landings = landings;
        leaps
    }

    /// Points along a tile's walls that are open at the height of the head, each with the way out.
    fn ledges(&self, slot: usize) -> Vec<(Spot, Vec2)> {
        let (mesh, body, mut ledges) = (self.mesh, self.mesh.body, Vec::new());
        for polygon in (0..mesh.boxes(slot).len())
            .map(|index| Address::new(slot, index))
            .filter(|&polygon| !mesh.is_buried(polygon))
        {
            for (side, end) in edges(mesh.sides(polygon)).filter(|(side, _)| side.beyond.is_none()) {
                let Some(outward) = (side.at - end.at).perp().try_normalize() else { continue };
                let count = ceil(side.at.distance(end.at) / (body.height / 2.0)).clamp(1, 4096);
                for share in (0..count).map(|index| (index as f32 + 0.5) / count as f32) {
                    let point = mesh.lift(polygon, side.at + (end.at - side.at) * share);
                    let head = point + Vec3::Y * (0.8 * body.height);
                    if !self
                        .is_hit([head, head.with_xz(head.xz() + outward * (body.radius + 3.0 * body.cell))])
                    {
                        ledges.push((Spot { polygon, point }, outward));
                    }
                }
            }
        }
        ledges
    }

    /// Adds the nearest place to land in each polygon in reach, with the metres to it, from the nearest on.
    fn add_landings(&self, from: Spot, outward: Vec2, landings: &mut Vec<(f32, Spot)>) {
        let (mesh, at, longest) = (self.mesh, from.point.xz(), self.mesh.jump_length());
        let (deepest, slack) = (self.jump.down.greater(self.jump.up), mesh.body.cell_height);
        let [low, high] = [at - longest, at + longest];
        let reach = Bounds::new(
            [low.x, from.point.y - deepest - slack, low.y],
            [high.x, from.point.y + mesh.body.step, high.y],
        );
        let first = landings.len();
        mesh.visit_polygons(&reach, |polygon| {
            let top = mesh.boxes(polygon.tile as usize)[polygon.index as usize].max[1];
            let wish = at + outward * mesh.shortest_drop((from.point.y - top).greater(0.0));
            let point = nearest_in(mesh.sides(polygon), wish);
            let length = point.distance(at);
            if length <= longest
                && (point - at).dot(outward) > LEAST_OUTWARD * length
                && !mesh.is_buried(polygon)
            {
                let to = Spot { polygon, point: mesh.lift(polygon, point) };
                if self.ways(from, to) != [false; 2] && to.point.y <= from.point.y + mesh.body.step {
                    landings.push((length, to));
                }
            }
        });
        landings[first..].sort_by(|a, b| a.0.total_cmp(&b.0));
    }

    fn ways(&self, from: Spot, to: Spot) -> [bool; 2] {
        let (body, fall) = (self.mesh.body, from.point.y - to.point.y);
        let is_possible =
            |fall: f32| fall <= self.jump.down + body.cell_height && -fall <= self.jump.up + body.cell_height;
        // A long fall needs a long arc, even of one who cannot jump across. That must not clear a gap.
        let longest = self.mesh.widest_gap().greater(if fall > body.step {
            1.001 * self.mesh.shortest_drop(fall)
        } else {
            0.0
        });
        [fall, -fall].map(|fall| is_possible(fall) && from.point.xz().distance(to.point.xz()) <= longest)
    }

    fn leap_from(&self, from: Spot, landings: &[(f32, Spot)], scratch: &mut Scratch, leaps: &mut Vec<Leap>) {
        let (mesh, mut misses, Scratch { search, request, served, .. }) = (self.mesh, 0, scratch);
        served.clear();
        for &(_, to) in landings {
            let (ground, ways) = (Ground::new(mesh, &request.filter), self.ways(from, to));
            if served.iter().any(|&other| ground.sees(other, to.point, f32::INFINITY)) {
                continue;
            }
            let is_needless = leaps.iter().any(|other| mesh.are_twins([from, to], other, ways))
                || ground.sees(from, to.point, f32::INFINITY)
                || self.is_short_walk(from, to, search, request);
            if !is_needless {
                let Some(bulge) = self.clear_arc(from.point, to.point) else {
                    misses += 1;
                    if misses == MOST_MISSES { break } else { continue }
                };
                leaps.push(Leap { from: from.point, to: to.point, bulge, ways });
            }
            served.push(to);
        }
    }

    fn is_short_walk(&self, from: Spot, to: Spot, search: &mut GroundSearch, request: &mut Request) -> bool {
        let metres = self.mesh.short_walk(from.point.xz().distance(to.point.xz()));
        (request.search, request.speed, request.max_cost) = (Search::Shortest, 1.0, metres);
        self.mesh.least_metres(from, to) <= 1.01 * metres && {
            search.begin_between(self.mesh, request, from, to);
            search.advance(self.mesh, request, &mut { usize::MAX });
            search.best.is_complete()
        }
    }

    /// The bulge of an arc that nothing is in the way of: the usual one, a low one, or the highest.
    fn clear_arc(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (body, usual) = (self.mesh.body, self.mesh.usual_top(from.xz().distance(to.xz())));
        // One that is also taken upward has used some of its height for that.
        let highest =
            self.jump.up - Some(from.y - to.y).filter(|&fall| fall <= self.jump.up).unwrap_or(0.0).abs();
        let tops = [usual, usual / 3.0]
            .into_iter()
            .chain(Some(highest + body.step / 2.0).filter(|&top| top > 1.5 * usual));
        tops.map(|top| Course::bulge_for(from.y - to.y, top)).find(|&bulge| {
            let course = Course { from, to, bulge, is_reversed: false };
            let (sweep, mut is_hit) =
                (Sweep::new(course.points(&[]), body.radius, body.height, body.step), false);
            self.tree.visit(&sweep.bounds(), &mut |triangle| {
                is_hit = is_hit || sweep.touches(&self.triangles[triangle])
            });
            !is_hit
                && !self
                    .forbidden
                    .iter()
                    .any(|prism| sweep.enters(prism) || [from, to].iter().any(|&end| prism.contains(end)))
        })
    }

    fn is_hit(&self, segment: [Vec3; 2]) -> bool {
        let (mut is_hit, near) = (false, self.mesh.body.cell / 4.0);
        self.tree.visit(&Bounds::around(segment).grown(Vec3::splat(near)), &mut |triangle| {
            is_hit = is_hit || is_within(segment, &self.triangles[triangle], near);
        });
        is_hit
    }
}
