//! The shortest path seen from above, by cones of sight.
//!
//! This follows Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", 2017.
//! A cone is all that one root sees through one side. A root is the start, or a vertex where a path
//! turns round a wall. A cone's rays are kept as directions to vertices, never as computed
//! intersections, so that every test of sides is exact.

use super::{NavMesh, Side, Spot};
use crate::handle::Address;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, edges, nearest_along, next};
use crate::path::{Crossing, Mode, Pace, Path, Status};
use crate::search::{OpenList, Reached};

const NONE: u32 = u32::MAX;

/// The scratch memory of a search on the ground.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroundSearch {
    open: OpenList,
    nodes: Vec<Node>,
    roots: Vec<Root>,
    /// The best root so far at each vertex.
    best_roots: Reached,
    goal: Spot,
}

#[derive(Clone, Copy, Debug)]
struct Root {
    point: Vec3,
    /// Metres from the start.
    distance: f32,
    /// A better way to its vertex has been found.
    beaten: bool,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    kind: Kind,
    root: u32,
    /// The node in the polygon before, or in the same one for a turn or the goal.
    parent: u32,
    polygon: Address,
    /// The side by which a cone enters, or which starts at a turn's vertex.
    side: u16,
    /// A cone's rays. For a turn both are the direction in which the path arrives.
    right: Vec2,
    left: Vec2,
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

/// Positive if `second` points left of `first`. Products of `f32`s are exact in `f64`, so the sign is.
#[inline(always)]
fn cross(first: Vec2, second: Vec2) -> f64 {
    f64::from(first.x) * f64::from(second.y) - f64::from(first.y) * f64::from(second.x)
}

impl GroundSearch {
    /// Fills `path` with the shortest way between two points.
    pub(crate) fn find(
        &mut self,
        mesh: &NavMesh,
        from: Vec3,
        to: Vec3,
        extents: Vec3,
        pace: Pace,
        path: &mut Path,
    ) {
        let Some(start) = mesh.nearest_spot(from, extents, &crate::area::Filter::new()) else {
            return path.reset(Status::StartOutside);
        };
        let Some(goal) = mesh.nearest_spot(to, extents, &crate::area::Filter::new()) else {
            return path.reset(Status::GoalOutside);
        };
        path.reset(Status::Unreachable);
        if mesh.component(start.polygon) != mesh.component(goal.polygon) {
            return;
        }
        self.begin(mesh, start, goal);
        while let Some((_, index)) = self.open.pop() {
            let node = self.nodes[index as usize];
            match node.kind {
                Kind::Goal => return self.write_path(index, start, goal, pace, path),
                _ if self.roots[node.root as usize].beaten => {}
                Kind::TurnRight | Kind::TurnLeft => self.swing(mesh, index),
                _ => self.look_through(mesh, index),
            }
        }
    }

    fn begin(&mut self, mesh: &NavMesh, start: Spot, goal: Spot) {
        self.open.clear();
        self.nodes.clear();
        self.roots.clear();
        self.best_roots.reset(mesh.vertex_count);
        self.goal = well_inside(mesh, goal);
        let start = well_inside(mesh, start);
        self.roots.push(Root { point: start.point, distance: 0.0, beaten: false });
        let (right, left) = (Vec2::ZERO, Vec2::ZERO);
        self.nodes.push(Node {
            kind: Kind::Start,
            root: 0,
            parent: NONE,
            polygon: start.polygon,
            side: 0,
            right,
            left,
        });
        if start.polygon == goal.polygon {
            return self.reach_goal(0);
        }
        for (from, to) in edges(mesh.sides(start.polygon)) {
            self.open_cone(mesh, 0, from, to.at, from.at - start.point.xz(), to.at - start.point.xz());
        }
    }

