//! A search of the air that takes new starts as it goes, for routes that walk as well as fly.
//!
//! It finds no path, but tells what it reaches. Where flying is dearer than walking, the best way into a cell
//! depends on where it leads, so a cell keeps a few ways in of which none is better than another.

use super::cells::crossing;
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{DVec3, Vec3, Vec3Swizzles};
use crate::search::Expansion;
use crate::search::{Guides, OpenList, Prices, Reached, Request, Search};
use crate::volume::NavVolume;

const NONE: u32 = u32::MAX;

/// Costs are metres of walking at a price of 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct AirFrontier {
    prices: Prices,
    /// What a metre of air at a price of 1 costs.
    weight: f32,
    /// How many ways into one cell it keeps. A large cell may have many more, and the best can be among those.
    most_entries: usize,
    open: OpenList,
    entries: Vec<Entry>,
    /// For each cell, the latest of its entries.
    cells: Reached,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: Address,
    /// In voxels.
    point: DVec3,
    cost: f32,
    priority: f32,
    origin: u32,
    /// The one before it into the same cell.
    earlier: u32,
    is_open: bool,
}

/// A point that has been reached, from which all of a box can be flown to in a straight line.
pub(crate) struct AirView {
    pub(crate) origin: u32,
    pub(crate) eye: Vec3,
    pub(crate) cost: f32,
    pub(crate) price: f32,
    pub(crate) bounds: Bounds,
    pub(crate) cell: Address,
}

impl AirFrontier {
    pub(crate) fn begin(&mut self, volume: &NavVolume, request: &Request) {
        self.prices.set(volume.districts.marks(), &request.filter);
        self.weight = request.fly_weight * request.speed / request.fly_speed;
        self.most_entries = if request.search == Search::Shortest { 16 } else { 4 };
        self.open.clear();
        self.entries.clear();
        self.cells.reset(volume.cell_count);
    }

    /// The least that a metre costs.
    pub(crate) fn least_price(&self) -> f32 {
        self.weight * self.prices.least
    }

    /// Whether all air costs the same.
    pub(crate) fn is_flat(&self) -> bool {
        self.prices.is_flat()
    }

    /// Goes on from the air within `reach` of a point that has been got to at a cost.
    pub(crate) fn add_start(
        &mut self,
        volume: &NavVolume,
        request: &Request,
        (at, reach): (Vec3, Option<f32>),
        cost: f32,
        origin: u32,
        guides: &Guides,
    ) {
        if let Ok(spot) = volume.nearest_spot(volume.to_voxels(at), reach, &request.filter) {
            let cost = cost + self.price(volume, spot.cell) * at.distance(volume.to_metres(spot.point));
            self.enter(volume, spot.cell, spot.point, cost, origin, guides);
        }
    }

    pub(crate) fn least_priority(&self) -> f32 {
        self.open.least()
    }

    /// Carries the best way on into the cells round its own. `goal` is where it is headed.
    pub(crate) fn advance(&mut self, volume: &NavVolume, goal: Vec3, guides: &Guides) -> Option<AirView> {
        let index = self.open.pop()?.1 as usize;
        let Entry { cell, point, cost, origin, is_open, .. } = self.entries[index];
        self.entries[index].is_open = false;
        if !is_open {
            return None;
        }
        let (chunk, price, goal) =
            (&volume.chunks[cell.tile as usize], self.price(volume, cell), volume.to_voxels(goal));
        let (index, space) = (cell.index as usize, volume.cell(cell));
        let inner = chunk
            .tile
            .neighbours
            .get(index)
            .iter()
            .map(|&neighbour| Address::new(cell.tile as usize, neighbour.into()));
        for neighbour in inner.chain(chunk.links.outer.get(index).iter().copied()) {
            if self.prices.gate.passes(volume.mark_of(neighbour)) {
                let next = crossing(space.intersection(volume.cell(neighbour)), point, goal, 1.0);
                self.enter(
                    volume,
                    neighbour,
                    next,
                    cost + price * volume.body.voxel * point.distance(next) as f32,
                    origin,
                    guides,
                );
            }
        }
        let bounds =
            Bounds::new(volume.to_metres(space.min.as_dvec3()), volume.to_metres(space.max.as_dvec3()));
        Some(AirView { origin, eye: volume.to_metres(point), cost, price, bounds, cell })
    }

    fn price(&self, volume: &NavVolume, cell: Address) -> f32 {
        self.weight * self.prices.price(volume.mark_of(cell))
    }

    fn enter(
        &mut self,
        volume: &NavVolume,
        cell: Address,
        point: DVec3,
        cost: f32,
        origin: u32,
        guides: &Guides,
    ) {
        let Some(priority) = guides.rate(cost, volume.to_metres(point).xz()) else { return };
        let (number, price) = (
            volume.chunks[cell.tile as usize].numbers.first + cell.index,
            self.price(volume, cell) * volume.body.voxel,
        );
        let latest = self.cells.get(number).unwrap_or(NONE);
        let (mut place, mut count, mut worst) = (latest, 0, None::<(u32, f32)>);
        while let Some(other) = self.entries.get(place as usize) {
            // Ways through cells zigzag, so one that is only a little better is no news.
            if other.cost + 0.8 * price * other.point.distance(point) as f32 <= cost {
                return;
            } else if other.is_open && worst.is_none_or(|(_, most)| other.priority > most) {
                worst = Some((place, other.priority));
            }
            (place, count) = (other.earlier, count + 1);
        }
        let entry = Entry { cell, point, cost, priority, origin, earlier: latest, is_open: true };
        let place = match worst {
            _ if count < self.most_entries => {
                self.cells.set(number, self.entries.len() as u32);
                self.entries.push(entry);
                self.entries.len() as u32 - 1
            }
            Some((place, most)) if priority < most => {
                self.entries[place as usize] =
                    Entry { earlier: self.entries[place as usize].earlier, ..entry };
                place
            }
            _ => return,
        };
        self.open.push(priority, place);
    }

    /// Its entries have no parents, so the step has no length.
    pub(crate) fn next_expansion(&self, volume: &NavVolume) -> Option<Expansion> {
        Some(Expansion {
            step: [volume.to_metres(self.entries.get(self.open.next()?)?.point); 2],
            polygon: None,
        })
    }
}

impl NavVolume {
    /// The metres from the ground within which there is open air, if one can take off there at all.
    pub(crate) fn takeoff_reach(&self) -> f32 {
        2.5 * self.body.voxel + self.body.min_above_ground.unwrap_or(0.0)
    }

    /// The open air within some metres of a point, or within the usual.
    pub(crate) fn open_near(&self, point: Vec3, reach: Option<f32>, request: &Request) -> Option<Vec3> {
        self.nearest_spot(self.to_voxels(point), reach, &request.filter)
            .ok()
            .map(|spot| self.to_metres(spot.point))
    }
}
