//! A checked obstacle, in convex parts.

use super::hull::convex_hull;
use super::shells::{Shells, find_shells};
use super::{Bounds, Obstacle, Prism, Shape, Transform, Triangles};
use crate::error::{Error, ErrorKind, Result};
use crate::math::{Compare, Lists, Vec2, Vec3, distinct, edges};

#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub(crate) prisms: Vec<Prism>,
    pub(crate) mesh: Triangles,
    /// The mesh's triangles in groups that are convex: a whole shell, or else one triangle.
    pub(crate) parts: Lists<u32>,
    shells: Shells,
}

impl Solid {
    /// Takes triangles that have been checked.
    pub(crate) fn new(prisms: Vec<Prism>, mesh: Triangles) -> Result<Self> {
        let (count, limit) = (mesh.indices.len(), Obstacle::MAX_TRIANGLES);
        if count > limit {
            let message = format!(
                "an obstacle has {count} triangles, and the limit is {limit}; use its collision mesh, or add it as geometry"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if count == 0 && prisms.is_empty() {
            return Err(Error::geometry("an obstacle has no triangles; give it some"));
        }
        let (shells, mut parts, mut is_loose) = (find_shells(&mesh), Lists::default(), vec![true; count]);
        for shell in shells.iter().filter(|shell| is_convex(&mesh, shell)) {
            parts.push(shell.iter().copied());
            shell.iter().for_each(|&triangle| is_loose[triangle as usize] = false);
        }
        (0..)
            .zip(is_loose)
            .filter(|(_, is_loose)| *is_loose)
            .for_each(|(triangle, _)| parts.push([triangle]));
        Ok(Self { prisms, shells: Shells::of(&mesh, &shells), mesh, parts })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let used = self.mesh.indices.as_flattened().iter().map(|&index| self.mesh.vertices[index as usize]);
        Bounds::around(used).union(Bounds::around_boxes(self.prisms.iter().map(Prism::bounds)))
    }

    /// Its surface, facing outward.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let of_prism = |prism: &Prism| {
            let (low, high) = (
                |at: &Vec2| Vec3::new(at.x, prism.bottom, at.y),
                |at: &Vec2| Vec3::new(at.x, prism.top, at.y),
            );
            let hub = &prism.outline[0];
            let round = |(a, b)| {
                [
                    [low(a), high(a), high(b)],
                    [low(a), high(b), low(b)],
                    [high(hub), high(b), high(a)],
                    [low(hub), low(a), low(b)],
                ]
            };
            edges(&prism.outline).flat_map(round).collect::<Vec<_>>()
        };
        self.prisms
            .iter()
            .flat_map(of_prism)
            .chain((0..self.mesh.indices.len()).map(|triangle| self.mesh.corners(triangle)))
    }

    /// For each point, whether the mesh encloses it.
    pub(crate) fn buries(&self, points: &[Vec3]) -> Vec<bool> {
        self.shells.bury(&self.mesh, &[], points)
    }

    /// A solid has prisms or a mesh, and prisms that are tilted become a mesh.
    pub(crate) fn transformed(&self, transform: Transform) -> Result<Self> {
        if !self.prisms.is_empty() && !transform.keeps_upright() {
            return Self::of_hulls(self.clouds())?.transformed(transform);
        }
        let prisms = self.prisms.iter().map(|prism| prism.transformed(transform)).collect::<Result<_>>()?;
        let Triangles { vertices, indices } = self.mesh.clone();
        let mesh = Shape::triangles(vertices, indices).transformed(transform).into_triangles()?;
        Ok(Self {
            prisms,
            shells: Shells::of(&mesh, &self.shells.triangles),
            mesh,
            parts: self.parts.clone(),
        })
    }

    /// All that it passes through between two offsets.
    pub(super) fn swept(&self, ends: [Vec3; 2]) -> Result<Self> {
        let sweep = |cloud: Vec<Vec3>| cloud.iter().flat_map(|&point| ends.map(|end| point + end)).collect();
        Self::of_hulls(self.clouds().map(sweep))
    }

