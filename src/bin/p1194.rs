//! 1194, key-door maze: <https://www.acmicpc.net/problem/1194> (2 s, 128 MB)
//!
//! Where you can go depends on your keys, so a state is a cell and a set of keys. Every move costs
//! one, so the first exit that BFS reaches is the nearest. O(NM · 2^6).
//!
//! The usual mistake is to erase a key or a door from the map. All routes share the map, so one
//! route then walks through a door that another has opened. Keys belong in the state.
//!
//! `examples/plain_p1194.rs` solves it with a queue that you can see, and no library.

use boj::bitmask::BitSet;
use boj::grid::Grid;
use boj::io::{self, char_grid, number, refuse, Input};
use boj::search::{search, Subsets};
use proconio::input;

fn read(input: &mut Input) -> (Grid<u8>, usize) {
    input! {
        from &mut *input,
        height: with number("N", 1..=50),
        width: with number("M", 1..=50),
        maze: with char_grid(height, width, ".#01abcdefABCDEF", b'#'),
    }
    let starts = maze.find_all(b'0');
    let [start] = starts[..] else {
        refuse("the maze", format!("{} starts", starts.len()), "exactly one \"0\"");
    };
    (maze, start)
}

/// The fewest moves to an exit.
fn solve(maze: &Grid<u8>, start: usize) -> Option<u32> {
    let states = (0..maze.cell_limit(), Subsets(6));
    let escape = search(states, [(start, BitSet::EMPTY)], |(cell, keys), next| {
        for cell in maze.neighbours(cell) {
            let keys = match maze[cell] {
                b'.' | b'0' | b'1' => keys,
                key @ b'a'..=b'f' => keys.with(letter(key)),
                door @ b'A'..=b'F' if keys.contains(letter(door)) => keys,
                _wall_or_locked_door => continue,
            };
            next.push((cell, keys));
        }
    });
    escape.nearest(|(cell, _)| maze[cell] == b'1')
}

/// 0 for key `a` and door `A`, 1 for `b` and `B`, and so on.
fn letter(tile: u8) -> usize {
    usize::from(tile.to_ascii_lowercase() - b'a')
}

fn main() {
    io::run(|input, output| {
        let (maze, start) = read(input);
        writeln!(output, "{}", solve(&maze, start).map_or(-1, i64::from));
    });
}
