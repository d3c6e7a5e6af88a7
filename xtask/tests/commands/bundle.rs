use crate::checkout::{
    Checkout, MANIFEST, PROBLEMS, Reply, assert_compiles, old_rustc, plain, program,
};

#[test]
fn the_five_are_small_and_compile_without_warnings() {
    let checkout = Checkout::real();
    for problem in PROBLEMS {
        let bundle = checkout.xtask(&["bundle", problem, "--no-check"]).is(0, &[]).stdout;
        assert!(bundle.len() <= 48 * 1024, "{problem} has {} bytes", bundle.len());
        let solution = checkout.read(&format!("src/bin/{problem}.rs"));
        assert!(bundle.replace("crate::bundled::", "").starts_with(&solution));
        assert!(bundle.contains("// proconio 0.5.0, in part. Copyright 2019 statiolake"));
        assert_compiles(&bundle, "rustc", "2021");
        assert_compiles(&bundle, "rustc", "2024");
    }
}

#[test]
#[ignore = "needs OLD_RUSTC"]
fn the_five_pass_their_cases_on_the_old_compiler() {
    for problem in PROBLEMS {
        let reply = Checkout::with_folder_of(problem, problem, |file| {
            file.starts_with("sample-") || file.starts_with("counter-")
        })
        .copy("src")
        .xtask(&["bundle", problem, "--rustc", &old_rustc()])
        .is(0, &["with rustc 1.", "passed"]);
        assert_eq!(reply.stderr.lines().count(), 1);
        assert_compiles(&reply.stdout, &old_rustc(), "2021");
    }
}

#[test]
fn the_output_is_the_same_from_any_folder_and_by_either_name() {
    let first =
        Checkout::real().xtask(&["bundle", "p15686", "--no-check"]).is(0, &["Nothing was checked"]);
    let mut elsewhere = Checkout::real();
    elsewhere.root.push("xtask/src");
    assert_eq!(elsewhere.xtask(&["bundle", "15686", "--no-check"]).stdout, first.stdout);
    elsewhere.xtask(&["bundle", "p0"]).is(2, &["no problem `p0`", "p1194, ", "p2178"]);
}

fn next_solution(line_ending: &str) -> Checkout {
    let raw = "boj::x \"crate::y\"\n    /// 문서가 아님\n\n  #[cfg(test)] \\n";
    let expected = format!("3/4 19 18 Metre 4\n가나\n3 false\nboj::    안녕|{raw}\n");
    let checkout = Checkout::with_case("3 0 나가나 abc 3 0\n", &expected);
    for (path, name) in [("lib", "library"), ("nested", "nested"), ("bin/p1", "next_solution")] {
        let bom = if line_ending == "\n" { "" } else { "\u{feff}" };
        let code = program(&format!("{name}.rs")).replace('\n', line_ending);
        checkout.write(&format!("src/{path}.rs"), format!("{bom}{code}"));
    }
    checkout
}

#[test]
fn every_kind_of_item_and_import_is_bundled() {
    for line_ending in ["\n", "\r\n"] {
        let checkout = next_solution(line_ending);
        checkout.write("src/bin/p2.rs", "fn unfinished( {");
        let bundle = checkout
            .xtask(&["bundle", "p1"])
            .is(0, &["passed 1 of 1", "In a comment, boj::text stays"])
            .stdout;
        let library = bundle.split_once("mod bundled").unwrap().1;
        let raw = program("library.rs")
            .split("r#")
            .nth(1)
            .unwrap()
            .split("#;")
            .next()
            .unwrap()
            .to_owned();
        assert!(
            library.contains(&raw.replace('\n', line_ending))
                && library.contains("// 이 주석은 남는다.")
        );
        for absent in ["unreached", "Unreached", "사라진다"] {
            assert!(!library.contains(absent), "{absent} in {library}");
        }
        assert_compiles(&bundle, "rustc", "2024");
    }
}

