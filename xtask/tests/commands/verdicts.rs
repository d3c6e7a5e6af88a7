//! Right code is not accused, and wrong code is not called accepted.

use crate::checkout::{Checkout, on_numbers, program};

const LIST: &str = "N/A[N]/1 ≤ N ≤ 2000/1 ≤ A ≤ 10^9";
const RIGHT: &str = r#"print!("{}", v[1..].iter().sum::<i64>())"#;
const WRAPPING: &str = r#"print!("{}", v[1..].iter().sum::<i64>() as i32)"#;

fn sums() -> Checkout {
    let checkout = Checkout::with_format(LIST, ["2/3 4", "7"]);
    checkout.write("right.rs", on_numbers(RIGHT)).write("wrong.rs", on_numbers(WRAPPING));
    checkout
}

#[test]
fn against_the_users_own_solution_two_programs_only_differ() {
    let checkout = sums();
    checkout.write("src/bin/p1.rs", on_numbers(WRAPPING));
    let said = ["DIFFER: ", "p1.rs prints:", "the attempt prints:", "with no answer"];
    checkout.stress(&["p1", "right.rs", "--save", "x"]).is(1, &said).lacks("WA");
    assert!(!checkout.root.join("tests/cases/p1/x.out").exists());
    checkout.xtask(&["judge", "p1", "right.rs"]).is(1, &["\nDIFFER: failed"]);
    // The case with no answer is now shown to the reference.
    checkout
        .xtask(&["judge", "p1", "--ref", "right.rs"])
        .is(1, &["WA  x ", "The expected answer is from right.rs"]);
}

