//! Shortest paths seen from above, by cones of sight.
//!
//! This follows Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", 2017.
//! A cone is all that one root sees through one side. A root is the start, or a vertex where a path
//! turns round a wall. A cone's rays are kept as directions to vertices, never as computed
//! intersections, so that every test of sides is exact.
//!
//! Polygons are convex only but for rounding. So a cone may see a little too much, and never too little.

use super::Gate;
use crate::handle::Address;
use crate::math::{Compare, DVec2, Vec2, Vec3, Vec3Swizzles, edges, next, previous};
use crate::mesh::nearest::encloses;
use crate::mesh::{NavMesh, Side, Spot};
use crate::path::{Crossing, Path};
use crate::search::{OpenList, Reached};

const NONE: u32 = u32::MAX;

/// Distances that differ by less than this share are equal but for rounding.
const TIE: f32 = 2e-6;

/// How often a cone may leave a polygon by a side that is nearer than the one it came in by. Rounding
/// can make that the only way through a sliver, but without a limit a cone could go round and round.
const MOST_SETBACKS: u8 = 2;

/// A turn also looks this many radians past straight ahead, so that it sees corners in line with it.
const OVERLAP: f64 = 1e-3;

/// What cones are cast for: it ranks them, and hears of what they see. Distances are from the start.
pub(super) trait Aim {
    /// Whether the way to a goal is wanted. If not, a cone's node is reused once it has been carried on.
    const KEEPS_WAY: bool = true;

    /// The priority of a cone whose root is this far, or none if it is of no use.
    fn rate_cone(&mut self, mesh: &NavMesh, distance: f32, cone: &Cone) -> Option<f32>;

    /// The same for a turn at the start of a side of a polygon.
    fn rate_turn(&mut self, distance: f32, polygon: Address, vertex: &Side) -> Option<f32>;

    /// The goals in a polygon, each with its number. They lie strictly inside it.
    #[inline(always)]
    fn goals_in(&self, _polygon: Address) -> impl Iterator<Item = (u32, Vec2)> {
        std::iter::empty()
    }

    /// A root this far sees the start of a side, which lies at `offset` from it.
    #[inline(always)]
    fn see(&mut self, _distance: f32, _offset: Vec2, _vertex: &Side) {}

    /// A root this far lies on a polygon.
    #[inline(always)]
    fn touch(&mut self, _distance: f32, _polygon: Address) {}

    /// A root this far, at `eye`, sees all of a polygon that lies between two rays, or with none all of it.
    /// `origin` tells the start that the root comes from.
    #[inline(always)]
    fn look_in(
        &mut self,
        _polygon: Address,
        _origin: u32,
        _distance: f32,
        _eye: Vec2,
        _rays: Option<[DVec2; 2]>,
    ) {
    }

    /// The search pauses before a node of a higher priority.
    #[inline(always)]
    fn horizon(&self) -> f32 {
        f32::INFINITY
    }
}

/// A cone as it passes through a side into the polygon beyond.
pub(super) struct Cone<'a> {
    pub(super) eye: Vec2,
    /// The polygon that it leaves.
    pub(super) polygon: Address,
    pub(super) side: &'a Side,
    /// The next side, which starts where this one ends.
    pub(super) end: &'a Side,
    pub(super) right: DVec2,
    pub(super) left: DVec2,
}