    /// Carries a cone across the polygon that it has entered.
    fn look_through(&mut self, mesh: &NavMesh, index: u32) {
        let Node { root, polygon, side: entry, right, left, .. } = self.nodes[index as usize];
        let eye = self.roots[root as usize].point.xz();
        if polygon == self.goal.polygon {
            let to_goal = self.goal.point.xz() - eye;
            if cross(right, to_goal) >= 0.0 && cross(to_goal, left) >= 0.0 {
                return self.reach_goal(index);
            }
        }
        let sides = mesh.sides(polygon);
        let mut at = next(entry.into(), sides.len());
        let mut near = sides[at].at - eye;
        let (mut near_past_right, mut near_short_of_left) = (cross(right, near), cross(near, left));
        while at != usize::from(entry) {
            let after = next(at, sides.len());
            let far = sides[after].at - eye;
            let (far_past_right, far_short_of_left) = (cross(right, far), cross(far, left));
            let facing = cross(near, far);
            if facing > 0.0 {
                if far_past_right > 0.0 && near_short_of_left > 0.0 {
                    let rays = (
                        if near_past_right > 0.0 { near } else { right },
                        if far_short_of_left > 0.0 { far } else { left },
                    );
                    self.open_cone(mesh, index, &sides[at], sides[after].at, rays.0, rays.1);
                }
            } else {
                // The side faces away, so it lies in the shadow of whichever end the cone touches.
                let outward = near.length_squared() < far.length_squared();
                if sides[at].juts
                    && near_past_right >= 0.0
                    && near_short_of_left >= 0.0
                    && (facing < 0.0 || outward)
                {
                    self.open_turn(index, Kind::TurnRight, &sides[at], at, near);
                }
                if sides[after].juts
                    && far_past_right >= 0.0
                    && far_short_of_left >= 0.0
                    && (facing < 0.0 || !outward)
                {
                    self.open_turn(index, Kind::TurnLeft, &sides[after], after, far);
                }
            }
            (at, near, near_past_right, near_short_of_left) = (after, far, far_past_right, far_short_of_left);
        }
    }

    /// Turns round a vertex: opens cones into all that its wall hid from the root before.
    fn swing(&mut self, mesh: &NavMesh, turn: u32) {
        let Node { kind, root, mut polygon, side, right: ahead, .. } = self.nodes[turn as usize];
        let eye = self.roots[root as usize].point.xz();
        let (mut index, mut corner) = (turn, usize::from(side));
        loop {
            if polygon == self.goal.polygon {
                return self.reach_goal(index);
            }
            let sides = mesh.sides(polygon);
            let mut at = next(corner, sides.len());
            while next(at, sides.len()) != corner {
                let end = sides[next(at, sides.len())].at;
                let (mut right, mut left) = (sides[at].at - eye, end - eye);
                match kind {
                    Kind::TurnRight if index == turn && cross(ahead, left) > 0.0 => left = ahead,
                    Kind::TurnLeft if index == turn && cross(ahead, right) < 0.0 => right = ahead,
                    _ => {}
                }
                self.open_cone(mesh, index, &sides[at], end, right, left);
                at = next(at, sides.len());
            }
            let Side { beyond, twin, .. } = sides[if kind == Kind::TurnRight { corner } else { at }];
            if beyond.is_none() {
                return;
            }
            polygon = beyond;
            corner = if kind == Kind::TurnRight {
                next(twin.into(), mesh.sides(beyond).len())
            } else {
                twin.into()
            };
            self.nodes.push(Node {
                kind: Kind::Swing,
                root,
                parent: index,
                polygon,
                side: twin,
                right: ahead,
                left: ahead,
            });
            index = self.nodes.len() as u32 - 1;
        }
    }

    #[inline]
    fn open_cone(&mut self, mesh: &NavMesh, parent: u32, side: &Side, end: Vec2, right: Vec2, left: Vec2) {
        if side.beyond.is_none() || cross(right, left) <= 0.0 {
            return;
        }
        if mesh.polygon(side.beyond).portal_count == 1 && side.beyond != self.goal.polygon {
            return;
        }
        let root = self.nodes[parent as usize].root;
        let Root { point, distance, .. } = self.roots[root as usize];
        let eye = point.xz();
        let rest = distance_through(side.at - eye, end - eye, right, left, self.goal.point.xz() - eye);
        self.push(
            distance + rest,
            Node { kind: Kind::Cone, root, parent, polygon: side.beyond, side: side.twin, right, left },
        );
    }

    fn open_turn(&mut self, parent: u32, kind: Kind, vertex: &Side, side: usize, ahead: Vec2) {
        let Node { root, polygon, .. } = self.nodes[parent as usize];
        let distance = self.roots[root as usize].distance + ahead.length();
        if let Some(rival) = self.best_roots.get(vertex.vertex) {
            if self.roots[rival as usize].distance <= distance {
                return;
            }
            self.roots[rival as usize].beaten = true;
        }
        let root = self.roots.len() as u32;
        self.roots.push(Root { point: vertex.point(), distance, beaten: false });
        self.best_roots.set(vertex.vertex, root);
        let node = Node { kind, root, parent, polygon, side: side as u16, right: ahead, left: ahead };
        self.push(distance + vertex.at.distance(self.goal.point.xz()), node);
    }

