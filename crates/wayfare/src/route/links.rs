//! A router's links: giving it some, and finding those that a player could take.

use super::{PathOptions, Router};
use crate::error::Result;
use crate::geometry::{Bounds, Link};
use crate::handle::Arena;
use crate::link::{Hop, LinkProblem, LinkTable, Network, Placed, Source, Traveller};
use crate::math::{Vec3, nearest_between};
use crate::mesh::check_radius;
use crate::path::Passage;

impl Router {
    /// Gives a router that is in no world these links in place of those that it was given before. It
    /// also has those that came with its mesh.
    pub fn with_links(mut self, links: impl IntoIterator<Item = Link>) -> Result<Self> {
        let (mut table, origin) =
            (LinkTable { placed: self.links.clone(), ..LinkTable::default() }, self.origin());
        let in_level = |link: Link| link.check_alone().map(|()| link.moved(|point| origin.to_level(point)));
        table.replace(Source::Game, &links.into_iter().map(in_level).collect::<Result<Vec<_>>>()?)?;
        self.attach_links(&table.placed, self.number);
        Ok(self)
    }

    /// Every way over a link that is on and that the profile may take, such as for drawing them. A link between
    /// edges has several. Of the options, the filter, the tags, the speed and the anchor count, as below.
    pub fn links(&self, options: &PathOptions) -> Result<Vec<Passage>> {
        let mut all = self.rank_links(Bounds::ENDLESS, options, |_, _| Some(0.0))?;
        all.sort_by_key(|(_, passage)| passage.id);
        Ok(all.into_iter().map(|(_, passage)| passage).collect())
    }

    /// The ways over links that start within a radius of a point and that the profile may take, from the
    /// nearest on. Each link has one for each direction at most. See [`Passage`] for an example.
    pub fn links_near(
        &self,
        point: impl Into<[f32; 3]>,
        radius: f32,
        options: &PathOptions,
    ) -> Result<Vec<Passage>> {
        check_radius(radius)?;
        let point =
            self.origin().point_in("the point", point)? - Vec3::Y * self.profile.lift_to(options.anchor);
        let gap = |hop: &Hop, _: &_| Some(hop.course.from.distance(point)).filter(|&gap| gap <= radius);
        self.rank_links(Bounds::new(point, point).grown(Vec3::splat(radius)), options, gap).map(best_of_each)
    }

    /// The same for those that pass within a radius of a ray, such as the player's line of sight. They come in
    /// the order of how near to `from` they start. The ray passes through walls, so end it at what it hits.
    pub fn links_along(
        &self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        radius: f32,
        options: &PathOptions,
    ) -> Result<Vec<Passage>> {
        check_radius(radius)?;
        let ray = [self.origin().point_in("the start", from)?, self.origin().point_in("the end", to)?];
        let gap = |hop: &Hop, network: &Network| {
            let points = hop.course.points(network.curve(hop));
            let is_near = |(first, second): (Vec3, Vec3)| {
                let (own, other) = nearest_between(ray, [first, second]);
                (ray[0] + (ray[1] - ray[0]) * own).distance(first + (second - first) * other) <= radius
            };
            points.clone().zip(points.skip(1)).any(is_near).then(|| hop.course.from.distance(ray[0]))
        };
        self.rank_links(Bounds::around(ray).grown(Vec3::splat(radius)), options, gap).map(best_of_each)
    }

    /// The links that attach to nothing, and then those after which the profile has no way back.
    pub fn link_problems(&self) -> Vec<LinkProblem> {
        let traveller =
            Traveller { filter: &self.profile.filter, tags: self.profile.tags, speed: self.profile.speed };
        self.unattached_links()
            .chain(self.network().into_iter().flat_map(|network| network.traps(&traveller, self.origin())))
            .collect()
    }

    pub(crate) fn unattached_links(&self) -> impl Iterator<Item = LinkProblem> {
        self.network().into_iter().flat_map(|network| network.unattached(self.number, self.origin()))
    }

    /// None if it has no link and no jump.
    #[inline]
    pub(crate) fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    /// Takes on a table of links, as the profile with a number. This takes no time if neither they nor its mesh have changed.
    pub(crate) fn attach_links(&mut self, links: &Arena<Placed>, number: u32) {
        (self.links, self.number) = (links.clone(), number);
        match &mut self.mesh {
            Some(mesh) => {
                Network::update(&mut self.network, links, mesh, number, self.profile.jump.is_some())
            }
            None => self.network = None,
        }
    }

    pub(super) fn traveller<'a>(&'a self, options: &'a PathOptions) -> Traveller<'a> {
        Traveller {
            filter: self.filter_of(options),
            tags: options.tags.unwrap_or(self.profile.tags),
            speed: options.speed.unwrap_or(self.profile.speed),
        }
    }

    fn rank_links(
        &self,
        bounds: Bounds,
        options: &PathOptions,
        rank: impl Fn(&Hop, &Network) -> Option<f32>,
    ) -> Result<Vec<(f32, Passage)>> {
        options.check()?;
        let (traveller, mut found) = (self.traveller(options), Vec::new());
        let (origin, lift) = (self.origin(), self.profile.lift_to(options.anchor));
        if let Some(network) = self.network() {
            network.visit_hops(&bounds, |hop| {
                let rank = rank(&hop, network).filter(|_| network.allows(&hop, &traveller));
                found.extend(
                    rank.map(|rank| {
                        (rank, Passage { origin, lift, ..network.passage(&hop, traveller.speed) })
                    }),
                );
            });
        }
        Ok(found)
    }
}

fn best_of_each(mut ranked: Vec<(f32, Passage)>) -> Vec<Passage> {
    let mut seen = rustc_hash::FxHashSet::default();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
    ranked
        .into_iter()
        .map(|(_, passage)| passage)
        .filter(|passage| seen.insert((passage.id, passage.is_reversed())))
        .collect()
}
