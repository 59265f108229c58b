//! The records of one tile. Every index is checked before it is used.

use wayfare::{Area, Flags, Link, Mark, MeshBuilder};

use super::Placement;
use super::cursor::{Cursor, damaged};
use super::header::{CONNECTION_BYTES, Header, Layout, POINT_BYTES, TRIANGLE_BYTES};
use crate::error::Result;

type Point = [f32; 3];

/// The least metres in which a connection's end looks for ground. Exporters write a radius of 0 for an end
/// that is right on a polygon, and rounding must not lose that.
const LEAST_EXTENT: f32 = 0.05;

struct Polygon {
    corners: Vec<Point>,
    mark: Mark,
    /// If not, it stands for an off-mesh connection.
    is_ground: bool,
}

/// Where a polygon's part of the tile's detail is.
struct Detail {
    first_vertex: usize,
    first_triangle: usize,
    vertices: usize,
    triangles: usize,
}

pub(super) fn add_to(
    builder: &mut MeshBuilder,
    header: &Header,
    layout: Layout,
    mut cursor: Cursor,
    placement: Placement,
) -> Result<()> {
    let point = |record: &mut Cursor| Ok(placement.transform.apply(record.point()?));
    let vertices = cursor.records(header.vertices, POINT_BYTES, point)?;
    let polygons =
        cursor.records(header.polygons, layout.polygon, |record| Polygon::read(record, layout, &vertices))?;
    cursor.take(layout.all_links)?;
    let details = cursor.records(header.details, layout.detail, Detail::read)?;
    let detail_vertices = cursor.records(header.detail_vertices, POINT_BYTES, point)?;
    let triangles = cursor.records(header.detail_triangles, TRIANGLE_BYTES, |record| {
        Ok([record.u8()?, record.u8()?, record.u8()?])
    })?;
    cursor.take(layout.whole_tree)?;
    let climb = header.body(placement.scale).step_height.unwrap_or_default();
    let connections = cursor.records(header.connections, CONNECTION_BYTES, |record| {
        connection(record, &polygons, climb, placement)
    })?;

    // Were polygons to share triangles, a small file could ask for much memory.
    if details.iter().map(|detail| detail.triangles).sum::<usize>() > triangles.len() {
        return Err(damaged("its polygons have more detail than it holds"));
    }
    for (index, polygon) in polygons.iter().enumerate().filter(|(_, polygon)| polygon.is_ground) {
        let detail =
            details.get(index).map(|detail| detail.resolve(&polygon.corners, &detail_vertices, &triangles));
        let detail = detail
            .unwrap_or(Some(Vec::new()))
            .ok_or_else(|| damaged("a polygon's detail is out of range"))?;
        builder.add_face_with_detail(polygon.corners.iter().copied(), polygon.mark, detail)?;
    }
    Ok(connections.into_iter().try_for_each(|connection| builder.add_link(connection))?)
}

impl Polygon {
    fn read(record: &mut Cursor, layout: Layout, vertices: &[Point]) -> Result<Self> {
        record.take(layout.first_link)?;
        let mut indices = record.take(2 * layout.verts_per_poly)?;
        // Its neighbours.
        record.take(2 * layout.verts_per_poly)?;
        let (flags, count, area_and_type) = (record.u16()?, record.u8()?, record.u8()?);
        let (area, kind) = (area_and_type & 0x3f, area_and_type >> 6);
        if u64::from(count) > layout.verts_per_poly || !matches!((kind, count), (0, 3..) | (1, 2)) {
            return Err(damaged(format!("a polygon of type {kind} has {count} corners")));
        }
        let corner = |_| {
            vertices
                .get(usize::from(indices.u16()?))
                .copied()
                .ok_or_else(|| damaged("a polygon's corner is out of range"))
        };
        Ok(Self {
            corners: (0..count).map(corner).collect::<Result<_>>()?,
            mark: Mark::new(Area::new(area).unwrap_or_default()).with_flags(Flags::from_bits(flags.into())),
            is_ground: kind == 0,
        })
    }
}

impl Detail {
    fn read(record: &mut Cursor) -> Result<Self> {
        let (first_vertex, first_triangle) = (record.u32()? as usize, record.u32()? as usize);
        Ok(Self {
            first_vertex,
            first_triangle,
            vertices: record.u8()?.into(),
            triangles: record.u8()?.into(),
        })
    }

    /// Its triangles, whose corners count through the polygon's own and then through the detail's.
    fn resolve(
        &self,
        corners: &[Point],
        vertices: &[Point],
        triangles: &[[u8; 3]],
    ) -> Option<Vec<[Point; 3]>> {
        let corner = |index: u8| match usize::from(index).checked_sub(corners.len()) {
            None => Some(corners[usize::from(index)]),
            Some(index) => vertices.get(self.first_vertex..)?.get(..self.vertices)?.get(index).copied(),
        };
        let own = triangles.get(self.first_triangle..)?.get(..self.triangles)?;
        own.iter().map(|&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?])).collect()
    }
}

/// As in Detour, its ends look for ground within its radius to the side and the climb up and down.
fn connection(record: &mut Cursor, polygons: &[Polygon], climb: f32, placement: Placement) -> Result<Link> {
    let [from, to] = [record.point()?, record.point()?].map(|end| placement.transform.apply(end));
    let (radius, polygon, flags, _side, user_id) =
        (record.f32()?, record.u16()?, record.u8()?, record.u8()?, record.u32()?);
    let polygon = polygons
        .get(usize::from(polygon))
        .ok_or_else(|| damaged("a connection's polygon is out of range"))?;
    let radius = radius * placement.scale;
    Ok(Link::new(from, to)
        .with_extents([radius, climb, radius].map(|extent| extent.max(LEAST_EXTENT)))
        .with_two_way(flags & 1 != 0)
        .with_mark(polygon.mark)
        .with_user_data(user_id.into()))
}
