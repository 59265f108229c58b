//! Bakes the air: from triangles to blocked voxels, to an octree and the cells of open space.

mod cells;
mod voxels;

use super::bins::{Bin, Bins, Tiling};
use super::footprint::{GRAZE, Growth};
use super::survey::with_causes;
use super::{BakeReport, Job};
use crate::error::{Error, ErrorKind, Result, require};
use crate::geometry::{Bounds, Level};
use crate::math::{Compare, Vec3};
use crate::profile::AirBody;
use crate::volume::{NavVolume, TILE, Tile, VoxelBox};
use voxels::Voxels;

/// The largest body, in voxels from its middle to its side.
const WIDEST: f32 = 128.0;

/// Without bounds, fliers get this share of the level's longest side above and around it.
const ROOM: f32 = 0.2;

/// The size that warnings judge a level against, in metres. A flier's own says little about that.
const PERSON: f32 = 1.8;

/// The body in the units of the bake.
struct Rules {
    voxel: f32,
    growth: Growth,
    bounds: VoxelBox,
}

pub(super) fn bake(job: &Job, body: AirBody) -> Result<(NavVolume, BakeReport)> {
    let size = body.radius.greater(body.upright_height / 2.0);
    require(
        "voxel",
        body.voxel,
        size / body.voxel <= WIDEST,
        &format!("at least 1/{WIDEST} of the body's {size} m"),
    )?;
    let (radius, half_height) = (body.radius / body.voxel, body.upright_height / 2.0 / body.voxel);
    let growth = match body.upright_height > 0.0 {
        true => Growth { sphere: 0.0, cylinder: radius, half_height },
        false => Growth { sphere: radius, cylinder: 0.0, half_height: 0.0 },
    };
    let bounds = bounds_of(job.level, size, body.voxel);
    let tiling = Tiling {
        cell: body.voxel,
        cells: TILE,
        stacked: true,
        margin: size + body.voxel / 2.0,
        bounds,
        bytes_per_sheet: 3000.0,
        setting: "voxel",
    };
    let (bins, survey) = Bins::sort(job, &tiling, PERSON)?;
    // Inward, so that no flight leaves the bounds.
    let voxels = |corner: Vec3| corner.as_dvec3() / f64::from(body.voxel);
    let graze = f64::from(GRAZE) * 16.0;
    let bounds = VoxelBox {
        min: (voxels(bounds.low()) - graze).ceil().as_ivec3(),
        max: (voxels(bounds.high()) + graze).floor().as_ivec3(),
    };
    let rules = Rules { voxel: body.voxel, growth, bounds };
    let mut tiles = job.bake_tiles(&bins, |voxels, bin| bake_tile(voxels, job.level, &rules, bin))?;

    if job.level.cleanup().closed_solids {
        label_buried(&mut tiles, job.level, body.voxel);
    }
    let warnings = survey.warnings(job.level, false);
    let volume = (!bounds.is_empty()).then(|| NavVolume::from_tiles(body, bounds, tiles, &job.workers));
    match volume.filter(|volume| volume.has_room()) {
        Some(volume) => Ok((volume, BakeReport { warnings })),
        None => Err(with_causes(no_air(body), &warnings)),
    }
}

fn label_buried(tiles: &mut [Tile], level: &Level, voxel: f32) {
    let points: Vec<_> = tiles
        .iter()
        .flat_map(Tile::region_points)
        .map(|point| (point * f64::from(voxel)).as_vec3())
        .collect();
    // Blocks are solid through and through in the voxels already.
    let buried = level.shells.bury(&level.triangles, &[], &points);
    tiles
        .iter_mut()
        .flat_map(|tile| &mut tile.buried)
        .zip(buried)
        .for_each(|(region, buried)| *region = buried);
}

fn bounds_of(level: &Level, body_size: f32, voxel: f32) -> Bounds {
    let with_room = |extent: Bounds| {
        let room = (extent.size().max_element() * ROOM).greater(8.0 * body_size + 4.0 * voxel);
        Bounds::new(extent.low() - Vec3::new(room, 0.0, room), extent.high() + room)
    };
    level.bounds().or(level.extent().map(with_room)).unwrap_or(Bounds::EMPTY)
}

fn bake_tile(voxels: &mut Voxels, level: &Level, rules: &Rules, bin: &Bin) -> Option<Tile> {
    let corner = bin.key * TILE;
    let inside = rules.bounds.intersection(VoxelBox { min: corner, max: corner + TILE });
    if inside.is_empty() {
        return None;
    }
    voxels.fill(level, bin, rules);
    if voxels.are_all_open() {
        return None;
    }
    voxels.block_all_but(VoxelBox { min: inside.min - corner, max: inside.max - corner });
    Tile::new(bin.key, voxels.octree(), cells::cut_open_space(voxels))
}

fn no_air(body: AirBody) -> Error {
    let AirBody { radius, voxel, .. } = body;
    let message = format!(
        "there is nowhere to fly: within the bounds and outside closed solids, no voxel of {voxel} m has room for a body of radius {radius} m"
    );
    Error::new(ErrorKind::NowhereToGo, message).fixed_by(&[
        "bounds",
        "radius",
        "voxel",
        "scale",
        "closed_solids",
    ])
}
