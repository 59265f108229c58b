//! The bytes of a `.nav` file. `docs/nav-format.md` gives the layout.
//!
//! A file holds tiles as they were baked. Props are cut into them and they are joined on loading, which
//! is quick and cannot disagree with them. Reading validates every index.

mod air;
pub(crate) mod bytes;
mod container;
mod crowd;
mod file;
mod flock;
mod ground;
mod ids;
mod level;
mod links;
mod parts;
mod path;
mod props;
mod settings;

use std::sync::Arc;

use bytes::{Stored, damaged, take, verify};
pub(crate) use container::newer;
use container::{Source, Writer};
use file::Tiles;
pub use file::{NavFile, NavRegion};
pub(crate) use ground::{put_landmarks, take_landmarks};
pub(crate) use level::stamp_of;
use parts::{
    AIR_TILE, GEOMETRY, GROUND_TILE, LANDMARKS, LAYOUT, LEVEL, LINKS, MESH, PROFILE, Parts, RUN, SLOTS,
    VOLUME,
};
pub(crate) use props::{put_prop_changes, take_prop_changes};

use crate::error::Result;
use crate::geometry::{Coverage, IndexedLevel, Layout};
use crate::link::LinkTable;
use crate::math::{IVec3, Vec3Swizzles};
use crate::mesh::NavMesh;
use crate::route::{Data, Router};
use crate::volume::NavVolume;
use crate::work::{Pace, finish};

/// All that a file holds.
#[derive(Clone)]
pub(crate) struct Contents {
    pub(crate) level: Arc<IndexedLevel>,
    pub(crate) has_geometry: bool,
    /// A checksum of the geometry that was baked, which tells the regions of two levels apart.
    pub(crate) stamp: u32,
    pub(crate) layout: Layout,
    pub(crate) links: LinkTable,
    pub(crate) routers: Vec<Router>,
    /// What the routers have, in the file's order.
    pub(crate) data: Data,
}

/// The data must be up to date with the layout. With the bytes of a `run`, the file is a saved state.
pub(crate) fn save(
    Contents { level, has_geometry, stamp, layout, links, routers, data }: &Contents,
    run: Option<&[u8]>,
) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.add(LEVEL, 0, IVec3::ZERO, |out| {
        level::put_settings(level, out);
        stamp.put(out);
    });
    writer.add(LAYOUT, 0, IVec3::ZERO, |out| props::put_layout(layout, out));
    writer.add(LINKS, 0, IVec3::ZERO, |out| links.put(out));
    for (index, router) in routers.iter().enumerate() {
        writer.add(PROFILE, index, IVec3::ZERO, |out| {
            router.profile().put(out);
            router.out_of_date.put(out);
            data.places_of(router).into_iter().for_each(|place| place.put(out));
        });
    }
    for (index, mesh) in data.meshes.iter().enumerate() {
        writer.add(MESH, index, IVec3::ZERO, |out| ground::put_mesh(mesh, out));
        writer.add(LANDMARKS, index, IVec3::ZERO, |out| ground::put_landmarks(mesh, out));
        if run.is_some() {
            writer.add(SLOTS, index, IVec3::ZERO, |out| mesh.slots().put(out));
        }
        for (tile, leaps) in mesh.stored_tiles() {
            writer.add(GROUND_TILE, index, IVec3::new(tile.key.x, 0, tile.key.y), |out| {
                ground::put_tile(tile, leaps, out)
            });
        }
    }
    for (index, volume) in data.volumes.iter().enumerate() {
        writer.add(VOLUME, index, IVec3::ZERO, |out| {
            volume.body.put(out);
            volume.bounds.put(out);
        });
        for tile in volume.base_tiles() {
            writer.add(AIR_TILE, index, tile.key, |out| air::put_tile(tile, volume.has_geometry(), out))
        }
    }
    if *has_geometry {
        writer.add(GEOMETRY, 0, IVec3::ZERO, |out| level::put_geometry(level, out));
    }
    if let Some(run) = run {
        writer.add(RUN, 0, IVec3::ZERO, |out| out.extend(run));
    }
    writer.finish()
}

impl Contents {
    /// Whether the two have the same props and links, and their meshes the same edits and cleanup.
    pub(crate) fn has_changes_of(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|contents| {
            let mut bytes = Vec::new();
            props::put_layout(
                &Layout { coverage: Coverage::default(), ..contents.layout.clone() },
                &mut bytes,
            );
            contents.links.put(&mut bytes);
            contents.data.meshes.iter().for_each(|mesh| ground::put_mesh(mesh, &mut bytes));
            bytes
        });
        own == other
    }
}

