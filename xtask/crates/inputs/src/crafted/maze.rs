//! 2178, maze.

use std::collections::VecDeque;

use fastrand::Rng;

use super::board::Board;
use super::layouts::Tiles;
use super::Rules;

const OPEN: u8 = b'1';
const WALL: u8 = b'0';
const TILES: Tiles = Tiles { floor: OPEN, wall: WALL };

/// The textbook search: a queue of cells, each marked with its count as it enters.
fn fewest_cells(maze: &Board) -> Option<u32> {
    let mut cells_to = Board::from_fn(maze.height(), maze.width(), |_| None);
    cells_to[(0, 0)] = Some(1);
    let mut queue = VecDeque::from([((0, 0), 1)]);
    while let Some((place, cells)) = queue.pop_front() {
        for next in maze.neighbours(place) {
            if maze[next] == OPEN && cells_to[next].is_none() {
                cells_to[next] = Some(cells + 1);
                queue.push_back((next, cells + 1));
            }
        }
    }
    cells_to[(maze.height() - 1, maze.width() - 1)]
}

pub struct Maze;

impl Rules for Maze {
    fn broken_promise(&self, input: &str) -> Option<&'static str> {
        fewest_cells(&Board::parse(input)).is_none().then_some("there is a route")
    }

    fn solve(&self, input: &str) -> String {
        format!("{}\n", fewest_cells(&Board::parse(input)).expect("a route is promised"))
    }

    fn extremes(&self) -> Vec<(String, String)> {
        let mut snake = TILES.snake(100);
        snake.0[99].fill(OPEN);
        // The exit comes last, behind a wall that keeps it from the whole hall.
        let mut long_way_round = TILES.hall(100, 100);
        long_way_round.0[98][1..].fill(WALL);
        let pillars = TILES.draw(99, 99, |(row, column)| row % 2 == 0 || column % 2 == 0);
        // Scattered walls defeat the processor's branch prediction. One way round stays open.
        let mut rng = Rng::with_seed(2178);
        let rubble =
            TILES.draw(100, 100, |(row, column)| row == 0 || column == 99 || rng.u8(..5) > 0);
        // From the centre a search spreads on four sides, and from a corner on one.
        let from_the_centre = TILES.draw(100, 100, |(row, column)| {
            row > 50 || column > 50 || ![-1, 2].contains(&(row as i32 - column as i32))
        });
        let mut tree = TILES.branching(100, 24);
        tree.0[0][..=50].fill(OPEN);
        (0..50).for_each(|row| tree[(row, 50)] = OPEN);
        (96..100).for_each(|row| tree[(row, 96)] = OPEN);
        tree.0[99][96..].fill(OPEN);
        let mazes = [
            ("open", TILES.hall(100, 100)),
            ("tiny", TILES.hall(2, 2)),
            ("flat", TILES.hall(2, 100)),
            ("tall", TILES.hall(100, 2)),
            ("pillars", pillars),
            ("rubble", rubble),
            ("from-the-centre", from_the_centre),
            ("widest-frontier", tree),
            ("long-way-round", long_way_round),
            ("upright-snake", snake.transposed()),
            ("snake", snake),
            ("stairs", TILES.stairs(100)),
            ("stairs-mirrored", TILES.stairs(100).transposed()),
        ];
        mazes.map(|(name, maze)| (name.into(), maze.to_input())).into()
    }

    fn random(&self, rng: &mut Rng, size: usize) -> String {
        let mut maze = TILES.random(rng, size, 2..=100);
        // Dig from the exit towards the entrance, only as far as it takes to join them.
        let (mut row, mut column) = (maze.height() - 1, maze.width() - 1);
        maze[(row, column)] = OPEN;
        while fewest_cells(&maze).is_none() {
            if rng.usize(..row + column) < row {
                row -= 1;
            } else {
                column -= 1;
            }
            maze[(row, column)] = OPEN;
        }
        if rng.bool() { maze } else { maze.turned_half_round() }.to_input()
    }
}