impl Cone<'_> {
    /// Where its right and its left ray meet the side, from 0 to 1.
    #[inline(always)]
    pub(super) fn shares(&self) -> (f32, f32) {
        // Along a wall that rounding has bent, a ray grazes the side, and in `f32` both products are noise.
        let (from, along) = (ray(self.eye, self.side.at), ray(self.side.at, self.end.at));
        let share = |ray: DVec2| cross(from, ray) as f32 / cross(ray, along) as f32;
        // If there is no answer, the whole side is the safe one.
        (share(self.right).within(0.0, 1.0), share(self.left).lesser(1.0).greater(0.0))
    }

    /// The metres of the straightest way from its root to a point that meets the side between two shares, and how
    /// many of them come after that.
    #[inline(always)]
    pub(super) fn through(&self, (first, last): (f32, f32), point: Vec2) -> (f32, f32) {
        /// Square metres that keep a sum of two areas from being 0.
        const IN_LINE: f32 = 1e-20;
        let (from, along) = (self.side.at - self.eye, self.end.at - self.side.at);
        let (target, squared) = (point - self.side.at, along.length_squared());
        // The straight way meets the side here, whether the point is beyond it or is mirrored to be.
        // If all three are in line, any place between the root and the point does.
        let (before, after) = (along.perp_dot(from).abs() + IN_LINE, along.perp_dot(target).abs());
        let share = ((target.dot(along) * before - from.dot(along) * after) / (squared * (before + after)))
            .within(first, last);
        let left = (target - along * share).length();
        ((from + along * share).length() + left, left)
    }
}

/// Whether a point lies between a right and a left ray from an eye.
#[inline(always)]
pub(super) fn is_between(eye: Vec2, [right, left]: [DVec2; 2], point: Vec2) -> bool {
    cross(right, ray(eye, point)) >= 0.0 && cross(ray(eye, point), left) >= 0.0
}

/// How a stretch of searching ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    /// The budget is spent. No node has a lower priority than this.
    Paused(f32),
    Exhausted,
    /// The goal with this number is reached.
    Found(u32),
}

/// The state of a search by cones.
#[derive(Clone, Debug, Default)]
pub(super) struct Cones {
    gate: Gate,
    open: OpenList,
    nodes: Vec<Node>,
    /// Nodes that are no longer needed.
    spare: Vec<u32>,
    roots: Vec<Root>,
    /// The best root so far for each way of turning at each vertex.
    best_roots: Reached,
    last: u32,
}

#[derive(Clone, Copy, Debug)]
struct Root {
    point: Vec3,
    /// Metres from the start.
    distance: f32,
    /// The node that turns at it.
    node: u32,
    /// Which start it comes from.
    origin: u32,
    /// A better way to its vertex has been found.
    beaten: bool,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    kind: Kind,
    /// The number of its root. For a goal, the goal's own.
    root: u32,
    /// The node in the polygon before, or in the same one for a turn or a goal.
    parent: u32,
    polygon: Address,
    /// The side by which a cone enters, or which starts at a turn's vertex.
    side: u16,
    /// See [`MOST_SETBACKS`].
    setbacks: u8,
    /// A cone's rays. For a turn both are the direction in which the path arrives.
    right: DVec2,
    left: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Start,
    Cone,
    TurnRight,
    TurnLeft,
    /// A polygon that a turn swings through.
    Swing,
    Goal,
}

/// The way from one point to another. In `f64` it is exact, so all roots agree on what lies in a line.
#[inline(always)]
fn ray(from: Vec2, to: Vec2) -> DVec2 {
    to.as_dvec2() - from.as_dvec2()
}

/// Positive if `second` points left of `first`.
#[inline(always)]
fn cross(first: DVec2, second: DVec2) -> f64 {
    first.perp_dot(second)
}

/// Whether a ray that crosses two sides meets `first` before `second`. Each is given by the ways to its
/// right and its left end. In a polygon that is truly convex, no way out comes before the way in.
#[inline(always)]
fn is_nearer(first: [DVec2; 2], second: [DVec2; 2]) -> bool {
    let in_front = |points: [DVec2; 2], [right, left]: [DVec2; 2]| {
        points.map(|point| cross(left - right, point - right))
    };
    let [right, left] = in_front(first, second);
    right.greater(left) > 0.0
        && (right.lesser(left) >= 0.0 || in_front(second, first).iter().all(|&depth| depth <= 0.0))
}

impl Cones {
    pub(super) fn begin(&mut self, mesh: &NavMesh, gate: Gate, start: Spot, aim: &mut impl Aim) {
        self.reset(mesh, gate);
        self.add_start(mesh, start, 0.0, 0, aim);
    }

