//! 1697, hide-and-seek: <https://www.acmicpc.net/problem/1697> (2 s, 128 MB)
//!
//! A state is a position. Every move takes a second, so BFS first reaches the hider in the least
//! time. Doubling past the end of the line and walking back is never faster than walking back
//! first, so the line holds all the states. O(length of the line).
//!
//! The usual mistake is to double while it fits: 5 to 17 is fastest through 4, 8 and 16.
//!
//! `examples/plain_p1697.rs` solves it with a queue that you can see, and no library.

use boj::io::{self, number, Input};
use boj::search::search;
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

/// The least time from `seeker` to `hider`.
fn solve(seeker: i32, hider: i32) -> u32 {
    let chase = search(LINE, [seeker], |x, next| {
        for to in [x - 1, x + 1, 2 * x] {
            if LINE.contains(&to) {
                next.push(to);
            }
        }
    });
    chase.nearest(|x| x == hider).expect("walking reaches every position")
}

fn main() {
    io::run(|input, output| {
        let (seeker, hider) = read(input);
        writeln!(output, "{}", solve(seeker, hider));
    });
}
