//! References from a folder of solutions, any of which may be wrong.

use crate::checkout::{Checkout, Reply, printing};

/// The problem is to double a number. The attempt lies among the other solutions.
fn with_solutions() -> Checkout {
    let folder = Checkout::plain_folder();
    folder
        .write("tests/cases/p1000/format.txt", "n\n1 ≤ n ≤ 99")
        .write("tests/cases/p1000/sample-1.in", "2")
        .write("tests/cases/p1000/sample-1.out", "4")
        .write("all/1000_mine.rs", printing("2 * v[0].min(9)"))
        .write("all/a/1000.rs", printing("v[0] + v[0] /* secret */"))
        .write("all/b/1000/main.rs", printing("v[0] * 2"))
        .write("all/c/boj_1000.rs", printing("2 * v[0].min(8 + 1)"))
        .write("all/d/1000.rs", printing("0"))
        .write("all/1001.rs", printing("4"));
    folder
}

const SEARCH: [&str; 8] =
    ["stress", "all/1000_mine.rs", "--seed", "1", "--inputs", "300", "--seconds", "3000"];

#[test]
fn they_only_differ_and_their_votes_are_counted() {
    let folder = with_solutions();
    let by_flag = folder.boj(&[&SEARCH[..], &["--ref", "all"]].concat());
    let by_variable = Reply::of(folder.boj_command(&SEARCH).env("BOJ_SOLUTIONS", "all"));
    for reply in [by_flag, by_variable] {
        let said = [
            "DIFFER: ",
            "which run with your rights: ",
            "is no reference, as it gets sample-1 wrong",
            "Votes of 3 solutions",
            "the other answer has 2, the attempt's has 1",
        ];
        let reply = reply.is(1, &said).lacks("WA").lacks("secret").lacks("1001");
        assert_eq!(reply.stdout, "10\n");
    }
}

#[test]
fn a_folder_with_no_solution_of_the_problem_is_an_error() {
    let folder = with_solutions();
    folder.write("other/1001.rs", "");
    folder
        .boj(&["judge", "all/1000_mine.rs", "--ref", "other"])
        .is(2, &["has no solution of p1000"]);
}
