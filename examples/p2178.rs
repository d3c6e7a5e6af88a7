//! Draws a maze with a shortest route.

mod paint;

use boj::io::{char_grid, number, refuse, Input};
use boj::search::search;
use itertools::Itertools;
use paint::{arrow, paint, DIM, LANDMARK, ROUTE};
use proconio::input;

const OPEN: u8 = b'1';

fn picture(input: &mut Input) -> String {
    input! {
        from &mut *input,
        height: with number("N", 2..=100),
        width: with number("M", 2..=100),
        maze: with char_grid(height, width, "01", b'0'),
    }
    let is_open = |&cell: &usize| maze[cell] == OPEN;
    let (entrance, exit) = (maze.cell(0, 0), maze.cell(height - 1, width - 1));
    let walk = search(0..maze.cell_limit(), Some(entrance).filter(is_open), |cell, next| {
        next.extend(maze.neighbours(cell).filter(is_open));
    });
    let Some(route) = walk.route(|cell| cell == exit) else {
        refuse("the maze", "no route", "a path of 1s from the top left to the bottom right");
    };

    // Two characters make a cell look square, where there is room for them.
    let (wall, gap) = if width <= 50 { ("##", " ") } else { ("#", "") };
    let mut drawn =
        maze.map(|&tile| paint(DIM, &if tile == OPEN { format!(".{gap}") } else { wall.into() }));
    for (&from, &to) in route.iter().tuple_windows() {
        drawn[from] = paint(ROUTE, &format!("{}{gap}", arrow(from, to)));
    }
    drawn[exit] = paint(LANDMARK, "*");
    let rows = (0..height).map(|row| drawn.row(row).concat()).join("\n");
    format!("{} cells. Follow > < ^ v from the top left to the *.\n\n{rows}\n", route.len())
}

fn main() {
    paint::show(picture);
}
