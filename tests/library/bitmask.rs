use std::collections::BTreeSet;

use boj::bitmask::BitSet;
use itertools::Itertools;

use crate::seeds;

#[test]
fn bit_set_agrees_with_btree_set() {
    for mut rng in seeds() {
        let count = rng.usize(..=64);
        let (mut set, mut naive) = (BitSet::below(count), BTreeSet::from_iter(0..count));
        for _ in 0..20 {
            let member = rng.usize(..64);
            assert_eq!(set.contains(member), naive.contains(&member));
            if rng.bool() {
                set = set.with(member);
                naive.insert(member);
            } else {
                set = set.without(member);
                naive.remove(&member);
            }
            assert!(set.members().eq(naive.iter().copied()));
            assert_eq!((set.len(), set.is_empty()), (naive.len(), naive.is_empty()));
        }
    }
}

#[test]
#[should_panic(expected = "below 64")]
fn bit_set_does_not_wrap_a_large_member() {
    let _ = BitSet::EMPTY.with(64);
}

#[test]
fn subsets_are_the_combinations() {
    for mut rng in seeds() {
        let set = (0..rng.usize(..9)).map(|_| rng.usize(..64)).fold(BitSet::EMPTY, BitSet::with);
        let set = if rng.bool() { set } else { BitSet::below(set.len()) };
        let size = rng.usize(..=set.len() + 1);
        let naive = set
            .members()
            .combinations(size)
            .map(|members| members.iter().map(|m| 1u64 << m).sum::<u64>());
        assert_eq!(set.subsets(size).map(BitSet::bits).collect_vec(), naive.sorted().collect_vec());
    }
    let sizes = [0, 1, 2, 63, 64].map(|size| BitSet::below(64).subsets(size).count());
    assert_eq!(sizes, [1, 64, 2016, 64, 1]);
}

#[test]
fn operators_and_all_subsets_agree_with_btree_set() {
    for mut rng in seeds() {
        let mut naive = || BTreeSet::from_iter((0..rng.usize(..7)).map(|_| rng.usize(54..64)));
        let (x, y) = (naive(), naive());
        let collect = |set: &BTreeSet<usize>| set.iter().copied().collect::<BitSet>();
        let (a, b) = (collect(&x), collect(&y));
        let expected = [&x | &y, &x & &y, &x - &y, &x ^ &y].map(|set| collect(&set));
        assert_eq!([a | b, a & b, a - b, a ^ b], expected);
        let mut assigned = [a; 4];
        assigned[0] |= b;
        assigned[1] &= b;
        assigned[2] -= b;
        assigned[3] ^= b;
        assert_eq!(assigned, expected);
        let powerset = x.into_iter().powerset().map(BitSet::from_iter);
        assert!(a.all_subsets().eq(powerset.sorted_by_key(|set| set.bits())));
    }
}
