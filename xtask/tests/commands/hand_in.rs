//! `bundle` for C, C++, Java and Python.

use crate::checkout::Checkout;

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
    (0..2).for_each(|_| _ = bundle("Main.java").is(0, &["passed 1 of 1", "Choose Java 11"]));
    assert!(
        checkout
            .read("Main.java")
            .starts_with("public class Main { Main() { System.out.print(\"Solution\")")
    );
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
        (2, 2),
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
}
