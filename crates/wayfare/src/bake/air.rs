//! Bakes the air: from triangles to blocked voxels, to an octree and the cells of open space.

use super::bins::{Bin, Bins, Tiling};
use super::diagnosis::with_causes;
use super::{BakeOptions, BakeReport, Job};
use crate::error::{Error, ErrorKind, Result, require};
use crate::geometry::footprint::GRAZE;
use crate::geometry::{Bounds, IndexedLevel, Layout, Level};
use crate::math::{Compare, DVec3, IVec3, Vec3, Vec3Swizzles, distinct};
use crate::profile::AirBody;
use crate::volume::{
    Base, NavVolume, Paints, Rules, Space, TILE, Tile, VolumeGrid, VoxelBox, Voxels, ragged_tiles, voxels_of,
};
use crate::work::Pace;

/// The largest body, in voxels from its middle to its side.
const WIDEST: f32 = 128.0;

/// Without bounds, fliers get this share of the level's longest side above and around it.
const ROOM: f32 = 0.2;

/// The size that warnings judge a level against, in metres. A flier's own says little about that.
const PERSON: f32 = 1.8;

/// Bytes that a surface across a whole tile usually leaves in the result.
const BYTES_PER_SHEET: u64 = 3000;

/// Microseconds that a tile with few triangles takes.
const TILE_COST: usize = 80;

pub(super) fn grid(level: &Level, body: AirBody) -> Result<VolumeGrid> {
    Ok(VolumeGrid::new(body.voxel, &space(level, outer_bounds(level, level.geometry_bounds(), body), body)?))
}

pub(super) async fn bake(job: &Job<'_>, body: AirBody) -> Result<(NavVolume, BakeReport)> {
    let (level, bounds) = (job.level, outer_bounds(job.level, job.extent, body));
    let rules = Rules::new(body, space(level, bounds, body)?);
    let boxes = boxes_of(level);
    let tiling = Tiling {
        cell: body.voxel,
        cells: TILE,
        boxes: Some(&boxes),
        margin: rules.margin(),
        rise: rise(&rules),
        bounds,
        bytes_per_sheet: BYTES_PER_SHEET as f64,
        setting: "voxel_size",
    };
    let ragged = || ragged_tiles(&rules.space, (job.memory_limit / BYTES_PER_SHEET) as usize);
    let (bins, diagnosis) = Bins::sort(job, &tiling, PERSON, ragged).await?;
    let tiles = job.bake_tiles(&bins, TILE_COST, |voxels, bin| bake_tile(voxels, level, &rules, bin)).await?;
    let warnings = diagnosis.warnings(level, false);
    let mut volume = NavVolume::empty(body, rules.space, Some(level.triangles.clone()));
    volume
        .update(&job.layout, tiles.into_iter().map(|tile| (tile.key, Some(tile))).collect(), job.pace)
        .await;
    if level.cleanup().closed_solids {
        // Blocks are solid through and through in the voxels already.
        volume.label_buried(|points| level.shells.bury(&level.triangles, &[], points), job.pace).await;
    }
    if volume.has_room() || job.may_be_empty {
        Ok((volume, BakeReport { warnings }))
    } else {
        Err(with_causes(no_air(body), &warnings))
    }
}

impl NavVolume {
    /// Bakes the level again within wider bounds, if it has set none and new geometry does not fit in these.
    /// The layout's props are then still to be added. If that bake is refused, the bounds stay.
    pub(crate) async fn outgrow(&mut self, level: &Level, layout: &Layout, pace: &Pace) {
        let (body, room) = (self.body, VolumeGrid::new(self.body.voxel, &self.bounds).bounds);
        // Geometry that is merely sunk into the floor needs no air round its foot.
        let room = Bounds::new(room.low() - Vec3::Y * least_room(body), room.high());
        let fits =
            |added: &Bounds| room.union(added.grown(Vec3::splat(2.0 * (body.size() + body.voxel)))) == room;
        if level.bounds().is_some() || layout.changed_geometry(&self.layout).iter().all(fits) {
            return;
        }
        let options = BakeOptions::new();
        let Ok(job) = Job::new(level, layout, &options, pace) else { return };
        let is_wider = |wider: Space| !wider.hull().is_covered_by(&[self.bounds.hull()]);
        if space(level, outer_bounds(level, job.extent, body), body).is_ok_and(is_wider)
            && let Ok((wider, _)) = bake(&job, body).await
            && layout.props.iter().all(|(_, prop)| wider.check_room_for(prop.bounds).is_ok())
        {
            self.become_like(wider);
        }
    }

