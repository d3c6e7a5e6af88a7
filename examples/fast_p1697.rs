//! Going further with 1697: some thirty states instead of 100,001. Read `src/bin/p1697.rs` first.
//!
//! 1. Two steps after a doubling do what one step before it does: 2x + 1 + 1 is 2(x + 1), a second
//!    sooner. So in a fastest way, at most one step follows each doubling.
//! 2. A fastest way is therefore a straight walk, and then doublings with at most one step after
//!    each. From 5 to 17: walk to 4, double to 8, double to 16, step to 17.
//! 3. Seen backwards from the hider, that second part leaves little choice. An even position came
//!    from its half, and an odd one from an even neighbour. From 17: 16 or 18, then 8 or 9, and on.
//! 4. Halving leaves only a few positions of each size, so there are O(log K) in all. Any of them
//!    may be where the walk ends, and the length of a straight walk is a subtraction.

use boj::io::{self, number, Input};
use boj::search::search;
use proconio::input;

const LAST: usize = 100_000;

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

/// The least time from `seeker` to `hider`.
pub fn solve(seeker: usize, hider: usize) -> usize {
    let backwards = search(0..=LAST, [hider], |x, next| next.extend(origins(x)));
    let times = backwards.reachable().map(|(x, rest)| seeker.abs_diff(x) + rest as usize);
    times.fold(seeker.abs_diff(hider), usize::min)
}

fn main() {
    io::run(|input, output| {
        let (seeker, hider) = read(input);
        writeln!(output, "{}", solve(seeker, hider));
    });
}
