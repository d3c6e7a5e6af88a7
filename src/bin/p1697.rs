//! 1697, hide-and-seek: <https://www.acmicpc.net/problem/1697> (2 s, 128 MB)
//!
//! A state is a position, and the search runs backwards from the hider, where few moves are useful.
//! Two steps after a doubling do what one step before it does, so a fastest way is a straight walk
//! and then doublings with at most one step after each. BFS undoes that second part, and the walk
//! is a subtraction. O(log K) states.
//!
//! The usual mistake is to double while it fits: 5 to 17 is fastest through 4, 8 and 16.

use boj::bfs::Bfs;
use boj::io::{self, number, Input};
use proconio::input;

const LAST: usize = 100_000;

fn read(input: &mut Input) -> (usize, usize) {
    input! {
        from input,
        seeker: with number("N", 0..=LAST),
        hider: with number("K", 0..=LAST),
    }
    (seeker, hider)
}

/// Where a fastest way was a second before `x`, once its opening walk is over.
fn origins(x: usize) -> Vec<usize> {
    match x % 2 {
        0 => vec![x / 2],
        _ => vec![x - 1, x + 1],
    }
}

/// The least time from `seeker` to `hider`.
pub fn solve(seeker: usize, hider: usize) -> usize {
    let reached = Bfs::new(LAST + 1, [hider], origins).reachable();
    let times = reached.iter().map(|(x, rest)| seeker.abs_diff(*x) + rest.distance as usize);
    times.fold(seeker.abs_diff(hider), usize::min)
}

fn main() {
    io::run(|input, output| {
        let (seeker, hider) = read(input);
        writeln!(output, "{}", solve(seeker, hider));
    });
}
