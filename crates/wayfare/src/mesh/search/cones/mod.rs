//! Shortest paths seen from above, by cones of sight.
//!
//! This follows Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", 2017.
//! A cone is all that one root sees through one side. A root is the start, or a vertex where a path
//! turns round a wall. A cone's rays are kept as directions to vertices, never as computed
//! intersections, so that every test of sides is exact.
//!
//! Polygons are convex only but for rounding. So a cone may see a little too much, and never too little.

mod aim;
mod rays;
mod turns;

pub(super) use aim::{Aim, Cone};
use rays::{cross, is_nearer, ray};
pub(super) use rays::{is_between, well_inside};

use super::Gate;
use crate::handle::Address;
use crate::math::{DVec2, Vec2, Vec3, Vec3Swizzles, edges, next};
use crate::mesh::{NavMesh, Side, Spot};
use crate::path::{Crossing, Path};
use crate::search::Expansion;
use crate::search::{OpenList, Reached};

const NONE: u32 = u32::MAX;

/// How often a cone may leave a polygon by a side that is nearer than the one it came in by. Rounding
/// can make that the only way through a sliver, but without a limit a cone could go round and round.
const MOST_SETBACKS: u8 = 2;

/// How a spell of searching ended.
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

    pub(super) fn next_expansion(&self, mesh: &NavMesh) -> Option<Expansion> {
        let node = self.nodes.get(self.open.next()?).filter(|node| node.kind != Kind::Goal)?;
        let point = |node: &Node| {
            let (sides, side) = (mesh.sides(node.polygon), usize::from(node.side));
            match node.kind {
                Kind::Start => self.roots[node.root as usize].point,
                Kind::Cone => sides[side].point().midpoint(sides[(side + 1) % sides.len()].point()),
                _ => sides[side].point(),
            }
        };
        let parent = self.nodes.get(node.parent as usize).unwrap_or(node);
        Some(Expansion { step: [point(parent), point(node)], polygon: Some(node.polygon) })
    }
}
