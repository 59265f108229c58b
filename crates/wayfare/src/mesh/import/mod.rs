//! Makes a mesh from faces that already are the walkable polygons.
//!
//! Every repair is made here, so the tiles are as clean as baked ones: polygons are convex and have
//! area, and two that connect have an edge with the same ends, seen from above. All else is a wall.

mod faces;
mod junctions;
mod link;
mod overlaps;
mod places;
mod repair;

pub use repair::{Repair, RepairKind};

use super::surface::{Patch, Surface};
use super::{NavMesh, Tolerance};
use crate::area::Mark;
use crate::error::{Error, ErrorKind, Result, require};
use crate::geometry::{Cleanup, Layout, Link};
use crate::math::{Compare, Lists, Vec3, Vec3Swizzles, edges};
use crate::profile::{Moves, Profile};
use crate::work::{Pace, finish};
use faces::Draft;

/// Makes a [`NavMesh`] from polygons that were drawn by hand or baked by another tool. Nothing is
/// shrunk: the faces are where a character's feet may be.
///
/// Faces connect where their edges run along each other, never through a point. So the faces of
/// several meshes can go into one builder, and join where they meet.
///
/// ```
/// use wayfare::{Area, Level, MeshBuilder, Profile, World};
///
/// let mut builder = MeshBuilder::new();
/// builder.add_face([[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [9.0, 0.0, 9.0], [0.0, 0.0, 9.0]], Area::GROUND)?;
/// builder.add_face([[9.0, 0.0, 3.0], [9.0, 0.0, 5.0], [20.0, 2.0, 4.0]], Area::GROUND)?;
///
/// let guard = Profile::walker(0.3, 1.8);
/// let (mesh, repairs) = builder.build(&guard)?;
/// assert!(repairs.is_empty());
///
/// let mut world = World::new(Level::new());
/// let guard = world.add_profile_with_mesh(guard, mesh)?;
/// assert!(world.path(guard, [1.0, 0.0, 1.0], [18.0, 1.6, 4.0])?.is_complete());
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshBuilder {
    outlines: Lists<Vec3>,
    marks: Vec<Mark>,
    /// For each face, its height detail.
    details: Lists<[Vec3; 3]>,
    links: Vec<Link>,
    weld_distance: Option<f32>,
    step_height: Option<f32>,
}

/// Closes the gaps that writing four decimals leaves, and no gap that anyone draws on purpose.
const WELD_DISTANCE: f32 = 0.001;

/// Metres from the origin at which an `f32` no longer tells points a decimetre apart.
const FARTHEST: f32 = 1e6;

/// The most corners of a face, and the most triangles of its detail.
const MOST_PARTS: usize = 16_384;

/// The most corners of all faces together, which keeps every count within 32 bits.
const MOST_CORNERS: usize = 100_000_000;

impl MeshBuilder {
    /// A builder with no faces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Corners and edges this near each other, seen from above, are made one. By default a
    /// millimetre. It grows far from the origin, to what an `f32` can tell apart there.
    pub fn with_weld_distance(self, metres: f32) -> Self {
        Self { weld_distance: Some(metres), ..self }
    }

    /// Edges that differ by this much in height still connect. By default the profile's step height.
    pub fn with_step_height(self, metres: f32) -> Self {
        Self { step_height: Some(metres), ..self }
    }

    /// Adds a face. Its corners may run either way round, and it may be concave.
    pub fn add_face(
        &mut self,
        corners: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        mark: impl Into<Mark>,
    ) -> Result<()> {
        self.add_face_with_detail(corners, mark, [])
    }

