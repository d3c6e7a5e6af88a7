//! 1194, key-door maze.

use std::collections::VecDeque;

use fastrand::Rng;

use super::board::{Board, Place};
use super::layouts::Tiles;
use super::Rules;

const FLOOR: u8 = b'.';
const WALL: u8 = b'#';
const START: u8 = b'0';
const EXIT: u8 = b'1';
const TILES: Tiles = Tiles { floor: FLOOR, wall: WALL };

/// The textbook search: a queue of (cell, keys), with a visited mark for each such pair.
fn fewest_moves(maze: &Board) -> Option<i32> {
    let start = maze.places_of(START)[0];
    let mut visited = Board::from_fn(maze.height(), maze.width(), |_| [false; 64]);
    visited[start][0] = true;
    let mut queue = VecDeque::from([(start, 0, 0)]);
    while let Some((place, keys, moves)) = queue.pop_front() {
        if maze[place] == EXIT {
            return Some(moves);
        }
        for next in maze.neighbours(place) {
            let next_keys = match maze[next] {
                WALL => continue,
                door @ b'A'..=b'F' if keys & (1 << (door - b'A')) == 0 => continue,
                key @ b'a'..=b'f' => keys | (1 << (key - b'a')),
                _ => keys,
            };
            if !visited[next][next_keys] {
                visited[next][next_keys] = true;
                queue.push_back((next, next_keys, moves + 1));
            }
        }
    }
    None
}

pub struct KeyMaze;

impl Rules for KeyMaze {
    fn solve(&self, input: &str) -> String {
        format!("{}\n", fewest_moves(&Board::parse(input)).unwrap_or(-1))
    }

    fn extremes(&self) -> Vec<(String, String)> {
        let edges = [(0, 0), (0, 49), (47, 0), (47, 49), (0, 25), (25, 0)];
        let ring = |r: usize| {
            let (top, bottom, left, right) = (25 - r / 2, 25 + r / 2, 25 - r, 25 + r);
            [(left, 25), (top, right), (bottom, right), (right, 25), (bottom, left), (top, left)]
        };
        let row = shuttle(TILES.hall(1, 50), (0, 49));
        let mut rng = Rng::with_seed(1194);
        let mut crowded = |tiles: &[u8]| {
            let mut maze = Board::from_fn(50, 50, |_| tiles[rng.usize(..tiles.len())]);
            maze.0[0][..7].copy_from_slice(b"0abcdef");
            maze[(49, 49)] = EXIT;
            maze
        };
        let mut exits = Board::from_fn(50, 50, |_| EXIT);
        exits[(49, 49)] = START;
        // Found by hill climbing: nearly every set of keys reaches each cell at a time of its own.
        let mut uneven = hall([(46, 43), (0, 7), (13, 0), (1, 35), (37, 2), (26, 49)], b"ABCDEF1");
        (uneven[(25, 25)], uneven[(10, 19)]) = (FLOOR, START);
        let mut tree = TILES.branching(50, 12);
        // Each key is a dead end beside the start, so all the sets go down the branches together.
        for (place, key) in
            [(24, 23), (26, 23), (24, 27), (26, 27), (24, 25), (26, 25)].into_iter().zip(b'a'..)
        {
            tree[place] = key;
        }
        (tree[(25, 25)], tree[(49, 49)]) = (START, EXIT);
        let mazes = [
            ("hall", hall(edges, b"ABCDEF1")),
            ("hall-turned", hall(edges, b"FEDCBA1").turned_half_round()),
            ("uneven-keys", uneven),
            ("ring", hall(ring(2), b"ABCDEF#1")),
            ("wide-ring", hall(ring(20), b"ABCDEF#1")),
            ("ring-with-way-out", hall(ring(2), b"ABCDEF1")),
            ("widest-frontier", tree),
            ("corridor", shuttle(TILES.stairs(50), (49, 49))),
            ("snake", shuttle(TILES.snake(50), (49, 49)).transposed()),
            ("column", row.transposed()),
            ("row", row),
            ("many-keys", crowded(b"..abcdef")),
            ("many-doors", crowded(b"ABCDEF")),
            ("many-exits", exits),
            ("tiny", Board(vec![b"10".into()])),
            (
                "no-keys",
                Board::from_fn(50, 50, |place| match place {
                    (0, 0) => START,
                    (49, 49) => EXIT,
                    _ => FLOOR,
                }),
            ),
        ];
        mazes.map(|(name, maze)| (name.into(), maze.to_input())).into()
    }

    /// Most mazes have no way out or need no key, so this usually takes the best of several.
    fn random(&self, rng: &mut Rng, size: usize) -> String {
        let tries = if rng.u8(..5) == 0 { 1 } else { rng.usize(2..8) };
        let mazes = (0..tries).map(|_| puzzle(rng, size));
        mazes.max_by_key(fewest_moves).expect("there is a try").to_input()
    }
}

/// Every set of keys reaches every cell. The exit lies at the end of a passage in the last row.
fn hall(keys: [Place; 6], passage: &[u8]) -> Board {
    let mut maze = TILES.hall(50, 50);
    maze[(25, 25)] = START;
    keys.into_iter().zip(b'a'..).for_each(|(place, key)| maze[place] = key);
    maze.0[48][50 - passage.len()..].fill(WALL);
    maze.0[49][50 - passage.len()..].copy_from_slice(passage);
    maze
}

/// Each key lies at the other end of one corridor from its door, so the route runs it seven times.
fn shuttle(mut maze: Board, end: Place) -> Board {
    let corridor = maze.route((0, 0), end, WALL).expect("the corridor is whole");
    let near = corridor.iter().zip(b"fEdCbA0");
    for (&place, &tile) in near.chain(corridor.iter().rev().zip(b"1FeDcBa")) {
        maze[place] = tile;
    }
    maze
}

/// Puts doors across the way out, keys beside it, and a few extras anywhere.
fn puzzle(rng: &mut Rng, size: usize) -> Board {
    let mut maze = TILES.random(rng, size, 1..=50);
    if rng.bool() {
        maze = maze.turned_half_round();
    }
    let mut free = maze.places_of(FLOOR);
    rng.shuffle(&mut free);
    let Some((start, exit)) = free.pop().zip(free.pop()) else {
        return puzzle(rng, size);
    };
    (maze[start], maze[exit]) = (START, EXIT);
    let way_out = maze.route(start, exit, WALL).unwrap_or_default();
    let mut letters = *b"abcdef";
    rng.shuffle(&mut letters);
    let letters = &letters[..rng.usize(1..=(free.len() / 3).clamp(1, 6))];

    let mut gates: Vec<_> = way_out.iter().copied().filter(|&place| maze[place] == FLOOR).collect();
    if rng.bool() {
        rng.shuffle(&mut gates);
    }
    gates
        .iter()
        .rev()
        .zip(letters)
        .for_each(|(&place, key)| maze[place] = key.to_ascii_uppercase());
    free.retain(|&place| maze[place] == FLOOR);
    if rng.u8(..4) > 0 {
        free.sort_by_key(|place| way_out.contains(place));
    }
    let extras = (0..rng.usize(..=free.len().isqrt())).map(|_| {
        match (rng.u8(..6), letters[rng.usize(..letters.len())]) {
            (0, _) => EXIT,
            (1, _) => rng.u8(b'A'..=b'F'),
            (2 | 3, key) => key.to_ascii_uppercase(),
            (_, key) => key,
        }
    });
    free.into_iter()
        .zip(letters.iter().copied().chain(extras))
        .for_each(|(place, tile)| maze[place] = tile);
    maze
}
