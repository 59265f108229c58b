//! Orders for a group: a formation's places, and sharing them out.

use crate::crowd::orders::order::Aim;
use crate::crowd::orders::places::Places;
use crate::crowd::{Crowd, Footing, Order};
use crate::error::{Error, ErrorKind, Result, require};
use crate::handle::AgentId;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, sine_and_cosine};
use crate::mesh::Spot;

/// How a group stands at its goal.
///
/// ```
/// use wayfare::Formation;
///
/// let phalanx = Formation::grid().with_spacing(1.5);
/// let escort = Formation::places([[0.0, 0.0, 2.0], [-2.0, 0.0, -1.0], [2.0, 0.0, -1.0]]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Formation {
    figure: Figure,
    spacing: Option<f32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Figure {
    #[default]
    Gathering,
    Ring,
    Line,
    Column,
    Wedge,
    Grid,
    Places(Vec<Vec3>),
}

impl Formation {
    /// No places: all gather round the goal.
    pub fn gathering() -> Self {
        Self::default()
    }

    /// A circle round the goal.
    pub fn ring() -> Self {
        Self::of(Figure::Ring)
    }

    /// Side by side, with the goal in the middle.
    pub fn line() -> Self {
        Self::of(Figure::Line)
    }

    /// One behind another, with the first on the goal.
    pub fn column() -> Self {
        Self::of(Figure::Column)
    }

    /// A full triangle with its tip on the goal.
    pub fn wedge() -> Self {
        Self::of(Figure::Wedge)
    }

    /// Rows of a square, with the goal in the middle.
    pub fn grid() -> Self {
        Self::of(Figure::Grid)
    }

    /// Your own places, in metres from the goal as the group faces +Z. Heights count only in the air. There must
    /// be one for each agent, and of more the first are taken.
    pub fn places(offsets: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        Self::of(Figure::Places(offsets.into_iter().map(|offset| offset.into().into()).collect()))
    }

    /// Sets the metres between neighbours. By default there is just room to walk between the two widest.
    pub fn with_spacing(self, metres: f32) -> Self {
        Self { spacing: Some(metres), ..self }
    }

    fn of(figure: Figure) -> Self {
        Self { figure, ..Self::default() }
    }

    fn check(&self, count: usize) -> Result<()> {
        self.spacing.map_or(Ok(()), |metres| {
            require("spacing", metres, metres > 0.0 && metres <= 1e6, "above 0, and at most 1000000 m")
        })?;
        let Figure::Places(places) = &self.figure else { return Ok(()) };
        places.iter().try_for_each(|&place| {
            require("a place's distance", place.length(), place.length() <= 1e6, "at most 1000000 m")
        })?;
        let message =
            || format!("a formation has {} places for {count} agents; give one for each", places.len());
        if places.len() >= count { Ok(()) } else { Err(Error::new(ErrorKind::InvalidValue, message())) }
    }

    /// One of `count` places, as metres along x and z when ahead is +Z.
    fn offset(&self, index: usize, count: usize, spacing: f32) -> Vec2 {
        let centred = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
        match &self.figure {
            Figure::Gathering => Vec2::ZERO,
            Figure::Places(places) => places[index].xz(),
            Figure::Line => Vec2::X * centred(index, count) * spacing,
            Figure::Column => Vec2::NEG_Y * index as f32 * spacing,
            Figure::Ring => {
                let (sine, cosine) = sine_and_cosine(360.0 * index as f64 / count as f64);
                let radius = spacing / (2.0 * sine_and_cosine(180.0 / count.max(6) as f64).0 as f32);
                Vec2::new(sine as f32, cosine as f32) * radius
            }
            Figure::Wedge => {
                let row = ((8 * index + 1).isqrt() - 1) / 2;
                let first = row * (row + 1) / 2;
                Vec2::new(centred(index - first, (row + 1).min(count - first)), -(row as f32)) * spacing
            }
            Figure::Grid => {
                let columns = (count - 1).isqrt() + 1;
                let (row, rows) = (index / columns, count.div_ceil(columns));
                Vec2::new(centred(index % columns, columns.min(count - row * columns)), -centred(row, rows))
                    * spacing
            }
        }
    }
}

