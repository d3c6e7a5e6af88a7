//! How fast `stress` is, each time beside what a user would do without it.

mod common;
#[allow(dead_code)]
#[path = "../xtask/tests/commands/problems.rs"]
mod problems;

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use common::{is_chosen, median, race, succeed, Checkout};
use problems::Problem;

const SECONDS: &str = "5";
const USUAL_LOOP: &str = r#"n=0; while [ $SECONDS -lt $0 ]; do n=$((n+1))
    ./generator $n >in; "$@" <in >a; ./reference <in >b; cmp a b || exit 1; done; echo $n"#;
const SMALL_LISTS: &str = r#"#include <iostream>
#include <random>
int main(int, char** args) {
    std::mt19937 random(std::stoi(args[1]));
    int n = random() % 20 + 1;
    std::cout << n << '\n';
    while (n--) std::cout << int(random() % 2001) - 1000 << " \n"[!n];
}"#;
const RANDOM_EDGES: &str = r#"#include <cstdio>
#include <random>
int main() {
    std::mt19937 random(1);
    puts("20000 300000\n1");
    for (int i = 0; i < 300000; i++) printf("%lu %lu %lu\n", random() % 20000 + 1, random() % 20000 + 1, random() % 10 + 1);
}"#;

fn problem(file: &str) -> Problem {
    Problem::load(format!("../xtask/tests/problems/{file}").as_ref())
}

/// With the right solution as its reference.
fn checkout_of(problem: &Problem) -> Checkout {
    let checkout = Checkout::new(&problem.files());
    checkout.write(
        &format!("tests/cases/{}/reference.cpp", problem.name),
        &format!("{}// Another file.\n", problem.right),
    );
    checkout
}

fn compile(folder: &Path, name: &str, code: &str) {
    std::fs::write(folder.join(format!("{name}.cpp")), code).unwrap();
    succeed(Command::new("g++").current_dir(folder).args([
        "-O2",
        &format!("{name}.cpp"),
        "-o",
        name,
    ]));
}

/// The number that stands before `word`.
fn count_before(report: &[u8], word: &str) -> f64 {
    let report = String::from_utf8_lossy(report);
    report.split_once(word).expect(&report).0.split_whitespace().last().unwrap().parse().unwrap()
}

fn assert_found(reply: Output) {
    assert_eq!(reply.status.code(), Some(1), "{}", String::from_utf8_lossy(&reply.stderr));
}

fn small_inputs() {
    let checkout = checkout_of(&problem("1912.cpp"));
    let folder = checkout.folder.path();
    checkout.write("tests/cases/p1912/format.txt", "n\na[n]\n1 ≤ n ≤ 20\n|a| ≤ 1000");
    compile(folder, "generator", SMALL_LISTS);
    compile(folder, "reference", &problem("1912.cpp").right);
    checkout.write("Main.java", &problem("1912.java").right);
    checkout.write("a.py", &problem("1912.py").right);
    succeed(Command::new("javac").current_dir(folder).arg("Main.java"));
    // A version manager's launcher would slow the loop down, and so flatter us.
    let python = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable, end='')"])
        .output()
        .unwrap();
    let python = String::from_utf8(python.stdout).unwrap();
    for (extension, command) in
        [("cpp", &["./reference"][..]), ("java", &["java", "Main"]), ("py", &[&python, "a.py"])]
    {
        let code = problem(&format!("1912.{extension}")).right;
        let ratios = (0..3).map(|_| {
            let ours = count_before(
                &checkout.stress("p1912", (&code, extension), &["--seconds", SECONDS]).stderr,
                " inputs and",
            );
            let mut shell = Command::new("bash");
            shell
                .args(["-c", USUAL_LOOP, SECONDS])
                .args(command)
                .env_remove("LD_LIBRARY_PATH")
                .current_dir(folder);
            let theirs = count_before(&shell.output().unwrap().stdout, "\n");
            println!("  {ours} inputs against {theirs} in {SECONDS} s");
            ours / theirs
        });
        println!("Small inputs, {extension}: {:.1} times the shell loop", median(ratios.collect()));
    }
}

