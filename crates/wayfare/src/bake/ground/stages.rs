//! Bakes tiles again only to show each stage, and why a spot is not walkable.

use super::columns::{Columns, Span};
use super::outline::Outline;
use super::{Place, Rules, SLACK, Scratch, TILE, rasterise};
use crate::bake::bins::Bin;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Bounds, IndexedLevel, Layout};
use crate::math::{Compare, IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};
use crate::profile::GroundBody;

/// Each takes about a millisecond.
const MOST_TILES: i64 = 20_000;

/// What the bake makes of the top of something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Walkable,
    TooSteep,
    LowCeiling,
    NearEdge,
    OutOfBounds,
}

/// A stage's result in one cell, whose box is flat for a floor.
pub(crate) enum Piece {
    Span(Bounds),
    Floor(Bounds, Verdict),
    /// With a number for its sheet.
    Sheet(Bounds, usize),
    Outline([Vec3; 2], usize),
}

/// Visits the pieces of every tile that touches a box, row by row, until the visitor returns false.
pub(crate) fn visit_stages(
    level: &IndexedLevel,
    layout: &Layout,
    body: GroundBody,
    within: Bounds,
    mut visitor: impl FnMut(Piece) -> bool,
) -> Result<()> {
    let rules = Rules::new(body, level)?;
    // Spans closer than the body's height are one to the bake, which hides the floors under low ceilings.
    let fine = Rules::new(GroundBody { height: 2.0 * body.cell_height, ..body }, level)?;
    let extent = Bounds::around_boxes(
        layout.changed_geometry(&Layout::default()).into_iter().chain(level.geometry_bounds()),
    );
    let (mut scratch, mut fine_columns, mut outline) =
        (Scratch::default(), Columns::default(), Outline::default());
    let (mut goes_on, mut sheets) = (true, 0);
    for key in keys_in(within.intersection(extent), body.cell)? {
        let place = Place { first_cell: key * TILE as i32, cell: body.cell.into() };
        let reach = place
            .bounds(Vec2::ZERO, TILE as f32, [0.0; 2])
            .grown(Vec3::splat(rules.margin() + body.cell).with_y(f32::INFINITY));
        let levels = [&[level], &layout.overlays(&[reach])[0].geometry[..]].concat();
        let (excerpt, _) = IndexedLevel::excerpt(&levels, &reach, |_| true);
        let items = [(IVec3::new(key.x, 0, key.y), (0..excerpt.triangle_count() as u32).collect())];
        let (bin, mut visit) = (Bin::new(&items), |piece: Piece| goes_on = goes_on && visitor(piece));

        fine_columns.fill(&excerpt, &bin, &place.frame(&fine), &fine);
        rasterise(&mut scratch, &excerpt, &rules, &bin);
        visit_columns(&scratch, &mut fine_columns, &rules, place, &mut visit);
        visit_sheets(&mut scratch, &mut outline, place, sheets, &mut visit);
        sheets += scratch.layers.len();
        if !goes_on {
            break;
        }
    }
    Ok(())
}

fn keys_in(area: Bounds, cell: f32) -> Result<impl Iterator<Item = IVec2>> {
    let key = |corner: Vec3| (corner.xz().as_dvec2() / (f64::from(cell) * TILE as f64)).floor().as_ivec2();
    let (first, last) = if area.size().min_element() >= 0.0 {
        (key(area.low()), key(area.high()))
    } else {
        (IVec2::ONE, IVec2::ZERO)
    };
    let [wide, deep] = [0, 1].map(|axis| i64::from(last[axis]) - i64::from(first[axis]) + 1);
    if wide.saturating_mul(deep) > MOST_TILES {
        let message = format!(
            "the bake's stages are drawn for up to {MOST_TILES} tiles, and this is {wide} by {deep}; limit them to a box"
        );
        return Err(Error::new(ErrorKind::TooLarge, message).fixed_by(&["clip"]));
    }
    Ok((first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z))))
}

fn visit_columns(
    scratch: &Scratch,
    columns: &mut Columns,
    rules: &Rules,
    place: Place,
    visit: &mut impl FnMut(Piece),
) {
    for (x, z) in (0..TILE).flat_map(|z| (0..TILE).map(move |x| (x, z))) {
        let cell = |heights| place.bounds(Vec2::new(x as f32, z as f32), 1.0, heights);
        columns.visit((z + rules.border) * rules.width() + x + rules.border, |span, ceiling| {
            if span.top().is_finite() {
                let top = cell([span.top(); 2]);
                let floor = scratch
                    .floors
                    .over(x, z)
                    .find(|&floor| (scratch.floors.top(floor) - span.top()).abs() <= SLACK);
                let verdict = match floor {
                    Some(floor) if scratch.floors.is_kept(floor) => Verdict::Walkable,
                    Some(_) if is_out_of_bounds(top, rules) => Verdict::OutOfBounds,
                    Some(_) => Verdict::NearEdge,
                    None if is_flat(span, rules) && ceiling - span.top() < rules.body.height => {
                        Verdict::LowCeiling
                    }
                    None => Verdict::TooSteep,
                };
                visit(Piece::Span(cell([
                    span.bottom().lesser(span.top() - rules.body.cell_height),
                    span.top(),
                ])));
                visit(Piece::Floor(top, verdict));
            }
        });
    }
}

fn is_flat(span: Span, rules: &Rules) -> bool {
    span.top() - span.walkable_top() <= rules.body.step + SLACK
}

fn is_out_of_bounds(cell: Bounds, rules: &Rules) -> bool {
    let holds = |point: Vec3| rules.boxes.iter().any(|part| part.grown(Vec3::splat(SLACK)).contains(point));
    rules.bounds.is_some() && !(holds(cell.low()) && holds(cell.high()))
}

fn visit_sheets(
    scratch: &mut Scratch,
    outline: &mut Outline,
    place: Place,
    first: usize,
    visit: &mut impl FnMut(Piece),
) {
    for number in 0..scratch.layers.len() {
        let layer = scratch.layers.unfold(number, &scratch.floors);
        let height = |cell: IVec2| {
            layer.has(cell.x, cell.y).then(|| layer.floors.height(layer.floor_at(cell.x, cell.y)))
        };
        for cell in (0..TILE as i32).flat_map(|z| (0..TILE as i32).map(move |x| IVec2::new(x, z))) {
            if let Some(height) = height(cell) {
                visit(Piece::Sheet(place.bounds(cell.as_vec2(), 1.0, [height; 2]), first + number));
            }
        }
        outline.trace(&layer);
        outline.straighten(&layer, true);
        let point = |at: IVec2| {
            let mut round = [[0, 0], [1, 0], [0, 1], [1, 1]]
                .into_iter()
                .filter_map(|back| height(at - IVec2::from(back)));
            place
                .metres(at.as_vec2())
                .extend(round.next().unwrap_or(layer.floors.height(layer.first_floor)))
                .xzy()
        };
        for (from, to) in outline.loops.iter().flat_map(crate::math::edges) {
            visit(Piece::Outline([point(from.at), point(to.at)], first + number));
        }
    }
}

impl Place {
    /// A square of so many cells between two heights.
    fn bounds(&self, corner: Vec2, cells: f32, [bottom, top]: [f32; 2]) -> Bounds {
        Bounds::new(self.metres(corner).extend(bottom).xzy(), self.metres(corner + cells).extend(top).xzy())
    }
}
