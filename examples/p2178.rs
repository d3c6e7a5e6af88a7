//! Draws a maze with a shortest route.

mod paint;
#[allow(dead_code)]
#[path = "../src/bin/p2178.rs"]
mod solution;

use boj::bfs::Bfs;
use boj::io::Input;
use itertools::Itertools;
use paint::{arrow, paint, DIM, LANDMARK, ROUTE};
use solution::{refuse_no_route, OPEN};

pub fn picture(input: &mut Input) -> String {
    let maze = solution::read(input);
    let (entrance, exit) = solution::ends(&maze);
    let moves = |cell| maze.neighbours(cell).filter(|&next| maze[next] == OPEN);
    let route = Bfs::new(maze.cell_limit(), [entrance], moves).route(|cell| cell == exit);
    let (route, cells) =
        route.zip(solution::solve(maze.clone())).unwrap_or_else(|| refuse_no_route());

    // Two characters make a cell look square, where there is room for them.
    let (wall, gap) = if maze.width() <= 50 { ("##", " ") } else { ("#", "") };
    let mut drawn =
        maze.map(|&tile| paint(DIM, &if tile == OPEN { format!(".{gap}") } else { wall.into() }));
    for (&from, &to) in route.iter().tuple_windows() {
        drawn[from] = paint(ROUTE, &format!("{}{gap}", arrow(from, to)));
    }
    drawn[exit] = paint(LANDMARK, "*");
    let rows = (0..maze.height()).map(|row| drawn.row_mut(row).concat()).join("\n");
    format!("{cells} cells. Follow > < ^ v from the top left to the *.\n\n{rows}\n")
}

fn main() {
    paint::show(picture);
}
