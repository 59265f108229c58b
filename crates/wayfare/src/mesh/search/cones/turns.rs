//! Turns round the corners of walls. Each makes a new root, which casts cones into what the wall hid.

use super::rays::{cross, ray};
use super::{Aim, Cone, Cones, Kind, Node, Root};
use crate::handle::Address;
use crate::math::{DVec2, Vec3Swizzles, next, previous};
use crate::mesh::{NavMesh, Side};

/// Distances that differ by less than this share are equal but for rounding.
const TIE: f32 = 2e-6;

/// A turn also looks this many radians past straight ahead, so that it sees corners in line with it.
const OVERLAP: f64 = 1e-3;

impl Cones {
    /// Turns round a vertex: opens cones into all that its wall hid from the root before.
    pub(super) fn swing(&mut self, mesh: &NavMesh, turn: u32, aim: &mut impl Aim) {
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
    pub(super) fn turn_along(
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

    pub(super) fn open_turn(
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
}
