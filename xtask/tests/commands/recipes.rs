//! The programs in the docs, each on the sample that is stated below it.

use crate::checkout::{assert_compiles, program, Checkout};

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

#[test]
#[ignore = "needs python3"]
fn the_readme_shows_what_stress_prints() {
    let readme = Checkout::real().read("README.md");
    let code = readme.split_once("```rust\n").unwrap().1.split_once("```").unwrap().0;
    let checkout = Checkout::with_library();
    let sample = format!("6 4/{}0 0 0 0 0 1", "0 0 0 0 0 0/".repeat(3));
    checkout.add_problem("p7576", code, [&sample, "8"]).write("trusted.py", program("tomato.py"));
    checkout.xtask(&["judge", "7576"]).is(0, &["AC"]);
    let reply =
        checkout.xtask(&["stress", "7576", "--ref", "trusted.py", "--seed", "1"]).is(1, &[]);
    assert!(
        readme.contains(&format!("--seed 1\n{}{}```", reply.stdout, reply.stderr)),
        "{}{}",
        reply.stdout,
        reply.stderr
    );
}
