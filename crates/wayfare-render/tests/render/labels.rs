//! Texts in pictures.

use wayfare::Label;

use crate::*;

fn labelled(floor_color: Color, labels: &[Label], picture: Picture) -> Image {
    let mut drawing = floors(&[floor(-10.0, 10.0, 0.0, floor_color)]);
    drawing.labels.extend_from_slice(labels);
    Image::new(&drawing, picture)
}

#[test]
fn a_label_stands_out_even_from_a_floor_of_its_own_colour() {
    let is_pale: fn([u8; 3]) -> bool = |pixel| pixel.iter().all(|&channel| channel > 200);
    let is_dark: fn([u8; 3]) -> bool = |pixel| pixel.iter().all(|&channel| channel < 60);
    for (color, is_ink, is_plate) in [([0, 0, 0, 255], is_dark, is_pale), ([255; 4], is_pale, is_dark)] {
        let image = labelled(color, &[Label::new([0.0; 3], "Tür", color)], map());
        let above_point = || (38..62).flat_map(|column| (33..49).map(move |row| (column, row)));
        let count = |test: fn([u8; 3]) -> bool| {
            above_point().filter(|&(column, row)| test(image.at(column, row))).count()
        };
        assert!(count(is_ink) > 15 && count(is_plate) > 200, "{} and {}", count(is_ink), count(is_plate));
    }
}

#[test]
fn a_label_is_left_out_if_it_is_covered_cut_or_nowhere() {
    let first = Label::new([0.0; 3], "gate", RED);
    let with = |position, text| {
        labelled(GREY, &[first.clone(), Label::new(position, text, GREEN)], map().with_cut_height(2.0))
    };
    let alone = with([0.0, 0.0, 8.0], "");
    for position in [[1.0, 0.0, 1.0], [0.0, 3.0, 8.0], [f32::NAN; 3], [1e30, 0.0, 0.0]] {
        assert!(with(position, "well") == alone, "{position:?}");
    }
    assert!(with([0.0, 0.0, 8.0], "well") != alone);
}

#[test]
fn any_text_fits_any_picture() {
    for text in ["門\0\n\u{202e}<b>".into(), "x".repeat(100_000)] {
        let label = [Label::new([0.0; 3], text, RED)];
        assert!(labelled(GREY, &label, map()) != labelled(GREY, &[], map()));
        labelled(GREY, &label, map().with_size(1, 1));
    }
}