#[test]
#[ignore = "builds a crate of its own"]
fn the_next_solution_is_clean_under_cargo_too() {
    let clippy = ["clippy", "--all-targets", "--", "-Dwarnings"];
    Reply::of(next_solution("\n").command("cargo").args(clippy)).is(0, &[]);
}

#[test]
fn what_cannot_be_bundled_is_named() {
    let checkout = Checkout::empty();
    let derive = "[package]\nname = \"magic\"\nedition = \"2021\"\n[lib]\nproc-macro = true";
    checkout
        .write("Cargo.toml", format!("{MANIFEST}magic = {{ path = \"magic\" }}"))
        .write("magic/Cargo.toml", derive)
        .write("magic/src/lib.rs", "use proc_macro::Span; fn plain() {} #[proc_macro_attribute] pub fn fast() {} #[proc_macro_derive(Spell)] pub fn spell() {}")
        .write("src/lib.rs", "pub use magic::*; pub fn plain() {}");
    for (code, exit_code, phrase) in [
        ("#[boj::fast] fn main() {}", 2, "`fast` from magic: it is a procedural macro"),
        ("use magic::Spell; #[derive(Spell)] struct S; fn main() {}", 2, "`Spell` from magic"),
        ("fn main() { include_str!(\"p1.rs\"); }", 2, "cannot bundle `include_str!`"),
        ("fn main() {\nlet = 1; }", 2, "p1.rs:2: "),
        ("mod lost; fn main() {}", 2, "module `lost` has no file"),
        ("fn main() { option_env!(\"CARGO_PKG_NAME\"); }", 2, "cannot bundle `option_env!`"),
        ("fn main() { module_path!(); }", 0, "warning: `module_path` gives another result"),
        ("use boj::*; fn main() { plain() }", 0, "No answer was checked"),
    ] {
        checkout.write("src/bin/p1.rs", code).xtask(&["bundle", "p1"]).is(exit_code, &[phrase]);
    }
}

#[test]
fn a_broken_file_is_never_handed_over() {
    let checkout = Checkout::with_case("1\n", "2\n");
    for (code, cause) in
        [("fn main() { missing() }", "E0425"), ("fn main() { print!(\"3\") }", "found \"3\"")]
    {
        checkout.write("src/bin/p1.rs", code);
        assert_eq!(checkout.xtask(&["bundle", "p1"]).is(1, &[cause]).stdout, "");
        checkout.xtask(&["bundle", "p1", "-o", "Main.rs"]).is(1, &["nothing was written"]);
        assert!(!checkout.root.join("Main.rs").exists());
    }
    checkout.xtask(&["bundle", "p1", "--rustc", "no-such-rustc"]).is(2, &["`no-such-rustc`"]);
}

#[test]
fn what_pruning_breaks_is_bundled_whole() {
    let checkout = Checkout::with_case("", "7\n");
    // Only inference finds `B`, which nothing names.
    let library = "pub struct B; pub struct W<X>(pub X); pub trait Only {} impl Only for W<B> {}
        pub trait T { fn n() -> u8 { 7 } } impl T for B {} pub fn f<X: T>() -> u8 where W<X>: Only { X::n() }";
    let solution = "fn main() { print!(\"{}\", boj::f()) }";
    checkout.write("src/lib.rs", library).write("src/bin/p1.rs", solution);
    checkout.xtask(&["bundle", "p1"]).is(0, &["the pruned file did not compile", "passed 1 of 1"]);
}

#[test]
fn only_an_earlier_bundle_is_replaced() {
    let checkout = Checkout::empty();
    let code = format!("fn main() {{}}\n// {}\n", "long ".repeat(13_000));
    checkout.write("src/bin/p1.rs", &code);
    for _ in 0..2 {
        checkout
            .xtask(&["bundle", "p1", "--no-check", "-o", "Main.rs"])
            .is(0, &["warning", "size limit of Codeforces (64 KB)\n"]);
        assert!(checkout.read("Main.rs").starts_with(&code));
    }
    checkout.xtask(&["bundle", "p1", "-o", "src/bin/p1.rs"]).is(2, &["is not a bundle"]);
    assert_eq!(checkout.read("src/bin/p1.rs"), code);
}