    pub(super) fn reset(&mut self, mesh: &NavMesh, gate: Gate) {
        self.gate = gate;
        self.open.clear();
        self.nodes.clear();
        self.spare.clear();
        self.roots.clear();
        self.best_roots.reset(2 * mesh.number_count);
    }

    /// Casts cones from a spot that is already so far.
    pub(super) fn add_start(
        &mut self,
        mesh: &NavMesh,
        start: Spot,
        distance: f32,
        origin: u32,
        aim: &mut impl Aim,
    ) {
        let (index, root) = (self.nodes.len() as u32, self.roots.len() as u32);
        let (polygon, eye) = (start.polygon, well_inside(mesh, start));
        self.roots.push(Root {
            point: Vec3::new(eye.x, start.point.y, eye.y),
            distance,
            node: index,
            origin,
            beaten: false,
        });
        self.nodes.push(Node {
            kind: Kind::Start,
            root,
            parent: NONE,
            polygon,
            side: 0,
            setbacks: 0,
            right: DVec2::ZERO,
            left: DVec2::ZERO,
        });
        self.stand_in(mesh, index, aim);
        for (at, (side, end)) in edges(mesh.sides(polygon)).enumerate() {
            let (right, left) = (ray(eye, side.at), ray(eye, end.at));
            if cross(right, left) <= 0.0 {
                self.turn_along(mesh, index, at, right, left, aim);
            }
            self.open_cone(mesh, index, root, 0, Cone { eye, polygon, side, end, right, left }, aim);
        }
    }

    /// Expands nodes until `budget` is spent.
    pub(super) fn advance<A: Aim>(&mut self, mesh: &NavMesh, budget: &mut usize, aim: &mut A) -> Outcome {
        while let Some((priority, index)) = self.open.pop() {
            let Node { kind, root, .. } = self.nodes[index as usize];
            if kind == Kind::Goal {
                self.last = index;
                return Outcome::Found(root);
            }
            if *budget == 0 || priority > aim.horizon() {
                self.open.push(priority, index);
                return Outcome::Paused(priority);
            }
            *budget -= 1;
            match kind {
                _ if self.roots[root as usize].beaten => {}
                Kind::Cone => self.look_through(mesh, index, aim),
                _ => self.swing(mesh, index, aim),
            }
            if !A::KEEPS_WAY && kind == Kind::Cone {
                self.spare.push(index);
            }
        }
        Outcome::Exhausted
    }

    pub(super) fn least_priority(&self) -> f32 {
        self.open.least()
    }

    /// How many nodes it has made.
    pub(super) fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Carries a cone across the polygon that it has entered.
    #[inline(always)]
    fn look_through(&mut self, mesh: &NavMesh, index: u32, aim: &mut impl Aim) {
        let Node { root, polygon, side: entry, right, left, setbacks, .. } = self.nodes[index as usize];
        let Root { point, distance, origin, .. } = self.roots[root as usize];
        let eye = point.xz();
        aim.look_in(polygon, origin, distance, eye, Some([right, left]));
        for (number, goal) in aim.goals_in(polygon) {
            if is_between(eye, [right, left], goal) {
                self.reach_goal(index, number, goal);
            }
        }
        let sides = mesh.sides(polygon);
        let mut at = next(entry.into(), sides.len());
        let mut near = ray(eye, sides[at].at);
        let (mut near_past_right, mut near_short_of_left) = (cross(right, near), cross(near, left));
        let entrance = [near, ray(eye, sides[usize::from(entry)].at)];
        while at != usize::from(entry) {
            let after = next(at, sides.len());
            let (side, end) = (&sides[at], &sides[after]);
            let far = ray(eye, end.at);
            let (far_past_right, far_short_of_left) = (cross(right, far), cross(far, left));
            let far_is_seen = far_past_right >= 0.0 && far_short_of_left >= 0.0;
            if far_is_seen {
                aim.see(distance, far.as_vec2(), end);
            }
            let facing = cross(near, far);
            if facing > 0.0 {
                // One of the two starts within the other. Comparing each start with the other's end
                // would fail where together they span more than half a turn.
                let overlaps = if near_past_right > 0.0 { near_short_of_left } else { far_past_right } > 0.0;
                if overlaps
                    && let setbacks = setbacks + u8::from(is_nearer([near, far], entrance))
                    && setbacks <= MOST_SETBACKS
                {
                    let (right, left) = (
                        if near_past_right > 0.0 { near } else { right },
                        if far_short_of_left > 0.0 { far } else { left },
                    );
                    self.open_cone(
                        mesh,
                        index,
                        root,
                        setbacks,
                        Cone { eye, polygon, side, end, right, left },
                        aim,
                    );
                }
            } else if facing < 0.0 {
                // The side faces away, so it lies in the shadow of whichever end the cone touches.
                if (side.juts || !self.gate.is_open) && near_past_right >= 0.0 && near_short_of_left >= 0.0 {
                    self.open_turn(mesh, index, Kind::TurnRight, at, near, aim);
                }
                if (end.juts || !self.gate.is_open) && far_is_seen {
                    self.open_turn(mesh, index, Kind::TurnLeft, after, far, aim);
                }
            } else if far_is_seen {
                self.turn_along(mesh, index, at, near, far, aim);
            }
            (at, near, near_past_right, near_short_of_left) = (after, far, far_past_right, far_short_of_left);
        }
    }

