//! 15686, chicken delivery: <https://www.acmicpc.net/problem/15686> (1 s, 512 MB)
//!
//! One more shop never lengthens a delivery, so keep as many as allowed, and try every such set: at
//! most C(13, 6) = 1,716. No distance depends on the set, so they go in a table first.
//! O(sets · M · houses).
//!
//! The usual mistakes are to choose greedily, though the best pair need not hold the best single
//! shop, and to try one set in every order.
//!
//! `examples/plain_p15686.rs` solves it with a queue that you can see, and no library.

use boj::bitmask::BitSet;
use boj::grid::Grid;
use boj::io::{self, number, number_grid, refuse, Input};
use itertools::Itertools;
use proconio::input;

const HOUSE: u8 = 1;
const SHOP: u8 = 2;

fn read(input: &mut Input) -> (Grid<u8>, usize) {
    input! {
        from &mut *input,
        size: with number("N", 2..=50),
        most_kept: with number("M", 1..=13),
        city: with number_grid(size, size, 0..=SHOP, 0),
    }
    let shops = city.find_all(SHOP).len();
    if !(1..=13).contains(&shops) {
        refuse("the city", format!("{shops} shops"), "1 to 13");
    }
    (city, most_kept)
}

/// The least sum, over the houses, of the distance to the nearest kept shop.
fn solve(city: &Grid<u8>, most_kept: usize) -> u32 {
    let (houses, shops) = (city.find_all(HOUSE), city.find_all(SHOP));
    let distances_to = |shop| houses.iter().map(|&house| distance(city, house, shop)).collect_vec();
    let table = shops.iter().map(|&shop| distances_to(shop)).collect_vec();

    let total = |kept: BitSet| {
        let mut nearest = vec![u8::MAX; houses.len()];
        for shop in kept.members() {
            for (nearest, &distance) in nearest.iter_mut().zip(&table[shop]) {
                *nearest = distance.min(*nearest);
            }
        }
        nearest.into_iter().map(u32::from).sum()
    };
    let sets = BitSet::below(shops.len()).subsets(most_kept.min(shops.len()));
    sets.map(total).min().expect("there is a shop")
}

/// The Manhattan distance, which is at most 98.
fn distance(city: &Grid<u8>, from: usize, to: usize) -> u8 {
    let (from, to) = (city.position(from), city.position(to));
    (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u8
}

fn main() {
    io::run(|input, output| {
        let (city, most_kept) = read(input);
        writeln!(output, "{}", solve(&city, most_kept));
    });
}
