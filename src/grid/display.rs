//! Printing a grid.

use std::fmt::{self, Debug, Display};

use super::cells::Grid;

impl<T: Display> Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let gap = if holds_letters(self) { "" } else { " " };
        write_rows(&symbols(self), gap, f)
    }
}

impl<T: Debug> Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.alternate() {
            // `dbg!` has written a name on the first line.
            writeln!(f)?;
        }
        write_rows(&self.map(|value| format!("{value:?}")), " ", f)
    }
}

/// Each value as it is printed.
pub(crate) fn symbols<T: Display>(grid: &Grid<T>) -> Grid<String> {
    if holds_letters(grid) {
        return grid.map(|value| letter(value).unwrap_or(' ').to_string());
    }
    grid.map(T::to_string)
}

/// Whether the values are bytes, and all visible ASCII.
fn holds_letters<T: Display>(grid: &Grid<T>) -> bool {
    std::mem::size_of::<T>() == 1 && grid.cells().all(|cell| letter(&grid[cell]).is_some())
}

/// A byte prints as its number, which this turns back into a letter.
fn letter(value: &impl Display) -> Option<char> {
    let byte: u8 = value.to_string().parse().ok()?;
    byte.is_ascii_graphic().then_some(byte.into())
}

fn write_rows(texts: &Grid<String>, gap: &str, f: &mut fmt::Formatter) -> fmt::Result {
    let width = texts.cells().map(|cell| texts[cell].chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for row in 0..texts.height() {
        let padded: Vec<_> = texts.row(row).iter().map(|text| format!("{text:>width$}")).collect();
        lines.push(padded.join(gap));
    }
    f.write_str(&lines.join("\n"))
}
