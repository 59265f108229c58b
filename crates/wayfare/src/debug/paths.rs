//! Draws links and paths.

use rustc_hash::FxHashSet;

use super::colors::{FLIGHT, JUMP, LINK, TAKEN_LINK, WALK};
use super::pen::LIFT;
use super::{DrawOptions, Drawing, Layer};
use crate::geometry::Origin;
use crate::math::Vec3;
use crate::path::{Mode, Passage, Path};

impl Drawing {
    /// Adds a path, orange where it walks, yellow on links and violet where it flies, with a dot at each end of a leg.
    pub fn add_path(&mut self, path: &Path) {
        for leg in path.legs() {
            let (color, lift) = match leg.mode {
                Mode::Walk => (WALK, 2.0 * LIFT),
                Mode::Link => (TAKEN_LINK, 2.0 * LIFT),
                Mode::Fly => (FLIGHT, Vec3::ZERO),
            };
            let points = leg.points.iter().map(|&point| Vec3::from(point) + lift);
            self.pen(Origin::default(), color).wide(3.0).on_top().through(points.clone());
            for end in points.clone().next().into_iter().chain(points.clone().next_back()) {
                self.pen(Origin::default(), color).wide(11.0).on_top().line(end, end);
            }
        }
    }

    /// Each way has an arrow at its landing.
    pub(super) fn add_links(&mut self, passages: &[Passage], options: &DrawOptions) {
        let mut named = FxHashSet::default();
        for passage in passages {
            let (layer, color, width) = if passage.link_id().is_generated() {
                (Layer::Jumps, JUMP, 1.5)
            } else {
                (Layer::Links, LINK, 2.5)
            };
            let mut pen = self.pen(Origin::default(), color).wide(width);
            let points: Vec<_> = passage.points().map(|point| Vec3::from(point) + LIFT).collect();
            if let [.., before, tip] = points[..]
                && options.shows(layer)
            {
                pen.through(points.iter().copied());
                pen.arrow_head(tip, before - tip, tip.distance(points[0]));
            }
            let has_name = layer == Layer::Links && !passage.name().is_empty();
            if options.shows(Layer::LinkNames) && has_name && named.insert(passage.link_id()) {
                pen.label((points[(points.len() - 1) / 2] + points[points.len() / 2]) / 2.0, passage.name());
            }
        }
    }
}
