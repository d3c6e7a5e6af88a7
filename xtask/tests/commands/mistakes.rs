//! A part of the planted mistakes, each on a copy of its problem's folder under another name.

use crate::checkout::{Checkout, apply, one_in, plain};
use crate::planted::PLANTED;

/// A checkout whose `wrong.rs` has the mistake, and its verdict.
fn with_mistake(checkout: Checkout, problem: &str, name: &str) -> (Checkout, String) {
    let mistakes = PLANTED.iter().find(|(own, _)| *own == problem).unwrap().1;
    let (_, verdict, replacements) = mistakes.iter().find(|mistake| mistake.0 == name).unwrap();
    checkout.write("wrong.rs", apply(&plain(problem), replacements));
    (checkout, format!("\n{verdict}: failed"))
}

/// It has no samples and no counterexamples, so the generated tests and the extremes have to do the work.
fn copy_of(problem: &str) -> Checkout {
    Checkout::with_folder_of(problem, "copy", |file| {
        !file.starts_with("counter-") && !file.starts_with("sample-")
    })
}

#[test]
fn judge_gives_each_kind_of_mistake_its_verdict() {
    for (problem, name) in [
        ("p1194", "marking-on-pop"),
        ("p1194", "erased-key"),
        ("p1697", "array-one-short"),
        ("p12851", "at-most-64-ways"),
        ("p2178", "never-left"),
        ("p15686", "one-set-in-many-orders"),
    ] {
        let (checkout, verdict) = with_mistake(copy_of(problem), problem, name);
        checkout.xtask(&["judge", "copy", "wrong.rs"]).is(1, &[&verdict]);
    }
}

#[test]
#[ignore = "slow"]
fn a_counterexample_catches_the_mistake_that_it_is_named_for() {
    // Each TLE would take six times its limit. The benchmark has those.
    let mut named = Vec::from_iter(PLANTED.iter().flat_map(|&(problem, mistakes)| {
        mistakes.iter().filter(|it| it.1 != "TLE").map(move |it| (problem, it.0))
    }));
    named.retain(|(problem, name)| {
        Checkout::real().root.join(format!("tests/cases/{problem}/counter-{name}.in")).exists()
    });
    assert!(named.len() >= 25, "{named:?}");
    for (problem, name) in named.into_iter().step_by(one_in(3)) {
        let folder = Checkout::with_folder_of(problem, "copy", |file| {
            file.starts_with(&format!("counter-{name}")) || file == "limits.toml"
        });
        let (checkout, verdict) = with_mistake(folder, problem, name);
        checkout.xtask(&["judge", "copy", "wrong.rs"]).is(1, &[&verdict]);
    }
}

#[test]
fn stress_shrinks_a_mistake_of_logic_to_something_small() {
    for (problem, name) in [
        ("p1194", "erased-door"),
        ("p1697", "never-passing-the-hider"),
        ("p12851", "marking-on-push"),
        ("p2178", "never-up"),
        ("p15686", "greedy-choosing"),
    ] {
        let (checkout, _) = with_mistake(copy_of(problem), problem, name);
        let input =
            checkout.stress_to_the_end(&["copy", "wrong.rs"]).is(1, &["no step helped"]).stdout;
        let (header, rows) = input.split_once('\n').unwrap();
        assert!(header.split(' ').all(|number| number.parse::<u32>().unwrap() < 100), "{input}");
        assert!(rows.split_whitespace().map(str::len).sum::<usize>() <= 30, "{input}");
    }
}
