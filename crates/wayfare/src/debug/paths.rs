//! Draws links, paths and searches.

use rustc_hash::FxHashSet;

use super::colors::{self, FLIGHT, FORBIDDEN, JUMP, LINK, TAKEN_LINK, WALK};
use super::pen::LIFT;
use super::{DrawOptions, Drawing, Layer};
use crate::geometry::Origin;
use crate::math::Vec3;
use crate::path::{Mode, Passage, Path, PathLog, PathStyle};
use crate::route::Searcher;

impl Drawing {
    /// Adds a path, orange where it walks, yellow on links and violet where it flies, with a dot at each end of a leg.
    pub fn add_path(&mut self, path: &Path) {
        self.add_path_with(path, PathStyle::new());
    }

    /// The same with a colour or an offset of its own.
    pub fn add_path_with(&mut self, path: &Path, style: PathStyle) {
        for leg in path.legs() {
            let (color, lift) = match leg.mode {
                Mode::Walk => (WALK, 2.0 * LIFT),
                Mode::Link => (TAKEN_LINK, 2.0 * LIFT),
                Mode::Fly => (FLIGHT, Vec3::ZERO),
            };
            let (color, lift) = (style.color.unwrap_or(color), lift + Vec3::from(style.offset));
            let points = leg.points.iter().map(|&point| Vec3::from(point) + lift);
            self.pen(Origin::default(), color).wide(3.0).on_top().through(points.clone());
            for end in points.clone().next().into_iter().chain(points.clone().next_back()) {
                self.pen(Origin::default(), color).wide(11.0).on_top().line(end, end);
            }
        }
    }

    /// Adds the paths in a log. Those that it does not keep are then gone from it.
    pub fn add_path_log(&mut self, log: &PathLog) {
        log.show(|path, style| self.add_path_with(path, style));
    }

    /// Adds the nodes that a [tracing](Searcher::set_tracing) searcher has visited in its last search, or so far: each with a
    /// line from its parent, from yellow for the first to red for the latest, and on the ground their polygons.
    pub fn add_search(&mut self, searcher: &Searcher) {
        let Some(trace) = &searcher.trace else { return };
        for corners in trace.polygons.iter() {
            for pair in corners[1..].windows(2) {
                let triangle = [corners[0], pair[1], pair[0]].map(|corner| corner + 2.0 * LIFT);
                self.pen(Origin::default(), colors::faded(TAKEN_LINK, 120)).overlay(triangle);
            }
        }
        for (number, step) in trace.steps.iter().enumerate() {
            let color = colors::mixed(TAKEN_LINK, FORBIDDEN, (number + 1) as f32 / trace.steps.len() as f32);
            let [from, to] = step.map(|point| point + 2.0 * LIFT);
            // Faint, so that the path stands out among them.
            self.pen(Origin::default(), colors::faded(color, 120)).on_top().line(from, to);
            self.pen(Origin::default(), color).wide(4.0).on_top().line(to, to);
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
