//! Attaching placed links to a mesh, and keeping them attached while either changes.

use std::sync::Arc;

use super::{Hop, Network, Placed, Source, Span};
use crate::geometry::{Bounds, BoxTree, Link, LinkEnd};
use crate::handle::{Arena, Key, LinkId};
use crate::math::{Compare, Vec3, ceil};
use crate::mesh::{NavMesh, Spot};
use crate::path::Course;

/// A link between edges is so many ways side by side at most, and otherwise one for each body's width.
const MOST_LANES: i32 = 33;

impl Network {
    /// Brings the network of the profile with an index up to date. It is None if there are no links and no jumps.
    /// The mesh is made to keep the ground that links attach to.
    pub(crate) fn update(
        network: &mut Option<Arc<Self>>,
        placed: &Arena<Placed>,
        mesh: &mut NavMesh,
        profile: u32,
        jumps: bool,
    ) {
        let jumps = jumps && mesh.jumps.is_some();
        let is_current = |old: &Arc<Self>| {
            old.placed.is_same(placed)
                && old.mesh.is_same(mesh)
                && old.mesh.has_selection_of(mesh)
                && old.mesh.has_jumps_of(mesh)
        };
        if network.as_ref().is_some_and(is_current) {
            return;
        } else if !jumps && placed.iter().next().is_none() {
            return network.take().into_iter().for_each(|_| mesh.admit_ground(None));
        }
        let fresh = || Self::without_links(mesh, jumps);
        let mut new =
            network.take().filter(|old| old.mesh.is_kin(mesh)).map_or_else(fresh, Arc::unwrap_or_clone);
        let (stale, only_adds) = new.stale_links(placed, mesh);
        let is_first = new.placed.iter().next().is_none();
        if !stale.is_empty()
            || !new.placed.is_same(placed)
            || !new.mesh.districts.is_numbered_as(&mesh.districts)
        {
            new.index = Arc::default();
        }
        new.attach_again(&stale, placed, mesh, profile);
        if mesh.is_selective() {
            new.admit_linked_ground(mesh, (only_adds && !is_first).then_some(&stale));
        }
        (new.placed, new.mesh) = (placed.clone(), mesh.clone());
        *network = Some(new.into());
    }

    fn without_links(mesh: &NavMesh, jumps: bool) -> Self {
        let kinds = mesh.jumps.as_ref().filter(|_| jumps).map(|jumps| Self::kinds_of_jump(jumps.jump.mark));
        Self {
            placed: Arena::default(),
            mesh: mesh.clone(),
            hops: Default::default(),
            index: Arc::default(),
            kinds,
        }
    }

    fn attach_again(&mut self, stale: &[Key], placed: &Arena<Placed>, mesh: &NavMesh, profile: u32) {
        for key in stale {
            let link = placed
                .get(*key)
                .filter(|link| !matches!(link.source, Source::Mesh(owner) if owner != profile));
            self.hops.grow_to(key.index as usize + 1);
            self.hops[key.index as usize] =
                link.map_or_else(Arc::default, |link| attach(LinkId(*key), link, mesh));
        }
    }

    /// Has the mesh keep the ground that links attach to. `added` has the new links, if nothing else has changed.
    fn admit_linked_ground(&self, mesh: &mut NavMesh, added: Option<&[Key]>) {
        let ends = |hops: &Arc<[Hop]>| hops.iter().flat_map(|hop| hop.polygons).collect::<Vec<_>>();
        let linked: Vec<_> = match added.filter(|_| self.mesh.has_selection_of(mesh)) {
            Some(added) => added.iter().flat_map(|key| ends(&self.hops[key.index as usize])).collect(),
            None => {
                mesh.admit_ground(None);
                self.hops.iter().flat_map(ends).collect()
            }
        };
        mesh.admit_ground(Some(&linked));
    }

