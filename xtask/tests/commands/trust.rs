//! What a clean report says, when it warns, and what is found with no reference.

use std::time::{Duration, SystemTime};

use crate::checkout::{Checkout, Reply, on_numbers};

const LIST: &str = "N/A[N]/1 ≤ N ≤ 300/0 ≤ A ≤ 50,000";
const SUM: &str = r#"print!("{}", v[1..].iter().sum::<i64>())"#;

fn sums(format: &str) -> Checkout {
    let checkout = Checkout::with_format(format, ["2/3 4", "7"]);
    checkout.write("a.rs", on_numbers(SUM)).write("ref.rs", on_numbers(SUM) + "// Another.");
    checkout
}

#[test]
fn a_clean_report_says_what_was_tried_and_warns_if_that_was_too_little() {
    let checkout = sums(LIST);
    let stress = |more: &[&str]| checkout.stress(&[&["p1", "a.rs"], more].concat());
    let said = [
        "from format.txt",
        "the largest has 1804 bytes",
        "N 1..300 of 1..300",
        "A 0..50000 of 0..50000",
        "checked by ref.rs",
        "discarded  none",
        "ms CPU",
        "limits 2 s and 272 MB",
    ];
    stress(&["--ref", "ref.rs"]).is(0, &said).lacks("warning");
    let verdict = checkout
        .xtask(&["judge", "p1", "a.rs"])
        .is(0, &["108 of 109 answers were not checked", "N 1..300 of 1..300"])
        .lacks("warning");
    assert_eq!(verdict.stdout.lines().count(), 1);

    stress(&["--ref", "a.rs"]).is(
        0,
        &["warning: the reference, a.rs, is the attempt itself", "answers were not checked"],
    );
    checkout.write("gen.rs", r#"fn main() { print!("1\n5") }"#);
    stress(&["--gen", "gen.rs", "--ref", "ref.rs"]).is(
        0,
        &[
            "warning: gen.rs made only 1 different",
            "warning: a bound was never reached: N 1..1 of 1..300",
        ],
    );
    checkout
        .write("seven.rs", on_numbers("print!(\"7\")"))
        .stress(&["p1", "seven.rs"])
        .is(0, &["warning: 100% of the inputs have the same answer, \"7\""]);
    checkout
        .write("tests/cases/p1/validator.rs", on_numbers("if v[0] != 2 { std::process::exit(1) }"));
    stress(&["--ref", "ref.rs"]).is(0, &["were discarded, mostly by validator.rs"]);
}

#[test]
fn a_test_that_is_too_much_for_the_reference_is_still_run() {
    let checkout = sums("N/A[N]/1 ≤ N ≤ 300,000/0 ≤ A ≤ 9");
    checkout.write("a.rs", on_numbers(&format!("assert!(v[0] <= 200_000); {SUM}")));
    // Memory runs out faster than time.
    for too_much in ["std::hint::black_box(vec![1u8; 3 << 30]);", "panic!()"] {
        checkout.write(
            "tests/cases/p1/reference.rs",
            on_numbers(&format!("if v[0] > 100_000 {{ {too_much} }} {SUM}")),
        );
        checkout
            .xtask(&["judge", "p1", "a.rs", "--test", "gen-largest-1"])
            .is(1, &["RE: failed 1 of 1"]);
    }
}

#[test]
fn what_is_judged_is_what_is_on_disk() {
    let checkout = Checkout::with_case("", "1").with_own_target();
    let put_old = |file: &str, code: &str| {
        let long_ago = SystemTime::now() - Duration::from_secs(9999);
        std::fs::File::options()
            .write(true)
            .open(checkout.write(file, code).root.join(file))
            .unwrap()
            .set_modified(long_ago)
            .unwrap();
    };
    checkout.write("Cargo.toml", "[workspace]\n[package]\nname = \"boj\"\nedition = \"2021\"");
    for (file, [right, wrong]) in [
        ("src/bin/p1.rs", ["fn main() { print!(\"1\") }", "fn main() { print!(\"2\") }"]),
        ("src/lib.rs", ["pub const N: u8 = 1;", "pub const N: u8 = 2;"]),
    ] {
        checkout
            .write("src/bin/p1.rs", "fn main() { print!(\"{}\", boj::N) }")
            .write(file, right)
            .xtask(&["judge", "p1"])
            .is(0, &[]);
        put_old(file, wrong);
        checkout.xtask(&["judge", "p1"]).is(1, &["WA"]);
    }
    let module = checkout.root.join("src/lib.rs");
    checkout.write(
        "a.rs",
        format!("#[path = {module:?}] mod m; fn main() {{ print!(\"{{}}\", m::N) }}"),
    );
    checkout.xtask(&["judge", "p1", "a.rs"]).is(1, &["WA"]);
    put_old("src/lib.rs", "pub const N: u8 = 1;");
    checkout.xtask(&["judge", "p1", "a.rs"]).is(0, &[]);
}

#[test]
fn checkouts_that_share_a_target_folder_are_each_judged_on_their_own_code() {
    let checkouts = ["1", "2"].map(|answer| {
        let checkout = Checkout::with_case("", answer);
        checkout.write("src/bin/p1.rs", format!("fn main() {{ print!(\"{answer}\") }}"));
        checkout
    });
    for checkout in checkouts.iter().cycle().take(3) {
        checkout.xtask(&["judge", "p1"]).is(0, &["AC"]);
    }
}

#[test]
#[ignore = "needs gcc"]
fn an_edited_header_is_built_again() {
    let (checkout, headers) = (Checkout::with_case("", "1"), tempfile::tempdir().unwrap());
    checkout.write("a.c", "#include <stdio.h>\n#include <n.h>\nint main() { puts(N); }");
    for (value, code) in [("1", 0), ("2", 1)] {
        std::fs::write(headers.path().join("n.h"), format!("#define N \"{value}\"")).unwrap();
        Reply::of(
            checkout
                .xtask_command(&["judge", "p1", "a.c"])
                .env("CFLAGS", format!("-I{}", headers.path().display())),
        )
        .is(code, &[]);
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_sanitizers_find_what_passes_by_luck() {
    let checkout = Checkout::with_format("n/1 ≤ n ≤ 100", ["5", "5"]);
    let code = "#include <stdio.h>\n#include <stdlib.h>\nint a[100], n; void* volatile kept;\nint main() { kept = malloc(9); kept = 0; scanf(\"%d\", &n);\na[n] = n; printf(\"%d\", n); }";
    checkout.write("a.c", code).write("right.c", code.replace("a[100]", "a[101]"));
    assert_eq!(
        checkout
            .stress_to_the_end(&["p1", "a.c"])
            .is(1, &["undefined behaviour at a.c:5: index 100"])
            .stdout,
        "100\n"
    );
    checkout.xtask(&["judge", "p1", "a.c"]).is(1, &["RE: failed", "a.c:5"]);
    checkout.stress(&["p1", "right.c"]).is(0, &["checks on"]).lacks("warning");
    let with = |variable, value| {
        Reply::of(checkout.xtask_command(&["judge", "p1", "a.c"]).env(variable, value))
    };
    checkout.write(
        "plain-cc",
        "#!/bin/sh\ncase \"$*\" in *sanitize=address*) exit 1;; esac\nexec gcc $OWN \"$@\"",
    );
    Reply::of(checkout.command("chmod").args(["+x", "plain-cc"])).is(0, &[]);
    with("CC", "./plain-cc").is(0, &["Undefined behaviour was not looked for"]).lacks("AC");
    let mut own = checkout.xtask_command(&["judge", "p1", "a.c"]);
    Reply::of(own.env("CC", "./plain-cc").env("CFLAGS", "-fsanitize=undefined"))
        .is(1, &["a sanitizer says", "a.c:5"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs gcc"]
fn runs_whose_sanitizers_cannot_start_do_not_count_as_checked() {
    let checkout = Checkout::with_case("", "1");
    checkout.write("a.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    let mut judge = checkout.command("prlimit");
    judge.args(["--as=8000000000", env!("CARGO_BIN_EXE_boj"), "judge", "p1", "a.c"]);
    Reply::of(&mut judge).is(0, &["Undefined behaviour was not looked for"]).lacks("AC");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs gcc"]
fn a_header_that_is_saved_during_a_build_is_built_again() {
    let checkout = Checkout::with_case("", "2").with_own_target();
    let saving = format!(
        "#!/bin/sh\ngcc \"$@\" || exit\ncase \"$*\" in *-O2*a.c*) echo '#define N \"2\"' >'{}/n.h';; esac",
        checkout.root.display()
    );
    checkout
        .write("a.c", "#include <stdio.h>\n#include \"n.h\"\nint main() { puts(N); }")
        .write("n.h", "#define N \"1\"")
        .write("saving-cc", saving);
    Reply::of(checkout.command("chmod").args(["+x", "saving-cc"])).is(0, &[]);
    for code in [1, 0] {
        Reply::of(checkout.xtask_command(&["judge", "p1", "a.c"]).env("CC", "./saving-cc"))
            .is(code, &[]);
    }
}

#[test]
fn test_cases_are_tried_alone_if_the_samples_bear_that_out() {
    let format = "T/repeat T: x/1 ≤ T ≤ 9/0 ≤ x ≤ 9";
    let checkout = Checkout::with_format(format, ["2/1/2", "1/2"]);
    checkout.write(
        "a.rs",
        on_numbers(
            r#"let mut most = 0; for x in &v[1..] { most = most.max(*x); println!("{most}") }"#,
        ),
    );
    let reply = checkout.stress_to_the_end(&["p1", "a.rs", "--save", "mine"]).is(
        1,
        &["DIFFER", "we took the rounds of the repeat for separate test cases", "with no answer"],
    );
    assert_eq!(reply.stdout, "2\n1\n0\n");
    checkout.xtask(&["judge", "p1", "a.rs", "--test", "mine"]).is(1, &["DIFFER"]);
    let numbered = Checkout::with_format(format, ["2/1/2", "#1 1/#2 2"]);
    numbered.write("a.rs", on_numbers(r##"for at in 1..v.len() { println!("#{at} {}", v[at]) }"##));
    numbered.stress(&["p1", "a.rs"]).is(0, &["answers were not checked"]);
}

#[test]
fn a_template_or_a_wrong_solution_is_no_reference_and_no_obstacle() {
    let checkout = sums(LIST);
    checkout.write("Cargo.toml", "[workspace]\n[package]\nname = \"boj\"\nedition = \"2021\"");
    let template = Checkout::real().read("xtask/templates/on_the_library.rs");
    checkout
        .write("src/bin/p1.rs", format!("//! 1\n\n{template}"))
        .stress(&["p1", "a.rs"])
        .is(0, &["answers were not checked"])
        .lacks("note");
    checkout
        .write("src/bin/p1.rs", "fn main() {}")
        .stress(&["p1", "a.rs"])
        .is(0, &["p1.rs is no reference, as it gets sample-1 wrong"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_cargo_that_is_named_is_used_and_ctrl_c_leaves_no_folder() {
    use std::os::unix::process::CommandExt;

    use nix::sys::signal::{Signal, killpg};

    let (checkout, temporary) = (sums(LIST), tempfile::tempdir().unwrap());
    checkout
        .write("Cargo.toml", "[workspace]\n[package]\nname = \"boj\"\nedition = \"2021\"")
        .write("src/bin/p1.rs", on_numbers(&format!("env!(\"CARGO_PKG_NAME\"); {SUM}")));
    checkout
        .write("my-cargo", format!("#!/bin/sh\necho $1 >>calls\nexec '{}' \"$@\"", env!("CARGO")));
    Reply::of(checkout.command("chmod").args(["+x", "my-cargo"])).is(0, &[]);
    let mut stress = checkout.command("env");
    stress.args([
        "--default-signal=INT",
        env!("CARGO_BIN_EXE_boj"),
        "stress",
        "p1",
        "--ref",
        "ref.rs",
        "--seconds",
        "99",
    ]);
    stress
        .env("CARGO", checkout.root.join("my-cargo"))
        .env("TMPDIR", temporary.path())
        .stderr(std::process::Stdio::piped());
    let child = stress.process_group(0).spawn().unwrap();
    let folders = || {
        std::fs::read_dir(&temporary)
            .unwrap()
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(".tmp"))
            .count()
    };
    let has_built =
        || checkout.root.join("calls").exists() && checkout.read("calls").contains("rustc");
    assert!(
        (0..6000)
            .inspect(|_| std::thread::sleep(Duration::from_millis(10)))
            .any(|_| has_built() && folders() > 0)
    );
    killpg(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    // Its stderr closes once the supervisors have ended too.
    child.wait_with_output().unwrap();
    assert_eq!(folders(), 0);
}
