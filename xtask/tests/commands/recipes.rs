//! The programs in the docs, each on the sample that is stated below it.

use crate::checkout::{assert_compiles, Checkout};

#[test]
fn each_passes_its_sample_as_a_bundle() {
    let (checkout, mut count) = (Checkout::with_library(), 0);
    for recipe in Checkout::real().read("docs/recipes.md").split("```rust\n").skip(1) {
        let (code, below) = recipe.split_once("```\n\nOn `").unwrap();
        let quoted: Vec<_> = below.split('`').collect();
        checkout.add_problem("p1", code, [quoted[0], quoted[2]]);
        let bundle = checkout.xtask(&["bundle", "p1"]).is(0, &["passed 1 of 1"]).stdout;
        assert_compiles(&bundle, "rustc", "2021");
        count += 1;
    }
    assert!(count >= 4);
}
