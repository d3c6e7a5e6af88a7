//! Attempts that would hurt a careless judge.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use crate::checkout::{Checkout, Reply};

static UNRULY: LazyLock<String> = LazyLock::new(|| {
    let source = Checkout::real().root.join("xtask/tests/programs/unruly.rs");
    let binary = PathBuf::from(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("unruly{}", std::env::consts::EXE_SUFFIX));
    Reply::of(Command::new("rustc").args(["--edition=2021", "-o"]).args([&binary, &source]))
        .is(0, &[]);
    binary.to_str().unwrap().into()
});

/// The input is far more than a pipe holds, and is never read.
fn checkout() -> Checkout {
    Checkout::with_case(&"1 ".repeat(1 << 20), "4\n")
}

fn judge(deed: &[&str]) -> Reply {
    checkout().xtask(&[&["judge", "p1", "--memory-limit", "100", "--", &UNRULY], deed].concat())
}

#[test]
fn an_endless_loop_and_a_sleep_are_stopped() {
    for deed in ["loop", "sleep"] {
        checkout()
            .xtask(&["judge", "p1", "--time-limit", "0.2", "--", &UNRULY, deed])
            .is(1, &["TLE: "]);
    }
}

#[test]
fn floods_of_output_are_stopped_and_cut() {
    for deed in ["flood-stdout", "flood-stderr"] {
        assert!(judge(&[deed]).is(1, &["OLE: over the output limit"]).stdout.len() < 2000);
    }
}

#[test]
fn crashes_and_strange_bytes_are_verdicts() {
    judge(&["nothing"]).is(0, &["AC"]);
    judge(&["abort"]).is(1, &["RE: "]);
    judge(&["panic"]).is(1, &["RE: ", "on purpose"]);
    assert!(!judge(&["not-utf-8"]).is(1, &["WA: "]).stdout.contains('\x1b'));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::path::Path;
    use std::time::Duration;

    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::Pid;

    use super::*;

    fn megabytes(report: &str) -> f64 {
        report.split_once("CPU, ").unwrap().1.split_once(" MB").unwrap().0.parse().unwrap()
    }

    fn is_any_alive(ids: &str) -> bool {
        assert_eq!(ids.split_whitespace().count(), 3);
        ids.split_whitespace().any(|id| Path::new("/proc").join(id).exists())
    }

    fn wait_until(is_so: impl Fn() -> bool) {
        assert!(
            (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10))).any(|_| is_so())
        );
    }

    #[test]
    fn memory_is_judged_by_what_is_resident() {
        for deed in ["flood-memory", "flood-memory-in-child"] {
            assert!(
                megabytes(&judge(&[deed]).is(1, &["MLE: "]).stdout) < 2000.0,
                "it was not stopped"
            );
        }
        judge(&["use-memory", "101"]).is(1, &["MLE: "]);
        judge(&["use-memory", "90"]).is(0, &[]);
        judge(&["reserve-memory"]).is(0, &[]);
        judge(&["recurse"]).is(0, &[]);
    }

    #[test]
    #[ignore = "needs GNU time"]
    fn memory_agrees_with_gnu_time() {
        // Which pages of its libraries a program maps changes from run to run.
        let mean = |measure: &dyn Fn() -> f64| (0..5).map(|_| measure()).sum::<f64>() / 5.0;
        // The first comes to about 4 MB, the lowest limit on BOJ. Below 3 MB we would measure the
        // supervisor's own pages, whose number depends on the system's file cache.
        for size in ["2", "50"] {
            let theirs = mean(&|| {
                let args = ["-f%M", &UNRULY, "use-memory", size];
                let time = Reply::of(Command::new("/usr/bin/time").args(args));
                time.stderr.trim().parse::<f64>().unwrap() / 1024.0
            });
            let ours = mean(&|| megabytes(&judge(&["use-memory", size]).stdout));
            assert!((ours - theirs).abs() < 0.5, "{ours} MB against {theirs} MB");
        }
    }

    #[test]
    fn a_file_without_end_is_stopped() {
        let script = "exec cat /dev/zero >endless";
        checkout()
            .xtask(&["judge", "p1", "--time-limit", "100", "--", "sh", "-c", script])
            .is(1, &["256 MB"]);
    }

    #[test]
    fn stdout_can_be_opened_again() {
        let script = "echo 1 >/dev/stdout; echo 2 >/dev/stdout";
        Checkout::with_case("", "1\n2\n")
            .xtask(&["judge", "p1", "--", "sh", "-c", script])
            .is(0, &["AC"]);
    }

    #[test]
    fn a_program_that_is_crowded_out_is_not_out_of_time() {
        checkout()
            .xtask(&["judge", "p1", "--time-limit", "0.5", "--", &UNRULY, "crawl"])
            .is(0, &["AC"]);
    }

    #[test]
    fn a_slow_run_gets_a_second_chance_alone() {
        let args = ["judge", "p1", "--time-limit", "0.2", "--", &UNRULY, "loop-once", "mark"];
        checkout().xtask(&args).is(0, &["AC"]);
    }

    #[test]
    fn children_do_not_outlive_a_run() {
        let checkout = checkout();
        checkout.xtask(&["judge", "p1", "--", &UNRULY, "leave-children", "ids"]).is(0, &["AC"]);
        assert!(!is_any_alive(&checkout.read("ids")));
    }

    #[test]
    fn nothing_outlives_ctrl_c_or_a_kill() {
        for signal in [Signal::SIGINT, Signal::SIGKILL] {
            let checkout = checkout();
            // A test run in the background would pass on its deafness to Ctrl-C.
            let mut command = checkout.write("ids", "").command("env");
            command.args(["--default-signal=INT", env!("CARGO_BIN_EXE_boj")]);
            command.args([
                "judge",
                "p1",
                "--time-limit",
                "100",
                "--",
                &UNRULY,
                "wait-for-children",
                "ids",
            ]);
            let mut judge = command.process_group(0).spawn().unwrap();
            wait_until(|| checkout.read("ids").ends_with('\n'));
            assert!(is_any_alive(&checkout.read("ids")));
            killpg(Pid::from_raw(judge.id() as i32), signal).unwrap();
            assert_eq!(judge.wait().unwrap().signal(), Some(signal as i32));
            wait_until(|| !is_any_alive(&checkout.read("ids")));
        }
    }
}
