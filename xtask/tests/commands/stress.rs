use std::collections::BTreeSet;

use crate::checkout::{Checkout, on_numbers, plain, printing};

const NUMBER: &str = "std::io::stdin().lines().next().unwrap().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()";

fn hide_and_seek() -> Checkout {
    Checkout::with_folder_of("p12851", "p12851", |file| {
        !file.ends_with(".in") && !file.ends_with(".out")
    })
}

#[test]
fn a_right_attempt_gets_exactly_so_many_inputs_and_meets_every_size() {
    let reply = Checkout::real()
        .stress_on(400, &["p1194"])
        .is(0, &["no failure in 400 inputs and 30 case files", "seed", "N 1..50 of 1..50"])
        .lacks("warning");
    assert_eq!(reply.stdout, "");
    let sizes =
        reply.stderr.split_once("sizes      ").unwrap().1.split([';', '\n']).next().unwrap();
    let counts: Vec<usize> =
        sizes.split(", ").map(|size| size.split_once(' ').unwrap().0.parse().unwrap()).collect();
    assert!(counts.len() == 5 && !counts.contains(&0), "{}", reply.stderr);
    assert_eq!(counts.iter().sum::<usize>(), 400);
}

#[test]
fn a_count_and_a_seed_give_the_same_inputs_however_slow_the_attempt() {
    let checkout = Checkout::with_format("N/A[N]/1 ≤ N ≤ 999/0 ≤ A ≤ 999", ["1/1", "1"]);
    let inputs_of = |log: &str, pause: &str| {
        let path = checkout.write(log, "").root.join(log);
        let code = format!(
            r#"use std::io::Write; std::thread::sleep(std::time::Duration::from_millis({pause}));
            let mut log = std::fs::File::options().append(true).open({path:?}).unwrap();
            log.write_all(format!("{{v:?}}\n").as_bytes()).unwrap(); print!("1")"#
        );
        checkout.write("a.rs", on_numbers(&code)).stress_on(40, &["p1", "a.rs"]).is(0, &[]);
        BTreeSet::from_iter(checkout.read(log).lines().map(String::from))
    };
    let quick = inputs_of("quick.log", "0");
    assert!(quick.len() > 30);
    assert_eq!(inputs_of("slow.log", "v[1] as u64 % 90"), quick);
}

#[test]
fn even_a_few_inputs_include_a_large_one() {
    let checkout = hide_and_seek();
    let faults = "if k > 1000 { return; } let (mut time";
    checkout.write("a.rs", plain("p12851").replace("let (mut time", faults));
    checkout.stress_on(8, &["p12851", "a.rs"]).is(1, &["WA: "]);
}

#[test]
fn a_seed_repeats_a_run_and_a_case_is_saved_once() {
    let checkout = hide_and_seek();
    checkout.write("a.rs", plain("p12851").replace("+= ways[x]", "= 1"));
    let stress =
        |flags: &[&str]| checkout.stress_to_the_end(&[&["p12851", "a.rs"], flags].concat());
    let first = stress(&[]).is(1, &["expected:", "actual:", "--seed 1"]);
    let again = stress(&["--save", "mine"]).is(1, &[&first.stderr, "saved as"]);
    assert_eq!(again.stdout, first.stdout);
    assert_eq!(checkout.read("tests/cases/p12851/mine.in"), first.stdout);
    checkout.xtask(&["judge", "p12851", "a.rs", "--test", "mine"]).is(1, &["WA"]);

    checkout.write("tests/cases/p12851/mine.in", "my own");
    stress(&["--save", "mine"]).is(2, &["exists"]);
    stress(&["--save", "../elsewhere"]).is(2, &["only letters"]);
    assert_eq!(checkout.read("tests/cases/p12851/mine.in"), "my own");
}

#[test]
fn shrinking_keeps_the_verdict() {
    let checkout = hide_and_seek();
    // Shrinking the crash passes 49999 0, which fails too, but as WA.
    let faults = "assert!(n < 50_000); if n == 49_999 && k == 0 { return; } let (mut time";
    checkout.write("a.rs", plain("p12851").replace("let (mut time", faults));
    let reply = checkout.stress_to_the_end(&["p12851", "a.rs"]).is(1, &["RE: "]);
    assert_eq!(reply.stdout, "50000 0\n");
}

#[test]
fn shrinking_a_slow_failure_ends() {
    let checkout = Checkout::with_folder_of("p15686", "p15686", |file| file == "format.txt");
    checkout.write("a.rs", "fn main() { loop {} }");
    // Two runs outlast the time for shrinking.
    checkout
        .xtask(&[
            "stress",
            "p15686",
            "a.rs",
            "--seed",
            "1",
            "--inputs",
            "9",
            "--seconds",
            "1",
            "--time-limit",
            "0.6",
        ])
        .is(1, &["TLE: ", "stopped after", "the time ran out"]);
}

#[test]
fn any_problem_can_bring_a_generator_and_a_reference() {
    let checkout = Checkout::with_case("1\n", "1\n");
    let print = |value: &str| format!("fn main() {{ println!(\"{{}}\", {value}) }}");
    checkout
        .write(
            "gen.rs",
            print("std::env::args().nth(1).unwrap().parse::<u64>().unwrap() * 37 % 1000"),
        )
        .write("ref.rs", print(NUMBER))
        .write("a.rs", print(&format!("{NUMBER}.min(50)")))
        .write("crash.rs", "fn main() { panic!() }");
    let stress = |generator, reference| {
        let search = ["stress", "p1", "a.rs", "--seed", "5", "--inputs", "99", "--seconds", "3000"];
        checkout.xtask(&[&search[..], &["--gen", generator, "--ref", reference]].concat())
    };
    checkout.write("gen.rs", checkout.read("gen.rs").replace("println", "print"));
    // Seed 5 gives 185, which fails first. Seed 56 gives the next failure of two digits.
    assert_eq!(stress("gen.rs", "ref.rs").is(1, &["smallest failure seen"]).stdout, "72\n");
    stress("crash.rs", "ref.rs").is(2, &["the generator, crash.rs, failed on seed 5"]);
    stress("gen.rs", "crash.rs").is(2, &["the reference failed on", "correct the generator"]);
    checkout
        .xtask(&["stress", "p1", "a.rs"])
        .is(0, &["only the 1 case files were tried", "write format.txt"]);
}

#[test]
fn with_no_format_every_generator_is_tried_for_a_smaller_failure() {
    let checkout = Checkout::with_case("1", "1");
    let only_late = r#"fn main() { let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
        print!("{}", if seed > 50 { 7 } else { 1 }) }"#;
    checkout
        .write("tests/cases/p1/generator_a.rs", r#"fn main() { print!("777777") }"#)
        .write("tests/cases/p1/generator_b.rs", only_late)
        .write("ref.rs", printing("v[0]"))
        .write("a.rs", printing("1"));
    assert_eq!(checkout.stress(&["p1", "a.rs", "--ref", "ref.rs"]).is(1, &["WA: "]).stdout, "7\n");
}
