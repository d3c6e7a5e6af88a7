use crate::checkout::{Checkout, plain};

const NUMBER: &str = "std::io::stdin().lines().next().unwrap().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()";

fn hide_and_seek() -> Checkout {
    Checkout::with_folder_of("p12851", "p12851", |file| {
        !file.ends_with(".in") && !file.ends_with(".out")
    })
}

#[test]
fn a_right_attempt_uses_up_the_budget_and_meets_every_size() {
    let started = std::time::Instant::now();
    let reply = Checkout::real()
        .xtask(&["stress", "p1194", "--seconds", "3"])
        .is(0, &["30 case files", "seed", "N 1..50 of 1..50"])
        .lacks("warning");
    assert!(started.elapsed().as_secs() >= 3);
    assert_eq!(reply.stdout, "");
    let sizes =
        reply.stderr.split_once("sizes      ").unwrap().1.split([';', '\n']).next().unwrap();
    let counts: Vec<usize> =
        sizes.split(", ").map(|size| size.split_once(' ').unwrap().0.parse().unwrap()).collect();
    assert!(counts.len() == 5 && !counts.contains(&0), "{}", reply.stderr);
    assert!(
        reply.stderr.starts_with(&format!("no failure in {} inputs", counts.iter().sum::<usize>()))
    );
}

#[test]
fn an_attempt_that_starts_slowly_still_meets_large_inputs() {
    let checkout = hide_and_seek();
    let faults = "std::thread::sleep(std::time::Duration::from_millis(400)); if k > 1000 { return; } let (mut time";
    checkout.write("a.rs", plain("p12851").replace("let (mut time", faults));
    checkout.xtask(&["stress", "p12851", "a.rs", "--seed", "1", "--seconds", "1"]).is(1, &["WA: "]);
}

#[test]
fn a_seed_repeats_a_run_and_a_case_is_saved_once() {
    let checkout = hide_and_seek();
    checkout.write("a.rs", plain("p12851").replace("+= ways[x]", "= 1"));
    let stress = |flags: &[&str]| checkout.xtask(&[&["stress", "p12851", "a.rs"], flags].concat());
    let first = stress(&["--seed", "7"]).is(1, &["expected:", "actual:", "--seed 7"]);
    let again = stress(&["--seed", "7", "--save", "mine"]).is(1, &[&first.stderr, "saved as"]);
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
    let reply = checkout
        .xtask(&["stress", "p12851", "a.rs", "--seed", "1", "--seconds", "60"])
        .is(1, &["RE: "]);
    assert_eq!(reply.stdout, "50000 0\n");
}

#[test]
fn shrinking_a_slow_failure_ends() {
    let checkout = Checkout::with_folder_of("p15686", "p15686", |file| file == "format.txt");
    checkout.write("a.rs", "fn main() { loop {} }");
    // One run outlasts the whole budget.
    checkout
        .xtask(&[
            "stress",
            "p15686",
            "a.rs",
            "--seed",
            "1",
            "--seconds",
            "1",
            "--time-limit",
            "0.6",
        ])
        .is(1, &["TLE: ", "still running after", "the time ran out"]);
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
        checkout
            .xtask(&["stress", "p1", "a.rs", "--seed", "5", "--gen", generator, "--ref", reference])
    };
    checkout.write("gen.rs", checkout.read("gen.rs").replace("println", "print"));
    // Seed 5 gives 185, which fails first. Seed 29 gives the first failure of two digits.
    assert_eq!(stress("gen.rs", "ref.rs").is(1, &["smallest failure seen"]).stdout, "73\n");
    stress("crash.rs", "ref.rs").is(2, &["the generator, crash.rs, failed on seed 5"]);
    stress("gen.rs", "crash.rs").is(2, &["the reference failed on", "correct the generator"]);
    checkout
        .xtask(&["stress", "p1", "a.rs"])
        .is(0, &["only the 1 case files were tried", "write format.txt"]);
}
