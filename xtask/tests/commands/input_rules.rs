//! The input rules of the five solutions.

use crate::checkout::{Reply, built};

const P1194: &str = "p1194";
const P1697: &str = "p1697";
const P12851: &str = "p12851";
const P2178: &str = "p2178";
const P15686: &str = "p15686";

const CLEAN: [(&str, &str, &str); 5] = [
    (P1194, "2 3\n0.a\n#A1\n", "3\n"),
    (P1697, "5 17\n", "4\n"),
    (P12851, "5 17\n", "4\n2\n"),
    (P2178, "2 3\n110\n011\n", "4\n"),
    (P15686, "2 1\n1 0\n0 2\n", "2\n"),
];

/// The exit code, stdout and stderr.
fn run(binary: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let reply = Reply::given(&mut built(binary), input);
    (reply.code.unwrap(), reply.stdout, reply.stderr)
}

fn assert_refused(binary: &str, input: impl AsRef<[u8]>, message: &str) {
    assert_eq!(run(binary, input), (2, String::new(), format!("error: {message}\n")));
}

#[test]
fn input_as_people_save_it_gives_the_clean_answer() {
    for (binary, clean, answer) in CLEAN {
        for input in [
            clean.to_owned(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\u{feff}{clean}"),
            clean.trim_end().to_owned(),
            format!("\n{}", clean.replace('\n', "\n\n")),
            clean.replace(' ', "\t"),
            format!("  {}", clean.replace('\n', " \t\n  ")),
            clean.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n\u{202f}"),
        ] {
            assert_eq!(run(binary, &input), (0, answer.into(), String::new()), "{input:?}");
        }
    }
}

#[test]
fn bad_numbers_are_refused() {
    let bounds = "(a number from 0 to 100000)";
    for binary in [P1697, P12851] {
        for (input, line, found, name) in [
            ("", 1, "the end of the input", "N"),
            ("5", 1, "the end of the input", "K"),
            ("\r\n5\r\nten", 3, r#""ten""#, "K"),
            ("5 100001", 1, r#""100001""#, "K"),
            ("-1 5", 1, r#""-1""#, "N"),
            ("5 1.0", 1, r#""1.0""#, "K"),
            ("5\u{200b} 17", 1, r#""5\u{200b}""#, "N"),
            (&"9".repeat(100_000), 1, r#""999999999999999999999999...""#, "N"),
        ] {
            let message = format!("line {line}: found {found}, expected {name} {bounds}");
            assert_refused(binary, input, &message);
        }
    }
}

#[test]
fn bad_grids_are_refused() {
    let fourteen_shops = format!("4 1\n{}2 2 1 1\n", "2 2 2 2\n".repeat(3));
    let no_route =
        "the maze: found no route, expected a path of 1s from the top left to the bottom right";
    for (binary, input, message) in [
        (
            P1194,
            "9999999999 9",
            r#"line 1: found "9999999999", expected N (a number from 1 to 50)"#,
        ),
        (P1194, "1 0", r#"line 1: found "0", expected M (a number from 1 to 50)"#),
        (P1194, "2 2\n01\n", "line 3: found the end of the input, expected row 2 of 2"),
        (P1194, "1 3\n0g1", r#"line 2, column 2: found "g", expected one of ".#01abcdefABCDEF""#),
        (P1194, "1 2\n.1", r#"the maze: found 0 starts, expected exactly one "0""#),
        (P1194, "1 3\n010", r#"the maze: found 2 starts, expected exactly one "0""#),
        (P2178, "1 5", r#"line 1: found "1", expected N (a number from 2 to 100)"#),
        (P2178, "2 2\n11\n111", "line 3: found a row of width 3, expected width 2"),
        (P2178, "2 2\n1 1\n1 1", "line 2: found a row of width 1, expected width 2"),
        (
            P2178,
            "2 2\n1\u{feff}1\n11",
            r#"line 2, column 2: found "\u{feff}", expected one of "01""#,
        ),
        (P2178, "2 2\n10\n01", no_route),
        (P2178, "2 2\n01\n11", no_route),
        (P2178, "2 2\n11\n10", no_route),
        (P15686, "2 14", r#"line 1: found "14", expected M (a number from 1 to 13)"#),
        (P15686, "2 1\n1 3\n0 2", r#"line 2: found "3", expected a cell (a number from 0 to 2)"#),
        (
            P15686,
            "2 1\n1 0\n",
            "line 3: found the end of the input, expected a cell (a number from 0 to 2)",
        ),
        (P15686, "2 1\n1\n0 0 2", "line 2: found a row of width 1, expected width 2"),
        (P15686, "2 1\n1 0 0\n0 2", "line 2: found a row of width 3, expected width 2"),
        (P15686, "2 1\n1 0\n2", "line 3: found a row of width 1, expected width 2"),
        (P15686, "2 1\n1 0\n0 0", "the city: found 0 shops, expected 1 to 13"),
        (P15686, &fourteen_shops, "the city: found 14 shops, expected 1 to 13"),
    ] {
        assert_refused(binary, input, message);
    }
}

#[test]
fn other_encodings_are_refused() {
    let message = "found bytes that are not UTF-8, expected text saved as UTF-8";
    assert_refused(P1697, b"\xff\xfe5\0 \x007\0", &format!("line 1: {message}"));
    assert_refused(P2178, b"2 2\n11\n1\xa01\n", &format!("line 3: {message}"));
}

#[test]
fn harmless_broken_promises_are_answered() {
    let crowded = format!("50 1\n2{}", " 1".repeat(2499));
    for (binary, input, answer) in [
        (P1194, "1 1\n0", "-1\n"),
        (P15686, "2 1\n0 0\n0 2", "0\n"),
        (P15686, "2 13\n1 0\n2 2", "1\n"),
        (P15686, &crowded, "122500\n"),
    ] {
        assert_eq!(run(binary, input), (0, answer.into(), String::new()));
    }
}

#[test]
fn leftovers_get_a_warning_and_no_failure() {
    for (binary, clean, answer) in CLEAN {
        let line = clean.lines().count() + 1;
        let warning = format!("warning: line {line}: found \"7\", expected the end of the input\n");
        assert_eq!(run(binary, format!("{clean}7 8")), (0, answer.into(), warning));
    }
}
