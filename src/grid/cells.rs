//! How cells are numbered, and which are next to which.

use std::ops::{Index, IndexMut};

/// Rows down and columns to the right.
pub type Offset = (isize, isize);

/// Up, right, down and left. Adding 1 to an index, modulo 4, turns clockwise.
pub const DIRECTIONS: [Offset; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

const ON_THE_BORDER: &str =
    "this cell is on the grid's border: give the border a value that the moves do not enter";

const KNIGHT: [Offset; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// A rectangle of values inside a border one cell thick.
///
/// A cell is a number, so it can be a state of a [search](crate::search). Give the border a value that
/// the search will not enter, and no move needs a bounds check. Index it by a cell, or by
/// `(row, column)` counted from 0, which panics outside the grid.
///
/// [`neighbours`](Self::neighbours) can return the border's cells. It panics if it starts on one.
///
/// `{}` and `{:?}` print it as rows. With `{}`, bytes that are all visible ASCII show as letters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    height: usize,
    width: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid whose cells, border included, all hold `value`. O(cells).
    pub fn new(height: usize, width: usize, value: T) -> Self
    where
        T: Clone,
    {
        let values = vec![value; (height + 2) * (width + 2)];
        Self { height, width, values }
    }

    /// The number of rows, without the border. O(1).
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns, without the border. O(1).
    pub fn width(&self) -> usize {
        self.width
    }

    /// Every cell, border included, is below this: the size of a table indexed by cell. O(1).
    pub fn cell_limit(&self) -> usize {
        self.values.len()
    }

    /// The cell at a row and column counted from 0. Panics outside the grid. O(1).
    pub fn cell(&self, row: usize, column: usize) -> usize {
        assert!(row < self.height && column < self.width, "outside the grid");
        self.row_start(row) + column
    }

    /// The row and column of a cell. Panics on the border. O(1).
    #[track_caller]
    pub fn position(&self, cell: usize) -> (usize, usize) {
        self.assert_inside(cell);
        (cell / self.stride() - 1, cell % self.stride() - 1)
    }

    /// The cells inside the border, in reading order. O(1) each.
    pub fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.height).flat_map(|row| self.row_start(row)..self.row_start(row) + self.width)
    }

    /// The cells inside the border that hold `wanted`, in reading order. O(cells).
    pub fn find_all(&self, wanted: T) -> Vec<usize>
    where
        T: PartialEq,
    {
        self.cells().filter(|&cell| self.values[cell] == wanted).collect()
    }

    /// The cells above, left of, right of and below a cell. Panics on the border. O(1).
    #[track_caller]
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.assert_inside(cell);
        [cell - self.stride(), cell - 1, cell + 1, cell + self.stride()].into_iter()
    }

    /// Like [`neighbours`](Self::neighbours), with the four diagonal ones too. O(1).
    #[track_caller]
    pub fn eight_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.assert_inside(cell);
        let above = cell - self.stride();
        let below = cell + self.stride();
        [above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1].into_iter()
    }

    /// The cell at an offset from this one, or `None` if that is on the border or beyond. O(1).
    pub fn step(&self, cell: usize, (down, right): Offset) -> Option<usize> {
        let (row, column) = self.position(cell);
        let row = row.checked_add_signed(down)?;
        let column = column.checked_add_signed(right)?;
        (row < self.height && column < self.width).then(|| self.cell(row, column))
    }

    /// The cells inside the border that are a knight's move away. O(1).
    pub fn knight_moves(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        KNIGHT.into_iter().filter_map(move |offset| self.step(cell, offset))
    }

    /// Whether a cell is in the first or last row or column inside the border. O(1).
    pub fn is_on_rim(&self, cell: usize) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.step(cell, direction).is_none())
    }

    /// The cells on the [rim](Self::is_on_rim), in reading order. O(cells).
    pub fn rim(&self) -> impl Iterator<Item = usize> + '_ {
        self.cells().filter(|&cell| self.is_on_rim(cell))
    }

    /// The values of a row, without the border. Panics outside the grid. O(1).
    pub fn row(&self, row: usize) -> &[T] {
        assert!(row < self.height, "outside the grid");
        &self.values[self.row_start(row)..][..self.width]
    }

    /// The same, to change. O(1).
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        assert!(row < self.height, "outside the grid");
        let start = self.row_start(row);
        &mut self.values[start..start + self.width]
    }

    /// A grid with the same cells, and `convert` applied to each value and to the border. O(cells).
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            height: self.height,
            width: self.width,
            values: self.values.iter().map(convert).collect(),
        }
    }

    #[track_caller]
    fn assert_inside(&self, cell: usize) {
        let is_in_a_row = cell >= self.stride() && cell < self.values.len() - self.stride();
        // The last column then gives 0, and the first gives 1.
        assert!(is_in_a_row && (cell + 1) % self.stride() > 1, "{ON_THE_BORDER}");
    }

    /// The length of a row with its border.
    fn stride(&self) -> usize {
        self.width + 2
    }

    fn row_start(&self, row: usize) -> usize {
        (row + 1) * self.stride() + 1
    }
}

/// What a [`Grid`] can be indexed by: a cell, or `(row, column)`.
pub trait GridIndex {
    /// The cell that it means.
    fn cell_of<T>(self, grid: &Grid<T>) -> usize;
}

impl GridIndex for usize {
    fn cell_of<T>(self, _: &Grid<T>) -> usize {
        self
    }
}

impl GridIndex for (usize, usize) {
    fn cell_of<T>(self, grid: &Grid<T>) -> usize {
        grid.cell(self.0, self.1)
    }
}

impl<T, I: GridIndex> Index<I> for Grid<T> {
    type Output = T;

    fn index(&self, index: I) -> &T {
        &self.values[index.cell_of(self)]
    }
}

impl<T, I: GridIndex> IndexMut<I> for Grid<T> {
    fn index_mut(&mut self, index: I) -> &mut T {
        let cell = index.cell_of(self);
        &mut self.values[cell]
    }
}
