//! Every `Itertools` method and macro, as listed in `itertools_uses.txt`.

use crate::checkout::{Checkout, assert_compiles, old_rustc, one_in, program};

const PRELUDE: &str = "#![allow(unused, deprecated, unstable_name_collisions)]
use itertools::Itertools;
fn n() -> std::ops::Range<i32> { 1..5 }
fn ok<T>(value: T) -> Result<T, ()> { Ok(value) }
fn hasher() -> std::collections::hash_map::RandomState { Default::default() }
";

fn bundle_of(uses: &[&str]) -> String {
    let body: String =
        uses.iter().map(|value| format!("println!(\"{{:?}}\", {value});\n")).collect();
    let checkout = Checkout::empty();
    checkout.write("src/bin/p1.rs", format!("{PRELUDE}fn main() {{\n{body}}}\n"));
    checkout.xtask(&["bundle", "p1", "--no-check"]).is(0, &[]).stdout
}

#[test]
fn all_in_a_few_groups() {
    let uses = program("itertools_uses.txt");
    for group in uses.lines().collect::<Vec<_>>().chunks(30) {
        assert_compiles(&bundle_of(group), "rustc", "2021");
    }
}

/// In a group, one use can keep what another needs and so hide a gap.
#[test]
#[ignore = "needs OLD_RUSTC"]
fn each_alone() {
    for value in program("itertools_uses.txt").lines().step_by(one_in(16)) {
        let bundle = bundle_of(&[value]);
        println!("{} bytes: {value}", bundle.len());
        assert_compiles(&bundle, &old_rustc(), "2021");
    }
}

#[test]
fn a_few_adaptors_and_the_library_fit_in_64_kb() {
    let checkout = Checkout::with_library();
    let uses = "itertools::iproduct!(0..3, 0..3, 0..3).combinations(2).sorted().dedup().permutations(2).tuple_windows::<(_, _)>().map(|_| 1).join(\" \")";
    let solution = Checkout::real().read("src/bin/p1194.rs")
        + &format!("use itertools::Itertools; pub fn more() -> String {{ {uses} }}");
    checkout.write("src/bin/p1.rs", solution);
    let bundle = checkout.xtask(&["bundle", "p1"]).is(0, &["No answer was checked"]).stdout;
    assert!(bundle.len() < 64_000, "{} bytes", bundle.len());
}
