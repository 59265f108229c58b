//! One way over a link, for one body: where it starts and lands, how long it takes, and the motion between.

use std::sync::Arc;

use crate::area::{Mark, Tags};
use crate::error::Result;
use crate::geometry::{Link, Origin};
use crate::handle::LinkId;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};

/// An arc is traced in so many straight pieces.
const ARC_PIECES: usize = 12;

/// One who starts beside a link is on its course after this share of its time.
const LEAD_IN: f32 = 0.25;

/// A way over a link, in one direction. Paths, events and [`Router::links_near`](crate::Router::links_near) give these.
///
/// A player who triggers one moves just as an agent does:
///
/// ```
/// # use wayfare::{Level, Link, PathOptions, Profile, Shape, World};
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// # let mut world = World::new(level);
/// # let hero = world.add_profile(Profile::walker(0.3, 1.8))?;
/// world.add_link(Link::new([5.0, 0.0, 5.0], [9.0, 0.0, 5.0]).with_arc(1.0).with_seconds(0.8))?;
/// let player = [4.5, 0.0, 5.0];
/// let near = world.router(hero)?.links_near(player, 1.0, &PathOptions::new())?;
/// let leap = near[0].starting_at(player)?;
/// assert_eq!([leap.position_at(0.0), leap.position_at(0.4), leap.position_at(0.8)], [player, [7.0, 1.0, 5.0], [9.0, 0.0, 5.0]]);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub(crate) id: LinkId,
    /// A jump's is that of its kind, and has no ends.
    pub(crate) link: Arc<Link>,
    pub(crate) course: Course,
    /// From the start of its course to where the character has started from.
    pub(crate) lead: Vec3,
    pub(crate) seconds: f32,
    /// The frame that it answers in, and how far a caller's points lie above the feet.
    pub(crate) origin: Origin,
    pub(crate) lift: f32,
}

/// The shape of a passage, in the level's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Course {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// Four times the metres by which its middle lies above the straight line.
    pub(crate) bulge: f32,
    pub(crate) is_reversed: bool,
}

impl Course {
    /// The bulge of an arc between two heights whose top is so many metres above the higher.
    pub(crate) fn bulge_for(rise: f32, top: f32) -> f32 {
        let root = top.sqrt() + (top + rise.abs()).sqrt();
        root * root
    }

    /// The point at a share of the time, on a curve if there is one.
    pub(crate) fn at(&self, curve: &[[f32; 3]], share: f32) -> Vec3 {
        if curve.is_empty() || share >= 1.0 {
            let line = if share < 1.0 { self.from + (self.to - self.from) * share } else { self.to };
            return line + Vec3::Y * (self.bulge * share * (1.0 - share));
        }
        let (mut left, mut before) = (share * self.length(curve), self.from);
        for point in self.points(curve) {
            let length = before.distance(point);
            if left < length {
                return before + (point - before) * (left / length);
            }
            (left, before) = (left - length, point);
        }
        self.to
    }

    /// Both ends, and the points between. A curve is bent to meet the ends.
    pub(crate) fn points<'a>(&'a self, curve: &'a [[f32; 3]]) -> impl Iterator<Item = Vec3> + Clone + 'a {
        let pieces = curve.len().checked_sub(1).unwrap_or(if self.bulge > 0.0 { ARC_PIECES } else { 1 });
        let corner =
            move |index: usize| Vec3::from(curve[if self.is_reversed { pieces - index } else { index }]);
        let between = (1..pieces).map(move |index| {
            let share = index as f32 / pieces as f32;
            match curve.is_empty() {
                true => self.at(&[], share),
                false => {
                    corner(index)
                        + (self.from - corner(0)) * (1.0 - share)
                        + (self.to - corner(pieces)) * share
                }
            }
        });
        std::iter::once(self.from).chain(between).chain([self.to])
    }

    pub(crate) fn length(&self, curve: &[[f32; 3]]) -> f32 {
        let points = self.points(curve);
        points.clone().zip(points.skip(1)).map(|(from, to)| from.distance(to)).sum()
    }

    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, is_reversed: !self.is_reversed, ..self }
    }
}

