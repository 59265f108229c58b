//! Lists of path queries in CSV, as people and spreadsheets save them.
//!
//! No row that holds anything is dropped silently, so answers line up with the rows.

mod numbers;

use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::error::{Error, Result, refuse};
use crate::text::{decode, line_at, read_file};
use numbers::Notation;

const COLUMNS: [&str; 6] = ["from_x", "from_y", "from_z", "to_x", "to_y", "to_z"];
const SEPARATORS: [u8; 4] = *b",;\t|";

/// Reads each row's start and goal from the columns `from_x`, `from_y`, `from_z`, `to_x`, `to_y`
/// and `to_z`. Other columns are ignored, and the points stay in the file's own axes.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("trips.csv");
/// wayfare_formats::write_file(&path, "from_x,from_y,from_z,to_x,to_y,to_z\n3,0,3,27,0,3.5\n")?;
///
/// assert_eq!(wayfare_formats::tools::read_queries(&path)?, [[[3.0, 0.0, 3.0], [27.0, 0.0, 3.5]]]);
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn read_queries(path: impl AsRef<Path>) -> Result<Vec<[[f32; 3]; 2]>> {
    read_file(path.as_ref(), |bytes| {
        if bytes.starts_with(b"PK\x03\x04") {
            refuse!("this is a workbook or an archive; save the sheet as CSV");
        }
        parse(&decode(bytes)?)
    })
}

fn parse(text: &str) -> Result<Vec<[[f32; 3]; 2]>> {
    let header = Header::find(text)?;
    let rows = header.rows(text)?;
    let notation = Notation::of(rows.iter().flat_map(|row| header.cells(row)));
    let query = |row: &StringRecord| {
        header.query(row, notation).map_err(|error| error.on_line(header.line_of(row, text)))
    };
    rows.iter().map(query).collect()
}

struct Header {
    /// Where its line starts in the text.
    offset: usize,
    separator: u8,
    names: StringRecord,
    /// Where each of [`COLUMNS`] is.
    places: [usize; 6],
}

impl Header {
    /// The first line that has all the columns. What stands above it is a title.
    fn find(text: &str) -> Result<Self> {
        let mut nearest: Option<(usize, Vec<&str>)> = None;
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            // Building a reader is slow next to this test, which rows of numbers fail.
            for separator in SEPARATORS.into_iter().filter(|_| line.contains(['o', 'O'])) {
                let names = records(line, separator).next().and_then(|names| names.ok()).unwrap_or_default();
                let missing: Vec<_> =
                    COLUMNS.into_iter().filter(|column| places(&names, column).is_empty()).collect();
                if missing.is_empty() {
                    return Self::new(offset, separator, names)
                        .map_err(|error| error.on_line(line_at(text, offset)));
                }
                if missing.len() < nearest.as_ref().map_or(COLUMNS.len(), |(_, fewest)| fewest.len()) {
                    nearest = Some((offset, missing));
                }
            }
            offset += line.len();
        }
        let wanted = COLUMNS.join(",");
        let Some((offset, missing)) = nearest else {
            refuse!(
                "the file has no header whose names are parted by commas, semicolons, tabs or bars; start it with {wanted}"
            )
        };
        let message = format!("the header lacks {}; it needs {wanted}", missing.join(", "));
        Err(Error::new(message).on_line(line_at(text, offset)))
    }

    fn new(offset: usize, separator: u8, names: StringRecord) -> Result<Self> {
        let mut header = Self { offset, separator, names, places: [0; 6] };
        for (place, column) in header.places.iter_mut().zip(COLUMNS) {
            let [only] = places(&header.names, column)[..] else {
                refuse!("the header has the column {column} more than once; keep one");
            };
            *place = only;
        }
        Ok(header)
    }

    /// The rows below, without empty ones, comments, and the headers that joining files repeats.
    fn rows(&self, text: &str) -> Result<Vec<StringRecord>> {
        let mut rows = Vec::new();
        for row in records(&text[self.offset..], self.separator) {
            let row = row.map_err(|cause| Error::new(format!("this is not valid CSV: {cause}")))?;
            let is_comment =
                row.get(0).is_some_and(|cell| cell.starts_with('#')) && row.len() < COLUMNS.len();
            if !(row.iter().all(str::is_empty) || is_comment || row == self.names) {
                rows.push(row);
            }
        }
        Ok(rows)
    }

    fn cells<'a>(&self, row: &'a StringRecord) -> [&'a str; 6] {
        self.places.map(|place| row.get(place).unwrap_or_default())
    }

    fn query(&self, row: &StringRecord, notation: Notation) -> Result<[[f32; 3]; 2]> {
        // Digits under the empty end of a header may be what a decimal comma has pushed there.
        let named = self.names.len() - self.names.iter().rev().take_while(|name| name.is_empty()).count();
        let is_astray = |(place, cell): (usize, &str)| {
            let may_be_split = self.separator == b',' && place == named && !notation.has_points();
            let is_split = may_be_split && cell.bytes().all(|byte| byte.is_ascii_digit());
            !cell.is_empty() && (place >= self.names.len() || is_split)
        };
        if row.iter().enumerate().skip(named).any(is_astray) {
            refuse!(
                "the row has {} cells, but the header names {named}; write decimals with a point, and name every column",
                row.len()
            );
        }
        if row.iter().any(|cell| swallows_rows(cell, self.separator)) {
            refuse!("a quotation mark opens a cell that runs over the next rows; close or remove it");
        }
        let mut query = [[0.0; 3]; 2];
        for ((value, cell), column) in query.as_flattened_mut().iter_mut().zip(self.cells(row)).zip(COLUMNS) {
            *value = notation.read(cell).map_err(|error| error.within(&format!("column {column}")))?;
        }
        Ok(query)
    }

    fn line_of(&self, row: &StringRecord, text: &str) -> usize {
        let start = self.offset + row.position().map_or(0, |position| position.byte() as usize);
        // A record's position lies before the blank lines that lead up to it.
        line_at(text, start) + text.bytes().skip(start).take_while(|&byte| byte == b'\n').count()
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes()).into_records()
}

/// The cells that name `column`, whatever their letter case and punctuation, with or without "(m)".
fn places(names: &StringRecord, column: &str) -> Vec<usize> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase())
    }
    let bare =
        |name: &'_ str| ["(m)", "[m]"].iter().fold(name.to_owned(), |name, unit| name.replace(unit, ""));
    (0..names.len()).filter(|&place| letters(&bare(&names[place])).eq(letters(column))).collect()
}

/// A note may span lines, but lines that look like rows mean that a quote was left open.
fn swallows_rows(cell: &str, separator: u8) -> bool {
    cell.lines().skip(1).any(|line| line.matches(char::from(separator)).count() >= COLUMNS.len() - 1)
}
