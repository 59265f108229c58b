//! Putting a scene's crowds into a world, with their movers and what their agents share.
//!
//! Filters and avoidances belong to a crowd, so every crowd gets all of the scene's.

use wayfare::{
    Avoidance, AvoidanceId, Bounds, CrowdId, Drive, Filter, FilterId, Mover, MoverId, UpAxis, World,
};

use super::stage::Stage;
use crate::cue::WrittenMover;
use crate::error::{Result, refuse};
use crate::volume::Volume;

#[derive(Clone, Debug)]
pub(super) struct PlacedCrowd {
    pub(super) name: String,
    pub(super) id: CrowdId,
    pub(super) filters: Vec<FilterId>,
    pub(super) avoidances: Vec<AvoidanceId>,
}

#[derive(Clone, Debug)]
pub(super) struct PlacedMover {
    pub(super) name: String,
    pub(super) crowd: CrowdId,
    pub(super) id: MoverId,
}

impl PlacedCrowd {
    pub(super) fn new(name: &str, id: CrowdId) -> Self {
        let avoidances =
            vec![AvoidanceId::CHEAP, AvoidanceId::QUICK, AvoidanceId::GOOD, AvoidanceId::CAREFUL];
        Self { name: name.to_owned(), id, filters: Vec::new(), avoidances }
    }

    fn set_filter(&mut self, number: usize, filter: Filter, world: &mut World) -> Result<()> {
        let crowd = world.crowd_mut(self.id)?;
        match self.filters.get(number) {
            Some(&id) => crowd.set_filter(id, filter)?,
            None => self.filters.push(crowd.add_filter(filter)?),
        }
        Ok(())
    }

    fn set_avoidance(&mut self, number: usize, avoidance: Avoidance, world: &mut World) -> Result<()> {
        let crowd = world.crowd_mut(self.id)?;
        match self.avoidances.get(number) {
            Some(&id) => crowd.set_avoidance(id, avoidance)?,
            None => self.avoidances.push(crowd.add_avoidance(avoidance)?),
        }
        Ok(())
    }
}

impl Stage {
    pub(super) fn set_crowd(
        &mut self,
        number: usize,
        name: &str,
        planning_budget: Option<u32>,
        drive: Option<Drive>,
        world: &mut World,
    ) -> Result<()> {
        if number == self.crowds.len() {
            self.add_crowd(name, world)?;
        }
        let crowd = world.crowd_mut(self.crowds[number].id)?;
        drive.into_iter().for_each(|drive| crowd.set_drive(drive));
        Ok(planning_budget.map_or(Ok(()), |nodes| crowd.set_planning_budget(nodes))?)
    }

    pub(super) fn set_filter(&mut self, number: usize, filter: &Filter, world: &mut World) -> Result<()> {
        self.crowds.iter_mut().try_for_each(|crowd| crowd.set_filter(number, filter.clone(), world))
    }

    pub(super) fn set_avoidance(
        &mut self,
        number: usize,
        avoidance: Avoidance,
        world: &mut World,
    ) -> Result<()> {
        self.crowds.iter_mut().try_for_each(|crowd| crowd.set_avoidance(number, avoidance, world))
    }

    pub(super) fn set_mover(
        &mut self,
        number: usize,
        written: &WrittenMover,
        up: UpAxis,
        world: &mut World,
    ) -> Result<()> {
        let (crowd, mover) = (self.crowds[written.crowd].id, written.to_engine(up)?);
        match self.movers.get(number) {
            Some(Some(placed)) => world.crowd_mut(crowd)?.set_mover(placed.id, mover)?,
            _ => {
                let id = world.crowd_mut(crowd)?.add_mover(mover)?;
                self.movers.push(Some(PlacedMover { name: written.name.clone(), crowd, id }));
            }
        }
        Ok(())
    }

    pub(super) fn remove_mover(&mut self, number: usize, world: &mut World) -> Result<()> {
        let Some(placed) = self.movers[number].take() else { return Ok(()) };
        Ok(world.crowd_mut(placed.crowd)?.remove_mover(placed.id)?)
    }

    fn add_crowd(&mut self, name: &str, world: &mut World) -> Result<()> {
        let (mut crowd, main) = (PlacedCrowd::new(name, world.add_crowd()?), &self.crowds[0]);
        for (number, &id) in main.filters.iter().enumerate() {
            crowd.set_filter(number, world.main_crowd().filter(id)?.clone(), world)?;
        }
        for (number, &id) in main.avoidances.iter().enumerate() {
            crowd.set_avoidance(number, world.main_crowd().avoidance(id)?, world)?;
        }
        self.crowds.push(crowd);
        Ok(())
    }
}

impl WrittenMover {
    pub(crate) fn to_engine(&self, up: UpAxis) -> Result<Mover> {
        let mover = match self.volume.to_engine(up)? {
            Volume::Box(Bounds { min, max }) => {
                let center = [0, 1, 2].map(|axis| (min[axis] + max[axis]) / 2.0);
                Mover::rotated_cuboid(center, [0, 1, 2].map(|axis| max[axis] - min[axis]), self.degrees)
            }
            Volume::Cylinder { base, radius, height } => Mover::cylinder(base, radius, height),
            Volume::Prism { .. } => refuse!("a mover is a box or a cylinder; give one of those"),
        };
        Ok(mover.with_velocity(up.to_engine(self.velocity)))
    }
}