impl Passage {
    /// Its link.
    pub fn link_id(&self) -> LinkId {
        self.id
    }

    /// Its link's name.
    pub fn name(&self) -> &str {
        &self.link.name
    }

    /// The animation to play. For a generated link it is `jump`, `drop` or `climb`.
    pub fn animation(&self) -> &str {
        &self.link.animation
    }

    /// Its link's [`user_data`](Link::user_data).
    pub fn user_data(&self) -> u64 {
        self.link.user_data
    }

    /// Its link's area and flags, or those of the profile's [jumps](crate::Jump::mark).
    pub fn mark(&self) -> Mark {
        self.link.mark
    }

    /// Its link's own [`tags`](Link::tags). The link's group may ask for more.
    pub fn tags(&self) -> Tags {
        self.link.tags
    }

    /// Whether it leads from the link's end back to its start.
    pub fn is_reversed(&self) -> bool {
        self.course.is_reversed
    }

    /// Where it leaves the ground.
    pub fn from(&self) -> [f32; 3] {
        self.point_out(self.course.from + self.lead)
    }

    /// Where it lands.
    pub fn to(&self) -> [f32; 3] {
        self.point_out(self.course.to)
    }

    /// How long it takes.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Both ends, and points that trace its arc or its curve.
    pub fn points(&self) -> impl Iterator<Item = [f32; 3]> {
        std::iter::once(self.from())
            .chain(self.course.points(&self.link.curve).skip(1).map(|point| self.point_out(point)))
    }

    /// Where a character is after so many seconds. Past its time, that is the landing.
    pub fn position_at(&self, seconds: f32) -> [f32; 3] {
        self.point_out(self.feet_at(seconds))
    }

    /// The level direction in which it faces then, with a length of 1. It turns from the facing at one end to that
    /// at the other. It is `None` where it goes straight up or down and the link has no facing.
    pub fn heading_at(&self, seconds: f32) -> Option<[f32; 3]> {
        self.facing_at(seconds).map(|facing| [facing.x, 0.0, facing.y])
    }

    /// The same from where a character stands, so that it does not snap to the start. It joins the
    /// link's own course in the first quarter of the time, since only that is known to be clear.
    pub fn starting_at(&self, position: impl Into<[f32; 3]>) -> Result<Self> {
        let from = self.origin.point_in("the position", position)? - Vec3::Y * self.lift;
        Ok(Self { lead: from - self.course.from, ..self.clone() })
    }

    pub(crate) fn feet_at(&self, seconds: f32) -> Vec3 {
        let share = self.share_at(seconds);
        self.course.at(&self.link.curve, share) + self.lead * (1.0 - share / LEAD_IN).greater(0.0)
    }

    pub(crate) fn facing_at(&self, seconds: f32) -> Option<Vec2> {
        let (share, sign) = (self.share_at(seconds), if self.is_reversed() { -1.0 } else { 1.0 });
        let [near, far] = [share - 0.05, share + 0.05]
            .map(|share| self.course.at(&self.link.curve, share.within(0.0, 1.0)));
        let along = (far - near).xz().try_normalize();
        // One who climbs back down a ladder still faces it, so a facing is not turned round.
        let [first, last] = [self.link.from, self.link.to]
            .map(|end| end.facing.and_then(|facing| Vec3::from(facing).xz().try_normalize()));
        let (first, last) = (first.or(along).or(last)?, last.or(along).or(first)?);
        (first + (last - first) * (0.5 + sign * (share - 0.5))).try_normalize().or(Some(last))
    }

    fn share_at(&self, seconds: f32) -> f32 {
        if seconds >= self.seconds { 1.0 } else { (seconds / self.seconds).within(0.0, 1.0) }
    }

    fn point_out(&self, feet: Vec3) -> [f32; 3] {
        self.origin.point_out(feet + Vec3::Y * self.lift)
    }
}
