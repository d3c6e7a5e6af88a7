//! 15686, chicken delivery: <https://www.acmicpc.net/problem/15686> (1 s, 512 MB)
//!
//! One more shop never lengthens a delivery, so keep as many as allowed, and try every such set: at
//! most C(13, 6) = 1,716. Sets are built a shop at a time, carrying each house's distance to its
//! nearest shop so far, so sets that begin alike share that work. O(2^shops · houses).
//!
//! The usual mistakes are to choose greedily, though the best pair need not hold the best single
//! shop, and to try one set in every order.

use boj::bitmask::BitSet;
use boj::io::{self, number, number_grid, refuse, Input};
use itertools::Itertools;
use proconio::input;

const HOUSE: u8 = 1;
const SHOP: u8 = 2;

/// A row and a column.
pub type Place = (usize, usize);

pub struct City {
    pub size: usize,
    pub houses: Vec<Place>,
    pub shops: Vec<Place>,
    pub most_kept: usize,
}

/// A set of shops to keep, and the sum of the houses' distances to them.
#[derive(Clone, Copy)]
pub struct Plan {
    pub kept: BitSet,
    pub total: u32,
}

pub fn read(input: &mut Input) -> City {
    input! {
        from input,
        size: with number("N", 2..=50),
        most_kept: with number("M", 1..=13),
        map: with number_grid(size, size, 0..=SHOP, 0),
    }
    let place = |cell| map.position(cell);
    let places = |kind| map.find_all(kind).into_iter().map(place).collect_vec();
    let (houses, shops) = (places(HOUSE), places(SHOP));
    if !(1..=13).contains(&shops.len()) {
        refuse("the city", format!("{} shops", shops.len()), "1 to 13");
    }
    City { size, houses, shops, most_kept }
}

pub fn distance(a: Place, b: Place) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

/// A distance for each house. None exceeds 98, and loops over bytes compile to vector instructions.
type Distances = Vec<u8>;

fn distances_to(shop: Place, houses: &[Place]) -> Distances {
    let mut distances = houses.iter().map(|&house| distance(house, shop) as u8).collect_vec();
    // Zeros add nothing, and spare those loops a slow finish.
    distances.resize((houses.len() / 32 + 1) * 32, 0);
    distances
}

fn sum(distances: &[u8]) -> u32 {
    // Narrow sums fit more to a vector, and 16 bits hold that of 512 distances.
    let add_up = |part: &[u8]| part.iter().copied().map(u16::from).sum::<u16>();
    // `chunks` would do, but its namesake in itertools would add 8 KB to the bundle.
    distances.rchunks(512).map(add_up).map(u32::from).sum()
}

/// The best way to improve on `nearest` by adding one of `choices` for each row of `scratch`.
fn best_plan(
    table: &[Distances],
    mut choices: BitSet,
    nearest: &[u8],
    scratch: &mut [Distances],
) -> Plan {
    let Some((with_shop, scratch)) = scratch.split_first_mut() else {
        return Plan { kept: BitSet::EMPTY, total: sum(nearest) };
    };
    let mut best = Plan { kept: BitSet::EMPTY, total: u32::MAX };
    // Shops are taken in rising order, leaving enough for the rows that remain.
    for shop in choices.members().take(choices.len() - scratch.len()) {
        choices = choices.without(shop);
        keep_nearer(with_shop, nearest, &table[shop]);
        let Plan { kept, total } = best_plan(table, choices, with_shop, scratch);
        if total < best.total {
            best = Plan { kept: kept.with(shop), total };
        }
    }
    best
}

fn keep_nearer(nearer: &mut [u8], first: &[u8], second: &[u8]) {
    for ((slot, &a), &b) in nearer.iter_mut().zip(first).zip(second) {
        *slot = a.min(b);
    }
}

pub fn solve(City { houses, shops, most_kept, .. }: &City) -> Plan {
    let table = shops.iter().map(|&shop| distances_to(shop, houses)).collect_vec();
    let no_shop_yet = vec![u8::MAX; table[0].len()];
    let mut scratch = vec![no_shop_yet.clone(); shops.len().min(*most_kept)];
    best_plan(&table, BitSet::below(shops.len()), &no_shop_yet, &mut scratch)
}

fn main() {
    io::run(|input, output| writeln!(output, "{}", solve(&read(input)).total));
}
