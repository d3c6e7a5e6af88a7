//! Making inputs for a problem, learning their answers, and shrinking one that fails.
//!
//! ```text
//! format.txt, or a solution's `readers` -> `format` -> `draw` -> `trial` -> `shrink`
//! ```
//!
//! A [`Source`] gives legal inputs, from a format, a generator or the `crafted` ones of the five.
//! [`Answers`] says who is right. An [`Examiner`] tries an attempt on one input, a [`Hunt`] on
//! many, and a [`Tally`] keeps the account of what was tried.

mod answers;
mod crafted;
mod draw;
mod format;
mod hunt;
mod readers;
mod shrink;
mod size;
mod source;
mod suite;
mod tally;
mod trial;

pub use answers::{Answers, Authority, Reference};
pub use crafted::{crafted_cases, hide_and_seek::textbook_search};
pub use format::{Format, Interval, Mistake, Name};
pub use hunt::{Finding, Found, Hunt, Progress, Reduction};
pub use readers::Probe;
pub use size::{Round, Size};
pub use source::{Discard, Maker, Source, Supplies};
pub use suite::{case_files, generated_tests, Test};
pub use tally::{Gap, Tally};
pub use trial::{Examiner, Trial, Tried};
