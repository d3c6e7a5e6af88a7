use boj::grid::{Grid, DIRECTIONS};
use itertools::{iproduct, Itertools};

#[test]
fn grid_cells_touch_as_their_positions_do() {
    for (height, width) in iproduct!(0..6, 0..6) {
        let mut grid = Grid::new(height, width, None);
        let positions = iproduct!(0..height, 0..width).collect_vec();
        for &(row, column) in &positions {
            grid.row_mut(row)[column] = Some((row, column));
        }
        assert_eq!(grid.cells().map(|cell| grid.position(cell)).collect_vec(), positions);
        assert_eq!(grid.find_all(None), []);
        for &(row, column) in &positions {
            assert_eq!(grid.find_all(Some((row, column))), [grid.cell(row, column)]);
            let inside = grid.neighbours(grid.cell(row, column)).filter_map(|next| grid[next]);
            let naive = positions.iter().filter(|(r, c)| r.abs_diff(row) + c.abs_diff(column) == 1);
            assert!(inside.eq(naive.copied()));
        }
    }
}

#[test]
fn steps_agree_with_arithmetic_on_positions() {
    for (height, width) in iproduct!(1..6, 1..6) {
        let mut grid = Grid::new(height, width, false);
        (0..height).for_each(|row| grid.row_mut(row).fill(true));
        assert_eq!(grid.row(height - 1), vec![true; width]);
        for from in grid.cells() {
            let offset = |to| {
                let (from, to) = (grid.position(from), grid.position(to));
                (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
            };
            for wanted in iproduct!(-7..=7, -7..=7) {
                assert_eq!(grid.step(from, wanted), grid.cells().find(|&to| offset(to) == wanted));
            }
            let at_squared = |distances: &[isize]| {
                let squared = |(down, right): (isize, isize)| down * down + right * right;
                grid.cells().filter(|&to| distances.contains(&squared(offset(to)))).collect_vec()
            };
            assert!(grid.knight_moves(from).eq(at_squared(&[5])));
            assert!(grid.eight_neighbours(from).filter(|&to| grid[to]).eq(at_squared(&[1, 2])));
            let straight = DIRECTIONS.into_iter().filter_map(|way| grid.step(from, way));
            assert!(straight.sorted().eq(at_squared(&[1])));
        }
        assert!(grid.rim().eq(grid.cells().filter(|&at| grid.neighbours(at).any(|to| !grid[to]))));
    }
}

#[test]
fn a_grid_is_indexed_by_position_and_printed_as_rows() {
    let mut maze = Grid::new(2, 3, b'#');
    maze[(1, 2)] = b'.';
    assert_eq!((maze[maze.cell(1, 2)], maze.to_string()), (b'.', "###\n##.".into()));
    // The type of a cell can still be left to inference.
    let is_floor = |cell| maze[cell].is_ascii_punctuation();
    assert!(maze.cells().all(is_floor));
    let heights = maze.map(|&tile| if tile == b'.' { 10u8 } else { 7 });
    assert_eq!([format!("{heights}"), format!("{heights:?}")], [" 7  7  7\n 7  7 10"; 2]);
    assert!(std::panic::catch_unwind(|| maze[(0, 3)]).is_err());
}
