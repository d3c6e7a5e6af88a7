use crate::checkout::{Checkout, PROBLEMS, Reply, plain};

/// A Rust attempt that prints `text`.
fn saying(text: &str) -> String {
    format!("fn main() {{ print!({text:?}) }}")
}

#[test]
fn our_solutions_agree_with_the_references() {
    for problem in PROBLEMS {
        let reply = Checkout::real()
            .xtask(&["judge", problem])
            .is(0, &["AC: passed", "ms"])
            .lacks("warning");
        assert_eq!(reply.stdout.lines().count(), 1);
    }
}

#[test]
fn a_failure_is_shown_and_can_be_rerun() {
    let checkout = Checkout::with_folder_of("p2178", "p2178", |file| {
        file.starts_with("gen-") || file == "limits.toml"
    })
    .with_own_target();
    let attempt = plain("p2178")
        .replace("best[r][c] == UNSEEN", "cells + 1 < best[r][c]")
        .replace("u32::MAX", "6000")
        .replace("best[0][0] = 1;", "best[0][0] = 1; eprintln!(\"hello\");");
    checkout.write("my attempt.rs", attempt);
    let phrases = [
        "WA  gen-stairs (",
        "): 101 lines; ",
        "expected:\n  6535",
        "actual:\n  6000",
        "stderr:\n  hello",
    ];
    let report = checkout.xtask(&["judge", "2178", "my attempt.rs"]).is(1, &phrases).stdout;
    let path = report.split_once("input (").unwrap().1.split_once("): ").unwrap().0;
    assert_eq!(checkout.read(path).lines().count(), 101);
    assert!(!report.contains("gen-widest-frontier"));

    let judge =
        |flags: &[&str]| checkout.xtask(&[&["judge", "p2178", "my attempt.rs"], flags].concat());
    judge(&["--all"]).is(1, &["AC  gen-open ", "WA  gen-stairs", "AC  gen-widest-frontier "]);
    judge(&["--test", "gen-stairs"]).is(1, &["failed 1 of 1"]);
    judge(&["--test", "gen-open"]).is(0, &["passed 1 of 1"]);
    judge(&["--test", "gen-*n*"]).is(0, &["passed 4 of 4"]);
    judge(&["--test", "nonesuch"]).is(2, &["no test `nonesuch`"]);
}

#[test]
fn an_overflow_is_reported_with_its_line() {
    let checkout = Checkout::with_case("x\n", "400\n");
    for sum in ["big + big", "[big, big].iter().sum::<u8>()"] {
        let code = format!(
            "fn main() {{\nlet big = std::hint::black_box(200u8);\nprintln!(\"{{}}\", {sum});\n}}"
        );
        checkout
            .write("a.rs", &code)
            .write("src/bin/p1.rs", &code)
            .write("src/bin/p2.rs", "unfinished");
        checkout.xtask(&["judge", "p1", "a.rs"]).is(1, &["overflow at a.rs:3:", "attempt to add"]);
        checkout.xtask(&["judge", "p1"]).is(1, &["overflow at src/bin/p1.rs:3:"]);
    }
    checkout.write("src/bin/p2.rs", "fn main() {}").xtask(&["judge", "p2"]).is(2, &["no tests"]);
}

#[test]
fn wrong_calls_and_compile_errors_are_told_apart() {
    let checkout = Checkout::with_case("x\n", "4\n");
    checkout.write("a.rs", "fn main() { nonesuch() }").write("a.rb", "").write("a.cpp", "");
    checkout.xtask(&["judge", "p1", "a.rs"]).is(1, &["CE", "cannot find function `nonesuch`"]);
    checkout.xtask(&["judge", "p1"]).is(2, &["no src/bin/p1.rs"]);
    checkout.xtask(&["judge", "p1", "lost.rs"]).is(2, &["lost.rs"]);
    checkout.xtask(&["judge", "p1", "a.rb"]).is(2, &["after `--`"]);
    checkout
        .xtask(&["judge", "p1", "--", "no-such-program"])
        .is(2, &["cannot run \"no-such-program\""]);
    checkout.xtask(&["judge", "p1", "a.rs", "--time-limit", "NaN"]).is(2, &["time limit"]);
    let mut without_compilers = checkout.command(env!("CARGO_BIN_EXE_boj"));
    without_compilers.env("PATH", "").env("CARGO", env!("CARGO")).args(["judge", "p1", "a.cpp"]);
    Reply::of(&mut without_compilers).is(2, &["cannot run `g++`"]);
}

