//! 15686 with the standard library alone, ready to paste. `src/bin/p15686.rs` explains the method.
//!
//! This is the classic way: a recursion picks the shops, and one BFS from all of them at once gives
//! each house its distance. The table of distances in the lesson gives the same sum faster.

use std::collections::VecDeque;

type Place = (usize, usize);

/// The sum of the distances from the houses to their nearest kept shops.
fn total(n: usize, houses: &[Place], kept: &[Place]) -> usize {
    let mut distance = vec![vec![None; n]; n];
    let mut queue = VecDeque::new();
    for &(row, column) in kept {
        distance[row][column] = Some(0);
        queue.push_back((row, column, 0));
    }
    while let Some((row, column, steps)) = queue.pop_front() {
        for (down, right) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            // A step off the top or the left wraps round to a huge number.
            let r = row.wrapping_add_signed(down);
            let c = column.wrapping_add_signed(right);
            if r < n && c < n && distance[r][c].is_none() {
                distance[r][c] = Some(steps + 1);
                queue.push_back((r, c, steps + 1));
            }
        }
    }
    houses.iter().map(|&(row, column)| distance[row][column].unwrap()).sum()
}

/// The least total once `kept` has been filled up to `m` from `shops`.
fn choose(n: usize, houses: &[Place], shops: &[Place], kept: &mut Vec<Place>, m: usize) -> usize {
    if kept.len() == m {
        return total(n, houses, kept);
    }
    let mut best = usize::MAX;
    for (index, &shop) in shops.iter().enumerate() {
        kept.push(shop);
        best = best.min(choose(n, houses, &shops[index + 1..], kept, m));
        kept.pop();
    }
    best
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse().unwrap());
    let (n, m): (usize, usize) = (numbers.next().unwrap(), numbers.next().unwrap());
    let (mut houses, mut shops) = (Vec::new(), Vec::new());
    for (index, kind) in numbers.enumerate() {
        match kind {
            1 => houses.push((index / n, index % n)),
            2 => shops.push((index / n, index % n)),
            _ => {}
        }
    }
    println!("{}", choose(n, &houses, &shops, &mut Vec::new(), m));
}