    /// Turns round a vertex: opens cones into all that its wall hid from the root before.
    fn swing(&mut self, mesh: &NavMesh, turn: u32, aim: &mut impl Aim) {
        let Node { kind, root, mut polygon, side, right: ahead, .. } = self.nodes[turn as usize];
        let eye = self.roots[root as usize].point.xz();
        let ahead = ahead + ahead.perp() * if kind == Kind::TurnRight { OVERLAP } else { -OVERLAP };
        let (mut index, mut corner) = (turn, usize::from(side));
        loop {
            self.stand_in(mesh, index, aim);
            let sides = mesh.sides(polygon);
            let mut at = next(corner, sides.len());
            while next(at, sides.len()) != corner {
                let (side, end) = (&sides[at], &sides[next(at, sides.len())]);
                let (mut right, mut left) = (ray(eye, side.at), ray(eye, end.at));
                if cross(right, left) <= 0.0 {
                    self.turn_along(mesh, index, at, right, left, aim);
                }
                match kind {
                    Kind::TurnRight if index == turn && cross(ahead, left) > 0.0 => left = ahead,
                    Kind::TurnLeft if index == turn && cross(ahead, right) < 0.0 => right = ahead,
                    _ => {}
                }
                self.open_cone(mesh, index, root, 0, Cone { eye, polygon, side, end, right, left }, aim);
                at = next(at, sides.len());
            }
            let Some((beyond, entry, next_corner)) = self.around(mesh, kind, polygon, corner) else { return };
            (polygon, corner) = (beyond, next_corner);
            self.nodes.push(Node {
                kind: Kind::Swing,
                root,
                parent: index,
                polygon,
                side: entry,
                setbacks: 0,
                right: ahead,
                left: ahead,
            });
            index = self.nodes.len() as u32 - 1;
        }
    }

    /// No cone passes through a side that points at the root, so what lies beyond it is reached by a
    /// turn at its nearer end. `near` and `far` lead to its start and its end.
    fn turn_along(
        &mut self,
        mesh: &NavMesh,
        index: u32,
        at: usize,
        near: DVec2,
        far: DVec2,
        aim: &mut impl Aim,
    ) {
        let sides = mesh.sides(self.nodes[index as usize].polygon);
        let (kind, corner, ahead) = match near.length_squared() < far.length_squared() {
            true => (Kind::TurnRight, at, near),
            false => (Kind::TurnLeft, next(at, sides.len()), far),
        };
        if self.gate.admits(mesh, &sides[at]) && (sides[corner].juts || !self.gate.is_open) {
            self.open_turn(mesh, index, kind, corner, ahead, aim);
        }
    }