#[test]
fn case_files_may_be_saved_any_way_but_not_by_halves() {
    let checkout = Checkout::with_case("\u{feff}5\u{a0}17\r\n", "");
    let utf_16: Vec<u8> = "\u{feff}4\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    checkout.write("tests/cases/p1/only.out", utf_16).write("a.rs", plain("p12851"));
    checkout.xtask(&["judge", "p1", "a.rs"]).is(0, &["AC: "]).lacks("note");
    let wants_clean = r#"fn main() {
        assert_eq!(std::io::read_to_string(std::io::stdin()).unwrap(), "5\n17\n");
        print!("4 2");
    }"#;
    for saved in ["\u{feff}5\r\n17", "5\r17\r"] {
        checkout.write("tests/cases/p1/only.in", saved).write("c.rs", wants_clean);
        checkout.xtask(&["judge", "p1", "c.rs"]).is(0, &["AC"]);
    }
    checkout
        .write("tests/cases/p1/sample-2.in", "1")
        .xtask(&["judge", "p1", "a.rs"])
        .is(2, &["sample-2.out"]);
}

#[test]
fn the_limits_file_sets_the_comparison_for_judge_and_bundle() {
    let checkout = Checkout::with_case("in\n", "0.5\n");
    let checker = r#"fn main() {
        let texts: Vec<_> = std::env::args().skip(2).map(|path| std::fs::read_to_string(path).unwrap()).collect();
        if texts == ["in\n", "0.5\n", "0.5\n"] { return; }
        assert_eq!(texts, ["in\n", "0.501\n", "0.5\n"]);
        println!("my reason");
        std::process::exit(std::env::args().nth(1).unwrap().parse().unwrap());
    }"#;
    checkout.write("src/bin/p1.rs", saying("0.501")).write("check.rs", checker);
    Reply::of(checkout.command("rustc").args(["check.rs", "--out-dir", "tests/cases/p1"]))
        .is(0, &[]);
    for (limits, code, phrase) in [
        ("", 1, "found \"0.501\""),
        ("\u{feff}tolerance = 0.01\r\n", 0, "passed 1 of 1"),
        ("tolerance = 1e-6", 1, "found \"0.501\""),
        ("checker = ['./check', '0']", 0, "passed 1 of 1"),
        ("checker = ['./check', '1']", 1, "my reason"),
        ("checker = ['./check', '3']", 2, "the checker failed"),
        ("checker = []", 2, "must name a program"),
        ("time = 1", 2, "unknown field `time`"),
    ] {
        checkout.write("tests/cases/p1/limits.toml", limits);
        checkout.xtask(&["judge", "p1", "src/bin/p1.rs"]).is(code, &[phrase]);
        checkout.xtask(&["bundle", "p1"]).is(code, &[phrase]);
    }
}

#[test]
fn the_layout_is_compared_as_the_judge_does() {
    let checkout = Checkout::with_case("", "1 2\n3\n");
    for (text, code) in [("1 2 \r\n3\n\n", 0), ("1\n2 3", 0), ("\n1 2\n3", 1), ("1  2\n3", 1)] {
        checkout.write("src/bin/p1.rs", saying(text));
        checkout
            .xtask(&["judge", "p1", "src/bin/p1.rs"])
            .is(code, &[["AC: ", "PE: line 1"][code as usize]]);
    }
    checkout
        .write("tests/cases/p1/limits.toml", "judge = 'codeforces'")
        .xtask(&["judge", "p1"])
        .is(0, &["AC: "]);
}

