//! Changing the areas and flags of a finished mesh. Snapshots taken before keep the old ones.

use std::sync::Arc;

use super::NavMesh;
use crate::area::Mark;
use crate::error::Result;
use crate::geometry::{Prism, Zone};
use crate::handle::PolygonId;
use crate::work::Workers;

impl NavMesh {
    /// Gives polygons another area and other flags, as when a door is locked. Their ids stay valid.
    ///
    /// It takes one pass over the mesh's regions however many are changed. After an error none is.
    pub fn set_marks(
        &mut self,
        polygons: impl IntoIterator<Item = PolygonId>,
        mark: impl Into<Mark>,
    ) -> Result<()> {
        let mark = mark.into();
        let mut addresses =
            polygons.into_iter().map(|polygon| self.address_of(polygon)).collect::<Result<Vec<_>>>()?;
        addresses.sort_unstable();
        for same_tile in addresses.chunk_by(|a, b| a.tile == b.tile) {
            let slot = same_tile[0].tile as usize;
            let tile = Arc::make_mut(&mut Arc::make_mut(&mut self.tiles)[slot]);
            for index in same_tile.iter().map(|address| address.index as usize) {
                (tile.polygons[index].mark, Arc::make_mut(&mut tile.source).faces[index].mark) = (mark, mark);
            }
            tile.find_regions(slot);
        }
        self.relabel();
        Ok(())
    }

    /// Cuts the polygons along a zone, and marks those inside it. Ids of polygons in the tiles that
    /// are cut go stale. It joins the whole mesh again, so mark many zones through the level instead.
    pub fn mark_zone(&mut self, zone: &Zone, mark: impl Into<Mark>) -> Result<()> {
        let mark = mark.into();
        self.mark_prisms(
            &zone.prisms_in_level(self.origin)?.into_iter().map(|prism| (prism, mark)).collect::<Vec<_>>(),
        );
        Ok(())
    }

    pub(crate) fn mark_prisms(&mut self, prisms: &[(Prism, Mark)]) {
        if !prisms.is_empty() {
            let mut tiles: Vec<_> = self.source_tiles().cloned().collect();
            tiles.iter_mut().for_each(|tile| tile.mark_prisms(prisms, self.tolerance));
            self.replace_tiles(tiles, None, &Workers::new(1));
        }
    }
}
