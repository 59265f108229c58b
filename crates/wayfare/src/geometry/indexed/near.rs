//! The index itself, and what a bake asks of it.

use std::collections::BTreeMap;

use super::IndexedLevel;
use crate::area::Mark;
use crate::geometry::shells::crossing_above;
use crate::geometry::{Bounds, BoxTree, Level, Triangles};
use crate::math::{Vec3, Vec3Swizzles};

const NO_SHELL: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Index {
    /// Where each run of triangles starts, and then how many triangles there are.
    starts: Vec<u32>,
    runs: BoxTree,
    blocks: BoxTree,
    /// Each triangle's shell.
    shells: Vec<u32>,
}

impl IndexedLevel {
    /// The numbers of the triangles whose boxes touch `bounds`, in order.
    fn triangles_near(&self, bounds: &Bounds) -> Vec<u32> {
        let (Index { starts, runs, .. }, mut found) = (self.index(), Vec::new());
        let touches =
            |&triangle: &u32| Bounds::around(self.triangles.corners(triangle as usize)).touches(bounds);
        runs.visit(bounds, &mut |run| found.extend((starts[run]..starts[run + 1]).filter(touches)));
        found.sort_unstable();
        found
    }

    /// A level with all that some levels have near a box and that `counts`, and with the zones of the
    /// first. That one's triangles come first, and their numbers in it are given too.
    pub(crate) fn excerpt(
        levels: &[&Self],
        bounds: &Bounds,
        counts: impl Fn(Bounds) -> bool,
    ) -> (Level, Vec<u32>) {
        let (mut excerpt, mut triangles, mut own) = (Level::new(), Triangles::default(), None);
        for level in levels {
            let number = |mark: &Mark| {
                let place =
                    excerpt.marks.iter().position(|known| known == mark).unwrap_or(excerpt.marks.len());
                excerpt.marks.extend((place == excerpt.marks.len()).then_some(*mark));
                (place as u16).saturating_add(1)
            };
            let numbers: Vec<_> = [0].into_iter().chain(level.marks.iter().map(number)).collect();
            let mut near = level.triangles_near(bounds);
            near.retain(|&triangle| counts(Bounds::around(level.triangles.corners(triangle as usize))));
            for triangle in near.iter().map(|&triangle| triangle as usize) {
                triangles.indices.push([0, 1, 2].map(|corner| triangles.vertices.len() as u32 + corner));
                triangles.vertices.extend(level.triangles.corners(triangle));
                excerpt.mark_numbers.push(numbers[usize::from(level.mark_number(triangle))]);
            }
            let blocks = &level.blocks;
            level.index().blocks.visit(bounds, &mut |block| {
                excerpt.blocks.extend(Some(blocks[block]).filter(|block| counts(*block)))
            });
            own.get_or_insert(near);
        }
        excerpt.triangles = triangles.into();
        excerpt
            .zones
            .extend(levels[0].zones.iter().filter(|(prism, _)| prism.bounds().touches(bounds)).cloned());
        excerpt
            .blockers
            .extend(levels[0].blockers.iter().filter(|prism| prism.bounds().touches(bounds)).cloned());
        (excerpt, own.unwrap_or_default())
    }

    /// For each of some points that lie close together, whether it is inside a closed solid of one of
    /// the levels. It gives what [`Shells::bury`](crate::geometry::shells::Shells::bury) would for all of them in one.
    pub(crate) fn bury(levels: &[&Self], points: &[Vec3]) -> Vec<bool> {
        let around = Bounds::around(points.iter().copied());
        let above = Bounds::new(around.low(), around.high().with_y(f32::INFINITY));
        let mut smallest = vec![(f64::INFINITY, false); points.len()];
        for level in levels.iter().filter(|level| level.shells.triangles.len() > 0) {
            let mut windings = BTreeMap::<_, i32>::new();
            for triangle in level.triangles_near(&above) {
                let (shell, corners) =
                    (level.index().shells[triangle as usize], level.triangles.corners(triangle as usize));
                let reach = Bounds::around(corners);
                let under = Bounds::new(reach.low().with_y(f32::NEG_INFINITY), reach.high());
                for (index, &point) in points.iter().enumerate().filter(|_| shell != NO_SHELL) {
                    if under.contains(point) {
                        *windings.entry((shell, index)).or_default() += crossing_above(corners, point);
                    }
                }
            }
            for ((shell, index), winding) in windings {
                let volume = level.shells.volume(shell as usize).abs();
                if winding != 0 && volume < smallest[index].0 {
                    smallest[index] = (volume, winding > 0);
                }
            }
        }
        smallest.into_iter().map(|(_, is_solid)| is_solid).collect()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.level))
    }
}

impl Index {
    fn new(level: &Level) -> Self {
        /// Triangles that follow each other are mostly neighbours, and up to so many share a box.
        const RUN: u32 = 16;
        let girth = |bounds: Bounds| bounds.size().xz().element_sum();
        let (count, mut starts, mut boxes) =
            (level.triangles.indices.len() as u32, Vec::new(), Vec::<Bounds>::new());
        for triangle in 0..count {
            let own = Bounds::around(level.triangles.corners(triangle as usize));
            match boxes.last_mut().zip(starts.last()) {
                Some((run, &start))
                    if triangle - start < RUN
                        && girth(run.union(own)) <= 1.5 * (girth(*run) + girth(own)) =>
                {
                    *run = run.union(own)
                }
                _ => {
                    starts.push(triangle);
                    boxes.push(own);
                }
            }
        }
        starts.push(count);
        let mut shells = vec![NO_SHELL; if level.shells.triangles.len() > 0 { count as usize } else { 0 }];
        for (shell, triangles) in (0..).zip(level.shells.triangles.iter()) {
            triangles.iter().for_each(|&triangle| shells[triangle as usize] = shell);
        }
        Self { starts, runs: BoxTree::new(&boxes), blocks: BoxTree::new(&level.blocks), shells }
    }
}
