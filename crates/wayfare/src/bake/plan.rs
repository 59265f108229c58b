//! The ground of a 2D game: an outline with holes, or a grid of tiles.
//!
//! It becomes a flat level with walls as high as the body, so the one baker does the shrinking.

use super::BakeOptions;
use crate::area::Mark;
use crate::error::{Error, ErrorKind, Result, require_positive};
use crate::geometry::{Level, Shape, convex_pieces, crosses_itself, signed_area};
use crate::math::{Vec2, Vec3, ceil, edges};
use crate::mesh::NavMesh;
use crate::profile::{GroundBody, Moves, Profile};

/// Where the characters of a 2D game may be. Its point `[x, y]` is the mesh's `[x, 0, y]`.
///
/// Any unit will do, such as pixels, if the profile uses the same.
///
/// ```
/// use wayfare::{BakeOptions, FloorPlan, Mark, PathOptions, Profile, Router};
///
/// let map = "....\
///            XXX.\
///            ....";
/// let plan = FloorPlan::grid(4, 32.0, map.chars().map(|tile| (tile == '.').then(Mark::default)));
/// let hero = Profile::walker(8.0, 16.0);
/// let mesh = plan.bake(&hero, &BakeOptions::new())?;
///
/// let path = Router::new(hero)?.with_mesh(mesh)?.path([16.0, 0.0, 16.0], [16.0, 0.0, 80.0], &PathOptions::new())?;
/// assert!(path.length() > 200.0);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FloorPlan {
    floor: Floor,
    holes: Vec<Vec<Vec2>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Floor {
    Outline(Vec<Vec2>),
    Grid { columns: usize, size: f32, tiles: Vec<Option<Mark>> },
}

/// The most corners of an outline or a hole. Looking for crossings takes time with its square.
const MOST_CORNERS: usize = 16_384;

impl FloorPlan {
    /// All within an outline, which may be concave and run either way round.
    pub fn outline(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Self { floor: Floor::Outline(points(corners)), holes: Vec::new() }
    }

    /// Rows of `columns` square tiles of side `size`, each a wall (`None`) or ground with a mark. It
    /// starts at the origin; a row runs along x, and rows follow each other along y.
    pub fn grid(columns: usize, size: f32, tiles: impl IntoIterator<Item = Option<Mark>>) -> Self {
        Self { floor: Floor::Grid { columns, size, tiles: tiles.into_iter().collect() }, holes: Vec::new() }
    }

    /// Adds an obstacle. It may overlap other holes and the rim.
    pub fn with_hole(mut self, corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        self.holes.push(points(corners));
        self
    }

    /// Bakes the ground, shrunk by the profile's radius. For a grid, unless the profile sets a cell
    /// size, one is chosen that fits both the tiles and the radius.
    pub fn bake(&self, profile: &Profile, options: &BakeOptions) -> Result<NavMesh> {
        let mut profile = profile.clone().with_moves(Moves::Walk);
        profile.check()?;
        if let Floor::Grid { size, .. } = self.floor {
            require_positive("size", size)?;
            profile.cell_size = profile.cell_size.or_else(|| Some(fitting_cell(size, profile.radius)));
        }
        let baked = NavMesh::bake(&self.to_level(profile.ground_body())?, &profile, options);
        // The baker's guesses about slopes, units and axes do not apply here.
        baked.map(|(mesh, _)| mesh).map_err(|error| match error.kind() {
            ErrorKind::NowhereToGo => {
                let message = format!(
                    "there is nowhere to walk: no part of the plan has room for a radius of {}",
                    profile.radius
                );
                Error::new(ErrorKind::NowhereToGo, message).fixed_by(&["radius", "cell_size"])
            }
            _ => error,
        })
    }

