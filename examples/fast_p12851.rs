//! Going further with 12851: counting the ways over O(log K) positions. Read `fast_p1697.rs` first.
//!
//! 1. As there, a fastest way is a straight walk, and then doublings with at most one step after
//!    each. A search backwards from the hider finds, for each position, how long that second part
//!    takes from there, and in how many ways.
//! 2. To count each whole way once, group the ways by where their first doubling lands. A straight
//!    walk can be made in only one way, so a group has as many ways as lead on from its landing.
//!    One more group holds the way that never doubles.
//! 3. The answer adds up the fastest groups. From 5 to 17, landing on 8 (by 4) takes 4 seconds in
//!    one way, and so does landing on 10 (then 9 and 18).

use boj::io::{self, number, Input};
use boj::search::search;
use itertools::Itertools;
use proconio::input;

const LAST: usize = 100_000;

/// Some ways that all take the same time.
#[derive(Clone, Copy)]
pub struct Group {
    pub seconds: usize,
    pub ways: u64,
}

fn read(input: &mut Input) -> (usize, usize) {
    input! {
        from &mut *input,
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

/// Each position that the second part can start from, with its fastest ways on to `hider`.
fn endings(hider: usize) -> Vec<(usize, Group)> {
    let mut endings: Vec<(usize, Group)> = Vec::new();
    for (x, distance) in search(0..=LAST, [hider], |x, next| next.extend(origins(x))).reachable() {
        let seconds = distance as usize;
        let leads_on =
            |(to, rest): &&(usize, Group)| rest.seconds + 1 == seconds && origins(*to).contains(&x);
        let onward = endings.iter().filter(leads_on).map(|(_, rest)| rest.ways).sum();
        endings.push((x, Group { seconds, ways: if x == hider { 1 } else { onward } }));
    }
    endings
}

/// All the fastest ways from `seeker` to `hider`.
pub fn solve(seeker: usize, hider: usize) -> Group {
    let mut groups = vec![Group { seconds: seeker.abs_diff(hider), ways: 1 }];
    for (landing, rest) in endings(hider).into_iter().filter(|(x, _)| x % 2 == 0) {
        groups.push(Group { seconds: seeker.abs_diff(landing / 2) + 1 + rest.seconds, ..rest });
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
