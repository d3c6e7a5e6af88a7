//! Draws a city with its kept and closed shops, and lists who orders from each.

mod paint;

use anstyle::{AnsiColor::*, Style};
use boj::grid::Grid;
use boj::io::{number, number_grid, refuse, Input};
use itertools::Itertools;
use paint::{paint, BLOCKED, DIM};
use proconio::input;

const HOUSES_PER_LINE: usize = 6;

/// A row and a column.
type Place = (usize, usize);

struct City {
    size: usize,
    houses: Vec<Place>,
    shops: Vec<Place>,
    most_kept: usize,
}

fn read(input: &mut Input) -> City {
    input! {
        from &mut *input,
        size: with number("N", 2..=50),
        most_kept: with number("M", 1..=13),
        map: with number_grid(size, size, 0..=2, 0),
    }
    let places = |kind| map.find_all(kind).into_iter().map(|cell| map.position(cell)).collect_vec();
    let (houses, shops) = (places(1), places(2));
    if !(1..=13).contains(&shops.len()) {
        refuse("the city", format!("{} shops", shops.len()), "1 to 13");
    }
    City { size, houses, shops, most_kept }
}

fn distance(a: Place, b: Place) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

/// The least total distance, and the shops that give it.
fn best_plan(City { houses, shops, most_kept, .. }: &City) -> (usize, Vec<Place>) {
    let plans = shops.iter().copied().combinations(shops.len().min(*most_kept)).map(|kept| {
        let to_nearest = |&house| kept.iter().map(|&shop| distance(house, shop)).min();
        (houses.iter().filter_map(to_nearest).sum(), kept)
    });
    plans.min().expect("there is a shop")
}

fn shop_colour(index: usize) -> Style {
    [Green, Yellow, Cyan, Magenta, Blue][index % 5].on_default()
}

fn address((row, column): Place) -> String {
    format!("({},{})", row + 1, column + 1)
}

fn picture(input: &mut Input) -> String {
    let city = read(input);
    let (total, kept) = best_plan(&city);
    let nearest_shop =
        |&&house: &&Place| kept.iter().position_min_by_key(|&shop| distance(house, shop));
    let customers = city.houses.iter().into_group_map_by(nearest_shop);

    let mut map = Grid::new(city.size, city.size, paint(DIM, "."));
    let mut mark =
        |(row, column): Place, style, text: &str| map.row_mut(row)[column] = paint(style, text);
    city.shops.iter().for_each(|&shop| mark(shop, BLOCKED, "x"));
    let mut list = String::new();
    for (index, &shop) in kept.iter().enumerate() {
        let (name, colour) = (char::from(b'A' + index as u8).to_string(), shop_colour(index));
        let houses = customers.get(&Some(index)).map_or(&[][..], Vec::as_slice);
        mark(shop, colour.bold().invert(), &name);
        houses.iter().for_each(|&&house| mark(house, colour, &name.to_lowercase()));
        let sum: usize = houses.iter().map(|&&house| distance(house, shop)).sum();
        list += &format!("{} at {} delivers {sum}\n", paint(colour.bold(), &name), address(shop));
        for line in houses.chunks(HOUSES_PER_LINE) {
            let trips = line
                .iter()
                .map(|&&house| format!("{} to {}", distance(house, shop), address(house)));
            list += &format!("  {}\n", trips.format(", "));
        }
    }
    let rows = (0..city.size).map(|row| map.row(row).join(" ")).join("\n");
    format!("{total} in all. A is a kept shop, a is a house that it serves, and x is closed.\n\n{rows}\n\n{list}")
}

fn main() {
    paint::show(picture);
}
