//! Small cities with many houses and many shops to close, where a greedy choice goes wrong.

/// A number below `limit`, by SplitMix64.
fn below(state: &mut u64, limit: usize) -> usize {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (mixed >> 32) as usize % limit
}

fn main() {
    let seed = &mut std::env::args().nth(1).unwrap().parse().unwrap();
    let side = 5 + below(seed, 8);
    let (houses, shops) = (side + below(seed, side + 1), 4 + below(seed, 10));
    let mut city = [vec!["1"; houses], vec!["2"; shops]].concat();
    city.resize(side * side, "0");
    for cell in 1..city.len() {
        city.swap(cell, below(seed, cell + 1));
    }
    println!("{side} {}", 1 + below(seed, 4));
    city.chunks(side).for_each(|row| println!("{}", row.join(" ")));
}
