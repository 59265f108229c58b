//! The meshes and volumes that several routers have between them.

use super::Router;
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
