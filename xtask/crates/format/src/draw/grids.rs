//! Grids of symbols. Nothing says which symbol is floor and which is wall, so they take turns.

use fastrand::Rng;

use super::Sampler;
use crate::{Place, Size, Value};
use Shape::*;

/// The height and the width.
pub type Sides = [usize; 2];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Open,
    /// One corridor along every other row.
    Winding,
    /// Walls on this share of the cells, in percent.
    Rubble(u8),
    /// Every symbol, each with a weight of its own.
    Noise,
    Chessboard,
    /// Each cell often takes after the one above or before it.
    Patches,
}

#[rustfmt::skip]
const SHAPES: [Shape; 13] = [
    Open, Winding, Rubble(8), Rubble(20), Rubble(20), Rubble(35), Noise, Noise, Noise, Noise, Chessboard, Patches, Patches,
];
/// In the order of their turns.
#[rustfmt::skip]
const LARGEST_SHAPES: [Shape; 12] = [
    Open, Open, Winding, Winding, Rubble(20), Rubble(20), Noise, Chessboard, Patches, Open, Winding, Winding,
];

/// A cell's line, its place along that line, and the length of a line. Lines are rows, unless `is_upright`.
fn locate(cell: usize, [height, width]: Sides, is_upright: bool) -> (usize, usize, usize) {
    let (row, column) = (cell / width % height, cell % width);
    if is_upright { (column, row, height) } else { (row, column, width) }
}

impl Sampler<'_> {
    /// Lays rising values along a winding way through each grid, forwards or backwards.
    pub(super) fn wound(&mut self, mut values: Vec<Value>, sides: Sides) -> Vec<Value> {
        if self.rng.bool() {
            values.reverse();
        }
        let (is_upright, cells) = (self.rng.bool(), sides[0] * sides[1]);
        let step_at = |at: usize| {
            let (line, along, length) = locate(at, sides, is_upright);
            at / cells * cells
                + line * length
                + if line % 2 == 0 { along } else { length - 1 - along }
        };
        (0..values.len()).map(|at| values[step_at(at).min(values.len() - 1)]).collect()
    }

    /// `count` cells, of one grid or of several on top of each other.
    pub(super) fn grid(
        &mut self,
        place: &Place,
        all: &[Value],
        sides: Sides,
        count: usize,
    ) -> Vec<Value> {
        let is_counted =
            |it| self.symbol_totals(place).any(|(total, _)| self.counted(total).contains(it));
        let free = Vec::from_iter(all.iter().filter(|&it| !is_counted(it)).copied());
        let mut symbols = if free.is_empty() { all.into() } else { free };
        let (turn, most) = (self.plan.turn, symbols.len());
        // The floors of a building are alike, and so are some test cases.
        let mut own = Rng::with_seed(self.styles[place.name].seed);
        if self.plan.is_uniform() {
            own.shuffle(&mut symbols);
            let kinds = if own.bool() { most } else { own.usize(1..=most) };
            return (0..count).map(|_| symbols[self.rng.usize(..kinds)]).collect();
        }
        let is_largest = self.plan.size == Size::Largest;
        let shape = self.plan.pick(&mut own, if is_largest { &LARGEST_SHAPES } else { &SHAPES });
        let is_in_turn = is_largest && matches!(turn, 0..6 | 9..12);
        // The answer may be large only where some symbol, such as a fire, is missing altogether.
        let is_bare = if is_in_turn { turn >= 9 } else { own.u8(..3) == 0 };
        if is_in_turn && most > 1 {
            // A wall is likely to be the first symbol or the last, and floor the next or zero.
            let floor = symbols.iter().position(|&symbol| symbol == 0 || symbol == '.' as Value);
            symbols.swap(0, floor.unwrap_or(0));
            symbols.swap(is_bare.into(), if turn % 2 == 1 { most - 1 } else { is_bare.into() });
        } else {
            own.shuffle(&mut symbols);
        }
        let (floor, wall) = (symbols[0], symbols[1 % most]);
        let kinds = if own.bool() { most } else { own.usize(1..=most).max(2).min(most) };
        let copies = |&symbol| vec![symbol; 1 << own.usize(..4)];
        let weighted = Vec::from_iter(symbols[..kinds].iter().flat_map(copies));
        let is_upright = !is_in_turn && own.u8(..3) == 0;
        let (mut cells, rng) = (Vec::with_capacity(count), &mut self.rng);
        for at in 0..count {
            let (line, along, length) = locate(at, sides, is_upright);
            let door = if line % 4 == 1 { length - 1 } else { 0 };
            let any = weighted[rng.usize(..weighted.len())];
            cells.push(match shape {
                Open => floor,
                Winding if line % 2 == 0 || along == door => floor,
                Rubble(share) if rng.u8(..100) >= share => floor,
                Chessboard if (line + along) % 2 == 0 => floor,
                Winding | Rubble(_) | Chessboard => wall,
                Patches if line > 0 && along > 0 && rng.u8(..4) > 0 => {
                    cells[at - if rng.bool() { 1 } else { sides[1] }]
                }
                Noise | Patches => any,
            });
        }
        let is_blank = is_in_turn && shape == Open && most == 2;
        if is_bare || is_blank || count == 0 || matches!(shape, Noise | Patches) {
            return cells;
        }
        // A few of the other symbols, such as one start or one fire, which a corner puts furthest away.
        for (order, &symbol) in
            symbols.iter().skip(if shape == Open { 1 } else { 2 }).take(16).enumerate()
        {
            for _ in 0..if is_in_turn { 1 } else { [0, 1, 1, 1, 2, 3][rng.usize(..6)] } {
                let corner = if order % 2 == 0 { 0 } else { count - 1 };
                let is_in_corner = is_in_turn && order < 2 || rng.u8(..4) == 0;
                cells[if is_in_corner { corner } else { rng.usize(..count) }] = symbol;
            }
        }
        cells
    }
}