#[test]
fn an_edited_bundle_and_a_file_under_src_are_never_replaced() {
    let checkout = Checkout::empty();
    let bundle_to = |file| checkout.xtask(&["bundle", "p1", "--no-check", "-o", file]);
    checkout.write("src/bin/p1.rs", "fn main() {}\n");
    bundle_to("Main.rs").is(0, &[]);
    let fresh = checkout.read("Main.rs");
    checkout.write("Main.rs", fresh.replace('\n', "\r\n"));
    bundle_to("Main.rs").is(0, &[]);
    assert_eq!(checkout.read("Main.rs"), fresh);
    for (file, text, why) in [
        ("Main.rs", fresh.replace("main() {}", "main() { fix() }"), "has been edited"),
        ("Main.rs", fresh.clone() + "fn fix() {}", "has been edited"),
        ("src/bin/p2.rs", fresh, "is under src/"),
    ] {
        checkout.write(file, &text);
        bundle_to(file).is(2, &[why]);
        assert_eq!(checkout.read(file), text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_leaves_the_old_bundle() {
    let checkout = Checkout::empty();
    let args = ["bundle", "p1", "--no-check", "-o", "Main.rs"];
    checkout.write("src/bin/p1.rs", "fn main() {}").xtask(&args).is(0, &[]);
    let old = checkout.read("Main.rs");
    checkout.write("src/bin/p1.rs", format!("fn main() {{}} // {}", "x".repeat(3 << 20)));
    let mut with_small_files = checkout.command("prlimit");
    with_small_files.args(["--fsize=2000000", env!("CARGO_BIN_EXE_boj")]).args(args);
    let status = with_small_files.output().unwrap().status;
    assert_eq!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(nix::sys::signal::Signal::SIGXFSZ as i32)
    );
    assert_eq!(checkout.read("Main.rs"), old);
}

#[test]
fn the_check_runs_the_generated_tests_and_warns_of_the_limits() {
    let checkout = Checkout::with_folder_of("p2178", "p2178", |file| file.starts_with("gen-"));
    let right = plain("p2178");
    checkout.write("tests/cases/p2178/limits.toml", "memory_mb = 32").write(
        "a.rs",
        right.replace("best[r][c] == UNSEEN", "cells + 1 < best[r][c]").replace("u32::MAX", "6000"),
    );
    checkout.xtask(&["bundle", "2178", "a.rs"]).is(1, &["gen-stairs", "failed its check"]);
    let hungry = "if height == 100 { std::hint::black_box(vec![1u8; 60 << 20]); } let mut best";
    checkout.write("a.rs", right.replace("let mut best", hungry));
    checkout
        .xtask(&["bundle", "2178", "a.rs"])
        .is(0, &["over the memory limit of 48 MB. No failure in 6 tests"])
        .lacks("passed");
}

#[test]
fn a_file_of_the_users_may_use_the_library() {
    let checkout = Checkout::with_library();
    let mine = Checkout::real().read("src/bin/p1697.rs");
    checkout
        .copy("tests/cases/p1697")
        .write("mine.rs", &mine)
        .write("wrong.rs", mine.replace("x - 1, ", "(x + 9) * 999_999_999, "));
    checkout.xtask(&["bundle", "1697", "mine.rs"]).is(0, &["passed 127 of 127"]);
    let line = mine.lines().position(|line| line.contains("x - 1, ")).unwrap() + 1;
    checkout
        .xtask(&["judge", "1697", "wrong.rs"])
        .is(1, &["WA", &format!("overflow at wrong.rs:{line}:")]);
    checkout.xtask(&["stress", "1697", "wrong.rs"]).is(1, &["WA", "shrunk"]);
}