    fn reach_goal(&mut self, parent: u32) {
        let node = self.nodes[parent as usize];
        let root = self.roots[node.root as usize];
        self.push(
            root.distance + root.point.xz().distance(self.goal.point.xz()),
            Node { kind: Kind::Goal, parent, ..node },
        );
    }

    #[inline]
    fn push(&mut self, priority: f32, node: Node) {
        self.open.push(priority, self.nodes.len() as u32);
        self.nodes.push(node);
    }

    fn write_path(&self, last: u32, start: Spot, goal: Spot, pace: Pace, path: &mut Path) {
        path.points.push(goal.point.into());
        let mut index = last;
        while index != NONE {
            let Node { kind, root, parent, polygon, side, .. } = self.nodes[index as usize];
            match kind {
                Kind::TurnRight | Kind::TurnLeft => path.points.push(self.roots[root as usize].point.into()),
                Kind::Goal => {}
                _ => path.corridor.push(Crossing {
                    polygon,
                    entry: side.into(),
                    segment: path.points.len() as u32,
                }),
            }
            index = parent;
        }
        path.points.push(start.point.into());
        path.points.reverse();
        path.corridor.reverse();
        let segments = path.points.len() as u32 - 1;
        path.corridor.iter_mut().for_each(|crossing| crossing.segment = segments - crossing.segment);
        drop_straight_corners(path);
        path.finish(Mode::Walk, pace);
    }
}

/// The length of the shortest way from the origin to `goal` through the part of a side that lies
/// between two rays.
#[inline]
fn distance_through(from: Vec2, to: Vec2, right: Vec2, left: Vec2, goal: Vec2) -> f32 {
    let along = to - from;
    // A goal on the near side is as far as its mirror image.
    let nearness = along.perp_dot(goal - from);
    let goal =
        if nearness > 0.0 { goal - along.perp() * (2.0 * nearness / along.length_squared()) } else { goal };
    let ray = match (right.perp_dot(goal) < 0.0, left.perp_dot(goal) > 0.0) {
        (false, false) => return goal.length(),
        (true, false) => right,
        (false, true) => left,
        (true, true) => {
            return distance_via(from, along, right, goal).lesser(distance_via(from, along, left, goal));
        }
    };
    distance_via(from, along, ray, goal)
}

#[inline(always)]
fn distance_via(from: Vec2, along: Vec2, ray: Vec2, goal: Vec2) -> f32 {
    let hit = from + along * (from.perp_dot(ray) / ray.perp_dot(along)).within(0.0, 1.0);
    hit.length() + hit.distance(goal)
}

/// Moves a spot a hair towards its polygon's middle if it lies on a side, so that it sees all sides.
fn well_inside(mesh: &NavMesh, spot: Spot) -> Spot {
    let sides = mesh.sides(spot.polygon);
    let inside = |at: Vec2| edges(sides).all(|(from, to)| cross(from.at - at, to.at - at) > 0.0);
    let (mut at, mut share) = (spot.point.xz(), 1.0 / 65536.0);
    while !inside(at) && share <= 1.0 {
        let middle = sides.iter().map(|side| side.at - spot.point.xz()).sum::<Vec2>() / sides.len() as f32;
        at = spot.point.xz() + middle * share;
        share *= 4.0;
    }
    Spot { point: Vec3::new(at.x, spot.point.y, at.y), ..spot }
}

/// Removes corners where the path goes straight on, as it does along walls that rounding has bent.
fn drop_straight_corners(path: &mut Path) {
    let mut crossings = path.corridor.iter_mut().peekable();
    let mut kept = 0;
    for index in 1..path.points.len() {
        while let Some(crossing) = crossings.next_if(|crossing| (crossing.segment as usize) < index) {
            crossing.segment = kept as u32;
        }
        let (before, here) = (Vec3::from(path.points[kept]).xz(), Vec3::from(path.points[index]).xz());
        let straight = path.points.get(index + 1).is_some_and(|&after| {
            let after = Vec3::from(after).xz();
            let rounding = 4.0 * f32::EPSILON * here.abs().max_element().greater(1.0);
            here.distance(before + (after - before) * nearest_along(before, after, here)) <= rounding
        });
        if !straight {
            kept += 1;
            path.points[kept] = path.points[index];
        }
    }
    path.points.truncate(kept + 1);
}
