//! Patterns of walls and floor, shared by the two maze problems.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::board::{Board, Place};

pub struct Tiles {
    pub floor: u8,
    pub wall: u8,
}

impl Tiles {
    pub fn draw(
        &self,
        height: usize,
        width: usize,
        mut is_floor: impl FnMut(Place) -> bool,
    ) -> Board {
        Board::from_fn(height, width, |place| if is_floor(place) { self.floor } else { self.wall })
    }

    pub fn hall(&self, height: usize, width: usize) -> Board {
        self.draw(height, width, |_| true)
    }

    /// One corridor that runs along every other row. It covers half of the cells.
    pub fn snake(&self, side: usize) -> Board {
        self.draw(side, side, |(row, column)| {
            row % 2 == 0 || column == if row % 4 == 1 { side - 1 } else { 0 }
        })
    }

    /// One corridor of diagonal stairs from corner to corner. It covers two thirds of the cells.
    pub fn stairs(&self, side: usize) -> Board {
        self.draw(side, side, |(row, column)| {
            let diagonal = row + column;
            let along = if diagonal / 3 % 2 == 0 { row } else { column };
            diagonal % 3 != 1 || along == diagonal.saturating_sub(side - 1)
        })
    }

    /// Corridors that fork again and again from the centre, so that a search reaches a small room at
    /// the end of each at the same time.
    pub fn branching(&self, side: usize, first_arm: usize) -> Board {
        let mut board = self.draw(side, side, |_| false);
        let mut forks = vec![((side / 2, side / 2), first_arm)];
        while let Some(((row, column), arm)) = forks.pop() {
            if arm < 3 {
                (row - 1..=row + 1)
                    .for_each(|row| board.0[row][column - 1..=column + 1].fill(self.floor));
                continue;
            }
            board.0[row][column - arm..=column + arm].fill(self.floor);
            for column in [column - arm, column + arm] {
                (row - arm..=row + arm).for_each(|row| board[(row, column)] = self.floor);
                forks.extend([row - arm, row + arm].map(|row| ((row, column), arm / 2)));
            }
        }
        board
    }

    /// Scattered walls, or winding corridors with a few loops, in at most `cells` cells.
    pub fn random(&self, rng: &mut Rng, cells: usize, sides: RangeInclusive<usize>) -> Board {
        let square = cells.isqrt().min(*sides.end());
        let short = rng.usize(*sides.start()..=square).max(rng.usize(*sides.start()..=square));
        let long = (cells / short).min(*sides.end());
        let (height, width) = if rng.bool() { (short, long) } else { (long, short) };
        if rng.u8(..4) == 0 {
            let wall_share = rng.f64() * 0.4;
            return self.draw(height, width, |place| place == (0, 0) || rng.f64() > wall_share);
        }
        let mut board = self.corridors(rng, height, width);
        let loop_share = rng.f64().powi(3) * 0.4;
        for place in board.places_of(self.wall) {
            if rng.f64() < loop_share {
                board[place] = self.floor;
            }
        }
        board
    }

    /// Digs depth first from the top left, never breaking into another corridor.
    fn corridors(&self, rng: &mut Rng, height: usize, width: usize) -> Board {
        let mut board = self.draw(height, width, |_| false);
        let mut stack = vec![(0, 0)];
        while let Some(place) = stack.pop() {
            let openings =
                board.neighbours(place).filter(|&next| board[next] == self.floor).count();
            if board[place] == self.wall && openings <= 1 {
                board[place] = self.floor;
                let fresh = stack.len();
                stack.extend(board.neighbours(place));
                rng.shuffle(&mut stack[fresh..]);
            }
        }
        board
    }
}
