//! A rectangle of cells and their neighbours.

use std::ops::{Index, IndexMut};

/// A rectangle of values inside a border one cell thick.
///
/// A cell is a number, so it can be a state of a [search](crate::bfs). Give the border a value that
/// the search will not enter, and no move needs a bounds check.
///
/// ```
/// use boj::{bfs::Bfs, grid::Grid};
///
/// let mut maze = Grid::new(2, 3, b'#');
/// maze.row_mut(0).copy_from_slice(b".#.");
/// maze.row_mut(1).copy_from_slice(b"...");
/// let moves = |cell| maze.neighbours(cell).filter(|&next| maze[next] == b'.');
/// let search = Bfs::new(maze.cell_limit(), [maze.cell(0, 0)], moves);
/// assert_eq!(search.nearest(|cell| maze.position(cell) == (0, 2)), Some(4));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// The row and column of a cell, which must not be on the border. O(1).
    pub fn position(&self, cell: usize) -> (usize, usize) {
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
        let mut found = Vec::new();
        for start in (0..self.height).map(|row| self.row_start(row)) {
            let row = self.values[start..start + self.width].iter().enumerate();
            found.extend(
                row.filter(|(_, value)| **value == wanted).map(|(column, _)| start + column),
            );
        }
        found
    }

    /// The cells above, left of, right of and below a cell, which must not be on the border. O(1).
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        [cell - self.stride(), cell - 1, cell + 1, cell + self.stride()].into_iter()
    }

    /// The values of a row, without the border. Panics outside the grid. O(1).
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

    fn stride(&self) -> usize {
        self.width + 2
    }

    fn row_start(&self, row: usize) -> usize {
        (row + 1) * self.stride() + 1
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    fn index(&self, cell: usize) -> &T {
        &self.values[cell]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.values[cell]
    }
}
