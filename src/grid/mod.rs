//! A rectangle of cells, and the steps between them.

mod cells;
mod display;

pub use cells::{Grid, GridIndex, Offset, DIRECTIONS};
pub(crate) use display::symbols;
