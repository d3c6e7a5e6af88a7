//! The library's search against `pathfinding` and a hand-written loop, and its input against
//! proconio's.

mod common;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::hint::black_box;
use std::io::{BufReader, Cursor};

use boj::bitmask::BitSet;
use boj::grid::Grid;
use boj::io::{list, number, Input};
use boj::search::{hashed, search, weighted, Subsets};
use common::{race, HEAP};
use itertools::Itertools;
use proconio::source::once::OnceSource;

/// The rival to beat: marks in an array, one queue made large enough, and moves written out.
struct ArrayQueue {
    seen: Vec<bool>,
    queue: Vec<usize>,
}

impl ArrayQueue {
    #[inline(always)]
    fn visit(&mut self, state: usize) {
        if !self.seen[state] {
            self.seen[state] = true;
            self.queue.push(state);
        }
    }

    fn search(
        states: usize,
        start: usize,
        goal: usize,
        expand: impl Fn(&mut Self, usize),
    ) -> Option<u32> {
        let mut this = Self { seen: vec![false; states], queue: Vec::with_capacity(states) };
        this.visit(start);
        let (mut head, mut layer_end, mut distance) = (0, 1, 0);
        while let Some(&state) = this.queue.get(head) {
            if head == layer_end {
                (layer_end, distance) = (this.queue.len(), distance + 1);
            }
            if state == goal {
                return Some(distance);
            }
            expand(&mut this, state);
            head += 1;
        }
        None
    }
}

/// Prints a row for one search, written for the library, for `pathfinding` and by hand.
fn compare<Next: Iterator<Item = usize>>(
    name: &str,
    [states, start, goal]: [usize; 3],
    ours: impl Fn() -> Option<u32> + Copy,
    moves: impl Fn(usize) -> Next + Copy,
    expand: impl Fn(&mut ArrayQueue, usize) + Copy,
) {
    let by_hand = || ArrayQueue::search(states, black_box(start), goal, expand);
    let by_pathfinding = || {
        let route = pathfinding::prelude::bfs(
            &black_box(start),
            |&state| moves(state),
            |&state| state == goal,
        );
        route.map(|route| route.len() as u32 - 1)
    };
    HEAP.reset_peak_usage();
    let heap_before = HEAP.current_usage();
    let answer = ours();
    let bytes = (HEAP.peak_usage() - heap_before) as f64 / states as f64;
    assert!(answer.is_some() && answer == by_hand() && answer == by_pathfinding());

    let pairs = (20_000_000 / states).clamp(5, 201);
    let (to_hand, seconds) = race(pairs, ours, by_hand);
    let (speedup, _) = race((pairs / 4).max(3), by_pathfinding, ours);
    let nanoseconds = seconds * 1e9 / states as f64;
    println!(
        "| {name} | {states} | {nanoseconds:.1} | {bytes:.2} | {to_hand:.2}× | {speedup:.1}× |"
    );
}

fn hall(cells: usize) -> Grid<u8> {
    let side = (cells as f64).sqrt() as usize;
    let mut hall = Grid::new(side, side, b'#');
    (0..side).for_each(|row| hall.row_mut(row).fill(b'.'));
    hall
}

/// 2178, with a wall on one cell in five.
fn maze(scale: usize) {
    let mut maze = hall(10_000 * scale);
    let (side, mut rng) = (maze.width(), fastrand::Rng::with_seed(1));
    for row in 1..side {
        maze.row_mut(row)[..side - 1].fill_with(|| if rng.u8(..5) == 0 { b'#' } else { b'.' });
    }
    let maze = &maze;
    let moves = |cell| maze.neighbours(cell).filter(|&next| maze[next] == b'.');
    let (start, goal) = (maze.cell(0, 0), maze.cell(side - 1, side - 1));
    let ours = || {
        let walk = search(0..maze.cell_limit(), [black_box(start)], |cell, next| {
            for cell in maze.neighbours(cell) {
                if maze[cell] == b'.' {
                    next.push(cell);
                }
            }
        });
        walk.nearest(|cell| cell == goal)
    };
    compare("maze", [maze.cell_limit(), start, goal], ours, moves, |queue, cell| {
        for next in [cell - side - 2, cell - 1, cell + 1, cell + side + 2] {
            if maze[next] == b'.' {
                queue.visit(next);
            }
        }
    });
}

