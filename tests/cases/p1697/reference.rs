//! The textbook search, on a line twice as long as any fastest way needs.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let (seeker, hider) = (numbers[0], numbers[1]);
    let mut seen = vec![false; 2 * seeker.max(hider) + 2];
    let mut queue = VecDeque::from([(seeker, 0)]);
    while let Some((x, seconds)) = queue.pop_front() {
        if x == hider {
            return println!("{seconds}");
        } else if x < seen.len() && !std::mem::replace(&mut seen[x], true) {
            queue.extend([x.wrapping_sub(1), x + 1, 2 * x].map(|next| (next, seconds + 1)));
        }
    }
}