#[test]
fn the_last_line_starts_with_what_was_not_checked() {
    let checkout = sums();
    let start = "108 of 109 answers were not checked";
    assert!(
        checkout
            .xtask(&["judge", "p1", "wrong.rs"])
            .is(0, &[])
            .lacks("AC")
            .stdout
            .starts_with(start)
    );
    assert!(
        checkout
            .xtask(&["bundle", "p1", "wrong.rs"])
            .is(0, &[])
            .lacks("passed")
            .stderr
            .starts_with(start)
    );
    checkout.write(
        "sum.rs",
        on_numbers(r#"print!("{}", v[1..].iter().map(|&x| x as i32).sum::<i32>())"#),
    );
    checkout.xtask(&["judge", "p1", "sum.rs"]).is(1, &["overflow at sum.rs:3", "\nRE: failed"]);
}

#[test]
fn a_failure_says_where_its_input_and_its_answer_are_from() {
    let checkout = sums();
    let said = [
        "The input is from format.txt (",
        "checked against format.txt alone",
        "The expected answer is from right.rs.",
    ];
    checkout.stress(&["p1", "wrong.rs", "--ref", "right.rs"]).is(1, &said);
    // A generator beside the cases takes nothing away from the format.
    checkout
        .write("tests/cases/p1/generator_ones.rs", r#"fn main() { print!("1\n1") }"#)
        .write("tests/cases/p1/generator_bad.rs", r#"fn main() { print!("0") }"#);
    checkout.write("tests/cases/p1/reference.rs", on_numbers(RIGHT) + "// Another.");
    checkout.xtask(&["judge", "p1", "wrong.rs"]).is(1, &["The input is from format.txt"]);
    checkout.xtask(&["judge", "p1", "right.rs"]).is(
        0,
        &[
            "108 from format.txt; 50 from generator_ones.rs",
            "warning: generator_bad.rs is left out",
        ],
    );
}

#[test]
fn each_attempt_keeps_its_own_last_failure_and_tries_it_first() {
    let checkout = sums();
    checkout.write("first.rs", on_numbers(r#"print!("{}", v[1] + v.get(2).unwrap_or(&0))"#));
    // With no seed, as that would ask for one particular run.
    let stress =
        |file| checkout.xtask(&["stress", "p1", file, "--ref", "right.rs", "--inputs", "300"]);
    let inputs = ["first.rs", "wrong.rs"].map(|file| stress(file).is(1, &[]).stdout);
    let sum: i64 = inputs[0].split_whitespace().skip(1).map(|x| x.parse::<i64>().unwrap()).sum();
    checkout.xtask(&["run", "p1", "first.rs", "--last"]).is(1, &[&format!("expected:\n{sum}\n")]);
    // No search ran, so no seed would repeat it.
    stress("first.rs").is(1, &["The input that failed last time still fails."]).lacks("--seed");
    checkout.write("first.rs", on_numbers(RIGHT) + "// Mended.");
    stress("first.rs").is(0, &["The input that failed last time now passes."]);
}

#[test]
fn one_of_many_right_answers_is_not_called_wrong() {
    let checkout = Checkout::with_case("3", "1 2");
    checkout
        .write("tests/cases/p1/limits.toml", "many_answers = true")
        .write("a.rs", on_numbers(r#"print!("2 1")"#));
    for command in ["judge", "stress"] {
        checkout
            .xtask(&[command, "p1", "a.rs"])
            .is(2, &["NOT JUDGED", "one right answer:", "`checker`"])
            .lacks("WA");
    }
}

#[test]
fn a_promise_keeps_inputs_legal_with_no_special_build() {
    let checkout = Checkout::with_library();
    let code = r#"use boj::{io, println}; fn main() { io::run(|input, output| {
        let n: u32 = input.line().unwrap().parse().unwrap();
        io::promise("n is even", || n % 2 == 0);
        writeln!(output, "{}", n / 2); println!("halved"); }) }"#;
    checkout
        .add_problem("p1", code, ["4", "2/halved"])
        .write("tests/cases/p1/format.txt", "n\n1 ≤ n ≤ 99");
    checkout.write("ref.rs", on_numbers(r#"print!("{} halved", (v[0] + 1) / 2)"#));
    checkout.xtask(&["judge", "p1", "--ref", "ref.rs"]).is(0, &["AC: "]);
    checkout
        .write("a.in", "3")
        .xtask(&["input", "p1", "--check", "a.in"])
        .is(1, &["the promise \"n is even\""]);
}

#[test]
fn a_step_from_a_grids_border_panics_in_an_optimised_build_too() {
    let checkout = Checkout::with_library();
    let code = r#"use boj::io::{self, char_grid}; fn main() { io::run(|input, output| {
        proconio::input! { from &mut *input, maze: with char_grid(3, 1, ".S", b'.') }
        let side = maze.find_all(b'S')[0] + 1;
        writeln!(output, "{}", maze.neighbours(side).count()); }) }"#;
    checkout
        .add_problem("p1", code, ["./S/.", "4"])
        .xtask(&["judge", "p1"])
        .is(1, &["RE: ", "border"]);
}

#[test]
fn many_full_test_cases_are_too_slow_only_beside_a_reference_that_is_not() {
    let checkout =
        Checkout::with_format("T/repeat T: N A[N]/1 ≤ T, N ≤ 300/0 ≤ A ≤ 9", ["1/1 5", "1"]);
    let slow = on_numbers(r#"while std::hint::black_box(v.len() > 50_000) {} print!("{}", v[0])"#);
    checkout.write("a.rs", slow).write("ref.rs", on_numbers(r#"print!("{}", v[0])"#));
    let judge = |more: &[&str]| {
        checkout.xtask(&[&["judge", "p1", "a.rs", "--time-limit", "0.2"], more].concat())
    };
    judge(&[]).is(0, &["2 of the inputs got no verdict: the attempt is over a limit on many test cases of full size"]);
    judge(&["--ref", "ref.rs"]).is(1, &["TLE gen-largest-4"]);
}

#[test]
fn our_own_cap_is_named() {
    let checkout = Checkout::with_format("repeat until end: x/1 ≤ x ≤ 9", ["1", "1"]);
    checkout.write("a.rs", on_numbers(r#"v.iter().for_each(|x| println!("{x}"))"#));
    checkout.xtask(&["judge", "p1", "a.rs"]).is(0, &["1..100 (100 is our own cap"]);
}

#[test]
fn the_files_of_each_release_open() {
    let checkout = Checkout::with_case("2", "0.5");
    let half = on_numbers(r#"print!("{:.7}", 1.0 / v[0] as f64)"#);
    checkout.write("a.rs", &half);
    let releases: [&[(&str, &str)]; 4] = [
        &[("limits.toml", "time_seconds = 1\nmemory_mb = 64\ntolerance = 1e-6")],
        &[
            (
                "limits.toml",
                "tolerance = 1e-6\nextra_time = false\nextra_memory = false\nlayout = \"exact\"",
            ),
            ("b.in", "4"),
            ("b.ans", "0.25"),
            ("reference.rs", &format!("{half}// Another.")),
            ("generator.rs", r#"fn main() { print!("{}", std::env::args().nth(1).unwrap()) }"#),
        ],
        &[
            ("limits.toml", "tolerance = 1e-6\nignore_case = true\njudge = \"boj\""),
            ("format.txt", "n\n1 ≤ n ≤ 100"),
            ("validator.rs", "fn main() {}"),
            ("c.in", "5"),
        ],
        &[
            (
                "limits.toml",
                "many_answers = true\nabsolute_tolerance = 1e-6\nrelative_tolerance = 1e-6\n\
                 [java]\ntime_seconds = 3\n[python]\nmemory_mb = 64",
            ),
            ("generator_ones.rs", r#"fn main() { print!("1") }"#),
        ],
    ];
    for (files, count) in releases.into_iter().zip([1, 102, 211, 211]) {
        for (file, text) in files {
            checkout.write(&format!("tests/cases/p1/{file}"), text);
        }
        checkout
            .xtask(&["judge", "p1", "a.rs"])
            .is(0, &[&format!("AC: passed {count} of {count}")]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_an_endless_file_is_a_fault_of_the_set_up() {
    let checkout = sums();
    checkout.xtask(&["input", "p1", "--check", "/dev/zero"]).is(2, &["over 64 MiB"]);
    // No file may grow, which is how a full disk looks to the compiler and to us.
    let mut judge = checkout.command("sh");
    judge.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_boj"),
        "judge",
        "p1",
        "right.rs",
    ]);
    crate::checkout::Reply::of(&mut judge).is(2, &["the disk is too full"]);
}

#[test]
#[ignore = "needs g++"]
fn the_checked_build_finds_mistakes_with_containers_and_spares_a_right_solution() {
    let checkout = Checkout::empty();
    for kind in 0..19 {
        checkout.write(&format!("tests/cases/p1/{kind}.in"), format!("{kind} 1"));
    }
    checkout.write("a.cpp", program("undefined.cpp"));
    checkout.xtask(&["judge", "p1", "a.cpp", "--all"]).is(1, &["a.cpp:21", "RE: failed 19 of 19"]);

    // The library's debug mode would take many minutes over this.
    let heap = "#include <iostream>\n#include <queue>\nint main() { int n; std::cin >> n; std::priority_queue<int> heap;
        while (n) heap.push(n--);\nstd::cout << heap.top() + 2147000000; }";
    let checkout = Checkout::with_case("400000", "2147400000");
    checkout.write("a.cpp", heap).xtask(&["judge", "p1", "a.cpp"]).is(0, &["AC: "]);
    checkout
        .write("tests/cases/p1/more.in", "500000")
        .xtask(&["judge", "p1", "a.cpp"])
        .is(1, &["a.cpp:5: signed integer overflow"]);
}