#[test]
fn case_may_be_ignored_but_whole_numbers_must_be_equal() {
    let checkout = Checkout::with_case("", "YES 1000000\n");
    for (limits, code, phrase) in [
        ("tolerance = 1e-4", 1, "put `ignore_case = true`"),
        ("ignore_case = true", 1, "found \"1000001\""),
        ("ignore_case = true\ntolerance = 1e-4", 1, "found \"1000001\""),
    ] {
        checkout.write("a.rs", saying("Yes 1000001")).write("tests/cases/p1/limits.toml", limits);
        checkout.xtask(&["judge", "p1", "a.rs"]).is(code, &[phrase]);
    }
}

#[test]
fn an_odd_space_in_an_answer_may_be_meant() {
    let checkout = Checkout::with_case("", "a\u{3000}b\n");
    for (text, code) in [("a\u{3000}b\n", 0), ("a b\n", 0), ("a\u{a0}b\n", 1)] {
        checkout.write("a.rs", saying(text)).xtask(&["judge", "p1", "a.rs"]).is(code, &[]);
    }
}

#[test]
fn a_stray_file_is_named_and_a_case_may_have_no_answer() {
    let checkout = Checkout::with_case("", "1");
    checkout.write("a.rs", saying("1")).write("tests/cases/p1/2.in.txt", "");
    checkout.xtask(&["judge", "p1", "a.rs"]).is(0, &["2.in.txt is not used"]);
    checkout.write("tests/cases/p1/checker.c", "").write("tests/cases/p1/ref.c", "");
    checkout.xtask(&["judge", "p1", "a.rs"]).is(0, &["checker.c is not used", "ref.c is not used"]);
    checkout
        .write("tests/cases/p1/max.in", "9")
        .xtask(&["judge", "p1", "a.rs"])
        .is(0, &["1 of 2 answers were not checked"]);
    checkout
        .write("tests/cases/p1/max.ans", "2")
        .xtask(&["judge", "p1", "a.rs"])
        .is(1, &["WA  max"]);
}

#[test]
fn an_attempt_sees_neither_cargo_nor_the_users_folder() {
    let checkout = Checkout::with_case("", "1");
    checkout.write("a.rs", r#"fn main() { env!("CARGO_PKG_NAME"); print!("1") }"#);
    checkout.xtask(&["judge", "p1", "a.rs"]).is(1, &["CE", "CARGO_PKG_NAME"]);
    checkout
        .write("a.rs", r#"fn main() { std::fs::write("output.txt", "").unwrap(); print!("1") }"#);
    checkout.write("output.txt", "mine").xtask(&["judge", "p1", "a.rs"]).is(0, &["AC"]);
    assert_eq!(checkout.read("output.txt"), "mine");
}

#[test]
fn an_escape_is_shown_as_text() {
    let checkout = Checkout::with_case("", "1");
    for code in [
        r#"fn main() { panic!("\x1b[2J attempt to add with overflow") }"#,
        r#"compile_error!("\x1b[2J");"#,
    ] {
        let reply = checkout.write("a.rs", code).xtask(&["judge", "p1", "a.rs"]).is(1, &["[2J"]);
        assert!(!(reply.stdout + &reply.stderr).contains('\x1b'));
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let reply =
        Reply::of(Checkout::real().xtask_command(&["judge", "1697", "--all"]).stdout(writer));
    assert_eq!(reply.is(141, &[]).stderr, "");
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_no_fault_of_the_attempt() {
    let checkout = Checkout::with_case("", "1");
    let mut judge = checkout.write("a.rs", saying("1")).xtask_command(&["judge", "p1", "a.rs"]);
    let lost = checkout.root.join("lost");
    Reply::of(judge.env("TMPDIR", &lost).env("TMP", &lost)).is(2, &["lost"]);
}
