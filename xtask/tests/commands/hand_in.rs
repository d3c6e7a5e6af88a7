//! `bundle` for C, C++, Java and Python.

use crate::checkout::{Checkout, Reply, on_numbers};

#[test]
#[ignore = "needs a JDK"]
fn java_comes_out_as_main_in_no_package() {
    let checkout = Checkout::with_case("", "Solution");
    let code =
        "package org.study;\npublic class Solution { Solution() { System.out.print(\"Solution\"); }
        public static void main(String[] a) { var it = new Solution(); } }\n";
    checkout
        .write("Solution.java", code)
        .xtask(&["judge", "p1", "Solution.java"])
        .is(0, &["AC", "`cargo xtask bundle p1 Solution.java`"]);
    let bundle = |output| checkout.xtask(&["bundle", "p1", "Solution.java", "-o", output]);
    for _ in 0..2 {
        bundle("Main.java").is(0, &["passed 1 of 1", "Choose Java 11"]);
    }
    let text = checkout.read("Main.java");
    assert!(text.contains("public class Main") && !text.contains("package"), "{text}");
    checkout.xtask(&["judge", "p1", "Main.java"]).is(0, &["AC"]).lacks("bundle");
    checkout.write("Main.java", "// Mine.");
    bundle("Main.java").is(2, &["has been edited"]);
    bundle("Solution.java").is(2, &["is not a bundle"]);
    checkout.write("a.java", code.replace("Solution() { S", "record R() {} Solution() { S"));
    checkout.xtask(&["judge", "p1", "a.java"]).is(1, &["CE"]);
}

#[test]
#[ignore = "needs g++"]
fn each_header_is_inlined_once_and_the_oldest_standard_is_named() {
    let checkout = Checkout::with_case("", "3");
    let code = "#include \"cstdio\"\n#ifdef LOCAL\n#include \"lib/one.h\"\n#endif\n#include \"lib/two.h\"\n#include \"lib/one.h\" // again
/*\n#include \"a.cpp\"\n*/\nint main() { for (int n = 1; n --> 0;) printf(\"%d\", ONE + TWO); }";
    checkout
        .write("my/lib/one.h", "#pragma once\nconst int ONE = 1;")
        .write("my/lib/two.h", "#ifndef TWO_H\n#define TWO_H\n#include \"one.h\"\nconstinit int TWO = ONE + 1;\n#endif\n")
        .write("my/a.cpp", code);
    checkout.xtask(&["judge", "p1", "my/a.cpp"]).is(0, &["AC", "cargo xtask bundle"]);
    let bundle =
        checkout.xtask(&["bundle", "p1", "my/a.cpp"]).is(0, &["Choose C++20", "`-->`"]).stdout;
    assert_eq!(
        (bundle.matches("ONE = 1").count(), bundle.matches("#include").count()),
        (1, 3),
        "{bundle}"
    );
}

#[test]
#[ignore = "needs python3"]
fn python_comes_out_as_it_is_unless_it_imports_a_neighbour() {
    let (checkout, code) = (Checkout::with_case("", "1"), "import heapq\nprint(1)\n");
    checkout.write("a.py", code).write("heapq.py", "").write("tools.py", "");
    assert_eq!(checkout.xtask(&["bundle", "p1", "a.py"]).is(0, &["Choose Python 3"]).stdout, code);
    for import in ["import sys, tools as t", "from tools import *"] {
        checkout
            .write("a.py", format!("{import}\n{code}"))
            .xtask(&["bundle", "p1", "a.py"])
            .is(2, &["imports tools.py"]);
    }
    let bundle = |code| checkout.write("a.py", code).xtask(&["bundle", "p1", "a.py"]);
    bundle("\"\"\"\nimport tools\n\"\"\"\nprint(1)").is(0, &["passed 1 of 1"]);
    bundle("mark = \"#\"; import tools\nprint(1)").is(2, &["a.py:1 imports tools.py"]);
    bundle("import pip\nprint(1)").is(2, &["`pip`, but the judge has only the standard library"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_keeps_every_name_and_an_import_from_its_own_package_is_named() {
    let checkout = Checkout::with_case("", "3");
    let code = "package stack;\nIMPORT\npublic class Box { static int Box = 3; static class Node {}
        public static void main(String[] a) { java.util.Stack<Integer> stack = new java.util.Stack<>();
            stack.push(Box); System.out.print(stack.pop()); } }";
    let bundle = |import| {
        checkout.write("Box.java", code.replace("IMPORT", import));
        checkout.xtask(&["bundle", "p1", "Box.java"])
    };
    bundle("").is(0, &["passed 1 of 1"]);
    bundle("import stack.Box.Node;").is(2, &["Box.java:2 imports from the file's own package"]);
}

#[test]
#[ignore = "needs g++"]
fn a_header_on_an_include_path_is_inlined_unless_the_judge_has_it() {
    let checkout = Checkout::with_case("", "3");
    let code = "#include <cstdio>\n#include \"add.hpp\"\n#include <atcoder/dsu>\nint main() { printf(\"%d\", ONE + TWO); }";
    checkout
        .write("lib/add.hpp", "const int ONE = 1;")
        .write("lib/atcoder/dsu", "const int TWO = 2;")
        .write("a.cpp", code);
    let bundle = |variable, value| {
        let reply =
            Reply::of(checkout.xtask_command(&["bundle", "p1", "a.cpp"]).env(variable, value));
        reply.is(0, &["passed 1 of 1", "ONE = 1"]).stdout
    };
    assert!(bundle("CXXFLAGS", "-I lib").contains("TWO = 2"));
    assert!(bundle("CPLUS_INCLUDE_PATH", "lib").contains("TWO = 2"));
    checkout.write("tests/cases/p1/limits.toml", "judge = 'atcoder'");
    assert!(bundle("CXXFLAGS", "-Ilib").contains("#include <atcoder/dsu>"));
}

#[test]
#[ignore = "needs g++"]
fn no_guard_or_comment_loses_or_doubles_a_header() {
    let checkout = Checkout::with_case("", "100003");
    let code = "#include <cstdio>\n#include \"debug.h\"\n#include \"two.h\"\n#include \"two.h\"
int big = 100'000; /*\n#include \"lost.h\"\n*/\nint main() { printf(\"%d\", big + ONE + TWO); }";
    checkout
        .write("debug.h", "#ifndef ONLINE_JUDGE\n#define LOUD\n#endif\nconst int ONE = 1;")
        .write("two.h", "#if !defined(X)\n#define X\nconst int TWO = 2;\n#endif")
        .write("a.cpp", code);
    checkout.xtask(&["bundle", "p1", "a.cpp"]).is(0, &["passed 1 of 1"]);
}

#[test]
fn the_last_line_has_a_slow_run_and_the_warnings_of_judge() {
    let checkout = Checkout::with_case("1", "1");
    let slow = on_numbers(
        r#"if v[0] == 1 { for n in 0..400_000_000u64 { std::hint::black_box(n); } } print!("1")"#,
    );
    checkout
        .write("tests/cases/p1/limits.toml", "time_seconds = 0.02")
        .write("tests/cases/p1/generator.rs", r#"fn main() { print!("2") }"#)
        .write("a.rs", slow);
    let said = checkout.xtask(&["bundle", "p1", "a.rs"]).is(0, &[]).lacks("It passed").stderr;
    let last = said.lines().last().unwrap();
    assert!(last.contains("over the time limit") && last.contains("reached the bounds"), "{last}");
}
