//! 1697 with the standard library alone, ready to paste. `src/bin/p1697.rs` explains the method.
//!
//! `time` is the visited array too: -1 means that the position has not been reached.

use std::collections::VecDeque;

const SIZE: usize = 100_001;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse().unwrap());
    let (n, k): (usize, usize) = (numbers.next().unwrap(), numbers.next().unwrap());
    let mut time = vec![-1i32; SIZE];
    time[n] = 0;
    let mut queue = VecDeque::from([n]);
    while let Some(x) = queue.pop_front() {
        if x == k {
            break;
        }
        // A step back from 0 wraps round to a huge number, so one test covers both ends.
        for next in [x.wrapping_sub(1), x + 1, 2 * x] {
            if next >= SIZE {
                continue;
            }
            if time[next] == -1 {
                time[next] = time[x] + 1;
                queue.push_back(next);
            }
        }
    }
    println!("{}", time[k]);
}
