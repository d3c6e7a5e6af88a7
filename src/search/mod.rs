//! Breadth-first search over states of your own type, or [`weighted`] search where moves have costs.
//!
//! A search is its states, its starts, its moves and one question.
//!
//! ```
//! use boj::search::search;
//!
//! // A frog on stones 0 to 9 jumps two or three stones ahead.
//! let frog = search(0..10, [0], |stone, next| {
//!     for landing in [stone + 2, stone + 3] {
//!         if landing < 10 {
//!             next.push(landing);
//!         }
//!     }
//! });
//! assert_eq!(frog.nearest(|stone| stone == 7), Some(3));
//! ```
//!
//! The states are a range of integers or of `bool`, [`Subsets`], a tuple of up to four of those,
//! or [`hashed()`](hashed). All but the last take a byte for each possible state, and panic on a
//! state outside them. Every question takes O(states + moves).

mod breadth_first;
mod distances;
mod hashed;
mod next;
mod states;
mod trail;
mod way_count;
mod weighted;

pub use breadth_first::{search, Search, Ways};
pub use distances::Distances;
pub use hashed::{hashed, Hashed};
pub use next::Next;
pub use states::{Dense, States, Subsets};
pub use weighted::{weighted, Weighted, WeightedNext};
