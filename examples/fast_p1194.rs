//! Going further with 1194: all 64 sets of keys search at once. Read `src/bin/p1194.rs` first.
//!
//! That search visits a cell up to 64 times, once for each set of keys, and most of those visits do
//! the same thing: step to the four neighbours, keys unchanged.
//!
//! 1. A set of six keys is a number below 64. So a 64-bit word can say which sets have reached a
//!    cell: bit 5 is on if set 0b101, keys `a` and `c`, has. `SetFamily` is that word.
//! 2. A tile acts on the whole word in a step or two. Floor keeps every set. Door `A` keeps those
//!    that hold `a`, which is an AND with a fixed mask. Key `a` turns set s into s + 1, a shift.
//! 3. So the queue holds only cells. A cell joins it again whenever its word gains a set, and then
//!    passes the whole word on. The old sets in it bring the neighbours nothing new.
//!
//! It gains most when many sets arrive together. If each comes at a time of its own, as in the
//! test `gen-uneven-keys`, it does about as much work as the plain search.

use boj::bfs::Bfs;
use boj::bitmask::{BitSet, SetFamily};
use boj::grid::Grid;
use boj::io::{self, char_grid, number, refuse, Input};
use proconio::input;

const EXIT: u8 = b'1';

struct Maze {
    tiles: Grid<u8>,
    start: usize,
}

fn read(input: &mut Input) -> Maze {
    input! {
        from &mut *input,
        height: with number("N", 1..=50),
        width: with number("M", 1..=50),
        tiles: with char_grid(height, width, ".#01abcdefABCDEF", b'#'),
    }
    match tiles.find_all(b'0')[..] {
        [start] => Maze { tiles, start },
        ref starts => refuse("the maze", format!("{} starts", starts.len()), "exactly one \"0\""),
    }
}

/// The key sets that can stand on `tile`, given those that step towards it. Key `a` is member 0.
#[inline]
fn step_onto(tile: u8, key_sets: SetFamily) -> SetFamily {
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
fn solve(Maze { tiles, start }: &Maze) -> Option<u32> {
    let mut reached_with = tiles.map(|_| SetFamily::NONE);
    // A layer's cells share a chessboard colour and never touch, so no set moves twice in a layer.
    let arrive = |from: Option<usize>, cell| {
        let key_sets = from.map_or(SetFamily::only(BitSet::EMPTY), |from| reached_with[from]);
        // Most arrivals bring nothing new, and need not look at the tile.
        !reached_with[cell].includes(key_sets)
            && reached_with[cell].absorb(step_onto(tiles[cell], key_sets))
    };
    // The words are the visited marks, and `nearest_with` lets us keep those ourselves.
    Bfs::new(tiles.cell_limit(), [*start], |cell| tiles.neighbours(cell))
        .nearest_with(arrive, |cell| tiles[cell] == EXIT)
}

fn main() {
    io::run(|input, output| {
        let moves = solve(&read(input));
        writeln!(output, "{}", moves.map_or(-1, i64::from));
    });
}
