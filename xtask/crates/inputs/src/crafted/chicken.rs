//! 15686, chicken delivery.

use std::collections::VecDeque;

use fastrand::Rng;

use super::board::{Board, Place};
use super::{header, Rules};

const EMPTY: u8 = b'0';
const HOUSE: u8 = b'1';
const SHOP: u8 = b'2';

/// The textbook method: score every set of shops by a BFS from all of them at once.
fn least_total(city: &Board, kept_count: usize) -> u32 {
    let (houses, shops) = (city.places_of(HOUSE), city.places_of(SHOP));
    let mut best = u32::MAX;
    for set in (0..1u32 << shops.len()).filter(|set| set.count_ones() as usize == kept_count) {
        let mut distance = Board::from_fn(city.height(), city.width(), |_| u32::MAX);
        let mut queue = VecDeque::new();
        for (index, &shop) in shops.iter().enumerate() {
            if set & (1 << index) != 0 {
                distance[shop] = 0;
                queue.push_back(shop);
            }
        }
        while let Some(place) = queue.pop_front() {
            for next in city.neighbours(place) {
                if distance[next] == u32::MAX {
                    distance[next] = distance[place] + 1;
                    queue.push_back(next);
                }
            }
        }
        best = best.min(houses.iter().map(|&house| distance[house]).sum());
    }
    best
}

fn parse(input: &str) -> (Board, usize) {
    (Board::parse(input), header(input).1)
}

fn to_input(city: &Board, kept_count: usize) -> String {
    format!("{} {kept_count}\n{}", city.height(), city.rows(" "))
}

/// Houses on the first of `places`, and shops on the last.
fn build(side: usize, places: &[Place], houses: usize, shops: usize) -> Board {
    let mut city = Board::from_fn(side, side, |_| EMPTY);
    places.iter().take(houses).for_each(|&place| city[place] = HOUSE);
    places.iter().rev().take(shops).for_each(|&place| city[place] = SHOP);
    city
}

fn all_places(side: usize) -> Vec<Place> {
    Board::from_fn(side, side, |place| place).0.concat()
}

pub struct Chicken;

impl Rules for Chicken {
    fn solve(&self, input: &str) -> String {
        let (city, kept_count) = parse(input);
        format!("{}\n", least_total(&city, kept_count))
    }

    fn extremes(&self) -> Vec<(String, String)> {
        let mut places = all_places(50);
        places.sort_by_key(|&(row, column)| row + column);
        let far = |houses, shops| build(50, &places, houses, shops);
        let mut inputs = vec![
            ("largest-sum".into(), to_input(&far(100, 1), 1)),
            ("largest-sum-turned".into(), to_input(&far(100, 1).turned_half_round(), 1)),
            ("next-door".into(), to_input(&build(50, &[(49, 48), (49, 49)], 1, 1), 1)),
            ("one-far-house".into(), to_input(&far(1, 1), 1)),
            ("full-tiny".into(), to_input(&build(2, &all_places(2), 3, 1), 1)),
            ("full-of-shops".into(), to_input(&build(4, &all_places(4), 3, 13), 7)),
        ];
        inputs.extend(
            [7, 6, 1, 13].map(|kept| (format!("far-keep-{kept}"), to_input(&far(100, 13), kept))),
        );
        let mut rng = Rng::with_seed(15686);
        for kept in [1, 2, 3, 6, 7, 11, 12, 13] {
            rng.shuffle(&mut places);
            inputs.push((
                format!("scattered-keep-{kept}"),
                to_input(&build(50, &places, 100, 13), kept),
            ));
        }
        // A house beside each of the last shops, so that only the last set of all is best.
        let last_set = Board::from_fn(13, 13, |(row, column)| match column {
            0 => SHOP,
            1 if row >= 6 => HOUSE,
            _ => EMPTY,
        });
        inputs.push(("last-set".into(), to_input(&last_set, 7)));
        inputs.push(("first-set".into(), to_input(&last_set.turned_half_round(), 7)));
        inputs
    }

    fn random(&self, rng: &mut Rng, size: usize) -> String {
        // The reference is slow on large cities, and the extremes cover those.
        let side = size.isqrt().min(rng.usize(20..=50));
        let mut leaning_high = |most: usize| rng.usize(1..=most).max(rng.usize(1..=most));
        let houses = leaning_high((2 * side).min(side * side - 1));
        let shops = leaning_high((side * side - houses).min(13));
        let mut places = all_places(side);
        rng.shuffle(&mut places);
        // Choosing matters most when few are kept.
        let most_kept = if rng.bool() { shops } else { shops.min(4) };
        to_input(&build(side, &places, houses, shops), rng.usize(1..=most_kept))
    }
}
