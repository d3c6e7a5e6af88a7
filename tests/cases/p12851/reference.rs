//! The textbook search, on a line twice as long as any fastest way needs.

use std::collections::VecDeque;

/// For each position below `end`, the fewest seconds and the number of ways that take so long.
pub fn search(seeker: usize, end: usize) -> Vec<(usize, u64)> {
    let mut best = vec![(usize::MAX, 0); end];
    best[seeker] = (0, 1);
    let mut queue = VecDeque::from([seeker]);
    while let Some(x) = queue.pop_front() {
        let (seconds, ways) = best[x];
        for next in [x.wrapping_sub(1), x + 1, 2 * x].into_iter().filter(|&next| next < end) {
            if best[next].0 == usize::MAX {
                best[next].0 = seconds + 1;
                queue.push_back(next);
            }
            if best[next].0 == seconds + 1 {
                best[next].1 += ways;
            }
        }
    }
    best
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let (seeker, hider) = (numbers[0], numbers[1]);
    let (seconds, ways) = search(seeker, 2 * seeker.max(hider) + 2)[hider];
    println!("{seconds}\n{ways}");
}
