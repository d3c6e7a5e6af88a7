//! `--package`, on the two small ones in `xtask/tests/packages`.

use crate::checkout::{Checkout, Reply, on_numbers, printing};

const SUM: &str = "xtask/tests/packages/sum";
const SPLIT: &str = "xtask/tests/packages/split";

fn with_packages() -> Checkout {
    let checkout = Checkout::empty();
    checkout.copy("xtask/tests/packages");
    checkout
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_flat_package_gives_a_small_counterexample_with_nothing_to_write() {
    let checkout = with_packages();
    let files = || std::fs::read_dir(checkout.root.join(SUM)).unwrap().count();
    let (before, attempt) = (files(), format!("{SUM}/rejected_int.cpp"));
    let said = [
        "WA: ",
        "checked against the package's validator.cpp",
        "from the package's correct.cpp, and the package's correct_short.py agrees",
    ];
    let reply = checkout
        .stress_to_the_end(&["sum", &attempt, "--package", SUM, "--save", "mine"])
        .is(1, &said)
        .lacks("total +=");
    assert!(reply.stdout.starts_with("3\n"), "{}", reply.stdout);
    assert_eq!(
        (files(), std::fs::read_dir(checkout.root.join("tests/cases/sum")).unwrap().count()),
        (before, 2)
    );

    let mut judge = checkout.xtask_command(&[
        "judge",
        "sum",
        "xtask/tests/packages/sum/correct.cpp",
        "--test",
        "package/generator-1",
    ]);
    Reply::of(judge.env("BOJ_PACKAGES", "xtask/tests/packages")).is(
        0,
        &[
            "from BOJ_PACKAGES",
            "AC: ",
            "checked by the package's correct_short.py",
            "limits 1 s and 128 MB",
        ],
    );
}

#[test]
fn the_format_is_printed_with_no_compiler() {
    let checkout = with_packages();
    let mut input = checkout.xtask_command(&["input", "9", "--package", SUM, "--format"]);
    let format = Reply::of(input.env("CXX", "no-such-compiler")).is(0, &[]).stdout;
    assert_eq!(format, "N\nA[N]\n\n1 ≤ N ≤ 100000\n1 ≤ A ≤ 1000000000\nA ≠ 13\n");
    checkout.write("tests/cases/p9/format.txt", "n\n1 ≤ n ≤ 9\n");
    checkout.xtask(&["input", "9", "--package", SUM, "--format"]).is(0, &["1 ≤ n ≤ 9"]);
    checkout.xtask(&["input", "9", "--package", "src"]).is(2, &["not a package"]);
}

#[test]
fn a_format_is_not_used_without_the_validator_that_it_was_made_from() {
    let checkout = Checkout::empty();
    let validator = Checkout::real().read(&format!("{SUM}/validator.cpp"));
    // There is no testlib.h here.
    checkout
        .write("p/validator.cpp", validator)
        .write("p/1.in", "1\n5\n")
        .write("p/correct.rs", printing("v[1]"))
        .write("a.rs", printing("5"));
    checkout
        .xtask(&["judge", "1", "a.rs", "--package", "p"])
        .is(0, &["validator.cpp is left out too", "passed 1 of 1"]);
}

#[test]
fn a_reference_must_earn_trust() {
    let checkout = Checkout::with_format("n/1 ≤ n ≤ 9", ["1", "1"]);
    checkout
        .write("p/correct_1.rs", printing("0"))
        .write("p/correct_2.rs", printing("v[0].min(8)"))
        .write("p/correct_3.rs", printing("v[0] + 0"))
        .write("p/correct_4.cs", "")
        .write("p/generator.rs", "broken secret")
        .write("a.rs", printing("v[0]"));
    let notes = [
        "correct_1.rs is no reference, as it gets sample-1 wrong",
        "correct_4.cs is left out",
        "generator.rs is left out",
        "correct_2.rs and the package's correct_3.rs give different answers there",
    ];
    checkout.xtask(&["judge", "p1", "a.rs", "--package", "p"]).is(0, &notes).lacks("secret");
}

#[test]
fn slowness_counts_only_where_the_reference_is_in_time() {
    let checkout = Checkout::empty();
    let slow = on_numbers("while std::hint::black_box(true) {}");
    checkout
        .write("p/metadata.yaml", "timeLimitMs: 100")
        .write("p/1.in", "1")
        .write("p/1.out", "1")
        .write("a.rs", &slow);
    let judge = |reference: &str| {
        checkout.write("p/correct.rs", reference).xtask(&["judge", "1", "a.rs", "--package", "p"])
    };
    judge(&printing("1")).is(1, &["TLE: "]);
    judge(&on_numbers("let start = std::time::Instant::now(); while start.elapsed().as_millis() < 900 {} print!(\"1\")"))
        .is(2, &["the package's correct.rs is too slow there as well"])
        .lacks("TLE");
}

#[test]
#[ignore = "needs g++"]
fn a_long_list_is_not_excused_as_many_test_cases() {
    let checkout = with_packages();
    let validator =
        "#include \"testlib.h\"\nint main() { registerValidation();
        int n = inf.readInt(3, 5000); inf.readEoln();
        for (int i = 0; i < n; i++) { int x = inf.readInt(1, 9); inf.readEoln(); } inf.readEof(); }";
    checkout
        .write("xtask/tests/packages/p/validator.cpp", validator)
        .write("xtask/tests/packages/p/metadata.yaml", "timeLimitMs: 100")
        .write("xtask/tests/packages/p/correct.rs", printing("1"))
        .write("a.rs", on_numbers("while std::hint::black_box(v[0] > 4000) {} print!(\"1\")"));
    checkout
        .xtask(&[
            "judge",
            "1",
            "a.rs",
            "--package",
            "xtask/tests/packages/p",
            "--test",
            "gen-largest-1",
        ])
        .is(1, &["TLE: "]);
}

