//! Grids of symbols. Nothing says which symbol is floor and which is wall, so they take turns.

use fastrand::Rng;

use super::Sampler;
use crate::size::Size;
use crate::{Place, Total, Value};
use Shape::*;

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

impl Sampler<'_> {
    /// Lays rising values along a winding way through each grid, forwards or backwards.
    pub(super) fn wound(
        &mut self,
        mut values: Vec<Value>,
        [height, width]: [usize; 2],
    ) -> Vec<Value> {
        if self.rng.bool() {
            values.reverse();
        }
        let (is_upright, cells) = (self.rng.bool(), height * width);
        let step_at = |at: usize| {
            let (row, column) = (at / width % height, at % width);
            let (across, along, length) =
                if is_upright { (column, row, height) } else { (row, column, width) };
            at / cells * cells
                + across * length
                + if across % 2 == 0 { along } else { length - 1 - along }
        };
        (0..values.len()).map(|at| values[step_at(at).min(values.len() - 1)]).collect()
    }

    /// `count` cells, of one grid or of several on top of each other.
    pub(super) fn grid(
        &mut self,
        place: &Place,
        symbols: &[Value],
        [height, width]: [usize; 2],
        count: usize,
    ) -> Vec<Value> {
        let is_counted = |symbol: &Value| {
            self.symbol_totals(place).any(
                |(_, total, _)| matches!(total, Total::Count(_, wanted) if wanted.contains(symbol)),
            )
        };
        let mut symbols =
            Some(symbols.iter().copied().filter(|symbol| !is_counted(symbol)).collect::<Vec<_>>())
                .filter(|free| !free.is_empty())
                .unwrap_or(symbols.into());
        // The floors of a building are alike, and so are some test cases.
        let mut own = Rng::with_seed(self.styles[place.name].seed);
        if self.plan.is_uniform() {
            own.shuffle(&mut symbols);
            let kinds = if own.bool() { symbols.len() } else { own.usize(1..=symbols.len()) };
            return (0..count).map(|_| symbols[self.rng.usize(..kinds)]).collect();
        }
        let shape = match self.plan.size {
            Size::Largest => self.plan.pick(&mut own, &LARGEST_SHAPES),
            _ => self.plan.pick(&mut own, &SHAPES),
        };
        let turn = self.plan.turn;
        let is_in_turn = self.plan.size == Size::Largest && matches!(turn, 0..6 | 9..12);
        // The answer may be large only where some symbol, such as a fire, is missing altogether.
        let is_bare = if is_in_turn { turn >= 9 } else { own.u8(..3) == 0 };
        if is_in_turn && symbols.len() > 1 {
            // A wall is likely to be the first symbol or the last, and floor the next or zero.
            let floor = symbols
                .iter()
                .position(|&symbol| symbol == 0 || symbol == '.' as Value)
                .unwrap_or(0);
            symbols.swap(0, floor);
            let last = symbols.len() - 1;
            symbols.swap(
                usize::from(is_bare),
                if turn % 2 == 1 { last } else { usize::from(is_bare) },
            );
        } else {
            own.shuffle(&mut symbols);
        }
        let (floor, wall) = (symbols[0], symbols[1 % symbols.len()]);
        let kinds = if own.bool() {
            symbols.len()
        } else {
            own.usize(1..=symbols.len()).max(2).min(symbols.len())
        };
        let weighted: Vec<_> = symbols[..kinds]
            .iter()
            .flat_map(|&symbol| vec![symbol; [1, 2, 4, 8][own.usize(..4)]])
            .collect();
        let is_upright = !is_in_turn && own.u8(..3) == 0;
        let mut cells = Vec::with_capacity(count);
        for at in 0..count {
            let (row, column) = (at / width % height, at % width);
            let (across, along, length) =
                if is_upright { (column, row, height) } else { (row, column, width) };
            let any = weighted[self.rng.usize(..weighted.len())];
            cells.push(match shape {
                Open => floor,
                Winding
                    if across % 2 == 0 || along == if across % 4 == 1 { length - 1 } else { 0 } =>
                {
                    floor
                }
                Rubble(share) if self.rng.u8(..100) >= share => floor,
                Chessboard if (row + column) % 2 == 0 => floor,
                Winding | Rubble(_) | Chessboard => wall,
                Patches if row > 0 && column > 0 && self.rng.u8(..4) > 0 => {
                    cells[at - if self.rng.bool() { 1 } else { width }]
                }
                Noise | Patches => any,
            });
        }
        // A few of the other symbols, such as one start or one fire, which a corner puts furthest away.
        let others = symbols
            .iter()
            .skip(if shape == Open { 1 } else { 2 })
            .filter(|_| !is_bare && !matches!(shape, Noise | Patches));
        for (order, &symbol) in others
            .take(16)
            .enumerate()
            .filter(|_| count > 0 && !(is_in_turn && shape == Open && symbols.len() == 2))
        {
            let copies = if is_in_turn { 1 } else { [0, 1, 1, 1, 2, 3][self.rng.usize(..6)] };
            for _ in 0..copies {
                let corner = if order % 2 == 0 { 0 } else { count - 1 };
                let at = if is_in_turn && order < 2 || self.rng.u8(..4) == 0 {
                    corner
                } else {
                    self.rng.usize(..count)
                };
                cells[at] = symbol;
            }
        }
        cells
    }
}