    fn to_level(&self, body: GroundBody) -> Result<Level> {
        let mut sheets = Sheets { wall_height: body.height, ..Sheets::default() };
        match &self.floor {
            Floor::Outline(corners) => {
                let outline = checked("the outline", corners)?;
                sheets.fill(&outline, 0.0, true);
                edges(&outline).for_each(|(from, to)| sheets.wall(*from, *to));
            }
            Floor::Grid { columns, size, tiles } => sheets.grid(*columns, *size, tiles)?,
        }
        for (number, corners) in self.holes.iter().enumerate() {
            let hole = checked(&format!("hole {number}"), corners)?;
            // A ceiling too low to pass under, which nobody can stand on, hides the floor however holes overlap.
            sheets.fill(&hole, (body.step + body.height) / 2.0, false);
            edges(&hole).for_each(|(from, to)| sheets.wall(*to, *from));
        }
        let mut level = Level::new();
        let indices =
            (0..sheets.marks.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
        level.add_shape(Shape::triangles(sheets.corners, indices).with_marks(sheets.marks))?;
        Ok(level)
    }
}

fn points(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Vec<Vec2> {
    corners.into_iter().map(|corner| corner.into().into()).collect()
}

/// The outline with its inside on the left.
fn checked(name: &str, corners: &[Vec2]) -> Result<Vec<Vec2>> {
    if corners.len() > MOST_CORNERS {
        let message =
            format!("{name} has {} corners, and the limit is {MOST_CORNERS}; simplify it", corners.len());
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    if let Some(corner) = corners.iter().find(|corner| !corner.is_finite()) {
        return Err(Error::geometry(format!(
            "{name} has the corner {corner}, but coordinates must be finite"
        )));
    }
    let mut outline = corners.to_vec();
    outline.dedup();
    if outline.first() == outline.last() {
        outline.pop();
    }
    if signed_area(&outline) == 0.0 || crosses_itself(&outline) {
        return Err(Error::geometry(format!(
            "{name} crosses itself or encloses nothing; list at least three corners in order round it"
        )));
    }
    if signed_area(&outline) < 0.0 {
        outline.reverse();
    }
    Ok(outline)
}

/// The coarsest cell that divides a tile, and rounds the radius up by little. Walls on the lines
/// between cells take no more than that from a corridor.
fn fitting_cell(tile: f32, radius: f32) -> f32 {
    /// Rounding the radius up by this share is not worth a finer grid.
    const CLOSE_ENOUGH: f32 = 0.05;
    /// Cells get at most this many times finer than half the radius.
    const FINEST: i32 = 5;
    /// More cells a tile than this gain nothing, however small the radius.
    const MOST_CELLS: i32 = 256;
    // As in the baker, a hair over a whole number of cells is not one more.
    let cells = |length: f32, cell: f32| ceil(length / cell - 0.01).max(1);
    let fewest = cells(tile, radius / 2.0).min(MOST_CELLS);
    let rounded = |cell: f32| cells(radius, cell) as f32 * cell;
    let sizes = (fewest..=FINEST * fewest).map(|count| tile / count as f32);
    let leaves_corridor = |cell: f32| 2.0 * radius >= tile || 2.0 * rounded(cell) + cell / 2.0 < tile;
    let fitting =
        sizes.clone().find(|&cell| rounded(cell) <= radius * (1.0 + CLOSE_ENOUGH) && leaves_corridor(cell));
    fitting.or_else(|| sizes.min_by(|a, b| rounded(*a).total_cmp(&rounded(*b)))).unwrap_or(tile)
}

/// Loose triangles.
#[derive(Default)]
struct Sheets {
    wall_height: f32,
    corners: Vec<Vec3>,
    marks: Vec<Mark>,
}

impl Sheets {
    fn fan(&mut self, corners: &[Vec3], mark: Mark) {
        for pair in corners[1..].windows(2) {
            self.corners.extend([corners[0], pair[0], pair[1]]);
            self.marks.push(mark);
        }
    }

    fn fill(&mut self, outline: &[Vec2], height: f32, faces_up: bool) {
        for piece in convex_pieces(outline, MOST_CORNERS) {
            let mut corners: Vec<_> = piece.into_iter().map(|corner| lift(outline[corner], height)).collect();
            if faces_up {
                corners.reverse();
            }
            self.fan(&corners, Mark::default());
        }
    }

    /// A wall that faces the ground on its left.
    fn wall(&mut self, from: Vec2, to: Vec2) {
        let top = self.wall_height;
        self.fan(&[lift(from, 0.0), lift(to, 0.0), lift(to, top), lift(from, top)], Mark::default());
    }

    fn grid(&mut self, columns: usize, size: f32, tiles: &[Option<Mark>]) -> Result<()> {
        if columns == 0 || tiles.is_empty() || !tiles.len().is_multiple_of(columns) {
            return Err(Error::geometry(format!(
                "a grid has {} tiles in rows of {columns}; it needs whole rows, and at least one",
                tiles.len()
            )));
        }
        let at = |x: usize, y: usize| Vec2::new(x as f32, y as f32) * size;
        let is_wall = |x: usize, y: usize| {
            x >= columns || y >= tiles.len() / columns || tiles[y * columns + x].is_none()
        };
        for (y, row) in tiles.chunks(columns).enumerate() {
            let mut end = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let start = end;
                end += run.len();
                if let Some(mark) = run[0] {
                    self.fan(
                        &[at(start, y), at(start, y + 1), at(end, y + 1), at(end, y)]
                            .map(|corner| lift(corner, 0.0)),
                        mark,
                    );
                }
            }
            for x in (0..columns).filter(|&x| !is_wall(x, y)) {
                let corners = [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)];
                let beyond = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
                for ((from, to), _) in edges(&corners).zip(beyond).filter(|&(_, (x, y))| is_wall(x, y)) {
                    self.wall(*from, *to);
                }
            }
        }
        Ok(())
    }
}

fn lift(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}
