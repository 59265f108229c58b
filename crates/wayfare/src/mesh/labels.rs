//! What is worked out over all tiles: what connects with what, and what is ignored.

use std::sync::Arc;

use super::NavMesh;
use crate::area::{Filter, Mark};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Cleanup;
use crate::handle::Address;
use crate::math::{Lists, distinct};
use crate::search::DistrictWalk;
use crate::work::{Pace, finish};

/// What seeds and the least size of an island leave. They are judged without the props, or a door that
/// shuts would take the ground from under all who are behind it.
#[derive(Clone)]
pub(super) struct Selection {
    bare: Arc<NavMesh>,
    /// For each of its components, whether the cleanup keeps it, and whether it is large enough to.
    chosen: Arc<[(bool, bool)]>,
    /// And whether it is kept, which links and jumps add to.
    kept: Arc<[bool]>,
}

impl Selection {
    #[inline]
    fn component(&self, mesh: &NavMesh, polygon: Address) -> usize {
        let parent = mesh.source(polygon.tile as usize).parent(polygon.index as usize);
        self.bare.component(Address::new(polygon.tile as usize, parent))
    }
}

impl NavMesh {
    /// What is ignored.
    pub fn cleanup(&self) -> Cleanup {
        let seeds = self.cleanup.seeds.iter().map(|&seed| self.origin.point_out(seed));
        Cleanup { seeds: seeds.collect(), ..*self.cleanup }
    }

    /// Changes what is ignored. It is an error if that leaves nothing, and the mesh then stays as it was.
    pub fn set_cleanup(&mut self, mut cleanup: Cleanup) -> Result<()> {
        cleanup.check()?;
        cleanup.seeds.iter_mut().for_each(|seed| *seed = self.origin.to_level((*seed).into()).into());
        let mut changed = Self { cleanup: Arc::new(cleanup), selection: None, ..self.clone() };
        finish(changed.select(&Pace::alone()));
        changed.require_ground()?;
        *self = changed;
        Ok(())
    }

    /// A mesh that is loaded in part may have none.
    pub(crate) fn require_ground(&self) -> Result<()> {
        let Cleanup { closed_solids, ref seeds, min_island } = *self.cleanup;
        let (setting, cause) = if self.addresses().next().is_some() || !self.layout.coverage.is_whole() {
            return Ok(());
        } else if closed_solids && self.districts.traits().iter().all(|traits| traits.is_inside_solid()) {
            ("closed_solids", "all the ground is inside a closed solid; if that is a room or a sky box, turn its faces inward or leave it out".into())
        } else if !seeds.is_empty() {
            ("seeds", "no seed is on the ground; move them to where the body can stand".into())
        } else {
            ("min_island", format!("every island is smaller than {min_island} square metres; lower that"))
        };
        Err(Error::new(ErrorKind::NowhereToGo, format!("there is nowhere to walk: {cause}"))
            .fixed_by(&[setting]))
    }

    /// Makes the selection, if the cleanup needs one and there is none.
    pub(super) async fn select(&mut self, pace: &Pace) {
        let Cleanup { ref seeds, min_island, .. } = *self.cleanup;
        if self.selection.is_none() && (!seeds.is_empty() || min_island > 0.0) {
            let bare = self.bare(pace).await;
            // What goes on into a missing region may be large there, or have its seed there.
            let is_partial = !self.layout.coverage.is_whole();
            let components = bare.districts.square_metres().into_iter().zip(bare.districts.traits());
            let mut chosen: Vec<_> = components
                .map(|(size, traits)| {
                    (
                        (size >= min_island && seeds.is_empty()) || (traits.loose && is_partial),
                        size >= min_island,
                    )
                })
                .collect();
            for &seed in seeds {
                if let Some(spot) = bare.nearest_spot(seed.into(), bare.default_extents(), &Filter::new()) {
                    chosen[bare.component(spot.polygon)].0 = true;
                }
            }
            self.selection =
                Some(Selection { bare: bare.into(), chosen: chosen.into(), kept: Arc::default() });
        }
        self.admit_ground(None);
    }

    /// Whether seeds or the least size of an island leave some ground out.
    pub(crate) fn is_selective(&self) -> bool {
        self.selection.is_some()
    }

