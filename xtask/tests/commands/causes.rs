//! The line that is named for a TLE or an MLE, and the warnings beside a failure.

use crate::checkout::{Checkout, Reply};

fn judge(file: &str, code: &str, limits: [&str; 2]) -> Reply {
    let checkout = Checkout::with_case("", "1");
    checkout.write(file, code).xtask(&[&["judge", "p1", file], &limits[..]].concat())
}

/// Asserts that most of an endless run is put down to this line.
fn assert_slow_line(file: &str, code: &str, line: usize) {
    let said =
        judge(file, code, ["--time-limit", "0.5"]).is(1, &["TLE: "]).lacks("expected").stdout;
    let first = said.split_once("where the time goes:\n").expect(&said).1.lines().next().unwrap();
    let text = code.lines().nth(line - 1).unwrap().trim();
    assert!(first.ends_with(&format!("% {file}:{line}: {text}")), "{said}");
}

#[cfg(unix)]
fn assert_large_line(file: &str, code: &str, phrase: &str) {
    judge(file, code, ["--memory-limit", "200"]).is(1, &["MLE: ", phrase]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs gcc and g++"]
fn in_c_and_cpp_a_librarys_time_and_memory_go_to_the_line_that_called_it() {
    let c = "#include <string.h>\nchar text[1 << 20]; volatile long sum;\nint main() { memset(text, 1, 999999);
        for (;;) { text[0] = sum | 1;\nsum += strlen(text);\n} }";
    assert_slow_line("a.c", c, 5);
    let cpp = "#include <vector>\nint main() { std::vector<int> all(999999); for (;;) {
        all.insert(all.begin(), 1);\nall.pop_back(); } }";
    assert_slow_line("a.cpp", cpp, 3);
    let queue = "#include <queue>\nint main() { std::queue<int> all; for (;;)\nall.push(1);\n}";
    assert_large_line("a.cpp", queue, "of the memory is taken at a.cpp:3: all.push(1);");
    let recursion =
        "volatile int sum;\nvoid walk(int depth) { volatile char frame[200]; frame[0] = 1;
        if (depth >= 0) walk(depth + 1);\nsum += frame[0]; }\nint main() { walk(0); }";
    assert_large_line("a.c", recursion, "deep recursion through a.c:3");
}

#[cfg(target_os = "linux")]
#[test]
fn in_rust_the_slow_line_is_named() {
    let code =
        "fn main() { let mut all = vec![0; 999_999]; loop {\nall.insert(0, 1);\nall.pop(); } }";
    assert_slow_line("a.rs", code, 2);
}

#[test]
#[ignore = "needs a JDK"]
fn in_java_the_slow_line_is_named() {
    let code = "class Main { public static void main(String[] a) { String text = new String(new char[99999]);
        while (true) {\ntext = text.replace('a', 'b').concat(\"a\").substring(1);\n} } }";
    assert_slow_line("Main.java", code, 3);
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn in_python_the_slow_line_and_the_large_line_are_named() {
    assert_slow_line(
        "a.py",
        "all = list(range(99999))\nwhile True:\n    found = -1 in all\n    found += 1",
        3,
    );
    assert_large_line(
        "a.py",
        "all = []\nwhile True:\n    all.append([0] * 1000)",
        "taken at a.py:3",
    );
}

#[test]
#[ignore = "needs gcc"]
fn only_a_warning_that_means_a_bug_is_shown() {
    let code =
        "#include <stdio.h>\nint main() { int seen[2] = {0}; unsigned n = 2; scanf(\"%u\", &n);
        for (int at = 0; at < n; at++)\nseen[at] == 1;\nprintf(\"%d\", seen[0]); }";
    let checkout = Checkout::with_case("", "1");
    checkout.write("a.c", code);
    for command in [&["judge", "p1", "a.c"][..], &["run", "p1", "a.c", "--test", "only"]] {
        let reply = checkout
            .xtask(command)
            .is(1, &["the compiler warns at a.c:4: statement with no effect"]);
        assert_eq!((reply.stdout + &reply.stderr).matches("warns").count(), 1);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn a_close_call_is_said_with_its_slowest_line() {
    let code =
        "import time\nwhile time.process_time() < 1.1:\n    total = sum(range(99999))\nprint(1)";
    let said = judge("a.py", code, ["--time-limit", "2"]).is(0, &[]).stdout;
    assert!(said.contains("Close call: only took 1.") && said.contains("at a.py:3"), "{said}");
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn reading_line_by_line_gets_a_note_with_the_cure() {
    let checkout = Checkout::with_case(&"1\n".repeat(1_000_000), "1");
    checkout.write("a.py", "for _ in range(1000000):\n    line = input()\nprint(line)");
    checkout
        .xtask(&["judge", "p1", "a.py", "--time-limit", "100"])
        .is(0, &["line by line", "a.py:2", "sys.stdin.readline"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs pypy3 and python3"]
fn for_pypy_the_slow_line_is_measured_in_cpython_and_the_report_says_so() {
    let code = "all = list(range(99999))\nwhile True:\n    found = -1 in all\n    found += 1";
    Checkout::with_case("", "1")
        .write("a.py", code)
        .xtask(&["judge", "p1", "a.py", "--lang", "pypy", "--time-limit", "0.5"])
        .is(1, &["where the time goes (as measured in Python 3):", "% a.py:3: found = -1 in all"]);
}
