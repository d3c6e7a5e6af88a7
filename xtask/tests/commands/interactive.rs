//! Interactors, and programs that are written for testlib.

use crate::checkout::{Checkout, apply};
use crate::recipes::block;

const GUESSER: &str = r#"fn main() {
    let (mut low, mut high) = (1, 1000);
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        match std::io::stdin().lines().next().unwrap().unwrap().as_str() {
            "<" => high = guess - 1,
            ">" => low = guess + 1,
            _ => return,
        }
    }
}"#;

fn guessing_game(interactor: &str) -> Checkout {
    let checkout = Checkout::empty();
    for (file, text) in [
        ("limits.toml", &*block("docs/recipes.md", "toml")),
        ("interactor.py", interactor),
        ("sample-1.in", "300"),
        ("format.txt", &block("docs/recipes.md", "text")),
    ] {
        checkout.write(&format!("tests/cases/p1/{file}"), text);
    }
    checkout
}

#[test]
#[ignore = "needs python3"]
fn the_recipe_is_judged_stressed_and_bundled() {
    let checkout = guessing_game(&block("docs/recipes.md", "python"));
    checkout.write("a.rs", apply(GUESSER, &[("(1, 1000)", "(1, 999)")]));
    let found = checkout
        .stress_to_the_end(&["p1", "a.rs"])
        .is(1, &["WA: the interactor says", "attempt:    999\n  interactor: >"]);
    assert_eq!(found.stdout, "1000\n");
    std::fs::remove_file(checkout.root.join("tests/cases/p1/format.txt")).unwrap();
    checkout.write("a.rs", GUESSER).xtask(&["bundle", "p1", "a.rs"]).is(0, &["passed 1 of 1"]);

    for (old, new, code, phrase) in [
        (
            "println!(\"{guess}\")",
            "print!(\"{guess}\")",
            1,
            "TLE: the attempt and the interactor each wait for the other",
        ),
        ("println!(\"{guess}\");", "return;", 1, "WA: the attempt ended before"),
        ("\"<\" => high = guess - 1", "\"<\" => panic!()", 1, "RE: "),
        // It dies of the closed pipe, after the interactor has rejected it.
        ("\"<\" => high = guess - 1", "\"<\" => {}", 1, "WA: "),
        ("_ => return", "_ => loop {}", 1, "TLE: stopped after"),
    ] {
        checkout.write("a.rs", apply(GUESSER, &[(old, new)]));
        checkout
            .xtask(&["judge", "p1", "a.rs", "--test", "sample-1", "--time-limit", "0.2"])
            .is(code, &[phrase]);
    }
}

#[test]
#[ignore = "needs python3"]
fn an_interactor_may_be_slow_and_large_but_must_not_crash() {
    let judge = |interactor: &str| {
        guessing_game(interactor).write("a.rs", GUESSER).xtask(&[
            "judge",
            "p1",
            "a.rs",
            "--test",
            "sample-1",
            "--time-limit",
            "0.1",
            "--memory-limit",
            "16",
        ])
    };
    judge("big = [1] * 9**7\nsum(range(10**7))\ninput()\nprint('=')").is(0, &["AC"]);
    judge("input()\n1 / 0").is(2, &["the interactor crashed", "ZeroDivisionError"]);
    judge("import os\nos.abort()").is(2, &["the interactor failed"]);
}

/// It stands in for the real header, which is not ours to ship.
const TESTLIB: &str = "#include <stdio.h>\n#include <stdlib.h>\n#define quit(code, why) (fputs(why, stderr), exit(code))";

#[test]
#[ignore = "needs gcc"]
fn testlib_lies_beside_its_programs_and_has_exit_codes_of_its_own() {
    let checkout = Checkout::with_case("5 \n", "5\n");
    let checker = "#include \"testlib.h\"\nint main(int, char** files) { int n;
        if (fscanf(fopen(files[2], \"r\"), \"%d\", &n) != 1) quit(2, \"not a number\"); if (n != 5) quit(n, \"other\"); }";
    let strict = "#include \"testlib.h\"\nint main() { if (getchar() != '5' || getchar() != '\\n') quit(3, \"illegal\"); }";
    for (file, text) in [
        ("testlib.h", TESTLIB),
        ("checker.cpp", checker),
        ("validator.cpp", strict),
        ("limits.toml", "checker = ['checker.cpp']"),
    ] {
        checkout.write(&format!("tests/cases/p1/{file}"), text);
    }
    let judge = |output| checkout.xtask(&["judge", "p1", "--", "echo", output]);
    judge("5").is(0, &["AC"]).lacks("warning");
    judge("abc").is(1, &["WA: ", "not a number"]);
    judge("8").is(1, &["WA: "]);
    judge("3").is(2, &["the checker failed"]);
    checkout.write("a.in", "6").xtask(&["input", "p1", "--check", "a.in"]).is(1, &["illegal"]);

    // An interactor's log goes to the checker.
    let interactor = "#include \"testlib.h\"\nint main(int, char** files) { int n; scanf(\"%d\", &n); fprintf(fopen(files[2], \"w\"), \"%d\", n); }";
    checkout.write("tests/cases/p1/talk.cpp", interactor).write(
        "tests/cases/p1/limits.toml",
        "checker = ['checker.cpp']\ninteractor = ['talk.cpp']",
    );
    judge("5").is(0, &["AC"]);
    judge("1").is(1, &["WA: the checker says"]);
}
