//! Each judge's own settings.

use crate::checkout::{Checkout, Reply, assert_compiles};

fn on(judge: &str, answer: &str) -> Checkout {
    let checkout = Checkout::with_case("", answer);
    checkout.write(
        "tests/cases/p1/limits.toml",
        if judge.is_empty() { String::new() } else { format!("judge = '{judge}'") },
    );
    checkout
}

#[test]
fn atcoder_has_edition_2024() {
    let code = "use itertools::Itertools;
        fn main() { if let Some(last) = (1..4).permutations(3).last() && last[0] > 0 { print!(\"{}\", last.iter().join(\"\")) } }";
    let checkout = on("atcoder", "321");
    checkout.write("src/bin/p1.rs", code).xtask(&["judge", "p1"]).is(0, &["AC"]);
    assert_compiles(
        &checkout.xtask(&["bundle", "p1"]).is(0, &["passed 1 of 1"]).stdout,
        "rustc",
        "2024",
    );
    on("boj", "321").write("a.rs", code).xtask(&["judge", "p1", "a.rs"]).is(1, &["CE"]);
}

#[test]
#[ignore = "needs g++"]
fn atcoder_has_cpp_23_and_its_own_macro() {
    let code = "#include <cstdio>\nint main() { printf(\"%zu\", ATCODER + 1uz); }";
    on("atcoder", "2")
        .write("a.cpp", code)
        .xtask(&["bundle", "p1", "a.cpp"])
        .is(0, &["passed 1 of 1", "Choose C++23"]);
}

#[test]
#[ignore = "needs a JDK and python3"]
fn java_and_python_get_the_judges_flags() {
    let java = "class Main { public static void main(String[] a) {
        System.out.print(System.getProperty(\"ONLINE_JUDGE\") + \" \" + System.getProperty(\"BOJ\")); } }";
    for (judge, answer) in [("boj", "1 1"), ("codeforces", "1 null"), ("other", "1 null")] {
        on(judge, answer).write("a.java", java).xtask(&["judge", "p1", "a.java"]).is(0, &["AC"]);
    }
    for (judge, code) in [("boj", 0), ("atcoder", 0), ("codeforces", 1)] {
        on(judge, "5001")
            .write("a.py", "print(len(str(10**5000)))")
            .xtask(&["judge", "p1", "a.py"])
            .is(code, &[["AC: ", "RE: "][code as usize]]);
    }
}

#[test]
#[ignore = "needs python3"]
fn python_finds_the_users_packages_and_not_itself() {
    let checkout = on("", "7");
    let base = checkout.root.join("user");
    let folder = Reply::of(
        checkout
            .command("python3")
            .args(["-m", "site", "--user-site"])
            .env("PYTHONUSERBASE", &base),
    )
    .stdout;
    checkout
        .write(&format!("{}/mine.py", folder.trim()), "N = 7")
        .write("queue.py", "import mine, queue\nqueue.Queue()\nprint(mine.N)");
    Reply::of(checkout.xtask_command(&["judge", "p1", "queue.py"]).env("PYTHONUSERBASE", &base))
        .is(0, &["AC"]);
}