impl Crowd {
    /// Gives several agents one order. With [`Order::go_to`] they end in a formation, whose places are on the
    /// ground or in the air and are shared out so that few paths cross. After an error none has a new order.
    pub fn order_group(&mut self, agents: &[AgentId], order: Order, formation: &Formation) -> Result<()> {
        let slots = agents.iter().map(|&agent| self.slot(agent)).collect::<Result<Vec<_>>>()?;
        let (slots, order) = (crate::math::distinct(slots), self.checked(order, agents)?);
        formation.check(slots.len())?;
        if formation.figure != Figure::Gathering && order.aim != Aim::Point {
            let message =
                "a formation needs a goal that stays put; use `Order::go_to`, or `Formation::gathering`";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        // Without ground at the goal there is nowhere to lay places, and each agent finds that out for itself.
        let Some((mut places, size, ahead)) = self.lay_out(&slots, &order, formation) else {
            slots.into_iter().for_each(|slot| self.give(slot, order.clone()));
            return Ok(());
        };
        let order = Order { facing: ahead, ..order };
        let mut starts: Vec<_> = slots.iter().map(|&slot| (self.records[slot].at(), slot)).collect();
        share_out(&mut starts, &mut places);
        for ((_, slot), place) in starts.into_iter().zip(places) {
            self.give(
                slot,
                Order { goal: place + self.lift(self.records[slot].profile), forming: size, ..order.clone() },
            );
        }
        Ok(())
    }

    /// The same for every active agent, but for one that the others are to follow.
    pub fn order_all(&mut self, order: Order, formation: &Formation) -> Result<()> {
        let all = self.agents().filter(|agent| agent.is_active() && order.aim != Aim::Agent(agent.id()));
        self.order_group(&all.map(|agent| agent.id()).collect::<Vec<_>>(), order, formation)
    }

    /// A place for each, where the widest has room, the metres from one at which an agent is forming, and the way that
    /// the formation faces.
    fn lay_out(
        &self,
        slots: &[usize],
        order: &Order,
        formation: &Formation,
    ) -> Option<(Vec<Vec3>, f32, Vec2)> {
        let records = || slots.iter().map(|&slot| &self.records[slot]);
        let widest = records()
            .max_by(|a, b| a.build.radius.total_cmp(&b.build.radius))
            .filter(|_| formation.figure != Figure::Gathering)?;
        let (terrain, wish) = (self.terrain(), order.goal - self.lift(widest.profile));
        let (goal, footing) = terrain.stand(widest, wish)?;
        let (width, spacing) =
            (2.0 * widest.build.radius, formation.spacing.unwrap_or(4.0 * widest.build.radius));
        let middle = records().map(|record| record.at() - goal.xz()).sum::<Vec2>() / slots.len() as f32;
        let ahead = order.facing.normalize_or((-middle).normalize_or(Vec2::Y));
        let offsets = (0..slots.len()).map(|index| formation.offset(index, slots.len(), spacing));
        let rise =
            |index: usize| if let Figure::Places(places) = &formation.figure { places[index].y } else { 0.0 };
        let turned = offsets
            .enumerate()
            .map(|(index, offset)| (ahead * offset.y - ahead.perp() * offset.x).extend(rise(index)));
        let wishes: Vec<_> = turned.map(|offset| goal + offset.xzy()).collect();
        let (size, apart) = (
            wishes.iter().fold(0.0, |size, wish| wish.xz().distance(goal.xz()).greater(size)),
            spacing.lesser(1.1 * width),
        );
        let places = match footing {
            Footing::On(polygon) => Places::on_ground(
                terrain.ground(widest)?,
                Spot { polygon: polygon.address, point: goal },
                &wishes,
                apart,
                size,
            ),
            _ => Places::in_air(terrain.air(widest)?, goal, &wishes, apart),
        };
        Some((places, size + 2.0 * spacing, ahead))
    }
}

/// Reorders both so that each start goes to the place at its own index. Both are halved along their longer
/// side again and again, which keeps everybody's order, and then pairs trade while that shortens their ways.
fn share_out(starts: &mut [(Vec2, usize)], places: &mut [Vec3]) {
    /// Each tries trading with this many of those before it.
    const PARTNERS: usize = 48;
    const ROUNDS: usize = 4;
    halve(starts, places);
    for _ in 0..ROUNDS {
        for own in 0..starts.len() {
            for other in own.saturating_sub(PARTNERS)..own {
                // The sum of the squares of the two ways falls just if they run against each other's order.
                if (starts[own].0 - starts[other].0).dot((places[own] - places[other]).xz()) < 0.0 {
                    places.swap(own, other);
                }
            }
        }
    }
}

fn halve(starts: &mut [(Vec2, usize)], places: &mut [Vec3]) {
    if starts.len() < 2 {
        return;
    }
    let farthest_from = |from: Vec2| {
        places
            .iter()
            .map(|place| place.xz())
            .max_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
            .unwrap_or(from)
    };
    let one_end = farthest_from(places[0].xz());
    let along = farthest_from(one_end) - one_end;
    starts.sort_by(|a, b| along.dot(a.0 - one_end).total_cmp(&along.dot(b.0 - one_end)));
    places.sort_by(|a, b| along.dot(a.xz() - one_end).total_cmp(&along.dot(b.xz() - one_end)));
    let ((first_starts, last_starts), (first_places, last_places)) =
        (starts.split_at_mut(starts.len() / 2), places.split_at_mut(places.len() / 2));
    halve(first_starts, first_places);
    halve(last_starts, last_places);
}
