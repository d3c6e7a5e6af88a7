//! `stress` on problems that have no generator.

use crate::checkout::{apply, Checkout};

fn solution(body: &str) -> String {
    format!("#![allow(unused_imports)]\nuse boj::{{io::*, search::*}}; use proconio::input;\nfn main() {{ run(|input, output| {{\n{body}\n}}) }}")
}

/// A solution that reads by lines, as Python and Java do. `line()` gives the next one's numbers.
fn by_lines(body: &str) -> String {
    format!("#![allow(unused)] fn main() {{ let mut lines = std::io::stdin().lines().map(Result::unwrap);
        let mut line = || lines.next().map(|line| line.split(' ').map(|x| x.parse().unwrap()).collect::<Vec<i64>>()); {body} }}")
}

fn checkout(body: &str, sample: [&str; 2]) -> Checkout {
    let checkout = Checkout::with_library();
    checkout.add_problem("readers", &solution(body), sample);
    checkout
}

/// The right solution passes, and the mistake is shrunk to `smallest`, in which `/` is a line break.
fn assert_found(
    body: &str,
    sample: [&str; 2],
    reference: &str,
    mistake: (&str, &str),
    smallest: &[&str],
) {
    let checkout = checkout(body, sample);
    checkout.write("trusted.rs", reference);
    let stress = |seconds| {
        checkout.xtask(&[
            "stress",
            "readers",
            "--ref",
            "trusted.rs",
            "--seed",
            "1",
            "--seconds",
            seconds,
        ])
    };
    stress("1").is(0, &["no failure", " largest"]).lacks("never reached");
    checkout.write("src/bin/readers.rs", solution(&apply(body, &[mistake])));
    let found = stress("60").is(1, &["WA", "no step helped"]).stdout.trim_end().replace('\n', "/");
    assert!(smallest.contains(&found.as_str()), "{found}");
}

const GRID: &str = r#"input! { from &mut *input, w: with number("M", 2..=200), h: with number("N", 2..=200), tray: with number_grid(h, w, -1..=1, -1) }
    promise("a tomato is ripe", || !tray.find_all(1).is_empty());
    writeln!(output, "{}", tray.find_all(1).len());"#;

