//! The loop after a failure.

use crate::checkout::{Checkout, Reply, on_numbers, printing};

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
fn any_input_is_held_against_the_references_answer() {
    let checkout = Checkout::with_format("N/1 ≤ N ≤ 200", ["5", "10"]);
    checkout.write("a.rs", printing("v[0] + 5")).write("ref.rs", printing("v[0] * 2"));
    let run = |input| {
        Reply::given(&mut checkout.xtask_command(&["run", "p1", "a.rs", "--ref", "ref.rs"]), input)
    };
    run("5").is(0, &["expected:\n10\n"]);
    run("7").is(1, &["expected:\n14\n", "WA: "]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_last_failure_stops_at_the_limit_that_it_broke() {
    let checkout = Checkout::with_case("1", "1").with_own_target();
    checkout
        .write("tests/cases/p1/limits.toml", "memory_mb = 32")
        .write("a.rs", on_numbers("let mut all = v; loop { all.push(std::hint::black_box(1)) }"));
    checkout.xtask(&["judge", "p1", "a.rs"]).is(1, &["MLE: "]);
    checkout.xtask(&["run", "p1", "a.rs", "--last"]).is(1, &["MLE: ", "48 MB"]).lacks("checks on");
}

#[test]
fn a_tle_says_how_slow_it_is() {
    let checkout = Checkout::with_case("1", "");
    checkout
        .write("a.rs", "fn main() { loop {} }")
        .xtask(&["judge", "p1", "a.rs", "--time-limit", "0.2"])
        .is(1, &["TLE: stopped after 0.", " s. The limit is 0.2 s."]);
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_the_sizes_of_a_huge_input_and_a_pipe_all_of_it() {
    use std::io::{Read, Write};

    let checkout = Checkout::with_format("N/repeat N: x/N = 500/0 ≤ x ≤ 0", ["", ""]);
    checkout.write("a.rs", "fn main() { panic!() }");
    assert_eq!(checkout.stress(&["p1", "a.rs"]).is(1, &[]).stdout.lines().count(), 501);

    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut screen = std::fs::File::from(terminal.slave);
    let mut stress = checkout.xtask_command(&["stress", "p1", "a.rs", "--inputs", "9"]);
    Reply::of(stress.stdout(screen.try_clone().unwrap()))
        .is(1, &["input (target/xtask/p1-last.in): N = 500; 1004 bytes"]);
    screen.write_all(b"$").unwrap();
    let mut first_shown = [0];
    std::fs::File::from(terminal.master).read_exact(&mut first_shown).unwrap();
    assert_eq!(&first_shown, b"$");
}
