//! Buffered stdout.

use std::fmt::Arguments;
use std::io::{stderr, stdout, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const CAPACITY: usize = 1 << 16;

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

thread_local! {
    // A thread's own values are dropped even by `process::exit`, which skips the stack.
    static SEND_AT_EXIT: SendOnDrop = const { SendOnDrop };
}

struct SendOnDrop;

impl Drop for SendOnDrop {
    fn drop(&mut self) {
        // The exit code is settled by now.
        let _ = send();
    }
}

/// Buffered stdout for `write!` and `writeln!`, with no `Result` to unwrap.
///
/// It is sent when the program waits for input and when it ends, and before a
/// [`boj::println!`](crate::println). If stdout cannot be written, the program exits with 1.
pub struct Output;

impl Output {
    /// What `write!` and `writeln!` call. O(length).
    pub fn write_fmt(&mut self, text: Arguments) {
        // Formatting may print too, so the lock is not held meanwhile.
        let text = text.to_string();
        SEND_AT_EXIT.with(|_| {});
        let mut pending = pending();
        pending.extend(text.as_bytes());
        if pending.len() >= CAPACITY {
            drop(pending);
            self.flush();
        }
    }

    /// Sends what is buffered now. O(length).
    pub fn flush(&mut self) {
        if let Err(error) = send() {
            report(format_args!("error: cannot write the answer: {error}"));
            std::process::exit(1);
        }
    }
}

/// The standard `print!`, after all that was written to [`Output`].
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{
        $crate::io::Output.flush();
        ::std::print!($($text)*)
    }};
}

/// The standard `println!`, after all that was written to [`Output`].
#[macro_export]
macro_rules! println {
    ($($text:tt)*) => {{
        $crate::io::Output.flush();
        ::std::println!($($text)*)
    }};
}

fn pending() -> MutexGuard<'static, Vec<u8>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn send() -> std::io::Result<()> {
    let mut pending = pending();
    if pending.is_empty() {
        return Ok(());
    }
    let sent = stdout().write_all(&pending).and_then(|()| stdout().flush());
    pending.clear();
    sent
}

pub(super) fn discard() {
    pending().clear();
}

pub(super) fn report(message: Arguments) {
    // Unlike `eprintln!`, this does not panic when nobody is listening.
    let _ = writeln!(stderr(), "{message}");
}