    /// The next polygon round a vertex, the side by which it is entered, and its side that starts there.
    #[inline]
    fn around(
        &self,
        mesh: &NavMesh,
        turn: Kind,
        polygon: Address,
        corner: usize,
    ) -> Option<(Address, u16, usize)> {
        let sides = mesh.sides(polygon);
        let side @ Side { beyond, twin, .. } =
            sides[if turn == Kind::TurnRight { corner } else { previous(corner, sides.len()) }];
        let corner = || {
            if turn == Kind::TurnRight { next(twin.into(), mesh.sides(beyond).len()) } else { twin.into() }
        };
        self.gate.admits(mesh, &side).then(|| (beyond, twin, corner()))
    }

    /// A node's root lies on its polygon, and so sees all of it.
    #[inline]
    fn stand_in(&mut self, mesh: &NavMesh, index: u32, aim: &mut impl Aim) {
        let Node { root, polygon, .. } = self.nodes[index as usize];
        let Root { point, distance, origin, .. } = self.roots[root as usize];
        aim.touch(distance, polygon);
        aim.look_in(polygon, origin, distance, point.xz(), None);
        mesh.sides(polygon).iter().for_each(|side| aim.see(distance, side.at - point.xz(), side));
        aim.goals_in(polygon).for_each(|(number, goal)| self.reach_goal(index, number, goal));
    }

    #[inline(always)]
    fn open_cone<A: Aim>(
        &mut self,
        mesh: &NavMesh,
        parent: u32,
        root: u32,
        setbacks: u8,
        cone: Cone,
        aim: &mut A,
    ) {
        let (Side { beyond, twin, .. }, Cone { right, left, .. }) = (*cone.side, &cone);
        if self.gate.admits(mesh, cone.side)
            && cross(*right, *left) > 0.0
            && let Some(priority) = aim.rate_cone(mesh, self.roots[root as usize].distance, &cone)
        {
            let (kind, right, left) = (Kind::Cone, *right, *left);
            let node = Node { kind, root, parent, polygon: beyond, side: twin, setbacks, right, left };
            match (!A::KEEPS_WAY).then(|| self.spare.pop()).flatten() {
                Some(index) => {
                    self.nodes[index as usize] = node;
                    self.open.push(priority, index);
                }
                None => self.push(priority, node),
            }
        }
    }

    fn open_turn(
        &mut self,
        mesh: &NavMesh,
        parent: u32,
        kind: Kind,
        side: usize,
        ahead: DVec2,
        aim: &mut impl Aim,
    ) {
        let Node { root, polygon, .. } = self.nodes[parent as usize];
        let (vertex, distance) =
            (&mesh.sides(polygon)[side], self.roots[root as usize].distance + ahead.as_vec2().length());
        // Along a wall that rounding has bent, a vertex is turned at both ways at one distance, and only
        // one of them leads on. So each way keeps a root of its own.
        let slot = 2 * vertex.vertex + u32::from(kind == Kind::TurnLeft);
        let rival = self.best_roots.get(slot);
        if rival.is_some_and(|rival| self.serves_as_well(rival, distance, kind, ahead)) {
            return;
        }
        // What the gate keeps out is a wall too. With none round the vertex there is nothing to turn at.
        let step = |&(polygon, _, corner): &(Address, u16, usize)| self.around(mesh, kind, polygon, corner);
        if !vertex.juts
            && std::iter::successors(step(&(polygon, 0, side)), step)
                .any(|(other, _, corner)| (other, corner) == (polygon, side))
        {
            return;
        }
        let Some(priority) = aim.rate_turn(distance, polygon, vertex) else { return };
        if let Some(rival) = rival {
            self.roots[rival as usize].beaten = true;
        }
        let (origin, root) = (self.roots[root as usize].origin, self.roots.len() as u32);
        self.roots.push(Root {
            point: vertex.point(),
            origin,
            distance,
            node: self.nodes.len() as u32,
            beaten: false,
        });
        self.best_roots.set(slot, root);
        self.push(
            priority,
            Node { kind, root, parent, polygon, side: side as u16, setbacks: 0, right: ahead, left: ahead },
        );
    }