    /// Adds a face whose heights are those of some triangles that cover it. After an error the
    /// builder is as it was.
    pub fn add_face_with_detail(
        &mut self,
        corners: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        mark: impl Into<Mark>,
        triangles: impl IntoIterator<Item = [[f32; 3]; 3]>,
    ) -> Result<()> {
        let corners: Vec<Vec3> = corners.into_iter().map(|corner| corner.into().into()).collect();
        let triangles: Vec<_> = triangles.into_iter().map(|triangle| triangle.map(Vec3::from)).collect();
        corners.iter().chain(triangles.as_flattened()).try_for_each(|&point| check_point("a face", point))?;
        if corners.len() < 3 {
            return Err(Error::geometry(format!(
                "a face has {} corners; give at least three",
                corners.len()
            )));
        }
        if corners.len().max(triangles.len()) > MOST_PARTS {
            let message = format!(
                "the face at {} has over {MOST_PARTS} corners or triangles of detail; split it",
                corners[0]
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if self.outlines.items().len().max(self.details.items().len()) > MOST_CORNERS {
            let message = format!("the faces have over {MOST_CORNERS} corners; split the mesh");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.outlines.push(corners);
        self.details.push(triangles);
        self.marks.push(mark.into());
        Ok(())
    }

    /// Adds a link, such as another tool's off-mesh connection. It serves the profiles that are given this mesh.
    pub fn add_link(&mut self, link: Link) -> Result<()> {
        Link::check_count(self.links.len() + 1).and(link.check_alone()).map(|()| self.links.push(link))
    }

    /// Makes the mesh, and lists what was wrong with the faces, one entry for each kind of fault.
    ///
    /// The profile's size sets how far queries look for the ground.
    pub fn build(&self, profile: &Profile) -> Result<(NavMesh, Vec<Repair>)> {
        let moves = if profile.moves.walks() { profile.moves } else { Moves::Walk };
        profile.clone().with_moves(moves).check()?;
        let body = profile.ground_body();
        let (weld, step) =
            (self.weld_distance.unwrap_or(WELD_DISTANCE), self.step_height.unwrap_or(body.step));
        require("weld", weld, weld >= 0.0, "a finite number, 0 or above")?;
        require("step_height", step, step >= 0.0, "a finite number, 0 or above")?;

        let mut draft = Draft::weld(self, weld, self.tolerance(step + weld.greater(WELD_DISTANCE)));
        draft.split_concave(true)?;
        let trimmed = draft.trim_overlaps()?;
        draft.join_junctions(&trimmed)?;
        let (tiles, tile_side, tolerance) = draft.link_into_tiles();
        if tiles.is_empty() {
            let message = "there is nowhere to walk: no face has any area when seen from above";
            return Err(Error::new(ErrorKind::NowhereToGo, message).fixed_by(&["up", "scale"]));
        }
        let (mut mesh, pace) =
            (NavMesh::empty(body, tolerance, tile_side.into(), Cleanup::new()), Pace::alone());
        finish(mesh.update(&Layout::default(), tiles, &pace));
        finish(mesh.survey(&pace));
        Ok((mesh.into_imported(self.links.clone()), draft.repairs.into_list()))
    }

    /// Edges that connect have the same ends, so seams need allow only for the rounding of later cuts.
    fn tolerance(&self, height: f32) -> Tolerance {
        /// Enough for edges of up to 200 m.
        const LEAST: f32 = 5e-5;
        let lengths =
            self.outlines.iter().flat_map(edges).map(|(from, to)| (*to - *from).xz().abs().max_element());
        Tolerance { sideways: (2.0 * f32::EPSILON * lengths.fold(0.0, f32::greater)).greater(LEAST), height }
    }

    fn surface(&self, face: u32) -> Option<Surface> {
        Patch::new(self.details.get(face as usize)).map(Surface::Triangles)
    }
}

fn check_point(owner: &str, point: Vec3) -> Result<()> {
    if point.abs().cmple(Vec3::splat(FARTHEST)).all() {
        return Ok(());
    }
    Err(Error::geometry(format!(
        "{owner} has the point {point}, but coordinates must be finite and within {FARTHEST} m of the origin; mend or remove it"
    )))
}

impl NavMesh {
    /// The links that came with it, in the level's frame.
    pub(crate) fn own_links(&self) -> &[Link] {
        self.imported.as_deref().unwrap_or_default()
    }

    /// Whether it came from elsewhere, and so is not what a bake of the level would give.
    pub(crate) fn is_imported(&self) -> bool {
        self.imported.is_some()
    }

    pub(crate) fn into_imported(self, links: Vec<Link>) -> Self {
        Self { imported: Some(links.into()), lineage: Default::default(), ..self }
    }

    /// Whether the tiles of one fit the other.
    pub(crate) fn has_settings_of(&self, other: &Self) -> bool {
        (self.body, self.tolerance, self.tile_side, self.is_imported(), self.jump())
            == (other.body, other.tolerance, other.tile_side, other.is_imported(), other.jump())
    }

    /// Whether the two hold the same, even if they were made apart.
    pub(crate) fn is_equal(&self, other: &Self) -> bool {
        self.has_settings_of(other)
            && self.cleanup == other.cleanup
            && self.base_tiles().eq(other.base_tiles())
            && self.edits().eq(other.edits())
    }
}
