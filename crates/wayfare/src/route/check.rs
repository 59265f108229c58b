//! Tests a path against the data as it is now.
//!
//! The data is asked about points in the level's frame and without their anchor's lift, and answers
//! get both back.

use super::through::lowered;
use super::{PathOptions, Router};
use crate::area::Filter;
use crate::error::Result;
use crate::handle::PolygonId;
use crate::math::{Vec3, Vec3Swizzles};
use crate::mesh::Ground;
use crate::path::{Leg, Mode, Obstruction, Path};
use crate::volume::Air;

/// The segment on which a leg is stopped, and the point.
type Blockage = (usize, Vec3);

impl Router {
    /// Where a path is first blocked for this router, or `None` if it is clear. Of the options, the
    /// filter and the tags count. A link is blocked if it is gone, off, or has moved. See [`path_through`](Self::path_through) for an example.
    ///
    /// A walk whose polygons no change has touched takes one look at each, and no more.
    /// A path may graze what is blocked, as those of searches do. A flight may not leave the bounds, and
    /// each point of a walk must be over or under the storey that the walk has got to.
    pub fn check_path(&self, path: &Path, options: &PathOptions) -> Result<Option<Obstruction>> {
        options.check()?;
        if self.is_untouched_walk(path, self.filter_of(options)) {
            return Ok(None);
        }
        let mut first = 0;
        for leg in path.legs() {
            if let Some((segment, point)) = self.check_leg(path, leg, first, options)? {
                return Ok(Some(obstruction(path, first + segment, point + Vec3::Y * path.lift)));
            }
            first += leg.points.len() - 1;
        }
        Ok(None)
    }

    fn is_untouched_walk(&self, path: &Path, filter: &Filter) -> bool {
        let is_untouched = |polygon| self.mesh().is_some_and(|mesh| mesh.still_has(polygon, filter));
        path.legs().all(|leg| leg.mode == Mode::Walk)
            && path.polygons().len() > 0
            && path.polygons().all(is_untouched)
    }

    /// `first` is the index of the leg's first point in the path.
    fn check_leg(
        &self,
        path: &Path,
        leg: Leg,
        first: usize,
        options: &PathOptions,
    ) -> Result<Option<Blockage>> {
        let points = lowered(&path.level_points()[first..][..leg.points.len()], path.lift);
        if let Some(passage) = leg.link {
            let renewed = self.network().and_then(|network| network.renew(passage, &self.traveller(options)));
            return Ok(renewed.is_none().then(|| (0, points[0])));
        }
        // Between the ground and the open air above it, a flight is nearer to solids than the air allows.
        let [skipped, cut] = [first > 0, first + points.len() < path.points().len()]
            .map(|has_pad| usize::from(has_pad && leg.mode == Mode::Fly));
        let inner =
            points.get(skipped..points.len() - cut).filter(|inner| !inner.is_empty()).unwrap_or(&points);
        let crossing = path.corridor.iter().find(|crossing| crossing.segment as usize >= first);
        let polygon = crossing.map(|crossing| crossing.polygon);
        let blockage = self.first_blockage(leg.mode, inner, polygon, self.filter_of(options))?;
        Ok(blockage.map(|(segment, point)| (segment + skipped, point)))
    }

    /// `polygon` is where a walk is known to have started.
    pub(super) fn first_blockage(
        &self,
        mode: Mode,
        points: &[Vec3],
        polygon: Option<PolygonId>,
        filter: &Filter,
    ) -> Result<Option<Blockage>> {
        Ok(match mode {
            Mode::Walk => follow_walk(Ground::new(self.require_mesh()?, filter), points, polygon).err(),
            Mode::Fly | Mode::Link => follow_flight(Air::new(self.require_volume()?, filter), points).err(),
        })
    }
}

/// `point` is in the level's frame, with the path's lift.
fn obstruction(path: &Path, segment: usize, point: Vec3) -> Obstruction {
    let passed = path.level_points()[..=segment].iter().map(|&corner| Vec3::from(corner));
    let distance =
        passed.clone().zip(passed.skip(1).chain([point])).map(|(from, to)| from.distance(to)).sum();
    Obstruction { point: path.origin().point_out(point), segment, distance }
}

fn follow_walk(
    ground: Ground,
    points: &[Vec3],
    polygon: Option<PolygonId>,
) -> std::result::Result<(), Blockage> {
    let mut at = ground.spot_under(points[0], polygon).ok_or((0, points[0]))?;
    for (segment, &to) in points[1..].iter().enumerate() {
        at = ground.walk(at, to.xz()).map_err(|point| (segment, point))?;
        if !ground.is_storey_of(at, to) {
            return Err((segment, at.point));
        }
    }
    Ok(())
}

fn follow_flight(air: Air, points: &[Vec3]) -> std::result::Result<(), Blockage> {
    let slack = air.slack(points);
    let mut at = air.take_off(points[0], slack).ok_or((0, points[0]))?;
    for (segment, pair) in points.windows(2).enumerate() {
        at = air.fly(at, pair[0], pair[1], slack).map_err(|point| (segment, point))?;
    }
    Ok(())
}