#[test]
#[ignore = "needs python3"]
fn an_icpc_package_brings_its_tests_and_validators() {
    let checkout = with_packages();
    let judge = |file: &str| {
        checkout.xtask(&[
            "judge",
            "split",
            &format!("{SPLIT}/submissions/{file}"),
            "--package",
            SPLIT,
        ])
    };
    judge("accepted/one.py").is(0, &["AC: passed 2 of 2"]);
    judge("wrong_answer/halves.py").is(1, &["WA  package/secret/odd/1", "the sum must be 7"]);
    checkout
        .write("a.in", "1")
        .xtask(&["input", "split", "--package", SPLIT, "--check", "a.in"])
        .is(1, &["bounds.py refuses it"]);
    checkout.write(&format!("{SPLIT}/output_validator/build"), "");
    judge("accepted/one.py")
        .is(2, &["has a build or run script", "2 of 2 answers could not be judged"]);
}

#[test]
fn an_icpc_package_with_no_output_validator_compares_as_its_flags_say() {
    let checkout = Checkout::empty();
    checkout
        .write("p/data/sample/1.in", "1")
        .write("p/data/sample/1.ans", "YES 0.5")
        .write("a.rs", on_numbers(r#"print!(" yes  0.51")"#));
    for (about, code, phrase) in [
        ("validator_flags: float_tolerance 0.1", 0, "AC: "),
        ("validator_flags: case_sensitive float_tolerance 0.1", 1, "found \"yes\""),
        ("", 1, "found \"0.51\""),
        ("validation: custom interactive", 2, "we cannot obey its type `interactive`"),
        ("limits: [", 2, "problem.yaml"),
    ] {
        checkout
            .write("p/problem.yaml", about)
            .xtask(&["judge", "1", "a.rs", "--package", "p"])
            .is(code, &[phrase]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_script_that_was_a_reference_can_be_the_attempt_next() {
    let checkout = Checkout::empty().with_own_target();
    checkout.write("p/1.in", "1").write("p/1.out", "1");
    checkout.write("p/correct_1.py", "print(1)").write("p/correct_2.py", "print(2 - 1)");
    for attempt in ["p/correct_1.py", "p/correct_2.py", "p/correct_1.py"] {
        checkout.xtask(&["judge", "1", attempt, "--package", "p"]).is(0, &["AC: "]);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_validators_many_test_cases_prove_nothing_unless_one_alone_is_too_slow() {
    let checkout = with_packages();
    let validator = "#include \"testlib.h\"\nint main() { registerValidation();
        int t = inf.readInt(1, 200); inf.readEoln();
        for (int i = 0; i < t; i++) {
            int n = inf.readInt(1, 2000); inf.readEoln();
            for (int j = 0; j < n; j++) { int x = inf.readInt(1, 9); inf.readEoln(); } }
        inf.readEof(); }";
    let lengths = |is_endless: &str| {
        on_numbers(&format!(
            "let mut at = 1; while at < v.len() {{ let n = v[at] as usize;
             while std::hint::black_box({is_endless}) {{}}
             println!(\"{{n}}\"); at += n + 1; }}"
        ))
    };
    let package = "xtask/tests/packages/p";
    checkout
        .write(&format!("{package}/validator.cpp"), validator)
        .write(&format!("{package}/metadata.yaml"), "timeLimitMs: 200")
        .write(&format!("{package}/correct.rs"), lengths("false"));
    let judge = |is_endless: &str| {
        let args = ["judge", "1", "a.rs", "--package", package, "--test", "gen-largest-4"];
        checkout.write("a.rs", lengths(is_endless)).xtask(&args)
    };
    judge("v.len() > 20_000").is(2, &["only a validator allows so many"]).lacks("TLE");
    judge("n > 1000").is(1, &["TLE gen-largest-4", "t = 1,"]);
}
