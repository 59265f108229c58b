//! Finding agents' routes, within a budget for each step.
//!
//! A search always runs to its end, and what it takes beyond the budget is owed by the next steps. So no
//! search is ever half done when the mesh changes or the world is saved.

use std::collections::VecDeque;

use super::agent::{Need, Route};
use super::terrain::Terrain;
use super::{AgentState, Crowd, Member};
use crate::error::{Result, require};
use crate::math::{Compare, Vec3, Vec3Swizzles};
use crate::mesh::{GroundSearch, Spot};
use crate::path::{Path, Status};
use crate::search::Request;

/// What a search costs before its first node.
const LEAST_NODES: usize = 24;

/// A repair looks this many corners ahead.
const REPAIRED_CORNERS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Planning {
    /// The slots that wait for a search, first come first served. Each is in it once.
    pub(crate) queue: VecDeque<u32>,
    pub(crate) is_queued: Vec<bool>,
    pub(crate) budget: Option<u32>,
    pub(crate) owed: u64,
}

#[derive(Debug, Default)]
pub(super) struct Planner {
    search: GroundSearch,
    request: Request,
}

impl Crowd {
    /// Sets how many nodes the searches for routes may take in a step, at about ten a microsecond.
    /// By default that is 10,000, and two more for each agent.
    pub fn set_planning_budget(&mut self, nodes: u32) -> Result<()> {
        require("planning_budget", nodes as f32, nodes > 0, "at least 1")?;
        self.planning.budget = Some(nodes);
        Ok(())
    }

    pub(super) fn queue_search(&mut self, slot: usize) {
        let Planning { queue, is_queued, .. } = &mut self.planning;
        if is_queued.len() < self.members.len() {
            is_queued.resize(self.members.len(), false);
            queue.reserve(self.members.len() - queue.len());
        }
        if self.members[slot].need != Need::Nothing && !std::mem::replace(&mut is_queued[slot], true) {
            // One who has lost sight of its route needs little, and is walking blind meanwhile.
            match self.members[slot].need {
                Need::Repair => queue.push_front(slot as u32),
                _ => queue.push_back(slot as u32),
            }
        }
    }

    pub(super) fn plan_routes(&mut self) {
        let budget = self.planning.budget.map_or(10_000 + 2 * self.members.len() as u64, u64::from);
        let terrain = Terrain { routers: &self.routers, filters: &self.filters };
        while self.planning.owed < budget
            && let Some(slot) = self.planning.queue.pop_front()
        {
            self.planning.is_queued[slot as usize] = false;
            let member = &mut self.members[slot as usize];
            if let Some(spot) = member.spot() {
                self.planning.owed +=
                    self.scratch.planner.serve(member, spot, terrain, &mut self.tickets) as u64;
            }
        }
        self.planning.owed = self.planning.owed.saturating_sub(budget);
    }
}

impl Planner {
    /// Returns the nodes that it took.
    fn serve(&mut self, member: &mut Member, spot: Spot, terrain: Terrain, tickets: &mut u32) -> usize {
        let (need, mut nodes) = (std::mem::take(&mut member.need), 0);
        let ahead = if member.settings.replans { REPAIRED_CORNERS } else { 1 };
        let kept = member.route.corners.len().saturating_sub(ahead);
        let goal = member.post.filter(|post| !post.is_short).map_or(member.order.goal, |post| post.at);
        match need {
            Need::Nothing => return 0,
            Need::Repair if kept > 0 => {
                let path = self.find(member, terrain, member.route.corners[kept], false, None, &mut nodes);
                if path.is_complete()
                    && path
                        .points()
                        .last()
                        .is_some_and(|&end| member.route.corners[kept].distance(end.into()) < 0.1)
                {
                    member.route.corners.truncate(kept);
                    member.take_route(path, spot, terrain);
                    return nodes;
                }
            }
            Need::Detour => {
                // Whoever has been in its way gets the next turn.
                (member.temper.ticket, member.temper.shared_claim, *tickets) =
                    (*tickets, 0, tickets.wrapping_add(1));
                let (ahead, radius) =
                    ((member.route.aim - member.at()).normalize_or_zero(), 4.0 * member.build.radius);
                let shut = (spot.point.with_xz(member.at() + ahead * radius), radius);
                let path = self.find(member, terrain, goal, false, Some(shut), &mut nodes);
                member.temper.is_blocked =
                    !path.is_complete() || path.length() < member.metres_left() + member.build.radius;
                if !member.temper.is_blocked {
                    member.route.corners.clear();
                    member.take_route(path, spot, terrain);
                    member.temper.nearest = member.metres_left();
                }
                return nodes;
            }
            _ => {}
        }
        let path = self.find(member, terrain, goal, member.order.or_nearest, None, &mut nodes);
        // What it has gained on its best so far carries over, or a goal that keeps moving would look like no progress.
        let gained =
            if member.route.corners.is_empty() { 0.0 } else { member.temper.nearest - member.metres_left() };
        member.route.corners.clear();
        (member.route.goal, member.route.is_partial) = (goal, path.status() == Status::Partial);
        let Some(&end) = path.points().last() else {
            (member.post, member.state) = (None, AgentState::NoRoute);
            return nodes;
        };
        // One who is as near as it could get stays so, unless it can now get nearer.
        let has_changed = |post: &mut super::agent::Post| {
            post.at.distance(end.into()) > post.leeway || !member.route.is_partial
        };
        member.post.take_if(|post| post.is_short && has_changed(post));
        member.take_route(path, spot, terrain);
        member.temper.nearest = member.metres_left()
            + gained.within(if need == Need::Route { 0.0 } else { f32::MIN }, member.build.radius);
        if !matches!(member.state, AgentState::Waiting | AgentState::Blocked) {
            member.state = member.state_at_ease();
        }
        nodes
    }

    fn find(
        &mut self,
        member: &Member,
        terrain: Terrain,
        goal: Vec3,
        partial: bool,
        shut: Option<(Vec3, f32)>,
        nodes: &mut usize,
    ) -> &Path {
        let (request, profile) = (&mut self.request, terrain.router(member).profile());
        (request.from, request.search, request.partial) = (member.position, profile.search, partial);
        (request.max_cost, request.speed) = (f32::INFINITY, member.build.speed.greater(1e-3));
        if shut.is_some() {
            // A detour that is very long is none, and without a limit a search for it would flood the level.
            request.max_cost = (3.0 * member.metres_left() + 150.0 * member.build.radius) / request.speed;
        }
        request.goals.clear();
        request.goals.push(goal);
        request.filter.copy_from(terrain.filter(member));
        if let Some((mesh, start)) = terrain.mesh(member).zip(member.spot()) {
            let mut left = usize::MAX;
            self.search.begin_at(mesh, request, start, terrain.extents(member), shut);
            self.search.advance(mesh, request, &mut left);
            *nodes += LEAST_NODES + (usize::MAX - left);
        }
        &self.search.best
    }
}

impl Member {
    /// Puts a path before what is left of its route.
    fn take_route(&mut self, path: &Path, spot: Spot, terrain: Terrain) {
        let Route { corners, from, beyond, .. } = &mut self.route;
        corners.extend(path.points()[1..].iter().rev().map(|&corner| Vec3::from(corner)));
        (*from, *beyond) =
            (spot.point.xz(), corners.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum());
        if let Some(ground) = terrain.ground(self) {
            self.aim_at_corner(ground, spot);
        }
    }
}
