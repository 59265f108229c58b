//! The bytes of a `.nav` file. `docs/nav-format.md` gives the layout.
//!
//! A file holds tiles as they were baked. What joins them is worked out on loading, which is quick
//! and cannot disagree with them. Reading validates every index.

mod air;
mod bytes;
mod container;
mod ground;
mod level;
mod settings;

use std::collections::BTreeMap;

use bytes::{Stored, damaged, take, verify};
use container::{Entry, Kind, Writer};

use crate::error::Result;
use crate::geometry::Level;
use crate::math::IVec3;
use crate::mesh::NavMesh;
use crate::route::Router;
use crate::volume::NavVolume;
use crate::work::Workers;

const LEVEL: Kind = *b"LEVL";
const GEOMETRY: Kind = *b"geom";
const PROFILE: Kind = *b"PROF";
const MESH: Kind = *b"MESH";
const GROUND_TILE: Kind = *b"GTIL";
const VOLUME: Kind = *b"VOLM";
const AIR_TILE: Kind = *b"ATIL";
const LANDMARKS: Kind = *b"land";
const KINDS: [Kind; 8] = [LANDMARKS, LEVEL, GEOMETRY, PROFILE, MESH, GROUND_TILE, VOLUME, AIR_TILE];

pub(crate) struct Loaded {
    pub(crate) level: Level,
    pub(crate) has_geometry: bool,
    pub(crate) routers: Vec<Router>,
}

pub(crate) fn save(level: &Level, has_geometry: bool, routers: &[Router]) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.add(LEVEL, 0, IVec3::ZERO, |out| level::put_settings(level, out));
    let (mut meshes, mut volumes) = (Vec::<&NavMesh>::new(), Vec::<&NavVolume>::new());
    for (index, router) in routers.iter().enumerate() {
        writer.add(PROFILE, index, IVec3::ZERO, |out| {
            router.profile().put(out);
            router.out_of_date.put(out);
            router.mesh().map(|mesh| number(&mut meshes, mesh, |other| other.is_same(mesh))).put(out);
            router
                .volume()
                .map(|volume| number(&mut volumes, volume, |other| other.is_same(volume)))
                .put(out);
        });
    }
    for (index, mesh) in meshes.into_iter().enumerate() {
        writer.add(MESH, index, IVec3::ZERO, |out| ground::put_mesh(mesh, out));
        writer.add(LANDMARKS, index, IVec3::ZERO, |out| ground::put_landmarks(mesh, out));
        for tile in mesh.source_tiles() {
            writer.add(GROUND_TILE, index, IVec3::new(tile.key.x, 0, tile.key.y), |out| {
                ground::put_tile(tile, out)
            });
        }
    }
    for (index, volume) in volumes.into_iter().enumerate() {
        writer.add(VOLUME, index, IVec3::ZERO, |out| {
            volume.body.put(out);
            volume.space.put(out);
        });
        volume.source_tiles().for_each(|tile| {
            writer.add(AIR_TILE, index, tile.key, |out| air::put_tile(tile, volume.has_geometry(), out))
        });
    }
    if has_geometry {
        writer.add(GEOMETRY, 0, IVec3::ZERO, |out| level::put_geometry(level, out));
    }
    writer.finish()
}

/// The place of `item`, or of its equal, in a list that it is added to if need be.
fn number<'a, T>(list: &mut Vec<&'a T>, item: &'a T, same: impl Fn(&&T) -> bool) -> u32 {
    list.iter().position(same).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    }) as u32
}

pub(crate) fn load(bytes: &[u8]) -> Result<Loaded> {
    let parts = Parts::sort(container::read(bytes)?)?;
    let levels = parts.numbered(LEVEL, |_, input| level::take_settings(input))?;
    let Ok([mut level]) = <[_; 1]>::try_from(levels) else {
        return Err(damaged("it does not describe one level"));
    };
    let has_geometry =
        !parts.numbered(GEOMETRY, |_, input| level::take_geometry(&mut level, input))?.is_empty();
    let workers = Workers::new(1);
    let meshes = parts.numbered(MESH, |index, input| {
        let tiles = parts.each(GROUND_TILE, index, ground::take_tile)?;
        let landmarks =
            parts.each(LANDMARKS, index, |_, input| ground::take_landmarks(input))?.pop().flatten();
        ground::take_mesh(tiles, landmarks, input)
    })?;
    let volumes = parts.numbered(VOLUME, |index, input| {
        let (body, space) = air::take_header(input)?;
        let (hull, geometry) = (space.hull(), has_geometry.then(|| level.triangles.clone()));
        let tiles = parts.each(AIR_TILE, index, |key, input| air::take_tile(key, hull, input))?;
        Ok(NavVolume::from_tiles(body, space, tiles, geometry, &workers))
    })?;
    let routers = parts.numbered(PROFILE, |_, input| {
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
        Ok(router)
    })?;
    Ok(Loaded { level, has_geometry, routers })
}

/// A file's parts by kind and owner, each with its key, in the file's order.
struct Parts<'a>(BTreeMap<(Kind, u32), Vec<Part<'a>>>);

type Part<'a> = (IVec3, &'a [u8]);

impl<'a> Parts<'a> {
    fn sort(parts: Vec<(Entry, &'a [u8])>) -> Result<Self> {
        let mut sorted = BTreeMap::<_, Vec<_>>::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for (Entry { kind, owner, key, .. }, part) in parts {
            if KINDS.contains(&kind) {
                verify(seen.insert((kind, owner, key)), "a part comes twice")?;
                sorted.entry((kind, owner)).or_default().push((key, part));
            } else if !kind[0].is_ascii_lowercase() {
                return Err(container::newer(&format!(
                    "has a part of the kind \"{}\", which this Wayfare does not know",
                    kind.escape_ascii()
                )));
            }
        }
        Ok(Self(sorted))
    }

    /// Reads all parts of one kind and owner. Each must be used up.
    fn each<T>(
        &self,
        kind: Kind,
        owner: u32,
        mut read: impl FnMut(IVec3, &mut &[u8]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let read_whole = |&(key, mut input): &(IVec3, &[u8])| {
            let value = read(key, &mut input)?;
            verify(input.is_empty(), "a part is longer than what it holds").map(|()| value)
        };
        self.0.get(&(kind, owner)).into_iter().flatten().map(read_whole).collect()
    }

    /// Reads the one part of a kind that each owner has, from owner 0 up.
    fn numbered<T>(&self, kind: Kind, mut read: impl FnMut(u32, &mut &[u8]) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for (&(_, owner), parts) in self.0.range((kind, 0)..=(kind, u32::MAX)) {
            verify(
                owner as usize == values.len() && parts.len() == 1,
                "its parts are not numbered in order",
            )?;
            values.extend(self.each(kind, owner, |_, input| read(owner, input))?);
        }
        Ok(values)
    }
}
