//! Attempts, references and checkers in the other languages.

use crate::checkout::{Checkout, Reply, program};

#[test]
#[ignore = "needs g++"]
fn cpp_is_judged_and_stressed() {
    let checkout = Checkout::empty();
    let wrong = program("erases_doors.cpp");
    checkout
        .copy("tests/cases/p1194")
        .write("wrong.cpp", &wrong)
        .write("broken.cpp", "int main() { oops; }");
    checkout.write("right.cpp", wrong.replace("maze[r][c] = '.';", ""));
    checkout.xtask(&["judge", "p1194", "right.cpp"]).is(0, &["AC"]);
    checkout.xtask(&["judge", "p1194", "wrong.cpp"]).is(1, &["WA  counter-"]);
    checkout.xtask(&["judge", "p1194", "broken.cpp"]).is(1, &["CE", "oops"]);
    let maze = checkout.stress_to_the_end(&["p1194", "wrong.cpp"]).is(1, &["WA"]).stdout;
    assert!(maze.lines().skip(1).map(str::len).sum::<usize>() <= 30, "{maze}");
}

#[test]
#[ignore = "needs python3"]
fn python_is_judged() {
    let checkout = Checkout::empty();
    checkout.copy("tests/cases/p1697").write("right.py", program("hide_and_seek.py"));
    checkout.xtask(&["judge", "p1697", "right.py"]).is(0, &["AC"]);
    checkout
        .write("broken.py", "def (")
        .xtask(&["judge", "p1697", "broken.py"])
        .is(1, &["CE", "SyntaxError"]);
    checkout
        .write("crash.py", "1 / 0")
        .xtask(&["judge", "p1697", "crash.py"])
        .is(1, &["RE", "ZeroDivisionError"]);
}

