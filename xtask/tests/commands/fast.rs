//! Both hide-and-seek solutions against the textbook search, which gives all of a start's answers.

#[allow(dead_code)]
#[path = "../src/bin/p12851.rs"]
mod p12851;
#[allow(dead_code)]
#[path = "../src/bin/p1697.rs"]
mod p1697;

fn assert_agree(seeker: usize, hiders: impl Iterator<Item = usize>) {
    let answers = xtask::textbook_search(seeker, None);
    for hider in hiders {
        let fastest = p12851::solve(seeker, hider);
        assert_eq!((fastest.seconds, fastest.ways), answers[hider], "{seeker} {hider}");
        assert_eq!(p1697::solve(seeker, hider), answers[hider].0, "{seeker} {hider}");
    }
}

#[test]
fn p1697_and_p12851_on_every_pair_up_to_200() {
    (0..=200).for_each(|seeker| assert_agree(seeker, 0..=200));
}

#[test]
fn p1697_and_p12851_on_random_large_pairs() {
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..50 {
        let seeker = rng.usize(..=p12851::LAST) >> rng.u32(..8);
        assert_agree(seeker, (0..200).map(|_| rng.usize(..=p12851::LAST)));
    }
}
