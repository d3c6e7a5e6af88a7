//! 2178, maze: <https://www.acmicpc.net/problem/2178> (1 s, 192 MB)
//!
//! A state is a cell. BFS reaches cells in order of distance, so its first arrival at the exit is
//! by a shortest route. O(NM).
//!
//! The usual mistake is to mark a cell when it leaves the queue instead of when it enters. Every
//! shortest route then queues it again, and memory runs out.

use boj::bfs::Bfs;
use boj::grid::Grid;
use boj::io::{self, char_grid, number, refuse, Input};
use proconio::input;

pub const OPEN: u8 = b'1';
const WALL: u8 = b'0';

pub type Maze = Grid<u8>;

pub fn read(input: &mut Input) -> Maze {
    input! {
        from input,
        height: with number("N", 2..=100),
        width: with number("M", 2..=100),
        maze: with char_grid(height, width, "01", WALL),
    }
    maze
}

/// The top left cell and the bottom right one.
pub fn ends(maze: &Maze) -> (usize, usize) {
    (maze.cell(0, 0), maze.cell(maze.height() - 1, maze.width() - 1))
}

/// The fewest cells on a route, both ends counted.
pub fn solve(mut maze: Maze) -> Option<u32> {
    let (entrance, exit) = ends(&maze);
    let shape = maze.map(|_| ()); // Knows the neighbours, and leaves the maze free to change.
    let search = Bfs::new(maze.cell_limit(), [entrance], |cell| shape.neighbours(cell));
    // Walling up each cell on arrival lets one look answer both "open?" and "new?".
    let enter = |_, cell| std::mem::replace(&mut maze[cell], WALL) == OPEN;
    let moves = search.nearest_with(enter, |cell| cell == exit)?;
    Some(moves + 1)
}

pub fn refuse_no_route() -> ! {
    refuse("the maze", "no route", "a path of 1s from the top left to the bottom right")
}

fn main() {
    io::run(|input, output| {
        let cells = solve(read(input)).unwrap_or_else(|| refuse_no_route());
        writeln!(output, "{cells}");
    });
}
