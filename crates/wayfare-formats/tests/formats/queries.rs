//! Query lists.

use wayfare_formats::Result;
use wayfare_formats::tools::read_queries;

use crate::{Folder, assert_refused, utf16};

const HEADER: &str = "from_x,from_y,from_z,to_x,to_y,to_z";

fn read(content: impl AsRef<[u8]>) -> Result<Vec<[[f32; 3]; 2]>> {
    read_queries(Folder::new().file("trips.csv", content))
}

#[test]
fn every_way_of_saving_gives_the_same_query() {
    let plain = format!("{HEADER}\n1.5,-2,3,1234.5,5,6.125\n");
    let saved: Vec<Vec<u8>> = vec![
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        utf16(&format!("\u{feff}{}", plain.replace(',', "\t")), u16::to_le_bytes),
        format!("sep=;\n{}", plain.replace(',', ";").replace('.', ",")).into(),
        format!("Trips, \"to do\n,,,\n\n{plain},,,,,\n\n# the end\n{HEADER}\n").into(),
        format!("{HEADER}\n\"1,5\",\u{2212}2,3,\"1.234,5\",5,\"6,125\",").into(),
        "To Z, note ,FROM_X,fromY,from-z,to_x (m),to_y\n6.125,\"a,\nb\", 1.5 ,-2,3,\"1,234.5\",5".into(),
    ];
    for bytes in saved {
        assert_eq!(read(&bytes), Ok(vec![[[1.5, -2.0, 3.0], [1234.5, 5.0, 6.125]]]));
    }
    assert_eq!(read(format!("{HEADER},\n0,0,0,1.0,1,1,12")), Ok(vec![[[0.0; 3], [1.0; 3]]]));
    assert_eq!(read(format!("{HEADER},,\n0,0,0,1,1,1,,12")), Ok(vec![[[0.0; 3], [1.0; 3]]]));
    assert_eq!(read(HEADER), Ok(Vec::new()));
    assert_eq!(read(format!("trip,{HEADER},note\n#1,0,0,0,1,1,1")), Ok(vec![[[0.0; 3], [1.0; 3]]]));
}

#[test]
fn other_numbers_decide_what_a_comma_means() {
    let first = |other: &str| {
        read(format!("{};\n1,234;{other};0;0;0;0", HEADER.replace(',', ";"))).map(|all| all[0][0][0])
    };
    assert_eq!(first("0,5"), Ok(1.234));
    assert_eq!(first("0.5"), Ok(1234.0));
    assert_refused(first("5"), &["line 2", "from_x", "1234 or 1.234"]);
}

#[test]
fn errors_name_the_line_and_the_column() {
    let with_row = |row: &str| read(format!("Title\n{HEADER},note\n0,0,0,0,0,0\n\n{row}\n"));
    assert_refused(with_row("0,0,x,0,0,0"), &["trips.csv, line 5", "from_z", "\"x\""]);
    assert_refused(with_row("0,0,0,NaN,0,0"), &["line 5", "to_x", "finite"]);
    assert_refused(with_row("0,0,0,0,0"), &["line 5", "to_z", "empty"]);
    assert_refused(with_row("0,5,0,5,0,0,0,0"), &["line 5", "8 cells"]);
    assert_refused(with_row("0,0,0,0,0,0,\"open\n1,1,1,1,1,1"), &["line 5", "quotation mark"]);
    assert_refused(read(format!("{HEADER},\n1,0,1,4,0,3,5")), &["line 2", "7 cells", "decimals"]);
    assert_refused(read(HEADER.replace(',', " ")), &["parted by commas"]);
    assert_refused(read("from_x,from_z,to_x,to_z\n"), &["line 1", "lacks from_y, to_y"]);
    assert_refused(read(format!("{HEADER},to_x\n")), &["line 1", "to_x more than once"]);
    assert_refused(read("1,2,3,4,5,6\n"), &["no header", HEADER]);
}
