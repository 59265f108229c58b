//! Whether a scene's named places can reach each other.
//!
//! Places that can reach one place, and be reached from it, can reach each other. So each is tried against only the
//! first of each such group, and a scene that passes takes two searches for each place.

use std::cmp::Reverse;

use wayfare::{Path, PathOptions, Router, Searcher, Status, UpAxis, World};
use wayfare_formats::Place;

use super::report::{Finding, Report, counted};
use crate::console::point;
use crate::failure::Result;

/// Asks one profile's way.
struct Scout<'a> {
    router: &'a Router,
    up: UpAxis,
    searcher: Searcher,
    path: Path,
    searches: usize,
}

pub(super) fn check(places: &[Place], world: &World, report: &mut Report) -> Result<()> {
    for id in world.profiles() {
        let (router, up) = (world.router(id)?, world.level().up_axis());
        let mut scout = Scout { router, up, searcher: Searcher::new(), path: Path::new(), searches: 0 };
        let is_far = super::agents::far_from_room(router);
        let (name, mut groups) = (&router.profile().name, Vec::new());
        for place in places.iter().filter(|place| place.profiles.is_empty() || place.profiles.contains(name))
        {
            match scout.find_fault(place, &is_far)? {
                Some(finding) => report.fail(finding.for_profile(name)),
                None => scout.sort_into(&mut groups, place)?,
            }
        }
        // The largest group is most likely the one that is as it should be.
        groups.sort_by_key(|group| Reverse(group.len()));
        for group in groups.iter().skip(1) {
            report.fail(scout.describe_gap(groups[0][0], group)?.for_profile(name));
        }
        report.searches += scout.searches;
    }
    Ok(())
}

impl Scout<'_> {
    fn find_fault(
        &mut self,
        place: &Place,
        is_far: impl Fn([f32; 3], [f32; 3]) -> bool,
    ) -> Result<Option<Finding>> {
        let (at, status) = (self.up.to_engine(place.at), self.ask(place, place, true)?);
        let cause = match (status, self.path.points().first()) {
            (Status::Complete, Some(&nearest)) if is_far(at, nearest) => &format!(
                "is off the mesh, and the nearest room is at {}",
                point(self.up.from_engine(nearest))
            ),
            (Status::Complete, _) => return Ok(None),
            (Status::StartBlocked | Status::GoalBlocked, _) => "is deep in a solid",
            _ if self.router.profile().moves.walks() => "has no ground near it",
            _ => "is beyond the air that it may use",
        };
        let (name, at) = (&place.name, point(place.at));
        let message =
            format!("place {name:?} at {at} {cause}; move it, or give it the profiles that it is meant for");
        Ok(Some(Finding::new("place_outside", message).at(place.at)))
    }

    fn sort_into<'a>(&mut self, groups: &mut Vec<Vec<&'a Place>>, place: &'a Place) -> Result<()> {
        for group in groups.iter_mut() {
            if self.reaches(group[0], place)? && self.reaches(place, group[0])? {
                group.push(place);
                return Ok(());
            }
        }
        groups.push(vec![place]);
        Ok(())
    }

    fn describe_gap(&mut self, main: &Place, group: &[&Place]) -> Result<Finding> {
        let (there, back) = (self.reaches(main, group[0])?, self.reaches(group[0], main)?);
        let [from, to] = if there { [group[0], main] } else { [main, group[0]] };
        let ways = if there || back { "though there is one the other way" } else { "nor back" };
        let mut message = format!("there is no way from {:?} to {:?}, {ways}", from.name, to.name);
        if group.len() > 1 {
            message +=
                &format!(" ({:?} is cut off with {})", group[0].name, counted(group.len() - 1, "more place"));
        }
        self.ask(from, to, true)?;
        if let Some(&end) = self.path.points().last() {
            message += &format!(", and the nearest that it gets is {}", point(self.up.from_engine(end)));
        }
        message += "; open a way or add a link, or give the place the profiles that it is meant for";
        Ok(Finding::new("unreachable", message).at(group[0].at))
    }

    fn reaches(&mut self, from: &Place, to: &Place) -> Result<bool> {
        self.searches += 1;
        Ok(self.ask(from, to, false)? == Status::Complete)
    }

    fn ask(&mut self, from: &Place, to: &Place, partial: bool) -> Result<Status> {
        let ([from, to], mut options) =
            ([from, to].map(|place| self.up.to_engine(place.at)), PathOptions::new());
        (options.partial, options.points, options.search) =
            (Some(partial), partial, Some(wayfare::Search::Fast));
        self.searcher.find(self.router, from, to, &options, &mut self.path)?;
        Ok(self.path.status())
    }
}
