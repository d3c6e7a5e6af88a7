//! 2178 with the standard library alone, ready to paste. `src/bin/p2178.rs` explains the method.
//!
//! `best` is the visited array too. A cell is marked as it enters the queue, so it enters once.

use std::collections::VecDeque;

const UNSEEN: u32 = u32::MAX;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let maze: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    let (height, width) = (maze.len(), maze[0].len());
    let mut best = [[UNSEEN; 100]; 100];
    best[0][0] = 1;
    let mut queue = VecDeque::from([(0usize, 0usize, 1u32)]);
    while let Some((row, column, cells)) = queue.pop_front() {
        for (down, right) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            // A step off the top or the left wraps round to a huge number.
            let r = row.wrapping_add_signed(down);
            let c = column.wrapping_add_signed(right);
            if r < height && c < width && maze[r][c] == b'1' && best[r][c] == UNSEEN {
                best[r][c] = cells + 1;
                queue.push_back((r, c, cells + 1));
            }
        }
    }
    println!("{}", best[height - 1][width - 1]);
}
