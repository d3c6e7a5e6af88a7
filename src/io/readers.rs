//! Readers that check what they read, for `input! { from &mut *input, name: with reader }`.

use std::fmt::Display;
use std::io::BufRead;
use std::ops::RangeInclusive;
use std::str::FromStr;

use proconio::source::{RuntimeReadable, Source};

use super::refusal::{current_line, quote, refuse, refuse_here};
use crate::grid::Grid;

const END: &str = "the end of the input";

/// Reads a number within `bounds`. Messages call it `name`. O(digits).
pub fn number<T>(
    name: &str,
    bounds: RangeInclusive<T>,
) -> impl RuntimeReadable<Output = T> + Clone + '_
where
    T: FromStr + PartialOrd + Display + Clone + 'static,
{
    Number { name, bounds }
}

#[derive(Clone)]
struct Number<'a, T> {
    name: &'a str,
    bounds: RangeInclusive<T>,
}

impl<T: FromStr + PartialOrd + Display> RuntimeReadable for Number<'_, T> {
    type Output = T;

    #[inline]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> T {
        let token = (!source.is_empty()).then(|| source.next_token_unwrap());
        if let Some(Ok(value)) = token.map(str::parse) {
            if self.bounds.contains(&value) {
                return value;
            }
        }
        let name = self.name;
        let (least, most) = self.bounds.into_inner();
        let found = token.map_or(END.into(), quote);
        refuse_here(&found, &format!("{name} (a number from {least} to {most})"))
    }
}

/// Reads `count` values with `reader`, however they are spread over lines. The reader may be any
/// of this module's, so a list can hold lists or grids. O(count).
pub fn list<T>(
    count: usize,
    reader: impl RuntimeReadable<Output = T> + Clone,
) -> impl RuntimeReadable<Output = Vec<T>> + Clone {
    List { count, reader }
}

#[derive(Clone)]
struct List<Reader> {
    count: usize,
    reader: Reader,
}

impl<Reader: RuntimeReadable + Clone> RuntimeReadable for List<Reader> {
    type Output = Vec<Reader::Output>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        (0..self.count).map(|_| self.reader.clone().read(source)).collect()
    }
}

/// Reads a word whose letters are from `alphabet`, and whose length is within `lengths`. Messages
/// call it `name`. Panics unless the alphabet is ASCII. O(length).
pub fn word<'a>(
    name: &'a str,
    alphabet: &'a str,
    lengths: RangeInclusive<usize>,
) -> impl RuntimeReadable<Output = String> + Clone + 'a {
    Word { name, alphabet: Alphabet::new(alphabet), lengths }
}

#[derive(Clone)]
struct Word<'a> {
    name: &'a str,
    alphabet: Alphabet<'a>,
    lengths: RangeInclusive<usize>,
}

impl RuntimeReadable for Word<'_> {
    type Output = String;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> String {
        let Self { name, alphabet, lengths } = self;
        let refuse = |found: &str| -> ! {
            let (least, most) = (lengths.start(), lengths.end());
            let letters = alphabet.letters;
            refuse_here(found, &format!("{name} ({least} to {most} of \"{letters}\")"))
        };
        if source.is_empty() {
            refuse(END);
        }
        let token = source.next_token_unwrap();
        alphabet.check(token);
        if !lengths.contains(&token.len()) {
            refuse(&quote(token));
        }
        token.into()
    }
}

#[derive(Clone)]
struct Alphabet<'a> {
    letters: &'a str,
    is_known: [bool; 256],
}

impl<'a> Alphabet<'a> {
    fn new(letters: &'a str) -> Self {
        assert!(letters.is_ascii(), "an alphabet must be ASCII");
        let mut is_known = [false; 256];
        for byte in letters.bytes() {
            is_known[byte as usize] = true;
        }
        Self { letters, is_known }
    }

    fn check(&self, token: &str) {
        if let Some(column) = token.bytes().position(|byte| !self.is_known[byte as usize]) {
            let place = format!("line {}, column {}", current_line(), column + 1);
            let found: String = token[column..].chars().take(1).collect();
            refuse(place, quote(&found), format!("one of \"{}\"", self.letters));
        }
    }
}

/// Reads `height` rows of `width` characters from `alphabet` into a grid edged with `border`.
/// Panics unless the alphabet is ASCII. O(cells).
pub fn char_grid(
    height: usize,
    width: usize,
    alphabet: &str,
    border: u8,
) -> impl RuntimeReadable<Output = Grid<u8>> + Clone + '_ {
    CharGrid { height, width, alphabet: Alphabet::new(alphabet), border }
}

#[derive(Clone)]
struct CharGrid<'a> {
    height: usize,
    width: usize,
    alphabet: Alphabet<'a>,
    border: u8,
}

impl RuntimeReadable for CharGrid<'_> {
    type Output = Grid<u8>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<u8> {
        let Self { height, width, alphabet, border } = self;
        let mut grid = Grid::new(height, width, border);
        for row in 0..height {
            if source.is_empty() {
                refuse_here(END, &format!("row {} of {height}", row + 1));
            }
            let token = source.next_token_unwrap();
            alphabet.check(token);
            if token.len() != width {
                refuse_width(current_line(), token.len(), width);
            }
            grid.row_mut(row).copy_from_slice(token.as_bytes());
        }
        grid
    }
}

/// Reads `height` rows of `width` numbers within `bounds` into a grid edged with `border`.
/// O(cells).
///
/// A line may not end inside a row: one number too few or too many would shift all that follow.
pub fn number_grid<T>(
    height: usize,
    width: usize,
    bounds: RangeInclusive<T>,
    border: T,
) -> impl RuntimeReadable<Output = Grid<T>> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    NumberGrid { height, width, number: Number { name: "a cell", bounds }, border }
}

#[derive(Clone)]
struct NumberGrid<T> {
    height: usize,
    width: usize,
    number: Number<'static, T>,
    border: T,
}

impl<T: FromStr + PartialOrd + Display + Clone> RuntimeReadable for NumberGrid<T> {
    type Output = Grid<T>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<T> {
        let Self { height, width, number, border } = self;
        let mut grid = Grid::new(height, width, border);
        let mut line = 0;
        let mut cells_on_line = 0;
        for row in 0..height {
            for value in grid.row_mut(row) {
                if source.is_empty() || current_line() != line {
                    if cells_on_line % width != 0 {
                        refuse_width(line, cells_on_line, width);
                    }
                    line = current_line();
                    cells_on_line = 0;
                }
                *value = number.clone().read(source);
                cells_on_line += 1;
            }
        }
        grid
    }
}

fn refuse_width(line: usize, found: usize, width: usize) -> ! {
    refuse(format!("line {line}"), format!("a row of width {found}"), format!("width {width}"))
}
