//! Checked input for proconio's `input!`, and buffered output.
//!
//! ```no_run
//! use boj::io::{self, list, number};
//! use proconio::input;
//!
//! io::run(|input, output| {
//!     input! {
//!         from &mut *input,
//!         count: with number("N", 1..=1000),
//!         values: with list(count, number("a value", -50..=50)),
//!     }
//!     writeln!(output, "{}", values.iter().sum::<i32>());
//! });
//! ```
//!
//! Bad input ends the program with one line on stderr and exit code 2. proconio's own kinds, such
//! as `n: usize`, work too, but they know no bounds and panic on a token that does not parse.

mod input;
mod output;
mod readers;
mod refusal;

pub use input::Input;
pub use output::Output;
pub use readers::{char_grid, list, number, number_grid};
pub use refusal::refuse;

use std::io::{stdin, IsTerminal};

/// Runs a solution on stdin and stdout, and flushes its answer. O(1) besides the solution.
///
/// Input left over then gets a warning on stderr, but no failure that a judge could see. A terminal
/// is not asked for more, since that would wait for Ctrl-D.
pub fn run(solution: impl FnOnce(&mut Input, &mut Output)) {
    let mut input = Input::new(stdin().lock());
    let mut output = Output::stdout();
    solution(&mut input, &mut output);
    output.flush();
    if !stdin().is_terminal() {
        input.warn_of_leftovers();
    }
}
