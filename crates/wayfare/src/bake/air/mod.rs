//! Bakes the air: from triangles to blocked voxels, to an octree and the cells of open space.

mod cells;
mod pack;
mod voxels;
mod zones;

use super::bins::{Bin, Bins, Tiling};
use super::footprint::{Frame, GRAZE, Growth};
use super::survey::with_causes;
use super::{BakeReport, Job};
use crate::error::{Error, ErrorKind, Result, require};
use crate::geometry::{Bounds, Level};
use crate::math::{Compare, DVec3, Vec3};
use crate::profile::AirBody;
use crate::volume::{NavVolume, Paint, Space, TILE, Tile, VolumeGrid, VoxelBox, ragged_tiles};
use voxels::Voxels;
use zones::{Paints, voxels_of};

/// The largest body, in voxels from its middle to its side.
const WIDEST: f32 = 128.0;

/// Without bounds, fliers get this share of the level's longest side above and around it.
const ROOM: f32 = 0.2;

/// The size that warnings judge a level against, in metres. A flier's own says little about that.
const PERSON: f32 = 1.8;

/// Bytes that a surface across a whole tile usually leaves in the result.
const BYTES_PER_SHEET: u64 = 3000;

/// The body in the units of the bake: voxels, and the body's middle.
struct Rules {
    voxel: f32,
    growth: Growth,
    least_above_ground: Option<f32>,
    most_above_ground: Option<f32>,
    space: Space,
}

pub(super) fn grid(level: &Level, body: AirBody) -> Result<VolumeGrid> {
    Ok(VolumeGrid::new(body.voxel, &Rules::new(level, body)?.space))
}

pub(super) fn bake(job: &Job, body: AirBody) -> Result<(NavVolume, BakeReport)> {
    let (level, rules) = (job.level, Rules::new(job.level, body)?);
    // What is not a triangle comes in this order, which `bake_tile` relies on.
    let prisms = level.blockers.iter().chain(level.zones.iter().map(|(prism, _)| prism));
    let boxes: Vec<_> = level.blocks.iter().copied().chain(prisms.map(|prism| prism.bounds())).collect();
    let tiling = Tiling {
        cell: body.voxel,
        cells: TILE,
        boxes: Some(&boxes),
        margin: (rules.growth.reach().max_element() + 0.5) * body.voxel,
        rise: rules.most_above_ground.or(rules.least_above_ground).map_or(0.0, |voxels| voxels * body.voxel),
        bounds: outer_bounds(level, body),
        bytes_per_sheet: BYTES_PER_SHEET as f64,
        setting: "voxel",
    };
    let ragged = || ragged_tiles(&rules.space, (job.memory_limit / BYTES_PER_SHEET) as usize);
    let (bins, survey) = Bins::sort(job, &tiling, PERSON, ragged)?;
    let tiles = job.bake_tiles(&bins, |voxels, bin| bake_tile(voxels, level, &rules, bin))?;
    let warnings = survey.warnings(level, false);
    let mut volume =
        NavVolume::from_tiles(body, rules.space, tiles, Some(level.triangles.clone()), &job.workers);
    if level.cleanup().closed_solids {
        // Blocks are solid through and through in the voxels already.
        volume.label_buried(|points| level.shells.bury(&level.triangles, &[], points));
    }
    if volume.has_room() {
        Ok((volume, BakeReport { warnings }))
    } else {
        Err(with_causes(no_air(body), &warnings))
    }
}

fn bake_tile(voxels: &mut Voxels, level: &Level, rules: &Rules, bin: &Bin) -> Option<Tile> {
    let corner = bin.key * TILE;
    if rules.space.hull_within(VoxelBox::cube(corner, TILE)).is_empty() {
        return None;
    }
    let frame = Frame { scale: DVec3::splat(1.0 / f64::from(rules.voxel)), origin: corner.as_dvec3() };
    let first_block = level.triangles.indices.len();
    let (first_blocker, first_zone) =
        (first_block + level.blocks.len(), first_block + level.blocks.len() + level.blockers.len());
    let mut items: Vec<_> = bin.items().map(|item| item as u32).collect();
    items.sort();
    let mut paints = Paints::default();
    voxels.clear();
    for item in items.iter().map(|&item| item as usize) {
        if item < first_block {
            voxels.add_triangle(level.triangles.corners(item), &frame, rules);
        } else if item < first_blocker {
            voxels.add_block(level.blocks[item - first_block], &frame, rules);
        } else if item < first_zone {
            voxels.block(&voxels_of(&level.blockers[item - first_blocker], &frame, rules.growth.reach()));
        } else {
            let (prism, mark) = &level.zones[item - first_zone];
            paints.add(*mark, &voxels_of(prism, &frame, Vec3::ZERO));
        }
    }
    let is_plain = voxels.are_all(0) && paints.0.is_empty();
    if is_plain && rules.space.open_elsewhere && rules.space.is_box_within(VoxelBox::cube(corner, TILE)) {
        return None;
    }
    voxels.block_outside(corner, rules);
    if voxels.are_all(u32::MAX) && !rules.space.open_elsewhere {
        return None;
    }

    let mut cells = Vec::new();
    let mut cut = |taken: &dyn Fn(usize, usize) -> u32| {
        let first_cell = cells.len() as u16;
        cells::cut_open_space(
            &std::array::from_fn(|z| std::array::from_fn(|x| voxels.blocked[z][x] | taken(x, z))),
            &mut cells,
        );
        first_cell
    };
    cut(&|x, z| paints.0.iter().fold(0, |painted, (_, columns)| painted | columns[z][x]));
    let paint = |(mark, columns): &(_, voxels::Columns)| Paint {
        mark: *mark,
        octree: pack::octree(columns),
        first_cell: cut(&|x, z| !columns[z][x]),
    };
    let paints = paints.0.iter().map(paint).collect();
    items.retain(|&item| (item as usize) < first_block);
    Tile::new(bin.key, pack::octree(&voxels.blocked), cells, paints, items)
}

