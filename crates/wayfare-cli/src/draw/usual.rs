//! The layers that suit a subject, and those that it has nothing for.

use wayfare::{Bounds, DrawOptions, Layer, Router};

use super::look::{is_of_air, is_of_ground};
use super::{Content, Subject};
use crate::console::warn;

impl Subject<'_> {
    /// What is drawn unless the options say otherwise.
    pub(super) fn usual_options(&self) -> DrawOptions {
        let (Content { look, trails, trip, .. }, world) = (self.content, self.world());
        let (mut options, extent) = (DrawOptions::new(), world.level().geometry_bounds());
        options.profile = self.profiles.first().copied().filter(|_| self.profiles.len() == 1);
        // A navmesh's tint and edges would compete with these, so they get it only for want of a floor.
        let covers_ground =
            *trails || look.named().any(|layer| matches!(layer, Layer::Floors | Layer::Sheets));
        if covers_ground && extent.is_some() {
            options = options.without(Layer::Polygons).without(Layer::Edges);
        }
        let has_action =
            trip.ends().is_some() || world.agents().next().is_some() || world.flocks().next().is_some();
        let is_bare = !self.has(Router::mesh) && (!has_action || extent.is_none());
        if (is_bare || look.limits_air()) && !look.decides_air() && !look.named().any(is_of_ground) {
            options = options.with(Layer::AirNodes).with(Layer::AirVoxels);
            options.slice = self.middle_of_air().filter(|_| !look.limits_air());
        }
        options
    }

    /// A height at which the air has something to fly round.
    fn middle_of_air(&self) -> Option<f32> {
        let air = self.routers().find_map(Router::volume)?.stats().grid;
        let Bounds { min, max } = self.world().level().geometry_bounds().unwrap_or(air.bounds);
        let half = air.voxel_size / 2.0;
        Some(min[1].midpoint(max[1]).max(air.bounds.min[1] + half).min(air.bounds.max[1] - half))
    }

    pub(super) fn warn_of_missing_data(&self) {
        let look = &self.content.look;
        let of_air = look.named().find(|&layer| is_of_air(layer) && !self.has(Router::volume));
        let of_ground = look.named().find(|&layer| is_of_ground(layer) && !self.has(Router::mesh));
        for (layer, moves) in [(of_air, "fly"), (of_ground, "walk")] {
            if let Some(name) = layer.map(Layer::name) {
                warn(&format!(
                    "{name} shows nothing without a profile that can {moves} (see --profile, --moves)"
                ));
            }
        }
    }

    fn routers(&self) -> impl Iterator<Item = &Router> {
        self.profiles.iter().filter_map(|&id| self.world().router(id).ok())
    }

    fn has<T>(&self, data: impl Fn(&Router) -> Option<&T>) -> bool {
        self.routers().any(|router| data(router).is_some())
    }
}