    /// Bakes again the tiles that geometry in some boxes would touch, with a layout's geometry props.
    pub(crate) async fn rebake(
        &self,
        level: &IndexedLevel,
        layout: &Layout,
        areas: &[Bounds],
        pace: &Pace,
    ) -> Vec<Base> {
        let rules = Rules::new(self.body, (*self.bounds).clone());
        let (margin, rise) = (rules.margin(), Vec3::Y * rise(&rules));
        let near = |area: &Bounds| {
            self.keys_in(self.voxels_near(Bounds::new(area.low(), area.high() + rise), margin))
        };
        let is_loaded = |key: &IVec3| layout.coverage.covers(key.xz(), self.tile_side());
        let keys = distinct(areas.iter().flat_map(near).filter(is_loaded).map(|key| key.to_array()));
        let reach = |&key: &[i32; 3]| {
            let bounds = self.box_of(key.into()).grown(Vec3::splat(margin));
            Bounds::new(bounds.low() - rise, bounds.high())
        };
        let reaches: Vec<_> = keys.iter().map(reach).collect();
        let overlays = layout.overlays(&reaches);
        let rebake = |voxels: &mut Voxels, place: usize| {
            let (key, levels) =
                (IVec3::from(keys[place]), [&[level], &overlays[place].geometry[..]].concat());
            let (excerpt, own) = IndexedLevel::excerpt(&levels, &reaches[place], |_| true);
            let (count, triangles) = (excerpt.triangles.indices.len(), &excerpt.triangles);
            let items = [(key, (0..(count + boxes_of(&excerpt).len()) as u32).collect())];
            let tile = bake_tile(voxels, &excerpt, &rules, &Bin::new(&items)).map(|mut tile| {
                tile.added_triangles =
                    (own.len()..count).map(|triangle| triangles.corners(triangle)).collect();
                tile.triangles = own;
                if level.cleanup().closed_solids {
                    tile.buried = IndexedLevel::bury(&levels, &tile.region_points(rules.voxel));
                }
                tile
            });
            (key, tile)
        };
        pace.map(keys.len(), |_| 2 * TILE_COST, rebake).await
    }
}

/// What is not a triangle, in the order that [`bake_tile`] relies on.
fn boxes_of(level: &Level) -> Vec<Bounds> {
    let prisms = level.blockers.iter().chain(level.zones.iter().map(|(prism, _)| prism));
    level.blocks.iter().copied().chain(prisms.map(|prism| prism.bounds())).collect()
}

/// The metres above the ground that it decides on.
fn rise(rules: &Rules) -> f32 {
    rules.most_above_ground.or(rules.least_above_ground).map_or(0.0, |voxels| voxels * rules.voxel)
}

fn bake_tile(voxels: &mut Voxels, level: &Level, rules: &Rules, bin: &Bin) -> Option<Tile> {
    let (corner, frame) = (bin.key * TILE, rules.frame(bin.key));
    if rules.space.hull_within(VoxelBox::cube(corner, TILE)).is_empty() {
        return None;
    }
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
    let mut tile = voxels.to_tile(bin.key, &paints)?;
    items.retain(|&item| (item as usize) < first_block);
    tile.triangles = items;
    Some(tile)
}

/// The metres that fliers have round a small level.
fn least_room(body: AirBody) -> f32 {
    8.0 * body.size() + 4.0 * body.voxel
}

/// The box in which the body's middle may be, in metres. `extent` holds all the geometry.
fn outer_bounds(level: &Level, extent: Option<Bounds>, body: AirBody) -> Bounds {
    let lift = body.upright_height / 2.0;
    let with_room = |extent: Bounds| {
        let room = (extent.size().max_element() * ROOM).greater(least_room(body));
        // Above all the room that the limits of height ask for.
        let ground = body.max_above_ground.or(body.min_above_ground).unwrap_or(0.0);
        let top =
            (extent.max[1] + ground).greater(body.max_altitude.or(body.min_altitude).unwrap_or(f32::MIN));
        Bounds::new(extent.low() - Vec3::new(room, 0.0, room), extent.high().with_y(top) + room)
    };
    let mut bounds = level.bounds().or(extent.map(with_room)).unwrap_or(Bounds::EMPTY);
    bounds.min[1] = body.min_altitude.map_or(bounds.min[1], |least| bounds.min[1].greater(least + lift));
    bounds.max[1] = body.max_altitude.map_or(bounds.max[1], |most| bounds.max[1].lesser(most + lift));
    bounds
}

/// The level's bounds in voxels, within the outer ones.
fn space(level: &Level, outer: Bounds, body: AirBody) -> Result<Space> {
    let expected = format!("at least 1/{WIDEST} of the body's {} m", body.size());
    require("voxel_size", body.voxel, body.size() / body.voxel <= WIDEST || !body.grows_solids, &expected)?;
    // The whole is rounded inward, so that no flight leaves it. Its boxes are rounded to the
    // nearest voxel, so that those which touch leave no gap.
    let limit = DVec3::splat(VoxelBox::LIMIT.into());
    let voxel = |corner: Vec3, offset: f64| {
        (corner.as_dvec3() / f64::from(body.voxel) + offset).floor().clamp(-limit, limit).as_ivec3()
    };
    let graze = f64::from(GRAZE) * 16.0;
    let whole = VoxelBox { min: voxel(outer.low(), 1.0 - graze), max: voxel(outer.high(), graze) };
    let parts = level.bounds_boxes().iter().map(|part| {
        VoxelBox { min: voxel(part.low(), 0.5), max: voxel(part.high(), 0.5) }.intersection(whole)
    });
    let mut boxes: Vec<_> = if level.bounds_boxes().len() > 1 { parts.collect() } else { vec![whole] };
    boxes.retain(|part| !part.is_empty());
    if boxes.is_empty() {
        return Err(no_air(body));
    }
    Ok(Space { boxes, open_elsewhere: body.max_above_ground.is_none() })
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
        "voxel_size",
        "scale",
        "closed_solids",
    ])
}
