//! Helpers for contest solutions. None of them knows a particular problem.
//!
//! - [`bfs`]: breadth-first search over numbered states.
//! - [`bitmask`]: small sets in one machine word.
//! - [`grid`]: a rectangle of cells and their neighbours.
//! - [`io`]: checked input for proconio's `input!`, and buffered output.
#![warn(missing_docs)]

pub mod bfs;
pub mod bitmask;
pub mod grid;
pub mod io;
