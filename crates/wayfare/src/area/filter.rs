//! Where a query may go, and what each area costs it.

use super::{Area, Flags};
use crate::error::{Result, require};

/// Where a query may go, and what each area costs it. It is a plain value: keep any number, and
/// change them between queries.
///
/// Ground passes if it has any of the included flags and none of the excluded ones. Ground with no
/// flag passes only while everything is included, as it is by default.
///
/// ```
/// use wayfare::{Filter, Flags, Names};
///
/// let mut names = Names::new();
/// let (mud, swim) = (names.add_area("mud")?, names.add_flag("swim")?);
/// let cat = Filter::new().with_cost(mud, 4.0).with_exclude_flags(swim);
/// assert!(cat.passes(Flags::NONE) && !cat.passes(swim));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// Ground needs one of these. By default [`Flags::ALL`].
    pub include_flags: Flags,
    /// Ground must have none of these. By default [`Flags::NONE`].
    pub exclude_flags: Flags,
    /// The costs that are not 1, by area.
    pub(crate) costs: Vec<(Area, f32)>,
}

impl Default for Filter {
    fn default() -> Self {
        Self::new()
    }
}

impl Filter {
    /// The least and the greatest cost. Sums of such costs keep their precision.
    const COSTS: (f32, f32) = (1e-6, 1e9);

    /// Passes everything, at a cost of 1.
    pub const fn new() -> Self {
        Self { include_flags: Flags::ALL, exclude_flags: Flags::NONE, costs: Vec::new() }
    }

    /// Sets [`include_flags`](Self::include_flags).
    pub fn with_include_flags(self, include_flags: Flags) -> Self {
        Self { include_flags, ..self }
    }

    /// Sets [`exclude_flags`](Self::exclude_flags).
    pub fn with_exclude_flags(self, exclude_flags: Flags) -> Self {
        Self { exclude_flags, ..self }
    }

    /// Like [`set_cost`](Self::set_cost).
    pub fn with_cost(mut self, area: Area, cost: f32) -> Self {
        self.set_cost(area, cost);
        self
    }

    /// Sets what a second in an area costs. A query refuses one that is not from 0.000001 to 1,000,000,000.
    pub fn set_cost(&mut self, area: Area, cost: f32) {
        self.costs.retain(|&(other, _)| other != area);
        if cost != 1.0 {
            self.costs.insert(self.costs.partition_point(|&(other, _)| other < area), (area, cost));
        }
    }

    /// What a second in an area costs.
    pub fn cost(&self, area: Area) -> f32 {
        self.costs.iter().find(|&&(other, _)| other == area).map_or(1.0, |&(_, cost)| cost)
    }

    /// Whether ground with these flags may be used.
    #[inline]
    pub fn passes(&self, flags: Flags) -> bool {
        flags.pass(self.include_flags, self.exclude_flags)
    }

    /// Like `clone_from`, but never allocates once it has had as many costs.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.include_flags, self.exclude_flags) = (other.include_flags, other.exclude_flags);
        self.costs.clone_from(&other.costs);
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (least, most) = Self::COSTS;
        let Some(&(area, cost)) = self.costs.iter().find(|(_, cost)| !(least..=most).contains(cost)) else {
            return Ok(());
        };
        let expected = format!(
            "positive, from {least} to {most}, for area {}; to forbid ground, exclude one of its flags",
            area.number()
        );
        require("cost", cost, false, &expected)
    }
}
