//! The library against naive versions on seeded random input, and `io::run` in whole programs.

mod bitmask;
mod grid;
mod input;
mod run;
mod search;

fn seeds() -> impl Iterator<Item = fastrand::Rng> {
    (0..1000).map(fastrand::Rng::with_seed)
}
