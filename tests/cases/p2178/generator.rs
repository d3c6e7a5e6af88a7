//! Mazes of winding corridors. A random maze with a route seldom needs a step up or to the left.

/// A number below `limit`, by SplitMix64.
fn below(state: &mut u64, limit: usize) -> usize {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (mixed >> 32) as usize % limit
}

fn main() {
    let seed = &mut std::env::args().nth(1).unwrap().parse().unwrap();
    let most = [3, 3, 6, 49][below(seed, 4)];
    let (height, width) = (3 + 2 * below(seed, most), 3 + 2 * below(seed, most));
    let mut maze = vec![vec![b'0'; width]; height];
    // Dig depth first between the cells whose row and column are both even.
    let mut stack = vec![((0usize, 0usize), (0, 0))];
    while let Some(((row, column), (from_row, from_column))) = stack.pop() {
        if row < height && column < width && maze[row][column] == b'0' {
            maze[row][column] = b'1';
            maze[(row + from_row) / 2][(column + from_column) / 2] = b'1';
            let mut steps = vec![(2, 0), (-2, 0), (0, 2), (0, -2)];
            for left in (1..=4).rev() {
                let (down, right) = steps.swap_remove(below(seed, left));
                stack.push((
                    (row.wrapping_add_signed(down), column.wrapping_add_signed(right)),
                    (row, column),
                ));
            }
        }
    }
    for _ in 0..below(seed, 3) {
        maze[below(seed, height)][below(seed, width)] = b'1';
    }
    println!("{height} {width}");
    maze.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
}