    /// Keeps the ground that some links attach to as well, or with none only what the cleanup does. Then it adds
    /// what jumps lead to from there, unless that is too small.
    pub(crate) fn admit_ground(&mut self, linked: Option<&[Address]>) {
        let Some(selection) = &self.selection else { return };
        let mut kept: Vec<_> = match linked {
            Some(linked)
                if linked.iter().all(|&polygon| selection.kept[selection.component(self, polygon)]) =>
            {
                return;
            }
            Some(_) => selection.kept.to_vec(),
            None => selection.chosen.iter().map(|(is_chosen, _)| *is_chosen).collect(),
        };
        linked.into_iter().flatten().for_each(|&polygon| kept[selection.component(self, polygon)] = true);
        if let Some(jumps) = self.jumps.as_ref().filter(|_| !self.cleanup.seeds.is_empty()) {
            let ends =
                (0..self.tiles.len()).flat_map(|slot| jumps.of_tile(slot)).map(|takeoff| takeoff.polygons);
            let pairs = distinct(ends.map(|ends| ends.map(|polygon| selection.component(self, polygon))));
            let onward = Lists::from_pairs(kept.len(), pairs.iter().map(|&[from, to]| (from as u32, to)));
            let mut pending: Vec<_> = (0..kept.len()).filter(|&component| kept[component]).collect();
            while let Some(component) = pending.pop() {
                let large = onward.get(component).iter().filter(|&&next| selection.chosen[next].1);
                pending.extend(large.filter(|&&next| !std::mem::replace(&mut kept[next], true)));
            }
        }
        self.selection = Some(Selection { kept: kept.into(), ..selection.clone() });
    }

    /// Whether the two surely ignore the same ground.
    pub(crate) fn has_selection_of(&self, other: &Self) -> bool {
        let [own, other] =
            [self, other].map(|mesh| mesh.selection.as_ref().map(|selection| selection.kept.as_ptr()));
        own == other
    }

    /// The share of all the ground that is ignored for being inside a solid.
    #[cfg(feature = "bake")]
    pub(crate) fn buried_share(&self) -> f32 {
        let sizes = self.districts.square_metres();
        let components = sizes.iter().zip(self.districts.traits());
        let buried = components.filter(|(_, traits)| traits.is_inside_solid() && self.cleanup.closed_solids);
        buried.map(|(size, _)| size).sum::<f32>() / sizes.iter().sum::<f32>()
    }

    /// Below [`number_count`](Self::number_count).
    #[inline]
    pub(crate) fn polygon_number(&self, polygon: Address) -> usize {
        (self.tiles[polygon.tile as usize].numbers.first + polygon.index) as usize
    }

    /// Likewise.
    #[inline]
    pub(super) fn first_side_number(&self, polygon: Address) -> u32 {
        self.tiles[polygon.tile as usize].numbers.first + self.record(polygon).first_side
    }

    #[inline]
    pub(super) fn region(&self, polygon: Address) -> Address {
        Address { index: self.record(polygon).region, ..polygon }
    }

    #[inline]
    pub(crate) fn component(&self, polygon: Address) -> usize {
        self.districts.component(self.region(polygon))
    }

    /// Whether a query may start on a polygon: it is not ignored, and the filter passes it.
    #[inline]
    pub(crate) fn is_usable(&self, polygon: Address, filter: &Filter) -> bool {
        let is_selected = |selection: &Selection| selection.kept[selection.component(self, polygon)];
        filter.passes(self.mark_of(polygon).flags)
            && !self.is_inside_solid(polygon)
            && self.selection.as_ref().is_none_or(is_selected)
    }

    pub(crate) fn has_buried_ground(&self) -> bool {
        self.cleanup.closed_solids && self.districts.traits().iter().any(|traits| traits.buried)
    }

    /// Whether it is ignored for being inside a closed solid.
    #[inline]
    pub(crate) fn is_inside_solid(&self, polygon: Address) -> bool {
        self.cleanup.closed_solids && self.districts.traits()[self.component(polygon)].is_inside_solid()
    }

    #[inline]
    pub(crate) fn district(&self, polygon: Address) -> u32 {
        self.districts.district(self.region(polygon))
    }

    /// Every mark that some polygon has.
    pub(super) fn marks(&self) -> &[Mark] {
        self.districts.marks()
    }

    /// A test of which polygons can be reached from a usable one.
    pub(crate) fn reachable_from<'a>(
        &'a self,
        start: Address,
        filter: &Filter,
        walk: &'a mut DistrictWalk,
    ) -> impl Fn(Address) -> bool + use<'a> {
        let reachable = self.districts.reachable_from(self.region(start), filter, walk);
        move |polygon| reachable(self.region(polygon))
    }
}
