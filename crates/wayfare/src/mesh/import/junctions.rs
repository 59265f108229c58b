//! Joins T-junctions: where an edge ends part of the way along another, that one gets a corner there.
//!
//! Afterwards edges that run along each other have the same ends.

use super::faces::{Draft, Faces, Pin, is_wider_than};
use super::link::Edge;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, BoxTree};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, nearest_along};

/// A new corner can dent a face, and splitting that can leave new junctions. Each round has far
/// fewer than the one before.
const ROUNDS: usize = 8;

/// A face that was cut back has been welded more than once, so its edges may be off by a few weld
/// distances. These are tried in turn, so that the nearest edge is the one that it joins.
const REACHES_AFTER_CUTS: [f32; 2] = [2.0, 4.0];

/// A round may find this many junctions, and this many more for each edge that there was at first.
/// Only in a heap of faces no larger than the weld distance do they multiply from round to round.
const MOST_JUNCTIONS: (usize, usize) = (1024, 8);

/// A corner that an edge lacks.
struct Junction {
    corner: u32,
    share: f32,
    pin: Pin,
}

impl Draft<'_> {
    /// `trimmed` tells for each of the builder's faces whether it has been cut back.
    pub(super) fn join_junctions(&mut self, trimmed: &[bool]) -> Result<()> {
        let most = MOST_JUNCTIONS.0 + MOST_JUNCTIONS.1 * self.edges().len();
        self.join_within(1.0, most, &|_| true)?;
        if trimmed.contains(&true) {
            for welds in REACHES_AFTER_CUTS {
                self.join_within(welds, most, &|source| trimmed[source as usize])?;
            }
            self.drop_splinters();
        }
        Ok(())
    }

    /// Drops thin faces that the ground has closed over. They connect with nothing, but a query could
    /// still take one for the ground.
    fn drop_splinters(&mut self) {
        let (twins, old) = (self.find_twins(&self.edges(), &mut |_| {}), std::mem::take(&mut self.faces));
        let mut twins = twins.iter();
        for (source, pins) in old.iter() {
            let outline: Vec<_> = pins.iter().map(|pin| self.places.at(pin.place)).collect();
            let connected = twins.by_ref().take(pins.len()).flatten().count() > 0;
            if connected || is_wider_than(&outline, REACHES_AFTER_CUTS[1] * self.places.weld_at(outline[0])) {
                self.faces.push(source, pins.iter().copied());
            }
        }
    }

    /// Joins edges that are up to some weld distances apart, if one of the two is of a `chosen` face.
    fn join_within(&mut self, welds: f32, most: usize, chosen: &dyn Fn(u32) -> bool) -> Result<()> {
        for _ in 0..ROUNDS {
            let junctions = self.find_junctions(welds, most, chosen)?;
            if junctions.is_empty() {
                break;
            }
            self.add_corners(self.with_neighbours(junctions, welds, most)?);
            self.split_concave(false)?;
        }
        Ok(())
    }

    fn find_junctions(&self, welds: f32, most: usize, chosen: &dyn Fn(u32) -> bool) -> Result<Vec<Junction>> {
        let is_chosen = |edge: &Edge| chosen(self.faces.sources[edge.face as usize]);
        let edges = self.edges();
        let twins = self.find_twins(&edges, &mut |_| {});
        let open: Vec<_> = edges.into_iter().filter(|edge| twins[edge.corner as usize].is_none()).collect();
        let boxes: Vec<_> = open.iter().map(|edge| self.box_of(edge, welds)).collect();
        let (index, mut junctions) = (BoxTree::new(&boxes), Vec::new());
        for (number, edge) in open.iter().enumerate() {
            index.visit(&boxes[number], &mut |other| {
                if other > number
                    && open[other].face != edge.face
                    && (is_chosen(edge) || is_chosen(&open[other]))
                    && self.run_together(edge, &open[other], welds)
                {
                    for (host, guest) in [(edge, &open[other]), (&open[other], edge)] {
                        junctions.extend(
                            guest.ends.iter().filter_map(|end| self.junction(host, end.place, welds)),
                        );
                    }
                }
            });
            self.require_few(&junctions, most)?;
        }
        Ok(junctions)
    }

    fn require_few(&self, junctions: &[Junction], most: usize) -> Result<()> {
        let Some(one_too_many) = junctions.get(most) else { return Ok(()) };
        Err(Error::geometry(format!(
            "near {}, so many edges lie within the weld distance of each other that they cannot be joined; \
             remove those faces, or check the scale",
            self.point(one_too_many.pin)
        )))
    }

    /// Leads every edge that passes as near a junction through it too. Bending only one edge of a thin
    /// face could take it across the other.
    fn with_neighbours(
        &self,
        mut junctions: Vec<Junction>,
        welds: f32,
        most: usize,
    ) -> Result<Vec<Junction>> {
        let mut pins: Vec<_> = junctions.iter().map(|junction| junction.pin).collect();
        pins.sort_by_key(|pin| (pin.place, pin.height.to_bits()));
        pins.dedup_by_key(|pin| (pin.place, pin.height.to_bits()));
        let around = |pin: &Pin| {
            let (at, step) = (self.point(*pin), self.places.tolerance.height);
            Bounds::new(at, at).grown(Vec3::splat(welds * self.places.weld_at(at.xz())).with_y(step) / 2.0)
        };
        let index = BoxTree::new(&pins.iter().map(around).collect::<Vec<_>>());
        for edge in self.edges() {
            index.visit(&self.box_of(&edge, welds), &mut |near| {
                junctions.extend(self.junction(&edge, pins[near].place, welds))
            });
            self.require_few(&junctions, most)?;
        }
        Ok(junctions)
    }

    /// Grown by half of what two edges may be apart.
    fn box_of(&self, edge: &Edge, welds: f32) -> Bounds {
        let ends = edge.ends.map(|pin| self.point(pin));
        let detail = self.builder.details.get(self.faces.sources[edge.face as usize] as usize);
        let heights = detail.as_flattened().iter().map(|corner| ends[0].with_y(corner.y));
        let margin =
            Vec3::splat(welds * self.places.weld_at(ends[0].xz())).with_y(self.places.tolerance.height);
        Bounds::around(ends.into_iter().chain(heights)).grown(margin / 2.0)
    }

    fn line(&self, edge: &Edge) -> [Vec2; 2] {
        edge.ends.map(|pin| self.places.at(pin.place))
    }

    /// Whether two edges share a stretch, in opposite directions and within a step of each other.
    fn run_together(&self, first: &Edge, second: &Edge, welds: f32) -> bool {
        let ([a, b], [c, d]) = (self.line(first), self.line(second));
        if (b - a).dot(d - c) >= 0.0 {
            return false;
        }
        // The stretch starts at whichever of the two starts lies on the other edge, and ends likewise.
        let end_of_stretch = |own: Vec2, other: Vec2| {
            [(own, [c, d]), (other, [a, b])]
                .into_iter()
                .find(|&(end, line)| self.lies_on(line, end, welds))
                .map(|(end, _)| end)
        };
        let stretch = end_of_stretch(a, d).zip(end_of_stretch(b, c));
        stretch.is_some_and(|(start, end)| start != end && self.rise(first, second, [start, end]).is_some())
    }

    fn lies_on(&self, [from, to]: [Vec2; 2], point: Vec2, welds: f32) -> bool {
        let (along, offset) = (to.as_dvec2() - from.as_dvec2(), point.as_dvec2() - from.as_dvec2());
        let share = (offset.dot(along) / along.length_squared()).within(0.0, 1.0);
        (offset - along * share).length() <= f64::from(welds * self.places.weld_at(point))
    }

    fn junction(&self, host: &Edge, place: u32, welds: f32) -> Option<Junction> {
        let ([from, to], at) = (self.line(host), self.places.at(place));
        let share = nearest_along(from, to, at);
        let is_new = host.ends.iter().all(|end| end.place != place);
        (share > 0.0 && share < 1.0 && self.lies_on([from, to], at, welds) && is_new).then(|| Junction {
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