#[test]
#[ignore = "needs gcc and g++"]
fn the_compiler_and_the_standard_can_be_chosen() {
    let checkout = Checkout::with_case("ab\n", "ab 2\n");
    let cpp = "#include <iostream>\nchar row[9]; int main() { std::cin >> row + 1; std::cout << row + 1 << \" 2\"; }";
    let c = "#include <math.h>\n#include <stdio.h>\nint main() { volatile double new = 8; printf(\"ab %.0f\", cbrt(new)); }";
    checkout.write("a.CPP", cpp).write("a.c", c).xtask(&["judge", "p1", "a.c"]).is(0, &["AC"]);
    checkout.xtask(&["bundle", "p1", "a.CPP"]).is(0, &["Choose C++17"]);
    let with = |name, value, file| {
        Reply::of(checkout.xtask_command(&["judge", "p1", file]).env(name, value))
    };
    let report =
        with("CXXFLAGS", "-std=gnu++20 -w", "a.CPP").is(1, &["CE", "$ g++ -O2 ", "error"]).stdout;
    assert!(report.lines().count() < 30, "{report}");
    with("CXX", "no-such-compiler", "a.CPP").is(2, &["cannot run `no-such-compiler`"]);
    with("CC", "g++", "a.c").is(1, &["CE", "$ g++"]);
    with("CFLAGS", "-Dnew=;", "a.c").is(1, &["CE"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_judged_as_an_ide_saved_it() {
    let checkout = Checkout::with_case("", "안녕\n");
    let code = "package boj.silver;\r\n// COMMENT\r\npublic class Boj1 {\r\n\
        public static void main(String[] args) { System.out.println(\"\\uc548\\ub155\"); } }\r\n";
    let (before, after) = code.split_once("COMMENT").unwrap();
    let in_korean_code_page = [before.as_bytes(), b"\xc1\xd6\xbc\xae", after.as_bytes()].concat();
    for bytes in [format!("\u{feff}{code}").into_bytes(), in_korean_code_page] {
        checkout
            .write("my try.JAVA", bytes)
            .xtask(&["judge", "p1", "my try.JAVA"])
            .is(0, &["AC", "limits 5 s and 528 MB"]);
    }
    checkout
        .xtask(&["judge", "p1", "my try.JAVA", "--time-limit", "3"])
        .is(0, &["limits 3 s and 528 MB"]);
    checkout
        .write("A.java", "class A { oops }")
        .xtask(&["judge", "p1", "A.java"])
        .is(1, &["CE", "$ javac", "error"]);
}

#[test]
#[ignore = "needs python3 and g++"]
fn a_checker_is_in_any_language_and_is_itself_checked() {
    let checkout = Checkout::with_case("", "yes\n");
    let python = "import sys\nfrom words import YES\nsys.exit(open(sys.argv[2]).read().strip().lower() != YES)";
    let cpp = "#include <fstream>\nint main(int, char** files) { return (std::ifstream(files[2]).get() | 32) != 'y'; }";
    checkout
        .write("tests/cases/p1/check.py", python)
        .write("tests/cases/p1/words.py", "YES = 'yes'")
        .write("tests/cases/p1/check.cpp", cpp);
    checkout.write("right.py", "print('YES')").write("wrong.py", "print('no')");
    for checker in ["'check.cpp'", "'check.py'", "'python3', 'check.py'"] {
        checkout.write("tests/cases/p1/limits.toml", format!("checker = [{checker}]"));
        checkout.xtask(&["judge", "p1", "right.py"]).is(0, &["AC"]);
        checkout.xtask(&["judge", "p1", "wrong.py"]).is(1, &["WA"]);
    }
    // A strict checker may want either ending, and never gets a space before it.
    for ending in ["", "\\n"] {
        checkout.write(
            "tests/cases/p1/check.py",
            format!("import sys\nsys.exit(open(sys.argv[2]).read().lower() != 'yes{ending}')"),
        );
        checkout
            .write("right.py", "print('YES ')")
            .xtask(&["judge", "p1", "right.py"])
            .is(0, &["AC"]);
    }
    for (broken, cause) in
        [("def (", "SyntaxError"), ("import nonesuch", "rejects even the expected answer")]
    {
        checkout.write("tests/cases/p1/check.py", broken);
        checkout.xtask(&["judge", "p1", "right.py"]).is(2, &["the checker failed", cause]);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_name_that_later_standards_took_builds_as_cpp_14() {
    let code =
        "#include <iostream>\nusing namespace std; int size = 1; int main() { cout << size; }";
    let checkout = Checkout::with_case("", "1");
    checkout.write("a.cpp", code).xtask(&["bundle", "p1", "a.cpp"]).is(0, &["Choose C++14"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs g++"]
fn an_ordered_multiset_from_pb_ds_passes() {
    let code = "#include <cstdio>\n#include <ext/pb_ds/assoc_container.hpp>\nusing namespace __gnu_pbds;
        tree<int, null_type, std::less_equal<int>, rb_tree_tag, tree_order_statistics_node_update> all;
        int main() { for (int n : {1, 1, 2}) all.insert(n); printf(\"%zu\", all.order_of_key(2)); }";
    Checkout::with_case("", "2")
        .write("a.cpp", code)
        .xtask(&["judge", "p1", "a.cpp"])
        .is(0, &["AC: "]);
}

#[test]
#[ignore = "needs gcc"]
fn text_in_an_old_code_page_is_named_as_the_cause() {
    let code = b"#include <stdio.h>\nint main() { puts(\"\xc8\xa6\xbc\xf6\"); }";
    Checkout::with_case("", "홀수")
        .write("a.c", code)
        .xtask(&["judge", "p1", "a.c"])
        .is(1, &["save it as UTF-8"]);
}

#[test]
fn rust_anywhere_may_have_a_module_in_another_file() {
    let checkout = Checkout::with_case("", "1");
    checkout
        .write("my/a.rs", r#"mod part; fn main() { print!("{}", part::N) }"#)
        .write("my/part.rs", "pub const N: u8 = 1;");
    checkout.xtask(&["judge", "p1", "my/a.rs"]).is(0, &["AC: "]);
    checkout.xtask(&["bundle", "p1", "my/a.rs"]).is(0, &["passed 1 of 1"]);
}

#[test]
#[ignore = "needs python3"]
fn a_traceback_has_the_users_own_path() {
    let checkout = Checkout::with_case("", "1");
    checkout.write("my/a.py", "\n1 / 0");
    for command in ["judge", "run"] {
        checkout
            .xtask(&[command, "p1", "my/a.py", "--test", "only"])
            .is(1, &["my/a.py:2"])
            .lacks("copy");
    }
}
