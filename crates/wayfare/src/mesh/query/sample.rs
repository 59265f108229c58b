//! Random points, uniform by area as seen from above.
//!
//! The ground is cut into triangles with a running total of their sizes, so a draw is a binary search.
//! For a circle they are trimmed to a polygon just round it, and the few draws that land between the
//! two are made again.

use super::flood::Circle;
use super::{Ground, GroundPoint, GroundStart, QueryScratch};
use crate::error::Result;
use crate::handle::Address;
use crate::math::{DVec2, Random, Vec2, Vec3Swizzles, edges};
use crate::mesh::{NavMesh, Spot};

/// Draws before the circle's own start is given. All miss only if it holds next to no ground.
const MOST_DRAWS: usize = 64;

/// The outward normals of a quarter of the 16 sides round a circle, which add 1.3% to its size.
const QUARTER: [DVec2; 4] = {
    let (cosine, sine) = (0.923_879_532_511_286_7, 0.382_683_432_365_089_8);
    let diagonal = std::f64::consts::FRAC_1_SQRT_2;
    [DVec2::X, DVec2::new(cosine, sine), DVec2::new(diagonal, diagonal), DVec2::new(sine, cosine)]
};

/// Draws any number of random points from some ground, uniform by area. It holds a snapshot of the
/// mesh, so make a new one after a change.
///
/// ```
/// # use wayfare::{BakeOptions, Filter, QueryScratch, Level, NavMesh, Profile, Random, Shape};
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// # let (mesh, _report) = NavMesh::bake(&level, &Profile::walker(0.3, 1.8), &BakeOptions::new())?;
/// let (filter, mut random) = (Filter::new(), Random::new(1));
/// let ground = mesh.filtered(&filter)?;
/// let anywhere = ground.sampler().expect("some ground passes the filter");
/// let coins: Vec<_> = (0..100).map(|_| anywhere.sample(&mut random)).collect();
///
/// let stroll = ground.random_point_near(coins[0], 2.0, &mut random, &mut QueryScratch::new())?;
/// assert!(stroll.is_some_and(|stroll| (stroll.point[0] - coins[0].point[0]).abs() <= 2.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GroundSampler {
    mesh: NavMesh,
    /// Not empty, unless there is a circle.
    pool: TrianglePool,
    circle: Option<Circle>,
}

/// Triangles of ground to draw from.
#[derive(Clone, Debug, Default)]
pub(super) struct TrianglePool {
    triangles: Vec<PooledTriangle>,
    /// The outline that is being trimmed, and room for its next state.
    outline: Vec<DVec2>,
    trimmed: Vec<DVec2>,
}

#[derive(Clone, Copy, Debug)]
struct PooledTriangle {
    polygon: Address,
    corners: [Vec2; 3],
    /// The square metres of this one and all before it.
    total: f64,
}

impl GroundSampler {
    /// The next point.
    pub fn sample(&self, random: &mut Random) -> GroundPoint {
        self.mesh.ground_point(match &self.circle {
            Some(circle) => self.pool.draw_in(circle, &self.mesh, random),
            None => self.pool.draw(&self.mesh, random),
        })
    }
}

