//! Parts bodies that would overlap after their moves.
//!
//! All are corrected at once from the same positions, a few times over (Jacobi's method), so the result
//! does not depend on any order or on threads.

use super::{Grid, NearWalls};
use crate::math::{Compare, Vec2};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    /// The other's place in the grid.
    pub(crate) other: u32,
    /// How much of an overlap this one gives up.
    pub(crate) share: f32,
}

/// Those whom a body may touch in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contacts {
    count: u8,
    list: [Contact; Self::ROOM],
}

impl Contacts {
    /// Six of one size fit round another.
    const ROOM: usize = 7;

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.count = 0;
    }

    /// Keeps the nearest if there are too many.
    #[inline(always)]
    pub(crate) fn add(&mut self, contact: Contact, place: usize, grid: &Grid) {
        if let Some(free) = self.list.get_mut(usize::from(self.count)) {
            (*free, self.count) = (contact, self.count + 1);
            return;
        }
        let gap = |contact: &Contact| {
            let (offset, touching) = grid.between(place, contact.other as usize);
            offset.length() - touching
        };
        let farthest = self.list.iter_mut().max_by(|a, b| gap(a).total_cmp(&gap(b)));
        farthest
            .into_iter()
            .filter(|farthest| gap(&contact) < gap(farthest))
            .for_each(|farthest| *farthest = contact);
    }

    /// A better move for the body in a place, given everybody's. It is at most `longest`.
    #[inline(always)]
    pub(crate) fn correct(
        &self,
        place: usize,
        grid: &Grid,
        moves: &[Vec2],
        walls: &NearWalls,
        longest: f32,
    ) -> Vec2 {
        /// Bodies may overlap by this share, or those at rest would never stop nudging each other.
        const GIVE: f32 = 0.015;
        let (own, mut push, mut pushers) = (moves[place], Vec2::ZERO, 0.0);
        for contact in &self.list[..self.count.into()] {
            let (before, touching) = grid.between(place, contact.other as usize);
            let offset = before + moves[contact.other as usize] - own;
            let (least, squared) = (touching * (1.0 - GIVE), offset.length_squared());
            if squared < least * least {
                // Two that have passed through each other's middles are sent back.
                let way = if offset.dot(before) > 0.0 { offset } else { before };
                let normal = way / way.length();
                push -= normal * ((touching * (1.0 - GIVE / 2.0) - normal.dot(offset)) * contact.share);
                pushers += 1.0;
            }
        }
        if pushers == 0.0 {
            return own;
        }
        // Pushes from one side overlap, and their sum would overshoot.
        walls.hold(own + push / (0.5 + 0.35 * pushers).greater(1.0)).clamp_length_max(longest)
    }
}
