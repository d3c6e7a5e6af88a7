//! The textbook search: a queue of (cell, keys), with a mark for each such pair.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let maze: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    let start = maze.concat().iter().position(|&tile| tile == b'0').unwrap();
    let width = maze[0].len();
    let mut seen = vec![vec![[false; 64]; width]; maze.len()];
    let mut queue = VecDeque::from([(start / width, start % width, 0, 0)]);
    while let Some((row, column, keys, moves)) = queue.pop_front() {
        let keys = match maze.get(row).and_then(|tiles| tiles.get(column)) {
            None | Some(b'#') => continue,
            Some(b'1') => return println!("{moves}"),
            Some(door @ b'A'..=b'F') if keys & (1 << (door - b'A')) == 0 => continue,
            Some(key @ b'a'..=b'f') => keys | (1 << (key - b'a')),
            Some(_) => keys,
        };
        if !std::mem::replace(&mut seen[row][column][keys], true) {
            for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                queue.push_back((
                    row.wrapping_add_signed(down),
                    column.wrapping_add_signed(right),
                    keys,
                    moves + 1,
                ));
            }
        }
    }
    println!("-1");
}
