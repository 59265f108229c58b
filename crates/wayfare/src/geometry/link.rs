//! Links as designers place them: ways that leave the ground, such as ladders, zip lines and teleporters.

use super::Transform;
use crate::area::{Area, Mark, Tags};
use crate::error::{Error, ErrorKind, Result, finite_point, require, require_rate};
use crate::handle::LinkGroupId;
use crate::math::{Compare, Vec3, Vec3Swizzles};
use crate::setters::{point_setters, setters};

/// A way from one place on the ground to another that is not walked.
///
/// ```
/// use wayfare::{Link, LinkEnd, Names};
///
/// let climbs = Names::new().add_tag("climbs")?;
/// let ladder = Link::new(LinkEnd::point([0.0, 0.0, 0.0]).with_facing([0.0, 0.0, 1.0]), [0.0, 6.0, 1.0])
///     .with_two_way(true)
///     .with_seconds(4.0)
///     .with_tags(climbs)
///     .with_capacity(1)
///     .with_animation("ladder");
/// let vault = Link::new(LinkEnd::edge([0.0; 3], [8.0, 0.0, 0.0]), LinkEnd::edge([0.0, 0.0, 2.0], [8.0, 0.0, 2.0]))
///     .with_arc(1.2);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// What warnings and tools call it. It may be empty.
    pub name: String,
    /// Where it starts.
    pub from: LinkEnd,
    /// Where it ends.
    pub to: LinkEnd,
    /// Whether it also leads back. By default it does not.
    pub two_way: bool,
    /// How long it takes. By default as long as its length does at the speed of whoever takes it.
    pub seconds: Option<f32>,
    /// What each of those seconds costs. By default 1.
    pub weight: f32,
    /// A character needs all of these. By default none.
    pub tags: Tags,
    /// Its area and flags, by which a filter prices or excludes it.
    pub mark: Mark,
    /// The name of the animation to play on it.
    pub animation: String,
    /// The game's own number for it.
    pub user_data: u64,
    /// The points that it is travelled through, from the middle of one end to that of the other. By default none.
    pub curve: Vec<[f32; 3]>,
    /// Without a curve, the metres by which it rises above its higher end as a thrown stone does. By default it is straight.
    pub arc: Option<f32>,
    /// How many agents of a crowd may be on it at once. By default any number.
    pub capacity: Option<u32>,
    /// How far from each end to look for ground, each way along each axis. By default half a body's height to the
    /// side, or its width if that is more, and its height up and down.
    pub extents: Option<[f32; 3]>,
    /// The group that it is part of.
    pub group: Option<LinkGroupId>,
    /// Whether it may be taken. By default it may.
    pub on: bool,
}

/// Where a [`Link`] starts or ends. A point converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkEnd {
    /// The ends of its edge, which are the same for a point. The first of one end leads to the first of the other.
    pub points: [[f32; 3]; 2],
    /// Which way a character faces here, in either direction of travel. By default the way that it goes.
    pub facing: Option<[f32; 3]>,
    /// The height of the floor to attach to, where several are near. By default the one underfoot.
    pub storey: Option<f32>,
    /// The only area to attach to. It tells meshes apart that were marked with areas of their own.
    pub area: Option<Area>,
}

/// What the links of one object have in common, such as those of a ladder with several stops.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkGroup {
    /// What tools call it. It may be empty.
    pub name: String,
    /// A character needs these as well as each link's own.
    pub tags: Tags,
    /// It multiplies each link's weight. By default 1.
    pub weight: f32,
    /// While it is off, so are all its links.
    pub on: bool,
}

impl LinkEnd {
    /// At one point.
    pub fn point(point: impl Into<[f32; 3]>) -> Self {
        Self { points: [point.into(); 2], facing: None, storey: None, area: None }
    }

    /// Anywhere between two points.
    pub fn edge(first: impl Into<[f32; 3]>, second: impl Into<[f32; 3]>) -> Self {
        Self { points: [first.into(), second.into()], ..Self::point([0.0; 3]) }
    }

    setters! {
        with_storey sets storey: f32,
        with_area sets area: Area,
    }
    point_setters! { with_facing sets facing }

    /// The point at a share of its edge.
    pub(crate) fn at(&self, share: f32) -> Vec3 {
        let [first, second] = self.points.map(Vec3::from);
        first + (second - first) * share
    }

    pub(crate) fn width(&self) -> f32 {
        Vec3::from(self.points[0]).distance(self.points[1].into())
    }
}

impl<Point: Into<[f32; 3]>> From<Point> for LinkEnd {
    fn from(point: Point) -> Self {
        Self::point(point)
    }
}

impl Link {
    /// The most points in a curve.
    pub const MAX_CURVE_POINTS: usize = 10_000;

    /// The most links in a level, a mesh or a world.
    pub const MAX_COUNT: usize = 1 << 20;

    /// A link that leads one way, and that anybody may take.
    pub fn new(from: impl Into<LinkEnd>, to: impl Into<LinkEnd>) -> Self {
        Self {
            name: String::new(),
            from: from.into(),
            to: to.into(),
            two_way: false,
            seconds: None,
            weight: 1.0,
            tags: Tags::NONE,
            mark: Mark::default(),
            animation: String::new(),
            user_data: 0,
            curve: Vec::new(),
            arc: None,
            capacity: None,
            extents: None,
            group: None,
            on: true,
        }
    }

