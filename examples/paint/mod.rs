//! Colours for the pictures. Each only repeats what the characters already say.
#![allow(dead_code)] // No picture uses all of it.

use anstyle::{AnsiColor, Style};
use boj::io::{self, Input};

pub const DIM: Style = Style::new().dimmed();
pub const ROUTE: Style = AnsiColor::Green.on_default().bold();
pub const LANDMARK: Style = AnsiColor::Yellow.on_default().bold();
pub const BLOCKED: Style = AnsiColor::Red.on_default().bold();

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// The way from a cell to its neighbour. ASCII, as real arrows are twice as wide in Korean fonts.
pub fn arrow(from: usize, to: usize) -> char {
    match to as isize - from as isize {
        1 => '>',
        -1 => '<',
        2.. => 'v',
        _ => '^',
    }
}

/// Prints the picture of stdin, without its colours in a pipe or under NO_COLOR.
pub fn show(picture: fn(&mut Input) -> String) {
    io::run(|input, _| anstream::print!("{}", picture(input)));
}