/// 1194 by the textbook: six keys in a row by the start, to be carried to the far corner.
fn key_maze(scale: usize) {
    let mut maze = hall(2500 * scale);
    let side = maze.width();
    (0..6).for_each(|key| maze.row_mut(1)[2 * key + 1] = b'a' + key as u8);
    let maze = &maze;
    let enter = |cell: usize, keys: usize| match maze[cell] {
        b'#' => None,
        b'.' => Some(cell * 64 + keys),
        key => Some(cell * 64 + (keys | 1 << (key - b'a'))),
    };
    let moves = |state| maze.neighbours(state / 64).filter_map(move |next| enter(next, state % 64));
    let (start, goal) = (maze.cell(0, 0), maze.cell(side - 1, side - 1));
    let ours = || {
        let states = (0..maze.cell_limit(), Subsets(6));
        let walk = search(states, [(black_box(start), BitSet::EMPTY)], |(cell, keys), next| {
            for cell in maze.neighbours(cell) {
                match maze[cell] {
                    b'#' => {}
                    b'.' => next.push((cell, keys)),
                    key => next.push((cell, keys.with((key - b'a').into()))),
                }
            }
        });
        walk.nearest(|state| state == (goal, BitSet::below(6)))
    };
    let ends = [maze.cell_limit() * 64, start * 64, goal * 64 + 63];
    compare("key maze", ends, ours, moves, |queue, state| {
        let cell = state / 64;
        for next in [cell - side - 2, cell - 1, cell + 1, cell + side + 2] {
            if let Some(next) = enter(next, state % 64) {
                queue.visit(next);
            }
        }
    });
}

/// 1697 by the textbook, from a third of the way along back to zero, which visits the whole line.
fn line(scale: usize) {
    let length = 100_000 * scale;
    let moves =
        |x: usize| [x.wrapping_sub(1), x + 1, 2 * x].into_iter().filter(move |&next| next < length);
    let ours = || {
        let walk = search(0..length, [black_box(length / 3)], |x, next| {
            for to in [x.wrapping_sub(1), x + 1, 2 * x] {
                if to < length {
                    next.push(to);
                }
            }
        });
        walk.nearest(|x| x == 0)
    };
    compare("line", [length, length / 3, 0], ours, moves, |queue, x| {
        for next in [x.wrapping_sub(1), x + 1, 2 * x] {
            if next < length {
                queue.visit(next);
            }
        }
    });
}

/// Prints a row for a search of all that can be reached from `start`.
fn compare_hashed<State: Clone + Eq + Hash, Next: IntoIterator<Item = State>>(
    name: &str,
    start: State,
    moves: impl Fn(&State) -> Next + Copy,
) {
    let new =
        || search(hashed(), [black_box(start.clone())], |state, next| next.extend(moves(&state)));
    let states = new().reachable().count();
    let theirs =
        || pathfinding::prelude::bfs(&black_box(start.clone()), moves, |_| false).is_none();
    let (ratio, seconds) =
        race((3_000_000 / states).clamp(3, 31), || new().nearest(|_| false).is_none(), theirs);
    println!("| {name} | {states} | {:.0} | {ratio:.2}× |", seconds * 1e9 / states as f64);
}

fn hashed_searches() {
    compare_hashed("8-puzzle", *b"123456780", |board| {
        let (board, gap) = (*board, board.iter().position(|&tile| tile == b'0').unwrap());
        let beside = [
            (gap % 3 > 0, gap.wrapping_sub(1)),
            (gap % 3 < 2, gap + 1),
            (gap > 2, gap.wrapping_sub(3)),
            (gap < 6, gap + 3),
        ];
        beside.into_iter().filter(|(fits, _)| *fits).map(move |(_, tile)| {
            let mut board = board;
            board.swap(gap, tile);
            board
        })
    });
    for states in [100_000u64, 1_000_000, 10_000_000] {
        compare_hashed("line", 1u64, |&x| {
            [x.wrapping_sub(1), x + 1, 2 * x].into_iter().filter(move |&to| to < states)
        });
        let side = states.isqrt() as i32;
        let is_inside =
            move |&(x, y): &(i32, i32)| (0..side).contains(&x) && (0..side).contains(&y);
        compare_hashed("lattice", (0, 0), |&(x, y)| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(is_inside)
        });
    }
}

