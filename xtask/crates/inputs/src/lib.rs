//! Making inputs for a problem, learning their answers, and shrinking one that fails.
//!
//! A [`Problem`] is all that a command sees. Behind it, inputs come from the `crafted` generators of
//! the five, from the user's generator, or from a solution's own `readers`.

mod answers;
mod crafted;
mod edits;
mod format;
mod hunt;
mod layout;
mod problem;
mod readers;
mod shrink;
mod size;
mod survey;

pub use crafted::{crafted_cases, hide_and_seek::textbook_search};
pub use format::Probe;
pub use hunt::{Finding, Hunt, Progress};
pub use problem::{Helpers, Judged, PendingCase, Problem, Trial};
