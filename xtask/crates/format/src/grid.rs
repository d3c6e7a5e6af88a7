//! The cells of a grid, and the values that `rim`, `diagonal` and `symmetric` dictate to them.

use crate::format::Format;
use crate::interval::Value;
use crate::model::{Place, Property};
use crate::position::Position;

/// The size of a grid.
#[derive(Clone, Copy)]
pub struct Sides {
    pub height: usize,
    pub width: usize,
}

/// A cell of a grid, counted from 0.
#[derive(Clone, Copy)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
    pub sides: Sides,
}

/// The value that a rule of a grid dictates, and that rule.
#[derive(Clone, Copy)]
pub struct Forced {
    pub value: Value,
    pub rule: Position,
}

impl Sides {
    /// The cell that has `at` others before it, in a series of grids of this size.
    pub fn cell(self, at: usize) -> Cell {
        Cell { row: at / self.width % self.height, column: at % self.width, sides: self }
    }
}

/// What the rules of a place dictate to a cell. `mirrored` is the value across the diagonal, if known.
pub fn forced(
    format: &Format,
    place: &Place,
    cell: Cell,
    mirrored: Option<Value>,
) -> Option<Forced> {
    let Cell { row, column, sides: Sides { height, width } } = cell;
    let is_on_rim = row == 0 || column == 0 || row + 1 == height || column + 1 == width;
    for call in format.calls_at(place) {
        let dictated = match call.property {
            Property::Rim(value) if is_on_rim => Some(value),
            Property::Diagonal(value) if row == column => Some(value),
            Property::Symmetric if height == width => mirrored,
            _ => None,
        };
        if let Some(value) = dictated {
            return Some(Forced { value, rule: call.at });
        }
    }
    None
}
