//! Draws a city with its kept and closed shops, and lists who orders from each.

mod paint;
#[allow(dead_code)]
#[path = "../src/bin/p15686.rs"]
mod solution;

use anstyle::{AnsiColor::*, Style};
use boj::grid::Grid;
use boj::io::Input;
use itertools::Itertools;
use paint::{paint, BLOCKED, DIM};
use solution::{distance, Place, Plan};

const HOUSES_PER_LINE: usize = 6;

fn shop_colour(index: usize) -> Style {
    [Green, Yellow, Cyan, Magenta, Blue][index % 5].on_default()
}

fn address((row, column): Place) -> String {
    format!("({},{})", row + 1, column + 1)
}

pub fn picture(input: &mut Input) -> String {
    let city = solution::read(input);
    let Plan { kept, total } = solution::solve(&city);
    let kept = kept.members().map(|shop| city.shops[shop]).collect_vec();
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
    let rows = (0..city.size).map(|row| map.row_mut(row).join(" ")).join("\n");
    format!("{total} in all. A is a kept shop, a is a house that it serves, and x is closed.\n\n{rows}\n\n{list}")
}

fn main() {
    paint::show(picture);
}
