//! Makes a tile of air from shapes: they become blocked and marked voxels, and those an octree and the
//! cells of open space. The baker feeds it triangles, and a change feeds it a finished tile and props.

mod cells;
#[cfg(feature = "bake")]
mod level;
mod pack;
mod props;
mod voxels;
mod zones;

pub(crate) use voxels::Voxels;
pub(crate) use zones::{Paints, voxels_of};

use super::{Paint, Space, TILE, Tile};
use crate::geometry::footprint::{Frame, Growth};
use crate::math::{DVec3, IVec3};
use crate::profile::AirBody;

/// The body in the units of a tile: voxels, and the body's middle.
pub(crate) struct Rules {
    pub(crate) voxel: f32,
    pub(crate) growth: Growth,
    #[cfg(feature = "bake")]
    pub(crate) least_above_ground: Option<f32>,
    pub(crate) most_above_ground: Option<f32>,
    pub(crate) space: Space,
}

impl Rules {
    pub(crate) fn new(body: AirBody, space: Space) -> Self {
        let (radius, half_height) = (body.radius / body.voxel, body.upright_height / 2.0 / body.voxel);
        let growth = match body.upright_height > 0.0 {
            _ if !body.grows_solids => Growth::default(),
            true => Growth { sphere: 0.0, cylinder: radius, half_height },
            false => Growth { sphere: radius, cylinder: 0.0, half_height: 0.0 },
        };
        let above = |metres: Option<f32>| metres.map(|metres| metres / body.voxel + half_height);
        Self {
            voxel: body.voxel,
            growth,
            #[cfg(feature = "bake")]
            least_above_ground: above(body.min_above_ground),
            most_above_ground: above(body.max_above_ground),
            space,
        }
    }

    /// A tile needs what lies within this many metres of it.
    pub(crate) fn margin(&self) -> f32 {
        (self.growth.reach().max_element() + 0.5) * self.voxel
    }

    pub(crate) fn frame(&self, key: IVec3) -> Frame {
        Frame { scale: DVec3::splat(1.0 / f64::from(self.voxel)), origin: (key * TILE).as_dvec3() }
    }
}

impl Voxels {
    /// The tile with these voxels blocked. Nothing in it is buried.
    pub(crate) fn to_tile(&self, key: IVec3, paints: &Paints) -> Option<Tile> {
        let mut cells = Vec::new();
        let mut cut = |taken: &dyn Fn(usize, usize) -> u32| {
            let first_cell = cells.len() as u16;
            cells::cut_open_space(
                &std::array::from_fn(|z| std::array::from_fn(|x| self.blocked[z][x] | taken(x, z))),
                &mut cells,
            );
            first_cell
        };
        cut(&|x, z| paints.0.iter().fold(0, |painted, (_, columns)| painted | columns[z][x]));
        let paint = |(mark, columns): &(_, voxels::Columns)| Paint {
            mark: *mark,
            octree: pack::octree(columns),
            first_cell: cut(&|x, z| !columns[z][x]),
        };
        let paints = paints.0.iter().map(paint).collect();
        Tile::new(key, pack::octree(&self.blocked), cells, paints)
    }
}
