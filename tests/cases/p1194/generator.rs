//! Small mazes in which the keys matter. In a random one, they seldom do.

/// A number below `limit`, by SplitMix64.
fn below(state: &mut u64, limit: usize) -> usize {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (mixed >> 32) as usize % limit
}

fn main() {
    let seed = &mut std::env::args().nth(1).unwrap().parse().unwrap();
    let (height, width) = (1 + below(seed, 4), 5 + below(seed, 5));
    let mut maze = vec![vec![b'.'; width]; height];
    let (first_key, kinds) = (below(seed, 4), 1 + below(seed, 3));
    for _ in 0..below(seed, height * width / 3) {
        maze[below(seed, height)][below(seed, width)] = b'#';
    }
    // The exit is in the last column. Each door is the one way through a column before it.
    for kind in 0..kinds {
        let (letter, gate) = ((first_key + kind) as u8, width - 2 - below(seed, kinds));
        maze.iter_mut().for_each(|row| row[gate] = b'#');
        maze[below(seed, height) / 2][gate] = b'A' + letter;
        for _ in 0..=below(seed, 2) {
            maze[below(seed, height)][below(seed, width - 1 - kinds)] = b'a' + letter;
        }
        if below(seed, 3) == 0 {
            maze[below(seed, height)][below(seed, width - 1)] = b'A' + letter;
        }
    }
    maze[below(seed, height)][below(seed, width - 1 - kinds)] = b'0';
    maze[below(seed, height)][width - 1] = b'1';
    println!("{height} {width}");
    maze.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
}
