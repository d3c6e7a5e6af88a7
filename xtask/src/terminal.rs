//! All that a command prints. Much of it was written by other programs, so none of it is trusted.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use referee::Listener;
use referee::excerpt::harmless;

/// The exit code if we could not tell whether the user's code is right.
pub const CANNOT_TELL: u8 = 2;
/// What a shell reports for a program that a closed pipe has ended.
const BROKEN_PIPE_CODE: i32 = 141;

/// stdout and stderr, with a line at the foot that says what we are waiting for.
pub struct Terminal {
    /// It is drawn only on a real terminal.
    foot: ProgressBar,
    waits: Mutex<Vec<String>>,
    notes: Mutex<BTreeSet<String>>,
}

impl Terminal {
    /// Starts to keep the line at the foot up to date.
    pub fn open() -> Arc<Self> {
        let style = ProgressStyle::with_template("{wide_msg}").expect("it is valid");
        let foot = ProgressBar::no_length().with_style(style);
        let terminal = Arc::new(Self { foot, waits: Mutex::default(), notes: Mutex::default() });
        let painter = terminal.clone();
        std::thread::spawn(move || painter.show_waits());
        terminal
    }

    /// Removes the line at the foot.
    pub fn close(&self) {
        self.foot.finish_and_clear();
    }

    fn show_waits(&self) {
        let started = Instant::now();
        while !self.foot.is_hidden() && !self.foot.is_finished() {
            std::thread::sleep(Duration::from_millis(250));
            let waits = harmless(&self.waits.lock().join("; "));
            if !waits.is_empty() {
                self.foot.set_message(format!("[{} s] {waits}", started.elapsed().as_secs()));
            } else if !self.foot.message().is_empty() {
                self.foot.set_message("");
            }
        }
    }

    /// Lines on stdout.
    pub fn report(&self, text: impl AsRef<str>) {
        self.pass_on(io::stdout(), lines(text.as_ref()).as_bytes());
    }

    /// Lines on stderr.
    pub fn remark(&self, text: impl AsRef<str>) {
        self.pass_on(io::stderr(), lines(text.as_ref()).as_bytes());
    }

    /// Each text on stderr.
    pub fn remark_each(&self, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.remark(text);
        }
    }

    /// A file's worth on stdout, which must arrive as it is unless a terminal would obey it.
    pub fn hand_over(&self, text: &str) -> io::Result<()> {
        if io::stdout().is_terminal() {
            return self.send(io::stdout(), harmless(text).as_bytes());
        }
        self.send(io::stdout(), text.as_bytes())
    }

    /// A piece of a program's own output, which the user has asked to see as it is.
    pub fn pass_on(&self, stream: impl Write, bytes: &[u8]) {
        // If the terminal cannot be written to, there is no way to say so.
        let _ = self.send(stream, bytes);
    }

    fn send(&self, mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
        match self.foot.suspend(|| stream.write_all(bytes).and_then(|()| stream.flush())) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                std::process::exit(BROKEN_PIPE_CODE)
            }
            sent => sent,
        }
    }
}

fn lines(text: &str) -> String {
    harmless(text.trim_end()) + "\n"
}

impl Listener for Terminal {
    /// Each note is shown only once.
    fn note(&self, text: &str) {
        if self.notes.lock().insert(text.into()) {
            self.remark(text);
        }
    }

    fn wait_began(&self, what: &str) {
        self.waits.lock().push(what.into());
    }

    fn wait_ended(&self, what: &str) {
        let mut waits = self.waits.lock();
        if let Some(at) = waits.iter().position(|wait| wait == what) {
            waits.remove(at);
        }
    }
}
