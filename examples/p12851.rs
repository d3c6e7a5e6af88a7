//! Lists the fastest ways of a hide-and-seek, move by move.

mod paint;
#[allow(dead_code)]
#[path = "../src/bin/p12851.rs"]
mod solution;

use std::collections::HashMap;

use boj::bfs::Bfs;
use boj::io::Input;
use itertools::Itertools;
use paint::{paint, DIM, ROUTE};
use solution::{origins, Group, LAST};

const MOST_LISTED: usize = 10;
const LONGEST_UNFOLDED_WALK: usize = 3;

/// The part of each fastest way that follows its opening walk, as positions from the hider
/// backwards.
fn endings(seeker: usize, hider: usize, seconds: usize) -> Vec<Vec<usize>> {
    let from: HashMap<_, _> =
        Bfs::new(LAST + 1, [hider], origins).reachable().into_iter().collect();
    let (mut found, mut open) = (Vec::new(), vec![vec![hider]]);
    while let Some(ending) = open.pop() {
        let length = ending.len() - 1;
        let x = ending[length];
        if length == from[&x].distance as usize {
            open.extend(origins(x).into_iter().map(|origin| [&ending[..], &[origin]].concat()));
            let starts_by_doubling = length == 0 || ending[length - 1] % 2 == 0;
            if starts_by_doubling && seeker.abs_diff(x) + length == seconds {
                found.push(ending);
            }
        }
    }
    found
}

fn step(from: usize, to: usize) -> String {
    match (if to > from { "+1" } else { "-1" }, from.abs_diff(to)) {
        (sign, 1) => format!(" {} {to}", paint(DIM, &format!("{sign}→"))),
        (sign, times) => format!(" {} {to}", paint(DIM, &format!("{sign} ({times} times)→"))),
    }
}

fn describe(seeker: usize, ending: &[usize]) -> String {
    let (mut x, walk_end) = (seeker, ending[ending.len() - 1]);
    let mut text = x.to_string();
    while x != walk_end {
        let next = match walk_end.abs_diff(x) > LONGEST_UNFOLDED_WALK {
            true => walk_end,
            false => walk_end.clamp(x.saturating_sub(1), x + 1),
        };
        text += &step(x, next);
        x = next;
    }
    for (&from, &to) in ending.iter().rev().tuple_windows() {
        text += &match to % 2 {
            0 => format!(" {} {to}", paint(ROUTE, "×2→")),
            _ => step(from, to),
        };
    }
    text + "\n"
}

pub fn picture(input: &mut Input) -> String {
    let (seeker, hider) = solution::read(input);
    let Group { seconds, ways } = solution::solve(seeker, hider);
    let endings = endings(seeker, hider, seconds);
    let mut text = format!("{seconds} s, in {ways} {}:\n", if ways == 1 { "way" } else { "ways" });
    text.extend(endings.iter().take(MOST_LISTED).map(|ending| describe(seeker, ending)));
    if endings.len() > MOST_LISTED {
        text += &format!("... and {} more\n", endings.len() - MOST_LISTED);
    }
    text
}

pub fn main() {
    paint::show(picture);
}
