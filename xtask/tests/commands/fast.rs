//! The faster solutions in `examples`.

#[allow(dead_code)]
#[rustfmt::skip] // Its own package formats it, in another edition.
#[path = "../../../examples/fast_p12851.rs"]
mod p12851;
#[allow(dead_code)]
#[rustfmt::skip] // Its own package formats it, in another edition.
#[path = "../../../examples/fast_p1697.rs"]
mod p1697;

#[allow(dead_code)]
#[path = "../../../tests/cases/p12851/reference.rs"]
mod reference;

use crate::checkout::Checkout;

#[test]
fn each_passes_every_test() {
    for problem in ["p1194", "p1697", "p12851"] {
        let file = format!("examples/fast_{problem}.rs");
        Checkout::real().xtask(&["judge", problem, &file]).is(0, &["AC: passed"]);
    }
}

/// The textbook search gives all of a start's answers.
fn assert_agree(seeker: usize, largest: usize, hiders: impl Iterator<Item = usize>) {
    let answers = reference::search(seeker, 2 * largest + 2);
    for hider in hiders {
        let fastest = p12851::solve(seeker, hider);
        assert_eq!((fastest.seconds, fastest.ways), answers[hider], "{seeker} {hider}");
        assert_eq!(p1697::solve(seeker, hider), answers[hider].0, "{seeker} {hider}");
    }
}

#[test]
fn p1697_and_p12851_on_every_pair_up_to_200() {
    (0..=200).for_each(|seeker| assert_agree(seeker, 200, 0..=200));
}

#[test]
fn p1697_and_p12851_on_random_large_pairs() {
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..50 {
        let seeker = rng.usize(..=100_000) >> rng.u32(..8);
        assert_agree(seeker, 100_000, (0..200).map(|_| rng.usize(..=100_000)));
    }
}
