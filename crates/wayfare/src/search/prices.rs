//! A filter in the form that a search's inner loop wants: where it may go, and what a metre costs.

use super::Request;
use crate::area::{Area, Filter, Flags, Mark};

use crate::math::{Compare, Vec3};

/// Which marks a search may enter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    /// Whether that is all that there are.
    pub(crate) is_open: bool,
    include: Flags,
    exclude: Flags,
    /// A bit for each area.
    areas: u64,
    /// The middle and the radius of a ball. A side that touches it is not crossed, unless it is over twice as wide.
    pub(crate) shut: Option<(Vec3, f32)>,
}

impl Default for Gate {
    fn default() -> Self {
        Self { is_open: true, include: Flags::ALL, exclude: Flags::NONE, areas: u64::MAX, shut: None }
    }
}

impl Gate {
    #[inline(always)]
    pub(crate) fn passes(&self, mark: Mark) -> bool {
        mark.flags.pass(self.include, self.exclude) && self.areas >> mark.area.number() & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Prices {
    pub(crate) gate: Gate,
    by_area: [f32; Area::COUNT],
    /// The least and the greatest price of the marks that there are and that pass.
    pub(crate) least: f32,
    pub(crate) most: f32,
}

impl Default for Prices {
    fn default() -> Self {
        Self { gate: Gate::default(), by_area: [1.0; Area::COUNT], least: 1.0, most: 1.0 }
    }
}

impl Prices {
    /// Takes a filter over, for data that has these marks.
    pub(crate) fn set(&mut self, marks: &[Mark], filter: &Filter) {
        self.gate = Gate { include: filter.include_flags, exclude: filter.exclude_flags, ..Gate::default() };
        (self.least, self.most) = (f32::INFINITY, 0.0);
        for mark in marks {
            let (price, passes) = (filter.cost(mark.area), filter.passes(mark.flags));
            self.by_area[usize::from(mark.area.number())] = price;
            self.gate.is_open &= passes;
            if passes {
                (self.least, self.most) = (self.least.lesser(price), self.most.greater(price));
            }
        }
    }

    /// The same for a request, with the place that it has shut.
    pub(crate) fn set_for(&mut self, marks: &[Mark], request: &Request) {
        self.set(marks, &request.filter);
        (self.gate.shut, self.gate.is_open) = (request.shut, self.gate.is_open && request.shut.is_none());
    }

    #[inline(always)]
    pub(crate) fn price(&self, mark: Mark) -> f32 {
        self.by_area[usize::from(mark.area.number()) % Area::COUNT]
    }

    /// Whether all that passes costs the same, so that the shortest way is the cheapest.
    #[inline(always)]
    pub(crate) fn is_flat(&self) -> bool {
        self.least == self.most
    }

    /// A gate that admits only what has one price.
    pub(crate) fn gate_at(&self, price: f32) -> Gate {
        let areas = (0..Area::COUNT).map(|area| u64::from(self.by_area[area] == price) << area).sum();
        Gate { is_open: self.gate.is_open && self.is_flat(), areas, ..self.gate }
    }
}
