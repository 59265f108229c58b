//! Numbers as spreadsheets write them, with decimal points or commas and perhaps grouped thousands.
//!
//! "1,234" has two readings. The file's other numbers decide between them, or else it is an error.

use crate::error::{Result, quoted, refuse};

/// The decimal marks that some number in the file is known to use.
#[derive(Clone, Copy, Default)]
pub(super) struct Notation {
    point: bool,
    comma: bool,
}

impl Notation {
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut notation = Self::default();
        for cell in cells {
            match (read_with(cell, '.', ','), read_with(cell, ',', '.')) {
                (Some(_), None) => notation.point = true,
                (None, Some(_)) => notation.comma = true,
                _ => {}
            }
        }
        notation
    }

    pub(super) fn has_points(self) -> bool {
        self.point
    }

    pub(super) fn read(self, cell: &str) -> Result<f32> {
        Ok(match (read_with(cell, '.', ','), read_with(cell, ',', '.')) {
            (Some(value), None) | (None, Some(value)) => value,
            (Some(with_point), Some(with_comma)) => match (self.point, self.comma) {
                _ if with_point == with_comma => with_point,
                (false, true) => with_comma,
                (true, false) => with_point,
                // A point is the format's own mark, so it needs no other number to vouch for it.
                (false, false) if cell.contains('.') => with_point,
                _ => refuse!(
                    "{} may be {with_point} or {with_comma}; write every number with a decimal point and no grouping",
                    quoted(cell)
                ),
            },
            (None, None) if cell.is_empty() => refuse!("the cell is empty; fill it in, or remove the row"),
            (None, None) => refuse!("{} is not a finite number; mend it, or remove the row", quoted(cell)),
        })
    }
}

/// The finite number in `cell`, if `decimal` is its decimal mark and `grouping` parts thousands.
fn read_with(cell: &str, decimal: char, grouping: char) -> Option<f32> {
    const MINUS_SIGN: char = '\u{2212}';

    // The `csv` crate leaves quotes in place where a space comes before them.
    let cell = cell.trim_matches('"').replace(MINUS_SIGN, "-");
    let (whole, fraction) = cell.split_at(cell.find(decimal).unwrap_or(cell.len()));
    let groups: Vec<_> = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    if let [first, others @ ..] = &groups[..]
        && !others.is_empty()
    {
        let first = first.trim_start_matches(['-', '+']);
        let all_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let leads = (1..=3).contains(&first.len()) && all_digits(first) && !first.starts_with('0');
        if !(leads && others.iter().all(|group| group.len() == 3 && all_digits(group))) {
            return None;
        }
    }
    let plain = groups.concat() + &fraction.replacen(decimal, ".", 1);
    plain.parse().ok().filter(|value: &f32| value.is_finite())
}
