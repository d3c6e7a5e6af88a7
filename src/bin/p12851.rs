//! 12851, hide-and-seek with counting: <https://www.acmicpc.net/problem/12851> (2 s, 512 MB)
//!
//! The search of 1697, with another question. A fastest way to a position is a fastest way to one
//! a second earlier, and then a move. So a position's count is the sum over the moves that reach it
//! from the layer before. O(length of the line).
//!
//! The usual mistakes lose ways: ignoring a position that is reached again in the same second, or
//! taking 1 + 1 and 1 × 2 for one move.
//!
//! `examples/plain_p12851.rs` solves it with a queue that you can see, and no library.

use boj::io::{self, number, Input};
use boj::search::{search, Ways};
use proconio::input;
use std::ops::RangeInclusive;

const LINE: RangeInclusive<i32> = 0..=100_000;

fn read(input: &mut Input) -> (i32, i32) {
    input! {
        from &mut *input,
        seeker: with number("N", LINE),
        hider: with number("K", LINE),
    }
    (seeker, hider)
}

/// The fastest ways from `seeker` to `hider`.
fn solve(seeker: i32, hider: i32) -> Ways {
    let chase = search(LINE, [seeker], |x, next| {
        for to in [x - 1, x + 1, 2 * x] {
            if LINE.contains(&to) {
                next.push(to);
            }
        }
    });
    chase.ways(|x| x == hider).expect("walking reaches every position")
}

fn main() {
    io::run(|input, output| {
        let (seeker, hider) = read(input);
        let Ways { distance, count } = solve(seeker, hider);
        writeln!(output, "{distance}\n{}", count.expect("the count fits in 64 bits"));
    });
}
