//! Going further with 1194: a whole row moves at once. Read `src/bin/p1194.rs` first.
//!
//! That search takes the cells of a layer one by one. But a row has at most 50 cells, so the part
//! of a layer that lies in one row fits in a word, a bit to a column.
//!
//! 1. A step left or right is a shift of that word, and a step up or down is the word of the next
//!    row. So four ORs give the cells that a row gains, and an AND keeps those that are still free.
//! 2. Each set of keys has a wave of its own, to which the doors that it cannot open are walls. A
//!    cell with a new key leaves its wave, and joins the wave of the larger set.
//! 3. Only the rows beside a wave are looked at, so a corridor costs a few words to a move.
//! 4. Where the wave with every key has been, no other wave needs to go.

use boj::bitmask::BitSet;
use boj::grid::Grid;
use boj::io::{self, char_grid, number, refuse, Input};
use proconio::input;

const KEYS: usize = 6;
const NO_ROWS: (usize, usize) = (usize::MAX, 0);

/// A word for each row, and an empty one above and below.
type Rows = [u64; 52];

#[derive(Clone)]
struct Wave {
    /// The cells that it may enter and has not.
    free: Rows,
    /// The exits, and the keys that it lacks.
    finds: Rows,
    /// Where it has been after an even number of moves, and after an odd number.
    reached: [Rows; 2],
    /// The first and the last row that it entered with the last move.
    rows: (usize, usize),
}

fn read(input: &mut Input) -> (Grid<u8>, usize) {
    input! {
        from &mut *input,
        height: with number("N", 1..=50),
        width: with number("M", 1..=50),
        maze: with char_grid(height, width, ".#01abcdefABCDEF", b'#'),
    }
    match maze.find_all(b'0')[..] {
        [start] => (maze, start),
        ref starts => refuse("the maze", format!("{} starts", starts.len()), "exactly one \"0\""),
    }
}

impl Wave {
    /// `tiles` has the cells of each tile, by its `kind`.
    fn new(tiles: &[Rows], keys: usize) -> Box<Self> {
        let (mut free, mut finds) = ([0; 52], [0; 52]);
        let add = |rows: &mut Rows, tile: u8| {
            rows.iter_mut().zip(&tiles[kind(tile)]).for_each(|(row, more)| *row |= more)
        };
        b".01abcdef".iter().for_each(|&tile| add(&mut free, tile));
        add(&mut finds, b'1');
        for key in 0..KEYS as u8 {
            match keys >> key & 1 {
                1 => add(&mut free, b'A' + key),
                _ => add(&mut finds, b'a' + key),
            }
        }
        Box::new(Self { free, finds, reached: [[0; 52]; 2], rows: NO_ROWS })
    }

    /// Adds cells that it has got to after a number of moves with that parity.
    fn enter(&mut self, row: usize, cells: u64, parity: usize) {
        let cells = cells & self.free[row];
        self.free[row] ^= cells;
        self.reached[parity][row] |= cells;
        self.rows = (self.rows.0.min(row), self.rows.1.max(row));
    }

    /// Makes one move. The cells with a find go to `found` instead.
    fn spread(&mut self, parity: usize, worthwhile: &Rows, mut found: impl FnMut(usize, u64)) {
        let [even, odd] = &mut self.reached;
        let (before, after) = if parity == 0 { (odd, even) } else { (even, odd) };
        let (first, last) = (self.rows.0.max(2) - 1, self.rows.1.min(49) + 1);
        let mut any_find = 0;
        // With no branch in it, the compiler takes several rows at once.
        for row in first..last + 1 {
            let cells = (before[row] << 1 | before[row] >> 1 | before[row - 1] | before[row + 1])
                & self.free[row]
                & worthwhile[row];
            self.free[row] ^= cells;
            after[row] = cells;
            any_find |= cells & self.finds[row];
        }
        for row in (first..last + 1).take_while(|_| any_find != 0) {
            let cells = after[row] & self.finds[row];
            if cells != 0 {
                after[row] ^= cells;
                found(row, cells);
            }
        }
        let is_entered = |row: &usize| after[*row] != 0;
        self.rows = (first..last + 1)
            .find(is_entered)
            .zip((first..last + 1).rfind(is_entered))
            .unwrap_or(NO_ROWS);
    }
}

/// A small number for each kind of tile.
fn kind(tile: u8) -> usize {
    match tile {
        b'a'..=b'f' => usize::from(tile - b'a'),
        b'A'..=b'F' => KEYS + usize::from(tile - b'A'),
        b'1' => 2 * KEYS,
        b'#' => 2 * KEYS + 1,
        _floor => 2 * KEYS + 2,
    }
}

/// The fewest moves to an exit.
fn solve(maze: &Grid<u8>, start: usize) -> Option<u32> {
    let mut tiles = [[0; 52]; 2 * KEYS + 3];
    for row in 0..maze.height() {
        maze.row(row)
            .iter()
            .enumerate()
            .for_each(|(column, &tile)| tiles[kind(tile)][row + 1] |= 1 << column);
    }
    let mut waves: Vec<Option<Box<Wave>>> = vec![None; 1 << KEYS];
    let (row, column) = maze.position(start);
    waves[0].insert(Wave::new(&tiles, 0)).enter(row + 1, 1 << column, 0);
    let (mut moving, mut moves, mut found) = (BitSet::EMPTY.with(0), 0, Vec::new());
    let every_key = (0..KEYS).filter(|&key| tiles[key] != [0; 52]).map(|key| 1 << key).sum();
    let mut worthwhile = [u64::MAX; 52];
    while !moving.is_empty() {
        moves += 1;
        let parity = moves as usize % 2;
        for keys in moving.members() {
            let wave = waves[keys].as_mut()?;
            wave.spread(parity, &worthwhile, |row, cells| found.push((keys, row, cells)));
            if keys == every_key {
                worthwhile = wave.free;
            }
            if wave.rows == NO_ROWS {
                moving = moving.without(keys);
            }
        }
        for (keys, row, cells) in found.drain(..) {
            if cells & tiles[kind(b'1')][row] != 0 {
                return Some(moves);
            }
            for key in (0..KEYS).filter(|&key| cells & tiles[key][row] != 0) {
                let more = keys | 1 << key;
                waves[more].get_or_insert_with(|| Wave::new(&tiles, more)).enter(
                    row,
                    cells & tiles[key][row],
                    parity,
                );
                moving = moving.with(more);
            }
        }
    }
    None
}

fn main() {
    io::run(|input, output| {
        let (maze, start) = read(input);
        writeln!(output, "{}", solve(&maze, start).map_or(-1, i64::from));
    });
}
