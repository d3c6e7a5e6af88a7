//! 12851, hide-and-seek with counting: <https://www.acmicpc.net/problem/12851> (2 s, 512 MB)
//!
//! As in 1697, a fastest way is a straight walk and then doublings with at most one step after
//! each, since two steps after a doubling do what one step before it does. BFS runs backwards from
//! the hider and counts the ways from each position. Grouping whole ways by where their first
//! doubling lands counts each of them once. O(log K) states.
//!
//! The usual mistakes lose ways: ignoring a position that is reached again in the same second, or
//! taking 1 + 1 and 1 × 2 for one move.

use boj::bfs::Bfs;
use boj::io::{self, number, Input};
use itertools::Itertools;
use proconio::input;

pub const LAST: usize = 100_000;

/// Some ways that all take the same time.
#[derive(Clone, Copy)]
pub struct Group {
    pub seconds: usize,
    pub ways: u64,
}

pub fn read(input: &mut Input) -> (usize, usize) {
    input! {
        from input,
        seeker: with number("N", 0..=LAST),
        hider: with number("K", 0..=LAST),
    }
    (seeker, hider)
}

/// Where a fastest way was a second before `x`, once its opening walk is over.
pub fn origins(x: usize) -> Vec<usize> {
    match x % 2 {
        0 => vec![x / 2],
        _ => vec![x - 1, x + 1],
    }
}

/// All the fastest ways from `seeker` to `hider`.
pub fn solve(seeker: usize, hider: usize) -> Group {
    let mut groups = vec![Group { seconds: seeker.abs_diff(hider), ways: 1 }];
    for (landing, rest) in Bfs::new(LAST + 1, [hider], origins).reachable() {
        if landing % 2 == 0 {
            groups.push(Group {
                seconds: seeker.abs_diff(landing / 2) + 1 + rest.distance as usize,
                ways: rest.count.expect("17 halvings make at most 2^17 ways"),
            });
        }
    }
    let fastest = groups.iter().min_set_by_key(|group| group.seconds);
    Group { seconds: fastest[0].seconds, ways: fastest.iter().map(|group| group.ways).sum() }
}

fn main() {
    io::run(|input, output| {
        let (seeker, hider) = read(input);
        let Group { seconds, ways } = solve(seeker, hider);
        writeln!(output, "{seconds}\n{ways}");
    });
}