    /// Whether a root makes another at its vertex needless. Of two that are as far but for rounding,
    /// the one that opens the wider angle must stay, or a sliver between them would never be seen.
    #[inline]
    fn serves_as_well(&self, root: u32, distance: f32, kind: Kind, ahead: DVec2) -> bool {
        let root = &self.roots[root as usize];
        let is_as_wide = || {
            let its_ahead = self.nodes[root.node as usize].right;
            let wider =
                if kind == Kind::TurnRight { cross(its_ahead, ahead) } else { cross(ahead, its_ahead) };
            wider <= 0.0
        };
        root.distance < distance * (1.0 - TIE) || (root.distance <= distance * (1.0 + TIE) && is_as_wide())
    }

    fn reach_goal(&mut self, parent: u32, number: u32, goal: Vec2) {
        let node = self.nodes[parent as usize];
        let root = self.roots[node.root as usize];
        self.push(
            root.distance + root.point.xz().distance(goal),
            Node { kind: Kind::Goal, root: number, parent, ..node },
        );
    }

    #[inline(always)]
    fn push(&mut self, priority: f32, node: Node) {
        self.open.push(priority, self.nodes.len() as u32);
        self.nodes.push(node);
    }

    /// Appends the way that was found to a path that ends at the start. `entry` is the side by
    /// which that path enters the start's polygon.
    pub(super) fn extend(&self, mesh: &NavMesh, entry: u16, goal: Vec3, path: &mut Path) {
        let (first_point, first_crossing) = (path.points.len(), path.corridor.len());
        path.points.push(goal.into());
        let mut index = self.last;
        while index != NONE {
            let Node { kind, root, parent, polygon, side, .. } = self.nodes[index as usize];
            let (entry, segment) = (if kind == Kind::Start { entry } else { side }, path.points.len() as u32);
            match kind {
                Kind::TurnRight | Kind::TurnLeft => path.points.push(self.roots[root as usize].point.into()),
                Kind::Goal => {}
                _ => path.corridor.push(Crossing { polygon: mesh.id_of(polygon), entry, segment }),
            }
            index = parent;
        }
        // All of that was collected from the goal backward.
        path.points[first_point..].reverse();
        path.corridor[first_crossing..].reverse();
        let mirror = (path.points.len() + first_point - 1) as u32;
        path.corridor[first_crossing..]
            .iter_mut()
            .for_each(|crossing| crossing.segment = mirror - crossing.segment);
    }
}

/// A spot seen from above, moved a hair into its polygon if it lies on a side or just outside.
///
/// It need not see every side from the front: rounding can tilt a short one until its line cuts the
/// polygon in half.
pub(super) fn well_inside(mesh: &NavMesh, spot: Spot) -> Vec2 {
    /// If no point this many roundings away will do, the spot is in a sharp corner and moves out of it.
    const STEPS: [f32; 4] = [1.0, 2.0, 8.0, 32.0];
    let (sides, at) = (mesh.sides(spot.polygon), spot.point.xz());
    let is_inside = |&at: &Vec2| {
        let mut rays = edges(sides).map(|(from, to)| (ray(at, from.at), ray(at, to.at)));
        rays.clone().all(|(from, to)| cross(from, to) > 0.0)
            || (encloses(sides, at.as_dvec2())
                && rays.all(|(from, to)| cross(from, to) != 0.0 || from.dot(to) > 0.0))
    };
    let rounding = f32::EPSILON * at.abs().max_element().greater(1.0);
    let ways = [Vec2::X, Vec2::Y, Vec2::ONE, Vec2::new(1.0, -1.0)].into_iter().flat_map(|way| [way, -way]);
    let around =
        STEPS.into_iter().flat_map(|steps| ways.clone().map(move |way| at + way * (steps * rounding)));
    let middle = sides.iter().map(|side| side.at - at).sum::<Vec2>() / sides.len() as f32;
    let inward = (0..=10).rev().map(|quarterings| at + middle / (1 << (2 * quarterings)) as f32);
    Some(at).filter(is_inside).or_else(|| around.chain(inward).find(is_inside)).unwrap_or(at + middle)
}
