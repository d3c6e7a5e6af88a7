//! 2178, maze: <https://www.acmicpc.net/problem/2178> (1 s, 192 MB)
//!
//! A state is a cell. BFS reaches cells in order of distance, so its first arrival at the exit is
//! by a shortest route. O(NM).
//!
//! The usual mistake is to mark a cell when it leaves the queue instead of when it enters. Every
//! shortest route then queues it again, and memory runs out.
//!
//! `examples/plain_p2178.rs` solves it with a queue that you can see, and no library.

use boj::grid::Grid;
use boj::io::{self, char_grid, number, refuse, Input};
use boj::search::search;
use proconio::input;

const OPEN: u8 = b'1';
const WALL: u8 = b'0';

fn read(input: &mut Input) -> Grid<u8> {
    input! {
        from &mut *input,
        height: with number("N", 2..=100),
        width: with number("M", 2..=100),
        maze: with char_grid(height, width, "01", WALL),
    }
    maze
}

/// The fewest cells on a route from the top left to the bottom right, both ends counted.
fn solve(maze: &Grid<u8>) -> Option<u32> {
    let (entrance, exit) = (maze.cell(0, 0), maze.cell(maze.height() - 1, maze.width() - 1));
    if maze[entrance] == WALL {
        return None;
    }
    let walk = search(0..maze.cell_limit(), [entrance], |cell, next| {
        for cell in maze.neighbours(cell) {
            if maze[cell] == OPEN {
                next.push(cell);
            }
        }
    });
    Some(walk.nearest(|cell| cell == exit)? + 1)
}

fn main() {
    io::run(|input, output| match solve(&read(input)) {
        Some(cells) => writeln!(output, "{cells}"),
        None => {
            refuse("the maze", "no route", "a path of 1s from the top left to the bottom right")
        }
    });
}