/// Prints a row for the costs to all of `0..states`.
fn compare_weighted<Next: Iterator<Item = (usize, u64)>>(
    name: &str,
    states: usize,
    start: usize,
    moves: impl Fn(usize) -> Next + Copy,
) {
    let ours = || {
        let trip = weighted(0..states, [black_box(start)], |from, next| {
            moves(from).for_each(|(to, cost)| next.push(to, cost))
        });
        let costs = trip.costs();
        (0..states).filter_map(|state| costs[state]).sum::<u64>()
    };
    let by_hand = || {
        let (mut best, mut heap) =
            (vec![u64::MAX; states], BinaryHeap::from([Reverse((0, black_box(start)))]));
        best[start] = 0;
        while let Some(Reverse((cost, from))) = heap.pop() {
            if cost > best[from] {
                continue;
            }
            for (to, more) in moves(from) {
                if cost + more < best[to] {
                    best[to] = cost + more;
                    heap.push(Reverse((cost + more, to)));
                }
            }
        }
        best.into_iter().filter(|&cost| cost < u64::MAX).sum()
    };
    let theirs = || {
        pathfinding::prelude::dijkstra_all(&black_box(start), |&from| moves(from))
            .values()
            .map(|(_, cost)| cost)
            .sum()
    };
    assert!(ours() == by_hand() && ours() == theirs());
    let pairs = (5_000_000 / states).clamp(7, 101);
    println!(
        "| {name} | {states} | {:.2}× | {:.2}× |",
        race(pairs, ours, by_hand).0,
        race(pairs / 2, ours, theirs).0
    );
}

fn weighted_searches() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, towns, roads, dearest) in [
        ("1753", 20_000, 300_000, 10),
        ("1916", 1000, 100_000, 100_000),
        ("sparse", 500_000, 2_000_000, 1_000_000_000),
    ] {
        let mut out = vec![Vec::new(); towns];
        (0..roads)
            .for_each(|_| out[rng.usize(..towns)].push((rng.usize(..towns), rng.u64(1..=dearest))));
        compare_weighted(name, towns, 0, |from| out[from].iter().copied());
    }
    let cave = hall(125 * 125).map(|&tile| (tile == b'.').then(|| rng.u64(..10)));
    compare_weighted("4485", cave.cell_limit(), cave.cell(0, 0), |cell| {
        cave.neighbours(cell).filter_map(|to| Some((to, cave[to]?)))
    });
}

fn reading(bound: i32, gap: &str) {
    const COUNT: usize = 1_000_000;
    let mut rng = fastrand::Rng::with_seed(1);
    let text: &'static str =
        Box::leak((0..COUNT).map(|_| rng.i32(-bound..=bound)).join(gap).into_boxed_str());
    let stream = || BufReader::new(Cursor::new(text));
    let checked = || proconio::read_value!(from Input::new(stream()), with list(COUNT, number("x", -bound..=bound)));
    // `OnceSource` is what `input!` uses in an optimised build.
    let plain = || proconio::read_value!(from OnceSource::new(stream()), [i32; COUNT]);
    assert_eq!(checked(), plain());
    let (ratio, seconds) = race(41, checked, plain);
    println!("| ±{bound}, apart by {gap:?} | {:.0} ms | {ratio:.2}× |", seconds * 1e3);
}

fn dense_searches() {
    for problem in [maze, key_maze, line] {
        [1, 10, 100].into_iter().for_each(problem);
    }
}

fn readings() {
    reading(9, " ");
    reading(1_000_000_000, "\n");
}

fn main() {
    let tables: [(&str, &str, fn()); 4] = [
        (
            "dense",
            "States | ns per state | Bytes per state | Time / hand-written | Speed / pathfinding",
            dense_searches,
        ),
        ("hashed", "States | ns per state | Time / pathfinding", hashed_searches),
        ("weighted", "States | Time / hand-written | Time / pathfinding", weighted_searches),
        ("input", "Time | Time / plain proconio", readings),
    ];
    for (name, columns, rows) in tables {
        if common::is_benchmarking() && common::is_chosen(name) {
            println!(
                "\n| {name} | {columns} |\n|{}",
                " --- |".repeat(columns.split('|').count() + 1)
            );
            rows();
        }
    }
}
