//! A rectangle of characters, for generating and shrinking the inputs of grid problems.

use std::collections::{BTreeSet, VecDeque};
use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use super::Step;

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

    /// The steps that `Problem::shrinking_steps` asks for. `plain` is the dullest kind of cell.
    pub fn shrinking_steps(
        self,
        stays_square: bool,
        plain: u8,
        print: impl Fn(&Self) -> String + 'static,
    ) -> Vec<Step> {
        let (height, width) = (self.height(), self.width());
        let kinds: BTreeSet<u8> =
            self.0.concat().into_iter().filter(|&kind| kind != plain).collect();
        let shared = Rc::new((self, print));
        let mut steps: Vec<Step> = Vec::new();
        let mut add = |edit: Box<dyn Fn(&mut Self)>| {
            let shared = shared.clone();
            steps.push(Box::new(move || {
                let mut board = shared.0.clone();
                edit(&mut board);
                shared.1(&board)
            }));
        };
        for length in [32, 16, 8, 4, 2, 1] {
            let blocks = |total: usize| {
                let starts = (0..total)
                    .step_by(length)
                    .filter(move |start| length < total && start + length <= total);
                starts.map(move |start| start..start + length)
            };
            let mut cuts = Vec::new();
            if !stays_square {
                cuts.extend(
                    blocks(height)
                        .map(|rows| (rows, 0..0))
                        .chain(blocks(width).map(|columns| (0..0, columns))),
                );
            }
            // Cutting both ways at once can keep a route whole where either alone breaks it.
            let is_cheap = blocks(height).count() * blocks(width).count() <= 64;
            for rows in blocks(height) {
                let columns = blocks(width).filter(|columns| is_cheap || *columns == rows);
                cuts.extend(columns.map(|columns| (rows.clone(), columns)));
            }
            for (rows, columns) in cuts {
                add(Box::new(move |board| board.cut(rows.clone(), columns.clone())));
            }
        }
        for &kind in &kinds {
            add(Box::new(move |board| {
                board.places_of(kind).into_iter().for_each(|place| board[place] = plain)
            }));
        }
        for place in kinds.iter().flat_map(|&kind| shared.0.places_of(kind)) {
            add(Box::new(move |board| board[place] = plain));
        }
        steps
    }

    fn cut(&mut self, rows: Range<usize>, columns: Range<usize>) {
        self.0.drain(rows);
        self.0.iter_mut().for_each(|row| drop(row.drain(columns.clone())));
    }
}
