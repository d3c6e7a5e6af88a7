//! 1697 and 12851, hide-and-seek.

use std::collections::VecDeque;

use fastrand::Rng;

use super::{header, Rules};

const LAST: usize = 100_000;

/// The textbook search, forwards on a line twice as long as the input's. For each position up to
/// the time that it reaches `hider`, it gives the least time and the number of fastest ways.
pub fn textbook_search(seeker: usize, hider: Option<usize>) -> Vec<(usize, u64)> {
    let mut best = vec![(0, 0); 2 * LAST + 1];
    best[seeker] = (0, 1);
    let mut queue = VecDeque::from([seeker]);
    while let Some(x) = queue.pop_front() {
        if hider == Some(x) {
            break;
        }
        let (time, ways) = best[x];
        for next in [x.wrapping_sub(1), x + 1, 2 * x] {
            let Some((next_time, next_ways)) = best.get_mut(next) else {
                continue;
            };
            if *next_ways == 0 {
                *next_time = time + 1;
                queue.push_back(next);
            }
            // Every parent in the layer before adds its ways, not just the first.
            if *next_time == time + 1 {
                *next_ways += ways;
            }
        }
    }
    best
}

pub struct HideAndSeek {
    pub counts_ways: bool,
}

fn to_input(seeker: usize, hider: usize) -> String {
    format!("{seeker} {hider}\n")
}

impl Rules for HideAndSeek {
    fn solve(&self, input: &str) -> String {
        let (seeker, hider) = header(input);
        let (time, ways) = textbook_search(seeker, Some(hider))[hider];
        if self.counts_ways {
            format!("{time}\n{ways}\n")
        } else {
            format!("{time}\n")
        }
    }

    fn extremes(&self) -> Vec<(String, String)> {
        let ends = [0, 1, 2, LAST - 1, LAST];
        let corners = ends.into_iter().flat_map(|seeker| ends.map(|hider| (seeker, hider)));
        let most_ways = [(0, 27_853), (1, 91_750), (3, 77_005)];
        let most_moves_from_zero = [(0, 95_573), (0, 87_381)];
        let longest_walks =
            [(74_999, LAST), (75_001, LAST), (74_998, 99_998), (34_000, 99_999), (66_000, LAST)];
        let through_the_last =
            [(50_000, 99_999), (50_001, LAST), (50_001, 99_999), (49_999, LAST), (3125, 99_999)];
        let powers_of_two =
            [(1, 65_535), (1, 65_536), (0, 65_537), (32_768, 0), (65_536, 0), (LAST, 50_000)];
        // From 5, one layer holds 23,252 positions. The narrowest, of one, is the walk back to 0.
        let widest_layer = [(5, 95_573)];
        let pairs = corners.chain(most_ways).chain(most_moves_from_zero).chain(longest_walks);
        let pairs = pairs.chain(through_the_last).chain(powers_of_two).chain(widest_layer);
        pairs
            .map(|(seeker, hider)| (format!("{seeker}-to-{hider}"), to_input(seeker, hider)))
            .collect()
    }

    /// Numbers are below 100 at the size of 30 cells.
    fn random(&self, rng: &mut Rng, size: usize) -> String {
        let most = (size * size / 9 - 1).clamp(3, LAST);
        let hider = rng.usize(..=most);
        let seeker = match rng.u8(..8) {
            0 => rng.usize(..=most),
            1 => rng.usize(..=2),
            // Near where walking up and walking back to double take equally long.
            2 => (hider * 3 / 4 + rng.usize(..3)).saturating_sub(1) >> rng.u32(..3),
            _ => rng.usize(..=hider) >> rng.u32(..=most.ilog2() / 2),
        };
        to_input(seeker, hider)
    }
}
