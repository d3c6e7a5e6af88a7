//! `io::run`, seen from outside the program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

fn spawn(program: &str, stdin: impl Into<Stdio>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_io-programs"));
    command.arg(program).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Turns a hang into a failure.
fn eventually<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(Duration::from_secs(60)).expect("it hangs")
}

/// The exit code, stdout and stderr.
fn run_on(program: &str, mut input: impl Read + Send + 'static) -> (i32, String, String) {
    let mut child = spawn(program, Stdio::piped());
    let mut stdin = child.stdin.take().unwrap();
    thread::spawn(move || io::copy(&mut input, &mut stdin));
    let output = eventually(|| child.wait_with_output()).unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(program: &str, input: &'static str) -> (i32, String, String) {
    run_on(program, input.as_bytes())
}

fn refusal(message: &str) -> (i32, String, String) {
    (2, String::new(), format!("error: {message}\n"))
}

#[test]
fn ordinary_code_neither_hangs_nor_loses_output() {
    for (program, input, answer) in [
        ("no-from", "7\n", "7\n"),
        ("thread", "7\n", "7\n"),
        ("exit", "", "early\n"),
        ("flush-then-print", "", "1\n2\n"),
        ("print-in-order", "", "1\n2\n34\n5\n"),
        ("grids", "1 2\n3 4\n", "[1, 2] [3, 4]\n"),
        ("word", "cab\n", "cab\n"),
    ] {
        assert_eq!(run(program, input), (0, answer.into(), String::new()), "{program}");
    }
}

#[test]
fn two_readers_are_named_as_the_cause() {
    for program in ["from-then-none", "none-then-from"] {
        let (code, _, stderr) = run(program, "1\n2\n");
        assert_eq!(code, 2);
        assert!(stderr.contains("reads with and without `from`"), "{stderr}");
    }
}

#[test]
fn a_refusal_drops_the_buffered_output() {
    let message = r#"line 1: found "x", expected D (a number from 0 to 9)"#;
    assert_eq!(run("refuse-late", "1 x\n"), refusal(message));
}

#[test]
fn a_word_is_checked() {
    for (input, found) in [("a", r#""a""#), ("abca", r#""abca""#), ("", "the end of the input")] {
        let message = format!(r#"line 1: found {found}, expected S (2 to 3 of "abc")"#);
        assert_eq!(run("word", input), refusal(&message));
    }
    let message = r#"line 1, column 2: found "d", expected one of "abc""#;
    assert_eq!(run("word", "ad"), refusal(message));
}

#[test]
fn an_interactive_program_asks_first_and_ends_while_the_pipe_is_open() {
    let mut child = spawn("interactive", Stdio::piped());
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    eventually(move || {
        assert_eq!(lines.next().unwrap().unwrap(), "?");
        stdin.write_all(b"5\n").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "! 5");
        assert!(child.wait().unwrap().success());
    });
}

#[cfg(unix)]
#[test]
fn a_terminal_needs_no_ctrl_d() {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let child = spawn("echo", terminal.slave);
    let mut keyboard = std::fs::File::from(terminal.master);
    keyboard.write_all(b"5\n").unwrap();
    let output = eventually(|| child.wait_with_output()).unwrap();
    assert!(output.status.success());
    assert_eq!(output.stdout, b"5\n");
}

#[test]
fn endless_input_is_refused() {
    let message = "line 1: found a token of over 16 MiB, expected a shorter one";
    assert_eq!(run_on("echo", io::repeat(b'1')), refusal(message));
    let message = "line 1: found over 64 MiB of input, expected less";
    assert_eq!(run_on("echo", io::repeat(b' ')), refusal(message));
}

#[test]
fn leftovers_get_a_warning_and_no_failure() {
    let warning = "warning: line 2: found \"7\", expected the end of the input\n";
    for input in ["5\n7 8\n", "5\n7"] {
        assert_eq!(run("echo", input), (0, "5\n".into(), warning.into()));
    }
    for endless in [b'1', b' ', 0xff] {
        let input = b"5\n7 ".chain(io::repeat(endless));
        assert_eq!(run_on("echo", input), (0, "5\n".into(), warning.into()));
    }
    assert_eq!(run_on("echo", &b"5 \xff\n"[..]).0, 0);
}
