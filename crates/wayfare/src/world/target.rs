//! The work of a rebuild: finding new bases for a mesh or a volume, and updating it to a layout.

use std::collections::BTreeMap;
#[cfg(feature = "bake")]
use std::sync::Arc;

use crate::geometry::Layout;
#[cfg(feature = "bake")]
use crate::geometry::{Bounds, IndexedLevel};
use crate::math::Vec3Swizzles;
use crate::mesh::NavMesh;
use crate::route::Data;
use crate::store::NavRegion;
use crate::volume::NavVolume;
use crate::work::Pace;

/// What data is brought up to date with.
#[derive(Clone)]
pub(super) struct Target {
    pub(super) layout: Layout,
    /// None if no tile can be baked again.
    #[cfg(feature = "bake")]
    pub(super) level: Option<Arc<IndexedLevel>>,
    /// Data of an earlier level. It sees neither geometry nor regions come until its next bake.
    pub(super) out_of_date: Data,
    pub(super) arrivals: Vec<NavRegion>,
}

impl Target {
    pub(super) async fn update(&self, mut data: Data, pace: &Pace) -> Data {
        for mesh in &mut data.meshes {
            self.update_mesh(mesh, pace).await;
        }
        for volume in &mut data.volumes {
            self.update_volume(volume, pace).await;
        }
        data
    }

    pub(super) async fn update_mesh(&self, mesh: &mut NavMesh, pace: &Pace) {
        if self.out_of_date.meshes.iter().any(|other| other.is_kin(mesh)) {
            return mesh.update(&self.without_growth(&mesh.layout), Vec::new(), pace).await;
        }
        let mut bases = BTreeMap::new();
        for region in &self.arrivals {
            for tile in region.ground_for(mesh).unwrap_or_default() {
                if !mesh.layout.coverage.covers(tile.key, mesh.tile_side) {
                    pace.spend(2).await;
                    bases.insert(tile.key.to_array(), tile.clone());
                }
            }
        }
        #[cfg(feature = "bake")]
        if let Some(level) = self.level.as_ref().filter(|_| !mesh.is_imported()) {
            let areas =
                self.areas_to_bake(&mesh.layout, mesh.tile_side, |region| region.ground_for(mesh).is_some());
            let baked = mesh.rebake(level, &self.layout, &areas, pace).await;
            bases.extend(baked.into_iter().map(|tile| (tile.key.to_array(), tile)));
        }
        #[cfg(feature = "bake")]
        let before = mesh.jump().map(|_| mesh.clone());
        mesh.update(&self.layout, bases.into_values().collect(), pace).await;
        #[cfg(feature = "bake")]
        if let Some((level, before)) = self.level.as_ref().zip(before) {
            let props = self.layout.differences(&before.layout).into_iter().map(|(_, prop)| prop.bounds);
            let changed = mesh.changed_since(&before).into_iter().chain(props).collect();
            mesh.find_jumps(level, changed, pace).await;
        }
    }

    pub(super) async fn update_volume(&self, volume: &mut NavVolume, pace: &Pace) {
        if self.out_of_date.volumes.iter().any(|other| other.is_kin(volume)) {
            return volume.update(&self.without_growth(&volume.layout), Vec::new(), pace).await;
        }
        let mut bases = BTreeMap::new();
        for region in &self.arrivals {
            for tile in region.air_for(volume).unwrap_or_default() {
                if !volume.layout.coverage.covers(tile.key.xz(), volume.tile_side()) {
                    pace.spend(2).await;
                    bases.insert(tile.key.to_array(), (tile.key, Some(tile.clone())));
                }
            }
        }
        #[cfg(feature = "bake")]
        if let Some(level) = &self.level {
            if self.arrivals.is_empty() {
                volume.outgrow(level, &self.layout, pace).await;
            }
            let areas = self
                .areas_to_bake(&volume.layout, volume.tile_side(), |region| region.air_for(volume).is_some());
            let baked = volume.rebake(level, &self.layout, &areas, pace).await;
            bases.extend(baked.into_iter().map(|base| (base.0.to_array(), base)));
        }
        volume.update(&self.layout, bases.into_values().collect(), pace).await;
    }

    /// The layout, with no more loaded than an old one has.
    fn without_growth(&self, old: &Layout) -> Layout {
        Layout {
            coverage: old.coverage.combined(&self.layout.coverage, |was, is| was && is),
            ..self.layout.clone()
        }
    }

    /// For data of an old layout, where the geometry is not what it was baked with, or what the regions
    /// that `serve` it were, and what is now loaded but comes from none of those.
    #[cfg(feature = "bake")]
    fn areas_to_bake(
        &self,
        old: &Layout,
        tile_side: f64,
        serves: impl Fn(&NavRegion) -> bool,
    ) -> Vec<Bounds> {
        /// A tile reaches half its side past its region, and sees a body's size past that: four sides at most.
        const REACH: f32 = 5.0;
        let mut areas = self.layout.changed_geometry(old);
        let mut unserved = self.layout.coverage.combined(&old.coverage, |is, was| is && !was);
        for region in self.arrivals.iter().filter(|region| serves(region)) {
            let near = region.coverage.hull().grown(crate::math::Vec3::splat(REACH * tile_side as f32));
            let changed = self.layout.changed_geometry(&region.outline.layout).into_iter();
            areas.extend(changed.filter(|area| area.touches(&near)).map(|area| area.intersection(near)));
            unserved = unserved.combined(&region.coverage, |is, comes| is && !comes);
        }
        areas.extend(unserved.boxes());
        areas
    }
}