fn from_an_edit() {
    let problem = problem("1753.cpp");
    let (checkout, mistake) = (checkout_of(&problem), problem.mistakes().next().unwrap());
    let edited = || format!("#include <bits/stdc++.h>\n{}// {}\n", mistake.code, fastrand::u64(..));
    let stress = || assert_found(checkout.stress("p1753", (&edited(), "cpp"), &[]));
    // The second command precompiles the header.
    stress();
    stress();
    let (ratio, seconds) = race(7, stress, || compile(checkout.folder.path(), "plain", &edited()));
    println!("From an edit to its counterexample: {seconds:.2} s, {ratio:.2} of one `g++ -O2`");
}

fn endless_loop() {
    let (checkout, started) = (checkout_of(&problem("1912.cpp")), Instant::now());
    let endless = ("int main() { for (volatile int on = 1; on;); }", "cpp");
    assert_found(checkout.stress("p1912", endless, &["--seconds", "4", "--time-limit", "2"]));
    println!("An endless loop, with --seconds 4 and a limit of 2 s: {:.1?}", started.elapsed());
}

/// `PACKAGE` names a flat package in C++ with testlib. Our own example has nothing slow to compile.
fn first_run_with_a_package() {
    let Some(package) = std::env::var_os("PACKAGE").map(PathBuf::from) else {
        return println!("Set PACKAGE to the full path of a package, to time a first run with it.");
    };
    let files = referee::visible_entries(&package).unwrap();
    let first = |role| {
        files
            .iter()
            .find(|file| referee::stem(file).starts_with(role) && referee::extension(file) == "cpp")
            .expect(role)
    };
    let testlib = package
        .ancestors()
        .map(|above| above.join("third_party/testlib"))
        .find(|folder| folder.exists());
    let stress = || {
        let flags = ["--package", package.to_str().unwrap()];
        assert_found(Checkout::new(&[]).stress("1", ("int main() {}", "cpp"), &flags))
    };
    let one_by_one = || {
        for file in ["correct", "generator", "validator"].map(first) {
            let flags = ["-O2", "-std=gnu++20", "-w", "-o", "/dev/null", "-I"];
            succeed(
                Command::new("g++").args(flags).arg(testlib.as_ref().unwrap_or(&package)).arg(file),
            );
        }
    };
    let (ratio, seconds) = race(3, stress, one_by_one);
    println!("A first run with a package: {seconds:.1} s, {ratio:.2} of building its programs one by one");
}

fn largest_inputs() {
    let problem = problem("1753.cpp");
    let checkout = checkout_of(&problem);
    let report = checkout.stress("p1753", (&problem.right, "cpp"), &[]).stderr;
    println!("Largest inputs of 1753 in the default time: {}", count_before(&report, " largest"));
    compile(checkout.folder.path(), "edges", RANDOM_EDGES);
    let mut seeds = (0..).map(|seed: u32| seed.to_string());
    let quietly =
        |command: &mut Command| succeed(command.stdout(Stdio::null()).stderr(Stdio::null()));
    let draw = || {
        quietly(
            checkout
                .xtask()
                .args(["input", "p1753", "--size", "largest", "--seed"])
                .args(seeds.next()),
        )
    };
    let (ratio, seconds) =
        race(26, draw, || quietly(&mut Command::new(checkout.folder.path().join("edges"))));
    println!("Making one takes {:.0} ms: {ratio:.2} of the time that C++ takes to print as many random edges", seconds * 1e3);
}

fn main() {
    let parts: [(&str, fn()); 5] = [
        ("small", small_inputs),
        ("edit", from_an_edit),
        ("endless", endless_loop),
        ("package", first_run_with_a_package),
        ("largest", largest_inputs),
    ];
    for (name, part) in parts {
        if common::is_benchmarking() && is_chosen(name) {
            part();
        }
    }
}
