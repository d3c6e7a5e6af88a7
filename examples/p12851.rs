//! Lists the fastest ways of a hide-and-seek, move by move.

mod paint;

use boj::io::{number, Input};
use boj::search::search;
use itertools::Itertools;
use paint::{paint, DIM, ROUTE};
use proconio::input;
use std::ops::RangeInclusive;

const LINE: RangeInclusive<i32> = 0..=100_000;
const MOST_LISTED: usize = 10;
const LONGEST_UNFOLDED_WALK: usize = 3;
const DOUBLING: &str = "×2";

/// A move's sign, and where it lands.
type Move = (&'static str, i32);

/// Goes back from the hider, taking every move that starts a second nearer to the seeker.
fn fastest_ways(seeker: i32, hider: i32) -> Vec<Vec<Move>> {
    let times = search(LINE, [seeker], |x, next| {
        next.extend([x - 1, x + 1, 2 * x].into_iter().filter(|to| LINE.contains(to)));
    })
    .distances();
    let (mut ways, mut ending) = (Vec::new(), Vec::new());
    // A position, the move from it, and how many moves of `ending` follow that one.
    let mut open = vec![(hider, None, 0)];
    while let Some((x, onward, later_moves)) = open.pop() {
        ending.truncate(later_moves);
        ending.extend(onward);
        if x == seeker {
            ways.push(ending.iter().rev().copied().collect());
        }
        let half = (x % 2 == 0).then_some((x / 2, DOUBLING));
        for (from, sign) in [(x + 1, "-1"), (x - 1, "+1")].into_iter().chain(half) {
            if times[from].map(|time| time + 1) == times[x] {
                open.push((from, Some((sign, x)), ending.len()));
            }
        }
    }
    ways
}

fn describe(seeker: i32, way: &[Move]) -> String {
    let mut text = seeker.to_string();
    for (sign, run) in &way.iter().chunk_by(|(sign, _)| *sign) {
        let landings = run.map(|(_, to)| to).collect_vec();
        let (times, style) = (landings.len(), if sign == DOUBLING { ROUTE } else { DIM });
        if sign != DOUBLING && times > LONGEST_UNFOLDED_WALK {
            let walk = paint(style, &format!("{sign} ({times} times)→"));
            text += &format!(" {walk} {}", landings[times - 1]);
        } else {
            let arrow = paint(style, &format!("{sign}→"));
            text.extend(landings.iter().map(|to| format!(" {arrow} {to}")));
        }
    }
    text + "\n"
}

fn picture(input: &mut Input) -> String {
    input! { from &mut *input, seeker: with number("N", LINE), hider: with number("K", LINE) }
    let ways = fastest_ways(seeker, hider);
    let (seconds, count) = (ways[0].len(), ways.len());
    let mut text =
        format!("{seconds} s, in {count} {}:\n", if count == 1 { "way" } else { "ways" });
    text.extend(ways.iter().take(MOST_LISTED).map(|way| describe(seeker, way)));
    if count > MOST_LISTED {
        text += &format!("... and {} more\n", count - MOST_LISTED);
    }
    text
}

pub fn main() {
    paint::show(picture);
}
