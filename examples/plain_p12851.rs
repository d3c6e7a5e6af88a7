//! 12851 with the standard library alone, ready to paste. `src/bin/p12851.rs` explains the method.
//!
//! It is `plain_p1697.rs` with one more array, which counts the fastest ways to each position.

use std::collections::VecDeque;

const SIZE: usize = 100_001;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse().unwrap());
    let (n, k): (usize, usize) = (numbers.next().unwrap(), numbers.next().unwrap());
    let (mut time, mut ways) = (vec![-1i32; SIZE], vec![0u64; SIZE]);
    (time[n], ways[n]) = (0, 1);
    let mut queue = VecDeque::from([n]);
    while let Some(x) = queue.pop_front() {
        if x == k {
            break;
        }
        for next in [x.wrapping_sub(1), x + 1, 2 * x] {
            if next >= SIZE {
                continue;
            }
            if time[next] == -1 {
                time[next] = time[x] + 1;
                queue.push_back(next);
            }
            // Every arrival in that second counts, and not just the first.
            if time[next] == time[x] + 1 {
                ways[next] += ways[x];
            }
        }
    }
    println!("{}", time[k]);
    println!("{}", ways[k]);
}