    /// The links whose hops may differ now, those that are gone first, and whether all of them are new.
    fn stale_links(&self, placed: &Arena<Placed>, mesh: &NavMesh) -> (Vec<Key>, bool) {
        let (mut stale, mut only_adds) = (Vec::new(), true);
        for [old, new] in self.placed.unshared(placed) {
            let terms = |(key, link): (Key, &Placed)| (key, Arc::as_ptr(&link.link), link.tags, link.weight);
            if old.map(terms) != new.map(terms) {
                stale.extend(new.or(old).map(|(key, _)| key));
                only_adds &= old.is_none();
            }
        }
        let changed = mesh.changed_since(&self.mesh);
        if !changed.is_empty() {
            // Which ground is inside a solid is a label of whole components, and any change may alter it.
            let (changed, has_labels) =
                (BoxTree::new(&changed), mesh.has_buried_ground() || self.mesh.has_buried_ground());
            let has_new_labels = has_labels && !mesh.districts.is_numbered_as(&self.mesh.districts);
            let is_near = |link: &Link| {
                [link.from, link.to].iter().any(|end| changed.touches(&reach_of(end, link, mesh)))
            };
            stale.extend(
                placed
                    .iter()
                    .filter(|(_, placed)| has_new_labels || is_near(&placed.link))
                    .map(|(key, _)| key),
            );
            only_adds = false;
        }
        (stale, only_adds)
    }
}

fn extents(link: &Link, mesh: &NavMesh) -> Vec3 {
    let body = mesh.body;
    let sideways = (body.height / 2.0).greater(2.0 * (body.radius + body.cell));
    link.extents.map_or(Vec3::new(sideways, body.height, sideways), Vec3::from)
}

fn reach_of(end: &LinkEnd, link: &Link, mesh: &NavMesh) -> Bounds {
    Bounds::around(end.points.map(Vec3::from)).grown(extents(link, mesh).with_y(f32::INFINITY))
}

/// The ground at a share of one end of a link.
pub(super) fn ground_at(end: &LinkEnd, share: f32, link: &Link, mesh: &NavMesh) -> Option<Spot> {
    let (point, extents) = (end.at(share), extents(link, mesh));
    let (point, extents) = end
        .storey
        .map_or((point, extents), |height| (point.with_y(height), extents.with_y(mesh.body.height / 2.0)));
    mesh.nearest_such(point, extents, |polygon| {
        !mesh.is_inside_solid(polygon) && end.area.is_none_or(|area| mesh.mark_of(polygon).area == area)
    })
}

/// The shares of its edges at which a link is crossed.
pub(super) fn lanes(link: &Link, mesh: &NavMesh) -> impl Iterator<Item = f32> {
    let width = (2.0 * mesh.body.radius).greater(2.0 * mesh.body.cell);
    let gaps = ceil(link.from.width().greater(link.to.width()) / width).clamp(0, MOST_LANES - 1);
    (0..=gaps).map(move |lane| lane as f32 / gaps.max(1) as f32)
}

fn attach(id: LinkId, Placed { link, tags, weight, .. }: &Placed, mesh: &NavMesh) -> Arc<[Hop]> {
    let mut hops = Vec::<Hop>::new();
    for share in lanes(link, mesh) {
        let [Some(from), Some(to)] = [link.from, link.to].map(|end| ground_at(&end, share, link, mesh))
        else {
            continue;
        };
        let bulge = link.arc.map_or(0.0, |top| Course::bulge_for(to.point.y - from.point.y, top));
        let course = Course { from: from.point, to: to.point, bulge, is_reversed: false };
        let span = link.seconds.map_or_else(|| Span::Metres(course.length(&link.curve)), Span::Seconds);
        let hop = |from: Spot, to: Spot, course| Hop {
            id,
            polygons: [from.polygon, to.polygon],
            inside: mesh.well_inside(from),
            course,
            span,
            weight: *weight,
            tags: *tags,
            mark: link.mark,
        };
        if !hops.iter().any(|other| other.course == course) {
            hops.push(hop(from, to, course));
            hops.extend(link.two_way.then(|| hop(to, from, course.reversed())));
        }
    }
    hops.into()
}
