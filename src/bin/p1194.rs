//! 1194, key-door maze: <https://www.acmicpc.net/problem/1194> (2 s, 128 MB)
//!
//! Where you can go depends on your keys, so a state is a cell and a set of keys. Every move costs
//! one, so the first exit that BFS reaches is the nearest. O(NM · 2^6).
//!
//! Six keys make 64 sets, so one word can list all those with which a cell has been reached. They
//! move together, and a cell joins the search again only when a new set arrives.
//!
//! The usual mistake is to erase a key or a door from the map. All routes share the map, so one
//! route then walks through a door that another has opened. Keys belong in the state.

use boj::bfs::Bfs;
use boj::bitmask::{BitSet, SetFamily};
use boj::grid::Grid;
use boj::io::{self, char_grid, number, refuse, Input};
use proconio::input;

pub const EXIT: u8 = b'1';

pub struct Maze {
    pub tiles: Grid<u8>,
    pub start: usize,
}

pub fn read(input: &mut Input) -> Maze {
    input! {
        from input,
        height: with number("N", 1..=50),
        width: with number("M", 1..=50),
        tiles: with char_grid(height, width, ".#01abcdefABCDEF", b'#'),
    }
    let starts = tiles.find_all(b'0');
    let [start] = starts[..] else {
        refuse("the maze", format!("{} starts", starts.len()), "exactly one \"0\"");
    };
    Maze { tiles, start }
}

/// The key sets that can stand on `tile`, given those that step towards it. Key `a` is member 0.
#[inline]
pub fn step_onto(tile: u8, key_sets: SetFamily) -> SetFamily {
    match tile {
        b'.' => key_sets,
        b'#' => SetFamily::NONE,
        b'A'..=b'F' => key_sets.containing(usize::from(tile - b'A')),
        // Leaving a key behind never helps, but listing it makes such a later arrival old news.
        b'a'..=b'f' => key_sets.with_or_without(usize::from(tile - b'a')),
        _start_or_exit => key_sets,
    }
}

/// The fewest moves to an exit.
pub fn solve(Maze { tiles, start }: &Maze) -> Option<u32> {
    let mut reached_with = tiles.map(|_| SetFamily::NONE);
    // A layer's cells share a chessboard colour and never touch, so no set moves twice in a layer.
    let arrive = |from: Option<usize>, cell| {
        let key_sets = from.map_or(SetFamily::only(BitSet::EMPTY), |from| reached_with[from]);
        // Most arrivals bring nothing new, and need not look at the tile.
        !reached_with[cell].includes(key_sets)
            && reached_with[cell].absorb(step_onto(tiles[cell], key_sets))
    };
    Bfs::new(tiles.cell_limit(), [*start], |cell| tiles.neighbours(cell))
        .nearest_with(arrive, |cell| tiles[cell] == EXIT)
}

fn main() {
    io::run(|input, output| {
        let moves = solve(&read(input));
        writeln!(output, "{}", moves.map_or(-1, i64::from));
    });
}