impl Ground<'_> {
    /// A random point anywhere, uniform by area, or `None` if no ground passes the filter.
    ///
    /// It takes a pass over the whole mesh. For many points, make a [`sampler`](Self::sampler).
    pub fn random_point(&self, random: &mut Random) -> Option<GroundPoint> {
        self.sampler().map(|sampler| sampler.sample(random))
    }

    /// A random point that can be reached from `center` without leaving the circle, uniform by area.
    /// It is `None` if the circle holds no ground within the extents.
    pub fn random_point_near(
        &self,
        center: impl Into<GroundStart>,
        radius: f32,
        random: &mut Random,
        scratch: &mut QueryScratch,
    ) -> Result<Option<GroundPoint>> {
        Ok(self.circle(center.into(), radius)?.map(|circle| {
            self.cover(&circle, scratch);
            self.mesh.ground_point(scratch.pool.draw_in(&circle, self.mesh, random))
        }))
    }

    /// Prepares to draw many points as [`random_point`](Self::random_point) does.
    pub fn sampler(&self) -> Option<GroundSampler> {
        let mut pool = TrianglePool::default();
        for polygon in self.mesh.addresses().filter(|&polygon| self.mesh.is_usable(polygon, self.filter)) {
            pool.add(self.mesh, polygon, None);
        }
        (!pool.triangles.is_empty()).then(|| GroundSampler { mesh: self.mesh.clone(), pool, circle: None })
    }

    /// Prepares to draw many points as [`random_point_near`](Self::random_point_near) does.
    pub fn sampler_near(&self, center: impl Into<GroundStart>, radius: f32) -> Result<Option<GroundSampler>> {
        Ok(self.circle(center.into(), radius)?.map(|circle| {
            let mut scratch = QueryScratch::new();
            self.cover(&circle, &mut scratch);
            GroundSampler { mesh: self.mesh.clone(), pool: scratch.pool, circle: Some(circle) }
        }))
    }

    /// Leaves the triangles of a circle in the scratch.
    fn cover(&self, circle: &Circle, QueryScratch { visited, pool, .. }: &mut QueryScratch) {
        self.flood(circle, visited, |_, _| {});
        pool.triangles.clear();
        visited.polygons.iter().for_each(|&polygon| pool.add(self.mesh, polygon, Some(circle)));
    }
}

impl TrianglePool {
    fn add(&mut self, mesh: &NavMesh, polygon: Address, circle: Option<&Circle>) {
        let sides = mesh.sides(polygon);
        self.outline.clear();
        self.outline.extend(sides.iter().map(|side| side.at.as_dvec2()));
        if let Some(circle) = circle.filter(|circle| !sides.iter().all(|side| circle.holds(side.at))) {
            for outward in QUARTER.into_iter().flat_map(|first| [first, first.perp(), -first, -first.perp()])
            {
                self.trim(circle, outward);
            }
        }
        let mut total = self.total();
        for pair in self.outline.windows(2).skip(1) {
            let hub = self.outline[0];
            let size = (pair[0] - hub).perp_dot(pair[1] - hub) / 2.0;
            if size > 0.0 {
                total += size;
                let corners = [hub, pair[0], pair[1]].map(|corner| corner.as_vec2());
                self.triangles.push(PooledTriangle { polygon, corners, total });
            }
        }
    }

    /// Cuts off what lies beyond one tangent of the circle.
    fn trim(&mut self, circle: &Circle, outward: DVec2) {
        let beyond =
            |point: DVec2| (point - circle.center.as_dvec2()).dot(outward) - f64::from(circle.radius);
        self.trimmed.clear();
        for (&from, &to) in edges(&self.outline) {
            let (before, after) = (beyond(from), beyond(to));
            if before <= 0.0 {
                self.trimmed.push(from);
            }
            if before * after < 0.0 {
                self.trimmed.push(from + (to - from) * (before / (before - after)));
            }
        }
        std::mem::swap(&mut self.outline, &mut self.trimmed);
    }

    fn total(&self) -> f64 {
        self.triangles.last().map_or(0.0, |last| last.total)
    }

    /// There must be a triangle.
    fn draw(&self, mesh: &NavMesh, random: &mut Random) -> Spot {
        let PooledTriangle { polygon, corners, .. } =
            self.triangles[random.choose_by_size(&self.triangles, |triangle| triangle.total)];
        let [hub, second, third] = corners.map(|corner| corner.as_dvec2());
        // A point of the parallelogram, whose far half is folded back onto the triangle.
        let shares = DVec2::new(random.fine_fraction(), random.fine_fraction());
        let shares = if shares.x + shares.y > 1.0 { 1.0 - shares } else { shares };
        let at = hub + (second - hub) * shares.x + (third - hub) * shares.y;
        Spot { polygon, point: mesh.lift(polygon, at.as_vec2()) }
    }

    fn draw_in(&self, circle: &Circle, mesh: &NavMesh, random: &mut Random) -> Spot {
        let draws = if self.triangles.is_empty() { 0 } else { MOST_DRAWS };
        let mut spots = (0..draws).map(|_| self.draw(mesh, random));
        spots.find(|spot| circle.holds(spot.point.xz())).unwrap_or(circle.start)
    }
}
