//! `--watch`.

use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::checkout::{Checkout, Running};

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A command that watches, and all that it prints.
struct Watching {
    _command: Running,
    lines: Receiver<String>,
}

impl Watching {
    fn start(checkout: &Checkout, args: &[&str]) -> Self {
        let (said, output) = std::io::pipe().unwrap();
        let mut command = checkout.xtask_command(args);
        command.arg("--watch").stdout(output.try_clone().unwrap()).stderr(output);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(said)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { _command: Running(command.spawn().unwrap()), lines }
    }

    /// What it prints, up to a line with `phrase`.
    #[track_caller]
    fn until(&self, phrase: &str) -> String {
        let mut text = String::new();
        while !text.contains(phrase) {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no {phrase:?} in:\n{text}")
            };
            text += &(line + "\n");
        }
        text
    }
}

/// As vim and JetBrains' editors save.
fn save_by_renaming(checkout: &Checkout, file: &str, text: &str) {
    checkout.write("draft~", text);
    std::fs::rename(checkout.root.join("draft~"), checkout.root.join(file)).unwrap();
}

#[test]
#[ignore = "needs gcc"]
fn every_save_of_the_file_or_a_header_runs_it_again_with_the_last_failure_first() {
    let checkout = Checkout::with_case("", "1").with_own_target();
    let code = "#include <stdio.h>\n#include \"n.h\"\nint main() { puts(N); }";
    checkout.write("a.c", code).write("n.h", "#define N \"2\"");
    let judge = Watching::start(&checkout, &["judge", "p1", "a.c"]);
    assert!(judge.until("press Ctrl-C").contains("found \"2\""));
    save_by_renaming(&checkout, "n.h", "#define N \"3\"");
    assert!(judge.until("press Ctrl-C").contains("the input that failed last time still fails"));
    save_by_renaming(&checkout, "a.c", &code.replace("(N)", "(\"1\")"));
    assert!(judge.until("press Ctrl-C").contains("AC: "));
}

#[test]
fn a_run_that_a_save_has_outdated_is_dropped() {
    let checkout = Checkout::with_case("", "1").with_own_target();
    let started = checkout.root.join("started");
    let endless = format!("fn main() {{ std::fs::write({started:?}, \"\").unwrap(); loop {{}} }}");
    checkout.write("a.rs", endless);
    let stress = Watching::start(&checkout, &["stress", "p1", "a.rs", "--time-limit", "1000"]);
    let has_started = |_| {
        std::thread::sleep(PATIENCE / 10_000);
        started.exists()
    };
    assert!((0..10_000).any(has_started));
    save_by_renaming(&checkout, "a.rs", r#"fn main() { print!("2") }"#);
    let said = stress.until("press Ctrl-C");
    assert!(said.contains("WA: ") && !said.contains("TLE"), "{said}");
}
