//! Buffered stdout.

use std::cell::RefCell;
use std::fmt::Arguments;
use std::io::{stdout, Write};
use std::marker::PhantomData;

use super::refusal::report;

const CAPACITY: usize = 1 << 16;

thread_local! {
    // A thread's own values are dropped even by `process::exit`, which skips the stack.
    static PENDING: RefCell<Pending> = const { RefCell::new(Pending(Vec::new())) };
}

struct Pending(Vec<u8>);

impl Pending {
    fn send(&mut self) -> std::io::Result<()> {
        let sent = stdout().write_all(&self.0).and_then(|()| stdout().flush());
        self.0.clear();
        sent
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if !self.0.is_empty() {
            // The exit code is settled by now.
            let _ = self.send();
        }
    }
}

/// Buffered stdout for `write!` and `writeln!`, with no `Result` to unwrap.
///
/// It is sent when the program waits for input and when it ends. `println!` does not pass through
/// it and so overtakes it: use only one of the two, or [`flush`](Self::flush) in between. If stdout
/// cannot be written, the program says so and ends with exit code 1.
pub struct Output(
    // The buffer belongs to one thread, so this must stay there too.
    pub(super) PhantomData<*const ()>,
);

impl Output {
    /// What `write!` and `writeln!` call. O(length).
    pub fn write_fmt(&mut self, text: Arguments) {
        // Formatting may run any code, so the buffer is not borrowed meanwhile.
        let mut bytes = PENDING.with(|pending| std::mem::take(&mut pending.borrow_mut().0));
        bytes.write_fmt(text).expect("a value failed to format");
        let is_full = bytes.len() >= CAPACITY;
        PENDING.with(|pending| pending.borrow_mut().0 = bytes);
        if is_full {
            flush();
        }
    }

    /// Sends what is buffered now. O(length).
    pub fn flush(&mut self) {
        flush();
    }
}

pub(super) fn flush() {
    if let Err(error) = PENDING.with(|pending| pending.borrow_mut().send()) {
        report(format_args!("error: cannot write the answer: {error}"));
        std::process::exit(1);
    }
}

pub(super) fn discard() {
    PENDING.with(|pending| pending.borrow_mut().0.clear());
}
