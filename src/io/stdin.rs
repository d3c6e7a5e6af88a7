//! Stdin, locked only for the moment of a read, so that no other reader can hang on it.

use std::cell::Cell;
use std::io::{self, Read};

use super::output::Output;
use super::refusal::refuse;

thread_local! {
    static HAS_READ: Cell<bool> = const { Cell::new(false) };
}

pub(super) struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        HAS_READ.with(|has_read| has_read.set(true));
        refuse_two_readers();
        // In an interactive problem, the reply comes only after the question has gone out.
        Output.flush();
        io::Write::flush(&mut io::stdout())?;
        io::stdin().read(buffer)
    }
}

/// An `input!` with no `from` reads ahead into a buffer of its own, and so does `Input`. Each
/// would miss what the other took.
pub(super) fn refuse_two_readers() {
    if HAS_READ.with(Cell::get) && proconio::STDIN_SOURCE.get().is_some() {
        refuse(
            "the solution",
            "reads with and without `from`",
            "`from &mut *input` in each `input!`",
        );
    }
}
