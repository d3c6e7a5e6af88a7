//! The installed command, in a learner's own folder.

use crate::checkout::{Checkout, Reply, printing};

fn with_sample(problem: &str) -> Checkout {
    let folder = Checkout::plain_folder();
    folder
        .write(&format!("tests/cases/{problem}/sample-1.in"), "1")
        .write(&format!("tests/cases/{problem}/sample-1.out"), "1");
    folder
}

fn files_in(folder: &Checkout) -> usize {
    walkdir::WalkDir::new(&folder.root).into_iter().count()
}

#[test]
fn the_file_is_enough_from_any_folder_below_the_cases_and_nothing_is_written() {
    let mut folder = with_sample("p1753");
    folder.write("Gold/1753. 최단경로/최단경로.rs", printing("2")).write("1753_1916.rs", "");
    let before = files_in(&folder);
    folder.boj(&["judge", "1753_1916.rs"]).is(2, &["could solve p1753 or p1916"]);
    folder.root.push("Gold");
    folder
        .boj(&["stress", "1753. 최단경로/최단경로.rs"])
        .is(1, &["WA: ", "`boj run '1753. 최단경로/최단경로.rs' --last`"])
        .lacks("cargo xtask");
    folder.boj(&["judge", "1753", "1753. 최단경로/최단경로.rs"]).is(1, &["WA: "]);
    folder.root.pop();
    assert_eq!(files_in(&folder), before);
}

#[test]
#[ignore = "needs python3"]
fn new_writes_to_the_current_folder_and_needs_no_rust() {
    let folder = Checkout::plain_folder();
    let boj = |args: &[&str]| {
        let mut command = folder.boj_command(args);
        // This stops rustup's launchers.
        Reply::of(command.env("RUSTUP_TOOLCHAIN", "no-such-toolchain"))
    };
    boj(&["new", "1000", "--lang", "py"]).is(0, &["p1000.py", "`boj judge p1000`"]);
    folder.write("tests/cases/p1000/sample-1.in", "7").write("tests/cases/p1000/sample-1.out", "7");
    boj(&["judge", "p1000.py"]).is(0, &["AC: "]);
    boj(&["bundle", "1000"]).is(0, &["passed 1 of 1"]);
    boj(&["stress", "--help"]).is(0, &["\n  boj stress"]).lacks("xtask");
}

#[test]
fn rust_that_uses_a_crate_is_told_that_it_needs_a_project() {
    let folder = with_sample("p1000");
    folder.write("1000.rs", "use proconio::input;\nfn main() { input! { n: u8 } print!(\"{n}\") }");
    folder.boj(&["judge", "1000.rs"]).is(2, &["needs a Cargo project"]);
}

#[cfg(target_os = "linux")]
#[test]
fn two_commands_share_the_systems_cache_folder() {
    let folder = with_sample("p1000");
    let cache = tempfile::tempdir().unwrap();
    folder.write("1000.rs", printing("1"));
    let judge =
        || Reply::of(folder.boj_command(&["judge", "1000.rs"]).env("XDG_CACHE_HOME", cache.path()));
    std::thread::scope(|scope| {
        let other = scope.spawn(judge);
        judge().is(0, &["AC: "]);
        other.join().unwrap().is(0, &["AC: "]);
    });
    assert!(cache.path().join("boj").read_dir().unwrap().count() > 0);
}
