//! Grids of symbols. Nothing says which symbol is floor and which is wall, so they take turns.

use fastrand::Rng;

use super::chance::{any, one_in};
use super::plan::Plan;
use super::sampler::Sampler;
use crate::grid::{Cell, Sides};
use crate::interval::Value;
use crate::model::Place;
use crate::size::Size;
use Shape::*;

/// The most kinds of symbol that are strewn over a shape.
const MOST_RARE_KINDS: usize = 16;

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
    Open, Winding, Rubble(8), Rubble(20), Rubble(20), Rubble(35), Noise, Noise, Noise, Noise,
    Chessboard, Patches, Patches,
];
/// In the order of their turns.
#[rustfmt::skip]
const LARGEST_SHAPES: [Shape; 12] = [
    Open, Open, Winding, Winding, Rubble(20), Rubble(20), Noise, Chessboard, Patches,
    Open, Winding, Winding,
];

/// The choices for one grid.
struct Look {
    shape: Shape,
    /// The floor, the wall, and then the rare ones.
    symbols: Vec<Value>,
    /// The symbols of noise, each as often as its weight.
    weighted: Vec<Value>,
    /// Whether it is one of the first largest inputs, in which little is left to chance.
    is_in_turn: bool,
    /// Whether it has no rare symbols. An answer may be large only where a fire, say, is missing.
    is_bare: bool,
    /// Whether its lines are columns, and not rows.
    is_upright: bool,
}

/// A cell, as seen along the lines of a grid.
struct Spot {
    line: usize,
    along: usize,
    line_length: usize,
}

impl Spot {
    fn of(Cell { row, column, sides }: Cell, is_upright: bool) -> Self {
        if is_upright {
            Self { line: column, along: row, line_length: sides.height }
        } else {
            Self { line: row, along: column, line_length: sides.width }
        }
    }
}

/// Lays rising values along a winding way through each grid, forwards or backwards.
pub fn wound(rng: &mut Rng, mut values: Vec<Value>, sides: Sides) -> Vec<Value> {
    if rng.bool() {
        values.reverse();
    }
    let is_upright = rng.bool();
    let area = sides.height * sides.width;
    let mut cells = Vec::with_capacity(values.len());
    for at in 0..values.len() {
        let Spot { line, along, line_length } = Spot::of(sides.cell(at), is_upright);
        let in_earlier_grids = at / area * area;
        let in_line = if line % 2 == 0 { along } else { line_length - 1 - along };
        let step = in_earlier_grids + line * line_length + in_line;
        cells.push(values[step.min(values.len() - 1)]);
    }
    cells
}

/// `count` cells, of one grid or of several on top of each other.
pub fn grid(
    sampler: &mut Sampler,
    place: &Place,
    all_symbols: &[Value],
    sides: Sides,
    count: usize,
) -> Vec<Value> {
    // The symbols that are counted get their cells afterwards.
    let mut symbols = all_symbols.to_vec();
    for total in sampler.symbol_totals(place) {
        symbols.retain(|symbol| !total.counted.contains(symbol));
    }
    if symbols.is_empty() {
        symbols = all_symbols.to_vec();
    }
    // The floors of a building are alike, and so are some test cases.
    let mut steady = Rng::with_seed(sampler.styles[place.name].seed);
    if sampler.plan.is_uniform() {
        steady.shuffle(&mut symbols);
        let kinds = if steady.bool() { symbols.len() } else { steady.usize(1..=symbols.len()) };
        return (0..count).map(|_| any(&mut sampler.rng, &symbols[..kinds])).collect();
    }
    let look = Look::new(symbols, &sampler.plan, &mut steady);
    let mut cells = look.cells(sides, count, &mut sampler.rng);
    look.strew(&mut cells, &mut sampler.rng);
    cells
}

impl Look {
    fn new(mut symbols: Vec<Value>, plan: &Plan, rng: &mut Rng) -> Self {
        let is_largest = plan.size == Size::Largest;
        let shape = plan.pick(rng, if is_largest { &LARGEST_SHAPES } else { &SHAPES });
        // Those are the turns of `LARGEST_SHAPES` that have a floor.
        let is_in_turn = is_largest && matches!(plan.turn, 0..6 | 9..12);
        let is_bare = if is_in_turn { plan.turn >= 9 } else { one_in(rng, 3) };
        let all = symbols.len();
        if is_in_turn && all > 1 {
            // Floor is likely to be zero or a dot. Every other turn, the last symbol gets a role.
            if let Some(floor) = symbols.iter().position(|&it| it == 0 || it == '.' as Value) {
                symbols.swap(0, floor);
            }
            if plan.turn % 2 == 1 {
                let role = if is_bare { 1 } else { 0 };
                symbols.swap(role, all - 1);
            }
        } else {
            rng.shuffle(&mut symbols);
        }
        let kinds = if rng.bool() { all } else { rng.usize(1..=all).max(2).min(all) };
        let mut weighted = Vec::new();
        for &symbol in &symbols[..kinds] {
            weighted.extend(std::iter::repeat_n(symbol, 1 << rng.usize(..4)));
        }
        let is_upright = !is_in_turn && one_in(rng, 3);
        Self { shape, symbols, weighted, is_in_turn, is_bare, is_upright }
    }

    fn cells(&self, sides: Sides, count: usize, rng: &mut Rng) -> Vec<Value> {
        let floor = self.symbols[0];
        let wall = self.symbols.get(1).copied().unwrap_or(floor);
        let mut cells = Vec::with_capacity(count);
        for at in 0..count {
            let Spot { line, along, line_length } = Spot::of(sides.cell(at), self.is_upright);
            let door = if line % 4 == 1 { line_length - 1 } else { 0 };
            let noise = any(rng, &self.weighted);
            cells.push(match self.shape {
                Open => floor,
                Winding if line % 2 == 0 || along == door => floor,
                Rubble(share) if rng.u8(..100) >= share => floor,
                Chessboard if (line + along) % 2 == 0 => floor,
                Winding | Rubble(_) | Chessboard => wall,
                Patches if line > 0 && along > 0 && !one_in(rng, 4) => {
                    let back = if rng.bool() { 1 } else { sides.width };
                    cells[at - back]
                }
                Noise | Patches => noise,
            });
        }
        cells
    }

    /// Adds a few of the rare symbols, such as one start or one fire. A corner puts it furthest away.
    fn strew(&self, cells: &mut [Value], rng: &mut Rng) {
        let is_blank = self.is_in_turn && self.shape == Open && self.symbols.len() == 2;
        if self.is_bare || is_blank || cells.is_empty() || matches!(self.shape, Noise | Patches) {
            return;
        }
        let common_kinds = if self.shape == Open { 1 } else { 2 };
        let rare = self.symbols.iter().skip(common_kinds).take(MOST_RARE_KINDS);
        for (order, &symbol) in rare.enumerate() {
            let copies = if self.is_in_turn { 1 } else { any(rng, &[0, 1, 1, 1, 2, 3]) };
            for _ in 0..copies {
                let corner = if order % 2 == 0 { 0 } else { cells.len() - 1 };
                let is_in_corner = self.is_in_turn && order < 2 || one_in(rng, 4);
                let at = if is_in_corner { corner } else { rng.usize(..cells.len()) };
                cells[at] = symbol;
            }
        }
    }
}
