//! A level: checked triangles and solid voxels, in metres with Y up.

use std::sync::Arc;

use super::bounds::BOX_TRIANGLES;
use super::shape::Triangles;
use super::shells::{Shells, find_shells};
use super::{Bounds, Cleanup, Link, Prism, Shape, Transform, UpAxis, Zone};
use crate::area::{Mark, Names};
use crate::error::{Error, ErrorKind, Result, require_positive};
use crate::math::{Compare, Lists, Vec3};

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

    /// Adds a shape. After an error the level is as it was.
    pub fn add_shape(&mut self, mut shape: Shape) -> Result<()> {
        let (marks, may_be_closed) = (std::mem::take(&mut shape.marks), shape.may_be_closed());
        let added = shape.into_triangles()?;
        self.check_room(added.indices.len())?;
        let shells = if may_be_closed { find_shells(&added) } else { Lists::default() };
        self.add_triangles(added, &marks, &shells)
    }

    /// Adds solid cubes of side `size`. Voxel `[x, y, z]` has its least corner at `size` times that.
    ///
    /// Unless a profile sets its own voxel size, the air is baked with this one.
    pub fn add_voxels(&mut self, size: f32, solid: impl IntoIterator<Item = [i32; 3]>) -> Result<()> {
        require_positive("voxel", size)?;
        let mut voxels: Vec<_> = solid.into_iter().collect();
        voxels.sort_unstable();
        voxels.dedup();
        let corner = |voxel: [i32; 3], offset: f32| voxel.map(|index| (index as f32 + offset) * size);
        let rows = voxels.chunk_by(|a, b| a[..2] == b[..2] && a[2] + 1 == b[2]);
        self.add_blocks(
            size,
            rows.map(|row| Bounds::new(corner(row[0], 0.0), corner(row[row.len() - 1], 1.0))).collect(),
        )
    }

    /// Adds all the geometry and the links of another level, put in place by `transform`. Marks and tags keep their numbers.
    /// Its names, zones, cleanup, bounds and up axis are not taken over. After an error this level is as it was.
    pub fn add_level(&mut self, other: &Level, transform: Transform) -> Result<()> {
        self.check_room(other.weight())?;
        let links: Vec<_> = other.links.iter().map(|link| link.clone().transformed(transform)).collect();
        links.iter().try_for_each(Link::check).and(Link::check_count(self.links.len() + links.len()))?;
        let Triangles { mut vertices, mut indices } = (*other.triangles).clone();
        let (mut blocks, mut shells) = (Level::new(), other.shells.triangles.clone());
        match other.voxel_size.zip(transform.scale_along_axes()) {
            Some((size, scale)) => {
                let moved = other.blocks.iter().map(|block| transform.apply_to_bounds(*block));
                blocks.add_blocks(size * scale, moved.collect())?;
            }
            None => {
                for block in &other.blocks {
                    shells.push((indices.len() as u32..).take(BOX_TRIANGLES.len()));
                    indices.extend(
                        BOX_TRIANGLES.map(|triangle| triangle.map(|corner| vertices.len() as u32 + corner)),
                    );
                    vertices.extend(block.corners());
                }
            }
        }
        let marks: Vec<_> =
            (0..indices.len()).map(|triangle| other.mark(other.mark_number(triangle))).collect();
        self.add_triangles(
            Shape::triangles(vertices, indices).transformed(transform).into_triangles()?,
            &marks,
            &shells,
        )?;
        self.links.extend(links);
        blocks.voxel_size.map_or(Ok(()), |size| self.add_blocks(size, blocks.blocks))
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
        Link::check_count(self.links.len()).and(link.check_alone()).map(|()| self.links.push(link))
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
    pub fn extent(&self) -> Option<Bounds> {
        self.extent
    }

    /// The corners of every triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [[f32; 3]; 3]> {
        (0..self.triangles.indices.len()).map(|triangle| self.triangles.corners(triangle).map(Into::into))
    }

    /// How many solid voxels there are.
    pub fn voxel_count(&self) -> usize {
        let cubes = |size: f32| {
            self.blocks.iter().map(move |block| ((block.size() / size).element_product() + 0.5) as usize)
        };
        self.voxel_size.map_or(0, |size| cubes(size).fold(0, usize::saturating_add))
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
    pub(crate) fn geometry_alone(&self) -> Self {
        let (zones, blockers, no_jumps, links, names, cleanup, bounds, up_axis) = Default::default();
        Self { zones, blockers, no_jumps, links, names, cleanup, bounds, up_axis, ..self.clone() }
    }

    /// Whether the two bake alike if their geometry is the same.
    pub(crate) fn has_settings_of(&self, other: &Self) -> bool {
        (&self.zones, &self.blockers, &self.no_jumps, &self.cleanup, &self.bounds, self.up_axis)
            == (&other.zones, &other.blockers, &other.no_jumps, &other.cleanup, &other.bounds, other.up_axis)
    }

    /// The faces of the voxels.
    pub(crate) fn block_triangles(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        (0..self.blocks.len() * BOX_TRIANGLES.len()).map(|index| self.block_triangle(index).map(Into::into))
    }

    /// How many triangles there are, with those of the voxels.
    pub(crate) fn weight(&self) -> usize {
        self.triangles.indices.len() + self.blocks.len() * BOX_TRIANGLES.len()
    }

    /// A triangle below [`weight`](Self::weight): the level's own come first, then the voxels'.
    #[inline(always)]
    pub(crate) fn triangle(&self, index: usize) -> [Vec3; 3] {
        match index.checked_sub(self.triangles.indices.len()) {
            None => self.triangles.corners(index),
            Some(index) => self.block_triangle(index),
        }
    }

    pub(crate) fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    #[inline]
    pub(crate) fn mark_number(&self, triangle: usize) -> u16 {
        self.mark_numbers.get(triangle).copied().unwrap_or(0)
    }

    pub(crate) fn mark(&self, number: u16) -> Mark {
        number.checked_sub(1).map_or(Mark::default(), |place| self.marks[usize::from(place)])
    }

    fn block_triangle(&self, index: usize) -> [Vec3; 3] {
        let corners = self.blocks[index / BOX_TRIANGLES.len()].corners();
        BOX_TRIANGLES[index % BOX_TRIANGLES.len()].map(|corner| corners[corner as usize])
    }

    /// Adds checked triangles. `marks` has none, one for all, or one for each.
    pub(crate) fn add_triangles(
        &mut self,
        added: Triangles,
        marks: &[Mark],
        shells: &Lists<u32>,
    ) -> Result<()> {
        self.check_room(added.indices.len())?;
        self.add_marks(marks, added.indices.len())?;
        let used = added.indices.as_flattened().iter().map(|&index| added.vertices[index as usize]);
        self.extend_to(Bounds::around(used));
        let (first_vertex, first_triangle) =
            (self.triangles.vertices.len() as u32, self.triangles.indices.len() as u32);
        let triangles = Arc::make_mut(&mut self.triangles);
        triangles
            .indices
            .extend(added.indices.iter().map(|triangle| triangle.map(|index| first_vertex + index)));
        triangles.vertices.extend(added.vertices);
        shells.iter().for_each(|shell| {
            self.shells.add(&self.triangles, shell.iter().map(|triangle| first_triangle + triangle))
        });
        Ok(())
    }

    fn add_marks(&mut self, marks: &[Mark], count: usize) -> Result<()> {
        /// A search for a mark's number takes time with this, and no level comes near it.
        const MOST_MARKS: usize = 4096;
        if marks.len() > 1 && marks.len() != count {
            return Err(Error::geometry(format!(
                "a shape has {count} triangles but {} marks; give one for each",
                marks.len()
            )));
        }
        if marks.iter().all(|&mark| mark == Mark::default()) {
            return Ok(());
        }
        let (mut known, mut numbers) = (self.marks.clone(), Vec::new());
        for &mark in marks.iter().cycle().take(count) {
            if mark != Mark::default() && !known.contains(&mark) {
                known.push(mark);
            }
            if known.len() > MOST_MARKS {
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    format!("the level has over {MOST_MARKS} different marks; merge some"),
                ));
            }
            numbers.push(known.iter().position(|&other| other == mark).map_or(0, |place| place as u16 + 1));
        }
        self.marks = known;
        self.mark_numbers.resize(self.triangles.indices.len(), 0);
        self.mark_numbers.extend(numbers);
        Ok(())
    }

    pub(crate) fn add_blocks(&mut self, size: f32, blocks: Vec<Bounds>) -> Result<()> {
        require_positive("voxel", size)?;
        self.check_room(blocks.len() * BOX_TRIANGLES.len())?;
        if !blocks.iter().all(|block| block.size().is_finite() && block.size().min_element() >= 0.0) {
            return Err(Error::geometry("some voxels have no finite place; check their size and transform"));
        }
        self.extend_to(blocks.iter().fold(Bounds::EMPTY, |all, block| all.union(*block)));
        self.voxel_size = Some(self.voxel_size.map_or(size, |old| old.lesser(size)));
        self.blocks.extend(blocks);
        Ok(())
    }

    fn extend_to(&mut self, added: Bounds) {
        if added != Bounds::EMPTY {
            self.extent = Some(added.union(self.extent.unwrap_or(Bounds::EMPTY)));
        }
    }

    fn check_room(&self, triangles: usize) -> Result<()> {
        let (total, limit) = (self.weight().saturating_add(triangles), Self::MAX_TRIANGLES);
        if total > limit {
            let message = format!(
                "the level would have {total} triangles, and the limit is {limit}; use its collision meshes, or split it"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(())
    }
}
