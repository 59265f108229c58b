//! A level: checked triangles and solid voxels, in metres with Y up.

mod contents;

use std::sync::Arc;

use super::shape::Triangles;
use super::shells::Shells;
use super::{Bounds, Cleanup, Link, Prism, UpAxis, Zone};
use crate::area::{Mark, Names};
use crate::error::{Error, ErrorKind, Result};

/// The geometry that characters move through, in metres with Y up.
///
/// ```
/// use wayfare::{Level, Shape};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// assert_eq!(level.triangles().len(), 12);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub(crate) triangles: Arc<Triangles>,
    /// Solid voxels, merged into rows. The air takes these exactly, without triangles.
    pub(crate) blocks: Vec<Bounds>,
    /// The side of the smallest voxel in `blocks`.
    pub(crate) voxel_size: Option<f32>,
    pub(crate) shells: Shells,
    /// The marks that triangles have, other than the default.
    pub(crate) marks: Vec<Mark>,
    /// For each triangle up to the last that is marked: 0, or 1 plus its place in `marks`.
    pub(crate) mark_numbers: Vec<u16>,
    pub(crate) zones: Vec<(Prism, Mark)>,
    /// Where nobody may fly.
    pub(crate) blockers: Vec<Prism>,
    /// Where no jump may lead.
    pub(crate) no_jumps: Vec<Prism>,
    pub(crate) links: Vec<Link>,
    names: Names,
    cleanup: Cleanup,
    extent: Option<Bounds>,
    bounds: Vec<Bounds>,
    up_axis: UpAxis,
}

impl Level {
    /// The most triangles in a level. A row of voxels counts as the twelve of a box.
    pub const MAX_TRIANGLES: usize = 100_000_000;

    /// The most boxes that bounds are made of.
    pub const MAX_BOUNDS_BOXES: usize = 256;

    /// An empty level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Marks the ground and the air within a zone. It overrides the marks of shapes, and of zones added before.
    pub fn add_zone(&mut self, zone: Zone, mark: impl Into<Mark>) -> Result<()> {
        let mark = mark.into();
        self.zones.extend(zone.prisms()?.into_iter().map(|prism| (prism, mark)));
        Ok(())
    }

    /// Keeps the whole body of every flier out of a zone. Walkers do not notice it.
    pub fn forbid_flight(&mut self, zone: Zone) -> Result<()> {
        self.blockers.extend(zone.prisms()?);
        Ok(())
    }

    /// Keeps generated jumps out of a zone. Links that are placed do not notice it.
    pub fn forbid_jumps(&mut self, zone: Zone) -> Result<()> {
        self.no_jumps.extend(zone.prisms()?);
        Ok(())
    }

    /// Adds a link. A [`World`](crate::World) takes a level's links out of it, and has them as its own.
    pub fn add_link(&mut self, link: Link) -> Result<()> {
        Link::check_count(self.links.len() + 1).and(link.check_alone()).map(|()| self.links.push(link))
    }

    /// The links that have been added.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The names of areas, flags and tags.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The same, to add to.
    pub fn names_mut(&mut self) -> &mut Names {
        &mut self.names
    }

    /// Sets what bakes of this level ignore.
    pub fn set_cleanup(&mut self, cleanup: Cleanup) -> Result<()> {
        cleanup.check()?;
        self.cleanup = cleanup;
        Ok(())
    }

    /// What bakes of this level ignore.
    pub fn cleanup(&self) -> &Cleanup {
        &self.cleanup
    }

    /// Sets where navigation ends. Without bounds, walkers have the whole level, and fliers have its
    /// box with room above and around it.
    pub fn set_bounds(&mut self, bounds: Bounds) -> Result<()> {
        self.set_bounds_boxes([bounds])
    }

    /// Sets bounds that are made of several boxes, or none. Paths cross wherever the boxes touch or
    /// overlap. Each box is rounded to the nearest cell or voxel.
    pub fn set_bounds_boxes(&mut self, boxes: impl IntoIterator<Item = Bounds>) -> Result<()> {
        let (boxes, limit): (Vec<_>, _) = (boxes.into_iter().collect(), Self::MAX_BOUNDS_BOXES);
        if boxes.len() > limit {
            let message =
                format!("the bounds have {} boxes, and the limit is {limit}; merge some", boxes.len());
            return Err(Error::new(ErrorKind::TooLarge, message).fixed_by(&["bounds"]));
        }

        if let Some(Bounds { min, max }) =
            boxes.iter().find(|part| !(part.size().is_finite() && part.size().min_element() > 0.0))
        {
            let message = format!(
                "the bounds run from {min:?} to {max:?}, but each minimum must be finite and below its maximum"
            );
            return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["bounds"]));
        }
        self.bounds = boxes;
        Ok(())
    }

    /// The box round where navigation ends, if that was set.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds.iter().copied().reduce(|all, part| all.union(part))
    }

    /// The boxes that the bounds are made of.
    pub fn bounds_boxes(&self) -> &[Bounds] {
        &self.bounds
    }

    /// Records which way was up in the level's source, so that tools can show points in its axes.
    /// It moves nothing: see [`UpAxis::transform`].
    pub fn set_up_axis(&mut self, up_axis: UpAxis) {
        self.up_axis = up_axis;
    }

    /// Which way was up in the level's source.
    pub fn up_axis(&self) -> UpAxis {
        self.up_axis
    }

    /// The least box that holds all the geometry, if there is any.
    pub fn geometry_bounds(&self) -> Option<Bounds> {
        self.extent
    }

    /// Its settings alone.
    pub(crate) fn without_geometry(&self) -> Self {
        let (names, cleanup, zones) = (self.names.clone(), self.cleanup.clone(), self.zones.clone());
        Self {
            names,
            cleanup,
            zones,
            blockers: self.blockers.clone(),
            no_jumps: self.no_jumps.clone(),
            bounds: self.bounds.clone(),
            up_axis: self.up_axis,
            voxel_size: self.voxel_size,
            ..Self::new()
        }
    }

    /// Its geometry alone.
    #[cfg(feature = "bake")]
    pub(crate) fn geometry_alone(&self) -> Self {
        let (zones, blockers, no_jumps, links, names, cleanup, bounds, up_axis) = Default::default();
        Self { zones, blockers, no_jumps, links, names, cleanup, bounds, up_axis, ..self.clone() }
    }

    /// Whether the two bake alike if their geometry is the same.
    pub(crate) fn has_settings_of(&self, other: &Self) -> bool {
        (&self.zones, &self.blockers, &self.no_jumps, &self.cleanup, &self.bounds, self.up_axis)
            == (&other.zones, &other.blockers, &other.no_jumps, &other.cleanup, &other.bounds, other.up_axis)
    }
}
