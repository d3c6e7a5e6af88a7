//! Helpers for contest solutions. None of them knows a particular problem.
//!
//! - [`search`]: breadth-first and weighted search over states of your own type.
//! - [`grid`]: a rectangle of cells, and the steps between them.
//! - [`bitmask`]: small sets in one machine word.
//! - [`io`]: checked input for proconio's `input!`, and buffered output.
#![warn(missing_docs)]

pub mod bitmask;
pub mod grid;
pub mod io;
pub mod search;
