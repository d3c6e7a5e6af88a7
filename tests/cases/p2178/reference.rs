//! The textbook search. A cell is walled up once it has been visited.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut maze: Vec<Vec<u8>> = text.split_whitespace().skip(2).map(Vec::from).collect();
    let exit = (maze.len() - 1, maze[0].len() - 1);
    let mut queue = VecDeque::from([(0usize, 0usize, 1)]);
    while let Some((row, column, cells)) = queue.pop_front() {
        let Some(tile @ b'1') = maze.get_mut(row).and_then(|tiles| tiles.get_mut(column)) else {
            continue;
        };
        *tile = b'0';
        if (row, column) == exit {
            return println!("{cells}");
        }
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            queue.push_back((
                row.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
                cells + 1,
            ));
        }
    }
    panic!("a route is promised");
}
