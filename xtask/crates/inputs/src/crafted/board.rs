//! A rectangle of characters, for generating the inputs of grid problems.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

/// A row and a column.
pub type Place = (usize, usize);

#[derive(Clone)]
pub struct Board<T = u8>(pub Vec<Vec<T>>);

impl<T> Index<Place> for Board<T> {
    type Output = T;

    fn index(&self, (row, column): Place) -> &T {
        &self.0[row][column]
    }
}

impl<T> IndexMut<Place> for Board<T> {
    fn index_mut(&mut self, (row, column): Place) -> &mut T {
        &mut self.0[row][column]
    }
}

impl<T> Board<T> {
    pub fn from_fn(height: usize, width: usize, mut cell: impl FnMut(Place) -> T) -> Self {
        Self(
            (0..height).map(|row| (0..width).map(|column| cell((row, column))).collect()).collect(),
        )
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    pub fn width(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    pub fn neighbours(&self, (row, column): Place) -> impl Iterator<Item = Place> {
        let (height, width) = (self.height(), self.width());
        let around = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        around.into_iter().filter(move |&(row, column)| row < height && column < width)
    }
}

impl Board {
    /// Reads the rows below an input's first line.
    pub fn parse(input: &str) -> Self {
        Self(
            input
                .lines()
                .skip(1)
                .map(|line| line.bytes().filter(|&byte| byte != b' ').collect())
                .collect(),
        )
    }

    /// A maze's input: `N M`, and then the rows.
    pub fn to_input(&self) -> String {
        format!("{} {}\n{}", self.height(), self.width(), self.rows(""))
    }

    pub fn rows(&self, gap: &str) -> String {
        let cells = |row: &Vec<u8>| {
            row.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>()
        };
        self.0.iter().map(|row| cells(row).join(gap) + "\n").collect()
    }

    pub fn places_of(&self, wanted: u8) -> Vec<Place> {
        let places =
            (0..self.height()).flat_map(|row| (0..self.width()).map(move |column| (row, column)));
        places.filter(|&place| self[place] == wanted).collect()
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width(), self.height(), |(row, column)| self[(column, row)])
    }

    pub fn turned_half_round(&self) -> Self {
        Self(self.0.iter().rev().map(|row| row.iter().rev().copied().collect()).collect())
    }

    /// A shortest route that avoids `wall`, ends included.
    pub fn route(&self, from: Place, to: Place, wall: u8) -> Option<Vec<Place>> {
        let mut onward = Board::from_fn(self.height(), self.width(), |_| None);
        let mut queue = VecDeque::from([to]);
        while let Some(place) = queue.pop_front() {
            if place == from {
                return Some(std::iter::successors(Some(from), |&place| onward[place]).collect());
            }
            for next in self.neighbours(place) {
                if self[next] != wall && next != to && onward[next].is_none() {
                    onward[next] = Some(place);
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
