//! PyPy, JavaScript and Kotlin, and the runtimes that are large before they run anything.

#[cfg(unix)]
use crate::checkout::Reply;
use crate::checkout::{Checkout, printing};

/// Starts a problem in a language, and uses its template as an attempt and as a reference.
fn assert_works(language: &str, file: &str, limits: &str, choice: &str) {
    let checkout = Checkout::empty();
    checkout.xtask(&["new", "1", "--lang", language]).is(0, &[file]);
    checkout
        .write("tests/cases/p1/sample-1.in", "7")
        .write("tests/cases/p1/sample-1.out", "7")
        .write("tests/cases/p1/limits.toml", "time_seconds = 1\nmemory_mb = 128");
    checkout.xtask(&["judge", "1", "--lang", language]).is(0, &["AC: ", limits]);
    checkout.xtask(&["bundle", "1", "--lang", language]).is(0, &["passed 1 of 1", choice]);
    checkout.write("tests/cases/p1/more.in", "8").write("a.rs", printing("7"));
    checkout.xtask(&["judge", "1", "a.rs", "--ref", file]).is(1, &["WA  more"]);
}

#[test]
#[ignore = "needs pypy3 and python3"]
fn pypy_is_judged() {
    assert_works("pypy", "src/bin/p1.py", "limits 5 s and 384 MB", "Choose PyPy3");
}

#[test]
#[ignore = "needs node"]
fn javascript_is_judged() {
    assert_works("js", "src/bin/p1.js", "limits 5 s and 256 MB", "Choose node.js");
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin_is_judged() {
    assert_works("kt", "src/bin/p1.kt", "limits 3 s and 272 MB", "Choose Kotlin (JVM)");
}

#[cfg(unix)]
#[test]
#[ignore = "needs pypy3 and python3"]
fn python_that_is_too_slow_is_tried_with_pypy_or_told_of_it() {
    let checkout = Checkout::with_case("", "1");
    checkout.write("a.py", "import sys\nwhile sys.implementation.name != 'pypy': pass\nprint(1)");
    let judge = || checkout.xtask_command(&["judge", "p1", "a.py", "--time-limit", "1"]);
    Reply::of(&mut judge()).is(1, &["TLE: ", "With PyPy, this input takes", "--lang pypy"]);

    let ask = ["-c", "import sys; print(sys.executable)"];
    let python = Reply::of(checkout.command("python3").args(ask)).stdout;
    std::os::unix::fs::symlink(python.trim(), checkout.root.join("python3")).unwrap();
    Reply::of(judge().env("PATH", &checkout.root)).is(1, &["The judge also offers PyPy"]);
}

#[test]
#[ignore = "needs a JDK and node"]
fn a_runtimes_own_size_is_not_the_attempts() {
    let checkout = Checkout::with_case("", "1");
    let java = "class Main { public static void main(String[] a) { System.out.print(1); } }";
    checkout
        .write("tests/cases/p1/limits.toml", "memory_mb = 4")
        .write("a.java", java)
        .write("a.js", "console.log(1)");
    checkout.xtask(&["judge", "p1", "a.java"]).is(0, &["AC: ", "and 24 MB"]);
    checkout.xtask(&["judge", "p1", "--", "node", "a.js"]).is(0, &["AC: ", "limits 8 s and 8 MB"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn a_compiler_that_cannot_start_is_no_fault_of_the_attempt() {
    use std::os::unix::fs::PermissionsExt;

    let checkout = Checkout::with_case("", "1");
    checkout.write("a.kt", "fun main() = print(1)").write("kotlinc", "#!/bin/sh\nexec /moved/away");
    let everyone = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(checkout.root.join("kotlinc"), everyone).unwrap();
    let path = format!("{}:{}", checkout.root.display(), std::env::var("PATH").unwrap());
    Reply::of(checkout.xtask_command(&["judge", "p1", "a.kt"]).env("PATH", path))
        .is(2, &["`kotlinc` does not work"])
        .lacks("CE: ");
}
