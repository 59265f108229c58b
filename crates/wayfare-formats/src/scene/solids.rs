//! The shapes that need no file, in `[[level.shape]]` and in a change.

use wayfare::{Level, Names, Shape};

use super::areas::{corners, volume};
use super::level::transform;
use super::links::mark;
use super::props::shape;
use super::table::{Table, Value};
use crate::error::{Error, Result, refuse};
use crate::level::LevelSource;
use crate::solid::{Outline, Solid};
use crate::volume::Volume;

/// Those besides a box and a cylinder, which are volumes too.
pub(super) const SOLIDS: [&str; 5] = ["sphere", "capsule", "convex", "triangles", "height_field"];

pub(super) fn level_shape(table: &Table, level: &LevelSource, names: &mut Names) -> Result<Solid> {
    let shapes = [&["box", "cylinder"][..], &SOLIDS].concat();
    table.allow(&[&["min", "max", "position", "rotation", "area", "flags"][..], &shapes].concat())?;
    let is_marked = table.get("area").or(table.get("flags")).is_some();
    let solid = Solid {
        outline: shape(table, &shapes)?.map_or_else(|| corners(table)?.to_outline(), outline)?,
        transform: transform(table)?,
        mark: is_marked.then(|| mark(table, level, names)).transpose()?,
    };
    let checked = Level::new().add_shape(solid.to_engine(level.up));
    checked.map(|()| solid).map_err(|error| Error::from(error).without_settings())
}

/// The value of a box, a cylinder or one of the [`SOLIDS`].
pub(super) fn outline(value: Value) -> Result<Outline> {
    match value.key() {
        "box" | "cylinder" => return Volume::to_outline(&volume(value)?),
        "convex" => return Ok(Outline::Free(Shape::convex(value.triples()?))),
        _ => {}
    }
    let table = value.table()?;
    let (point, number) =
        (|key| table.required(key, Value::triple), |key| table.required(key, Value::number));
    Ok(match value.key() {
        "sphere" => {
            table.allow(&["center", "radius"])?;
            Outline::Free(Shape::sphere(point("center")?, number("radius")?))
        }
        "capsule" => {
            table.allow(&["from", "to", "radius"])?;
            Outline::Free(Shape::capsule(point("from")?, point("to")?, number("radius")?))
        }
        "triangles" => {
            table.allow(&["vertices", "indices"])?;
            let indices: Vec<_> =
                table.required("indices", |list| list.items().into_iter().map(triangle).collect())?;
            Outline::Free(Shape::triangles(table.required("vertices", Value::triples)?, indices))
        }
        _ => {
            table.allow(&["columns", "spacing", "heights"])?;
            let heights: Vec<_> =
                table.required("heights", |list| list.items().into_iter().map(Value::number).collect())?;
            let columns = table.required("columns", Value::small)? as usize;
            Outline::Upright(Shape::height_field(columns, number("spacing")?, heights), [0.0; 3])
        }
    })
}

fn triangle(value: Value) -> Result<[u32; 3]> {
    match value.items()[..] {
        [first, second, third] => Ok([first.small()?, second.small()?, third.small()?]),
        _ => refuse!("indices must be a list of triangles with three numbers each, as [[0, 1, 2]]"),
    }
}