    /// The corners of each prism, and those of the mesh.
    fn clouds(&self) -> impl Iterator<Item = Vec<Vec3>> {
        let used = distinct(self.mesh.indices.as_flattened().iter().copied());
        let mesh: Vec<_> = used.into_iter().map(|index| self.mesh.vertices[index as usize]).collect();
        self.prisms.iter().map(|prism| prism.corners().collect()).chain((!mesh.is_empty()).then_some(mesh))
    }

    fn of_hulls(clouds: impl Iterator<Item = Vec<Vec3>>) -> Result<Self> {
        /// What a flat cloud is thickened by along each axis, as a share of its size.
        const THICKNESS: f32 = 1e-4;
        let mut mesh = Triangles::default();
        let mut parts = Lists::default();
        for mut cloud in clouds {
            cloud
                .iter()
                .try_for_each(|&point| crate::error::finite_point("an obstacle's corner", point).map(drop))?;
            let indices = convex_hull(&cloud).or_else(|_| {
                let bounds = Bounds::around(cloud.iter().copied());
                let far = bounds.low().abs().max(bounds.high().abs()).max_element();
                let step =
                    (THICKNESS * bounds.size().max_element()).greater(8.0 * f32::EPSILON * far.greater(1.0));
                cloud.extend(Vec3::AXES.map(|axis| cloud[0] - axis * step));
                convex_hull(&cloud)
            })?;
            let first = mesh.vertices.len() as u32;
            parts.push((mesh.indices.len() as u32..).take(indices.len()));
            mesh.indices.extend(indices.iter().map(|triangle| triangle.map(|index| first + index)));
            mesh.vertices.extend(cloud);
        }
        Ok(Self::from_parts(Vec::new(), mesh, parts.clone(), &parts))
    }

    /// The lists must name triangles of the mesh.
    pub(crate) fn from_parts(
        prisms: Vec<Prism>,
        mesh: Triangles,
        parts: Lists<u32>,
        shells: &Lists<u32>,
    ) -> Self {
        Self { prisms, shells: Shells::of(&mesh, shells), mesh, parts }
    }

    /// The triangles of each closed shell.
    pub(crate) fn shells(&self) -> &Lists<u32> {
        &self.shells.triangles
    }

    pub(crate) fn part_bounds(&self, part: &[u32]) -> Bounds {
        Bounds::around(part.iter().flat_map(|&triangle| self.mesh.corners(triangle as usize)))
    }

    /// The corners of what a part has between two heights.
    pub(crate) fn slice<'a>(
        &'a self,
        part: &'a [u32],
        low: f32,
        high: f32,
    ) -> impl Iterator<Item = Vec3> + 'a {
        part.iter().flat_map(move |&triangle| {
            let corners = self.mesh.corners(triangle as usize);
            let crossings = |(from, to): (&Vec3, &Vec3)| {
                let at = |height: f32| {
                    ((from.y < height) != (to.y < height))
                        .then(|| from + (to - from) * ((height - from.y) / (to.y - from.y)))
                };
                [(low..=high).contains(&from.y).then_some(*from), at(low), at(high)]
            };
            let mut points = edges(&corners).map(crossings);
            [points.next(), points.next(), points.next()].into_iter().flatten().flatten().flatten()
        })
    }
}

/// Whether no corner of a shell lies in front of any of its faces.
fn is_convex(mesh: &Triangles, shell: &[u32]) -> bool {
    /// Time grows with the square of this. A larger shell is taken triangle by triangle.
    const MOST_TRIANGLES: usize = 2048;
    /// What a corner may stand out by, as a share of the shell's size.
    const SLACK: f32 = 1e-4;
    if shell.len() > MOST_TRIANGLES {
        return false;
    }
    let used = distinct(shell.iter().flat_map(|&triangle| mesh.indices[triangle as usize]));
    let corners: Vec<_> = used.into_iter().map(|index| mesh.vertices[index as usize]).collect();
    let slack = SLACK * Bounds::around(corners.iter().copied()).size().max_element();
    shell.iter().all(|&triangle| {
        let [a, b, c] = mesh.corners(triangle as usize);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        corners.iter().all(|corner| normal.dot(corner - a) <= slack)
    })
}