    setters! {
        with_name sets name: impl Into<String>,
        with_two_way sets two_way: bool,
        with_seconds sets seconds: f32,
        with_weight sets weight: f32,
        with_tags sets tags: Tags,
        with_mark sets mark: impl Into<Mark>,
        with_animation sets animation: impl Into<String>,
        with_user_data sets user_data: u64,
        with_arc sets arc: f32,
        with_capacity sets capacity: u32,
        with_group sets group: LinkGroupId,
        with_on sets on: bool,
    }
    point_setters! { with_extents sets extents }

    /// Sets [`curve`](Self::curve).
    pub fn with_curve(self, points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        Self { curve: points.into_iter().map(Into::into).collect(), ..self }
    }

    /// The same link put elsewhere. Its time, its arc and its extents stay as they are.
    pub fn transformed(self, transform: Transform) -> Self {
        let turn =
            |facing: [f32; 3]| Vec3::from(transform.apply(facing)) - Vec3::from(transform.apply([0.0; 3]));
        let mut link = self.moved(|point| transform.apply(point).into());
        for end in [&mut link.from, &mut link.to] {
            end.facing = end.facing.map(|facing| turn(facing).into());
        }
        link
    }

    /// With every point in another frame.
    pub(crate) fn moved(mut self, convert: impl Fn(Vec3) -> Vec3) -> Self {
        for end in [&mut self.from, &mut self.to] {
            end.storey = end.storey.map(|height| convert(end.at(0.5).with_y(height)).y);
            end.points = end.points.map(|point| convert(point.into()).into());
        }
        self.curve.iter_mut().for_each(|point| *point = convert((*point).into()).into());
        self
    }

    /// Checks every value. Adding it does this too.
    pub fn check(&self) -> Result<()> {
        self.check_values().map_err(|error| {
            Error::new(error.kind(), format!("in {}, {error}", self.title())).fixed_by(error.settings())
        })
    }

    /// What a message calls it.
    pub(crate) fn title(&self) -> String {
        match self.name.is_empty() {
            true => format!(
                "the link from {:?} to {:?}",
                self.from.at(0.5).to_array(),
                self.to.at(0.5).to_array()
            ),
            false => format!("the link {:?}", self.name),
        }
    }

    fn check_values(&self) -> Result<()> {
        /// Metres, and seconds. Squares and sums of such values stay finite.
        const MOST: f32 = 1e9;
        let ends = [self.from, self.to];
        for point in ends.iter().flat_map(|end| end.points).chain(self.curve.iter().copied()) {
            let farthest = finite_point("a point", point)?.abs().max_element();
            require("a coordinate", farthest, farthest <= MOST, "within 1000000000 m of the origin")?;
        }
        for end in ends {
            end.storey.map_or(Ok(()), |height| require("storey", height, true, "finite"))?;
            if let Some(facing) = end
                .facing
                .filter(|&[x, y, z]| !y.is_finite() || Vec3::new(x, y, z).xz().try_normalize().is_none())
            {
                let message = format!(
                    "a facing is {facing:?}, but it must be finite and not point straight up or down"
                );
                return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["facing"]));
            }
        }
        let amounts = [("seconds", self.seconds), ("arc", self.arc)].into_iter();
        let extents = self.extents.into_iter().flatten().map(|extent| ("extents", Some(extent)));
        for (setting, value) in amounts.chain(extents) {
            value.map_or(Ok(()), |value| {
                require(setting, value, (0.0..=MOST).contains(&value), "from 0 to 1000000000")
            })?;
        }
        require_rate("weight", self.weight)?;
        self.capacity
            .map_or(Ok(()), |capacity| require("capacity", capacity as f32, capacity > 0, "at least 1"))?;
        self.check_curve()
    }

    fn check_curve(&self) -> Result<()> {
        /// The metres by which a curve may miss an end, or that share of the link's length if it is more.
        const SLACK: (f32, f32) = (0.1, 0.01);
        let Some((&first, &last)) = self.curve.first().zip(self.curve.last()) else { return Ok(()) };
        let (from, to, count) = (self.from.at(0.5), self.to.at(0.5), self.curve.len());
        let misses = [("starts", first, from), ("ends", last, to)].into_iter().find(|(_, point, end)| {
            end.distance((*point).into()) > SLACK.0.greater(SLACK.1 * from.distance(to))
        });
        let message = match misses {
            _ if self.arc.is_some() => "it has both a curve and an arc; keep one of them".into(),
            _ if !(2..=Self::MAX_CURVE_POINTS).contains(&count) => {
                format!("the curve has {count} points, but it must have from 2 to {}", Self::MAX_CURVE_POINTS)
            }
            Some((verb, point, end)) => {
                format!(
                    "the curve {verb} at {point:?}, but the link {verb} at {:?}; make them meet",
                    end.to_array()
                )
            }
            None => return Ok(()),
        };
        Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["curve"]))
    }

    /// Refuses so many in all, if that is too many.
    pub(crate) fn check_count(count: usize) -> Result<()> {
        let message = || {
            format!("there is room for {} links; join neighbours into one from edge to edge", Self::MAX_COUNT)
        };
        if count <= Self::MAX_COUNT { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, message())) }
    }

    /// Checks one that is to go into something other than a world.
    pub(crate) fn check_alone(&self) -> Result<()> {
        let message =
            || format!("{} is in a group, which only a world has; add it to that world", self.title());
        if self.group.is_some() { Err(Error::new(ErrorKind::StaleId, message())) } else { self.check() }
    }
}

impl Default for LinkGroup {
    fn default() -> Self {
        Self { name: String::new(), tags: Tags::NONE, weight: 1.0, on: true }
    }
}

impl LinkGroup {
    /// One that is on, and changes nothing about its links.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        with_name sets name: impl Into<String>,
        with_tags sets tags: Tags,
        with_weight sets weight: f32,
        with_on sets on: bool,
    }
}
