//! Checked input for proconio's `input!`, and buffered output. `src/bin` has examples.
//!
//! Bad input ends the program with one line on stderr and exit code 2. proconio's own kinds, such
//! as `n: usize`, work too, but they know no bounds and panic on a token that does not parse.

mod input;
mod output;
mod readers;
mod refusal;
mod stdin;

pub use input::Input;
pub use output::Output;
pub use readers::{char_grid, list, number, number_grid, word};
pub use refusal::{promise, refuse};

use std::io::BufReader;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

/// Runs a solution on stdin and stdout, and flushes its answer. O(1) besides the solution.
///
/// Input that has arrived and is left over then gets a warning on stderr, but no failure that a
/// judge could see. For a larger stack, start the thread first and call this inside it.
pub fn run(solution: impl FnOnce(&mut Input, &mut Output)) {
    let mut input = Input::new(BufReader::new(stdin::Stdin));
    let ending = catch_unwind(AssertUnwindSafe(|| solution(&mut input, &mut Output)));
    // A second reader usually panics for want of input, and this says why.
    stdin::refuse_two_readers();
    Output.flush();
    match ending {
        Ok(()) => input.warn_of_leftovers(),
        Err(panic) => resume_unwind(panic),
    }
}
