//! Prints Markdown tables, a row as soon as it is measured.

/// Stands where there is no figure.
pub(crate) const NONE: &str = "–";

pub(crate) fn begin(title: &str, method: &str, columns: &[&str]) {
    println!("\n## {title}\n\n{method}\n\n| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub(crate) fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// A measurement to three digits, or to its units if it has more.
pub(crate) fn figure(value: impl Into<Option<f64>>) -> String {
    value.into().map_or(NONE.into(), |value| {
        let decimals = [1.0, 10.0, 100.0].into_iter().filter(|&limit| value < limit).count();
        format!("{value:.decimals$}")
    })
}

pub(crate) fn megabytes(bytes: usize) -> String {
    figure(bytes as f64 / 1e6)
}
