//! Joins T-junctions: where an edge ends part of the way along another, that one gets a corner there.
//!
//! Afterwards edges that run along each other have the same ends.

use super::faces::{Draft, Faces, Pin, index_of};
use super::link::Edge;
use crate::error::Result;
use crate::geometry::Bounds;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, nearest_along};

/// A new corner can dent a face, and splitting that can leave new junctions. Those lie exactly on
/// their edges, so this many rounds are more than enough.
const ROUNDS: usize = 4;

/// A corner that an edge lacks.
struct Junction {
    corner: u32,
    share: f32,
    pin: Pin,
}

impl Draft<'_> {
    pub(super) fn join_junctions(&mut self) -> Result<()> {
        for _ in 0..ROUNDS {
            let junctions = self.find_junctions();
            if junctions.is_empty() {
                break;
            }
            self.add_corners(junctions);
            self.split_concave(false)?;
        }
        Ok(())
    }

    fn find_junctions(&self) -> Vec<Junction> {
        let edges = self.edges();
        let twins = self.find_twins(&edges, &mut |_| {});
        let open: Vec<_> = edges.into_iter().filter(|edge| twins[edge.corner as usize].is_none()).collect();
        let boxes: Vec<_> = open.iter().map(|edge| self.box_of(edge)).collect();
        let (index, mut junctions) = (index_of(&boxes), Vec::new());
        for (number, edge) in open.iter().enumerate() {
            index.visit(&boxes[number], &mut |other| {
                if other > number && open[other].face != edge.face && self.run_together(edge, &open[other]) {
                    for (host, guest) in [(edge, &open[other]), (&open[other], edge)] {
                        junctions.extend(guest.ends.iter().filter_map(|end| self.junction(host, end.place)));
                    }
                }
            });
        }
        junctions
    }

    /// Grown by half of what two edges may be apart.
    fn box_of(&self, edge: &Edge) -> Bounds {
        let ends = edge.ends.map(|pin| self.point(pin));
        let detail = self.builder.details.get(self.faces.sources[edge.face as usize] as usize);
        let heights = detail.as_flattened().iter().map(|corner| ends[0].with_y(corner.y));
        let margin = Vec3::splat(self.places.weld_at(ends[0].xz())).with_y(self.places.tolerance.height);
        Bounds::around(ends.into_iter().chain(heights)).grown(margin / 2.0)
    }

    fn line(&self, edge: &Edge) -> [Vec2; 2] {
        edge.ends.map(|pin| self.places.at(pin.place))
    }

    /// Whether two edges share a stretch, in opposite directions and within a step of each other.
    fn run_together(&self, first: &Edge, second: &Edge) -> bool {
        let ([a, b], [c, d]) = (self.line(first), self.line(second));
        if (b - a).dot(d - c) >= 0.0 {
            return false;
        }
        // The stretch starts at whichever of the two starts lies on the other edge, and ends likewise.
        let end_of_stretch = |own: Vec2, other: Vec2| {
            [(own, [c, d]), (other, [a, b])]
                .into_iter()
                .find(|&(end, line)| self.lies_on(line, end))
                .map(|(end, _)| end)
        };
        let stretch = end_of_stretch(a, d).zip(end_of_stretch(b, c));
        stretch.is_some_and(|(start, end)| start != end && self.rise(first, second, [start, end]).is_some())
    }

    fn lies_on(&self, [from, to]: [Vec2; 2], point: Vec2) -> bool {
        let (along, offset) = (to.as_dvec2() - from.as_dvec2(), point.as_dvec2() - from.as_dvec2());
        let share = (offset.dot(along) / along.length_squared()).within(0.0, 1.0);
        (offset - along * share).length() <= f64::from(self.places.weld_at(point))
    }

    fn junction(&self, host: &Edge, place: u32) -> Option<Junction> {
        let ([from, to], at) = (self.line(host), self.places.at(place));
        let share = nearest_along(from, to, at);
        let is_new = || self.faces.outlines.get(host.face as usize).iter().all(|pin| pin.place != place);
        (share > 0.0 && share < 1.0 && self.lies_on([from, to], at) && is_new()).then(|| Junction {
            corner: host.corner,
            share,
            pin: Pin { place, height: self.edge_height(host, at) },
        })
    }

    fn add_corners(&mut self, mut junctions: Vec<Junction>) {
        junctions.sort_by(|a, b| {
            a.corner.cmp(&b.corner).then(a.share.total_cmp(&b.share)).then(a.pin.place.cmp(&b.pin.place))
        });
        junctions.dedup_by_key(|junction| (junction.corner, junction.pin.place));
        let (mut junctions, mut corner) = (junctions.into_iter().peekable(), 0);
        let (mut faces, mut outline) = (Faces::default(), Vec::new());
        for (source, pins) in self.faces.iter() {
            for &pin in pins {
                outline.push(pin);
                while let Some(junction) = junctions.next_if(|junction| junction.corner == corner) {
                    outline.push(junction.pin);
                }
                corner += 1;
            }
            faces.push(source, outline.drain(..));
        }
        self.faces = faces;
    }
}
