//! The meshes and volumes that several routers have between them.

use super::Router;
use crate::error::Result;
use crate::geometry::{Layout, Prop};
use crate::mesh::NavMesh;
use crate::volume::NavVolume;

/// Each once, however many routers share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Data {
    pub(crate) meshes: Vec<NavMesh>,
    pub(crate) volumes: Vec<NavVolume>,
}

impl Data {
    /// Of several snapshots of one mesh or volume, the first counts.
    pub(crate) fn of<'a>(routers: impl IntoIterator<Item = &'a Router>) -> Self {
        let mut data = Self::default();
        for router in routers {
            let [mesh, volume] = data.places_of(router);
            data.meshes.extend(router.mesh().filter(|_| mesh.is_none()).cloned());
            data.volumes.extend(router.volume().filter(|_| volume.is_none()).cloned());
        }
        data
    }

    /// Where a snapshot of a router's mesh is, and one of its volume.
    pub(crate) fn places_of(&self, router: &Router) -> [Option<usize>; 2] {
        [
            router.mesh().and_then(|own| self.meshes.iter().position(|mesh| mesh.is_kin(own))),
            router.volume().and_then(|own| self.volumes.iter().position(|volume| volume.is_kin(own))),
        ]
    }

    /// Gives a router these snapshots of its data, as far as there are some.
    pub(crate) fn hand_to(&self, router: &mut Router) {
        let [mesh, volume] = self.places_of(router);
        mesh.into_iter().for_each(|place| router.mesh = Some(self.meshes[place].clone()));
        volume.into_iter().for_each(|place| router.volume = Some(self.volumes[place].clone()));
        router.set_origin(router.origin());
    }
}

impl Router {
    /// Refuses a prop that its data cannot take.
    pub(crate) fn check_room_for(&self, prop: &Prop) -> Result<()> {
        if let Some(mesh) = self.mesh().filter(|mesh| prop.is_geometry() && !mesh.is_imported()) {
            mesh.check_room_for(prop.bounds)?;
        }
        self.volume().map_or(Ok(()), |volume| volume.check_room_for(prop.bounds))
    }

    pub(crate) fn check_room_for_all(&self, layout: &Layout) -> Result<()> {
        layout.props.iter().try_for_each(|(_, prop)| self.check_room_for(prop))
    }
}