/// The box in which the body's middle may be, in metres.
fn outer_bounds(level: &Level, body: AirBody) -> Bounds {
    let lift = body.upright_height / 2.0;
    let with_room = |extent: Bounds| {
        let room = (extent.size().max_element() * ROOM).greater(8.0 * body.size() + 4.0 * body.voxel);
        // Above all the room that the limits of height ask for.
        let ground = body.max_above_ground.or(body.min_above_ground).unwrap_or(0.0);
        let top =
            (extent.max[1] + ground).greater(body.max_altitude.or(body.min_altitude).unwrap_or(f32::MIN));
        Bounds::new(extent.low() - Vec3::new(room, 0.0, room), extent.high().with_y(top) + room)
    };
    let mut bounds = level.bounds().or(level.extent().map(with_room)).unwrap_or(Bounds::EMPTY);
    bounds.min[1] = body.min_altitude.map_or(bounds.min[1], |least| bounds.min[1].greater(least + lift));
    bounds.max[1] = body.max_altitude.map_or(bounds.max[1], |most| bounds.max[1].lesser(most + lift));
    bounds
}

impl Rules {
    fn new(level: &Level, body: AirBody) -> Result<Self> {
        let expected = format!("at least 1/{WIDEST} of the body's {} m", body.size());
        require("voxel", body.voxel, body.size() / body.voxel <= WIDEST || !body.grows_solids, &expected)?;
        let (radius, half_height) = (body.radius / body.voxel, body.upright_height / 2.0 / body.voxel);
        let growth = match body.upright_height > 0.0 {
            _ if !body.grows_solids => Growth::default(),
            true => Growth { sphere: 0.0, cylinder: radius, half_height },
            false => Growth { sphere: radius, cylinder: 0.0, half_height: 0.0 },
        };
        // The whole is rounded inward, so that no flight leaves it. Its boxes are rounded to the
        // nearest voxel, so that those which touch leave no gap.
        let limit = DVec3::splat(VoxelBox::LIMIT.into());
        let voxel = |corner: Vec3, offset: f64| {
            (corner.as_dvec3() / f64::from(body.voxel) + offset).floor().clamp(-limit, limit).as_ivec3()
        };
        let (outer, graze) = (outer_bounds(level, body), f64::from(GRAZE) * 16.0);
        let whole = VoxelBox { min: voxel(outer.low(), 1.0 - graze), max: voxel(outer.high(), graze) };
        let parts = level.bounds_boxes().iter().map(|part| {
            VoxelBox { min: voxel(part.low(), 0.5), max: voxel(part.high(), 0.5) }.intersection(whole)
        });
        let mut boxes: Vec<_> = if level.bounds_boxes().len() > 1 { parts.collect() } else { vec![whole] };
        boxes.retain(|part| !part.is_empty());
        if boxes.is_empty() {
            return Err(no_air(body));
        }
        let above = |metres: Option<f32>| metres.map(|metres| metres / body.voxel + half_height);
        Ok(Self {
            voxel: body.voxel,
            growth,
            least_above_ground: above(body.min_above_ground),
            most_above_ground: above(body.max_above_ground),
            space: Space { boxes, open_elsewhere: body.max_above_ground.is_none() },
        })
    }

    fn follows_ground(&self) -> bool {
        self.least_above_ground.is_some() || self.most_above_ground.is_some()
    }
}

fn no_air(body: AirBody) -> Error {
    let AirBody { radius, voxel, .. } = body;
    let message = format!(
        "there is nowhere to fly: within the bounds and the limits of height, and outside closed solids, no voxel of \
         {voxel} m has room for a body of radius {radius} m"
    );
    Error::new(ErrorKind::NowhereToGo, message).fixed_by(&[
        "bounds",
        "radius",
        "voxel",
        "scale",
        "closed_solids",
    ])
}