#[test]
fn a_grid_with_a_promise() {
    let reference = by_lines("let size = line().unwrap(); let cells: Vec<_> = (0..size[1]).flat_map(|_| line().unwrap()).collect();
        assert!(cells.contains(&1)); print!(\"{}\", cells.iter().filter(|&&x| x == 1).count())");
    let mistake = ("tray.find_all(1).len()", "tray.find_all(1).len().min(3)");
    assert_found(GRID, ["3 2/0 0 0/0 0 1", "1"], &reference, mistake, &["2 2/1 1/1 1"]);
}

#[test]
fn several_cases_of_edges_that_share_a_name() {
    let body = r#"input! { from &mut *input, t: with number("T", 1..=50) }
        for _ in 0..t {
            input! { from &mut *input, n: with number("N", 2..=1000), m: with number("M", 1..=1000) }
            let mut sum = 0;
            for _ in 0..m { input! { from &mut *input, a: with number("v", 1..=n), b: with number("v", 1..=n) } sum += a * b; }
            writeln!(output, "{sum}");
        }"#;
    let reference = by_lines(
        "for _ in 0..line().unwrap()[0] { let m = line().unwrap()[1];
        println!(\"{}\", (0..m).map(|_| line().unwrap().iter().product::<i64>()).sum::<i64>()) }",
    );
    let mistake = ("a * b", "if a == 3 && b == 3 { 0 } else { a * b }");
    assert_found(body, ["1/4 2/1 2/2 3", "8"], &reference, mistake, &["1/3 1/3 3"]);
}

#[test]
fn a_square_table_that_is_read_in_loops() {
    let body = r#"input! { from &mut *input, n: with number("N", 1..=100) }
        for _ in 0..n { let mut sum = 0; for _ in 0..n { input! { from &mut *input, x: with number("x", -9..=9) } sum += x; } writeln!(output, "{sum}"); }"#;
    let reference = by_lines(
        "for _ in 0..line().unwrap()[0] { println!(\"{}\", line().unwrap().iter().sum::<i64>()) }",
    );
    assert_found(
        body,
        ["2/1 2/3 4", "3/7"],
        &reference,
        ("sum += x", "sum += x.max(-6)"),
        &["1/-7"],
    );
}

#[test]
fn lines_to_the_end() {
    let body = r#"while !input.at_end() { input! { from &mut *input, a: with number("A", 1..=9), b: with number("B", 1..=9) } writeln!(output, "{}", a + b); }"#;
    let reference =
        by_lines("while let Some(pair) = line() { println!(\"{}\", pair[0] + pair[1]) }");
    assert_found(body, ["1 1/2 3", "2/5"], &reference, ("a + b", "(a + b).min(17)"), &["9 9"]);
}

#[test]
fn two_words() {
    let body = r#"input! { from &mut *input, a: with word("A", "xyz", 1..=1000), b: with word("B", "xyz", 1..=1000) }
        writeln!(output, "{}", a.contains(&b));"#;
    let reference = "fn main() { let mut lines = std::io::stdin().lines().map(Result::unwrap);
        print!(\"{}\", lines.next().unwrap().contains(&lines.next().unwrap())) }";
    let smallest = ["xy/y", "yx/x", "xz/z", "zx/x"];
    assert_found(body, ["xyz/xy", "true"], reference, ("contains", "starts_with"), &smallest);
}

const SUM: &str = r#"input! { from &mut *input, n: with number("N", 1..=100_000), values: with list(n, number("A", 0..=1_000_000i64)) }
    writeln!(output, "{}", values.iter().sum::<i64>());"#;
const SUM_SAMPLE: [&str; 2] = ["2/3 4", "7"];

#[test]
fn with_no_reference_it_finds_what_needs_no_answer() {
    let checkout = checkout(SUM, SUM_SAMPLE);
    let stress = |edits, seconds| {
        checkout.write("src/bin/readers.rs", solution(&apply(SUM, edits)));
        checkout.write("tests/cases/readers/limits.toml", "memory_mb = 32").xtask(&[
            "stress",
            "readers",
            "--seed",
            "1",
            "--seconds",
            seconds,
        ])
    };
    stress(&[], "1").is(0, &["answers were not checked", "N 1..100000 of 1..100000"]);
    stress(&[("i64", "i32")], "2")
        .is(1, &["overflow at readers.rs:5:", "answers were not checked"]);
    assert_eq!(
        stress(&[("sum::<i64>()", "sum::<i64>() + values[1] * 0")], "60").is(1, &["RE: "]).stdout,
        "1\n0\n"
    );
    let hungry = "if n == 100_000 { std::hint::black_box(vec![1u8; 40 << 20]); } writeln!";
    stress(&[("writeln!", hungry)], "2").is(1, &["MLE: "]);
}

#[test]
fn a_promise_that_chance_breaks_does_not_keep_the_counts_from_their_bounds() {
    let body = r#"input! { from &mut *input, n: with number("N", 2..=2000), m: with number("M", 1..=20_000) }
        for _ in 0..m { input! { from &mut *input, a: with number("a", 1..=n), b: with number("b", 1..=n) } promise("no loops", || a != b); }
        writeln!(output, "{n}");"#;
    let checkout = checkout(body, ["3 2/1 2/2 3", "3"]);
    for seed in ["1", "2", "3", "4", "5", "6"] {
        let input = checkout
            .xtask(&["input", "readers", "--size", "largest", "--seed", seed])
            .is(0, &[])
            .stdout;
        assert!(input.starts_with("2000 20000\n"));
    }
}

#[test]
fn the_solution_or_a_file_beside_the_cases_is_the_reference() {
    let checkout = checkout(SUM, SUM_SAMPLE);
    let right = by_lines("line(); print!(\"{}\", line().unwrap().iter().sum::<i64>())");
    checkout.write("wrong.rs", right.replace("iter()", "iter().take(3)"));
    assert_eq!(
        checkout.xtask(&["stress", "readers", "wrong.rs", "--seed", "1"]).is(1, &["WA"]).stdout,
        "4\n0 0 0 1\n"
    );
    checkout.xtask(&["judge", "readers", "wrong.rs"]).is(0, &["passed 1 of 1"]);
    checkout
        .write("tests/cases/readers/reference.rs", &right)
        .xtask(&["judge", "readers"])
        .is(0, &["passed 101 of 101"]);
    checkout.xtask(&["judge", "readers", "wrong.rs"]).is(1, &["WA  gen-"]);

    checkout.write("tests/cases/readers/generator.rs", "fn main() { print!(\"5\\n9 9 9 9 9\") }");
    let reply =
        checkout.xtask(&["stress", "readers", "wrong.rs"]).is(1, &["only the stated promises"]);
    assert_eq!(reply.stdout, "4\n0 0 0 1\n");
    assert_eq!(
        checkout.read(reply.stderr.split_once("own input is in ").unwrap().1.trim()),
        "5\n9 9 9 9 9\n"
    );
}

#[test]
fn a_reference_that_fails_accuses_nobody() {
    let checkout = checkout(SUM, SUM_SAMPLE);
    let with_reference =
        |body: &str| checkout.write("tests/cases/readers/reference.rs", by_lines(body));
    with_reference("line(); let all = line().unwrap(); assert!(all.len() > 1); print!(\"{}\", all.iter().sum::<i64>())");
    checkout
        .xtask(&["stress", "readers", "--seconds", "1", "--seed", "1"])
        .is(2, &["no failure", "the reference failed on"]);
    checkout.xtask(&["judge", "readers"]).is(2, &["the reference failed on"]);
    with_reference("print!(\"8\")")
        .xtask(&["stress", "readers"])
        .is(2, &["reference.rs, gets sample-1 wrong"]);
}

#[test]
fn a_solution_that_leaves_early_is_shown_the_whole_input() {
    let right = by_lines("line(); print!(\"{}\", line().unwrap().iter().sum::<i64>())");
    let between = |deed: &str| {
        apply(
            SUM,
            &[(
                ", values:",
                &format!(" }} if n == 1 {{ {deed} }} input! {{ from &mut *input, values:"),
            )],
        )
    };
    for (deed, verdict) in [("return writeln!(output, \"-1\");", "WA: "), ("panic!()", "RE: ")] {
        let checkout = checkout(&between(deed), SUM_SAMPLE);
        let reply =
            checkout.write("right.rs", &right).stress_to_the_end(&["readers", "--ref", "right.rs"]);
        assert_eq!(reply.is(1, &[verdict]).stdout, "1\n0\n");
    }
    // Nor is a right attempt given half of one.
    let checkout = checkout(&between("return;"), SUM_SAMPLE);
    checkout
        .write("right.rs", &right)
        .write("again.rs", right + " ")
        .stress(&["readers", "again.rs", "--ref", "right.rs"])
        .is(0, &[]);
}

/// One solution with many shapes, as each takes a build.
#[test]
fn the_readers_tell_kinds_bounds_decimals_and_empty_lists() {
    let body = r#"input! { from &mut *input, h: with number("H", 1..=2000), w: with number("W", 1..=2000), _g: with char_grid(h, w, ".#", b'#') }
        input! { from &mut *input, l: with number("l", -9..=9), _r: with number("r", l..=9), _x: with number("x", 0.001..=10.0), q: with number("Q", 1..=20_000) }
        for _ in 0..q {
            input! { from &mut *input, kind: with number("kind", 1..=4) }
            if kind == 1 { input! { from &mut *input, _s: with word("S", "ab", 1..=50) } }
            if kind == 4 { input! { from &mut *input, _a: with number("a", 1..=h), _b: with number("b", 0..=w - 1) } }
        }
        input! { from &mut *input, n: with number("N", 1..=9usize) }
        for i in 1..=n { input! { from &mut *input, _row: with list(i, number("t", 0..=n * n)) } }
        input! { from &mut *input, k: with number("K", 0..=5_000_000), _v: with list(k, number("V", 0..=9)) }
        writeln!(output, "{l}");"#;
    let checkout = checkout(body, ["1 2/.#/1 2 0.5 3/1 ab/2/4 1 0/3/1/2 3/4 5 6/2/7 8", "1"]);
    let input = |size, seed: u32| {
        checkout
            .xtask(&["input", "readers", "--size", size, "--seed", &seed.to_string()])
            .is(0, &[])
            .stdout
    };
    let largest = input("largest", 4);
    let lines: Vec<_> = largest.lines().collect();
    assert_eq!(
        [lines[0], lines[2001], lines[lines.len() - 2]],
        ["2000 2000", "-9 -9 0.001 20000", "5000000"]
    );
    assert!(["1 ", "2", "3", "4 "].iter().all(|kind| lines[2002..22_002]
        .iter()
        .filter(|line| line.starts_with(kind))
        .count()
        > 1000));
    assert!(lines[22_003..22_012].iter().map(|line| line.split(' ').count()).eq(1..=9));
    assert!(input("tiny", 0).ends_with("\n0\n\n"));
}

#[test]
fn a_rare_promise_is_kept_as_the_sample_keeps_it() {
    let body = r#"loop {
            input! { from &mut *input, n: with number("N", 0..=300) }
            if n == 0 { break; }
            input! { from &mut *input, edges: with list(n - 1, list(2, number("v", 1..=n))), map: with char_grid(n, n, ".#S", b'#') }
            let beside = |v: usize| edges.iter().filter(move |edge| edge.contains(&v)).map(move |edge| edge[0] + edge[1] - v);
            promise("a tree", || search(0..=n, [1], |v, next| next.extend(beside(v))).reachable().count() == n);
            promise("one start", || map.find_all(b'S').len() == 1);
            writeln!(output, "{n}");
        }"#;
    let checkout = checkout(body, ["3/1 2/3 2/S../.#./#../2/1 2/.S/../0", "3/2"]);
    let largest =
        checkout.xtask(&["input", "readers", "--size", "largest", "--seed", "2"]).is(0, &[]).stdout;
    assert!(largest.starts_with("300\n") && largest.ends_with("\n0\n"), "{largest:.99}");
}

#[test]
fn a_read_with_no_bounds_and_a_constant_refusal_are_named() {
    let checkout = checkout(SUM, SUM_SAMPLE);
    for (old, new, phrases) in [
        (r#"with number("N", 1..=100_000)"#, "usize", ["readers.rs:4 reads a token with no bounds", "--gen"]),
        ("writeln!", "input.line(); writeln!", ["readers.rs:5 reads a whole line", "--gen"]),
        ("from &mut *input,", "", ["from &mut *input", "--gen"]),
        ("writeln!", "promise(\"a rare sum\", || values == [3, 4] || values == [77_777]); if n > 2 { refuse(1, 2, 3) } writeln!", ["nearly every", "--gen"]),
    ] {
        checkout.write("src/bin/readers.rs", solution(&apply(SUM, &[(old, new)]))).xtask(&["stress", "readers", "--seconds", "1"]).is(2, &phrases);
    }
}

const LISTS_THAT_END_IN_MINUS_ONE: &str = r#"input! { from &mut *input, n: with number("N", 1..=500) }
    for _ in 0..n {
        input! { from &mut *input, mut sum: with number("t", 1..=100_000) }
        loop { input! { from &mut *input, p: with number("p", -1..=n) } if p == -1 { break } sum += p; }
        writeln!(output, "{sum}");
    }"#;

#[test]
fn readers_that_no_format_fits_still_give_whole_inputs() {
    let sample = ["3/10 -1/10 1 -1/4 1 2 -1", "10/11/7"];
    let right = by_lines(
        "for _ in 0..line().unwrap()[0] { let all = line().unwrap();
        assert_eq!(all.last(), Some(&-1)); println!(\"{}\", all.iter().sum::<i64>() + 1) }",
    );
    let checkout = checkout("", sample);
    let with = |edit| {
        let code = solution(&apply(LISTS_THAT_END_IN_MINUS_ONE, &[edit]));
        checkout.write("right.rs", &right).write("src/bin/readers.rs", code)
    };
    let args = ["readers", "--ref", "right.rs"];
    let found = with(("sum += p", "sum += p.min(2)")).stress_to_the_end(&args);
    let found = found.is(1, &["WA", "no step helped"]).stdout;
    let values = Vec::from_iter(found.split_whitespace());
    assert_eq!((values[0], values.len()), ("3", 8), "{found}");
    // The reference would crash on an input that stops there.
    with(("sum += p;", "sum += p; if n == 2 && sum % 2 == 0 { return }"))
        .xtask(&["stress", "readers", "--ref", "right.rs", "--seed", "1", "--seconds", "2"])
        .is(0, &["before it had read all", "warning: no format fits"]);
}

#[test]
fn words_fractions_and_grids_are_shrunk_where_no_format_fits() {
    let body = r#"while !input.at_end() {
        input! { from &mut *input, name: with word("name", "abc", 1..=20), x: with number("x", 0.5..=99.5) }
        loop { input! { from &mut *input, p: with number("p", -1..=9) } if p == -1 { break } }
        input! { from &mut *input, cells: with number_grid(2, 2, 0..=9, 0) }
        writeln!(output, "{}", x > 0.0 && name.len() + cells.find_all(7).len() > 0);
    }"#;
    let checkout = checkout(
        body,
        ["ab 1.5 3 4 -1/1 2/3 4/c 2.5 -1/0 0/0 0/a 1 5 -1/1 1/1 1", "true/true/true"],
    );
    let wrong = apply(
        body,
        &[("writeln!", "assert!(!name.contains('c') || cells.find_all(7).is_empty()); writeln!")],
    );
    checkout.write("src/bin/readers.rs", solution(&wrong));
    let found = checkout.stress_to_the_end(&["readers"]).is(1, &["RE", "no step helped"]).stdout;
    assert!(found.starts_with("c 0.5 -1\n") && found.lines().count() == 3, "{found}");
}

#[test]
fn a_count_that_fits_the_sample_only_by_chance_is_not_believed() {
    let body = r#"loop { input! { from &mut *input, x: with number("x", 0..=9) } if x == 0 { break } }
        writeln!(output, "0");"#;
    let checkout = checkout(body, ["4 5 6 0", "0"]);
    for seed in ["1", "2", "3", "4"] {
        let input = checkout.xtask(&["input", "readers", "--seed", seed]).is(0, &[]).stdout;
        assert_eq!(input.find('0'), Some(input.len() - 2), "{input}");
    }
}
