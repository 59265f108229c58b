//! A level's triangles, voxels and marks: adding them, and reading them by number.

use super::Level;
use crate::area::Mark;
use crate::error::{Error, ErrorKind, Result, require_positive};
use crate::geometry::bounds::BOX_TRIANGLES;
use crate::geometry::shape::Triangles;
use crate::geometry::shells::find_shells;
use crate::geometry::{Bounds, Link, Shape, Transform};
use crate::math::{Compare, Lists, Vec3};
use std::sync::Arc;

impl Level {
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
        require_positive("voxel_size", size)?;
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
        self.check_room(other.triangle_count())?;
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

    /// The faces of the voxels.
    pub(crate) fn block_triangles(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        (0..self.blocks.len() * BOX_TRIANGLES.len()).map(|index| self.block_triangle(index).map(Into::into))
    }

    /// How many triangles there are, with those of the voxels.
    pub(crate) fn triangle_count(&self) -> usize {
        self.triangles.indices.len() + self.blocks.len() * BOX_TRIANGLES.len()
    }

    /// A triangle below [`triangle_count`](Self::triangle_count): the level's own come first, then the voxels'.
    #[inline(always)]
    pub(crate) fn triangle(&self, index: usize) -> [Vec3; 3] {
        match index.checked_sub(self.triangles.indices.len()) {
            None => self.triangles.corners(index),
            Some(index) => self.block_triangle(index),
        }
    }

    #[cfg(feature = "bake")]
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
        require_positive("voxel_size", size)?;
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
        let (total, limit) = (self.triangle_count().saturating_add(triangles), Self::MAX_TRIANGLES);
        if total > limit {
            let message = format!(
                "the level would have {total} triangles, and the limit is {limit}; use its collision meshes, or split it"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(())
    }
}
