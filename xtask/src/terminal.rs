//! All that a command prints. Much of it was written by other programs, so none of it is trusted.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use referee::excerpt::harmless;

/// What a shell reports for a program that a closed pipe has ended.
const BROKEN_PIPE_CODE: i32 = 141;

/// The line that says what we are waiting for. It is drawn only on a terminal.
static WAITS: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{wide_msg}").expect("it is valid");
    ProgressBar::no_length().with_style(style)
});

pub fn show_waits() {
    std::thread::spawn(|| {
        let started = Instant::now();
        while !WAITS.is_hidden() && !WAITS.is_finished() {
            std::thread::sleep(Duration::from_millis(250));
            let (waits, seconds) = (referee::WAITS.lock().join("; "), started.elapsed().as_secs());
            match harmless(&waits) {
                waits if !waits.is_empty() => WAITS.set_message(format!("[{seconds} s] {waits}")),
                _ if !WAITS.message().is_empty() => WAITS.set_message(""),
                _ => {}
            }
        }
    });
}

pub fn hide_waits() {
    WAITS.finish_and_clear();
}

/// Lines on stdout.
pub fn report(text: impl AsRef<str>) {
    let _ = send(io::stdout(), lines(text.as_ref()));
}

/// Lines on stderr.
pub fn remark(text: impl AsRef<str>) {
    let _ = send(io::stderr(), lines(text.as_ref()));
}

/// A file's worth on stdout, which must arrive as it is unless a terminal would obey it.
pub fn hand_over(text: &str) -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => send(io::stdout(), harmless(text)),
        false => send(io::stdout(), text),
    }
}

/// A piece of a program's own output, which the user has asked to see as it is.
pub fn pass_on(stream: impl Write, bytes: &[u8]) {
    let _ = send(stream, bytes);
}

fn lines(text: &str) -> String {
    harmless(text.trim_end()) + "\n"
}

fn send(mut stream: impl Write, text: impl AsRef<[u8]>) -> io::Result<()> {
    match WAITS.suspend(|| stream.write_all(text.as_ref()).and_then(|()| stream.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(BROKEN_PIPE_CODE),
        sent => sent,
    }
}
