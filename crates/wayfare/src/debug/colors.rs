//! The colours of a drawing. All are dark enough for a pale floor.

use super::Color;
use crate::area::Mark;

pub(super) const LEVEL: Color = [196, 192, 184, 255];
pub(super) const GROWN: Color = [240, 170, 60, 70];
pub(super) const OBSTACLE: Color = [205, 95, 80, 255];
pub(super) const FORBIDDEN: Color = [215, 20, 20, 255];
pub(super) const BOUNDS: Color = [130, 140, 160, 255];
pub(super) const GROUND: Color = [30, 170, 170, 255];
pub(super) const PORTAL: Color = [10, 90, 100, 70];
pub(super) const WALL: Color = [5, 60, 70, 220];
pub(super) const TILE: Color = [250, 220, 60, 255];
pub(super) const WALK: Color = [235, 90, 30, 255];
pub(super) const FLIGHT: Color = [150, 70, 240, 255];
pub(super) const LINK: Color = [20, 110, 235, 255];
pub(super) const JUMP: Color = [60, 160, 60, 255];
pub(super) const TAKEN_LINK: Color = [240, 190, 20, 255];
pub(super) const INK: Color = [35, 35, 42, 255];
pub(super) const GREY: Color = [120, 120, 128, 255];

/// The first few are told apart by the colour-blind too.
const DISTINCT: [[u8; 3]; 10] = [
    [25, 105, 225],
    [235, 105, 15],
    [200, 35, 150],
    [45, 155, 55],
    [135, 75, 230],
    [215, 170, 10],
    [140, 85, 45],
    [15, 150, 175],
    [215, 45, 45],
    [110, 130, 30],
];

/// One of many colours that differ. After each ten they come again, darker or lighter.
pub(super) fn numbered(number: usize) -> Color {
    let [red, green, blue] = DISTINCT[number % DISTINCT.len()];
    let color = [red, green, blue, u8::MAX];
    match number / DISTINCT.len() % 3 {
        0 => color,
        1 => mixed(color, INK, 0.4),
        _ => mixed(color, [255; 4], 0.4),
    }
}

pub(super) fn of_mark(mark: Mark) -> Color {
    /// Flags move a colour on by a number that shares no factor with the count of colours.
    const STRIDE: usize = 7;
    let flags = mark.flags.bits() as usize % 29;
    if mark == Mark::default() { GROUND } else { numbered(usize::from(mark.area.number()) + STRIDE * flags) }
}

/// A share of the way from one colour to another.
pub(super) fn mixed(from: Color, to: Color, share: f32) -> Color {
    [0, 1, 2, 3]
        .map(|part| (f32::from(from[part]) + (f32::from(to[part]) - f32::from(from[part])) * share) as u8)
}

pub(super) fn faded([red, green, blue, _]: Color, opacity: u8) -> Color {
    [red, green, blue, opacity]
}