/// Reads a whole file, and verifies every part. A saved state also gives the bytes of its run.
pub(crate) fn load(bytes: &[u8]) -> Result<(Contents, Option<Vec<u8>>)> {
    let (parts, source, pace) = (Parts::read(&bytes)?, &bytes as &dyn Source, Pace::alone());
    let mut contents = read_outline(&parts, source)?;
    let Tiles { ground, air } = read_tiles(&parts, source, &contents, &Coverage::default())?;
    parts.verify_rest(source, ground.len(), air.len())?;
    let Contents { layout, data, routers, .. } = &mut contents;
    for (index, (mesh, tiles)) in data.meshes.iter_mut().zip(ground).enumerate() {
        let mut stored =
            parts.each(source, (LANDMARKS, index), |_| true, |_, input| ground::take_landmarks(input))?;
        if let Some(slots) =
            parts.each(source, (SLOTS, index), |_| true, |_, input| ground::take_slots(input))?.pop()
        {
            mesh.reserve_slots(&slots);
        }
        finish(mesh.update(layout, tiles, &pace));
        match stored.pop().flatten() {
            Some(landmarks) => mesh.restore_landmarks(landmarks),
            None => finish(mesh.survey(&pace)),
        }
    }
    for (volume, tiles) in data.volumes.iter_mut().zip(air) {
        finish(volume.update(layout, tiles.into_iter().map(|tile| (tile.key, Some(tile))).collect(), &pace));
    }
    routers.iter_mut().for_each(|router| data.hand_to(router));
    Ok((contents, parts.numbered(source, RUN, |input| Ok(std::mem::take(input).to_vec()))?.pop()))
}

/// All but the tiles and the landmarks. Nothing of the data is loaded.
fn read_outline(parts: &Parts, source: &dyn Source) -> Result<Contents> {
    let levels = parts.numbered(source, LEVEL, |input| Ok((level::take_settings(input)?, take(input)?)))?;
    let layouts = parts.numbered(source, LAYOUT, props::take_layout)?;
    let (Ok([(mut level, stamp)]), Ok([layout])) = (<[_; 1]>::try_from(levels), <[_; 1]>::try_from(layouts))
    else {
        return Err(damaged("it does not describe one level"));
    };
    let has_geometry =
        !parts.numbered(source, GEOMETRY, |input| level::take_geometry(&mut level, input))?.is_empty();
    let links = parts.numbered(source, LINKS, take)?.pop().unwrap_or_default();
    let mut meshes: Vec<NavMesh> = parts.numbered(source, MESH, ground::take_mesh)?;
    meshes.iter_mut().filter(|_| !has_geometry).for_each(NavMesh::freeze_jumps);
    let volumes = parts.numbered(source, VOLUME, |input| {
        let (body, bounds) = air::take_header(input)?;
        Ok(NavVolume::empty(body, bounds, has_geometry.then(|| level.triangles.clone())))
    })?;
    let routers = parts.numbered(source, PROFILE, |input| {
        let in_profile = |error| damaged(&format!("in a profile, {error}"));
        let mut router = Router::new(take(input)?).map_err(in_profile)?;
        router.out_of_date = take(input)?;
        let missing = || damaged("a profile's data is missing");
        if let Some(index) = take::<Option<u32>>(input)? {
            router = router
                .with_mesh(meshes.get(index as usize).ok_or_else(missing)?.clone())
                .map_err(in_profile)?;
        }
        if let Some(index) = take::<Option<u32>>(input)? {
            router = router
                .with_volume(volumes.get(index as usize).ok_or_else(missing)?.clone())
                .map_err(in_profile)?;
        }
        router.check_room_for_all(&layout).map_err(in_profile)?;
        Ok(router)
    })?;
    let data = Data { meshes, volumes };
    let used = Data::of(&routers);
    verify(
        (used.meshes.len(), used.volumes.len()) == (data.meshes.len(), data.volumes.len()),
        "some data belongs to no profile",
    )?;
    Ok(Contents { level: Arc::new(level.into()), has_geometry, stamp, layout, links, routers, data })
}

fn read_tiles(parts: &Parts, source: &dyn Source, outline: &Contents, wanted: &Coverage) -> Result<Tiles> {
    let is_in = |side: f64| {
        let ranges = wanted.tiles(side);
        let holds = |[first, end]: [crate::math::IVec2; 2], key: IVec3| {
            (key.xz().cmpge(first) & key.xz().cmplt(end)).all()
        };
        move |key: IVec3| wanted.is_whole() || ranges.iter().any(|&range| holds(range, key))
    };
    let ground = outline.data.meshes.iter().enumerate().map(|(index, mesh)| {
        parts.each(source, (GROUND_TILE, index), is_in(mesh.tile_side), |key, input| {
            verify(key.y == 0, "a tile of the ground is malformed")
                .and_then(|()| ground::take_tile(key, input))
        })
    });
    let air = outline.data.volumes.iter().enumerate().map(|(index, volume)| {
        let hull = volume.bounds.hull();
        parts.each(source, (AIR_TILE, index), is_in(volume.tile_side()), |key, input| {
            air::take_tile(key, hull, input)
        })
    });
    Ok(Tiles { ground: ground.collect::<Result<_>>()?, air: air.collect::<Result<_>>()? })
}
