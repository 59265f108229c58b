//! Joining paths end to end, and taking one apart into its legs. All of it is in the level's frame.

use super::{Crossing, Mode, Part, Passage, Path};
use crate::area::Mark;
use crate::math::Vec3;

impl Path {
    /// Adds the legs of a path that starts where this one ends. The figures are left as they are.
    pub(crate) fn append(&mut self, other: &Self) {
        let first = self.points.len().saturating_sub(1);
        self.points.extend(other.points.iter().skip(usize::from(!self.points.is_empty())));
        self.parts.extend(other.parts.iter().map(|part| Part { last: first + part.last, ..*part }));
        let moved = |crossing: &Crossing| Crossing { segment: first as u32 + crossing.segment, ..*crossing };
        self.corridor.extend(other.corridor.iter().map(moved));
        self.passages.extend_from_slice(&other.passages);
    }

    /// Likewise for a link. `weight` is what each of its seconds costs.
    pub(crate) fn append_link(&mut self, passage: Passage, mark: Mark, weight: f32) {
        let points = passage.course.points(&passage.link.curve).skip(usize::from(!self.points.is_empty()));
        self.points.extend(points.map(|point| point.to_array()));
        self.parts.push(Part { mode: Mode::Link, mark, speed: 1.0, weight, last: self.points.len() - 1 });
        self.passages.push(passage);
    }

    /// Has a flight start and end on the ground, where there is a point for that.
    pub(crate) fn touch_down(&mut self, [first, last]: [Option<Vec3>; 2]) {
        let Some(end) = self.parts.len().checked_sub(1) else { return };
        if let Some(first) = first {
            self.points.insert(0, first.into());
            self.parts.iter_mut().for_each(|part| part.last += 1);
        }
        if let Some(last) = last {
            self.points.push(last.into());
            self.parts[end].last += 1;
        }
    }

    /// The reverse: takes the first and the last point of a flight away where asked to, and returns them.
    pub(crate) fn lift_off(&mut self, [first, last]: [bool; 2]) -> [Option<Vec3>; 2] {
        let first = (first && self.parts[0].last > 1).then(|| {
            self.parts.iter_mut().for_each(|part| part.last -= 1);
            self.points.remove(0)
        });
        let end = self.parts.len() - 1;
        let last = (last && self.parts[end].last > 1).then(|| {
            self.parts[end].last -= 1;
            self.points.remove(self.points.len() - 1)
        });
        [first, last].map(|point| point.map(Vec3::from))
    }

    /// Takes its first leg away, which is a flight. The figures are left as they are.
    pub(crate) fn drop_first_flight(&mut self) {
        let count = self.parts.iter().take_while(|part| part.mode == Mode::Fly).count();
        let first = self.parts.drain(..count).next_back().map_or(0, |part| part.last);
        self.points.drain(..first);
        self.parts.iter_mut().for_each(|part| part.last -= first);
        self.corridor.iter_mut().for_each(|crossing| crossing.segment -= first as u32);
    }

    /// The parts of each leg.
    pub(crate) fn parts_by_leg(&self) -> impl Iterator<Item = &[Part]> {
        self.parts.chunk_by(|a, b| a.mode == b.mode && a.mode != Mode::Link)
    }

    /// Lets `edit` change each leg as a path of its own, which must keep its ends. After an error this one is as it was.
    pub(crate) fn edit_legs<Error>(
        &mut self,
        mut edit: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut whole, mut leg, mut first, mut passages) =
            (Self::new(), Self::new(), 0, self.passages.iter());
        for parts in self.parts_by_leg() {
            let (mode, last) = (parts[0].mode, parts[parts.len() - 1].last);
            leg.reset(self.status);
            leg.lift = self.lift;
            leg.points.extend(&self.level_points()[first..=last]);
            leg.parts.extend(parts.iter().map(|part| Part { last: part.last - first, ..*part }));
            let own =
                self.corridor.iter().filter(|crossing| (first..last).contains(&(crossing.segment as usize)));
            leg.corridor.extend(
                own.map(|crossing| Crossing { segment: crossing.segment - first as u32, ..*crossing }),
            );
            leg.passages.extend((mode == Mode::Link).then(|| passages.next().cloned()).flatten());
            leg.measure(self.goal_index());
            edit(&mut leg)?;
            whole.append(&leg);
            first = last;
        }
        (whole.status, whole.lift) = (self.status, self.lift);
        whole.measure(self.goal_index());
        whole.set_origin(self.origin);
        *self = whole;
        Ok(())
    }
}
