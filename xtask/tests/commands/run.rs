//! The loop after a failure.

use crate::checkout::{Checkout, Reply, on_numbers};

#[test]
fn the_last_failure_is_run_again_with_nothing_cut() {
    let checkout = Checkout::with_format("N/1 ≤ N ≤ 200", ["5", "10"]);
    checkout.write(
        "my try.rs",
        on_numbers(
            "for line in 0..100 { eprintln!(\"line {line}\") }\nprint!(\"{}\", v[0] as u8 * 2)",
        ),
    );
    let run =
        |flags: &[&str]| checkout.xtask_command(&[&["run", "p1", "my try.rs"], flags].concat());
    Reply::of(&mut run(&["--last"])).is(2, &["has failed on p1 yet"]);
    assert_eq!(
        checkout
            .stress_to_the_end(&["p1", "my try.rs"])
            .is(1, &["`cargo xtask run p1 'my try.rs' --last`"])
            .stdout,
        "128\n"
    );
    Reply::of(&mut run(&["--last"]))
        .is(1, &["line 0\n", "line 99\n", "overflow at my try.rs:4", "ms CPU"]);

    checkout.write("a.in", "\u{feff}7\r\n");
    assert_eq!(Reply::of(&mut run(&["--input", "a.in"])).is(0, &[" MB"]).stdout, "14");
    assert_eq!(Reply::of(&mut run(&["--test", "sample-1"])).stdout, "10");
    assert_eq!(Reply::given(&mut run(&[]), "9").stdout, "18");
    Reply::of(&mut run(&["--test", "gen-largest-1"])).is(1, &["overflow"]);
    Reply::of(&mut run(&["--test", "nonesuch"])).is(2, &["no test `nonesuch`"]);
}

#[test]
fn a_tle_says_how_slow_it_is() {
    let checkout = Checkout::with_case("1", "");
    checkout.write("a.rs", "fn main() { let start = std::time::Instant::now(); while start.elapsed().as_millis() < 900 {} }");
    checkout
        .xtask(&["judge", "p1", "a.rs", "--time-limit", "0.2"])
        .is(1, &["TLE: over the time limit of 200ms; it takes 0."]);
    checkout
        .xtask(&["judge", "p1", "a.rs", "--time-limit", "0.02"])
        .is(1, &["still running after 5 times that"]);
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_the_start_of_a_huge_input_and_a_pipe_all_of_it() {
    use std::io::Read;

    let checkout = Checkout::with_format("N/repeat N: x/N = 5000/0 ≤ x ≤ 0", ["", ""]);
    checkout.write("a.rs", "fn main() { panic!() }");
    assert_eq!(checkout.stress(&["p1", "a.rs"]).is(1, &[]).stdout.lines().count(), 5001);
    let terminal = nix::pty::openpty(None, None).unwrap();
    Reply::of(
        checkout
            .xtask_command(&["stress", "p1", "a.rs"])
            .stdout(terminal.slave.try_clone().unwrap()),
    )
    .is(1, &[]);
    let mut shown = [0; 4096];
    let length = std::fs::File::from(terminal.master).read(&mut shown).unwrap();
    let shown = String::from_utf8_lossy(&shown[..length]);
    assert!(
        length < 500
            && shown.contains("5001 lines and 10005 bytes, and is in target/xtask/p1-last.in"),
        "{shown}"
    );
}
