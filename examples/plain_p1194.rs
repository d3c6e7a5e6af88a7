//! 1194 with the standard library alone, ready to paste. `src/bin/p1194.rs` explains the method.
//!
//! The keys are six bits of a number, and `seen` has a mark for each cell with each such number.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows = text.split_whitespace().skip(2);
    let maze: Vec<Vec<u8>> = rows.map(|row| row.bytes().collect()).collect();
    let (height, width) = (maze.len(), maze[0].len());
    let start = maze.concat().iter().position(|&tile| tile == b'0').unwrap();
    let mut seen = vec![[[false; 64]; 50]; 50];
    let mut queue = VecDeque::from([(start / width, start % width, 0usize, 0i32)]);
    while let Some((row, column, keys, moves)) = queue.pop_front() {
        if maze[row][column] == b'1' {
            return println!("{moves}");
        }
        for (down, right) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            // A step off the top or the left wraps round to a huge number.
            let r = row.wrapping_add_signed(down);
            let c = column.wrapping_add_signed(right);
            if r >= height || c >= width || maze[r][c] == b'#' {
                continue;
            }
            let (tile, mut held) = (maze[r][c], keys);
            if tile.is_ascii_uppercase() && held & (1 << (tile - b'A')) == 0 {
                continue;
            }
            if tile.is_ascii_lowercase() {
                held |= 1 << (tile - b'a');
            }
            if !seen[r][c][held] {
                seen[r][c][held] = true;
                queue.push_back((r, c, held, moves + 1));
            }
        }
    }
    println!("-1");
}
