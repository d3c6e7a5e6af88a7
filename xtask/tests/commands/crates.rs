//! The crates that contestants use. `docs/submitting.md` lists the sizes that this prints
//! with `THOROUGH=1`.

use crate::checkout::{Checkout, MANIFEST, one_in};

/// A dependency, an expression, and how it prints.
#[rustfmt::skip]
const USES: &[[&str; 3]] = &[
    ["num = '0.4'", "num::integer::gcd(12, 18)", "6"],
    ["num = '0.4'", "(1..=25u32).map(num::BigUint::from).product::<num::BigUint>().pow(2) % 1_000_000_007u32", "472467292"],
    ["num = '0.4'", "(\"-9\".parse::<num::BigInt>().unwrap() << 70u8).to_string()", "\"-10625324586456701730816\""],
    ["num = '0.4'", "(num::BigRational::new(2.into(), 6.into()) * num::BigInt::from(2)).to_string()", "\"2/3\""],
    ["num-bigint = '0.4'", "num_bigint::BigUint::from(7u8).modpow(&9u8.into(), &10u8.into())", "7"],
    ["num-complex = '0.4'", "(num_complex::Complex::new(1.0, 2.0) * num_complex::Complex::new(3.0f64, 0.0)).norm_sqr()", "45.0"],
    ["num-integer = '0.1'", "(num_integer::binomial(5, 2), num_integer::Roots::sqrt(&17))", "(10, 4)"],
    ["num-iter = '0.1'", "num_iter::range_step(0, 9, 3).sum::<i32>()", "9"],
    ["num-rational = '0.4'", "(num_rational::Ratio::new(1, 2) + num_rational::Ratio::new(1, 3)).to_string()", "\"5/6\""],
    ["num-traits = '0.2'", "num_traits::pow(3, 4)", "81"],
    ["superslice = '1'", "superslice::Ext::lower_bound(&[1, 3, 5][..], &4)", "2"],
    ["permutohedron = '0.2'", "{ use permutohedron::LexicalPermutation; let mut a = [1, 2, 3]; a.next_permutation(); (a, permutohedron::Heap::new(&mut [1, 2, 3]).count()) }", "([1, 3, 2], 6)"],
    ["maplit = '1'", "(maplit::hashmap! { 1 => 2 }, maplit::btreeset! { 3 })", "({1: 2}, {3})"],
    ["indexmap = '2'", "{ let mut map = indexmap::indexmap! { 3 => 1 }; *map.entry(2).or_insert(0) += 5; (map, indexmap::IndexSet::from([9, 1])) }", "({3: 1, 2: 5}, {9, 1})"],
    ["smallvec = '1'", "{ let mut a: smallvec::SmallVec<[u8; 2]> = smallvec::smallvec![3, 1]; a.push(2); a.sort(); a }", "[1, 2, 3]"],
    ["lazy_static = '1'", "{ lazy_static::lazy_static! { static ref N: Vec<u8> = vec![4]; } N[0] }", "4"],
    ["ac-library-rs = '0.2'", "{ let mut dsu = ac_library::Dsu::new(3); dsu.merge(0, 2); (dsu.same(0, 2), ac_library::ModInt998244353::new(2).pow(40).val()) }", "(true, 444595123)"],
    ["rustc-hash = '2'", "rustc_hash::FxHashSet::from_iter([1, 1]).len()", "1"],
];

fn using(dependency: &str, value: &str, printed: &str) -> Checkout {
    let checkout = Checkout::with_case("", printed);
    checkout.write("Cargo.toml", format!("{MANIFEST}{dependency}"));
    checkout.write("src/bin/p1.rs", format!("fn main() {{ println!(\"{{:?}}\", {value}) }}"));
    checkout
}

#[test]
#[ignore = "downloads crates"]
fn each_passes_and_fits_on_boj() {
    for [dependency, value, printed] in USES.iter().step_by(one_in(3)) {
        let size = using(dependency, value, printed)
            .xtask(&["bundle", "p1"])
            .is(0, &["passed 1 of 1"])
            .stdout
            .len();
        println!("{} KB: {dependency}: {value}", size / 1000);
        assert!(size <= 512 << 10);
    }
}

#[test]
#[ignore = "downloads crates"]
fn one_that_calls_the_system_is_refused_by_name() {
    using("rand = '0.8'", "rand::random::<u8>() / 255 / 2", "0")
        .xtask(&["bundle", "p1"])
        .is(2, &["cannot bundle"]);
}
